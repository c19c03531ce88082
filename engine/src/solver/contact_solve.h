// Kernels that iterate on contacts: the soft solve, and the relaxation with friction.
#pragma once

#include "solver/contact_rolling.h"

/// The speed at a point, with the effect of the changes that this pass has made at the points before it.
FORCE_INLINE wide speed_at_point(contact_part part, pressing speeds, const wide *changes, uint32_t point) {
    wide speed = at_point(part, speeds, point);
    UNROLLED
    for (uint32_t earlier = 0; earlier < point; earlier++) {
        speed = wide_add_product(speed, part.terms->point_coupling[coupling_row(earlier, point)], changes[earlier]);
    }
    return speed;
}

/// Pushes overlapping points apart through the contact spring, and lets separate ones close their gap and no more.
/// Returns the change of impulse.
FORCE_INLINE pressing press_softly(const solver *s, contact_part part, pressing speeds) {
    const contact_terms *terms = part.terms;
    wide changes[MAX_MANIFOLD_POINTS] = {0};
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        point_terms point = terms->points[i];
        wide impulse = load_row(part.block->impulses[i], part.at);

        // The spring's rate is below the sub-steps', so the greater of the two is right on both sides of zero.
        wide bias = wide_max(wide_mul(point.separation, wide_splat(s->inverse_sub_step)),
                             wide_max(wide_mul(point.separation, terms->bias_rate), wide_splat(-s->push_out_speed)));
        wide share = wide_select(wide_is_positive(point.separation), wide_splat(1.0f), terms->mass_scale);

        // What does not depend on the earlier points comes first, which keeps the chain through the four short.
        wide settled = wide_sub_product(wide_mul(share, impulse), point.mass, bias);
        wide speed = speed_at_point(part, speeds, changes, i);
        wide next = wide_max(wide_sub_product(settled, wide_mul(point.mass, share), speed), wide_zero());
        changes[i] = wide_sub(next, impulse);
        store_row(part.block->impulses[i], part.at, next);
    }
    return sum_points(part, changes);
}

FORCE_INLINE void solve(solver *s, const contact_run *run, uint32_t point_count) {
    pressing speeds[RUN_LENGTH];
    pressing changes[RUN_LENGTH];
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        speeds[i] = pressing_of(part, gather_relative(part, s->velocities));
    }
    for (uint32_t i = 0; i < run->count; i++) {
        changes[i] = press_softly(s, part_of(run, i, point_count), speeds[i]);
    }
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        apply_impulse(s, part, world_impulse(part, changes[i], NULL));
    }
}

/// Brings the separations up to date with the bodies' motion.
FORCE_INLINE void follow_motion(const solver *s, contact_part part) {
    pressing moved = pressing_of(part, gather_relative(part, s->motions));
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        part.terms->points[i].separation =
            wide_add(load_row(part.block->separations[i], part.at), at_point(part, moved, i));
    }
}

/// The separations that a step ends with are the next one's, and its motion is charged to the manifold's budget.
static void carry_over(const solver *s, const contact_run *run, uint32_t point_count) {
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        for (uint32_t point = 0; point < point_count; point++) {
            store_row(part.block->separations[point], part.at, part.terms->points[point].separation);
        }
        pair_twist motions = gather_pair(s->motions, slots_of(part, 0), slots_of(part, 1));
        add_to_vector(part, part.block->drift, motions.linear);
        add_to_vector(part, part.block->turns[0], motions.angular[0]);
        add_to_vector(part, part.block->turns[1], motions.angular[1]);
    }
}

/// Resists twist, up to what the points' loads allow at their distances from the centre. Returns the change.
FORCE_INLINE wide resist_twist(contact_part part, wide speed, pressing pressed) {
    const contact_terms *terms = part.terms;
    speed =
        wide_add(speed, wide3_dot(terms->twist_from_pressing, (wide3){pressed.push, pressed.tilt[0], pressed.tilt[1]}));

    wide limit = wide_mul(load_row(part.block->impulses[0], part.at), terms->levers[0]);
    UNROLLED
    for (uint32_t i = 1; i < part.point_count; i++) {
        limit = wide_add_product(limit, load_row(part.block->impulses[i], part.at), terms->levers[i]);
    }
    limit = wide_mul(limit, load_row(part.block->friction, part.at));

    wide impulse = load_row(part.block->twist_impulse, part.at);
    wide next = wide_sub_product(impulse, terms->twist_mass, speed);
    next = wide_min(wide_max(next, wide_negate(limit)), limit);
    store_row(part.block->twist_impulse, part.at, next);
    return wide_sub(next, impulse);
}

/// Resists sliding with both tangents at once, within a disc of radius `limit`.
FORCE_INLINE void resist_slide(contact_part part, const wide speeds[2], wide limit, wide changes[2]) {
    wide3 mass = part.terms->slide_mass;
    wide impulses[2] = {load_row(part.block->friction_impulse[0], part.at),
                        load_row(part.block->friction_impulse[1], part.at)};
    wide next[2] = {wide_sub_product(wide_sub_product(impulses[0], mass.x, speeds[0]), mass.y, speeds[1]),
                    wide_sub_product(wide_sub_product(impulses[1], mass.y, speeds[0]), mass.z, speeds[1])};

    wide length = wide_sqrt(wide_add_product(wide_mul(next[0], next[0]), next[1], next[1]));

    // A contact that slips must oppose its slip exactly, which only the same mass along both tangents gives.
    wide_mask slips = wide_greater(length, limit);
    if (mask_bits(slips)) {
        wide mass_in_slip = part.terms->slip_mass;
        next[0] = wide_select(slips, wide_sub_product(impulses[0], mass_in_slip, speeds[0]), next[0]);
        next[1] = wide_select(slips, wide_sub_product(impulses[1], mass_in_slip, speeds[1]), next[1]);
        length = wide_sqrt(wide_add_product(wide_mul(next[0], next[0]), next[1], next[1]));
    }
    wide scale = scale_to_limit(length, limit);
    UNROLLED
    for (int which = 0; which < 2; which++) {
        wide kept = wide_mul(next[which], scale);
        store_row(part.block->friction_impulse[which], part.at, kept);
        changes[which] = wide_sub(kept, impulses[which]);
    }
}

/// Friction, given the speeds from before this pass's change to the pressing impulse. Returns its own change.
FORCE_INLINE rubbing rub(contact_part part, rubbing speeds, pressing pressed) {
    rubbing change = {.twist = wide_zero()};
    if (part.terms->conveyor_lanes) {
        wide3 surface = load_vector(part.block->surface_velocity, part.at);
        wide_mask moves = wide_is_positive(wide3_dot(surface, surface));
        for (int which = 0; which < 2; which++) {
            wide slip = wide_sub(speeds.slide[which], wide3_dot(surface, tangent_of(part, which)));
            speeds.slide[which] = wide_select(moves, slip, speeds.slide[which]);
        }
    }
    if (part.point_count > 1) {
        change.twist = resist_twist(part, speeds.twist, pressed);
    }

    UNROLLED
    for (int which = 0; which < 2; which++) {
        wide caused = wide_mul(part.terms->slide_from_push[which], pressed.push);
        if (part.point_count > 1) {
            wide3 turns = {pressed.tilt[0], pressed.tilt[1], change.twist};
            caused = wide_add(caused, wide3_dot(part.terms->slide_from_turns[which], turns));
        }
        speeds.slide[which] = wide_add(speeds.slide[which], caused);
    }
    resist_slide(part, speeds.slide, wide_mul(load_of(part), load_row(part.block->friction, part.at)), change.slide);
    return change;
}

/// Takes back the speed that pushing apart added, by solving rigidly and without it. Returns the change of impulse.
FORCE_INLINE pressing press_rigidly(const solver *s, contact_part part, pressing speeds) {
    wide changes[MAX_MANIFOLD_POINTS] = {0};
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide impulse = load_row(part.block->impulses[i], part.at);
        wide mass = part.terms->points[i].mass;
        wide bias = wide_mul(wide_max(part.terms->points[i].separation, wide_zero()), wide_splat(s->inverse_sub_step));
        wide settled = wide_sub_product(impulse, mass, bias);
        wide next = wide_max(wide_sub_product(settled, mass, speed_at_point(part, speeds, changes, i)), wide_zero());
        changes[i] = wide_sub(next, impulse);
        store_row(part.block->impulses[i], part.at, next);
        add_to_row(part, part.block->total_impulses[i], next);
    }
    return sum_points(part, changes);
}

FORCE_INLINE void relax(solver *s, const contact_run *run, uint32_t point_count) {
    pressing presses[RUN_LENGTH]; // speeds at first, like the next, and then changes of impulse
    rubbing rubs[RUN_LENGTH];
    for (uint32_t i = 0; i < run->count; i++) {
        follow_motion(s, part_of(run, i, point_count));
    }
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        wide_twist relative = gather_relative(part, s->velocities);
        presses[i] = pressing_of(part, relative);
        rubs[i] = rubbing_of(part, relative);
    }
    for (uint32_t i = 0; i < run->count; i++) {
        presses[i] = press_rigidly(s, part_of(run, i, point_count), presses[i]);
    }
    for (uint32_t i = 0; i < run->count; i++) {
        rubs[i] = rub(part_of(run, i, point_count), rubs[i], presses[i]);
    }
    for (uint32_t i = 0; i < run->count; i++) {
        contact_part part = part_of(run, i, point_count);
        apply_impulse(s, part, world_impulse(part, presses[i], &rubs[i]));
        if (part.terms->rolling_lanes) {
            resist_rolling(s, run, i);
        }
    }
    if (s->is_last_sub_step) {
        carry_over(s, run, point_count);
    }
}
