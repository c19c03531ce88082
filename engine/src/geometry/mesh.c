// Checks a mesh's input, welds it, and packs it into one allocation beside its tree.
//
// The content is what welding leaves. All else follows from it, so it is what is hashed and compared, and the source.
#include "geometry/mesh.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/validate.h"
#include "geometry/weld.h"

static_assert(CAIRN_MAX_MESH_TRIANGLES <= MAX_BAKED_ITEMS, "each triangle is an item of the tree");

/// m^2. A float could not normalise a smaller cross product.
#define LEAST_DOUBLE_AREA 1e-14

static uint32_t count_triangles(const cairn_mesh_def *def) {
    return (uint32_t)(def->indices ? def->index_count : def->vertex_count) / 3;
}

static cairn_status validate_counts(const cairn_mesh_def *def) {
    if (!def->indices && def->index_count != 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "indices must not be null when index_count is %d",
                         def->index_count);
    }
    int corner_count = def->indices ? def->index_count : def->vertex_count;
    if (corner_count < 3 || corner_count % 3 != 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be a positive multiple of 3, got %d",
                         def->indices ? "index_count" : "with no indices, vertex_count", corner_count);
    }
    uint32_t triangle_count = count_triangles(def);
    if (triangle_count > CAIRN_MAX_MESH_TRIANGLES) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a mesh takes at most %d triangles, got %u",
                         CAIRN_MAX_MESH_TRIANGLES, triangle_count);
    }
    return cn_validate_input_size(def->vertex_count, 3, CAIRN_MAX_MESH_VERTICES, "vertex_count");
}

static cairn_status validate_indices(const cairn_mesh_def *def) {
    for (int i = 0; i < def->index_count; i++) {
        if (def->indices[i] >= (uint32_t)def->vertex_count) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "indices[%d] must be below the vertex count of %d, got %u",
                             i, def->vertex_count, def->indices[i]);
        }
    }
    for (int i = 0; i < def->material_index_count; i++) {
        if (def->material_indices[i] >= CAIRN_MAX_MATERIALS) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "material_indices[%d] must be below %d, got %d", i,
                             CAIRN_MAX_MATERIALS, def->material_indices[i]);
        }
    }
    return CAIRN_OK;
}

cairn_status cn_validate_mesh_def(const cairn_mesh_def *def) {
    cairn_status status = validate_counts(def);
    if (status != CAIRN_OK) {
        return status;
    }
    bool is_valid = cn_validate_material_count(def->material_indices, def->material_index_count, count_triangles(def),
                                               "triangle") == CAIRN_OK &&
                    cn_validate_range(def->weld_tolerance, 0.0f, CAIRN_MAX_LENGTH, "weld_tolerance") == CAIRN_OK &&
                    cn_validate_points(def->vertices, (uint32_t)def->vertex_count, "vertices") == CAIRN_OK;
    return is_valid ? validate_indices(def) : CAIRN_ERROR_INVALID_ARGUMENT;
}

static size_t content_size(mesh_summary summary) {
    return sizeof summary + summary.vertex_count * sizeof(vec3) +
           summary.triangle_count * (3 * sizeof(uint32_t) + sizeof(uint8_t));
}

static size_t allocation_size(mesh_summary summary) {
    return offsetof(cairn_mesh, summary) + content_size(summary) + 3 * sizeof(edge_bend) * summary.triangle_count;
}

static const uint8_t *mesh_content(const cairn_mesh *mesh) {
    return (const uint8_t *)mesh + offsetof(cairn_mesh, summary);
}

/// `places` says where each of the definition's vertices is among `vertices`, or is null if they are the same.
/// Null when there is no memory.
static cairn_mesh *pack(const cairn_mesh_def *def, const vec3 *vertices, uint32_t vertex_count,
                        const uint32_t *places) {
    mesh_summary summary = {vertex_count, count_triangles(def), def->double_sided};
    cairn_mesh *mesh = cn_allocate_zeroed(allocation_size(summary));
    if (!mesh) {
        return NULL;
    }
    uint32_t index_count = 3 * summary.triangle_count;
    mesh->summary = summary;
    mesh->vertices = (void *)(mesh_content(mesh) + sizeof summary);
    mesh->indices = (void *)(mesh->vertices + vertex_count);
    mesh->materials = (void *)(mesh->indices + index_count);
    mesh->bends = (void *)(mesh->materials + summary.triangle_count);

    memcpy(mesh->vertices, vertices, vertex_count * sizeof *vertices);
    for (uint32_t i = 0; i < index_count; i++) {
        uint32_t index = def->indices ? def->indices[i] : i;
        mesh->indices[i] = places ? places[index] : index;
    }
    if (def->material_indices) {
        memcpy(mesh->materials, def->material_indices, summary.triangle_count);
    }
    memset(mesh->bends, SHARP_BEND, index_count);
    return mesh;
}

static cairn_mesh *weld_and_pack(const cairn_mesh_def *def) {
    uint32_t count = (uint32_t)def->vertex_count;
    size_t size = count * (sizeof(vec3) + sizeof(uint32_t));
    vec3 *kept = cn_allocate(size);
    if (!kept) {
        return NULL;
    }
    uint32_t *places = (void *)(kept + count);
    uint32_t kept_count = cn_weld_vertices(def->vertices, count, def->weld_tolerance, kept, places);
    cairn_mesh *mesh = kept_count > 0 ? pack(def, kept, kept_count, places) : NULL;
    cn_release(kept, size);
    return mesh;
}

bool cn_is_degenerate(const vec3 *vertices, bounds box) {
    dvec3 first = dvec3_sub(dvec3_from(vertices[1]), dvec3_from(vertices[0]));
    dvec3 second = dvec3_sub(dvec3_from(vertices[2]), dvec3_from(vertices[0]));
    dvec3 normal = dvec3_cross(first, second);
    float rounding = FLT_EPSILON * vec3_max_component(vec3_max(vec3_abs(box.lower), vec3_abs(box.upper)));
    float length = vec3_max_component(vec3_sub(box.upper, box.lower));
    double least = max_d((double)(rounding * length), LEAST_DOUBLE_AREA);
    return dvec3_length_squared(normal) <= least * least;
}

/// Drops the degenerate triangles, lists the others, and returns how many those are.
static uint32_t list_triangles(cairn_mesh *mesh, baked_item *items) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->summary.triangle_count; i++) {
        stored_triangle t = mesh_triangle(mesh, i);
        bounds box = {vec3_min(vec3_min(t.vertices[0], t.vertices[1]), t.vertices[2]),
                      vec3_max(vec3_max(t.vertices[0], t.vertices[1]), t.vertices[2])};
        if (cn_is_degenerate(t.vertices, box)) {
            mesh->bends[3 * i] = DROPPED_TRIANGLE;
            mesh->dropped_count++;
        } else {
            items[count++] = make_baked_item(box, i);
            mesh->used_material_count = max_u32(mesh->used_material_count, t.material + 1u);
        }
    }
    return count;
}

static cairn_status derive(cairn_mesh *mesh) {
    size_t size = mesh->summary.triangle_count * sizeof(baked_item);
    baked_item *items = cn_allocate(size);
    if (!items) {
        return cn_refuse_out_of_memory();
    }
    uint32_t count = list_triangles(mesh, items);
    bool has_tree = count > 0 && cn_bake_tree(items, cn_pair_baked_items(items, count), &mesh->tree);
    cn_release(items, size);
    if (count == 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "a mesh needs a triangle with some area, but all %u are degenerate", mesh->dropped_count);
    }
    return has_tree && cn_measure_mesh_bends(mesh) ? CAIRN_OK : cn_refuse_out_of_memory();
}

static void destroy_mesh(asset *a) {
    cairn_mesh *mesh = (cairn_mesh *)a;
    cn_free_baked_tree(&mesh->tree);
    cn_release(mesh, allocation_size(mesh->summary));
}

cairn_status cn_build_mesh(const cairn_mesh_def *def, cairn_mesh **result) {
    *result = NULL;
    cairn_status status = cn_validate_mesh_def(def);
    if (status != CAIRN_OK) {
        return status;
    }
    cairn_mesh *mesh =
        def->weld_vertices ? weld_and_pack(def) : pack(def, def->vertices, (uint32_t)def->vertex_count, NULL);
    if (!mesh) {
        return cn_refuse_out_of_memory();
    }
    status = derive(mesh);
    if (status != CAIRN_OK) {
        destroy_mesh(&mesh->header);
        return status;
    }
    uint64_t hash = hash_bytes(HASH_START, mesh_content(mesh), content_size(mesh->summary));
    start_asset(&mesh->header, CAIRN_SHAPE_MESH, hash, allocation_size(mesh->summary) + baked_tree_size(&mesh->tree));
    *result = mesh;
    return CAIRN_OK;
}

static bool meshes_equal(const asset *first, const asset *second) {
    const cairn_mesh *a = (const cairn_mesh *)first;
    const cairn_mesh *b = (const cairn_mesh *)second;
    size_t size = content_size(a->summary);
    return size == content_size(b->summary) && memcmp(mesh_content(a), mesh_content(b), size) == 0;
}

static void write_mesh(const asset *a, source_writer *writer) {
    const cairn_mesh *mesh = (const cairn_mesh *)a;
    put_source(writer, mesh_content(mesh), content_size(mesh->summary));
}

static cairn_status read_mesh(source_reader *reader, const asset **result) {
    const mesh_summary *summary = take_source(reader, 1, sizeof *summary);
    if (!summary || summary->triangle_count > CAIRN_MAX_MESH_TRIANGLES || summary->is_double_sided > 1) {
        return cn_refuse_source();
    }
    cairn_mesh_def def = {
        .vertex_count = (int)summary->vertex_count,
        .index_count = 3 * (int)summary->triangle_count,
        .material_index_count = (int)summary->triangle_count,
        .double_sided = summary->is_double_sided,
    };
    def.vertices = take_source(reader, summary->vertex_count, sizeof(vec3));
    def.indices = take_source(reader, summary->triangle_count, 3 * sizeof(uint32_t));
    def.material_indices = take_source(reader, summary->triangle_count, sizeof(uint8_t));
    if (!is_source_spent(reader)) {
        return cn_refuse_source();
    }
    cairn_mesh *mesh;
    cairn_status status = cn_build_mesh(&def, &mesh);
    *result = (const asset *)mesh;
    return status;
}

const asset_kind cn_mesh_kind = {destroy_mesh, meshes_equal, write_mesh, read_mesh};
