// Rolling resistance: a limited torque against the relative spin. Few contacts have it, so it is a phase of its own,
// and is not inlined.
#pragma once

#include "solver/contact_part.h"

FORCE_INLINE contact_part rolling_part(const contact_run *run, uint32_t index) {
    contact_part part = part_of(run, index, MAX_MANIFOLD_POINTS);
    part.lanes &= part.terms->rolling_lanes;
    return part;
}

/// Stores the new impulse, and applies its change from `applied`.
FORCE_INLINE void set_rolling_impulse(solver *s, contact_part part, wide3 applied, wide3 next) {
    wide3 stored = load_vector(part.block->rolling_impulse, part.at);
    store_vector(part.block->rolling_impulse, part.at, wide3_select(lacks_flags(part, MANIFOLD_ROLLING), stored, next));
    apply_impulse(s, part, (wide_twist){wide3_splat(VEC3_ZERO), wide3_sub(next, applied)});
}

static void warm_start_rolling(solver *s, const contact_run *run, uint32_t index) {
    contact_part part = rolling_part(run, index);
    wide3 impulse = wide3_scale(load_vector(part.block->rolling_impulse, part.at), wide_splat(s->warm_start_scale));
    set_rolling_impulse(s, part, wide3_splat(VEC3_ZERO), impulse);
}

static void resist_rolling(solver *s, const contact_run *run, uint32_t index) {
    contact_part part = rolling_part(run, index);
    wide3 spin = gather_relative(part, s->velocities).angular;
    wide3 response = wide_symmetric_apply(summed_inverse_inertia(part), spin);
    wide mass = wide_mul(wide3_dot(spin, spin), wide_inverse_or_zero(wide3_dot(spin, response)));
    wide3 impulse = load_vector(part.block->rolling_impulse, part.at);
    wide3 next = wide3_sub(impulse, wide3_scale(spin, mass));

    wide limit = wide_mul(load_of(part), load_row(part.block->rolling_limit, part.at));
    set_rolling_impulse(s, part, impulse, wide3_scale(next, scale_to_limit(wide3_length(next), limit)));
}
