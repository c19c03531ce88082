// A human figure as data: its bones, their capsules and masses, and the ranges of its joints. human.h builds it.
//
// A shape is given at rest, in the figure's own coordinates. The reference figure stands on the origin with +Y up,
// faces +Z, and has its left side at +X.
#ifndef CAIRN_HUMAN_SHAPE_H
#define CAIRN_HUMAN_SHAPE_H

#include "geometry.h"

CAIRN_BEGIN_DECLS

/// A parent comes before its children.
typedef enum cairn_bone {
    CAIRN_BONE_PELVIS = 0,
    CAIRN_BONE_LOWER_SPINE = 1,
    CAIRN_BONE_UPPER_SPINE = 2,
    CAIRN_BONE_HEAD = 3, ///< with the neck
    CAIRN_BONE_LEFT_THIGH = 4,
    CAIRN_BONE_LEFT_CALF = 5,
    CAIRN_BONE_RIGHT_THIGH = 6,
    CAIRN_BONE_RIGHT_CALF = 7,
    CAIRN_BONE_LEFT_UPPER_ARM = 8,
    CAIRN_BONE_LEFT_LOWER_ARM = 9, ///< with the hand
    CAIRN_BONE_RIGHT_UPPER_ARM = 10,
    CAIRN_BONE_RIGHT_LOWER_ARM = 11,
    CAIRN_BONE_LEFT_FOOT = 12, ///< only in a figure with ankles; otherwise its capsule is on the calf
    CAIRN_BONE_RIGHT_FOOT = 13,
} cairn_bone;

#define CAIRN_BONE_COUNT 12     ///< of a figure without ankles
#define CAIRN_MAX_BONE_COUNT 14 ///< of one with them

/// The bone that this one hangs from, or -1 for the pelvis and after a refusal.
CAIRN_API int cairn_bone_get_parent(cairn_bone bone);
/// Such as "left_thigh". It lives for ever, and is empty after a refusal.
CAIRN_API const char *cairn_bone_get_name(cairn_bone bone);

/// A bone, and the joint that holds it to its parent. The pelvis has no joint, and the z axis of its `frame` is the
/// figure's up.
typedef struct cairn_human_bone {
    cairn_vec3 pivot;      ///< where the joint is, and the origin of the bone's body
    cairn_capsule capsule; ///< in the figure's coordinates
    float mass;            ///< kg

    cairn_quat parent_frame; ///< the joint's axes on the parent, with z along the hinge or the middle of the cone
    cairn_quat frame;        ///< its axes on this bone, with z along the hinge or the bone
    bool is_hinge;           ///< a revolute joint, and otherwise a spherical one
    float cone_angle_x;      ///< the swing that a spherical joint allows about x, above 0
    float cone_angle_y;      ///< likewise about y
    float lower_angle;       ///< of the hinge or of the twist, within half a turn
    float upper_angle;       ///< likewise
} cairn_human_bone;

/// Start from cairn_human_reference_shape(), and change anything.
typedef struct cairn_human_shape {
    cairn_def_header header;                      ///< filled in by the defaults
    cairn_human_bone bones[CAIRN_MAX_BONE_COUNT]; ///< by cairn_bone
} cairn_human_shape;

/// Fills the first `size` bytes of a shape with the reference figure. Call cairn_human_reference_shape() instead.
CAIRN_API void cairn_init_human_shape(cairn_human_shape *shape, size_t size);

/// An adult of 1.75 m and 75 kg with a person's ranges: shoulders that reach overhead, hips on an elliptical cone, and
/// knees and elbows that never pass straight.
static inline cairn_human_shape cairn_human_reference_shape(void) {
    cairn_human_shape shape;
    cairn_init_human_shape(&shape, sizeof shape);
    return shape;
}

/// Replaces the ranges with narrow ones about the shape's pose at rest, for a figure that keeps its outline as it
/// falls.
CAIRN_API cairn_status cairn_human_tight_limits(cairn_human_shape *shape);

/// A skeleton in its bind pose, in the coordinates that the fitted shape is to have.
typedef struct cairn_human_rig {
    cairn_vec3 pivots[CAIRN_MAX_BONE_COUNT]; ///< where each bone starts: a thigh at the hip, a foot at the ankle
    cairn_vec3 head_top;                     ///< the crown
    cairn_vec3 left_wrist, right_wrist;      ///< where the hands start
    cairn_vec3 left_toe, right_toe;          ///< the ball of the foot
} cairn_human_rig;

/// The skeleton of the reference figure.
CAIRN_API cairn_human_rig cairn_human_reference_rig(void);

/// Moves a shape's joints and bones onto a rig, which may be of any size, face any way and be in any pose. The shape's
/// skeleton must still be the reference one; its capsules, masses and ranges may have been changed.
///
/// Each capsule turns and stretches with its bone, thickness follows the figure's height, and mass follows volume.
/// A range stays where it is on the parent, so an arm bound in a T reaches as far as one bound hanging. A range that
/// would leave out the bind pose is widened to hold it. Refuses a rig with a bone of no length.
CAIRN_API cairn_status cairn_human_fit_shape(cairn_human_shape *shape, const cairn_human_rig *rig);

CAIRN_END_DECLS

#endif
