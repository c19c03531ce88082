#include "dynamics/touch_changes.h"

#include "base/sort.h"
#include "dynamics/contact.h"
#include "dynamics/pieces.h"

/// Applies the changes of the pair that the first key names. Returns how many it had.
static uint32_t apply_changes(world *w, const uint64_t *keys) {
    touch_change *change = &w->scratch.touch_changes.data[(uint32_t)keys[0]];
    switch (change->kind) {
    case TOUCH_BEGAN:
        cn_add_manifold(w, &change->manifold);
        cn_report_begin(w, change->contact);
        break;
    case TOUCH_ENDED:
        cn_report_end(w, change->contact);
        cn_remove_manifold(w, &change->manifold.pair);
        break;
    case TOUCH_ALTERED:
        cn_replace_manifold(w, &change->manifold);
        break;
    case PAIR_PARTED:
        if (contact_at(w, change->contact)->next_piece == NONE) {
            array_push(w->scratch.parted_pairs, change->contact);
        } else {
            cn_destroy_contact(w, change->contact);
        }
        break;
    case PAIR_IDLED:
        cn_update_watch(w, &change->manifold.pair);
        break;
    case PIECE_FOUND:
    case PIECES_ENDED:
        return cn_update_pieces(w, keys);
    }
    return 1;
}

bool cn_reserve_touch_changes(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t count = scratch->touch_changes.count;
    uint32_t begin_count = 0;
    uint32_t piece_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        begin_count += scratch->touch_changes.data[i].kind == TOUCH_BEGAN;
        piece_count += scratch->touch_changes.data[i].kind == PIECE_FOUND;
    }
    // A new piece that wakes a body is watched for a moment, like any other contact of that body that has no home.
    return reserve_sort_keys(w, count) && array_reserve(scratch->parted_pairs, count - begin_count - piece_count) &&
           cn_reserve_touches(w, begin_count + piece_count) && pool_reserve_more(w->state.contacts, piece_count) &&
           array_reserve(w->state.watched_pairs, pool_live_count(w->state.contacts) + piece_count) &&
           array_reserve(w->end_events, w->state.pending_ends.count + count - begin_count - piece_count);
}

void cn_apply_touch_changes(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t count = scratch->touch_changes.count;
    for (uint32_t i = 0; i < count; i++) {
        // One worker finds all of a pair's changes, so their indices are in the order of finding.
        scratch->keys.data[i] = (uint64_t)scratch->touch_changes.data[i].contact << 32 | i;
    }
    cn_sort_keys(scratch->keys.data, scratch->spare_keys.data, count);
    for (uint32_t i = 0; i < count;) {
        i += apply_changes(w, scratch->keys.data + i);
    }
}

void cn_destroy_parted_pairs(world *w) {
    for (uint32_t i = 0; i < w->scratch.parted_pairs.count; i++) {
        uint32_t index = w->scratch.parted_pairs.data[i];
        if (pool_is_live(w->state.contacts, index)) { // a breaking joint may have taken it first
            cn_destroy_contact(w, index);
        }
    }
    w->scratch.parted_pairs.count = 0;
}
