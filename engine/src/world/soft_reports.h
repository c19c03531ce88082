// Soft bodies in the state hash, the validator and debug drawing.
#pragma once

#include "state/world.h"

uint64_t cn_hash_soft_bodies(const world *w, uint64_t hash);
void cn_validate_soft_bodies(const world *w);

/// Draws their edges, and a point at each pin.
void cn_draw_soft_bodies(const world *w, const cairn_debug_draw *draw, uint64_t mask_bits);
