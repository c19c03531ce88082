// Kernels that start a step's contacts: their effective masses, and the impulses that they ended the last step with.
#pragma once

#include "solver/contact_rolling.h"

FORCE_INLINE uint8_t lanes_outside(wide_mask mask) {
    return (uint8_t)(mask_bits(mask) ^ PART_LANES);
}

FORCE_INLINE void start_work(contact_part part) {
    uint32_t slots_a = STILL_SLOT;
    for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
        slots_a |= part.block->slots[0][lane];
    }
    part.work->a_is_still = slots_a == STILL_SLOT;
    part.work->hit_lanes = 0;
}

FORCE_INLINE void classify_lanes(contact_part part) {
    contact_terms *terms = part.terms;
    terms->writable_lanes[1] = lanes_outside(mask_lacking(slots_of(part, 1), UINT32_MAX));
    terms->writable_lanes[0] = terms->writable_lanes[1] & mask_bits(lacks_flags(part, MANIFOLD_IMMOVABLE_A));
    terms->rolling_lanes = lanes_outside(lacks_flags(part, MANIFOLD_ROLLING));
    terms->conveyor_lanes = lanes_outside(lacks_flags(part, MANIFOLD_CONVEYOR));
    terms->bouncing_lanes = 0;
}

FORCE_INLINE wide select_splat(wide_mask mask, float a, float b) {
    return wide_select(mask, wide_splat(a), wide_splat(b));
}

FORCE_INLINE void choose_springs(const solver *s, contact_part part, wide *chosen_rate, wide *chosen_scale) {
    wide_mask is_soft = lacks_flags(part, s->stiff_flags);
    wide bias_rate = select_splat(is_soft, s->soft[0].bias_rate, s->stiff[0].bias_rate);
    wide mass_scale = select_splat(is_soft, s->soft[0].mass_scale, s->stiff[0].mass_scale);
    if (s->refinement > 1.0f) {
        wide_mask is_light = lacks_flags(part, MANIFOLD_BURDENED);
        bias_rate =
            wide_select(is_light, bias_rate, select_splat(is_soft, s->soft[1].bias_rate, s->stiff[1].bias_rate));
        mass_scale =
            wide_select(is_light, mass_scale, select_splat(is_soft, s->soft[1].mass_scale, s->stiff[1].mass_scale));
    }
    *chosen_rate = bias_rate;
    *chosen_scale = mass_scale;
}

FORCE_INLINE void gather_body_responses(const solver *s, contact_part part) {
    wide_response *responses = part.terms->responses;
    responses[1] = gather_responses(RECORDS_AT(s->stances, slots_of(part, 1)));
    responses[0] = gather_responses(RECORDS_AT(s->stances, slots_of(part, 0)));
    store_row(part.work->largest_inverse_mass, part.at,
              wide_max(wide3_max_component(responses[0].inverse_mass), wide3_max_component(responses[1].inverse_mass)));
}

/// The relative velocity that a unit impulse along `direction`, at the manifold's centre, causes.
FORCE_INLINE wide_twist unit_response(contact_part part, wide3 direction) {
    const wide_response *responses = part.terms->responses;
    wide3 spin_a = wide_symmetric_apply(responses[0].inverse_inertia, wide3_cross(anchor_of(part, 0), direction));
    wide3 spin_b = wide_symmetric_apply(responses[1].inverse_inertia, wide3_cross(anchor_of(part, 1), direction));
    wide3 inverse_mass = wide3_add(responses[0].inverse_mass, responses[1].inverse_mass);
    wide3 from_spin = wide3_add(wide3_cross(spin_a, anchor_of(part, 0)), wide3_cross(spin_b, anchor_of(part, 1)));
    return (wide_twist){wide3_add(wide3_mul(inverse_mass, direction), from_spin), wide3_add(spin_a, spin_b)};
}

/// A point that is missing, or switched off, has no mass.
FORCE_INLINE point_terms start_point_terms(contact_part part, uint32_t point, wide response) {
    wide_mask exists = mask_and(lacks_flags(part, MANIFOLD_SWITCHED_OFF),
                                wide_greater(load_row(part.block->point_count, part.at), wide_splat((float)point)));
    store_row(part.block->total_impulses[point], part.at, wide_zero());
    return (point_terms){load_row(part.block->separations[point], part.at),
                         wide_select(exists, wide_inverse_or_zero(response), wide_zero())};
}

/// From the symmetric 3x3 response of the pressing motions comes every point's effect on every other.
FORCE_INLINE void prepare_points(contact_part part, wide_twist from_push) {
    contact_terms *terms = part.terms;
    wide3 normal = normal_of(part);
    wide_symmetric inverse_inertia = summed_inverse_inertia(part);
    wide3 from_first_tilt = wide_symmetric_apply(inverse_inertia, tangent_of(part, 0));
    wide3 from_second_tilt = wide_symmetric_apply(inverse_inertia, tangent_of(part, 1));
    terms->twist_mass = wide_inverse_or_zero(wide3_dot(wide_symmetric_apply(inverse_inertia, normal), normal));
    terms->twist_from_pressing = (wide3){wide3_dot(from_push.angular, normal), wide3_dot(from_first_tilt, normal),
                                         wide3_dot(from_second_tilt, normal)};

    pressing pushed = pressing_of(part, from_push);
    wide_symmetric response = {.xx = pushed.push,
                               .xy = pushed.tilt[0],
                               .xz = pushed.tilt[1],
                               .yy = wide3_dot(from_first_tilt, tangent_of(part, 0)),
                               .yz = wide3_dot(from_first_tilt, tangent_of(part, 1)),
                               .zz = wide3_dot(from_second_tilt, tangent_of(part, 1))};
    UNROLLED
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        wide3 unit = {wide_splat(1.0f), load_row(part.block->arms[i][0], part.at),
                      load_row(part.block->arms[i][1], part.at)};
        wide3 caused = wide_symmetric_apply(response, unit);
        pressing motion = {caused.x, {caused.y, caused.z}};
        terms->points[i] = start_point_terms(part, i, at_point(part, motion, i));
        terms->levers[i] = wide_sqrt(wide_add_product(wide_mul(unit.y, unit.y), unit.z, unit.z));
        UNROLLED
        for (uint32_t later = i + 1; later < MAX_MANIFOLD_POINTS; later++) {
            terms->point_coupling[coupling_row(i, later)] = at_point(part, motion, later);
        }
    }
}

/// A matrix of unit trace whose determinant is no more than this is singular.
#define LEAST_SLIDE_DETERMINANT 1e-5f

/// The response to sliding is a 2x2 matrix, and by symmetry also gives how the other impulses cause sliding.
FORCE_INLINE void prepare_sliding(contact_part part) {
    contact_terms *terms = part.terms;
    rubbing rubs[2];
    UNROLLED
    for (int which = 0; which < 2; which++) {
        wide_twist response = unit_response(part, tangent_of(part, which));
        pressing press = pressing_of(part, response);
        rubs[which] = rubbing_of(part, response);
        terms->slide_from_push[which] = press.push;
        if (part.point_count > 1) {
            terms->slide_from_turns[which] = (wide3){press.tilt[0], press.tilt[1], rubs[which].twist};
        }
    }

    // Scaled by its trace, so that no mass overflows. Where locks leave one way to slide, the matrix is singular, and
    // its pseudo-inverse is itself over the square of the trace.
    wide inverse_trace = wide_inverse_or_zero(wide_add(rubs[0].slide[0], rubs[1].slide[1]));
    wide3 scaled = wide3_scale((wide3){rubs[0].slide[0], rubs[0].slide[1], rubs[1].slide[1]}, inverse_trace);
    wide determinant = wide_sub_product(wide_mul(scaled.x, scaled.z), scaled.y, scaled.y);
    wide_mask is_regular = wide_greater(determinant, wide_splat(LEAST_SLIDE_DETERMINANT));
    wide3 inverse = wide3_scale((wide3){scaled.z, wide_negate(scaled.y), scaled.x}, wide_inverse_or_zero(determinant));
    terms->slide_mass = wide3_scale(wide3_select(is_regular, inverse, scaled), inverse_trace);

    wide spread = wide_sqrt(wide_max(wide_sub(wide_splat(0.25f), determinant), wide_zero()));
    terms->slip_mass = wide_div(inverse_trace, wide_add(wide_splat(0.5f), spread)); // over the larger eigenvalue
}

FORCE_INLINE bool may_have_impacts(const solver *s, contact_part part) {
    return mask_bits(wide_is_positive(load_row(part.block->restitution, part.at))) || s->hit_threshold != FLT_MAX;
}

/// Marks the lanes that bounce, and those that are hits, by the approach speed of their fastest points.
FORCE_INLINE void note_impacts(solver *s, contact_part part, wide fastest) {
    wide_mask is_elastic = wide_is_positive(load_row(part.block->restitution, part.at));
    uint32_t bouncing = mask_bits(mask_and(is_elastic, wide_greater(fastest, wide_splat(s->restitution_threshold))));
    uint32_t hitting = mask_bits(wide_greater(fastest, wide_splat(s->hit_threshold)));
    part.terms->bouncing_lanes = (uint8_t)bouncing;
    part.work->hit_lanes |= hitting << part.at;
    if (bouncing) {
        atomic_store_explicit(&s->has_bounces, true, memory_order_relaxed);
    }
    if (hitting) {
        atomic_store_explicit(&s->has_hits, true, memory_order_relaxed);
    }
}

/// Saves how fast each point was closing as the step began, in blocks that may bounce or be reported as hits.
FORCE_INLINE void prepare_impacts(solver *s, contact_part part) {
    if (!may_have_impacts(s, part)) {
        return;
    }
    pressing speeds = pressing_of(part, gather_relative(part, s->start_velocities));
    wide fastest = wide_zero();
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide_mask can_push = wide_is_positive(part.terms->points[i].mass);
        wide approach = wide_select(can_push, wide_negate(at_point(part, speeds, i)), wide_zero());
        store_row(part.work->approach_speeds[i], part.at, approach);
        fastest = wide_max(fastest, approach);
    }

    note_impacts(s, part, fastest);
}

/// Does the part of preparing that is the same for any number of points.
static void start_run(const solver *s, const contact_run *run) {
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, 0);
        if (part.at == 0) {
            start_work(part);
        }
        classify_lanes(part);
        choose_springs(s, part, &part.terms->bias_rate, &part.terms->mass_scale);
        gather_body_responses(s, part);
        part.terms->bitangent = wide3_cross(normal_of(part), tangent_of(part, 0));
    }
}

FORCE_INLINE void prepare(solver *s, const contact_run *run, uint32_t point_count) {
    start_run(s, run);
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        wide_twist from_push = unit_response(part, normal_of(part));
        if (point_count == 1) {
            part.terms->points[0] = start_point_terms(part, 0, wide3_dot(from_push.linear, normal_of(part)));
        } else {
            prepare_points(part, from_push);
        }
    }
    for (uint32_t i = 0; i < run->count; i++) {
        prepare_sliding(part_of(run, i, point_count));
        prepare_impacts(s, part_of(run, i, point_count));
    }
}

/// Scales a stored impulse to this step's length.
FORCE_INLINE wide rescale(const solver *s, contact_part part, block_row row) {
    wide impulse = wide_mul(load_row(row, part.at), wide_splat(s->warm_start_scale));
    store_row(row, part.at, impulse);
    return impulse;
}

FORCE_INLINE wide_twist stored_impulse(const solver *s, contact_part part) {
    wide impulses[MAX_MANIFOLD_POINTS];
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        impulses[i] = rescale(s, part, part.block->impulses[i]);
    }
    rubbing friction;
    friction.slide[0] = rescale(s, part, part.block->friction_impulse[0]);
    friction.slide[1] = rescale(s, part, part.block->friction_impulse[1]);
    friction.twist = rescale(s, part, part.block->twist_impulse);
    return world_impulse(part, sum_points(part, impulses), &friction);
}

FORCE_INLINE void warm_start(solver *s, const contact_run *run, uint32_t point_count) {
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        apply_impulse(s, part, stored_impulse(s, part));
        if (part.terms->rolling_lanes) {
            warm_start_rolling(s, run, i);
        }
    }
}
