// Recording and replay, of whole, damaged and cut bytes.
#include "support/random_calls.h"
#include "support/rounds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 2000 };

typedef struct tape {
    cairn_recording *recording;
    int step_count;
    uint64_t hashes[MOST_STEPS];
    uint64_t digests[MOST_STEPS];
    size_t sizes[MOST_STEPS];
} tape;

typedef struct playback {
    cairn_status status;
    bool has_diverged;
    int step_count;
    uint64_t last_hash;
} playback;

static void record_random_calls(tape *t, int call_count) {
    t->recording = cairn_create_recording();
    t->step_count = 0;
    cairn_world_def def = cairn_default_world_def();
    def.contact_hertz = 25;
    cairn_world_id world = cairn_create_world(&def);
    cairn_world_set_gravity(world, xyz(0.5f, -9, 0));
    CHECK_OK(cairn_start_recording(world, t->recording));
    add_ground(world);

    test_random random = {8};
    for (int call = 0; call < call_count && t->step_count < MOST_STEPS; call++) {
        CHECK_OK(make_random_call(world, &random));
        if (cairn_world_get_counters(world).step_count > (uint64_t)t->step_count) {
            t->hashes[t->step_count] = cairn_world_hash(world);
            t->sizes[t->step_count] = cairn_recording_size(t->recording);
            t->digests[t->step_count++] = cairn_recording_digest(t->recording);
        }
    }
    CHECK_OK(cairn_stop_recording(world));
    close_world(world);
}

static playback play(const uint8_t *bytes, size_t size) {
    cairn_player *player = cairn_create_player(bytes, size, 1);
    if (!player) {
        return (playback){.status = cairn_last_error().code};
    }
    playback result = {0};
    while (cairn_player_step_frame(player)) {
        result.step_count++;
        result.last_hash = cairn_world_hash(cairn_player_world(player));
    }
    result.status = cairn_player_status(player);
    result.has_diverged = cairn_player_has_diverged(player);
    CHECK_OK(cairn_world_validate(cairn_player_world(player)));
    cairn_destroy_player(player);
    return result;
}

static cairn_player *create_player(const tape *t, int worker_count) {
    return cairn_create_player(cairn_recording_data(t->recording), cairn_recording_size(t->recording), worker_count);
}

TEST("a replay of every kind of call repeats each step's hash and digest") {
    tape t;
    record_random_calls(&t, FEWER_IF_SANITIZED(3000));
    cairn_player *player = create_player(&t, 2);
    cairn_destroy_recording(t.recording);
    for (int step = 0; step < t.step_count && CHECK(cairn_player_step_frame(player)); step++) {
        CHECK_EQUAL(cairn_world_hash(cairn_player_world(player)), t.hashes[step]);
        CHECK_EQUAL(cairn_player_digest(player), t.digests[step]);
    }
    CHECK(t.digests[0] != t.digests[t.step_count - 1]);
    CHECK(!cairn_player_step_frame(player) && !cairn_player_has_diverged(player));
    CHECK_OK(cairn_player_status(player));
    cairn_destroy_player(player);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("the same calls give the same bytes") {
    tape first;
    tape second;
    record_random_calls(&first, 1000);
    record_random_calls(&second, 1000);
    size_t size = cairn_recording_size(first.recording);
    if (CHECK_EQUAL(cairn_recording_size(second.recording), size)) {
        CHECK(memcmp(cairn_recording_data(first.recording), cairn_recording_data(second.recording), size) == 0);
    }
    cairn_destroy_recording(first.recording);
    cairn_destroy_recording(second.recording);
}

TEST("a body moved by one ulp makes the replay diverge") {
    tape t;
    record_random_calls(&t, 200);
    cairn_player *player = create_player(&t, 1);
    CHECK(cairn_player_step_frame(player) && !cairn_player_has_diverged(player));
    cairn_body_id ground;
    cairn_world_get_bodies(cairn_player_world(player), &ground, 1);
    cairn_body_set_transform(ground, at(0, nextafter(-0.5, 0), 0), cairn_quat_identity());
    cairn_player_step_frame(player);
    uint64_t hash = cairn_world_hash(cairn_player_world(player));
    CHECK_OK(cairn_player_seek_frame(player, t.step_count));
    cairn_divergence first = cairn_player_get_divergence(player);
    CHECK(first.kind == CAIRN_DIVERGENCE_STATE && first.frame == 2);
    CHECK(first.recorded == t.hashes[1] && first.replayed == hash);
    CHECK_BETWEEN(first.offset, t.sizes[0], t.sizes[1]);
    cairn_destroy_player(player);
    cairn_destroy_recording(t.recording);
}

TEST("a recording cut anywhere plays up to its last whole step, and says so") {
    tape t;
    record_random_calls(&t, 60);
    size_t size = cairn_recording_size(t.recording);
    for (size_t length = 0; length < size; length += THREADLESS_STRIDE) {
        test_context("%zu of %zu bytes", length, size);
        playback result = play(cairn_recording_data(t.recording), length);
        int whole_count = 0;
        while (whole_count < t.step_count && t.sizes[whole_count] <= length) {
            whole_count++;
        }
        CHECK_EQUAL(result.status, CAIRN_ERROR_BAD_DATA);
        CHECK_EQUAL(result.step_count, whole_count);
        CHECK(!result.has_diverged && (whole_count == 0 || result.last_hash == t.hashes[whole_count - 1]));
        CHECK_CONTAINS(cairn_last_error().message, length < 8 ? "not a Cairn recording" : "cut short");
    }
    cairn_clear_error();
    cairn_destroy_recording(t.recording);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a changed byte is refused") {
    tape t;
    record_random_calls(&t, 60);
    size_t size = cairn_recording_size(t.recording);
    uint8_t *bytes = malloc(size);
    test_random random = {9};
    for (size_t i = 0; i < size; i += THREADLESS_STRIDE) {
        test_context("byte %zu of %zu", i, size);
        memcpy(bytes, cairn_recording_data(t.recording), size);
        bytes[i] ^= (uint8_t)(1 + random_below(&random, UINT8_MAX));
        playback result = play(bytes, size);
        CHECK(result.status == CAIRN_ERROR_BAD_DATA && !result.has_diverged);
    }
    free(bytes);
    cairn_clear_error();
    cairn_destroy_recording(t.recording);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a refused call is not recorded") {
    cairn_recording *recording = cairn_create_recording();
    cairn_snapshot *snapshot = cairn_create_snapshot();
    cairn_world_id world = create_world();
    CHECK_OK(cairn_start_recording(world, recording));
    size_t size = cairn_recording_size(recording);
    CHECK_REFUSED(cairn_world_restore(world, snapshot), CAIRN_ERROR_INVALID_ARGUMENT, "empty");
    CHECK_REFUSED(cairn_world_load(world, (const uint8_t *)"?", 1, NULL, NULL, 0), CAIRN_ERROR_BAD_DATA, "save");
    CHECK_REFUSED(cairn_world_step(world, NAN, 4), CAIRN_ERROR_INVALID_ARGUMENT, "time_step");
    CHECK_REFUSED(cairn_start_recording(world, recording), CAIRN_ERROR_INVALID_ARGUMENT, "already");
    CHECK_EQUAL(cairn_recording_size(recording), size);
    cairn_destroy_recording(recording);
    cairn_destroy_snapshot(snapshot);
    close_world(world);
}

TEST("a recording is written to a file byte for byte, and a path that cannot be written is refused") {
    static tape t;
    const char *path = "recording_test.cairn";
    record_random_calls(&t, 50);
    CHECK_OK(cairn_save_recording_to_file(t.recording, path));

    size_t size = cairn_recording_size(t.recording);
    uint8_t *bytes = malloc(size + 1);
    FILE *file = fopen(path, "rb");
    CHECK(file && bytes && fread(bytes, 1, size + 1, file) == size &&
          memcmp(bytes, cairn_recording_data(t.recording), size) == 0);
    CHECK(file && fclose(file) == 0 && remove(path) == 0);
    free(bytes);

    CHECK_REFUSED(cairn_save_recording_to_file(t.recording, "no such folder/file"), CAIRN_ERROR_INVALID_ARGUMENT,
                  "path cannot be opened");
    CHECK_REFUSED(cairn_save_recording_to_file(t.recording, NULL), CAIRN_ERROR_INVALID_ARGUMENT, "path");
    cairn_destroy_recording(t.recording);
}
