// The fifteen separating axes of two boxes, in closed form and a pair to a lane.
//
// The work is from each box's centre and along its own axes, whatever its place on its body.
#include "collision/polytope_pair.h"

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

/// Each lane's two boxes, as they see each other.
typedef struct box_views {
    wide3 axes_b[3];  ///< along A's axes
    wide3 offsets[2]; ///< to the other box's centre, along each side's axes
    wide3 gaps[2];    ///< along each side's axes
    wide3 half_extents[2];
    wide tolerance;
    wide distance; ///< a lower bound
} box_views;

/// Allows for boxes that are turned from their bodies' axes. The other lanes keep their bits, down to a zero's sign.
static void turn_view(const pair_group *group, box_views *views) {
    wide3 own_axes[2][3];
    wide turn = wide_zero();
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        wide4 rotation = gather_values(group, side, offsetof(cairn_box, rotation));
        wide_quat_axes(rotation, own_axes[side]);
        turn = wide_max(turn, wide3_max_component(absolute(wide4_xyz(rotation))));
    }
    wide_mask is_turned = wide_is_positive(turn);
    for (uint32_t i = 0; i < 3; i++) {
        wide3 axis = apply_rows(own_axes[SIDE_A], wide3_combine(views->axes_b, own_axes[SIDE_B][i]));
        own_axes[SIDE_B][i] = wide3_select(is_turned, axis, views->axes_b[i]);
    }
    memcpy(views->axes_b, own_axes[SIDE_B], sizeof views->axes_b);
    wide3 offset = views->offsets[SIDE_A];
    views->offsets[SIDE_A] = wide3_select(is_turned, apply_rows(own_axes[SIDE_A], offset), offset);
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
FORCE_INLINE uint32_t brushing_lanes(const box_views *views) {
    wide middle = wide_max(middle_of(views->gaps[SIDE_A]), middle_of(views->gaps[SIDE_B]));
    return mask_bits(wide_greater(middle, wide_negate(views->tolerance)));
}

/// Returns the lanes that no face parts.
FORCE_INLINE uint32_t view_boxes(const pair_group *group, box_views *views) {
    wide3 center_a = wide4_xyz(gather_values(group, SIDE_A, offsetof(cairn_box, center)));
    wide3 center_b = wide4_xyz(gather_values(group, SIDE_B, offsetof(cairn_box, center)));
    wide_quat_axes(group->b_in_a.q, views->axes_b);
    views->offsets[SIDE_A] = wide3_sub(wide3_add(wide3_combine(views->axes_b, center_b), group->b_in_a.p), center_a);
    if (has_turned_box(group)) {
        turn_view(group, views);
    }
    views->offsets[SIDE_B] = wide3_scale(apply_rows(views->axes_b, views->offsets[SIDE_A]), wide_splat(-1.0f));

    wide3 half_a = wide4_xyz(gather_values(group, SIDE_A, offsetof(cairn_box, half_extents)));
    wide3 half_b = wide4_xyz(gather_values(group, SIDE_B, offsetof(cairn_box, half_extents)));
    views->half_extents[SIDE_A] = half_a;
    views->half_extents[SIDE_B] = half_b;
    views->tolerance = wide_contact_tolerance(wide_min(wide3_min_component(half_a), wide3_min_component(half_b)));
    wide3 sizes[3] = {absolute(views->axes_b[0]), absolute(views->axes_b[1]), absolute(views->axes_b[2])};
    views->gaps[SIDE_A] = wide3_sub(wide3_sub(absolute(views->offsets[SIDE_A]), half_a), wide3_combine(sizes, half_b));
    views->gaps[SIDE_B] = wide3_sub(wide3_sub(absolute(views->offsets[SIDE_B]), half_b), apply_rows(sizes, half_a));
    views->distance = wide_sqrt(wide_max(diagonal_squared(views->gaps[SIDE_A]), diagonal_squared(views->gaps[SIDE_B])));

    wide margins = wide_load(group->margins);
    uint32_t may_pass = mask_bits(wide_less_equal(margins, wide_splat(SPECULATIVE_DISTANCE)));
    return mask_bits(wide_less_equal(views->distance, margins)) & ~(may_pass & brushing_lanes(views));
}

/// The two boxes as seen along one of A's axes.
typedef struct axis_view {
    wide3 axes_b; ///< the component of each of B's axes
    wide half_a;  ///< A's half extent
    wide offset;  ///< from A's centre to B's
} axis_view;

/// The pair of edges that separates each lane's boxes most.
typedef struct edge_search {
    wide separation;
    wide winner; ///< three times A's axis, plus B's
    wide next;   ///< the same for the pair that is offered next
} edge_search;

/// Offers the cross product of one of A's axes with one of B's, which has components `along_u` and `along_v` on A's
/// next two.
FORCE_INLINE void offer_edges(const axis_view *u, const axis_view *v, wide along_u, wide along_v, wide reach_b,
                              edge_search *search) {
    wide offset = wide_sub_product(wide_mul(along_u, v->offset), along_v, u->offset);
    wide reach_a = wide_add_product(wide_mul(wide_abs(along_v), u->half_a), wide_abs(along_u), v->half_a);
    wide length_squared = wide_add_product(wide_mul(along_v, along_v), along_u, along_u);
    wide least = wide_splat(PARALLEL_SINE_SQUARED);
    wide separation =
        wide_div(wide_sub(wide_sub(wide_abs(offset), reach_a), reach_b), wide_sqrt(wide_max(length_squared, least)));
    wide_mask wins = mask_and(wide_greater(length_squared, least), wide_greater(separation, search->separation));
    search->separation = wide_select(wins, separation, search->separation);
    search->winner = wide_select(wins, search->next, search->winner);
    search->next = wide_add(search->next, wide_splat(1.0f));
}

FORCE_INLINE edge_search search_edges(const box_views *views) {
    const wide3 *axes_b = views->axes_b;
    wide3 half_a = views->half_extents[SIDE_A], half_b = views->half_extents[SIDE_B];
    wide3 offset = views->offsets[SIDE_A];
    const axis_view along[3] = {{{axes_b[0].x, axes_b[1].x, axes_b[2].x}, half_a.x, offset.x},
                                {{axes_b[0].y, axes_b[1].y, axes_b[2].y}, half_a.y, offset.y},
                                {{axes_b[0].z, axes_b[1].z, axes_b[2].z}, half_a.z, offset.z}};
    edge_search search = {wide_splat(-FLT_MAX), wide_zero(), wide_zero()};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const axis_view *u = &along[(axis + 1) % 3];
        const axis_view *v = &along[(axis + 2) % 3];
        // B's reach is measured outright. The usual shortcut assumes a perfect rotation matrix, and for nearly parallel
        // edges of a large box magnifies its rounding into centimetres.
        wide3 sines = absolute(wide3_cross(u->axes_b, v->axes_b));
        wide3 reach_b = {wide_add_product(wide_mul(sines.z, half_b.y), sines.y, half_b.z),
                         wide_add_product(wide_mul(sines.z, half_b.x), sines.x, half_b.z),
                         wide_add_product(wide_mul(sines.y, half_b.x), sines.x, half_b.y)};
        offer_edges(u, v, u->axes_b.x, v->axes_b.x, reach_b.x, &search);
        offer_edges(u, v, u->axes_b.y, v->axes_b.y, reach_b.y, &search);
        offer_edges(u, v, u->axes_b.z, v->axes_b.z, reach_b.z, &search);
    }
    return search;
}

FORCE_INLINE separating_axis edge_axis(const rigid_map *b_in_a, uint32_t winner, float separation) {
    static const mat3 axes_a = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    uint32_t axis_a = winner / 3;
    uint32_t axis_b = winner % 3;
    vec3 normal = vec3_cross(mat3_column(&axes_a, axis_a), mat3_column(&b_in_a->rotation, axis_b));
    normal = vec3_scale(normal, copysignf(1.0f / vec3_length(normal), vec3_dot(normal, b_in_a->translation)));
    uint32_t edge_a = box_edge(axis_a, box_support(normal));
    uint32_t edge_b = box_edge(axis_b, box_support(mat3_apply_transposed(b_in_a->rotation, vec3_negate(normal))));
    return (separating_axis){.separation = separation, .features = {edge_a, edge_b}, .normal = normal};
}

/// From the axes of A's box to those of its body.
FORCE_INLINE void move_to_body(const cairn_box *box, manifold *result) {
    if (vec3_is_zero(box->center) && !is_box_turned(box)) {
        return;
    }
    rigid_map map = map_from_frame(&(frame){box->center, box->rotation});
    result->normal = mat3_apply(map.rotation, result->normal);
    for (uint32_t i = 0; i < result->point_count; i++) {
        result->points[i].point = map_apply(&map, result->points[i].point);
    }
}

/// Makes the manifold of a pair that no axis parts. `contenders` has, for each kind of axis, the lanes in which that
/// kind is about as good as the best.
static void touch_in_lane(const pair_group *group, const box_views *views, const edge_search *edges,
                          const uint32_t contenders[AXIS_KIND_COUNT], uint32_t lane, manifold *result) {
    box_blocks room[2];
    const polytope a = centered_box_polytope(group->values[SIDE_A][lane]->half_extents, &room[SIDE_A]);
    const polytope b = centered_box_polytope(group->values[SIDE_B][lane]->half_extents, &room[SIDE_B]);
    mat3 axes_b = {vector_in_lane(&views->axes_b[0], lane), vector_in_lane(&views->axes_b[1], lane),
                   vector_in_lane(&views->axes_b[2], lane)};
    polytope_pair pair = {{&a, &b},
                          {{axes_b, vector_in_lane(&views->offsets[SIDE_A], lane)},
                           {mat3_transpose(axes_b), vector_in_lane(&views->offsets[SIDE_B], lane)}},
                          lane_of(&views->tolerance, lane),
                          group->margins[lane]};
    axis_choice choice;
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        choice.of_kind[side].separation = -FLT_MAX;
        if (contenders[side] >> lane & 1) {
            choice.of_kind[side] = best_face(side, vector_in_lane(&views->gaps[side], lane),
                                             pair.from_other[side].translation, &pair.from_other[!side].rotation);
        }
    }
    choice.of_kind[AXIS_EDGES].separation = -FLT_MAX;
    if (contenders[AXIS_EDGES] >> lane & 1) {
        choice.of_kind[AXIS_EDGES] = edge_axis(&pair.from_other[SIDE_A], whole_number_in_lane(edges->winner, lane),
                                               lane_of(&edges->separation, lane));
    }
    cn_touch_on_best_axis(&pair, &choice, &(collision_cache){{0}}, result);
    if (result->point_count > 0) {
        move_to_body(group->values[SIDE_A][lane], result);
    }
}

void cn_collide_box_group(const pair_group *group, manifold results[GROUP_LANES]) {
    box_views views;
    uint32_t unparted = view_boxes(group, &views) & group->used_lanes;
    for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
        results[lane].point_count = 0;
        results[lane].distance = lane_of(&views.distance, lane);
        results[lane].clearance = FLT_MAX;
    }
    if (unparted == 0) {
        return;
    }

    edge_search edges = search_edges(&views);
    wide gap_a = wide3_max_component(views.gaps[SIDE_A]);
    wide gap_b = wide3_max_component(views.gaps[SIDE_B]);
    wide face_gap = wide_max(gap_a, gap_b);
    wide good_enough = wide_sub(wide_max(face_gap, edges.separation), views.tolerance);
    const uint32_t contenders[AXIS_KIND_COUNT] = {mask_bits(wide_less_equal(good_enough, gap_a)),
                                                  mask_bits(wide_less_equal(good_enough, gap_b)),
                                                  mask_bits(wide_greater(edges.separation, face_gap))};
    FOR_EACH_BIT (lane, unparted) {
        if (lane_of(&edges.separation, lane) > group->margins[lane]) {
            results[lane].distance = lane_of(&edges.separation, lane);
        } else {
            touch_in_lane(group, &views, &edges, contenders, lane, &results[lane]);
        }
    }
}
