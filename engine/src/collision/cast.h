// Sweeping one convex shape along a line at another. Everything is in the frame of A's body.
#pragma once

#include "collision/placed.h"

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

/// A cast_hit in doubles.
typedef struct placed_hit {
    double fraction;
    dvec3 point, normal;
} placed_hit;

/// The same for shapes that have been placed in any one frame. A miss may spoil `hit`.
bool cn_cast_placed(const placed_convex *a, const placed_convex *b, dvec3 translation, placed_hit *hit);

/// Rounds down, so that a long cast does not end inside.
static inline float narrow_fraction(double fraction) {
    float nearest = (float)fraction;
    return (double)nearest > fraction ? nearest * (1.0f - 0.5f * FLT_EPSILON) : nearest;
}
