// Bringing a composite pair's pieces up to date with what the narrow phase found.
#pragma once

#include "state/world.h"

/// Takes one pair's changes, which are the first of `keys`: any number of pieces, and then their end.
/// The low half of a key is a change's index. Returns how many it took.
uint32_t cn_update_pieces(world *w, const uint64_t *keys);
