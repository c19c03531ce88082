#include "command/planar.h"

#include "base/error.h"
#include "geometry/flat.h"

cairn_status cn_refuse_in_plane(void) {
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "this is only for 3D worlds, and the world is 2D");
}

/// Whether a vector is an axis to turn about, which stands out of the plane where any other lies in it.
static bool is_axial(const field *f) {
    return strcmp(f->name, "angular_velocity") == 0 || strcmp(f->name, "torque") == 0 ||
           strcmp(f->name, "principal_moments") == 0;
}

/// For a field that lists materials, any of which may be a conveyor.
static bool carry_along_plane(const void *list) {
    material_span span = load_material_span(list);
    for (int i = 0; i < span.count; i++) {
        if (span.materials[i].tangent_velocity.z != 0.0f) {
            return false;
        }
    }
    return true;
}

static bool keeps_to_plane(const field *f, const void *value, bool is_turning) {
    const vec3 *vector = value;
    const mat3 *inertia = value;
    switch ((field_kind)f->kind) {
    case FIELD_VECTOR:
        return is_turning || is_axial(f) ? vector->x == 0.0f && vector->y == 0.0f : vector->z == 0.0f;
    case FIELD_POSITION:
        return ((const cairn_position *)value)->z == 0.0;
    case FIELD_ROTATION:
        return ((const quat *)value)->x == 0.0f && ((const quat *)value)->y == 0.0f;
    case FIELD_MATERIALS:
        return carry_along_plane(value);
    case FIELD_INERTIA:
        return vec3_is_zero(inertia->x) && vec3_is_zero(inertia->y) && inertia->z.x == 0.0f && inertia->z.y == 0.0f;
    default:
        return true;
    }
}

static cairn_status check_fields(const field *fields, const void *values, bool is_turning) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        const void *value = (const char *)values + f->offset;
        if (f->kind == FIELD_GEOMETRY && cn_check_flat_geometry(value) != CAIRN_OK) {
            return CAIRN_ERROR_INVALID_ARGUMENT;
        }
        if (!keeps_to_plane(f, value, is_turning)) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must keep to the plane, since the world is 2D", f->name);
        }
    }
    return CAIRN_OK;
}

cairn_status cn_check_planar_fields(const field *fields, const void *values) {
    return check_fields(fields, values, false);
}

static bool is_planar_joint(const command *c, uint32_t type) {
    const uint32_t types = 1 << CAIRN_JOINT_DISTANCE | 1 << CAIRN_JOINT_MOTOR | 1 << CAIRN_JOINT_FILTER |
                           1 << CAIRN_JOINT_PRISMATIC | 1 << CAIRN_JOINT_REVOLUTE | 1 << CAIRN_JOINT_WELD;
    return (types >> type & 1) || (type == CAIRN_JOINT_WHEEL && !c->arguments.joint.def.wheel.enable_steering);
}

static bool is_planar_command(const command *c) {
    static const uint16_t last_numbers[TARGET_KIND_END] = {
        [TARGET_WORLD] = WORLD_SET_HEAVY_LOAD_REFINEMENT,
        [TARGET_BODY] = BODY_SET_NAME,
        [TARGET_SHAPE] = SHAPE_ENABLE_CUSTOM_FILTERING,
        [TARGET_JOINT] = JOINT_SET_NAME,
    };
    if (creates_joint(c->number)) {
        return is_planar_joint(c, c->number - WORLD_CREATE_JOINT);
    }
    if (c->number >= JOINT_CONFIGURE && c->number < JOINT_CONFIGURE + JOINT_TYPE_COUNT) {
        return is_planar_joint(c, c->number - JOINT_CONFIGURE);
    }
    return c->number <= last_numbers[TARGET_OF(c->number)];
}

static bool puts_chain_on_dynamic_body(const world *w, const command *c) {
    if (c->number == BODY_SET_TYPE && c->arguments.body_type == CAIRN_BODY_DYNAMIC) {
        FOR_EACH_SHAPE (index, w, body_at(w, c->target)) {
            if (shape_at(w, index)->type == CAIRN_SHAPE_MESH) {
                return true;
            }
        }
    }
    if (c->number == SHAPE_SET_GEOMETRY && c->arguments.geometry.type == CAIRN_SHAPE_MESH) {
        return body_at(w, shape_at(w, c->target)->body)->type == CAIRN_BODY_DYNAMIC;
    }
    return c->number == BODY_CREATE_SHAPE && c->arguments.new_shape.geometry.type == CAIRN_SHAPE_MESH &&
           body_at(w, c->target)->type == CAIRN_BODY_DYNAMIC;
}

cairn_status cn_check_planar_command(const world *w, const command *c) {
    if (!is_planar_command(c)) {
        return cn_refuse_in_plane();
    }
    bool is_turning = c->number == BODY_SET_ANGULAR_VELOCITY || c->number == BODY_APPLY_ANGULAR_IMPULSE;
    cairn_status status = check_fields(cn_describe_command(c->number)->fields, &c->arguments, is_turning);
    if (status == CAIRN_OK && puts_chain_on_dynamic_body(w, c)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "a chain cannot be on a dynamic body; use polygons or segments, or make the body kinematic");
    }
    return status;
}
