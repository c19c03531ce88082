#include "support/level.h"

cairn_body_id add_shaped_body(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def,
                              cairn_geometry geometry) {
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_shape_def plain = cairn_default_shape_def();
    if (!CHECK(cairn_shape_is_valid(cairn_create_shape(body, shape_def ? shape_def : &plain, geometry)))) {
        test_note("%s", cairn_last_error().message);
    }
    return body;
}

cairn_body_id add_mesh_body(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def,
                            cairn_mesh *mesh) {
    cairn_geometry geometry = {CAIRN_SHAPE_MESH, .mesh = {FRAME_IDENTITY, {1, 1, 1}, mesh}};
    cairn_body_id body = add_shaped_body(world, def, shape_def, geometry);
    cairn_destroy_mesh(mesh);
    return body;
}

cairn_body_id add_compound_body(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def,
                                const cairn_compound_child *children, int count) {
    cairn_compound_def compound_def = cairn_default_compound_def();
    compound_def.children = children;
    compound_def.child_count = count;
    cairn_compound *compound = cairn_create_compound(&compound_def);
    cairn_geometry geometry = {CAIRN_SHAPE_COMPOUND, .compound = {FRAME_IDENTITY, compound}};
    cairn_body_id body = add_shaped_body(world, def, shape_def, geometry);
    cairn_destroy_compound(compound);
    return body;
}

cairn_compound_child box_child(cairn_vec3 center, cairn_vec3 half_extents) {
    cairn_compound_child child = cairn_make_compound_child(cuboid_shape(CAIRN_SHAPE_BOX, half_extents));
    child.frame.p = center;
    return child;
}

cairn_mesh *create_square_mesh(float half_size, bool is_double_sided) {
    const float h = half_size;
    const cairn_vec3 corners[] = {{-h, 0, -h}, {-h, 0, h}, {h, 0, h}, {-h, 0, -h}, {h, 0, h}, {h, 0, -h}};
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = corners;
    def.vertex_count = LENGTH_OF(corners);
    def.double_sided = is_double_sided;
    return cairn_create_mesh(&def);
}

static cairn_body_id add_field_tile(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def,
                                    float half_size) {
    const float heights[9] = {0};
    cairn_height_field_def field_def = cairn_default_height_field_def();
    field_def.heights = heights;
    field_def.height_count = LENGTH_OF(heights);
    field_def.count_x = field_def.count_z = 3;
    field_def.scale = xyz(half_size, 1, half_size);
    cairn_height_field *field = cairn_create_height_field(&field_def);
    cairn_geometry geometry = {CAIRN_SHAPE_HEIGHT_FIELD,
                               .height_field = {{{-half_size, 0, -half_size}, QUAT_IDENTITY}, {1, 1, 1}, field}};
    cairn_body_id body = add_shaped_body(world, def, shape_def, geometry);
    cairn_destroy_height_field(field);
    return body;
}

cairn_body_id add_tile(cairn_world_id world, cairn_body_def def, const cairn_shape_def *shape_def, tile_kind kind,
                       float size) {
    float half = size / 2;
    if (kind == TILE_MESH) {
        return add_mesh_body(world, def, shape_def, cairn_create_grid_mesh(2, 2, half, 1));
    }
    if (kind == TILE_HEIGHT_FIELD) {
        return add_field_tile(world, def, shape_def, half);
    }
    if (kind == TILE_COMPOUND) {
        float quarter = size / 4;
        cairn_compound_child children[4];
        for (int i = 0; i < LENGTH_OF(children); i++) {
            cairn_vec3 center = xyz(i & 1 ? quarter : -quarter, -0.5f, i & 2 ? quarter : -quarter);
            children[i] = box_child(center, xyz(quarter, 0.5f, quarter));
        }
        return add_compound_body(world, def, shape_def, children, LENGTH_OF(children));
    }
    cairn_geometry geometry = {CAIRN_SHAPE_BOX, .box = {{half, 0.5f, half}, {0, -0.5f, 0}, QUAT_IDENTITY}};
    if (kind == TILE_HULL) {
        geometry = (cairn_geometry){CAIRN_SHAPE_HULL,
                                    .hull = cairn_make_offset_box_hull(half, 0.5f, half, geometry.box.center)};
    }
    cairn_body_id body = add_shaped_body(world, def, shape_def, geometry);
    release_shape(&geometry);
    return body;
}

cairn_geometry solid_shape(int type, float half_size) {
    switch (type) {
    case CAIRN_SHAPE_SPHERE:
        return sphere_shape(half_size);
    case CAIRN_SHAPE_CAPSULE:
        return capsule_shape(xyz(0, 0, -half_size), xyz(0, 0, half_size), half_size);
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return round_shape((cairn_shape_type)type, half_size, half_size);
    default:
        return cuboid_shape((cairn_shape_type)type, xyz(half_size, half_size, half_size));
    }
}

cairn_shape_def with_friction(float friction) {
    cairn_shape_def def = cairn_default_shape_def();
    def.base_material.friction = friction;
    return def;
}

cairn_body_def moving_at(cairn_body_def def, float x, float y, float z) {
    def.linear_velocity = xyz(x, y, z);
    return def;
}

void add_busy_level(cairn_world_id world, int count) {
    enum { TILE_SIZE = 3, LENGTH = 2 * TILE_KIND_COUNT * TILE_SIZE, Y = 3, Z = -20 };
    for (int i = 0; i < 2 * TILE_KIND_COUNT; i++) {
        cairn_shape_def surface = with_friction(0.1f * (float)i);
        surface.base_material.tangent_velocity = xyz(i == TILE_MESH ? 2.0f : 0.0f, 0, 0);
        cairn_body_def def = moving_at(static_at(i * TILE_SIZE, Y, Z), 0, 0.2f, 0);
        def.type = i == TILE_KIND_COUNT + TILE_MESH ? CAIRN_BODY_KINEMATIC : CAIRN_BODY_STATIC;
        add_tile(world, def, &surface, (tile_kind)(i % TILE_KIND_COUNT), TILE_SIZE);
    }
    add_shaped_body(world, static_at(0, Y, Z - 1), NULL, plane_shape(xyz(0, 0.2f, 1), 0));
    cairn_shape_def sensor = cairn_default_shape_def();
    sensor.is_sensor = true;
    add_shaped_body(world, static_at(LENGTH / 2.0, Y + 1, Z), &sensor, cuboid_shape(CAIRN_SHAPE_BOX, xyz(9, 0.1f, 2)));

    test_random random = {11};
    const cairn_compound_child cross[] = {box_child(VEC3_ZERO, xyz(0.4f, 0.1f, 0.1f)),
                                          cairn_make_compound_child(solid_shape(CAIRN_SHAPE_CAPSULE, 0.15f))};
    for (int i = 0; i < count; i++) {
        int layer = i / LENGTH;
        cairn_body_def def = moving_at(dynamic_at(i % LENGTH - 1, Y + 0.6 + layer, Z), 3, i % 5 ? 0.0f : -40.0f, 0);
        def.rotation = random_turn(&random);
        def.is_bullet = i % 10 == 0;
        cairn_shape_def shape_def = cairn_default_shape_def();
        shape_def.base_material.rolling_resistance = i % 2 ? 0.1f : 0;
        if (i % 3 == 0) {
            add_compound_body(world, def, &shape_def, cross, LENGTH_OF(cross));
        } else {
            add_shaped_body(world, def, &shape_def,
                            solid_shape(i % 3 == 1 ? CAIRN_SHAPE_CYLINDER : CAIRN_SHAPE_CONE, 0.3f));
        }
    }
}
