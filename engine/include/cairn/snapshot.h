// Rollback: copies of a world's state, restored in place.
//
// A snapshot lives inside one process and belongs to one world. Any of a world's snapshots can be restored, any number
// of times and in any order. Both directions copy only what differs, and neither allocates once warm.
#ifndef CAIRN_SNAPSHOT_H
#define CAIRN_SNAPSHOT_H

#include "ids.h"

CAIRN_BEGIN_DECLS

typedef struct cairn_snapshot cairn_snapshot;

/// An empty snapshot, to be filled by cairn_world_snapshot() and freed by cairn_destroy_snapshot(). Null if refused.
CAIRN_API cairn_snapshot *cairn_create_snapshot(void);

/// A snapshot may outlive its world. Null is ignored.
CAIRN_API void cairn_destroy_snapshot(cairn_snapshot *snapshot);

/// Copies the world's state over whatever the snapshot held. It needs the world to itself.
CAIRN_API cairn_status cairn_world_snapshot(cairn_world_id world, cairn_snapshot *snapshot);

/// Puts the world back as it was. Handles that were valid then are valid again, and all others are stale. Callbacks,
/// workers and forced events stay as they are, and the last step's events are cleared. Refuses an empty snapshot,
/// another world's, and a world that is being recorded.
CAIRN_API cairn_status cairn_world_restore(cairn_world_id world, const cairn_snapshot *snapshot);

/// The bytes that a snapshot holds.
CAIRN_API size_t cairn_snapshot_get_byte_count(const cairn_snapshot *snapshot);

/// The bytes copied by the world's latest snapshot or restore.
CAIRN_API size_t cairn_world_get_copied_byte_count(cairn_world_id world);

CAIRN_END_DECLS

#endif
