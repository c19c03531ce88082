// Saves: what a load brings back, with its continuation and without, and what it does to the world that it lands in.
#include "persist/save_format.h"
#include "support/allocator.h"
#include "support/getters.h"
#include "support/level.h"
#include "support/random_calls.h"
#include "support/saves.h"

#include <stdlib.h>

static cairn_world_id create_busy_world(int step_count) {
    cairn_world_id world = create_world();
    add_mixed_pile(world, 30);
    add_busy_level(world, 20);
    CHECK_OK(cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT | CAIRN_EVENTS_SENSOR));
    run(world, step_count);
    return world;
}

static void check_in_step(cairn_world_id a, cairn_world_id b, int step_count) {
    CHECK_OK(cairn_world_set_forced_events(a, cairn_world_get_forced_events(b)));
    for (int step = 0; step < step_count && !test_has_failed(); step++) {
        run(a, 1);
        run(b, 1);
        CHECK_EQUAL(hash_outcome(0, a), hash_outcome(0, b));
    }
    CHECK(worlds_are_equal(a, b));
}

static cairn_world_id load_bytes(const uint8_t *data, size_t size, cairn_load_report *report) {
    return cairn_load_world(NULL, data, size, NULL, report, sizeof *report);
}

TEST("a world loaded at any step, mid-impact or at rest, goes on bit for bit with the same events") {
    cairn_world_id original = create_busy_world(0);
    for (int round = 0; round < 14 && !test_has_failed(); round++) {
        test_context("round %d", round);
        cairn_save *save = save_of(original);
        cairn_load_report report;
        cairn_world_id copy = load_bytes(cairn_save_data(save), cairn_save_size(save), &report);
        CHECK_EQUAL(report.continuation, CAIRN_CONTINUATION_USED);
        check_in_step(copy, original, 1 + 3 * round);
        close_world(copy);
        cairn_destroy_save(save);
    }
    close_world(original);
}

TEST("contacts that found no colour go on bit for bit") {
    cairn_world_id original = create_world();
    add_ground(original);
    add_box(original, dynamic_at(0, 0.1, 0), 3, 0.1f, 3);
    for (int i = 0; i < 81; i++) {
        int row = i / 9;
        add_box(original, dynamic_at(0.5 * (i % 9) - 2, 0.31, 0.5 * row - 2), 0.1f, 0.1f, 0.1f);
    }
    run(original, 5);
    CHECK_AT_LEAST(cairn_world_get_counters(original).overflow_contact_count, 10);
    cairn_save *save = save_of(original);
    cairn_world_id copy = load_new(save);
    check_in_step(copy, original, SECOND);
    cairn_destroy_save(save);
    close_world(copy);
    close_world(original);
}

TEST("the bytes do not depend on workers, lanes or the broad phase") {
    cairn_world_id plain = create_busy_world(0);
    cairn_world_id other = create_busy_world(0);
    CHECK_OK(cairn_world_set_worker_count(other, 3));
    CHECK_OK(cairn_world_set_simd(other, CAIRN_SIMD_PLAIN));
    CHECK_OK(cairn_world_set_broad_phase(other, CAIRN_BROAD_PHASE_SPATIAL_HASH));
    check_in_step(other, plain, 40);
    close_world(plain);
    close_world(other);
}

TEST("an empty world loads, and empties the one that it is loaded into") {
    cairn_world_id empty = create_space();
    cairn_world_id busy = create_busy_world(3);
    cairn_save *save = save_of(empty);
    CHECK_OK(load_into(busy, save));
    CHECK_EQUAL(hash_getters(busy), hash_getters(empty));
    check_in_step(busy, empty, 2);
    cairn_destroy_save(save);
    close_world(busy);
    close_world(empty);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a body whose centre and mass are past the limits of any call still loads") {
    cairn_world_id world = create_space();
    CHECK_OK(cairn_world_set_maximum_linear_speed(world, CAIRN_MAX_RATE));
    cairn_body_id far = add_cube(world, moving_at(dynamic_at(CAIRN_MAX_COORDINATE, 0, 0), CAIRN_MAX_RATE, 0, 0));
    cairn_shape_def dense = cairn_default_shape_def();
    dense.density = 1e17f;
    for (int i = 0; i < 20; i++) {
        cairn_create_sphere_shape(far, &dense, (cairn_sphere){{1000.0f * (float)i, 0, 0}, 1});
    }
    run(world, 10);
    CHECK_OK(cairn_body_apply_force(far, xyz(0, CAIRN_MAX_MAGNITUDE, 0), at(0, 0, 0), true));
    CHECK(cairn_body_get_position(far).x == CAIRN_MAX_COORDINATE); // where it was halted
    CHECK(cairn_body_get_world_center(far).x > CAIRN_MAX_COORDINATE && cairn_body_get_mass(far) > CAIRN_MAX_MAGNITUDE);
    cairn_save *save = save_of(world);
    cairn_world_id copy = load_new(save);
    check_in_step(copy, world, 3);
    cairn_destroy_save(save);
    close_world(copy);
    close_world(world);
}

TEST("a load makes every handle stale, keeps the keys, and leaves older snapshots fit to restore") {
    cairn_world_id world = create_busy_world(20);
    cairn_world_id twin = create_busy_world(20);
    cairn_body_id before;
    cairn_world_get_bodies(world, &before, 1);
    cairn_snapshot *snapshot = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(world, snapshot));

    cairn_world_id other = create_busy_world(45);
    cairn_save *save = save_of(other);
    CHECK_OK(load_into(world, save));
    cairn_body_id after = cairn_world_get_body(world, cairn_body_key(before));
    CHECK(!cairn_body_is_valid(before) && cairn_body_is_valid(after));
    CHECK_EQUAL(cairn_world_body_event_count(world), 0);

    CHECK_OK(cairn_world_restore(world, snapshot));
    CHECK(cairn_body_is_valid(before) && !cairn_body_is_valid(after));
    check_in_step(world, twin, 10);
    cairn_destroy_snapshot(snapshot);
    cairn_destroy_save(save);
    close_world(other);
    close_world(twin);
    close_world(world);
}

TEST("waking and destroying all that was loaded needs no memory") {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id original = create_world();
    add_ground(original);
    for (int i = 0; i < 200; i++) {
        int column = i / 2;
        add_cube(original, dynamic_at(1.5 * column - 75, 0.5 + i % 2, 0));
    }
    CHECK_AT_MOST(run_until_asleep(original, 5 * SECOND), 5 * SECOND);
    cairn_save *saves[2] = {save_of(original), description_of(original)};
    for (int i = 0; i < 2; i++) {
        cairn_world_id copy = load_new(saves[i]);
        uint64_t count = watch->allocation_count;
        CHECK_OK(cairn_world_enable_sleeping(copy, false));
        for (cairn_body_id body; cairn_world_get_bodies(copy, &body, 1) > 0;) {
            CHECK_OK(cairn_destroy_body(body));
        }
        CHECK_EQUAL(watch->allocation_count, count);
        close_world(copy);
        cairn_destroy_save(saves[i]);
    }
    close_world(original);
    stop_watching_allocations();
}

/// Returns the top cube.
static cairn_body_id add_pyramid(cairn_world_id world, int base) {
    add_ground(world);
    cairn_body_id cube = {0};
    for (int row = 0; row < base; row++) {
        for (int i = 0; i < base - row; i++) {
            cube = add_cube(world, dynamic_at(1.1 * (i + 0.5 * row), 0.5 + row, 0));
        }
    }
    return cube;
}

TEST("without its continuation a resting stack stays at rest, awake or asleep, and no touch begins or ends") {
    for (int is_asleep = 0; is_asleep < 2; is_asleep++) {
        cairn_world_id original = create_world();
        CHECK_OK(cairn_world_enable_sleeping(original, is_asleep));
        cairn_body_id top = add_pyramid(original, 12);
        run(original, 4 * SECOND);
        cairn_save *save = description_of(original);
        cairn_world_id copy = load_new(save);
        CHECK_EQUAL(hash_getters(copy), hash_getters(original));

        CHECK_OK(cairn_world_set_forced_events(copy, CAIRN_EVENTS_CONTACT));
        cairn_body_id copied_top = cairn_world_get_body(copy, cairn_body_key(top));
        double farthest = 0;
        for (int step = 0; step < 2 * SECOND; step++) {
            run(copy, 1);
            CHECK_EQUAL(cairn_world_contact_begin_event_count(copy) + cairn_world_contact_end_event_count(copy), 0);
            CHECK_EQUAL(cairn_body_is_awake(copied_top), !is_asleep);
            farthest =
                fmax(farthest, distance_between(cairn_body_get_position(copied_top), cairn_body_get_position(top)));
        }
        test_note("the top moved at most %.4f mm", 1000 * farthest);
        CHECK_AT_MOST(farthest, is_asleep ? 0 : 0.0005); // a tenth of the slop
        cairn_destroy_save(save);
        close_world(copy);
        close_world(original);
    }
}

TEST("without its continuation a hanging chain and a heavy load stay at rest, and a hinge keeps its turns") {
    cairn_world_id original = create_world();
    CHECK_OK(cairn_world_enable_sleeping(original, false));
    cairn_body_id ground = add_ground(original);
    cairn_spherical_joint_def link = cairn_default_spherical_joint_def();
    link.base.body_id_b = ground;
    for (int i = 0; i < 10; i++) {
        cairn_transform anchor = {at(5, 20 - i, 0), {0, 0, 0, 1}};
        link.base.body_id_a = link.base.body_id_b;
        link.base.body_id_b = add_sphere(original, dynamic_at(5, 19.5 - i, 0), 0.3f);
        link.base.local_frame_a = cairn_body_get_local_frame(link.base.body_id_a, anchor);
        link.base.local_frame_b = cairn_body_get_local_frame(link.base.body_id_b, anchor);
        cairn_create_spherical_joint(original, &link);
    }
    add_cube(original, dynamic_at(0, 0.5, 0));
    cairn_body_id load = add_cube(original, dynamic_at(0, 1.5, 0));
    CHECK_OK(cairn_body_set_mass(load, 300 * CUBE_MASS));

    cairn_revolute_joint_def axle = cairn_default_revolute_joint_def();
    axle.base.body_id_a = ground;
    axle.base.body_id_b = add_sphere(original, dynamic_at(-5, 5, 0), 0.5f);
    axle.base.local_frame_a.p = xyz(-5, 5.5f, 0);
    axle.enable_motor = true;
    axle.max_motor_torque = 1e6f;
    axle.motor_speed = 5;
    cairn_key hinge = cairn_joint_key(cairn_create_revolute_joint(original, &axle));
    run(original, 4 * SECOND);

    cairn_save *save = description_of(original);
    cairn_world_id copy = load_new(save);
    CHECK_EQUAL(hash_getters(copy), hash_getters(original));
    const cairn_body_id resting[] = {link.base.body_id_b, load};
    for (int step = 0; step < SECOND; step++) {
        run(copy, 1);
        for (int i = 0; i < LENGTH_OF(resting); i++) {
            cairn_position place = cairn_body_get_position(cairn_world_get_body(copy, cairn_body_key(resting[i])));
            CHECK_AT_MOST(distance_between(place, cairn_body_get_position(resting[i])), 0.0005);
        }
    }
    CHECK_NEAR(cairn_revolute_joint_get_angle(cairn_world_get_joint(copy, hinge)), 5 * 5, 0.05);
    cairn_destroy_save(save);
    close_world(copy);
    close_world(original);
}

TEST("without its continuation, what sleeps on any kind of floor sleeps on, and wakes with what it touches") {
    for (tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        test_context("tile %d", kind);
        cairn_world_id world = create_world();
        add_tile(world, static_at(0, 0, 0), NULL, kind, 4);
        cairn_key lower = cairn_body_key(add_cube(world, dynamic_at(0, 0.5, 0)));
        cairn_key upper = cairn_body_key(add_cube(world, dynamic_at(0, 1.5, 0)));
        CHECK_AT_MOST(run_until_asleep(world, 3 * SECOND), 3 * SECOND);
        uint64_t hash = cairn_world_hash(world);
        cairn_save *save = description_of(world);
        CHECK_OK(load_into(world, save));
        run(world, 10);
        CHECK_EQUAL(cairn_world_hash(world), hash);

        CHECK_OK(cairn_body_set_awake(cairn_world_get_body(world, upper), true));
        CHECK(cairn_body_is_awake(cairn_world_get_body(world, lower)));
        run(world, 10);
        CHECK_AT_MOST(length_of(cairn_body_get_linear_velocity(cairn_world_get_body(world, upper))), 0.01);
        cairn_destroy_save(save);
        close_world(world);
    }
}

TEST("stripping a save gives the bytes that leaving the continuation out does") {
    cairn_world_id world = create_busy_world(30);
    cairn_save *save = save_of(world);
    cairn_save *description = description_of(world);
    test_note("%d bytes, and %d without the continuation", (int)cairn_save_size(save),
              (int)cairn_save_size(description));
    CHECK(cairn_save_size(description) < cairn_save_size(save));
    for (int pass = 0; pass < 2; pass++) {
        CHECK_OK(cairn_strip_save(cairn_save_data(save), cairn_save_size(save), save));
        CHECK(saves_are_equal(save, description));
    }
    cairn_load_report report;
    cairn_world_id copy = load_bytes(cairn_save_data(save), cairn_save_size(save), &report);
    CHECK_EQUAL(report.continuation, CAIRN_CONTINUATION_ABSENT);
    CHECK_EQUAL(hash_getters(copy), hash_getters(world));
    cairn_destroy_save(description);
    cairn_destroy_save(save);
    close_world(copy);
    close_world(world);
}

TEST("a continuation of another simulation version, or of another layout, is rebuilt unread") {
    cairn_world_id world = create_busy_world(30);
    set_choosy_callbacks(world);
    cairn_save *save = save_of(world);
    size_t size = cairn_save_size(save);
    size_t layout = find_section(cairn_save_data(save), size, CONTINUATION_TAG) + TAG_SIZE + sizeof(uint32_t);
    const size_t marks[] = {MAGIC_SIZE + sizeof(uint32_t), layout};
    for (int i = 0; i < LENGTH_OF(marks); i++) {
        uint8_t *data = copy_of(save, 0);
        data[marks[i]]++;
        memset(data + layout + sizeof(uint64_t), 0xee, size - layout - sizeof(uint64_t));
        reseal(data, size);
        cairn_load_report report;
        cairn_world_id copy = load_bytes(data, size, &report);
        CHECK_EQUAL(report.continuation, CAIRN_CONTINUATION_OUTDATED);
        CHECK_EQUAL(report.simulation_version, SIMULATION_VERSION + (i == 0));
        CHECK_EQUAL(report.callbacks, CAIRN_CALLBACK_CUSTOM_FILTER | CAIRN_CALLBACK_PRE_SOLVE);
        CHECK_EQUAL(hash_getters(copy), hash_getters(world));
        close_world(copy);
        free(data);
    }
    cairn_destroy_save(save);
    close_world(world);
}

static void add_to_size(uint8_t *place, int change) {
    uint32_t size;
    memcpy(&size, place, sizeof size);
    size += (uint32_t)change;
    memcpy(place, &size, sizeof size);
}

TEST("a record from before its last field was added loads with that field zero") {
    cairn_world_id world = create_world();
    CHECK_OK(cairn_world_set_name(world, "old"));
    cairn_save *save = description_of(world);
    uint64_t answers = hash_getters(world);
    CHECK_OK(cairn_world_set_user_data(world, 99));

    // The save is one section of one record, from which this cuts all that follows the name.
    uint8_t *data = copy_of(save, 0);
    size_t size = cairn_save_size(save);
    size_t end = SAVE_HEADER_SIZE;
    while (memcmp(data + end, "old", sizeof "old") != 0) {
        end++;
    }
    end += sizeof "old";
    int change = (int)(end + sizeof(uint64_t)) - (int)size;
    add_to_size(data + SAVE_HEADER_SIZE + TAG_SIZE, change);
    add_to_size(data + SAVE_HEADER_SIZE + TAG_SIZE + sizeof(uint32_t), change);
    reseal(data, end + sizeof(uint64_t));
    CHECK(change < 0);
    CHECK_OK(cairn_world_load(world, data, end + sizeof(uint64_t), NULL, NULL, 0));
    CHECK_EQUAL(hash_getters(world), answers);
    free(data);
    cairn_destroy_save(save);
    close_world(world);
}

TEST("geometry is stored once however many shapes use it, or is left out and supplied") {
    cairn_world_id world = create_world();
    cairn_mesh *mesh = cairn_create_grid_mesh(30, 30, 1, 1);
    cairn_geometry level = cairn_shape_get_geometry(shape_of(add_mesh_body(world, static_at(0, 0, 0), NULL, mesh)));
    cairn_save *save = save_of(world);
    size_t size_with_one = cairn_save_size(save);
    add_mesh_body(world, static_at(50, 0, 0), NULL, cairn_create_grid_mesh(30, 30, 1, 1));
    CHECK_OK(cairn_world_save(world, NULL, save));
    CHECK_AT_MOST(cairn_save_size(save) - size_with_one, 1000);

    cairn_save_def save_def = cairn_default_save_def();
    save_def.shared_geometry = &level;
    save_def.shared_geometry_count = 1;
    CHECK_OK(cairn_world_save(world, &save_def, save));
    CHECK_AT_MOST(cairn_save_size(save), 0.1 * (double)size_with_one);
    CHECK_REFUSED(cairn_load_world(NULL, cairn_save_data(save), cairn_save_size(save), NULL, NULL, 0),
                  CAIRN_ERROR_INVALID_ARGUMENT, "cairn_load_world: shared_geometry must have the mesh with the hash");

    cairn_load_def load_def = cairn_default_load_def();
    load_def.shared_geometry = &level;
    load_def.shared_geometry_count = 1;
    cairn_world_id copy = cairn_load_world(NULL, cairn_save_data(save), cairn_save_size(save), &load_def, NULL, 0);
    CHECK(worlds_are_equal(copy, world));
    CHECK_OK(load_into(copy, save)); // which finds the mesh in the world
    CHECK(worlds_are_equal(copy, world));
    cairn_destroy_save(save);
    close_world(copy);
    close_world(world);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("layers' names outlast a restore, are saved, and are replaced by a load") {
    cairn_world_id world = create_world();
    cairn_snapshot *snapshot = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(world, snapshot));
    CHECK_OK(cairn_world_set_layer_name(world, 63, "water"));
    CHECK_OK(cairn_world_restore(world, snapshot));
    cairn_save *save = save_of(world);
    CHECK_REFUSED(cairn_world_set_layer_name(world, 2, "water"), CAIRN_ERROR_INVALID_ARGUMENT, "that of layer 63");
    CHECK_REFUSED(cairn_world_set_layer_name(world, 64, "air"), CAIRN_ERROR_INVALID_ARGUMENT, "from 0 to 63, got 64");
    CHECK_OK(cairn_world_set_layer_name(world, 63, NULL));
    CHECK_OK(cairn_world_set_layer_name(world, 2, "water"));

    CHECK_OK(load_into(world, save));
    char name[4];
    CHECK_EQUAL(cairn_world_get_layer_name(world, 2, name, sizeof name), 0);
    CHECK_EQUAL(cairn_world_get_layer_name(world, 63, name, sizeof name), 5);
    CHECK(strcmp(name, "wat") == 0);
    cairn_destroy_save(save);
    cairn_destroy_snapshot(snapshot);
    close_world(world);
}

TEST("saving and loading refuse bad arguments by name") {
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    cairn_world_id world = create_world();
    cairn_save *save = save_of(world);
    CHECK_REFUSED(cairn_world_load(world, NULL, 9, NULL, NULL, 0), code, "data must not be null");
    CHECK_REFUSED(cairn_world_load(world, cairn_save_data(save), cairn_save_size(save), &(cairn_load_def){0}, NULL, 0),
                  code, "cairn_default_load_def");
    CHECK_REFUSED(cairn_world_save(world, NULL, NULL), code, "save must not be null");
    cairn_save_def def = cairn_default_save_def();
    def.shared_geometry_count = -1;
    CHECK_REFUSED(cairn_world_save(world, &def, save), code, "shared_geometry_count must not be negative");
    def.shared_geometry_count = 1;
    CHECK_REFUSED(cairn_world_save(world, &def, save), code, "shared_geometry must not be null");
    cairn_geometry ball = solid_shape(CAIRN_SHAPE_SPHERE, 1);
    def.shared_geometry = &ball;
    CHECK_REFUSED(cairn_world_save(world, &def, save), code, "shared_geometry[0] must have a hull");
    CHECK_EQUAL(cairn_save_size(save), 0);
    close_world(world);
    CHECK_REFUSED(cairn_world_save(world, NULL, save), CAIRN_ERROR_STALE_HANDLE, "destroyed");
    cairn_destroy_save(save);
}
