// Vectors and turns in the plane z = 0, where planar worlds lie.
#pragma once

#include "math/vector.h"

typedef cairn_vec2 vec2;

static inline vec2 vec2_add(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_negate(vec2 v) {
    return (vec2){-v.x, -v.y};
}

static inline vec2 vec2_scale(vec2 v, float scale) {
    return (vec2){v.x * scale, v.y * scale};
}

/// a + b * scale
static inline vec2 vec2_add_scaled(vec2 a, vec2 b, float scale) {
    return vec2_add(a, vec2_scale(b, scale));
}

static inline float vec2_dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` is anticlockwise from `a`.
static inline float vec2_cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

/// A quarter turn clockwise, which takes an edge of an anticlockwise outline to its outward normal.
static inline vec2 vec2_right(vec2 v) {
    return (vec2){v.y, -v.x};
}

static inline vec2 vec2_left(vec2 v) {
    return (vec2){-v.y, v.x};
}

static inline vec2 vec2_normalize_or(vec2 v, vec2 fallback) {
    float length_squared = vec2_dot(v, v);
    return length_squared > 1e-30f ? vec2_scale(v, 1.0f / sqrtf(length_squared)) : fallback;
}

static inline vec2 flatten(vec3 v) {
    return (vec2){v.x, v.y};
}

static inline vec3 lift(vec2 v) {
    return (vec3){v.x, v.y, 0.0f};
}

/// Where a rotation about z takes the x axis.
static inline vec2 heading_of(quat q) {
    return (vec2){1.0f - 2.0f * q.z * q.z, 2.0f * q.w * q.z};
}

/// `v` turned as far as the unit vector `heading` is from the x axis.
static inline vec2 vec2_turn(vec2 heading, vec2 v) {
    return (vec2){heading.x * v.x - heading.y * v.y, heading.y * v.x + heading.x * v.y};
}

static inline vec2 vec2_unturn(vec2 heading, vec2 v) {
    return (vec2){vec2_dot(heading, v), vec2_cross(heading, v)};
}
