// Debug drawing.
#pragma once

#include "state/world.h"

cairn_status cn_draw_world(world *w, const cairn_debug_draw *draw, uint64_t mask_bits);
