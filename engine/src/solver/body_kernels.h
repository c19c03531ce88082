// Kernels that integrate awake bodies, a block at a time.
//
// Only the first sub-step applies the contacts' stored impulses one by one. Their directions and the bodies' inertia
// are fixed for the step, so doing it again would give each body exactly the change of velocity that its contacts gave
// it in the sub-step before. That change is its velocity less its "free" velocity, and is simply added back.
// Joints, whose directions turn, make up the difference themselves (joint_part.h).
#pragma once

#include "solver/kernels.h"
#include "solver/solver.h"
#include "state/block_lanes.h"

/// One part of a block of bodies.
typedef struct body_part {
    const body_block *block;
    body_work *work;
    uint32_t at;
    uint32_t slot; ///< of its first lane
} body_part;

FORCE_INLINE body_part body_part_at(const solver *s, uint32_t index, uint32_t at) {
    return (body_part){&s->body_blocks[index], &s->body_works[index], at, index * BLOCK_LANES + at};
}

/// m + scale * v v^T
FORCE_INLINE wide_symmetric add_outer_product(wide_symmetric m, wide3 v, wide scale) {
    wide3 scaled = wide3_scale(v, scale);
    return (wide_symmetric){wide_add_product(m.xx, scaled.x, v.x), wide_add_product(m.yy, scaled.y, v.y),
                            wide_add_product(m.zz, scaled.z, v.z), wide_add_product(m.xy, scaled.x, v.y),
                            wide_add_product(m.xz, scaled.x, v.z), wide_add_product(m.yz, scaled.y, v.z)};
}

FORCE_INLINE wide_symmetric select_symmetric(wide_mask mask, wide_symmetric a, wide_symmetric b) {
    return (wide_symmetric){wide_select(mask, a.xx, b.xx), wide_select(mask, a.yy, b.yy),
                            wide_select(mask, a.zz, b.zz), wide_select(mask, a.xy, b.xy),
                            wide_select(mask, a.xz, b.xz), wide_select(mask, a.yz, b.yz)};
}

/// A lock answers with whatever torque about its axis keeps that axis still, which leaves the Schur complement.
static wide_symmetric lock_axes(wide_symmetric m, wide3 locks) {
    const wide zero = wide_zero();
    wide_symmetric locked = add_outer_product(m, (wide3){m.xx, m.xy, m.xz}, wide_negate(wide_inverse_or_zero(m.xx)));
    locked.xx = locked.xy = locked.xz = zero;
    m = select_symmetric(wide_is_positive(locks.x), locked, m);

    locked = add_outer_product(m, (wide3){m.xy, m.yy, m.yz}, wide_negate(wide_inverse_or_zero(m.yy)));
    locked.xy = locked.yy = locked.yz = zero;
    m = select_symmetric(wide_is_positive(locks.y), locked, m);

    locked = add_outer_product(m, (wide3){m.xz, m.yz, m.zz}, wide_negate(wide_inverse_or_zero(m.zz)));
    locked.xz = locked.yz = locked.zz = zero;
    return select_symmetric(wide_is_positive(locks.z), locked, m);
}

/// Equal moments are the same at any rotation, so the two cases agree but for rounding.
FORCE_INLINE wide_symmetric turn_moments(body_part part, wide4 rotation) {
    const wide zero = wide_zero();
    wide3 moments = load_vector(part.block->inverse_moments, part.at);
    wide_symmetric unturned = {moments.x, moments.y, moments.z, zero, zero, zero};
    wide_mask are_unequal = wide_less(wide3_min_component(moments), wide3_max_component(moments));
    if (!mask_bits(are_unequal)) {
        return unturned;
    }
    wide3 axes[3];
    wide_quat_axes(wide_quat_mul(rotation, load_quat(part.block->principal_rotation, part.at)), axes);
    wide_symmetric turned = {zero, zero, zero, zero, zero, zero};
    turned = add_outer_product(turned, axes[0], moments.x);
    turned = add_outer_product(turned, axes[1], moments.y);
    turned = add_outer_product(turned, axes[2], moments.z);
    return select_symmetric(are_unequal, turned, unturned);
}

FORCE_INLINE wide_symmetric world_inverse_inertia(body_part part, wide4 rotation) {
    wide_symmetric inverse = turn_moments(part, rotation);
    wide3 locks = load_vector(part.block->angular_locks, part.at);
    return mask_bits(wide_is_positive(wide3_dot(locks, locks))) ? lock_axes(inverse, locks) : inverse;
}

/// Euler's equations for a free body, in its principal frame.
FORCE_INLINE wide3 spin_rate_of_change(wide3 spin, wide3 coefficients) {
    return wide3_mul(coefficients,
                     (wide3){wide_mul(spin.y, spin.z), wide_mul(spin.z, spin.x), wide_mul(spin.x, spin.y)});
}

/// (rad/s)^2. A slower spin has no gyroscopic torque worth finding.
#define LEAST_SPIN_SQUARED 1e-6f

/// A midpoint step of the gyroscopic torque, then scaled to keep the energy exactly, which makes it stable at any rate.
FORCE_INLINE wide3 precess(const solver *s, body_part part, wide3 world_spin) {
    wide3 moments = load_vector(part.block->gyroscopic_moments, part.at);
    wide_mask applies = mask_and(wide_is_positive(moments.x),
                                 wide_greater(wide3_dot(world_spin, world_spin), wide_splat(LEAST_SPIN_SQUARED)));
    if (!mask_bits(applies)) {
        return world_spin;
    }
    wide4 principal =
        wide_quat_mul(load_quat(part.work->rotation, part.at), load_quat(part.block->principal_rotation, part.at));
    wide3 spin = wide_quat_unrotate(principal, world_spin);
    wide3 coefficients = {wide_div(wide_sub(moments.y, moments.z), moments.x),
                          wide_div(wide_sub(moments.z, moments.x), moments.y),
                          wide_div(wide_sub(moments.x, moments.y), moments.z)};

    wide3 halfway = wide3_add_scaled(spin, spin_rate_of_change(spin, coefficients), wide_splat(0.5f * s->sub_step));
    wide3 next = wide3_add_scaled(spin, spin_rate_of_change(halfway, coefficients), wide_splat(s->sub_step));
    wide energy = wide3_dot(wide3_mul(moments, spin), spin);
    wide next_energy = wide3_dot(wide3_mul(moments, next), next);
    wide3 kept = wide3_scale(next, wide_sqrt(wide_div(energy, next_energy)));

    wide_mask is_sound = mask_and(wide_is_positive(next_energy), wide_less(next_energy, wide_splat(FLT_MAX)));
    return wide3_select(mask_and(applies, is_sound), wide_quat_rotate(principal, kept), world_spin);
}

/// Applies a sub-step of damping, gravity, forces and gyroscopic torque, and keeps the result as the free velocity.
FORCE_INLINE wide_twist accelerate(const solver *s, body_part part, wide_twist velocity) {
    body_work *work = part.work;
    wide3 spin = precess(s, part, velocity.angular);
    wide_twist free = {
        wide3_add_scaled(load_vector(work->kick[0], part.at), velocity.linear, load_row(work->damping[0], part.at)),
        wide3_add_scaled(load_vector(work->kick[1], part.at), spin, load_row(work->damping[1], part.at))};
    store_vector(work->free_velocity[0], part.at, free.linear);
    store_vector(work->free_velocity[1], part.at, free.angular);
    return free;
}

FORCE_INLINE wide keep_finite(wide value) {
    return wide_min(wide_max(value, wide_splat(-CAIRN_MAX_RATE)), wide_splat(CAIRN_MAX_RATE));
}

FORCE_INLINE void store_kick(block_row rows[3], uint32_t at, wide3 acceleration, wide sub_step) {
    wide3 kick = wide3_scale(acceleration, sub_step);
    store_vector(rows, at, (wide3){keep_finite(kick.x), keep_finite(kick.y), keep_finite(kick.z)});
}

FORCE_INLINE void prepare_forces(const solver *s, body_part part, wide3 inverse_mass, wide_symmetric inverse_inertia) {
    const body_block *block = part.block;
    const wide zero = wide_zero();
    const wide one = wide_splat(1.0f);
    const wide sub_step = wide_splat(s->sub_step);

    wide3 gravity = wide3_scale(wide3_splat(s->gravity), load_row(block->gravity_scale, part.at));
    gravity = (wide3){wide_select(wide_is_positive(inverse_mass.x), gravity.x, zero),
                      wide_select(wide_is_positive(inverse_mass.y), gravity.y, zero),
                      wide_select(wide_is_positive(inverse_mass.z), gravity.z, zero)};
    wide3 linear = wide3_add(gravity, wide3_mul(inverse_mass, load_vector(block->force, part.at)));
    store_kick(part.work->kick[0], part.at, linear, sub_step);
    store_kick(part.work->kick[1], part.at, wide_symmetric_apply(inverse_inertia, load_vector(block->torque, part.at)),
               sub_step);

    // The implicit step of dv/dt = -c v.
    wide linear_decay = wide_add_product(one, sub_step, load_row(block->linear_damping, part.at));
    wide angular_decay = wide_add_product(one, sub_step, load_row(block->angular_damping, part.at));
    store_row(part.work->damping[0], part.at, wide_div(one, linear_decay));
    store_row(part.work->damping[1], part.at, wide_div(one, angular_decay));
}

/// Leaves the bodies' stances where constraints can gather them. Returns the inverse inertia.
FORCE_INLINE wide_symmetric publish_stance(const solver *s, body_part part, wide4 rotation, wide3 displacement) {
    lane_records stances = RECORDS_FROM(&s->stances[part.slot]);
    wide_symmetric inverse = world_inverse_inertia(part, rotation);
    if (s->has_joints) {
        scatter_row(stances, offsetof(body_stance, rotation), rotation);
    }
    scatter_row(stances, offsetof(body_stance, displacement), wide4_from(displacement, inverse.xx));
    scatter_row(stances, offsetof(body_stance, yy), (wide4){inverse.yy, inverse.zz, inverse.xy, inverse.xz});
    scatter_row(stances, offsetof(body_stance, inverse_mass),
                wide4_from(load_vector(part.block->inverse_mass, part.at), inverse.yz));
    return inverse;
}

FORCE_INLINE void start_body_part(const solver *s, body_part part) {
    _Alignas(16) quat rotations[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        uint32_t slot = part.slot + lane;
        rotations[lane] = s->poses[slot].transform.q;
        s->start_velocities[slot] = s->velocities[slot];
        s->motions[slot] = (twist){0};
    }
    wide4 rotation = gather_row(RECORDS_FROM(rotations), 0);
    store_quat(part.work->rotation, part.at, rotation);

    wide_symmetric inverse_inertia = publish_stance(s, part, rotation, wide3_splat(VEC3_ZERO));
    prepare_forces(s, part, load_vector(part.block->inverse_mass, part.at), inverse_inertia);
    store_twists(&s->velocities[part.slot], accelerate(s, part, load_twists(&s->velocities[part.slot])));
}

FORCE_INLINE void integrate_part_velocities(const solver *s, body_part part) {
    wide_twist velocity = load_twists(&s->velocities[part.slot]);
    wide_twist from_contacts = {wide3_sub(velocity.linear, load_vector(part.work->free_velocity[0], part.at)),
                                wide3_sub(velocity.angular, load_vector(part.work->free_velocity[1], part.at))};
    wide_twist free = accelerate(s, part, velocity);
    store_twists(&s->velocities[part.slot], (wide_twist){wide3_add(free.linear, from_contacts.linear),
                                                         wide3_add(free.angular, from_contacts.angular)});
}

/// Shortens a velocity to its cap. The free velocity changes with it, as the loss is not the contacts' doing.
FORCE_INLINE bool cap_speed(wide3 *velocity, wide cap, block_row free_rows[3], uint32_t at) {
    wide speed_squared = wide3_dot(*velocity, *velocity);
    wide_mask is_over = wide_greater(speed_squared, wide_mul(cap, cap));
    if (!mask_bits(is_over)) {
        return false;
    }
    // A cap would hide an overflow that has already struck the neighbours, so that is left for the step to find.
    wide_mask is_sound = wide_less(speed_squared, wide_splat(OVERFLOW_SPEED * OVERFLOW_SPEED));
    wide share = wide_select(is_sound, wide_div(cap, wide_sqrt(speed_squared)), wide_splat(INFINITY));
    wide3 capped = wide3_scale(*velocity, share);
    wide3 free = load_vector(free_rows, at);
    store_vector(free_rows, at, wide3_select(is_over, wide3_add(wide3_sub(free, *velocity), capped), free));
    *velocity = wide3_select(is_over, capped, *velocity);
    return true;
}

/// Every number of a twist is treated alike, so they need no transposing.
FORCE_INLINE void add_to_motions(twist *motions, const twist *velocities, wide sub_step) {
    for (size_t i = 0; i < LANE_WIDTH * sizeof(twist) / sizeof(float); i += LANE_WIDTH) {
        float *motion = (float *)motions + i;
        wide_store(motion, wide_add_product(wide_load(motion), wide_load((const float *)velocities + i), sub_step));
    }
}

FORCE_INLINE void integrate_part_positions(const solver *s, body_part part) {
    wide_twist velocity = load_twists(&s->velocities[part.slot]);
    wide spin_cap = wide_select(wide_is_positive(load_row(part.block->fast_rotation, part.at)),
                                wide_splat(CAIRN_MAX_RATE), wide_splat(s->max_angular_speed));
    bool capped_linear =
        cap_speed(&velocity.linear, wide_splat(s->max_linear_speed), part.work->free_velocity[0], part.at);
    bool capped_angular = cap_speed(&velocity.angular, spin_cap, part.work->free_velocity[1], part.at);
    if (capped_linear || capped_angular) {
        store_twists(&s->velocities[part.slot], velocity);
    }

    const wide sub_step = wide_splat(s->sub_step);
    add_to_motions(&s->motions[part.slot], &s->velocities[part.slot], sub_step);
    wide3 turn = wide3_scale(velocity.angular, sub_step);

    // A turn by the angle a is the quaternion (tan(a / 2) axis, 1), normalised. This is two terms of that tangent.
    wide tangent_over_angle = wide_add_product(wide_splat(0.5f), wide3_dot(turn, turn), wide_splat(1.0f / 24.0f));
    wide4 step = wide4_from(wide3_scale(turn, wide_min(tangent_over_angle, wide_splat(1.0f))), wide_splat(1.0f));
    wide4 rotation = wide_quat_normalize(wide_quat_mul(step, load_quat(part.work->rotation, part.at)));
    store_quat(part.work->rotation, part.at, rotation);
    if (s->has_joints) { // contacts keep the inertia that they began the step with
        publish_stance(s, part, rotation, load_twists(&s->motions[part.slot]).linear);
    }
}

#define DEFINE_BODY_LOOP(name, kernel)                                               \
    static void name(void *context, uint32_t begin, uint32_t end, uint32_t worker) { \
        (void)worker;                                                                \
        for (uint32_t index = begin; index < end; index++) {                         \
            FOR_EACH_PART (at) {                                                     \
                kernel(context, body_part_at(context, index, at));                   \
            }                                                                        \
        }                                                                            \
    }

DEFINE_BODY_LOOP(start_bodies, start_body_part)
DEFINE_BODY_LOOP(integrate_velocities, integrate_part_velocities)
DEFINE_BODY_LOOP(integrate_positions, integrate_part_positions)
