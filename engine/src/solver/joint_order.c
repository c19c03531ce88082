#include "solver/joint_order.h"

#include "base/sort.h"

static uint32_t most_blocks(const world_core *core, joint_class kernel) {
    uint32_t count = core->acting_joint_counts[kernel];
    return min_u32(count, count / BLOCK_LANES + JOINT_COLOR_COUNT + core->uncolored_joint_count);
}

bool cn_reserve_joint_works(world *w) {
    const world_core *core = &w->state.core;
    step_scratch *scratch = &w->scratch;
    return array_reserve(scratch->ball_works, most_blocks(core, BALL_JOINTS)) &&
           array_reserve(scratch->joint_works, most_blocks(core, GENERAL_JOINTS)) &&
           array_reserve(scratch->keys, core->uncolored_joint_count) &&
           array_reserve(scratch->spare_keys, core->uncolored_joint_count);
}

static void put_in_lane(world *w, joint_class kernel, uint32_t lane, uint32_t place) {
    uint32_t block = lane / BLOCK_LANES;
    joint_ends *ends =
        kernel == BALL_JOINTS ? &w->scratch.ball_works.data[block].ends : &w->scratch.joint_works.data[block].ends;
    ends->places[lane % BLOCK_LANES] = place;
    ends->lane_count = lane % BLOCK_LANES + 1;
}

void cn_order_joints(world *w, const solver_job *job, joint_order *order) {
    order->batch_count = 0;
    if (job->joint_count == 0) {
        return;
    }
    uint32_t cursors[JOINT_COLOR_COUNT + 1][JOINT_CLASS_COUNT] = {{0}};
    for (uint32_t i = 0; i < job->joint_count; i++) {
        cursors[job->joints[i].color][job->joints[i].kernel]++;
    }
    uint32_t block_counts[JOINT_CLASS_COUNT] = {0};
    for (uint32_t color = 0; color <= UNCOLORED_JOINT; color++) {
        for (joint_class kernel = 0; kernel < JOINT_CLASS_COUNT; kernel++) {
            uint32_t count = cursors[color][kernel];
            uint32_t begin = block_counts[kernel];
            cursors[color][kernel] = begin * BLOCK_LANES;
            block_counts[kernel] += color == UNCOLORED_JOINT ? count : group_count(count, BLOCK_LANES);
            if (count > 0) {
                order->batches[order->batch_count++] =
                    (joint_batch){kernel, begin, block_counts[kernel], color == UNCOLORED_JOINT};
            }
        }
    }

    uint64_t *uncolored = w->scratch.keys.data; // the joint, then its place
    uint32_t uncolored_count = 0;
    for (uint32_t i = 0; i < job->joint_count; i++) {
        const awake_joint *awake = &job->joints[i];
        if (awake->color == UNCOLORED_JOINT) {
            uncolored[uncolored_count++] = (uint64_t)awake->joint << 32 | i;
        } else {
            put_in_lane(w, awake->kernel, cursors[awake->color][awake->kernel]++, i);
        }
    }
    cn_sort_keys(uncolored, w->scratch.spare_keys.data, uncolored_count);
    for (uint32_t i = 0; i < uncolored_count; i++) {
        joint_class kernel = job->joints[(uint32_t)uncolored[i]].kernel;
        put_in_lane(w, kernel, cursors[UNCOLORED_JOINT][kernel], (uint32_t)uncolored[i]);
        cursors[UNCOLORED_JOINT][kernel] += BLOCK_LANES;
    }
}
