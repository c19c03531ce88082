// The fifteen separating axes of two boxes, in closed form. The work is along A's axes.
#include "collision/polytope_pair.h"

/// The two boxes as seen along one of A's axes.
typedef struct axis_view {
    vec3 axes_b;  ///< the component of each of B's axes
    float half_a; ///< A's half extent
    float offset; ///< from A's centre to B's
} axis_view;

/// The vertex that lies farthest along a direction, given in the box's axes.
FORCE_INLINE uint32_t box_support(vec3 direction) {
    return (uint32_t)(direction.x > 0.0f) | (uint32_t)(direction.y > 0.0f) << 1 | (uint32_t)(direction.z > 0.0f) << 2;
}

/// A half-edge that runs along an axis through a vertex.
FORCE_INLINE uint32_t box_edge(uint32_t axis, uint32_t vertex) {
    uint32_t lower_bits = vertex & ((1u << axis) - 1);
    uint32_t upper_bits = vertex >> (axis + 1);
    return 2 * (4 * axis + (upper_bits << axis | lower_bits));
}

/// Picks by address, since a branch here could not be predicted.
FORCE_INLINE vec3 mat3_column(const mat3 *m, uint32_t column) {
    vec3 result;
    memcpy(&result, (const char *)m + column * sizeof result, sizeof result);
    return result;
}

/// The axis with the greatest component.
FORCE_INLINE uint32_t greatest_axis(vec3 v) {
    return max_u32(v.y >= v.x, 2 * (uint32_t)(v.z > max_f(v.x, v.y)));
}

/// The face on the side of a box that a direction points to along an axis.
FORCE_INLINE uint32_t box_face(uint32_t axis, vec3 direction) {
    return 2 * axis + (box_support(direction) >> axis & 1);
}

/// The best face of one box. In its axes, the other box is at `offset` and has `gaps` from it. `own_axes` gives this
/// box's axes in the other's.
FORCE_INLINE separating_axis best_face(uint32_t side, vec3 gaps, vec3 offset, const mat3 *own_axes) {
    uint32_t face = box_face(greatest_axis(gaps), offset);
    vec3 inward = vec3_scale(mat3_column(own_axes, face / 2), 1.0f - 2.0f * (float)(face % 2));
    separating_axis result = {.separation = vec3_max_component(gaps)};
    result.features[side] = face;
    result.features[!side] = box_support(inward);
    result.incident_face = box_face(greatest_axis(vec3_abs(inward)), inward);
    return result;
}

/// Whether the other box is all but clear of two faces at once, so that it can only brush the edge between them. Boxes
/// packed in a grid meet their diagonal neighbours like this.
FORCE_INLINE bool only_brushes(vec3 gaps, float tolerance) {
    float middle = max_f(min_f(gaps.x, gaps.y), min_f(max_f(gaps.x, gaps.y), gaps.z));
    return middle > -tolerance;
}

/// The separations along the cross products of one of A's axes with each of B's. `u` and `v` are A's next two.
///
/// B's reach is measured outright. The usual shortcut assumes a perfect rotation matrix, and for nearly parallel edges
/// of a large box magnifies its rounding into centimetres.
FORCE_INLINE wide edge_separations(axis_view u, axis_view v, vec3 half_b) {
    wide across_u = wide_negate(lanes_of(v.axes_b, 0.0f));
    wide across_v = lanes_of(u.axes_b, 0.0f);
    wide offset = wide_add_product(wide_mul(across_u, wide_splat(u.offset)), across_v, wide_splat(v.offset));
    wide reach_a =
        wide_add_product(wide_mul(wide_abs(across_u), wide_splat(u.half_a)), wide_abs(across_v), wide_splat(v.half_a));
    wide3 in_b = wide3_add_scaled(wide3_scale(wide3_splat(u.axes_b), across_u), wide3_splat(v.axes_b), across_v);
    wide reach_b = wide3_dot((wide3){wide_abs(in_b.x), wide_abs(in_b.y), wide_abs(in_b.z)}, wide3_splat(half_b));
    wide gap = wide_sub(wide_sub(wide_abs(offset), reach_a), reach_b);

    wide length_squared = wide_add_product(wide_mul(across_u, across_u), across_v, across_v);
    wide least = wide_splat(PARALLEL_SINE_SQUARED);
    wide separations = wide_div(gap, wide_sqrt(wide_max(length_squared, least)));
    return wide_select(wide_greater(length_squared, least), separations, wide_splat(-FLT_MAX));
}

/// The best pair of edges if it separates by more than `to_beat`, with its normal along A's axes.
FORCE_INLINE separating_axis best_edges(vec3 half_a, vec3 half_b, vec3 offset, const mat3 *axes_b, float to_beat) {
    mat3 rows = mat3_transpose(*axes_b);
    axis_view x = {rows.x, half_a.x, offset.x};
    axis_view y = {rows.y, half_a.y, offset.y};
    axis_view z = {rows.z, half_a.z, offset.z};
    lane_search search = start_search(edge_separations(y, z, half_b));
    continue_search(&search, edge_separations(z, x, half_b));
    continue_search(&search, edge_separations(x, y, half_b));
    if (mask_bits(wide_greater(search.greatest, wide_splat(to_beat))) == 0) {
        return (separating_axis){.separation = -FLT_MAX};
    }

    uint32_t winner = finish_search(&search);
    uint32_t axis_a = winner / POLYTOPE_LANES;
    uint32_t axis_b = winner % POLYTOPE_LANES;
    static const mat3 axes_a = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vec3 normal = vec3_cross(mat3_column(&axes_a, axis_a), mat3_column(axes_b, axis_b));
    normal = vec3_scale(normal, copysignf(1.0f / vec3_length(normal), vec3_dot(normal, offset)));
    uint32_t edge_a = box_edge(axis_a, box_support(normal));
    uint32_t edge_b = box_edge(axis_b, box_support(mat3_apply_transposed(*axes_b, vec3_negate(normal))));
    return (separating_axis){
        .separation = greatest_lane(search.greatest), .features = {edge_a, edge_b}, .normal = normal};
}

bool cn_search_box_axes(const oriented_box *a, const oriented_box *b, const rigid_map *b_in_a, float margin,
                        axis_choice *choice, float *distance) {
    mat3 axes_b = b->is_turned ? mat3_mul(b_in_a->rotation, b->axes) : b_in_a->rotation;
    axes_b = a->is_turned ? mat3_mul(mat3_transpose(a->axes), axes_b) : axes_b;
    vec3 offset = box_to_local(a, map_apply(b_in_a, b->center));
    vec3 offset_in_b = vec3_negate(mat3_apply_transposed(axes_b, offset));
    mat3 sizes = mat3_abs(axes_b);
    vec3 gaps_a = vec3_sub(vec3_sub(vec3_abs(offset), a->half_extents), mat3_apply(sizes, b->half_extents));
    vec3 gaps_b =
        vec3_sub(vec3_sub(vec3_abs(offset_in_b), b->half_extents), mat3_apply_transposed(sizes, a->half_extents));

    // A box's gaps along its three axes add up, as the sides of a diagonal.
    *distance = sqrtf(
        max_f(vec3_length_squared(vec3_max(gaps_a, VEC3_ZERO)), vec3_length_squared(vec3_max(gaps_b, VEC3_ZERO))));
    if (*distance > margin) {
        return false;
    }
    float tolerance = contact_tolerance(vec3_min_component(vec3_min(a->half_extents, b->half_extents)));
    if (margin <= SPECULATIVE_DISTANCE && (only_brushes(gaps_a, tolerance) || only_brushes(gaps_b, tolerance))) {
        return false;
    }

    mat3 axes_a = mat3_transpose(axes_b);
    choice->of_kind[AXIS_FACE_A] = best_face(SIDE_A, gaps_a, offset, &axes_a);
    choice->of_kind[AXIS_FACE_B] = best_face(SIDE_B, gaps_b, offset_in_b, &axes_b);
    float to_beat = vec3_max_component(vec3_max(gaps_a, gaps_b));
    separating_axis *edges = &choice->of_kind[AXIS_EDGES];
    *edges = best_edges(a->half_extents, b->half_extents, offset, &axes_b, to_beat);
    edges->normal = a->is_turned ? mat3_apply(a->axes, edges->normal) : edges->normal;
    *distance = max_f(*distance, edges->separation);
    return *distance <= margin;
}
