// The states that a player keeps: its own keyframes, to seek by, and the snapshots that the recording will restore.
//
// Playing on from a keyframe may restore a snapshot from before it, so a keyframe pins those and pays for them.
// Keyframes lie at the multiples of an interval, which doubles whenever they would pass their budget.
#pragma once

#include "persist/records.h"
#include "persist/snapshot.h"

/// How far a replay has come.
typedef struct play_position {
    size_t cursor; ///< the start of the next record
    int frame;
    run_digest digest;
} play_position;

typedef struct keyframe {
    play_position position;
    size_t byte_count; ///< with the snapshots that it pins
    cairn_snapshot snapshot;
} keyframe;

typedef struct kept_snapshot {
    const snapshot_span *span;
    uint32_t pin_count;
    cairn_snapshot snapshot;
} kept_snapshot;

/// All zeros is an empty one, with no budget.
typedef struct keyframe_store {
    ARRAY(keyframe) keyframes; ///< in no order
    ARRAY(kept_snapshot) snapshots;
    uint32_t doubling_count; ///< of the interval
    size_t byte_count;
    size_t budget;
} keyframe_store;

/// Follows a step. Takes a keyframe if one is due there, and there is memory for it.
void cn_offer_keyframe(keyframe_store *store, world *w, play_position position);

/// The last keyframe before a frame, or null.
const keyframe *cn_keyframe_before(const keyframe_store *store, int frame);

/// Thins out the keyframes until they fit.
void cn_set_keyframe_budget(keyframe_store *store, size_t budget, size_t cursor);

/// Plays the taking of a snapshot, or refuses. One that is never restored costs nothing.
cairn_status cn_keep_snapshot(keyframe_store *store, world *w, const snapshot_span *span);

/// Takes a span that holds the cursor.
const cairn_snapshot *cn_kept_snapshot(const keyframe_store *store, const snapshot_span *span);

void cn_free_keyframes(keyframe_store *store);
