// Soft bodies in a step, in the order of these calls. Only the first is made if it lists none.
#pragma once

#include "state/world.h"

/// Lists the soft bodies that the step will move, and the shapes near each. It changes no state. False when there is no
/// memory.
bool cn_plan_soft_bodies(world *w, float time_step);

/// Wakes them and the bodies that they may disturb, and readies them for their sub-steps. If no body is then awake the
/// solver will not run, so it takes those sub-steps too.
void cn_begin_soft_bodies(world *w, float time_step, uint32_t sub_step_count);

/// Runs them through one of the world's sub-steps, once the awake bodies have that sub-step's free velocities.
void cn_advance_soft_bodies(world *w, uint32_t sub_step, uint32_t sub_step_count);

/// Puts a soft body back where it began the step, and stops it.
void cn_hold_soft_job(soft_job *job);

/// Once the bodies have moved and fallen asleep.
void cn_end_soft_bodies(world *w, float time_step);

/// Stops a soft body and puts it to sleep among what is now near it.
void cn_sleep_soft_body(world *w, uint32_t index);

static inline bool has_soft_jobs(const world *w) {
    return w->scratch.soft_jobs.count > 0;
}
