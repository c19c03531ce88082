// The commands that make a joint, and those whose target is one.
#include "command/describe.h"

#include "base/error.h"
#include "command/joint_fields.h"
#include "dynamics/joint.h"
#include "state/registry.h"

static int axis_count(const cairn_joint_radial_limit *limit) {
    return limit->x + limit->y + limit->z;
}

/// Checks what no one field shows, and copies the definition without whatever its padding holds.
static cairn_status take_def(const command *c, any_joint_def *def) {
    const any_joint_def *given = &c->arguments.joint.def;
    if (c->detail == CAIRN_JOINT_SPHERICAL && vec3_is_zero(given->spherical.cone_axis)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "cone_axis must not be zero");
    }
    if (c->detail == CAIRN_JOINT_SIX_DOF && axis_count(&given->six_dof.cone_limit) % 2 == 1) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "cone_limit must have two axes or none, got %d",
                         axis_count(&given->six_dof.cone_limit));
    }
    memset(def, 0, sizeof *def);
    for (const field *f = cn_describe_command(c->number)->fields; f->kind != FIELD_END; f++) {
        if (f->offset < sizeof *def) {
            memcpy((char *)def + f->offset, (const char *)given + f->offset, cn_field_size(f->kind));
        }
    }
    return CAIRN_OK;
}

static_assert(offsetof(command_arguments, joint.def) == 0, "a field's offset serves a bare definition too");

static cairn_status create(world *w, command *c) {
    const cairn_key *keys = c->arguments.joint.body_keys;
    const uint32_t bodies[2] = {cn_find_body(w, keys[0]), cn_find_body(w, keys[1])};
    if (bodies[0] == NONE || bodies[1] == NONE) {
        return cn_refuse(CAIRN_ERROR_STALE_HANDLE, "a joint needs two bodies that exist");
    }
    if (bodies[0] == bodies[1]) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "body_id_a and body_id_b must differ, since a body cannot be joined to itself");
    }
    any_joint_def def;
    cairn_status status = take_def(c, &def);
    def.base.name = c->arguments.joint.def.base.name;
    return status == CAIRN_OK ? cn_create_joint(w, (cairn_joint_type)c->detail, bodies, &def, creating(c, TARGET_JOINT))
                              : status;
}

static cairn_status configure(world *w, command *c) {
    any_joint_def def;
    cairn_status status = cn_check_joint_type(joint_at(w, c->target), (cairn_joint_type)c->detail);
    status = status == CAIRN_OK ? take_def(c, &def) : status;
    if (status == CAIRN_OK) {
        cn_configure_joint(w, c->target, &def);
    }
    return status;
}

static cairn_status destroy(world *w, command *c) {
    cn_destroy_joint(w, c->target, c->arguments.flag);
    return CAIRN_OK;
}

static cairn_status wake_bodies(world *w, command *c) {
    cn_rouse_joint(w, c->target);
    return CAIRN_OK;
}

static cairn_status set_user_data(world *w, command *c) {
    edit_joint(w, c->target)->def.base.user_data = c->arguments.bits;
    return CAIRN_OK;
}

static cairn_status set_name(world *w, command *c) {
    return cn_rename(w, &edit_joint(w, c->target)->name, c->arguments.name);
}

const command_description cn_joint_commands[] = {
    [ROW_OF(JOINT_DESTROY)] = {FLAG_FIELD, destroy, 0},
    [ROW_OF(JOINT_WAKE_BODIES)] = {NO_FIELDS, wake_bodies, 0},
    [ROW_OF(JOINT_SET_USER_DATA)] = {USER_DATA_FIELD, set_user_data, 0},
    [ROW_OF(JOINT_SET_NAME)] = {NAME_FIELD, set_name, 0},
};

#define KIND(type, fields) [type] = {{fields, create, type}, {(fields) + CREATION_FIELD_COUNT, configure, type}}

const joint_kind_commands cn_joint_kind_commands[] = {
    KIND(CAIRN_JOINT_DISTANCE, cn_distance_joint_fields),   KIND(CAIRN_JOINT_MOTOR, cn_motor_joint_fields),
    KIND(CAIRN_JOINT_FILTER, cn_filter_joint_fields),       KIND(CAIRN_JOINT_PARALLEL, cn_parallel_joint_fields),
    KIND(CAIRN_JOINT_PRISMATIC, cn_prismatic_joint_fields), KIND(CAIRN_JOINT_REVOLUTE, cn_revolute_joint_fields),
    KIND(CAIRN_JOINT_SPHERICAL, cn_spherical_joint_fields), KIND(CAIRN_JOINT_WELD, cn_weld_joint_fields),
    KIND(CAIRN_JOINT_WHEEL, cn_wheel_joint_fields),         KIND(CAIRN_JOINT_SIX_DOF, cn_six_dof_joint_fields),
    KIND(CAIRN_JOINT_GEAR, cn_gear_joint_fields),
};
