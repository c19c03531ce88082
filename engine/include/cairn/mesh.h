// Triangle meshes, for the static and kinematic parts of a level. geometry.h says how they are shared.
#ifndef CAIRN_MESH_H
#define CAIRN_MESH_H

#include "geometry.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_MESH_TRIANGLES (1 << 24)
#define CAIRN_MAX_MESH_VERTICES (3 * CAIRN_MAX_MESH_TRIANGLES)

/// Triangles are anticlockwise from their front. Events and queries name each by its place in this definition.
typedef struct cairn_mesh_def {
    cairn_def_header header;    ///< filled in by the defaults
    const cairn_vec3 *vertices; ///< m
    int vertex_count;           ///< of those

    /// Three for each triangle. Null by default: every three vertices are then a triangle.
    const uint32_t *indices;
    int index_count; ///< of those

    /// One for each triangle, from 0 to CAIRN_MAX_MATERIALS - 1, into its shape's materials. Null by default, for all
    /// 0.
    const uint8_t *material_indices;
    int material_index_count; ///< of those

    /// m. Welding moves a vertex onto an earlier one that is within this distance; 0.0001. Zero joins only equal ones.
    float weld_tolerance;
    bool weld_vertices; ///< so that triangles know their neighbours, and bodies slide over the seams; true
    bool double_sided;  ///< whether the backs of the triangles collide too; false
} cairn_mesh_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_mesh_def() instead.
CAIRN_API void cairn_init_mesh_def(cairn_mesh_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_mesh_def cairn_default_mesh_def(void) {
    cairn_mesh_def def;
    cairn_init_mesh_def(&def, sizeof def);
    return def;
}

/// Drops and counts the triangles that have no area after welding. Refuses, with null, an index that is out of range
/// and a mesh that is left with no triangle. Free it with cairn_destroy_mesh().
CAIRN_API cairn_mesh *cairn_create_mesh(const cairn_mesh_def *def);

/// A flat grid of square cells about the origin, facing +Y. Cell (x, z) has the triangles 2 (z cells_x + x) and the
/// next, and the material index (x + z) modulo `material_count`, which is from 1 to CAIRN_MAX_MATERIALS.
CAIRN_API cairn_mesh *cairn_create_grid_mesh(int cells_x, int cells_z, float cell_size, int material_count);

/// The same grid with the height amplitude sin(2 pi frequency_x x) sin(2 pi frequency_z z), in cycles per metre.
CAIRN_API cairn_mesh *cairn_create_wave_mesh(int cells_x, int cells_z, float cell_size, float amplitude,
                                             float frequency_x, float frequency_z);

/// The twelve triangles of a box, facing outward.
CAIRN_API cairn_mesh *cairn_create_box_mesh(cairn_vec3 center, cairn_vec3 half_extents);

/// Gives up the caller's reference. Null is ignored.
CAIRN_API void cairn_destroy_mesh(cairn_mesh *mesh);

/// Takes one more reference, to be given up with cairn_destroy_mesh(). Returns its argument.
CAIRN_API cairn_mesh *cairn_retain_mesh(const cairn_mesh *mesh);

/// After welding.
CAIRN_API int cairn_mesh_get_vertex_count(const cairn_mesh *mesh);
/// Those that were kept.
CAIRN_API int cairn_mesh_get_triangle_count(const cairn_mesh *mesh);
/// Those that were dropped.
CAIRN_API int cairn_mesh_get_dropped_triangle_count(const cairn_mesh *mesh);
/// Whether the backs of its triangles collide too.
CAIRN_API bool cairn_mesh_is_double_sided(const cairn_mesh *mesh);

// Each writes up to `capacity` items and returns how many there are. Triangles come in the order they were given.
CAIRN_API int cairn_mesh_get_vertices(const cairn_mesh *mesh, cairn_vec3 *vertices, int capacity);
/// Three for each triangle that was kept.
CAIRN_API int cairn_mesh_get_indices(const cairn_mesh *mesh, uint32_t *indices, int capacity);
/// One for each triangle that was kept.
CAIRN_API int cairn_mesh_get_material_indices(const cairn_mesh *mesh, uint8_t *material_indices, int capacity);

/// The triangle that an event or a query names. Refuses one that was dropped.
CAIRN_API cairn_triangle cairn_mesh_get_triangle(const cairn_mesh *mesh, int index);

/// A hash of the mesh's content, the same on every target. Equal meshes have equal hashes.
CAIRN_API uint64_t cairn_mesh_get_hash(const cairn_mesh *mesh);

CAIRN_END_DECLS

#endif
