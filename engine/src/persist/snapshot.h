// Snapshots: a second copy of a world's state tables.
#pragma once

#include "state/world.h"

#include <cairn/snapshot.h>

struct cairn_snapshot {
    world_state state;
    uint32_t world_id; ///< 0 while empty
};

cairn_status cn_take_snapshot(world *w, cairn_snapshot *snapshot);

/// Takes one of this world's snapshots. The world once held that state and never gives memory back, so this needs none.
void cn_restore_snapshot(world *w, const cairn_snapshot *snapshot);

/// Frees what it holds.
void cn_free_snapshot(cairn_snapshot *snapshot);
