#include "world/finalize.h"

#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/contact.h"
#include "dynamics/continuous.h"
#include "dynamics/runaway.h"
#include "dynamics/sleep.h"
#include "state/block_lanes.h"

#include <stdatomic.h>

enum { BLOCKS_PER_BATCH = 8 };

/// Being pushed out of an overlap moves a body without leaving it any velocity. That counts for this much against rest.
#define CORRECTION_WEIGHT 0.5f

typedef struct finalizer {
    world *w;
    float time_step;
    _Atomic uint32_t outcomes;
} finalizer;

/// What the lanes found out about a block of bodies, a bit for each.
typedef struct block_findings {
    uint32_t fast, far, sleepy, out_of_slack;
} block_findings;

bool cn_reserve_finalize(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t slot_count = w->state.poses.capacity;
    return array_reserve(scratch->outcomes, slot_count) && array_reserve(scratch->starts, slot_count) &&
           array_reserve(scratch->ends, slot_count) && array_reserve(scratch->bullet_stops, slot_count) &&
           array_reserve(scratch->keys, slot_count) && array_reserve(scratch->new_boxes, w->state.shapes.count) &&
           array_reserve(scratch->island_marks, w->state.islands.count) && array_reserve(w->body_events, slot_count) &&
           cn_reserve_runaway_events(w);
}

/// Looks before it writes, since there is seldom anything new and a write takes the line from every other worker.
static void add_outcomes(finalizer *f, uint32_t outcomes) {
    if (outcomes & ~atomic_load_explicit(&f->outcomes, memory_order_relaxed)) {
        atomic_fetch_or_explicit(&f->outcomes, outcomes, memory_order_relaxed);
    }
}

/// Updates rest times and slack, clears forces, and leaves each motion's angle for the watched pairs.
static block_findings measure_block(const finalizer *f, uint32_t index) {
    body_block *block = &f->w->state.body_blocks.data[index];
    block_findings found = {0};
    FOR_EACH_PART (at) {
        twist *motions = &f->w->scratch.motions.data[index * BLOCK_LANES + at];
        wide_twist motion = load_twists(motions);
        wide_twist velocity = load_twists(&f->w->state.velocities.data[index * BLOCK_LANES + at]);
        wide distance = wide3_length(motion.linear);
        wide angle = wide3_length(motion.angular);
        _Alignas(32) float angles[LANE_WIDTH];
        wide_store(angles, angle);
        for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
            motions[lane].angle = angles[lane];
        }

        wide reach = load_row(block->reach, at);
        wide speed = wide_add_product(wide3_length(velocity.linear), wide3_length(velocity.angular), reach);
        wide correction =
            wide_mul(wide_add_product(distance, angle, reach), wide_splat(CORRECTION_WEIGHT / f->time_step));
        wide_mask is_resting = wide_less_equal(wide_max(speed, correction), load_row(block->sleep_threshold, at));
        wide rest_time =
            wide_min(wide_add(load_row(block->rest_time, at), wide_splat(f->time_step)), wide_splat(TIME_TO_SLEEP));
        rest_time = wide_select(is_resting, rest_time, wide_zero());
        store_row(block->rest_time, at, rest_time);

        wide travel = wide_add_product(distance, angle, load_row(block->core_reach, at));
        wide slack = wide_sub(load_row(block->slack, at), travel);
        store_row(block->slack, at, slack);
        store_vector(block->force, at, wide3_splat(VEC3_ZERO));
        store_vector(block->torque, at, wide3_splat(VEC3_ZERO));

        found.fast |= mask_bits(wide_greater(travel, load_row(block->sweep_threshold, at))) << at;
        found.far |= mask_bits(wide_greater(travel, wide_splat(FAR_TRAVEL))) << at;
        found.sleepy |= mask_bits(wide_less_equal(wide_splat(TIME_TO_SLEEP), rest_time)) << at;
        found.out_of_slack |= mask_bits(wide_less(slack, wide_zero())) << at;
    }
    return found;
}

static uint32_t sweep_fast_body(world *w, uint32_t slot) {
    w->scratch.starts.data[slot] = w->state.poses.data[slot].transform;
    return OUTCOME_FAST | (w->state.core.flags & WORLD_CONTINUOUS ? cn_sweep_against_statics(w, slot) : 0);
}

/// A bit for each lane of a block that holds a body.
static uint32_t used_lanes(const world *w, uint32_t index) {
    uint32_t count = min_u32(w->state.core.slot_count - index * BLOCK_LANES, BLOCK_LANES);
    return (1u << count) - 1 - (index == 0);
}

static uint32_t plan_block(const finalizer *f, uint32_t index) {
    world *w = f->w;
    block_findings found = measure_block(f, index);
    uint32_t used = used_lanes(w, index);
    uint32_t first_slot = index * BLOCK_LANES;
    uint16_t *outcomes = &w->scratch.outcomes.data[first_slot];
    for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
        outcomes[lane] =
            (uint16_t)((found.sleepy >> lane & 1) * OUTCOME_SLEEPY | (found.far >> lane & 1) * OUTCOME_FAR |
                       (found.out_of_slack >> lane & 1) * OUTCOME_OUT_OF_SLACK);
    }
    uint32_t unfinished = 0;
    FOR_EACH_BIT (lane, used & found.fast) {
        outcomes[lane] |= (uint16_t)sweep_fast_body(w, first_slot + lane);
        unfinished |= outcomes[lane] & (OUTCOME_MUST_ASK | OUTCOME_BULLET);
    }
    return unfinished;
}

static void plan_blocks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    finalizer *f = context;
    uint32_t unfinished = 0;
    for (uint32_t index = begin; index < end; index++) {
        unfinished |= plan_block(f, index);
    }
    add_outcomes(f, unfinished);
}

uint32_t cn_plan_moves(world *w, float time_step) {
    finalizer f = {.w = w, .time_step = time_step};
    // A few sweeps may be most of the work, so a loop that is worth sharing at all is cut finely.
    uint32_t block_count = w->state.body_blocks.count;
    cn_parallel_for(w->crew, block_count, block_count >= 2 * BLOCKS_PER_BATCH ? 1 : BLOCKS_PER_BATCH, plan_blocks, &f);
    return atomic_load(&f.outcomes);
}

/// Returns the pose that it began the step with.
static cairn_transform halt_at_edge(world *w, uint32_t slot) {
    twist *motion = &w->scratch.motions.data[slot];
    if (!vec3_is_zero(motion->linear) || !vec3_is_zero(motion->angular)) {
        w->state.velocities.data[slot] = *motion = (twist){0};
        w->scratch.outcomes.data[slot] = OUTCOME_RUNAWAY | OUTCOME_OUT_OF_SLACK;
    }
    return w->state.poses.data[slot].transform;
}

FORCE_INLINE void move_body(world *w, uint32_t slot) {
    awake_pose *pose = &w->state.poses.data[slot];
    cairn_body_event *event = &w->body_events.data[slot - 1];
    cairn_transform end = planned_end(w, slot);
    if (!is_within_world(end.p)) {
        end = halt_at_edge(w, slot);
    }
    pose->transform = end;
    *event = (cairn_body_event){end, body_handle(w, pose->body), body_at(w, pose->body)->user_data, false};
}

/// Every body moves before any box is looked at, so that their cold records are all fetched at once.
static uint32_t move_block(world *w, uint32_t index) {
    uint32_t first_slot = index * BLOCK_LANES;
    uint16_t *outcomes = &w->scratch.outcomes.data[first_slot];
    uint32_t all_outcomes = 0;
    uint32_t strayed_lanes = 0;
    FOR_EACH_BIT (lane, used_lanes(w, index)) {
        move_body(w, first_slot + lane);
        all_outcomes |= outcomes[lane];
        strayed_lanes |= (uint32_t)((outcomes[lane] & (OUTCOME_OUT_OF_SLACK | OUTCOME_STOPPED_SHORT)) != 0) << lane;
    }
    FOR_EACH_BIT (lane, strayed_lanes) {
        uint32_t slot = first_slot + lane;
        vec3 displacement = outcomes[lane] & OUTCOME_STOPPED_SHORT ? VEC3_ZERO : w->scratch.motions.data[slot].linear;
        outcomes[lane] |= cn_refresh_boxes(w, slot, displacement) ? OUTCOME_BOXES_MOVED : 0;
        all_outcomes |= outcomes[lane];
    }
    return all_outcomes;
}

static void move_blocks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    finalizer *f = context;
    uint32_t outcomes = 0;
    for (uint32_t index = begin; index < end; index++) {
        outcomes |= move_block(f->w, index);
    }
    add_outcomes(f, outcomes);
}

uint32_t cn_move_bodies(world *w, errand chore) {
    finalizer f = {.w = w};
    cn_parallel_for_beside(w->crew, (loop_range){move_blocks, 0, w->state.body_blocks.count, BLOCKS_PER_BATCH}, &f,
                           chore);
    w->body_events.count = w->state.core.slot_count - 1;
    return atomic_load(&f.outcomes);
}

void cn_store_new_boxes(world *w) {
    uint64_t *slots = w->scratch.keys.data;
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
        slots[count] = slot;
        count += (w->scratch.outcomes.data[slot] & OUTCOME_BOXES_MOVED) != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        FOR_EACH_SHAPE (index, w, body_in_slot(w, (uint32_t)slots[i])) {
            const bounds *fat = &w->scratch.new_boxes.data[index];
            if (!bounds_equal(*fat, w->state.proxies.data[index].fat)) {
                cn_move_proxy(w, index, *fat);
            }
        }
    }
    cn_refit_trees(w);
}

static void note_stop(world *w, uint32_t body_index, bool has_stopped) {
    if (has_stopped != ((body_at(w, body_index)->flags & BODY_STOPPED_SHORT) != 0)) {
        edit_body(w, body_index)->flags ^= BODY_STOPPED_SHORT;
    }
    w->state.core.has_stopped_bodies |= has_stopped;
}

void cn_mend_held_bodies(world *w) {
    bool had_stopped_bodies = w->state.core.has_stopped_bodies;
    w->state.core.has_stopped_bodies = false;
    for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
        uint32_t outcome = w->scratch.outcomes.data[slot];
        if (had_stopped_bodies || (outcome & OUTCOME_STOPPED_SHORT)) {
            note_stop(w, w->state.poses.data[slot].body, outcome & OUTCOME_STOPPED_SHORT);
        }
        if (outcome & (OUTCOME_STOPPED_SHORT | OUTCOME_RUNAWAY)) {
            cn_expire_contacts(w, w->state.poses.data[slot].body);
        }
        if (outcome & OUTCOME_RUNAWAY) {
            cn_report_runaway_body(w, w->state.poses.data[slot].body, CAIRN_RUNAWAY_OUT_OF_RANGE);
        }
    }
}
