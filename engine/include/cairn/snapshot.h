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
/// workers and forced events stay as they are. Events are a step's output and not state, so none are left: the next
/// step sends just what it sent when it followed the snapshot. Refuses an empty snapshot, and another world's.
CAIRN_API cairn_status cairn_world_restore(cairn_world_id world, const cairn_snapshot *snapshot);

/// The bytes that a snapshot holds.
CAIRN_API size_t cairn_snapshot_get_byte_count(const cairn_snapshot *snapshot);

/// The bytes copied by the world's latest snapshot or restore.
CAIRN_API size_t cairn_world_get_copied_byte_count(cairn_world_id world);

#define CAIRN_MAX_RING_CAPACITY 65536 ///< frames

/// Snapshots of a world's last few frames, under the game's own frame numbers: what rollback networking keeps.
typedef struct cairn_snapshot_ring cairn_snapshot_ring;

/// An empty ring that holds up to `capacity` frames. Null if refused.
CAIRN_API cairn_snapshot_ring *cairn_create_snapshot_ring(cairn_world_id world, int capacity);

/// A ring may outlive its world. Null is ignored.
CAIRN_API void cairn_destroy_snapshot_ring(cairn_snapshot_ring *ring);

/// Keeps the world as it is now under `frame`, which is not negative. Frames from that number up belong to a timeline
/// that has been abandoned, and are forgotten. If there are none and the ring is full, the oldest is.
CAIRN_API cairn_status cairn_snapshot_ring_snapshot(cairn_snapshot_ring *ring, int frame);

/// cairn_world_restore() with a frame of the ring, which is refused if the ring does not hold it. The later frames
/// stay, so the world can look at the past and come back.
CAIRN_API cairn_status cairn_snapshot_ring_restore(cairn_snapshot_ring *ring, int frame);

/// The ring's own snapshot of a frame, valid while it holds that frame. Otherwise null, with no error left.
CAIRN_API const cairn_snapshot *cairn_snapshot_ring_find(const cairn_snapshot_ring *ring, int frame);

// Each is -1 while the ring is empty.
CAIRN_API int cairn_snapshot_ring_get_oldest_frame(const cairn_snapshot_ring *ring);
CAIRN_API int cairn_snapshot_ring_get_newest_frame(const cairn_snapshot_ring *ring);

/// Forgets every frame and keeps the memory, as is wanted after loading a save.
CAIRN_API cairn_status cairn_snapshot_ring_clear(cairn_snapshot_ring *ring);

/// The bytes that a ring holds. Each of its snapshots is a whole copy of the world's tables.
CAIRN_API size_t cairn_snapshot_ring_get_byte_count(const cairn_snapshot_ring *ring);

CAIRN_END_DECLS

#endif
