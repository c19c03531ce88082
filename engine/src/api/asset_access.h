// The checks that the public calls on hulls, meshes, height fields and compounds share. Each refuses with false.
#pragma once

#include "base/error.h"
#include "geometry/asset.h"
#include "geometry/validate.h"

enum { BOX_CORNER_COUNT = 8 };

static inline bool begin_asset_call(const char *function, const void *object, const char *name) {
    cn_begin_call(function);
    return cn_require_pointer(object, name);
}

static inline void *retain_for_caller(const char *function, const void *object, const char *name) {
    if (begin_asset_call(function, object, name)) {
        cn_retain_asset(object);
    }
    return (void *)object;
}

static inline bool require_index(int index, uint32_t count, const char *name) {
    if ((uint32_t)index >= count) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be from 0 to %u, got %d", name, count - 1, index);
        return false;
    }
    return true;
}

/// Checks an array that the caller wants filled.
static inline bool require_room(const void *items, int capacity, const char *name) {
    if (capacity < 0) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "capacity must not be negative, got %d", capacity);
        return false;
    }
    return capacity == 0 || cn_require_pointer(items, name);
}

/// Checks a box and lists its corners. Bits 0, 1 and 2 of a corner's place are set on the upper side in X, Y and Z.
static inline bool list_box_corners(vec3 center, const char *center_name, vec3 half_extents, vec3 *corners) {
    if (cn_validate_half_extents(half_extents, "half_extents") != CAIRN_OK ||
        cn_validate_offset(center, center_name) != CAIRN_OK) {
        return false;
    }
    for (uint32_t i = 0; i < BOX_CORNER_COUNT; i++) {
        vec3 signs = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
        corners[i] = vec3_add(center, vec3_mul(signs, half_extents));
    }
    return true;
}
