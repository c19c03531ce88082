#include "geometry/validate.h"

#include "base/error.h"

/// A quaternion whose squared length is this close to 1 is left alone. Normalising always comes closer.
#define UNIT_TOLERANCE 1e-6

/// `member` follows `name` in the message, and may be empty.
static cairn_status validate_size(float size, const char *name, const char *member) {
    if (!isfinite(size)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s%s must be finite, got %g", name, member, (double)size);
    }
    if (size <= 0.0f) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s%s must be greater than 0, got %g", name, member,
                         (double)size);
    }
    if (size < CAIRN_MIN_LENGTH || size > CAIRN_MAX_LENGTH) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s%s must be from %g to %g m, got %g", name, member,
                         (double)CAIRN_MIN_LENGTH, (double)CAIRN_MAX_LENGTH, (double)size);
    }
    return CAIRN_OK;
}

cairn_status cn_validate_half_extents(vec3 half_extents, const char *name) {
    bool is_valid = validate_size(half_extents.x, name, ".x") == CAIRN_OK &&
                    validate_size(half_extents.y, name, ".y") == CAIRN_OK &&
                    validate_size(half_extents.z, name, ".z") == CAIRN_OK;
    return is_valid ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
}

cairn_status cn_validate_size(float size, const char *name) {
    return validate_size(size, name, "");
}

cairn_status cn_validate_offset(vec3 offset, const char *name) {
    if (is_valid_offset(offset)) {
        return CAIRN_OK;
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be finite and within %g m on each axis, got (%g, %g, %g)",
                     name, (double)CAIRN_MAX_LENGTH, (double)offset.x, (double)offset.y, (double)offset.z);
}

cairn_status cn_validate_rotation(quat *q, const char *name) {
    // The square of any float is in the range of a double.
    double x = (double)q->x, y = (double)q->y, z = (double)q->z, w = (double)q->w;
    double length_squared = x * x + y * y + z * z + w * w;
    if (!isfinite(length_squared)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be finite, got (%g, %g, %g, %g)", name, x, y, z, w);
    }
    if (length_squared == 0.0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must not be a zero quaternion; the identity is (0, 0, 0, 1)",
                         name);
    }
    if (fabs(length_squared - 1.0) > UNIT_TOLERANCE) {
        double length = sqrt(length_squared);
        *q = (quat){(float)(x / length), (float)(y / length), (float)(z / length), (float)(w / length)};
    }
    return CAIRN_OK;
}

static bool is_valid_sphere(const cairn_sphere *sphere) {
    return cn_validate_size(sphere->radius, "radius") == CAIRN_OK &&
           cn_validate_offset(sphere->center, "center") == CAIRN_OK;
}

static bool is_valid_capsule(const cairn_capsule *capsule) {
    return cn_validate_size(capsule->radius, "radius") == CAIRN_OK &&
           cn_validate_offset(capsule->center1, "center1") == CAIRN_OK &&
           cn_validate_offset(capsule->center2, "center2") == CAIRN_OK;
}

static bool is_valid_box(cairn_box *box) {
    return cn_validate_half_extents(box->half_extents, "half_extents") == CAIRN_OK &&
           cn_validate_offset(box->center, "center") == CAIRN_OK &&
           cn_validate_rotation(&box->rotation, "rotation") == CAIRN_OK;
}

cairn_status cn_validate_geometry(cairn_geometry *geometry) {
    bool is_valid;
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        is_valid = is_valid_sphere(&geometry->sphere);
        break;
    case CAIRN_SHAPE_CAPSULE:
        is_valid = is_valid_capsule(&geometry->capsule);
        break;
    case CAIRN_SHAPE_BOX:
        is_valid = is_valid_box(&geometry->box);
        break;
    case CAIRN_SHAPE_HULL:
        is_valid = cn_require_pointer(geometry->hull, "hull");
        break;
    default:
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "type must be a cairn_shape_type, got %d", (int)geometry->type);
    }
    return is_valid ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
}
