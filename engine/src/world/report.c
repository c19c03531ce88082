#include "world/report.h"

#include "base/error.h"
#include "dynamics/grid.h"
#include "dynamics/joint.h"
#include "dynamics/tree.h"
#include "state/fracture_table.h"
#include "state/tables.h"
#include "systems/character.h"
#include "systems/vehicle_reading.h"
#include "world/soft_reports.h"

uint64_t cn_world_hash(const world *w) {
    uint64_t hash = HASH_START;
    for (uint32_t index = 0; index < w->state.bodies.count; index++) {
        if (!pool_is_live(w->state.bodies, index)) {
            continue;
        }
        const body *b = body_at(w, index);
        const twist *velocity = body_velocity(w, b);
        const vec3 velocities[2] = {velocity->linear, velocity->angular};
        hash = hash_word(hash, 2 * cairn_body_key(body_handle(w, index)) + is_awake(b));
        hash = hash_bytes(hash, body_transform(w, b), sizeof(cairn_transform));
        hash = hash_bytes(hash, velocities, sizeof velocities);
    }
    hash = cn_hash_fractures(w, hash);
    for (uint32_t index = 0; index < w->state.joints.count; index++) {
        if (pool_is_live(w->state.joints, index)) {
            hash = hash_word(hash, cairn_joint_key(joint_handle(w, index)));
            hash = hash_bytes(hash, &memory_of(w, joint_at(w, index))->turns, sizeof(float));
        }
    }
    return cn_hash_soft_bodies(w, cn_hash_vehicles(w, cn_hash_characters(w, hash)));
}

cairn_memory_stats cn_memory_stats(const world *w) {
    cairn_memory_stats stats = cn_table_memory_stats(w);
    stats.broad_phase += cn_grid_byte_count(w);
    stats.total += cn_grid_byte_count(w);
    return stats;
}

void cn_log_memory_stats(const world *w) {
    cairn_memory_stats stats = cn_memory_stats(w);
    cn_log_table_sizes(w);
    cn_log("%-26s %12.0f bytes", "spatial hash", (double)cn_grid_byte_count(w));
    cn_log("%-26s %12.0f bytes", "geometry", (double)stats.geometry);
    cn_log("%-26s %12.0f bytes", "total", (double)stats.total);
}

cairn_counters cn_world_counters(const world *w) {
    const world_state *state = &w->state;
    cairn_counters counters = {
        .body_count = (int)pool_live_count(state->bodies),
        .awake_body_count = (int)state->core.slot_count - 1,
        .shape_count = (int)pool_live_count(state->shapes),
        .pair_count = (int)pool_live_count(state->pair_keys),
        .contact_count = (int)state->core.touching_count,
        .collided_pair_count = (int)w->collided_pair_count,
        .island_count = (int)pool_live_count(state->islands),
        .tree_height = (int)max_u32(cn_tree_height(state, &state->core.trees[TREE_STATIC]),
                                    cn_tree_height(state, &state->core.trees[TREE_MOVING])),
        .task_count = (int)w->tally.shared_loop_count,
        .helped_batch_count = (int)w->tally.helped_batch_count,
        .joint_count = (int)pool_live_count(state->joints),
        .refined_body_count = (int)w->refined_body_count,
        .step_count = state->core.step_count,
        .byte_count = cn_memory_stats(w).total,
    };

    uint64_t colors = 0;
    for (uint32_t i = 0; i < state->block_labels.count; i++) {
        block_label label = state->block_labels.data[i];
        counters.awake_contact_count += label.lane_count;
        if (label.bucket == OVERFLOW_BUCKET) {
            counters.overflow_contact_count += label.lane_count;
        } else {
            colors |= UINT64_C(1) << label.bucket / BUCKETS_PER_COLOR;
        }
    }
    for (; colors != 0; colors &= colors - 1) {
        counters.color_count++;
    }
    return counters;
}
