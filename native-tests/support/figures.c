#include "support/figures.h"

cairn_human_def human_at(double x, double y, double z) {
    cairn_human_def def = cairn_default_human_def();
    def.position = at(x, y, z);
    return def;
}

cairn_human_id add_human(cairn_world_id world, cairn_human_def def) {
    return cairn_create_human(world, &def);
}

figure_pose pose_of(cairn_human_id human) {
    figure_pose pose = {0};
    CHECK_OK(cairn_human_get_pose(human, pose.bones, cairn_human_get_bone_count(human)));
    return pose;
}

double mass_of(cairn_human_id human) {
    double mass = 0;
    for (int bone = 0; bone < cairn_human_get_bone_count(human); bone++) {
        mass += cairn_body_get_mass(cairn_human_get_bone(human, bone));
    }
    return mass;
}

void measure_strain(cairn_human_id human, joint_strain *worst) {
    for (int bone = cairn_human_get_bone_count(human) - 1; bone > 0; bone--) {
        cairn_joint_id joint = cairn_human_get_joint(human, bone);
        worst->gap = fmax(worst->gap, cairn_joint_get_linear_separation(joint));
        worst->angle = fmax(worst->angle, cairn_joint_get_angular_separation(joint));
    }
}

static cairn_quat turn_from(cairn_quat a, cairn_quat b) {
    return cairn_quat_multiply((cairn_quat){-a.x, -a.y, -a.z, a.w}, b);
}

double angle_between_turns(cairn_quat a, cairn_quat b) {
    cairn_quat turn = turn_from(a, b);
    return 2 * atan2(length_of(xyz(turn.x, turn.y, turn.z)), fabsf(turn.w));
}

cairn_quat local_turn(const figure_pose *pose, int bone) {
    return turn_from(pose->bones[cairn_bone_get_parent(bone)].q, pose->bones[bone].q);
}

figure_pose marching_pose(cairn_human_id human, cairn_position pelvis, float time, float period) {
    const cairn_human_shape shape = cairn_human_reference_shape();
    cairn_quat turns[CAIRN_MAX_BONE_COUNT];
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
        turns[bone] = cairn_quat_identity();
    }
    for (int side = 0; side < 2; side++) {
        float swing = cairn_sin(2 * CAIRN_PI * time / period) * (side == 0 ? 1.0f : -1.0f);
        int thigh = CAIRN_BONE_LEFT_THIGH + 2 * side;
        int arm = CAIRN_BONE_LEFT_UPPER_ARM + 2 * side;
        cairn_vec3 elbow = cairn_rotate_vector(shape.bones[arm + 1].frame, xyz(0, 0, 1));
        turns[thigh] = cairn_quat_from_axis_angle(xyz(1, 0, 0), -0.5f - 0.4f * swing);
        turns[thigh + 1] = cairn_quat_from_axis_angle(xyz(1, 0, 0), 0.7f + 0.5f * swing);
        turns[arm] = cairn_quat_from_axis_angle(xyz(1, 0, 0), -0.3f + 0.4f * swing);
        turns[arm + 1] = cairn_quat_from_axis_angle(elbow, 0.8f - 0.3f * swing);
    }
    figure_pose pose = {0};
    CHECK_OK(cairn_human_compute_pose(human, pelvis, turns, pose.bones, cairn_human_get_bone_count(human)));
    return pose;
}
