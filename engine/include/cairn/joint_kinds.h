// The kinds of joint, but for the one in six_dof_joint.h. joint.h has what they share.
//
// A spring's frequency is that at which its two bodies would swing on it alone, whatever their masses. A motor stops
// pushing when it reaches a limit. A cap on a force, and either end of a range, may be infinite. An accessor reads or
// sets the field that it is named for, and refuses a joint of another kind.
#ifndef CAIRN_JOINT_KINDS_H
#define CAIRN_JOINT_KINDS_H

#include "joint.h"

CAIRN_BEGIN_DECLS

/// Keeps the frames' origins apart. It is a rigid rod unless its spring is enabled; then the limit and the motor act
/// too, so a spring of 0 Hz with a limit is a rope.
typedef struct cairn_distance_joint_def {
    cairn_joint_def base;     ///< the bodies, the frames and all else that joints share
    float length;             ///< m, of the rod or of the spring at rest; 1
    bool enable_spring;       ///< false
    float hertz;              ///< of the spring; 0
    float damping_ratio;      ///< of the spring; 0
    float lower_spring_force; ///< N, minus the hardest that the spring pulls; minus infinity
    float upper_spring_force; ///< N, the hardest that it pushes; infinity
    bool enable_limit;        ///< false
    float min_length;         ///< m; 0
    float max_length;         ///< m; infinity
    bool enable_motor;        ///< false
    float max_motor_force;    ///< N; 0
    float motor_speed;        ///< m/s, of lengthening; 0
} cairn_distance_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_distance_joint_def cairn_default_distance_joint_def(void) {
    cairn_distance_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_DISTANCE);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_distance_joint(cairn_world_id world, const cairn_distance_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_distance_joint_set_length(cairn_joint_id joint, float length);
CAIRN_API float cairn_distance_joint_get_length(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_enable_spring(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_distance_joint_is_spring_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_set_spring_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_distance_joint_get_spring_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_set_spring_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_distance_joint_get_spring_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_set_spring_force_range(cairn_joint_id joint, float lower, float upper);
CAIRN_API float cairn_distance_joint_get_lower_spring_force(cairn_joint_id joint);
CAIRN_API float cairn_distance_joint_get_upper_spring_force(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_enable_limit(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_distance_joint_is_limit_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_set_length_range(cairn_joint_id joint, float lower, float upper);
CAIRN_API float cairn_distance_joint_get_min_length(cairn_joint_id joint);
CAIRN_API float cairn_distance_joint_get_max_length(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_enable_motor(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_distance_joint_is_motor_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_set_motor_speed(cairn_joint_id joint, float speed);
CAIRN_API float cairn_distance_joint_get_motor_speed(cairn_joint_id joint);
CAIRN_API cairn_status cairn_distance_joint_set_max_motor_force(cairn_joint_id joint, float force);
CAIRN_API float cairn_distance_joint_get_max_motor_force(cairn_joint_id joint);

CAIRN_API float cairn_distance_joint_get_current_length(cairn_joint_id joint); ///< m
CAIRN_API float cairn_distance_joint_get_motor_force(cairn_joint_id joint);    ///< N, at the end of the last step

/// Drives frame B toward frame A with springs, and toward a velocity with motors, each within a budget. It locks
/// nothing.
typedef struct cairn_motor_joint_def {
    cairn_joint_def base;        ///< the bodies, the frames and all else that joints share
    cairn_vec3 linear_velocity;  ///< m/s, in frame A; zero
    float max_velocity_force;    ///< N; 0
    cairn_vec3 angular_velocity; ///< rad/s, in frame A; zero
    float max_velocity_torque;   ///< N m; 0
    float linear_hertz;          ///< 0, for no spring
    float linear_damping_ratio;  ///< 0
    float max_spring_force;      ///< N; infinity
    float angular_hertz;         ///< 0, for no spring
    float angular_damping_ratio; ///< 0
    float max_spring_torque;     ///< N m; infinity
} cairn_motor_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_motor_joint_def cairn_default_motor_joint_def(void) {
    cairn_motor_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_MOTOR);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_motor_joint(cairn_world_id world, const cairn_motor_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_motor_joint_set_linear_velocity(cairn_joint_id joint, cairn_vec3 velocity);
CAIRN_API cairn_vec3 cairn_motor_joint_get_linear_velocity(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_max_velocity_force(cairn_joint_id joint, float force);
CAIRN_API float cairn_motor_joint_get_max_velocity_force(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_angular_velocity(cairn_joint_id joint, cairn_vec3 velocity);
CAIRN_API cairn_vec3 cairn_motor_joint_get_angular_velocity(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_max_velocity_torque(cairn_joint_id joint, float torque);
CAIRN_API float cairn_motor_joint_get_max_velocity_torque(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_linear_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_motor_joint_get_linear_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_linear_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_motor_joint_get_linear_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_max_spring_force(cairn_joint_id joint, float force);
CAIRN_API float cairn_motor_joint_get_max_spring_force(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_angular_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_motor_joint_get_angular_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_angular_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_motor_joint_get_angular_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_motor_joint_set_max_spring_torque(cairn_joint_id joint, float torque);
CAIRN_API float cairn_motor_joint_get_max_spring_torque(cairn_joint_id joint);

/// Constrains nothing, and only keeps its two bodies from colliding.
typedef struct cairn_filter_joint_def {
    cairn_joint_def base; ///< the bodies, the frames and all else that joints share
} cairn_filter_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_filter_joint_def cairn_default_filter_joint_def(void) {
    cairn_filter_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_FILTER);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_filter_joint(cairn_world_id world, const cairn_filter_joint_def *def);

/// Turns frame B's z axis toward frame A's with a spring, as for keeping a body upright. All else is free.
typedef struct cairn_parallel_joint_def {
    cairn_joint_def base; ///< the bodies, the frames and all else that joints share
    float hertz;          ///< 1
    float damping_ratio;  ///< 1
    float max_torque;     ///< N m; infinity
} cairn_parallel_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_parallel_joint_def cairn_default_parallel_joint_def(void) {
    cairn_parallel_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_PARALLEL);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_parallel_joint(cairn_world_id world, const cairn_parallel_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_parallel_joint_set_spring_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_parallel_joint_get_spring_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_parallel_joint_set_spring_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_parallel_joint_get_spring_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_parallel_joint_set_max_torque(cairn_joint_id joint, float torque);
CAIRN_API float cairn_parallel_joint_get_max_torque(cairn_joint_id joint);

/// Slides along frame A's x axis, without turning.
typedef struct cairn_prismatic_joint_def {
    cairn_joint_def base;     ///< the bodies, the frames and all else that joints share
    bool enable_spring;       ///< false
    float hertz;              ///< of the spring; 0
    float damping_ratio;      ///< of the spring; 0
    float target_translation; ///< m, of the spring; 0
    bool enable_limit;        ///< false
    float lower_translation;  ///< m; 0
    float upper_translation;  ///< m; 0
    bool enable_motor;        ///< false
    float max_motor_force;    ///< N; 0
    float motor_speed;        ///< m/s; 0
} cairn_prismatic_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_prismatic_joint_def cairn_default_prismatic_joint_def(void) {
    cairn_prismatic_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_PRISMATIC);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_prismatic_joint(cairn_world_id world, const cairn_prismatic_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_prismatic_joint_enable_spring(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_prismatic_joint_is_spring_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_set_spring_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_prismatic_joint_get_spring_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_set_spring_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_prismatic_joint_get_spring_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_set_target_translation(cairn_joint_id joint, float translation);
CAIRN_API float cairn_prismatic_joint_get_target_translation(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_enable_limit(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_prismatic_joint_is_limit_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_set_limits(cairn_joint_id joint, float lower, float upper);
CAIRN_API float cairn_prismatic_joint_get_lower_limit(cairn_joint_id joint);
CAIRN_API float cairn_prismatic_joint_get_upper_limit(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_enable_motor(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_prismatic_joint_is_motor_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_set_motor_speed(cairn_joint_id joint, float speed);
CAIRN_API float cairn_prismatic_joint_get_motor_speed(cairn_joint_id joint);
CAIRN_API cairn_status cairn_prismatic_joint_set_max_motor_force(cairn_joint_id joint, float force);
CAIRN_API float cairn_prismatic_joint_get_max_motor_force(cairn_joint_id joint);

CAIRN_API float cairn_prismatic_joint_get_translation(cairn_joint_id joint); ///< m
CAIRN_API float cairn_prismatic_joint_get_speed(cairn_joint_id joint);       ///< m/s
CAIRN_API float cairn_prismatic_joint_get_motor_force(cairn_joint_id joint); ///< N, at the end of the last step

/// A hinge about frame A's z axis. Its angle counts whole turns, so its range and its spring's target may lie anywhere.
/// Where a limit is enabled or moved, whole turns are dropped or added if that brings the angle into the range.
typedef struct cairn_revolute_joint_def {
    cairn_joint_def base;   ///< the bodies, the frames and all else that joints share
    bool enable_spring;     ///< false
    float hertz;            ///< of the spring; 0
    float damping_ratio;    ///< of the spring; 0
    float target_angle;     ///< of the spring; 0
    bool enable_limit;      ///< false
    float lower_angle;      ///< 0
    float upper_angle;      ///< 0
    bool enable_motor;      ///< false
    float max_motor_torque; ///< N m; 0
    float motor_speed;      ///< rad/s; 0
} cairn_revolute_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_revolute_joint_def cairn_default_revolute_joint_def(void) {
    cairn_revolute_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_REVOLUTE);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_revolute_joint(cairn_world_id world, const cairn_revolute_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_revolute_joint_enable_spring(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_revolute_joint_is_spring_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_set_spring_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_revolute_joint_get_spring_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_set_spring_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_revolute_joint_get_spring_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_set_target_angle(cairn_joint_id joint, float angle);
CAIRN_API float cairn_revolute_joint_get_target_angle(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_enable_limit(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_revolute_joint_is_limit_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_set_limits(cairn_joint_id joint, float lower, float upper);
CAIRN_API float cairn_revolute_joint_get_lower_limit(cairn_joint_id joint);
CAIRN_API float cairn_revolute_joint_get_upper_limit(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_enable_motor(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_revolute_joint_is_motor_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_set_motor_speed(cairn_joint_id joint, float speed);
CAIRN_API float cairn_revolute_joint_get_motor_speed(cairn_joint_id joint);
CAIRN_API cairn_status cairn_revolute_joint_set_max_motor_torque(cairn_joint_id joint, float torque);
CAIRN_API float cairn_revolute_joint_get_max_motor_torque(cairn_joint_id joint);

CAIRN_API float cairn_revolute_joint_get_angle(cairn_joint_id joint);        ///< radians
CAIRN_API float cairn_revolute_joint_get_speed(cairn_joint_id joint);        ///< rad/s
CAIRN_API float cairn_revolute_joint_get_motor_torque(cairn_joint_id joint); ///< N m, at the end of the last step

/// A ball joint. The cone bounds the swing of frame B's z axis, and the twist is B's turn about that axis.
typedef struct cairn_spherical_joint_def {
    cairn_joint_def base;       ///< the bodies, the frames and all else that joints share
    bool enable_spring;         ///< false
    float hertz;                ///< of the spring; 0
    float damping_ratio;        ///< of the spring; 0
    cairn_quat target_rotation; ///< of the spring; the identity
    bool enable_cone_limit;     ///< false
    float cone_angle;           ///< from the cone's axis to its side; 0
    float cone_angle_y;      ///< if not 0, the cone is an ellipse that allows this about y, and `cone_angle` about x; 0
    cairn_vec3 cone_axis;    ///< in frame A, which the shortest turn from z takes the cone to; (0, 0, 1)
    bool enable_twist_limit; ///< false
    float lower_twist_angle; ///< 0
    float upper_twist_angle; ///< 0
    bool enable_motor;       ///< false
    float max_motor_torque;  ///< N m; 0
    cairn_vec3 motor_velocity; ///< rad/s, in frame A; zero
} cairn_spherical_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_spherical_joint_def cairn_default_spherical_joint_def(void) {
    cairn_spherical_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_SPHERICAL);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_spherical_joint(cairn_world_id world, const cairn_spherical_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_spherical_joint_enable_spring(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_spherical_joint_is_spring_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_spring_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_spherical_joint_get_spring_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_spring_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_spherical_joint_get_spring_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_target_rotation(cairn_joint_id joint, cairn_quat rotation);
CAIRN_API cairn_quat cairn_spherical_joint_get_target_rotation(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_enable_cone_limit(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_spherical_joint_is_cone_limit_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_cone_limit(cairn_joint_id joint, float angle); ///< makes it round
CAIRN_API float cairn_spherical_joint_get_cone_limit(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_cone_ellipse(cairn_joint_id joint, float about_x, float about_y);
CAIRN_API float cairn_spherical_joint_get_cone_limit_y(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_cone_axis(cairn_joint_id joint, cairn_vec3 axis);
CAIRN_API cairn_vec3 cairn_spherical_joint_get_cone_axis(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_enable_twist_limit(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_spherical_joint_is_twist_limit_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_twist_limits(cairn_joint_id joint, float lower, float upper);
CAIRN_API float cairn_spherical_joint_get_lower_twist_limit(cairn_joint_id joint);
CAIRN_API float cairn_spherical_joint_get_upper_twist_limit(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_enable_motor(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_spherical_joint_is_motor_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_motor_velocity(cairn_joint_id joint, cairn_vec3 velocity);
CAIRN_API cairn_vec3 cairn_spherical_joint_get_motor_velocity(cairn_joint_id joint);
CAIRN_API cairn_status cairn_spherical_joint_set_max_motor_torque(cairn_joint_id joint, float torque);
CAIRN_API float cairn_spherical_joint_get_max_motor_torque(cairn_joint_id joint);

CAIRN_API float
cairn_spherical_joint_get_cone_angle(cairn_joint_id joint); ///< radians, from the cone's axis to frame B's z
CAIRN_API float cairn_spherical_joint_get_twist_angle(cairn_joint_id joint); ///< radians
CAIRN_API cairn_vec3 cairn_spherical_joint_get_motor_torque(
    cairn_joint_id joint); ///< N m, along the world's axes, at the end of the last step

/// Holds frame B on frame A, rigidly or with springs.
typedef struct cairn_weld_joint_def {
    cairn_joint_def base;        ///< the bodies, the frames and all else that joints share
    float linear_hertz;          ///< 0, for rigid
    float linear_damping_ratio;  ///< 0
    float angular_hertz;         ///< 0, for rigid
    float angular_damping_ratio; ///< 0
} cairn_weld_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_weld_joint_def cairn_default_weld_joint_def(void) {
    cairn_weld_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_WELD);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_weld_joint(cairn_world_id world, const cairn_weld_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_weld_joint_set_linear_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_weld_joint_get_linear_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_weld_joint_set_linear_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_weld_joint_get_linear_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_weld_joint_set_angular_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_weld_joint_get_angular_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_weld_joint_set_angular_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_weld_joint_get_angular_damping_ratio(cairn_joint_id joint);

/// A wheel, B, on a chassis, A. It slides along frame A's x axis, steers about that axis, and spins about frame B's z.
typedef struct cairn_wheel_joint_def {
    cairn_joint_def base;           ///< the bodies, the frames and all else that joints share
    bool enable_suspension_spring;  ///< true
    float suspension_hertz;         ///< as the wheel would bounce if it hung free; 1
    float suspension_damping_ratio; ///< 0.7
    bool enable_suspension_limit;   ///< false
    float lower_suspension_limit;   ///< m; 0
    float upper_suspension_limit;   ///< m; 0
    bool enable_spin_motor;         ///< false
    float max_spin_torque;          ///< N m; 0
    float spin_speed;               ///< rad/s; 0
    bool enable_steering;           ///< false, which holds the wheel straight
    float steering_hertz;           ///< 1
    float steering_damping_ratio;   ///< 0.7
    float target_steering_angle;    ///< 0
    float max_steering_torque;      ///< N m; infinity
    bool enable_steering_limit;     ///< false
    float lower_steering_limit;     ///< 0
    float upper_steering_limit;     ///< 0
} cairn_wheel_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_wheel_joint_def cairn_default_wheel_joint_def(void) {
    cairn_wheel_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_WHEEL);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_wheel_joint(cairn_world_id world, const cairn_wheel_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_wheel_joint_enable_suspension(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_wheel_joint_is_suspension_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_suspension_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_wheel_joint_get_suspension_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_suspension_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_wheel_joint_get_suspension_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_enable_suspension_limit(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_wheel_joint_is_suspension_limit_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_suspension_limits(cairn_joint_id joint, float lower, float upper);
CAIRN_API float cairn_wheel_joint_get_lower_suspension_limit(cairn_joint_id joint);
CAIRN_API float cairn_wheel_joint_get_upper_suspension_limit(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_enable_spin_motor(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_wheel_joint_is_spin_motor_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_spin_motor_speed(cairn_joint_id joint, float speed);
CAIRN_API float cairn_wheel_joint_get_spin_motor_speed(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_max_spin_torque(cairn_joint_id joint, float torque);
CAIRN_API float cairn_wheel_joint_get_max_spin_torque(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_enable_steering(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_wheel_joint_is_steering_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_steering_hertz(cairn_joint_id joint, float hertz);
CAIRN_API float cairn_wheel_joint_get_steering_hertz(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_steering_damping_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_wheel_joint_get_steering_damping_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_target_steering_angle(cairn_joint_id joint, float angle);
CAIRN_API float cairn_wheel_joint_get_target_steering_angle(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_max_steering_torque(cairn_joint_id joint, float torque);
CAIRN_API float cairn_wheel_joint_get_max_steering_torque(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_enable_steering_limit(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_wheel_joint_is_steering_limit_enabled(cairn_joint_id joint);
CAIRN_API cairn_status cairn_wheel_joint_set_steering_limits(cairn_joint_id joint, float lower, float upper);
CAIRN_API float cairn_wheel_joint_get_lower_steering_limit(cairn_joint_id joint);
CAIRN_API float cairn_wheel_joint_get_upper_steering_limit(cairn_joint_id joint);

CAIRN_API float cairn_wheel_joint_get_translation(cairn_joint_id joint);     ///< m
CAIRN_API float cairn_wheel_joint_get_spin_speed(cairn_joint_id joint);      ///< rad/s
CAIRN_API float cairn_wheel_joint_get_spin_torque(cairn_joint_id joint);     ///< N m, at the end of the last step
CAIRN_API float cairn_wheel_joint_get_steering_angle(cairn_joint_id joint);  ///< radians
CAIRN_API float cairn_wheel_joint_get_steering_torque(cairn_joint_id joint); ///< N m, at the end of the last step

/// Keeps A's angle plus `ratio` times B's as it is. Each turns about its own frame's z axis, which must lie along its
/// axle; other joints hold them there. The angles are measured from the line between the two origins, so the gears may
/// ride on a moving body or circle each other. Gears on one axle are measured against the world.
typedef struct cairn_gear_joint_def {
    cairn_joint_def base; ///< the bodies, the frames and all else that joints share
    float ratio;          ///< B's teeth over A's, or negative for a belt; 1
    bool is_rack;         ///< B slides along its frame's x instead, and `ratio` is in radians for each metre; false
} cairn_gear_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_gear_joint_def cairn_default_gear_joint_def(void) {
    cairn_gear_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_GEAR);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_gear_joint(cairn_world_id world, const cairn_gear_joint_def *def);

// Each reads or sets the field of the definition that it is named for.
CAIRN_API cairn_status cairn_gear_joint_set_ratio(cairn_joint_id joint, float ratio);
CAIRN_API float cairn_gear_joint_get_ratio(cairn_joint_id joint);
CAIRN_API cairn_status cairn_gear_joint_set_rack(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_gear_joint_is_rack(cairn_joint_id joint);

CAIRN_END_DECLS

#endif
