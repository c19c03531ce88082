// Recordings of each format version, which every release must play. The files are never made again, and their hashes
// are not compared, since results may change.
#include "persist/records.h"
#include "support/files.h"
#include "support/forgery.h"
#include "support/saves.h"

#include <stdlib.h>

/// It makes every call on rigid bodies and asks every kind of query. Then it goes back to a puck on the ground, which a
/// callback makes frictionless, takes back a push one way, and sends it the other way at 2 m/s for half a second.
static void check_rigid_bodies(cairn_recording_info info, cairn_world_id world) {
    CHECK(info.snapshot_count == 2 && info.restore_count == 1 && info.save_count == 2);
    cairn_body_id bodies[2];
    char name[16];
    CHECK_EQUAL(cairn_world_get_bodies(world, bodies, 2), 2);
    cairn_body_get_name(bodies[1], name, sizeof name);
    CHECK(strcmp(name, "puck") == 0);
    CHECK_EQUAL(cairn_world_get_counters(world).step_count, SECOND / 2);
    CHECK_XYZ(cairn_body_get_position(bodies[1]), 1, 0.5, 0, 0.01);
}

/// For each of the seven kinds of target it makes every call, one of which is a step, then steps and rolls back.
/// Three other steps remain.
static void check_systems(cairn_recording_info info, cairn_world_id world) {
    CHECK(info.restore_count == 7 && info.frame_count == 7 + 1 + 3);
    CHECK_EQUAL(cairn_world_get_counters(world).step_count, 3);
    CHECK_EQUAL(cairn_world_get_vehicles(world, NULL, 0), 1);
    CHECK_EQUAL(cairn_world_get_soft_bodies(world, NULL, 0), 3);
    cairn_character_id character;
    CHECK_EQUAL(cairn_world_get_characters(world, &character, 1), 1);
    CHECK_NEAR(cairn_character_get_position(character).x, 40 + 3 * TIME_STEP, 1e-3); // walking at 1 m/s
}

/// Likewise for the calls on a body.
static void check_plane(cairn_recording_info info, cairn_world_id world) {
    CHECK(info.restore_count == 1 && info.query_count > 0);
    CHECK(cairn_world_get_dimension(world) == 2 && cairn_world_get_units_per_meter(world) == 100);
    CHECK_EQUAL(cairn_world_get_counters(world).step_count, 3);
    CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), 6);
}

#define FIXTURE(name) TEST_SOURCE_DIR "/tests/fixtures/" name

static const struct {
    const char *path;
    void (*check_ending)(cairn_recording_info info, cairn_world_id world);
} fixtures[] = {
    {FIXTURE("format-1.cairn"), check_rigid_bodies},
    {FIXTURE("format-1-systems.cairn"), check_systems},
    {FIXTURE("format-1-planar.cairn"), check_plane},
};

static void play_whole(cairn_player *player) {
    cairn_recording_info info = cairn_player_get_info(player);
    CHECK(info.format_version == 1 && info.ending == CAIRN_RECORDING_COMPLETE);
    while (cairn_player_step_frame(player)) {
    }
    if (!CHECK_OK(cairn_player_status(player))) {
        test_note("%s", cairn_last_error().message);
    }
    CHECK_EQUAL(cairn_player_get_frame(player), info.frame_count);
    CHECK_OK(cairn_world_validate(cairn_player_world(player)));
}

TEST("each recording plays, as it is and as if from another simulation version") {
    for (int i = 0; i < LENGTH_OF(fixtures); i++) {
        size_t size;
        uint8_t *data = read_file(fixtures[i].path, &size);
        for (int pass = 0; pass < 2 && size > 0; pass++) {
            test_context("%s", fixtures[i].path);
            cairn_player *player = cairn_create_player(data, size, 1);
            if (!CHECK(player != NULL)) {
                test_note("%s", cairn_last_error().message);
                break;
            }
            play_whole(player);
            fixtures[i].check_ending(cairn_player_get_info(player), cairn_player_world(player));
            cairn_destroy_player(player);

            memset(data + MAGIC_SIZE + sizeof(uint32_t), 0, sizeof(uint32_t));
            repair_checksums(data, size);
        }
        free(data);
    }
}

TEST("every kind of record and every command is in some fixture") {
    bool is_held[COMMAND_NUMBER_END] = {false};
    for (int i = 0; i < LENGTH_OF(fixtures); i++) {
        size_t size;
        uint8_t *data = read_file(fixtures[i].path, &size);
        note_tags(data, size, is_held);
        free(data);
    }
    check_every_tag(is_held, "add a recording to tests/fixtures that has");
}
