// The dense tables of awake bodies.
#pragma once

#include "state/world.h"

/// A body is fast when it moves this share of its inner radius in a step.
#define SWEEP_THRESHOLD_SHARE 0.5f

/// Makes room for every body that is not static, and `extra` more, to be awake in an island of its own.
/// False when there is no memory.
bool cn_reserve_movable_bodies(world *w, uint32_t extra);

/// Fills the still slot of a new world, for which room has been reserved.
void cn_create_still_slot(world *w);

/// Moves a body's pose and velocity into a slot. The caller rehomes its contacts.
void cn_take_slot(world *w, uint32_t body_index);

/// Moves them back to the cold record, drops its forces and rehomes its contacts and joints. The caller rests its
/// manifolds.
void cn_release_slot(world *w, uint32_t body_index);

/// Copies a body's settings to its slot, if it has one.
void cn_sync_slot(world *w, uint32_t body_index);

/// Moves each of a body's contacts and joints to the home that suits its being awake or not.
void cn_rehome_constraints(world *w, uint32_t body_index);

/// Sets a body's level of burden, and starts again the time for which that is kept.
void cn_set_burden(world *w, uint32_t body_index, uint32_t level);

/// The highest level that the world's setting allows.
static inline uint32_t highest_burden(const world *w) {
    uint32_t level = 0;
    while (2 << level <= w->state.core.heavy_load_refinement) {
        level++;
    }
    return level;
}

static inline const body *body_in_slot(const world *w, uint32_t slot) {
    return body_at(w, w->state.poses.data[slot].body);
}

static inline void copy_body_lane(body_block *target, uint32_t target_lane, const body_block *source, uint32_t lane) {
    for (size_t row = 0; row < sizeof(body_block); row += sizeof(float[BLOCK_LANES])) {
        memmove((char *)target + row + target_lane * sizeof(float), (const char *)source + row + lane * sizeof(float),
                sizeof(float));
    }
}

static inline body_block *block_of_slot(const world *w, uint32_t slot) {
    return &w->state.body_blocks.data[slot / BLOCK_LANES];
}

static inline vec3 read_vec3_lane(const float rows[3][BLOCK_LANES], uint32_t lane) {
    return (vec3){rows[0][lane], rows[1][lane], rows[2][lane]};
}

static inline void write_vec3_lane(float rows[3][BLOCK_LANES], uint32_t lane, vec3 v) {
    rows[0][lane] = v.x;
    rows[1][lane] = v.y;
    rows[2][lane] = v.z;
}

static inline void add_to_vec3_lane(float rows[3][BLOCK_LANES], uint32_t lane, vec3 v) {
    write_vec3_lane(rows, lane, vec3_add(read_vec3_lane(rows, lane), v));
}

static inline quat read_quat_lane(const float rows[4][BLOCK_LANES], uint32_t lane) {
    return (quat){rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
}

static inline void write_quat_lane(float rows[4][BLOCK_LANES], uint32_t lane, quat q) {
    write_vec3_lane(rows, lane, quat_vector(q));
    rows[3][lane] = q.w;
}

/// Zeroes the components of `v` whose locks, from `first_lock` up, are set.
static inline vec3 apply_locks(vec3 v, uint32_t flags, uint32_t first_lock) {
    return (vec3){flags & first_lock ? 0.0f : v.x, flags & first_lock << 1 ? 0.0f : v.y,
                  flags & first_lock << 2 ? 0.0f : v.z};
}
