// The public functions of the joints that slide: distance, prismatic and wheel.
#include "api/joint_access.h"

cairn_joint_id cairn_create_distance_joint(cairn_world_id world_id, const cairn_distance_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_DISTANCE);
}

cairn_status cairn_distance_joint_set_length(cairn_joint_id joint_id, float length) {
    return SET(joint_id, DISTANCE, distance.length, length);
}

float cairn_distance_joint_get_length(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.length;
}

cairn_status cairn_distance_joint_enable_spring(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, DISTANCE, distance.enable_spring, flag);
}

bool cairn_distance_joint_is_spring_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.enable_spring;
}

cairn_status cairn_distance_joint_set_spring_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, DISTANCE, distance.hertz, hertz);
}

float cairn_distance_joint_get_spring_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.hertz;
}

cairn_status cairn_distance_joint_set_spring_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, DISTANCE, distance.damping_ratio, ratio);
}

float cairn_distance_joint_get_spring_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.damping_ratio;
}

cairn_status cairn_distance_joint_set_spring_force_range(cairn_joint_id joint_id, float lower, float upper) {
    return SET_PAIR(joint_id, DISTANCE, distance.lower_spring_force, lower, upper);
}

float cairn_distance_joint_get_lower_spring_force(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.lower_spring_force;
}

float cairn_distance_joint_get_upper_spring_force(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.upper_spring_force;
}

cairn_status cairn_distance_joint_enable_limit(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, DISTANCE, distance.enable_limit, flag);
}

bool cairn_distance_joint_is_limit_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.enable_limit;
}

cairn_status cairn_distance_joint_set_length_range(cairn_joint_id joint_id, float lower, float upper) {
    return SET_PAIR(joint_id, DISTANCE, distance.min_length, lower, upper);
}

float cairn_distance_joint_get_min_length(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.min_length;
}

float cairn_distance_joint_get_max_length(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.max_length;
}

cairn_status cairn_distance_joint_enable_motor(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, DISTANCE, distance.enable_motor, flag);
}

bool cairn_distance_joint_is_motor_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.enable_motor;
}

cairn_status cairn_distance_joint_set_motor_speed(cairn_joint_id joint_id, float speed) {
    return SET(joint_id, DISTANCE, distance.motor_speed, speed);
}

float cairn_distance_joint_get_motor_speed(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.motor_speed;
}

cairn_status cairn_distance_joint_set_max_motor_force(cairn_joint_id joint_id, float force) {
    return SET(joint_id, DISTANCE, distance.max_motor_force, force);
}

float cairn_distance_joint_get_max_motor_force(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, DISTANCE).distance.max_motor_force;
}

float cairn_distance_joint_get_current_length(cairn_joint_id joint_id) {
    return READING_OF(joint_id, DISTANCE).positions[CAIRN_AXIS_LINEAR_X];
}

float cairn_distance_joint_get_motor_force(cairn_joint_id joint_id) {
    return READING_OF(joint_id, DISTANCE).motor_forces[CAIRN_AXIS_LINEAR_X];
}

cairn_joint_id cairn_create_prismatic_joint(cairn_world_id world_id, const cairn_prismatic_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_PRISMATIC);
}

cairn_status cairn_prismatic_joint_enable_spring(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, PRISMATIC, prismatic.enable_spring, flag);
}

bool cairn_prismatic_joint_is_spring_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.enable_spring;
}

cairn_status cairn_prismatic_joint_set_spring_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, PRISMATIC, prismatic.hertz, hertz);
}

float cairn_prismatic_joint_get_spring_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.hertz;
}

cairn_status cairn_prismatic_joint_set_spring_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, PRISMATIC, prismatic.damping_ratio, ratio);
}

float cairn_prismatic_joint_get_spring_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.damping_ratio;
}

cairn_status cairn_prismatic_joint_set_target_translation(cairn_joint_id joint_id, float translation) {
    return SET(joint_id, PRISMATIC, prismatic.target_translation, translation);
}

float cairn_prismatic_joint_get_target_translation(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.target_translation;
}

cairn_status cairn_prismatic_joint_enable_limit(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, PRISMATIC, prismatic.enable_limit, flag);
}

bool cairn_prismatic_joint_is_limit_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.enable_limit;
}

cairn_status cairn_prismatic_joint_set_limits(cairn_joint_id joint_id, float lower, float upper) {
    return SET_PAIR(joint_id, PRISMATIC, prismatic.lower_translation, lower, upper);
}

float cairn_prismatic_joint_get_lower_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.lower_translation;
}

float cairn_prismatic_joint_get_upper_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.upper_translation;
}

cairn_status cairn_prismatic_joint_enable_motor(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, PRISMATIC, prismatic.enable_motor, flag);
}

bool cairn_prismatic_joint_is_motor_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.enable_motor;
}

cairn_status cairn_prismatic_joint_set_motor_speed(cairn_joint_id joint_id, float speed) {
    return SET(joint_id, PRISMATIC, prismatic.motor_speed, speed);
}

float cairn_prismatic_joint_get_motor_speed(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.motor_speed;
}

cairn_status cairn_prismatic_joint_set_max_motor_force(cairn_joint_id joint_id, float force) {
    return SET(joint_id, PRISMATIC, prismatic.max_motor_force, force);
}

float cairn_prismatic_joint_get_max_motor_force(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PRISMATIC).prismatic.max_motor_force;
}

float cairn_prismatic_joint_get_translation(cairn_joint_id joint_id) {
    return READING_OF(joint_id, PRISMATIC).positions[CAIRN_AXIS_LINEAR_X];
}

float cairn_prismatic_joint_get_speed(cairn_joint_id joint_id) {
    return READING_OF(joint_id, PRISMATIC).speeds[CAIRN_AXIS_LINEAR_X];
}

float cairn_prismatic_joint_get_motor_force(cairn_joint_id joint_id) {
    return READING_OF(joint_id, PRISMATIC).motor_forces[CAIRN_AXIS_LINEAR_X];
}

cairn_joint_id cairn_create_wheel_joint(cairn_world_id world_id, const cairn_wheel_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_WHEEL);
}

cairn_status cairn_wheel_joint_enable_suspension(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, WHEEL, wheel.enable_suspension_spring, flag);
}

bool cairn_wheel_joint_is_suspension_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.enable_suspension_spring;
}

cairn_status cairn_wheel_joint_set_suspension_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, WHEEL, wheel.suspension_hertz, hertz);
}

float cairn_wheel_joint_get_suspension_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.suspension_hertz;
}

cairn_status cairn_wheel_joint_set_suspension_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, WHEEL, wheel.suspension_damping_ratio, ratio);
}

float cairn_wheel_joint_get_suspension_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.suspension_damping_ratio;
}

cairn_status cairn_wheel_joint_enable_suspension_limit(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, WHEEL, wheel.enable_suspension_limit, flag);
}

bool cairn_wheel_joint_is_suspension_limit_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.enable_suspension_limit;
}

cairn_status cairn_wheel_joint_set_suspension_limits(cairn_joint_id joint_id, float lower, float upper) {
    return SET_PAIR(joint_id, WHEEL, wheel.lower_suspension_limit, lower, upper);
}

float cairn_wheel_joint_get_lower_suspension_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.lower_suspension_limit;
}

float cairn_wheel_joint_get_upper_suspension_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.upper_suspension_limit;
}

cairn_status cairn_wheel_joint_enable_spin_motor(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, WHEEL, wheel.enable_spin_motor, flag);
}

bool cairn_wheel_joint_is_spin_motor_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.enable_spin_motor;
}

cairn_status cairn_wheel_joint_set_spin_motor_speed(cairn_joint_id joint_id, float speed) {
    return SET(joint_id, WHEEL, wheel.spin_speed, speed);
}

float cairn_wheel_joint_get_spin_motor_speed(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.spin_speed;
}

cairn_status cairn_wheel_joint_set_max_spin_torque(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, WHEEL, wheel.max_spin_torque, torque);
}

float cairn_wheel_joint_get_max_spin_torque(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.max_spin_torque;
}

cairn_status cairn_wheel_joint_enable_steering(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, WHEEL, wheel.enable_steering, flag);
}

bool cairn_wheel_joint_is_steering_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.enable_steering;
}

cairn_status cairn_wheel_joint_set_steering_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, WHEEL, wheel.steering_hertz, hertz);
}

float cairn_wheel_joint_get_steering_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.steering_hertz;
}

cairn_status cairn_wheel_joint_set_steering_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, WHEEL, wheel.steering_damping_ratio, ratio);
}

float cairn_wheel_joint_get_steering_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.steering_damping_ratio;
}

cairn_status cairn_wheel_joint_set_target_steering_angle(cairn_joint_id joint_id, float angle) {
    return SET(joint_id, WHEEL, wheel.target_steering_angle, angle);
}

float cairn_wheel_joint_get_target_steering_angle(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.target_steering_angle;
}

cairn_status cairn_wheel_joint_set_max_steering_torque(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, WHEEL, wheel.max_steering_torque, torque);
}

float cairn_wheel_joint_get_max_steering_torque(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.max_steering_torque;
}

cairn_status cairn_wheel_joint_enable_steering_limit(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, WHEEL, wheel.enable_steering_limit, flag);
}

bool cairn_wheel_joint_is_steering_limit_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.enable_steering_limit;
}

cairn_status cairn_wheel_joint_set_steering_limits(cairn_joint_id joint_id, float lower, float upper) {
    return SET_PAIR(joint_id, WHEEL, wheel.lower_steering_limit, lower, upper);
}

float cairn_wheel_joint_get_lower_steering_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.lower_steering_limit;
}

float cairn_wheel_joint_get_upper_steering_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WHEEL).wheel.upper_steering_limit;
}

float cairn_wheel_joint_get_translation(cairn_joint_id joint_id) {
    return READING_OF(joint_id, WHEEL).positions[CAIRN_AXIS_LINEAR_X];
}

float cairn_wheel_joint_get_spin_speed(cairn_joint_id joint_id) {
    return READING_OF(joint_id, WHEEL).speeds[CAIRN_AXIS_ANGULAR_Z];
}

float cairn_wheel_joint_get_spin_torque(cairn_joint_id joint_id) {
    return READING_OF(joint_id, WHEEL).motor_forces[CAIRN_AXIS_ANGULAR_Z];
}

float cairn_wheel_joint_get_steering_angle(cairn_joint_id joint_id) {
    return READING_OF(joint_id, WHEEL).positions[CAIRN_AXIS_ANGULAR_X];
}

float cairn_wheel_joint_get_steering_torque(cairn_joint_id joint_id) {
    return READING_OF(joint_id, WHEEL).spring_forces[CAIRN_AXIS_ANGULAR_X];
}
