// More threads than a game would use, and fewer than it asked for.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // for the default attributes of threads
#endif

#include "base/hash.h"
#include "base/thread.h"
#include "support/figures.h"
#include "support/random_calls.h"
#include "support/saves.h"
#include "support/walkers.h"

enum { THREAD_COUNT = 16 };

/// Geometry that every thread uses at once.
static cairn_mesh *floor_mesh;
static cairn_hull *rock;

typedef struct guest {
    thread runner;
    cairn_world_id world;
    uint64_t digest;
} guest;

static cairn_world_id create_scene(void) {
    cairn_world_id world = create_world();
    add_mesh_body(world, static_at(0, 0, 0), NULL, cairn_retain_mesh(floor_mesh));
    for (int i = 0; i < 12; i++) {
        add_shaped_body(world, dynamic_at(0.7 * i - 4, 0.6 + 0.3 * (i % 3), 0), NULL,
                        (cairn_geometry){CAIRN_SHAPE_HULL, .hull = rock});
    }
    cairn_character_move(add_character(world, 0, 0.3, 2), xyz(0, 0, -3));
    cairn_vehicle_def car = cairn_default_vehicle_def(CAIRN_PRESET_CAR);
    car.position = at(0, 1, -5);
    cairn_create_vehicle(world, &car);
    add_human(world, human_at(3, 0.3, 3));
    cairn_soft_body_def cloth = cairn_default_soft_body_def(CAIRN_SOFT_CLOTH);
    cloth.origin = at(-1, 1.8, -0.5);
    cairn_create_cloth(world, &cloth, 5, 5, 0.25f);
    run(world, 10);
    return world;
}

static void live_own_life(void *context) {
    guest *self = context;
    cairn_world_id world = create_scene();
    cairn_snapshot *snapshot = cairn_create_snapshot();
    cairn_world_snapshot(world, snapshot);
    run(world, 5);
    cairn_world_restore(world, snapshot);
    cairn_save *save = save_of(world);
    cairn_destroy_world(world);

    world = load_new(save);
    run(world, 10);
    cairn_world_step(world, -1, 1); // each thread has its own last error
    self->digest = hash_word(hash_outcome(HASH_START, world), cairn_last_error().code);
    cairn_clear_error();
    cairn_destroy_world(world);
    cairn_destroy_save(save);
    cairn_destroy_snapshot(snapshot);
}

static bool count_shape(cairn_shape_id shape, void *context) {
    *(uint64_t *)context += cairn_shape_key(shape) + (uint64_t)cairn_shape_get_type(shape);
    return true;
}

static void ask_everything(void *context) {
    guest *self = context;
    cairn_query_filter all = cairn_default_query_filter();
    cairn_geometry hull = {CAIRN_SHAPE_HULL, .hull = rock};
    test_random random = {1};
    uint64_t digest = cairn_world_hash(self->world);
    for (int i = 0; i < 60; i++) {
        cairn_vec3 place = random_xyz(&random, 3);
        cairn_transform above = {at(place.x, 4, place.z / 3), cairn_quat_identity()};
        cairn_transform low = {at(place.x, 0.5, place.z / 3), cairn_quat_identity()};
        const float answers[] = {
            cast_ray(self->world, above.p, xyz(0, -5, 0)).fraction,
            cairn_world_cast_shape_closest(self->world, hull, above, xyz(0, -5, 0), all).fraction,
            cairn_world_closest_point(self->world, above.p, 10, all).distance,
            (float)cairn_world_cast_ray_all(self->world, above.p, xyz(0, -5, 0), all, NULL, 0),
        };
        cairn_world_overlap_shape(self->world, hull, low, all, count_shape, &digest);
        digest = hash_bytes(digest, answers, sizeof answers);
    }
    cairn_save *save = save_of(self->world);
    self->digest = hash_bytes(digest, cairn_save_data(save), cairn_save_size(save));
    cairn_destroy_save(save);
}

/// Every thread must find what one does alone.
static void check_crowd(void (*work)(void *), bool shares_world) {
    floor_mesh = cairn_create_wave_mesh(8, 8, 2, 0.1f, 0.3f, 0.3f);
    rock = cairn_create_rock(0.3f, 2);
    guest alone = {.world = shares_world ? create_scene() : (cairn_world_id){0}};
    guest guests[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        guests[i] = (guest){.runner = {.run = work, .context = &guests[i]}, .world = alone.world};
        CHECK(cn_start_thread(&guests[i].runner));
    }
    work(&alone);
    for (int i = 0; i < THREAD_COUNT; i++) {
        cn_join_thread(&guests[i].runner);
        CHECK_EQUAL(guests[i].digest, alone.digest);
    }
    if (shares_world) {
        run(alone.world, 1); // no visitor has left it locked
        close_world(alone.world);
    }
    cairn_destroy_hull(rock);
    cairn_destroy_mesh(floor_mesh);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("sixteen worlds that share geometry are made, stepped, saved and destroyed on sixteen threads") {
    check_crowd(live_own_life, false);
}

TEST("sixteen threads query and save one world") {
    check_crowd(ask_everything, true);
}

/// Makes every new thread want more stack than there are addresses, or puts that back. False if it cannot be done.
static bool forbid_threads(bool is_forbidden) {
#if defined(__GLIBC__) && SIZE_MAX > UINT32_MAX
    static size_t usual_size;
    pthread_attr_t attributes;
    pthread_getattr_default_np(&attributes);
    if (is_forbidden) {
        pthread_attr_getstacksize(&attributes, &usual_size);
    }
    pthread_attr_setstacksize(&attributes, is_forbidden ? (size_t)1 << 60 : usual_size);
    bool is_done = pthread_setattr_default_np(&attributes) == 0;
    pthread_attr_destroy(&attributes);
    return is_done;
#else
    (void)is_forbidden;
    return false;
#endif
}

TEST("a thread that cannot start means fewer workers, and the same results") {
    if (!forbid_threads(true)) {
        SKIP("this C library has no default attributes for threads");
    }
    cairn_scheduler *scheduler = cairn_create_scheduler(4);
    CHECK_EQUAL(scheduler->worker_count, 1);
    cairn_destroy_scheduler(scheduler);

    cairn_world_def def = cairn_default_world_def();
    def.worker_count = 4;
    cairn_world_id worlds[2] = {cairn_create_world(&def), create_world()};
    CHECK_EQUAL(cairn_world_get_worker_count(worlds[0]), 1);
    CHECK_OK(cairn_world_set_worker_count(worlds[0], 3));
    CHECK_EQUAL(cairn_world_get_worker_count(worlds[0]), 1);
    for (int i = 0; i < 2; i++) {
        add_mixed_pile(worlds[i], 200);
        run(worlds[i], 5);
    }
    CHECK_EQUAL(cairn_world_hash(worlds[0]), cairn_world_hash(worlds[1]));

    forbid_threads(false);
    CHECK_OK(cairn_world_set_worker_count(worlds[0], 2));
    CHECK_EQUAL(cairn_world_get_worker_count(worlds[0]), 2);
    close_world(worlds[0]);
    close_world(worlds[1]);
}
