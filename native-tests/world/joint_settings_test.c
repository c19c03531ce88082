// The accessors of joints: each reaches the field of the definition that it is named for, and no other.
// joint_freedom_test.c holds springs, limits and motors to physics; the targets and the rest are here.
#include "support/joint_rig.h"

#include <string.h>

/// One setter, with the getters and the fields that go with it. Only those of one type are there.
typedef struct setting {
    const char *name;
    size_t offsets[2]; ///< in any_joint_def
    cairn_status (*set_flag)(cairn_joint_id, bool);
    cairn_status (*set_number)(cairn_joint_id, float);
    cairn_status (*set_pair)(cairn_joint_id, float, float);
    cairn_status (*set_vector)(cairn_joint_id, cairn_vec3);
    bool (*get_flag)(cairn_joint_id);
    float (*get_numbers[2])(cairn_joint_id);
    cairn_vec3 (*get_vector)(cairn_joint_id);
} setting;

// clang-format off
#define FIELD(member) .name = #member, .offsets[0] = offsetof(any_joint_def, member)
#define FLAG(member, set, get) {FIELD(member), .set_flag = (set), .get_flag = (get)}
#define NUMBER(member, set, get) {FIELD(member), .set_number = (set), .get_numbers = {get}}
#define VECTOR(member, set, get) {FIELD(member), .set_vector = (set), .get_vector = (get)}
#define PAIR(low, high, set, get_low, get_high) \
    {FIELD(low), .offsets[1] = offsetof(any_joint_def, high), .set_pair = (set), .get_numbers = {get_low, get_high}}
#define LIST_OF(table) {table, LENGTH_OF(table)}
// clang-format on

static const setting SHARED[] = {
    NUMBER(base.force_threshold, cairn_joint_set_force_threshold, cairn_joint_get_force_threshold),
    NUMBER(base.torque_threshold, cairn_joint_set_torque_threshold, cairn_joint_get_torque_threshold),
    FLAG(base.is_breakable, cairn_joint_set_breakable, cairn_joint_is_breakable),
    FLAG(base.collide_connected, cairn_joint_set_collide_connected, cairn_joint_get_collide_connected),
};

static const setting DISTANCE[] = {
    NUMBER(distance.length, cairn_distance_joint_set_length, cairn_distance_joint_get_length),
    FLAG(distance.enable_spring, cairn_distance_joint_enable_spring, cairn_distance_joint_is_spring_enabled),
    NUMBER(distance.hertz, cairn_distance_joint_set_spring_hertz, cairn_distance_joint_get_spring_hertz),
    NUMBER(distance.damping_ratio, cairn_distance_joint_set_spring_damping_ratio,
           cairn_distance_joint_get_spring_damping_ratio),
    PAIR(distance.lower_spring_force, distance.upper_spring_force, cairn_distance_joint_set_spring_force_range,
         cairn_distance_joint_get_lower_spring_force, cairn_distance_joint_get_upper_spring_force),
    FLAG(distance.enable_limit, cairn_distance_joint_enable_limit, cairn_distance_joint_is_limit_enabled),
    PAIR(distance.min_length, distance.max_length, cairn_distance_joint_set_length_range,
         cairn_distance_joint_get_min_length, cairn_distance_joint_get_max_length),
    FLAG(distance.enable_motor, cairn_distance_joint_enable_motor, cairn_distance_joint_is_motor_enabled),
    NUMBER(distance.motor_speed, cairn_distance_joint_set_motor_speed, cairn_distance_joint_get_motor_speed),
    NUMBER(distance.max_motor_force, cairn_distance_joint_set_max_motor_force,
           cairn_distance_joint_get_max_motor_force),
};

static const setting MOTOR[] = {
    VECTOR(motor.linear_velocity, cairn_motor_joint_set_linear_velocity, cairn_motor_joint_get_linear_velocity),
    VECTOR(motor.angular_velocity, cairn_motor_joint_set_angular_velocity, cairn_motor_joint_get_angular_velocity),
    NUMBER(motor.max_velocity_force, cairn_motor_joint_set_max_velocity_force,
           cairn_motor_joint_get_max_velocity_force),
    NUMBER(motor.max_velocity_torque, cairn_motor_joint_set_max_velocity_torque,
           cairn_motor_joint_get_max_velocity_torque),
    NUMBER(motor.linear_hertz, cairn_motor_joint_set_linear_hertz, cairn_motor_joint_get_linear_hertz),
    NUMBER(motor.linear_damping_ratio, cairn_motor_joint_set_linear_damping_ratio,
           cairn_motor_joint_get_linear_damping_ratio),
    NUMBER(motor.max_spring_force, cairn_motor_joint_set_max_spring_force, cairn_motor_joint_get_max_spring_force),
    NUMBER(motor.angular_hertz, cairn_motor_joint_set_angular_hertz, cairn_motor_joint_get_angular_hertz),
    NUMBER(motor.angular_damping_ratio, cairn_motor_joint_set_angular_damping_ratio,
           cairn_motor_joint_get_angular_damping_ratio),
    NUMBER(motor.max_spring_torque, cairn_motor_joint_set_max_spring_torque, cairn_motor_joint_get_max_spring_torque),
};

static const setting PARALLEL[] = {
    NUMBER(parallel.hertz, cairn_parallel_joint_set_spring_hertz, cairn_parallel_joint_get_spring_hertz),
    NUMBER(parallel.damping_ratio, cairn_parallel_joint_set_spring_damping_ratio,
           cairn_parallel_joint_get_spring_damping_ratio),
    NUMBER(parallel.max_torque, cairn_parallel_joint_set_max_torque, cairn_parallel_joint_get_max_torque),
};

static const setting PRISMATIC[] = {
    FLAG(prismatic.enable_spring, cairn_prismatic_joint_enable_spring, cairn_prismatic_joint_is_spring_enabled),
    NUMBER(prismatic.hertz, cairn_prismatic_joint_set_spring_hertz, cairn_prismatic_joint_get_spring_hertz),
    NUMBER(prismatic.damping_ratio, cairn_prismatic_joint_set_spring_damping_ratio,
           cairn_prismatic_joint_get_spring_damping_ratio),
    NUMBER(prismatic.target_translation, cairn_prismatic_joint_set_target_translation,
           cairn_prismatic_joint_get_target_translation),
    FLAG(prismatic.enable_limit, cairn_prismatic_joint_enable_limit, cairn_prismatic_joint_is_limit_enabled),
    PAIR(prismatic.lower_translation, prismatic.upper_translation, cairn_prismatic_joint_set_limits,
         cairn_prismatic_joint_get_lower_limit, cairn_prismatic_joint_get_upper_limit),
    FLAG(prismatic.enable_motor, cairn_prismatic_joint_enable_motor, cairn_prismatic_joint_is_motor_enabled),
    NUMBER(prismatic.motor_speed, cairn_prismatic_joint_set_motor_speed, cairn_prismatic_joint_get_motor_speed),
    NUMBER(prismatic.max_motor_force, cairn_prismatic_joint_set_max_motor_force,
           cairn_prismatic_joint_get_max_motor_force),
};

static const setting REVOLUTE[] = {
    FLAG(revolute.enable_spring, cairn_revolute_joint_enable_spring, cairn_revolute_joint_is_spring_enabled),
    NUMBER(revolute.hertz, cairn_revolute_joint_set_spring_hertz, cairn_revolute_joint_get_spring_hertz),
    NUMBER(revolute.damping_ratio, cairn_revolute_joint_set_spring_damping_ratio,
           cairn_revolute_joint_get_spring_damping_ratio),
    NUMBER(revolute.target_angle, cairn_revolute_joint_set_target_angle, cairn_revolute_joint_get_target_angle),
    FLAG(revolute.enable_limit, cairn_revolute_joint_enable_limit, cairn_revolute_joint_is_limit_enabled),
    PAIR(revolute.lower_angle, revolute.upper_angle, cairn_revolute_joint_set_limits,
         cairn_revolute_joint_get_lower_limit, cairn_revolute_joint_get_upper_limit),
    FLAG(revolute.enable_motor, cairn_revolute_joint_enable_motor, cairn_revolute_joint_is_motor_enabled),
    NUMBER(revolute.motor_speed, cairn_revolute_joint_set_motor_speed, cairn_revolute_joint_get_motor_speed),
    NUMBER(revolute.max_motor_torque, cairn_revolute_joint_set_max_motor_torque,
           cairn_revolute_joint_get_max_motor_torque),
};

static const setting SPHERICAL[] = {
    FLAG(spherical.enable_spring, cairn_spherical_joint_enable_spring, cairn_spherical_joint_is_spring_enabled),
    NUMBER(spherical.hertz, cairn_spherical_joint_set_spring_hertz, cairn_spherical_joint_get_spring_hertz),
    NUMBER(spherical.damping_ratio, cairn_spherical_joint_set_spring_damping_ratio,
           cairn_spherical_joint_get_spring_damping_ratio),
    FLAG(spherical.enable_cone_limit, cairn_spherical_joint_enable_cone_limit,
         cairn_spherical_joint_is_cone_limit_enabled),
    NUMBER(spherical.cone_angle, cairn_spherical_joint_set_cone_limit, cairn_spherical_joint_get_cone_limit),
    PAIR(spherical.cone_angle, spherical.cone_angle_y, cairn_spherical_joint_set_cone_ellipse,
         cairn_spherical_joint_get_cone_limit, cairn_spherical_joint_get_cone_limit_y),
    VECTOR(spherical.cone_axis, cairn_spherical_joint_set_cone_axis, cairn_spherical_joint_get_cone_axis),
    FLAG(spherical.enable_twist_limit, cairn_spherical_joint_enable_twist_limit,
         cairn_spherical_joint_is_twist_limit_enabled),
    PAIR(spherical.lower_twist_angle, spherical.upper_twist_angle, cairn_spherical_joint_set_twist_limits,
         cairn_spherical_joint_get_lower_twist_limit, cairn_spherical_joint_get_upper_twist_limit),
    FLAG(spherical.enable_motor, cairn_spherical_joint_enable_motor, cairn_spherical_joint_is_motor_enabled),
    VECTOR(spherical.motor_velocity, cairn_spherical_joint_set_motor_velocity,
           cairn_spherical_joint_get_motor_velocity),
    NUMBER(spherical.max_motor_torque, cairn_spherical_joint_set_max_motor_torque,
           cairn_spherical_joint_get_max_motor_torque),
};

static const setting WELD[] = {
    NUMBER(weld.linear_hertz, cairn_weld_joint_set_linear_hertz, cairn_weld_joint_get_linear_hertz),
    NUMBER(weld.linear_damping_ratio, cairn_weld_joint_set_linear_damping_ratio,
           cairn_weld_joint_get_linear_damping_ratio),
    NUMBER(weld.angular_hertz, cairn_weld_joint_set_angular_hertz, cairn_weld_joint_get_angular_hertz),
    NUMBER(weld.angular_damping_ratio, cairn_weld_joint_set_angular_damping_ratio,
           cairn_weld_joint_get_angular_damping_ratio),
};

static const setting WHEEL[] = {
    FLAG(wheel.enable_suspension_spring, cairn_wheel_joint_enable_suspension, cairn_wheel_joint_is_suspension_enabled),
    NUMBER(wheel.suspension_hertz, cairn_wheel_joint_set_suspension_hertz, cairn_wheel_joint_get_suspension_hertz),
    NUMBER(wheel.suspension_damping_ratio, cairn_wheel_joint_set_suspension_damping_ratio,
           cairn_wheel_joint_get_suspension_damping_ratio),
    FLAG(wheel.enable_suspension_limit, cairn_wheel_joint_enable_suspension_limit,
         cairn_wheel_joint_is_suspension_limit_enabled),
    PAIR(wheel.lower_suspension_limit, wheel.upper_suspension_limit, cairn_wheel_joint_set_suspension_limits,
         cairn_wheel_joint_get_lower_suspension_limit, cairn_wheel_joint_get_upper_suspension_limit),
    FLAG(wheel.enable_spin_motor, cairn_wheel_joint_enable_spin_motor, cairn_wheel_joint_is_spin_motor_enabled),
    NUMBER(wheel.spin_speed, cairn_wheel_joint_set_spin_motor_speed, cairn_wheel_joint_get_spin_motor_speed),
    NUMBER(wheel.max_spin_torque, cairn_wheel_joint_set_max_spin_torque, cairn_wheel_joint_get_max_spin_torque),
    FLAG(wheel.enable_steering, cairn_wheel_joint_enable_steering, cairn_wheel_joint_is_steering_enabled),
    NUMBER(wheel.steering_hertz, cairn_wheel_joint_set_steering_hertz, cairn_wheel_joint_get_steering_hertz),
    NUMBER(wheel.steering_damping_ratio, cairn_wheel_joint_set_steering_damping_ratio,
           cairn_wheel_joint_get_steering_damping_ratio),
    NUMBER(wheel.target_steering_angle, cairn_wheel_joint_set_target_steering_angle,
           cairn_wheel_joint_get_target_steering_angle),
    NUMBER(wheel.max_steering_torque, cairn_wheel_joint_set_max_steering_torque,
           cairn_wheel_joint_get_max_steering_torque),
    FLAG(wheel.enable_steering_limit, cairn_wheel_joint_enable_steering_limit,
         cairn_wheel_joint_is_steering_limit_enabled),
    PAIR(wheel.lower_steering_limit, wheel.upper_steering_limit, cairn_wheel_joint_set_steering_limits,
         cairn_wheel_joint_get_lower_steering_limit, cairn_wheel_joint_get_upper_steering_limit),
};

static const setting GEAR[] = {
    NUMBER(gear.ratio, cairn_gear_joint_set_ratio, cairn_gear_joint_get_ratio),
    FLAG(gear.is_rack, cairn_gear_joint_set_rack, cairn_gear_joint_is_rack),
};

typedef struct setting_list {
    const setting *items;
    int count;
} setting_list;

static const setting_list KINDS[JOINT_TYPE_COUNT] = {
    [CAIRN_JOINT_DISTANCE] = LIST_OF(DISTANCE), [CAIRN_JOINT_MOTOR] = LIST_OF(MOTOR),
    [CAIRN_JOINT_PARALLEL] = LIST_OF(PARALLEL), [CAIRN_JOINT_PRISMATIC] = LIST_OF(PRISMATIC),
    [CAIRN_JOINT_REVOLUTE] = LIST_OF(REVOLUTE), [CAIRN_JOINT_SPHERICAL] = LIST_OF(SPHERICAL),
    [CAIRN_JOINT_WELD] = LIST_OF(WELD),         [CAIRN_JOINT_WHEEL] = LIST_OF(WHEEL),
    [CAIRN_JOINT_GEAR] = LIST_OF(GEAR),
};

static void *field_of(any_joint_def *def, const setting *s, int which) {
    return (char *)def + s->offsets[which];
}

/// Gives a definition's field a value that no other has.
static void vary(any_joint_def *def, const setting *s, int index) {
    float value = 0.2f + 0.01f * (float)index;
    if (s->set_flag) {
        bool *flag = field_of(def, s, 0);
        *flag = !*flag;
    } else if (s->set_vector) {
        *(cairn_vec3 *)field_of(def, s, 0) = index % 2 ? xyz(0, 0, -1) : xyz(0, 1, 0);
    } else if (s->set_pair) {
        bool is_pull = s->set_pair == cairn_distance_joint_set_spring_force_range;
        *(float *)field_of(def, s, 0) = is_pull ? -value : value;
        *(float *)field_of(def, s, 1) = value + 0.5f;
    } else {
        *(float *)field_of(def, s, 0) = value;
    }
}

static cairn_status set_from(cairn_joint_id joint, const setting *s, any_joint_def *def) {
    const void *value = field_of(def, s, 0);
    if (s->set_flag) {
        return s->set_flag(joint, *(const bool *)value);
    }
    if (s->set_vector) {
        return s->set_vector(joint, *(const cairn_vec3 *)value);
    }
    if (s->set_pair) {
        return s->set_pair(joint, *(const float *)value, *(const float *)field_of(def, s, 1));
    }
    return s->set_number(joint, *(const float *)value);
}

static void check_getters(cairn_joint_id joint, setting_list list, any_joint_def *def) {
    for (int index = 0; index < list.count; index++) {
        const setting *s = &list.items[index];
        test_context("%s", s->name);
        if (s->get_flag) {
            CHECK_EQUAL(s->get_flag(joint), *(bool *)field_of(def, s, 0));
        }
        if (s->get_vector) {
            CHECK_VECTOR(s->get_vector(joint), *(cairn_vec3 *)field_of(def, s, 0), 0);
        }
        for (int i = 0; i < 2 && s->get_numbers[i]; i++) {
            CHECK(s->get_numbers[i](joint) == *(float *)field_of(def, s, i));
        }
    }
}

/// Changes the settings one by one, in the joint and in the definition that it was made from.
static void change_each(cairn_joint_id joint, setting_list list, any_joint_def *def) {
    check_getters(joint, list, def);
    for (int i = 0; i < list.count; i++) {
        vary(def, &list.items[i], i);
        CHECK_OK(set_from(joint, &list.items[i], def));
        check_getters(joint, list, def);
    }
}

TEST("each setter changes its own field alone, and the joint then moves as one that was made so") {
    FOR_EACH_KIND (type) {
        any_joint_def def = default_joint_def(type);
        rig changed = create_rig(BOTH_ARE_DYNAMIC);
        change_each(join_rig(&changed, def), KINDS[type], &def);
        rig made = create_rig(BOTH_ARE_DYNAMIC);
        check_getters(join_rig(&made, def), KINDS[type], &def);

        test_context("%s", JOINT_NAMES[type]);
        for (int step = 0; step < SECOND / 4; step++) {
            load_rig(&changed, xyz(3, -2, 1), xyz(-1, 2, 3));
            load_rig(&made, xyz(3, -2, 1), xyz(-1, 2, 3));
            run(changed.world, 1);
            run(made.world, 1);
        }
        CHECK_EQUAL(cairn_world_hash(changed.world), cairn_world_hash(made.world));
        change_each(changed.joint, (setting_list)LIST_OF(SHARED), &def);
        close_world(changed.world);
        close_world(made.world);
    }
}

/// Hangs a cube at the origin, which may sleep, from a static body.
static cairn_joint_id hang_cube(cairn_world_id world, any_joint_def def) {
    cairn_body_def hook = static_at(0, 0, 0);
    cairn_body_id a = cairn_create_body(world, &hook);
    return join_at(a, add_cube(world, dynamic_at(0, 0, 0)), at(0, 0, 0), QUAT_IDENTITY, def);
}

/// A definition with every spring, limit and motor at work, so that each setting matters.
static any_joint_def busy_def(cairn_joint_type type) {
    any_joint_def def = default_joint_def(type);
    for (int i = 0; i < KINDS[type].count; i++) {
        const setting *s = &KINDS[type].items[i];
        vary(&def, s, i);
        if (s->set_flag) {
            *(bool *)field_of(&def, s, 0) = true;
        }
    }
    return def;
}

TEST("a setter wakes the bodies only if it changes something, and refuses a joint of another kind") {
    cairn_world_id world = create_space();
    cairn_joint_id other = hang_cube(world, default_joint_def(CAIRN_JOINT_FILTER));
    FOR_EACH_KIND (type) {
        for (int i = 0; i < KINDS[type].count; i++) {
            const setting *s = &KINDS[type].items[i];
            test_context("%s", s->name);
            any_joint_def def = busy_def(type);
            cairn_joint_id joint = hang_cube(world, def);
            cairn_body_id cube = cairn_joint_get_body_b(joint);
            vary(&def, s, i + 3);
            for (int repeat = 0; repeat < 2; repeat++) {
                cairn_body_set_awake(cube, false);
                CHECK_OK(set_from(joint, s, &def));
                CHECK_EQUAL(cairn_body_is_awake(cube), repeat == 0);
            }
            CHECK_OK(cairn_joint_wake_bodies(joint));
            CHECK(cairn_body_is_awake(cube));
            CHECK_REFUSED(set_from(other, s, &def), CAIRN_ERROR_INVALID_ARGUMENT, "filter");
        }
    }
    close_world(world);
}

TEST("each kind's own maker gives a joint of that kind, which knows its world and its bodies") {
    cairn_world_id world = create_space();
    cairn_body_id hub = add_cube(world, dynamic_at(0, 0, 0));
    cairn_body_id rim = add_cube(world, dynamic_at(2, 0, 0));
    any_joint_def defs[JOINT_TYPE_COUNT] = {
        {.distance = cairn_default_distance_joint_def()},   {.motor = cairn_default_motor_joint_def()},
        {.filter = cairn_default_filter_joint_def()},       {.parallel = cairn_default_parallel_joint_def()},
        {.prismatic = cairn_default_prismatic_joint_def()}, {.revolute = cairn_default_revolute_joint_def()},
        {.spherical = cairn_default_spherical_joint_def()}, {.weld = cairn_default_weld_joint_def()},
        {.wheel = cairn_default_wheel_joint_def()},         {.six_dof = cairn_default_six_dof_joint_def()},
        {.gear = cairn_default_gear_joint_def()},
    };
    FOR_EACH_KIND (type) {
        defs[type].base.body_id_a = hub;
        defs[type].base.body_id_b = rim;
        defs[type].base.user_data = 100 + type;
    }
    const cairn_joint_id joints[JOINT_TYPE_COUNT] = {
        cairn_create_distance_joint(world, &defs[CAIRN_JOINT_DISTANCE].distance),
        cairn_create_motor_joint(world, &defs[CAIRN_JOINT_MOTOR].motor),
        cairn_create_filter_joint(world, &defs[CAIRN_JOINT_FILTER].filter),
        cairn_create_parallel_joint(world, &defs[CAIRN_JOINT_PARALLEL].parallel),
        cairn_create_prismatic_joint(world, &defs[CAIRN_JOINT_PRISMATIC].prismatic),
        cairn_create_revolute_joint(world, &defs[CAIRN_JOINT_REVOLUTE].revolute),
        cairn_create_spherical_joint(world, &defs[CAIRN_JOINT_SPHERICAL].spherical),
        cairn_create_weld_joint(world, &defs[CAIRN_JOINT_WELD].weld),
        cairn_create_wheel_joint(world, &defs[CAIRN_JOINT_WHEEL].wheel),
        cairn_create_six_dof_joint(world, &defs[CAIRN_JOINT_SIX_DOF].six_dof),
        cairn_create_gear_joint(world, &defs[CAIRN_JOINT_GEAR].gear),
    };
    FOR_EACH_KIND (type) {
        cairn_joint_id joint = joints[type];
        check_getters(joint, KINDS[type], &defs[type]);
        CHECK_EQUAL(cairn_joint_get_type(joint), type);
        CHECK_EQUAL(cairn_joint_get_user_data(joint), 100 + type);
        CHECK_EQUAL(cairn_joint_get_world(joint).value, world.value);
        CHECK(cairn_body_id_equals(cairn_joint_get_body_a(joint), hub));
        CHECK(cairn_body_id_equals(cairn_joint_get_body_b(joint), rim));
    }
    close_world(world);
}

TEST("a body lists its joints newest first, and a joint keeps its name and user data") {
    rig r = create_rig(A_IS_STATIC);
    cairn_joint_id older = join_rig(&r, default_joint_def(CAIRN_JOINT_WELD));
    cairn_joint_id newer = join_rig(&r, default_joint_def(CAIRN_JOINT_MOTOR));
    cairn_joint_id listed[2] = {0};
    CHECK_EQUAL(cairn_body_get_joints(r.bodies[1], listed, 1), 2);
    CHECK(cairn_joint_id_equals(listed[0], newer) && listed[1].world == 0);
    CHECK_EQUAL(cairn_body_get_joints(r.bodies[0], listed, 2), 2);
    CHECK(cairn_joint_id_equals(listed[1], older) && !cairn_joint_id_equals(older, newer));

    char name[4];
    CHECK_OK(cairn_joint_set_name(newer, "elbow"));
    CHECK_OK(cairn_joint_set_user_data(newer, UINT64_MAX));
    CHECK(cairn_joint_get_name(newer, name, sizeof name) == 5 && strcmp(name, "elb") == 0);
    CHECK(cairn_joint_get_user_data(newer) == UINT64_MAX && cairn_joint_get_user_data(older) == 0);
    CHECK_OK(cairn_joint_set_name(newer, NULL));
    CHECK_EQUAL(cairn_joint_get_name(newer, NULL, 0), 0);
    close_world(r.world);
}

TEST("a welded body follows each of its joint's frames") {
    cairn_world_id world = create_space();
    cairn_joint_id weld = hang_cube(world, default_joint_def(CAIRN_JOINT_WELD));
    CHECK_OK(cairn_joint_set_local_frame_a(weld, (cairn_frame){{0, 0.3f, 0}, turn_about_z(0.5f)}));
    CHECK_OK(cairn_joint_set_local_frame_b(weld, (cairn_frame){{0, 0, 0.2f}, turn_about_z(0.1f)}));
    CHECK_XYZ(cairn_joint_get_local_frame_a(weld).p, 0, 0.3, 0, 1e-6);
    CHECK_XYZ(cairn_joint_get_local_frame_b(weld).p, 0, 0, 0.2, 1e-6);
    CHECK_NEAR(cairn_joint_get_local_frame_a(weld).q.z, sin(0.25), 1e-6);
    CHECK_NEAR(cairn_joint_get_local_frame_b(weld).q.z, sin(0.05), 1e-6);
    run(world, SECOND);
    cairn_transform pose = cairn_body_get_transform(cairn_joint_get_body_b(weld));
    CHECK_XYZ(pose.p, 0, 0.3, -0.2, 1e-3);
    CHECK_AT_MOST(angle_between(pose.q, turn_about_z(0.4f)), 1e-3);
    close_world(world);
}

TEST("a joint that is tuned soft sags by g over omega squared, and breaks at a torque threshold under its load") {
    cairn_world_id world = create_world();
    cairn_joint_id weld = hang_cube(world, default_joint_def(CAIRN_JOINT_WELD));
    cairn_body_id cube = cairn_joint_get_body_b(weld);
    cairn_body_enable_sleep(cube, false);
    CHECK_OK(cairn_joint_set_constraint_tuning(weld, 4, 1));
    cairn_constraint_tuning tuning = cairn_joint_get_constraint_tuning(weld);
    CHECK(tuning.hertz == 4 && tuning.damping_ratio == 1);
    run(world, 4 * SECOND);
    CHECK_NEAR(height_of(cube), -GRAVITY / pow(2 * CAIRN_PI * 4, 2), 1e-4);

    CHECK_OK(cairn_joint_set_constraint_tuning(weld, 60, 2));
    CHECK_OK(cairn_joint_set_breakable(weld, true));
    for (int step = 0; step < SECOND / 2; step++) {
        cairn_body_apply_torque(cube, xyz(0, 100, 0), true);
        run(world, 1);
    }
    for (int threshold = 105; threshold >= 95; threshold -= 10) {
        CHECK_OK(cairn_joint_set_torque_threshold(weld, (float)threshold));
        cairn_body_apply_torque(cube, xyz(0, 100, 0), true);
        run(world, 1);
        CHECK_EQUAL(cairn_joint_is_valid(weld), threshold > 100);
    }
    cairn_event_array events = cairn_world_get_joint_events(world);
    if (CHECK_EQUAL(events.count, 1)) {
        const cairn_joint_event *event = events.data;
        CHECK(event->has_broken && cairn_joint_id_equals(event->joint_id, weld));
        CHECK_XYZ(event->torque, 0, -100, 0, 1);
    }
    close_world(world);
}

/// Lets B come to rest under a load, and gives its frame as seen from A's. Closes the world.
static cairn_frame come_to_rest(const rig *r, cairn_vec3 force, cairn_vec3 torque) {
    settle_under_load(r, force, torque);
    cairn_frame relative = relative_frame(r);
    close_world(r->world);
    return relative;
}

TEST("a rod takes its new length, and each spring settles at its new target") {
    rig r = create_rig(A_IS_STATIC);
    set_relative_frame(&r, (cairn_frame){{1, 0, 0}, QUAT_IDENTITY});
    CHECK_OK(cairn_distance_joint_set_length(join_rig(&r, default_joint_def(CAIRN_JOINT_DISTANCE)), 1.5f));
    CHECK_NEAR(length_of(come_to_rest(&r, VEC3_ZERO, VEC3_ZERO).p), 1.5, 1e-3);

    any_joint_def def = default_joint_def(CAIRN_JOINT_PRISMATIC);
    def.prismatic.enable_spring = true;
    def.prismatic.hertz = 3;
    r = create_rig(A_IS_STATIC);
    CHECK_OK(cairn_prismatic_joint_set_target_translation(join_rig(&r, def), -0.4f));
    CHECK_NEAR(come_to_rest(&r, VEC3_ZERO, VEC3_ZERO).p.x, -0.4, 1e-3);

    def = default_joint_def(CAIRN_JOINT_REVOLUTE);
    def.revolute.enable_spring = true;
    def.revolute.hertz = 3;
    r = create_rig(A_IS_STATIC);
    CHECK_OK(cairn_revolute_joint_set_target_angle(join_rig(&r, def), 0.7f));
    CHECK_AT_MOST(angle_between(come_to_rest(&r, VEC3_ZERO, VEC3_ZERO).q, turn_about_z(0.7f)), 2e-3);

    def = default_joint_def(CAIRN_JOINT_SPHERICAL);
    def.spherical.enable_spring = true;
    def.spherical.hertz = 3;
    r = create_rig(A_IS_STATIC);
    cairn_quat target = cairn_quat_from_axis_angle(xyz(1, 2, 3), 0.8f);
    CHECK_OK(cairn_spherical_joint_set_target_rotation(join_rig(&r, def), target));
    CHECK_AT_MOST(angle_between(cairn_spherical_joint_get_target_rotation(r.joint), target), 1e-5);
    CHECK_AT_MOST(angle_between(come_to_rest(&r, VEC3_ZERO, VEC3_ZERO).q, target), 2e-3);

    def = default_joint_def(CAIRN_JOINT_WHEEL);
    def.wheel.enable_steering = true;
    def.wheel.steering_hertz = 3;
    r = create_rig(A_IS_STATIC);
    CHECK_OK(cairn_wheel_joint_set_target_steering_angle(join_rig(&r, def), 0.5f));
    cairn_vec3 axle = quat_rotate(come_to_rest(&r, VEC3_ZERO, VEC3_ZERO).q, xyz(0, 0, 1));
    CHECK_XYZ(axle, 0, -sin(0.5), cos(0.5), 2e-3);
}

TEST("a hinge and a wheel report their spin, and a wheel with no suspension falls freely") {
    cairn_world_id world = create_world();
    cairn_joint_id hinge = hang_cube(world, default_joint_def(CAIRN_JOINT_REVOLUTE));
    cairn_body_set_angular_velocity(cairn_joint_get_body_b(hinge), xyz(0, 0, 3));
    CHECK_NEAR(cairn_revolute_joint_get_speed(hinge), 3, 1e-5);
    cairn_destroy_body(cairn_joint_get_body_b(hinge));

    cairn_world_set_gravity(world, xyz(-10, 0, 0));
    cairn_joint_id wheel = hang_cube(world, default_joint_def(CAIRN_JOINT_WHEEL));
    cairn_body_set_angular_velocity(cairn_joint_get_body_b(wheel), xyz(0, 0, -2));
    CHECK_OK(cairn_wheel_joint_enable_suspension(wheel, false));
    run(world, SECOND);
    CHECK_NEAR(cairn_wheel_joint_get_spin_speed(wheel), -2, 1e-3);
    CHECK_NEAR(cairn_wheel_joint_get_translation(wheel), -GRAVITY / 2, 0.03);
    close_world(world);
}

static bool limits_are_equal(cairn_joint_radial_limit a, cairn_joint_radial_limit b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.limit.lower == b.limit.lower && a.limit.upper == b.limit.upper;
}

TEST("a six-DOF joint gives back its axes and its radial limits, and holds to those that it is given") {
    rig r = create_rig(A_IS_STATIC);
    cairn_joint_id joint = join_rig(&r, default_joint_def(CAIRN_JOINT_SIX_DOF));
    for (cairn_axis axis = CAIRN_AXIS_LINEAR_X; axis < CAIRN_AXIS_ANGULAR_Z; axis++) {
        cairn_joint_axis free_axis = {.mode = CAIRN_AXIS_FREE, .rest_position = 0.1f * (float)axis};
        CHECK_OK(cairn_six_dof_joint_set_axis(joint, axis, free_axis));
    }
    CHECK_EQUAL(cairn_six_dof_joint_get_axis(joint, CAIRN_AXIS_ANGULAR_Z).mode, CAIRN_AXIS_LOCKED);
    CHECK_EQUAL(cairn_six_dof_joint_get_axis(joint, CAIRN_AXIS_ANGULAR_Y).mode, CAIRN_AXIS_FREE);
    CHECK_NEAR(cairn_six_dof_joint_get_axis(joint, CAIRN_AXIS_LINEAR_Z).rest_position, 0.2, 1e-6);

    const cairn_joint_radial_limit ball = {true, true, true, {.upper = 0.5f}};
    const cairn_joint_radial_limit cone = {true, true, false, {.upper = 0.3f}};
    CHECK_OK(cairn_six_dof_joint_set_distance_limit(joint, ball));
    CHECK_OK(cairn_six_dof_joint_set_cone_limit(joint, cone));
    CHECK(limits_are_equal(cairn_six_dof_joint_get_distance_limit(joint), ball));
    CHECK(limits_are_equal(cairn_six_dof_joint_get_cone_limit(joint), cone));
    cairn_frame relative = come_to_rest(&r, xyz(20, 20, 20), xyz(2, 2, 0));
    CHECK_NEAR(length_of(relative.p), 0.5, 5e-3);
    CHECK_NEAR(angle_between(relative.q, QUAT_IDENTITY), 0.3, 5e-3);
}
