// Kernels that iterate on contacts: the soft solve, the relaxation with friction, and the bounce.
#pragma once

#include "solver/contact_rolling.h"

/// The speed at a point, with the effect of the changes that this pass has made at the points before it.
FORCE_INLINE wide speed_at_point(contact_part part, pressing speeds, const wide *changes, uint32_t point) {
    wide speed = at_point(part, speeds, point);
    UNROLLED
    for (uint32_t earlier = 0; earlier < point; earlier++) {
        wide coupling = load_row(part.work->point_coupling[coupling_row(earlier, point)], part.at);
        speed = wide_add_product(speed, coupling, changes[earlier]);
    }
    return speed;
}

/// Pushes overlapping points apart through the contact spring, and lets separate ones close their gap and no more.
FORCE_INLINE void solve(solver *s, contact_part part) {
    const contact_work *work = part.work;
    body_pair velocities = gather_pair(part, s->velocities);
    pressing speeds = pressing_of(part, relative_twist(part, velocities));

    wide changes[MAX_MANIFOLD_POINTS] = {0};
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide separation = load_row(work->separations[i], part.at);
        wide impulse = load_row(part.block->impulses[i], part.at);
        wide mass = load_row(work->point_masses[i], part.at);
        wide_mask is_apart = wide_is_positive(separation);

        wide push_out =
            wide_max(wide_mul(load_row(work->bias_rate, part.at), separation), wide_splat(-s->push_out_speed));
        wide bias = wide_select(is_apart, wide_mul(separation, wide_splat(s->inverse_sub_step)), push_out);
        wide mass_scale = wide_select(is_apart, wide_splat(1.0f), load_row(work->mass_scale, part.at));
        wide impulse_scale = wide_select(is_apart, wide_zero(), load_row(work->impulse_scale, part.at));

        // What does not depend on the earlier points comes first, which keeps the chain through the four short.
        wide settled = wide_sub_product(wide_sub_product(impulse, impulse_scale, impulse), mass, bias);
        wide speed = speed_at_point(part, speeds, changes, i);
        wide next = wide_max(wide_sub_product(settled, wide_mul(mass, mass_scale), speed), wide_zero());
        changes[i] = wide_sub(next, impulse);
        update_row(part, part.block->impulses[i], next);
    }
    apply_impulse(s, part, velocities, world_impulse(part, sum_points(part, changes), NULL));
}

/// Brings the separations up to date with the bodies' motion. After the last sub-step they are the next step's too.
FORCE_INLINE void follow_motion(const solver *s, contact_part part, wide separations[MAX_MANIFOLD_POINTS]) {
    manifold_block *block = part.block;
    body_pair motions = gather_pair(part, s->motions);
    pressing moved = pressing_of(part, relative_twist(part, motions));
    block_row *kept = s->is_last_sub_step ? block->separations : part.work->separations;
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        separations[i] = wide_add(load_row(block->separations[i], part.at), at_point(part, moved, i));
        update_row(part, kept[i], separations[i]);
    }
    if (s->is_last_sub_step) {
        add_to_vector(part, block->drift, wide3_sub(motions.b.linear, motions.a.linear));
        add_to_vector(part, block->turns[0], motions.a.angular);
        add_to_vector(part, block->turns[1], motions.b.angular);
    }
}

/// Resists twist, up to what the points' loads allow at their distances from the centre. Returns the change.
FORCE_INLINE wide resist_twist(contact_part part, wide speed, pressing pressed, const wide *impulses) {
    const contact_work *work = part.work;
    wide3 coupling = load_vector(work->twist_coupling, part.at);
    speed = wide_add(speed, wide3_dot(coupling, (wide3){pressed.push, pressed.tilt[0], pressed.tilt[1]}));

    wide limit = wide_mul(impulses[0], load_row(work->levers[0], part.at));
    UNROLLED
    for (uint32_t i = 1; i < part.point_count; i++) {
        limit = wide_add_product(limit, impulses[i], load_row(work->levers[i], part.at));
    }
    limit = wide_mul(limit, load_row(part.block->friction, part.at));

    wide impulse = load_row(part.block->twist_impulse, part.at);
    wide next = wide_sub_product(impulse, load_row(work->twist_mass, part.at), speed);
    next = wide_min(wide_max(next, wide_negate(limit)), limit);
    update_row(part, part.block->twist_impulse, next);
    return wide_sub(next, impulse);
}

/// Resists sliding with both tangents at once, within a disc of radius `limit`.
FORCE_INLINE void resist_slide(contact_part part, const wide speeds[2], wide limit, wide changes[2]) {
    wide3 mass = load_vector(part.work->slide_mass, part.at);
    wide impulses[2] = {load_row(part.block->friction_impulse[0], part.at),
                        load_row(part.block->friction_impulse[1], part.at)};
    wide next[2] = {wide_sub_product(wide_sub_product(impulses[0], mass.x, speeds[0]), mass.y, speeds[1]),
                    wide_sub_product(wide_sub_product(impulses[1], mass.y, speeds[0]), mass.z, speeds[1])};

    wide length = wide_sqrt(wide_add_product(wide_mul(next[0], next[0]), next[1], next[1]));

    // A contact that slips must oppose its slip exactly, which only the same mass along both tangents gives.
    wide_mask slips = wide_greater(length, limit);
    if (mask_bits(slips)) {
        wide mass_in_slip = load_row(part.work->slip_mass, part.at);
        next[0] = wide_select(slips, wide_sub_product(impulses[0], mass_in_slip, speeds[0]), next[0]);
        next[1] = wide_select(slips, wide_sub_product(impulses[1], mass_in_slip, speeds[1]), next[1]);
        length = wide_sqrt(wide_add_product(wide_mul(next[0], next[0]), next[1], next[1]));
    }
    wide scale = scale_to_limit(length, limit);
    UNROLLED
    for (int which = 0; which < 2; which++) {
        wide kept = wide_mul(next[which], scale);
        update_row(part, part.block->friction_impulse[which], kept);
        changes[which] = wide_sub(kept, impulses[which]);
    }
}

/// Friction, given the speeds from before this pass's change to the pressing impulse. Returns its own change.
FORCE_INLINE rubbing rub(contact_part part, rubbing speeds, pressing pressed, const wide *impulses) {
    rubbing change = {.twist = wide_zero()};
    if (part.work->conveyor_lanes) {
        wide3 surface = load_vector(part.block->surface_velocity, part.at);
        wide_mask moves = wide_is_positive(wide3_dot(surface, surface));
        for (int which = 0; which < 2; which++) {
            wide slip = wide_sub(speeds.slide[which], wide3_dot(surface, tangent_of(part, which)));
            speeds.slide[which] = wide_select(moves, slip, speeds.slide[which]);
        }
    }
    if (part.point_count > 1) {
        change.twist = resist_twist(part, speeds.twist, pressed, impulses);
    }

    const wide causes[4] = {pressed.push, pressed.tilt[0], pressed.tilt[1], change.twist};
    const uint32_t cause_count = part.point_count > 1 ? 4 : 1;
    UNROLLED
    for (uint32_t cause = 0; cause < cause_count; cause++) {
        const block_row *coupling = part.work->slide_coupling[cause];
        speeds.slide[0] = wide_add_product(speeds.slide[0], load_row(coupling[0], part.at), causes[cause]);
        speeds.slide[1] = wide_add_product(speeds.slide[1], load_row(coupling[1], part.at), causes[cause]);
    }
    wide load = sum_points(part, impulses).push;
    resist_slide(part, speeds.slide, wide_mul(load, load_row(part.block->friction, part.at)), change.slide);
    return change;
}

/// Takes back the speed that pushing apart added, by solving rigidly and without it, and applies friction.
FORCE_INLINE void relax(solver *s, contact_part part) {
    wide separations[MAX_MANIFOLD_POINTS];
    follow_motion(s, part, separations);
    body_pair velocities = gather_pair(part, s->velocities);
    wide_twist relative = relative_twist(part, velocities);
    pressing speeds = pressing_of(part, relative);

    wide impulses[MAX_MANIFOLD_POINTS];
    wide changes[MAX_MANIFOLD_POINTS] = {0};
    UNROLLED
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide impulse = load_row(part.block->impulses[i], part.at);
        wide mass = load_row(part.work->point_masses[i], part.at);
        wide bias = wide_mul(wide_max(separations[i], wide_zero()), wide_splat(s->inverse_sub_step));
        wide settled = wide_sub_product(impulse, mass, bias);
        impulses[i] = wide_max(wide_sub_product(settled, mass, speed_at_point(part, speeds, changes, i)), wide_zero());
        changes[i] = wide_sub(impulses[i], impulse);
        update_row(part, part.block->impulses[i], impulses[i]);
        update_row(part, part.block->total_impulses[i],
                   wide_add(load_row(part.block->total_impulses[i], part.at), impulses[i]));
    }

    pressing pressed = sum_points(part, changes);
    rubbing rubbed = rub(part, rubbing_of(part, relative), pressed, impulses);
    apply_impulse(s, part, velocities, world_impulse(part, pressed, &rubbed));
    if (part.work->rolling_lanes) {
        resist_rolling(s, part.work, part.at, part.lanes);
    }
}

/// Enough for a box that lands flat to leave flat.
enum { BOUNCE_ITERATIONS = 8 };

/// Sends each point that was struck off at its restitution times its approach speed. This impulse is over in an
/// instant, so it is no guess for the next step's.
FORCE_INLINE void bounce(solver *s, contact_part part) {
    const contact_work *work = part.work;
    part.lanes &= work->bouncing_lanes >> part.at;
    if (part.lanes == 0) {
        return;
    }
    body_pair velocities = gather_pair(part, s->velocities);
    pressing speeds = pressing_of(part, relative_twist(part, velocities));
    wide restitution = load_row(part.block->restitution, part.at);

    wide masses[MAX_MANIFOLD_POINTS];
    wide excess_speeds[MAX_MANIFOLD_POINTS];
    wide impulses[MAX_MANIFOLD_POINTS];
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide approach = load_row(work->approach_speeds[i], part.at);
        wide_mask is_fast =
            mask_and(wide_is_positive(restitution), wide_greater(approach, wide_splat(s->restitution_threshold)));
        wide_mask was_struck = mask_and(is_fast, wide_is_positive(load_row(part.block->total_impulses[i], part.at)));
        masses[i] = wide_select(was_struck, load_row(work->point_masses[i], part.at), wide_zero());
        excess_speeds[i] = wide_sub_product(at_point(part, speeds, i), restitution, approach);
        impulses[i] = wide_zero();
    }

    for (uint32_t iteration = 0; iteration < (part.point_count > 1 ? BOUNCE_ITERATIONS : 1); iteration++) {
        for (uint32_t i = 0; i < part.point_count; i++) {
            wide excess = excess_speeds[i];
            for (uint32_t other = 0; other < part.point_count; other++) {
                if (other != i) {
                    const float *coupling = work->point_coupling[coupling_row(min_u32(i, other), max_u32(i, other))];
                    excess = wide_add_product(excess, load_row(coupling, part.at), impulses[other]);
                }
            }
            impulses[i] = wide_max(wide_negate(wide_mul(masses[i], excess)), wide_zero());
        }
    }

    for (uint32_t i = 0; i < part.point_count; i++) {
        update_row(part, part.block->total_impulses[i],
                   wide_add(load_row(part.block->total_impulses[i], part.at), impulses[i]));
    }
    apply_impulse(s, part, velocities, world_impulse(part, sum_points(part, impulses), NULL));
}
