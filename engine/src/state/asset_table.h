// The heavy geometry that a world's shapes use. Equal assets share one entry, which holds one reference.
#pragma once

#include "state/world.h"

/// Makes room for the geometry's asset, if it has one. False when there is no memory.
bool cn_reserve_geometry(world *w, const cairn_geometry *geometry);

/// Gives a shape its geometry, and lets go of whatever asset it had. Null only lets go.
void cn_store_geometry(world *w, shape *s, const cairn_geometry *geometry);
