// When bodies fall asleep, and what wakes them.
#include "support/scene.h"

typedef struct stack {
    cairn_world_id world;
    cairn_body_id support, lower, upper;
} stack;

/// Two cubes asleep on a static one, with nothing below.
static stack create_sleeping_stack(void) {
    stack s = {.world = create_world()};
    s.support = add_cube(s.world, static_at(0, -0.5, 0));
    s.lower = add_cube(s.world, dynamic_at(0, 0.5, 0));
    s.upper = add_cube(s.world, dynamic_at(0, 1.5, 0));
    CHECK_BETWEEN(run_until_asleep(s.world, 2 * SECOND), 0.5 * SECOND, 2 * SECOND);
    return s;
}

static void check_falls(stack s) {
    run(s.world, 1);
    CHECK(cairn_body_is_awake(s.upper));
    run(s.world, SECOND - 1);
    CHECK_NEAR(cairn_body_get_linear_velocity(s.upper).y, -GRAVITY, 0.3);
    close_world(s.world);
}

TEST("a sleeping cube falls when its support is destroyed, moved, disabled, bared, filtered out or set free") {
    stack s = create_sleeping_stack();
    cairn_destroy_body(s.support);
    check_falls(s);

    s = create_sleeping_stack();
    cairn_body_set_transform(s.support, at(10, 0, 0), cairn_quat_identity());
    check_falls(s);

    s = create_sleeping_stack();
    cairn_body_disable(s.support);
    check_falls(s);

    s = create_sleeping_stack();
    cairn_destroy_shape(shape_of(s.support), true);
    check_falls(s);

    s = create_sleeping_stack();
    cairn_shape_set_filter(shape_of(s.support), (cairn_filter){1, 0, 0});
    check_falls(s);

    s = create_sleeping_stack();
    cairn_body_set_type(s.support, CAIRN_BODY_DYNAMIC);
    check_falls(s);
}

TEST("a sleeping island stays exactly still, even if gravity changes, and wakes as one") {
    stack s = create_sleeping_stack();
    cairn_position rest = cairn_body_get_position(s.upper);
    cairn_world_set_gravity(s.world, xyz(5, -10, 0));
    run(s.world, 10);
    CHECK_XYZ(cairn_body_get_position(s.upper), rest.x, rest.y, rest.z, 0);
    CHECK_XYZ(cairn_body_get_linear_velocity(s.upper), 0, 0, 0, 0);

    cairn_body_set_awake(s.lower, true);
    CHECK(cairn_body_is_awake(s.upper));
    cairn_body_set_awake(s.upper, false);
    CHECK(!cairn_body_is_awake(s.lower));
    close_world(s.world);
}

TEST("a push reaches a sleeping body only if it may wake it") {
    stack s = create_sleeping_stack();
    cairn_body_apply_linear_impulse_to_center(s.upper, xyz(0, 1000, 0), false);
    cairn_body_apply_force_to_center(s.upper, xyz(0, 1e6f, 0), false);
    cairn_body_set_target_transform(s.upper, (cairn_transform){at(0, 9, 0), cairn_quat_identity()}, 1, false);
    cairn_body_set_linear_velocity(s.upper, xyz(0, 0, 0));
    CHECK(!cairn_body_is_awake(s.upper));

    cairn_body_apply_linear_impulse_to_center(s.upper, xyz(0, 2000, 0), true);
    CHECK(cairn_body_is_awake(s.lower));
    run(s.world, 1);
    CHECK_NEAR(cairn_body_get_linear_velocity(s.upper).y, 2 - GRAVITY * TIME_STEP, 0.05);
    close_world(s.world);
}

TEST("a sleeping island wakes when a body lands on it, or a static one is teleported into it") {
    stack s = create_sleeping_stack();
    add_cube(s.world, dynamic_at(0, 3, 0));
    run(s.world, 10);
    CHECK(!cairn_body_is_awake(s.lower));
    run(s.world, 15);
    CHECK(cairn_body_is_awake(s.lower));
    close_world(s.world);

    s = create_sleeping_stack();
    cairn_body_set_transform(add_cube(s.world, static_at(9, 0, 0)), at(0.9, 1.5, 0), cairn_quat_identity());
    run(s.world, 1);
    CHECK(cairn_body_is_awake(s.lower));
    close_world(s.world);
}

TEST("a body that may not sleep keeps its island awake, until they part") {
    stack s = create_sleeping_stack();
    add_cube(s.world, static_at(5, -0.5, 0));
    cairn_body_enable_sleep(s.upper, false);
    CHECK(!cairn_body_is_sleep_enabled(s.upper));
    run(s.world, 2 * SECOND);
    CHECK(cairn_body_is_awake(s.lower));

    cairn_body_set_transform(s.upper, at(5, 0.5, 0), cairn_quat_identity());
    run(s.world, 2 * SECOND);
    CHECK(!cairn_body_is_awake(s.lower) && cairn_body_is_awake(s.upper));
    CHECK_EQUAL(cairn_world_get_counters(s.world).island_count, 2);
    close_world(s.world);
}

TEST("a world with sleep turned off wakes every body, and lets none sleep") {
    stack s = create_sleeping_stack();
    cairn_world_enable_sleeping(s.world, false);
    CHECK(cairn_body_is_awake(s.lower));
    cairn_body_set_awake(s.lower, false);
    run(s.world, 2 * SECOND);
    CHECK_EQUAL(cairn_world_get_counters(s.world).awake_body_count, 2);
    close_world(s.world);
}

TEST("the sleep threshold is a speed of the farthest point") {
    cairn_world_id world = create_space();
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.angular_velocity = xyz(0, 0.02f, 0);
    cairn_body_id beam = add_box(world, def, 10, 0.1f, 0.1f);
    run(world, 2 * SECOND);
    CHECK(cairn_body_is_awake(beam));

    cairn_body_set_sleep_threshold(beam, 0.3f);
    CHECK_NEAR(cairn_body_get_sleep_threshold(beam), 0.3f, 0);
    CHECK_NEAR(run_until_asleep(world, SECOND), 0.5 * SECOND, 2);
    close_world(world);
}

TEST("a kinematic platform carries a sleeping cube, however slowly it starts to move") {
    cairn_world_id world = create_world();
    cairn_body_id platform = add_box(world, kinematic_at(0, -0.5, 0), 2, 0.5f, 2);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.5, 0));
    CHECK_AT_MOST(run_until_asleep(world, 2 * SECOND), 2 * SECOND);

    cairn_body_set_linear_velocity(platform, xyz(0.01f, 0, 0));
    run(world, 5 * SECOND);
    CHECK_NEAR(cairn_body_get_position(platform).x, 0.05, 1e-5);
    CHECK_NEAR(cairn_body_get_position(cube).x, 0.05, 1e-3);
    close_world(world);
}

TEST("a body made asleep hangs in the air") {
    cairn_world_id world = create_world();
    cairn_body_def def = dynamic_at(0, 5, 0);
    def.is_awake = false;
    cairn_body_id cube = add_cube(world, def);
    run(world, 10);
    CHECK_NEAR(height_of(cube), 5, 0);
    close_world(world);
}
