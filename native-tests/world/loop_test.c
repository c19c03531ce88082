// The game loop from C. tests/api/loop.test.js has the cases that do not depend on the language.
#include "support/scene.h"

static void count_moves(cairn_world_id world, void *count) {
    *(int *)count += cairn_world_body_event_count(world);
}

static void destroy_world(cairn_world_id world, void *context) {
    (void)context;
    cairn_destroy_world(world);
}

TEST("the hook after each step sees that step's events, and the pose lies between the last two") {
    cairn_world_id world = create_space();
    cairn_body_def def = dynamic_at(1e7, 0, 0);
    def.linear_velocity.x = 60;
    cairn_body_id cube = add_cube(world, def);
    int move_count = 0;
    cairn_loop_def loop = cairn_default_loop_def();
    loop.after_step = count_moves;
    loop.context = &move_count;

    CHECK_OK(cairn_world_advance(world, 3.25 / SECOND, &loop));
    CHECK_EQUAL(move_count, 3);
    CHECK_XYZ(cairn_body_get_interpolated_transform(cube).p, 1e7 + 2.25, 0, 0, 1e-4);
    CHECK_OK(cairn_world_advance(world, 0.5 / SECOND, NULL));
    CHECK_EQUAL(cairn_world_get_last_advance(world).step_count, 0);
    CHECK_XYZ(cairn_body_get_interpolated_transform(cube).p, 1e7 + 2.75, 0, 0, 1e-4);
    close_world(world);
}

TEST("the pieces of bodies that break in the same step are each drawn along their own move") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_breakable_def fragile = cairn_default_breakable_def();
    for (int i = 0; i < 2; i++) {
        cairn_body_def def = dynamic_at(50 * i, 1, 0);
        def.linear_velocity.y = -10;
        CHECK_OK(cairn_body_set_breakable(add_cube(world, def), &fragile));
    }
    CHECK_OK(cairn_world_advance(world, 0.5 / SECOND, NULL));
    for (int step = 0; step < SECOND && cairn_world_fracture_event_count(world) == 0; step++) {
        CHECK_OK(cairn_world_advance(world, 1.0 / SECOND, NULL));
    }

    CHECK_EQUAL(cairn_world_fracture_event_count(world), 2 * fragile.pieces);
    for (int i = 0; i < cairn_world_fracture_event_count(world); i++) {
        const cairn_fracture_event *event = cairn_world_fracture_event(world, i);
        cairn_position drawn = cairn_body_get_interpolated_transform(event->piece_id).p;
        double lag = distance_between(drawn, cairn_body_get_position(event->piece_id));
        CHECK(lag > 0);
        CHECK_AT_MOST(lag, 0.2); // half a step at little more than 10 m/s
    }
    close_world(world);
}

TEST("a refused advance adds no time, and a hook may destroy the world") {
    cairn_world_id world = create_space();
    CHECK_REFUSED(cairn_world_advance(world, INFINITY, NULL), CAIRN_ERROR_INVALID_ARGUMENT, "elapsed");
    CHECK_REFUSED(cairn_world_advance(world, 0.01, &(cairn_loop_def){0}), CAIRN_ERROR_INVALID_ARGUMENT,
                  "cairn_default_loop_def");
    CHECK_OK(cairn_world_advance(world, 0, NULL));
    CHECK(cairn_world_get_last_advance(world).fraction == 0);

    cairn_loop_def loop = cairn_default_loop_def();
    loop.before_step = destroy_world;
    CHECK_OK(cairn_world_advance(world, 1, &loop));
    CHECK(!cairn_world_is_valid(world));
}
