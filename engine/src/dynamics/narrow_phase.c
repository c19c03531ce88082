#include "dynamics/narrow_phase.h"

#include "base/error.h"
#include "base/sort.h"
#include "dynamics/contact.h"
#include "dynamics/pieces.h"
#include "dynamics/recollide.h"
#include "state/block_lanes.h"

#include <stdatomic.h>

enum { BLOCKS_PER_BATCH = 8, PAIRS_PER_BATCH = 128, AGED_PAIRS_PER_BATCH = 1024 };

typedef struct narrow_phase {
    world *w;
    _Atomic uint32_t change_count;  ///< which may pass the room for them, and then says how much is needed
    _Atomic uint32_t updated_count; ///< in place, and so only once however often a loop is run
} narrow_phase;

/// Room for one change, or null. The pair itself is left expired and otherwise untouched, so a change that finds no
/// room is found again by a rerun.
static touch_change *add_change(narrow_phase *phase, touch_change_kind kind, uint32_t contact_index) {
    uint32_t index = atomic_fetch_add_explicit(&phase->change_count, 1, memory_order_relaxed);
    if (index >= phase->w->scratch.touch_changes.capacity) {
        return NULL;
    }
    touch_change *change = &phase->w->scratch.touch_changes.data[index];
    change->kind = kind;
    change->contact = contact_index;
    return change;
}

static void report_manifold(narrow_phase *phase, touch_change_kind kind, const manifold_record *record) {
    touch_change *change = add_change(phase, kind, record->pair.contact);
    if (change) {
        change->manifold = *record;
    }
}

static void report_pair(narrow_phase *phase, touch_change_kind kind, const pair_watch *pair) {
    touch_change *change = add_change(phase, kind, pair->contact);
    if (change) {
        change->manifold.pair = *pair;
    }
}

static uint32_t expired_lanes(const manifold_block *block) {
    uint32_t lanes = 0;
    FOR_EACH_PART (at) {
        wide travel = wide3_length(load_vector(block->drift, at));
        for (int side = 0; side < 2; side++) {
            wide angle = wide3_length(load_vector(block->turns[side], at));
            travel = wide_add_product(travel, angle, load_row(block->reach[side], at));
        }
        wide gap = load_row(block->separations[0], at);
        for (int i = 1; i < MAX_MANIFOLD_POINTS; i++) {
            gap = wide_min(gap, load_row(block->separations[i], at));
        }
        wide budget = load_row(block->budget, at);
        wide_mask is_own_judge = wide_less(budget, wide_splat(FLT_MAX)); // which a piece is not
        wide_mask has_parted = mask_and(wide_is_positive(travel), wide_greater(gap, wide_splat(SPECULATIVE_DISTANCE)));
        lanes |= mask_bits(mask_and(is_own_judge, mask_or(wide_greater(travel, budget), has_parted))) << at;
    }
    return lanes;
}

static void collide_manifolds(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    narrow_phase *phase = context;
    uint32_t updated_count = 0;
    for (uint32_t index = begin; index < end; index++) {
        manifold_block *block = &phase->w->state.manifold_blocks.data[index];
        for (uint32_t lanes = expired_lanes(block); lanes != 0; lanes &= lanes - 1) {
            manifold_record previous;
            manifold_record next;
            read_lane(block, lowest_bit(lanes), &previous);
            if (!cn_recollide(phase->w, &previous.pair, &previous, &next)) {
                report_pair(phase, TOUCH_ENDED, &next.pair);
            } else if (next.flags & MANIFOLD_REMIX) {
                report_manifold(phase, TOUCH_REMIXED, &next);
            } else {
                write_lane(block, lowest_bit(lanes), &next);
                updated_count++;
            }
        }
    }
    atomic_fetch_add_explicit(&phase->updated_count, updated_count, memory_order_relaxed);
}

typedef struct piece_reporter {
    narrow_phase *phase;
    uint32_t owner;
    bool has_reported;
} piece_reporter;

static void report_piece(void *context, const manifold_record *record, const part_id parts[2]) {
    piece_reporter *reporter = context;
    reporter->has_reported = true;
    touch_change *change = add_change(reporter->phase, PIECE_FOUND, reporter->owner);
    if (change) {
        change->parts[0] = parts[0];
        change->parts[1] = parts[1];
        change->manifold = *record;
    }
}

static void collide_watched_pair(narrow_phase *phase, pair_watch *pair) {
    const world *w = phase->w;
    manifold_record next;
    if (is_composite(shape_at(w, pair->shapes[0])->type) || is_composite(shape_at(w, pair->shapes[1])->type)) {
        piece_reporter reporter = {phase, pair->contact, false};
        next.pair = cn_recollide_composite(w, pair, report_piece, &reporter);
        if (reporter.has_reported || contact_at(w, pair->contact)->next_piece != NONE) {
            report_pair(phase, PIECES_ENDED, &next.pair);
            return;
        }
    } else if (cn_recollide(w, pair, NULL, &next)) {
        report_manifold(phase, TOUCH_BEGAN, &next);
        return;
    }

    if (pair->slots[0] == STILL_SLOT && pair->slots[1] == STILL_SLOT) {
        report_pair(phase, PAIR_IDLED, &next.pair);
    } else {
        *pair = next.pair;
    }
}

static void collide_watched_pairs(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    narrow_phase *phase = context;
    const world_state *state = &phase->w->state;
    uint32_t updated_count = 0;
    for (uint32_t index = begin; index < end; index++) {
        pair_watch *pair = &state->watched_pairs.data[index];
        if (pair->budget >= 0.0f) {
            continue;
        }
        if (bounds_overlap(state->proxies.data[pair->shapes[0]].fat, state->proxies.data[pair->shapes[1]].fat)) {
            collide_watched_pair(phase, pair);
            updated_count += pair->budget >= 0.0f;
        } else {
            report_pair(phase, PAIR_PARTED, pair);
        }
    }
    atomic_fetch_add_explicit(&phase->updated_count, updated_count, memory_order_relaxed);
}

/// Runs a loop until its changes fit. Whatever it updates in place is no longer expired, so a rerun skips it.
static bool run_until_it_fits(narrow_phase *phase, uint32_t count, uint32_t grain, loop_fn *loop) {
    step_scratch *scratch = &phase->w->scratch;
    for (;;) {
        atomic_store(&phase->change_count, scratch->touch_changes.count);
        cn_parallel_for(phase->w->crew, count, grain, loop, phase);
        uint32_t needed = atomic_load(&phase->change_count);
        if (needed <= scratch->touch_changes.capacity) {
            scratch->touch_changes.count = needed;
            return true;
        }
        if (!array_reserve(scratch->touch_changes, needed + needed / 2)) {
            return false;
        }
    }
}

cairn_status cn_collide_pairs(world *w) {
    narrow_phase phase = {.w = w};
    w->scratch.touch_changes.count = 0;
    if (!run_until_it_fits(&phase, w->state.manifold_blocks.count, BLOCKS_PER_BATCH, collide_manifolds) ||
        !run_until_it_fits(&phase, w->state.watched_pairs.count, PAIRS_PER_BATCH, collide_watched_pairs)) {
        return cn_refuse_out_of_memory();
    }
    w->collided_pair_count = atomic_load(&phase.updated_count);
    for (uint32_t i = 0; i < w->scratch.touch_changes.count; i++) {
        touch_change_kind kind = w->scratch.touch_changes.data[i].kind;
        w->collided_pair_count += kind != PAIR_PARTED && kind != PIECE_FOUND;
    }
    return CAIRN_OK;
}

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
    case TOUCH_REMIXED:
        cn_replace_manifold(w, &change->manifold);
        break;
    case PAIR_PARTED:
        cn_destroy_contact(w, change->contact);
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
    return array_reserve(scratch->keys, count) && array_reserve(scratch->spare_keys, count) &&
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

static void age_pairs(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const world *w = context;
    const twist *motions = w->scratch.motions.data;
    for (uint32_t index = begin; index < end; index++) {
        pair_watch *pair = &w->state.watched_pairs.data[index];
        const twist *a = &motions[pair->slots[0]];
        const twist *b = &motions[pair->slots[1]];
        float arcs = a->angle * pair->reach[0] + b->angle * pair->reach[1];
        pair->budget = max_f(pair->budget - (vec3_length(vec3_sub(b->linear, a->linear)) + arcs), EXPIRED_BUDGET);
    }
}

void cn_age_watched_pairs(world *w) {
    cn_parallel_for(w->crew, w->state.watched_pairs.count, AGED_PAIRS_PER_BATCH, age_pairs, w);
}
