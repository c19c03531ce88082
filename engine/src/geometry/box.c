#include "geometry/box.h"

static const vector_block corner_signs[2] = {
    {{-1, 1, -1, 1}, {-1, -1, 1, 1}, {-1, -1, -1, -1}},
    {{-1, 1, -1, 1}, {-1, -1, 1, 1}, {1, 1, 1, 1}},
};

static const vector_block face_normals[2] = {
    {{-1, 1, 0, 0}, {0, 0, -1, 1}, {0, 0, 0, 0}},
    {{0, 0, 0, 0}, {0, 0, 0, 0}, {-1, 1, -1, -1}},
};

polytope cn_box_polytope(const oriented_box *box, box_blocks *blocks) {
    wide3 center = wide3_splat(box->center);
    wide3 half_extents = wide3_splat(box->half_extents);
    for (uint32_t i = 0; i < 2; i++) {
        wide3 corners = wide3_mul(block_load(&corner_signs[i]), half_extents);
        block_store(&blocks->vertices[i], wide3_add(rotate_lanes(&box->axes, corners), center));

        wide3 local_normals = block_load(&face_normals[i]);
        wide3 normals = rotate_lanes(&box->axes, local_normals);
        wide reach = wide_abs(wide3_dot(local_normals, half_extents));
        block_store(&blocks->planes[i].normal, normals);
        wide_store(blocks->planes[i].offset, wide_add(wide3_dot(normals, center), reach));
    }
    return (polytope){
        .vertices = blocks->vertices,
        .planes = blocks->planes,
        .half_edges = box_half_edges,
        .face_edges = box_face_edges,
        .vertex_edges = box_vertex_edges,
        .vertex_count = COUNT_OF(box_vertex_edges),
        .face_count = COUNT_OF(box_face_edges),
        .half_edge_count = COUNT_OF(box_half_edges),
        .centroid = box->center,
        .inner_radius = vec3_min_component(box->half_extents),
        .is_box = true,
    };
}
