// Drawing a vehicle's wheels, which are no shapes.
#pragma once

#include "state/world.h"

#include <cairn/draw.h>

/// Outlines each wheel along with the joints, or with the shapes unless the host draws those itself. Its force is drawn
/// with the contacts'.
void cn_draw_vehicle(const world *w, const cairn_debug_draw *draw, const vehicle *v);
