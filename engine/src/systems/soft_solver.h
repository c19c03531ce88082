// The stages of a soft body's step. soft_step.h puts them in order.
//
// A soft body takes its own sub-steps within each of the world's, before the rigid constraints are solved. It changes
// only the velocities of the bodies that it pushes, and takes each change to have held since the world's sub-step
// began. So a body ends that sub-step just where the particles believe it to be.
#pragma once

#include "systems/soft_body.h"

// soft_tuning.c

/// Chooses its sub-steps and which links are slow, and sets its compliances.
void cn_tune_soft_job(soft_job *job, float time_step, uint32_t sub_step_count);

// soft_partners.c

/// Reads a partner's pose and inertia as one of the world's sub-steps begins. Its body is set.
void cn_place_partner(const soft_job *job, soft_partner *partner);

/// Of a point that is fixed to it.
vec3 cn_partner_velocity(const soft_job *job, const soft_partner *partner, vec3 point);

/// The speed that a unit impulse along a unit direction gives a point of it, in that direction.
float cn_partner_give(const soft_partner *partner, vec3 point, vec3 direction);

/// The impulse is in mean particles times m/s. A partner that does not yield is left alone.
void cn_push_partner(const soft_job *job, soft_partner *partner, vec3 point, vec3 impulse);

// soft_pins.c

/// Places the pins' holders as one of the world's sub-steps begins, and has the tethers between them act.
void cn_place_pins(soft_job *job);
/// Sets the anchors to where the pins are at the end of this sub-step, by when `share` of the step has passed.
void cn_aim_pins(soft_job *job, float share);
/// Takes the pinned particles there, before the links are solved.
void cn_hold_pins(soft_job *job);
/// Hands what the links and the tethers did to them on to their holders.
void cn_bear_pins(soft_job *job);

// soft_tethers.c

/// Ties each particle to its nearest pins, by their distance along the rest shape. Returns whether any has two.
bool cn_tie_tethers(const soft_job *job);

// soft_planes.c

/// A loop that finds the planes that each particle may meet in one of the world's sub-steps.
void cn_find_particle_planes(void *context, uint32_t begin, uint32_t end, uint32_t worker);

// soft_yielding.c

/// Pushes particles and the bodies that yield apart, in the order of the particles.
void cn_meet_yielding_planes(soft_job *job);

// soft_grid.c

/// Solves a grid's slow links on its probes. `c` may be null, to run on this thread.
void cn_solve_slow_grid_links(soft_job *job, crew *c);

// soft_self_collision.c

/// Parts the probes that are too near each other. `c` may be null, to run on this thread.
void cn_collide_with_self(soft_job *job, crew *c);

// soft_forces.c

/// Sets each particle's acceleration for the whole step, from gravity and the air, and applies internal damping.
void cn_apply_soft_forces(soft_job *job, float time_step);
void cn_recover_shape(soft_job *job);
void cn_keep_volume(soft_job *job);

// soft_sub_step.c

/// Runs a job through one of the world's sub-steps. `c` may be null, to run on this thread.
void cn_run_soft_job(soft_job *job, crew *c, uint32_t sub_step, uint32_t sub_step_count);

/// Runs loops over a job in order.
void cn_run_soft_loops(soft_job *job, crew *c, const loop_range *loops, uint32_t count);

static inline bool is_pinned(const soft_job *job, uint32_t index) {
    return job->works[index / BLOCK_LANES].pinned_lanes >> index % BLOCK_LANES & 1;
}

/// s. Nothing is stiffer than a particle's mass over the square of this. A shorter sub-step would otherwise undo at
/// once all the stretch that longer ones had left, and throw the particles.
#define STIFFEST_SUB_STEP 1e-4f

/// The least compliance of a constraint, as a multiple of its particles' own give. It is 0 but in the shortest steps.
static inline float least_softness(const soft_job *job) {
    float ratio = STIFFEST_SUB_STEP / job->sub_step;
    return max_f(ratio * ratio - 1.0f, 0.0f);
}

/// Where a particle began this sub-step.
static inline vec3 particle_start(const soft_job *job, uint32_t index) {
    return read_vec3_lane(job->works[index / BLOCK_LANES].start, index % BLOCK_LANES);
}

/// A job's partners are its obstacles' bodies, and then its pins' holders.
static inline uint32_t partner_count(const soft_job *job) {
    return job->obstacle_count + job->pin_count;
}

static inline soft_partner *partner_at(const soft_job *job, uint32_t index) {
    return index < job->obstacle_count ? &job->obstacles[index].partner
                                       : &job->pin_works[index - job->obstacle_count].holder;
}
