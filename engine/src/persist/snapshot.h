// Snapshots: a second copy of a world's state tables.
#pragma once

#include "state/world.h"

#include <cairn/snapshot.h>

#include <stdatomic.h>

/// Ties a snapshot to the recording that it was taken in. Each holds it, and either may go first, on any thread.
typedef struct snapshot_ticket {
    atomic_uint holder_count;
    uint32_t number; ///< in the recording, or NONE once that has stopped
} snapshot_ticket;

struct cairn_snapshot {
    world_state state;
    uint32_t world_id; ///< 0 while empty
    snapshot_ticket *ticket;
};

/// Frees it with its last holder. Null is ignored.
void cn_drop_ticket(snapshot_ticket *ticket);

// These two see to no recording; recorder.h has the forms that do.

cairn_status cn_take_snapshot(world *w, cairn_snapshot *snapshot);

/// Takes one of this world's snapshots. The world once held that state and never gives memory back, so this needs none.
void cn_restore_snapshot(world *w, const cairn_snapshot *snapshot);

/// Frees what it holds.
void cn_free_snapshot(cairn_snapshot *snapshot);
