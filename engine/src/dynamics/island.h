// Islands: the groups of bodies that sleep and wake together.
//
// They merge as soon as two bodies touch or are joined. They are not split when a touch ends, only marked, so an island
// may hold several pieces until someone has a reason to part them.
#pragma once

#include "state/world.h"

/// Puts a body in an island of its own.
void cn_join_new_island(world *w, uint32_t body_index);
/// Puts a body that is in none at the end of an island.
void cn_join_island(world *w, uint32_t island_index, uint32_t body_index);
void cn_leave_island(world *w, uint32_t body_index);

// Two bodies, either of which may be static, have begun or stopped touching.
void cn_link_bodies(world *w, uint32_t body_a, uint32_t body_b);
void cn_unlink_bodies(world *w, uint32_t body_a, uint32_t body_b);

/// Moves a body and all that it touches or is joined to, directly or not, to a new island, and returns that.
/// The old island is freed if this empties it.
uint32_t cn_peel_island(world *w, uint32_t body_index);

static inline const island *island_at(const world *w, uint32_t index) {
    return &w->state.islands.data[index];
}

#define FOR_EACH_ISLAND_BODY(index, w, island_index)                               \
    for (uint32_t index = island_at(w, island_index)->first_body; (index) != NONE; \
         (index) = body_at(w, index)->island_next)
