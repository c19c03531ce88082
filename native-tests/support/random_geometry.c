#include "support/random_geometry.h"

enum { CONVEX_TYPE_COUNT = CAIRN_SHAPE_CONE + 1, FIELD_SIDE = 4, MOST_CHILDREN = 4, MOST_BODY_SHAPES = 16 };

cairn_surface_material random_material(test_random *random) {
    cairn_surface_material material = cairn_default_surface_material();
    material.friction = random_between(random, 0, 1);
    material.restitution = random_below(random, 5) == 0 ? random_between(random, 0, 1) : 0;
    material.user_material_id = random_bits(random);
    material.rolling_resistance = random_below(random, 3) == 0 ? 0.2f : 0;
    material.tangent_velocity = random_below(random, 6) == 0 ? random_xyz(random, 2) : xyz(0, 0, 0);
    material.friction_combine = (cairn_combine_rule)random_below(random, CAIRN_COMBINE_MULTIPLY + 1);
    material.restitution_combine = (cairn_combine_rule)random_below(random, CAIRN_COMBINE_MULTIPLY + 1);
    return material;
}

static cairn_frame random_frame_nearby(test_random *random) {
    cairn_frame frame;
    frame.p = random_xyz(random, 0.5f);
    frame.q = random_turn(random);
    return frame;
}

static bool create_convex(test_random *random, cairn_geometry *geometry) {
    cairn_frame frame = random_frame_nearby(random);
    float size = random_between(random, 0.2f, 0.6f);
    geometry->type = (cairn_shape_type)random_below(random, CONVEX_TYPE_COUNT);
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        geometry->sphere = (cairn_sphere){frame.p, size};
        return true;
    case CAIRN_SHAPE_CAPSULE:
        geometry->capsule = (cairn_capsule){frame.p, {0, 0, 0}, size / 2};
        return true;
    case CAIRN_SHAPE_BOX:
        geometry->box = (cairn_box){{size, 0.3f, 0.4f}, frame.p, frame.q};
        return true;
    case CAIRN_SHAPE_HULL:
        geometry->hull = cairn_make_box_hull(0.3f, 0.4f, size < 0.3f ? size : 0.5f);
        return geometry->hull != NULL;
    default:
        geometry->cylinder = (cairn_cylinder){frame.p, frame.q, size, 0.3f};
        return true;
    }
}

static bool create_mesh(test_random *random, cairn_geometry *geometry) {
    cairn_frame frame = random_frame_nearby(random);
    uint32_t variant = random_below(random, 3);
    cairn_mesh *mesh = variant == 0   ? cairn_create_grid_mesh(3, 3, 1, RANDOM_MATERIAL_COUNT)
                       : variant == 1 ? cairn_create_wave_mesh(4, 4, 0.7f, 0.3f, 0.4f, 0.3f)
                                      : cairn_create_box_mesh(xyz(0, 0, 0), xyz(1, 0.4f, 0.7f));
    cairn_vec3 scale = xyz(random_below(random, 2) ? 1.0f : -0.8f, 1, 1);
    *geometry = (cairn_geometry){CAIRN_SHAPE_MESH, .mesh = {frame, scale, mesh}};
    return mesh != NULL;
}

static bool create_field(test_random *random, cairn_geometry *geometry) {
    float heights[FIELD_SIDE * FIELD_SIDE];
    for (int i = 0; i < LENGTH_OF(heights); i++) {
        heights[i] = random_between(random, -0.3f, 0.3f);
    }
    const uint8_t materials[(FIELD_SIDE - 1) * (FIELD_SIDE - 1)] = {0, 1, 2, CAIRN_HOLE_MATERIAL};
    cairn_height_field_def def = cairn_default_height_field_def();
    def.heights = heights;
    def.height_count = LENGTH_OF(heights);
    def.count_x = def.count_z = FIELD_SIDE;
    def.material_indices = materials;
    def.material_index_count = LENGTH_OF(materials);
    cairn_height_field *field = cairn_create_height_field(&def);
    *geometry =
        (cairn_geometry){CAIRN_SHAPE_HEIGHT_FIELD, .height_field = {{{-1, 0, -1}, {0, 0, 0, 1}}, {1, 1, 1}, field}};
    return field != NULL;
}

static bool create_compound(test_random *random, bool may_hold_mesh, cairn_geometry *geometry) {
    cairn_compound_child children[MOST_CHILDREN];
    int wanted_count = 1 + (int)random_below(random, MOST_CHILDREN);
    int count = 0;
    for (; count < wanted_count; count++) {
        cairn_geometry child;
        if (!(may_hold_mesh && count == 2 ? create_mesh(random, &child) : create_convex(random, &child))) {
            break;
        }
        children[count] = cairn_make_compound_child(child);
        children[count].frame = random_frame_nearby(random);
        children[count].has_material = count % 2 == 1;
        children[count].material = random_material(random);
    }
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = count;
    cairn_compound *compound = count == wanted_count ? cairn_create_compound(&def) : NULL;
    for (int i = 0; i < count; i++) {
        destroy_random_geometry(&children[i].geometry);
    }
    *geometry = (cairn_geometry){CAIRN_SHAPE_COMPOUND, .compound = {random_frame_nearby(random), compound}};
    return compound != NULL;
}

bool create_random_geometry(test_random random, cairn_body_type type, cairn_geometry *geometry) {
    uint32_t kind = random_below(&random, 16);
    if (kind < 4) {
        return create_compound(&random, type != CAIRN_BODY_DYNAMIC, geometry);
    }
    if (type == CAIRN_BODY_DYNAMIC || kind < 8) {
        return create_convex(&random, geometry);
    }
    if (type == CAIRN_BODY_STATIC && kind == 8) {
        *geometry = (cairn_geometry){CAIRN_SHAPE_PLANE, .plane = {{0.1f, 1, 0}, -2}};
        return true;
    }
    return kind < 13 ? create_mesh(&random, geometry) : create_field(&random, geometry);
}

void destroy_random_geometry(const cairn_geometry *geometry) {
    if (geometry->type == CAIRN_SHAPE_HULL) {
        cairn_destroy_hull((cairn_hull *)geometry->hull);
    } else if (geometry->type == CAIRN_SHAPE_MESH) {
        cairn_destroy_mesh((cairn_mesh *)geometry->mesh.mesh);
    } else if (geometry->type == CAIRN_SHAPE_HEIGHT_FIELD) {
        cairn_destroy_height_field((cairn_height_field *)geometry->height_field.height_field);
    } else if (geometry->type == CAIRN_SHAPE_COMPOUND) {
        cairn_destroy_compound((cairn_compound *)geometry->compound.compound);
    }
}

bool can_become(cairn_body_id body, cairn_body_type type) {
    cairn_shape_id shapes[MOST_BODY_SHAPES];
    int count = cairn_body_get_shapes(body, shapes, MOST_BODY_SHAPES);
    bool can = count <= MOST_BODY_SHAPES;
    for (int i = 0; i < count && can; i++) {
        cairn_geometry geometry = cairn_shape_get_geometry(shapes[i]);
        bool is_solid = geometry.type == CAIRN_SHAPE_COMPOUND ? cairn_compound_is_solid(geometry.compound.compound)
                                                              : geometry.type <= CAIRN_SHAPE_CONE;
        can = is_solid || type == CAIRN_BODY_STATIC ||
              (type == CAIRN_BODY_KINEMATIC && geometry.type != CAIRN_SHAPE_PLANE);
    }
    return can;
}
