#include "solver/solver.h"

#include "base/sort.h"
#include "base/stopwatch.h"
#include "solver/burden.h"
#include "solver/joint_order.h"
#include "solver/refinement.h"
#include "solver/simd.h"
#include "solver/vehicle_solve.h"

enum {
    BODY_BLOCKS_PER_BATCH = 16,
    CONTACT_BLOCKS_PER_BATCH = 6,
    BALL_BLOCKS_PER_BATCH = 8,
    JOINT_BLOCKS_PER_BATCH = 2,
    VEHICLES_PER_BATCH = 8
};

/// radians a step, unless a body allows more
#define MAX_ROTATION (0.25f * CAIRN_PI)

// A spring's frequency is at most this share of the sub-step rate, beyond which it would jitter.
#define MAX_CONTACT_HERTZ_SHARE 0.125f
#define MAX_JOINT_HERTZ_SHARE 0.25f

/// Finer sub-steps raise the contact spring by only this share of what they would allow. One iteration cannot bring a
/// heavy body to rest on a light one, and what it leaves undone is springy; a softer contact damps that.
#define REFINED_HERTZ_SHARE 0.6f

/// Nor can relaxing take back the speed that pushing out gave a heavy body. So that speed is cut to this share for each
/// finer sub-step, which still leaves twice the force that the load needs.
#define REFINED_PUSH_OUT_SHARE (1.0f / 24.0f)

/// The impulses of a much shorter step are mostly correction, and magnifying them would throw a stack apart.
#define MAX_WARM_START_SCALE 2.0f

/// The order in which the blocks are solved: the joints, the contacts with no colour, and then each colour.
typedef struct schedule {
    solver s;
    const solver_kernels *kernels;
    crew *crew;
    step_scratch *scratch;
    joint_order joints;
    uint32_t body_block_count;
    contact_work *works;
    uint32_t uncolored_block_count;
    const uint64_t *uncolored; ///< contact index, then place among the works
    uint32_t uncolored_count;
    uint32_t color_ends[COLOR_COUNT]; ///< of the colours in use
    uint32_t color_count;
    loop_range queue[(JOINT_COLOR_COUNT + 1) * JOINT_CLASS_COUNT + COLOR_COUNT + 4]; ///< room for one whole pass
    uint32_t queued_count;
} schedule;

static softness make_softness(float hertz, float damping_ratio, float sub_step) {
    if (hertz == 0.0f) {
        return (softness){.mass_scale = 1.0f};
    }
    float omega = 2.0f * CAIRN_PI * hertz;
    float damping = 2.0f * damping_ratio + sub_step * omega;
    float stiffness = sub_step * omega * damping;
    float mass_scale = stiffness / (1.0f + stiffness);
    return (softness){damping > 0.0f ? mass_scale * omega / damping : 0.0f, mass_scale};
}

bool cn_reserve_solver(world *w) {
    step_scratch *scratch = &w->scratch;
    uint32_t slot_count = w->state.poses.capacity;
    uint32_t block_count = w->state.manifold_blocks.capacity;
    uint32_t uncolored_count = block_count * BLOCK_LANES;
    return array_reserve(scratch->start_velocities, slot_count) && array_reserve(scratch->motions, slot_count) &&
           array_reserve(scratch->stances, slot_count) &&
           array_reserve(scratch->body_works, slot_count / BLOCK_LANES) &&
           array_reserve(scratch->contact_works, block_count) && reserve_sort_keys(w, uncolored_count) &&
           array_reserve(scratch->contact_rows, (uint64_t)block_count * CONTACT_ROWS) && cn_reserve_joint_works(w) &&
           cn_reserve_refinement(w) && cn_reserve_burdens(w);
}

static void attach(solver *s, world *w, const solver_job *job) {
    s->poses = job->poses;
    s->body_blocks = job->body_blocks;
    s->velocities = job->velocities;
    s->motions = job->motions;
    s->body_works = job->body_works;
    s->manifold_blocks = job->manifold_blocks;
    s->awake_joints = job->joints;
    s->start_velocities = w->scratch.start_velocities.data;
    s->has_joints = job->joint_count > 0;
    s->is_planar = is_planar(w);
    s->stances = w->scratch.stances.data;
    s->contact_works = w->scratch.contact_works.data;
    s->contact_rows = w->scratch.contact_rows.data;
    s->bodies = w->state.bodies.data;
    s->joints = w->state.joints.data;
}

static void configure(solver *s, const world *w, float time_step, float whole_sub_step, float refinement) {
    const world_core *core = &w->state.core;
    s->refinement = refinement;
    s->inverse_time_step = 1.0f / time_step;
    s->sub_step = whole_sub_step / refinement;
    s->inverse_sub_step = 1.0f / s->sub_step;
    s->gravity = core->gravity;
    s->max_linear_speed = core->maximum_linear_speed;
    s->max_angular_speed = MAX_ROTATION / time_step;

    s->max_joint_hertz = MAX_JOINT_HERTZ_SHARE * s->inverse_sub_step;

    s->push_out_speed = core->contact_tuning.speed;
    float hertz[2];
    hertz[0] = hertz[1] = min_f(core->contact_tuning.hertz, MAX_CONTACT_HERTZ_SHARE / whole_sub_step);
    if (refinement > 1.0f && core->contact_tuning.hertz >= DEFAULT_CONTACT_HERTZ) {
        // Stiffening the island's other contacts would release their sag at once, and throw a tall stack upward.
        hertz[1] *= REFINED_HERTZ_SHARE * refinement;
        s->push_out_speed *= min_f(REFINED_PUSH_OUT_SHARE * refinement, 1.0f);
    }
    // An immovable partner takes none of the load, so the spring against it can be stiffer.
    for (int i = 0; i < 2; i++) {
        s->soft[i] = make_softness(hertz[i], core->contact_tuning.damping_ratio, s->sub_step);
        s->stiff[i] = make_softness(2.0f * hertz[i], 0.5f * core->contact_tuning.damping_ratio, s->sub_step);
    }
    s->stiff_flags = with_flag(MANIFOLD_STATIC_A, MANIFOLD_KINEMATIC_A, core->flags & WORLD_KINEMATIC_STATIC_SOFTNESS);

    bool is_warm = (core->flags & WORLD_WARM_STARTING) && core->last_sub_step > 0.0f;
    s->warm_start_scale =
        is_warm ? min_f(whole_sub_step / core->last_sub_step, MAX_WARM_START_SCALE) / refinement : 0.0f;
    s->restitution_threshold = core->restitution_threshold;
    s->hit_threshold = wants_hits(w) ? core->hit_event_threshold : FLT_MAX;
}

/// Where a colour's blocks go. Each worker's share has its part of both buckets, since their kernels differ in cost.
typedef struct color_layout {
    uint32_t start;
    uint32_t sizes[BUCKETS_PER_COLOR];
    uint32_t placed_counts[BUCKETS_PER_COLOR];
} color_layout;

/// A block comes after its own bucket's earlier blocks, and after the other bucket's parts of the shares before it. For
/// the second bucket that includes its own share.
static uint32_t next_place(color_layout *color, uint32_t bucket, uint32_t share_count) {
    uint32_t rank = color->placed_counts[bucket]++;
    uint32_t share = rank * share_count / color->sizes[bucket];
    return color->start + rank + group_count(color->sizes[1 - bucket] * (share + bucket), share_count);
}

/// Sorts the blocks by colour, by counting.
static void order_blocks(schedule *plan, const solver_job *job) {
    const block_label *labels = job->labels;
    color_layout colors[COLOR_COUNT + 1] = {{0}};
    for (uint32_t i = 0; i < job->manifold_block_count; i++) {
        colors[labels[i].bucket / BUCKETS_PER_COLOR].sizes[labels[i].bucket % BUCKETS_PER_COLOR]++;
    }
    uint32_t end = plan->uncolored_block_count = colors[COLOR_COUNT].sizes[0];
    for (color_layout *color = colors; color < colors + COLOR_COUNT; color++) {
        color->start = end;
        end += color->sizes[0] + color->sizes[1];
        if (end > color->start) {
            plan->color_ends[plan->color_count++] = end;
        }
    }

    uint32_t share_count = cn_crew_worker_count(plan->crew);
    for (uint32_t i = 0; i < job->manifold_block_count; i++) {
        uint32_t bucket = labels[i].bucket;
        contact_work *work =
            &plan->works[next_place(&colors[bucket / BUCKETS_PER_COLOR], bucket % BUCKETS_PER_COLOR, share_count)];
        work->block = i;
        work->lane_count = labels[i].lane_count;
        work->point_capacity = point_capacity_of(labels[i]);
    }
    for (uint32_t i = 0, row = 0; i < job->manifold_block_count; i++) {
        plan->works[i].first_row = row;
        row += contact_row_count(&plan->works[i]);
    }
}

static void order_uncolored(schedule *plan, const solver_job *job) {
    uint64_t *keys = plan->scratch->keys.data;
    for (uint32_t i = 0; i < plan->uncolored_block_count; i++) {
        uint32_t block = plan->works[i].block;
        for (uint32_t lane = 0; lane < job->labels[block].lane_count; lane++) {
            uint64_t contact_index = job->manifold_blocks[block].contact[lane];
            keys[plan->uncolored_count++] = contact_index << 32 | (i * BLOCK_LANES + lane);
        }
    }
    cn_sort_keys(keys, plan->scratch->spare_keys.data, plan->uncolored_count);
    plan->uncolored = keys;
}

typedef struct ordering {
    world *w;
    const solver_job *job;
    schedule *plan;
} ordering;

static void order_constraints(void *context) {
    const ordering *task = context;
    cn_order_joints(task->w, task->job, &task->plan->joints, task->plan->s.joint_lanes);
    order_blocks(task->plan, task->job);
    order_uncolored(task->plan, task->job);
    cn_order_vehicles(task->w, task->job, &task->plan->s);
}

/// The workers go faster through loops that they are given together, so each waits here until its result is needed.
static void queue_loop(schedule *plan, loop_range loop) {
    plan->queue[plan->queued_count] = loop;
    plan->queued_count += loop.end > loop.begin;
}

static void finish_loops(schedule *plan) {
    cn_parallel_sequence(plan->crew, plan->queue, plan->queued_count, &plan->s);
    plan->queued_count = 0;
}

/// Returns the time since the last stage.
static float finish_stage(schedule *plan, stopwatch *watch) {
    finish_loops(plan);
    return lap(watch);
}

static loop_range body_loop(const schedule *plan, loop_fn *kernel) {
    return (loop_range){kernel, 0, plan->body_block_count, BODY_BLOCKS_PER_BATCH};
}

static void run_bodies(schedule *plan, loop_fn *kernel) {
    queue_loop(plan, body_loop(plan, kernel));
}

static void run_blocks(schedule *plan, uint32_t begin, uint32_t end, contact_pass pass) {
    queue_loop(plan, (loop_range){plan->kernels->contacts[pass], begin, end, CONTACT_BLOCKS_PER_BATCH});
}

static void run_uncolored(schedule *plan, contact_pass pass) {
    if (plan->uncolored_count > 0) {
        finish_loops(plan);
    }
    for (uint32_t i = 0; i < plan->uncolored_count; i++) {
        uint32_t place = (uint32_t)plan->uncolored[i];
        plan->kernels->contact_lane(&plan->s, pass, &plan->works[place / BLOCK_LANES], place % BLOCK_LANES);
    }
}

static void run_color(schedule *plan, contact_pass pass, uint32_t color) {
    uint32_t begin = color > 0 ? plan->color_ends[color - 1] : plan->uncolored_block_count;
    run_blocks(plan, begin, plan->color_ends[color], pass);
}

static void run_contacts(schedule *plan, contact_pass pass) {
    run_uncolored(plan, pass);
    for (uint32_t color = 0; color < plan->color_count; color++) {
        run_color(plan, pass, color);
    }
}

/// Friction that is always solved in one order leans one way, and that pumps energy into walls of bonded bricks until
/// they sway and fall. So two sub-steps in every four take the colours from last to first. Turning round in every
/// sub-step is no good: that resonates with towers of crossed beams.
static void run_in_turn(schedule *plan, contact_pass pass, uint64_t tick) {
    if (tick % 4 >= 2) {
        run_contacts(plan, pass);
        return;
    }
    run_uncolored(plan, pass);
    for (uint32_t color = plan->color_count; color-- > 0;) {
        run_color(plan, pass, color);
    }
}

static void run_joints(schedule *plan, joint_pass pass) {
    for (uint32_t i = 0; i < plan->joints.batch_count; i++) {
        joint_batch batch = plan->joints.batches[i];
        uint32_t grain = batch.kernel == BALL_JOINTS ? BALL_BLOCKS_PER_BATCH : JOINT_BLOCKS_PER_BATCH;
        queue_loop(plan, (loop_range){plan->kernels->joints[pass][batch.kernel], batch.begin, batch.end,
                                      batch.is_serial ? NONE : grain});
    }
}

static void run_vehicles(schedule *plan, loop_fn *pass) {
    queue_loop(plan, (loop_range){pass, 0, plan->s.lone_vehicle_count, VEHICLES_PER_BATCH});
    queue_loop(plan, (loop_range){pass, plan->s.lone_vehicle_count, plan->s.vehicle_count, NONE});
}

static void run_sub_step(schedule *plan, uint64_t tick, cairn_profile *profile, stopwatch *watch) {
    run_joints(plan, SOLVE_JOINTS);
    run_vehicles(plan, cn_solve_vehicles);
    run_in_turn(plan, SOLVE_CONTACTS, tick);
    profile->solve += finish_stage(plan, watch);
    run_bodies(plan, plan->kernels->integrate_positions);
    profile->integrate += finish_stage(plan, watch);
    run_joints(plan, RELAX_JOINTS);
    run_vehicles(plan, cn_relax_vehicles);
    run_in_turn(plan, RELAX_CONTACTS, tick);
    profile->relax += finish_stage(plan, watch);
}

/// Returns whether any contact is marked as a hit.
static bool run_job(world *w, const solver_job *job, float time_step, uint32_t whole_sub_step_count,
                    sub_step_fn *interlude) {
    cairn_profile *profile = &w->profile;
    stopwatch watch = start_stopwatch();
    const solver_kernels *kernels = cn_kernels_for(w->simd);
    schedule plan = {.kernels = kernels,
                     .crew = w->crew,
                     .scratch = &w->scratch,
                     .body_block_count = job->body_block_count,
                     .works = w->scratch.contact_works.data};
    attach(&plan.s, w, job);
    configure(&plan.s, w, time_step, time_step / (float)whole_sub_step_count, (float)job->refinement);

    cn_parallel_for_beside(plan.crew, body_loop(&plan, kernels->start_bodies), &plan.s,
                           (errand){order_constraints, &(ordering){w, job, &plan}});
    run_joints(&plan, START_JOINTS);
    run_vehicles(&plan, cn_start_vehicles);
    run_blocks(&plan, 0, plan.uncolored_block_count, PREPARE_CONTACTS);
    run_contacts(&plan, WARM_START_CONTACTS);
    profile->prepare += finish_stage(&plan, &watch);

    uint32_t sub_step_count = whole_sub_step_count * job->refinement;
    for (uint32_t i = 0; i < sub_step_count; i++) {
        plan.s.is_last_sub_step = i + 1 == sub_step_count;
        if (i > 0) {
            run_bodies(&plan, kernels->integrate_velocities);
            profile->integrate += finish_stage(&plan, &watch);
        }
        if (interlude) {
            interlude(w, i, sub_step_count);
        }
        run_sub_step(&plan, w->state.core.step_count * sub_step_count + i, profile, &watch);
    }

    if (atomic_load(&plan.s.has_bounces)) {
        run_contacts(&plan, BOUNCE_CONTACTS);
        profile->restitution += finish_stage(&plan, &watch);
    }
    return atomic_load(&plan.s.has_hits);
}

static solver_job whole_world(world *w) {
    world_state *state = &w->state;
    return (solver_job){.poses = state->poses.data,
                        .body_blocks = state->body_blocks.data,
                        .velocities = state->velocities.data,
                        .motions = w->scratch.motions.data,
                        .body_works = w->scratch.body_works.data,
                        .body_block_count = state->body_blocks.count,
                        .manifold_blocks = state->manifold_blocks.data,
                        .labels = state->block_labels.data,
                        .manifold_block_count = state->block_labels.count,
                        .joints = state->awake_joints.data,
                        .joint_count = state->awake_joints.count,
                        .refinement = 1};
}

bool cn_solve(world *w, float time_step, uint32_t sub_step_count, sub_step_fn *interlude) {
    // The whole world goes last, as its contacts' works are read afterwards.
    solver_job refined[MAX_BURDEN];
    uint32_t refined_count = cn_copy_burdened_islands(w, refined);
    for (uint32_t i = 0; i < refined_count; i++) {
        run_job(w, &refined[i], time_step, sub_step_count, NULL);
    }
    solver_job whole = whole_world(w);
    bool has_hits = run_job(w, &whole, time_step, sub_step_count, interlude);
    for (uint32_t i = 0; i < refined_count; i++) {
        cn_adopt_refinement(w, &refined[i]);
    }
    cn_weigh_burdens(w, time_step);
    w->state.core.last_sub_step = time_step / (float)sub_step_count;
    return has_hits;
}
