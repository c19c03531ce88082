// What must be true of any geometry that a builder or a loader accepts.
#pragma once

#include "fuzz/input.h"
#include "geometry/asset.h"

/// Its source builds it again, a hull is closed and convex, and geometry answers a query and collides in a world.
void check_asset(const asset *a, input *in);

/// Its hulls are sound, its mass is finite, it makes a body, and baking and loading it changes nothing.
void check_decomposition(const cairn_decomposition *decomposition);
