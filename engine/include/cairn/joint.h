// What all joints share. joint_kinds.h and six_dof_joint.h have each kind's definition and accessors.
//
// A joint ties a frame on body B to a frame on body A. Positions, angles and speeds are those of frame B as seen from
// frame A. It acts while both bodies are enabled and one is dynamic, and is destroyed with either of them.
//
// A setter that changes how a joint acts wakes its bodies; one that repeats the present value does not.
#ifndef CAIRN_JOINT_H
#define CAIRN_JOINT_H

#include "ids.h"
#include "maths.h"

CAIRN_BEGIN_DECLS

typedef enum cairn_joint_type {
    CAIRN_JOINT_DISTANCE = 0,
    CAIRN_JOINT_MOTOR = 1,
    CAIRN_JOINT_FILTER = 2,
    CAIRN_JOINT_PARALLEL = 3,
    CAIRN_JOINT_PRISMATIC = 4,
    CAIRN_JOINT_REVOLUTE = 5,
    CAIRN_JOINT_SPHERICAL = 6,
    CAIRN_JOINT_WELD = 7,
    CAIRN_JOINT_WHEEL = 8,
    CAIRN_JOINT_SIX_DOF = 9,
    CAIRN_JOINT_GEAR = 10,
} cairn_joint_type;

/// The `base` of every kind's definition.
typedef struct cairn_joint_def {
    cairn_def_header header;            ///< filled in by the defaults
    cairn_body_id body_id_a, body_id_b; ///< two different bodies of the world
    cairn_frame local_frame_a;          ///< from A's origin, not its centre of mass; the identity
    cairn_frame local_frame_b;          ///< likewise on B

    /// Of the stiff spring that holds what is locked or past a limit, capped at a quarter of the sub-step rate; 60.
    float constraint_hertz;
    float constraint_damping_ratio; ///< 2

    float force_threshold;  ///< N, above which a step sends a joint event; infinity
    float torque_threshold; ///< N m, likewise; infinity
    bool is_breakable;      ///< the step that passes a threshold also destroys the joint; false
    bool collide_connected; ///< the two bodies may collide; false

    uint64_t user_data; ///< 0
    const char *name;   ///< null
} cairn_joint_def;

/// Fills the first `size` bytes of a definition of this kind with the defaults. Call cairn_default_KIND_joint_def()
/// instead.
CAIRN_API void cairn_init_joint_def(cairn_joint_def *base, size_t size, cairn_joint_type type);

/// Makes a joint of the kind whose definition `base` belongs to, and wakes its bodies.
CAIRN_API cairn_joint_id cairn_create_joint(cairn_world_id world, const cairn_joint_def *base);

/// Its bodies are woken if `wake_attached` is set.
CAIRN_API cairn_status cairn_destroy_joint(cairn_joint_id joint, bool wake_attached);

// Each writes up to `capacity` handles and returns how many there are: a world's by index, a body's newest first.
CAIRN_API int cairn_world_get_joints(cairn_world_id world, cairn_joint_id *joints, int capacity);
CAIRN_API int cairn_body_get_joints(cairn_body_id body, cairn_joint_id *joints, int capacity);

/// A frame in the world, in a body's own coordinates. Giving both bodies the same one makes a joint that moves nothing.
CAIRN_API cairn_frame cairn_body_get_local_frame(cairn_body_id body, cairn_transform world_frame);

// What it was created with, none of which can change.
CAIRN_API cairn_joint_type cairn_joint_get_type(cairn_joint_id joint);
CAIRN_API cairn_world_id cairn_joint_get_world(cairn_joint_id joint);
CAIRN_API cairn_body_id cairn_joint_get_body_a(cairn_joint_id joint);
CAIRN_API cairn_body_id cairn_joint_get_body_b(cairn_joint_id joint);

/// Wakes both of its bodies.
CAIRN_API cairn_status cairn_joint_wake_bodies(cairn_joint_id joint);

/// The force (N) that the joint put on B, along the world's axes, as the mean over the last step in which it was awake.
/// A gets the opposite.
CAIRN_API cairn_vec3 cairn_joint_get_constraint_force(cairn_joint_id joint);
/// Likewise the torque (N m), about the origin of frame B.
CAIRN_API cairn_vec3 cairn_joint_get_constraint_torque(cairn_joint_id joint);

/// How far (m) B is from where the joint's locks and limits allow it to be.
CAIRN_API float cairn_joint_get_linear_separation(cairn_joint_id joint);
/// Likewise for its rotation (radians).
CAIRN_API float cairn_joint_get_angular_separation(cairn_joint_id joint);

typedef struct cairn_constraint_tuning {
    float hertz;         ///< of the spring that holds what is locked or past a limit
    float damping_ratio; ///< of that spring
} cairn_constraint_tuning;

// The settings, as cairn_joint_def describes them.
CAIRN_API cairn_status cairn_joint_set_local_frame_a(cairn_joint_id joint, cairn_frame local_frame);
CAIRN_API cairn_frame cairn_joint_get_local_frame_a(cairn_joint_id joint);
CAIRN_API cairn_status cairn_joint_set_local_frame_b(cairn_joint_id joint, cairn_frame local_frame);
CAIRN_API cairn_frame cairn_joint_get_local_frame_b(cairn_joint_id joint);
CAIRN_API cairn_status cairn_joint_set_constraint_tuning(cairn_joint_id joint, float hertz, float damping_ratio);
CAIRN_API cairn_constraint_tuning cairn_joint_get_constraint_tuning(cairn_joint_id joint);
CAIRN_API cairn_status cairn_joint_set_force_threshold(cairn_joint_id joint, float force);
CAIRN_API float cairn_joint_get_force_threshold(cairn_joint_id joint);
CAIRN_API cairn_status cairn_joint_set_torque_threshold(cairn_joint_id joint, float torque);
CAIRN_API float cairn_joint_get_torque_threshold(cairn_joint_id joint);
CAIRN_API cairn_status cairn_joint_set_breakable(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_joint_is_breakable(cairn_joint_id joint);
CAIRN_API cairn_status cairn_joint_set_collide_connected(cairn_joint_id joint, bool flag);
CAIRN_API bool cairn_joint_get_collide_connected(cairn_joint_id joint);
CAIRN_API cairn_status cairn_joint_set_user_data(cairn_joint_id joint, uint64_t user_data);
CAIRN_API uint64_t cairn_joint_get_user_data(cairn_joint_id joint);

/// Null clears the name.
CAIRN_API cairn_status cairn_joint_set_name(cairn_joint_id joint, const char *name);
/// Writes as much of the name as fits in `capacity` bytes, with a terminator. Returns its whole length.
CAIRN_API int cairn_joint_get_name(cairn_joint_id joint, char *buffer, int capacity);

CAIRN_END_DECLS

#endif
