#include "geometry/validate.h"

#include "base/error.h"
#include "base/text.h"
#include "geometry/double_vector.h"
#include "geometry/surface.h"

/// A quaternion or a normal whose squared length is this close to 1 is left alone. Normalising always comes closer.
#define UNIT_TOLERANCE 1e-6

/// Of the size of a surface's scale. Within these, a query stays finite when it is taken into scaled space.
#define MIN_SCALE 1e-6f
#define MAX_SCALE 1e6f

enum { NAME_CAPACITY = 48 };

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

cairn_status cn_validate_points(const vec3 *points, uint32_t count, const char *name) {
    if (!cn_require_pointer(points, name)) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!is_valid_offset(points[i])) {
            char item[NAME_CAPACITY];
            cn_format(item, sizeof item, "%s[%u]", name, i);
            return cn_validate_offset(points[i], item);
        }
    }
    return CAIRN_OK;
}

cairn_status cn_validate_frame(frame *placement) {
    cairn_status status = cn_validate_offset(placement->p, "frame.p");
    return status == CAIRN_OK ? cn_validate_rotation(&placement->q, "frame.q") : status;
}

cairn_status cn_validate_scale(vec3 scale) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        float factor = vec3_component(scale, axis);
        if (!isfinite(factor) || factor == 0.0f) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "scale.%c must be finite and not 0, got %g", "xyz"[axis],
                             (double)factor);
        }
    }
    return CAIRN_OK;
}

cairn_status cn_validate_range(float value, float lowest, float highest, const char *name) {
    if (value >= lowest && value <= highest) {
        return CAIRN_OK;
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be from %g to %g, got %g", name, (double)lowest,
                     (double)highest, (double)value);
}

cairn_status cn_validate_count(int count, int lowest, int highest, const char *name) {
    if (count >= lowest && count <= highest) {
        return CAIRN_OK;
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be from %d to %d, got %d", name, lowest, highest, count);
}

cairn_status cn_validate_input_size(int count, int lowest, int highest, const char *name) {
    return count > highest
               ? cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "%s must be at most %d, got %d", name, highest, count)
               : cn_validate_count(count, lowest, highest, name);
}

static bool is_valid_speed(float speed) {
    return cn_validate_range(speed, -CAIRN_MAX_RATE, CAIRN_MAX_RATE, "material.tangent_velocity") == CAIRN_OK;
}

static bool is_valid_rule(cairn_combine_rule rule, const char *name) {
    return cn_validate_count((int)rule, CAIRN_COMBINE_DEFAULT, CAIRN_COMBINE_MULTIPLY, name) == CAIRN_OK;
}

cairn_status cn_validate_material(const cairn_surface_material *material) {
    vec3 velocity = material->tangent_velocity;
    bool is_valid = cn_validate_range(material->friction, 0.0f, CAIRN_MAX_RATE, "material.friction") == CAIRN_OK &&
                    cn_validate_range(material->restitution, 0.0f, 1.0f, "material.restitution") == CAIRN_OK &&
                    cn_validate_range(material->rolling_resistance, 0.0f, CAIRN_MAX_RATE,
                                      "material.rolling_resistance") == CAIRN_OK &&
                    is_valid_speed(velocity.x) && is_valid_speed(velocity.y) && is_valid_speed(velocity.z) &&
                    is_valid_rule(material->friction_combine, "material.friction_combine") &&
                    is_valid_rule(material->restitution_combine, "material.restitution_combine");
    return is_valid ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
}

cairn_status cn_validate_material_count(const uint8_t *indices, int count, uint32_t needed, const char *item) {
    if (!indices && count == 0) {
        return CAIRN_OK;
    }
    if ((uint32_t)count != needed) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "there must be %u material indices, one for each %s, got %d",
                         needed, item, count);
    }
    return cn_require_pointer(indices, "material_indices") ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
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

static bool is_valid_cylinder(cairn_cylinder *cylinder) {
    return cn_validate_size(cylinder->radius, "radius") == CAIRN_OK &&
           cn_validate_size(cylinder->half_height, "half_height") == CAIRN_OK &&
           cn_validate_offset(cylinder->center, "center") == CAIRN_OK &&
           cn_validate_rotation(&cylinder->rotation, "rotation") == CAIRN_OK;
}

static bool is_valid_plane(cairn_plane *plane) {
    dvec3 normal = dvec3_from(plane->normal);
    double length_squared = dvec3_length_squared(normal);
    if (!isfinite(length_squared) || length_squared == 0.0) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "normal must be finite and not zero, got (%g, %g, %g)", normal.x,
                  normal.y, normal.z);
        return false;
    }
    if (fabs(length_squared - 1.0) > UNIT_TOLERANCE) {
        plane->normal = dvec3_narrow(dvec3_normalize(normal));
    }
    return cn_validate_range(plane->offset, -CAIRN_MAX_LENGTH, CAIRN_MAX_LENGTH, "offset") == CAIRN_OK;
}

/// A mesh or a height field, whose frame is `placement`.
static bool is_valid_surface(const cairn_geometry *geometry, frame *placement, const char *name) {
    if (!cn_require_pointer(geometry_asset(geometry), name) || cn_validate_frame(placement) != CAIRN_OK) {
        return false;
    }
    surface s = geometry_surface(geometry);
    vec3 sizes = vec3_abs(s.scale);
    if (cn_validate_scale(s.scale) != CAIRN_OK ||
        cn_validate_range(vec3_min_component(sizes), MIN_SCALE, MAX_SCALE, "the least size in scale") != CAIRN_OK ||
        cn_validate_range(vec3_max_component(sizes), MIN_SCALE, MAX_SCALE, "the greatest size in scale") != CAIRN_OK) {
        return false;
    }
    if (!is_valid_offset(vec3_mul(s.tree->reach, s.scale))) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "scale must keep the %s within %g m of its origin, got (%g, %g, %g)",
                  name, (double)CAIRN_MAX_LENGTH, (double)s.scale.x, (double)s.scale.y, (double)s.scale.z);
        return false;
    }
    return true;
}

static cairn_status validate_proxy(const cairn_proxy *proxy) {
    cairn_status status = cn_validate_range(proxy->radius, 0.0f, CAIRN_MAX_LENGTH, "radius");
    status = status == CAIRN_OK ? cn_validate_input_size(proxy->count, 1, CAIRN_MAX_PROXY_POINTS, "count") : status;
    return status == CAIRN_OK ? cn_validate_points(proxy->points, (uint32_t)proxy->count, "points") : status;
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
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        is_valid = is_valid_cylinder(&geometry->cylinder);
        break;
    case CAIRN_SHAPE_PLANE:
        is_valid = is_valid_plane(&geometry->plane);
        break;
    case CAIRN_SHAPE_MESH:
        is_valid = is_valid_surface(geometry, &geometry->mesh.frame, "mesh");
        break;
    case CAIRN_SHAPE_HEIGHT_FIELD:
        is_valid = is_valid_surface(geometry, &geometry->height_field.frame, "height_field");
        break;
    case CAIRN_SHAPE_COMPOUND:
        is_valid = cn_require_pointer(geometry->compound.compound, "compound") &&
                   cn_validate_frame(&geometry->compound.frame) == CAIRN_OK;
        break;
    case CAIRN_SHAPE_PROXY:
        return validate_proxy(&geometry->proxy);
    case CAIRN_SHAPE_TRIANGLE:
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "a triangle cannot stand alone; use a mesh, or in a query a proxy");
    default:
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "type must be a cairn_shape_type, got %d", (int)geometry->type);
    }
    return is_valid ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
}
