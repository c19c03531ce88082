#include "dynamics/narrow_phase.h"

#include "base/error.h"
#include "base/sort.h"
#include "dynamics/contact.h"
#include "dynamics/recollide.h"
#include "state/block_lanes.h"

#include <stdatomic.h>

enum { BLOCKS_PER_BATCH = 8, PAIRS_PER_BATCH = 128, AGED_PAIRS_PER_BATCH = 1024 };

typedef struct narrow_phase {
    world *w;
    _Atomic uint32_t change_count; ///< which may pass the room for them, and then says how much is needed
    _Atomic uint32_t collided_count;
} narrow_phase;

/// The pair itself is left expired and otherwise untouched, so a change that finds no room is found again by a rerun.
static void report(narrow_phase *phase, touch_change_kind kind, const manifold_record *record) {
    uint32_t index = atomic_fetch_add_explicit(&phase->change_count, 1, memory_order_relaxed);
    if (index < phase->w->scratch.touch_changes.capacity) {
        touch_change *change = &phase->w->scratch.touch_changes.data[index];
        change->kind = kind;
        if (kind == TOUCH_BEGAN || kind == TOUCH_REMIXED) {
            change->manifold = *record;
        } else {
            change->manifold.pair = record->pair;
        }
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
        wide_mask has_moved = wide_greater(travel, wide_zero());
        wide_mask has_parted = mask_and(has_moved, wide_greater(gap, wide_splat(SPECULATIVE_DISTANCE)));
        lanes |= mask_bits(mask_or(wide_greater(travel, load_row(block->budget, at)), has_parted)) << at;
    }
    return lanes;
}

static void collide_manifolds(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    narrow_phase *phase = context;
    uint32_t collided_count = 0;
    for (uint32_t index = begin; index < end; index++) {
        manifold_block *block = &phase->w->state.manifold_blocks.data[index];
        for (uint32_t lanes = expired_lanes(block); lanes != 0; lanes &= lanes - 1) {
            manifold_record previous;
            manifold_record next;
            read_lane(block, lowest_bit(lanes), &previous);
            collided_count++;
            if (!cn_recollide(phase->w, &previous.pair, &previous, &next)) {
                report(phase, TOUCH_ENDED, &next);
            } else if (next.flags & MANIFOLD_REMIX) {
                report(phase, TOUCH_REMIXED, &next);
            } else {
                write_lane(block, lowest_bit(lanes), &next);
            }
        }
    }
    atomic_fetch_add_explicit(&phase->collided_count, collided_count, memory_order_relaxed);
}

static void collide_watched_pairs(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    narrow_phase *phase = context;
    const world_state *state = &phase->w->state;
    uint32_t collided_count = 0;
    for (uint32_t index = begin; index < end; index++) {
        pair_watch *pair = &state->watched_pairs.data[index];
        if (pair->budget >= 0.0f) {
            continue;
        }
        manifold_record next;
        next.pair = *pair;
        if (!bounds_overlap(state->proxies.data[pair->shapes[0]].fat, state->proxies.data[pair->shapes[1]].fat)) {
            report(phase, PAIR_PARTED, &next);
            continue;
        }
        collided_count++;
        if (cn_recollide(phase->w, pair, NULL, &next)) {
            report(phase, TOUCH_BEGAN, &next);
        } else if (pair->slots[0] == STILL_SLOT && pair->slots[1] == STILL_SLOT) {
            report(phase, PAIR_IDLED, &next);
        } else {
            *pair = next.pair;
        }
    }
    atomic_fetch_add_explicit(&phase->collided_count, collided_count, memory_order_relaxed);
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
        atomic_fetch_sub(&phase->collided_count, needed - scratch->touch_changes.count);
    }
}

cairn_status cn_collide_pairs(world *w) {
    narrow_phase phase = {.w = w};
    w->scratch.touch_changes.count = 0;
    if (!run_until_it_fits(&phase, w->state.manifold_blocks.count, BLOCKS_PER_BATCH, collide_manifolds) ||
        !run_until_it_fits(&phase, w->state.watched_pairs.count, PAIRS_PER_BATCH, collide_watched_pairs)) {
        return cn_refuse_out_of_memory();
    }
    w->collided_pair_count = atomic_load(&phase.collided_count);
    return CAIRN_OK;
}

static void apply_change(world *w, touch_change *change) {
    const pair_watch *pair = &change->manifold.pair;
    switch (change->kind) {
    case TOUCH_BEGAN:
        cn_begin_touch(w, &change->manifold);
        break;
    case TOUCH_ENDED:
        cn_end_touch(w, pair);
        break;
    case TOUCH_REMIXED:
        cn_remix_contact(w, &change->manifold);
        break;
    case PAIR_PARTED:
        cn_destroy_contact(w, pair->contact);
        break;
    case PAIR_IDLED:
        w->state.watched_pairs.data[contact_at(w, pair->contact)->place] = *pair;
        cn_rehome_contact(w, pair->contact);
        break;
    }
}

bool cn_reserve_touch_changes(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t count = scratch->touch_changes.count;
    uint32_t begin_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        begin_count += scratch->touch_changes.data[i].kind == TOUCH_BEGAN;
    }
    return array_reserve(scratch->keys, count) && array_reserve(scratch->spare_keys, count) &&
           cn_reserve_touches(w, begin_count) &&
           array_reserve(w->end_events, w->state.pending_ends.count + count - begin_count);
}

void cn_apply_touch_changes(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t count = scratch->touch_changes.count;
    for (uint32_t i = 0; i < count; i++) {
        scratch->keys.data[i] = (uint64_t)scratch->touch_changes.data[i].manifold.pair.contact << 32 | i;
    }
    cn_sort_keys(scratch->keys.data, scratch->spare_keys.data, count);
    for (uint32_t i = 0; i < count; i++) {
        apply_change(w, &scratch->touch_changes.data[(uint32_t)scratch->keys.data[i]]);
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
