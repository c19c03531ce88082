// Continuous collision: stopping a fast body at the first thing in its way. It keeps its velocity, so that the next
// step's contact can do the rest.
#pragma once

#include "state/world.h"

/// Sweeps a body from `start` to `*end` against one tree's shapes, bullets apart, as they stand now.
/// If it hits one, moves `*end` back to the impact and returns true. Reads the world only.
bool cn_sweep_body(const world *w, const body *b, tree_kind against, const cairn_transform *start,
                   cairn_transform *end);

/// For the speculation options: widens the contacts and fat boxes of the bodies that they cover by a step's travel.
/// False when there is no memory.
bool cn_look_ahead(world *w, float time_step);
