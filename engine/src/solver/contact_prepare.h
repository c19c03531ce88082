// Kernels that start a step's contacts: their effective masses, and the impulses that they ended the last step with.
#pragma once

#include "solver/contact_rolling.h"

/// Notes which lanes may be written to, and chooses each one's spring.
FORCE_INLINE void classify_lanes(const solver *s, contact_part part) {
    contact_work *work = part.work;
    uint32_t writable[2] = {0, 0};
    uint32_t slots_a = STILL_SLOT;
    uint32_t any_flags = 0;
    for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
        uint32_t flags = part.block->flags[lane];
        bool is_used = part.block->slots[1][lane] != STILL_SLOT;
        writable[0] |= (uint32_t)(is_used & !(flags & MANIFOLD_IMMOVABLE_A)) << lane;
        writable[1] |= (uint32_t)is_used << lane;
        slots_a |= part.block->slots[0][lane];
        any_flags |= flags;
        work->point_counts[lane] = flags & MANIFOLD_SWITCHED_OFF ? 0.0f : part.block->point_count[lane];

        const softness *spring = &(flags & s->stiff_flags ? s->stiff : s->soft)[(flags & MANIFOLD_BURDENED) != 0];
        work->bias_rate[lane] = spring->bias_rate;
        work->mass_scale[lane] = spring->mass_scale;
        work->impulse_scale[lane] = spring->impulse_scale;
    }
    work->writable_lanes[0] = writable[0];
    work->writable_lanes[1] = writable[1];
    work->a_is_still = slots_a == STILL_SLOT;
    work->bouncing_lanes = work->hit_lanes = 0;
    work->rolling_lanes = any_flags & MANIFOLD_ROLLING ? lanes_with_flag(part.block, MANIFOLD_ROLLING) : 0;
    work->conveyor_lanes = any_flags & MANIFOLD_CONVEYOR ? lanes_with_flag(part.block, MANIFOLD_CONVEYOR) : 0;
}

FORCE_INLINE void gather_response(const solver *s, contact_part part, int side) {
    gather_responses(s->responses, part.block->slots[side] + part.at, part.work->inverse_mass[side],
                     part.work->inverse_inertia[side], part.at);
}

/// The relative velocity that a unit impulse along `direction`, at the manifold's centre, causes.
FORCE_INLINE wide_twist unit_response(contact_part part, wide3 direction) {
    wide3 anchor_a = load_vector(part.block->anchors[0], part.at);
    wide3 anchor_b = load_vector(part.block->anchors[1], part.at);
    wide3 spin_a = wide_symmetric_apply(inverse_inertia_of(part, 0), wide3_cross(anchor_a, direction));
    wide3 spin_b = wide_symmetric_apply(inverse_inertia_of(part, 1), wide3_cross(anchor_b, direction));
    wide3 inverse_mass =
        wide3_add(load_vector(part.work->inverse_mass[0], part.at), load_vector(part.work->inverse_mass[1], part.at));
    wide3 from_spin = wide3_add(wide3_cross(spin_a, anchor_a), wide3_cross(spin_b, anchor_b));
    return (wide_twist){wide3_add(wide3_mul(inverse_mass, direction), from_spin), wide3_add(spin_a, spin_b)};
}

FORCE_INLINE void store_point_mass(contact_part part, uint32_t point, wide response) {
    wide_mask exists = wide_greater(load_row(part.work->point_counts, part.at), wide_splat((float)point));
    store_row(part.work->point_masses[point], part.at,
              wide_select(exists, wide_inverse_or_zero(response), wide_zero()));
}

/// From the symmetric 3x3 response of the pressing motions comes every point's effect on every other.
FORCE_INLINE void prepare_points(contact_part part, pressing from_push) {
    contact_work *work = part.work;
    wide3 from_first_tilt = unit_torque_response(part, tangent_of(part, 0));
    wide3 from_second_tilt = unit_torque_response(part, tangent_of(part, 1));
    wide_symmetric response = {.xx = from_push.push,
                               .xy = from_push.tilt[0],
                               .xz = from_push.tilt[1],
                               .yy = wide3_dot(from_first_tilt, tangent_of(part, 0)),
                               .yz = wide3_dot(from_first_tilt, tangent_of(part, 1)),
                               .zz = wide3_dot(from_second_tilt, tangent_of(part, 1))};
    UNROLLED
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        wide3 unit = {wide_splat(1.0f), load_row(part.block->arms[i][0], part.at),
                      load_row(part.block->arms[i][1], part.at)};
        wide3 caused = wide_symmetric_apply(response, unit);
        pressing motion = {caused.x, {caused.y, caused.z}};
        store_point_mass(part, i, at_point(part, motion, i));
        store_row(work->levers[i], part.at, wide_sqrt(wide_add_product(wide_mul(unit.y, unit.y), unit.z, unit.z)));
        UNROLLED
        for (uint32_t later = i + 1; later < MAX_MANIFOLD_POINTS; later++) {
            store_row(work->point_coupling[coupling_row(i, later)], part.at, at_point(part, motion, later));
        }
    }

    wide3 normal = normal_of(part);
    store_row(work->twist_coupling[1], part.at, wide3_dot(from_first_tilt, normal));
    store_row(work->twist_coupling[2], part.at, wide3_dot(from_second_tilt, normal));
    store_row(work->twist_mass, part.at, wide_inverse_or_zero(wide3_dot(unit_torque_response(part, normal), normal)));
}

/// The response to sliding is a 2x2 matrix, and by symmetry also gives how the other impulses cause sliding.
FORCE_INLINE void prepare_sliding(contact_part part) {
    contact_work *work = part.work;
    rubbing rubs[2];
    UNROLLED
    for (int which = 0; which < 2; which++) {
        wide_twist response = unit_response(part, tangent_of(part, which));
        pressing press = pressing_of(part, response);
        rubs[which] = rubbing_of(part, response);
        store_row(work->slide_coupling[0][which], part.at, press.push);
        if (part.point_count > 1) {
            store_row(work->slide_coupling[1][which], part.at, press.tilt[0]);
            store_row(work->slide_coupling[2][which], part.at, press.tilt[1]);
            store_row(work->slide_coupling[3][which], part.at, rubs[which].twist);
        }
    }

    // Scaled by its trace, so that no mass overflows. Where locks leave one way to slide, the matrix is singular, and
    // its pseudo-inverse is itself over the square of the trace.
    wide inverse_trace = wide_inverse_or_zero(wide_add(rubs[0].slide[0], rubs[1].slide[1]));
    wide3 scaled = wide3_scale((wide3){rubs[0].slide[0], rubs[0].slide[1], rubs[1].slide[1]}, inverse_trace);
    wide determinant = wide_sub_product(wide_mul(scaled.x, scaled.z), scaled.y, scaled.y);
    wide_mask is_regular = wide_greater(determinant, wide_splat(1e-5f));
    wide3 inverse = wide3_scale((wide3){scaled.z, wide_negate(scaled.y), scaled.x}, wide_inverse_or_zero(determinant));
    store_vector(work->slide_mass, part.at, wide3_scale(wide3_select(is_regular, inverse, scaled), inverse_trace));

    wide spread = wide_sqrt(wide_max(wide_sub(wide_splat(0.25f), determinant), wide_zero()));
    store_row(work->slip_mass, part.at,
              wide_div(inverse_trace, wide_add(wide_splat(0.5f), spread))); // over the larger eigenvalue
}

/// Saves how fast each point was closing as the step began, in blocks that may bounce or be reported as hits.
FORCE_INLINE void prepare_impacts(solver *s, contact_part part) {
    wide_mask is_elastic = wide_is_positive(load_row(part.block->restitution, part.at));
    if (!mask_bits(is_elastic) && s->hit_threshold == FLT_MAX) {
        return;
    }
    pressing speeds = pressing_of(part, relative_twist(part, gather_pair(part, s->start_velocities)));
    wide fastest = wide_zero();
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide_mask can_push = wide_is_positive(load_row(part.work->point_masses[i], part.at));
        wide approach = wide_select(can_push, wide_negate(at_point(part, speeds, i)), wide_zero());
        store_row(part.work->approach_speeds[i], part.at, approach);
        fastest = wide_max(fastest, approach);
    }

    uint32_t bouncing = mask_bits(mask_and(is_elastic, wide_greater(fastest, wide_splat(s->restitution_threshold))));
    uint32_t hitting = mask_bits(wide_greater(fastest, wide_splat(s->hit_threshold)));
    part.work->bouncing_lanes |= bouncing << part.at;
    part.work->hit_lanes |= hitting << part.at;
    if (bouncing) {
        atomic_store_explicit(&s->has_bounces, true, memory_order_relaxed);
    }
    if (hitting) {
        atomic_store_explicit(&s->has_hits, true, memory_order_relaxed);
    }
}

FORCE_INLINE void prepare(solver *s, contact_part part) {
    if (part.at == 0) {
        classify_lanes(s, part);
    }
    gather_response(s, part, 0);
    gather_response(s, part, 1);
    store_vector(part.work->bitangent, part.at, wide3_cross(normal_of(part), tangent_of(part, 0)));

    wide_twist from_push = unit_response(part, normal_of(part));
    if (part.point_count == 1) {
        store_point_mass(part, 0, wide3_dot(from_push.linear, normal_of(part)));
    } else {
        prepare_points(part, pressing_of(part, from_push));
        store_row(part.work->twist_coupling[0], part.at, wide3_dot(from_push.angular, normal_of(part)));
    }
    prepare_sliding(part);
    prepare_impacts(s, part);

    for (uint32_t i = 0; i < part.point_count; i++) {
        store_row(part.work->separations[i], part.at, load_row(part.block->separations[i], part.at));
        store_row(part.block->total_impulses[i], part.at, wide_zero());
    }
}

/// Scales a stored impulse to this step's length.
FORCE_INLINE wide rescale(const solver *s, contact_part part, block_row row) {
    wide impulse = wide_mul(load_row(row, part.at), wide_splat(s->warm_start_scale));
    update_row(part, row, impulse);
    return impulse;
}

FORCE_INLINE void warm_start(solver *s, contact_part part) {
    wide impulses[MAX_MANIFOLD_POINTS];
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        impulses[i] = rescale(s, part, part.block->impulses[i]);
    }
    rubbing friction;
    friction.slide[0] = rescale(s, part, part.block->friction_impulse[0]);
    friction.slide[1] = rescale(s, part, part.block->friction_impulse[1]);
    friction.twist = rescale(s, part, part.block->twist_impulse);
    apply_impulse(s, part, gather_pair(part, s->velocities),
                  world_impulse(part, sum_points(part, impulses), &friction));
    if (part.work->rolling_lanes) {
        warm_start_rolling(s, part.work, part.at, part.lanes);
    }
}
