// The public functions of six_dof_joint.h.
#include "api/joint_access.h"

cairn_joint_id cairn_create_six_dof_joint(cairn_world_id world_id, const cairn_six_dof_joint_def *def) {
    return cn_make_joint(__func__, world_id, (const cairn_joint_def *)def, CAIRN_JOINT_SIX_DOF);
}

static bool require_axis(const char *call, cairn_axis axis) {
    cn_begin_call(call);
    if ((uint32_t)axis >= ROW_COUNT) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "axis must be from 0 to %d, got %d", ROW_COUNT - 1, (int)axis);
    }
    return (uint32_t)axis < ROW_COUNT;
}

cairn_status cairn_six_dof_joint_set_axis(cairn_joint_id joint_id, cairn_axis axis, cairn_joint_axis settings) {
    if (!require_axis(__func__, axis)) {
        return refusal();
    }
    size_t offset = offsetof(any_joint_def, six_dof.axes) + (size_t)axis * sizeof settings;
    return cn_set_joint_bytes(__func__, joint_id, CAIRN_JOINT_SIX_DOF, offset, &settings, sizeof settings);
}

cairn_joint_axis cairn_six_dof_joint_get_axis(cairn_joint_id joint_id, cairn_axis axis) {
    return require_axis(__func__, axis) ? SETTINGS_OF(joint_id, SIX_DOF).six_dof.axes[axis] : (cairn_joint_axis){0};
}

cairn_status cairn_six_dof_joint_set_distance_limit(cairn_joint_id joint_id, cairn_joint_radial_limit limit) {
    return SET(joint_id, SIX_DOF, six_dof.distance_limit, limit);
}

cairn_joint_radial_limit cairn_six_dof_joint_get_distance_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SIX_DOF).six_dof.distance_limit;
}

cairn_status cairn_six_dof_joint_set_cone_limit(cairn_joint_id joint_id, cairn_joint_radial_limit limit) {
    return SET(joint_id, SIX_DOF, six_dof.cone_limit, limit);
}

cairn_joint_radial_limit cairn_six_dof_joint_get_cone_limit(cairn_joint_id joint_id) {
    return SETTINGS_OF(joint_id, SIX_DOF).six_dof.cone_limit;
}

float cairn_six_dof_joint_get_position(cairn_joint_id joint_id, cairn_axis axis) {
    return require_axis(__func__, axis) ? READING_OF(joint_id, SIX_DOF).positions[axis] : 0.0f;
}

float cairn_six_dof_joint_get_drive_force(cairn_joint_id joint_id, cairn_axis axis) {
    return require_axis(__func__, axis) ? READING_OF(joint_id, SIX_DOF).motor_forces[axis] : 0.0f;
}
