// A capsule against one triangle.
//
// Every point is put straight under the core along the normal that it is given, so none can hinder rolling.
#include "collision/triangle_touch.h"

/// For a core that meets the triangle, and so may leave by the face or sideways past an edge.
static void try_leaving_past_edges(const convex_part *shape, touch *t) {
    const rounded *capsule = &shape->capsule;
    for (uint32_t i = 0; i < 3; i++) {
        segment edge = facet_edge(&t->triangle, i);
        vec3 axis = vec3_normalize_or(vec3_cross(edge.along, capsule->core.along), VEC3_ZERO);
        float outward = vec3_dot(axis, facet_outward(&t->triangle, i));
        if (outward != 0.0f) {
            axis = outward > 0.0f ? axis : vec3_negate(axis);
            offer_axis(t, axis, vec3_dot(axis, vec3_sub(capsule->core.start, edge.start)) - capsule->radius);
        }
    }
}

/// The shortest offsets from the triangles' borders to a core, as approach_border() finds them.
FORCE_INLINE wide3 approach_borders(const facet_lanes *facets, wide3 start, wide3 along) {
    wide3 nearest = along;
    wide least = wide_splat(FLT_MAX);
    for (uint32_t i = 0; i < 3; i++) {
        wide3 edge = edge_lanes(facets, i);
        wide3 from_corner = wide3_sub(start, block_load(&facets->vertices[i]));
        wide3 across = wide3_cross(edge, along);
        wide on_line = wide_div(wide3_dot(wide3_cross(from_corner, along), across),
                                wide_max(wide3_dot(across, across), wide_splat(FLT_MIN)));
        wide on_core =
            closest_fraction_lanes(along, wide3_sub(wide3_scale(edge, clamp_fraction(on_line)), from_corner));
        wide3 to_core = wide3_add_scaled(from_corner, along, on_core);
        wide3 offset = wide3_sub(to_core, wide3_scale(edge, closest_fraction_lanes(edge, to_core)));
        wide squared = wide3_dot(offset, offset);
        nearest = wide3_select(wide_less(squared, least), offset, nearest);
        least = wide_min(squared, least);
    }
    return nearest;
}

static uint32_t find_capsule_axes(const convex_part *shape, const facet_lanes *facets, axis_lanes *found) {
    wide3 start = wide3_splat(shape->capsule.core.start);
    wide3 along = wide3_splat(shape->capsule.core.along);
    wide at_start = block_distances(&facets->surface, start);
    wide at_end = block_distances(&facets->surface, wide3_add(start, along));
    wide radius = wide_splat(shape->capsule.radius);
    wide face_separation = wide_sub(wide_min(at_start, at_end), radius);
    wide_store(found->face_separations, face_separation);

    // The point of the core that is nearest to the plane is an end, unless the core passes through it.
    wide_mask is_through = wide_less(wide_min(at_start, at_end), wide_zero());
    wide lower_end = wide_select(wide_less(at_end, at_start), wide_splat(1.0f), wide_zero());
    wide fall = wide_max(wide_abs(wide_sub(at_start, at_end)), wide_splat(FLT_MIN));
    wide crossing = clamp_fraction(wide_div(wide_abs(at_start), fall));
    wide beyond = beyond_border(facets, wide3_add_scaled(start, along, wide_select(is_through, crossing, lower_end)));

    wide3 offset = approach_borders(facets, start, along);
    wide distance = wide3_length(offset);
    wide tolerance = wide_splat(shape->scale.tolerance);
    wide_mask is_aside = mask_and(wide_is_positive(beyond), wide_greater(distance, tolerance));
    wide separation = wide_sub(distance, radius);
    wide_mask is_by_border = mask_and(is_aside, wide_greater(separation, face_separation));
    wide3 axis = wide3_scale(offset, wide_div(wide_splat(1.0f), wide_max(distance, tolerance)));
    block_store(&found->axes, wide3_select(is_by_border, axis, block_load(&facets->surface.normal)));
    wide_store(found->separations, wide_select(is_by_border, separation, face_separation));
    return mask_bits(mask_or(is_through, wide_is_positive(beyond))) & ~mask_bits(is_aside);
}

/// Adds the nearest point to the border, or two if the capsule lies along an edge, with the set's normal.
static void touch_rim_with_capsule(const convex_part *shape, const touch *t, point_set *found) {
    const rounded *capsule = &shape->capsule;
    border_approach nearest = approach_border(&t->triangle, capsule->core);
    rounded ridge = {facet_edge(&t->triangle, nearest.edge), 0.0f};
    manifold contact;
    touch_once(capsule, nearest.at.b, t->axis, t->separation, shape->margin, &contact);
    cn_widen_parallel_contact(&ridge, capsule, shape->margin, &contact);

    uint32_t name = edge_name(&t->triangle, nearest.edge);
    for (uint32_t i = 0; i < contact.point_count; i++) {
        manifold_point p = contact.points[i];
        p.point = vec3_add_scaled(p.point, vec3_sub(t->axis, found->normal), capsule->radius + 0.5f * p.separation);
        p.feature ^= name;
        add_point(found, p);
    }
}

/// Adds the ends of the piece of the core that lies over the triangle.
static void add_ends_over(const convex_part *shape, const facet *f, point_set *found) {
    const rounded *capsule = &shape->capsule;
    plane_block planes;
    bound_facet(f, &planes);
    wide at_start = block_distances(&planes, wide3_splat(capsule->core.start));
    wide at_end = wide_add(at_start, wide3_dot(block_load(&planes.normal), wide3_splat(capsule->core.along)));
    wide tolerance = lanes_of(vec3_splat(shape->scale.tolerance), FLT_MAX);
    if (mask_bits(wide_greater(wide_min(at_start, at_end), tolerance)) != 0) {
        return;
    }
    cut_lanes cuts[2];
    start_cuts(cuts);
    cut_to_wall(cuts, wide_zero(), at_start, at_end, tolerance);
    wide tightest = greatest_of_each(
        (wide4){cuts[0].fractions, wide_negate(cuts[1].fractions), cuts[0].fractions, cuts[0].fractions});
    const float fractions[2] = {lane_of(&tightest, 0), -lane_of(&tightest, 1)};
    for (uint32_t end = 0; end < 2 && fractions[0] <= fractions[1]; end++) {
        float separation = plane_distance(f->surface, segment_point(capsule->core, fractions[end])) - capsule->radius;
        if (separation <= shape->margin) {
            wide miss = wide_abs(wide_sub(cuts[end].fractions, wide_splat(fractions[end])));
            wide_mask is_cut = wide_less_equal(wide_zero(), cuts[end].edges);
            uint32_t edges = mask_bits(mask_and(is_cut, wide_less_equal(miss, wide_zero())));
            uint32_t feature = edges == 0 ? end : FEATURE_CORE_MIDDLE ^ edge_name(f, lowest_bit(edges));
            add_point(found, point_under(capsule, fractions[end], f->surface.normal, separation, feature));
        }
    }
}

static void touch_face_with_capsule(const convex_part *shape, const touch *t, point_set *found) {
    add_ends_over(shape, &t->triangle, found);

    // Above a slight ridge there is a wedge that is over neither face.
    if (t->kind == TOUCH_FACE && found->deepest > t->separation + shape->scale.tolerance) {
        touch_rim_with_capsule(shape, t, found);
    }
}

const triangle_routines cn_capsule_triangle_routines = {find_capsule_axes, try_leaving_past_edges,
                                                        touch_face_with_capsule, touch_rim_with_capsule};
