// Putting the points that collision found in the solver's terms, over the pair's last manifold. Safe on any worker.
#pragma once

#include "dynamics/placed_pair.h"

/// A manifold with any of these is updated as a whole record.
enum { MANIFOLD_NEEDS_RECORD = MANIFOLD_REMIX | MANIFOLD_CONVEYOR | MANIFOLD_LOCKED };

/// Keeps the record's materials, and as much of its impulses as is still a good guess. For a new touch it is all zeros.
void cn_update_record(const world *w, const placed_pair *placed, const manifold *found, manifold_record *record);

/// The same in a lane of a block, touching only the fields that change.
void cn_update_lane(const placed_pair *placed, const manifold *found, manifold_block *block, uint32_t lane);

/// The cosine of the most that a normal can turn while its impulses remain a good guess.
#define WARM_START_ALIGNMENT 0.9f
