// Ragdolls. A ragdoll is a "human" in C, and a `Ragdoll` in JavaScript.
//
// A figure is ordinary bodies, shapes and joints, and any call may be used on them. What makes them a figure is one
// more body, its root, which is disabled and has an idle joint to each part. So a figure is in every snapshot, save and
// recording, and its handle holds no state. Leave the root and its joints alone.
//
// A pose is a transform in the world for each bone, by cairn_bone. A bone's body has its origin at its joint, and at
// rest has the figure's own rotation. Every `count` below is an array's length, which must be the figure's bone count.
//
// A joint may be broken or destroyed, and calls on all the joints then pass over it. While a bone is destroyed, calls
// on the whole figure are refused, except those that destroy it, its anchors or its upright spring.
#ifndef CAIRN_HUMAN_H
#define CAIRN_HUMAN_H

#include "human_shape.h"
#include "shape.h"

CAIRN_BEGIN_DECLS

typedef struct cairn_human_id {
    uint32_t index;      ///< of its slot
    uint32_t generation; ///< of that slot, which tells it from earlier objects there
    uint32_t world;      ///< which holds it
    uint32_t serial;     ///< from a counter that no restore rewinds
} cairn_human_id;

/// The key of its root.
static inline cairn_key cairn_human_key(cairn_human_id human) {
    return (cairn_key)human.generation * CAIRN_MAX_OBJECTS + human.index;
}

/// Whether two handles are of the same object.
static inline bool cairn_human_id_equals(cairn_human_id a, cairn_human_id b) {
    return a.world == b.world && a.serial == b.serial && a.index == b.index;
}

typedef struct cairn_human_def {
    cairn_def_header header;    ///< filled in by the defaults
    cairn_position position;    ///< of the shape's origin, which is between the reference figure's soles; zero
    cairn_quat rotation;        ///< identity
    cairn_vec3 linear_velocity; ///< m/s; zero
    float mass;                 ///< kg, to which the bones' masses are scaled; 0, which keeps the shape's
    float friction_torque;      ///< N m, with which each joint resists turning; 2
    float hertz;                ///< of each joint's spring, whose target starts as the pose at rest; 0, for no spring
    float damping_ratio;        ///< of that spring; 0.7
    bool ankles;                ///< the feet are bones of their own; false

    /// Joined bones never collide, nor do those that touch at rest or would clash within their ranges. Filter joints
    /// keep them apart. With an index above 0, the lower spine and the thighs share its negative as a filter group
    /// instead, which saves three joints; those bones of two figures with one index pass through each other; 0.
    int32_t group_index;

    /// The material, filter and events of every capsule. Its density is not used; null, for the default definition.
    const cairn_shape_def *shape_def;
    uint64_t user_data; ///< of every bone's body; 0
} cairn_human_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_human_def() instead.
CAIRN_API void cairn_init_human_def(cairn_human_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_human_def cairn_default_human_def(void) {
    cairn_human_def def;
    cairn_init_human_def(&def, sizeof def);
    return def;
}

// Each of these makes a figure at rest: the reference one, or one of the given shape. If memory runs out on the way,
// what was made is destroyed again.
CAIRN_API cairn_human_id cairn_create_human(cairn_world_id world, const cairn_human_def *def);
CAIRN_API cairn_human_id cairn_create_human_shaped(cairn_world_id world, const cairn_human_def *def,
                                                   const cairn_human_shape *shape);

/// Destroys all that is left of a figure, with its anchors and its upright spring.
CAIRN_API cairn_status cairn_destroy_human(cairn_human_id human);

/// Whether the handle names a live figure, whole or not. Leaves no error behind.
CAIRN_API bool cairn_human_is_valid(cairn_human_id human);

// Finding a figure, as in a loaded world. Where there is none, these two give the null handle and leave no error.
CAIRN_API cairn_human_id cairn_world_get_human(cairn_world_id world, cairn_key key);
/// The figure of which this body is a bone, an anchor or the root.
CAIRN_API cairn_human_id cairn_body_get_human(cairn_body_id body);
/// Writes up to `capacity` handles, in index order, and returns how many there are.
CAIRN_API int cairn_world_get_humans(cairn_world_id world, cairn_human_id *humans, int capacity);

// Its parts. One that is destroyed or was never made is the null handle, with no error.

/// CAIRN_BONE_COUNT, or with ankles CAIRN_MAX_BONE_COUNT.
CAIRN_API int cairn_human_get_bone_count(cairn_human_id human);
/// The bone's body.
CAIRN_API cairn_body_id cairn_human_get_bone(cairn_human_id human, cairn_bone bone);
/// The joint from the bone's parent, A, to the bone, B.
CAIRN_API cairn_joint_id cairn_human_get_joint(cairn_human_id human, cairn_bone bone);

// Poses.

/// Writes where each bone is now.
CAIRN_API cairn_status cairn_human_get_pose(cairn_human_id human, cairn_transform *pose, int count);

/// Teleports the bones, keeping their velocities. Anchors go with them, and stop.
CAIRN_API cairn_status cairn_human_set_pose(cairn_human_id human, const cairn_transform *pose, int count);

/// Gives each bone the velocities that reach its place in `pose` in `time_step` seconds, and wakes it. After
/// cairn_human_set_pose(), this hands over an animation's momentum.
CAIRN_API cairn_status cairn_human_move_toward(cairn_human_id human, const cairn_transform *pose, int count,
                                               float time_step);

/// Works out the pose in which the pelvis is at `position` and each bone is turned from rest by its rotation, relative
/// to its parent. The pelvis's rotation is in the world.
CAIRN_API cairn_status cairn_human_compute_pose(cairn_human_id human, cairn_position position,
                                                const cairn_quat *rotations, cairn_transform *pose, int count);

/// Blends each bone from an animated pose, at a weight of 0, to the simulated one, at 1. Bones are blended relative to
/// their parents, so the result stays joined whatever the weights. `blended` may be `animated`.
CAIRN_API cairn_status cairn_human_blend_pose(cairn_human_id human, const cairn_transform *animated,
                                              const float *weights, cairn_transform *blended, int count);

// The pose drive, as cairn_human_def describes it. A setter acts on every joint, and a getter reads the first that is
// left. A spring's frequency is that of its two bones alone, so one that carries a limb or the trunk acts slower.
CAIRN_API cairn_status cairn_human_set_joint_friction_torque(cairn_human_id human, float torque);
CAIRN_API float cairn_human_get_joint_friction_torque(cairn_human_id human);
CAIRN_API cairn_status cairn_human_set_joint_spring_hertz(cairn_human_id human, float hertz);
CAIRN_API float cairn_human_get_joint_spring_hertz(cairn_human_id human);
CAIRN_API cairn_status cairn_human_set_joint_damping_ratio(cairn_human_id human, float ratio);
CAIRN_API float cairn_human_get_joint_damping_ratio(cairn_human_id human);

/// Aims one joint's spring at a rotation from rest, relative to the parent. A hinge takes the part about its axis.
/// Refuses a bone that has no joint.
CAIRN_API cairn_status cairn_human_set_joint_target(cairn_human_id human, cairn_bone bone, cairn_quat rotation);
/// The rotation from rest at which one joint's spring aims.
CAIRN_API cairn_quat cairn_human_get_joint_target(cairn_human_id human, cairn_bone bone);

/// Aims every joint's spring at a pose. Only the bones' rotations relative to each other count.
CAIRN_API cairn_status cairn_human_set_joint_targets(cairn_human_id human, const cairn_transform *pose, int count);

// Anchors: a kinematic body for each bone, which pulls it along by a motor joint while the world pushes back.

typedef struct cairn_anchor_def {
    cairn_def_header header; ///< filled in by the defaults
    float hertz;             ///< of each bone on its anchor, above 0; 5
    float damping_ratio;     ///< 1
    float max_force;         ///< N, on each bone; infinity
    float max_torque;        ///< N m, on each bone; infinity
} cairn_anchor_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_anchor_def() instead.
CAIRN_API void cairn_init_anchor_def(cairn_anchor_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_anchor_def cairn_default_anchor_def(void) {
    cairn_anchor_def def;
    cairn_init_anchor_def(&def, sizeof def);
    return def;
}

typedef enum cairn_anchor_type {
    CAIRN_ANCHORS_NONE = 0,
    CAIRN_ANCHORS_MOTOR = 1,    ///< they drive position and rotation
    CAIRN_ANCHORS_PARALLEL = 2, ///< they drive rotation alone, so the figure falls and keeps its shape
} cairn_anchor_type;

// Each of these puts an anchor where each bone now is, in place of any that the figure had.
CAIRN_API cairn_status cairn_human_create_motor_anchors(cairn_human_id human, const cairn_anchor_def *def);
CAIRN_API cairn_status cairn_human_create_parallel_anchors(cairn_human_id human, const cairn_anchor_def *def);

/// Lets the figure go, and wakes it. Does nothing if it has no anchors.
CAIRN_API cairn_status cairn_human_destroy_anchors(cairn_human_id human);

/// Which kind of anchors it has, if any.
CAIRN_API cairn_anchor_type cairn_human_get_anchor_type(cairn_human_id human);
/// The kinematic body that pulls a bone.
CAIRN_API cairn_body_id cairn_human_get_anchor(cairn_human_id human, cairn_bone bone);
/// The motor joint from the anchor, A, to the bone, B. Tune it or destroy it to weaken or free one bone.
CAIRN_API cairn_joint_id cairn_human_get_anchor_joint(cairn_human_id human, cairn_bone bone);

/// Gives an anchor the velocities that reach `target` in `time_step` seconds. Like any kinematic body it keeps them, so
/// call this before every step. Refuses a bone that has no anchor.
CAIRN_API cairn_status cairn_human_set_anchor_target(cairn_human_id human, cairn_bone bone, cairn_transform target,
                                                     float time_step);
/// Likewise for all the anchors. Refuses a figure that has none.
CAIRN_API cairn_status cairn_human_set_anchor_targets(cairn_human_id human, const cairn_transform *pose, int count,
                                                      float time_step);

// The upright spring.

/// Springs the pelvis upright, which is against the world's present gravity or else along +Y, and leaves it free to
/// face any way. The frequency is that of the pelvis alone, and 0 removes the spring. `max_torque` may be infinite.
CAIRN_API cairn_status cairn_human_align_spring(cairn_human_id human, float hertz, float damping_ratio,
                                                float max_torque);
/// The parallel joint that does so.
CAIRN_API cairn_joint_id cairn_human_get_align_joint(cairn_human_id human);

CAIRN_END_DECLS

#endif
