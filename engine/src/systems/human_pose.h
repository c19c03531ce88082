// The arithmetic of a figure's poses. All of this runs in the default floating-point mode.
#pragma once

#include "math/vector.h"

/// A rotation's swing of the z axis about x and about y, and its twist about z, as joints measure them.
vec3 cn_swing_and_twist(quat rotation);

quat cn_turn_about_z(float angle);

/// Chains each bone's frame within its parent into a pose. The pelvis is at `pose[0]` already.
void cn_chain_pose(const frame *frames, cairn_transform *pose, int count);

/// Moves each bone of `pose` toward `other` by its weight, relative to its parent.
void cn_blend_poses(cairn_transform *pose, const cairn_transform *other, const float *weights, int count);
