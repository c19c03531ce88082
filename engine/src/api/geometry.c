// The public calls of geometry.h.
#include "api/asset_access.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "geometry/hull.h"
#include "geometry/validate.h"
#include "math/trig.h"

enum { MIN_SIDES = 3, MAX_SIDES = CAIRN_MAX_HULL_VERTICES / 2, ROCK_POINT_COUNT = 24 };

#define GOLDEN_ANGLE 2.3999632f // rad
#define ROCK_ROUGHNESS 0.3f     ///< the share of its radius by which a rock may be squashed, and each point sunk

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
    vec3 corners[BOX_CORNER_COUNT];
    if (list_box_corners(offset, "offset", half_extents, corners)) {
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

/// A regular polygon at the bottom, and at the top either another or a point.
static cairn_hull *make_faceted_hull(float radius, float half_height, int sides, bool has_apex) {
    float_mode host_mode = cn_enter_float_mode();
    cairn_hull *hull = NULL;
    if (cn_validate_size(radius, "radius") == CAIRN_OK && cn_validate_size(half_height, "half_height") == CAIRN_OK &&
        cn_validate_count(sides, MIN_SIDES, MAX_SIDES, "sides") == CAIRN_OK) {
        vec3 points[2 * MAX_SIDES];
        for (int i = 0; i < sides; i++) {
            float angle = 2.0f * CAIRN_PI * (float)i / (float)sides;
            vec3 bottom = {radius * cn_cos(angle), -half_height, radius * cn_sin(angle)};
            points[i] = bottom;
            points[sides + i] = has_apex ? (vec3){0.0f, half_height, 0.0f} : (vec3){bottom.x, half_height, bottom.z};
        }
        cn_build_hull(points, (uint32_t)(sides + (has_apex ? 1 : sides)), CAIRN_MAX_HULL_VERTICES, &hull);
    }
    cn_leave_float_mode(host_mode);
    return hull;
}

cairn_hull *cairn_create_cylinder(float radius, float half_height, int sides) {
    cn_begin_call(__func__);
    return make_faceted_hull(radius, half_height, sides, false);
}

cairn_hull *cairn_create_cone(float radius, float half_height, int sides) {
    cn_begin_call(__func__);
    return make_faceted_hull(radius, half_height, sides, true);
}

/// A random factor from 1 - ROCK_ROUGHNESS to just under 1.
static float rock_factor(uint32_t variant, uint32_t draw) {
    uint16_t bits = (uint16_t)hash_word(hash_word(HASH_START, variant), draw);
    return 1.0f - ROCK_ROUGHNESS * ((float)bits + 1.0f) / (UINT16_MAX + 1.0f);
}

cairn_hull *cairn_create_rock(float radius, uint32_t variant) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    cairn_hull *hull = NULL;
    if (cn_validate_size(radius, "radius") == CAIRN_OK) {
        vec3 squash = {1.0f, rock_factor(variant, ROCK_POINT_COUNT), rock_factor(variant, ROCK_POINT_COUNT + 1)};
        vec3 points[ROCK_POINT_COUNT];
        for (uint32_t i = 0; i < ROCK_POINT_COUNT; i++) {
            // A golden spiral spreads the directions evenly.
            float height = (2.0f * (float)i + 1.0f) / ROCK_POINT_COUNT - 1.0f;
            float ring = sqrtf(1.0f - height * height);
            float angle = GOLDEN_ANGLE * (float)i;
            vec3 direction = {ring * cn_cos(angle), height, ring * cn_sin(angle)};
            points[i] = vec3_scale(vec3_mul(direction, squash), radius * rock_factor(variant, i));
        }
        cn_build_hull(points, ROCK_POINT_COUNT, CAIRN_MAX_HULL_VERTICES, &hull);
    }
    cn_leave_float_mode(host_mode);
    return hull;
}

void cairn_destroy_hull(cairn_hull *hull) {
    cn_release_asset((const asset *)hull);
}

cairn_hull *cairn_retain_hull(const cairn_hull *hull) {
    return retain_for_caller(__func__, hull, "hull");
}

static bool begin_hull_call(const char *function, const cairn_hull *hull) {
    return begin_asset_call(function, hull, "hull");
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
    if (!require_room(indices, capacity, "indices")) {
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
    return begin_hull_call(__func__, hull) ? hull->header.hash : 0;
}
