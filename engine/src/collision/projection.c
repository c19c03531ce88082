// Points against shapes: whether they are inside, and where they are nearest.
#include "collision/proximity.h"
#include "collision/simplex.h"
#include "geometry/measure.h"

/// Of a tetrahedron's size. Weights that miss their point by more than this come from a flat one's rounding.
#define WEIGHT_TOLERANCE 1e-9

/// The line from a point along +Y, and how many more backs than fronts it has met.
typedef struct winding {
    dvec3 point;
    int32_t count;
} winding;

/// The side of an edge that the line passes, seen from above. One that meets the edge is taken to be moved a little
/// along X, and far less along Z. The two triangles of an edge get opposite answers, so no crossing is lost or doubled.
static int32_t side_of_edge(dvec3 from, dvec3 to) {
    double side = from.z * to.x - from.x * to.z;
    side = side != 0.0 ? side : to.z - from.z;
    side = side != 0.0 ? side : from.x - to.x;
    return (side > 0.0) - (side < 0.0);
}

static bool count_crossing(void *context, const part *p) {
    winding *line = context;
    if (p->geometry.type != CAIRN_SHAPE_TRIANGLE) {
        return true;
    }
    dvec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = dvec3_sub(dvec3_from(p->geometry.triangle.vertices[i]), line->point);
    }
    int32_t facing = side_of_edge(corners[0], corners[1]); // 1 if the front is up
    if (side_of_edge(corners[1], corners[2]) == facing && side_of_edge(corners[2], corners[0]) == facing) {
        double volume = dvec3_dot(corners[0], dvec3_cross(corners[1], corners[2]));
        line->count += volume * facing > 0.0 ? facing : 0;
    }
    return true;
}

/// Whether a point is behind the geometry's triangles. It is taken into their own space, where no vertex is rounded.
static bool is_enclosed(const posed_geometry *shape, cairn_position point) {
    cairn_geometry bare = shape->geometry;
    if (cn_used_material_count(&bare) == 0) {
        return false;
    }
    // Each kind of instance starts with its frame, and a height field's is laid out as a mesh's is.
    placed_convex body = cn_place_body((dvec3){0}, shape->pose.q);
    placed_convex instance = cn_place_body(dvec3_from(bare.mesh.frame.p), bare.mesh.frame.q);
    winding line = {point_to_own(&instance, vector_to_own(&body, offset_between(shape->pose.p, point))), 0};
    bare.mesh.frame = FRAME_IDENTITY;
    if (bare.type != CAIRN_SHAPE_COMPOUND) {
        dvec3 scale = dvec3_from(bare.mesh.scale);
        line.point = (dvec3){line.point.x / scale.x, line.point.y / scale.y, line.point.z / scale.z};
        bare.mesh.scale = vec3_splat(1.0f);
    }
    bounds all = cn_geometry_bounds(&bare, QUAT_IDENTITY);
    vec3 start = dvec3_narrow(line.point);
    bounds column = {{start.x, max_f(start.y, all.lower.y), start.z}, {start.x, all.upper.y, start.z}};
    if (start.y <= all.upper.y) {
        cn_visit_parts(&bare, column, count_crossing, &line);
    }
    return line.count > 0;
}

static posed_geometry posed_point(cairn_position point) {
    return (posed_geometry){{.type = CAIRN_SHAPE_SPHERE}, {point, QUAT_IDENTITY}};
}

bool cn_contains_point(const posed_geometry *shape, cairn_position point) {
    const posed_geometry pair[2] = {*shape, posed_point(point)};
    return is_enclosed(shape, point) || cn_find_closest_points(pair, 0.0f).status == CAIRN_PROXIMITY_INTERSECTING;
}

cairn_projection cn_project_point(const posed_geometry *shape, cairn_position point) {
    const posed_geometry pair[2] = {*shape, posed_point(point)};
    cairn_proximity found = cn_find_least_separation(pair, INFINITY);
    bool is_inside = found.status == CAIRN_PROXIMITY_INTERSECTING;
    if (found.status == CAIRN_PROXIMITY_WITHIN_MARGIN && is_enclosed(shape, point)) {
        return (cairn_projection){found.point_a, vec3_negate(found.normal), -found.distance, found.part_a, true};
    }
    return (cairn_projection){found.point_a, found.normal, found.distance, found.part_a, is_inside};
}

/// Scales the weights to sum to 1, and returns the point that they give.
static dvec3 blend(const dvec3 *points, double weights[4]) {
    double total = weights[0] + weights[1] + weights[2] + weights[3];
    dvec3 sum = {0};
    for (uint32_t i = 0; i < 4; i++) {
        weights[i] /= total;
        sum = dvec3_add_scaled(sum, points[i], weights[i]);
    }
    return sum;
}

static nearest nearest_of_simplex(const dvec3 points[4], uint32_t count) {
    nearest best = {.distance_squared = DBL_MAX, .weights = {1.0}};
    if (count == 4) {
        offer_tetrahedron(points, &best);
        double size = dvec3_length(points[0]) + dvec3_length(points[1]) + dvec3_length(points[2]);
        if (dvec3_length(blend(points, best.weights)) <= WEIGHT_TOLERANCE * size) {
            return best;
        }
        best.distance_squared = DBL_MAX;
    }
    for (uint32_t i = 0; i < (count == 4 ? 4 : count == 3); i++) {
        offer_triangle(points, i, (i + 1) % count, (i + 2) % count, &best);
    }
    if (count == 2) {
        offer_segment(points, 0, 1, &best);
    }
    return best;
}

cairn_simplex_projection cn_project_onto_simplex(const cairn_position *vertices, uint32_t count, cairn_position point) {
    dvec3 points[4] = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        points[i] = offset_between(point, vertices[i]);
    }
    nearest best = nearest_of_simplex(points, count);
    dvec3 offset = blend(points, best.weights);
    cairn_simplex_projection result = {0};
    for (uint32_t i = 0; i < count; i++) {
        result.weights[i] = best.weights[i];
        result.vertex_bits |= (uint32_t)(best.weights[i] > 0.0) << i;
        result.feature += best.weights[i] > 0.0;
    }
    offset = result.feature == CAIRN_SIMPLEX_INTERIOR ? (dvec3){0} : offset;
    result.point = position_at(point, offset);
    result.distance = (float)dvec3_length(offset);
    return result;
}
