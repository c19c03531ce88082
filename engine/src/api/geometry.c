// The public calls of geometry.h.
#include "base/error.h"
#include "base/float_mode.h"
#include "geometry/hull.h"
#include "geometry/validate.h"

cairn_hull *cairn_create_hull(const cairn_vec3 *points, int count, int max_vertex_count) {
    cn_begin_call(__func__);
    if (count < 0) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "count must not be negative, got %d", count);
        return NULL;
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_hull *hull;
    cn_build_hull(points, (uint32_t)count, (uint32_t)max_vertex_count, &hull);
    cn_leave_float_mode(host_mode);
    return hull;
}

static cairn_hull *make_box_hull(vec3 half_extents, vec3 offset) {
    float_mode host_mode = cn_enter_float_mode();
    cairn_hull *hull = NULL;
    if (cn_validate_half_extents(half_extents, "half_extents") == CAIRN_OK &&
        cn_validate_offset(offset, "offset") == CAIRN_OK) {
        vec3 corners[8];
        for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
            vec3 signs = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
            corners[i] = vec3_add(offset, vec3_mul(signs, half_extents));
        }
        cn_build_hull(corners, COUNT_OF(corners), CAIRN_MAX_HULL_VERTICES, &hull);
    }
    cn_leave_float_mode(host_mode);
    return hull;
}

cairn_hull *cairn_make_box_hull(float half_x, float half_y, float half_z) {
    cn_begin_call(__func__);
    return make_box_hull((vec3){half_x, half_y, half_z}, VEC3_ZERO);
}

cairn_hull *cairn_make_cube_hull(float half_extent) {
    cn_begin_call(__func__);
    if (cn_validate_size(half_extent, "half_extent") != CAIRN_OK) {
        return NULL;
    }
    return make_box_hull(vec3_splat(half_extent), VEC3_ZERO);
}

cairn_hull *cairn_make_offset_box_hull(float half_x, float half_y, float half_z, cairn_vec3 offset) {
    cn_begin_call(__func__);
    return make_box_hull((vec3){half_x, half_y, half_z}, offset);
}

void cairn_destroy_hull(cairn_hull *hull) {
    cn_release_hull(hull);
}

/// Starts a call on a hull. False, after refusing, if there is none.
static bool begin_hull_call(const char *function, const cairn_hull *hull) {
    cn_begin_call(function);
    return cn_require_pointer(hull, "hull");
}

static bool require_index(int index, uint32_t count, const char *name) {
    if ((uint32_t)index >= count) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be from 0 to %u, got %d", name, count - 1, index);
        return false;
    }
    return true;
}

cairn_hull *cairn_retain_hull(const cairn_hull *hull) {
    if (begin_hull_call(__func__, hull)) {
        cn_retain_hull(hull);
    }
    return (cairn_hull *)hull;
}

int cairn_hull_get_vertex_count(const cairn_hull *hull) {
    return begin_hull_call(__func__, hull) ? (int)hull->shape.vertex_count : 0;
}

cairn_vec3 cairn_hull_get_vertex(const cairn_hull *hull, int index) {
    if (!begin_hull_call(__func__, hull) || !require_index(index, hull->shape.vertex_count, "index")) {
        return VEC3_ZERO;
    }
    return polytope_vertex(&hull->shape, (uint32_t)index);
}

int cairn_hull_get_face_count(const cairn_hull *hull) {
    return begin_hull_call(__func__, hull) ? (int)hull->shape.face_count : 0;
}

int cairn_hull_get_face(const cairn_hull *hull, int face, int *indices, int capacity) {
    if (!begin_hull_call(__func__, hull) || !require_index(face, hull->shape.face_count, "face")) {
        return 0;
    }
    if (capacity < 0) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "capacity must not be negative, got %d", capacity);
        return 0;
    }
    if (capacity > 0 && !cn_require_pointer(indices, "indices")) {
        return 0;
    }
    uint8_t vertices[MAX_POLYTOPE_VERTICES];
    int count = (int)polytope_face_vertices(&hull->shape, (uint32_t)face, vertices);
    for (int i = 0; i < count && i < capacity; i++) {
        indices[i] = vertices[i];
    }
    return count;
}

float cairn_hull_get_volume(const cairn_hull *hull) {
    return begin_hull_call(__func__, hull) ? hull->volume : 0.0f;
}

cairn_vec3 cairn_hull_get_centroid(const cairn_hull *hull) {
    return begin_hull_call(__func__, hull) ? hull->shape.centroid : VEC3_ZERO;
}

uint64_t cairn_hull_get_hash(const cairn_hull *hull) {
    return begin_hull_call(__func__, hull) ? hull->hash : 0;
}
