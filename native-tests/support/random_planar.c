#include "support/random_planar.h"

enum { MOST_BODIES = 24, MOST_SHAPES = 3, MOST_JOINTS = 8, POINT_COUNT = 5 };

/// In the world's units, and drawn before the call is chosen, since the order in which C evaluates arguments varies.
typedef struct planar_arguments {
    uint32_t choice;
    float meter;
    cairn_transform_2d pose;
    cairn_vec2 vector; ///< within 4 m on each axis
    float fraction;    ///< 0.1 to 1
    bool often;
} planar_arguments;

static planar_arguments draw_arguments(float meter, test_random *random) {
    cairn_vec3 place = random_xyz(random, 2);
    cairn_vec3 vector = random_xyz(random, 4 * meter);
    planar_arguments a = {.meter = meter,
                          .pose = {{meter * place.x, meter * (1.5f + place.y / 2)}, place.z},
                          .vector = {vector.x, vector.y}};
    a.choice = (uint32_t)random_bits(random);
    a.fraction = random_between(random, 0.1f, 1);
    a.often = random_below(random, 5) != 0;
    return a;
}

cairn_world_id create_planar_world(float units_per_meter) {
    cairn_world_def_2d def = cairn_default_world_def_2d(units_per_meter);
    cairn_world_id world = cairn_create_world_2d(&def);
    cairn_body_def_2d body_def = cairn_default_body_def_2d();
    cairn_shape_def_2d shape_def = cairn_default_shape_def_2d();
    const cairn_vec2 points[] = {{50 * units_per_meter, 0}, {0, 0}, {-50 * units_per_meter, 0}};
    cairn_geometry_2d chain = {CAIRN_2D_CHAIN, .points = points, .count = LENGTH_OF(points)};
    CHECK(cairn_shape_is_valid(cairn_create_shape_2d(cairn_create_body_2d(world, &body_def), &shape_def, &chain)));
    return world;
}

/// Only the first body is static and none changes its type, so a chain may go on any that is not dynamic.
static cairn_geometry_2d draw_geometry(cairn_body_id body, const planar_arguments *a, cairn_vec2 points[POINT_COUNT]) {
    float size = a->meter * (0.2f + a->fraction / 3);
    const cairn_vec2 outline[POINT_COUNT] = {
        {size, 0}, {size / 2, size}, {-size, size / 2}, {-size, -size}, {0, -size}};
    for (int i = 0; i < POINT_COUNT; i++) {
        points[i] = outline[i];
    }
    uint32_t type_count = CAIRN_2D_CHAIN + (cairn_body_get_type(body) != CAIRN_BODY_DYNAMIC);
    return (cairn_geometry_2d){.type = (cairn_shape_type_2d)(a->choice / 64 % type_count),
                               .position = {a->vector.x / 8, a->vector.y / 8},
                               .angle = a->pose.angle,
                               .radius = size / 2,
                               .half_extents = {size, 0.3f * a->meter},
                               .point1 = outline[0],
                               .point2 = outline[2],
                               .points = points,
                               .count = POINT_COUNT,
                               .is_loop = a->often,
                               .double_sided = a->choice % 2};
}

static void create_body(cairn_world_id world, const planar_arguments *a) {
    cairn_body_def_2d def = cairn_default_body_def_2d();
    def.type = a->often ? CAIRN_BODY_DYNAMIC : CAIRN_BODY_KINEMATIC;
    def.position = a->pose.p;
    def.angle = a->pose.angle;
    def.is_bullet = a->choice % 5 == 0;
    def.motion_locks.angular = a->choice % 7 == 0;
    cairn_create_body_2d(world, &def);
}

static void create_shape(cairn_body_id body, const planar_arguments *a) {
    cairn_shape_def_2d def = cairn_default_shape_def_2d();
    def.enable_contact_events = def.enable_sensor_events = a->often;
    def.enable_pre_solve_events = a->choice % 3 == 0;
    def.is_sensor = a->choice % 11 == 0;
    def.restitution = a->often ? 0 : a->fraction;
    def.tangent_velocity.x = a->choice % 6 == 0 ? a->vector.x : 0;
    cairn_vec2 points[POINT_COUNT];
    cairn_geometry_2d geometry = draw_geometry(body, a, points);
    cairn_create_shape_2d(body, &def, &geometry);
}

static void call_on_body(cairn_body_id body, cairn_shape_id shape, const planar_arguments *a) {
    cairn_vec2 points[POINT_COUNT];
    cairn_geometry_2d geometry = draw_geometry(body, a, points);
    switch (a->choice % 12) {
    case 0:
        cairn_destroy_body(body);
        break;
    case 1:
        cairn_destroy_shape(shape, a->often);
        break;
    case 2:
        cairn_shape_set_geometry_2d(shape, &geometry);
        break;
    case 3:
        cairn_body_set_transform_2d(body, a->pose);
        break;
    case 4:
        cairn_body_set_target_transform_2d(body, a->pose, 1, a->often);
        break;
    case 5:
        cairn_body_set_linear_velocity_2d(body, (cairn_vec2){a->vector.x, a->often ? a->vector.y : -60 * a->meter});
        break;
    case 6:
        cairn_body_set_angular_velocity_2d(body, a->pose.angle);
        break;
    case 7:
        cairn_body_apply_force_2d(body, a->vector, &a->pose.p, a->often);
        break;
    case 8:
        cairn_body_apply_linear_impulse_2d(body, a->vector, NULL, a->often);
        break;
    case 9:
        cairn_body_set_mass_data_2d(body, (cairn_mass_data_2d){a->fraction, {0, a->meter / 8}, a->meter * a->meter});
        break;
    case 10:
        (a->often ? cairn_body_enable : cairn_body_disable)(body);
        break;
    default:
        cairn_body_set_awake(body, !a->often);
    }
}

static void call_on_joint(cairn_body_id body_a, cairn_body_id body_b, const planar_arguments *a) {
    static const cairn_joint_type types[] = {CAIRN_JOINT_DISTANCE,  CAIRN_JOINT_MOTOR,    CAIRN_JOINT_FILTER,
                                             CAIRN_JOINT_PRISMATIC, CAIRN_JOINT_REVOLUTE, CAIRN_JOINT_WELD,
                                             CAIRN_JOINT_WHEEL};
    cairn_world_id world = cairn_body_get_world(body_a);
    cairn_joint_id joints[MOST_JOINTS];
    uint32_t count = (uint32_t)cairn_world_get_joints(world, joints, MOST_JOINTS);
    uint32_t pick = a->choice % MOST_JOINTS;
    cairn_joint_def_2d def = cairn_default_joint_def_2d(types[a->choice / 64 % LENGTH_OF(types)]);
    if (pick >= count) {
        def.body_id_a = body_a;
        def.body_id_b = body_b;
        def.local_anchor_a = (cairn_vec2){a->vector.x / 4, a->vector.y / 4};
        def.collide_connected = a->often;
        cairn_create_joint_2d(world, &def);
    } else if (a->often) {
        cairn_joint_get_def_2d(joints[pick], &def);
        def.enable_spring = a->choice / 8 % 2;
        def.enable_limit = a->choice / 16 % 2;
        def.enable_motor = a->choice / 32 % 2;
        def.hertz = 4 * a->fraction;
        def.upper = def.motor_speed = a->fraction;
        def.max_motor_force = 10 * a->meter;
        cairn_joint_set_def_2d(joints[pick], &def);
    } else {
        cairn_destroy_joint(joints[pick], true);
    }
}

void make_random_planar_call(cairn_world_id world, test_random random) {
    planar_arguments a = draw_arguments(cairn_world_get_units_per_meter(world), &random);
    uint32_t kind = random_below(&random, 10);
    cairn_body_id bodies[MOST_BODIES];
    uint32_t count = (uint32_t)cairn_world_get_bodies(world, bodies, MOST_BODIES);
    if (count < 2 || (kind == 0 && count < MOST_BODIES)) {
        create_body(world, &a);
        return;
    }
    count = count < MOST_BODIES ? count : MOST_BODIES;
    uint32_t pick = 1 + random_below(&random, count - 1);
    cairn_shape_id shape;
    int shape_count = cairn_body_get_shapes(bodies[pick], &shape, 1);
    if (shape_count == 0 || (kind == 1 && shape_count < MOST_SHAPES)) {
        create_shape(bodies[pick], &a);
    } else if (kind <= 4) {
        call_on_body(bodies[pick], shape, &a);
    } else if (kind == 5) {
        call_on_joint(bodies[random_below(&random, pick)], bodies[pick], &a);
    } else if (kind == 6) {
        cairn_world_cast_ray_all_2d(world, a.pose.p, a.vector, cairn_default_query_filter(), NULL, 0);
        cairn_geometry_2d mover = {.type = CAIRN_2D_CAPSULE, .point2 = a.vector, .radius = 20.0f};
        cairn_world_collide_mover_2d(world, a.pose.p, &mover, cairn_default_query_filter(), NULL, 0);
    } else {
        cairn_world_step(world, TIME_STEP, SUB_STEP_COUNT);
    }
}
