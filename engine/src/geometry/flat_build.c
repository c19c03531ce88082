// Making, weighing and recognising flat shapes.
#include "base/error.h"
#include "base/memory.h"
#include "geometry/flat.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"
#include "geometry/surface.h"

/// m. The shortest link of a chain.
#define SHORTEST_LINK 1e-3f

/// A corner that stands out from between its neighbours by less than this share of the polygon's size is no corner.
#define STRAIGHT_SHARE 1e-5

/// The most that a side of a prism may lean, as a sine.
#define UPRIGHT_TOLERANCE 1e-3f

/// An area, and its moment of inertia about the centroid for each kilogram.
typedef struct lamina {
    float area;
    vec2 centroid;
    float unit_inertia;
} lamina;

/// A rectangle and two half discs, whose centroids are 4 r / (3 pi) beyond its ends.
static lamina rounded_lamina(vec2 start, vec2 end, float radius) {
    float length = vec2_length(vec2_sub(end, start));
    float disc = CAIRN_PI * radius * radius;
    float rectangle = 2.0f * radius * length;
    float of_disc = 0.5f * radius * radius + length * (0.25f * length + 4.0f * radius / (3.0f * CAIRN_PI));
    float of_rectangle = (4.0f * radius * radius + length * length) / 12.0f;
    float area = disc + rectangle;
    return (lamina){area, vec2_scale(vec2_add(start, end), 0.5f),
                    disc / area * of_disc + rectangle / area * of_rectangle};
}

static dvec3 offset_between(vec2 from, vec2 to) {
    return dvec3_sub(dvec3_from(lift(to)), dvec3_from(lift(from)));
}

/// Sums a fan of triangles about the first corner.
static lamina polygon_lamina(const vec2 *corners, uint32_t count) {
    double area = 0.0, second_moment = 0.0;
    dvec3 first_moment = {0};
    for (uint32_t i = 1; i + 1 < count; i++) {
        dvec3 a = offset_between(corners[0], corners[i]);
        dvec3 b = offset_between(corners[0], corners[i + 1]);
        double triangle = 0.5 * dvec3_cross(a, b).z;
        area += triangle;
        first_moment = dvec3_add_scaled(first_moment, dvec3_add(a, b), triangle / 3.0);
        second_moment += triangle / 6.0 * (dvec3_dot(a, a) + dvec3_dot(a, b) + dvec3_dot(b, b));
    }
    if (!(area > 0.0)) {
        return (lamina){.centroid = corners[0]};
    }
    dvec3 centroid = dvec3_scale(first_moment, 1.0 / area);
    return (lamina){(float)area, vec2_add(corners[0], flatten(dvec3_narrow(centroid))),
                    (float)(second_moment / area - dvec3_length_squared(centroid))};
}

static lamina lamina_of(const cairn_geometry *geometry) {
    if (geometry->type == CAIRN_SHAPE_BOX) {
        vec2 half = flatten(geometry->box.half_extents);
        return (lamina){4.0f * half.x * half.y, flatten(geometry->box.center), vec2_dot(half, half) / 3.0f};
    }
    if (geometry->type == CAIRN_SHAPE_MESH || is_segment(geometry)) {
        return (lamina){0};
    }
    flat_convex shape;
    cn_flatten_convex(geometry, (vec2){1.0f, 0.0f}, (vec2){0.0f, 0.0f}, &shape);
    return shape.count > 2 ? polygon_lamina(shape.corners, shape.count)
                           : rounded_lamina(shape.corners[0], shape.corners[shape.count - 1], shape.radius);
}

cairn_mass_data cn_flat_mass(const cairn_geometry *geometry, float density) {
    lamina shape = lamina_of(geometry);
    float mass = density * shape.area;
    return (cairn_mass_data){mass, lift(shape.centroid), mat3_diagonal((vec3){0.0f, 0.0f, mass * shape.unit_inertia})};
}

/// Two level faces at opposite heights, and upright ones between them.
static bool is_prism(const polytope *hull) {
    uint32_t top_count = 0, bottom_count = 0, side_count = 0, upper_vertex_count = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        float rise = polytope_plane(hull, face).normal.z;
        top_count += rise > 1.0f - UPRIGHT_TOLERANCE;
        bottom_count += rise < UPRIGHT_TOLERANCE - 1.0f;
        side_count += fabsf(rise) < UPRIGHT_TOLERANCE;
    }
    for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++) {
        float height = polytope_vertex(hull, vertex).z;
        if (fabsf(height) != fabsf(polytope_vertex(hull, 0).z)) {
            return false;
        }
        upper_vertex_count += height > 0.0f;
    }
    return top_count == 1 && bottom_count == 1 && side_count + 2 == hull->face_count &&
           2 * upper_vertex_count == hull->vertex_count && upper_vertex_count == side_count;
}

static bool is_chain(const cairn_geometry *geometry) {
    const cairn_mesh *mesh = geometry->mesh.mesh;
    surface placed = geometry_surface(geometry);
    bool holds = !is_moved(&placed) && mesh->dropped_count == 0;
    for (uint32_t link = 0; holds && link < mesh->summary.triangle_count; link++) {
        stored_triangle upright = mesh_triangle(mesh, link);
        const vec3 *corners = upright.vertices;
        holds = corners[0].z == 0.0f && corners[1].z == 0.0f && corners[2].z > 0.0f && corners[2].x == corners[1].x &&
                corners[2].y == corners[1].y && vec3_length(vec3_sub(corners[1], corners[0])) >= SHORTEST_LINK;
    }
    return holds;
}

static bool is_flat(const cairn_geometry *geometry) {
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        return geometry->sphere.center.z == 0.0f;
    case CAIRN_SHAPE_CAPSULE:
        return geometry->capsule.center1.z == 0.0f && geometry->capsule.center2.z == 0.0f;
    case CAIRN_SHAPE_BOX:
        return geometry->box.center.z == 0.0f && geometry->box.rotation.x == 0.0f && geometry->box.rotation.y == 0.0f;
    case CAIRN_SHAPE_HULL:
        return is_prism(&geometry->hull->shape);
    case CAIRN_SHAPE_MESH:
        return is_chain(geometry);
    default:
        return false;
    }
}

cairn_status cn_check_flat_geometry(const cairn_geometry *geometry) {
    return is_flat(geometry) ? CAIRN_OK
                             : cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                                         "a 2D world takes only circles, boxes, polygons, capsules, segments and "
                                         "chains in its plane, and no mesh, height field or other solid");
}

/// The corner after `from`: the point that has no other to its right, and the farthest of those in line.
static vec2 wrap_once(const vec2 *points, uint32_t count, vec2 from) {
    vec2 best = from;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 to_best = offset_between(from, best);
        dvec3 to_point = offset_between(from, points[i]);
        double side = dvec3_cross(to_best, to_point).z;
        if (side < 0.0 || (side == 0.0 && dvec3_length_squared(to_point) > dvec3_length_squared(to_best))) {
            best = points[i];
        }
    }
    return best;
}

static bool is_straight(vec2 before, vec2 corner, vec2 after, double tolerance) {
    dvec3 chord = offset_between(before, after);
    return dvec3_cross(offset_between(before, corner), chord).z <= tolerance * dvec3_length(chord);
}

/// Wraps the points anticlockwise from the least. Returns the number of corners, or one more than the limit.
static uint32_t wrap(const vec2 *points, uint32_t count, vec2 corners[MAX_FLAT_CORNERS + 1]) {
    vec2 first = points[0];
    bounds box = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        first = points[i].x < first.x || (points[i].x == first.x && points[i].y < first.y) ? points[i] : first;
        box = bounds_add_point(box, lift(points[i]));
    }
    double tolerance = STRAIGHT_SHARE * (double)vec3_length(vec3_sub(box.upper, box.lower));
    uint32_t size = 1;
    corners[0] = first;
    for (uint32_t step = 0; step < count && size <= MAX_FLAT_CORNERS; step++) {
        vec2 next = wrap_once(points, count, corners[size - 1]);
        while (size >= 2 && is_straight(corners[size - 2], corners[size - 1], next, tolerance)) {
            size--;
        }
        if (next.x == first.x && next.y == first.y) {
            break;
        }
        corners[size++] = next;
    }
    if (size > 3 && size <= MAX_FLAT_CORNERS && is_straight(corners[size - 1], first, corners[1], tolerance)) {
        corners[0] = corners[--size];
    }
    return size;
}

static float inner_radius_of(const vec2 *corners, uint32_t count) {
    vec2 centroid = polygon_lamina(corners, count).centroid;
    float radius = FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        vec2 along = vec2_normalize_or(vec2_sub(corners[(i + 1) % count], corners[i]), (vec2){0.0f, 0.0f});
        radius = min_f(radius, vec2_cross(along, vec2_sub(centroid, corners[i])));
    }
    return radius;
}

static cairn_status build_prism(const vec2 *corners, uint32_t count, float half_depth, cairn_hull **result) {
    vec3 vertices[2 * MAX_FLAT_CORNERS];
    for (uint32_t i = 0; i < 2 * count; i++) {
        vertices[i] = (vec3){corners[i / 2].x, corners[i / 2].y, i % 2 ? half_depth : -half_depth};
    }
    return cn_build_hull(vertices, 2 * count, CAIRN_MAX_HULL_VERTICES, result);
}

/// The corner that stands out least from between its neighbours.
static uint32_t least_corner(const vec2 *corners, uint32_t count) {
    uint32_t least = 0;
    double least_height = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        vec2 before = corners[(i + count - 1) % count];
        dvec3 chord = offset_between(before, corners[(i + 1) % count]);
        double height = dvec3_cross(offset_between(before, corners[i]), chord).z / dvec3_length(chord);
        least = height < least_height ? i : least;
        least_height = min_d(height, least_height);
    }
    return least;
}

cairn_status cn_build_polygon(const vec2 *points, uint32_t count, cairn_hull **result) {
    *result = NULL;
    vec2 corners[MAX_FLAT_CORNERS + 1];
    uint32_t size = count > 0 ? wrap(points, count, corners) : 0;
    if (size > MAX_FLAT_CORNERS) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a polygon has at most %d corners, and these points make more",
                         MAX_FLAT_CORNERS);
    }
    // A hull merges faces that differ only by rounding, and may do so at one end of the prism alone.
    for (; size >= 3 && inner_radius_of(corners, size) >= CAIRN_MIN_LENGTH; size--) {
        cairn_status status = build_prism(corners, size, inner_radius_of(corners, size), result);
        if (status != CAIRN_OK || is_prism(&(*result)->shape)) {
            return status;
        }
        cn_release_asset(&(*result)->header);
        *result = NULL;
        uint32_t least = least_corner(corners, size);
        memmove(corners + least, corners + least + 1, (size - least - 1) * sizeof *corners);
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "points must enclose an area; for a line, use a segment");
}

cairn_status cn_build_chain(const vec2 *points, uint32_t count, bool is_loop, bool is_double_sided,
                            double units_per_meter, cairn_mesh **result) {
    *result = NULL;
    uint32_t least_count = is_loop ? 3 : 2;
    if (count < least_count) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "this chain needs at least %u points, got %u", least_count,
                         count);
    }
    uint32_t link_count = is_loop ? count : count - 1;
    size_t size = (size_t)link_count * 3 * sizeof(vec3);
    vec3 *vertices = cn_allocate(size);
    cairn_status status = vertices ? CAIRN_OK : cn_refuse_out_of_memory();
    for (uint32_t link = 0; vertices && link < link_count && status == CAIRN_OK; link++) {
        vec2 end = points[(link + 1) % count];
        float length = vec2_length(vec2_sub(end, points[link]));
        vertices[3 * link] = lift(points[link]);
        vertices[3 * link + 1] = lift(end);
        vertices[3 * link + 2] = (vec3){end.x, end.y, min_f(length, CAIRN_MAX_LENGTH)};
        if (length < SHORTEST_LINK) {
            status = cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "points[%u] and points[%u] must be at least %g apart",
                               link, (link + 1) % count, units_per_meter * (double)SHORTEST_LINK);
        }
    }
    if (status == CAIRN_OK) {
        cairn_mesh_def def = {
            .vertices = vertices, .vertex_count = 3 * (int)link_count, .double_sided = is_double_sided};
        status = cn_build_mesh(&def, result);
    }
    if (vertices) {
        cn_release(vertices, size);
    }
    return status;
}
