// A convex polyhedron as collision reads it: vertices and planes in blocks of four lanes, joined by half-edges.
//
// Faces are convex polygons, and at least three meet at every vertex. The spare lanes of a last block repeat its first
// lane, so a search needs no mask.
#pragma once

#include "math/wide_vector.h"

#include <cairn/geometry.h>

enum {
    MAX_POLYTOPE_VERTICES = CAIRN_MAX_HULL_VERTICES,
    MAX_POLYTOPE_FACES = 2 * MAX_POLYTOPE_VERTICES - 4,
    MAX_POLYTOPE_EDGES = 3 * MAX_POLYTOPE_VERTICES - 6,
    POLYTOPE_LANES = 4,
};

static_assert(LANE_WIDTH == POLYTOPE_LANES, "polytopes are read with the four-lane baseline");

typedef struct vector_block {
    _Alignas(16) float x[POLYTOPE_LANES];
    float y[POLYTOPE_LANES];
    float z[POLYTOPE_LANES];
} vector_block;

typedef struct plane_block {
    vector_block normal;
    float offset[POLYTOPE_LANES];
} plane_block;

/// The points with dot(normal, point) = offset.
typedef struct plane {
    vec3 normal;
    float offset;
} plane;

/// One side of an edge. The two sides of edge `e` are the half-edges 2e and 2e + 1.
typedef struct half_edge {
    uint16_t next;  ///< around the face, anticlockwise from outside
    uint8_t origin; ///< the vertex that it leaves
    uint8_t face;
} half_edge;

typedef struct polytope {
    const vector_block *vertices;
    const plane_block *planes; ///< with outward normals of unit length
    const half_edge *half_edges;
    const uint16_t *face_edges;   ///< one half-edge of each face
    const uint16_t *vertex_edges; ///< one half-edge that leaves each vertex
    uint32_t vertex_count, face_count, half_edge_count;
    vec3 centroid;
    float inner_radius; ///< of the largest ball about the centroid
    bool is_box;        ///< so it has no shallow ridges
} polytope;

static inline vec3 block_get(const vector_block *block, uint32_t lane) {
    return (vec3){block->x[lane], block->y[lane], block->z[lane]};
}

static inline void block_set(vector_block *block, uint32_t lane, vec3 v) {
    block->x[lane] = v.x;
    block->y[lane] = v.y;
    block->z[lane] = v.z;
}

FORCE_INLINE wide lanes_of(vec3 v, float last) {
    _Alignas(16) float values[POLYTOPE_LANES] = {v.x, v.y, v.z, last};
    return wide_load(values);
}

FORCE_INLINE wide3 block_load(const vector_block *block) {
    return (wide3){wide_load(block->x), wide_load(block->y), wide_load(block->z)};
}

FORCE_INLINE void block_store(vector_block *block, wide3 v) {
    wide_store(block->x, v.x);
    wide_store(block->y, v.y);
    wide_store(block->z, v.z);
}

FORCE_INLINE wide3 rotate_lanes(const mat3 *m, wide3 v) {
    wide3 sum = wide3_scale(wide3_splat(m->x), v.x);
    sum = wide3_add_scaled(sum, wide3_splat(m->y), v.y);
    return wide3_add_scaled(sum, wide3_splat(m->z), v.z);
}

/// The greatest lane of each of four values, in the order given.
FORCE_INLINE wide greatest_of_each(wide4 values) {
    wide4 rows = wide_transpose(values);
    return wide_max(wide_max(rows.x, rows.y), wide_max(rows.z, rows.w));
}

/// The greatest lane, in every lane.
FORCE_INLINE wide greatest_in_all(wide values) {
    _Alignas(16) float v[POLYTOPE_LANES];
    wide_store(v, values);
    values = wide_max(values, lanes_of((vec3){v[1], v[0], v[3]}, v[2]));
    wide_store(v, values);
    return wide_max(values, lanes_of((vec3){v[2], v[3], v[0]}, v[1]));
}

FORCE_INLINE float greatest_lane(wide values) {
    _Alignas(16) float greatest[POLYTOPE_LANES];
    wide_store(greatest, greatest_in_all(values));
    return greatest[0];
}

/// For a whole number from 0 to 65,535. Adding 2^23 leaves it in a float's low bits, where a conversion would cost
/// WebAssembly a check of its range.
FORCE_INLINE uint32_t whole_number_in_lane(wide values, uint32_t lane) {
    wide shifted = wide_add(values, wide_splat(0x1p23f));
    uint32_t bits;
    memcpy(&bits, (const char *)&shifted + lane * sizeof bits, sizeof bits);
    return (uint16_t)bits;
}

/// The distance of a point from each of four planes.
FORCE_INLINE wide block_distances(const plane_block *planes, wide3 point) {
    return wide_sub(wide3_dot(block_load(&planes->normal), point), wide_load(planes->offset));
}

/// Positive on the side that the normal points to.
static inline float plane_distance(plane p, vec3 point) {
    return vec3_dot(p.normal, point) - p.offset;
}

static inline vec3 polytope_vertex(const polytope *p, uint32_t vertex) {
    return block_get(&p->vertices[vertex / POLYTOPE_LANES], vertex % POLYTOPE_LANES);
}

static inline plane polytope_plane(const polytope *p, uint32_t face) {
    const plane_block *block = &p->planes[face / POLYTOPE_LANES];
    return (plane){block_get(&block->normal, face % POLYTOPE_LANES), block->offset[face % POLYTOPE_LANES]};
}

/// The distance from a point to the farthest vertex.
static inline float polytope_reach(const polytope *p, vec3 point) {
    float reach_squared = 0.0f;
    for (uint32_t i = 0; i < p->vertex_count; i++) {
        reach_squared = max_f(reach_squared, vec3_length_squared(vec3_sub(polytope_vertex(p, i), point)));
    }
    return sqrtf(reach_squared);
}

static inline uint32_t twin_edge(uint32_t edge) {
    return edge ^ 1;
}

/// Where a half-edge starts.
static inline vec3 polytope_tail(const polytope *p, uint32_t edge) {
    return polytope_vertex(p, p->half_edges[edge].origin);
}

/// Where a half-edge ends.
static inline vec3 polytope_head(const polytope *p, uint32_t edge) {
    return polytope_tail(p, twin_edge(edge));
}

/// The normal of a half-edge's face.
static inline vec3 polytope_edge_normal(const polytope *p, uint32_t edge) {
    return polytope_plane(p, p->half_edges[edge].face).normal;
}

/// The next half-edge that leaves the same vertex.
static inline uint32_t polytope_next_spoke(const polytope *p, uint32_t edge) {
    return p->half_edges[twin_edge(edge)].next;
}

/// Writes a face's vertex indices, anticlockwise from outside, and returns how many there are.
static inline uint32_t polytope_face_vertices(const polytope *p, uint32_t face,
                                              uint8_t vertices[MAX_POLYTOPE_VERTICES]) {
    uint32_t count = 0;
    uint32_t edge = p->face_edges[face];
    do {
        vertices[count++] = p->half_edges[edge].origin;
        edge = p->half_edges[edge].next;
    } while (edge != p->face_edges[face]);
    return count;
}
