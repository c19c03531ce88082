// Vectors, rotations and symmetric matrices, one to a lane.
#pragma once

#include "math/lanes.h"
#include "math/vector.h"

typedef struct wide3 {
    wide x, y, z;
} wide3;

typedef struct wide_symmetric {
    wide xx, yy, zz, xy, xz, yz;
} wide_symmetric;

FORCE_INLINE wide_mask wide_is_positive(wide value) {
    return wide_greater(value, wide_zero());
}

/// 1 / value, or zero where the value is too small to have an inverse.
FORCE_INLINE wide wide_inverse_or_zero(wide value) {
    return wide_select(wide_greater(value, wide_splat(FLT_MIN)), wide_div(wide_splat(1.0f), value), wide_zero());
}

FORCE_INLINE wide3 wide3_splat(vec3 v) {
    return (wide3){wide_splat(v.x), wide_splat(v.y), wide_splat(v.z)};
}

FORCE_INLINE wide3 wide4_xyz(wide4 v) {
    return (wide3){v.x, v.y, v.z};
}

FORCE_INLINE wide4 wide4_from(wide3 v, wide w) {
    return (wide4){v.x, v.y, v.z, w};
}

FORCE_INLINE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){wide_add(a.x, b.x), wide_add(a.y, b.y), wide_add(a.z, b.z)};
}

FORCE_INLINE wide3 wide3_sub(wide3 a, wide3 b) {
    return (wide3){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z)};
}

FORCE_INLINE wide4 wide4_add(wide4 a, wide4 b) {
    return wide4_from(wide3_add(wide4_xyz(a), wide4_xyz(b)), wide_add(a.w, b.w));
}

FORCE_INLINE wide4 wide4_sub(wide4 a, wide4 b) {
    return wide4_from(wide3_sub(wide4_xyz(a), wide4_xyz(b)), wide_sub(a.w, b.w));
}

/// Component by component.
FORCE_INLINE wide3 wide3_mul(wide3 a, wide3 b) {
    return (wide3){wide_mul(a.x, b.x), wide_mul(a.y, b.y), wide_mul(a.z, b.z)};
}

FORCE_INLINE wide3 wide3_scale(wide3 v, wide scale) {
    return (wide3){wide_mul(v.x, scale), wide_mul(v.y, scale), wide_mul(v.z, scale)};
}

/// a + b * scale
FORCE_INLINE wide3 wide3_add_scaled(wide3 a, wide3 b, wide scale) {
    return wide3_add(a, wide3_scale(b, scale));
}

/// The sum of three vectors, each times its weight.
FORCE_INLINE wide3 wide3_combine(const wide3 vectors[3], wide3 weights) {
    wide3 first_two = wide3_add_scaled(wide3_scale(vectors[0], weights.x), vectors[1], weights.y);
    return wide3_add_scaled(first_two, vectors[2], weights.z);
}

FORCE_INLINE wide3 wide3_select(wide_mask mask, wide3 a, wide3 b) {
    return (wide3){wide_select(mask, a.x, b.x), wide_select(mask, a.y, b.y), wide_select(mask, a.z, b.z)};
}

FORCE_INLINE wide wide3_dot(wide3 a, wide3 b) {
    return wide_add_product(wide_add_product(wide_mul(a.x, b.x), a.y, b.y), a.z, b.z);
}

FORCE_INLINE wide wide3_min_component(wide3 v) {
    return wide_min(wide_min(v.x, v.y), v.z);
}

FORCE_INLINE wide wide3_max_component(wide3 v) {
    return wide_max(wide_max(v.x, v.y), v.z);
}

FORCE_INLINE wide wide3_length(wide3 v) {
    return wide_sqrt(wide3_dot(v, v));
}

FORCE_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){wide_sub_product(wide_mul(a.y, b.z), a.z, b.y), wide_sub_product(wide_mul(a.z, b.x), a.x, b.z),
                   wide_sub_product(wide_mul(a.x, b.y), a.y, b.x)};
}

FORCE_INLINE wide_symmetric wide_symmetric_add(wide_symmetric a, wide_symmetric b) {
    return (wide_symmetric){wide_add(a.xx, b.xx), wide_add(a.yy, b.yy), wide_add(a.zz, b.zz),
                            wide_add(a.xy, b.xy), wide_add(a.xz, b.xz), wide_add(a.yz, b.yz)};
}

FORCE_INLINE wide3 wide_symmetric_apply(wide_symmetric m, wide3 v) {
    return (wide3){wide3_dot((wide3){m.xx, m.xy, m.xz}, v), wide3_dot((wide3){m.xy, m.yy, m.yz}, v),
                   wide3_dot((wide3){m.xz, m.yz, m.zz}, v)};
}

/// The rotation `b` followed by `a`.
FORCE_INLINE wide4 wide_quat_mul(wide4 a, wide4 b) {
    wide3 u = wide4_xyz(a);
    wide3 v = wide4_xyz(b);
    wide3 vector = wide3_add(wide3_add_scaled(wide3_scale(v, a.w), u, b.w), wide3_cross(u, v));
    return wide4_from(vector, wide_sub(wide_mul(a.w, b.w), wide3_dot(u, v)));
}

FORCE_INLINE wide4 wide_quat_normalize(wide4 q) {
    wide3 vector = wide4_xyz(q);
    wide scale = wide_div(wide_splat(1.0f), wide_sqrt(wide_add_product(wide3_dot(vector, vector), q.w, q.w)));
    return wide4_from(wide3_scale(vector, scale), wide_mul(q.w, scale));
}

FORCE_INLINE wide3 wide_quat_rotate(wide4 q, wide3 v) {
    wide3 axis = wide4_xyz(q);
    wide3 inner = wide3_add_scaled(wide3_cross(axis, v), v, q.w);
    return wide3_add_scaled(v, wide3_cross(axis, inner), wide_splat(2.0f));
}

FORCE_INLINE wide4 wide_quat_conjugate(wide4 q) {
    return (wide4){wide_negate(q.x), wide_negate(q.y), wide_negate(q.z), q.w};
}

/// Where a rotation takes x, y and z.
FORCE_INLINE void wide_quat_axes(wide4 q, wide3 axes[3]) {
    const wide one = wide_splat(1.0f);
    wide3 twice = wide3_add(wide4_xyz(q), wide4_xyz(q));
    wide3 squares = wide3_mul(twice, wide4_xyz(q));
    wide3 sines = wide3_scale(twice, q.w);
    wide xy = wide_mul(twice.x, q.y), xz = wide_mul(twice.x, q.z), yz = wide_mul(twice.y, q.z);
    axes[0] = (wide3){wide_sub(one, wide_add(squares.y, squares.z)), wide_add(xy, sines.z), wide_sub(xz, sines.y)};
    axes[1] = (wide3){wide_sub(xy, sines.z), wide_sub(one, wide_add(squares.x, squares.z)), wide_add(yz, sines.x)};
    axes[2] = (wide3){wide_add(xz, sines.y), wide_sub(yz, sines.x), wide_sub(one, wide_add(squares.x, squares.y))};
}

FORCE_INLINE wide3 wide_quat_unrotate(wide4 q, wide3 v) {
    return wide_quat_rotate((wide4){q.x, q.y, q.z, wide_negate(q.w)}, v);
}
