// Continuous collision: stopping a fast body at the first thing in its way. It keeps its velocity, so that the next
// step's contact can do the rest.
//
// All of this comes before any pose changes. It sets `scratch.ends`, and adds to `scratch.outcomes`.
#pragma once

#include "dynamics/awake.h"

/// m. A body that travels farther in a step is marked OUTCOME_FAR.
#define FAR_TRAVEL 0.25f

/// Where an awake body is to end the step: where the solver took it, unless it has been held back.
FORCE_INLINE cairn_transform planned_end(const world *w, uint32_t slot) {
    if (w->scratch.outcomes.data[slot] & OUTCOME_STOPPED_SHORT) {
        return w->scratch.ends.data[slot];
    }
    const awake_pose *pose = &w->state.poses.data[slot];
    const body_work *work = &w->scratch.body_works.data[slot / BLOCK_LANES];
    cairn_transform next = {position_add(pose->transform.p, w->scratch.motions.data[slot].linear),
                            read_quat_lane(work->rotation, slot % BLOCK_LANES)};
    if (!vec3_is_zero(pose->local_center)) {
        // It turned about its centre. Each offset is taken away just as it is later added, so no rounding builds up.
        next.p = position_add(next.p, quat_rotate(pose->transform.q, pose->local_center));
        next.p = position_add(next.p, vec3_negate(quat_rotate(next.q, pose->local_center)));
    }
    return next;
}

/// Sweeps a fast body against the static shapes. Safe on any worker. Returns the outcomes that this adds.
uint32_t cn_sweep_against_statics(world *w, uint32_t slot);

/// Given all the outcomes so far, settles the sweeps that callbacks have a say in, and then sweeps the bullets against
/// the moving bodies.
void cn_finish_sweeps(world *w, uint32_t outcomes);
