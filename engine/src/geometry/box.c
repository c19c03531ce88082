#include "geometry/box.h"

polytope cn_box_polytope(const oriented_box *box, box_blocks *blocks) {
    wide3 center = wide3_splat(box->center);
    wide3 half_extents = wide3_splat(box->half_extents);
    for (uint32_t i = 0; i < 2; i++) {
        wide3 corners = wide3_mul(block_load(&box_corner_signs[i]), half_extents);
        block_store(&blocks->vertices[i], wide3_add(rotate_lanes(&box->axes, corners), center));

        wide3 local_normals = block_load(&box_face_normals[i]);
        wide3 normals = rotate_lanes(&box->axes, local_normals);
        wide reach = wide_abs(wide3_dot(local_normals, half_extents));
        block_store(&blocks->planes[i].normal, normals);
        wide_store(blocks->planes[i].offset, wide_add(wide3_dot(normals, center), reach));
    }
    return polytope_of_box_blocks(blocks, box->center, box->half_extents);
}
