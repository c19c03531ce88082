// Sweeping one convex shape along a line at another. Everything is in the frame of A's body.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

typedef struct cast_hit {
    float fraction; ///< 0 if they overlap from the start
    vec3 point;     ///< on A
    vec3 normal;    ///< from A to B; zero if they overlap from the start
} cast_hit;

/// Finds when B, moving by `fraction * translation` for a fraction from 0 to 1, first touches A. It stops at most a
/// tenth of a millimetre short, and a B that only slides along A or leaves it misses. A may be a plane or a triangle,
/// either side of which counts, and B a proxy.
bool cn_cast_convex(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, vec3 translation,
                    cast_hit *hit);
