// Splitting geometry by a plane, and cross-sections. None of it needs a world, and any thread may call it.
//
// A point's distance from a plane is dot(normal, point) - offset, once the normal has been normalised. A point within
// `tolerance` (m) of the plane counts as on it, and is not moved. The engine raises the tolerance to a few roundings of
// the largest coordinate, so 0 suits most uses.
#ifndef CAIRN_SPLIT_H
#define CAIRN_SPLIT_H

#include "geometry.h"

CAIRN_BEGIN_DECLS

/// Where something lies. What only touches the plane is on one side, and what lies wholly in it is negative.
typedef enum cairn_plane_side {
    CAIRN_SIDE_NEGATIVE = 0,
    CAIRN_SIDE_POSITIVE = 1,
    CAIRN_SIDE_BOTH = 2,
} cairn_plane_side;

typedef struct cairn_segment_split {
    cairn_plane_side side;       ///< where the segment lies
    cairn_plane_side start_side; ///< of the piece that has the start: negative or positive
    float fraction;              ///< of the way to the end at which it is cut; 0 if it is not
    cairn_vec3 point;            ///< there
} cairn_segment_split;

/// Finds where the segment from `start` to `end` crosses a plane, if it does.
CAIRN_API cairn_status cairn_split_segment(cairn_vec3 start, cairn_vec3 end, cairn_plane plane, float tolerance,
                                           cairn_segment_split *result);

typedef struct cairn_aabb_split {
    cairn_plane_side side;         ///< where the box lies
    cairn_aabb negative, positive; ///< zeros on a side that has nothing
} cairn_aabb_split;

/// Splits a box where its coordinate on `axis` (0, 1 or 2) is `offset`.
CAIRN_API cairn_status cairn_split_aabb(cairn_aabb box, int axis, double offset, float tolerance,
                                        cairn_aabb_split *result);

typedef struct cairn_convex_split {
    cairn_hull *negative, *positive; ///< null on a side that has nothing. Free each with cairn_destroy_hull().
    bool is_simplified;              ///< a half had more than CAIRN_MAX_HULL_VERTICES, and lost those that add least
} cairn_convex_split;

/// Splits a box or a hull into hulls, in the same frame. So that each half is thick enough to be one, a plane that
/// would cut off no more than 0.2 mm leaves it whole.
CAIRN_API cairn_status cairn_split_convex(cairn_geometry geometry, cairn_plane plane, float tolerance,
                                          cairn_convex_split *result);

/// Which outlines of a cut are filled in.
typedef enum cairn_cap_rule {
    CAIRN_CAP_CLOSED = 0, ///< those of each connected part of the mesh that is closed
    CAIRN_CAP_LOOPS = 1,  ///< all that close, as round a leg that has no sole
    CAIRN_CAP_NONE = 2,
} cairn_cap_rule;

/// A mesh and a plane. The mesh is *closed* if, once welded, its triangles run along each edge as often one way as the
/// other. It may have any number of parts and cavities, and parts may overlap.
typedef struct cairn_split_def {
    cairn_def_header header;    ///< filled in by the defaults
    const cairn_vec3 *vertices; ///< m
    int vertex_count;           ///< of those

    /// Three for each triangle. Null by default: every three vertices are then a triangle.
    const uint32_t *indices;
    int index_count; ///< of those

    cairn_plane plane; ///< y = 0, facing +Y
    float tolerance;   ///< 0

    /// m. A vertex on an open edge is moved onto an earlier such vertex within this distance, and triangles that are
    /// left with two corners are dropped; 0.0001.
    float weld_tolerance;
    cairn_cap_rule caps; ///< CAIRN_CAP_CLOSED
} cairn_split_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_split_def() instead.
CAIRN_API void cairn_init_split_def(cairn_split_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_split_def cairn_default_split_def(void) {
    cairn_split_def def;
    cairn_init_split_def(&def, sizeof def);
    return def;
}

typedef struct cairn_mesh_split cairn_mesh_split;

/// What lies on one side, welded, and wound as the mesh was. All zeros if nothing does. The arrays are the split's.
typedef struct cairn_mesh_half {
    const cairn_vec3 *vertices; ///< m
    int vertex_count;           ///< of those
    const uint32_t *indices;    ///< three for each triangle
    int triangle_count;         ///< with the caps
    int cap_count;              ///< the last triangles, which close the cut

    /// For each triangle, the one of the definition that it is part of, or -1 for a cap.
    const int32_t *source_triangles;
    /// For each index, the weights of that source's three corners at it, by which to carry over normals or texture
    /// coordinates. Zeros for a cap.
    const cairn_vec3 *source_weights;
    bool is_closed; ///< as cairn_split_def defines it
} cairn_mesh_half;

/// The halves of a closed mesh are closed, unless caps are off, and share their caps' positions exactly. A face that
/// lies in the plane stays with the solid behind it. Free the result with cairn_destroy_mesh_split().
CAIRN_API cairn_mesh_split *cairn_split_mesh(const cairn_split_def *def);

/// `side` is negative or positive.
CAIRN_API cairn_mesh_half cairn_mesh_split_get_half(const cairn_mesh_split *split, cairn_plane_side side);

/// Null is ignored.
CAIRN_API void cairn_destroy_mesh_split(cairn_mesh_split *split);

typedef struct cairn_cross_section cairn_cross_section;

/// Seen from the positive side, the solid is on its left: outlines run anticlockwise, and holes clockwise.
typedef struct cairn_polyline {
    const cairn_vec3 *points; ///< the cross-section's
    int point_count;          ///< of `points`
    bool is_closed;           ///< the last point leads back to the first, which is not repeated
} cairn_polyline;

/// Where a plane meets a mesh, faces that lie in it included. Free it with cairn_destroy_cross_section().
CAIRN_API cairn_cross_section *cairn_create_mesh_cross_section(const cairn_split_def *def);

/// The same for a box or a hull, which gives one loop or none.
CAIRN_API cairn_cross_section *cairn_create_convex_cross_section(cairn_geometry geometry, cairn_plane plane,
                                                                 float tolerance);

/// Where the geometry lies.
CAIRN_API cairn_plane_side cairn_cross_section_get_side(const cairn_cross_section *section);

// Its outlines, numbered from 0.
CAIRN_API int cairn_cross_section_get_polyline_count(const cairn_cross_section *section);
CAIRN_API cairn_polyline cairn_cross_section_get_polyline(const cairn_cross_section *section, int index);

/// Null is ignored.
CAIRN_API void cairn_destroy_cross_section(cairn_cross_section *section);

CAIRN_END_DECLS

#endif
