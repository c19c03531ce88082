#include "systems/soft_step.h"

#include "base/stopwatch.h"
#include "dynamics/runaway.h"
#include "dynamics/sleep.h"
#include "geometry/polytope.h"
#include "solver/refinement.h"
#include "state/block_lanes.h"
#include "state/registry.h"
#include "systems/soft_solver.h"
#include "systems/soft_surroundings.h"

/// A soft body with fewer blocks has no loop that is worth sharing, and goes whole to one worker instead.
enum { LEAST_SHARED_BLOCKS = 256, LEAST_BLOCKS_FOR_HELP = 32 };

/// m: how far the middle of a soft body may stray from its origin.
#define ORIGIN_SLACK 1.0f

#define FOR_EACH_JOB(job, w)                                                                             \
    for (soft_job *job = (w)->scratch.soft_jobs.data, *job##_end = (job) + (w)->scratch.soft_jobs.count; \
         (job) < job##_end; (job)++)

/// Hands out whole rows of the scratch memory. With no memory it only counts them.
typedef struct arena {
    solver_row *rows;
    uint64_t used;
} arena;

static void *take_rows(arena *from, uint64_t count, size_t size) {
    uint64_t first = from->used;
    from->used += (count * size + sizeof(solver_row) - 1) / sizeof(solver_row);
    return from->rows ? from->rows + first : NULL;
}

static void lay_out(soft_job *job, const world *w, const soft_body *s, arena *from) {
    uint32_t block_count = fabric_block_count(fabric_of(w, s));
    uint32_t lane_count = block_count * BLOCK_LANES;
    job->works = take_rows(from, block_count, sizeof *job->works);
    job->planes = take_rows(from, block_count, sizeof *job->planes);
    job->pin_works = take_rows(from, s->pin_count, sizeof *job->pin_works);
    job->anchors = take_rows(from, s->pin_count, sizeof *job->anchors);
    job->starts = take_rows(from, lane_count, sizeof *job->starts);
    job->probes = take_rows(from, lane_count, sizeof *job->probes);
    for (uint32_t tether = 0; tether < MAX_TETHERS; tether++) {
        job->tether_pulls[tether] = take_rows(from, s->pin_count > 0 ? lane_count : 0, sizeof(particle));
    }
    job->vectors = take_rows(from, lane_count, sizeof *job->vectors);
    job->words = take_rows(from, lane_count, sizeof(uint32_t[2 * MAX_TETHERS]));
    job->plane_impulses = take_rows(from, lane_count, sizeof(vec3[MAX_PARTICLE_PLANES]));
    job->entries = take_rows(from, s->def.enable_self_collision ? lane_count : 0, sizeof *job->entries);
}

static bool must_wake(const world *w, const soft_body *s, outlook ahead) {
    surroundings now = cn_survey_soft_body(w, s, ahead);
    return now.is_stirred || now.hash != s->surroundings || !(w->state.core.flags & WORLD_SLEEP);
}

bool cn_plan_soft_bodies(world *w, float time_step) {
    step_scratch *scratch = &w->scratch;
    scratch->soft_jobs.count = scratch->soft_obstacles.count = 0;
    if (pool_live_count(w->state.soft_bodies) == 0 || time_step == 0.0f) {
        return true;
    }
    if (!array_reserve(scratch->soft_jobs, pool_live_count(w->state.soft_bodies))) {
        return false;
    }
    arena needed = {0};
    outlook ahead = cn_soft_outlook(w, time_step);
    FOR_EACH_SOFT_BODY (index, w) {
        const soft_body *s = soft_body_at(w, index);
        soft_job job = {.w = w, .index = index, .first_obstacle = scratch->soft_obstacles.count};
        lay_out(&job, w, s, &needed);
        if ((s->flags & SOFT_AWAKE) || must_wake(w, s, ahead)) {
            if (!cn_list_obstacles(w, s, ahead)) {
                return false;
            }
            job.obstacle_count = scratch->soft_obstacles.count - job.first_obstacle;
            array_push(scratch->soft_jobs, job);
        }
    }
    return array_reserve(scratch->soft_rows, needed.used);
}

static void attach(soft_job *job, world *w, arena *memory) {
    const soft_body *s = soft_body_at(w, job->index);
    job->def = &s->def;
    job->fabric = fabric_of(w, s);
    job->particle_count = job->fabric->rest.count;
    job->block_count = fabric_block_count(job->fabric);
    job->pin_count = s->pin_count;
    job->particles = particles_of(w, s);
    job->blocks = blocks_of(w, s);
    job->pins = s->pin_count > 0 ? pin_at(w, s, 0) : NULL;
    job->obstacles = job->obstacle_count > 0 ? w->scratch.soft_obstacles.data + job->first_obstacle : NULL;
    job->rotation = s->rotation;
    lay_out(job, w, s, memory);
}

/// Sets the partners' bodies, and rouses the dynamic ones if the soft body is on the move, or a kinematic body draws
/// a pin along, however slowly.
static void meet_partners(world *w, soft_job *job) {
    const soft_body *s = soft_body_at(w, job->index);
    bool is_moving = s->rest_time == 0.0f;
    for (uint32_t i = 0; i < job->obstacle_count; i++) {
        job->obstacles[i].partner.body = shape_at(w, job->obstacles[i].shape)->body;
    }
    for (uint32_t place = 0; place < job->pin_count; place++) {
        const soft_pin *pin = &job->pins[place];
        uint32_t holder = cn_find_body(w, pin->body);
        is_moving |=
            holder != NONE && body_at(w, holder)->type == CAIRN_BODY_KINEMATIC && cn_is_astir(w, body_at(w, holder));
        job->pin_works[place] = (pin_work){
            .holder.body = holder, .from = job->particles[pin->particle].position, .to = cn_pin_position(w, s, pin)};
    }
    for (uint32_t i = 0; i < partner_count(job) && is_moving; i++) {
        uint32_t index = partner_at(job, i)->body;
        if (index != NONE && body_at(w, index)->type == CAIRN_BODY_DYNAMIC) {
            cn_rouse_body(w, index);
        }
    }
}

/// Once every body that is going to wake has its slot.
static void find_slots(const world *w, soft_job *job) {
    for (uint32_t i = 0; i < partner_count(job); i++) {
        soft_partner *partner = partner_at(job, i);
        if (partner->body == NONE) {
            continue;
        }
        const body *b = body_at(w, partner->body);
        partner->slot = b->slot;
        partner->yields = is_awake(b) && b->type == CAIRN_BODY_DYNAMIC;
        job->is_coupled |= partner->yields;
        if (i < job->obstacle_count) {
            job->obstacles[i].is_moving = cn_is_astir(w, b);
            job->is_stirred |= job->obstacles[i].is_moving;
        } else {
            job->yielding_pin_count += partner->yields;
        }
    }
}

/// A new pin may be far from the particle that it took. Its tethers would fling the rest after it.
static void draw_in(const soft_job *job) {
    for (uint32_t i = 0; i < job->particle_count; i++) {
        const particle_block *block = &job->blocks[i / BLOCK_LANES];
        for (uint32_t turn = 0; turn < 4 * job->tether_count; turn++) {
            uint32_t tether = turn % job->tether_count;
            vec3 anchor = job->anchors[block->tether_pins[tether][i % BLOCK_LANES]].position;
            vec3 arm = vec3_sub(job->particles[i].position, anchor);
            float limit = block->tether_lengths[tether][i % BLOCK_LANES] * job->tether_scale;
            if (vec3_length(arm) > limit) {
                job->particles[i].position = vec3_add_scaled(anchor, arm, limit / vec3_length(arm));
            }
        }
    }
}

static void ready_particles(world *w, soft_job *job, float time_step) {
    soft_body *s = edit_soft_body(w, job->index);
    for (particle_work *work = job->works; work < job->works + job->block_count; work++) {
        work->pinned_lanes = work->plane_count = work->yielding_lanes = 0;
    }
    for (uint32_t place = 0; place < job->pin_count; place++) {
        uint32_t index = job->pins[place].particle;
        job->works[index / BLOCK_LANES].pinned_lanes |= 1u << index % BLOCK_LANES;
        job->anchors[place] = job->particles[index];
    }
    if (job->tether_count > 0 && (s->flags & SOFT_TETHERS_STALE)) {
        s->flags = with_flag(s->flags & ~(uint32_t)SOFT_TETHERS_STALE, SOFT_TWICE_TETHERED, cn_tie_tethers(job));
    }
    job->tether_count += job->tether_count > 0 && (s->flags & SOFT_TWICE_TETHERED);
    memcpy(job->starts, job->particles, job->particle_count * sizeof(particle));
    if (s->flags & SOFT_NEWLY_PINNED) {
        draw_in(job);
        s->flags &= ~(uint32_t)SOFT_NEWLY_PINNED;
    }
    cn_apply_soft_forces(job, time_step);
}

void cn_begin_soft_bodies(world *w, float time_step, uint32_t sub_step_count) {
    stopwatch watch = start_stopwatch();
    outlook ahead = cn_soft_outlook(w, time_step);
    FOR_EACH_JOB (job, w) {
        soft_body *s = edit_soft_body(w, job->index);
        if (!(s->flags & SOFT_AWAKE) && cn_survey_soft_body(w, s, ahead).hash != s->surroundings) {
            s->rest_time = 0.0f;
        }
        s->flags |= SOFT_AWAKE;
        cn_drop_lost_pins(w, job->index);
    }
    arena memory = {w->scratch.soft_rows.data, 0};
    FOR_EACH_JOB (job, w) {
        attach(job, w, &memory);
        cn_tune_soft_job(job, time_step, sub_step_count);
        meet_partners(w, job);
    }
    FOR_EACH_JOB (job, w) {
        find_slots(w, job);
        ready_particles(w, job, time_step);
    }
    for (uint32_t i = 0; i < sub_step_count && w->state.core.slot_count == 1; i++) {
        cn_advance_soft_bodies(w, i, sub_step_count);
    }
    w->profile.solve += lap(&watch);
}

typedef struct sub_step_task {
    soft_job *jobs;
    uint32_t sub_step, sub_step_count;
} sub_step_task;

/// Such a soft body writes nothing that another reads.
static bool runs_apart(const soft_job *job) {
    return !job->is_coupled && job->block_count < LEAST_SHARED_BLOCKS;
}

static void run_apart(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sub_step_task *task = context;
    for (soft_job *job = task->jobs + begin; job < task->jobs + end; job++) {
        if (runs_apart(job)) {
            cn_run_soft_job(job, NULL, task->sub_step, task->sub_step_count);
        }
    }
}

void cn_advance_soft_bodies(world *w, uint32_t sub_step, uint32_t sub_step_count) {
    uint32_t apart_block_count = 0;
    FOR_EACH_JOB (job, w) {
        if (runs_apart(job)) {
            apart_block_count += job->block_count;
            continue;
        }
        cn_run_soft_job(job, w->crew, sub_step, sub_step_count);
        for (uint32_t i = 0; i < partner_count(job); i++) {
            if (partner_at(job, i)->was_pushed) {
                cn_forgo_refinement(w, partner_at(job, i)->body);
            }
        }
    }
    cn_parallel_for(w->crew, w->scratch.soft_jobs.count, apart_block_count >= LEAST_BLOCKS_FOR_HELP ? 1 : NONE,
                    run_apart, &(sub_step_task){w->scratch.soft_jobs.data, sub_step, sub_step_count});
}

bool cn_measure_soft_body(world *w, uint32_t index) {
    soft_body *s = edit_soft_body(w, index);
    const particle *particles = particles_of(w, s);
    uint32_t count = fabric_of(w, s)->rest.count;
    wide lower = wide_load(&particles[0].position.x), upper = lower;
    wide faults = wide_zero(), top = wide_zero();
    for (uint32_t i = 0; i < count; i++) {
        wide row = wide_load(&particles[i].position.x);
        lower = wide_min(row, lower);
        upper = wide_max(row, upper);
    }
    for (uint32_t first = 0; first < count; first += LANE_WIDTH) {
        wide3 position = wide4_xyz(gather_row(RECORDS_FROM(&particles[first]), 0));
        wide3 velocity = load_vector(blocks_of(w, s)[first / BLOCK_LANES].velocity, first % BLOCK_LANES);
        top = wide_max(wide3_dot(velocity, velocity), top);
        faults = wide_add(faults, wide_add(wide3_dot(position, position), wide3_dot(velocity, velocity)));
    }
    particle corners[2];
    wide_store(&corners[0].position.x, lower);
    wide_store(&corners[1].position.x, upper);
    s->box = (bounds){corners[0].position, corners[1].position};
    s->top_speed = sqrtf(greatest_lane(top));
    return mask_bits(wide_less(faults, wide_splat(FLT_MAX))) == PART_LANES;
}

/// Moves the origin by whole metres, so that positions stay small.
static void follow_particles(world *w, const soft_job *job) {
    soft_body *s = edit_soft_body(w, job->index);
    vec3 middle = vec3_lerp(s->box.lower, s->box.upper, 0.5f);
    if (vec3_max_component(vec3_abs(middle)) <= ORIGIN_SLACK) {
        return;
    }
    vec3 shift = {floorf(middle.x + 0.5f), floorf(middle.y + 0.5f), floorf(middle.z + 0.5f)};
    s->origin = position_add(s->origin, shift);
    for (uint32_t i = 0; i < job->particle_count; i++) {
        job->particles[i].position = vec3_sub(job->particles[i].position, shift);
    }
    cn_measure_soft_body(w, job->index);
}

static void stop_particles(particle_block *blocks, uint32_t block_count) {
    for (uint32_t i = 0; i < block_count; i++) {
        memset(blocks[i].velocity, 0, sizeof blocks[i].velocity);
    }
}

void cn_sleep_soft_body(world *w, uint32_t index) {
    soft_body *s = edit_soft_body(w, index);
    stop_particles(blocks_of(w, s), fabric_block_count(fabric_of(w, s)));
    s->top_speed = 0.0f;
    s->rest_time = TIME_TO_SLEEP;
    s->flags &= ~(uint32_t)SOFT_AWAKE;
    s->surroundings = cn_survey_soft_body(w, s, (outlook){0}).hash;
}

/// By how far its particles went in the step. Their velocities would also count a trembling that goes nowhere.
static bool is_resting(const soft_job *job, float time_step) {
    float most = job->def->sleep_threshold * time_step;
    for (uint32_t i = 0; i < job->particle_count; i++) {
        if (!(vec3_length_squared(vec3_sub(job->particles[i].position, job->starts[i].position)) <= most * most)) {
            return false;
        }
    }
    return true;
}

void cn_hold_soft_job(soft_job *job) {
    memset(job->particles, 0, job->block_count * sizeof(particle[BLOCK_LANES]));
    memcpy(job->particles, job->starts, job->particle_count * sizeof(particle));
    stop_particles(job->blocks, job->block_count);
    for (uint32_t place = 0; place < job->pin_count; place++) {
        job->pin_works[place].impulse = VEC3_ZERO;
    }
    job->rotation = soft_body_at(job->w, job->index)->rotation;
}

/// Keeps what the sub-steps have left, unless it has run away.
static void accept_particles(world *w, soft_job *job) {
    soft_body *s = edit_soft_body(w, job->index);
    if (job->has_run_away || !(quat_dot(job->rotation, job->rotation) < 2.0f) || !cn_measure_soft_body(w, job->index)) {
        cn_shape_soft_body(w, job->index, VEC3_ZERO); // since the shape that it began with may be the cause
        cn_report_runaway_soft_body(w, soft_body_handle(w, job->index), CAIRN_RUNAWAY_OVERFLOW);
    } else if (!is_within_world(position_add(s->origin, vec3_lerp(s->box.lower, s->box.upper, 0.5f)))) {
        cn_hold_soft_job(job);
        cn_measure_soft_body(w, job->index);
        cn_report_runaway_soft_body(w, soft_body_handle(w, job->index), CAIRN_RUNAWAY_OUT_OF_RANGE);
    } else {
        s->rotation = job->rotation;
        follow_particles(w, job);
    }
}

static void end_job(world *w, soft_job *job, outlook ahead) {
    soft_body *s = edit_soft_body(w, job->index);
    for (uint32_t place = 0; place < job->pin_count; place++) {
        soft_pin *pin = &job->pins[place];
        job->particles[pin->particle].position = cn_pin_position(w, s, pin);
        pin->force = vec3_scale(job->pin_works[place].impulse, job->mean_mass / job->world_sub_step);
        pin->force = vec3_length_squared(pin->force) < FLT_MAX ? pin->force : VEC3_ZERO;
    }
    s->rest_time = is_resting(job, ahead.time_step) ? min_f(s->rest_time + ahead.time_step, TIME_TO_SLEEP) : 0.0f;
    accept_particles(w, job);
    if (s->rest_time >= TIME_TO_SLEEP && s->def.enable_sleep && (w->state.core.flags & WORLD_SLEEP) &&
        !cn_survey_soft_body(w, s, ahead).is_stirred) {
        cn_sleep_soft_body(w, job->index);
    }
}

void cn_end_soft_bodies(world *w, float time_step) {
    stopwatch watch = start_stopwatch();
    outlook ahead = cn_soft_outlook(w, time_step);
    FOR_EACH_JOB (job, w) {
        end_job(w, job, ahead);
    }
    w->profile.finalize += lap(&watch);
}
