// The commands whose target is a body.
#include "command/describe.h"

#include "base/error.h"
#include "command/vehicle_commands.h"
#include "dynamics/awake.h"
#include "dynamics/body.h"
#include "dynamics/fluid.h"
#include "dynamics/mass.h"
#include "dynamics/push.h"
#include "dynamics/shape.h"
#include "dynamics/sleep.h"
#include "systems/fracture.h"

static cairn_status destroy(world *w, command *c) {
    cn_destroy_body(w, c->target);
    return CAIRN_OK;
}

static cairn_status create_shape(world *w, command *c) {
    // A body that was made asleep stays so while it is put together, which is until its shapes have looked for pairs.
    uint32_t first = body_at(w, c->target)->first_shape;
    bool is_built = first != NONE && w->state.proxies.data[first].move_index == NONE;
    cairn_status status = cn_create_shape(w, c->target, &c->arguments.new_shape.def, &c->arguments.new_shape.geometry,
                                          creating(c, TARGET_SHAPE));
    if (status == CAIRN_OK && is_built) {
        cn_rouse_if_wet(w, c->target);
    }
    return status;
}

static cairn_status set_transform(world *w, command *c) {
    cn_teleport_body(w, c->target, c->arguments.transform);
    return CAIRN_OK;
}

static cairn_status set_linear_velocity(world *w, command *c) {
    cn_set_velocity(w, c->target, &c->arguments.vector, NULL);
    return CAIRN_OK;
}

static cairn_status set_angular_velocity(world *w, command *c) {
    cn_set_velocity(w, c->target, NULL, &c->arguments.vector);
    return CAIRN_OK;
}

static cairn_status set_target_transform(world *w, command *c) {
    cn_aim_at_transform(w, c->target, c->arguments.target.transform, c->arguments.target.time_step,
                        c->arguments.target.wake);
    return CAIRN_OK;
}

enum push_detail { PUSH_LINEAR = 0, PUSH_AT_POINT = 1 << 0, PUSH_ANGULAR = 1 << 1, PUSH_AT_ONCE = 1 << 2 };

static cairn_status push(world *w, command *c) {
    vec3 amount = c->arguments.push.amount;
    vec3 linear = c->detail & PUSH_ANGULAR ? VEC3_ZERO : amount;
    vec3 angular = c->detail & PUSH_ANGULAR ? amount : VEC3_ZERO;
    if (c->detail & PUSH_AT_POINT) {
        angular = vec3_cross(position_sub(c->arguments.push.point, body_center(w, body_at(w, c->target))), amount);
    }
    (c->detail & PUSH_AT_ONCE ? cn_apply_impulse : cn_apply_force)(w, c->target, linear, angular,
                                                                   c->arguments.push.wake);
    return CAIRN_OK;
}

enum { ALL_MASS_SET = BODY_MASS_SET | BODY_CENTER_SET | BODY_INERTIA_SET };

/// Takes the parts of the mass data that `detail` names. With none, forgets those that were taken before.
static cairn_status set_mass_parts(world *w, command *c) {
    const cairn_mass_data *given = &c->arguments.mass_data;
    body *b = edit_body(w, c->target);
    b->flags = c->detail != 0 ? b->flags | c->detail : b->flags & ~(uint32_t)ALL_MASS_SET;
    b->mass_data.mass = c->detail & BODY_MASS_SET ? given->mass : b->mass_data.mass;
    b->mass_data.center = c->detail & BODY_CENTER_SET ? given->center : b->mass_data.center;
    b->mass_data.inertia = c->detail & BODY_INERTIA_SET ? given->inertia : b->mass_data.inertia;
    cn_rouse_body(w, c->target);
    cn_update_mass(w, c->target);
    return CAIRN_OK;
}

/// Mass data that was set whole describes how the mass lies, as shapes do, so its inertia follows a new mass.
static cairn_status set_mass(world *w, command *c) {
    static const field inertia_fields[] = {
        {"inertia, scaled to this mass,", offsetof(cairn_mass_data, inertia), FIELD_INERTIA, RANGE_ANY}, {0}};
    const body *b = body_at(w, c->target);
    if ((b->flags & ALL_MASS_SET) == ALL_MASS_SET) {
        cairn_mass_data scaled = cn_scale_mass(b->mass_data, c->arguments.mass_data.mass);
        cairn_status status = cn_validate_fields(inertia_fields, &scaled);
        if (status != CAIRN_OK) {
            return status;
        }
        edit_body(w, c->target)->mass_data.inertia = scaled.inertia;
    }
    return set_mass_parts(w, c);
}

static cairn_status set_type(world *w, command *c) {
    return cn_set_body_type(w, c->target, c->arguments.body_type);
}

/// Stores a number at the offset `detail` in the body's record.
static cairn_status store_number(world *w, command *c) {
    *(float *)((char *)edit_body(w, c->target) + c->detail) = c->arguments.number;
    cn_sync_slot(w, c->target);
    return CAIRN_OK;
}

static cairn_status store_flag(world *w, command *c) {
    body *b = edit_body(w, c->target);
    b->flags = with_flag(b->flags, c->detail, c->arguments.flag);
    cn_sync_slot(w, c->target);
    return CAIRN_OK;
}

static cairn_status set_motion_locks(world *w, command *c) {
    body *b = edit_body(w, c->target);
    b->flags = (b->flags & ~(uint32_t)BODY_LOCKS) | cn_lock_flags(c->arguments.locks);
    cn_rouse_body(w, c->target);
    cn_sync_slot(w, c->target);
    cn_set_velocity(w, c->target, NULL, NULL);
    FOR_EACH_SHAPE (index, w, b) {
        cn_disturb_contacts(w, index);
    }
    return CAIRN_OK;
}

static cairn_status set_enabled(world *w, command *c) {
    cn_set_body_enabled(w, c->target, c->arguments.flag);
    return CAIRN_OK;
}

static cairn_status set_awake(world *w, command *c) {
    if (c->arguments.flag) {
        cn_rouse_body(w, c->target);
    } else if (is_awake(body_at(w, c->target)) && (w->state.core.flags & WORLD_SLEEP)) {
        cn_force_sleep(w, c->target);
    }
    return CAIRN_OK;
}

static cairn_status enable_sleep(world *w, command *c) {
    if (!c->arguments.flag) {
        cn_rouse_body(w, c->target);
    }
    return store_flag(w, c);
}

static cairn_status set_user_data(world *w, command *c) {
    edit_body(w, c->target)->user_data = c->arguments.bits;
    return CAIRN_OK;
}

static cairn_status set_name(world *w, command *c) {
    return cn_rename(w, &edit_body(w, c->target)->name, c->arguments.name);
}

static cairn_status fracture(world *w, command *c) {
    return cn_refuse_fracture(
        cn_fracture(w, c->target, &c->arguments.fracture.rule, c->arguments.fracture.point, 0.0f));
}

static cairn_status set_breakable(world *w, command *c) {
    cairn_status status = cn_refuse_fracture(cn_check_fracture(w, c->target));
    if (status != CAIRN_OK || !cn_reserve_fractures(w, 1)) {
        return status != CAIRN_OK ? status : cn_refuse_out_of_memory();
    }
    cn_set_break_rule(w, c->target, &c->arguments.fracture.rule);
    return CAIRN_OK;
}

static cairn_status set_unbreakable(world *w, command *c) {
    cn_set_break_rule(w, c->target, NULL);
    return CAIRN_OK;
}

static cairn_status keep_debris(world *w, command *c) {
    cn_keep_debris(w, c->target);
    return CAIRN_OK;
}

static const field fracture_fields[] = {
    SETTING(fracture, point, POSITION, ANY),
    BREAK_PATTERN_FIELDS(SETTING, fracture.rule),
    {0},
};

static const field new_shape_fields[] = {
    SETTING(new_shape, geometry, GEOMETRY, ANY),
    MATERIAL_SETTINGS(new_shape.def.base_material),
    FILTER_SETTINGS(new_shape.def.filter),
    SETTING(new_shape.def, density, FLOAT, MAGNITUDE),
    SETTING(new_shape.def, enable_contact_events, BOOL, ANY),
    SETTING(new_shape.def, enable_hit_events, BOOL, ANY),
    SETTING(new_shape.def, is_sensor, BOOL, ANY),
    SETTING(new_shape.def, enable_sensor_events, BOOL, ANY),
    SETTING(new_shape.def, enable_persist_events, BOOL, ANY),
    SETTING(new_shape.def, enable_pre_solve_events, BOOL, ANY),
    SETTING(new_shape.def, enable_custom_filtering, BOOL, ANY),
    SETTING(new_shape.def, materials, MATERIALS, ANY),
    SETTING(new_shape.def, update_body_mass, BOOL, ANY),
    SETTING(new_shape.def, name, NAME, ANY),
    SETTING(new_shape.def, user_data, WIDE_BITS, ANY),
    {0},
};

static const field transform_fields[] = {
    ARGUMENT("position", transform.p, POSITION, ANY),
    ARGUMENT("rotation", transform.q, ROTATION, ANY),
    {0},
};

static const field target_fields[] = {
    ARGUMENT("position", target.transform.p, POSITION, ANY),
    ARGUMENT("rotation", target.transform.q, ROTATION, ANY),
    SETTING(target, time_step, FLOAT, TIME_STEP),
    SETTING(target, wake, BOOL, ANY),
    {0},
};

#define VELOCITY_FIELD FIELDS(ARGUMENT("velocity", vector, VECTOR, SIGNED_RATE))
#define AMOUNT(name) ARGUMENT(name, push.amount, VECTOR, SIGNED_MAGNITUDE), SETTING(push, wake, BOOL, ANY)
#define POINT SETTING(push, point, POSITION, ANY)
#define MASS SETTING(mass_data, mass, FLOAT, POSITIVE_MAGNITUDE)
#define CENTER SETTING(mass_data, center, VECTOR, OFFSET)
#define INERTIA SETTING(mass_data, inertia, INERTIA, ANY)
#define STORE(setting) store_number, offsetof(body, setting)

const command_description cn_body_commands[] = {
    [ROW_OF(BODY_DESTROY)] = {NO_FIELDS, destroy, 0},
    [ROW_OF(BODY_CREATE_SHAPE)] = {new_shape_fields, create_shape, 0},
    [ROW_OF(BODY_SET_TRANSFORM)] = {transform_fields, set_transform, 0},
    [ROW_OF(BODY_SET_LINEAR_VELOCITY)] = {VELOCITY_FIELD, set_linear_velocity, 0},
    [ROW_OF(BODY_SET_ANGULAR_VELOCITY)] = {VELOCITY_FIELD, set_angular_velocity, 0},
    [ROW_OF(BODY_SET_TARGET_TRANSFORM)] = {target_fields, set_target_transform, 0},
    [ROW_OF(BODY_APPLY_FORCE)] = {FIELDS(AMOUNT("force"), POINT), push, PUSH_AT_POINT},
    [ROW_OF(BODY_APPLY_FORCE_TO_CENTER)] = {FIELDS(AMOUNT("force")), push, PUSH_LINEAR},
    [ROW_OF(BODY_APPLY_TORQUE)] = {FIELDS(AMOUNT("torque")), push, PUSH_ANGULAR},
    [ROW_OF(BODY_APPLY_LINEAR_IMPULSE)] = {FIELDS(AMOUNT("impulse"), POINT), push, PUSH_AT_POINT | PUSH_AT_ONCE},
    [ROW_OF(BODY_APPLY_LINEAR_IMPULSE_TO_CENTER)] = {FIELDS(AMOUNT("impulse")), push, PUSH_LINEAR | PUSH_AT_ONCE},
    [ROW_OF(BODY_APPLY_ANGULAR_IMPULSE)] = {FIELDS(AMOUNT("impulse")), push, PUSH_ANGULAR | PUSH_AT_ONCE},
    [ROW_OF(BODY_SET_MASS)] = {FIELDS(MASS), set_mass, BODY_MASS_SET},
    [ROW_OF(BODY_SET_INERTIA)] = {FIELDS(INERTIA), set_mass_parts, BODY_INERTIA_SET},
    [ROW_OF(BODY_SET_MASS_DATA)] = {FIELDS(MASS, CENTER, INERTIA), set_mass_parts, ALL_MASS_SET},
    [ROW_OF(BODY_APPLY_MASS_FROM_SHAPES)] = {NO_FIELDS, set_mass_parts, 0},
    [ROW_OF(BODY_SET_TYPE)] = {FIELDS(ARGUMENT("type", body_type, INTEGER, BODY_TYPE)), set_type, 0},
    [ROW_OF(BODY_SET_LINEAR_DAMPING)] = {NUMBER_FIELD("damping", RATE), STORE(linear_damping)},
    [ROW_OF(BODY_SET_ANGULAR_DAMPING)] = {NUMBER_FIELD("damping", RATE), STORE(angular_damping)},
    [ROW_OF(BODY_SET_GRAVITY_SCALE)] = {NUMBER_FIELD("scale", SIGNED_RATE), STORE(gravity_scale)},
    [ROW_OF(BODY_SET_MOTION_LOCKS)] = {FIELDS(LOCK_SETTINGS(locks)), set_motion_locks, 0},
    [ROW_OF(BODY_SET_BULLET)] = {FLAG_FIELD, store_flag, BODY_BULLET},
    [ROW_OF(BODY_ALLOW_FAST_ROTATION)] = {FLAG_FIELD, store_flag, BODY_FAST_ROTATION},
    [ROW_OF(BODY_SET_ENABLED)] = {FLAG_FIELD, set_enabled, 0},
    [ROW_OF(BODY_SET_AWAKE)] = {FLAG_FIELD, set_awake, 0},
    [ROW_OF(BODY_ENABLE_SLEEP)] = {FLAG_FIELD, enable_sleep, BODY_MAY_SLEEP},
    [ROW_OF(BODY_SET_SLEEP_THRESHOLD)] = {NUMBER_FIELD("speed", RATE), STORE(sleep_threshold)},
    [ROW_OF(BODY_SET_USER_DATA)] = {USER_DATA_FIELD, set_user_data, 0},
    [ROW_OF(BODY_SET_NAME)] = {NAME_FIELD, set_name, 0},
    [ROW_OF(BODY_FRACTURE)] = {fracture_fields, fracture, 0},
    [ROW_OF(BODY_SET_BREAKABLE)] = {FIELDS(BREAK_RULE_FIELDS(SETTING, fracture.rule)), set_breakable, 0},
    [ROW_OF(BODY_SET_UNBREAKABLE)] = {NO_FIELDS, set_unbreakable, 0},
    [ROW_OF(BODY_KEEP_DEBRIS)] = {NO_FIELDS, keep_debris, 0},
    [ROW_OF(BODY_CREATE_VEHICLE)] = {cn_vehicle_fields, cn_apply_create_vehicle, 0},
};
