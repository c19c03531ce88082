#include "persist/keyframes.h"

#include "base/error.h"
#include "state/tables.h"

enum { SHORTEST_INTERVAL = 16 }; // frames

static bool is_due(const keyframe_store *store, int frame) {
    return frame % ((int64_t)SHORTEST_INTERVAL << store->doubling_count) == 0;
}

static bool is_needed(const kept_snapshot *kept, size_t cursor) {
    return kept->pin_count > 0 || span_holds(kept->span, cursor);
}

static void change_pins(keyframe_store *store, size_t cursor, int change) {
    for (uint32_t i = 0; i < store->snapshots.count; i++) {
        kept_snapshot *kept = &store->snapshots.data[i];
        kept->pin_count += span_holds(kept->span, cursor) ? (uint32_t)change : 0;
    }
}

static size_t pinned_byte_count(const keyframe_store *store, size_t cursor) {
    size_t byte_count = 0;
    for (uint32_t i = 0; i < store->snapshots.count; i++) {
        const kept_snapshot *kept = &store->snapshots.data[i];
        byte_count += span_holds(kept->span, cursor) ? sizeof *kept + cn_state_byte_count(&kept->snapshot.state) : 0;
    }
    return byte_count;
}

/// Drops every other keyframe, and the snapshots that only those needed.
static void thin_out(keyframe_store *store, size_t cursor) {
    store->doubling_count++;
    for (uint32_t i = store->keyframes.count; i-- > 0;) {
        keyframe *k = &store->keyframes.data[i];
        if (!is_due(store, k->position.frame)) {
            change_pins(store, k->position.cursor, -1);
            store->byte_count -= k->byte_count;
            cn_free_snapshot(&k->snapshot);
            *k = store->keyframes.data[--store->keyframes.count];
        }
    }
    for (uint32_t i = store->snapshots.count; i-- > 0;) {
        kept_snapshot *kept = &store->snapshots.data[i];
        if (!is_needed(kept, cursor)) {
            cn_free_snapshot(&kept->snapshot);
            *kept = store->snapshots.data[--store->snapshots.count];
        }
    }
}

const keyframe *cn_keyframe_before(const keyframe_store *store, int frame) {
    const keyframe *last = NULL;
    for (uint32_t i = 0; i < store->keyframes.count; i++) {
        const keyframe *k = &store->keyframes.data[i];
        if (k->position.frame < frame && (!last || k->position.frame > last->position.frame)) {
            last = k;
        }
    }
    return last;
}

static bool has_keyframe(const keyframe_store *store, int frame) {
    const keyframe *k = cn_keyframe_before(store, frame + 1);
    return k && k->position.frame == frame;
}

void cn_offer_keyframe(keyframe_store *store, world *w, play_position position) {
    if (!is_due(store, position.frame) || has_keyframe(store, position.frame)) {
        return;
    }
    // A copy is no larger than the world's own tables, which have room to grow.
    size_t other_bytes = sizeof(keyframe) + pinned_byte_count(store, position.cursor);
    size_t most_bytes = other_bytes + cn_state_byte_count(&w->state);
    if (most_bytes > store->budget) {
        return;
    }
    while (is_due(store, position.frame) && store->byte_count > store->budget - most_bytes) {
        thin_out(store, position.cursor);
    }
    if (!is_due(store, position.frame)) {
        return;
    }

    keyframe k = {.position = position};
    if (!array_reserve(store->keyframes, store->keyframes.count + 1) ||
        !cn_reserve_state(&k.snapshot.state, &w->state)) {
        cn_free_snapshot(&k.snapshot);
        return;
    }
    cn_take_snapshot(w, &k.snapshot);
    k.byte_count = other_bytes + cn_state_byte_count(&k.snapshot.state);
    store->byte_count += k.byte_count;
    change_pins(store, position.cursor, 1);
    array_push(store->keyframes, k);
}

void cn_set_keyframe_budget(keyframe_store *store, size_t budget, size_t cursor) {
    store->doubling_count = budget > store->budget ? 0 : store->doubling_count;
    store->budget = budget;
    while (store->byte_count > budget) {
        thin_out(store, cursor);
    }
}

static kept_snapshot *find_kept(const keyframe_store *store, const snapshot_span *span) {
    for (uint32_t i = 0; i < store->snapshots.count; i++) {
        if (store->snapshots.data[i].span == span) {
            return &store->snapshots.data[i];
        }
    }
    return NULL;
}

/// One that has served its turn is written over, which copies only what differs. Null when there is no memory.
static kept_snapshot *find_room(keyframe_store *store, const snapshot_span *span) {
    for (uint32_t i = 0; i < store->snapshots.count; i++) {
        if (!is_needed(&store->snapshots.data[i], span->taken)) {
            return &store->snapshots.data[i];
        }
    }
    if (!array_reserve(store->snapshots, store->snapshots.count + 1)) {
        return NULL;
    }
    array_push(store->snapshots, (kept_snapshot){.span = span});
    return &store->snapshots.data[store->snapshots.count - 1];
}

cairn_status cn_keep_snapshot(keyframe_store *store, world *w, const snapshot_span *span) {
    if (span->last_restore == 0) {
        return CAIRN_OK;
    }
    kept_snapshot *kept = find_kept(store, span);
    kept = kept ? kept : find_room(store, span);
    cairn_status status = kept ? cn_take_snapshot(w, &kept->snapshot) : cn_refuse_out_of_memory();
    if (kept && status == CAIRN_OK) {
        kept->span = span;
    }
    return status;
}

const cairn_snapshot *cn_kept_snapshot(const keyframe_store *store, const snapshot_span *span) {
    const kept_snapshot *kept = find_kept(store, span);
    REQUIRE(kept);
    return &kept->snapshot;
}

void cn_free_keyframes(keyframe_store *store) {
    for (uint32_t i = 0; i < store->keyframes.count; i++) {
        cn_free_snapshot(&store->keyframes.data[i].snapshot);
    }
    for (uint32_t i = 0; i < store->snapshots.count; i++) {
        cn_free_snapshot(&store->snapshots.data[i].snapshot);
    }
    array_free(store->keyframes);
    array_free(store->snapshots);
}
