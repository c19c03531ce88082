// Angles beyond the everyday: wide hinges, cones, gears, and the forms that glTF files give the six-DOF joint.
#include "support/joint_rig.h"

#define TURN (2 * CAIRN_PI)

static any_joint_def hinge_def(float lower, float upper) {
    any_joint_def def = default_joint_def(CAIRN_JOINT_REVOLUTE);
    def.revolute.enable_limit = def.revolute.enable_motor = true;
    def.revolute.lower_angle = lower;
    def.revolute.upper_angle = upper;
    return def;
}

static double drive_hinge(const rig *r, float speed, float torque, int seconds) {
    cairn_revolute_joint_set_motor_speed(r->joint, speed);
    cairn_revolute_joint_set_max_motor_torque(r->joint, torque);
    run(r->world, seconds * SECOND);
    double angle = cairn_revolute_joint_get_angle(r->joint);
    CHECK_AT_MOST(angle_between(relative_frame(r).q, turn_about(2, (float)angle)), 1e-3);
    return angle / DEGREES;
}

TEST("a hinge of 0 to 270 degrees stops at each end, with a weak motor or a very strong one") {
    const float torques[] = {2, 1e9f};
    FOR_EACH_MOUNTING (mounting, "hinge") {
        for (int i = 0; i < LENGTH_OF(torques); i++) {
            rig r = create_rig(mounting);
            join_rig(&r, hinge_def(0, 270 * DEGREES));
            double opened = drive_hinge(&r, 2, torques[i], 4);
            double closed = drive_hinge(&r, -2, torques[i], 4);
            CHECK_NEAR(opened, 270, 0.2);
            CHECK_NEAR(closed, 0, 0.2);
            close_world(r.world);
        }
    }
}

TEST("a range of two turns starts at its nearer end, and keeps its count when an end moves") {
    for (uint64_t seed = 0; seed < 8; seed++) {
        rig r = add_rig(create_space(), A_IS_STATIC, at(0, 0, 0), seed);
        join_rig(&r, hinge_def(0, 2 * TURN));
        CHECK_NEAR(drive_hinge(&r, -1, 100, 1), 0, 0.2);
        cairn_revolute_joint_set_limits(r.joint, 0, 700 * DEGREES);
        CHECK_NEAR(drive_hinge(&r, 10, 1e6f, 1) * DEGREES, 10, 0.01);
        CHECK_NEAR(drive_hinge(&r, 10, 100, 1), 700, 0.2);
        close_world(r.world);
    }
}

TEST("a hinge that is made or teleported anywhere in a wide range stays there") {
    rig r = create_rig(A_IS_STATIC);
    set_relative_frame(&r, (cairn_frame){.q = turn_about(2, 260 * DEGREES)});
    join_rig(&r, hinge_def(0, 270 * DEGREES));
    CHECK_NEAR(drive_hinge(&r, 0, 0, 1), 260, 0.01);
    set_relative_frame(&r, (cairn_frame){.q = turn_about(2, 10 * DEGREES)});
    CHECK_NEAR(cairn_revolute_joint_get_angle(r.joint) / DEGREES, 10, 0.01);
    CHECK_NEAR(drive_hinge(&r, 0, 0, 1), 10, 0.01);
    close_world(r.world);
}

TEST("an elliptical cone about a tilted axis stops a load or any motor at each half angle") {
    FOR_EACH_MOUNTING (mounting, "cone") {
        for (int i = 0; i < 4; i++) {
            int axis = i % 2;
            rig r = create_rig(mounting);
            any_joint_def def = default_joint_def(CAIRN_JOINT_SPHERICAL);
            cairn_quat tilt = turn_about(axis, 0.2f);
            def.spherical.cone_axis = quat_rotate(tilt, xyz(0, 0, 3));
            def.spherical.enable_cone_limit = def.spherical.enable_twist_limit = true;
            def.spherical.cone_angle = 0.4f;
            def.spherical.cone_angle_y = 0.9f;
            def.spherical.enable_motor = i >= 2;
            def.spherical.max_motor_torque = INFINITY;
            def.spherical.motor_velocity = along(axis, 1);
            join_rig(&r, def);
            settle_under_load(&r, VEC3_ZERO, along(axis, i < 2 ? 1.0f : 0.0f));

            // A load or a motor may slide it round the rim, but not off it.
            cairn_vec3 tip = quat_unrotate(tilt, quat_rotate(relative_frame(&r).q, xyz(0, 0, 1)));
            double swing = acosf(tip.z);
            CHECK_NEAR(hypot(tip.y / 0.4, tip.x / 0.9) * swing / sin(swing), 1, 0.01);
            CHECK_NEAR(swing, axis == 0 ? 0.4 : 0.9, 0.05);
            CHECK_NEAR(cairn_spherical_joint_get_cone_angle(r.joint), swing, 1e-4);
            close_world(r.world);
        }
    }
}

TEST("a twist limit holds at half a turn") {
    rig r = create_rig(A_IS_STATIC);
    any_joint_def def = default_joint_def(CAIRN_JOINT_SPHERICAL);
    def.spherical.enable_cone_limit = def.spherical.enable_twist_limit = true;
    def.spherical.cone_angle = 0.01f;
    def.spherical.upper_twist_angle = CAIRN_PI;
    join_rig(&r, def);
    settle_under_load(&r, VEC3_ZERO, xyz(0, 0, 10));
    CHECK_NEAR(cairn_spherical_joint_get_twist_angle(r.joint), CAIRN_PI, 1e-3);
    CHECK_NEAR(torque_in_frame(&r).z, -10, 0.05);
    close_world(r.world);
}

TEST("a six-DOF hinge turns on and on about any axis, its others limited to zero") {
    for (int axis = CAIRN_AXIS_ANGULAR_X; axis <= CAIRN_AXIS_ANGULAR_Z; axis++) {
        rig r = create_rig(BOTH_ARE_DYNAMIC);
        any_joint_def def = default_joint_def(CAIRN_JOINT_SIX_DOF);
        for (int i = 0; i < 6; i++) {
            def.six_dof.axes[i].mode = i == axis ? CAIRN_AXIS_FREE : CAIRN_AXIS_LIMITED;
        }
        def.six_dof.axes[axis].drive = (cairn_joint_drive){.max_force = INFINITY, .target_speed = 5};
        join_rig(&r, def);
        run(r.world, 3 * SECOND);
        CHECK_NEAR(cairn_six_dof_joint_get_position(r.joint, (cairn_axis)axis), 15, 0.02);
        CHECK_AT_MOST(angle_between(relative_frame(&r).q, turn_about(axis, 15)), 0.02);
        close_world(r.world);
    }
}

TEST("six-DOF limits bound a cone about any axis, and the distance from a line or a point") {
    for (int axis = 0; axis < 4; axis++) {
        test_context("leaving out axis %d", axis);
        rig r = create_rig(A_IS_STATIC);
        any_joint_def def = default_joint_def(CAIRN_JOINT_SIX_DOF);
        cairn_joint_radial_limit limit = {axis != 0, axis != 1, axis != 2, {.upper = 0.5f}};
        def.six_dof.distance_limit = limit;
        def.six_dof.cone_limit = axis < 3 ? limit : def.six_dof.cone_limit;
        for (int i = 0; i < 6; i++) {
            def.six_dof.axes[i].mode = i < 3 || (axis < 3 && i % 3 != axis) ? CAIRN_AXIS_FREE : CAIRN_AXIS_LOCKED;
        }
        join_rig(&r, def);
        cairn_vec3 load = vec3_sub(xyz(20, 20, 20), along(axis, axis < 3 ? 20.0f : 0.0f));
        settle_under_load(&r, load, axis < 3 ? vec3_scale(load, 0.1f) : VEC3_ZERO);
        cairn_frame relative = relative_frame(&r);
        CHECK_NEAR(vec3_dot(relative.p, vec3_direction(load)), 0.5, 5e-3);
        CHECK_NEAR(angle_between(relative.q, QUAT_IDENTITY), axis < 3 ? 0.5 : 0, 5e-3);
        close_world(r.world);
    }
}

/// Where B, of 2 kg, settles on a slide under a force of 10 N.
static double settled_position(cairn_joint_axis axis) {
    rig r = create_rig(A_IS_STATIC);
    any_joint_def def = default_joint_def(CAIRN_JOINT_SIX_DOF);
    def.six_dof.axes[CAIRN_AXIS_LINEAR_Y] = axis;
    join_rig(&r, def);
    settle_under_load(&r, xyz(0, 10, 0), VEC3_ZERO);
    double position = relative_frame(&r).p.y;
    close_world(r.world);
    return position;
}

TEST("a soft limit and a drive give by force over stiffness, or for acceleration over mass too") {
    cairn_joint_axis soft = {.mode = CAIRN_AXIS_LIMITED, .limit = {-1, 0.2f, 100, 5}};
    CHECK_NEAR(settled_position(soft), 0.2 + 10.0 / 100, 1e-4);
    cairn_joint_axis driven = {.mode = CAIRN_AXIS_FREE, .drive = {INFINITY, 0.3f, 0, 100, 20, false}};
    CHECK_NEAR(settled_position(driven), 0.3 + 10.0 / 100, 1e-4);
    driven.drive.target_speed = 1;
    CHECK_NEAR(settled_position(driven), 0.3 + (10.0 + 20) / 100, 1e-4);
    driven.drive.is_acceleration = true;
    CHECK_NEAR(settled_position(driven), 0.3 + (10.0 / 2 + 20) / 100, 1e-4);
}

typedef struct gear {
    cairn_body_id body;
    cairn_joint_id mount;
    cairn_frame frame;
} gear;

static gear add_gear(cairn_body_id carrier, cairn_position place, cairn_quat rotation, cairn_joint_type mount) {
    cairn_body_def def = dynamic_at(place.x, place.y, place.z);
    cairn_body_id body = add_sphere(cairn_body_get_world(carrier), def, 0.2f);
    return (gear){body, join_at(carrier, body, place, rotation, default_joint_def(mount)), {.q = rotation}};
}

static cairn_joint_id mesh_gears(gear a, gear b, float ratio, bool is_rack) {
    cairn_gear_joint_def def = cairn_default_gear_joint_def();
    def.base.body_id_a = a.body;
    def.base.body_id_b = b.body;
    def.base.local_frame_a = a.frame;
    def.base.local_frame_b = b.frame;
    def.ratio = ratio;
    def.is_rack = is_rack;
    return cairn_create_gear_joint(cairn_body_get_world(a.body), &def);
}

static void turn_gear(gear g, float speed) {
    cairn_revolute_joint_enable_motor(g.mount, true);
    cairn_revolute_joint_set_max_motor_torque(g.mount, 50);
    cairn_revolute_joint_set_motor_speed(g.mount, speed);
}

static double angle_of(gear g) {
    return cairn_revolute_joint_get_angle(g.mount);
}

TEST("spur and bevel gears keep their ratio for 30 turns, on a still or a tumbling carrier") {
    for (int i = 0; i < 4; i++) {
        test_context("case %d", i);
        cairn_world_id world = create_space();
        cairn_body_def def = kinematic_at(0, 0, -5);
        def.angular_velocity = i / 2 ? xyz(0.3f, 0.5f, 1) : VEC3_ZERO;
        cairn_body_id carrier = cairn_create_body(world, &def);
        gear a = add_gear(carrier, at(0, 0, -5), QUAT_IDENTITY, CAIRN_JOINT_REVOLUTE);
        gear b = add_gear(carrier, at(0.9, 0, i % 2 ? -4.5 : -5), turn_about(1, i % 2 ? CAIRN_PI / 2 : 0),
                          CAIRN_JOINT_REVOLUTE);
        mesh_gears(a, b, 2.5f, false);
        turn_gear(a, 10);
        run(world, 20 * SECOND);
        CHECK_NEAR(angle_of(a), 200, 2);
        CHECK_NEAR(angle_of(a) + 2.5 * angle_of(b), 0, 5e-3);
        test_note("slip %.5f radians", angle_of(a) + 2.5 * angle_of(b));
        close_world(world);
    }
}

TEST("a planet's carrier turns at sun / (sun + ring) of the sun's speed") {
    cairn_world_id world = create_space();
    cairn_body_def def = static_at(0, 0, 0);
    gear ring = {.body = cairn_create_body(world, &def), .frame.q = QUAT_IDENTITY};
    gear sun = add_gear(ring.body, at(0, 0, 0), QUAT_IDENTITY, CAIRN_JOINT_REVOLUTE);
    gear carrier = add_gear(ring.body, at(0, 0, 1), QUAT_IDENTITY, CAIRN_JOINT_REVOLUTE);
    gear planet = add_gear(carrier.body, at(0.5, 0, 0), QUAT_IDENTITY, CAIRN_JOINT_REVOLUTE);
    mesh_gears(sun, planet, 30.0f / 20, false);
    mesh_gears(ring, planet, -30.0f / 80, false);
    turn_gear(sun, 5);
    run(world, 10 * SECOND);
    CHECK_NEAR(angle_of(sun), 50, 1);
    CHECK_NEAR(angle_of(carrier), angle_of(sun) * 20 / (20 + 80), 0.01);
    close_world(world);
}

TEST("a pinion lifts a rack by its radius a radian, with weight times radius of torque") {
    cairn_world_id world = create_world();
    cairn_body_def def = static_at(0, 0, 0);
    cairn_body_id base = cairn_create_body(world, &def);
    gear pinion = add_gear(base, at(0, 0, 0), QUAT_IDENTITY, CAIRN_JOINT_REVOLUTE);
    gear rack = add_gear(base, at(0.1, 0, 0), turn_about(2, CAIRN_PI / 2), CAIRN_JOINT_PRISMATIC);
    cairn_joint_id teeth = mesh_gears(pinion, rack, -1 / 0.1f, true);
    turn_gear(pinion, 2);
    run(world, 5 * SECOND);
    double weight = cairn_body_get_mass(rack.body) * GRAVITY;
    CHECK_NEAR(height_of(rack.body), 0.1 * angle_of(pinion), 1e-3);
    CHECK_NEAR(cairn_prismatic_joint_get_speed(rack.mount), 0.2, 1e-3);
    CHECK_NEAR(cairn_revolute_joint_get_motor_torque(pinion.mount), 0.1 * weight, 0.1);
    CHECK_NEAR(cairn_joint_get_constraint_force(teeth).y, weight, 1);
    close_world(world);
}
