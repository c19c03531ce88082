// Recordings, past their checksums: each is refused, or plays as far as it is sound, and the same again after a seek.
#include "fuzz/commands.h"
#include "fuzz/exhibits.h"
#include "fuzz/mutation.h"
#include "fuzz/world_checks.h"
#include "support/saves.h"

enum { MOST_FRAMES = 24 };

static void play(cairn_player *player) {
    cairn_world_id world = cairn_player_world(player);
    uint64_t hash = cairn_world_hash(world);
    int frame = 0;
    check_world(world);
    for (; frame < MOST_FRAMES && cairn_player_step_frame(player); frame++) {
        check_world(world);
        hash = cairn_world_hash(world);
    }
    CHECK_AT_MOST(frame, cairn_player_get_info(player).frame_count);
    check_world(world);
    if (cairn_player_status(player) != CAIRN_OK) {
        CHECK(cairn_last_error().code != CAIRN_OK);
    }
    if (frame % 2 == 1 && CHECK_OK(cairn_player_seek_frame(player, 0)) &&
        CHECK_OK(cairn_player_seek_frame(player, frame))) {
        CHECK_EQUAL(cairn_world_hash(world), hash);
    }
    check_save_round_trip(world);
}

static void join(const uint8_t *data, size_t size) {
    const cairn_recording_part parts[] = {{data, size, 1, false}, {data, size, CAIRN_ALL_FRAMES, size % 2}};
    cairn_recording *joined = cairn_create_recording();
    if (cairn_join_recordings(parts, LENGTH_OF(parts), joined) == CAIRN_OK) {
        cairn_destroy_player(cairn_create_player(cairn_recording_data(joined), cairn_recording_size(joined), 1));
    } else {
        check_clear_refusal();
        CHECK_EQUAL(cairn_recording_size(joined), 0);
    }
    cairn_destroy_recording(joined);
}

static void run_recording(uint8_t *data, size_t size) {
    repair_recording(data, size);
    cairn_player *player = cairn_create_player(data, size, 1);
    if (player) {
        play(player);
        cairn_destroy_player(player);
    } else {
        check_clear_refusal();
    }
    join(data, size);
}

static void make_recordings(seed_fn *take) {
    bool is_held[COMMAND_NUMBER_END] = {false};
    for (exhibit which = 0; which < EXHIBIT_COUNT; which++) {
        cairn_recording *recording = record_exhibit(which);
        take(exhibit_name(which), cairn_recording_data(recording), cairn_recording_size(recording));
        note_tags(cairn_recording_data(recording), cairn_recording_size(recording), is_held);
        cairn_destroy_recording(recording);
    }
    check_every_tag(is_held, "have fuzz/exhibits.c record");
}

const fuzz_target recording_target = {"recording", run_recording, make_recordings, mutate_recording};
