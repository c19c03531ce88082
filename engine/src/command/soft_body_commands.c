// The command that makes a soft body, and those whose target is one.
#include "command/describe.h"

#include "base/error.h"
#include "geometry/validate.h"
#include "systems/soft_body.h"
#include "systems/soft_step.h"

#define LEAST_MASS 1e-6f // kg

#define SOFT(member, kind, range) SETTING(soft.def, member, kind, range)

enum { CREATION_ONLY_COUNT = 4 };

const field cn_new_soft_body_fields[] = {
    SETTING(soft, fabric, FABRIC, ANY),
    SOFT(origin, POSITION, ANY),
    SOFT(rotation, ROTATION, ANY),
    SOFT(linear_velocity, VECTOR, SIGNED_RATE),

    SOFT(mass, FLOAT, POSITIVE_MAGNITUDE),
    SOFT(sub_steps, INTEGER, FINITE),
    SOFT(stretch_stiffness, FLOAT, CAP),
    SOFT(shear_stiffness, FLOAT, CAP),
    SOFT(bend_stiffness, FLOAT, CAP),
    SOFT(volume_stiffness, FLOAT, CAP),
    SOFT(pressure, FLOAT, MAGNITUDE),
    SOFT(shape_hertz, FLOAT, RATE),
    SOFT(tether_slack, FLOAT, RATE),
    SOFT(linear_damping, FLOAT, RATE),
    SOFT(internal_damping, FLOAT, RATE),
    SOFT(gravity_scale, FLOAT, SIGNED_RATE),
    SOFT(wind, VECTOR, SIGNED_RATE),
    SOFT(air_density, FLOAT, RATE),
    SOFT(drag, FLOAT, RATE),
    SOFT(lift, FLOAT, RATE),
    SOFT(thickness, FLOAT, LENGTH),
    SOFT(friction, FLOAT, RATE),
    SOFT(sleep_threshold, FLOAT, RATE),
    FILTER_SETTINGS(soft.def.filter),
    SOFT(user_data, WIDE_BITS, ANY),
    SOFT(enable_tethers, BOOL, ANY),
    SOFT(enable_self_collision, BOOL, ANY),
    SOFT(enable_sleep, BOOL, ANY),
    {0},
};

/// Checks what no one field's range shows.
static cairn_status check_def(const cairn_soft_body_def *def, const fabric *f) {
    if (def->mass < LEAST_MASS) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "mass must be at least %g, got %g", (double)LEAST_MASS,
                         (double)def->mass);
    }
    if (def->pressure > 0.0f && f->summary.type != CAIRN_SOFT_CLOSED) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "pressure must be 0 unless the soft body is closed, got %g",
                         (double)def->pressure);
    }
    return cn_validate_count(def->sub_steps, 0, CAIRN_MAX_SUB_STEPS, "sub_steps");
}

cairn_status cn_apply_create_soft_body(world *w, command *c) {
    const soft_body_arguments *given = &c->arguments.soft;
    cairn_status status = check_def(&given->def, given->fabric);
    return status == CAIRN_OK ? cn_create_soft_body(w, &given->def, given->fabric, creating(c, TARGET_SOFT_BODY))
                              : status;
}

static cairn_status destroy(world *w, command *c) {
    cn_destroy_soft_body(w, c->target);
    return CAIRN_OK;
}

static cairn_status set_def(world *w, command *c) {
    cairn_status status = check_def(&c->arguments.soft.def, fabric_of(w, soft_body_at(w, c->target)));
    if (status == CAIRN_OK) {
        cn_configure_soft_body(w, c->target, &c->arguments.soft.def);
    }
    return status;
}

/// A command's `detail` says whether it takes CAIRN_ALL_VERTICES.
static cairn_status find_particle(const world *w, const command *c, uint32_t *index) {
    return cn_find_particle(fabric_of(w, soft_body_at(w, c->target)), c->arguments.particle.vertex, c->detail, index);
}

static cairn_status pin(world *w, command *c) {
    soft_pin added = {.point = c->arguments.particle.point};
    if (c->number == SOFT_BODY_PIN_TO_BODY) {
        added.body = c->arguments.particle.body;
        added.point = position_add((cairn_position){0.0, 0.0, 0.0}, c->arguments.particle.vector);
        if (cn_find_body(w, added.body) == NONE) {
            return cn_refuse(CAIRN_ERROR_STALE_HANDLE, "a pin needs a body that exists");
        }
    }
    cairn_status status = find_particle(w, c, &added.particle);
    return status == CAIRN_OK ? cn_pin_particle(w, c->target, added) : status;
}

static cairn_status unpin(world *w, command *c) {
    uint32_t index;
    cairn_status status = find_particle(w, c, &index);
    if (status == CAIRN_OK) {
        cn_unpin_particle(w, c->target, index);
    }
    return status;
}

static cairn_status apply_impulse(world *w, command *c) {
    uint32_t index;
    cairn_status status = find_particle(w, c, &index);
    if (status == CAIRN_OK) {
        cn_push_soft_body(w, c->target, index, c->arguments.particle.vector);
    }
    return status;
}

static cairn_status set_awake(world *w, command *c) {
    (c->arguments.flag ? cn_rouse_soft_body : cn_sleep_soft_body)(w, c->target);
    return CAIRN_OK;
}

#define VERTEX SETTING(particle, vertex, INTEGER, FINITE)

const command_description cn_soft_body_commands[] = {
    [ROW_OF(SOFT_BODY_DESTROY)] = {NO_FIELDS, destroy, 0},
    [ROW_OF(SOFT_BODY_SET_DEF)] = {cn_new_soft_body_fields + CREATION_ONLY_COUNT, set_def, 0},
    [ROW_OF(SOFT_BODY_PIN)] = {FIELDS(VERTEX, SETTING(particle, point, POSITION, ANY)), pin, false},
    [ROW_OF(SOFT_BODY_PIN_TO_BODY)] = {FIELDS(VERTEX, SETTING(particle, body, WIDE_BITS, ANY),
                                              ARGUMENT("local_point", particle.vector, VECTOR, OFFSET)),
                                       pin, false},
    [ROW_OF(SOFT_BODY_UNPIN)] = {FIELDS(VERTEX), unpin, true},
    [ROW_OF(SOFT_BODY_APPLY_IMPULSE)] = {FIELDS(VERTEX, ARGUMENT("impulse", particle.vector, VECTOR, SIGNED_MAGNITUDE)),
                                         apply_impulse, true},
    [ROW_OF(SOFT_BODY_SET_AWAKE)] = {FLAG_FIELD, set_awake, 0},
};
