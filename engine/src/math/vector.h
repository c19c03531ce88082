// Scalar vectors, rotations and matrices.
//
// Every expression here has one order of evaluation on every target, and none is fused (-ffp-contract=off).
#pragma once

#include "base/core.h"

#include <cairn/maths.h>

#include <float.h>
#include <math.h>

#if defined(__wasm_simd128__) && !defined(CAIRN_PLAIN_C)
#include <wasm_simd128.h>
#define CHOOSES_IN_LANES 1
#endif

typedef cairn_vec3 vec3;
typedef cairn_quat quat;
typedef cairn_mat3 mat3;
typedef cairn_frame frame;

#define VEC3_ZERO ((vec3){0.0f, 0.0f, 0.0f})
#define QUAT_IDENTITY ((quat){0.0f, 0.0f, 0.0f, 1.0f})
#define FRAME_IDENTITY ((frame){VEC3_ZERO, QUAT_IDENTITY})

// Defined by comparison, as the lanes are: fminf() treats zeros and NaN differently from target to target.
// WebAssembly has that instruction only for lanes, and V8 makes a branch of the scalar form.
static inline float min_f(float a, float b) {
#ifdef CHOOSES_IN_LANES
    return wasm_f32x4_extract_lane(wasm_f32x4_pmin(wasm_f32x4_splat(b), wasm_f32x4_splat(a)), 0);
#else
    return a < b ? a : b;
#endif
}

static inline float max_f(float a, float b) {
#ifdef CHOOSES_IN_LANES
    return wasm_f32x4_extract_lane(wasm_f32x4_pmax(wasm_f32x4_splat(b), wasm_f32x4_splat(a)), 0);
#else
    return a > b ? a : b;
#endif
}

static inline float clamp_f(float value, float lower, float upper) {
    return min_f(max_f(value, lower), upper);
}

static inline vec3 vec3_splat(float value) {
    return (vec3){value, value, value};
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_negate(vec3 v) {
    return (vec3){-v.x, -v.y, -v.z};
}

static inline vec3 vec3_scale(vec3 v, float scale) {
    return (vec3){v.x * scale, v.y * scale, v.z * scale};
}

/// Component by component.
static inline vec3 vec3_mul(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/// a + b * scale
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float scale) {
    return vec3_add(a, vec3_scale(b, scale));
}

static inline vec3 vec3_lerp(vec3 a, vec3 b, float fraction) {
    return vec3_add_scaled(a, vec3_sub(b, a), fraction);
}

static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z)};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z)};
}

/// Each component to within `limit` of zero. NaN becomes the lower end.
static inline vec3 vec3_limit(vec3 v, vec3 limit) {
    return vec3_min(vec3_max(v, vec3_negate(limit)), limit);
}

static inline vec3 vec3_abs(vec3 v) {
    return (vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline float vec3_min_component(vec3 v) {
    return min_f(min_f(v.x, v.y), v.z);
}

static inline float vec3_max_component(vec3 v) {
    return max_f(max_f(v.x, v.y), v.z);
}

static inline float vec3_component(vec3 v, uint32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline bool vec3_is_zero(vec3 v) {
    return v.x == 0.0f && v.y == 0.0f && v.z == 0.0f;
}

static inline float vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// What is left of `v` without its part along a unit vector.
static inline vec3 vec3_across(vec3 v, vec3 unit) {
    return vec3_add_scaled(v, unit, -vec3_dot(v, unit));
}

static inline float vec3_length_squared(vec3 v) {
    return vec3_dot(v, v);
}

static inline float vec3_length(vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

/// The unit vector along `v`, or `fallback` if `v` is too short to have a direction.
static inline vec3 vec3_normalize_or(vec3 v, vec3 fallback) {
    float length_squared = vec3_dot(v, v);
    return length_squared > 1e-30f ? vec3_scale(v, 1.0f / sqrtf(length_squared)) : fallback;
}

/// The unit vector along any finite vector but zero, however long or short.
static inline vec3 vec3_direction(vec3 v) {
    float largest = vec3_max_component(vec3_abs(v));
    return vec3_normalize_or((vec3){v.x / largest, v.y / largest, v.z / largest}, VEC3_ZERO);
}

/// A unit vector at right angles to the unit vector `v`.
static inline vec3 vec3_perpendicular(vec3 v) {
    vec3 across = fabsf(v.x) > 0.5f ? (vec3){v.y, -v.x, 0.0f} : (vec3){0.0f, v.z, -v.y};
    return vec3_scale(across, 1.0f / vec3_length(across));
}

static inline vec3 quat_vector(quat q) {
    return (vec3){q.x, q.y, q.z};
}

static inline quat quat_conjugate(quat q) {
    return (quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_dot(quat a, quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline quat quat_normalize(quat q) {
    float scale = 1.0f / sqrtf(quat_dot(q, q));
    return (quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

/// The rotation `b` followed by `a`.
static inline quat quat_mul(quat a, quat b) {
    vec3 u = quat_vector(a);
    vec3 v = quat_vector(b);
    vec3 vector = vec3_add(vec3_add(vec3_scale(v, a.w), vec3_scale(u, b.w)), vec3_cross(u, v));
    return (quat){vector.x, vector.y, vector.z, a.w * b.w - vec3_dot(u, v)};
}

static inline vec3 quat_rotate(quat q, vec3 v) {
    vec3 axis = quat_vector(q);
    vec3 inner = vec3_add_scaled(vec3_cross(axis, v), v, q.w);
    return vec3_add_scaled(v, vec3_cross(axis, inner), 2.0f);
}

static inline vec3 quat_unrotate(quat q, vec3 v) {
    return quat_rotate(quat_conjugate(q), v);
}

/// The shortest rotation from one direction to another, neither of which is zero.
static inline quat quat_between(vec3 from, vec3 to) {
    vec3 a = vec3_direction(from);
    vec3 halfway = vec3_add(a, vec3_direction(to));
    float one_plus_cosine = 0.5f * vec3_length_squared(halfway); // which, unlike their sum, is precise when small
    vec3 axis = one_plus_cosine > 1e-10f ? vec3_cross(a, halfway) : vec3_perpendicular(a);
    return quat_normalize((quat){axis.x, axis.y, axis.z, one_plus_cosine});
}

static inline mat3 mat3_diagonal(vec3 diagonal) {
    return (mat3){{diagonal.x, 0.0f, 0.0f}, {0.0f, diagonal.y, 0.0f}, {0.0f, 0.0f, diagonal.z}};
}

static inline mat3 mat3_from_quat(quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (mat3){{1.0f - 2.0f * (yy + zz), 2.0f * (xy + wz), 2.0f * (xz - wy)},
                  {2.0f * (xy - wz), 1.0f - 2.0f * (xx + zz), 2.0f * (yz + wx)},
                  {2.0f * (xz + wy), 2.0f * (yz - wx), 1.0f - 2.0f * (xx + yy)}};
}

static inline mat3 mat3_transpose(mat3 m) {
    return (mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/// Element by element.
static inline mat3 mat3_abs(mat3 m) {
    return (mat3){vec3_abs(m.x), vec3_abs(m.y), vec3_abs(m.z)};
}

static inline mat3 mat3_add(mat3 a, mat3 b) {
    return (mat3){vec3_add(a.x, b.x), vec3_add(a.y, b.y), vec3_add(a.z, b.z)};
}

static inline mat3 mat3_scale(mat3 m, float scale) {
    return (mat3){vec3_scale(m.x, scale), vec3_scale(m.y, scale), vec3_scale(m.z, scale)};
}

static inline vec3 mat3_apply(mat3 m, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

static inline vec3 mat3_apply_transposed(mat3 m, vec3 v) {
    return (vec3){vec3_dot(m.x, v), vec3_dot(m.y, v), vec3_dot(m.z, v)};
}

static inline mat3 mat3_mul(mat3 a, mat3 b) {
    return (mat3){mat3_apply(a, b.x), mat3_apply(a, b.y), mat3_apply(a, b.z)};
}

static inline vec3 frame_apply(frame f, vec3 point) {
    return vec3_add(quat_rotate(f.q, point), f.p);
}

static inline vec3 frame_unapply(frame f, vec3 point) {
    return quat_unrotate(f.q, vec3_sub(point, f.p));
}

static inline frame frame_inverse(frame f) {
    return (frame){vec3_negate(quat_unrotate(f.q, f.p)), quat_conjugate(f.q)};
}

/// The frame `b`, which is given within `a`.
static inline frame frame_mul(frame a, frame b) {
    return (frame){frame_apply(a, b.p), quat_mul(a.q, b.q)};
}

/// a - b. Subtracting before narrowing is what keeps precision far from the origin.
static inline vec3 position_sub(cairn_position a, cairn_position b) {
    return (vec3){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)};
}

static inline cairn_position position_add(cairn_position p, vec3 offset) {
    return (cairn_position){p.x + (double)offset.x, p.y + (double)offset.y, p.z + (double)offset.z};
}

static inline cairn_position transform_apply(const cairn_transform *t, vec3 point) {
    return position_add(t->p, quat_rotate(t->q, point));
}

static inline vec3 transform_unapply(const cairn_transform *t, cairn_position point) {
    return quat_unrotate(t->q, position_sub(point, t->p));
}

/// Where `b` is, as seen from `a`.
static inline frame transform_relative(const cairn_transform *a, const cairn_transform *b) {
    return (frame){transform_unapply(a, b->p), quat_mul(quat_conjugate(a->q), b->q)};
}

/// An axis-aligned box in single precision.
typedef struct bounds {
    vec3 lower, upper;
} bounds;

#define EMPTY_BOUNDS ((bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline bounds bounds_union(bounds a, bounds b) {
    return (bounds){vec3_min(a.lower, b.lower), vec3_max(a.upper, b.upper)};
}

static inline bounds bounds_add_point(bounds box, vec3 point) {
    return bounds_union(box, (bounds){point, point});
}

static inline bounds bounds_widen(bounds box, vec3 margin) {
    return (bounds){vec3_sub(box.lower, margin), vec3_add(box.upper, margin)};
}

static inline bounds bounds_shift(bounds box, vec3 offset) {
    return (bounds){vec3_add(box.lower, offset), vec3_add(box.upper, offset)};
}

static inline bool bounds_overlap(bounds a, bounds b) {
    return a.lower.x <= b.upper.x && a.lower.y <= b.upper.y && a.lower.z <= b.upper.z && b.lower.x <= a.upper.x &&
           b.lower.y <= a.upper.y && b.lower.z <= a.upper.z;
}

static inline bool bounds_equal(bounds a, bounds b) {
    return vec3_is_zero(vec3_sub(a.lower, b.lower)) && vec3_is_zero(vec3_sub(a.upper, b.upper));
}
