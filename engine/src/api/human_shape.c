// The public functions of human_shape.h.
#include "api/defaults.h"
#include "api/human_access.h"
#include "geometry/validate.h"

#define BONE_FIELD(member, kind, range) \
    { #member, offsetof(cairn_human_bone, member), FIELD_##kind, RANGE_##range }

static const field bone_fields[] = {
    BONE_FIELD(pivot, VECTOR, OFFSET),
    BONE_FIELD(capsule.center1, VECTOR, OFFSET),
    BONE_FIELD(capsule.center2, VECTOR, OFFSET),
    BONE_FIELD(mass, FLOAT, POSITIVE_MAGNITUDE),
    BONE_FIELD(parent_frame, ROTATION, ANY),
    BONE_FIELD(frame, ROTATION, ANY),
    BONE_FIELD(cone_angle_x, FLOAT, HALF_TURN),
    BONE_FIELD(cone_angle_y, FLOAT, HALF_TURN),
    BONE_FIELD(lower_angle, FLOAT, SIGNED_HALF_TURN),
    BONE_FIELD(upper_angle, FLOAT, UPPER_HALF_TURN),
    {0},
};

static cairn_status check_bone(cairn_human_bone *bone, bool has_joint) {
    cairn_status status = cn_validate_fields(bone_fields, bone);
    status = status == CAIRN_OK ? cn_validate_size(bone->capsule.radius, "capsule.radius") : status;
    if (status == CAIRN_OK && has_joint && !bone->is_hinge && min_f(bone->cone_angle_x, bone->cone_angle_y) == 0.0f) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "cone_angle_x and cone_angle_y must be greater than 0");
    }
    return status;
}

static cairn_status check_bones(cairn_human_shape *shape) {
    cairn_status status = CAIRN_OK;
    for (uint32_t bone = 0; bone < CAIRN_MAX_BONE_COUNT && status == CAIRN_OK; bone++) {
        cn_name_item("bones", bone);
        status = check_bone(&shape->bones[bone], bone != CAIRN_BONE_PELVIS);
    }
    cn_name_item(NULL, 0);
    return status;
}

cairn_status cn_take_human_shape(const cairn_human_shape *given, cairn_human_shape *shape) {
    return cn_require_pointer(given, "shape") && cn_accept_human_shape(given, shape) ? check_bones(shape) : refusal();
}

static bool is_bone(const char *call, cairn_bone bone) {
    cn_begin_call(call);
    return cn_validate_count((int)bone, 0, CAIRN_MAX_BONE_COUNT - 1, "bone") == CAIRN_OK;
}

int cairn_bone_get_parent(cairn_bone bone) {
    return is_bone(__func__, bone) ? cn_bone_parents[bone] : -1;
}

const char *cairn_bone_get_name(cairn_bone bone) {
    return is_bone(__func__, bone) ? cn_bone_names[bone] : "";
}

cairn_human_rig cairn_human_reference_rig(void) {
    return cn_reference_rig();
}

cairn_status cairn_human_tight_limits(cairn_human_shape *shape) {
    cn_begin_call(__func__);
    float_mode host_mode = cn_enter_float_mode();
    cairn_human_shape tight;
    cairn_status status = cn_take_human_shape(shape, &tight);
    if (status == CAIRN_OK) {
        cn_tighten_limits(&tight);
        memcpy(shape, &tight, shape->header.size);
    }
    cn_leave_float_mode(host_mode);
    return status;
}

#define RIG_FIELD(member) \
    { #member, offsetof(cairn_human_rig, member), FIELD_VECTOR, RANGE_OFFSET }

static cairn_status check_points(cairn_human_rig rig) {
    static const field ends[] = {RIG_FIELD(head_top), RIG_FIELD(left_wrist), RIG_FIELD(right_wrist),
                                 RIG_FIELD(left_toe), RIG_FIELD(right_toe),  {0}};
    cairn_status status = cn_validate_fields(ends, &rig);
    for (int bone = 0; bone < CAIRN_MAX_BONE_COUNT && status == CAIRN_OK; bone++) {
        status = cn_validate_offset(rig.pivots[bone], cn_bone_names[bone]);
    }
    return status;
}

cairn_status cairn_human_fit_shape(cairn_human_shape *shape, const cairn_human_rig *rig) {
    cn_begin_call(__func__);
    if (!cn_require_pointer(rig, "rig")) {
        return refusal();
    }
    float_mode host_mode = cn_enter_float_mode();
    cairn_human_shape fitted;
    cairn_status status = cn_take_human_shape(shape, &fitted);
    status = status == CAIRN_OK ? check_points(*rig) : status;
    status = status == CAIRN_OK ? cn_fit_shape(&fitted, rig) : status;
    status = status == CAIRN_OK ? check_bones(&fitted) : status;
    if (status == CAIRN_OK) {
        memcpy(shape, &fitted, shape->header.size);
    }
    cn_leave_float_mode(host_mode);
    return status;
}
