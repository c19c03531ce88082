// Rays against one convex shape, in the frame of its body.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

typedef struct ray_hit {
    float fraction;
    vec3 normal;
} ray_hit;

/// Finds where `origin + fraction * translation` enters the shape, for a fraction from 0 to 1.
/// A ray that starts inside, or has no length, misses.
bool cn_cast_ray(const cairn_geometry *geometry, vec3 origin, vec3 translation, ray_hit *hit);
