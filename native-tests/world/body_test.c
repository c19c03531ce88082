// The body interface: poses, velocities, pushes and behaviour.
#include "support/scene.h"

#include <string.h>

static cairn_body_id create_floating_cube(void) {
    return add_cube(create_space(), dynamic_at(0, 0, 0));
}

TEST("a body keeps what its definition gave it") {
    cairn_world_id world = create_world();
    cairn_body_def def = dynamic_at(1e8 + 0.001, 2, 3);
    def.rotation = (cairn_quat){0, 0, 3, 4};
    def.linear_velocity = xyz(4, 5, 6);
    def.angular_velocity = xyz(7, 8, 9);
    def.linear_damping = 0.25f;
    def.angular_damping = 0.5f;
    def.gravity_scale = -2;
    def.sleep_threshold = 0.125f;
    def.enable_sleep = false;
    def.is_bullet = true;
    def.allow_fast_rotation = true;
    def.user_data = UINT64_MAX;
    cairn_body_id body = cairn_create_body(world, &def);

    CHECK_XYZ(cairn_body_get_transform(body).p, 1e8 + 0.001, 2, 3, 0);
    CHECK_XYZ(cairn_body_get_rotation(body), 0, 0, 0.6, 1e-6);
    CHECK_XYZ(cairn_body_get_linear_velocity(body), 4, 5, 6, 0);
    CHECK_XYZ(cairn_body_get_angular_velocity(body), 7, 8, 9, 0);
    CHECK(cairn_body_get_linear_damping(body) == 0.25f && cairn_body_get_angular_damping(body) == 0.5f);
    CHECK(cairn_body_get_gravity_scale(body) == -2 && cairn_body_get_sleep_threshold(body) == 0.125f);
    CHECK(!cairn_body_is_sleep_enabled(body) && cairn_body_is_bullet(body));
    CHECK(cairn_body_is_fast_rotation_allowed(body) && cairn_body_is_enabled(body));
    CHECK_EQUAL(cairn_body_get_user_data(body), UINT64_MAX);
    CHECK_EQUAL(cairn_body_get_type(body), CAIRN_BODY_DYNAMIC);
    CHECK_EQUAL(cairn_body_get_world(body).value, world.value);
    CHECK_XYZ(cairn_body_compute_aabb(body).lower, 1e8 + 0.001, 2, 3, 0);
    close_world(world);
}

TEST("points and vectors convert between a body and the world") {
    cairn_world_id world = create_space();
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.linear_velocity = xyz(1, 0, 0);
    def.angular_velocity = xyz(0, 0, 2);
    cairn_body_id body = add_box(world, def, 2, 1, 0.5f);
    cairn_body_set_transform(body, at(1e7, 20, 30), turn_about_z(90 * DEGREES));

    CHECK_XYZ(cairn_body_get_world_point(body, xyz(1, 0, 0)), 1e7, 21, 30, 1e-6);
    CHECK_XYZ(cairn_body_get_local_point(body, at(1e7, 21, 30)), 1, 0, 0, 1e-6);
    CHECK_XYZ(cairn_body_get_world_vector(body, xyz(0, 1, 0)), -1, 0, 0, 1e-6);
    CHECK_XYZ(cairn_body_get_local_vector(body, xyz(-1, 0, 0)), 0, 1, 0, 1e-6);
    CHECK_XYZ(cairn_body_get_world_point_velocity(body, at(1e7, 23, 30)), 1 - 2 * 3, 0, 0, 1e-5);
    CHECK_XYZ(cairn_body_compute_aabb(body).lower, 1e7 - 1, 18, 29.5, 1e-5);
    CHECK_XYZ(cairn_body_compute_aabb(body).upper, 1e7 + 1, 22, 30.5, 1e-5);
    close_world(world);
}

TEST("impulses change the velocities at once, by J / m and L / I") {
    cairn_body_id cube = create_floating_cube();
    cairn_body_apply_linear_impulse(cube, xyz(1000, 0, 0), at(0, 0.5, 0), true);
    cairn_body_apply_linear_impulse_to_center(cube, xyz(0, 2000, 0), true);
    cairn_body_apply_angular_impulse(cube, xyz(100, 0, 0), true);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 1, 2, 0, 1e-5);
    CHECK_XYZ(cairn_body_get_angular_velocity(cube), 100 / CUBE_INERTIA, 0, -500 / CUBE_INERTIA, 1e-5);
    close_world(cairn_body_get_world(cube));
}

TEST("forces add up, and act for one step") {
    cairn_body_id cube = create_floating_cube();
    cairn_body_apply_force(cube, xyz(60000, 0, 0), at(0, 0.5, 0), true);
    cairn_body_apply_force_to_center(cube, xyz(60000, 0, 60000), true);
    cairn_body_apply_torque(cube, xyz(0, 6000, 0), true);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 0, 0, 0, 0);
    run(cairn_body_get_world(cube), 3);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 2, 0, 1, 1e-4);
    CHECK_XYZ(cairn_body_get_angular_velocity(cube), 0, 100 / CUBE_INERTIA, -500 / CUBE_INERTIA, 1e-4);
    close_world(cairn_body_get_world(cube));
}

TEST("pushes and gravity leave static, kinematic and disabled bodies alone") {
    cairn_world_id world = create_world();
    cairn_body_def disabled = dynamic_at(0, 0, 0);
    disabled.is_enabled = false;
    const cairn_body_def defs[] = {static_at(0, 0, 0), kinematic_at(0, 0, 0), disabled};
    for (int i = 0; i < LENGTH_OF(defs); i++) {
        cairn_body_id body = add_cube(world, defs[i]);
        CHECK_OK(cairn_body_apply_linear_impulse(body, xyz(1000, 0, 0), at(0, 1, 0), true));
        CHECK_OK(cairn_body_apply_force(body, xyz(1000, 0, 0), at(0, 1, 0), true));
        run(world, 5);
        CHECK_XYZ(cairn_body_get_position(body), 0, 0, 0, 0);
        CHECK_XYZ(cairn_body_get_angular_velocity(body), 0, 0, 0, 0);
    }
    close_world(world);
}

TEST("damping slows a body exponentially, and the gravity scale scales its fall") {
    cairn_body_id cube = create_floating_cube();
    cairn_world_id world = cairn_body_get_world(cube);
    cairn_body_set_linear_velocity(cube, xyz(1, 0, 0));
    cairn_body_set_angular_velocity(cube, xyz(0, 1, 0));
    cairn_body_set_linear_damping(cube, 1);
    cairn_body_set_angular_damping(cube, 2);
    run(world, SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(cube).x, exp(-1), 0.002);
    CHECK_NEAR(cairn_body_get_angular_velocity(cube).y, exp(-2), 0.002);

    cairn_body_set_linear_damping(cube, 0);
    cairn_body_set_gravity_scale(cube, -0.5f);
    cairn_world_set_gravity(world, xyz(0, 0, 4));
    run(world, SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(cube).z, -2, 1e-3);
    close_world(world);
}

TEST("locked axes have no velocity, whatever is set, applied or hit") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_def def = dynamic_at(0, 2, 0);
    def.rotation = turn_about_z(30 * DEGREES);
    cairn_body_id cube = add_cube(world, def);
    cairn_body_set_motion_locks(cube, (cairn_motion_locks){.linear_x = true, .angular_x = true, .angular_z = true});
    CHECK(cairn_body_get_motion_locks(cube).angular_z && !cairn_body_get_motion_locks(cube).angular_y);
    cairn_body_set_linear_velocity(cube, xyz(1, 0, 1));
    cairn_body_apply_angular_impulse(cube, xyz(100, 0, 100), true);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 0, 0, 1, 0);
    CHECK_XYZ(cairn_body_get_angular_velocity(cube), 0, 0, 0, 1e-6);

    run(world, 2 * SECOND);
    CHECK_NEAR(cairn_body_get_position(cube).x, 0, 0);
    CHECK_NEAR(cairn_body_get_world_vector(cube, xyz(0, 1, 0)).y, cosf(30 * DEGREES), 1e-4);
    CHECK_NEAR(height_of(cube), 0.5 * (cosf(30 * DEGREES) + sinf(30 * DEGREES)), 0.005);
    close_world(world);
}

TEST("a kinematic body reaches its target transform in the time given") {
    cairn_world_id world = create_world();
    cairn_body_id body = add_cube(world, kinematic_at(0, 0, 0));
    cairn_body_set_target_transform(body, (cairn_transform){at(1, 2, 3), turn_about_z(2)}, 0.5f, true);
    run(world, SECOND / 2);
    CHECK_XYZ(cairn_body_get_position(body), 1, 2, 3, 1e-4);
    CHECK_XYZ(cairn_body_get_world_vector(body, xyz(1, 0, 0)), cos(2), sin(2), 0, 1e-3);
    close_world(world);
}

TEST("a body turns at most 45 degrees a step, unless fast rotation is allowed") {
    cairn_body_id cube = create_floating_cube();
    cairn_world_id world = cairn_body_get_world(cube);
    for (int is_allowed = 0; is_allowed < 2; is_allowed++) {
        cairn_body_allow_fast_rotation(cube, is_allowed);
        cairn_body_set_angular_velocity(cube, xyz(0, 100, 0));
        run(world, 1);
        CHECK_NEAR(cairn_body_get_angular_velocity(cube).y, is_allowed ? 100 : 45 * DEGREES / TIME_STEP, 0.01);
    }
    close_world(world);
}

TEST("a body behaves as each type that it is changed to") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id cube = add_cube(world, static_at(0, 10, 0));
    cairn_body_set_type(cube, CAIRN_BODY_DYNAMIC);
    run(world, SECOND / 2);
    cairn_body_set_type(cube, CAIRN_BODY_KINEMATIC);
    run(world, SECOND / 2);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 0, -5, 0, 1e-3);
    CHECK_NEAR(cairn_body_get_mass(cube), 0, 0);

    cairn_body_set_type(cube, CAIRN_BODY_STATIC);
    CHECK_XYZ(cairn_body_get_linear_velocity(cube), 0, 0, 0, 0);
    cairn_body_set_type(cube, CAIRN_BODY_DYNAMIC);
    CHECK_NEAR(cairn_body_get_mass(cube), CUBE_MASS, 1e-3);
    run(world, 3 * SECOND);
    CHECK_NEAR(height_of(cube), 0.5, 0.005);
    close_world(world);
}

TEST("a disabled body is out of the simulation and of queries, and comes back as it left") {
    cairn_body_id cube = create_floating_cube();
    cairn_world_id world = cairn_body_get_world(cube);
    cairn_body_set_linear_velocity(cube, xyz(1, 0, 0));
    cairn_body_disable(cube);
    run(world, SECOND);
    CHECK(!cairn_body_is_enabled(cube) && !cairn_body_is_awake(cube));
    CHECK(!cast_ray(world, at(0, 5, 0), xyz(0, -10, 0)).hit);

    cairn_body_enable(cube);
    CHECK(cast_ray(world, at(0, 5, 0), xyz(0, -10, 0)).hit);
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_position(cube), 1, 0, 0, 1e-4);
    close_world(world);
}

TEST("names are copied whole, and read back cut to the buffer") {
    cairn_body_id cube = create_floating_cube();
    char text[CAIRN_MAX_NAME_LENGTH + 1] = "100% <b>caf\xc3\xa9</b> %s";
    char copy[sizeof text];
    cairn_body_set_name(cube, text);
    CHECK_EQUAL(cairn_body_get_name(cube, copy, sizeof copy), strlen(text));
    CHECK(strcmp(copy, text) == 0);

    memset(text, 'x', CAIRN_MAX_NAME_LENGTH);
    cairn_body_set_name(cube, text);
    text[0] = 'y';
    CHECK_EQUAL(cairn_body_get_name(cube, NULL, 0), CAIRN_MAX_NAME_LENGTH);
    CHECK_EQUAL(cairn_body_get_name(cube, copy, 4), CAIRN_MAX_NAME_LENGTH);
    CHECK(strcmp(copy, "xxx") == 0);

    cairn_body_set_name(cube, NULL);
    CHECK_EQUAL(cairn_body_get_name(cube, copy, sizeof copy), 0);
    CHECK_EQUAL(copy[0], '\0');
    close_world(cairn_body_get_world(cube));
}

TEST("a key finds its object while it lives, and never the next in its place") {
    cairn_body_id first = create_floating_cube();
    cairn_world_id world = cairn_body_get_world(first);
    cairn_shape_id shape = shape_of(first);
    CHECK(cairn_body_id_equals(cairn_world_get_body(world, cairn_body_key(first)), first));
    CHECK(cairn_shape_id_equals(cairn_world_get_shape(world, cairn_shape_key(shape)), shape));

    cairn_destroy_body(first);
    cairn_body_id second = add_cube(world, dynamic_at(0, 0, 0));
    CHECK(cairn_body_key(second) != cairn_body_key(first));
    CHECK(!cairn_body_is_valid(first) && !cairn_shape_is_valid(shape));
    CHECK(!cairn_body_is_valid(cairn_world_get_body(world, cairn_body_key(first))));
    CHECK(!cairn_shape_is_valid(cairn_world_get_shape(world, cairn_shape_key(shape))));
    CHECK(!cairn_body_is_valid(cairn_world_get_body(world, UINT64_MAX)));

    cairn_body_id listed[2];
    CHECK_EQUAL(cairn_world_get_bodies(world, listed, 2), 1);
    CHECK(cairn_body_id_equals(listed[0], second));
    close_world(world);
}
