// The axis that separates a box or a hull from one triangle most: the triangle's normal, the normal of one of the
// shape's faces, or the line across an edge of each.
#include "collision/polytope_pair.h"
#include "collision/triangle_touch.h"

/// One coordinate of a block.
FORCE_INLINE wide coordinate(const vector_block *block, uint32_t axis) {
    return wide_load(axis == 0 ? block->x : axis == 1 ? block->y : block->z);
}

/// The axes so far, and the separations along them.
typedef struct best_axes {
    wide3 axes;
    wide separations;
} best_axes;

FORCE_INLINE void offer_axes(best_axes *best, wide_mask is_open, wide3 axes, wide separations) {
    wide_mask is_better = mask_and(is_open, wide_greater(separations, best->separations));
    best->axes = wide3_select(is_better, axes, best->axes);
    best->separations = wide_select(is_better, separations, best->separations);
}

/// The vector that has `own` on one axis, and `u` and `v` on the next two.
FORCE_INLINE wide3 from_view(uint32_t axis, wide own, wide u, wide v) {
    return axis == 0 ? (wide3){own, u, v} : axis == 1 ? (wide3){v, own, u} : (wide3){u, v, own};
}

FORCE_INLINE void try_box_faces(const bounds *box, const facet_lanes *facets, wide_mask is_open, best_axes *best) {
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        wide a = coordinate(&facets->vertices[0], axis);
        wide b = coordinate(&facets->vertices[1], axis);
        wide c = coordinate(&facets->vertices[2], axis);
        wide above = wide_sub(wide_min(wide_min(a, b), c), wide_splat(vec3_component(box->upper, axis)));
        wide below = wide_sub(wide_splat(vec3_component(box->lower, axis)), wide_max(wide_max(a, b), c));
        wide sign = wide_select(wide_greater(above, below), wide_splat(-1.0f), wide_splat(1.0f));
        offer_axes(best, is_open, from_view(axis, sign, wide_zero(), wide_zero()), wide_max(above, below));
    }
}

/// The triangle's edges against the box's along one axis. Seen that way, the box is a rectangle with the coordinates u
/// and v.
FORCE_INLINE void try_box_edges(vec3 half_extents, const facet_lanes *facets, uint32_t axis, wide_mask is_open,
                                best_axes *best) {
    uint32_t axis_u = next_corner(axis);
    uint32_t axis_v = next_corner(axis_u);
    // The triangle runs anticlockwise in the views that its normal points along.
    wide_mask is_anticlockwise = wide_is_positive(coordinate(&facets->surface.normal, axis));
    wide winding = wide_select(is_anticlockwise, wide_splat(1.0f), wide_splat(-1.0f));
    for (uint32_t i = 0; i < 3; i++) {
        const vector_block *start = &facets->vertices[i];
        const vector_block *end = &facets->vertices[next_corner(i)];
        wide out_u = wide_mul(wide_sub(coordinate(end, axis_v), coordinate(start, axis_v)), winding);
        wide out_v = wide_mul(wide_sub(coordinate(start, axis_u), coordinate(end, axis_u)), winding);
        wide depth = wide_sub(coordinate(end, axis), coordinate(start, axis));
        wide length_squared = wide_add_product(wide_mul(out_u, out_u), out_v, out_v);
        wide least = wide_add_product(wide_splat(FLT_MIN), wide_splat(PARALLEL_SINE_SQUARED),
                                      wide_add_product(length_squared, depth, depth));
        wide scale = wide_div(wide_splat(1.0f), wide_sqrt(wide_max(length_squared, least)));
        out_u = wide_mul(out_u, scale);
        out_v = wide_mul(out_v, scale);

        wide overlap = wide_mul(wide_abs(out_u), wide_splat(vec3_component(half_extents, axis_u)));
        overlap = wide_add_product(overlap, wide_abs(out_v), wide_splat(vec3_component(half_extents, axis_v)));
        overlap = wide_add_product(overlap, out_u, coordinate(start, axis_u));
        overlap = wide_add_product(overlap, out_v, coordinate(start, axis_v));
        offer_axes(best, mask_and(is_open, wide_greater(length_squared, least)),
                   from_view(axis, wide_zero(), out_u, out_v), wide_negate(overlap));
    }
}

FORCE_INLINE wide against(wide direction, float half_extent) {
    return wide_select(wide_less(direction, wide_zero()), wide_splat(half_extent), wide_splat(-half_extent));
}

static uint32_t find_box_axes(const convex_part *shape, const facet_lanes *facets, axis_lanes *found) {
    vec3 half = shape->geometry->box.half_extents;
    wide3 normal = block_load(&facets->surface.normal);
    wide3 lowest = {against(normal.x, half.x), against(normal.y, half.y), against(normal.z, half.z)};
    best_axes best = {normal, block_distances(&facets->surface, lowest)};
    wide_store(found->face_separations, best.separations);

    // No axis beats the normal if the lowest corner is above the triangle.
    wide_mask is_open =
        mask_or(wide_less(best.separations, wide_zero()), wide_is_positive(beyond_border(facets, lowest)));
    try_box_faces(&(bounds){vec3_negate(half), half}, facets, is_open, &best);
    if (mask_bits(mask_and(is_open, wide_less_equal(best.separations, wide_splat(shape->margin)))) != 0) {
        UNROLLED
        for (uint32_t axis = 0; axis < 3; axis++) {
            try_box_edges(half, facets, axis, is_open, &best);
        }
    }
    block_store(&found->axes, best.axes);
    wide_store(found->separations, best.separations);
    return 0;
}

uint32_t cn_bound_axes(const convex_part *shape, const facet_lanes *facets, axis_lanes *found) {
    best_axes best = {block_load(&facets->surface.normal), wide_splat(-FLT_MAX)};
    try_box_faces(&shape->box, facets, wide_less(best.separations, wide_zero()), &best);
    block_store(&found->axes, best.axes);
    wide_store(found->separations, best.separations);
    wide_store(found->face_separations, best.separations);
    return facets->lanes;
}

static wide lowest_of_hull(const polytope *hull, const plane_block *surfaces) {
    wide3 normal = block_load(&surfaces->normal);
    wide least = wide_splat(FLT_MAX);
    for (uint32_t first = 0; first < hull->vertex_count; first += POLYTOPE_LANES) {
        UNROLLED
        for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
            vec3 vertex = block_get(&hull->vertices[first / POLYTOPE_LANES], lane);
            least = wide_min(least, wide3_dot(normal, wide3_splat(vertex)));
        }
    }
    return wide_sub(least, wide_load(surfaces->offset));
}

FORCE_INLINE void try_hull_faces(const polytope *hull, const facet_lanes *facets, wide_mask is_open, best_axes *best) {
    for (uint32_t face = 0; face < hull->face_count; face++) {
        plane surface = polytope_plane(hull, face);
        wide3 axis = wide3_splat(vec3_negate(surface.normal));
        wide reach = wide_max(wide3_dot(axis, block_load(&facets->vertices[0])),
                              wide3_dot(axis, block_load(&facets->vertices[1])));
        reach = wide_max(reach, wide3_dot(axis, block_load(&facets->vertices[2])));
        offer_axes(best, is_open, axis, wide_sub(wide_splat(-surface.offset), reach));
    }
}

static uint32_t find_hull_axes(const convex_part *shape, const facet_lanes *facets, axis_lanes *found) {
    wide margin = wide_splat(shape->margin);
    cn_bound_axes(shape, facets, found);
    wide bound = wide_load(found->separations);
    wide_mask is_open = wide_less_equal(bound, margin);
    if (mask_bits(is_open) != 0) {
        best_axes best = {block_load(&facets->surface.normal), lowest_of_hull(shape->faces, &facets->surface)};
        wide_store(found->face_separations, best.separations);
        if (mask_bits(mask_and(is_open, wide_less_equal(best.separations, margin))) != 0) {
            try_hull_faces(shape->faces, facets, is_open, &best);
        }
        block_store(&found->axes, best.axes);
        wide_store(found->separations, wide_select(is_open, best.separations, bound));
    }
    return facets->lanes;
}

/// A triangle's edges, one to a lane, and how far each face of a hull looks along them and out past them.
typedef struct edge_views {
    wide3 starts, alongs;
    wide looks_along[MAX_POLYTOPE_FACES];
    wide looks_out[MAX_POLYTOPE_FACES];
} edge_views;

static void view_faces(const polytope *hull, const facet *f, edge_views *views) {
    views->starts = corner_lanes(f, 0);
    wide3 alongs = wide3_sub(corner_lanes(f, 1), views->starts);
    wide3 outwards = wide3_cross(alongs, wide3_splat(f->surface.normal));
    views->alongs = alongs;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        wide3 normal = wide3_splat(polytope_plane(hull, face).normal);
        views->looks_along[face] = wide3_dot(normal, alongs);
        views->looks_out[face] = wide3_dot(normal, outwards);
    }
}

/// An edge of the hull can touch one of the triangle only if it is on the hull's outline as seen along that, and on the
/// side of it that faces the triangle.
FORCE_INLINE wide_mask may_touch(const polytope *hull, const edge_views *views, uint32_t edge) {
    uint32_t left = hull->half_edges[edge].face;
    uint32_t right = hull->half_edges[edge + 1].face;
    wide along_left = views->looks_along[left];
    wide along_right = views->looks_along[right];
    wide out = wide_add_product(wide_mul(views->looks_out[left], wide_abs(along_right)), views->looks_out[right],
                                wide_abs(along_left));
    wide_mask is_outline = mask_and(wide_less_equal(wide_min(along_left, along_right), wide_zero()),
                                    wide_is_positive(wide_max(along_left, along_right)));
    return mask_and(is_outline, wide_less(out, wide_zero()));
}

static void try_hull_edges(const polytope *hull, touch *t) {
    edge_views views;
    view_faces(hull, &t->triangle, &views);
    uint16_t edges[MAX_POLYTOPE_EDGES];
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < hull->half_edge_count; edge += 2) {
        edges[count] = (uint16_t)edge;
        count += mask_bits(may_touch(hull, &views, edge)) != 0;
    }

    wide least =
        wide_add_product(wide_splat(FLT_MIN), wide_splat(PARALLEL_SINE_SQUARED), wide3_dot(views.alongs, views.alongs));
    best_axes best = {views.alongs, wide_splat(-FLT_MAX)};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t edge = edges[i];
        wide3 outward = wide3_scale(wide3_splat(polytope_edge_normal(hull, edge)),
                                    wide_abs(views.looks_along[hull->half_edges[edge + 1].face]));
        outward = wide3_add_scaled(outward, wide3_splat(polytope_edge_normal(hull, edge + 1)),
                                   wide_abs(views.looks_along[hull->half_edges[edge].face]));
        wide length_squared = wide3_dot(outward, outward);
        wide3 axis = wide3_scale(outward, wide_div(wide_splat(-1.0f), wide_sqrt(wide_max(length_squared, least))));
        offer_axes(&best, mask_and(may_touch(hull, &views, edge), wide_greater(length_squared, least)), axis,
                   wide3_dot(axis, wide3_sub(wide3_splat(polytope_tail(hull, edge)), views.starts)));
    }
    axis_lanes found;
    block_store(&found.axes, best.axes);
    wide_store(found.separations, best.separations);
    uint32_t lane = found.separations[1] > found.separations[0];
    lane = found.separations[2] > found.separations[lane] ? 2 : lane;
    offer_axis(t, block_get(&found.axes, lane), found.separations[lane]);
}

static void finish_hull_axis(const convex_part *shape, touch *t) {
    const polytope *hull = shape->faces;
    const facet *f = &t->triangle;
    if (t->face_separation >= 0.0f &&
        edges_outside(f, polytope_vertex(hull, polytope_support(hull, vec3_negate(f->surface.normal)))) == 0) {
        start_with_face(t, t->face_separation);
    } else {
        try_hull_edges(hull, t);
    }
}

const triangle_routines cn_box_triangle_routines = {find_box_axes, NULL, cn_touch_face_with_polytope,
                                                    cn_touch_rim_with_polytope};
const triangle_routines cn_hull_triangle_routines = {find_hull_axes, finish_hull_axis, cn_touch_face_with_polytope,
                                                     cn_touch_rim_with_polytope};
