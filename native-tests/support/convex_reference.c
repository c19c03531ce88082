#include "support/convex_reference.h"

#include "math/trig.h"

vec3 random_direction(test_random *random) {
    for (;;) {
        vec3 v = random_xyz(random, 1.0f);
        float length = vec3_length(v);
        if (length > 0.1f && length < 1.0f) {
            return vec3_scale(v, 1.0f / length);
        }
    }
}

static cairn_geometry hull_shape(const vec3 *points, uint32_t count) {
    cairn_hull *hull = cairn_create_hull(points, (int)count, CAIRN_MAX_HULL_VERTICES);
    REQUIRE(hull);
    return (cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = hull};
}

cairn_geometry sphere_shape(float radius) {
    return (cairn_geometry){.type = CAIRN_SHAPE_SPHERE, .sphere = {VEC3_ZERO, radius}};
}

cairn_geometry capsule_shape(vec3 center1, vec3 center2, float radius) {
    return (cairn_geometry){.type = CAIRN_SHAPE_CAPSULE, .capsule = {center1, center2, radius}};
}

cairn_geometry round_shape(cairn_shape_type type, float radius, float half_height) {
    return (cairn_geometry){.type = type, .cylinder = {VEC3_ZERO, QUAT_IDENTITY, radius, half_height}};
}

cairn_geometry plane_shape(vec3 normal, float offset) {
    return (cairn_geometry){.type = CAIRN_SHAPE_PLANE, .plane = {normal, offset}};
}

cairn_geometry cuboid_shape(cairn_shape_type type, vec3 half) {
    if (type == CAIRN_SHAPE_HULL) {
        return (cairn_geometry){.type = type, .hull = cairn_make_box_hull(half.x, half.y, half.z)};
    }
    return (cairn_geometry){.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(half.x, half.y, half.z)};
}

cairn_geometry prism_shape(uint32_t side_count, float radius, float half_height) {
    vec3 points[CAIRN_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < side_count; i++) {
        float angle = 2.0f * CAIRN_PI * (float)i / (float)side_count;
        points[i] = (vec3){radius * cn_cos(angle), half_height, radius * cn_sin(angle)};
        points[side_count + i] = (vec3){points[i].x, -half_height, points[i].z};
    }
    return hull_shape(points, 2 * side_count);
}

static cairn_geometry random_hull(test_random *random, vec3 half_extents, vec3 center) {
    switch (random_below(random, 4)) {
    case 0:
        return cuboid_shape(CAIRN_SHAPE_HULL, half_extents);
    case 1:
        return prism_shape(3 + random_below(random, 8), half_extents.x, half_extents.y);
    default: {
        vec3 points[20];
        uint32_t count = 4 + random_below(random, COUNT_OF(points) - 3);
        for (uint32_t i = 0; i < count; i++) {
            points[i] = vec3_add(center, vec3_mul(random_direction(random), half_extents));
        }
        return hull_shape(points, count);
    }
    }
}

static cairn_geometry random_proxy(test_random *random, float size) {
    static vec3 points[2][6];
    static uint32_t turn;
    turn = !turn;
    uint32_t count = 1 + random_below(random, COUNT_OF(points[0]));
    for (uint32_t i = 0; i < count; i++) {
        points[turn][i] = random_xyz(random, 0.5f * size);
    }
    return cairn_shape_proxy(points[turn], (int)count, random_below(random, 2) ? 0.1f * size : 0.0f);
}

cairn_geometry random_shape(test_random *random, cairn_shape_type type, float size) {
    vec3 half = vec3_add(vec3_splat(0.4f * size), random_xyz(random, 0.3f * size));
    bool is_centred = random_below(random, 2);
    vec3 center = is_centred ? VEC3_ZERO : random_xyz(random, 0.3f * size);
    quat rotation = is_centred ? QUAT_IDENTITY : random_turn(random);
    switch (type) {
    case CAIRN_SHAPE_SPHERE:
        return (cairn_geometry){.type = type, .sphere = {center, half.x}};
    case CAIRN_SHAPE_CAPSULE: {
        vec3 along = quat_rotate(rotation, (vec3){0.0f, half.y, 0.0f});
        return capsule_shape(vec3_sub(center, along), vec3_add(center, along), 0.5f * half.x);
    }
    case CAIRN_SHAPE_BOX:
        return (cairn_geometry){.type = type, .box = {half, center, rotation}};
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return (cairn_geometry){.type = type, .cylinder = {center, rotation, half.x, half.y}};
    case CAIRN_SHAPE_TRIANGLE: {
        cairn_geometry shape = {.type = type};
        for (uint32_t i = 0; i < 3; i++) {
            shape.triangle.vertices[i] = random_xyz(random, 0.7f * size);
        }
        return shape;
    }
    case CAIRN_SHAPE_PROXY:
        return random_proxy(random, size);
    default:
        return random_hull(random, half, center);
    }
}

void release_shape(const cairn_geometry *shape) {
    if (shape->type == CAIRN_SHAPE_HULL) {
        cairn_destroy_hull((cairn_hull *)shape->hull);
    }
}

static dvec3 turn(quat q, dvec3 v) {
    dvec3 axis = dvec3_from(quat_vector(q));
    dvec3 inner = dvec3_add_scaled(dvec3_cross(axis, v), v, (double)q.w);
    return dvec3_add_scaled(v, dvec3_cross(axis, inner), 2.0);
}

static void add_edge(reference_shape *shape, uint32_t from, uint32_t to) {
    shape->edges[shape->edge_count][0] = (uint8_t)from;
    shape->edges[shape->edge_count++][1] = (uint8_t)to;
}

static void describe_box(const cairn_box *box, reference_shape *shape) {
    for (uint32_t i = 0; i < 8; i++) {
        vec3 corner = vec3_mul(box->half_extents, (vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        shape->vertices[shape->vertex_count++] =
            dvec3_add(turn(box->rotation, dvec3_from(corner)), dvec3_from(box->center));
        for (uint32_t bit = 1; bit < 8; bit *= 2) {
            if (!(i & bit)) {
                add_edge(shape, i, i | bit);
            }
        }
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        shape->normals[shape->face_count++] = turn(box->rotation, (dvec3){axis == 0, axis == 1, axis == 2});
    }
}

static void describe_hull(const polytope *hull, reference_shape *shape) {
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        shape->vertices[shape->vertex_count++] = dvec3_from(polytope_vertex(hull, i));
    }
    for (uint32_t i = 0; i < hull->half_edge_count; i += 2) {
        add_edge(shape, hull->half_edges[i].origin, hull->half_edges[i + 1].origin);
    }
    for (uint32_t i = 0; i < hull->face_count; i++) {
        shape->normals[shape->face_count++] = dvec3_from(polytope_plane(hull, i).normal);
    }
}

static void describe_round(const cairn_cylinder *round, bool is_cone, reference_shape *shape) {
    dvec3 axis = turn(round->rotation, (dvec3){0.0, 1.0, 0.0});
    shape->normals[shape->face_count++] = axis;
    for (int sign = -1; sign <= 1; sign += 2) {
        shape->vertices[shape->vertex_count++] =
            dvec3_add_scaled(dvec3_from(round->center), axis, sign * (double)round->half_height);
    }
    add_edge(shape, 0, 1);
    shape->rim_radii[0] = (double)round->radius;
    shape->rim_radii[1] = is_cone ? 0.0 : (double)round->radius;
}

/// Any two points may be an edge, and any three a face.
static void describe_points(const vec3 *points, uint32_t count, reference_shape *shape) {
    for (uint32_t i = 0; i < count; i++) {
        shape->vertices[shape->vertex_count++] = dvec3_from(points[i]);
        for (uint32_t j = 0; j < i; j++) {
            add_edge(shape, j, i);
            for (uint32_t k = 0; k < j; k++) {
                shape->normals[shape->face_count++] = dvec3_cross(dvec3_sub(shape->vertices[j], shape->vertices[i]),
                                                                  dvec3_sub(shape->vertices[k], shape->vertices[i]));
            }
        }
    }
}

reference_shape place_reference(const cairn_geometry *shape, frame placement) {
    reference_shape result = {0};
    if (shape->type == CAIRN_SHAPE_SPHERE) {
        result.radius = (double)shape->sphere.radius;
        result.vertices[result.vertex_count++] = dvec3_from(shape->sphere.center);
    } else if (shape->type == CAIRN_SHAPE_CAPSULE) {
        result.radius = (double)shape->capsule.radius;
        result.vertices[result.vertex_count++] = dvec3_from(shape->capsule.center1);
        result.vertices[result.vertex_count++] = dvec3_from(shape->capsule.center2);
        add_edge(&result, 0, 1);
    } else if (shape->type == CAIRN_SHAPE_BOX) {
        describe_box(&shape->box, &result);
    } else if (shape->type == CAIRN_SHAPE_CYLINDER || shape->type == CAIRN_SHAPE_CONE) {
        describe_round(&shape->cylinder, shape->type == CAIRN_SHAPE_CONE, &result);
    } else if (shape->type == CAIRN_SHAPE_TRIANGLE) {
        describe_points(shape->triangle.vertices, 3, &result);
    } else if (shape->type == CAIRN_SHAPE_PROXY) {
        result.radius = (double)shape->proxy.radius;
        describe_points(shape->proxy.points, (uint32_t)shape->proxy.count, &result);
    } else {
        describe_hull(&shape->hull->shape, &result);
    }
    for (uint32_t i = 0; i < result.vertex_count; i++) {
        result.vertices[i] = dvec3_add(turn(placement.q, result.vertices[i]), dvec3_from(placement.p));
    }
    for (uint32_t i = 0; i < result.face_count; i++) {
        result.normals[i] = turn(placement.q, result.normals[i]);
    }
    return result;
}

static bool is_curved(const reference_shape *shape) {
    return shape->rim_radii[0] > 0.0;
}

double reference_reach(const reference_shape *shape, dvec3 direction) {
    double reach = -DBL_MAX;
    double sine = is_curved(shape) ? dvec3_length(dvec3_cross(shape->normals[0], direction)) : 0.0;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        reach = max_d(reach, dvec3_dot(shape->vertices[i], direction) + sine * shape->rim_radii[i % 2]);
    }
    return reach + shape->radius;
}

double reference_gap(const reference_shape *a, const reference_shape *b, dvec3 direction) {
    return -reference_reach(b, dvec3_scale(direction, -1.0)) - reference_reach(a, direction);
}

typedef struct gap_search {
    const reference_shape *a, *b;
    double gap;
    dvec3 direction;
} gap_search;

/// Tries a direction of any length, both ways.
static void try_direction(gap_search *search, dvec3 direction) {
    for (int sign = -1; sign <= 1 && dvec3_length_squared(direction) > 1e-40; sign += 2) {
        dvec3 unit = dvec3_scale(dvec3_normalize(direction), sign);
        double gap = reference_gap(search->a, search->b, unit);
        if (gap > search->gap) {
            search->gap = gap;
            search->direction = unit;
        }
    }
}

static dvec3 edge_along(const reference_shape *shape, uint32_t edge) {
    return dvec3_sub(shape->vertices[shape->edges[edge][1]], shape->vertices[shape->edges[edge][0]]);
}

/// Tries one shape's faces, and the ways from its edges to the other's vertices.
static void try_features(gap_search *search, const reference_shape *own, const reference_shape *other) {
    for (uint32_t i = 0; i < own->face_count; i++) {
        try_direction(search, own->normals[i]);
    }
    for (uint32_t i = 0; i < own->edge_count; i++) {
        dvec3 along = edge_along(own, i);
        try_direction(search, dvec3_cross(along, (dvec3){0.3, 0.5, 0.7}));
        for (uint32_t j = 0; j < other->vertex_count; j++) {
            dvec3 offset = dvec3_sub(other->vertices[j], own->vertices[own->edges[i][0]]);
            try_direction(search, dvec3_cross(along, dvec3_cross(offset, along)));
        }
    }
}

/// Tries directions all round, and then ever nearer to the best.
static void try_at_random(gap_search *search) {
    enum { TRIES_PER_SCALE = 60, SCALE_COUNT = 16 };
    test_random random = {1};
    double scale = 8.0;
    for (uint32_t i = 1; i <= TRIES_PER_SCALE * SCALE_COUNT; i++) {
        try_direction(search, dvec3_add_scaled(search->direction, dvec3_from(random_xyz(&random, 1.0f)), scale));
        scale *= i % TRIES_PER_SCALE == 0 ? 0.4 : 1.0;
    }
}

double reference_distance(const reference_shape *a, const reference_shape *b, dvec3 *direction) {
    gap_search search = {.a = a, .b = b, .gap = -DBL_MAX};
    try_direction(&search, (dvec3){0.0, 1.0, 0.0});
    try_features(&search, a, b);
    try_features(&search, b, a);
    for (uint32_t i = 0; i < a->vertex_count; i++) {
        for (uint32_t j = 0; j < b->vertex_count; j++) {
            try_direction(&search, dvec3_sub(b->vertices[j], a->vertices[i]));
        }
    }
    for (uint32_t i = 0; i < a->edge_count; i++) {
        for (uint32_t j = 0; j < b->edge_count; j++) {
            try_direction(&search, dvec3_cross(edge_along(a, i), edge_along(b, j)));
        }
    }
    if (is_curved(a) || is_curved(b)) {
        try_at_random(&search);
    }
    if (direction) {
        *direction = search.direction;
    }
    return search.gap;
}

/// The section of a cylinder or a cone through its axis and a point, which holds the nearest point of its surface.
static double section_distance(const reference_shape *shape, const reference_shape *dot) {
    static reference_shape section;
    dvec3 axis = dvec3_normalize(shape->normals[0]);
    dvec3 across = dvec3_cross(axis, dvec3_sub(dot->vertices[0], shape->vertices[0]));
    across = dvec3_normalize_or(dvec3_reject(across, axis), dvec3_perpendicular(axis));
    dvec3 radial = dvec3_cross(across, axis);
    for (uint32_t i = 0; i < 4; i++) {
        section.vertices[i] =
            dvec3_add_scaled(shape->vertices[i % 2], radial, (i < 2 ? 1 : -1) * shape->rim_radii[i % 2]);
    }
    section.vertex_count = 4;
    gap_search search = {.a = &section, .b = dot, .gap = -DBL_MAX};
    try_direction(&search, axis);
    try_direction(&search, dvec3_cross(across, dvec3_sub(section.vertices[1], section.vertices[0])));
    try_direction(&search, dvec3_reject(dvec3_sub(dot->vertices[0], section.vertices[0]), across));
    try_direction(&search, dvec3_reject(dvec3_sub(dot->vertices[0], section.vertices[1]), across));
    return search.gap;
}

double reference_point_distance(const reference_shape *shape, dvec3 point) {
    static reference_shape dot = {.vertex_count = 1};
    dot.vertices[0] = point;
    if (is_curved(shape)) {
        return section_distance(shape, &dot);
    }
    return reference_distance(shape, &dot, NULL);
}
