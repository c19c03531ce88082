// The faces and lines that shapes show along a direction.
#include "collision/outline.h"

/// Just under the cosine of 45 degrees. A steeper face touches only by an edge.
#define FACING_COSINE 0.7

/// The rims of a cylinder or a cone take the edges before this.
enum { SIDE_LINE_EDGE = 8 };

static outline_corner facet_corner(const outlined_shape *shape, uint32_t edge) {
    uint32_t vertex = shape->facets->half_edges[edge].origin;
    dvec3 point = point_from_own(&shape->placed, dvec3_from(polytope_vertex(shape->facets, vertex)));
    return (outline_corner){point, vertex_feature(shape->side, vertex), edge_feature(shape->side, edge)};
}

static uint32_t leading_edge(const polytope *facets, vec3 direction) {
    return flattest_spoke(facets, polytope_support(facets, direction), direction);
}

void cn_line_outline(const outlined_shape *shape, dvec3 direction, outline *result) {
    const placed_convex *placed = &shape->placed;
    dvec3 own = vector_to_own(placed, direction);
    uint32_t line = edge_feature(shape->side, SIDE_LINE_EDGE);
    result->kind = OUTLINE_LINE;
    result->shape = shape;
    result->count = 2;
    result->radii[0] = result->radii[1] = placed->rounding;
    if (shape->facets) {
        uint32_t edge = leading_edge(shape->facets, dvec3_narrow(own));
        result->corners[0] = facet_corner(shape, edge);
        result->corners[1] = facet_corner(shape, twin_edge(edge));
    } else if (is_round(placed->geometry)) {
        round_profile profile = profile_of(placed->geometry);
        dvec3 radial = radial_direction(own);
        for (uint32_t end = 0; end < 2; end++) {
            dvec3 point = point_from_own(placed, rim_point(&profile, end, radial));
            result->corners[end] = (outline_corner){point, rim_feature(shape->side, end, RIM_ON_SIDE), line};
            result->radii[end] = profile.radii[end];
        }
    } else {
        const cairn_capsule *capsule = &placed->geometry->capsule;
        for (uint32_t end = 0; end < 2; end++) {
            dvec3 center = point_from_own(placed, dvec3_from(end ? capsule->center2 : capsule->center1));
            dvec3 point = dvec3_add_scaled(center, direction, placed->rounding);
            result->corners[end] = (outline_corner){point, vertex_feature(shape->side, end), line};
        }
    }
}

static bool find_polygon(const outlined_shape *shape, dvec3 own_direction, uint32_t face, outline *result) {
    const polytope *facets = shape->facets;
    vec3 direction = dvec3_narrow(own_direction);
    if (face == NONE) {
        face = facing_side(facets, leading_edge(facets, direction), direction);
    }
    plane surface = polytope_plane(facets, face);
    dvec3 normal = dvec3_from(surface.normal);
    if (dvec3_dot(normal, own_direction) < FACING_COSINE) {
        return false;
    }
    result->kind = OUTLINE_POLYGON;
    result->normal = vector_from_own(&shape->placed, normal);
    result->center =
        point_from_own(&shape->placed, dvec3_scale(normal, (double)surface.offset / dvec3_length_squared(normal)));
    uint32_t edge = facets->face_edges[face];
    do {
        result->corners[result->count++] = facet_corner(shape, edge);
        edge = facets->half_edges[edge].next;
    } while (edge != facets->face_edges[face]);
    return true;
}

static bool find_disc(const placed_convex *placed, dvec3 own_direction, outline *result) {
    round_profile profile = profile_of(placed->geometry);
    uint32_t end = own_direction.y > 0.0;
    if (fabs(own_direction.y) < FACING_COSINE || profile.radii[end] == 0.0) {
        return false;
    }
    result->kind = OUTLINE_DISC;
    result->normal = end ? placed->axes[1] : dvec3_negate(placed->axes[1]);
    result->center = dvec3_add_scaled(placed->origin, result->normal, profile.half_height);
    result->radii[0] = profile.radii[end];
    result->end = end;
    return true;
}

void cn_face_outline(const outlined_shape *shape, dvec3 direction, uint32_t face, outline *result) {
    const placed_convex *placed = &shape->placed;
    result->shape = shape;
    result->count = 0;
    if (placed->geometry->type == CAIRN_SHAPE_PLANE) {
        result->kind = OUTLINE_PLANE;
        result->normal = placed->axes[1];
        result->center = placed->origin;
        return;
    }
    dvec3 own = vector_to_own(placed, direction);
    bool has_face = shape->facets ? find_polygon(shape, own, face, result)
                                  : is_round(placed->geometry) && find_disc(placed, own, result);
    if (!has_face) {
        cn_line_outline(shape, direction, result);
    }
}
