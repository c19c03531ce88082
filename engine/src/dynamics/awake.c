#include "dynamics/awake.h"

#include "dynamics/contact.h"
#include "dynamics/joint.h"
#include "dynamics/mass.h"

/// m. A mesh or a height field has no inner radius, and is fast when it moves more than this in a step.
#define SURFACE_SWEEP_THRESHOLD 0.05f

/// Moments within this share of each other are equal: the body is a sphere as far as spinning goes.
#define ISOTROPY_TOLERANCE 1e-4f

static const awake_pose VACANT_POSE = {.transform.q.w = 1.0f, .body = NONE};

bool cn_reserve_movable_bodies(world *w, uint32_t extra) {
    world_state *state = &w->state;
    uint32_t count = state->core.movable_count + extra + 1; // with the still slot, or the island being peeled
    uint32_t block_count = group_count(count, BLOCK_LANES);
    return array_reserve(state->body_blocks, block_count) &&
           array_reserve(state->poses, (uint64_t)block_count * BLOCK_LANES) &&
           array_reserve(state->velocities, (uint64_t)block_count * BLOCK_LANES) &&
           table_reserve(state->islands, count);
}

static uint32_t append_slot(world *w) {
    world_state *state = &w->state;
    if (state->core.slot_count % BLOCK_LANES == 0) {
        array_push(state->body_blocks, (body_block){0});
        for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
            array_push(state->poses, VACANT_POSE);
            array_push(state->velocities, (twist){0});
        }
    }
    return state->core.slot_count++;
}

void cn_create_still_slot(world *w) {
    append_slot(w);
}

void cn_take_slot(world *w, uint32_t body_index) {
    body *b = edit_body(w, body_index);
    b->slot = append_slot(w);
    w->state.poses.data[b->slot] = (awake_pose){.transform = b->transform, .body = body_index};
    w->state.velocities.data[b->slot] = b->velocity;
    block_of_slot(w, b->slot)->rest_time[b->slot % BLOCK_LANES] = 0.0f; // a vacant lane counts as resting
    cn_sync_slot(w, body_index);
}

/// Moves the last slot's body to `slot`, and leaves the last one vacant.
static void fill_from_last_slot(world *w, uint32_t slot) {
    world_state *state = &w->state;
    uint32_t last = --state->core.slot_count;
    state->poses.data[slot] = state->poses.data[last];
    state->velocities.data[slot] = state->velocities.data[last];
    state->poses.data[last] = VACANT_POSE;
    state->velocities.data[last] = (twist){0};

    static const body_block vacant;
    copy_body_lane(block_of_slot(w, slot), slot % BLOCK_LANES, block_of_slot(w, last), last % BLOCK_LANES);
    copy_body_lane(block_of_slot(w, last), last % BLOCK_LANES, &vacant, 0);
    state->body_blocks.count = group_count(last, BLOCK_LANES);
    state->poses.count = state->velocities.count = state->body_blocks.count * BLOCK_LANES;
}

void cn_release_slot(world *w, uint32_t body_index) {
    body *b = edit_body(w, body_index);
    uint32_t slot = b->slot;
    b->transform = w->state.poses.data[slot].transform;
    b->velocity = w->state.velocities.data[slot];
    b->slot = STILL_SLOT;

    fill_from_last_slot(w, slot);
    if (slot < w->state.core.slot_count) {
        uint32_t moved = w->state.poses.data[slot].body;
        edit_body(w, moved)->slot = slot;
        cn_rehome_constraints(w, moved);
    }
    cn_rehome_constraints(w, body_index);
}

void cn_rehome_constraints(world *w, uint32_t body_index) {
    FOR_EACH_EDGE (edge, w, body_at(w, body_index)) {
        cn_rehome_contact(w, edge / 2);
    }
    cn_rehome_joints(w, body_index);
}

void cn_set_burden(world *w, uint32_t body_index, uint32_t level) {
    body *b = edit_body(w, body_index);
    w->state.core.burdened_count += (uint32_t)(level > 0) - (uint32_t)(b->burden > 0);
    b->burden = level;
    b->burden_steps = level > 0 ? BURDEN_STEPS : 0;
}

/// Only a body that is free to turn every way, and has unequal moments, feels gyroscopic torque.
static vec3 gyroscopic_moments(const body *b) {
    float largest = vec3_max_component(b->principal_moments);
    float smallest = vec3_min_component(b->principal_moments);
    bool is_free = !(b->flags & BODY_ANGULAR_LOCKS) && smallest > 0.0f;
    if (!is_free || largest - smallest <= ISOTROPY_TOLERANCE * largest) {
        return VEC3_ZERO;
    }
    return vec3_scale(b->principal_moments, 1.0f / largest);
}

static float effective_sleep_threshold(const body *b) {
    if (!(b->flags & BODY_MAY_SLEEP)) {
        return -1.0f;
    }
    return b->type == CAIRN_BODY_DYNAMIC ? b->sleep_threshold : 0.0f;
}

void cn_sync_slot(world *w, uint32_t body_index) {
    const body *b = body_at(w, body_index);
    if (!is_awake(b)) {
        return;
    }
    w->state.poses.data[b->slot].local_center = b->local_center;

    body_block *block = block_of_slot(w, b->slot);
    uint32_t lane = b->slot % BLOCK_LANES;
    bool is_dynamic = b->type == CAIRN_BODY_DYNAMIC;
    vec3 free_to_turn = apply_locks(vec3_splat(1.0f), b->flags, BODY_LOCK_ANGULAR_X);
    vec3 inverse_mass = {b->inverse_mass, b->inverse_mass, is_planar(w) ? 0.0f : b->inverse_mass};
    write_vec3_lane(block->inverse_mass, lane, apply_locks(inverse_mass, b->flags, BODY_LOCK_LINEAR_X));
    write_vec3_lane(block->inverse_moments, lane, cn_inverse_moments(b));
    write_quat_lane(block->principal_rotation, lane, b->principal_rotation);
    write_vec3_lane(block->gyroscopic_moments, lane, gyroscopic_moments(b));
    write_vec3_lane(block->angular_locks, lane, vec3_sub(vec3_splat(1.0f), free_to_turn));
    block->fast_rotation[lane] = !is_dynamic || (b->flags & BODY_FAST_ROTATION) ? 1.0f : 0.0f;
    block->linear_damping[lane] = is_dynamic ? b->linear_damping : 0.0f;
    block->angular_damping[lane] = is_dynamic ? b->angular_damping : 0.0f;
    block->gravity_scale[lane] = b->gravity_scale;
    block->core_reach[lane] = b->core_reach;
    block->reach[lane] = b->reach;
    block->sweep_threshold[lane] =
        b->inner_radius < CAIRN_MAX_LENGTH ? SWEEP_THRESHOLD_SHARE * b->inner_radius : SURFACE_SWEEP_THRESHOLD;
    block->sleep_threshold[lane] = effective_sleep_threshold(b);
    block->slack[lane] = 0.0f;
}
