// A recording of each format version, which every release must play. The files are never made again, and their hashes
// are not compared, since results may change.
#include "persist/records.h"
#include "support/forgery.h"
#include "support/scene.h"

#include <stdio.h>

enum { MOST_BYTES = 1 << 16 };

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

/// It makes every call of its day and asks every kind of query. Then it goes back to a puck on the ground, which a
/// callback makes frictionless, takes back a push one way, and sends it the other way at 2 m/s for half a second.
static void check_format_1(cairn_player *player) {
    cairn_recording_info info = cairn_player_get_info(player);
    CHECK(info.format_version == 1 && info.ending == CAIRN_RECORDING_COMPLETE);
    CHECK(info.snapshot_count == 2 && info.restore_count == 1 && info.save_count == 2);
    while (cairn_player_step_frame(player)) {
    }
    if (!CHECK_OK(cairn_player_status(player))) {
        test_note("%s", cairn_last_error().message);
    }
    CHECK_EQUAL(cairn_player_get_frame(player), info.frame_count);

    cairn_world_id world = cairn_player_world(player);
    cairn_body_id bodies[2];
    char name[16];
    CHECK_EQUAL(cairn_world_get_bodies(world, bodies, 2), 2);
    cairn_body_get_name(bodies[1], name, sizeof name);
    CHECK(strcmp(name, "puck") == 0);
    CHECK_EQUAL(cairn_world_get_counters(world).step_count, SECOND / 2);
    CHECK_XYZ(cairn_body_get_position(bodies[1]), 1, 0.5, 0, 0.01);
    CHECK_OK(cairn_world_validate(world));
}

TEST("the recording of format 1 plays, as it is and as if from another simulation version") {
    size_t size = read_fixture(TEST_SOURCE_DIR "/tests/fixtures/format-1.cairn");
    for (int pass = 0; pass < 2 && size > 0; pass++) {
        cairn_player *player = cairn_create_player(data, size, 1);
        if (!CHECK(player != NULL)) {
            test_note("%s", cairn_last_error().message);
            return;
        }
        check_format_1(player);
        cairn_destroy_player(player);

        memset(data + MAGIC_SIZE + sizeof(uint32_t), 0, sizeof(uint32_t));
        repair_checksums(data, size);
    }
}
