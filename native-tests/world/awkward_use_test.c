// Uses that are allowed but far from the usual: uneven steps, slender bodies, locks against contacts, gentle pushes.
#include "support/scene.h"

TEST("a pyramid keeps still when full steps alternate with very short ones") {
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    cairn_body_id top = add_ground(world);
    for (int level = 0; level < 8; level++) {
        for (int i = 0; i < 8 - level; i++) {
            top = add_cube(world, dynamic_at(i + 0.5 * level, 0.5 + level, 0));
        }
    }
    for (int i = 0; i < 4 * SECOND; i++) {
        CHECK_OK(cairn_world_step(world, i % 2 ? 1e-4f : TIME_STEP, SUB_STEP_COUNT));
    }
    CHECK_XYZ(cairn_body_get_position(top), 3.5, 7.5, 0, 0.1);
    close_world(world);
}

TEST("a slender body that strikes the ground end first does not pivot through it") {
    test_random random = {11};
    const float speeds[] = {10, 30, 100};
    for (int drop = 0; drop < 180; drop++) {
        test_context("drop %d", drop);
        cairn_world_id world = create_world();
        add_box(world, static_at(0, -0.1, 0), 200, 0.1f, 200);
        cairn_body_def def = dynamic_at(0, 3 + random_xyz(&random, 1).x, 0);
        def.rotation = random_turn(&random);
        def.linear_velocity = xyz(0, -speeds[drop % 3], 0);
        cairn_body_id rod = cairn_create_body(world, &def);
        cairn_shape_def shape_def = cairn_default_shape_def();
        if (drop % 2) {
            cairn_create_box_shape(rod, &shape_def, cairn_make_box(1, 0.02f, 0.05f));
        } else {
            cairn_create_capsule_shape(rod, &shape_def, (cairn_capsule){{-1, 0, 0}, {1, 0, 0}, 0.03f});
        }
        run(world, SECOND);
        CHECK(cairn_body_get_position(rod).y > 0);
        close_world(world);
    }
}

TEST("a spinning plate skims the floor at its full speed") {
    cairn_world_id world = create_space();
    add_ground(world);
    cairn_body_def def = dynamic_at(-10, 0.062, 0);
    def.linear_velocity = xyz(20, 0, 0);
    def.angular_velocity = xyz(0, 30, 0);
    cairn_body_id plate = add_box(world, def, 1, 0.05f, 1);
    run(world, SECOND);
    CHECK_NEAR(cairn_body_get_position(plate).x, 10, 0.01);
    close_world(world);
}

TEST("a body that is locked along the floor's normal is neither thrown nor gripped") {
    for (int kind = 0; kind < 3; kind++) {
        test_context("kind %d", kind);
        cairn_world_id world = create_world();
        cairn_body_def floor_def = static_at(0, -0.5, 0);
        floor_def.rotation = cairn_quat_from_axis_angle(xyz(1, 0, 0), -90 * DEGREES);
        add_box(world, floor_def, 50, 50, 0.5f);
        cairn_body_def def = dynamic_at(0, 0.5, 0);
        cairn_body_id body = kind == 0 ? add_sphere(world, def, 0.5f) : add_cube(world, def);
        run(world, SECOND);

        bool is_upright = kind == 2;
        cairn_body_set_motion_locks(
            body, (cairn_motion_locks){.linear_y = true, .angular_x = is_upright, .angular_z = is_upright});
        cairn_body_set_linear_velocity(body, xyz(2, 0, 0));
        run(world, SECOND);
        CHECK_XYZ(cairn_body_get_position(body), 2, 0.5, 0, 0.01);
        close_world(world);
    }
}

TEST("a steady force too gentle to keep a body awake still accelerates it") {
    cairn_world_id world = create_space();
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0, 0));
    for (int i = 0; i < 10 * SECOND; i++) {
        cairn_body_apply_force_to_center(cube, xyz(80, 0, 0), true);
        run(world, 1);
    }
    CHECK_NEAR(cairn_body_get_position(cube).x, 0.5 * 80 / CUBE_MASS * 10 * 10, 0.01);
    close_world(world);
}

TEST("a kinematic body keeps its velocity through a long step, and when its load is told to sleep") {
    cairn_world_id world = create_world();
    cairn_body_def def = static_at(0, -0.5, 0);
    def.type = CAIRN_BODY_KINEMATIC;
    def.angular_velocity = xyz(0, 5, 0);
    cairn_body_id table = add_box(world, def, 5, 0.5f, 5);
    cairn_body_id load = add_cube(world, dynamic_at(0, 0.5, 0));
    run(world, 10);
    cairn_body_set_awake(load, false);
    cairn_world_step(world, 0.5f, SUB_STEP_COUNT);
    CHECK_XYZ(cairn_body_get_angular_velocity(table), 0, 5, 0, 0);
    close_world(world);
}

TEST("a cube that was placed asleep falls if its support goes before the first step") {
    for (int way = 0; way < 3; way++) {
        cairn_world_id world = create_world();
        cairn_body_id ground = add_ground(world);
        cairn_body_def def = dynamic_at(0, 0.5, 0);
        def.is_awake = false;
        cairn_body_id cube = add_cube(world, def);
        if (way == 0) {
            cairn_body_set_transform(ground, at(0, -100, 0), cairn_quat_identity());
        } else {
            (way == 1 ? cairn_destroy_body : cairn_body_disable)(ground);
        }
        run(world, 1);
        CHECK_NEAR(cairn_body_get_linear_velocity(cube).y, -GRAVITY * TIME_STEP, 1e-5);
        close_world(world);
    }
}

TEST("a slab that is locked to a plane stops after v^2 / (2 mu g)") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_def def = dynamic_at(0, 0.1, 0);
    def.motion_locks = (cairn_motion_locks){.linear_z = true, .angular_x = true, .angular_y = true};
    def.linear_velocity = xyz(6, 0, 0);
    cairn_body_id slab = add_box(world, def, 1, 0.1f, 1);
    run(world, 2 * SECOND);
    CHECK_NEAR(cairn_body_get_position(slab).x, 6 * 6 / (2 * 0.6 * GRAVITY), 0.05);
    close_world(world);
}
