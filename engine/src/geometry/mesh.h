// Triangle meshes. Triangles keep the numbers that their maker gave them, so a dropped one leaves a gap.
#pragma once

#include "geometry/asset_kind.h"
#include "geometry/baked_tree.h"
#include "geometry/triangle.h"

#include <cairn/mesh.h>

/// The first bend of a triangle that was dropped.
enum { DROPPED_TRIANGLE = INT8_MIN };

/// What a mesh's content starts with. Its vertices, indices and materials follow.
typedef struct mesh_summary {
    uint32_t vertex_count;
    uint32_t triangle_count; ///< the dropped ones included
    uint32_t is_double_sided;
} mesh_summary;

struct cairn_mesh {
    asset header;
    baked_tree tree; ///< of the triangles that were kept
    vec3 *vertices;
    uint32_t *indices;
    uint8_t *materials;
    edge_bend *bends; ///< for the edge that leaves each index
    uint32_t dropped_count;
    uint32_t used_material_count;
    mesh_summary summary; ///< last, since the rest of the content follows it
};

cairn_status cn_validate_mesh_def(const cairn_mesh_def *def);

/// Builds a mesh with one reference, or refuses.
cairn_status cn_build_mesh(const cairn_mesh_def *def, cairn_mesh **result);

/// Measures the edges of the triangles that were kept, whose bends start as SHARP_BEND. False when there is no memory.
bool cn_measure_mesh_bends(cairn_mesh *mesh);

/// Whether a triangle, whose bounds are `box`, is no wider than the rounding of its coordinates, and so has no normal
/// to speak of.
bool cn_is_degenerate(const vec3 *vertices, bounds box);

static inline bool is_dropped(const cairn_mesh *mesh, uint32_t triangle) {
    return mesh->bends[3 * triangle] == DROPPED_TRIANGLE;
}

FORCE_INLINE stored_triangle mesh_triangle(const cairn_mesh *mesh, uint32_t triangle) {
    const uint32_t *ids = &mesh->indices[3 * triangle];
    const edge_bend *bends = &mesh->bends[3 * triangle];
    return (stored_triangle){
        .vertices = {mesh->vertices[ids[0]], mesh->vertices[ids[1]], mesh->vertices[ids[2]]},
        .vertex_ids = {ids[0], ids[1], ids[2]},
        .bends = {bends[0], bends[1], bends[2]},
        .material = mesh->materials[triangle],
    };
}
