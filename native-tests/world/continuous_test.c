// Fast bodies: sweeps, bullets, and the options that make contacts reach ahead.
#include "support/scene.h"

/// Fires 200 spinning spheres and boxes of 0.1 m at a 5 cm wall, at 50 to 400 m/s. Returns how many get through.
static int fire_at_wall(cairn_world_id world, cairn_body_def wall, bool are_bullets) {
    enum { COLUMNS = 20 };
    add_box(world, wall, 0.025f, 100, 100);
    test_random random = {5};
    cairn_body_id shots[200];
    for (int i = 0; i < LENGTH_OF(shots); i++) {
        int row = i / COLUMNS;
        cairn_body_def def = dynamic_at(random_between(&random, -10, -5), 3 * row, 3 * (i % COLUMNS));
        def.linear_velocity = xyz(random_between(&random, 50, 400), 0, 0);
        def.angular_velocity = random_xyz(&random, 10);
        def.rotation = random_turn(&random);
        def.is_bullet = are_bullets;
        shots[i] = i % 2 ? add_sphere(world, def, 0.05f) : add_box(world, def, 0.05f, 0.05f, 0.05f);
    }
    run(world, SECOND / 2);

    int passed_count = 0;
    for (int i = 0; i < LENGTH_OF(shots); i++) {
        passed_count += cairn_body_get_position(shots[i]).x > wall.position.x + 0.025;
    }
    close_world(world);
    return passed_count;
}

/// Drives a cube at 12 m/s into a resting one. Returns their deepest overlap, in m.
static double ramming_overlap(cairn_world_id world, cairn_body_def def) {
    def.linear_velocity = xyz(12, 0, 0);
    cairn_body_id ram = add_cube(world, def);
    cairn_body_id target = add_cube(world, dynamic_at(2.05, 0, 0));
    double overlap = 0;
    for (int step = 0; step < 20; step++) {
        run(world, 1);
        overlap = fmax(overlap, 1 - cairn_body_get_position(target).x + cairn_body_get_position(ram).x);
    }
    CHECK_AT_LEAST(cairn_body_get_linear_velocity(target).x, 5.9);
    close_world(world);
    return overlap;
}

static double resting_overlap(cairn_world_id world, cairn_body_def support) {
    add_cube(world, support);
    cairn_body_def def = dynamic_at(0, 1, 0);
    def.enable_sleep = false;
    cairn_body_id cube = add_cube(world, def);
    run(world, 2 * SECOND);
    double overlap = 1 - height_of(cube);
    close_world(world);
    return overlap;
}

TEST("no fast body passes a thin static wall, unless continuous collision is off") {
    CHECK_EQUAL(fire_at_wall(create_space(), static_at(0, 0, 0), false), 0);
    cairn_world_id world = create_space();
    cairn_world_enable_continuous(world, false);
    CHECK_AT_LEAST(fire_at_wall(world, static_at(0, 0, 0), false), 150);
}

TEST("only bullets are stopped by a thin wall that can move") {
    CHECK_EQUAL(fire_at_wall(create_space(), kinematic_at(0, 0, 0), true), 0);
    CHECK_EQUAL(fire_at_wall(create_space(), dynamic_at(0, 0, 0), true), 0);
    CHECK_AT_LEAST(fire_at_wall(create_space(), dynamic_at(0, 0, 0), false), 150);
}

TEST("a sweep obeys the filter") {
    cairn_world_id world = create_space();
    cairn_shape_set_filter(shape_of(add_ground(world)), (cairn_filter){1, 0, 0});
    cairn_body_def def = dynamic_at(0, 3, 0);
    def.linear_velocity = xyz(0, -120, 0);
    cairn_body_id ball = add_sphere(world, def, 0.1f);
    run(world, 5);
    CHECK_NEAR(height_of(ball), -7, 1e-3);
    close_world(world);
}

TEST("a fast body that slides along the ground is not held back") {
    cairn_world_id world = create_world();
    cairn_shape_set_friction(shape_of(add_ground(world)), 0);
    cairn_body_def def = dynamic_at(-50, 0.1, 0);
    def.linear_velocity = xyz(100, 0, 0);
    cairn_body_id box = add_box(world, def, 0.1f, 0.1f, 0.1f);
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_position(box), 50, 0.1, 0, 0.01);
    close_world(world);
}

TEST("kinematic speculation meets a body in the step that the gap closes") {
    CHECK_AT_LEAST(ramming_overlap(create_space(), kinematic_at(0, 0, 0)), 0.1);
    cairn_world_id world = create_space();
    cairn_world_enable_kinematic_speculation(world, true);
    CHECK_AT_MOST(ramming_overlap(world, kinematic_at(0, 0, 0)), 0.02);
}

TEST("travel speculation does the same for a dynamic body") {
    CHECK_AT_LEAST(ramming_overlap(create_space(), dynamic_at(0, 0, 0)), 0.1);
    cairn_world_id world = create_space();
    cairn_world_enable_travel_speculation(world, true);
    CHECK_AT_MOST(ramming_overlap(world, dynamic_at(0, 0, 0)), 0.02);
}

TEST("with static softness, a kinematic support is as stiff as a static one") {
    double on_static = resting_overlap(create_world(), static_at(0, 0, 0));
    CHECK_AT_LEAST(resting_overlap(create_world(), kinematic_at(0, 0, 0)), 2 * on_static);
    cairn_world_id world = create_world();
    cairn_world_enable_kinematic_static_softness(world, true);
    CHECK_NEAR(resting_overlap(world, kinematic_at(0, 0, 0)) / on_static, 1, 0.05);
}
