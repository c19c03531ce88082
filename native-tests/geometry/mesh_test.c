// Building meshes: welding, dropped triangles, the generators, hard inputs for the tree, and bad input.
#include "collision/shape_ray.h"
#include "geometry/validate.h"
#include "geometry/weld.h"
#include "support/composite_reference.h"

#define INVALID CAIRN_ERROR_INVALID_ARGUMENT

TEST("welding joins each vertex to the earliest kept one within the tolerance") {
    enum { COUNT = 1500 };
    static const float tolerances[] = {0, 1e-4f, 0.03f, 0.2f, 10};
    static vec3 vertices[COUNT], kept[COUNT];
    static uint32_t places[COUNT];
    test_random random = {1};
    for (uint32_t round = 0; round < COUNT_OF(tolerances); round++) {
        double tolerance = tolerances[round];
        for (uint32_t i = 0; i < COUNT; i++) {
            vec3 start = i % 2 ? vertices[random_below(&random, i)] : random_xyz(&random, 1);
            vertices[i] = vec3_add(start, random_xyz(&random, i % 3 ? tolerances[round] : 0));
        }
        uint32_t kept_count = cn_weld_vertices(vertices, COUNT, tolerances[round], kept, places);
        uint32_t expected_count = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            uint32_t place = 0;
            while (place < expected_count &&
                   dvec3_length(dvec3_sub(dvec3_from(kept[place]), dvec3_from(vertices[i]))) > tolerance) {
                place++;
            }
            expected_count += place == expected_count;
            CHECK_EQUAL(places[i], place);
        }
        CHECK_EQUAL(kept_count, expected_count);
    }
}

TEST("degenerate triangles are dropped and counted, and the rest keep their numbers and materials") {
    const vec3 vertices[] = {
        {0, 0, 0},          {0, 0, 0},          {1, 0, 0},          // a repeated vertex
        {0, 0, 0},          {0, 0, 1},          {1, 0, 0},          // kept
        {0.1f, 0.2f, 0.3f}, {0.2f, 0.4f, 0.6f}, {0.3f, 0.6f, 0.9f}, // on a line, but for rounding
        {0, 0, 1},          {1, 0, 1},          {1, 0, 1.00005f},   // closed by welding
        {-0.0f, 0, 1},      {1, 0, 1},          {1.00005f, 0, 0},   // kept
    };
    const uint8_t materials[] = {9, 1, 9, 9, 2};
    cairn_mesh_def def = unindexed_def(vertices, LENGTH_OF(vertices));
    def.material_indices = materials;
    def.material_index_count = LENGTH_OF(materials);
    cairn_mesh *mesh = cairn_create_mesh(&def);
    CHECK_EQUAL(cairn_mesh_get_vertex_count(mesh), 7);
    CHECK_EQUAL(cairn_mesh_get_triangle_count(mesh), 2);
    CHECK_EQUAL(cairn_mesh_get_dropped_triangle_count(mesh), 3);
    CHECK_XYZ(cairn_mesh_get_triangle(mesh, 4).vertices[2], 1, 0, 0, 0);
    CHECK_REFUSED(cairn_mesh_get_triangle(mesh, 3), INVALID, "triangle 3 was degenerate");

    uint32_t indices[6] = {0};
    uint8_t kept_materials[2];
    vec3 welded[2];
    CHECK_EQUAL(cairn_mesh_get_indices(mesh, indices, 5), 6);
    CHECK(memcmp(indices, (uint32_t[]){0, 2, 1, 2, 6, 0}, sizeof indices) == 0);
    CHECK(cairn_mesh_get_material_indices(mesh, kept_materials, 2) == 2 && kept_materials[0] == 1 &&
          kept_materials[1] == 2);
    CHECK(cairn_mesh_get_vertices(mesh, welded, 2) == 7 && welded[1].x == 1);
    cairn_destroy_mesh(mesh);

    def.weld_vertices = false;
    mesh = cairn_create_mesh(&def);
    CHECK_EQUAL(cairn_mesh_get_vertex_count(mesh), 15);
    CHECK_EQUAL(cairn_mesh_get_dropped_triangle_count(mesh), 2);
    cairn_destroy_mesh(mesh);
}

TEST("a grid faces up, a wave has its height, and a box mesh encloses its volume") {
    cairn_geometry grid = placed_mesh(cairn_create_grid_mesh(4, 3, 0.5f, 3), FRAME_IDENTITY, vec3_splat(1));
    const part_list *list = list_parts(&grid);
    CHECK_EQUAL(list->count, 24);
    for (uint32_t i = 0; i < list->count; i++) {
        CHECK_XYZ(listed_normal(&list->parts[i]), 0, 1, 0, 0);
        CHECK_EQUAL(list->parts[i].id.material, (i / 2 % 4 + i / 8) % 3);
    }
    CHECK_XYZ(list->parts[0].vertices[0], -1, 0, -0.75, 0);
    release_composite(&grid);

    cairn_mesh *wave = cairn_create_wave_mesh(4, 3, 0.5f, 2, 0.3f, 0.2f);
    CHECK_NEAR(cairn_mesh_get_triangle(wave, 0).vertices[0].y, 2 * sin(0.6 * CAIRN_PI) * sin(0.3 * CAIRN_PI), 1e-5);
    cairn_destroy_mesh(wave);

    cairn_geometry box = placed_mesh(cairn_create_box_mesh(xyz(5, 6, 7), xyz(1, 2, 3)), FRAME_IDENTITY, vec3_splat(1));
    list = list_parts(&box);
    double volume = 0;
    for (const listed_part *p = list->parts; p < list->parts + list->count; p++) {
        volume += dvec3_dot(p->vertices[0], dvec3_cross(p->vertices[1], p->vertices[2])) / 6;
    }
    CHECK_NEAR(volume, 48, 1e-9);
    release_composite(&box);
}

TEST("copies of one triangle, a fan and sizes over eleven orders of magnitude all build, and each triangle is found") {
    enum { COUNT = 3000 };
    static vec3 vertices[3 * COUNT];
    for (int kind = 0; kind < 3; kind++) {
        for (int i = 0; i < COUNT; i++) {
            float size = kind == 2 ? 1e-5f * powf(1.008f, (float)i) : 1;
            float angle = kind == 1 ? 2 * CAIRN_PI * (float)i / COUNT : 0;
            float next = angle + 2 * CAIRN_PI / COUNT;
            vertices[3 * i] = kind == 2 ? xyz(size, size, -size) : VEC3_ZERO;
            vertices[3 * i + 1] = vec3_scale(xyz(cosf(next), 1, kind == 1 ? sinf(next) : 1), size);
            vertices[3 * i + 2] = vec3_scale(xyz(kind == 1 ? cosf(angle) : 2, 1, sinf(angle)), size);
        }
        cairn_mesh_def def = unindexed_def(vertices, 3 * COUNT);
        def.weld_tolerance = 0;
        cairn_geometry geometry = placed_mesh(cairn_create_mesh(&def), FRAME_IDENTITY, vec3_splat(1));
        const part_list *list = list_parts(&geometry);
        CHECK_EQUAL(list->count, COUNT);
        for (int i = 0; i < COUNT; i += 7) {
            test_context("kind %d, triangle %d", kind, i);
            vec3 middle =
                vec3_scale(vec3_add(vec3_add(vertices[3 * i], vertices[3 * i + 1]), vertices[3 * i + 2]), 1.0f / 3);
            vec3 offset = vec3_scale(dvec3_narrow(listed_normal(&list->parts[i])), 1e-3f * middle.y);
            part_hit found = {0};
            CHECK(cn_cast_ray_at_geometry(&geometry, vec3_add(middle, offset), vec3_scale(offset, -2), 1, &found));
            CHECK_EQUAL(found.id.triangle, kind == 0 ? 0 : i);
        }
        release_composite(&geometry);
    }
}

TEST("a bad mesh is refused by name") {
    vec3 vertices[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {2, 0, 0}};
    uint32_t indices[] = {0, 1, 4};
    cairn_mesh_def def = unindexed_def(vertices, 4);
    CHECK_REFUSED(cairn_create_mesh(NULL), INVALID, "def must not be null");
    CHECK_REFUSED(cairn_create_mesh(&(cairn_mesh_def){0}), INVALID, "cairn_default_mesh_def");
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "vertex_count must be a positive multiple of 3, got 4");
    def.index_count = 3;
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "indices must not be null");
    def.indices = indices;
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "indices[2] must be below the vertex count of 4, got 4");
    indices[2] = 1;
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "all 1 are degenerate");
    def.material_indices = (uint8_t[]){255};
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "must be 1 material indices");
    def.material_index_count = 1;
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "material_indices[0] must be below 255");
    vertices[3].y = NAN;
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "vertices[3] must be finite");
    def.weld_tolerance = -1;
    CHECK_REFUSED(cairn_create_mesh(&def), INVALID, "weld_tolerance");
    def.index_count = 3 * CAIRN_MAX_MESH_TRIANGLES + 3;
    CHECK_REFUSED(cairn_create_mesh(&def), CAIRN_ERROR_LIMIT_EXCEEDED, "at most 16777216 triangles");

    CHECK_REFUSED(cairn_create_grid_mesh(0, 1, 1, 1), INVALID, "cells_x");
    CHECK_REFUSED(cairn_create_grid_mesh(1 << 20, 1 << 20, 1, 1), CAIRN_ERROR_LIMIT_EXCEEDED, "cells_z");
    CHECK_REFUSED(cairn_create_wave_mesh(1, 1, 1, NAN, 1, 1), INVALID, "amplitude");
    CHECK_REFUSED(cairn_create_box_mesh(VEC3_ZERO, xyz(1, 0, 1)), INVALID, "half_extents.y");
    CHECK_REFUSED(cairn_mesh_get_hash(NULL), INVALID, "mesh must not be null");
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("validation normalises frames and normals once, and refuses what cannot be placed") {
    cairn_geometry mesh =
        placed_mesh(cairn_create_grid_mesh(4, 4, 1, 1), (frame){VEC3_ZERO, {1, 2, 3, 4}}, xyz(1, -2, 3));
    cairn_geometry plane = {CAIRN_SHAPE_PLANE, .plane = {{3e-30f, 0, 4e-30f}, 2}};
    CHECK_OK(cn_validate_geometry(&mesh));
    CHECK_OK(cn_validate_geometry(&plane));
    CHECK_NEAR(quat_dot(mesh.mesh.frame.q, mesh.mesh.frame.q), 1, 1e-6);
    CHECK_XYZ(plane.plane.normal, 0.6, 0, 0.8, 1e-6);
    cairn_plane once = plane.plane;
    CHECK(cn_validate_geometry(&plane) == CAIRN_OK && memcmp(&once, &plane.plane, sizeof once) == 0);

    plane.plane.normal = VEC3_ZERO;
    CHECK_REFUSED(cn_validate_geometry(&plane), INVALID, "normal must be finite and not zero");
    mesh.mesh.scale.y = 0;
    CHECK_REFUSED(cn_validate_geometry(&mesh), INVALID, "scale.y must be finite and not 0");
    mesh.mesh.scale = xyz(1e6f, 1, 1);
    CHECK_REFUSED(cn_validate_geometry(&mesh), INVALID, "scale must keep the mesh within");
    cairn_geometry proxy = cairn_shape_proxy(&once.normal, 1, 0);
    CHECK_OK(cn_validate_geometry(&proxy));
    proxy.proxy.count = CAIRN_MAX_PROXY_POINTS + 1;
    CHECK_REFUSED(cn_validate_geometry(&proxy), CAIRN_ERROR_LIMIT_EXCEEDED, "count must be at most 128");
    CHECK_REFUSED(cn_validate_geometry(&(cairn_geometry){.type = CAIRN_SHAPE_TRIANGLE}), INVALID, "triangle");
    CHECK_REFUSED(cn_validate_geometry(&(cairn_geometry){CAIRN_SHAPE_CONE, .cone.radius = 1}), INVALID, "half_height");
    release_composite(&mesh);
}
