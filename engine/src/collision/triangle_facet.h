// A triangle as one convex part sees it: near the origin, with its plane, and turned to face the part.
#pragma once

#include "base/hash.h"
#include "collision/segment.h"
#include "geometry/parts.h"
#include "geometry/polytope.h"

/// A set of a triangle's vertices, or of its edges, has a bit for each.
enum { ALL_THREE = 7 };

typedef struct facet {
    vec3 vertices[3];
    plane surface;
    uint32_t flat_edges;
    uint32_t smooth_edges; ///< flat or concave: those that cannot be touched except where a face is
    uint32_t vertex_ids[3];
    part_id id;
} facet;

FORCE_INLINE uint32_t next_corner(uint32_t corner) {
    return corner == 2 ? 0 : corner + 1;
}

FORCE_INLINE segment facet_edge(const facet *f, uint32_t edge) {
    return segment_between(f->vertices[edge], f->vertices[next_corner(edge)]);
}

/// Points out of the triangle, in its plane and square to an edge, and is as long as that edge.
FORCE_INLINE vec3 facet_outward(const facet *f, uint32_t edge) {
    return vec3_cross(facet_edge(f, edge).along, f->surface.normal);
}

/// The edges that a point lies outside of, as seen along the normal.
FORCE_INLINE uint32_t edges_outside(const facet *f, vec3 point) {
    uint32_t edges = 0;
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        edges |= (uint32_t)(vec3_dot(facet_outward(f, i), vec3_sub(point, f->vertices[i])) > 0.0f) << i;
    }
    return edges;
}

// A point's feature is that of the convex part, mixed with one of these names. Each is the same from every triangle
// that shares the vertex or the edge.

static inline uint32_t vertex_name(const facet *f, uint32_t vertex) {
    return (uint32_t)hash_word(HASH_START, f->vertex_ids[vertex]);
}

static inline uint32_t edge_name(const facet *f, uint32_t edge) {
    return vertex_name(f, edge) + vertex_name(f, next_corner(edge));
}
