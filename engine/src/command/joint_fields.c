// The fields of each kind of joint's definition.
#include "command/joint_fields.h"

#include "command/describe.h"

#define FRAME_SETTINGS(member) \
    SETTING(joint.def.base, member.p, VECTOR, OFFSET), SETTING(joint.def.base, member.q, ROTATION, ANY)

#define SHARED_SETTINGS                                                                                              \
    ARGUMENT("body_id_a", joint.body_keys[0], WIDE_BITS, ANY),                                                       \
        ARGUMENT("body_id_b", joint.body_keys[1], WIDE_BITS, ANY), SETTING(joint.def.base, name, NAME, ANY),         \
        SETTING(joint.def.base, user_data, WIDE_BITS, ANY), FRAME_SETTINGS(local_frame_a),                           \
        FRAME_SETTINGS(local_frame_b), SETTING(joint.def.base, constraint_hertz, FLOAT, RATE),                       \
        SETTING(joint.def.base, constraint_damping_ratio, FLOAT, RATE),                                              \
        SETTING(joint.def.base, force_threshold, FLOAT, CAP), SETTING(joint.def.base, torque_threshold, FLOAT, CAP), \
        SETTING(joint.def.base, is_breakable, BOOL, ANY), SETTING(joint.def.base, collide_connected, BOOL, ANY)

const field cn_distance_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.distance, length, FLOAT, LENGTH),
    SETTING(joint.def.distance, enable_spring, BOOL, ANY),
    SETTING(joint.def.distance, hertz, FLOAT, RATE),
    SETTING(joint.def.distance, damping_ratio, FLOAT, RATE),
    SETTING(joint.def.distance, lower_spring_force, FLOAT, NEGATIVE_CAP),
    SETTING(joint.def.distance, upper_spring_force, FLOAT, CAP),
    SETTING(joint.def.distance, enable_limit, BOOL, ANY),
    SETTING(joint.def.distance, min_length, FLOAT, LENGTH),
    SETTING(joint.def.distance, max_length, FLOAT, UPPER_LENGTH),
    SETTING(joint.def.distance, enable_motor, BOOL, ANY),
    SETTING(joint.def.distance, max_motor_force, FLOAT, CAP),
    SETTING(joint.def.distance, motor_speed, FLOAT, SIGNED_RATE),
    {0},
};

const field cn_motor_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.motor, linear_velocity, VECTOR, SIGNED_RATE),
    SETTING(joint.def.motor, max_velocity_force, FLOAT, CAP),
    SETTING(joint.def.motor, angular_velocity, VECTOR, SIGNED_RATE),
    SETTING(joint.def.motor, max_velocity_torque, FLOAT, CAP),
    SETTING(joint.def.motor, linear_hertz, FLOAT, RATE),
    SETTING(joint.def.motor, linear_damping_ratio, FLOAT, RATE),
    SETTING(joint.def.motor, max_spring_force, FLOAT, CAP),
    SETTING(joint.def.motor, angular_hertz, FLOAT, RATE),
    SETTING(joint.def.motor, angular_damping_ratio, FLOAT, RATE),
    SETTING(joint.def.motor, max_spring_torque, FLOAT, CAP),
    {0},
};

const field cn_parallel_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.parallel, hertz, FLOAT, RATE),
    SETTING(joint.def.parallel, damping_ratio, FLOAT, RATE),
    SETTING(joint.def.parallel, max_torque, FLOAT, CAP),
    {0},
};

const field cn_prismatic_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.prismatic, enable_spring, BOOL, ANY),
    SETTING(joint.def.prismatic, hertz, FLOAT, RATE),
    SETTING(joint.def.prismatic, damping_ratio, FLOAT, RATE),
    SETTING(joint.def.prismatic, target_translation, FLOAT, OFFSET),
    SETTING(joint.def.prismatic, enable_limit, BOOL, ANY),
    SETTING(joint.def.prismatic, lower_translation, FLOAT, LOWER_END),
    SETTING(joint.def.prismatic, upper_translation, FLOAT, UPPER_END),
    SETTING(joint.def.prismatic, enable_motor, BOOL, ANY),
    SETTING(joint.def.prismatic, max_motor_force, FLOAT, CAP),
    SETTING(joint.def.prismatic, motor_speed, FLOAT, SIGNED_RATE),
    {0},
};

const field cn_revolute_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.revolute, enable_spring, BOOL, ANY),
    SETTING(joint.def.revolute, hertz, FLOAT, RATE),
    SETTING(joint.def.revolute, damping_ratio, FLOAT, RATE),
    SETTING(joint.def.revolute, target_angle, FLOAT, SIGNED_RATE),
    SETTING(joint.def.revolute, enable_limit, BOOL, ANY),
    SETTING(joint.def.revolute, lower_angle, FLOAT, LOWER_END),
    SETTING(joint.def.revolute, upper_angle, FLOAT, UPPER_END),
    SETTING(joint.def.revolute, enable_motor, BOOL, ANY),
    SETTING(joint.def.revolute, max_motor_torque, FLOAT, CAP),
    SETTING(joint.def.revolute, motor_speed, FLOAT, SIGNED_RATE),
    {0},
};

const field cn_spherical_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.spherical, enable_spring, BOOL, ANY),
    SETTING(joint.def.spherical, hertz, FLOAT, RATE),
    SETTING(joint.def.spherical, damping_ratio, FLOAT, RATE),
    SETTING(joint.def.spherical, target_rotation, ROTATION, ANY),
    SETTING(joint.def.spherical, enable_cone_limit, BOOL, ANY),
    SETTING(joint.def.spherical, cone_angle, FLOAT, HALF_TURN),
    SETTING(joint.def.spherical, cone_angle_y, FLOAT, HALF_TURN),
    SETTING(joint.def.spherical, cone_axis, VECTOR, SIGNED_RATE),
    SETTING(joint.def.spherical, enable_twist_limit, BOOL, ANY),
    SETTING(joint.def.spherical, lower_twist_angle, FLOAT, SIGNED_HALF_TURN),
    SETTING(joint.def.spherical, upper_twist_angle, FLOAT, UPPER_HALF_TURN),
    SETTING(joint.def.spherical, enable_motor, BOOL, ANY),
    SETTING(joint.def.spherical, max_motor_torque, FLOAT, CAP),
    SETTING(joint.def.spherical, motor_velocity, VECTOR, SIGNED_RATE),
    {0},
};

const field cn_weld_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.weld, linear_hertz, FLOAT, RATE),
    SETTING(joint.def.weld, linear_damping_ratio, FLOAT, RATE),
    SETTING(joint.def.weld, angular_hertz, FLOAT, RATE),
    SETTING(joint.def.weld, angular_damping_ratio, FLOAT, RATE),
    {0},
};

const field cn_wheel_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.wheel, enable_suspension_spring, BOOL, ANY),
    SETTING(joint.def.wheel, suspension_hertz, FLOAT, RATE),
    SETTING(joint.def.wheel, suspension_damping_ratio, FLOAT, RATE),
    SETTING(joint.def.wheel, enable_suspension_limit, BOOL, ANY),
    SETTING(joint.def.wheel, lower_suspension_limit, FLOAT, LOWER_END),
    SETTING(joint.def.wheel, upper_suspension_limit, FLOAT, UPPER_END),
    SETTING(joint.def.wheel, enable_spin_motor, BOOL, ANY),
    SETTING(joint.def.wheel, max_spin_torque, FLOAT, CAP),
    SETTING(joint.def.wheel, spin_speed, FLOAT, SIGNED_RATE),
    SETTING(joint.def.wheel, enable_steering, BOOL, ANY),
    SETTING(joint.def.wheel, steering_hertz, FLOAT, RATE),
    SETTING(joint.def.wheel, steering_damping_ratio, FLOAT, RATE),
    SETTING(joint.def.wheel, target_steering_angle, FLOAT, SIGNED_HALF_TURN),
    SETTING(joint.def.wheel, max_steering_torque, FLOAT, CAP),
    SETTING(joint.def.wheel, enable_steering_limit, BOOL, ANY),
    SETTING(joint.def.wheel, lower_steering_limit, FLOAT, SIGNED_HALF_TURN),
    SETTING(joint.def.wheel, upper_steering_limit, FLOAT, UPPER_HALF_TURN),
    {0},
};

const field cn_gear_joint_fields[] = {
    SHARED_SETTINGS,
    SETTING(joint.def.gear, ratio, FLOAT, SIGNED_RATE),
    SETTING(joint.def.gear, is_rack, BOOL, ANY),
    {0},
};

const field cn_filter_joint_fields[] = {SHARED_SETTINGS, {0}};

#define SIX_DOF(member, kind, range) SETTING(joint.def.six_dof, member, kind, range)

#define LIMIT_SETTINGS(limit, upper_range)                                            \
    SIX_DOF(limit.lower, FLOAT, LOWER_END), SIX_DOF(limit.upper, FLOAT, upper_range), \
        SIX_DOF(limit.stiffness, FLOAT, MAGNITUDE), SIX_DOF(limit.damping, FLOAT, MAGNITUDE)

#define AXIS_SETTINGS(axis)                                                                                          \
    SIX_DOF(axis.mode, INTEGER, AXIS_MODE), LIMIT_SETTINGS(axis.limit, UPPER_END), SIX_DOF(axis.hertz, FLOAT, RATE), \
        SIX_DOF(axis.damping_ratio, FLOAT, RATE), SIX_DOF(axis.rest_position, FLOAT, OFFSET),                        \
        SIX_DOF(axis.drive.max_force, FLOAT, CAP), SIX_DOF(axis.drive.target_position, FLOAT, OFFSET),               \
        SIX_DOF(axis.drive.target_speed, FLOAT, SIGNED_RATE), SIX_DOF(axis.drive.stiffness, FLOAT, MAGNITUDE),       \
        SIX_DOF(axis.drive.damping, FLOAT, MAGNITUDE), SIX_DOF(axis.drive.is_acceleration, BOOL, ANY)

#define RADIAL_SETTINGS(radial)                                                               \
    SIX_DOF(radial.x, BOOL, ANY), SIX_DOF(radial.y, BOOL, ANY), SIX_DOF(radial.z, BOOL, ANY), \
        LIMIT_SETTINGS(radial.limit, UPPER_LENGTH)

const field cn_six_dof_joint_fields[] = {
    SHARED_SETTINGS,
    AXIS_SETTINGS(axes[0]),
    AXIS_SETTINGS(axes[1]),
    AXIS_SETTINGS(axes[2]),
    AXIS_SETTINGS(axes[3]),
    AXIS_SETTINGS(axes[4]),
    AXIS_SETTINGS(axes[5]),
    RADIAL_SETTINGS(distance_limit),
    RADIAL_SETTINGS(cone_limit),
    {0},
};
