// Saves that are damaged, forged or met with no memory. Each is refused with its target untouched, or gives a sound
// world. Set SAVE_FORGERIES to try more forgeries than the default.
#include "persist/save_format.h"
#include "support/allocator.h"
#include "support/forgery.h"
#include "support/getters.h"
#include "support/random_calls.h"
#include "support/saves.h"

#include <stdlib.h>

enum { FORGERY_COUNT = 2400, FORGED_WORLD_COUNT = 4 };

static cairn_world_id create_random_world(uint64_t seed, int call_count) {
    cairn_world_id world = create_world();
    set_choosy_callbacks(world);
    CHECK_OK(cairn_world_set_layer_name(world, 1, "debris"));
    add_ground(world);
    make_random_calls(world, &(test_random){seed}, call_count);
    return world;
}

/// A world to load into, and what shows that it has not been touched.
typedef struct target {
    cairn_world_id world, twin;
    cairn_body_id first_body;
    uint64_t outcome;
} target;

static target create_target(void) {
    target t = {.world = create_random_world(77, 60), .twin = create_random_world(77, 60)};
    run(t.world, 1);
    run(t.twin, 1);
    cairn_world_get_bodies(t.world, &t.first_body, 1);
    t.outcome = hash_outcome(0, t.world);
    return t;
}

static void check_untouched(const target *t) {
    CHECK(cairn_body_is_valid(t->first_body));
    CHECK_EQUAL(hash_outcome(0, t->world), t->outcome);
}

static void close_target(const target *t) {
    check_untouched(t);
    CHECK(worlds_are_equal(t->world, t->twin));
    CHECK_EQUAL(make_random_calls(t->world, &(test_random){5}, 50), make_random_calls(t->twin, &(test_random){5}, 50));
    close_world(t->world);
    close_world(t->twin);
}

static void check_refused(const target *t, const uint8_t *data, size_t size, const char *words) {
    CHECK_REFUSED(cairn_world_load(t->world, data, size, NULL, NULL, 0), CAIRN_ERROR_BAD_DATA, words);
    check_untouched(t);
}

TEST("changing any one byte of a save, or cutting it anywhere, is refused with the target untouched") {
    cairn_world_id source = create_random_world(1, 120);
    cairn_save *save = save_of(source);
    target t = create_target();
    size_t size = cairn_save_size(save);
    uint8_t *data = copy_of(save, 1);
    test_random random = {1};
    for (size_t place = 0; place < size && !test_has_failed(); place++) {
        test_context("byte %d of %d", (int)place, (int)size);
        uint8_t change = (uint8_t)(1 + random_below(&random, UINT8_MAX));
        data[place] ^= change;
        check_refused(&t, data, size, "save");
        data[place] ^= change;
        check_refused(&t, data, place, place < MAGIC_SIZE ? "not a Cairn save" : "cut short");
    }
    test_note("%d bytes", (int)size);
    check_refused(&t, data, size + 1, "too long");
    close_target(&t);
    free(data);
    cairn_destroy_save(save);
    close_world(source);
}

TEST("a save from a later release, and a bad field behind a good checksum, are refused by name") {
    cairn_world_id source = create_world();
    add_cube(source, dynamic_at(0, 0, 0));
    cairn_save *save = save_of(source);
    size_t size = cairn_save_size(save);
    size_t bodies = find_section(cairn_save_data(save), size, "BODY");
    size_t key = bodies + TAG_SIZE + 2 * sizeof(uint32_t);
    size_t high_word_of_x = key + sizeof(cairn_key) + 2 * sizeof(uint32_t);
    const struct {
        size_t place;
        uint32_t word;
        const char *words;
    } cases[] = {
        {MAGIC_SIZE, SAVE_FORMAT_VERSION + 1, "and this release reads up to"},
        {bodies, 0x3f3f3f3f, "a section that its format version does not"},
        {bodies + TAG_SIZE, UINT32_MAX, "runs past the end"},
        {key - sizeof(uint32_t), 3, "save.bodies is not a list of whole records"},
        {key, 0, "save.bodies[0]: 0 cannot be a key"},
        {key, 2 * CAIRN_MAX_OBJECTS - 1, "save.bodies[0]: the index 16777215 is used twice, or is not below the count"},
        {high_word_of_x, 0x7ff80000, "save.bodies[0]: position.x must be finite, got NaN"},
    };
    target t = create_target();
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        uint8_t *data = copy_of(save, 0);
        memcpy(data + cases[i].place, &cases[i].word, sizeof cases[i].word);
        reseal(data, size);
        check_refused(&t, data, size, cases[i].words);
        free(data);
    }
    close_target(&t);
    cairn_destroy_save(save);
    close_world(source);
}

static void ignore_line(const char *message) {
    (void)message;
}

/// It must be valid, and stay so through any calls, though it may be too wild for some of them to succeed.
static void exercise(cairn_world_id world, test_random *random) {
    CHECK_OK(cairn_world_validate(world));
    hash_getters(world);
    run(world, 1);
    for (int call = 0; call < 4; call++) {
        make_random_call(world, random);
    }
    CHECK_OK(cairn_world_validate(world));
    for (cairn_body_id body; cairn_world_get_bodies(world, &body, 1) > 0;) {
        CHECK_OK(cairn_destroy_body(body));
    }
    cairn_clear_error();
}

TEST("a forged save with a good checksum is refused or gives a sound world, and never takes much memory") {
    const char *wanted = getenv("SAVE_FORGERIES");
    long forgery_count = wanted ? strtol(wanted, NULL, 10) : FORGERY_COUNT;
    const allocator_watch *watch = watch_allocations();
    cairn_set_log_fn(ignore_line);
    int accepted_count = 0;
    for (uint64_t seed = 0; seed < FORGED_WORLD_COUNT; seed++) {
        cairn_world_id world = create_random_world(seed, 250);
        cairn_save *save = save_of(world);
        size_t size = cairn_save_size(save);
        for (long i = 0; i < forgery_count / FORGED_WORLD_COUNT && !test_has_failed(); i++) {
            test_context("seed %d, forgery %ld", (int)seed, i);
            test_random random = {seed << 32 | (uint64_t)i};
            uint8_t *data = copy_of(save, 0);
            save_directory directory;
            CHECK_OK(cn_open_save(data, size, &directory));
            for (uint32_t count = 1 + random_below(&random, 4) / 3; count > 0; count--) {
                forge_field(data, &directory, &random);
            }
            data[MAGIC_SIZE + sizeof(uint32_t)] += random_below(&random, 4) == 0; // to have the continuation rebuilt
            reseal(data, size);

            cairn_status status = cairn_world_load(world, data, size, NULL, NULL, 0);
            CHECK(status == CAIRN_OK || status == CAIRN_ERROR_BAD_DATA);
            if (status == CAIRN_OK) {
                accepted_count++;
                exercise(world, &random);
            }
            free(data);
        }
        cairn_clear_error();
        cairn_destroy_save(save);
        close_world(world);
    }
    test_note("%d of %ld were accepted; at most %d kB were held", accepted_count, forgery_count,
              (int)(watch->peak_byte_count / 1000));
    CHECK_BETWEEN(accepted_count, 0.1 * (double)forgery_count, 0.9 * (double)forgery_count);
    CHECK_AT_MOST(watch->peak_byte_count, CAIRN_MAX_OBJECTS); // so no forged index or count has sized a table
    cairn_set_log_fn(NULL);
    stop_watching_allocations();
}

TEST("whichever allocation fails, a save or a load is refused with nothing changed and nothing lost") {
    watch_allocations();
    cairn_world_id source = create_random_world(2, 200);
    cairn_save *whole = save_of(source);
    cairn_save *save = cairn_create_save();
    cairn_status status = CAIRN_ERROR_OUT_OF_MEMORY;
    for (uint64_t count = 0; status == CAIRN_ERROR_OUT_OF_MEMORY; count++) {
        fail_allocations_after(count, 1);
        status = cairn_world_save(source, NULL, save);
        CHECK(status == CAIRN_OK ? saves_are_equal(save, whole) : cairn_save_size(save) == 0);
    }
    stop_failing_allocations();
    cairn_clear_error();
    CHECK_OK(status);

    target t = create_target();
    status = CAIRN_ERROR_OUT_OF_MEMORY;
    for (uint64_t count = 0; status == CAIRN_ERROR_OUT_OF_MEMORY && !test_has_failed(); count++) {
        test_context("allocation %d", (int)count);
        check_untouched(&t);
        CHECK(worlds_are_equal(t.world, t.twin));
        fail_allocations_after(count, 1);
        status = cairn_world_load(t.world, cairn_save_data(save), cairn_save_size(save), NULL, NULL, 0);
        stop_failing_allocations();
    }
    cairn_clear_error();
    CHECK_OK(status);
    CHECK(worlds_are_equal(t.world, source));
    close_world(t.world);
    close_world(t.twin);
    cairn_destroy_save(save);
    cairn_destroy_save(whole);
    close_world(source);
    stop_watching_allocations();
}
