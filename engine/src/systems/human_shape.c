#include "systems/human_shape.h"

#include "collision/segment.h"
#include "systems/human_pose.h"

#include <string.h>

#define DEGREE (CAIRN_PI / 180.0f)

/// m. Bones that are nearer than this at rest would rub at the least movement.
#define CLEARANCE 0.01f

const int8_t cn_bone_parents[CAIRN_MAX_BONE_COUNT] = {
    [CAIRN_BONE_PELVIS] = -1,
    [CAIRN_BONE_LOWER_SPINE] = CAIRN_BONE_PELVIS,
    [CAIRN_BONE_UPPER_SPINE] = CAIRN_BONE_LOWER_SPINE,
    [CAIRN_BONE_HEAD] = CAIRN_BONE_UPPER_SPINE,
    [CAIRN_BONE_LEFT_THIGH] = CAIRN_BONE_PELVIS,
    [CAIRN_BONE_LEFT_CALF] = CAIRN_BONE_LEFT_THIGH,
    [CAIRN_BONE_RIGHT_THIGH] = CAIRN_BONE_PELVIS,
    [CAIRN_BONE_RIGHT_CALF] = CAIRN_BONE_RIGHT_THIGH,
    [CAIRN_BONE_LEFT_UPPER_ARM] = CAIRN_BONE_UPPER_SPINE,
    [CAIRN_BONE_LEFT_LOWER_ARM] = CAIRN_BONE_LEFT_UPPER_ARM,
    [CAIRN_BONE_RIGHT_UPPER_ARM] = CAIRN_BONE_UPPER_SPINE,
    [CAIRN_BONE_RIGHT_LOWER_ARM] = CAIRN_BONE_RIGHT_UPPER_ARM,
    [CAIRN_BONE_LEFT_FOOT] = CAIRN_BONE_LEFT_CALF,
    [CAIRN_BONE_RIGHT_FOOT] = CAIRN_BONE_RIGHT_CALF,
};

const char *const cn_bone_names[CAIRN_MAX_BONE_COUNT] = {
    "pelvis",          "lower_spine",     "upper_spine", "head",           "left_thigh",
    "left_calf",       "right_thigh",     "right_calf",  "left_upper_arm", "left_lower_arm",
    "right_upper_arm", "right_lower_arm", "left_foot",   "right_foot",
};

/// In degrees. A hinge has no cone.
typedef struct joint_range {
    float cone_x, cone_y;
    float lower, upper;
} joint_range;

/// A bone of the trunk or of the left side.
typedef struct bone_design {
    vec3 pivot;
    cairn_capsule capsule;
    float mass;
    vec3 axis;   ///< along the bone, or for a hinge the one about which it bends
    vec3 middle; ///< of the cone
    joint_range range, tight_range;
} bone_design;

typedef enum design_name {
    PELVIS,
    LOWER_SPINE,
    UPPER_SPINE,
    HEAD,
    THIGH,
    CALF,
    UPPER_ARM,
    LOWER_ARM,
    FOOT
} design_name;

// The trunk's capsules lie across it, so that a figure on its back does not roll. The arms hang 17 degrees out.
static const bone_design designs[] = {
    [PELVIS] = {.pivot = {0.0f, 0.96f, 0.0f},
                .capsule = {{-0.06f, 0.96f, 0.0f}, {0.06f, 0.96f, 0.0f}, 0.11f},
                .mass = 10.5f,
                .axis = {0.0f, 1.0f, 0.0f},
                .middle = {0.0f, 1.0f, 0.0f}},
    [LOWER_SPINE] = {.pivot = {0.0f, 1.05f, 0.0f},
                     .capsule = {{-0.04f, 1.14f, 0.0f}, {0.04f, 1.14f, 0.0f}, 0.105f},
                     .mass = 10.0f,
                     .axis = {0.0f, 1.0f, 0.0f},
                     .middle = {0.0f, 1.0f, 0.176f}, // 10 degrees forward
                     .range = {30.0f, 20.0f, -15.0f, 15.0f},
                     .tight_range = {12.0f, 10.0f, -8.0f, 8.0f}},
    [UPPER_SPINE] = {.pivot = {0.0f, 1.22f, 0.0f},
                     .capsule = {{-0.05f, 1.345f, 0.0f}, {0.05f, 1.345f, 0.0f}, 0.12f},
                     .mass = 16.0f,
                     .axis = {0.0f, 1.0f, 0.0f},
                     .middle = {0.0f, 1.0f, 0.176f},
                     .range = {25.0f, 20.0f, -25.0f, 25.0f},
                     .tight_range = {12.0f, 10.0f, -10.0f, 10.0f}},
    [HEAD] = {.pivot = {0.0f, 1.48f, 0.0f},
              .capsule = {{0.0f, 1.58f, 0.01f}, {0.0f, 1.66f, 0.01f}, 0.09f},
              .mass = 5.5f,
              .axis = {0.0f, 1.0f, 0.0f},
              .middle = {0.0f, 1.0f, 0.087f}, // 5 degrees forward
              .range = {45.0f, 35.0f, -65.0f, 65.0f},
              .tight_range = {20.0f, 15.0f, -25.0f, 25.0f}},
    [THIGH] = {.pivot = {0.09f, 0.92f, 0.0f},
               .capsule = {{0.09f, 0.86f, 0.0f}, {0.09f, 0.55f, 0.0f}, 0.075f},
               .mass = 8.5f,
               .axis = {0.0f, -1.0f, 0.0f},
               .middle = {0.139f, -0.637f, 0.759f}, // 50 degrees forward and 8 out
               .range = {70.0f, 40.0f, -40.0f, 40.0f},
               .tight_range = {25.0f, 15.0f, -10.0f, 10.0f}},
    [CALF] = {.pivot = {0.09f, 0.5f, 0.0f},
              .capsule = {{0.09f, 0.46f, 0.0f}, {0.09f, 0.12f, 0.0f}, 0.052f},
              .mass = 3.3f,
              .axis = {1.0f, 0.0f, 0.0f},
              .range = {.upper = 140.0f},
              .tight_range = {.upper = 60.0f}},
    [UPPER_ARM] = {.pivot = {0.2f, 1.42f, 0.0f},
                   .capsule = {{0.2045f, 1.4055f, 0.0f}, {0.281f, 1.159f, 0.0f}, 0.046f},
                   .mass = 2.1f,
                   .axis = {0.09f, -0.29f, 0.0f},
                   .middle = {0.8f, 0.0f, 0.6f},              // level, and as far from overhead as from hanging
                   .range = {100.0f, 100.0f, -125.0f, 80.0f}, // raising the arm in front twists it
                   .tight_range = {45.0f, 45.0f, -20.0f, 20.0f}},
    [LOWER_ARM] = {.pivot = {0.29f, 1.13f, 0.0f},
                   .capsule = {{0.299f, 1.101f, 0.0f}, {0.398f, 0.782f, 0.0f}, 0.038f},
                   .mass = 1.6f,
                   .axis = {-0.29f, -0.09f, 0.0f},
                   .range = {.upper = 145.0f},
                   .tight_range = {.upper = 70.0f}},
    [FOOT] = {.pivot = {0.09f, 0.08f, 0.0f},
              .capsule = {{0.09f, 0.04f, -0.03f}, {0.09f, 0.04f, 0.15f}, 0.04f},
              .mass = 1.0f,
              .axis = {0.0f, 0.0f, 1.0f},
              .middle = {0.0f, -0.132f, 1.0f}, // 7.5 degrees down
              .range = {42.5f, 20.0f, -20.0f, 20.0f},
              .tight_range = {15.0f, 8.0f, -8.0f, 8.0f}},
};

static const struct {
    design_name design;
    bool is_mirrored;
} layout[CAIRN_MAX_BONE_COUNT] = {
    {PELVIS, false},   {LOWER_SPINE, false}, {UPPER_SPINE, false}, {HEAD, false},      {THIGH, false},
    {CALF, false},     {THIGH, true},        {CALF, true},         {UPPER_ARM, false}, {LOWER_ARM, false},
    {UPPER_ARM, true}, {LOWER_ARM, true},    {FOOT, false},        {FOOT, true},
};

static vec3 on_side(vec3 v, bool is_mirrored) {
    return (vec3){is_mirrored ? -v.x : v.x, v.y, v.z};
}

cairn_human_rig cn_reference_rig(void) {
    const vec3 wrist = {0.3665f, 0.8835f, 0.0f};
    const vec3 toe = {0.09f, 0.02f, 0.13f};
    cairn_human_rig rig = {.head_top = {0.0f, 1.75f, 0.0f},
                           .left_wrist = wrist,
                           .right_wrist = on_side(wrist, true),
                           .left_toe = toe,
                           .right_toe = on_side(toe, true)};
    for (int i = 0; i < CAIRN_MAX_BONE_COUNT; i++) {
        rig.pivots[i] = on_side(designs[layout[i].design].pivot, layout[i].is_mirrored);
    }
    return rig;
}

static void set_range(cairn_human_bone *bone, joint_range range) {
    bone->cone_angle_x = range.cone_x * DEGREE;
    bone->cone_angle_y = range.cone_y * DEGREE;
    bone->lower_angle = range.lower * DEGREE;
    bone->upper_angle = range.upper * DEGREE;
}

static void make_bone(cairn_human_bone *bone, const bone_design *design, bool is_mirrored) {
    memset(bone, 0, sizeof *bone);
    bone->pivot = on_side(design->pivot, is_mirrored);
    bone->capsule.center1 = on_side(design->capsule.center1, is_mirrored);
    bone->capsule.center2 = on_side(design->capsule.center2, is_mirrored);
    bone->capsule.radius = design->capsule.radius;
    bone->mass = design->mass;
    bone->is_hinge = vec3_is_zero(design->middle);
    set_range(bone, design->range);

    // A mirror reverses the sense of a turn. A hinge's axis makes up for that, and otherwise the twist's range does.
    if (is_mirrored && !bone->is_hinge) {
        bone->lower_angle = -design->range.upper * DEGREE;
        bone->upper_angle = -design->range.lower * DEGREE;
    }
    vec3 axis = on_side(design->axis, is_mirrored);
    axis = bone->is_hinge && is_mirrored ? vec3_negate(axis) : axis;
    bone->frame = quat_between((vec3){0.0f, 0.0f, 1.0f}, axis);
    quat to_middle = bone->is_hinge ? QUAT_IDENTITY : quat_between(axis, on_side(design->middle, is_mirrored));
    bone->parent_frame = quat_mul(to_middle, bone->frame);
}

void cn_make_reference_shape(cairn_human_shape *shape) {
    for (int i = 0; i < CAIRN_MAX_BONE_COUNT; i++) {
        make_bone(&shape->bones[i], &designs[layout[i].design], layout[i].is_mirrored);
    }
}

void cn_admit_rest_pose(cairn_human_bone *bone) {
    vec3 angles = cn_swing_and_twist(quat_mul(quat_conjugate(bone->parent_frame), bone->frame));
    bone->lower_angle = min_f(bone->lower_angle, angles.z);
    bone->upper_angle = max_f(bone->upper_angle, angles.z);
    if (!bone->is_hinge) {
        float reach = vec3_length((vec3){angles.x / bone->cone_angle_x, angles.y / bone->cone_angle_y, 0.0f});
        bone->cone_angle_x = min_f(bone->cone_angle_x * max_f(reach, 1.0f), CAIRN_PI);
        bone->cone_angle_y = min_f(bone->cone_angle_y * max_f(reach, 1.0f), CAIRN_PI);
    }
}

void cn_tighten_limits(cairn_human_shape *shape) {
    for (int i = 1; i < CAIRN_MAX_BONE_COUNT; i++) {
        cairn_human_bone *bone = &shape->bones[i];
        joint_range range = designs[layout[i].design].tight_range;
        if (!bone->is_hinge) {
            // A knee or an elbow that has been made a ball joint takes the narrowest cone in the table.
            range = range.cone_x > 0.0f ? range : designs[FOOT].tight_range;
            bone->parent_frame = bone->frame;
        }
        set_range(bone, range);
        cn_admit_rest_pose(bone);
    }
}

static float gap_between(const cairn_capsule *a, const cairn_capsule *b) {
    segment first = segment_between(a->center1, a->center2);
    segment second = segment_between(b->center1, b->center2);
    segment_fractions at = closest_fractions(first, second);
    return vec3_length(vec3_sub(segment_point(first, at.a), segment_point(second, at.b))) - a->radius - b->radius;
}

bool cn_bones_clash(const cairn_human_shape *shape, int a, int b) {
    int first = a < b ? a : b;
    int second = a < b ? b : a;
    bool is_raised_arm =
        first == CAIRN_BONE_HEAD && (second == CAIRN_BONE_LEFT_UPPER_ARM || second == CAIRN_BONE_RIGHT_UPPER_ARM);
    return (is_hip_bone(a) && is_hip_bone(b)) || is_raised_arm ||
           gap_between(&shape->bones[a].capsule, &shape->bones[b].capsule) < CLEARANCE;
}
