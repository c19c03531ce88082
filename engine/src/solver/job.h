// What one run of the solver works on: all that is awake, or a copy of the islands that need finer sub-steps.
#pragma once

#include "state/world.h"

/// Slots, here and in the manifolds and the joints, index these arrays. The first is the still slot.
typedef struct solver_job {
    const awake_pose *poses;
    const body_block *body_blocks;
    twist *velocities;
    twist *motions;
    body_work *body_works;
    uint32_t body_block_count;

    manifold_block *manifold_blocks;
    const block_label *labels;
    uint32_t manifold_block_count;

    awake_joint *joints;
    uint32_t joint_count;

    uint32_t refinement; ///< how many sub-steps it makes of each one
} solver_job;
