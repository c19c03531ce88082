// Checks of the geometry that callers give. Each refuses with a message that names the value at fault.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

/// Checks the type and that every size and offset is within its limits, and normalises a box's rotation.
cairn_status cn_validate_geometry(cairn_geometry *geometry);

/// Refuses a rotation that is zero or not finite, and normalises any other. One that is already of unit length keeps
/// its bits, so a second call changes nothing.
cairn_status cn_validate_rotation(quat *q, const char *name);

/// Checks a radius or a half extent against CAIRN_MIN_LENGTH and CAIRN_MAX_LENGTH.
cairn_status cn_validate_size(float size, const char *name);
cairn_status cn_validate_half_extents(vec3 half_extents, const char *name);

/// Checks a point in a body's frame against CAIRN_MAX_LENGTH.
cairn_status cn_validate_offset(vec3 offset, const char *name);

/// Whether cn_validate_offset() would accept the point.
static inline bool is_valid_offset(vec3 offset) {
    vec3 size = vec3_abs(offset);
    return size.x <= CAIRN_MAX_LENGTH && size.y <= CAIRN_MAX_LENGTH && size.z <= CAIRN_MAX_LENGTH;
}
