// The distances from four triangles to an upright capsule's axis, one to a lane.
#pragma once

#include "math/wide_vector.h"
#include "systems/character_survey.h"

/// From the surfaces to the capsule's axis, which runs up from the origin.
typedef struct axis_gaps {
    wide distance; ///< negative where the axis goes through
    wide3 normal;
    wide3 point;
} axis_gaps;

FORCE_INLINE wide clamp_from_zero(wide value, wide upper) {
    return wide_min(wide_max(value, wide_zero()), upper);
}

/// The point of each edge that is nearest to the axis.
FORCE_INLINE wide3 nearest_on_edges(wide3 start, wide3 along, wide length) {
    const wide one = wide_splat(1.0f);
    const wide tiny = wide_splat(1e-20f);
    wide run = wide_add_product(wide_mul(along.x, along.x), along.z, along.z);
    wide approach = wide_negate(wide_add_product(wide_mul(start.x, along.x), start.z, along.z));
    wide from_above = clamp_from_zero(wide_div(approach, wide_max(run, tiny)), one);
    wide on_axis = clamp_from_zero(wide_add_product(start.y, along.y, from_above), length);
    wide fraction = wide_div(wide_add_product(approach, wide_sub(on_axis, start.y), along.y),
                             wide_max(wide_add_product(run, along.y, along.y), tiny));
    return wide3_add_scaled(start, along, clamp_from_zero(fraction, one));
}

FORCE_INLINE wide3 offset_to_axis(wide3 point, wide length) {
    return (wide3){wide_negate(point.x), wide_sub(clamp_from_zero(point.y, length), point.y), wide_negate(point.z)};
}

/// Either side of a triangle stops a character. One that goes through it leaves by the front, if it has one.
FORCE_INLINE axis_gaps measure_triangles(const near_triangles *t, vec3 base, wide length) {
    wide3 corners[3];
    UNROLLED
    for (int i = 0; i < 3; i++) {
        corners[i] = wide3_sub(block_load(&t->vertices[i]), wide3_splat(base));
    }
    wide3 normal = block_load(&t->normal);
    wide lower = wide_negate(wide3_dot(normal, corners[0])); // the heights of the axis's ends over the plane
    wide upper = wide_add_product(lower, normal.y, length);
    const wide tiny = wide_splat(1e-6f);
    wide tilt = wide_select(wide_greater(wide_abs(normal.y), tiny), normal.y, tiny);
    wide level = clamp_from_zero(wide_div(wide_negate(lower), tilt), length); // where it is nearest to the plane

    wide least_square = wide_splat(FLT_MAX);
    wide least_inset = least_square;
    wide3 nearest = corners[0];
    UNROLLED
    for (int i = 0; i < 3; i++) {
        wide3 along = wide3_sub(corners[(i + 1) % 3], corners[i]);
        wide3 point = nearest_on_edges(corners[i], along, length);
        wide3 offset = offset_to_axis(point, length);
        wide square = wide3_dot(offset, offset);
        nearest = wide3_select(wide_less(square, least_square), point, nearest);
        least_square = wide_min(square, least_square);
        wide3 inward = wide3_cross(normal, along);
        least_inset = wide_min(wide_sub(wide_mul(inward.y, level), wide3_dot(inward, corners[i])), least_inset);
    }
    wide edge_distance = wide_sqrt(least_square);
    wide_mask has_direction = wide_greater(edge_distance, tiny);
    wide3 edge_normal = wide3_scale(offset_to_axis(nearest, length), wide_inverse_or_zero(edge_distance));

    wide bias = t->is_double_sided ? wide_add(lower, upper) : wide_max(lower, upper);
    wide side = wide_select(wide_less(bias, wide_zero()), wide_splat(-1.0f), wide_splat(1.0f));
    wide face_distance = wide_min(wide_mul(side, lower), wide_mul(side, upper));
    wide3 on_face = wide3_scale(normal, wide_negate(wide_add_product(lower, normal.y, level)));
    on_face.y = wide_add(on_face.y, level);
    wide3 face_normal = wide3_scale(normal, side);

    wide_mask is_over_face = wide_is_positive(least_inset);
    return (axis_gaps){wide_select(is_over_face, face_distance, edge_distance),
                       wide3_select(is_over_face, face_normal, wide3_select(has_direction, edge_normal, face_normal)),
                       wide3_select(is_over_face, on_face, nearest)};
}
