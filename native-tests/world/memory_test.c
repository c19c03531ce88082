// When the engine allocates, and what happens when it cannot.
#include "support/allocator.h"
#include "support/level.h"
#include "support/random_calls.h"
#include "support/rounds.h"
#include "support/saves.h"

#include <string.h>

enum { CALL_COUNT = 220, CALLS_PER_SNAPSHOT = 70 };

/// Makes a call, and again if it ran out of memory.
#define PERSIST(call)        \
    do {                     \
        cairn_clear_error(); \
        (void)(call);        \
    } while (ran_out_of_memory())

static bool ran_out_of_memory(void) {
    cairn_status code = cairn_last_error().code;
    CHECK(code == CAIRN_OK || code == CAIRN_ERROR_OUT_OF_MEMORY);
    return code == CAIRN_ERROR_OUT_OF_MEMORY && !test_has_failed();
}

static void persist_in_random_call(cairn_world_id world, test_random *random) {
    test_random before = *random;
    uint64_t hash = cairn_world_hash(world);
    while (make_random_call(world, random) != CAIRN_OK && ran_out_of_memory()) {
        CHECK_EQUAL(cairn_world_hash(world), hash);
        CHECK_OK(cairn_world_validate(world));
        *random = before;
    }
}

/// Lives a world's whole life, repeating whatever runs out of memory, and returns its last hash.
static uint64_t live(cairn_recording *recording) {
    cairn_world_id world;
    cairn_snapshot *snapshot;
    cairn_body_id ground;
    cairn_world_def world_def = cairn_default_world_def();
    world_def.name = "fragile";
    cairn_body_def ground_def = static_at(0, -0.5, 0);
    cairn_shape_def shape_def = cairn_default_shape_def();
    PERSIST(world = cairn_create_world(&world_def));
    if (recording) {
        PERSIST(cairn_start_recording(world, recording));
    }
    set_choosy_callbacks(world);
    PERSIST(snapshot = cairn_create_snapshot());
    PERSIST(ground = cairn_create_body(world, &ground_def));
    PERSIST(cairn_create_box_shape(ground, &shape_def, cairn_make_box(9, 0.5f, 9)));

    test_random random = {7};
    for (int call = 0; call < CALL_COUNT && !test_has_failed(); call++) {
        persist_in_random_call(world, &random);
        if (call % CALLS_PER_SNAPSHOT == 0) {
            PERSIST(cairn_world_snapshot(world, snapshot));
        } else if (call % CALLS_PER_SNAPSHOT == 10) {
            PERSIST(cairn_world_restore(world, snapshot));
        }
    }
    uint64_t hash = cairn_world_hash(world);
    cairn_destroy_snapshot(snapshot);
    close_world(world);
    return hash;
}

static uint64_t live_unrecorded(void) {
    return live(NULL);
}

static bool was_cut_short;

static void read_log(const char *message) {
    CHECK_CONTAINS(message, "memory");
    was_cut_short |= strstr(message, "cut short") != NULL;
}

/// Returns the last hash of the replay. A recording that the log says was cut short is made again.
static uint64_t live_and_replay(void) {
    cairn_recording *recording = NULL;
    do {
        was_cut_short = false;
        cairn_destroy_recording(recording);
        PERSIST(recording = cairn_create_recording());
        live(recording);
    } while (was_cut_short);

    uint64_t hash = 0;
    for (cairn_status status = CAIRN_ERROR_OUT_OF_MEMORY; status == CAIRN_ERROR_OUT_OF_MEMORY;) {
        cairn_player *player;
        PERSIST(player = cairn_create_player(cairn_recording_data(recording), cairn_recording_size(recording), 1));
        while (cairn_player_step_frame(player)) {
        }
        status = cairn_player_status(player);
        CHECK(status == CAIRN_ERROR_OUT_OF_MEMORY || (status == CAIRN_OK && !cairn_player_has_diverged(player)));
        hash = cairn_world_hash(cairn_player_world(player));
        cairn_destroy_player(player);
    }
    cairn_destroy_recording(recording);
    return hash;
}

static void fail_each_allocation(uint64_t (*story)(void), uint64_t stride) {
    const allocator_watch *watch = watch_allocations();
    cairn_set_log_fn(read_log);
    uint64_t expected = story();
    uint64_t allocation_count = watch->allocation_count;
    test_note("%d allocations", (int)allocation_count);
    for (uint64_t i = 0; i < allocation_count && !test_has_failed(); i += stride * THREADLESS_STRIDE) {
        test_context("failing allocation %d", (int)i);
        uint64_t failure_count = watch->failure_count;
        fail_allocations_after(i, 1);
        CHECK_EQUAL(story(), expected);
        CHECK_EQUAL(watch->failure_count, failure_count + 1);
        CHECK_EQUAL(watch->byte_count, 0);
    }
    cairn_set_log_fn(NULL);
    cairn_clear_error();
    stop_watching_allocations();
}

TEST("failing each allocation in turn changes nothing and leaks nothing") {
    fail_each_allocation(live_unrecorded, 1);
}

TEST("nor does it spoil a recording or its replay") {
    fail_each_allocation(live_and_replay, 3);
}

typedef enum hardship { WELL_FED, STARVED, STARVED_AND_RELOADED } hardship;

static cairn_world_id reload(cairn_world_id world) {
    cairn_save *save = save_of(world);
    close_world(world);
    world = load_new(save);
    cairn_destroy_save(save);
    return world;
}

/// Tumbling cubes rain on a floor, fast enough for sweeps to stop them. Every step may have a first try with no memory.
static uint64_t rain(hardship lot, int *refusal_count) {
    cairn_world_id world = create_world();
    add_ground(world);
    test_random random = {3};
    for (int step = 0; step < SECOND; step++) {
        for (int i = 0; i < 8; i++) {
            cairn_body_def def = dynamic_at(random_between(&random, -8, 8), 2, random_between(&random, -8, 8));
            def.rotation = random_turn(&random);
            def.linear_velocity = xyz(5, -40, 0);
            add_box(world, def, 0.2f, 0.2f, 0.2f);
        }
        fail_allocations_after(lot == STARVED_AND_RELOADED ? (uint32_t)step % 12 : 0, lot == WELL_FED ? 0 : UINT32_MAX);
        cairn_status status = cairn_world_step(world, TIME_STEP, 4);
        stop_failing_allocations();
        if (status != CAIRN_OK) {
            ++*refusal_count;
            cairn_clear_error();
            world = lot == STARVED_AND_RELOADED ? reload(world) : world;
            run(world, 1);
        }
    }
    uint64_t hash = cairn_world_hash(world);
    close_world(world);
    return hash;
}

TEST("a step that is repeated for want of memory gives the same bits, while sweeps are stopping bodies") {
    watch_allocations();
    int refusal_count = 0;
    uint64_t expected = rain(WELL_FED, &refusal_count);
    CHECK_EQUAL(rain(STARVED, &refusal_count), expected);
    CHECK(refusal_count > 10);
    CHECK_EQUAL(rain(STARVED_AND_RELOADED, &refusal_count), expected);
    stop_watching_allocations();
}

TEST("bodies and worlds can be destroyed with no memory at all") {
    watch_allocations();
    cairn_world_id world = create_world();
    cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT);
    cairn_body_id bodies[101];
    add_mixed_pile(world, LENGTH_OF(bodies) - 1);
    run(world, 3 * SECOND);

    fail_allocations_after(0, UINT64_MAX);
    cairn_world_get_bodies(world, bodies, LENGTH_OF(bodies));
    for (int i = 0; i < LENGTH_OF(bodies); i++) {
        CHECK_OK(cairn_destroy_body(bodies[i]));
    }
    CHECK_OK(cairn_destroy_world(world));
    cairn_clear_error();
    stop_watching_allocations();
}

TEST("a warm step, snapshot and restore allocate nothing") {
    const allocator_watch *watch = watch_allocations();
    for (int worker_count = 1; worker_count <= 2; worker_count++) {
        cairn_world_id world = create_world();
        cairn_world_set_worker_count(world, worker_count);
        cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT | CAIRN_EVENTS_PERSIST |
                                                 CAIRN_EVENTS_SENSOR);
        add_mixed_pile(world, 300);
        add_busy_level(world, 60);
        run(world, SECOND);
        cairn_snapshot *snapshot = cairn_create_snapshot();

        uint64_t warm_count = 0;
        for (int round = 0; round < 4; round++) {
            warm_count = round <= 2 ? watch->allocation_count : warm_count;
            CHECK_OK(cairn_world_snapshot(world, snapshot));
            run(world, 10);
            CHECK_OK(cairn_world_restore(world, snapshot));
        }
        CHECK_EQUAL(watch->allocation_count, warm_count);
        cairn_destroy_snapshot(snapshot);
        close_world(world);
    }
    stop_watching_allocations();
}

TEST("the first touch of a sleeping compound has room, however full the table of watched pairs is") {
    cairn_compound_child child = box_child(xyz(0, 0, 0), xyz(0.5f, 0.5f, 0.5f));
    cairn_shape_def shape_def = cairn_default_shape_def();
    for (int pair_count = 1; pair_count <= 12; pair_count++) {
        cairn_world_id world = create_space();
        for (int i = 0; i < pair_count; i++) {
            cairn_body_def sleeper = dynamic_at(0, 0, 5 * i);
            sleeper.is_awake = false;
            add_compound_body(world, sleeper, &shape_def, &child, 1);
            cairn_body_set_linear_velocity(add_sphere(world, dynamic_at(-1.2, 0, 5 * i), 0.5f), xyz(1, 0, 0));
        }
        run(world, SECOND / 2);
        CHECK_EQUAL(cairn_world_get_counters(world).awake_body_count, 2 * pair_count);
        close_world(world);
    }
}

TEST("creating and destroying bodies for ever takes no more and more memory") {
    cairn_world_id world = create_world();
    add_ground(world);
    size_t early_byte_count = 0;
    for (int round = 0; round < 2000; round++) {
        cairn_body_def def = dynamic_at(0, 0.5, 0);
        def.name = "a name to be freed";
        cairn_body_id body = add_cube(world, def);
        cairn_hull *hull = cairn_make_cube_hull(0.25f + 1e-4f * (float)round);
        cairn_shape_def shape_def = cairn_default_shape_def();
        cairn_create_hull_shape(body, &shape_def, hull);
        cairn_destroy_hull(hull);
        run(world, 1);
        cairn_destroy_body(body);
        early_byte_count = round == 200 ? cairn_get_byte_count() : early_byte_count;
    }
    CHECK_AT_MOST(cairn_get_byte_count(), 1.1 * (double)early_byte_count);
    close_world(world);
}

TEST("the allocator cannot change while the engine holds memory") {
    watch_allocations();
    cairn_allocate_fn *allocate;
    cairn_release_fn *release;
    cairn_get_allocator(&allocate, &release);
    CHECK(allocate && release);
    CHECK_REFUSED(cairn_set_allocator(allocate, NULL), CAIRN_ERROR_INVALID_ARGUMENT, "both");
    cairn_world_id world = create_world();
    CHECK_REFUSED(cairn_set_allocator(NULL, NULL), CAIRN_ERROR_INVALID_ARGUMENT, "holds memory");
    close_world(world);
    stop_watching_allocations();
}
