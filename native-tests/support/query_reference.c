#include "support/query_reference.h"

#include "collision/distance.h"
#include "geometry/double_vector.h"

#define SPREAD 5.0f
#define PIECE_REACH 3.0f // m, more than any piece or traveller reaches from its anchor

enum { CONVEX_KIND_COUNT = CAIRN_SHAPE_CONE + 1, SEARCH_ROUNDS = 48, FIELD_SIDE = 6, LISTED_MATERIALS = 3 };

static const frame identity = {{0, 0, 0}, {0, 0, 0, 1}};

static frame random_frame(test_random *random, float reach) {
    vec3 position = random_xyz(random, reach);
    return (frame){position, random_turn(random)};
}

/// A hull among these is the caller's to destroy.
static cairn_geometry random_convex(test_random *random, cairn_shape_type type) {
    float radius = random_between(random, 0.3f, 0.8f);
    float half_height = random_between(random, 0.3f, 0.8f);
    frame at = random_frame(random, 0.3f);
    cairn_geometry geometry = {.type = type, .cylinder = {at.p, at.q, radius, half_height}};
    if (type == CAIRN_SHAPE_SPHERE) {
        geometry.sphere = (cairn_sphere){at.p, radius};
    } else if (type == CAIRN_SHAPE_CAPSULE) {
        geometry.capsule = (cairn_capsule){at.p, frame_apply(at, xyz(0, half_height, 0)), radius};
    } else if (type == CAIRN_SHAPE_BOX) {
        geometry.box = (cairn_box){{radius, half_height, 0.5f}, at.p, at.q};
    } else if (type == CAIRN_SHAPE_HULL) {
        geometry.hull = cairn_create_rock(radius, random_below(random, 100));
    }
    return geometry;
}

static void destroy_convex(cairn_geometry geometry) {
    if (geometry.type == CAIRN_SHAPE_HULL) {
        cairn_destroy_hull((cairn_hull *)geometry.hull);
    }
}

static void add_piece(query_level *level, level_piece piece) {
    REQUIRE(level->piece_count < MOST_LEVEL_PIECES);
    level->pieces[level->piece_count++] = piece;
}

static void add_triangle(query_level *level, level_piece piece, cairn_triangle triangle, vec3 scale) {
    bool is_mirrored = scale.x * scale.y * scale.z < 0;
    piece.geometry.type = CAIRN_SHAPE_TRIANGLE;
    for (int i = 0; i < 3; i++) {
        piece.geometry.triangle.vertices[is_mirrored ? 2 - i : i] = vec3_mul(triangle.vertices[i], scale);
    }
    add_piece(level, piece);
}

static void add_mesh_pieces(query_level *level, level_piece piece, cairn_mesh_instance instance) {
    uint8_t materials[MOST_LEVEL_PIECES];
    int count = cairn_mesh_get_material_indices(instance.mesh, materials, MOST_LEVEL_PIECES);
    uint64_t first_id = piece.user_material_id;
    piece.placement = frame_mul(piece.placement, instance.frame);
    piece.is_one_sided = !cairn_mesh_is_double_sided(instance.mesh);
    for (piece.triangle = 0; piece.triangle < count; piece.triangle++) {
        piece.user_material_id = first_id + materials[piece.triangle];
        add_triangle(level, piece, cairn_mesh_get_triangle(instance.mesh, piece.triangle), instance.scale);
    }
}

static void add_field_pieces(query_level *level, level_piece piece, cairn_height_field_instance instance) {
    uint8_t materials[MOST_LEVEL_PIECES];
    int count = 2 * cairn_height_field_get_material_indices(instance.height_field, materials, MOST_LEVEL_PIECES);
    uint64_t first_id = piece.user_material_id;
    piece.placement = frame_mul(piece.placement, instance.frame);
    piece.is_one_sided = true;
    for (piece.triangle = 0; piece.triangle < count; piece.triangle++) {
        piece.user_material_id = first_id + materials[piece.triangle / 2];
        if (materials[piece.triangle / 2] != CAIRN_HOLE_MATERIAL) {
            cairn_triangle triangle = cairn_height_field_get_triangle(instance.height_field, piece.triangle);
            add_triangle(level, piece, triangle, instance.scale);
        }
    }
}

static void add_simple_pieces(query_level *level, level_piece piece) {
    if (piece.geometry.type == CAIRN_SHAPE_MESH) {
        add_mesh_pieces(level, piece, piece.geometry.mesh);
    } else if (piece.geometry.type == CAIRN_SHAPE_HEIGHT_FIELD) {
        add_field_pieces(level, piece, piece.geometry.height_field);
    } else {
        add_piece(level, piece);
    }
}

static void add_pieces(query_level *level, level_piece whole) {
    if (whole.geometry.type != CAIRN_SHAPE_COMPOUND) {
        add_simple_pieces(level, whole);
        return;
    }
    cairn_compound_instance instance = whole.geometry.compound;
    level_piece piece = whole;
    for (piece.child = 0; piece.child < cairn_compound_get_child_count(instance.compound); piece.child++) {
        cairn_compound_child child = cairn_compound_get_child(instance.compound, piece.child);
        piece.geometry = child.geometry;
        piece.placement = frame_mul(frame_mul(whole.placement, instance.frame), child.frame);
        piece.user_material_id = child.has_material ? child.material.user_material_id : whole.user_material_id;
        add_simple_pieces(level, piece);
    }
}

static void add_shape(query_level *level, cairn_geometry geometry, frame pose, cairn_body_type type) {
    int index = level->shape_count++;
    cairn_body_def body_def = cairn_default_body_def();
    body_def.type = type;
    body_def.position = position_add(level->centre, pose.p);
    body_def.rotation = pose.q;

    cairn_surface_material materials[LISTED_MATERIALS];
    for (int i = 0; i < LISTED_MATERIALS; i++) {
        materials[i] = cairn_default_surface_material();
        materials[i].user_material_id = 100 * (uint64_t)index + (uint64_t)i;
    }
    cairn_shape_def def = cairn_default_shape_def();
    def.base_material = materials[0];
    def.materials = materials;
    def.material_count = geometry.type >= CAIRN_SHAPE_MESH ? LISTED_MATERIALS : 0;
    def.filter.category_bits = index % 5 == 0 ? 2 : 1;
    def.is_sensor = geometry.type < CAIRN_SHAPE_PLANE && index % 7 == 3;
    level->shapes[index] = cairn_create_shape(cairn_create_body(level->world, &body_def), &def, geometry);

    geometry = cairn_shape_get_geometry(level->shapes[index]);
    add_pieces(level, (level_piece){geometry, pose, index, -1, -1, materials[0].user_material_id, false});
}

static void add_mesh(query_level *level, cairn_mesh *mesh, vec3 scale, test_random *random) {
    cairn_geometry geometry = {.type = CAIRN_SHAPE_MESH, .mesh = {random_frame(random, 0.5f), scale, mesh}};
    add_shape(level, geometry, random_frame(random, SPREAD), CAIRN_BODY_KINEMATIC);
    cairn_destroy_mesh(mesh);
}

static cairn_mesh *create_loose_triangles(test_random *random) {
    vec3 vertices[30];
    for (int i = 0; i < LENGTH_OF(vertices); i++) {
        vertices[i] = random_xyz(random, 1);
    }
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = vertices;
    def.vertex_count = LENGTH_OF(vertices);
    def.double_sided = true;
    return cairn_create_mesh(&def);
}

static void add_height_field(query_level *level, test_random *random) {
    float heights[FIELD_SIDE * FIELD_SIDE];
    uint8_t materials[(FIELD_SIDE - 1) * (FIELD_SIDE - 1)];
    for (int i = 0; i < LENGTH_OF(heights); i++) {
        heights[i] = random_between(random, -0.5f, 0.5f);
    }
    for (int i = 0; i < LENGTH_OF(materials); i++) {
        materials[i] = i % 8 == 7 ? CAIRN_HOLE_MATERIAL : (uint8_t)(i % LISTED_MATERIALS);
    }
    cairn_height_field_def def = cairn_default_height_field_def();
    def.heights = heights;
    def.height_count = LENGTH_OF(heights);
    def.count_x = def.count_z = FIELD_SIDE;
    def.scale = xyz(1.25f, 1, 0.9f);
    def.material_indices = materials;
    def.material_index_count = LENGTH_OF(materials);
    cairn_height_field *field = cairn_create_height_field(&def);
    cairn_geometry geometry = {.type = CAIRN_SHAPE_HEIGHT_FIELD, .height_field = {identity, {1, 1, 1}, field}};
    add_shape(level, geometry, random_frame(random, 2), CAIRN_BODY_STATIC);
    cairn_destroy_height_field(field);
}

static void add_compound(query_level *level, bool has_mesh, test_random *random) {
    cairn_compound_child children[CONVEX_KIND_COUNT + 1];
    cairn_mesh *mesh = cairn_create_box_mesh(VEC3_ZERO, xyz(0.5f, 0.7f, 0.6f));
    for (int i = 0; i < LENGTH_OF(children); i++) {
        cairn_geometry surface = {.type = CAIRN_SHAPE_MESH, .mesh = {identity, {1, 1, 1}, mesh}};
        children[i] = cairn_make_compound_child(i < CONVEX_KIND_COUNT ? random_convex(random, i) : surface);
        children[i].frame = random_frame(random, 1.5f);
        children[i].has_material = i % 2 == 1;
        children[i].material.user_material_id = 9000 + (uint64_t)i;
    }
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = CONVEX_KIND_COUNT + has_mesh;
    cairn_compound *compound = cairn_create_compound(&def);
    cairn_geometry geometry = {.type = CAIRN_SHAPE_COMPOUND, .compound = {random_frame(random, 0.5f), compound}};
    add_shape(level, geometry, random_frame(random, SPREAD), has_mesh ? CAIRN_BODY_STATIC : CAIRN_BODY_DYNAMIC);
    cairn_destroy_compound(compound);
    cairn_destroy_mesh(mesh);
    destroy_convex(children[CAIRN_SHAPE_HULL].geometry);
}

void build_query_level(query_level *level, cairn_world_id world, cairn_position centre, test_random *random) {
    level->world = world;
    level->centre = centre;
    level->shape_count = level->piece_count = 0;
    for (int i = 0; i < 4 * CONVEX_KIND_COUNT; i++) {
        cairn_geometry geometry = random_convex(random, i % CONVEX_KIND_COUNT);
        add_shape(level, geometry, random_frame(random, SPREAD), i < 12 ? CAIRN_BODY_STATIC : CAIRN_BODY_DYNAMIC);
        destroy_convex(geometry);
    }
    cairn_geometry plane = {.type = CAIRN_SHAPE_PLANE, .plane = {{0, 1, 0}, -5}};
    add_shape(level, plane, (frame){{1, -1, 2}, turn_about_z(0.1f)}, CAIRN_BODY_STATIC);
    add_mesh(level, cairn_create_wave_mesh(5, 5, 0.8f, 0.4f, 0.3f, 0.2f), xyz(-1.2f, 0.8f, 1), random);
    add_mesh(level, cairn_create_grid_mesh(4, 3, 1, LISTED_MATERIALS), xyz(1, 1, 1), random);
    add_mesh(level, create_loose_triangles(random), xyz(1, 1, 1), random);
    add_height_field(level, random);
    add_compound(level, false, random);
    add_compound(level, true, random);
}

static dvec3 into_frame(frame f, dvec3 point) {
    dvec3 axis = dvec3_from(vec3_negate(quat_vector(f.q)));
    dvec3 offset = dvec3_sub(point, dvec3_from(f.p));
    return dvec3_add_scaled(offset, dvec3_cross(axis, dvec3_add_scaled(dvec3_cross(axis, offset), offset, f.q.w)), 2);
}

static double segment_distance(dvec3 a, dvec3 b, dvec3 point) {
    dvec3 way = dvec3_sub(b, a);
    double along = dvec3_dot(dvec3_sub(point, a), way) / dvec3_dot(way, way);
    return dvec3_length(dvec3_sub(point, dvec3_add_scaled(a, way, fmin(fmax(along, 0), 1))));
}

/// `height` gets the point's height over the triangle's front.
static double triangle_distance(const vec3 corners[3], dvec3 point, double *height) {
    dvec3 first = dvec3_from(corners[0]);
    dvec3 front = dvec3_cross(dvec3_sub(dvec3_from(corners[1]), first), dvec3_sub(dvec3_from(corners[2]), first));
    *height = dvec3_dot(front, dvec3_sub(point, first)) / dvec3_length(front);
    bool is_over = true;
    double distance = INFINITY;
    for (int i = 0; i < 3; i++) {
        dvec3 a = dvec3_from(corners[i]);
        dvec3 b = dvec3_from(corners[(i + 1) % 3]);
        is_over &= dvec3_dot(dvec3_cross(dvec3_sub(b, a), dvec3_sub(point, a)), front) >= 0;
        distance = fmin(distance, segment_distance(a, b, point));
    }
    return is_over ? fabs(*height) : distance;
}

static double hull_distance(const cairn_hull *hull, dvec3 point) {
    double distance = INFINITY;
    bool is_inside = true;
    for (int face = 0; face < cairn_hull_get_face_count(hull); face++) {
        int indices[CAIRN_MAX_HULL_VERTICES];
        int count = cairn_hull_get_face(hull, face, indices, LENGTH_OF(indices));
        for (int i = 2; i < count; i++) {
            const vec3 corners[3] = {cairn_hull_get_vertex(hull, indices[0]),
                                     cairn_hull_get_vertex(hull, indices[i - 1]),
                                     cairn_hull_get_vertex(hull, indices[i])};
            double height;
            distance = fmin(distance, triangle_distance(corners, point, &height));
            is_inside &= height <= 0;
        }
    }
    return is_inside ? 0 : distance;
}

/// A cylinder or a cone, by its section through the axis.
static double turned_distance(const cairn_geometry *geometry, dvec3 point) {
    cairn_cylinder solid = geometry->cylinder;
    dvec3 local = into_frame((frame){solid.center, solid.rotation}, point);
    dvec3 section = {hypot(local.x, local.z), local.y, 0};
    double top_radius = geometry->type == CAIRN_SHAPE_CONE ? 0 : solid.radius;
    double rise = (local.y + solid.half_height) / (2 * solid.half_height);
    if (rise >= 0 && rise <= 1 && section.x <= solid.radius + rise * (top_radius - solid.radius)) {
        return 0;
    }
    dvec3 base_rim = {solid.radius, -solid.half_height, 0};
    dvec3 top_rim = {top_radius, solid.half_height, 0};
    double to_base = hypot(fmax(section.x - base_rim.x, 0), section.y - base_rim.y);
    double to_top = hypot(fmax(section.x - top_rim.x, 0), section.y - top_rim.y);
    return fmin(fmin(to_base, to_top), segment_distance(base_rim, top_rim, section));
}

/// At most zero inside.
static double point_distance(const level_piece *piece, dvec3 level_point) {
    const cairn_geometry *g = &piece->geometry;
    dvec3 point = into_frame(piece->placement, level_point);
    double height;
    switch (g->type) {
    case CAIRN_SHAPE_SPHERE:
        return dvec3_length(dvec3_sub(point, dvec3_from(g->sphere.center))) - g->sphere.radius;
    case CAIRN_SHAPE_CAPSULE:
        return segment_distance(dvec3_from(g->capsule.center1), dvec3_from(g->capsule.center2), point) -
               g->capsule.radius;
    case CAIRN_SHAPE_BOX:
        point = into_frame((frame){g->box.center, g->box.rotation}, point);
        point = dvec3_sub((dvec3){fabs(point.x), fabs(point.y), fabs(point.z)}, dvec3_from(g->box.half_extents));
        return dvec3_length((dvec3){fmax(point.x, 0), fmax(point.y, 0), fmax(point.z, 0)});
    case CAIRN_SHAPE_HULL:
        return hull_distance(g->hull, point);
    case CAIRN_SHAPE_PLANE:
        return dvec3_dot(dvec3_from(g->plane.normal), point) - g->plane.offset;
    case CAIRN_SHAPE_TRIANGLE:
        return triangle_distance(g->triangle.vertices, point, &height);
    default:
        return turned_distance(g, point);
    }
}

typedef struct encounter {
    const level_piece *piece;
    const traveller *moving;
    double fraction;
} encounter;

/// Where a convex function is least, from 0 to 1, by golden sections.
static double minimise(double (*function)(const encounter *, double), const encounter *e) {
    const double ratio = (sqrt(5) - 1) / 2;
    double lower = 0, upper = 1;
    double left = function(e, 1 - ratio), right = function(e, ratio);
    for (int round = 0; round < SEARCH_ROUNDS; round++) {
        if (left <= right) {
            upper = lower + ratio * (upper - lower);
            right = left;
            left = function(e, upper - ratio * (upper - lower));
        } else {
            lower = upper - ratio * (upper - lower);
            left = right;
            right = function(e, lower + ratio * (upper - lower));
        }
    }
    return (lower + upper) / 2;
}

static dvec3 travelled_point(const encounter *e, vec3 point) {
    return dvec3_add_scaled(dvec3_from(frame_apply(e->moving->start, point)), dvec3_from(e->moving->translation),
                            e->fraction);
}

static double axis_distance(const encounter *e, double along) {
    dvec3 first = travelled_point(e, e->moving->geometry.capsule.center1);
    dvec3 second = travelled_point(e, e->moving->geometry.capsule.center2);
    return point_distance(e->piece, dvec3_add_scaled(first, dvec3_sub(second, first), along));
}

double piece_gap(const level_piece *piece, const traveller *moving, double fraction) {
    const cairn_geometry *g = &moving->geometry;
    encounter e = {piece, moving, fraction};
    if (g->type == CAIRN_SHAPE_SPHERE) {
        return fmax(0, point_distance(piece, travelled_point(&e, g->sphere.center)) - g->sphere.radius);
    }
    if (g->type == CAIRN_SHAPE_CAPSULE) {
        return fmax(0, axis_distance(&e, minimise(axis_distance, &e)) - g->capsule.radius);
    }
    frame pose = {vec3_add_scaled(moving->start.p, moving->translation, (float)fraction), moving->start.q};
    pose = frame_mul(frame_inverse(piece->placement), pose);
    collision_cache cache = {0};
    return fmax(0, cn_closest_points(&piece->geometry, g, &pose, &cache).distance);
}

static double gap_at(const encounter *e, double fraction) {
    return piece_gap(e->piece, e->moving, fraction);
}

static bool is_far_from_path(const level_piece *piece, const traveller *moving) {
    const cairn_geometry *g = &piece->geometry;
    vec3 anchor = frame_apply(piece->placement, g->type == CAIRN_SHAPE_TRIANGLE ? g->triangle.vertices[0] : VEC3_ZERO);
    dvec3 start = dvec3_from(moving->start.p);
    dvec3 end = dvec3_add_scaled(start, dvec3_from(moving->translation), 1);
    return g->type != CAIRN_SHAPE_PLANE && segment_distance(start, end, dvec3_from(anchor)) > PIECE_REACH + 1;
}

double piece_arrival(const level_piece *piece, const traveller *moving, double gap) {
    if (is_far_from_path(piece, moving)) {
        return NEVER;
    }
    encounter e = {piece, moving, 0};
    double before = 0;
    double after = gap_at(&e, 0) <= gap ? 0 : minimise(gap_at, &e);
    if (gap_at(&e, after) > gap) {
        return NEVER;
    }
    while (after - before > 1e-8) {
        double middle = (before + after) / 2;
        *(gap_at(&e, middle) <= gap ? &after : &before) = middle;
    }
    return after;
}

bool is_met_from_behind(const level_piece *piece, const traveller *moving) {
    if (!piece->is_one_sided) {
        return false;
    }
    const vec3 *corners = piece->geometry.triangle.vertices;
    vec3 front = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    return vec3_dot(quat_rotate(piece->placement.q, front), moving->translation) > 0;
}
