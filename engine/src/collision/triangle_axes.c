// The axis that separates a box or a hull from one triangle most: the triangle's normal, the normal of one of the
// shape's faces, or the line across an edge of each.
#include "collision/polytope_pair.h"
#include "collision/triangle_touch.h"

/// Measures the triangle's normal from the shape's lowest corner, and returns whether that settles the matter.
FORCE_INLINE bool settle_by_face(const convex_part *shape, vec3 lowest, touch *t) {
    start_with_face(t, plane_distance(t->triangle.surface, lowest));
    return t->separation > shape->margin || (t->separation >= 0.0f && edges_outside(&t->triangle, lowest) == 0);
}

static void try_box_faces(vec3 half_extents, touch *t) {
    const vec3 *v = t->triangle.vertices;
    vec3 above = vec3_sub(vec3_min(vec3_min(v[0], v[1]), v[2]), half_extents);
    vec3 below = vec3_sub(vec3_negate(vec3_max(vec3_max(v[0], v[1]), v[2])), half_extents);
    offer_axis(t, (vec3){above.x > below.x ? -1.0f : 1.0f, 0.0f, 0.0f}, max_f(above.x, below.x));
    offer_axis(t, (vec3){0.0f, above.y > below.y ? -1.0f : 1.0f, 0.0f}, max_f(above.y, below.y));
    offer_axis(t, (vec3){0.0f, 0.0f, above.z > below.z ? -1.0f : 1.0f}, max_f(above.z, below.z));
}

/// One edge of the triangle against the box's three directions, which are the lanes. Seen along each, the box is a
/// rectangle with the coordinates u and v.
static void try_box_edges(vec3 half_extents, touch *t) {
    const facet *f = &t->triangle;
    wide half_u = lanes_of((vec3){half_extents.y, half_extents.z, half_extents.x}, 0.0f);
    wide half_v = lanes_of((vec3){half_extents.z, half_extents.x, half_extents.y}, 0.0f);
    wide u[3], v[3];
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        u[i] = lanes_of((vec3){f->vertices[i].y, f->vertices[i].z, f->vertices[i].x}, 0.0f);
        v[i] = lanes_of((vec3){f->vertices[i].z, f->vertices[i].x, f->vertices[i].y}, 0.0f);
    }
    // The triangle runs anticlockwise in the views that its normal points along.
    wide_mask is_anticlockwise = wide_is_positive(lanes_of(f->surface.normal, 0.0f));
    wide winding = wide_select(is_anticlockwise, wide_splat(1.0f), wide_splat(-1.0f));

    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        wide out_u = wide_mul(wide_sub(v[next_corner(i)], v[i]), winding);
        wide out_v = wide_mul(wide_sub(u[i], u[next_corner(i)]), winding);
        wide length_squared = wide_add_product(wide_mul(out_u, out_u), out_v, out_v);
        wide length = wide_sqrt(wide_max(length_squared, wide_splat(FLT_MIN)));
        wide reach = wide_add_product(wide_mul(wide_abs(out_u), half_u), wide_abs(out_v), half_v);
        wide overlap = wide_add_product(wide_add_product(reach, out_u, u[i]), out_v, v[i]);
        wide separations = wide_div(wide_negate(overlap), length);

        float least = PARALLEL_SINE_SQUARED * vec3_length_squared(facet_edge(f, i).along) + FLT_MIN;
        wide_mask is_better = mask_and(wide_greater(length_squared, wide_splat(least)),
                                       wide_greater(separations, wide_splat(t->separation)));
        uint32_t lanes = mask_bits(is_better);
        if (lanes == 0) {
            continue;
        }
        vector_block found;
        block_store(&found, (wide3){wide_div(out_u, length), wide_div(out_v, length), separations});
        for (; lanes != 0; lanes &= lanes - 1) {
            uint32_t lane = lowest_bit(lanes);
            float a = found.x[lane], b = found.y[lane];
            vec3 axis = lane == 0 ? (vec3){0.0f, a, b} : lane == 1 ? (vec3){b, 0.0f, a} : (vec3){a, b, 0.0f};
            offer_axis(t, axis, found.z[lane]);
        }
    }
}

static void find_box_axis(const convex_part *shape, touch *t) {
    vec3 half = shape->geometry->box.half_extents;
    vec3 normal = t->triangle.surface.normal;
    vec3 lowest = {copysignf(half.x, -normal.x), copysignf(half.y, -normal.y), copysignf(half.z, -normal.z)};
    if (settle_by_face(shape, lowest, t)) {
        return;
    }
    try_box_faces(half, t);
    if (t->separation <= shape->margin) {
        try_box_edges(half, t);
    }
}

static void try_hull_faces(const polytope *hull, touch *t) {
    const vec3 *v = t->triangle.vertices;
    wide3 corners[3] = {wide3_splat(v[0]), wide3_splat(v[1]), wide3_splat(v[2])};
    lane_search search = start_search(wide_splat(-FLT_MAX));
    search.block = wide_splat(-1.0f);
    for (uint32_t i = 0; i < group_count(hull->face_count, POLYTOPE_LANES); i++) {
        const plane_block *planes = &hull->planes[i];
        wide least = wide_min(block_distances(planes, corners[0]), block_distances(planes, corners[1]));
        continue_search(&search, wide_min(least, block_distances(planes, corners[2])));
    }
    vec3 axis = vec3_negate(polytope_plane(hull, finish_search(&search)).normal);
    offer_axis(t, axis, greatest_lane(search.greatest));
}

/// Notes which of the triangle's edges each face looks along, as a set.
static void sort_faces(const polytope *hull, const facet *f, uint8_t *looks_along) {
    wide3 edges[3] = {wide3_splat(facet_edge(f, 0).along), wide3_splat(facet_edge(f, 1).along),
                      wide3_splat(facet_edge(f, 2).along)};
    for (uint32_t block = 0; block < group_count(hull->face_count, POLYTOPE_LANES); block++) {
        wide3 normals = block_load(&hull->planes[block].normal);
        uint32_t sets = 0;
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            sets |= lane_bytes(wide_is_positive(wide3_dot(normals, edges[i]))) << i;
        }
        memcpy(&looks_along[(size_t)block * POLYTOPE_LANES], &sets, sizeof sets);
    }
}

/// Only an edge on the hull's outline, as seen along an edge of the triangle, can touch that edge.
static void try_hull_edges(const polytope *hull, touch *t) {
    const facet *f = &t->triangle;
    uint8_t looks_along[MAX_POLYTOPE_FACES + POLYTOPE_LANES] = {0};
    sort_faces(hull, f, looks_along);
    for (uint32_t edge = 0; edge < hull->half_edge_count; edge += 2) {
        uint32_t outlines = looks_along[hull->half_edges[edge].face] ^ looks_along[hull->half_edges[edge + 1].face];
        for (; outlines != 0; outlines &= outlines - 1) {
            uint32_t i = lowest_bit(outlines);
            segment side = facet_edge(f, i);
            vec3 left = polytope_edge_normal(hull, edge);
            vec3 right = polytope_edge_normal(hull, twin_edge(edge));
            vec3 inward = vec3_add_scaled(vec3_scale(left, -fabsf(vec3_dot(right, side.along))), right,
                                          -fabsf(vec3_dot(left, side.along)));
            float length_squared = vec3_length_squared(inward);
            if (vec3_dot(inward, facet_outward(f, i)) > 0.0f &&
                length_squared > PARALLEL_SINE_SQUARED * vec3_length_squared(side.along) + FLT_MIN) {
                vec3 axis = vec3_scale(inward, 1.0f / sqrtf(length_squared));
                offer_axis(t, axis, vec3_dot(axis, vec3_sub(polytope_tail(hull, edge), side.start)));
            }
        }
    }
}

static void find_hull_axis(const convex_part *shape, touch *t) {
    const polytope *hull = shape->faces;
    vec3 lowest = polytope_vertex(hull, polytope_support(hull, vec3_negate(t->triangle.surface.normal)));
    if (settle_by_face(shape, lowest, t)) {
        return;
    }
    try_hull_faces(hull, t);
    if (t->separation <= shape->margin) {
        try_hull_edges(hull, t);
    }
}

const triangle_routines cn_box_triangle_routines = {find_box_axis, cn_touch_face_with_polytope,
                                                    cn_touch_rim_with_polytope};
const triangle_routines cn_hull_triangle_routines = {find_hull_axis, cn_touch_face_with_polytope,
                                                     cn_touch_rim_with_polytope};
