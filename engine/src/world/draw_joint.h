// Debug drawing of a joint: its two frames, their links to the bodies, and its limits.
#pragma once

#include "state/world.h"

/// Draws nothing unless some of it reaches into the drawing bounds.
void cn_draw_joint(const world *w, const cairn_debug_draw *draw, const joint *j);
