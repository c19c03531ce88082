// The public functions of human.h for poses and the pose drive.
#include "systems/human_pose.h"
#include "api/human_access.h"
#include "geometry/validate.h"

static void read_pose(const figure *f, cairn_transform *pose) {
    for (int bone = 0; bone < f->roster.bone_count; bone++) {
        pose[bone] = *body_transform(f->w, body_at(f->w, f->roster.parts[bone].body));
    }
}

cairn_status cairn_human_get_pose(cairn_human_id human, cairn_transform *pose, int count) {
    figure f;
    if (cn_open_figure(&f, __func__, human, WHOLE) && cn_check_bone_array(&f, pose, "pose", count)) {
        read_pose(&f, pose);
    }
    return cn_close_figure(&f);
}

cairn_status cairn_human_set_pose(cairn_human_id human, const cairn_transform *pose, int count) {
    figure f;
    cairn_transform places[CAIRN_MAX_BONE_COUNT];
    if (cn_open_figure(&f, __func__, human, TO_CHANGE | WHOLE) && cn_take_pose(&f, pose, "pose", count, places)) {
        for (int bone = 0; bone < count; bone++) {
            ON_PART(&f, f.roster.parts[bone].body, BODY_SET_TRANSFORM, .transform = places[bone]);
            uint32_t anchor = f.roster.parts[ANCHOR_PARTS + bone].body;
            if (anchor != NONE) {
                ON_PART(&f, anchor, BODY_SET_TRANSFORM, .transform = places[bone]);
                ON_PART(&f, anchor, BODY_SET_LINEAR_VELOCITY, .vector = VEC3_ZERO);
                ON_PART(&f, anchor, BODY_SET_ANGULAR_VELOCITY, .vector = VEC3_ZERO);
            }
        }
    }
    return cn_close_figure(&f);
}

cairn_status cairn_human_move_toward(cairn_human_id human, const cairn_transform *pose, int count, float time_step) {
    figure f;
    cairn_transform places[CAIRN_MAX_BONE_COUNT];
    if (cn_open_figure(&f, __func__, human, TO_CHANGE | WHOLE) && cn_take_pose(&f, pose, "pose", count, places)) {
        for (int bone = 0; bone < count; bone++) {
            ON_PART(&f, f.roster.parts[bone].body, BODY_SET_TARGET_TRANSFORM,
                    .target = {places[bone], time_step, true});
        }
    }
    return cn_close_figure(&f);
}

cairn_status cairn_human_compute_pose(cairn_human_id human, cairn_position position, const cairn_quat *rotations,
                                      cairn_transform *pose, int count) {
    figure f;
    if (cn_open_figure(&f, __func__, human, WHOLE) && cn_check_bone_array(&f, rotations, "rotations", count) &&
        cn_check_bone_array(&f, pose, "pose", count) &&
        passes(&f, cn_validate_triple(position, RANGE_COORDINATE, "position"))) {
        frame frames[CAIRN_MAX_BONE_COUNT] = {0};
        for (int bone = 0; bone < count && f.status == CAIRN_OK; bone++) {
            frames[bone] = (frame){joint_at(f.w, f.roster.parts[bone].link)->def.base.local_frame_a.p, rotations[bone]};
            cn_name_item("rotations", (uint32_t)bone);
            f.status = cn_validate_rotation(&frames[bone].q, "rotation");
        }
        cn_name_item(NULL, 0);
        if (f.status == CAIRN_OK) {
            pose[0] = (cairn_transform){position, frames[0].q};
            cn_chain_pose(frames, pose, count);
        }
    }
    return cn_close_figure(&f);
}

static bool check_weights(figure *f, const float *weights, int count) {
    cn_check_bone_array(f, weights, "weights", count);
    for (int bone = 0; bone < count && f->status == CAIRN_OK; bone++) {
        cn_name_item("weights", (uint32_t)bone);
        f->status = cn_validate_number((double)weights[bone], RANGE_FRACTION, "weight");
    }
    cn_name_item(NULL, 0);
    return f->status == CAIRN_OK;
}

cairn_status cairn_human_blend_pose(cairn_human_id human, const cairn_transform *animated, const float *weights,
                                    cairn_transform *blended, int count) {
    figure f;
    cairn_transform pose[CAIRN_MAX_BONE_COUNT];
    if (cn_open_figure(&f, __func__, human, WHOLE) && cn_take_pose(&f, animated, "animated", count, pose) &&
        check_weights(&f, weights, count) && cn_check_bone_array(&f, blended, "blended", count)) {
        cairn_transform simulated[CAIRN_MAX_BONE_COUNT];
        read_pose(&f, simulated);
        cn_blend_poses(pose, simulated, weights, count);
        memcpy(blended, pose, (size_t)count * sizeof *pose);
    }
    return cn_close_figure(&f);
}

/// The command that gives a joint the settings that it has.
static command configuration_of(const figure *f, uint32_t joint_index) {
    const joint *j = joint_at(f->w, joint_index);
    command c = {.number = JOINT_CONFIGURE + j->type, .target = joint_index};
    memcpy(&c.arguments.joint.def, &j->def, sizeof j->def);
    return c;
}

/// A number that both kinds of joint have.
typedef struct drive_setting {
    const char *name;
    field_range range;
    size_t in_hinge, in_ball;
} drive_setting;

#define DRIVE_SETTING(name, range, member) \
    { name, range, offsetof(any_joint_def, revolute.member), offsetof(any_joint_def, spherical.member) }

static const drive_setting friction = DRIVE_SETTING("torque", RANGE_CAP, max_motor_torque);
static const drive_setting frequency = DRIVE_SETTING("hertz", RANGE_RATE, hertz);
static const drive_setting damping = DRIVE_SETTING("ratio", RANGE_RATE, damping_ratio);

static size_t offset_in(const figure *f, uint32_t joint_index, const drive_setting *setting) {
    return joint_at(f->w, joint_index)->type == CAIRN_JOINT_REVOLUTE ? setting->in_hinge : setting->in_ball;
}

static cairn_status set_on_joints(const char *call, cairn_human_id id, const drive_setting *setting, float value) {
    figure f;
    if (cn_open_figure(&f, call, id, TO_CHANGE | WHOLE) &&
        passes(&f, cn_validate_number((double)value, setting->range, setting->name))) {
        for (int bone = 1; bone < f.roster.bone_count; bone++) {
            uint32_t index = f.roster.parts[bone].joint;
            if (index != NONE) {
                command c = configuration_of(&f, index);
                memcpy((char *)&c.arguments.joint.def + offset_in(&f, index, setting), &value, sizeof value);
                cn_figure_submit(&f, &c);
            }
        }
    }
    return cn_close_figure(&f);
}

static float get_from_joints(const char *call, cairn_human_id id, const drive_setting *setting) {
    figure f;
    float value = 0.0f;
    bool is_open = cn_open_figure(&f, call, id, WHOLE);
    for (int bone = 1; is_open && bone < f.roster.bone_count; bone++) {
        uint32_t index = f.roster.parts[bone].joint;
        if (index != NONE) {
            memcpy(&value, (const char *)&joint_at(f.w, index)->def + offset_in(&f, index, setting), sizeof value);
            break;
        }
    }
    cn_close_figure(&f);
    return value;
}

cairn_status cairn_human_set_joint_friction_torque(cairn_human_id human, float torque) {
    return set_on_joints(__func__, human, &friction, torque);
}

float cairn_human_get_joint_friction_torque(cairn_human_id human) {
    return get_from_joints(__func__, human, &friction);
}

cairn_status cairn_human_set_joint_spring_hertz(cairn_human_id human, float hertz) {
    return set_on_joints(__func__, human, &frequency, hertz);
}

float cairn_human_get_joint_spring_hertz(cairn_human_id human) {
    return get_from_joints(__func__, human, &frequency);
}

cairn_status cairn_human_set_joint_damping_ratio(cairn_human_id human, float ratio) {
    return set_on_joints(__func__, human, &damping, ratio);
}

float cairn_human_get_joint_damping_ratio(cairn_human_id human) {
    return get_from_joints(__func__, human, &damping);
}

/// `rotation` is B's, as seen from A.
static void aim_joint(figure *f, uint32_t joint_index, quat rotation) {
    command c = configuration_of(f, joint_index);
    any_joint_def *def = &c.arguments.joint.def;
    quat target = quat_mul(quat_conjugate(def->base.local_frame_a.q), quat_mul(rotation, def->base.local_frame_b.q));
    if (joint_at(f->w, joint_index)->type == CAIRN_JOINT_REVOLUTE) {
        def->revolute.target_angle = cn_swing_and_twist(target).z;
    } else {
        def->spherical.target_rotation = target;
    }
    cn_figure_submit(f, &c);
}

static bool check_joint(figure *f, cairn_bone bone) {
    if (bone == CAIRN_BONE_PELVIS) {
        return passes(f, cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the pelvis has no joint; an anchor can turn it"));
    }
    return cn_check_bone(f, bone) &&
           (f->roster.parts[bone].joint != NONE ||
            passes(f, cn_refuse(CAIRN_ERROR_STALE_HANDLE, "the joint of the ragdoll's %s has been destroyed",
                                cn_bone_names[bone])));
}

cairn_status cairn_human_set_joint_target(cairn_human_id human, cairn_bone bone, cairn_quat rotation) {
    figure f;
    if (cn_open_figure(&f, __func__, human, TO_CHANGE) && check_joint(&f, bone) &&
        passes(&f, cn_validate_rotation(&rotation, "rotation"))) {
        aim_joint(&f, f.roster.parts[bone].joint, rotation);
    }
    return cn_close_figure(&f);
}

cairn_quat cairn_human_get_joint_target(cairn_human_id human, cairn_bone bone) {
    figure f;
    volatile quat rotation = {0};
    if (cn_open_figure(&f, __func__, human, TO_READ) && check_joint(&f, bone)) {
        const joint *j = joint_at(f.w, f.roster.parts[bone].joint);
        quat target = j->type == CAIRN_JOINT_REVOLUTE ? cn_turn_about_z(j->def.revolute.target_angle)
                                                      : j->def.spherical.target_rotation;
        rotation = quat_mul(j->def.base.local_frame_a.q, quat_mul(target, quat_conjugate(j->def.base.local_frame_b.q)));
    }
    cn_close_figure(&f);
    return rotation;
}

cairn_status cairn_human_set_joint_targets(cairn_human_id human, const cairn_transform *pose, int count) {
    figure f;
    cairn_transform places[CAIRN_MAX_BONE_COUNT];
    if (cn_open_figure(&f, __func__, human, TO_CHANGE | WHOLE) && cn_take_pose(&f, pose, "pose", count, places)) {
        for (int bone = 1; bone < count; bone++) {
            if (f.roster.parts[bone].joint != NONE) {
                quat rotation = quat_mul(quat_conjugate(places[cn_bone_parents[bone]].q), places[bone].q);
                aim_joint(&f, f.roster.parts[bone].joint, rotation);
            }
        }
    }
    return cn_close_figure(&f);
}
