#include "state/tables.h"

#include "base/error.h"

typedef enum table_kind {
    HOT,
    COLD,
    REFERENCES, // to geometry, which lives outside the tables
    TRANSIENT,  // not state
} table_kind;

typedef struct table_row {
    const char *name;
    table_kind kind;
    uint32_t offset; ///< in the world, which starts with its state
    uint32_t record_size;
    uint32_t part; ///< the offset of its counter in cairn_memory_stats
} table_row;

#define ROW(kind, member, part) \
    { #member, kind, offsetof(world, member), sizeof *((world *)0)->member.data, offsetof(cairn_memory_stats, part) }

static const table_row rows[] = {
    ROW(COLD, state.bodies, bodies),
    ROW(HOT, state.poses, bodies),
    ROW(HOT, state.velocities, bodies),
    ROW(HOT, state.body_blocks, bodies),
    ROW(COLD, state.islands, islands),
    ROW(HOT, state.water, other),
    ROW(HOT, state.wind, other),
    ROW(COLD, state.shapes, shapes),
    ROW(COLD, state.asset_uses, shapes),
    ROW(COLD, state.asset_index, shapes),
    ROW(COLD, state.materials, shapes),
    ROW(COLD, state.named_materials, other),
    ROW(COLD, state.sensors, shapes),
    ROW(HOT, state.overlaps, contacts),
    ROW(COLD, state.proxies, broad_phase),
    ROW(COLD, state.nodes, broad_phase),
    ROW(HOT, state.moved_shapes, broad_phase),
    ROW(COLD, state.contacts, contacts),
    ROW(COLD, state.pair_keys, contacts),
    ROW(HOT, state.watched_pairs, contacts),
    ROW(HOT, state.manifold_blocks, contacts),
    ROW(HOT, state.block_labels, contacts),
    ROW(COLD, state.resting_manifolds, contacts),
    ROW(HOT, state.pending_ends, contacts),
    ROW(COLD, state.joints, joints),
    ROW(HOT, state.awake_joints, joints),
    ROW(COLD, state.characters, other),
    ROW(COLD, state.body_characters, other),
    ROW(COLD, state.fractures, other),
    ROW(COLD, state.fracture_index, other),
    ROW(COLD, state.vehicles, joints),
    ROW(COLD, state.wheels, joints),
    ROW(COLD, state.soft_bodies, bodies),
    ROW(HOT, state.particles, bodies),
    ROW(HOT, state.particle_blocks, bodies),
    ROW(HOT, state.soft_pins, bodies),
    ROW(COLD, state.names, other),
    ROW(REFERENCES, state.assets, shapes),

    ROW(TRANSIENT, scratch.start_velocities, scratch),
    ROW(TRANSIENT, scratch.motions, scratch),
    ROW(TRANSIENT, scratch.stances, scratch),
    ROW(TRANSIENT, scratch.lookaheads, scratch),
    ROW(TRANSIENT, scratch.outcomes, scratch),
    ROW(TRANSIENT, scratch.starts, scratch),
    ROW(TRANSIENT, scratch.ends, scratch),
    ROW(TRANSIENT, scratch.bullet_stops, scratch),
    ROW(TRANSIENT, scratch.parted_pairs, scratch),
    ROW(TRANSIENT, scratch.begun_contacts, scratch),
    ROW(TRANSIENT, scratch.overlaps, scratch),
    ROW(TRANSIENT, scratch.body_works, scratch),
    ROW(TRANSIENT, scratch.ballasted_lanes, scratch),
    ROW(TRANSIENT, scratch.contact_works, scratch),
    ROW(TRANSIENT, scratch.contact_rows, scratch),
    ROW(TRANSIENT, scratch.joint_places, scratch),
    ROW(TRANSIENT, scratch.joint_rows, scratch),
    ROW(TRANSIENT, scratch.vehicle_works, scratch),
    ROW(TRANSIENT, scratch.vehicle_order, scratch),
    ROW(TRANSIENT, scratch.wheel_works, scratch),
    ROW(TRANSIENT, scratch.rotors, scratch),
    ROW(TRANSIENT, scratch.new_burdens, scratch),
    ROW(TRANSIENT, scratch.island_inverse_masses, scratch),
    ROW(TRANSIENT, scratch.refinement.slots, scratch),
    ROW(TRANSIENT, scratch.refinement.poses, scratch),
    ROW(TRANSIENT, scratch.refinement.velocities, scratch),
    ROW(TRANSIENT, scratch.refinement.motions, scratch),
    ROW(TRANSIENT, scratch.refinement.body_blocks, scratch),
    ROW(TRANSIENT, scratch.refinement.body_works, scratch),
    ROW(TRANSIENT, scratch.refinement.manifold_blocks, scratch),
    ROW(TRANSIENT, scratch.refinement.labels, scratch),
    ROW(TRANSIENT, scratch.refinement.joints, scratch),
    ROW(TRANSIENT, scratch.footings, scratch),
    ROW(TRANSIENT, scratch.touch_changes, scratch),
    ROW(TRANSIENT, scratch.new_boxes, scratch),
    ROW(TRANSIENT, scratch.island_marks, scratch),
    ROW(TRANSIENT, scratch.character_turns, scratch),
    ROW(TRANSIENT, scratch.soft_jobs, scratch),
    ROW(TRANSIENT, scratch.soft_obstacles, scratch),
    ROW(TRANSIENT, scratch.soft_rows, scratch),
    ROW(TRANSIENT, scratch.soft_keys, scratch),
    ROW(TRANSIENT, scratch.tree_items, scratch),
    ROW(TRANSIENT, scratch.keys, scratch),
    ROW(TRANSIENT, scratch.spare_keys, scratch),
    ROW(TRANSIENT, loop.spans, other),
    ROW(TRANSIENT, drawables, other),
    ROW(TRANSIENT, layer_names, other),
    ROW(TRANSIENT, begin_events, other),
    ROW(TRANSIENT, end_events, other),
    ROW(TRANSIENT, hit_events, other),
    ROW(TRANSIENT, persist_events, other),
    ROW(TRANSIENT, sensor_begin_events, other),
    ROW(TRANSIENT, sensor_end_events, other),
    ROW(TRANSIENT, body_events, other),
    ROW(TRANSIENT, joint_events, other),
    ROW(TRANSIENT, fracture_events, other),
    ROW(TRANSIENT, debris_events, other),
    ROW(TRANSIENT, runaway_events, other),
    ROW(TRANSIENT, answers.entries, other),
};

static_assert(offsetof(world, state) == 0, "a row's offset serves both a world and a bare state");

#define FOR_EACH_ROW(row) for (const table_row *row = rows; row < rows + COUNT_OF(rows); row++)
#define FOR_EACH_STATE_ROW(row) for (const table_row *row = rows; row->kind != TRANSIENT; row++)

/// A raw_table if the row is cold, and in any case a raw_array.
static void *member_of(const void *owner, const table_row *row) {
    return (char *)owner + row->offset;
}

static size_t row_byte_count(const void *owner, const table_row *row) {
    const raw_array *array = member_of(owner, row);
    size_t byte_count = (size_t)array->capacity * row->record_size;
    if (row->kind == COLD) {
        const raw_table *table = member_of(owner, row);
        byte_count += table->stamps.capacity * sizeof(uint64_t);
    }
    return byte_count;
}

static bool reserve_row(world_state *state, const table_row *row, uint32_t count) {
    return row->kind == COLD ? cn_table_reserve(member_of(state, row), row->record_size, count)
                             : raw_array_reserve(member_of(state, row), row->record_size, count);
}

bool cn_reserve_state(world_state *target, const world_state *source) {
    FOR_EACH_STATE_ROW (row) {
        uint32_t count = ((const raw_array *)member_of(source, row))->count;
        if (!reserve_row(target, row, count)) {
            return false;
        }
    }
    return true;
}

static size_t copy_array(raw_array *target, const raw_array *source, size_t record_size) {
    REQUIRE(source->count <= target->capacity);
    target->count = source->count;
    if (source->count > 0) {
        memcpy(target->data, source->data, source->count * record_size);
    }
    return source->count * record_size;
}

static void copy_references(asset_list *target, const asset_list *source) {
    for (uint32_t i = 0; i < max_u32(target->count, source->count); i++) {
        const asset *held = i < target->count ? target->data[i] : NULL;
        const asset *wanted = i < source->count ? source->data[i] : NULL;
        if (held != wanted && wanted) {
            cn_retain_asset(wanted);
        }
        if (held != wanted && held) {
            cn_release_asset(held);
        }
        if (i < source->count) {
            target->data[i] = wanted;
        }
    }
    target->count = source->count;
}

static size_t copy_row(world_state *target, const world_state *source, const table_row *row) {
    if (row->kind == HOT) {
        return copy_array(member_of(target, row), member_of(source, row), row->record_size);
    }
    if (row->kind == COLD) {
        return cn_table_copy(member_of(target, row), member_of(source, row), row->record_size);
    }
    copy_references(member_of(target, row), member_of(source, row));
    return 0;
}

size_t cn_copy_state(world_state *target, const world_state *source) {
    target->core = source->core;
    size_t copied = sizeof target->core;
    FOR_EACH_STATE_ROW (row) {
        copied += copy_row(target, source, row);
    }
    return copied;
}

void cn_clear_state(world_state *state) {
    static const world_state empty;
    cn_copy_state(state, &empty);
}

static void swap_row(world_state *a, world_state *b, const table_row *row) {
    raw_table held;
    size_t size = row->kind == COLD ? sizeof(raw_table) : sizeof(raw_array);
    memcpy(&held, member_of(a, row), size);
    memcpy(member_of(a, row), member_of(b, row), size);
    memcpy(member_of(b, row), &held, size);
}

void cn_replace_state(world_state *target, world_state *source) {
    cn_clear_state(target);
    target->core = source->core;
    FOR_EACH_STATE_ROW (row) {
        if (row->kind == COLD) {
            // No snapshot of the target has its present epoch, so each will take every chunk for changed.
            raw_table *table = member_of(source, row);
            table->epoch = ((const raw_table *)member_of(target, row))->epoch;
            for (uint32_t chunk = 0; chunk < table->stamps.count; chunk++) {
                table->stamps.data[chunk] = table->epoch;
            }
        }
        // The target never loses room, which its older snapshots count on.
        const raw_array *own = member_of(target, row);
        if (own->capacity < ((const raw_array *)member_of(source, row))->capacity) {
            swap_row(target, source, row);
        } else {
            copy_row(target, source, row);
        }
    }
}

void cn_start_epoch(world_state *state) {
    FOR_EACH_STATE_ROW (row) {
        if (row->kind == COLD) {
            ((raw_table *)member_of(state, row))->epoch++;
        }
    }
}

const char *cn_state_table_name(uint32_t index) {
    return index < COUNT_OF(rows) && rows[index].kind != TRANSIENT ? rows[index].name : NULL;
}

uint32_t cn_state_table_count(const world_state *state, uint32_t index) {
    return ((const raw_array *)member_of(state, &rows[index]))->count;
}

size_t cn_state_byte_count(const world_state *state) {
    size_t byte_count = 0;
    FOR_EACH_STATE_ROW (row) {
        byte_count += row_byte_count(state, row);
    }
    return byte_count;
}

static void free_row(void *owner, const table_row *row) {
    if (row->kind == COLD) {
        cn_table_free(member_of(owner, row), row->record_size);
    } else {
        cn_array_free(member_of(owner, row), row->record_size);
    }
}

void cn_free_state(world_state *state) {
    cn_clear_state(state);
    FOR_EACH_STATE_ROW (row) {
        free_row(state, row);
    }
}

void cn_free_world_arrays(world *w) {
    cn_free_state(&w->undo);
    cn_clear_state(&w->state);
    FOR_EACH_ROW (row) {
        free_row(w, row);
    }
}

cairn_memory_stats cn_table_memory_stats(const world *w) {
    cairn_memory_stats stats = {.other = sizeof *w + cn_state_byte_count(&w->undo)};
    for (uint32_t i = 0; i < w->state.assets.count; i++) {
        stats.geometry += w->state.assets.data[i] ? w->state.assets.data[i]->byte_count : 0;
    }
    stats.total = stats.other + stats.geometry;
    FOR_EACH_ROW (row) {
        *(uint64_t *)((char *)&stats + row->part) += row_byte_count(w, row);
        stats.total += row_byte_count(w, row);
    }
    return stats;
}

void cn_log_table_sizes(const world *w) {
    FOR_EACH_ROW (row) {
        cn_log("%-26s %12.0f bytes", row->name, (double)row_byte_count(w, row));
    }
}
