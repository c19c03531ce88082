// Saves of each format version, which every release must load whole. The files are never made again.
#include "persist/save_format.h"
#include "support/files.h"
#include "support/random_calls.h"
#include "support/saves.h"
#include "support/soft_rig.h"

#include <stdlib.h>

enum { MOST_OBJECTS = 64 };

/// Saved again, each record must start as it did, whatever fields have been added since. Geometry may be stored anew.
static void check_nothing_is_lost(cairn_world_id world, const uint8_t *data, size_t size) {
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
static void check_rigid_bodies(cairn_world_id world) {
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

/// It had run for 2/3 s, with the systems 10 m apart along x.
static void check_systems(cairn_world_id world) {
    cairn_character_id character;
    cairn_vehicle_id vehicle;
    cairn_soft_body_id soft_bodies[3];
    cairn_water_def water = cairn_default_water_def();
    cairn_wind_def wind = cairn_default_wind_def();
    CHECK_EQUAL(cairn_world_get_characters(world, &character, 1), 1);
    CHECK_EQUAL(cairn_world_get_vehicles(world, &vehicle, 1), 1);
    CHECK_EQUAL(cairn_world_get_soft_bodies(world, soft_bodies, 3), 3);
    CHECK(cairn_world_get_water(world, &water) && water.density == 2000);
    CHECK(cairn_world_get_wind(world, &wind) && wind.velocity.z == 1);
    CHECK(cairn_world_get_debris_count(world) == 2 && cairn_world_get_debris_limit(world) == 20);
    CHECK_XYZ(cairn_character_get_move_velocity(character), 1, 0, 0, 0);
    CHECK(cairn_vehicle_get_wheel_count(vehicle) == 4 && cairn_vehicle_get_input(vehicle).throttle == 1);

    double start = cairn_body_get_position(cairn_vehicle_get_chassis(vehicle)).z;
    run(world, SECOND / 2);
    CHECK(cairn_character_is_grounded(character));
    CHECK_AT_LEAST(cairn_body_get_position(cairn_vehicle_get_chassis(vehicle)).z, start + 0.2);
    CHECK_NEAR(cairn_soft_body_get_volume(soft_bodies[0]), 0.8 * 0.8 * 0.8, 0.05);
    CHECK_XYZ(vertex_at(soft_bodies[2], 0), 59.5, 0.6, -0.5, 1e-4); // which is pinned
    CHECK_NEAR(height_of(body_named(world, "float")), 2, 0.01);     // half as dense as the water
}

/// With 100 units to the metre, a circle of radius 30 rests first in a row of every shape, and the last two are hinged.
static void check_plane(cairn_world_id world) {
    cairn_body_id bodies[6];
    CHECK(cairn_world_get_dimension(world) == 2 && cairn_world_get_units_per_meter(world) == 100);
    CHECK_EQUAL(cairn_world_get_bodies(world, bodies, 6), 6);
    for (int i = 0; i < LENGTH_OF(bodies); i++) {
        CHECK_EQUAL(cairn_shape_get_geometry_2d(shape_of(bodies[i]), NULL, 0).type, i == 0 ? CAIRN_2D_CHAIN : i - 1);
    }
    CHECK_EQUAL(cairn_world_get_joints(world, NULL, 0), 1);
    run(world, SECOND / 2);
    CHECK_NEAR(cairn_body_get_transform_2d(bodies[1]).p.y, 30, 0.5);
}

#define FIXTURE(name) TEST_SOURCE_DIR "/tests/fixtures/" name

static const struct {
    const char *path;
    uint32_t callbacks;
    void (*check)(cairn_world_id world);
} fixtures[] = {
    {FIXTURE("format-1.save"), CAIRN_CALLBACK_CUSTOM_FILTER | CAIRN_CALLBACK_PRE_SOLVE, check_rigid_bodies},
    {FIXTURE("format-1-systems.save"), 0, check_systems},
    {FIXTURE("format-1-planar.save"), 0, check_plane},
};

TEST("each save loads whole, as it is and as if from another simulation version") {
    for (int i = 0; i < LENGTH_OF(fixtures); i++) {
        size_t size;
        uint8_t *data = read_file(fixtures[i].path, &size);
        for (int pass = 0; pass < 2 && size > 0; pass++) {
            cairn_load_report report;
            cairn_world_id world = cairn_load_world(NULL, data, size, NULL, &report, sizeof report);
            if (!CHECK(cairn_world_is_valid(world))) {
                test_note("%s", cairn_last_error().message);
                break;
            }
            CHECK_EQUAL(report.format_version, 1);
            CHECK_EQUAL(report.callbacks, fixtures[i].callbacks);
            CHECK(report.continuation == CAIRN_CONTINUATION_OUTDATED ||
                  report.simulation_version == SIMULATION_VERSION);
            if (report.callbacks != 0) {
                set_choosy_callbacks(world);
            }
            check_nothing_is_lost(world, data, size);
            fixtures[i].check(world);
            close_world(world);

            memset(data + MAGIC_SIZE + sizeof(uint32_t), 0, sizeof(uint32_t));
            reseal(data, size);
        }
        free(data);
    }
}

TEST("every section of the description is in some fixture") {
    bool is_held[SECTION_COUNT] = {false};
    for (int i = 0; i < LENGTH_OF(fixtures); i++) {
        size_t size;
        uint8_t *data = read_file(fixtures[i].path, &size);
        note_sections(data, size, is_held);
        free(data);
    }
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        test_context("add a save to tests/fixtures that has %s", cn_save_section(id)->name);
        CHECK(is_held[id] || cn_save_section(id)->is_continuation);
    }
}
