// Saves, past the checksum: each is refused with its target untouched, or gives a sound world, in bounded memory.
#include "fuzz/exhibits.h"
#include "fuzz/mutation.h"
#include "fuzz/world_checks.h"
#include "persist/save_format.h"
#include "support/saves.h"

static void run_save(uint8_t *data, size_t size) {
    repair_save(data, size);
    cairn_world_id world = create_world();
    uint64_t hash = cairn_world_hash(world);
    cairn_status status = cairn_world_load(world, data, size, NULL, NULL, 0);
    check_load_memory(size);
    if (status == CAIRN_OK) {
        exercise_world(world);
        for (cairn_body_id body; cairn_world_get_bodies(world, &body, 1) > 0 && CHECK_OK(cairn_destroy_body(body));) {
        }
        check_step(world);
    } else {
        check_clear_refusal();
        CHECK_EQUAL(cairn_world_hash(world), hash);
    }
    CHECK_OK(cairn_destroy_world(world));
}

static void make_saves(seed_fn *take) {
    bool is_held[SECTION_COUNT] = {false};
    for (exhibit which = 0; which < EXHIBIT_COUNT; which++) {
        cairn_world_id world = create_exhibit(which);
        settle_exhibit(world);
        cairn_save *saves[] = {save_of(world), description_of(world)};
        for (int i = 0; i < LENGTH_OF(saves); i++) {
            take(exhibit_name(which), cairn_save_data(saves[i]), cairn_save_size(saves[i]));
            note_sections(cairn_save_data(saves[i]), cairn_save_size(saves[i]), is_held);
            cairn_destroy_save(saves[i]);
        }
        close_world(world);
    }
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        test_context("have fuzz/exhibits.c fill %s", cn_save_section(id)->name);
        CHECK(is_held[id]);
    }
    test_context("");
}

const fuzz_target save_target = {"save", run_save, make_saves, mutate_save};
