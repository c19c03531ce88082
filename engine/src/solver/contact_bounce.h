// The kernel of restitution: one late pass over the contacts that were struck.
#pragma once

#include "solver/contact_part.h"

/// Enough for a box that lands flat to leave flat.
enum { BOUNCE_ITERATIONS = 8 };

FORCE_INLINE wide_mask was_struck(const solver *s, contact_part part, uint32_t point) {
    wide_mask is_elastic = wide_is_positive(load_row(part.block->restitution, part.at));
    wide_mask is_fast =
        wide_greater(load_row(part.work->approach_speeds[point], part.at), wide_splat(s->restitution_threshold));
    return mask_and(mask_and(is_elastic, is_fast),
                    wide_is_positive(load_row(part.block->total_impulses[point], part.at)));
}

/// Sends each point that was struck off at its restitution times its approach speed. This impulse is over in an
/// instant, so it is no guess for the next step's.
FORCE_INLINE void bounce_part(solver *s, contact_part part) {
    const contact_terms *terms = part.terms;
    part.lanes &= terms->bouncing_lanes;
    if (part.lanes == 0) {
        return;
    }
    pressing speeds = pressing_of(part, gather_relative(part, s->velocities));
    wide restitution = load_row(part.block->restitution, part.at);

    wide masses[MAX_MANIFOLD_POINTS];
    wide excess_speeds[MAX_MANIFOLD_POINTS];
    wide impulses[MAX_MANIFOLD_POINTS];
    for (uint32_t i = 0; i < part.point_count; i++) {
        wide approach = load_row(part.work->approach_speeds[i], part.at);
        masses[i] = wide_select(was_struck(s, part, i), terms->points[i].mass, wide_zero());
        excess_speeds[i] = wide_sub_product(at_point(part, speeds, i), restitution, approach);
        impulses[i] = wide_zero();
    }

    for (uint32_t iteration = 0; iteration < (part.point_count > 1 ? BOUNCE_ITERATIONS : 1); iteration++) {
        for (uint32_t i = 0; i < part.point_count; i++) {
            wide excess = excess_speeds[i];
            for (uint32_t other = 0; other < part.point_count; other++) {
                if (other != i) {
                    wide coupling = terms->point_coupling[coupling_row(min_u32(i, other), max_u32(i, other))];
                    excess = wide_add_product(excess, coupling, impulses[other]);
                }
            }
            impulses[i] = wide_max(wide_negate(wide_mul(masses[i], excess)), wide_zero());
        }
    }

    for (uint32_t i = 0; i < part.point_count; i++) {
        add_to_row(part, part.block->total_impulses[i], impulses[i]);
    }
    apply_impulse(s, part, world_impulse(part, sum_points(part, impulses), NULL));
}

FORCE_INLINE void bounce(solver *s, const contact_run *run, uint32_t point_count) {
    for (uint32_t i = 0; i < run->count; i++) {
        bounce_part(s, part_of(run, i, point_count));
    }
}
