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

/// Moves them back to the cold record, drops its forces and rehomes its contacts. The caller rests its manifolds.
void cn_release_slot(world *w, uint32_t body_index);

/// Copies a body's settings to its slot, if it has one.
void cn_sync_slot(world *w, uint32_t body_index);

void cn_rehome_contacts(world *w, uint32_t body_index);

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

/// Zeroes the components of `v` whose locks, from `first_lock` up, are set.
static inline vec3 apply_locks(vec3 v, uint32_t flags, uint32_t first_lock) {
    return (vec3){flags & first_lock ? 0.0f : v.x, flags & first_lock << 1 ? 0.0f : v.y,
                  flags & first_lock << 2 ? 0.0f : v.z};
}
