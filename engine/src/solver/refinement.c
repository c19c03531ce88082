#include "solver/refinement.h"

#include "dynamics/awake.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/island.h"
#include "dynamics/joint.h"

bool cn_reserve_refinement(world *w) {
    const world_state *state = &w->state;
    refinement_copies *copies = &w->scratch.refinement;
    if (state->core.burdened_count == 0) {
        return true;
    }
    // Each job has its own still slot, and its own blocks that are not full.
    uint64_t body_block_count = state->body_blocks.capacity + 2 * MAX_BURDEN;
    uint64_t slot_count = body_block_count * BLOCK_LANES;
    uint32_t lane_count = state->manifold_blocks.capacity * BLOCK_LANES;
    uint32_t block_count = state->manifold_blocks.capacity + min_u32(lane_count, MAX_BURDEN * BUCKET_COUNT);
    block_count = min_u32(block_count, MAX_BURDEN * state->manifold_blocks.capacity);
    return array_reserve(copies->slots, slot_count) && array_reserve(copies->poses, slot_count) &&
           array_reserve(copies->velocities, slot_count) && array_reserve(copies->motions, slot_count) &&
           array_reserve(copies->body_blocks, body_block_count) &&
           array_reserve(copies->body_works, body_block_count) && array_reserve(copies->manifold_blocks, block_count) &&
           array_reserve(copies->labels, block_count) &&
           array_reserve(copies->joints, pool_live_count(state->joints)) &&
           array_reserve(w->scratch.island_marks, state->islands.count);
}

/// Marks each awake island with its bodies' greatest burden. Returns a bit for each level that some island has.
static uint32_t mark_islands(world *w) {
    uint8_t *marks = w->scratch.island_marks.data;
    uint32_t slot_count = w->state.core.slot_count;
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        marks[body_in_slot(w, slot)->island] = 0;
    }
    uint32_t highest = highest_burden(w);
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        const body *b = body_in_slot(w, slot);
        marks[b->island] = (uint8_t)max_u32(marks[b->island], min_u32(b->burden, highest));
    }
    uint32_t levels = 0;
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        levels |= 1u << marks[body_in_slot(w, slot)->island];
    }
    return levels;
}

static void copy_body(world *w, solver_job *job, uint32_t slot, uint32_t new_slot) {
    refinement_copies *copies = &w->scratch.refinement;
    if (new_slot % BLOCK_LANES == 0) {
        job->body_block_count++;
        array_push(copies->body_blocks, (body_block){0});
        for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
            array_push(copies->poses, w->state.poses.data[STILL_SLOT]);
            array_push(copies->velocities, (twist){0});
        }
    }
    uint32_t lane = new_slot % BLOCK_LANES;
    copies->slots.data[slot] = new_slot;
    copies->poses.data[copies->poses.count - BLOCK_LANES + lane] = w->state.poses.data[slot];
    copies->velocities.data[copies->poses.count - BLOCK_LANES + lane] = w->state.velocities.data[slot];
    copy_body_lane(&copies->body_blocks.data[copies->body_blocks.count - 1], lane, block_of_slot(w, slot),
                   slot % BLOCK_LANES);
}

static void copy_manifold(world *w, solver_job *job, const contact *c, uint32_t open_blocks[BUCKET_COUNT]) {
    refinement_copies *copies = &w->scratch.refinement;
    uint16_t bucket = w->state.block_labels.data[c->place / BLOCK_LANES].bucket;
    uint32_t *open = &open_blocks[bucket];
    if (*open == NONE || copies->labels.data[*open].lane_count == BLOCK_LANES) {
        *open = copies->labels.count;
        job->manifold_block_count++;
        array_push(copies->manifold_blocks, (manifold_block){0});
        array_push(copies->labels, (block_label){.bucket = bucket});
    }
    manifold_record record = cn_read_manifold(w, c);
    for (int side = 0; side < 2; side++) {
        record.flags |= body_at(w, c->bodies[side])->burden > 0 ? MANIFOLD_BURDENED : 0;
        record.pair.slots[side] = copies->slots.data[record.pair.slots[side]];
    }
    write_lane(&copies->manifold_blocks.data[*open], copies->labels.data[*open].lane_count++, &record);
}

static void copy_joint(world *w, solver_job *job, awake_joint awake) {
    refinement_copies *copies = &w->scratch.refinement;
    for (int side = 0; side < 2; side++) {
        awake.slots[side] = copies->slots.data[awake.slots[side]];
    }
    job->joint_count++;
    array_push(copies->joints, awake);
}

/// Each manifold and joint is copied from its B, or from its A if only that is awake.
static void copy_constraints(world *w, solver_job *job, uint32_t slot_count) {
    uint32_t open_blocks[BUCKET_COUNT];
    memset(open_blocks, 0xff, sizeof open_blocks);
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        const body *b = body_at(w, job->poses[slot].body);
        FOR_EACH_EDGE (edge, w, b) {
            if (edge % 2 == 1 && contact_at(w, edge / 2)->home == HOME_SOLVER) {
                copy_manifold(w, job, contact_at(w, edge / 2), open_blocks);
            }
        }
        FOR_EACH_JOINT_EDGE (edge, w, b) {
            const awake_joint *awake = find_awake_joint(w, joint_at(w, edge / 2));
            if (awake && (edge % 2 == 1 || awake->slots[1] == STILL_SLOT)) {
                copy_joint(w, job, *awake);
            }
        }
    }
}

/// Where a copy's next element goes. An array with no room has no address to add to.
#define END_OF(array, count) ((array).data ? (array).data + (count) : NULL)

static solver_job copy_islands(world *w, uint32_t level) {
    const refinement_copies *copies = &w->scratch.refinement;
    solver_job job = {.poses = END_OF(copies->poses, copies->poses.count),
                      .velocities = END_OF(copies->velocities, copies->poses.count),
                      .motions = END_OF(copies->motions, copies->poses.count),
                      .body_blocks = END_OF(copies->body_blocks, copies->body_blocks.count),
                      .body_works = END_OF(copies->body_works, copies->body_blocks.count),
                      .manifold_blocks = END_OF(copies->manifold_blocks, copies->labels.count),
                      .labels = END_OF(copies->labels, copies->labels.count),
                      .joints = END_OF(copies->joints, copies->joints.count),
                      .refinement = 1u << level};
    uint32_t slot_count = 0;
    for (uint32_t slot = STILL_SLOT; slot < w->state.core.slot_count; slot++) {
        if (slot == STILL_SLOT || w->scratch.island_marks.data[body_in_slot(w, slot)->island] == level) {
            copy_body(w, &job, slot, slot_count++);
        }
    }
    copy_constraints(w, &job, slot_count);
    w->refined_body_count += slot_count - 1;
    return job;
}

uint32_t cn_copy_burdened_islands(world *w, solver_job jobs[MAX_BURDEN]) {
    if (w->state.core.burdened_count == 0) {
        return 0;
    }
    refinement_copies *copies = &w->scratch.refinement;
    copies->poses.count = copies->velocities.count = copies->body_blocks.count = 0;
    copies->manifold_blocks.count = copies->labels.count = copies->joints.count = 0;

    uint32_t levels = mark_islands(w);
    uint32_t count = 0;
    for (uint32_t level = 1; level <= MAX_BURDEN; level++) {
        if (levels >> level & 1) {
            jobs[count++] = copy_islands(w, level);
        }
    }
    return count;
}

void cn_forgo_refinement(world *w, uint32_t body_index) {
    uint32_t island_index = body_at(w, body_index)->island;
    if (w->state.core.burdened_count == 0 || w->scratch.island_marks.data[island_index] == 0) {
        return;
    }
    for (uint32_t i = 0; i < w->state.vehicles.count; i++) {
        if (pool_is_live(w->state.vehicles, i) &&
            body_at(w, w->state.vehicles.data[i].chassis)->island == island_index) {
            return; // its wheels bear it only in the copy
        }
    }
    w->scratch.island_marks.data[island_index] = 0;
}

/// Whether a copy's island still wants its result, given the copy's slots, one of which may be the still slot.
static bool is_wanted(const world *w, const solver_job *job, uint32_t slot_a, uint32_t slot_b) {
    return w->scratch.island_marks.data[body_at(w, job->poses[max_u32(slot_a, slot_b)].body)->island] != 0;
}

static void adopt_body(world *w, const solver_job *job, uint32_t copy) {
    uint32_t slot = body_at(w, job->poses[copy].body)->slot;
    w->state.velocities.data[slot] = job->velocities[copy];
    w->scratch.motions.data[slot] = job->motions[copy];
    for (uint32_t i = 0; i < 4; i++) {
        w->scratch.body_works.data[slot / BLOCK_LANES].rotation[i][slot % BLOCK_LANES] =
            job->body_works[copy / BLOCK_LANES].rotation[i][copy % BLOCK_LANES];
    }
}

/// Stored impulses are always those of an unrefined sub-step.
static void lengthen(const solver_job *job, float *impulses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        impulses[i] = clamp_f(impulses[i] * (float)job->refinement, -FLT_MAX, FLT_MAX);
    }
}

#define LENGTHEN(job, impulses) lengthen(job, impulses, COUNT_OF(impulses))

static void adopt_manifold(world *w, const solver_job *job, const manifold_block *block, uint32_t lane) {
    manifold_record record;
    read_lane(block, lane, &record);
    if (!is_wanted(w, job, record.pair.slots[0], record.pair.slots[1])) {
        return;
    }
    record.flags &= ~(uint32_t)MANIFOLD_BURDENED;
    LENGTHEN(job, record.impulses);
    LENGTHEN(job, record.friction_impulse);
    LENGTHEN(job, record.rolling_impulse);
    lengthen(job, &record.twist_impulse, 1);

    const contact *c = contact_at(w, record.pair.contact);
    write_lane(block_of(w, c), lane_in_block(c), &record);
    cn_rehome_contact(w, record.pair.contact);
}

static void adopt_joint(world *w, const solver_job *job, const awake_joint *copy) {
    joint_memory *memory = &find_awake_joint(w, joint_at(w, copy->joint))->memory;
    *memory = copy->memory;
    LENGTHEN(job, memory->lock_impulses);
    LENGTHEN(job, memory->drive_impulses);
    LENGTHEN(job, memory->limit_impulses);
}

void cn_adopt_refinement(world *w, const solver_job *job) {
    for (uint32_t copy = 1; copy < job->body_block_count * BLOCK_LANES && job->poses[copy].body != NONE; copy++) {
        if (is_wanted(w, job, copy, copy)) {
            adopt_body(w, job, copy);
        }
    }
    for (uint32_t i = 0; i < job->manifold_block_count; i++) {
        for (uint32_t lane = 0; lane < job->labels[i].lane_count; lane++) {
            adopt_manifold(w, job, &job->manifold_blocks[i], lane);
        }
    }
    for (uint32_t i = 0; i < job->joint_count; i++) {
        if (is_wanted(w, job, job->joints[i].slots[0], job->joints[i].slots[1])) {
            adopt_joint(w, job, &job->joints[i]);
        }
    }
}
