// The heavy geometry that a world's shapes use. Equal assets share one entry, which holds one reference.
#pragma once

#include "state/world.h"

/// Makes room for `extra` more assets. False when there is no memory.
bool cn_reserve_assets(world *w, uint32_t extra);

/// Gives a shape its geometry, and lets go of whatever asset it had. Null only lets go.
void cn_store_geometry(world *w, shape *s, const cairn_geometry *geometry);

// The same for an asset that is no shape's. Each use of an entry is ended once.
uint32_t cn_use_asset(world_state *state, const asset *a);
void cn_stop_using_asset(world_state *state, uint32_t entry);
