// Dealing a job's joints into blocks of eight that share a colour and a kernel.
#pragma once

#include "solver/job.h"
#include "solver/kernels.h"

/// Blocks that can be solved at the same time: a range of one kernel's.
typedef struct joint_batch {
    joint_class kernel;
    uint32_t begin, end;
    bool is_serial; ///< the joints that found no colour, one to a block, in index order
} joint_batch;

typedef struct joint_order {
    joint_batch batches[(JOINT_COLOR_COUNT + 1) * JOINT_CLASS_COUNT];
    uint32_t batch_count;
} joint_order;

/// False when there is no memory.
bool cn_reserve_joint_works(world *w);

/// Lays out each kernel's lanes in the world's scratch arrays, and fills in their places.
void cn_order_joints(world *w, const solver_job *job, joint_order *order, joint_lanes lanes[JOINT_CLASS_COUNT]);
