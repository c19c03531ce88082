// What a joint is doing, from its bodies as they are now and its impulses in the last step.
#pragma once

#include "state/world.h"

/// Arrays are by the definition's axes, linear and then angular.
typedef struct joint_reading {
    cairn_transform frames[2]; ///< as the rules have them
    float positions[ROW_COUNT];
    float speeds[ROW_COUNT];
    float spring_forces[ROW_COUNT];
    float motor_forces[ROW_COUNT];
    float twist, swing;
    vec3 motor_torque; ///< along the world's axes, where the angular rows are plain turns
    float linear_separation, angular_separation;
} joint_reading;

joint_reading cn_read_joint(const world *w, const joint *j);
