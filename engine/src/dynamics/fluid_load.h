// What water and wind do to one body, at its present pose and velocity.
#pragma once

#include "state/world.h"

/// Along the world's axes, and about the centre of mass.
typedef struct fluid_load {
    vec3 force, torque;

    // Bounds on how fast those change with the velocities, from which a step knows whether it can follow them.
    vec3 linear_resistance;  ///< N s/m, along each of the world's axes
    vec3 angular_resistance; ///< N m s, about each of the body's principal axes
    bool is_wet;
} fluid_load;

/// Of an awake dynamic body, for a step of `time_step`. False if neither water nor wind reaches it.
bool cn_find_fluid_load(const world *w, const body *b, float time_step, fluid_load *load);

/// Under `water`, which may be null.
cairn_submersion cn_find_submersion(const world *w, const body *b, const cairn_water_def *water);

static inline bool feels_fluid(const shape *s, uint64_t mask_bits) {
    return (s->category_bits & mask_bits) && !(s->flags & SHAPE_SENSOR);
}

static inline const cairn_water_def *water_of(const world *w) {
    return w->state.water.count > 0 ? w->state.water.data : NULL;
}

static inline const cairn_wind_def *wind_of(const world *w) {
    return w->state.wind.count > 0 ? w->state.wind.data : NULL;
}
