#include "solver/joint_order.h"

#include "base/sort.h"

static const uint32_t ROWS_PER_BLOCK[JOINT_CLASS_COUNT] = {[BALL_JOINTS] = BALL_ROWS, [GENERAL_JOINTS] = JOINT_ROWS};

bool cn_reserve_joint_works(world *w) {
    const world_core *core = &w->state.core;
    step_scratch *scratch = &w->scratch;
    uint64_t lane_count = 0;
    uint64_t row_count = 0;
    for (joint_class kernel = 0; kernel < JOINT_CLASS_COUNT; kernel++) {
        uint32_t count = core->acting_joint_counts[kernel];
        uint64_t block_count = min_u32(count, count / BLOCK_LANES + JOINT_COLOR_COUNT + core->uncolored_joint_count);
        lane_count += block_count * BLOCK_LANES;
        row_count += block_count * ROWS_PER_BLOCK[kernel];
    }
    return array_reserve(scratch->joint_places, lane_count) && array_reserve(scratch->joint_rows, row_count) &&
           array_reserve(scratch->keys, core->uncolored_joint_count) &&
           array_reserve(scratch->spare_keys, pool_live_count(w->state.joints));
}

/// Adds a colour's batches, and turns its count of each family into that family's first lane.
static void add_color(joint_order *order, uint32_t cursors[JOINT_FAMILY_COUNT],
                      uint32_t block_counts[JOINT_CLASS_COUNT], bool is_serial) {
    uint32_t counts[JOINT_CLASS_COUNT] = {0};
    for (joint_family family = 0; family < JOINT_FAMILY_COUNT; family++) {
        joint_class kernel = class_of_family(family);
        uint32_t first_lane = block_counts[kernel] * BLOCK_LANES + counts[kernel];
        counts[kernel] += cursors[family];
        cursors[family] = first_lane;
    }
    for (joint_class kernel = 0; kernel < JOINT_CLASS_COUNT; kernel++) {
        uint32_t begin = block_counts[kernel];
        block_counts[kernel] += is_serial ? counts[kernel] : group_count(counts[kernel], BLOCK_LANES);
        if (counts[kernel] > 0) {
            order->batches[order->batch_count++] = (joint_batch){kernel, begin, block_counts[kernel], is_serial};
        }
    }
}

static void lay_out_lanes(world *w, const uint32_t block_counts[JOINT_CLASS_COUNT],
                          joint_lanes lanes[JOINT_CLASS_COUNT]) {
    joint_lanes next = {w->scratch.joint_places.data, w->scratch.joint_rows.data};
    for (joint_class kernel = 0; kernel < JOINT_CLASS_COUNT; kernel++) {
        size_t block_count = block_counts[kernel];
        lanes[kernel] = next;
        memset(next.places, 0xff, block_count * BLOCK_LANES * sizeof *next.places);
        next.places += block_count * BLOCK_LANES;
        next.rows += block_count * ROWS_PER_BLOCK[kernel];
    }
}

/// Gives each a block of its own, from the last of each kernel's backwards. A key is a joint, then its place.
static void place_uncolored(world *w, const solver_job *job, uint32_t count, uint32_t block_counts[JOINT_CLASS_COUNT],
                            const joint_lanes lanes[JOINT_CLASS_COUNT]) {
    cn_sort_keys(w->scratch.keys.data, w->scratch.spare_keys.data, count);
    while (count-- > 0) {
        uint32_t place = (uint32_t)w->scratch.keys.data[count];
        joint_class kernel = class_of_family(job->joints[place].family);
        lanes[kernel].places[(size_t)--block_counts[kernel] * BLOCK_LANES] = place;
    }
}

void cn_order_joints(world *w, const solver_job *job, joint_order *order, joint_lanes lanes[JOINT_CLASS_COUNT]) {
    order->batch_count = 0;
    w->scratch.has_joints_to_review = false;
    if (job->joint_count == 0) {
        return;
    }
    uint32_t cursors[JOINT_COLOR_COUNT + 1][JOINT_FAMILY_COUNT] = {{0}};
    uint64_t *groups = w->scratch.spare_keys.data; // colour and family, to save a second walk over the large records
    bool has_any_to_review = false;
    for (uint32_t i = 0; i < job->joint_count; i++) {
        const awake_joint *awake = &job->joints[i];
        cursors[awake->color][awake->family]++;
        groups[i] = (uint64_t)awake->color * JOINT_FAMILY_COUNT + awake->family;
        has_any_to_review |= awake->needs_review;
    }
    w->scratch.has_joints_to_review = has_any_to_review;
    uint32_t block_counts[JOINT_CLASS_COUNT] = {0};
    for (uint32_t color = 0; color <= UNCOLORED_JOINT; color++) {
        add_color(order, cursors[color], block_counts, color == UNCOLORED_JOINT);
    }
    lay_out_lanes(w, block_counts, lanes);

    uint32_t uncolored_count = 0;
    for (uint32_t i = 0; i < job->joint_count; i++) {
        uint32_t color = (uint32_t)groups[i] / JOINT_FAMILY_COUNT;
        joint_family family = (joint_family)(groups[i] % JOINT_FAMILY_COUNT);
        if (color == UNCOLORED_JOINT) {
            w->scratch.keys.data[uncolored_count++] = (uint64_t)job->joints[i].joint << 32 | i;
        } else {
            lanes[class_of_family(family)].places[cursors[color][family]++] = i;
        }
    }
    place_uncolored(w, job, uncolored_count, block_counts, lanes);
}
