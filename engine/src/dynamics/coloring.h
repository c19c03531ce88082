// Persistent graph colouring of the awake manifolds, and the blocks that hold them.
//
// No two manifolds of one colour share a dynamic body, so a colour can be solved in any order, by any number of lanes
// and workers, with the same result. A bucket is the part of a colour that runs one kernel. Every block of a bucket is
// full but for its open one, and the table of blocks has no holes.
#pragma once

#include "state/world.h"

/// Makes room for this many manifolds, however they are coloured. False when there is no memory.
bool cn_reserve_manifold_blocks(world *w, uint32_t manifold_count);

/// Colours a contact and makes a lane its home.
void cn_add_to_solver(world *w, const manifold_record *record);

/// The same with a bucket that suits it: one whose kernel can solve it, of a colour that both its bodies have free.
void cn_add_to_bucket(world *w, const manifold_record *record, uint32_t bucket);
bool cn_suits_bucket(const world *w, const manifold_record *record, uint32_t bucket);

/// Takes a contact out of its lane and gives back its colour. The caller finds it a new home.
void cn_remove_from_solver(world *w, uint32_t contact_index);

/// Whether the kernel of an awake contact's bucket can solve a manifold of this many points.
bool cn_fits_lane(const world *w, const contact *c, uint32_t point_count);

static inline manifold_block *block_of(const world *w, const contact *c) {
    return &w->state.manifold_blocks.data[c->place / BLOCK_LANES];
}

static inline uint32_t lane_in_block(const contact *c) {
    return c->place % BLOCK_LANES;
}
