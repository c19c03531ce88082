#include "world/finalize.h"

#include "base/error.h"
#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/continuous.h"
#include "dynamics/joint.h"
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
    uint32_t sound, fast, far, sleepy, out_of_slack;
} block_findings;

bool cn_reserve_finalize(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t slot_count = w->state.poses.capacity;
    return array_reserve(scratch->outcomes, slot_count) && array_reserve(scratch->starts, slot_count) &&
           array_reserve(scratch->ends, slot_count) && array_reserve(scratch->bullet_stops, slot_count) &&
           array_reserve(scratch->keys, slot_count) && array_reserve(scratch->new_boxes, w->state.shapes.count) &&
           array_reserve(scratch->island_marks, w->state.islands.count) && array_reserve(w->body_events, slot_count);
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

        found.sound |= mask_bits(wide_less(wide_add(speed, correction), wide_splat(FLT_MAX))) << at;
        found.fast |= mask_bits(wide_greater(travel, load_row(block->sweep_threshold, at))) << at;
        found.far |= mask_bits(wide_greater(travel, wide_splat(FAR_TRAVEL))) << at;
        found.sleepy |= mask_bits(wide_less_equal(wide_splat(TIME_TO_SLEEP), rest_time)) << at;
        found.out_of_slack |= mask_bits(wide_less(slack, wide_zero())) << at;
    }
    return found;
}

static cairn_transform advanced_transform(const world *w, uint32_t slot) {
    const awake_pose *pose = &w->state.poses.data[slot];
    const body_work *work = &w->scratch.body_works.data[slot / BLOCK_LANES];
    vec3 axis = read_vec3_lane(work->rotation, slot % BLOCK_LANES);
    cairn_transform next = {position_add(pose->transform.p, w->scratch.motions.data[slot].linear),
                            {axis.x, axis.y, axis.z, work->rotation[3][slot % BLOCK_LANES]}};
    if (!vec3_is_zero(pose->local_center)) {
        // It turned about its centre. Each offset is taken away just as it is later added, so no rounding builds up.
        next.p = position_add(next.p, quat_rotate(pose->transform.q, pose->local_center));
        next.p = position_add(next.p, vec3_negate(quat_rotate(next.q, pose->local_center)));
    }
    return next;
}

/// Works out a fat box for each of a body's shapes, and the body's slack within them. True if any is new.
static bool refresh_boxes(const world *w, uint32_t slot, vec3 displacement) {
    const awake_pose *pose = &w->state.poses.data[slot];
    bool has_moved = false;
    float least_slack = FLT_MAX;
    FOR_EACH_SHAPE (index, w, body_at(w, pose->body)) {
        cairn_aabb tight = cn_shape_aabb(w, shape_at(w, index), &pose->transform);
        bounds fat = w->state.proxies.data[index].fat;
        float slack = cn_slack(fat, tight);
        if (slack < 0.0f) {
            fat = cn_fatten(tight, displacement);
            slack = cn_slack(fat, tight);
            has_moved = true;
        }
        w->scratch.new_boxes.data[index] = fat;
        least_slack = min_f(least_slack, slack);
    }
    block_of_slot(w, slot)->slack[slot % BLOCK_LANES] = least_slack;
    return has_moved;
}

static uint32_t halt(world *w, uint32_t slot) {
    w->scratch.ends.data[slot] = w->state.poses.data[slot].transform;
    w->state.velocities.data[slot] = w->scratch.motions.data[slot] = (twist){0};
    block_of_slot(w, slot)->slack[slot % BLOCK_LANES] = 0.0f;
    return OUTCOME_RUNAWAY;
}

static uint32_t plan_move(world *w, uint32_t slot, block_findings found) {
    uint32_t bit = 1u << slot % BLOCK_LANES;
    if (!(found.sound & bit)) {
        return halt(w, slot);
    }
    w->scratch.ends.data[slot] = advanced_transform(w, slot);
    uint32_t outcome = with_flag(0, OUTCOME_SLEEPY, found.sleepy & bit) | with_flag(0, OUTCOME_FAR, found.far & bit) |
                       with_flag(0, OUTCOME_OUT_OF_SLACK, found.out_of_slack & bit);
    if (found.fast & bit) {
        w->scratch.starts.data[slot] = w->state.poses.data[slot].transform;
        outcome |= OUTCOME_FAST | (w->state.core.flags & WORLD_CONTINUOUS ? cn_sweep_against_statics(w, slot) : 0);
    }
    return outcome;
}

static void plan_blocks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    finalizer *f = context;
    uint32_t outcomes = 0;
    for (uint32_t index = begin; index < end; index++) {
        block_findings found = measure_block(f, index);
        uint32_t end_slot = min_u32((index + 1) * BLOCK_LANES, f->w->state.core.slot_count);
        for (uint32_t slot = max_u32(index * BLOCK_LANES, 1); slot < end_slot; slot++) {
            outcomes |= f->w->scratch.outcomes.data[slot] = (uint16_t)plan_move(f->w, slot, found);
        }
    }
    atomic_fetch_or_explicit(&f->outcomes, outcomes, memory_order_relaxed);
}

uint32_t cn_plan_moves(world *w, float time_step) {
    finalizer f = {.w = w, .time_step = time_step};
    cn_parallel_for(w->crew, w->state.body_blocks.count, BLOCKS_PER_BATCH, plan_blocks, &f);
    return atomic_load(&f.outcomes);
}

static uint32_t move_body(world *w, uint32_t slot) {
    awake_pose *pose = &w->state.poses.data[slot];
    pose->transform = w->scratch.ends.data[slot];
    w->body_events.data[slot - 1] = (cairn_body_event){.transform = pose->transform,
                                                       .body_id = body_handle(w, pose->body),
                                                       .user_data = body_at(w, pose->body)->user_data};

    uint16_t *outcome = &w->scratch.outcomes.data[slot];
    vec3 displacement = *outcome & OUTCOME_STOPPED_SHORT ? VEC3_ZERO : w->scratch.motions.data[slot].linear;
    if ((*outcome & (OUTCOME_OUT_OF_SLACK | OUTCOME_STOPPED_SHORT)) && refresh_boxes(w, slot, displacement)) {
        *outcome |= OUTCOME_BOXES_MOVED;
    }
    return *outcome;
}

static void move_blocks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    finalizer *f = context;
    uint32_t outcomes = 0;
    for (uint32_t slot = max_u32(begin * BLOCK_LANES, 1);
         slot < min_u32(end * BLOCK_LANES, f->w->state.core.slot_count); slot++) {
        outcomes |= move_body(f->w, slot);
    }
    atomic_fetch_or_explicit(&f->outcomes, outcomes, memory_order_relaxed);
}

uint32_t cn_move_bodies(world *w) {
    finalizer f = {.w = w};
    cn_parallel_for(w->crew, w->state.body_blocks.count, BLOCKS_PER_BATCH, move_blocks, &f);
    w->body_events.count = w->state.core.slot_count - 1;
    return atomic_load(&f.outcomes);
}

static void move_boxes(world *w, uint32_t body_index) {
    FOR_EACH_SHAPE (index, w, body_at(w, body_index)) {
        bounds fat = w->scratch.new_boxes.data[index];
        if (!bounds_equal(fat, w->state.proxies.data[index].fat)) {
            cn_move_proxy(w, index, fat);
        }
    }
}

/// Wipes what the solver left in a halted body's manifolds and joints, which may not be finite, or nearly not.
static void report_runaway(world *w, uint32_t body_index) {
    FOR_EACH_EDGE (edge, w, body_at(w, body_index)) {
        const contact *c = contact_at(w, edge / 2);
        if (c->home == HOME_SOLVER) {
            manifold_record old = cn_read_manifold(w, c);
            manifold_record wiped = {.pair = old.pair,
                                     .friction = old.friction,
                                     .restitution = old.restitution,
                                     .flags = old.flags,
                                     .rolling_limit = old.rolling_limit};
            write_lane(block_of(w, c), lane_in_block(c), &wiped);
        }
    }
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, body_index)) {
        awake_joint *awake = find_awake_joint(w, joint_at(w, edge / 2));
        if (awake) {
            awake->memory = (joint_memory){.twist = awake->memory.twist, .turns = awake->memory.turns};
        }
    }
    cn_log("cairn_world_step: body %.0f was halted, as its motion was no longer finite",
           (double)cairn_body_key(body_handle(w, body_index)));
}

static void note_stop(world *w, uint32_t body_index, bool has_stopped) {
    if (has_stopped != ((body_at(w, body_index)->flags & BODY_STOPPED_SHORT) != 0)) {
        edit_body(w, body_index)->flags ^= BODY_STOPPED_SHORT;
    }
    w->state.core.has_stopped_bodies |= has_stopped;
}

void cn_apply_outcomes(world *w) {
    for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
        uint32_t outcome = w->scratch.outcomes.data[slot];
        if (outcome & OUTCOME_BOXES_MOVED) {
            move_boxes(w, w->state.poses.data[slot].body);
        }
    }
    cn_refit_trees(w);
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
            report_runaway(w, w->state.poses.data[slot].body);
        }
    }
}
