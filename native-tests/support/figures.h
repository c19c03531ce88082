// Short ways to make and measure ragdolls.
#pragma once

#include "support/scene.h"

typedef struct figure_pose {
    cairn_transform bones[CAIRN_MAX_BONE_COUNT];
} figure_pose;

/// How far the worst joint is from what it allows.
typedef struct joint_strain {
    double gap;   ///< m
    double angle; ///< radians
} joint_strain;

cairn_human_def human_at(double x, double y, double z);
cairn_human_id add_human(cairn_world_id world, cairn_human_def def);

figure_pose pose_of(cairn_human_id human);
double mass_of(cairn_human_id human);

/// Raises `worst` to this figure's.
void measure_strain(cairn_human_id human, joint_strain *worst);

double angle_between_turns(cairn_quat a, cairn_quat b);
/// A bone's rotation as seen from its parent.
cairn_quat local_turn(const figure_pose *pose, int bone);

/// A march on the spot, with swinging arms, of one stride each `period` seconds.
figure_pose marching_pose(cairn_human_id human, cairn_position pelvis, float time, float period);
