// The working memory of the soft bodies that a step moves. Everything is in the frame of one soft body's origin.
#pragma once

#include "state/soft_records.h"

enum { MAX_PARTICLE_PLANES = 3 };

/// A rigid body, as a soft body meets it during one of the world's sub-steps. Its velocity is the solver's own.
typedef struct soft_partner {
    uint32_t body;
    uint32_t slot;
    bool yields; ///< it is dynamic and awake
    bool was_pushed;
    frame pose; ///< as the sub-step begins, like the centre
    vec3 center;
    vec3 inverse_mass; ///< along each axis, in units of the mean particle's like the next
    mat3 inverse_inertia;
} soft_partner;

/// A shape that is near.
typedef struct soft_obstacle {
    uint32_t shape;
    bool is_moving;
    bounds box; ///< wherever it goes in this sub-step
    float load; ///< the mass of the particles that press on it, over the mass with which it meets them
    soft_partner partner;
} soft_obstacle;

typedef struct pin_work {
    soft_partner holder; ///< whose body is NONE for a pin to the world
    vec3 from, to;       ///< of a pin to the world, over the step; `from` is a body's pin as the sub-step begins
    float give;          ///< at most how far its holder yields, as an inverse mass
    vec3 impulse;        ///< on the soft body in this sub-step of the world's, in mean particles times m/s
} pin_work;

typedef struct particle_work {
    _Alignas(32) float start[3][BLOCK_LANES]; ///< of the sub-step
    float acceleration[3][BLOCK_LANES];
    float outer_acceleration[3][BLOCK_LANES]; ///< the part of it that is not from slow links
    uint32_t pinned_lanes;
    float travel_budget;     ///< m that any particle may go from where its planes were found
    uint32_t plane_count;    ///< the most that any lane has
    uint32_t yielding_lanes; ///< a byte for each plane, with the lanes in which it is on a body that yields
    bool must_look_again;    ///< its planes are good for only one of the world's sub-steps
} particle_work;

/// One plane for each of eight particles, which must keep dot(normal, position) at or above its offset.
typedef struct plane_lanes {
    _Alignas(32) float normal[3][BLOCK_LANES];
    float offset[BLOCK_LANES]; ///< as the world's sub-step begins; -FLT_MAX if there is none, or its body yields
    float yielding_offset[BLOCK_LANES];
    float velocity[3][BLOCK_LANES]; ///< of the surface; only that of its belt if its body yields
    float friction[BLOCK_LANES];
    uint32_t obstacle[BLOCK_LANES];
} plane_lanes;

typedef struct particle_planes {
    _Alignas(32) float found_at[3][BLOCK_LANES];
    plane_lanes planes[MAX_PARTICLE_PLANES]; ///< nearest first
} particle_planes;

/// A particle in the grid of self-collision.
typedef struct cell_member {
    vec3 position;
    uint32_t cell;
    uint32_t particle;
} cell_member;

typedef struct soft_job {
    const struct world *w;
    uint32_t index;
    const cairn_soft_body_def *def;
    const fabric *fabric;
    uint32_t particle_count, block_count, pin_count;
    uint32_t first_obstacle, obstacle_count;
    uint32_t tether_count; ///< for each particle
    bool is_coupled;       ///< with a body that yields
    bool is_stirred;       ///< one of its obstacles moves
    bool has_run_away;     ///< and has taken a rigid body with it
    uint32_t yielding_pin_count;

    particle *particles;
    particle_block *blocks;
    soft_pin *pins;
    soft_obstacle *obstacles;

    particle_work *works;
    particle_planes *planes;
    pin_work *pin_works;
    particle *starts;  ///< of the step
    particle *probes;  ///< copies of the particles, on which the slow links are solved
    particle *anchors; ///< where each pin is; in place of a mass, the share of a tether's excess that it takes up
    particle *tether_pulls[MAX_TETHERS]; ///< how far each moved a particle in this sub-step, times its mass
    vec3 *vectors;                       ///< one for each particle, for whichever stage is running
    uint32_t *words;                     ///< likewise, and four for each
    cell_member *entries;
    vec3 *plane_impulses; ///< of each plane that yields, in this sub-step

    float mean_mass;    ///< kg
    uint32_t own_count; ///< of its sub-steps in each of the world's
    float sub_step;     ///< s, of its own
    float world_sub_step;
    float share; ///< of the step that one of those is
    float time;  ///< s since the world's sub-step began, at the end of its own
    float damping;
    float max_speed;
    float tether_scale;
    float compliances[LINK_KIND_COUNT];
    bool is_slow[LINK_KIND_COUNT]; ///< solved only once in each of the world's sub-steps
    bool has_slow_links;
    bool reads_probes; ///< in this sub-step, which is the first of the world's
    bool keeps_tether_pulls;
    bool is_first_look;
    quat rotation;
} soft_job;
