// The fields of each kind of joint's definition, as offsets into `command_arguments`.
#pragma once

#include "command/field.h"

/// Each list starts with the fields that only creation takes: the two bodies' keys, the name and the user data.
enum { CREATION_FIELD_COUNT = 4 };

extern const field cn_distance_joint_fields[];
extern const field cn_motor_joint_fields[];
extern const field cn_filter_joint_fields[];
extern const field cn_parallel_joint_fields[];
extern const field cn_prismatic_joint_fields[];
extern const field cn_revolute_joint_fields[];
extern const field cn_spherical_joint_fields[];
extern const field cn_weld_joint_fields[];
extern const field cn_wheel_joint_fields[];
extern const field cn_six_dof_joint_fields[];
extern const field cn_gear_joint_fields[];
