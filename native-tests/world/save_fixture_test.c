// A save of each format version, which every release must load whole. The files are never made again.
#include "persist/save_format.h"
#include "support/random_calls.h"
#include "support/saves.h"

#include <stdio.h>

enum { MOST_BYTES = 1 << 16, MOST_OBJECTS = 64 };

static uint8_t data[MOST_BYTES];

static size_t read_fixture(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!CHECK(file != NULL)) {
        return 0;
    }
    size_t size = fread(data, 1, sizeof data, file);
    (void)fclose(file);
    return size;
}

/// Saved again, each record must start as it did, whatever fields have been added since. Geometry may be stored anew.
static void check_nothing_is_lost(cairn_world_id world, size_t size) {
    cairn_save *again = description_of(world);
    save_directory old;
    save_directory new;
    CHECK_OK(cn_open_save(data, size, &old));
    CHECK_OK(cn_open_save(cairn_save_data(again), cairn_save_size(again), &new));
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        if (cn_save_section(id)->is_continuation || !CHECK_EQUAL(new.sections[id].count, old.sections[id].count)) {
            continue;
        }
        for (uint32_t i = 0; i < old.sections[id].count && id != SECTION_GEOMETRY; i++) {
            test_context("%s[%u]", cn_save_section(id)->name, i);
            uint32_t old_size = read_u32(&old.sections[id].records);
            uint32_t new_size = read_u32(&new.sections[id].records);
            const uint8_t *old_bytes = take_bytes(&old.sections[id].records, old_size);
            const uint8_t *new_bytes = take_bytes(&new.sections[id].records, new_size);
            CHECK(old_bytes && new_bytes && new_size >= old_size && memcmp(old_bytes, new_bytes, old_size) == 0);
        }
    }
    test_context("");
    cairn_destroy_save(again);
}

/// It had run for 2 s, with a hinge driven at 5 rad/s, and a ball on the ground had just been destroyed.
static void check_format_1(cairn_world_id world) {
    char name[16];
    cairn_world_get_name(world, name, sizeof name);
    CHECK(strcmp(name, "format 1") == 0);
    cairn_world_get_layer_name(world, 1, name, sizeof name);
    CHECK(strcmp(name, "crates") == 0);
    CHECK_XYZ(cairn_world_get_gravity(world), 0, -9.5, 0, 0);
    CHECK_EQUAL(cairn_world_get_user_data(world), 0x123456789abc);
    CHECK_EQUAL(cairn_world_get_counters(world).step_count, 2 * SECOND);
    cairn_material cork;
    CHECK_OK(cairn_world_get_material(world, "cork", &cork));
    CHECK_NEAR(cork.density, 240, 0);

    cairn_joint_id joints[MOST_OBJECTS];
    CHECK_EQUAL(cairn_world_get_joints(world, joints, MOST_OBJECTS), CAIRN_JOINT_GEAR + 1);
    for (int type = 0; type <= CAIRN_JOINT_GEAR; type++) {
        CHECK_EQUAL(cairn_joint_get_type(joints[type]), type);
        CHECK_EQUAL(cairn_joint_get_user_data(joints[type]), 100 + type);
    }
    cairn_body_id sleeper = body_named(world, "sleeper");
    cairn_body_id can = body_named(world, "can");
    CHECK(!cairn_body_is_awake(sleeper) && cairn_body_is_awake(can));
    CHECK_NEAR(cairn_body_get_mass(sleeper), CUBE_MASS, 0.01);
    CHECK_EQUAL(cairn_shape_get_sensor_overlaps(shape_of(body_named(world, "gate")), NULL, 0), 1);

    int end_count = 0;
    for (int step = 0; step < SECOND; step++) {
        run(world, 1);
        end_count += cairn_world_contact_end_event_count(world);
        CHECK_EQUAL(cairn_world_contact_begin_event_count(world) + cairn_world_sensor_begin_event_count(world), 0);
    }
    CHECK_EQUAL(end_count, 1);
    CHECK_XYZ(cairn_body_get_position(sleeper), 20, 2.5, 0, 0.01);
    CHECK_XYZ(cairn_body_get_position(can), 30, 2.5, 0, 0.01);
    CHECK_NEAR(cairn_revolute_joint_get_angle(joints[CAIRN_JOINT_REVOLUTE]), 5 * 3, 0.05);
}

TEST("the save of format 1 loads whole, as it is and as if from another simulation version") {
    size_t size = read_fixture(TEST_SOURCE_DIR "/tests/fixtures/format-1.save");
    for (int pass = 0; pass < 2 && size > 0; pass++) {
        cairn_load_report report;
        cairn_world_id world = cairn_load_world(NULL, data, size, NULL, &report, sizeof report);
        if (!CHECK(cairn_world_is_valid(world))) {
            test_note("%s", cairn_last_error().message);
            return;
        }
        CHECK_EQUAL(report.format_version, 1);
        CHECK_EQUAL(report.callbacks, CAIRN_CALLBACK_CUSTOM_FILTER | CAIRN_CALLBACK_PRE_SOLVE);
        CHECK(report.continuation == CAIRN_CONTINUATION_OUTDATED || report.simulation_version == SIMULATION_VERSION);
        set_choosy_callbacks(world);
        check_nothing_is_lost(world, size);
        check_format_1(world);
        close_world(world);

        memset(data + MAGIC_SIZE + sizeof(uint32_t), 0, sizeof(uint32_t));
        reseal(data, size);
    }
}
