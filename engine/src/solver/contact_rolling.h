// Rolling resistance: a limited torque against the relative spin. Few contacts have it, so it is a pass of its own over
// just their lanes, and is not inlined.
#pragma once

#include "solver/contact_part.h"

FORCE_INLINE contact_part rolling_part(const solver *s, contact_work *work, uint32_t at, uint32_t lanes) {
    return some_lanes(s, work, at, lanes & (uint32_t)work->rolling_lanes >> at);
}

/// Stores the new impulse, and applies its change from `applied`.
FORCE_INLINE void set_rolling_impulse(solver *s, contact_part part, body_pair velocities, wide3 applied, wide3 next) {
    update_row(part, part.block->rolling_impulse[0], next.x);
    update_row(part, part.block->rolling_impulse[1], next.y);
    update_row(part, part.block->rolling_impulse[2], next.z);
    apply_impulse(s, part, velocities, (wide_twist){wide3_splat(VEC3_ZERO), wide3_sub(next, applied)});
}

static void warm_start_rolling(solver *s, contact_work *work, uint32_t at, uint32_t lanes) {
    contact_part part = rolling_part(s, work, at, lanes);
    wide3 impulse = wide3_scale(load_vector(part.block->rolling_impulse, at), wide_splat(s->warm_start_scale));
    set_rolling_impulse(s, part, gather_pair(part, s->velocities), wide3_splat(VEC3_ZERO), impulse);
}

static void resist_rolling(solver *s, contact_work *work, uint32_t at, uint32_t lanes) {
    contact_part part = rolling_part(s, work, at, lanes);
    body_pair velocities = gather_pair(part, s->velocities);
    wide3 spin = wide3_sub(velocities.b.angular, velocities.a.angular);
    wide mass =
        wide_mul(wide3_dot(spin, spin), wide_inverse_or_zero(wide3_dot(spin, unit_torque_response(part, spin))));
    wide3 impulse = load_vector(part.block->rolling_impulse, at);
    wide3 next = wide3_sub(impulse, wide3_scale(spin, mass));

    wide load = wide_zero();
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        load = wide_add(load, load_row(part.block->impulses[i], at));
    }
    wide limit = wide_mul(load, load_row(part.block->rolling_limit, at));
    set_rolling_impulse(s, part, velocities, impulse, wide3_scale(next, scale_to_limit(wide3_length(next), limit)));
}
