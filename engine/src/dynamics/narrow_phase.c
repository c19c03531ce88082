#include "dynamics/narrow_phase.h"

#include "base/error.h"
#include "dynamics/contact.h"
#include "dynamics/manifold_update.h"
#include "dynamics/pair_queues.h"
#include "dynamics/recollide.h"
#include "state/block_lanes.h"

#include <stdatomic.h>

enum { BLOCKS_PER_BATCH = 16, PAIRS_PER_BATCH = 256, COMPOSITE_PAIRS_PER_BATCH = 32, AGED_PAIRS_PER_BATCH = 1024 };

/// Expired pairs are first marked in a word, so that which ones they are decides no branch.
enum { MARK_BITS = 64, BLOCKS_PER_MARK = MARK_BITS / BLOCK_LANES };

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

static void report_pair(narrow_phase *phase, touch_change_kind kind, const pair_watch *pair) {
    touch_change *change = add_change(phase, kind, pair->contact);
    if (change) {
        change->manifold.pair = *pair;
    }
}

/// One worker's batch of a loop.
typedef struct batch {
    narrow_phase *phase;
    uint32_t updated_count;
    pair_queues queues;
} batch;

static void open_batch(batch *b, narrow_phase *phase, collided_sink *sink) {
    b->phase = phase;
    b->updated_count = 0;
    open_queues(&b->queues, phase->w, sink, b);
}

static void close_batch(batch *b) {
    cn_close_queues(&b->queues);
    atomic_fetch_add_explicit(&b->phase->updated_count, b->updated_count, memory_order_relaxed);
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

static void update_whole_record(batch *b, const placed_pair *placed, const manifold *found, manifold_block *block,
                                uint32_t lane, bool has_outgrown_lane) {
    manifold_record record;
    read_lane(block, lane, &record);
    cn_update_record(b->phase->w, placed, found, &record);
    if (has_outgrown_lane || (record.flags & MANIFOLD_REMIX)) {
        touch_change *change = add_change(b->phase, TOUCH_ALTERED, record.pair.contact);
        if (change) {
            change->manifold = record;
        }
    } else {
        write_lane(block, lane, &record);
        b->updated_count++;
    }
}

static void take_manifolds(void *context, const queued_pair *pairs, const manifold *found, uint32_t count) {
    batch *b = context;
    for (uint32_t i = 0; i < count; i++) {
        const world_state *state = &b->phase->w->state;
        uint32_t index = pairs[i].place / BLOCK_LANES;
        manifold_block *block = &state->manifold_blocks.data[index];
        uint32_t lane = pairs[i].place % BLOCK_LANES;
        bool has_outgrown_lane = found[i].point_count > point_capacity_of(state->block_labels.data[index]);
        if (found[i].point_count == 0) {
            report_pair(b->phase, TOUCH_ENDED, &pairs[i].placed.updated);
        } else if (has_outgrown_lane || (block->flags[lane] & MANIFOLD_NEEDS_RECORD)) {
            update_whole_record(b, &pairs[i].placed, &found[i], block, lane, has_outgrown_lane);
        } else {
            cn_update_lane(&pairs[i].placed, &found[i], block, lane);
            b->updated_count++;
        }
    }
}

FORCE_INLINE pair_watch pair_in_lane(const manifold_block *block, uint32_t lane) {
    return (pair_watch){.contact = block->contact[lane],
                        .shapes = {block->shapes[0][lane], block->shapes[1][lane]},
                        .cache = {block->cache[0][lane], block->cache[1][lane], block->cache[2][lane]},
                        .slots = {block->slots[0][lane], block->slots[1][lane]}};
}

static void collide_manifolds(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    batch b;
    open_batch(&b, context, take_manifolds);
    const manifold_block *blocks = b.phase->w->state.manifold_blocks.data;
    for (uint32_t first = begin; first < end; first += BLOCKS_PER_MARK) {
        uint64_t marks = 0;
        for (uint32_t i = 0; i < min_u32(end - first, BLOCKS_PER_MARK); i++) {
            marks |= (uint64_t)expired_lanes(&blocks[first + i]) << i * BLOCK_LANES;
        }
        for (; marks != 0; marks &= marks - 1) {
            uint32_t place = first * BLOCK_LANES + lowest_bit(marks);
            pair_watch pair = pair_in_lane(&blocks[place / BLOCK_LANES], place % BLOCK_LANES);
            queue_pair(&b.queues, &pair, place);
        }
    }
    close_batch(&b);
}

typedef struct piece_reporter {
    narrow_phase *phase;
    uint32_t owner;
} piece_reporter;

static void report_piece(void *context, const manifold_record *record, const part_id parts[2]) {
    piece_reporter *reporter = context;
    touch_change *change = add_change(reporter->phase, PIECE_FOUND, reporter->owner);
    if (change) {
        change->parts[0] = parts[0];
        change->parts[1] = parts[1];
        change->manifold = *record;
    }
}

FORCE_INLINE void keep_watching(batch *b, uint32_t index, const pair_watch *updated) {
    if (updated->slots[0] == STILL_SLOT && updated->slots[1] == STILL_SLOT) {
        report_pair(b->phase, PAIR_IDLED, updated);
    } else {
        b->phase->w->state.watched_pairs.data[index] = *updated;
        b->updated_count++;
    }
}

static void collide_composite_pair(batch *b, uint32_t index) {
    const world *w = b->phase->w;
    pair_watch pair = w->state.watched_pairs.data[index];
    if (cn_recollide_composite(w, &pair, report_piece, &(piece_reporter){b->phase, pair.contact})) {
        keep_watching(b, index, &pair);
    } else {
        report_pair(b->phase, PIECES_ENDED, &pair);
    }
}

static void report_begin(narrow_phase *phase, const placed_pair *placed, const manifold *found) {
    touch_change *change = add_change(phase, TOUCH_BEGAN, placed->updated.contact);
    if (change) {
        change->manifold = (manifold_record){0};
        cn_update_record(phase->w, placed, found, &change->manifold);
    }
}

static void take_watched_pairs(void *context, const queued_pair *pairs, const manifold *found, uint32_t count) {
    batch *b = context;
    for (uint32_t i = 0; i < count; i++) {
        if (found[i].point_count > 0) {
            report_begin(b->phase, &pairs[i].placed, &found[i]);
        } else {
            keep_watching(b, pairs[i].place, &pairs[i].placed.updated);
        }
    }
}

FORCE_INLINE void collide_watched_pair(batch *b, uint32_t index) {
    const world *w = b->phase->w;
    const pair_watch *pair = &w->state.watched_pairs.data[index];
    if (!bounds_overlap(w->state.proxies.data[pair->shapes[0]].fat, w->state.proxies.data[pair->shapes[1]].fat)) {
        report_pair(b->phase, PAIR_PARTED, pair);
    } else if (is_composite(shape_at(w, pair->shapes[0])->type) || is_composite(shape_at(w, pair->shapes[1])->type)) {
        collide_composite_pair(b, index);
    } else {
        queue_pair(&b->queues, pair, index);
    }
}

static void collide_watched_pairs(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    batch b;
    open_batch(&b, context, take_watched_pairs);
    const pair_watch *pairs = b.phase->w->state.watched_pairs.data;
    for (uint32_t first = begin; first < end; first += MARK_BITS) {
        uint64_t marks = 0;
        for (uint32_t index = min_u32(end, first + MARK_BITS); index-- > first;) {
            marks = 2 * marks + !(pairs[index].budget >= 0.0f);
        }
        for (; marks != 0; marks &= marks - 1) {
            collide_watched_pair(&b, first + lowest_bit(marks));
        }
    }
    close_batch(&b);
}

/// Runs a loop until its changes fit. Whatever it updates in place is no longer expired, so a rerun skips it.
static bool run_until_it_fits(narrow_phase *phase, loop_range loop, errand chore) {
    step_scratch *scratch = &phase->w->scratch;
    for (;; chore = (errand){0}) {
        atomic_store(&phase->change_count, scratch->touch_changes.count);
        cn_parallel_for_beside(phase->w->crew, loop, phase, chore);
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

static loop_range watched_pairs_loop(const world_state *state) {
    bool has_pieces = pool_live_count(state->contacts) > pool_live_count(state->pair_keys);
    return (loop_range){collide_watched_pairs, 0, state->watched_pairs.count,
                        has_pieces ? COMPOSITE_PAIRS_PER_BATCH : PAIRS_PER_BATCH};
}

cairn_status cn_collide_pairs(world *w, errand first, errand second) {
    narrow_phase phase = {.w = w};
    w->scratch.touch_changes.count = 0;
    loop_range manifolds = {collide_manifolds, 0, w->state.manifold_blocks.count, BLOCKS_PER_BATCH};
    bool has_fitted =
        run_until_it_fits(&phase, manifolds, first) && run_until_it_fits(&phase, watched_pairs_loop(&w->state), second);
    w->collided_pair_count += atomic_load(&phase.updated_count); // which a repeat of the step will not collide again
    for (uint32_t i = 0; has_fitted && i < w->scratch.touch_changes.count; i++) {
        touch_change_kind kind = w->scratch.touch_changes.data[i].kind;
        w->collided_pair_count += kind != PAIR_PARTED && kind != PIECE_FOUND;
    }
    w->state.core.seams_are_stale |= w->collided_pair_count > 0;
    return has_fitted ? CAIRN_OK : cn_refuse_out_of_memory();
}

/// Ages four pairs, which need not all be different.
FORCE_INLINE void age_four_pairs(const twist *motions, pair_watch *const pairs[LANE_WIDTH]) {
    wide slides[LANE_WIDTH];
    float angles[2][LANE_WIDTH];
    UNROLLED
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        const twist *a = &motions[pairs[lane]->slots[0]];
        const twist *b = &motions[pairs[lane]->slots[1]];
        slides[lane] = wide_sub(load_floats(&b->linear), load_floats(&a->linear));
        angles[0][lane] = a->angle;
        angles[1][lane] = b->angle;
    }
    static_assert(offsetof(pair_watch, reach) == offsetof(pair_watch, budget) + sizeof(float), "they share a row");
    wide4 watches = gather_floats(&pairs[0]->budget, &pairs[1]->budget, &pairs[2]->budget, &pairs[3]->budget);
    wide arcs = wide_add_product(wide_mul(load_floats(angles[0]), watches.y), load_floats(angles[1]), watches.z);
    wide slide = wide3_length(wide4_xyz(wide_transpose((wide4){slides[0], slides[1], slides[2], slides[3]})));
    wide budgets = wide_max(wide_sub(watches.x, wide_add(slide, arcs)), wide_splat(EXPIRED_BUDGET));
    UNROLLED
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        pairs[lane]->budget = lane_of(&budgets, lane);
    }
}

static void age_pairs(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const world *w = context;
    const twist *motions = w->scratch.motions.data;
    pair_watch *pair = &w->state.watched_pairs.data[begin];
    uint32_t count = end - begin;
    for (; count >= LANE_WIDTH; count -= LANE_WIDTH, pair += LANE_WIDTH) {
        age_four_pairs(motions, (pair_watch *[]){pair, pair + 1, pair + 2, pair + 3});
    }
    for (; count > 0; count--, pair++) {
        age_four_pairs(motions, (pair_watch *[]){pair, pair, pair, pair});
    }
}

void cn_age_watched_pairs(world *w, errand chore) {
    cn_parallel_for_beside(w->crew, (loop_range){age_pairs, 0, w->state.watched_pairs.count, AGED_PAIRS_PER_BATCH}, w,
                           chore);
}
