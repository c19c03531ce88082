// Finding the pairs of shapes whose fat boxes have newly met.
#pragma once

#include "state/world.h"

/// Whether two shapes' categories, masks and groups let them meet.
bool cn_filters_agree(const shape *a, const shape *b);

/// Whether two shapes' bodies and filters let them collide.
bool cn_may_collide(const world *w, const shape *a, const shape *b);

/// Lists the new pairs in `scratch.keys`, and makes room for their contacts. Fails past the pair limit, or out of
/// memory.
cairn_status cn_find_pairs(world *w);

/// Makes a contact for each, in the order of their keys. It writes nothing that colliding a manifold reads.
void cn_create_new_pairs(world *w);

/// Whether a shape is near a moving one with which it should have a contact and has none, though neither of them is
/// still to look for its pairs. That is never so in a sound world.
bool cn_has_missed_pair(const world *w, uint32_t shape_index);
