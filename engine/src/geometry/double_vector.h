// Vectors in double precision, for the few calculations in which floats would cancel.
#pragma once

#include "math/vector.h"

typedef struct dvec3 {
    double x, y, z;
} dvec3;

static inline double min_d(double a, double b) {
    return a < b ? a : b;
}

static inline double max_d(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_d(double value, double lower, double upper) {
    return min_d(max_d(value, lower), upper);
}

static inline dvec3 dvec3_from(vec3 v) {
    return (dvec3){(double)v.x, (double)v.y, (double)v.z};
}

static inline vec3 dvec3_narrow(dvec3 v) {
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline dvec3 dvec3_add(dvec3 a, dvec3 b) {
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec3 dvec3_sub(dvec3 a, dvec3 b) {
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 dvec3_scale(dvec3 v, double scale) {
    return (dvec3){v.x * scale, v.y * scale, v.z * scale};
}

/// a + b * scale
static inline dvec3 dvec3_add_scaled(dvec3 a, dvec3 b, double scale) {
    return dvec3_add(a, dvec3_scale(b, scale));
}

static inline double dvec3_dot(dvec3 a, dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b) {
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_length_squared(dvec3 v) {
    return dvec3_dot(v, v);
}

static inline double dvec3_length(dvec3 v) {
    return sqrt(dvec3_dot(v, v));
}

/// `v` is not zero.
static inline dvec3 dvec3_normalize(dvec3 v) {
    return dvec3_scale(v, 1.0 / dvec3_length(v));
}

static inline dvec3 dvec3_negate(dvec3 v) {
    return (dvec3){-v.x, -v.y, -v.z};
}

static inline dvec3 dvec3_lerp(dvec3 a, dvec3 b, double fraction) {
    return dvec3_add_scaled(a, dvec3_sub(b, a), fraction);
}

/// What is left of `v` without its part along a unit vector.
static inline dvec3 dvec3_reject(dvec3 v, dvec3 unit) {
    return dvec3_add_scaled(v, unit, -dvec3_dot(v, unit));
}

/// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
static inline dvec3 dvec3_normalize_or(dvec3 v, dvec3 fallback) {
    return dvec3_length_squared(v) > 1e-200 ? dvec3_normalize(v) : fallback;
}

/// A unit vector at right angles to the unit vector `v`.
static inline dvec3 dvec3_perpendicular(dvec3 v) {
    return dvec3_normalize(fabs(v.x) > 0.5 ? (dvec3){v.y, -v.x, 0.0} : (dvec3){0.0, v.z, -v.y});
}

static inline dvec3 dvec3_unrotate(const mat3 *axes, dvec3 v) {
    return (dvec3){dvec3_dot(dvec3_from(axes->x), v), dvec3_dot(dvec3_from(axes->y), v),
                   dvec3_dot(dvec3_from(axes->z), v)};
}
