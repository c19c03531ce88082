// The public functions of the joints that hold a pose: motor, parallel and weld; and the filter.
#include "api/joint_access.h"

cairn_joint_id cairn_create_motor_joint(cairn_world_id world_id, const cairn_motor_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_MOTOR);
}

cairn_status cairn_motor_joint_set_linear_velocity(cairn_joint_id joint_id, cairn_vec3 velocity) {
    return SET(joint_id, MOTOR, motor.linear_velocity, velocity);
}

cairn_vec3 cairn_motor_joint_get_linear_velocity(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.linear_velocity;
}

cairn_status cairn_motor_joint_set_max_velocity_force(cairn_joint_id joint_id, float force) {
    return SET(joint_id, MOTOR, motor.max_velocity_force, force);
}

float cairn_motor_joint_get_max_velocity_force(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.max_velocity_force;
}

cairn_status cairn_motor_joint_set_angular_velocity(cairn_joint_id joint_id, cairn_vec3 velocity) {
    return SET(joint_id, MOTOR, motor.angular_velocity, velocity);
}

cairn_vec3 cairn_motor_joint_get_angular_velocity(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.angular_velocity;
}

cairn_status cairn_motor_joint_set_max_velocity_torque(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, MOTOR, motor.max_velocity_torque, torque);
}

float cairn_motor_joint_get_max_velocity_torque(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.max_velocity_torque;
}

cairn_status cairn_motor_joint_set_linear_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, MOTOR, motor.linear_hertz, hertz);
}

float cairn_motor_joint_get_linear_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.linear_hertz;
}

cairn_status cairn_motor_joint_set_linear_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, MOTOR, motor.linear_damping_ratio, ratio);
}

float cairn_motor_joint_get_linear_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.linear_damping_ratio;
}

cairn_status cairn_motor_joint_set_max_spring_force(cairn_joint_id joint_id, float force) {
    return SET(joint_id, MOTOR, motor.max_spring_force, force);
}

float cairn_motor_joint_get_max_spring_force(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.max_spring_force;
}

cairn_status cairn_motor_joint_set_angular_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, MOTOR, motor.angular_hertz, hertz);
}

float cairn_motor_joint_get_angular_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.angular_hertz;
}

cairn_status cairn_motor_joint_set_angular_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, MOTOR, motor.angular_damping_ratio, ratio);
}

float cairn_motor_joint_get_angular_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.angular_damping_ratio;
}

cairn_status cairn_motor_joint_set_max_spring_torque(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, MOTOR, motor.max_spring_torque, torque);
}

float cairn_motor_joint_get_max_spring_torque(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, MOTOR).motor.max_spring_torque;
}

cairn_joint_id cairn_create_filter_joint(cairn_world_id world_id, const cairn_filter_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_FILTER);
}

cairn_joint_id cairn_create_parallel_joint(cairn_world_id world_id, const cairn_parallel_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_PARALLEL);
}

cairn_status cairn_parallel_joint_set_spring_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, PARALLEL, parallel.hertz, hertz);
}

float cairn_parallel_joint_get_spring_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PARALLEL).parallel.hertz;
}

cairn_status cairn_parallel_joint_set_spring_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, PARALLEL, parallel.damping_ratio, ratio);
}

float cairn_parallel_joint_get_spring_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PARALLEL).parallel.damping_ratio;
}

cairn_status cairn_parallel_joint_set_max_torque(cairn_joint_id joint_id, float torque) {
    return SET(joint_id, PARALLEL, parallel.max_torque, torque);
}

float cairn_parallel_joint_get_max_torque(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, PARALLEL).parallel.max_torque;
}

cairn_joint_id cairn_create_weld_joint(cairn_world_id world_id, const cairn_weld_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_WELD);
}

cairn_status cairn_weld_joint_set_linear_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, WELD, weld.linear_hertz, hertz);
}

float cairn_weld_joint_get_linear_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WELD).weld.linear_hertz;
}

cairn_status cairn_weld_joint_set_linear_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, WELD, weld.linear_damping_ratio, ratio);
}

float cairn_weld_joint_get_linear_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WELD).weld.linear_damping_ratio;
}

cairn_status cairn_weld_joint_set_angular_hertz(cairn_joint_id joint_id, float hertz) {
    return SET(joint_id, WELD, weld.angular_hertz, hertz);
}

float cairn_weld_joint_get_angular_hertz(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WELD).weld.angular_hertz;
}

cairn_status cairn_weld_joint_set_angular_damping_ratio(cairn_joint_id joint_id, float ratio) {
    return SET(joint_id, WELD, weld.angular_damping_ratio, ratio);
}

float cairn_weld_joint_get_angular_damping_ratio(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, WELD).weld.angular_damping_ratio;
}
