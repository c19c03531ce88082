#include "world/overflow.h"

#include "dynamics/awake.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"
#include "dynamics/joint.h"
#include "dynamics/runaway.h"
#include "solver/solver.h"
#include "state/block_lanes.h"
#include "systems/soft_solver.h"
#include "systems/soft_step.h"
#include "systems/vehicle_step.h"

#include <stdatomic.h>

enum { BLOCKS_PER_BATCH = 64 };

typedef struct inspection {
    const twist *velocities;
    atomic_bool has_doubt;
} inspection;

/// The sum of all the squares is at least any one body's, so a small one clears them all.
static void inspect_blocks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    inspection *task = context;
    wide sum = wide_zero();
    for (uint32_t slot = begin * BLOCK_LANES; slot < end * BLOCK_LANES; slot++) {
        for (size_t i = 0; i < sizeof(twist) / sizeof(float); i += LANE_WIDTH) {
            wide numbers = wide_load((const float *)&task->velocities[slot] + i);
            sum = wide_add_product(sum, numbers, numbers);
        }
    }
    if (mask_bits(wide_less(sum, wide_splat(0.5f * OVERFLOW_SPEED * OVERFLOW_SPEED))) != PART_LANES) {
        atomic_store_explicit(&task->has_doubt, true, memory_order_relaxed);
    }
}

static bool may_have_overflowed(world *w) {
    inspection task = {.velocities = w->state.velocities.data};
    cn_parallel_for(w->crew, w->state.body_blocks.count, BLOCKS_PER_BATCH, inspect_blocks, &task);
    return atomic_load(&task.has_doubt);
}

static float top_speed(const twist *velocity) {
    return max_f(vec3_max_component(vec3_abs(velocity->linear)), vec3_max_component(vec3_abs(velocity->angular)));
}

static bool has_overflowed(const world *w, uint32_t slot) {
    const twist *velocity = &w->state.velocities.data[slot];
    return !isfinite(vec3_length(velocity->linear) + vec3_length(velocity->angular)) ||
           top_speed(velocity) >= OVERFLOW_SPEED;
}

static float start_speed(const world *w, uint32_t body_index) {
    return top_speed(&w->scratch.start_velocities.data[body_at(w, body_index)->slot]);
}

static uint32_t find_source(const world *w, uint32_t island_index) {
    uint32_t source = NONE;
    float most = -1.0f;
    FOR_EACH_ISLAND_BODY (index, w, island_index) {
        float speed = has_overflowed(w, body_at(w, index)->slot) ? start_speed(w, index) : -1.0f;
        if (speed > most || (speed == most && speed >= 0.0f && index < source)) {
            source = index;
            most = speed;
        }
    }
    return source;
}

static bool is_partner_of(const world *w, const soft_job *job, uint32_t island_index) {
    for (uint32_t i = 0; i < partner_count(job); i++) {
        const soft_partner *partner = partner_at(job, i);
        if (partner->body != NONE && partner->yields && body_at(w, partner->body)->island == island_index) {
            return true;
        }
    }
    return false;
}

/// Holds the soft bodies that an island pushes. Returns whether one of them began faster than `speed`, and so is the
/// source instead.
static bool hold_soft_partners(world *w, uint32_t island_index, float speed) {
    bool is_any_faster = false;
    for (uint32_t i = 0; i < w->scratch.soft_jobs.count; i++) {
        soft_job *job = &w->scratch.soft_jobs.data[i];
        if (job->is_coupled && is_partner_of(w, job, island_index)) {
            job->has_run_away = w->state.soft_bodies.data[job->index].top_speed > speed;
            is_any_faster |= job->has_run_away;
            cn_hold_soft_job(job);
        }
    }
    return is_any_faster;
}

static void wipe_manifold(world *w, const contact *c) {
    manifold_record record = cn_read_manifold(w, c);
    cn_clear_impulses(&record);
    memset(record.total_impulses, 0, sizeof record.total_impulses);
    memset(record.drift, 0, sizeof record.drift);
    memset(record.turns, 0, sizeof record.turns);
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        record.separations[i] = i < (uint32_t)record.point_count ? 0.0f : UNUSED_SEPARATION;
    }
    write_lane(block_of(w, c), lane_in_block(c), &record);
}

/// Forgets what the solver left in a body's manifolds and joints.
static void wipe_constraints(world *w, uint32_t body_index) {
    FOR_EACH_EDGE (edge, w, body_at(w, body_index)) {
        if (contact_at(w, edge / 2)->home == HOME_SOLVER) {
            wipe_manifold(w, contact_at(w, edge / 2));
        }
    }
    cn_expire_contacts(w, body_index);
    FOR_EACH_JOINT_EDGE (edge, w, body_at(w, body_index)) {
        awake_joint *awake = find_awake_joint(w, joint_at(w, edge / 2));
        if (awake) {
            awake->memory = (joint_memory){.twist = awake->memory.twist, .turns = awake->memory.turns};
        }
    }
}

static void hold_body(world *w, uint32_t body_index) {
    uint32_t slot = body_at(w, body_index)->slot;
    w->state.velocities.data[slot] = w->scratch.start_velocities.data[slot];
    w->scratch.motions.data[slot] = (twist){0};

    body_work *work = &w->scratch.body_works.data[slot / BLOCK_LANES];
    write_quat_lane(work->rotation, slot % BLOCK_LANES, w->state.poses.data[slot].transform.q);
    wipe_constraints(w, body_index);
}

static void contain(world *w, uint32_t source) {
    uint32_t island_index = body_at(w, source)->island;
    bool is_innocent = hold_soft_partners(w, island_index, start_speed(w, source));
    FOR_EACH_ISLAND_BODY (index, w, island_index) {
        if (body_at(w, index)->type == CAIRN_BODY_DYNAMIC || index == source) {
            hold_body(w, index);
        }
    }
    cn_hold_vehicles(w, island_index, is_innocent ? NONE : source);
    if (!is_innocent) {
        w->state.velocities.data[body_at(w, source)->slot] = (twist){0};
        cn_report_runaway_body(w, source, CAIRN_RUNAWAY_OVERFLOW);
    }
}

void cn_contain_overflows(world *w) {
    if (may_have_overflowed(w)) {
        for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
            if (has_overflowed(w, slot)) {
                contain(w, find_source(w, body_in_slot(w, slot)->island));
            }
        }
    }
    for (uint32_t chassis; (chassis = cn_find_runaway_vehicle(w)) != NONE;) {
        contain(w, chassis);
    }
}
