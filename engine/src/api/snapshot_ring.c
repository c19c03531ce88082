// The public functions of snapshot.h that keep a ring of frames.
#include "api/access.h"
#include "api/snapshot.h"
#include "base/memory.h"
#include "state/tables.h"

enum { NO_FRAME = -1 };

typedef struct ring_entry {
    int frame;
    cairn_snapshot snapshot;
} ring_entry;

/// The frames rise from the entry `oldest` on.
struct cairn_snapshot_ring {
    cairn_world_id world;
    uint32_t capacity;
    uint32_t oldest;
    uint32_t count;
    ring_entry entries[];
};

static size_t ring_size(uint32_t capacity) {
    return sizeof(cairn_snapshot_ring) + capacity * sizeof(ring_entry);
}

/// The index of the entry that is `place` after the oldest.
static uint32_t entry_index(const cairn_snapshot_ring *ring, uint32_t place) {
    return (ring->oldest + place) % ring->capacity;
}

static int frame_at(const cairn_snapshot_ring *ring, uint32_t place) {
    return place < ring->count ? ring->entries[entry_index(ring, place)].frame : NO_FRAME;
}

/// Counts from the newest, since a rollback seldom goes far.
static uint32_t count_frames_before(const cairn_snapshot_ring *ring, int frame) {
    uint32_t count = ring->count;
    while (count > 0 && frame_at(ring, count - 1) >= frame) {
        count--;
    }
    return count;
}

static const cairn_snapshot *find_frame(const cairn_snapshot_ring *ring, int frame) {
    uint32_t place = count_frames_before(ring, frame);
    bool is_held = place < ring->count && frame_at(ring, place) == frame;
    return is_held ? &ring->entries[entry_index(ring, place)].snapshot : NULL;
}

static bool check_ring(const char *call, const cairn_snapshot_ring *ring) {
    cn_begin_call(call);
    return cn_require_pointer(ring, "ring");
}

cairn_snapshot_ring *cairn_create_snapshot_ring(cairn_world_id world_id, int capacity) {
    if (!cn_read_world(__func__, world_id)) {
        return NULL;
    }
    if (capacity < 1 || capacity > CAIRN_MAX_RING_CAPACITY) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "capacity must be from 1 to %d, got %d", CAIRN_MAX_RING_CAPACITY,
                  capacity);
        return NULL;
    }
    cairn_snapshot_ring *ring = cn_allocate_zeroed(ring_size((uint32_t)capacity));
    if (!ring) {
        cn_refuse_out_of_memory();
        return NULL;
    }
    ring->world = world_id;
    ring->capacity = (uint32_t)capacity;
    return ring;
}

void cairn_destroy_snapshot_ring(cairn_snapshot_ring *ring) {
    if (!ring) {
        return;
    }
    for (uint32_t i = 0; i < ring->capacity; i++) {
        cn_free_snapshot(&ring->entries[i].snapshot);
    }
    cn_release(ring, ring_size(ring->capacity));
}

cairn_status cairn_snapshot_ring_snapshot(cairn_snapshot_ring *ring, int frame) {
    if (!check_ring(__func__, ring)) {
        return refusal();
    }
    if (frame < 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "frame must not be negative, got %d", frame);
    }
    uint32_t place = count_frames_before(ring, frame);
    ring_entry *entry = &ring->entries[entry_index(ring, place)];
    cairn_status status = cn_submit_snapshot(cn_change_world(__func__, ring->world), &entry->snapshot);
    if (status != CAIRN_OK) {
        return status;
    }
    entry->frame = frame;
    if (place == ring->capacity) {
        ring->oldest = entry_index(ring, 1);
    } else {
        ring->count = place + 1;
    }
    return CAIRN_OK;
}

cairn_status cairn_snapshot_ring_restore(cairn_snapshot_ring *ring, int frame) {
    if (!check_ring(__func__, ring)) {
        return refusal();
    }
    const cairn_snapshot *snapshot = find_frame(ring, frame);
    if (snapshot) {
        return cn_submit_restore(cn_change_world(__func__, ring->world), snapshot);
    }
    if (ring->count == 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "frame %d is not in the ring, which is empty", frame);
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "frame %d is not in the ring, whose oldest is %d and newest %d",
                     frame, frame_at(ring, 0), frame_at(ring, ring->count - 1));
}

const cairn_snapshot *cairn_snapshot_ring_find(const cairn_snapshot_ring *ring, int frame) {
    return check_ring(__func__, ring) ? find_frame(ring, frame) : NULL;
}

int cairn_snapshot_ring_get_oldest_frame(const cairn_snapshot_ring *ring) {
    return check_ring(__func__, ring) ? frame_at(ring, 0) : NO_FRAME;
}

int cairn_snapshot_ring_get_newest_frame(const cairn_snapshot_ring *ring) {
    return check_ring(__func__, ring) && ring->count > 0 ? frame_at(ring, ring->count - 1) : NO_FRAME;
}

cairn_status cairn_snapshot_ring_clear(cairn_snapshot_ring *ring) {
    if (!check_ring(__func__, ring)) {
        return refusal();
    }
    ring->count = 0;
    return CAIRN_OK;
}

size_t cairn_snapshot_ring_get_byte_count(const cairn_snapshot_ring *ring) {
    if (!check_ring(__func__, ring)) {
        return 0;
    }
    size_t byte_count = ring_size(ring->capacity);
    for (uint32_t i = 0; i < ring->capacity; i++) {
        byte_count += cn_state_byte_count(&ring->entries[i].snapshot.state);
    }
    return byte_count;
}
