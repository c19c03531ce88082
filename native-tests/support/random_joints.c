#include "support/random_joints.h"

#include "command/command.h"
#include "command/joint_fields.h"

enum { MOST_JOINTS = 16 };

/// A moderate value in the range, and often its special one: zero or infinity.
static float draw_number(field_range range, test_random *random) {
    float fraction = random_between(random, 0.05f, 1);
    float sign = random_below(random, 2) ? 1.0f : -1.0f;
    bool is_special = random_below(random, 4) == 0;
    switch (range) {
    case RANGE_RATE:
        return is_special ? 0 : 4 * fraction;
    case RANGE_SIGNED_RATE:
        return 2 * sign * fraction;
    case RANGE_OFFSET:
        return sign * fraction / 2;
    case RANGE_MAGNITUDE:
        return is_special ? 0 : 2000 * fraction;
    case RANGE_CAP:
        return is_special ? INFINITY : 5000 * fraction;
    case RANGE_NEGATIVE_CAP:
        return is_special ? -INFINITY : -5000 * fraction;
    case RANGE_LOWER_END:
    case RANGE_SIGNED_HALF_TURN:
        return -fraction;
    case RANGE_UPPER_LENGTH:
        return is_special ? INFINITY : 1 + fraction;
    default:
        return fraction;
    }
}

/// Fills in every setting that the kind has, by the table that validates them.
static void draw_settings(cairn_joint_type type, any_joint_def *def, test_random *random) {
    const field *fields = cn_describe_command(WORLD_CREATE_JOINT + type)->fields;
    for (const field *f = fields + CREATION_FIELD_COUNT; f->kind != FIELD_END; f++) {
        void *value = (char *)def + f->offset;
        if (f->offset < sizeof def->base) {
            continue;
        }
        if (f->kind == FIELD_BOOL) {
            *(bool *)value = random_below(random, 2);
        } else if (f->kind == FIELD_INTEGER) {
            *(int *)value = (int)random_below(random, CAIRN_AXIS_FREE + 1);
        } else if (f->kind == FIELD_FLOAT) {
            *(float *)value = draw_number(f->range, random);
        } else if (f->kind == FIELD_VECTOR) {
            *(cairn_vec3 *)value = random_xyz(random, 1);
        } else if (CHECK_EQUAL(f->kind, FIELD_ROTATION)) {
            *(cairn_quat *)value = random_turn(random);
        }
    }
    if (type == CAIRN_JOINT_SIX_DOF) {
        cairn_joint_radial_limit *cone = &def->six_dof.cone_limit;
        cone->z = cone->x != cone->y; // for two axes or none
    }
}

static void create_joint(cairn_body_id a, cairn_body_id b, const char *name, test_random *random) {
    cairn_joint_type type = (cairn_joint_type)random_below(random, JOINT_TYPE_COUNT);
    static const size_t sizes[JOINT_TYPE_COUNT] = {
        [CAIRN_JOINT_DISTANCE] = sizeof(cairn_distance_joint_def),
        [CAIRN_JOINT_MOTOR] = sizeof(cairn_motor_joint_def),
        [CAIRN_JOINT_FILTER] = sizeof(cairn_filter_joint_def),
        [CAIRN_JOINT_PARALLEL] = sizeof(cairn_parallel_joint_def),
        [CAIRN_JOINT_PRISMATIC] = sizeof(cairn_prismatic_joint_def),
        [CAIRN_JOINT_REVOLUTE] = sizeof(cairn_revolute_joint_def),
        [CAIRN_JOINT_SPHERICAL] = sizeof(cairn_spherical_joint_def),
        [CAIRN_JOINT_WELD] = sizeof(cairn_weld_joint_def),
        [CAIRN_JOINT_WHEEL] = sizeof(cairn_wheel_joint_def),
        [CAIRN_JOINT_SIX_DOF] = sizeof(cairn_six_dof_joint_def),
        [CAIRN_JOINT_GEAR] = sizeof(cairn_gear_joint_def),
    };
    any_joint_def def;
    cairn_init_joint_def(&def.base, sizes[type], type);
    draw_settings(type, &def, random);

    cairn_transform anchor = {cairn_body_get_position(b), random_turn(random)};
    def.base.body_id_a = a;
    def.base.body_id_b = b;
    def.base.local_frame_a = cairn_body_get_local_frame(a, anchor);
    def.base.local_frame_b = cairn_body_get_local_frame(b, anchor);
    def.base.force_threshold = random_below(random, 4) == 0 ? 3000 : INFINITY;
    def.base.is_breakable = random_below(random, 2);
    def.base.collide_connected = random_below(random, 2);
    def.base.name = name;
    cairn_create_joint(cairn_body_get_world(a), &def.base);
}

/// A change that alters which rules the joint has, where its kind has one.
static cairn_status switch_rule(cairn_joint_id id, bool flag, float fraction) {
    switch (cairn_joint_get_type(id)) {
    case CAIRN_JOINT_DISTANCE:
        return cairn_distance_joint_enable_spring(id, flag);
    case CAIRN_JOINT_PRISMATIC:
        return cairn_prismatic_joint_enable_motor(id, flag);
    case CAIRN_JOINT_REVOLUTE:
        return cairn_revolute_joint_enable_limit(id, flag);
    case CAIRN_JOINT_SPHERICAL:
        return cairn_spherical_joint_enable_spring(id, flag);
    case CAIRN_JOINT_WELD:
        return cairn_weld_joint_set_angular_hertz(id, flag ? 5 * fraction : 0);
    case CAIRN_JOINT_WHEEL:
        return cairn_wheel_joint_enable_steering(id, flag);
    case CAIRN_JOINT_SIX_DOF:
        return cairn_six_dof_joint_set_axis(id, CAIRN_AXIS_ANGULAR_Z,
                                            (cairn_joint_axis){.mode = flag ? CAIRN_AXIS_FREE : CAIRN_AXIS_LOCKED});
    default:
        return cairn_joint_set_constraint_tuning(id, 30 + 30 * fraction, 2);
    }
}

static cairn_status change_joint(cairn_joint_id id, const char *name, test_random *random) {
    bool flag = random_below(random, 2);
    float fraction = random_between(random, 0.1f, 1);
    switch (random_below(random, 10)) {
    case 0:
        return cairn_destroy_joint(id, flag);
    case 1:
        return cairn_joint_wake_bodies(id);
    case 2:
        return cairn_joint_set_user_data(id, random->state);
    case 3:
        return cairn_joint_set_name(id, name);
    case 4:
        return cairn_joint_set_collide_connected(id, flag);
    case 5:
        return cairn_joint_set_torque_threshold(id, flag ? 500 * fraction : INFINITY);
    default:
        return switch_rule(id, flag, fraction);
    }
}

cairn_status make_random_joint_call(cairn_body_id a, cairn_body_id b, const char *name, test_random random) {
    cairn_joint_id joints[MOST_JOINTS];
    uint32_t count = (uint32_t)cairn_world_get_joints(cairn_body_get_world(a), joints, MOST_JOINTS);
    if (count == 0 || (count < MOST_JOINTS && random_below(&random, 3) == 0)) {
        create_joint(a, b, name, &random);
        return cairn_last_error().code;
    }
    uint32_t pick = random_below(&random, min_u32(count, MOST_JOINTS));
    return change_joint(joints[pick], name, &random);
}
