// The six-degree-of-freedom joint: each axis free, locked or limited, with a spring and a drive.
//
// The linear axes are frame A's. A rotation is taken as a twist about one axis and a swing about the other two. The
// twist is about the cone's axis if there is a cone, else about the only angular axis that is not locked, and else
// about z. It counts whole turns when the other two are locked; a swing stays under half a turn.
//
// Lengths and forces below are angles and torques on an angular axis.
#ifndef CAIRN_SIX_DOF_JOINT_H
#define CAIRN_SIX_DOF_JOINT_H

#include "joint.h"

CAIRN_BEGIN_DECLS

typedef enum cairn_axis {
    CAIRN_AXIS_LINEAR_X = 0,
    CAIRN_AXIS_LINEAR_Y = 1,
    CAIRN_AXIS_LINEAR_Z = 2,
    CAIRN_AXIS_ANGULAR_X = 3,
    CAIRN_AXIS_ANGULAR_Y = 4,
    CAIRN_AXIS_ANGULAR_Z = 5,
} cairn_axis;

typedef enum cairn_axis_mode {
    CAIRN_AXIS_LOCKED = 0, ///< at zero; its spring and drive do nothing
    CAIRN_AXIS_LIMITED = 1,
    CAIRN_AXIS_FREE = 2,
} cairn_axis_mode;

/// A range. With no stiffness it is a hard stop, and otherwise a spring that pushes back from outside it.
typedef struct cairn_joint_limit {
    float lower, upper; ///< m, either of which may be infinite; 0
    float stiffness;    ///< N/m; 0
    float damping;      ///< N s/m; 0
} cairn_joint_limit;

/// Pushes with stiffness times the error in position, plus damping times the error in speed. With neither it is a
/// motor, which holds the target speed as far as its force allows.
typedef struct cairn_joint_drive {
    float max_force;       ///< N; 0, which turns the drive off
    float target_position; ///< m; 0
    float target_speed;    ///< m/s; 0
    float stiffness;       ///< N/m; 0
    float damping;         ///< N s/m; 0
    bool is_acceleration;  ///< the last two are for each kilogram that the axis moves; false
} cairn_joint_drive;

typedef struct cairn_joint_axis {
    cairn_axis_mode mode;    ///< CAIRN_AXIS_LOCKED
    cairn_joint_limit limit; ///< read if the axis is limited; a hard one from 0 to 0 is a lock
    float hertz;             ///< of a spring; 0 for none
    float damping_ratio;     ///< of the spring; 0
    float rest_position;     ///< m, of the spring; 0
    cairn_joint_drive drive; ///< off
} cairn_joint_axis;

/// A limit on several axes together, which are usually free on their own.
typedef struct cairn_joint_radial_limit {
    bool x, y, z;            ///< which axes; none, for no limit
    cairn_joint_limit limit; ///< on their distance or their swing
} cairn_joint_radial_limit;

typedef struct cairn_six_dof_joint_def {
    cairn_joint_def base;     ///< the bodies, the frames and all else that joints share
    cairn_joint_axis axes[6]; ///< by cairn_axis

    /// Two linear axes bound the distance from the line along the third, and three the distance from frame A's origin.
    cairn_joint_radial_limit distance_limit;
    /// Two angular axes bound the swing of the third.
    cairn_joint_radial_limit cone_limit;
} cairn_six_dof_joint_def;

/// The defaults, from which every such definition must start.
static inline cairn_six_dof_joint_def cairn_default_six_dof_joint_def(void) {
    cairn_six_dof_joint_def def;
    cairn_init_joint_def(&def.base, sizeof def, CAIRN_JOINT_SIX_DOF);
    return def;
}

/// As cairn_create_joint().
CAIRN_API cairn_joint_id cairn_create_six_dof_joint(cairn_world_id world, const cairn_six_dof_joint_def *def);

// Each reads or replaces the whole of the field that it is named for.
CAIRN_API cairn_status cairn_six_dof_joint_set_axis(cairn_joint_id joint, cairn_axis axis, cairn_joint_axis settings);
CAIRN_API cairn_joint_axis cairn_six_dof_joint_get_axis(cairn_joint_id joint, cairn_axis axis);
CAIRN_API cairn_status cairn_six_dof_joint_set_distance_limit(cairn_joint_id joint, cairn_joint_radial_limit limit);
CAIRN_API cairn_joint_radial_limit cairn_six_dof_joint_get_distance_limit(cairn_joint_id joint);
CAIRN_API cairn_status cairn_six_dof_joint_set_cone_limit(cairn_joint_id joint, cairn_joint_radial_limit limit);
CAIRN_API cairn_joint_radial_limit cairn_six_dof_joint_get_cone_limit(cairn_joint_id joint);

/// Where an axis is (m).
CAIRN_API float cairn_six_dof_joint_get_position(cairn_joint_id joint, cairn_axis axis);
/// What an axis's drive put on B at the end of the last step (N).
CAIRN_API float cairn_six_dof_joint_get_drive_force(cairn_joint_id joint, cairn_axis axis);

CAIRN_END_DECLS

#endif
