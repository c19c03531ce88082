// Two awkward bodies to test a joint between: turned any way, with unequal moments of inertia, and with their centres
// of mass away from both their origins and the joint.
#pragma once

#include "math/vector.h"
#include "state/joint_records.h"
#include "support/scene.h"

typedef enum rig_mounting { A_IS_STATIC, B_IS_STATIC, BOTH_ARE_DYNAMIC, MOUNTING_COUNT } rig_mounting;

typedef struct rig {
    cairn_world_id world;
    rig_mounting mounting;
    cairn_body_id bodies[2];
    cairn_frame frames[2]; ///< on each body; they start at the same place
    cairn_joint_id joint;
} rig;

/// Sets the test's context, too.
#define FOR_EACH_MOUNTING(mounting, name) \
    for (rig_mounting mounting = 0;       \
         (mounting) < MOUNTING_COUNT && (test_context("%s, mounting %d", name, mounting), 1); (mounting)++)

#define FOR_EACH_KIND(type) for (cairn_joint_type type = 0; (int)(type) < JOINT_TYPE_COUNT; (type)++)

extern const char *const JOINT_NAMES[JOINT_TYPE_COUNT];

/// Adds the two bodies, which never sleep, and no joint yet.
rig add_rig(cairn_world_id world, rig_mounting mounting, cairn_position place, uint64_t seed);
/// In a world of its own, without gravity.
rig create_rig(rig_mounting mounting);

any_joint_def default_joint_def(cairn_joint_type type);
/// A definition with each of its kind's limits, springs and motors on or off at random, and moderate values.
any_joint_def random_joint_def(cairn_joint_type type, test_random *random);

/// Gives the definition the rig's bodies and frames, and makes the joint.
cairn_joint_id join_rig(rig *r, any_joint_def def);
/// Makes a joint whose frames are both at one place in the world.
cairn_joint_id join_at(cairn_body_id a, cairn_body_id b, cairn_position place, cairn_quat rotation, any_joint_def def);

cairn_transform frame_in_world(const rig *r, int side);
/// Frame B as seen from frame A.
cairn_frame relative_frame(const rig *r);
/// Teleports a dynamic body so that this is so.
void set_relative_frame(const rig *r, cairn_frame relative);

/// The body whose motion shows the joint's force: B if it is dynamic.
static inline int moving_side(const rig *r) {
    return r->mounting != B_IS_STATIC;
}

/// For the next step, puts a force at frame B's origin and a torque on B, and the opposite on A. Both are in frame A.
void load_rig(const rig *r, cairn_vec3 force, cairn_vec3 torque);
/// Damps both bodies, and runs them under such a load until they have settled.
void settle_under_load(const rig *r, cairn_vec3 force, cairn_vec3 torque);

// The joint's reported force and torque, in frame A.
cairn_vec3 force_in_frame(const rig *r);
cairn_vec3 torque_in_frame(const rig *r);

cairn_vec3 momentum_of(cairn_body_id body);
cairn_vec3 angular_momentum_of(cairn_body_id body, cairn_position about);
double kinetic_energy_of(cairn_body_id body);

/// x, y or z for 0 to 2, and again for 3 to 5.
static inline cairn_vec3 along(int axis, float length) {
    return xyz(axis % 3 == 0 ? length : 0, axis % 3 == 1 ? length : 0, axis % 3 == 2 ? length : 0);
}

static inline cairn_quat turn_about(int axis, float angle) {
    return cairn_quat_from_axis_angle(along(axis, 1), angle);
}

/// Of the shortest turn from one rotation to another.
double angle_between(cairn_quat a, cairn_quat b);

#define CHECK_VECTOR(actual, expected, tolerance) CHECK_XYZ(actual, (expected).x, (expected).y, (expected).z, tolerance)
