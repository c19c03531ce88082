// Fitting a shape to a rig.
//
// Each bone gets a turn that takes it from the reference skeleton to the rig's. Points fix its direction but not its
// roll, which comes from the hips or the shoulders for the trunk, from a bent knee or elbow for the bone above it, and
// otherwise from its parent.
#include "base/error.h"
#include "math/trig.h"
#include "systems/human_pose.h"
#include "systems/human_shape.h"

/// m
#define SHORTEST_BONE 1e-3f

/// The sine of the least bend that shows which way a knee or an elbow faces, about 20 degrees.
#define CLEAR_BEND 0.35f

/// The point at which a bone ends.
static vec3 end_of(const cairn_human_rig *rig, int bone) {
    switch (bone) {
    case CAIRN_BONE_HEAD:
        return rig->head_top;
    case CAIRN_BONE_LEFT_CALF:
        return rig->pivots[CAIRN_BONE_LEFT_FOOT];
    case CAIRN_BONE_RIGHT_CALF:
        return rig->pivots[CAIRN_BONE_RIGHT_FOOT];
    case CAIRN_BONE_LEFT_LOWER_ARM:
        return rig->left_wrist;
    case CAIRN_BONE_RIGHT_LOWER_ARM:
        return rig->right_wrist;
    case CAIRN_BONE_LEFT_FOOT:
        return rig->left_toe;
    case CAIRN_BONE_RIGHT_FOOT:
        return rig->right_toe;
    default:
        return rig->pivots[bone + 1];
    }
}

static vec3 across(const cairn_human_rig *rig, int left, int right) {
    return vec3_sub(rig->pivots[left], rig->pivots[right]);
}

/// Rigs put the pelvis's own pivot anywhere, so that bone is measured from between the hips.
static vec3 start_of(const cairn_human_rig *rig, int bone) {
    vec3 hips = vec3_lerp(rig->pivots[CAIRN_BONE_LEFT_THIGH], rig->pivots[CAIRN_BONE_RIGHT_THIGH], 0.5f);
    return bone == CAIRN_BONE_PELVIS ? hips : rig->pivots[bone];
}

static vec3 span_of(const cairn_human_rig *rig, int bone) {
    return vec3_sub(end_of(rig, bone), start_of(rig, bone));
}

/// The length of the trunk, the head and a leg, which no pose changes.
static float stature_of(const cairn_human_rig *rig) {
    float stature = 0.0f;
    for (int bone = 0; bone <= CAIRN_BONE_RIGHT_CALF; bone++) {
        stature += vec3_length(span_of(rig, bone)) * (bone <= CAIRN_BONE_HEAD ? 1.0f : 0.5f);
    }
    return stature;
}

/// The turn about a unit axis that brings `from` nearest to `to`.
static quat turn_about(vec3 axis, vec3 from, vec3 to) {
    float cosine = vec3_dot(from, to) - vec3_dot(from, axis) * vec3_dot(to, axis);
    float half_angle = 0.5f * cn_atan2(vec3_dot(vec3_cross(from, to), axis), cosine);
    vec3 vector = vec3_scale(axis, cn_sin(half_angle));
    return (quat){vector.x, vector.y, vector.z, cn_cos(half_angle)};
}

typedef struct fitting {
    const cairn_human_shape *shape;
    const cairn_human_rig *from, *to;
    quat turns[CAIRN_MAX_BONE_COUNT];
} fitting;

static bool is_above_hinge(const fitting *f, int bone) {
    return bone + 1 < CAIRN_BONE_COUNT && cn_bone_parents[bone + 1] == bone && f->shape->bones[bone + 1].is_hinge;
}

static quat find_turn(const fitting *f, int bone) {
    quat turn = bone == CAIRN_BONE_PELVIS ? QUAT_IDENTITY : f->turns[cn_bone_parents[bone]];
    vec3 direction = vec3_direction(span_of(f->to, bone));
    turn = quat_mul(quat_between(quat_rotate(turn, span_of(f->from, bone)), direction), turn);

    vec3 side = VEC3_ZERO;
    vec3 wanted_side = VEC3_ZERO;
    if (bone == CAIRN_BONE_PELVIS || bone == CAIRN_BONE_UPPER_SPINE) {
        int left = bone == CAIRN_BONE_PELVIS ? CAIRN_BONE_LEFT_THIGH : CAIRN_BONE_LEFT_UPPER_ARM;
        side = across(f->from, left, left + 2);
        wanted_side = across(f->to, left, left + 2);
    } else if (is_above_hinge(f, bone)) {
        side = Z_AXIS_OF(f->shape->bones[bone + 1].parent_frame);
        wanted_side = vec3_cross(direction, vec3_direction(span_of(f->to, bone + 1)));
        wanted_side = vec3_length(wanted_side) > CLEAR_BEND ? wanted_side : VEC3_ZERO;
    }
    if (!vec3_is_zero(wanted_side)) {
        turn = quat_mul(turn_about(direction, quat_rotate(turn, side), wanted_side), turn);
    }
    return quat_normalize(turn);
}

/// Where a point on a bone goes.
static vec3 carry(const fitting *f, int bone, vec3 point, float stretch, float girth) {
    vec3 direction = vec3_direction(span_of(f->from, bone));
    vec3 offset = vec3_sub(point, start_of(f->from, bone));
    offset = vec3_add_scaled(vec3_scale(offset, girth), direction, vec3_dot(offset, direction) * (stretch - girth));
    return vec3_add(start_of(f->to, bone), quat_rotate(f->turns[bone], offset));
}

/// Over pi.
static float volume_of(const cairn_capsule *capsule) {
    float length = vec3_length(vec3_sub(capsule->center2, capsule->center1));
    return capsule->radius * capsule->radius * (length + capsule->radius * (4.0f / 3.0f));
}

static cairn_human_bone fit_bone(const fitting *f, int index, float girth) {
    const cairn_human_bone *given = &f->shape->bones[index];
    cairn_human_bone bone = *given;
    float stretch = vec3_length(span_of(f->to, index)) / vec3_length(span_of(f->from, index));
    bone.pivot = f->to->pivots[index];
    bone.capsule =
        (cairn_capsule){carry(f, index, given->capsule.center1, stretch, girth),
                        carry(f, index, given->capsule.center2, stretch, girth), given->capsule.radius * girth};
    bone.mass = given->mass * (volume_of(&bone.capsule) / volume_of(&given->capsule));
    bone.frame = quat_normalize(quat_mul(f->turns[index], given->frame));
    if (index == CAIRN_BONE_PELVIS) {
        bone.parent_frame = bone.frame;
        return bone;
    }
    bone.parent_frame = quat_normalize(quat_mul(f->turns[cn_bone_parents[index]], given->parent_frame));
    if (bone.is_hinge) {
        // A bone may lean out of its hinge's plane, but the two frames must share the axis.
        float bend = cn_swing_and_twist(quat_mul(quat_conjugate(bone.parent_frame), bone.frame)).z;
        bone.frame = quat_mul(bone.parent_frame, cn_turn_about_z(bend));
    }
    cn_admit_rest_pose(&bone);
    return bone;
}

static cairn_status check_rig(const cairn_human_rig *rig) {
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
        float length = vec3_length(span_of(rig, bone));
        if (length < SHORTEST_BONE) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the rig's %s must be at least %g m long, got %g",
                             cn_bone_names[bone], (double)SHORTEST_BONE, (double)length);
        }
    }
    vec3 hips = across(rig, CAIRN_BONE_LEFT_THIGH, CAIRN_BONE_RIGHT_THIGH);
    if (vec3_length(vec3_cross(hips, vec3_direction(span_of(rig, CAIRN_BONE_PELVIS)))) < SHORTEST_BONE) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the rig's thighs must start on either side of its spine");
    }
    return CAIRN_OK;
}

cairn_status cn_fit_shape(cairn_human_shape *shape, const cairn_human_rig *rig) {
    const cairn_human_rig reference = cn_reference_rig();
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
        if (vec3_length(vec3_sub(shape->bones[bone].pivot, reference.pivots[bone])) > SHORTEST_BONE) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                             "the shape's %s has left the reference skeleton; fit a shape only once",
                             cn_bone_names[bone]);
        }
    }
    cairn_status status = check_rig(rig);
    if (status != CAIRN_OK) {
        return status;
    }
    fitting f = {.shape = shape, .from = &reference, .to = rig};
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
        f.turns[bone] = find_turn(&f, bone);
    }
    float girth = stature_of(rig) / stature_of(&reference);
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT; bone++) {
        shape->bones[bone] = fit_bone(&f, bone, girth);
    }
    return CAIRN_OK;
}
