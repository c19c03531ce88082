// Making, refusing, destroying, rolling back and saving characters, and sharing them among workers.
#include "support/walkers.h"

#include "support/allocator.h"
#include "support/saves.h"

#include <stdlib.h>

enum { CROWD_COUNT = 48 };

static cairn_world_id create_fair(cairn_character_id *crowd, int count) {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_def disc = kinematic_at(0, 0.1, 0);
    disc.angular_velocity = xyz(0, 1, 0);
    add_box(world, disc, 2, 0.1f, 2);
    for (int i = 0; i < count; i++) {
        int row = i / 7;
        crowd[i] = add_character(world, 1.5 * (i % 7 - 3), 0.3, 1.5 * (row - 3));
        cairn_body_def def = dynamic_at(1.5 * (i % 7 - 3) + 0.7, 0.6, 1.5 * (row - 3) + 0.7);
        def.mass = i % 2 ? 10 : 200;
        add_box(world, def, 0.3f, i % 3 ? 0.3f : 0.1f, 0.3f);
    }
    return world;
}

static uint64_t mill_about(cairn_world_id world, const cairn_character_id *crowd, int count, int step_count) {
    test_random random = {5};
    for (int step = 0; step < step_count; step++) {
        cairn_character_id chosen = crowd[random_below(&random, (uint32_t)count)];
        cairn_character_move(chosen, random_xyz(&random, 4));
        cairn_character_jump(crowd[step % count], step % 4 ? 0 : 4);
        cairn_character_set_height(chosen, step % 2 ? 1 : 1.8f);
        run(world, 1);
    }
    return cairn_world_hash(world);
}

TEST("rolling back or loading in mid-jump repeats the same bits") {
    cairn_character_id crowd[CROWD_COUNT];
    cairn_world_id world = create_fair(crowd, CROWD_COUNT);
    mill_about(world, crowd, CROWD_COUNT, 30);
    cairn_character_id rider = crowd[24];
    add_box(world, moving_at(kinematic_at(20, 0.1, 0), 0, 0, 2), 2, 0.1f, 2);
    cairn_character_set_position(rider, at(20, 0.2, 0));
    run(world, 1);
    cairn_character_jump(rider, 5);
    CHECK_EQUAL(walk_for(world, rider, xyz(1, 0, 0), 15), 15);
    cairn_snapshot *snapshot = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(world, snapshot));
    cairn_save *save = save_of(world);

    uint64_t future = mill_about(world, crowd, CROWD_COUNT, 90);
    CHECK_OK(cairn_destroy_character(rider));
    cairn_character_id usurper = add_character(world, 0, 5, 0);
    CHECK_OK(cairn_world_restore(world, snapshot));
    CHECK(cairn_character_is_valid(rider) && !cairn_character_is_valid(usurper));
    CHECK_EQUAL(mill_about(world, crowd, CROWD_COUNT, 90), future);

    cairn_world_id copy = load_new(save);
    CHECK_EQUAL(cairn_world_get_characters(copy, crowd, CROWD_COUNT), CROWD_COUNT);
    CHECK_EQUAL(mill_about(copy, crowd, CROWD_COUNT, 90), future);
    cairn_destroy_snapshot(snapshot);
    cairn_destroy_save(save);
    close_world(copy);
    close_world(world);
}

TEST("any number of workers gives the same bits") {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        cairn_character_id crowd[CROWD_COUNT];
        cairn_world_id world = create_fair(crowd, CROWD_COUNT);
        CHECK_OK(cairn_world_set_worker_count(world, 1 + 3 * i));
        hashes[i] = mill_about(world, crowd, CROWD_COUNT, 120);
        close_world(world);
    }
    CHECK_EQUAL(hashes[0], hashes[1]);
}

#define CHECK_INVALID(call, words) CHECK_REFUSED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)

TEST("one that stands still falls through a floor that a joint keeps it from colliding with") {
    cairn_world_id world = create_world();
    cairn_body_id floor = add_ground(world);
    cairn_character_id character = add_character(world, 0, 0, 0);
    run(world, SECOND);
    CHECK(cairn_character_is_grounded(character));

    cairn_filter_joint_def def = cairn_default_filter_joint_def();
    def.base.body_id_a = floor;
    def.base.body_id_b = cairn_character_get_body(character);
    cairn_create_filter_joint(world, &def);
    run(world, SECOND);
    CHECK_NEAR(feet_of(character).y, -0.5 * GRAVITY, 0.2);
    close_world(world);
}

TEST("bad input is refused by name, and changes nothing") {
    cairn_world_id world = create_world();
    cairn_character_id walker = add_character(world, 0, 0, 0);
    uint64_t hash = cairn_world_hash(world);
    cairn_character_def def = character_at_feet(NAN, 0, 0);
    CHECK_INVALID(cairn_create_character(world, &def), "position");
    def = character_at_feet(0, 0, 0);
    def.radius = 1;
    CHECK_INVALID(cairn_create_character(world, &def), "twice the radius");
    def.radius = -1;
    CHECK_INVALID(cairn_create_character(world, &def), "radius");
    CHECK_INVALID(cairn_create_character(world, &(cairn_character_def){0}), "cairn_default_character_def");
    CHECK_INVALID(cairn_character_move(walker, xyz(INFINITY, 0, 0)), "velocity");
    CHECK_INVALID(cairn_character_jump(walker, -1), "speed");
    CHECK_INVALID(cairn_character_set_height(walker, 0.5f), "twice the radius");
    CHECK_INVALID(cairn_character_set_up(walker, VEC3_ZERO), "up");
    CHECK_INVALID(cairn_character_set_max_slope(walker, 45), "max_slope");
    CHECK_INVALID(cairn_character_set_mass(walker, 0), "mass");
    CHECK_EQUAL(cairn_world_hash(world), hash);
    close_world(world);
}

TEST("its body cannot be moved or reshaped, but can be disabled, given sensors and destroyed") {
    cairn_world_id world = create_world();
    cairn_character_id walker = add_character(world, 0, 0, 0);
    cairn_body_id body = cairn_character_get_body(walker);
    cairn_shape_def def = cairn_default_shape_def();
    CHECK_INVALID(cairn_body_set_transform(body, at(1, 0, 0), QUAT_IDENTITY), "belongs to a character");
    CHECK_INVALID(cairn_body_set_linear_velocity(body, xyz(1, 0, 0)), "belongs to a character");
    CHECK_INVALID(cairn_body_set_type(body, CAIRN_BODY_DYNAMIC), "belongs to a character");
    CHECK_INVALID(cairn_destroy_shape(shape_of(body), true), "belongs to a character");
    CHECK_INVALID(cairn_shape_set_geometry(shape_of(body), sphere_shape(1)), "belongs to a character");
    CHECK_INVALID(cairn_create_shape(body, &def, sphere_shape(1)), "only sensors");
    def.is_sensor = true;
    cairn_shape_id aura = cairn_create_shape(body, &def, sphere_shape(1));

    CHECK_OK(cairn_body_disable(body));
    walk_for(world, walker, xyz(1, 0, 0), 10);
    CHECK_XYZ(feet_of(walker), 0, 0, 0, 0);
    CHECK_OK(cairn_body_enable(body));
    run(world, SECOND);
    CHECK_XYZ(feet_of(walker), 1, -GRAVITY / 2, 0, 1e-3);
    CHECK_OK(cairn_destroy_shape(aura, true));

    CHECK_OK(cairn_destroy_body(body));
    CHECK_REFUSED(cairn_character_jump(walker, 1), CAIRN_ERROR_STALE_HANDLE, "character has been destroyed");
    CHECK_EQUAL(cairn_world_get_characters(world, NULL, 0), 0);
    close_world(world);
}

TEST("the most extreme settings leave a valid world, whose save loads") {
    test_random random = {9};
    for (int round = 0; round < 24; round++) {
        cairn_character_id crowd[4];
        cairn_world_id world = create_fair(crowd, LENGTH_OF(crowd));
        cairn_character_def def = character_at_feet(-4, 0, -4);
        def.radius = round % 3 == 0 ? CAIRN_MIN_CHARACTER_RADIUS : round % 3 == 1 ? 0.3f : 500;
        def.height = random_below(&random, 2) ? 2 * def.radius : CAIRN_MAX_CHARACTER_SIZE;
        def.step_height = def.snap_distance = random_below(&random, 2) ? 0 : CAIRN_MAX_CHARACTER_SIZE;
        def.max_slope = random_below(&random, 2) ? 0 : CAIRN_MAX_CHARACTER_SLOPE;
        def.mass = random_below(&random, 2) ? 1e-44f : CAIRN_MAX_RATE;
        def.push_force = CAIRN_MAX_MAGNITUDE;
        def.gravity_scale = random_below(&random, 2) ? 0 : CAIRN_MAX_RATE;
        cairn_character_id freak = cairn_create_character(world, &def);
        for (int step = 0; step < 8; step++) {
            cairn_character_move(freak, random_xyz(&random, step % 2 ? CAIRN_MAX_RATE : 3));
            cairn_character_jump(freak, step == 5 ? CAIRN_MAX_RATE : 0);
            CHECK_OK(cairn_world_step(world,
                                      step % 3 == 0 ? CAIRN_MIN_TIME_STEP
                                      : step == 7   ? CAIRN_MAX_TIME_STEP
                                                    : TIME_STEP,
                                      1));
        }
        cairn_save *save = save_of(world);
        CHECK_OK(load_into(world, save));
        cairn_destroy_save(save);
        close_world(world);
    }
}

TEST("a save with any byte of a character forged is refused, or gives a world that steps") {
    cairn_character_id crowd[2];
    cairn_world_id world = create_fair(crowd, LENGTH_OF(crowd));
    mill_about(world, crowd, LENGTH_OF(crowd), 20);
    cairn_save *save = save_of(world);
    size_t size = cairn_save_size(save);
    size_t start = find_section(cairn_save_data(save), size, "CHAR");
    int loaded_count = 0;
    for (size_t i = 0; i < 1200; i++) {
        uint8_t *bytes = copy_of(save, 0);
        bytes[start + 8 + i / 3] ^= (const uint8_t[]){0x01, 0x40, 0xff}[i % 3];
        reseal(bytes, size);
        if (cairn_world_load(world, bytes, size, NULL, NULL, 0) == CAIRN_OK) {
            run(world, 3);
            CHECK_OK(cairn_world_validate(world));
            loaded_count++;
        }
        free(bytes);
    }
    CHECK_BETWEEN(loaded_count, 100, 1100);
    cairn_clear_error();
    cairn_destroy_save(save);
    close_world(world);
}

TEST("making one with no memory changes nothing, and a warm step allocates nothing") {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_world();
    add_ground(world);
    uint64_t hash = cairn_world_hash(world);
    cairn_character_id walker = {0};
    for (uint64_t allowed = 0; !cairn_character_is_valid(walker); allowed++) {
        CHECK_EQUAL(cairn_world_hash(world), hash);
        fail_allocations_after(allowed % 2, 1);
        walker = add_character(world, 0, 0, 0);
    }
    stop_failing_allocations();
    CHECK_AT_LEAST(watch->failure_count, 2);
    cairn_clear_error();
    mill_about(world, &walker, 1, 30);
    uint64_t allocation_count = watch->allocation_count;
    mill_about(world, &walker, 1, 120);
    CHECK_EQUAL(watch->allocation_count, allocation_count);
    close_world(world);
    stop_watching_allocations();
}

TEST("each setting of a character has its default, and changes alone") {
    const struct {
        cairn_status (*set)(cairn_character_id, float);
        float (*get)(cairn_character_id);
        float initial;
    } settings[] = {
        {cairn_character_set_step_height, cairn_character_get_step_height, 0.3f},
        {cairn_character_set_snap_distance, cairn_character_get_snap_distance, 0.3f},
        {cairn_character_set_max_slope, cairn_character_get_max_slope, CAIRN_PI / 4},
        {cairn_character_set_mass, cairn_character_get_mass, 80},
        {cairn_character_set_push_force, cairn_character_get_push_force, 500},
        {cairn_character_set_gravity_scale, cairn_character_get_gravity_scale, 1},
        {cairn_character_set_height, cairn_character_get_target_height, 1.8f},
    };
    cairn_world_id world = create_world();
    cairn_character_id walker = add_character(world, 0, 0, 0);
    for (int halved = 0; halved < LENGTH_OF(settings); halved++) {
        CHECK_OK(settings[halved].set(walker, settings[halved].initial / 2));
        for (int i = 0; i < LENGTH_OF(settings); i++) {
            CHECK_NEAR(settings[i].get(walker), settings[i].initial / (i <= halved ? 2 : 1), 1e-6);
        }
    }
    CHECK_NEAR(cairn_character_get_radius(walker), RADIUS, 1e-6);
    close_world(world);
}

TEST("a character falls by its gravity scale, names the shape that it lands on, and pushes with its force") {
    cairn_world_id world = create_world();
    cairn_body_id ground = add_ground(world);
    cairn_character_id walker = add_character(world, 0, 2, 0);
    CHECK_OK(cairn_character_set_gravity_scale(walker, 0.25f));
    run(world, SECOND);
    CHECK_XYZ(cairn_character_get_position(walker), 0, 2 - 0.25 * GRAVITY / 2, 0, 0.03);
    CHECK_EQUAL(cairn_character_get_ground_shape(walker).world, 0);
    run(world, SECOND / 2);
    CHECK(cairn_shape_id_equals(cairn_character_get_ground_shape(walker), shape_of(ground)));

    cairn_body_id crate = add_cube(world, dynamic_at(RADIUS + 0.5 + NEARLY, 0.5, 0));
    cairn_shape_set_friction(shape_of(crate), 0);
    CHECK_OK(cairn_character_set_push_force(walker, 200));
    walk_for(world, walker, xyz(2, 0, 0), SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(crate).x, 200 / CUBE_MASS, 0.01);
    close_world(world);
}

TEST("a character is found by its key until it is destroyed, with its body") {
    cairn_world_id world = create_world();
    cairn_character_id first = add_character(world, 0, 0, 0);
    cairn_character_id second = add_character(world, 2, 0, 0);
    cairn_character_id found = cairn_world_get_character(world, cairn_character_key(second));
    CHECK(cairn_character_id_equals(found, second) && !cairn_character_id_equals(found, first));
    cairn_body_id body = cairn_character_get_body(second);
    CHECK_OK(cairn_destroy_character(second));
    CHECK(!cairn_body_is_valid(body) && cairn_character_is_valid(first));
    CHECK_EQUAL(cairn_world_get_character(world, cairn_character_key(second)).world, 0);
    close_world(world);
}
