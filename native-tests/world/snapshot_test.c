// Snapshots and restores.
#include "support/random_calls.h"

#include <string.h>

static cairn_snapshot *take_snapshot(cairn_world_id world) {
    cairn_snapshot *snapshot = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(world, snapshot));
    return snapshot;
}

TEST("any snapshot, earlier or later, repeats its future across creations and destructions") {
    enum { CHAPTER_COUNT = 6, CHAPTER_LENGTH = 300 };
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_snapshot *snapshots[CHAPTER_COUNT];
    uint64_t stories[CHAPTER_COUNT];
    for (int chapter = 0; chapter < CHAPTER_COUNT; chapter++) {
        snapshots[chapter] = take_snapshot(world);
        stories[chapter] = make_random_calls(world, &(test_random){(uint64_t)chapter}, CHAPTER_LENGTH);
    }

    const int order[] = {5, 0, 4, 4, 1, 3, 0, 5, 2};
    for (int i = 0; i < LENGTH_OF(order); i++) {
        test_context("restore %d", i);
        CHECK_OK(cairn_world_restore(world, snapshots[order[i]]));
        CHECK_EQUAL(make_random_calls(world, &(test_random){(uint64_t)order[i]}, CHAPTER_LENGTH), stories[order[i]]);
    }
    close_world(world);
    for (int chapter = 0; chapter < CHAPTER_COUNT; chapter++) {
        cairn_destroy_snapshot(snapshots[chapter]);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a handle from discarded steps is refused, though a new body has its key") {
    cairn_world_id world = create_world();
    cairn_body_id old = add_cube(world, dynamic_at(0, 0, 0));
    cairn_snapshot *before = take_snapshot(world);
    cairn_body_id discarded = add_cube(world, dynamic_at(5, 0, 0));
    cairn_shape_id discarded_shape = shape_of(discarded);
    cairn_destroy_body(old);
    cairn_snapshot *after = take_snapshot(world);

    cairn_world_restore(world, before);
    cairn_body_id successor = add_cube(world, dynamic_at(9, 0, 0));
    CHECK_EQUAL(cairn_body_key(successor), cairn_body_key(discarded));
    CHECK(cairn_body_is_valid(old) && !cairn_shape_is_valid(discarded_shape));
    CHECK_REFUSED(cairn_destroy_body(discarded), CAIRN_ERROR_STALE_HANDLE, "body");

    cairn_world_restore(world, after);
    CHECK(cairn_body_is_valid(discarded) && cairn_shape_is_valid(discarded_shape));
    CHECK(!cairn_body_is_valid(successor) && !cairn_body_is_valid(old));
    cairn_destroy_snapshot(before);
    cairn_destroy_snapshot(after);
    close_world(world);
}

TEST("a restore brings back settings, names and hulls, clears events, and leaves how the world runs") {
    cairn_world_id world = create_world();
    cairn_body_id body = add_cube(world, dynamic_at(0, 0, 0));
    cairn_body_set_name(body, "before");
    cairn_shape_def def = cairn_default_shape_def();
    cairn_hull *hull = cairn_make_cube_hull(2);
    cairn_shape_id shape = cairn_create_hull_shape(body, &def, hull);
    cairn_destroy_hull(hull);
    cairn_snapshot *snapshot = take_snapshot(world);

    cairn_destroy_shape(shape, true);
    cairn_body_set_name(body, "after");
    cairn_world_set_gravity(world, xyz(1, 0, 0));
    cairn_world_set_worker_count(world, 2);
    cairn_world_set_forced_events(world, CAIRN_EVENTS_HIT);
    run(world, 1);
    cairn_world_restore(world, snapshot);
    cairn_destroy_snapshot(snapshot);

    char name[8];
    CHECK(cairn_body_get_name(body, name, sizeof name) == 6 && strcmp(name, "before") == 0);
    CHECK_NEAR(cast_ray(world, at(0, 5, 0), xyz(0, -10, 0)).point.y, 2, 1e-5);
    CHECK_XYZ(cairn_world_get_gravity(world), 0, -10, 0, 0);
    CHECK_EQUAL(cairn_world_body_event_count(world), 0);
    CHECK(cairn_world_get_worker_count(world) == 2 && cairn_world_get_forced_events(world) == CAIRN_EVENTS_HIT);
    close_world(world);
}

TEST("a force and an end event that wait for the next step are part of the state") {
    cairn_world_id world = create_world();
    cairn_body_id ground = add_ground(world);
    cairn_body_id cube = add_cube(world, dynamic_at(0, 0.5, 0));
    cairn_shape_enable_contact_events(shape_of(cube), true);
    run(world, 1);
    cairn_destroy_body(ground);
    cairn_body_apply_force_to_center(cube, xyz(60000, 0, 0), true);
    cairn_snapshot *snapshot = take_snapshot(world);
    for (int round = 0; round < 2; round++) {
        run(world, 1);
        CHECK_EQUAL(cairn_world_contact_end_event_count(world), 1);
        CHECK_NEAR(cairn_body_get_linear_velocity(cube).x, 1, 0.01);
        cairn_world_restore(world, snapshot);
    }
    cairn_destroy_snapshot(snapshot);
    close_world(world);
}

TEST("static and sleeping bodies are not copied again") {
    enum { SIDE = 100 };
    cairn_world_id world = create_world();
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        add_cube(world, static_at(2 * (i % SIDE), -0.5, 2 * row));
        if (i % 10 == 0) {
            add_cube(world, dynamic_at(2 * (i % SIDE), 0.5, 2 * row));
        }
    }
    run_until_asleep(world, 2 * SECOND);
    add_cube(world, dynamic_at(0, 50, 0));
    run(world, 1);
    cairn_snapshot *snapshot = take_snapshot(world);
    double whole = (double)cairn_world_get_copied_byte_count(world);
    CHECK_BETWEEN(whole, SIDE * SIDE * sizeof(cairn_transform), cairn_snapshot_get_byte_count(snapshot));

    run(world, 10);
    cairn_world_restore(world, snapshot);
    CHECK_AT_MOST(cairn_world_get_copied_byte_count(world), 0.02 * whole);
    run(world, 10);
    cairn_world_snapshot(world, snapshot);
    test_note("%zu of %.0f bytes", cairn_world_get_copied_byte_count(world), whole);
    CHECK_AT_MOST(cairn_world_get_copied_byte_count(world), 0.02 * whole);
    cairn_destroy_snapshot(snapshot);
    close_world(world);
}

TEST("a snapshot restores only the world that last filled it") {
    cairn_world_id worlds[2] = {create_world(), create_world()};
    add_cube(worlds[0], dynamic_at(0, 1, 0));
    cairn_body_id cube = add_cube(worlds[1], dynamic_at(0, 2, 0));
    cairn_snapshot *snapshot = cairn_create_snapshot();
    CHECK_REFUSED(cairn_world_restore(worlds[0], snapshot), CAIRN_ERROR_INVALID_ARGUMENT, "empty");
    cairn_world_snapshot(worlds[0], snapshot);
    CHECK(cairn_world_restore(worlds[1], snapshot) != CAIRN_OK);
    CHECK_CONTAINS(cairn_last_error().message, "another world");
    cairn_clear_error();
    close_world(worlds[0]);

    cairn_world_snapshot(worlds[1], snapshot);
    cairn_destroy_body(cube);
    CHECK_OK(cairn_world_restore(worlds[1], snapshot));
    CHECK_NEAR(height_of(cube), 2, 0);
    cairn_destroy_snapshot(snapshot);
    close_world(worlds[1]);
}
