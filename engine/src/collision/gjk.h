// The distance between the cores of two convex shapes, by the method of Gilbert, Johnson and Keerthi.
#pragma once

#include "collision/manifold.h"
#include "collision/support.h"

/// A shape without its rounding: the convex hull of some vertices.
typedef struct convex_core {
    const vector_block *vertices;
    uint32_t vertex_count;
    vec3 center; ///< any point inside
} convex_core;

/// In A's frame.
typedef struct core_gap {
    float distance;        ///< 0 in overlap
    vec3 normal;           ///< from A to B, or zero in overlap
    vec3 point_a, point_b; ///< the closest points, or in overlap a point that is in both
} core_gap;

/// The distances that a caller needs exactly. Outside them the search stops early.
typedef struct gap_range {
    float least; ///< a distance below this is only an upper bound, between two points of the cores
    float most;  ///< a distance above this is only a lower bound, and has no points
} gap_range;

/// Starts from the cached simplex and updates it.
core_gap cn_core_gap(const convex_core *a, const convex_core *b, const rigid_map *b_in_a, gap_range range,
                     collision_cache *cache);

static inline convex_core polytope_core(const polytope *p) {
    return (convex_core){p->vertices, p->vertex_count, p->centroid};
}

/// A core that lives as long as `block`.
static inline convex_core segment_core(vec3 start, vec3 end, vector_block *block) {
    *block = (vector_block){
        {start.x, end.x, start.x, start.x}, {start.y, end.y, start.y, start.y}, {start.z, end.z, start.z, start.z}};
    return (convex_core){block, 2, vec3_lerp(start, end, 0.5f)};
}
