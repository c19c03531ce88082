// The fifteen separating axes of two boxes, in closed form. The work is along A's axes.
#include "collision/polytope_pair.h"

typedef struct box_pair {
    float half_a[3], half_b[3];
    float offset[3]; ///< from A's centre to B's
    /// Row i has the component along A's axis i of each of B's axes, so that those are in lanes.
    _Alignas(16) float rows[3][POLYTOPE_LANES];
} box_pair;

static const uint8_t next_axis[3] = {1, 2, 0};
static const uint8_t previous_axis[3] = {2, 0, 1};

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

FORCE_INLINE mat3 mat3_abs(mat3 m) {
    return (mat3){vec3_abs(m.x), vec3_abs(m.y), vec3_abs(m.z)};
}

/// The best face of one box. In its axes, the other box is at `offset` and has `gaps` from it. `own_axes` gives this
/// box's axes in the other's.
FORCE_INLINE separating_axis best_face(uint32_t side, vec3 gaps, vec3 offset, const mat3 *own_axes) {
    uint32_t axis = gaps.x > gaps.y ? 0 : 1;
    axis = gaps.z > max_f(gaps.x, gaps.y) ? 2 : axis;
    bool is_positive = vec3_component(offset, axis) >= 0.0f;
    vec3 normal = axis == 0 ? own_axes->x : axis == 1 ? own_axes->y : own_axes->z;
    separating_axis result = {.separation = vec3_max_component(gaps)};
    result.features[side] = 2 * axis + is_positive;
    result.features[!side] = box_support(normal) ^ (is_positive ? 7 : 0);
    return result;
}

/// Whether the other box is all but clear of two faces at once, so that it can only brush the edge between them. Boxes
/// packed in a grid meet their diagonal neighbours like this.
FORCE_INLINE bool only_brushes(vec3 gaps, float tolerance) {
    float middle = max_f(min_f(gaps.x, gaps.y), min_f(max_f(gaps.x, gaps.y), gaps.z));
    return middle > -tolerance;
}

/// The separations along the cross products of one of A's axes with each of B's.
///
/// B's reach is measured outright. The usual shortcut assumes a perfect rotation matrix, and for nearly parallel edges
/// of a large box magnifies its rounding into centimetres.
FORCE_INLINE wide edge_separations(const box_pair *boxes, uint32_t axis) {
    uint32_t u = next_axis[axis];
    uint32_t v = previous_axis[axis];
    wide across_u = wide_negate(wide_load(boxes->rows[v]));
    wide across_v = wide_load(boxes->rows[u]);
    wide gap = wide_abs(
        wide_add_product(wide_mul(across_u, wide_splat(boxes->offset[u])), across_v, wide_splat(boxes->offset[v])));
    gap = wide_sub_product(gap, wide_abs(across_u), wide_splat(boxes->half_a[u]));
    gap = wide_sub_product(gap, wide_abs(across_v), wide_splat(boxes->half_a[v]));
    for (uint32_t k = 0; k < 3; k++) {
        wide share = wide_add_product(wide_mul(across_u, wide_splat(boxes->rows[u][k])), across_v,
                                      wide_splat(boxes->rows[v][k]));
        gap = wide_sub_product(gap, wide_abs(share), wide_splat(boxes->half_b[k]));
    }
    wide length_squared = wide_add_product(wide_mul(across_u, across_u), across_v, across_v);
    wide least = wide_splat(PARALLEL_SINE_SQUARED);
    wide separations = wide_div(gap, wide_sqrt(wide_max(length_squared, least)));
    return wide_select(wide_greater(length_squared, least), separations, wide_splat(-FLT_MAX));
}

/// The best pair of edges if it separates by more than `to_beat`, with its normal along A's axes.
FORCE_INLINE separating_axis best_edges(vec3 half_a, vec3 half_b, vec3 offset, const mat3 *axes_b, float to_beat) {
    box_pair boxes = {
        {half_a.x, half_a.y, half_a.z},
        {half_b.x, half_b.y, half_b.z},
        {offset.x, offset.y, offset.z},
        {{axes_b->x.x, axes_b->y.x, axes_b->z.x},
         {axes_b->x.y, axes_b->y.y, axes_b->z.y},
         {axes_b->x.z, axes_b->y.z, axes_b->z.z}},
    };
    wide separations[3] = {edge_separations(&boxes, 0), edge_separations(&boxes, 1), edge_separations(&boxes, 2)};
    lane_search search = start_search(separations[0]);
    continue_search(&search, separations[1]);
    continue_search(&search, separations[2]);
    if (mask_bits(wide_greater(search.greatest, wide_splat(to_beat))) == 0) {
        return (separating_axis){.separation = -FLT_MAX};
    }

    uint32_t winner = finish_search(&search);
    uint32_t axis_a = winner / POLYTOPE_LANES;
    uint32_t axis_b = winner % POLYTOPE_LANES;
    _Alignas(16) float greatest[POLYTOPE_LANES];
    wide_store(greatest, search.greatest);
    float across[3] = {0.0f};
    across[next_axis[axis_a]] = -boxes.rows[previous_axis[axis_a]][axis_b];
    across[previous_axis[axis_a]] = boxes.rows[next_axis[axis_a]][axis_b];
    vec3 normal = {across[0], across[1], across[2]};
    normal = vec3_scale(normal, copysignf(1.0f / vec3_length(normal), vec3_dot(normal, offset)));
    uint32_t edge_a = box_edge(axis_a, box_support(normal));
    uint32_t edge_b = box_edge(axis_b, box_support(mat3_apply_transposed(*axes_b, vec3_negate(normal))));
    return (separating_axis){greatest[axis_b], {edge_a, edge_b}, normal};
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
