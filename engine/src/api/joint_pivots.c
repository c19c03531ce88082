// The public functions of the joints that turn: revolute, spherical and gear.
#include "api/joint_access.h"

cairn_joint_id cairn_create_revolute_joint(cairn_world_id world_id, const cairn_revolute_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_REVOLUTE);
}

cairn_status cairn_revolute_joint_enable_spring(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, REVOLUTE, revolute.enable_spring, flag);
}

bool cairn_revolute_joint_is_spring_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.enable_spring;
}

cairn_status cairn_revolute_joint_set_spring_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, REVOLUTE, revolute.hertz, hertz);
}

float cairn_revolute_joint_get_spring_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.hertz;
}

cairn_status cairn_revolute_joint_set_spring_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, REVOLUTE, revolute.damping_ratio, ratio);
}

float cairn_revolute_joint_get_spring_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.damping_ratio;
}

cairn_status cairn_revolute_joint_set_target_angle(cairn_joint_id joint_id, float angle) {
    return SET(joint_id, REVOLUTE, revolute.target_angle, angle);
}

float cairn_revolute_joint_get_target_angle(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.target_angle;
}

cairn_status cairn_revolute_joint_enable_limit(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, REVOLUTE, revolute.enable_limit, flag);
}

bool cairn_revolute_joint_is_limit_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.enable_limit;
}

cairn_status cairn_revolute_joint_set_limits(cairn_joint_id joint_id, float lower, float upper) {
    return SET_PAIR(joint_id, REVOLUTE, revolute.lower_angle, lower, upper);
}

float cairn_revolute_joint_get_lower_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.lower_angle;
}

float cairn_revolute_joint_get_upper_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.upper_angle;
}

cairn_status cairn_revolute_joint_enable_motor(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, REVOLUTE, revolute.enable_motor, flag);
}

bool cairn_revolute_joint_is_motor_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.enable_motor;
}

cairn_status cairn_revolute_joint_set_motor_speed(cairn_joint_id joint_id, float speed) {
    return SET(joint_id, REVOLUTE, revolute.motor_speed, speed);
}

float cairn_revolute_joint_get_motor_speed(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.motor_speed;
}

cairn_status cairn_revolute_joint_set_max_motor_torque(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, REVOLUTE, revolute.max_motor_torque, torque);
}

float cairn_revolute_joint_get_max_motor_torque(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, REVOLUTE).revolute.max_motor_torque;
}

float cairn_revolute_joint_get_angle(cairn_joint_id joint_id) {
    return READING_OF(joint_id, REVOLUTE).positions[CAIRN_AXIS_ANGULAR_Z];
}

float cairn_revolute_joint_get_speed(cairn_joint_id joint_id) {
    return READING_OF(joint_id, REVOLUTE).speeds[CAIRN_AXIS_ANGULAR_Z];
}

float cairn_revolute_joint_get_motor_torque(cairn_joint_id joint_id) {
    return READING_OF(joint_id, REVOLUTE).motor_forces[CAIRN_AXIS_ANGULAR_Z];
}

cairn_joint_id cairn_create_spherical_joint(cairn_world_id world_id, const cairn_spherical_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_SPHERICAL);
}

cairn_status cairn_spherical_joint_enable_spring(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, SPHERICAL, spherical.enable_spring, flag);
}

bool cairn_spherical_joint_is_spring_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.enable_spring;
}

cairn_status cairn_spherical_joint_set_spring_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, SPHERICAL, spherical.hertz, hertz);
}

float cairn_spherical_joint_get_spring_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.hertz;
}

cairn_status cairn_spherical_joint_set_spring_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, SPHERICAL, spherical.damping_ratio, ratio);
}

float cairn_spherical_joint_get_spring_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.damping_ratio;
}

cairn_status cairn_spherical_joint_set_target_rotation(cairn_joint_id joint_id, cairn_quat rotation) {
    return SET(joint_id, SPHERICAL, spherical.target_rotation, rotation);
}

cairn_quat cairn_spherical_joint_get_target_rotation(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.target_rotation;
}

cairn_status cairn_spherical_joint_enable_cone_limit(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, SPHERICAL, spherical.enable_cone_limit, flag);
}

bool cairn_spherical_joint_is_cone_limit_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.enable_cone_limit;
}

cairn_status cairn_spherical_joint_set_cone_limit(cairn_joint_id joint_id, float angle) {
    return SET_PAIR(joint_id, SPHERICAL, spherical.cone_angle, angle, 0.0f);
}

float cairn_spherical_joint_get_cone_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.cone_angle;
}

cairn_status cairn_spherical_joint_set_cone_ellipse(cairn_joint_id joint_id, float about_x, float about_y) {
    return SET_PAIR(joint_id, SPHERICAL, spherical.cone_angle, about_x, about_y);
}

float cairn_spherical_joint_get_cone_limit_y(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.cone_angle_y;
}

cairn_status cairn_spherical_joint_set_cone_axis(cairn_joint_id joint_id, cairn_vec3 axis) {
    return SET(joint_id, SPHERICAL, spherical.cone_axis, axis);
}

cairn_vec3 cairn_spherical_joint_get_cone_axis(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.cone_axis;
}

cairn_status cairn_spherical_joint_enable_twist_limit(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, SPHERICAL, spherical.enable_twist_limit, flag);
}

bool cairn_spherical_joint_is_twist_limit_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.enable_twist_limit;
}

cairn_status cairn_spherical_joint_set_twist_limits(cairn_joint_id joint_id, float lower, float upper) {
    return SET_PAIR(joint_id, SPHERICAL, spherical.lower_twist_angle, lower, upper);
}

float cairn_spherical_joint_get_lower_twist_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.lower_twist_angle;
}

float cairn_spherical_joint_get_upper_twist_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.upper_twist_angle;
}

cairn_status cairn_spherical_joint_enable_motor(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, SPHERICAL, spherical.enable_motor, flag);
}

bool cairn_spherical_joint_is_motor_enabled(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.enable_motor;
}

cairn_status cairn_spherical_joint_set_motor_velocity(cairn_joint_id joint_id, cairn_vec3 velocity) {
    return SET(joint_id, SPHERICAL, spherical.motor_velocity, velocity);
}

cairn_vec3 cairn_spherical_joint_get_motor_velocity(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.motor_velocity;
}

cairn_status cairn_spherical_joint_set_max_motor_torque(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, SPHERICAL, spherical.max_motor_torque, torque);
}

float cairn_spherical_joint_get_max_motor_torque(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SPHERICAL).spherical.max_motor_torque;
}

float cairn_spherical_joint_get_cone_angle(cairn_joint_id joint_id) {
    return READING_OF(joint_id, SPHERICAL).swing;
}

float cairn_spherical_joint_get_twist_angle(cairn_joint_id joint_id) {
    return READING_OF(joint_id, SPHERICAL).positions[CAIRN_AXIS_ANGULAR_Z];
}

cairn_vec3 cairn_spherical_joint_get_motor_torque(cairn_joint_id joint_id) {
    return READING_OF(joint_id, SPHERICAL).motor_torque;
}

cairn_joint_id cairn_create_gear_joint(cairn_world_id world_id, const cairn_gear_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_GEAR);
}

cairn_status cairn_gear_joint_set_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, GEAR, gear.ratio, ratio);
}

float cairn_gear_joint_get_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, GEAR).gear.ratio;
}

cairn_status cairn_gear_joint_set_rack(cairn_joint_id joint_id, bool flag) {
    return SET(joint_id, GEAR, gear.is_rack, flag);
}

bool cairn_gear_joint_is_rack(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, GEAR).gear.is_rack;
}
