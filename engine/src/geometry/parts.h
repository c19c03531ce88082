// Any geometry as a set of convex parts: a mesh's triangles, a compound's children, or a convex shape alone.
// Whatever can handle one convex part can so handle every kind of shape. Everything is in the body's frame.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>
#include <cairn/material.h>

/// Edge `i` runs from vertex `i` to the next. An edge with neither flag is convex, or has no neighbour.
enum triangle_flags {
    TRIANGLE_FLAT_EDGE = 1 << 0,    // then edges 1 and 2: its faces are within 5 degrees
    TRIANGLE_CONCAVE_EDGE = 1 << 3, // likewise, as seen from the front; never with the flat flag
    TRIANGLE_DOUBLE_SIDED = 1 << 6,
};

/// Which part of a geometry something is.
typedef struct part_id {
    int32_t child;     ///< of a compound, or -1
    int32_t triangle;  ///< of a mesh, as its maker numbered them, or of a height field; or -1
    uint32_t material; ///< the index that the triangle has, or 0
} part_id;

#define WHOLE_SHAPE ((part_id){-1, -1, 0})

typedef struct part {
    cairn_geometry geometry; ///< convex, a plane or a triangle. A mirrored triangle still has its front anticlockwise.
    frame placement;         ///< of that geometry in the body's frame; the identity for a triangle or a whole shape
    part_id id;
    uint32_t triangle_flags;
    uint32_t vertex_ids[3]; ///< equal where two triangles of one child share a vertex
} part;

/// False ends the visit.
typedef bool part_visitor(void *context, const part *p);

static inline bool is_composite(uint32_t type) {
    return type >= CAIRN_SHAPE_MESH && type <= CAIRN_SHAPE_COMPOUND;
}

static inline bounds triangle_box(const cairn_triangle *triangle) {
    const vec3 *corners = triangle->vertices;
    return (bounds){vec3_min(vec3_min(corners[0], corners[1]), corners[2]),
                    vec3_max(vec3_max(corners[0], corners[1]), corners[2])};
}

/// Whether a part is a one-sided triangle whose back is met by what moves along `translation`.
static inline bool is_back_facing(const part *p, vec3 translation) {
    if (p->geometry.type != CAIRN_SHAPE_TRIANGLE || (p->triangle_flags & TRIANGLE_DOUBLE_SIDED)) {
        return false;
    }
    const vec3 *corners = p->geometry.triangle.vertices;
    vec3 front = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    return vec3_dot(front, translation) > 0.0f;
}

/// Visits at least the parts that reach into `box`, in an order that is the same on every target. Allocates nothing.
/// Geometry that is not composite is visited whatever the box. False if the visitor ended it.
bool cn_visit_parts(const cairn_geometry *geometry, bounds box, part_visitor *visit, void *context);

/// The same for a box that moves along `translation`, which for a long diagonal path visits far fewer.
bool cn_visit_parts_along(const cairn_geometry *geometry, bounds box, vec3 translation, part_visitor *visit,
                          void *context);

/// Whether a visit could give this id.
bool cn_has_part(const cairn_geometry *geometry, part_id id);

/// A part that a visit has named.
part cn_get_part(const cairn_geometry *geometry, part_id id);

/// The material that a compound's child was baked with, or null if it takes its shape's.
const cairn_surface_material *cn_child_material(const cairn_geometry *geometry, int32_t child);

/// One more than the highest material index that any triangle has, or 0 if there are no triangles.
uint32_t cn_used_material_count(const cairn_geometry *geometry);

/// Whether it has a bounded volume throughout, and so can be on a dynamic body: no triangles, and not a plane.
bool cn_is_solid(const cairn_geometry *geometry);
