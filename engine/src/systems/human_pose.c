#include "systems/human_pose.h"

#include "math/trig.h"
#include "systems/human_shape.h"

quat cn_turn_about_z(float angle) {
    return (quat){0.0f, 0.0f, cn_sin(0.5f * angle), cn_cos(0.5f * angle)};
}

/// The angle of the turn about z, within half a turn.
static float twist_of(quat q) {
    return 2.0f * cn_atan2(q.w < 0.0f ? -q.z : q.z, fabsf(q.w));
}

/// The axis times the angle, the short way round.
static vec3 rotation_vector(quat q) {
    float half_sine = vec3_length(quat_vector(q));
    float angle = 2.0f * cn_atan2(half_sine, fabsf(q.w));
    return vec3_scale(vec3_normalize_or(quat_vector(q), VEC3_ZERO), q.w < 0.0f ? -angle : angle);
}

vec3 cn_swing_and_twist(quat rotation) {
    float twist = twist_of(rotation);
    vec3 swing = rotation_vector(quat_mul(rotation, cn_turn_about_z(-twist)));
    return (vec3){swing.x, swing.y, twist};
}

/// Turns the short way at a steady rate.
static quat slerp(quat from, quat to, float fraction) {
    vec3 turn = vec3_scale(rotation_vector(quat_mul(quat_conjugate(from), to)), fraction);
    float half_angle = 0.5f * vec3_length(turn);
    vec3 axis = vec3_scale(vec3_normalize_or(turn, VEC3_ZERO), cn_sin(half_angle));
    return quat_mul(from, (quat){axis.x, axis.y, axis.z, cn_cos(half_angle)});
}

void cn_chain_pose(const frame *frames, cairn_transform *pose, int count) {
    for (int i = 1; i < count; i++) {
        const cairn_transform *parent = &pose[cn_bone_parents[i]];
        pose[i].p = transform_apply(parent, frames[i].p);
        pose[i].q = quat_normalize(quat_mul(parent->q, frames[i].q));
    }
}

void cn_blend_poses(cairn_transform *pose, const cairn_transform *other, const float *weights, int count) {
    frame frames[CAIRN_MAX_BONE_COUNT];
    for (int i = 1; i < count; i++) {
        frame from = transform_relative(&pose[cn_bone_parents[i]], &pose[i]);
        frame to = transform_relative(&other[cn_bone_parents[i]], &other[i]);
        frames[i] = (frame){vec3_lerp(from.p, to.p, weights[i]), slerp(from.q, to.q, weights[i])};
    }
    // In doubles, since the two poses may be far apart.
    const double weight = (double)weights[0];
    const cairn_position from = pose[0].p;
    const cairn_position to = other[0].p;
    pose[0].p = (cairn_position){from.x + (to.x - from.x) * weight, from.y + (to.y - from.y) * weight,
                                 from.z + (to.z - from.z) * weight};
    pose[0].q = quat_normalize(slerp(pose[0].q, other[0].q, weights[0]));
    cn_chain_pose(frames, pose, count);
}
