#include "fuzz/ragdoll_calls.h"

enum { MOST_RAGDOLLS = 2 };

static void create(cairn_world_id world, input *in) {
    uint32_t flags = take_byte(in);
    cairn_human_def def = cairn_default_human_def();
    cairn_transform place = take_transform(in);
    def.position = place.p;
    def.rotation = place.q;
    def.ankles = flags & 1;
    def.group_index = flags & 2 ? take_integer(in) : 0;
    def.mass = flags & 4 ? take_extreme(in) : 0;
    def.hertz = flags & 8 ? take_extreme(in) : 0;

    cairn_human_shape shape = cairn_human_reference_shape();
    cairn_human_bone *bone = &shape.bones[take_below(in, CAIRN_MAX_BONE_COUNT)];
    float *numbers[] = {&bone->pivot.x, &bone->capsule.center1.y, &bone->capsule.radius, &bone->mass,
                        &bone->frame.w, &bone->cone_angle_x,      &bone->lower_angle,    &bone->upper_angle};
    if (flags & 16) {
        float *number = numbers[take_below(in, LENGTH_OF(numbers))];
        *number = take_extreme(in);
    }
    if (flags & 32) {
        cairn_human_rig rig = cairn_human_reference_rig();
        cairn_vec3 *pivot = &rig.pivots[take_below(in, CAIRN_MAX_BONE_COUNT)];
        *pivot = take_vector(in);
        if (cairn_human_fit_shape(&shape, &rig) != CAIRN_OK) {
            return;
        }
    }
    cairn_create_human_shaped(world, &def, &shape);
}

static void change(cairn_human_id human, uint32_t kind, input *in) {
    cairn_transform pose[CAIRN_MAX_BONE_COUNT];
    int count = cairn_human_get_bone_count(human);
    if (cairn_human_get_pose(human, pose, count) != CAIRN_OK) {
        cairn_clear_error();
        cairn_destroy_human(human);
        return;
    }
    cairn_bone bone = (cairn_bone)take_below(in, CAIRN_MAX_BONE_COUNT);
    pose[bone] = take_transform(in);
    float number = take_number(in);
    cairn_anchor_def anchors = cairn_default_anchor_def();
    anchors.hertz += number;
    switch (kind) {
    case 0:
        cairn_human_set_pose(human, pose, count);
        break;
    case 1:
        cairn_human_move_toward(human, pose, count, number);
        break;
    case 2:
        cairn_human_set_joint_targets(human, pose, count);
        break;
    case 3:
        cairn_human_set_joint_target(human, bone, pose[bone].q);
        break;
    case 4:
        cairn_human_set_joint_spring_hertz(human, number);
        break;
    case 5:
        cairn_human_set_joint_friction_torque(human, number);
        break;
    case 6:
        (bone % 2 ? cairn_human_create_motor_anchors : cairn_human_create_parallel_anchors)(human, &anchors);
        break;
    case 7:
        cairn_human_set_anchor_targets(human, pose, count, number);
        break;
    case 8:
        cairn_human_destroy_anchors(human);
        break;
    case 9:
        cairn_human_align_spring(human, number, 1, INFINITY);
        break;
    default:
        cairn_destroy_human(human);
    }
}

void call_on_ragdoll(cairn_world_id world, input *in) {
    cairn_human_id humans[MOST_RAGDOLLS];
    int count = cairn_world_get_humans(world, humans, MOST_RAGDOLLS);
    uint32_t kind = take_below(in, 12);
    if (count == 0 || (kind == 11 && count < MOST_RAGDOLLS)) {
        create(world, in);
    } else {
        change(humans[count > 1 ? take_below(in, MOST_RAGDOLLS) : 0], kind, in);
    }
}
