// The algebra that the contact kernels share.
//
// A manifold's points lie in one plane, so together they constrain only three motions of B against A: a push along the
// normal, and a tilt about each tangent. Friction constrains the other three: a slide along each tangent, and a twist
// about the normal. Each kernel therefore reads the bodies once, iterates on those six numbers, and writes them once.
#pragma once

#include "solver/pair_lanes.h"

/// One part of a block of contacts. The last two fields are constants wherever a kernel is inlined.
typedef struct contact_part {
    manifold_block *block;
    contact_work *work;
    uint32_t at;
    uint32_t lanes; ///< a bit for each lane of the part that this call may change
    wide_mask mask; ///< the same, if `is_masked`
    bool is_masked;
    uint32_t point_count;
} contact_part;

FORCE_INLINE contact_part whole_part(const solver *s, contact_work *work, uint32_t at, uint32_t point_count) {
    return (contact_part){.block = &s->manifold_blocks[work->block],
                          .work = work,
                          .at = at,
                          .lanes = PART_LANES,
                          .point_count = point_count};
}

/// Some of a part's lanes, given a bit for each.
FORCE_INLINE contact_part some_lanes(const solver *s, contact_work *work, uint32_t at, uint32_t lanes) {
    contact_part part = whole_part(s, work, at, MAX_MANIFOLD_POINTS);
    _Alignas(32) float is_chosen[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        is_chosen[lane] = (float)(lanes >> lane & 1);
    }
    part.mask = wide_is_positive(wide_load(is_chosen));
    part.lanes = lanes;
    part.is_masked = true;
    return part;
}

FORCE_INLINE contact_part single_lane(const solver *s, contact_work *work, uint32_t lane) {
    return some_lanes(s, work, lane / LANE_WIDTH * LANE_WIDTH, 1u << lane % LANE_WIDTH);
}

/// Stores a row, leaving alone the lanes that this call may not change.
FORCE_INLINE void update_row(contact_part part, block_row row, wide value) {
    store_row(row, part.at, part.is_masked ? wide_select(part.mask, value, load_row(row, part.at)) : value);
}

FORCE_INLINE void add_to_vector(contact_part part, block_row rows[3], wide3 v) {
    wide3 sum = wide3_add(load_vector(rows, part.at), v);
    update_row(part, rows[0], sum.x);
    update_row(part, rows[1], sum.y);
    update_row(part, rows[2], sum.z);
}

/// Speeds, displacements or impulses along the three motions that the points constrain.
typedef struct pressing {
    wide push;
    wide tilt[2];
} pressing;

/// The same for the three that friction does.
typedef struct rubbing {
    wide slide[2];
    wide twist;
} rubbing;

FORCE_INLINE body_pair gather_pair(contact_part part, const twist *twists) {
    body_pair pair;
    pair.b = gather_twists(twists, part.block->slots[1] + part.at);
    if (part.work->a_is_still) {
        pair.a = (wide_twist){wide3_splat(VEC3_ZERO), wide3_splat(VEC3_ZERO)};
    } else {
        pair.a = gather_twists(twists, part.block->slots[0] + part.at);
    }
    return pair;
}

/// The velocity, or the small displacement, of B against A at the manifold's centre.
FORCE_INLINE wide_twist relative_twist(contact_part part, body_pair pair) {
    wide3 at_a = wide3_add(pair.a.linear, wide3_cross(pair.a.angular, load_vector(part.block->anchors[0], part.at)));
    wide3 at_b = wide3_add(pair.b.linear, wide3_cross(pair.b.angular, load_vector(part.block->anchors[1], part.at)));
    return (wide_twist){wide3_sub(at_b, at_a), wide3_sub(pair.b.angular, pair.a.angular)};
}

FORCE_INLINE wide3 normal_of(contact_part part) {
    return load_vector(part.block->normal, part.at);
}

FORCE_INLINE wide3 tangent_of(contact_part part, int which) {
    return load_vector(which == 0 ? part.block->tangent : part.work->bitangent, part.at);
}

FORCE_INLINE pressing pressing_of(contact_part part, wide_twist relative) {
    return (pressing){
        wide3_dot(relative.linear, normal_of(part)),
        {wide3_dot(relative.angular, tangent_of(part, 0)), wide3_dot(relative.angular, tangent_of(part, 1))}};
}

FORCE_INLINE rubbing rubbing_of(contact_part part, wide_twist relative) {
    return (rubbing){{wide3_dot(relative.linear, tangent_of(part, 0)), wide3_dot(relative.linear, tangent_of(part, 1))},
                     wide3_dot(relative.angular, normal_of(part))};
}

/// What a pressing motion amounts to along the normal at one point. A lone point is at the centre.
FORCE_INLINE wide at_point(contact_part part, pressing motion, uint32_t point) {
    if (part.point_count == 1) {
        return motion.push;
    }
    wide tilted = wide_add_product(motion.push, motion.tilt[0], load_row(part.block->arms[point][0], part.at));
    return wide_add_product(tilted, motion.tilt[1], load_row(part.block->arms[point][1], part.at));
}

/// The pressing impulse that an impulse at each point adds up to.
FORCE_INLINE pressing sum_points(contact_part part, const wide impulses[MAX_MANIFOLD_POINTS]) {
    pressing sum = {impulses[0],
                    {wide_mul(impulses[0], load_row(part.block->arms[0][0], part.at)),
                     wide_mul(impulses[0], load_row(part.block->arms[0][1], part.at))}};
    UNROLLED
    for (uint32_t i = 1; i < part.point_count; i++) {
        sum.push = wide_add(sum.push, impulses[i]);
        sum.tilt[0] = wide_add_product(sum.tilt[0], impulses[i], load_row(part.block->arms[i][0], part.at));
        sum.tilt[1] = wide_add_product(sum.tilt[1], impulses[i], load_row(part.block->arms[i][1], part.at));
    }
    return sum;
}

/// The row of `point_coupling` for two different points, the first being the lower.
FORCE_INLINE uint32_t coupling_row(uint32_t first, uint32_t second) {
    return second * (second - 1) / 2 + first;
}

FORCE_INLINE wide3 along_tangents(contact_part part, const wide amounts[2]) {
    return wide3_add_scaled(wide3_scale(tangent_of(part, 0), amounts[0]), tangent_of(part, 1), amounts[1]);
}

/// A pressing impulse, and a rubbing one unless it is null, along the world's axes.
FORCE_INLINE wide_twist world_impulse(contact_part part, pressing press, const rubbing *rub) {
    wide_twist impulse = {wide3_scale(normal_of(part), press.push), along_tangents(part, press.tilt)};
    if (rub) {
        impulse.linear = wide3_add(impulse.linear, along_tangents(part, rub->slide));
        impulse.angular = wide3_add_scaled(impulse.angular, normal_of(part), rub->twist);
    }
    return impulse;
}

FORCE_INLINE wide_symmetric inverse_inertia_of(contact_part part, int side) {
    return load_symmetric(part.work->inverse_inertia[side], part.at);
}

/// The relative spin that a unit torque about `axis` causes.
FORCE_INLINE wide3 unit_torque_response(contact_part part, wide3 axis) {
    return wide3_add(wide_symmetric_apply(inverse_inertia_of(part, 0), axis),
                     wide_symmetric_apply(inverse_inertia_of(part, 1), axis));
}

/// The change in one body's velocity from an impulse at the manifold's centre. A lone point passes no torque.
FORCE_INLINE wide_twist response_to(contact_part part, int side, wide_twist impulse) {
    wide3 torque = wide3_cross(load_vector(part.block->anchors[side], part.at), impulse.linear);
    if (part.point_count > 1) {
        torque = wide3_add(torque, impulse.angular);
    }
    return (wide_twist){wide3_mul(load_vector(part.work->inverse_mass[side], part.at), impulse.linear),
                        wide_symmetric_apply(inverse_inertia_of(part, side), torque)};
}

/// Gives B the impulse and A its opposite, and writes back the velocities of those that are dynamic.
FORCE_INLINE void apply_impulse(solver *s, contact_part part, body_pair velocities, wide_twist impulse) {
    wide_twist change = response_to(part, 1, impulse);
    wide_twist b = {wide3_add(velocities.b.linear, change.linear), wide3_add(velocities.b.angular, change.angular)};
    scatter_twists(s->velocities, part.block->slots[1] + part.at, part.work->writable_lanes[1] >> part.at & part.lanes,
                   b);

    uint32_t a_lanes = part.work->writable_lanes[0] >> part.at & part.lanes;
    if (a_lanes != 0) {
        change = response_to(part, 0, impulse);
        wide_twist a = {wide3_sub(velocities.a.linear, change.linear), wide3_sub(velocities.a.angular, change.angular)};
        scatter_twists(s->velocities, part.block->slots[0] + part.at, a_lanes, a);
    }
}
