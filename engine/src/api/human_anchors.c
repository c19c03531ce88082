// The public functions of human.h for what holds a figure from outside: anchors and the upright spring.
//
// New parts are made before those that they replace are destroyed, so a call that runs out of memory leaves the old.
#include "api/defaults.h"
#include "api/human_access.h"

#define ANCHOR_FIELD(member, range) \
    { #member, offsetof(cairn_anchor_def, member), FIELD_FLOAT, RANGE_##range }

static const field anchor_fields[] = {ANCHOR_FIELD(hertz, POSITIVE_RATE),
                                      ANCHOR_FIELD(damping_ratio, RATE),
                                      ANCHOR_FIELD(max_force, CAP),
                                      ANCHOR_FIELD(max_torque, CAP),
                                      {0}};

/// Makes a body with no shape where a bone is, and joins the bone to it.
static void add_holder(figure *f, int role, int bone, cairn_body_def body_def, cairn_joint_type type,
                       const any_joint_def *joint_def) {
    figure_part *part = &f->roster.parts[role];
    part->body = ON_PART(f, 0, WORLD_CREATE_BODY, .body_def = body_def);
    part->joint = cn_add_joint(f, type, part->body, f->roster.parts[bone].body, joint_def);
    cn_enlist_part(f, role, (frame){VEC3_ZERO, QUAT_IDENTITY});
}

static void add_anchor(figure *f, int bone, const cairn_anchor_def *def, cairn_anchor_type type) {
    const body *b = body_at(f->w, f->roster.parts[bone].body);
    any_joint_def pull = cn_part_joint_def(CAIRN_JOINT_MOTOR);
    // At the centre of mass, the pull gives no torque.
    pull.base.local_frame_a.p = pull.base.local_frame_b.p = b->mass_data.center;
    pull.base.collide_connected = true;
    pull.motor.linear_hertz = type == CAIRN_ANCHORS_MOTOR ? def->hertz : 0.0f;
    pull.motor.angular_hertz = def->hertz;
    pull.motor.linear_damping_ratio = pull.motor.angular_damping_ratio = def->damping_ratio;
    pull.motor.max_spring_force = def->max_force;
    pull.motor.max_spring_torque = def->max_torque;

    cairn_body_def anchor = cn_part_body_def(CAIRN_BODY_KINEMATIC, *body_transform(f->w, b));
    anchor.name = "anchor";
    add_holder(f, ANCHOR_PARTS + bone, bone, anchor, CAIRN_JOINT_MOTOR, &pull);
}

static void add_anchors(figure *f, const cairn_anchor_def *def, cairn_anchor_type type) {
    for (int bone = 0; bone < f->roster.bone_count; bone++) {
        add_anchor(f, bone, def, type);
    }
}

static cairn_status create_anchors(const char *call, cairn_human_id id, const cairn_anchor_def *given,
                                   cairn_anchor_type type) {
    figure f;
    cairn_anchor_def def;
    if (cn_open_figure(&f, call, id, TO_CHANGE | WHOLE) &&
        passes(&f, cn_accept_anchor_def(given, &def) ? cn_validate_fields(anchor_fields, &def) : refusal())) {
        const roster old = f.roster;
        f.is_rehearsal = true;
        add_anchors(&f, &def, type);
        cn_end_rehearsal(&f);
        add_anchors(&f, &def, type);
        cn_destroy_parts(&f, f.status == CAIRN_OK ? &old : &f.roster, ANCHOR_PARTS, old.bone_count);
    }
    return cn_close_figure(&f);
}

cairn_status cairn_human_create_motor_anchors(cairn_human_id human, const cairn_anchor_def *def) {
    return create_anchors(__func__, human, def, CAIRN_ANCHORS_MOTOR);
}

cairn_status cairn_human_create_parallel_anchors(cairn_human_id human, const cairn_anchor_def *def) {
    return create_anchors(__func__, human, def, CAIRN_ANCHORS_PARALLEL);
}

cairn_status cairn_human_destroy_anchors(cairn_human_id human) {
    figure f;
    if (cn_open_figure(&f, __func__, human, TO_CHANGE)) {
        cn_destroy_parts(&f, &f.roster, ANCHOR_PARTS, f.roster.bone_count);
    }
    return cn_close_figure(&f);
}

static cairn_anchor_type anchor_type_of(const figure *f) {
    cairn_anchor_type type = CAIRN_ANCHORS_NONE;
    for (int bone = 0; bone < f->roster.bone_count; bone++) {
        uint32_t index = f->roster.parts[ANCHOR_PARTS + bone].joint;
        if (index != NONE && type != CAIRN_ANCHORS_MOTOR) {
            type = joint_at(f->w, index)->def.motor.linear_hertz > 0.0f ? CAIRN_ANCHORS_MOTOR : CAIRN_ANCHORS_PARALLEL;
        }
    }
    return type;
}

cairn_anchor_type cairn_human_get_anchor_type(cairn_human_id human) {
    figure f;
    cairn_anchor_type type = cn_open_figure(&f, __func__, human, TO_READ) ? anchor_type_of(&f) : CAIRN_ANCHORS_NONE;
    cn_close_figure(&f);
    return type;
}

cairn_body_id cairn_human_get_anchor(cairn_human_id human, cairn_bone bone) {
    return cn_get_part_body(__func__, human, ANCHOR_PARTS, bone);
}

cairn_joint_id cairn_human_get_anchor_joint(cairn_human_id human, cairn_bone bone) {
    return cn_get_part_joint(__func__, human, ANCHOR_PARTS, bone);
}

cairn_status cairn_human_set_anchor_target(cairn_human_id human, cairn_bone bone, cairn_transform target,
                                           float time_step) {
    figure f;
    if (cn_open_figure(&f, __func__, human, TO_CHANGE) && cn_check_bone(&f, bone)) {
        uint32_t anchor = f.roster.parts[ANCHOR_PARTS + (int)bone].body;
        if (anchor == NONE) {
            f.status = cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the ragdoll's %s has no anchor", cn_bone_names[bone]);
        }
        ON_PART(&f, anchor, BODY_SET_TARGET_TRANSFORM, .target = {target, time_step, true});
    }
    return cn_close_figure(&f);
}

cairn_status cairn_human_set_anchor_targets(cairn_human_id human, const cairn_transform *pose, int count,
                                            float time_step) {
    figure f;
    cairn_transform places[CAIRN_MAX_BONE_COUNT];
    if (cn_open_figure(&f, __func__, human, TO_CHANGE | WHOLE) && cn_take_pose(&f, pose, "pose", count, places)) {
        if (anchor_type_of(&f) == CAIRN_ANCHORS_NONE) {
            f.status = cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the ragdoll has no anchors; create them first");
        }
        for (int bone = 0; bone < count; bone++) {
            uint32_t anchor = f.roster.parts[ANCHOR_PARTS + bone].body;
            if (anchor != NONE) {
                ON_PART(&f, anchor, BODY_SET_TARGET_TRANSFORM, .target = {places[bone], time_step, true});
            }
        }
    }
    return cn_close_figure(&f);
}

static void add_upright_spring(figure *f, float hertz, float damping_ratio, float max_torque) {
    const figure_part *pelvis = &f->roster.parts[CAIRN_BONE_PELVIS];
    vec3 gravity = f->w->state.core.gravity;
    vec3 up = vec3_is_zero(gravity) ? (vec3){0.0f, 1.0f, 0.0f} : vec3_negate(gravity);

    any_joint_def def = cn_part_joint_def(CAIRN_JOINT_PARALLEL);
    def.base.local_frame_a.q = quat_between((vec3){0.0f, 0.0f, 1.0f}, up);
    def.base.local_frame_b.q = joint_at(f->w, pelvis->link)->def.base.local_frame_a.q;
    def.base.collide_connected = true;
    def.parallel.hertz = hertz;
    def.parallel.damping_ratio = damping_ratio;
    def.parallel.max_torque = max_torque;

    cairn_transform place = {body_transform(f->w, body_at(f->w, pelvis->body))->p, QUAT_IDENTITY};
    cairn_body_def holder = cn_part_body_def(CAIRN_BODY_STATIC, place);
    holder.name = "upright";
    add_holder(f, UPRIGHT_PART, CAIRN_BONE_PELVIS, holder, CAIRN_JOINT_PARALLEL, &def);
}

cairn_status cairn_human_align_spring(cairn_human_id human, float hertz, float damping_ratio, float max_torque) {
    figure f;
    if (cn_open_figure(&f, __func__, human, hertz == 0.0f ? TO_CHANGE : TO_CHANGE | WHOLE) &&
        passes(&f, cn_validate_number((double)hertz, RANGE_RATE, "hertz")) &&
        passes(&f, cn_validate_number((double)damping_ratio, RANGE_RATE, "damping_ratio")) &&
        passes(&f, cn_validate_number((double)max_torque, RANGE_CAP, "max_torque"))) {
        const roster old = f.roster;
        if (hertz > 0.0f) {
            f.is_rehearsal = true;
            add_upright_spring(&f, hertz, damping_ratio, max_torque);
            cn_end_rehearsal(&f);
            add_upright_spring(&f, hertz, damping_ratio, max_torque);
        }
        cn_destroy_parts(&f, f.status == CAIRN_OK ? &old : &f.roster, UPRIGHT_PART, 1);
    }
    return cn_close_figure(&f);
}

cairn_joint_id cairn_human_get_align_joint(cairn_human_id human) {
    return cn_get_part_joint(__func__, human, UPRIGHT_PART, CAIRN_BONE_PELVIS);
}
