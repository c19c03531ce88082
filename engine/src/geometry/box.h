// The features of a box, and a box as a polytope.
//
// Bit i of a vertex's index is set on the positive side of axis i. Face 2i is on the negative side of axis i, and face
// 2i + 1 on the positive. Edges 4i to 4i + 3 run along axis i, in the order of their vertices.
#pragma once

#include "geometry/polytope.h"
#include "math/wide_vector.h"

static const half_edge box_half_edges[] = {
    {18, 0, 2}, {8, 1, 4},  {11, 2, 4}, {20, 3, 3}, {14, 4, 5}, {17, 5, 2}, {23, 6, 3}, {13, 7, 5}, // along x
    {2, 0, 4},  {16, 2, 0}, {22, 1, 1}, {1, 3, 4},  {21, 4, 0}, {4, 6, 5},  {7, 5, 5},  {19, 7, 1}, // along y
    {12, 0, 0}, {0, 4, 2},  {5, 1, 2},  {10, 5, 1}, {6, 2, 3},  {9, 6, 0},  {15, 3, 1}, {3, 7, 3},  // along z
};
static const uint16_t box_face_edges[] = {16, 10, 0, 20, 8, 4};
static const uint16_t box_vertex_edges[] = {0, 1, 2, 3, 4, 5, 6, 7};

static const vector_block box_corner_signs[2] = {
    {{-1, 1, -1, 1}, {-1, -1, 1, 1}, {-1, -1, -1, -1}},
    {{-1, 1, -1, 1}, {-1, -1, 1, 1}, {1, 1, 1, 1}},
};

static const vector_block box_face_normals[2] = {
    {{-1, 1, 0, 0}, {0, 0, -1, 1}, {0, 0, 0, 0}},
    {{0, 0, 0, 0}, {0, 0, 0, 0}, {-1, 1, -1, -1}},
};

/// A box with its rotation as a matrix.
typedef struct oriented_box {
    mat3 axes;
    vec3 center;
    vec3 half_extents;
} oriented_box;

/// Room for the vertices and planes of a box.
typedef struct box_blocks {
    vector_block vertices[2];
    plane_block planes[2];
} box_blocks;

/// From its body's axes, which few boxes are.
FORCE_INLINE bool is_box_turned(const cairn_box *box) {
    return !vec3_is_zero(quat_vector(box->rotation));
}

FORCE_INLINE oriented_box orient_box(const cairn_box *box) {
    mat3 axes = is_box_turned(box) ? mat3_from_quat(box->rotation) : mat3_diagonal(vec3_splat(1.0f));
    return (oriented_box){axes, box->center, box->half_extents};
}

FORCE_INLINE polytope polytope_of_box_blocks(const box_blocks *blocks, vec3 center, vec3 half_extents) {
    return (polytope){
        .vertices = blocks->vertices,
        .planes = blocks->planes,
        .half_edges = box_half_edges,
        .face_edges = box_face_edges,
        .vertex_edges = box_vertex_edges,
        .vertex_count = COUNT_OF(box_vertex_edges),
        .face_count = COUNT_OF(box_face_edges),
        .half_edge_count = COUNT_OF(box_half_edges),
        .centroid = center,
        .inner_radius = vec3_min_component(half_extents),
        .is_box = true,
    };
}

/// A box as a polytope, which lives as long as `blocks`.
polytope cn_box_polytope(const oriented_box *box, box_blocks *blocks);

/// The same for a box that is at the origin and not turned.
FORCE_INLINE polytope centered_box_polytope(vec3 half, box_blocks *blocks) {
    UNROLLED
    for (uint32_t i = 0; i < 2; i++) {
        block_store(&blocks->vertices[i], wide3_mul(block_load(&box_corner_signs[i]), wide3_splat(half)));
        block_store(&blocks->planes[i].normal, block_load(&box_face_normals[i]));
    }
    wide_store(blocks->planes[0].offset, lanes_of((vec3){half.x, half.x, half.y}, half.y));
    wide_store(blocks->planes[1].offset, wide_splat(half.z));
    return polytope_of_box_blocks(blocks, VEC3_ZERO, half);
}
