// The public calls of mesh.h.
#include "geometry/mesh.h"

#include "api/asset_access.h"
#include "api/defaults.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "geometry/validate.h"
#include "math/trig.h"

cairn_mesh *cairn_create_mesh(const cairn_mesh_def *def) {
    cn_begin_call(__func__);
    cairn_mesh_def accepted;
    cairn_mesh *mesh = NULL;
    if (cn_accept_mesh_def(def, &accepted)) {
        float_mode host_mode = cn_enter_float_mode();
        cn_build_mesh(&accepted, &mesh);
        cn_leave_float_mode(host_mode);
    }
    return mesh;
}

typedef struct grid_pattern {
    int cells_x, cells_z;
    float cell_size;
    int material_count;
    float amplitude, frequency_x, frequency_z;
} grid_pattern;

static bool is_valid_pattern(const grid_pattern *grid) {
    const int max_cells = CAIRN_MAX_MESH_TRIANGLES / 2;
    return cn_validate_input_size(grid->cells_x, 1, max_cells, "cells_x") == CAIRN_OK &&
           cn_validate_input_size(grid->cells_z, 1, max_cells / grid->cells_x, "cells_z") == CAIRN_OK &&
           cn_validate_size(grid->cell_size, "cell_size") == CAIRN_OK &&
           cn_validate_range((float)grid->cells_x * grid->cell_size, 0.0f, 2.0f * CAIRN_MAX_LENGTH,
                             "cells_x times cell_size") == CAIRN_OK &&
           cn_validate_range((float)grid->cells_z * grid->cell_size, 0.0f, 2.0f * CAIRN_MAX_LENGTH,
                             "cells_z times cell_size") == CAIRN_OK &&
           cn_validate_count(grid->material_count, 1, CAIRN_MAX_MATERIALS, "material_count") == CAIRN_OK &&
           cn_validate_range(grid->amplitude, -CAIRN_MAX_LENGTH, CAIRN_MAX_LENGTH, "amplitude") == CAIRN_OK &&
           cn_validate_range(grid->frequency_x, 0.0f, CAIRN_MAX_RATE, "frequency_x") == CAIRN_OK &&
           cn_validate_range(grid->frequency_z, 0.0f, CAIRN_MAX_RATE, "frequency_z") == CAIRN_OK;
}

static float sine_of_cycles(float cycles) {
    return cn_sin(2.0f * CAIRN_PI * (cycles - floorf(cycles)));
}

static void write_grid_vertices(const grid_pattern *grid, vec3 *vertices) {
    for (int row = 0; row <= grid->cells_z; row++) {
        float z = ((float)row - 0.5f * (float)grid->cells_z) * grid->cell_size;
        float row_amplitude = grid->amplitude * sine_of_cycles(grid->frequency_z * z);
        for (int column = 0; column <= grid->cells_x; column++) {
            float x = ((float)column - 0.5f * (float)grid->cells_x) * grid->cell_size;
            *vertices++ = (vec3){x, row_amplitude * sine_of_cycles(grid->frequency_x * x), z};
        }
    }
}

static void write_grid_triangles(const grid_pattern *grid, uint32_t *indices, uint8_t *materials) {
    uint32_t stride = (uint32_t)grid->cells_x + 1;
    for (int row = 0; row < grid->cells_z; row++) {
        for (int column = 0; column < grid->cells_x; column++) {
            uint32_t corner = (uint32_t)row * stride + (uint32_t)column;
            const uint32_t cell[] = {corner,     corner + stride, corner + 1, corner + stride + 1,
                                     corner + 1, corner + stride};
            memcpy(indices, cell, sizeof cell);
            memset(materials, (column + row) % grid->material_count, 2);
            indices += COUNT_OF(cell);
            materials += 2;
        }
    }
}

static cairn_mesh *build_grid(const grid_pattern *grid) {
    int vertex_count = (grid->cells_x + 1) * (grid->cells_z + 1);
    int triangle_count = 2 * grid->cells_x * grid->cells_z;
    size_t size =
        (size_t)vertex_count * sizeof(vec3) + (size_t)triangle_count * (3 * sizeof(uint32_t) + sizeof(uint8_t));
    vec3 *vertices = cn_allocate(size);
    if (!vertices) {
        cn_refuse_out_of_memory();
        return NULL;
    }
    uint32_t *indices = (void *)(vertices + vertex_count);
    uint8_t *materials = (void *)(indices + 3 * triangle_count);
    write_grid_vertices(grid, vertices);
    write_grid_triangles(grid, indices, materials);
    cairn_mesh_def def = {
        .vertices = vertices,
        .vertex_count = vertex_count,
        .indices = indices,
        .index_count = 3 * triangle_count,
        .material_indices = materials,
        .material_index_count = triangle_count,
    };
    cairn_mesh *mesh;
    cn_build_mesh(&def, &mesh);
    cn_release(vertices, size);
    return mesh;
}

static cairn_mesh *create_grid(const char *function, grid_pattern grid) {
    cn_begin_call(function);
    float_mode host_mode = cn_enter_float_mode();
    cairn_mesh *mesh = is_valid_pattern(&grid) ? build_grid(&grid) : NULL;
    cn_leave_float_mode(host_mode);
    return mesh;
}

cairn_mesh *cairn_create_grid_mesh(int cells_x, int cells_z, float cell_size, int material_count) {
    return create_grid(__func__, (grid_pattern){cells_x, cells_z, cell_size, material_count, 0.0f, 0.0f, 0.0f});
}

cairn_mesh *cairn_create_wave_mesh(int cells_x, int cells_z, float cell_size, float amplitude, float frequency_x,
                                   float frequency_z) {
    return create_grid(__func__, (grid_pattern){cells_x, cells_z, cell_size, 1, amplitude, frequency_x, frequency_z});
}

cairn_mesh *cairn_create_box_mesh(cairn_vec3 center, cairn_vec3 half_extents) {
    // Two triangles for each of -X, +X, -Y, +Y, -Z and +Z.
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    cairn_mesh *mesh = NULL;
    vec3 corners[BOX_CORNER_COUNT];
    if (list_box_corners(center, "center", half_extents, corners)) {
        cairn_mesh_def def = {.vertices = corners,
                              .vertex_count = BOX_CORNER_COUNT,
                              .indices = indices,
                              .index_count = COUNT_OF(indices)};
        cn_build_mesh(&def, &mesh);
    }
    cn_leave_float_mode(host_mode);
    return mesh;
}

void cairn_destroy_mesh(cairn_mesh *mesh) {
    cn_release_asset((const asset *)mesh);
}

cairn_mesh *cairn_retain_mesh(const cairn_mesh *mesh) {
    return retain_for_caller(__func__, mesh, "mesh");
}

static bool begin_mesh_call(const char *function, const cairn_mesh *mesh) {
    return begin_asset_call(function, mesh, "mesh");
}

int cairn_mesh_get_vertex_count(const cairn_mesh *mesh) {
    return begin_mesh_call(__func__, mesh) ? (int)mesh->summary.vertex_count : 0;
}

int cairn_mesh_get_triangle_count(const cairn_mesh *mesh) {
    return begin_mesh_call(__func__, mesh) ? (int)(mesh->summary.triangle_count - mesh->dropped_count) : 0;
}

int cairn_mesh_get_dropped_triangle_count(const cairn_mesh *mesh) {
    return begin_mesh_call(__func__, mesh) ? (int)mesh->dropped_count : 0;
}

bool cairn_mesh_is_double_sided(const cairn_mesh *mesh) {
    return begin_mesh_call(__func__, mesh) && mesh->summary.is_double_sided;
}

int cairn_mesh_get_vertices(const cairn_mesh *mesh, cairn_vec3 *vertices, int capacity) {
    if (!begin_mesh_call(__func__, mesh) || !require_room(vertices, capacity, "vertices")) {
        return 0;
    }
    for (uint32_t i = 0; i < min_u32(mesh->summary.vertex_count, (uint32_t)capacity); i++) {
        vertices[i] = mesh->vertices[i];
    }
    return (int)mesh->summary.vertex_count;
}

int cairn_mesh_get_indices(const cairn_mesh *mesh, uint32_t *indices, int capacity) {
    if (!begin_mesh_call(__func__, mesh) || !require_room(indices, capacity, "indices")) {
        return 0;
    }
    int count = 0;
    for (uint32_t i = 0; i < 3 * mesh->summary.triangle_count && count < capacity; i++) {
        if (!is_dropped(mesh, i / 3)) {
            indices[count++] = mesh->indices[i];
        }
    }
    return 3 * cairn_mesh_get_triangle_count(mesh);
}

int cairn_mesh_get_material_indices(const cairn_mesh *mesh, uint8_t *material_indices, int capacity) {
    if (!begin_mesh_call(__func__, mesh) || !require_room(material_indices, capacity, "material_indices")) {
        return 0;
    }
    int count = 0;
    for (uint32_t i = 0; i < mesh->summary.triangle_count && count < capacity; i++) {
        if (!is_dropped(mesh, i)) {
            material_indices[count++] = mesh->materials[i];
        }
    }
    return cairn_mesh_get_triangle_count(mesh);
}

cairn_triangle cairn_mesh_get_triangle(const cairn_mesh *mesh, int index) {
    if (!begin_mesh_call(__func__, mesh) || !require_index(index, mesh->summary.triangle_count, "index")) {
        return (cairn_triangle){0};
    }
    if (is_dropped(mesh, (uint32_t)index)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "triangle %d was degenerate, and was dropped", index);
        return (cairn_triangle){0};
    }
    stored_triangle t = mesh_triangle(mesh, (uint32_t)index);
    return plain_triangle(&t);
}

uint64_t cairn_mesh_get_hash(const cairn_mesh *mesh) {
    return begin_mesh_call(__func__, mesh) ? mesh->header.hash : 0;
}
