// The rim of a cut: edges that lie in a plane, chained into paths, and the triangles that fill its loops.
#pragma once

#include "base/arena.h"
#include "geometry/clip.h"

/// The tolerance is at least this share of the largest coordinate, which covers the rounding of a point and a plane.
#define LEAST_TOLERANCE_SHARE (4.0 * (double)FLT_EPSILON)

/// A point of the plane, as two of its coordinates. They are floats' values, so their products are nearly always exact.
typedef struct flat_point {
    double x, y;
} flat_point;

/// Twice the area of a triangle, which is positive if it runs anticlockwise.
static inline double flat_turn(flat_point a, flat_point b, flat_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The view along whichever axis is nearest to `normal`, from the side that it points to.
static inline flat_point flatten(vec3 point, dvec3 normal) {
    dvec3 p = dvec3_from(point);
    if (fabs(normal.x) >= max_d(fabs(normal.y), fabs(normal.z))) {
        return (flat_point){normal.x > 0.0 ? p.y : -p.y, p.z};
    }
    if (fabs(normal.y) >= fabs(normal.z)) {
        return (flat_point){normal.y > 0.0 ? p.z : -p.z, p.x};
    }
    return (flat_point){normal.z > 0.0 ? p.x : -p.x, p.y};
}

/// Whether `p` lies in the angle that is on the left of the way from `before` through `corner` to `after`.
static inline bool is_within_corner(flat_point before, flat_point corner, flat_point after, flat_point p) {
    bool is_left_of_entry = flat_turn(before, corner, p) > 0.0;
    bool is_left_of_exit = flat_turn(corner, after, p) > 0.0;
    return flat_turn(before, corner, after) > 0.0 ? is_left_of_entry && is_left_of_exit
                                                  : is_left_of_entry || is_left_of_exit;
}

typedef struct rim_path {
    uint32_t first, count; ///< of the rim's vertices
    bool is_closed;
} rim_path;

typedef struct rim {
    const vec3 *positions; ///< by vertex
    dvec3 normal;          ///< the side from which the solid is on the left of each edge
    uint32_t *vertices;    ///< path after path
    rim_path *paths;
    uint32_t vertex_count, path_count;
} rim;

/// Chains edges into a rim that has its positions and normal. If as many reach each vertex as leave it, every path is
/// closed and keeps its edges' directions; otherwise an edge is followed backwards where there is no other way on.
/// False when there is no memory.
bool cn_trace_rim(rim *r, const clip_edge *edges, uint32_t edge_count, uint32_t position_count, arena *memory);

/// Fills the closed paths, and returns three vertices for each triangle, or null when there is no memory. Whatever
/// their shape, those paths are exactly the border of the triangles. Unless paths touch or cross, none is back to
/// front.
uint32_t *cn_fill_rim(const rim *r, arena *memory, uint32_t *triangle_count);
