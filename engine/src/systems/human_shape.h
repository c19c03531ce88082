// The human figure as data. All of this runs in the default floating-point mode.
#pragma once

#include "math/vector.h"

#include <cairn/human_shape.h>

#define Z_AXIS_OF(q) quat_rotate(q, (vec3){0.0f, 0.0f, 1.0f})

/// The pelvis has -1.
extern const int8_t cn_bone_parents[CAIRN_MAX_BONE_COUNT];
extern const char *const cn_bone_names[CAIRN_MAX_BONE_COUNT];

cairn_human_rig cn_reference_rig(void);
/// Leaves the header alone.
void cn_make_reference_shape(cairn_human_shape *shape);

void cn_tighten_limits(cairn_human_shape *shape);

/// Widens a joint's range as far as it takes to hold the pose at rest.
void cn_admit_rest_pose(cairn_human_bone *bone);

/// Takes a valid shape and finite points. Refuses a rig that gives some bone no direction.
cairn_status cn_fit_shape(cairn_human_shape *shape, const cairn_human_rig *rig);

/// Whether two bones that are not joined must still be kept from colliding.
bool cn_bones_clash(const cairn_human_shape *shape, int a, int b);

/// Whether a bone is one of those that a group index keeps apart.
static inline bool is_hip_bone(int bone) {
    return bone == CAIRN_BONE_LOWER_SPINE || bone == CAIRN_BONE_LEFT_THIGH || bone == CAIRN_BONE_RIGHT_THIGH;
}
