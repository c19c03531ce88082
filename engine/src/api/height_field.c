// The public calls of height_field.h.
#include "geometry/height_field.h"

#include "api/asset_access.h"
#include "api/defaults.h"
#include "base/float_mode.h"

cairn_height_field *cairn_create_height_field(const cairn_height_field_def *def) {
    cn_begin_call(__func__);
    cairn_height_field_def accepted;
    cairn_height_field *field = NULL;
    if (cn_accept_height_field_def(def, &accepted)) {
        float_mode host_mode = cn_enter_float_mode();
        cn_build_height_field(&accepted, &field);
        cn_leave_float_mode(host_mode);
    }
    return field;
}

void cairn_destroy_height_field(cairn_height_field *field) {
    cn_release_asset((const asset *)field);
}

cairn_height_field *cairn_retain_height_field(const cairn_height_field *field) {
    return retain_for_caller(__func__, field, "field");
}

static bool begin_field_call(const char *function, const cairn_height_field *field) {
    return begin_asset_call(function, field, "field");
}

int cairn_height_field_get_count_x(const cairn_height_field *field) {
    return begin_field_call(__func__, field) ? (int)field->summary.count_x : 0;
}

int cairn_height_field_get_count_z(const cairn_height_field *field) {
    return begin_field_call(__func__, field) ? (int)field->summary.count_z : 0;
}

cairn_vec3 cairn_height_field_get_scale(const cairn_height_field *field) {
    return begin_field_call(__func__, field) ? field->summary.scale : VEC3_ZERO;
}

int cairn_height_field_get_heights(const cairn_height_field *field, float *heights, int capacity) {
    if (!begin_field_call(__func__, field) || !require_room(heights, capacity, "heights")) {
        return 0;
    }
    uint32_t count = field_sample_count(&field->summary);
    for (uint32_t i = 0; i < min_u32(count, (uint32_t)capacity); i++) {
        heights[i] = field_height(field, i);
    }
    return (int)count;
}

int cairn_height_field_get_material_indices(const cairn_height_field *field, uint8_t *material_indices, int capacity) {
    if (!begin_field_call(__func__, field) || !require_room(material_indices, capacity, "material_indices")) {
        return 0;
    }
    uint32_t count = field_cell_count(&field->summary);
    if (capacity > 0) {
        memcpy(material_indices, field->materials, min_u32(count, (uint32_t)capacity));
    }
    return (int)count;
}

cairn_triangle cairn_height_field_get_triangle(const cairn_height_field *field, int index) {
    if (!begin_field_call(__func__, field) || !require_index(index, 2 * field_cell_count(&field->summary), "index")) {
        return (cairn_triangle){0};
    }
    if (field->materials[index / 2] == CAIRN_HOLE_MATERIAL) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "triangle %d is in a hole", index);
        return (cairn_triangle){0};
    }
    float_mode host_mode = cn_enter_float_mode();
    stored_triangle t = field_triangle(field, (uint32_t)index);
    cn_leave_float_mode(host_mode);
    return plain_triangle(&t);
}

uint64_t cairn_height_field_get_hash(const cairn_height_field *field) {
    return begin_field_call(__func__, field) ? field->header.hash : 0;
}
