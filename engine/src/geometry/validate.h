// Checks of the geometry that callers give. Each refuses with a message that names the value at fault.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>
#include <cairn/material.h>

/// Checks the type and that every size and offset is within its limits, and normalises rotations and a plane's
/// normal, so that a second call changes nothing. A proxy is valid, though no shape can be one, and a triangle is not.
cairn_status cn_validate_geometry(cairn_geometry *geometry);

/// Refuses a rotation that is zero or not finite, and normalises any other. One that is already of unit length keeps
/// its bits, so a second call changes nothing.
cairn_status cn_validate_rotation(quat *q, const char *name);

/// Checks a radius or a half extent against CAIRN_MIN_LENGTH and CAIRN_MAX_LENGTH.
cairn_status cn_validate_size(float size, const char *name);
cairn_status cn_validate_half_extents(vec3 half_extents, const char *name);

/// Checks a point in a body's frame against CAIRN_MAX_LENGTH.
cairn_status cn_validate_offset(vec3 offset, const char *name);
cairn_status cn_validate_points(const vec3 *points, uint32_t count, const char *name);

/// Checks the offset, and checks and normalises the rotation.
cairn_status cn_validate_frame(frame *placement);

/// Checks a scale, which may mirror but not flatten.
cairn_status cn_validate_scale(vec3 scale);

/// Refuses a number that is not from `lowest` to `highest`.
cairn_status cn_validate_range(float value, float lowest, float highest, const char *name);
cairn_status cn_validate_count(int count, int lowest, int highest, const char *name);

/// The same for the size of some input, which above `highest` is CAIRN_ERROR_LIMIT_EXCEEDED.
cairn_status cn_validate_input_size(int count, int lowest, int highest, const char *name);

cairn_status cn_validate_material(const cairn_surface_material *material);

/// Checks that there are no material indices, or one for each of the `needed` things that are called `item`.
cairn_status cn_validate_material_count(const uint8_t *indices, int count, uint32_t needed, const char *item);

/// Whether cn_validate_offset() would accept the point.
static inline bool is_valid_offset(vec3 offset) {
    vec3 size = vec3_abs(offset);
    return size.x <= CAIRN_MAX_LENGTH && size.y <= CAIRN_MAX_LENGTH && size.z <= CAIRN_MAX_LENGTH;
}
