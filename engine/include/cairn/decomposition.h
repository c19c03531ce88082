// Convex decomposition: hulls that stand in for a concave mesh, so that a dynamic body can have its shape.
//
// The same input gives the same hulls on every target. A decomposition is immutable, and any thread may make or use
// one.
#ifndef CAIRN_DECOMPOSITION_H
#define CAIRN_DECOMPOSITION_H

#include "shape.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_DECOMPOSITION_HULLS 256
#define CAIRN_MAX_DECOMPOSITION_TRIANGLES (1 << 19)

typedef struct cairn_decomposition cairn_decomposition;

/// Told how much of the work is done, from 0 to 1 and never less than before, on the calling thread. False cancels.
typedef bool cairn_progress_fn(float fraction, void *context);

/// The mesh may be unwelded, open, flat, inside out, or made of parts that overlap.
typedef struct cairn_decomposition_def {
    cairn_def_header header;    ///< filled in by the defaults
    const cairn_vec3 *vertices; ///< m
    int vertex_count;           ///< of those

    /// Three for each triangle. Null by default: every three vertices are then a triangle.
    const uint32_t *indices;
    int index_count; ///< of those

    /// m. How far from the mesh a point of a hull may be, if `max_hull_count` allows. The default, 0, stands for a
    /// hundredth of the longest side of the mesh's bounds.
    float tolerance;
    int max_hull_count;   ///< from 1 to CAIRN_MAX_DECOMPOSITION_HULLS; 32
    int max_vertex_count; ///< of each hull, from 16 to CAIRN_MAX_HULL_VERTICES, the default

    /// Whether every open surface is a thin sheet. If not, one that nearly encloses a space is a solid with faces
    /// missing, unless it opens to the sky (+Y) as a cup does; false.
    bool double_sided;

    cairn_progress_fn *progress; ///< null
    void *progress_context;      ///< passed to it
} cairn_decomposition_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_decomposition_def() instead.
CAIRN_API void cairn_init_decomposition_def(cairn_decomposition_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_decomposition_def cairn_default_decomposition_def(void) {
    cairn_decomposition_def def;
    cairn_init_decomposition_def(&def, sizeof def);
    return def;
}

/// Finds hulls that cover the mesh, in its frame: few, and within the tolerance, or else as close as it can get with
/// `max_hull_count`. Flat parts are thickened behind their faces. Null if refused, or with CAIRN_ERROR_CANCELLED if
/// `progress` said so. Free it with cairn_destroy_decomposition().
CAIRN_API cairn_decomposition *cairn_decompose(const cairn_decomposition_def *def);

/// Null is ignored. What uses its hulls keeps them alive.
CAIRN_API void cairn_destroy_decomposition(cairn_decomposition *decomposition);

/// At most the definition's `max_hull_count`.
CAIRN_API int cairn_decomposition_get_hull_count(const cairn_decomposition *decomposition);

/// The largest comes first. It lives as long as the decomposition, or longer with cairn_retain_hull().
CAIRN_API const cairn_hull *cairn_decomposition_get_hull(const cairn_decomposition *decomposition, int index);

/// m. How far from the mesh the farthest point found in a hull is, the inside of a solid counting as no distance.
/// Errors under half the tolerance are not searched for.
CAIRN_API float cairn_decomposition_get_error(const cairn_decomposition *decomposition);

/// m. The tolerance that applied: the one given or its default, but no less than a thousandth of the
/// mesh's longest side, 0.625 mm, or 40 times the spacing of floats where the mesh is.
CAIRN_API float cairn_decomposition_get_tolerance(const cairn_decomposition *decomposition);

/// Of the mesh filled at `density` (kg/m^3). Where its parts or the hulls overlap, the space counts once.
CAIRN_API cairn_mass_data cairn_decomposition_get_mass_data(const cairn_decomposition *decomposition, float density);

/// Returns the size of the decomposition as portable bytes, and writes them if `capacity` is enough for all.
/// docs/formats.md gives the layout.
CAIRN_API int cairn_bake_decomposition(const cairn_decomposition *decomposition, uint8_t *bytes, int capacity);

/// Makes the same decomposition again. The bytes are not trusted: any that are damaged, or of a later format, are
/// refused with null and CAIRN_ERROR_BAD_DATA.
CAIRN_API cairn_decomposition *cairn_load_decomposition(const uint8_t *bytes, size_t size);

/// Makes a body with one shape, a compound of the hulls. It is dynamic, whatever the type in `body_def`. Its mass data
/// is set, as by cairn_body_set_mass_data(), from the shape's density or else scaled to the `mass` in `body_def`.
CAIRN_API cairn_body_id cairn_create_decomposed_body(cairn_world_id world, const cairn_body_def *body_def,
                                                     const cairn_shape_def *shape_def,
                                                     const cairn_decomposition *decomposition);

/// The same, straight from a mesh.
CAIRN_API cairn_body_id cairn_create_concave_body(cairn_world_id world, const cairn_body_def *body_def,
                                                  const cairn_shape_def *shape_def, const cairn_decomposition_def *def);

CAIRN_END_DECLS

#endif
