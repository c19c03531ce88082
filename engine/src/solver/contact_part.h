// The algebra that the contact kernels share.
//
// A manifold's points lie in one plane, so together they constrain only three motions of B against A: a push along the
// normal, and a tilt about each tangent. Friction constrains the other three: a slide along each tangent, and a twist
// about the normal. Each kernel therefore reads the bodies once, iterates on those six numbers, and writes them once.
#pragma once

#include "solver/pair_lanes.h"

typedef struct point_terms {
    wide separation; ///< after the latest sub-step
    wide mass;
} point_terms;

/// What a step derives from one part of a manifold block. A block of single points has only the rows before
/// `points[1]`.
typedef struct contact_terms {
    uint8_t writable_lanes[2]; ///< whose A, and whose B, is dynamic
    uint8_t bouncing_lanes, rolling_lanes, conveyor_lanes;
    _Alignas(sizeof(wide)) wide3 slide_mass; ///< a symmetric 2x2 matrix
    wide slip_mass;                          ///< its value in the direction that is easiest to move
    wide slide_from_push[2];                 ///< along each tangent, for a unit impulse
    wide3 bitangent;
    wide_response responses[2];
    wide bias_rate, mass_scale;
    point_terms points[MAX_MANIFOLD_POINTS];
    wide point_coupling[6]; ///< the speed at a later point for a unit impulse at an earlier one

    wide3 slide_from_turns[2]; ///< along each tangent, for a unit impulse of each tilt and of twist
    wide3 twist_from_pressing; ///< for a unit push, and each tilt
    wide twist_mass;
    wide levers[MAX_MANIFOLD_POINTS];
} contact_terms;

static_assert(offsetof(contact_terms, points[1]) == SINGLE_POINT_ROWS * sizeof(wide), "layout");
static_assert(sizeof(contact_terms) == CONTACT_ROWS * sizeof(wide), "layout");

/// Where one part of a block of contacts is.
typedef struct part_place {
    manifold_block *block;
    contact_work *work;
    contact_terms *terms;
    uint32_t at;
} part_place;

FORCE_INLINE part_place find_part(const solver *s, contact_work *work, uint32_t at) {
    float *rows = s->contact_rows[work->first_row].lanes;
    return (part_place){&s->manifold_blocks[work->block], work,
                        (contact_terms *)(rows + (size_t)at * contact_row_count(work)), at};
}

enum { RUN_LENGTH = 8 };

/// Parts that share no dynamic body and have the same point capacity. A kernel takes them all through one phase before
/// the next: a whole kernel is too long for a processor to overlap two parts, and too long for its registers.
typedef struct contact_run {
    part_place places[RUN_LENGTH];
    uint32_t count;
    uint32_t lanes; ///< a bit for each lane of a part whose bodies may be moved
} contact_run;

typedef struct contact_part {
    manifold_block *block;
    contact_work *work;
    contact_terms *terms;
    uint32_t at;
    uint32_t lanes;
    uint32_t point_count; ///< a constant wherever a kernel is inlined
} contact_part;

FORCE_INLINE contact_part part_of(const contact_run *run, uint32_t index, uint32_t point_count) {
    part_place place = run->places[index];
    uint32_t at = LANE_WIDTH == BLOCK_LANES ? 0 : place.at;
    return (contact_part){place.block, place.work, place.terms, at, run->lanes, point_count};
}

FORCE_INLINE wide_mask lacks_flags(contact_part part, uint32_t flags) {
    return mask_lacking(part.block->flags + part.at, flags);
}

FORCE_INLINE void add_to_row(contact_part part, block_row row, wide value) {
    store_row(row, part.at, wide_add(load_row(row, part.at), value));
}

FORCE_INLINE void add_to_vector(contact_part part, block_row rows[3], wide3 v) {
    store_vector(rows, part.at, wide3_add(load_vector(rows, part.at), v));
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

FORCE_INLINE const uint32_t *slots_of(contact_part part, int side) {
    return part.block->slots[side] + part.at;
}

FORCE_INLINE wide3 anchor_of(contact_part part, int side) {
    return load_vector(part.block->anchors[side], part.at);
}

/// The velocity, or the small displacement, of B against A at the manifold's centre.
FORCE_INLINE wide_twist gather_relative(contact_part part, const twist *twists) {
    if (part.work->a_is_still) {
        wide_twist b = gather_twists(RECORDS_AT(twists, slots_of(part, 1)));
        return (wide_twist){wide3_add(b.linear, wide3_cross(b.angular, anchor_of(part, 1))), b.angular};
    }
    pair_twist pair = gather_pair(twists, slots_of(part, 0), slots_of(part, 1));
    return (wide_twist){speed_between(pair, anchor_of(part, 0), anchor_of(part, 1)),
                        wide3_sub(pair.angular[1], pair.angular[0])};
}

FORCE_INLINE wide3 normal_of(contact_part part) {
    return load_vector(part.block->normal, part.at);
}

FORCE_INLINE wide3 tangent_of(contact_part part, int which) {
    return which == 0 ? load_vector(part.block->tangent, part.at) : part.terms->bitangent;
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

/// The sum of the points' stored impulses.
FORCE_INLINE wide load_of(contact_part part) {
    wide load = load_row(part.block->impulses[0], part.at);
    UNROLLED
    for (uint32_t i = 1; i < part.point_count; i++) {
        load = wide_add(load, load_row(part.block->impulses[i], part.at));
    }
    return load;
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

/// From a torque between the bodies to their relative spin.
FORCE_INLINE wide_symmetric summed_inverse_inertia(contact_part part) {
    return wide_symmetric_add(part.terms->responses[0].inverse_inertia, part.terms->responses[1].inverse_inertia);
}

/// Gives one body, where it is dynamic, an impulse at the manifold's centre. A lone point passes no torque.
FORCE_INLINE void push_body(solver *s, contact_part part, int side, wide_twist impulse) {
    const wide_response *response = &part.terms->responses[side];
    wide3 torque = wide3_cross(anchor_of(part, side), impulse.linear);
    if (part.point_count > 1) {
        torque = wide3_add(torque, impulse.angular);
    }
    wide_twist change = {wide3_mul(response->inverse_mass, impulse.linear),
                         wide_symmetric_apply(response->inverse_inertia, torque)};
    change_velocities(s, side, slots_of(part, side), part.terms->writable_lanes[side] & part.lanes, change);
}

/// Gives B the impulse, and A its opposite.
FORCE_INLINE void apply_impulse(solver *s, contact_part part, wide_twist impulse) {
    push_body(s, part, 1, impulse);
    if (part.terms->writable_lanes[0] != 0) {
        push_body(s, part, 0, impulse);
    }
}
