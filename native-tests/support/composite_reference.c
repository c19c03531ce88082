#include "support/composite_reference.h"

#include "geometry/convex.h"

enum { MAX_SOUP_TRIANGLES = 150, MAX_FIELD_SIDE = 19, MAX_CHILDREN = 24 };

cairn_geometry placed_mesh(const cairn_mesh *mesh, frame placement, vec3 scale) {
    return (cairn_geometry){CAIRN_SHAPE_MESH, .mesh = {placement, scale, mesh}};
}

cairn_geometry placed_field(const cairn_height_field *field, frame placement, vec3 scale) {
    return (cairn_geometry){CAIRN_SHAPE_HEIGHT_FIELD, .height_field = {placement, scale, field}};
}

cairn_geometry baked_compound(const cairn_compound_child *children, int count) {
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = count;
    return (cairn_geometry){CAIRN_SHAPE_COMPOUND, .compound = {FRAME_IDENTITY, cairn_create_compound(&def)}};
}

cairn_mesh_def unindexed_def(const vec3 *vertices, int count) {
    cairn_mesh_def def = cairn_default_mesh_def();
    def.vertices = vertices;
    def.vertex_count = count;
    return def;
}

cairn_height_field_def field_def(const float *heights, int count_x, int count_z) {
    cairn_height_field_def def = cairn_default_height_field_def();
    def.heights = heights;
    def.height_count = count_x * count_z;
    def.count_x = count_x;
    def.count_z = count_z;
    return def;
}

frame random_placement(test_random *random, float reach) {
    vec3 position = random_xyz(random, reach);
    return (frame){position, random_below(random, 4) == 0 ? QUAT_IDENTITY : random_turn(random)};
}

static vec3 random_sizes(test_random *random, float lowest, float highest) {
    return vec3_add(vec3_splat(lowest), vec3_abs(random_xyz(random, highest - lowest)));
}

vec3 random_scale(test_random *random) {
    vec3 sizes = random_below(random, 4) == 0 ? vec3_splat(1) : random_sizes(random, 1.0f / 3, 3);
    uint32_t signs = random_below(random, 8);
    return vec3_mul(sizes, xyz(signs & 1 ? -1 : 1, signs & 2 ? -1 : 1, signs & 4 ? -1 : 1));
}

static cairn_mesh *random_mesh(test_random *random) {
    if (random_below(random, 3) == 0) {
        return cairn_create_wave_mesh(1 + (int)random_below(random, 10), 7, 0.7f, 0.8f, 0.21f, 0.3f);
    }
    vec3 vertices[3 * MAX_SOUP_TRIANGLES];
    uint8_t materials[MAX_SOUP_TRIANGLES];
    int count = 1 + (int)random_below(random, MAX_SOUP_TRIANGLES);
    for (int i = 0; i < count; i++) {
        vec3 center = random_xyz(random, 3);
        float size = i % 10 == 9 ? 0.0f : i % 10 == 8 ? 3.0f : 0.7f;
        for (int corner = 0; corner < 3; corner++) {
            vertices[3 * i + corner] = vec3_add(center, random_xyz(random, size));
        }
        materials[i] = (uint8_t)random_below(random, 5);
    }
    cairn_mesh_def def = unindexed_def(vertices, 3 * count);
    def.material_indices = materials;
    def.material_index_count = count;
    def.double_sided = random_below(random, 2);
    return cairn_create_mesh(&def);
}

static cairn_height_field *random_field(test_random *random) {
    float heights[MAX_FIELD_SIDE * MAX_FIELD_SIDE];
    uint8_t materials[MAX_FIELD_SIDE * MAX_FIELD_SIDE];
    for (int i = 0; i < LENGTH_OF(heights); i++) {
        heights[i] = random_between(random, -0.5f, 0.5f);
        materials[i] = i > 0 && random_below(random, 6) == 0 ? CAIRN_HOLE_MATERIAL : (uint8_t)random_below(random, 5);
    }
    int count_x = 2 + (int)random_below(random, MAX_FIELD_SIDE - 1);
    int count_z = 2 + (int)random_below(random, MAX_FIELD_SIDE - 1);
    cairn_height_field_def def = field_def(heights, count_x, count_z);
    def.scale = random_sizes(random, 0.2f, 1);
    def.material_indices = materials;
    def.material_index_count = (count_x - 1) * (count_z - 1);
    return cairn_create_height_field(&def);
}

static cairn_geometry random_surface(test_random *random, bool is_mesh) {
    frame placement = random_placement(random, 2);
    vec3 scale = random_scale(random);
    return is_mesh ? placed_mesh(random_mesh(random), placement, scale)
                   : placed_field(random_field(random), placement, scale);
}

cairn_geometry random_composite(test_random *random, uint32_t kind) {
    if (kind % COMPOSITE_TYPE_COUNT < 2) {
        return random_surface(random, kind % COMPOSITE_TYPE_COUNT == 0);
    }
    cairn_compound_child children[MAX_CHILDREN];
    int count = 1 + (int)random_below(random, MAX_CHILDREN);
    for (int i = 0; i < count; i++) {
        uint32_t type = random_below(random, SOLID_TYPE_COUNT + 1);
        children[i] = cairn_make_compound_child(type < SOLID_TYPE_COUNT ? random_shape(random, type, 1)
                                                                        : random_surface(random, true));
        children[i].frame = random_placement(random, 4);
        children[i].has_material = random_below(random, 2);
        children[i].material.user_material_id = (uint64_t)i;
    }
    cairn_geometry geometry = baked_compound(children, count);
    geometry.compound.frame = random_placement(random, 2);
    for (int i = 0; i < count; i++) {
        release_composite(&children[i].geometry);
    }
    return geometry;
}

void release_composite(const cairn_geometry *geometry) {
    cn_release_asset(geometry_asset(geometry));
}

static void list_triangle(part_list *list, listed_part p, cairn_triangle triangle, frame placement, vec3 scale) {
    bool is_mirrored = scale.x * scale.y * scale.z < 0;
    for (int i = 0; i < 3; i++) {
        vec3 vertex = triangle.vertices[is_mirrored ? (3 - i) % 3 : i];
        p.vertices[i] = dvec3_from(frame_apply(placement, vec3_mul(vertex, scale)));
    }
    REQUIRE(list->count < MAX_LISTED_PARTS);
    list->parts[list->count++] = p;
}

static void list_mesh(part_list *list, const cairn_mesh_instance *instance, frame outer, int32_t child) {
    static uint8_t materials[MAX_LISTED_PARTS];
    const cairn_mesh *mesh = instance->mesh;
    int given_count = cairn_mesh_get_material_indices(mesh, materials, MAX_LISTED_PARTS) +
                      cairn_mesh_get_dropped_triangle_count(mesh);
    for (int i = 0, kept_count = 0; i < given_count; i++) {
        cairn_triangle triangle = cairn_mesh_get_triangle(mesh, i);
        if (cairn_last_error().code == CAIRN_OK) {
            listed_part p = {.id = {child, i, materials[kept_count++]},
                             .is_double_sided = cairn_mesh_is_double_sided(mesh)};
            list_triangle(list, p, triangle, frame_mul(outer, instance->frame), instance->scale);
        }
        cairn_clear_error();
    }
}

static void list_field(part_list *list, const cairn_height_field_instance *instance) {
    static uint8_t materials[MAX_LISTED_PARTS];
    int cell_count = cairn_height_field_get_material_indices(instance->height_field, materials, MAX_LISTED_PARTS);
    for (int i = 0; i < 2 * cell_count; i++) {
        if (materials[i / 2] != CAIRN_HOLE_MATERIAL) {
            cairn_triangle triangle = cairn_height_field_get_triangle(instance->height_field, i);
            list_triangle(list, (listed_part){.id = {-1, i, materials[i / 2]}}, triangle, instance->frame,
                          instance->scale);
        }
    }
}

static void list_compound(part_list *list, const cairn_compound_instance *instance) {
    for (int i = 0; i < cairn_compound_get_child_count(instance->compound); i++) {
        cairn_compound_child child = cairn_compound_get_child(instance->compound, i);
        frame placement = frame_mul(instance->frame, child.frame);
        if (child.geometry.type == CAIRN_SHAPE_MESH) {
            list_mesh(list, &child.geometry.mesh, placement, i);
        } else {
            list->parts[list->count++] =
                (listed_part){.id = {i, -1, 0}, .convex = child.geometry, .placement = placement};
        }
    }
}

const part_list *list_parts(const cairn_geometry *geometry) {
    static part_list list;
    list.count = 0;
    cairn_clear_error();
    if (geometry->type == CAIRN_SHAPE_MESH) {
        list_mesh(&list, &geometry->mesh, FRAME_IDENTITY, -1);
    } else if (geometry->type == CAIRN_SHAPE_HEIGHT_FIELD) {
        list_field(&list, &geometry->height_field);
    } else {
        list_compound(&list, &geometry->compound);
    }
    return &list;
}

const listed_part *find_part(const part_list *list, part_id id) {
    for (const listed_part *p = list->parts; p < list->parts + list->count; p++) {
        if (p->id.child == id.child && p->id.triangle == id.triangle && p->id.material == id.material) {
            return p;
        }
    }
    return NULL;
}

dvec3 listed_normal(const listed_part *p) {
    const dvec3 *v = p->vertices;
    return dvec3_normalize(dvec3_cross(dvec3_sub(v[1], v[0]), dvec3_sub(v[2], v[0])));
}

static vec3 point_of(test_random *random, const listed_part *p) {
    if (p->id.triangle < 0) {
        return frame_apply(p->placement, cn_convex_centroid(&p->convex));
    }
    vec3 on_edge = vec3_lerp(dvec3_narrow(p->vertices[0]), dvec3_narrow(p->vertices[1]), random_between(random, 0, 1));
    return vec3_lerp(on_edge, dvec3_narrow(p->vertices[2]), random_between(random, 0, 1));
}

vec3 random_part_point(test_random *random, const part_list *list) {
    const listed_part *p = &list->parts[random_below(random, list->count)];
    return point_of(random, p);
}
