// Closest points on line segments.
#pragma once

#include "math/vector.h"

/// m^2. A segment shorter than the root of this is a point.
#define POINT_LENGTH_SQUARED 1e-18f

typedef struct segment {
    vec3 start;
    vec3 along; ///< from its start to its end
} segment;

typedef struct segment_fractions {
    float a, b;
} segment_fractions;

FORCE_INLINE segment segment_between(vec3 start, vec3 end) {
    return (segment){start, vec3_sub(end, start)};
}

FORCE_INLINE vec3 segment_point(segment s, float fraction) {
    return vec3_add_scaled(s.start, s.along, fraction);
}

/// How far along a segment it comes closest to a point, from 0 to 1.
FORCE_INLINE float closest_fraction(segment s, vec3 point) {
    float length_squared = max_f(vec3_length_squared(s.along), POINT_LENGTH_SQUARED);
    return clamp_f(vec3_dot(vec3_sub(point, s.start), s.along) / length_squared, 0.0f, 1.0f);
}

/// Where two segments come closest. Either may be a point, and they may be parallel.
FORCE_INLINE segment_fractions closest_fractions(segment a, segment b) {
    // Cross products keep their precision as the segments turn parallel, where differences of dot products lose it.
    vec3 across = vec3_cross(a.along, b.along);
    float numerator = vec3_dot(vec3_cross(vec3_sub(b.start, a.start), b.along), across);
    float on_line = numerator / max_f(vec3_length_squared(across), FLT_MIN);
    float on_b = closest_fraction(b, segment_point(a, clamp_f(on_line, 0.0f, 1.0f)));
    return (segment_fractions){closest_fraction(a, segment_point(b, on_b)), on_b};
}
