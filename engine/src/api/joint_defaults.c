// The default definition of each kind of joint.
#include "api/defaults.h"
#include "base/error.h"

/// The kind in a definition's header is this plus its type. Unlikely in memory that was never initialised.
enum { JOINT_DEF = 0x0ca12e00 };

#define JOINT_BASE(type, def_type)                             \
    .base = {.header = {JOINT_DEF + (type), sizeof(def_type)}, \
             .local_frame_a.q.w = 1.0f,                        \
             .local_frame_b.q.w = 1.0f,                        \
             .constraint_hertz = DEFAULT_JOINT_HERTZ,          \
             .constraint_damping_ratio = 2.0f,                 \
             .force_threshold = INFINITY,                      \
             .torque_threshold = INFINITY}

static const cairn_distance_joint_def distance_defaults = {
    JOINT_BASE(CAIRN_JOINT_DISTANCE, cairn_distance_joint_def),
    .length = 1.0f,
    .lower_spring_force = -INFINITY,
    .upper_spring_force = INFINITY,
    .max_length = INFINITY,
};

static const cairn_motor_joint_def motor_defaults = {
    JOINT_BASE(CAIRN_JOINT_MOTOR, cairn_motor_joint_def),
    .max_spring_force = INFINITY,
    .max_spring_torque = INFINITY,
};

static const cairn_filter_joint_def filter_defaults = {
    JOINT_BASE(CAIRN_JOINT_FILTER, cairn_filter_joint_def),
};

static const cairn_parallel_joint_def parallel_defaults = {
    JOINT_BASE(CAIRN_JOINT_PARALLEL, cairn_parallel_joint_def),
    .hertz = 1.0f,
    .damping_ratio = 1.0f,
    .max_torque = INFINITY,
};

static const cairn_prismatic_joint_def prismatic_defaults = {
    JOINT_BASE(CAIRN_JOINT_PRISMATIC, cairn_prismatic_joint_def),
};

static const cairn_revolute_joint_def revolute_defaults = {
    JOINT_BASE(CAIRN_JOINT_REVOLUTE, cairn_revolute_joint_def),
};

static const cairn_spherical_joint_def spherical_defaults = {
    JOINT_BASE(CAIRN_JOINT_SPHERICAL, cairn_spherical_joint_def),
    .target_rotation.w = 1.0f,
    .cone_axis.z = 1.0f,
};

static const cairn_weld_joint_def weld_defaults = {
    JOINT_BASE(CAIRN_JOINT_WELD, cairn_weld_joint_def),
};

static const cairn_wheel_joint_def wheel_defaults = {
    JOINT_BASE(CAIRN_JOINT_WHEEL, cairn_wheel_joint_def),
    .enable_suspension_spring = true,
    .suspension_hertz = 1.0f,
    .suspension_damping_ratio = 0.7f,
    .steering_hertz = 1.0f,
    .steering_damping_ratio = 0.7f,
    .max_steering_torque = INFINITY,
};

static const cairn_six_dof_joint_def six_dof_defaults = {
    JOINT_BASE(CAIRN_JOINT_SIX_DOF, cairn_six_dof_joint_def),
};

static const cairn_gear_joint_def gear_defaults = {
    JOINT_BASE(CAIRN_JOINT_GEAR, cairn_gear_joint_def),
    .ratio = 1.0f,
};

static const cairn_joint_def *const joint_defaults[JOINT_TYPE_COUNT] = {
    [CAIRN_JOINT_DISTANCE] = &distance_defaults.base,   [CAIRN_JOINT_MOTOR] = &motor_defaults.base,
    [CAIRN_JOINT_FILTER] = &filter_defaults.base,       [CAIRN_JOINT_PARALLEL] = &parallel_defaults.base,
    [CAIRN_JOINT_PRISMATIC] = &prismatic_defaults.base, [CAIRN_JOINT_REVOLUTE] = &revolute_defaults.base,
    [CAIRN_JOINT_SPHERICAL] = &spherical_defaults.base, [CAIRN_JOINT_WELD] = &weld_defaults.base,
    [CAIRN_JOINT_WHEEL] = &wheel_defaults.base,         [CAIRN_JOINT_SIX_DOF] = &six_dof_defaults.base,
    [CAIRN_JOINT_GEAR] = &gear_defaults.base,
};

void cairn_init_joint_def(cairn_joint_def *base, size_t size, cairn_joint_type type) {
    if ((uint32_t)type < JOINT_TYPE_COUNT) {
        cn_init_def(__func__, base, size, &joint_defaults[type]->header);
        return;
    }
    cn_begin_call(__func__);
    cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "type must be from 0 to %d, got %d", JOINT_TYPE_COUNT - 1, (int)type);
}

cairn_joint_type cn_type_of_joint_def(const cairn_joint_def *given) {
    uint32_t type = given ? given->header.kind - JOINT_DEF : 0;
    return (cairn_joint_type)(type < JOINT_TYPE_COUNT ? type : 0);
}

bool cn_accept_joint_def(const cairn_joint_def *given, cairn_joint_type type, any_joint_def *def) {
    return cn_accept_def(given, def, &joint_defaults[type]->header, "this kind's cairn_default_*_joint_def");
}

const cairn_joint_def *cn_joint_defaults(cairn_joint_type type) {
    return joint_defaults[type];
}
