// Stacks at the default settings: how far they drift and sink, and how soon they sleep.
#include "support/scene.h"

enum { PYRAMID_BASE = 20 };

/// m
#define PLACING_ERROR 0.01f
#define FAR_AWAY 1e7

typedef struct settling {
    double drift; ///< mm, sideways
    double sink;  ///< mm
} settling;

/// Returns the top cube.
static cairn_body_id add_column(cairn_world_id world, int height) {
    test_random random = {4};
    cairn_body_id cube = add_ground(world);
    for (int level = 0; level < height; level++) {
        cairn_vec3 error = random_xyz(&random, PLACING_ERROR);
        cube = add_cube(world, dynamic_at(error.x, 0.5 + level, error.z));
    }
    return cube;
}

/// Returns the top cube.
static cairn_body_id add_pyramid(cairn_world_id world, double x) {
    cairn_body_id cube = add_box(world, static_at(x, -0.5, 0), 100, 0.5f, 100);
    for (int level = 0; level < PYRAMID_BASE; level++) {
        for (int i = 0; i < PYRAMID_BASE - level; i++) {
            cube = add_cube(world, dynamic_at(x + i + 0.5 * (level - PYRAMID_BASE), 0.5 + level, 0));
        }
    }
    return cube;
}

static settling stay_awake_for_20_seconds(cairn_body_id top) {
    cairn_world_id world = cairn_body_get_world(top);
    cairn_world_enable_sleeping(world, false);
    cairn_position start = cairn_body_get_position(top);
    run(world, 20 * SECOND);
    cairn_position end = cairn_body_get_position(top);
    close_world(world);

    settling result = {1000 * hypot(end.x - start.x, end.z - start.z), 1000 * (start.y - end.y)};
    test_note("drift %.2f mm, sink %.1f mm", result.drift, result.sink);
    return result;
}

static void check_pyramid(double x) {
    settling top = stay_awake_for_20_seconds(add_pyramid(create_world(), x));
    CHECK_AT_MOST(top.drift, 5);
    CHECK_BETWEEN(top.sink, 0, 30);

    cairn_world_id world = create_world();
    add_pyramid(world, x);
    int step_count = run_until_asleep(world, 10 * SECOND);
    test_note("asleep after %d steps", step_count);
    CHECK_AT_MOST(step_count, 90);
    close_world(world);
}

TEST("a column of 50 cubes stands") {
    // Its top is still over its base, and less than one cube lower.
    settling top = stay_awake_for_20_seconds(add_column(create_world(), 50));
    CHECK_AT_MOST(top.drift, 500);
    CHECK_AT_MOST(top.sink, 1000);
}

TEST("the top of a column of 10 drifts at most 3 mm and sinks at most 28 mm") {
    settling top = stay_awake_for_20_seconds(add_column(create_world(), 10));
    CHECK_AT_MOST(top.drift, 3);
    CHECK_BETWEEN(top.sink, 0, 28);
}

TEST("a pyramid of base 20 drifts at most 5 mm, sinks at most 30 mm and sleeps within 90 steps") {
    check_pyramid(0);
}

TEST("the same pyramid does as well 10,000 km from the origin") {
    check_pyramid(FAR_AWAY);
}

TEST("a dynamic tray with more cubes than there are colours comes to rest and sleeps") {
    enum { COLUMNS = 25, ROWS = 20 };
    cairn_world_id world = create_world();
    add_ground(world);
    add_box(world, dynamic_at(0, 0.1, 0), 4, 0.1f, 4);
    cairn_body_id cubes[COLUMNS * ROWS];
    for (int i = 0; i < LENGTH_OF(cubes); i++) {
        int row = i / COLUMNS;
        cubes[i] = add_box(world, dynamic_at(0.3 * (i % COLUMNS) - 3.6, 0.35, 0.3 * row - 2.85), 0.1f, 0.1f, 0.1f);
    }

    run(world, 15);
    CHECK_AT_LEAST(cairn_world_get_counters(world).overflow_contact_count, 1);
    CHECK_AT_MOST(run_until_asleep(world, 5 * SECOND), 5 * SECOND);
    for (int i = 0; i < LENGTH_OF(cubes); i++) {
        CHECK_NEAR(height_of(cubes[i]), 0.3, 0.01);
    }
    close_world(world);
}

TEST("the contacts under a stack carry its weight") {
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    cairn_body_id ground = add_ground(world);
    for (int level = 0; level < 3; level++) {
        add_cube(world, dynamic_at(0, 0.5 + level, 0));
    }
    run(world, 2 * SECOND);

    cairn_contact_data contact = {0};
    CHECK_EQUAL(cairn_body_get_contact_data(ground, &contact, 1), 1);
    CHECK_EQUAL(contact.point_count, 4);
    CHECK_XYZ(contact.normal, 0, cairn_shape_id_equals(contact.shape_id_a, shape_of(ground)) ? 1 : -1, 0, 1e-3);
    double impulse = 0;
    for (int i = 0; i < contact.point_count; i++) {
        cairn_position point = contact.points[i].point;
        impulse += contact.points[i].normal_impulse;
        CHECK_XYZ(at(fabs(point.x), point.y, fabs(point.z)), 0.5, 0, 0.5, 0.01);
        CHECK_BETWEEN(contact.points[i].separation, -0.005, 0);
    }
    CHECK_NEAR(impulse / (3 * CUBE_MASS * GRAVITY * TIME_STEP), 1, 0.01);
    close_world(world);
}

TEST("a round tower of bonded bricks loses its energy, and stays where it was built") {
    enum { BRICKS = 12, COURSES = 20 };
    cairn_world_id world = create_world();
    cairn_body_id top = add_ground(world);
    for (int course = 0; course < COURSES; course++) {
        for (int brick = 0; brick < BRICKS; brick++) {
            float angle = CAIRN_PI * (float)(2 * brick + course) / BRICKS;
            cairn_body_def def = dynamic_at(2.6 * cairn_cos(angle), 0.25 + 0.5 * course, -2.6 * cairn_sin(angle));
            def.rotation = cairn_quat_from_axis_angle(xyz(0, 1, 0), angle);
            top = add_box(world, def, 0.35f, 0.25f, 0.55f);
        }
    }
    cairn_position start = cairn_body_get_position(top);
    CHECK_BETWEEN(run_until_asleep(world, 2 * SECOND), 1, 2 * SECOND);
    cairn_position end = cairn_body_get_position(top);
    CHECK_BETWEEN(hypot(end.x - start.x, end.z - start.z), 0, 0.005);
    close_world(world);
}

TEST("a tower of crossed beams comes to rest, and keeps still while awake") {
    cairn_world_id world = create_world();
    cairn_body_id top = add_ground(world);
    for (int level = 0; level < 14; level++) {
        for (int beam = -1; beam <= 1; beam++) {
            double height = 0.25 + 0.5 * level;
            top = level % 2 ? add_box(world, dynamic_at(0.8 * beam, height, 0), 0.36f, 0.25f, 1.2f)
                            : add_box(world, dynamic_at(0, height, 0.8 * beam), 1.2f, 0.25f, 0.36f);
        }
    }
    CHECK_BETWEEN(run_until_asleep(world, 2 * SECOND), 1, 2 * SECOND);
    CHECK_BETWEEN(stay_awake_for_20_seconds(top).drift, 0, 5);
}
