// The fifteen separating axes of two boxes, in closed form. The work is along A's axes.
//
// The faces part most pairs, and are tried for a whole group at once. The edges of a pair that is left fill the lanes
// by themselves.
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

FORCE_INLINE wide3 absolute(wide3 v) {
    return (wide3){wide_abs(v.x), wide_abs(v.y), wide_abs(v.z)};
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
    wide reach_b = wide3_dot(absolute(in_b), wide3_splat(half_b));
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

/// Each lane's two boxes, as they see each other.
typedef struct box_views {
    wide3 axes_b[3];  ///< along A's axes
    wide3 offsets[2]; ///< to the other box's centre, along each side's axes
    wide3 gaps[2];    ///< along each side's axes
    wide distance;    ///< a lower bound
} box_views;

FORCE_INLINE wide3 apply_columns(const wide3 columns[3], wide3 v) {
    return wide3_add_scaled(wide3_add_scaled(wide3_scale(columns[0], v.x), columns[1], v.y), columns[2], v.z);
}

FORCE_INLINE wide3 apply_rows(const wide3 rows[3], wide3 v) {
    return (wide3){wide3_dot(rows[0], v), wide3_dot(rows[1], v), wide3_dot(rows[2], v)};
}

/// Allows for boxes that are turned from their bodies' axes.
static void turn_view(const pair_group *group, box_views *views) {
    wide3 own_axes[2][3];
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        wide_quat_axes(gather_values(group, side, offsetof(cairn_box, rotation)), own_axes[side]);
    }
    for (uint32_t i = 0; i < 3; i++) {
        own_axes[SIDE_B][i] = apply_rows(own_axes[SIDE_A], apply_columns(views->axes_b, own_axes[SIDE_B][i]));
    }
    memcpy(views->axes_b, own_axes[SIDE_B], sizeof views->axes_b);
    views->offsets[SIDE_A] = apply_rows(own_axes[SIDE_A], views->offsets[SIDE_A]);
}

FORCE_INLINE bool has_turned_box(const pair_group *group) {
    wide sizes = wide_zero();
    for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
        sizes = wide_add(sizes, wide_abs(load_floats(&group->values[SIDE_A][lane]->rotation)));
        sizes = wide_add(sizes, wide_abs(load_floats(&group->values[SIDE_B][lane]->rotation)));
    }
    enum { VECTOR_LANES = 7 };
    return (mask_bits(wide_is_positive(sizes)) & VECTOR_LANES) != 0;
}

/// A box's gaps along its three axes add up, as the sides of a diagonal.
FORCE_INLINE wide diagonal_squared(wide3 gaps) {
    wide3 sides = {wide_max(gaps.x, wide_zero()), wide_max(gaps.y, wide_zero()), wide_max(gaps.z, wide_zero())};
    return wide3_dot(sides, sides);
}

FORCE_INLINE wide middle_of(wide3 v) {
    return wide_max(wide_min(v.x, v.y), wide_min(wide_max(v.x, v.y), v.z));
}

/// The lanes in which a box is all but clear of two of the other's faces at once, so that it can only brush the edge
/// between them. Boxes packed in a grid meet their diagonal neighbours like this.
FORCE_INLINE uint32_t brushing_lanes(const wide3 gaps[2], wide3 half_a, wide3 half_b) {
    wide inner_radius =
        wide_min(wide_min(wide_min(half_a.x, half_b.x), wide_min(half_a.y, half_b.y)), wide_min(half_a.z, half_b.z));
    wide middle = wide_max(middle_of(gaps[SIDE_A]), middle_of(gaps[SIDE_B]));
    return mask_bits(wide_greater(middle, wide_negate(wide_contact_tolerance(inner_radius))));
}

/// Returns the lanes that no face parts.
FORCE_INLINE uint32_t view_boxes(const pair_group *group, box_views *views) {
    wide3 center_a = wide4_xyz(gather_values(group, SIDE_A, offsetof(cairn_box, center)));
    wide3 center_b = wide4_xyz(gather_values(group, SIDE_B, offsetof(cairn_box, center)));
    wide_quat_axes(group->b_in_a.q, views->axes_b);
    views->offsets[SIDE_A] = wide3_sub(wide3_add(apply_columns(views->axes_b, center_b), group->b_in_a.p), center_a);
    if (has_turned_box(group)) {
        turn_view(group, views);
    }
    views->offsets[SIDE_B] = wide3_scale(apply_rows(views->axes_b, views->offsets[SIDE_A]), wide_splat(-1.0f));

    wide3 half_a = wide4_xyz(gather_values(group, SIDE_A, offsetof(cairn_box, half_extents)));
    wide3 half_b = wide4_xyz(gather_values(group, SIDE_B, offsetof(cairn_box, half_extents)));
    wide3 sizes[3] = {absolute(views->axes_b[0]), absolute(views->axes_b[1]), absolute(views->axes_b[2])};
    views->gaps[SIDE_A] = wide3_sub(wide3_sub(absolute(views->offsets[SIDE_A]), half_a), apply_columns(sizes, half_b));
    views->gaps[SIDE_B] = wide3_sub(wide3_sub(absolute(views->offsets[SIDE_B]), half_b), apply_rows(sizes, half_a));
    views->distance = wide_sqrt(wide_max(diagonal_squared(views->gaps[SIDE_A]), diagonal_squared(views->gaps[SIDE_B])));

    wide margins = wide_load(group->margins);
    uint32_t may_pass = mask_bits(wide_less_equal(margins, wide_splat(SPECULATIVE_DISTANCE)));
    return mask_bits(wide_less_equal(views->distance, margins)) &
           ~(may_pass & brushing_lanes(views->gaps, half_a, half_b));
}

/// Finishes a pair that no face parts.
static void collide_lane(const pair_group *group, const box_views *views, uint32_t lane, manifold *result) {
    mat3 axes_b = {vector_in_lane(&views->axes_b[0], lane), vector_in_lane(&views->axes_b[1], lane),
                   vector_in_lane(&views->axes_b[2], lane)};
    vec3 offset = vector_in_lane(&views->offsets[SIDE_A], lane);
    vec3 gaps_a = vector_in_lane(&views->gaps[SIDE_A], lane);
    vec3 gaps_b = vector_in_lane(&views->gaps[SIDE_B], lane);
    axis_choice choice;
    separating_axis *edges = &choice.of_kind[AXIS_EDGES];
    *edges = best_edges(group->values[SIDE_A][lane]->half_extents, group->values[SIDE_B][lane]->half_extents, offset,
                        &axes_b, vec3_max_component(vec3_max(gaps_a, gaps_b)));
    if (edges->separation > group->margins[lane]) {
        result->distance = edges->separation;
        return;
    }

    mat3 axes_a = mat3_transpose(axes_b);
    choice.of_kind[AXIS_FACE_A] = best_face(SIDE_A, gaps_a, offset, &axes_a);
    choice.of_kind[AXIS_FACE_B] = best_face(SIDE_B, gaps_b, vector_in_lane(&views->offsets[SIDE_B], lane), &axes_b);
    oriented_box a = orient_box(group->values[SIDE_A][lane]);
    oriented_box b = orient_box(group->values[SIDE_B][lane]);
    edges->normal = a.is_turned ? mat3_apply(a.axes, edges->normal) : edges->normal;
    frame b_in_a = frame_in_lane(&group->b_in_a, lane);
    rigid_map map = map_from_frame(&b_in_a);
    cn_touch_boxes(&a, &b, &map, group->margins[lane], &choice, result);
}

void cn_collide_box_group(const pair_group *group, manifold results[GROUP_LANES]) {
    box_views views;
    uint32_t unparted = view_boxes(group, &views) & group->used_lanes;
    for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
        results[lane].point_count = 0;
        results[lane].distance = lane_of(&views.distance, lane);
        results[lane].clearance = FLT_MAX;
    }
    FOR_EACH_BIT (lane, unparted) {
        collide_lane(group, &views, lane, &results[lane]);
    }
}
