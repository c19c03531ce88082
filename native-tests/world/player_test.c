// Recordings that start late and roll back, and the player's seeking, limits and versions.
#include "persist/records.h"
#include "support/allocator.h"
#include "support/forgery.h"
#include "support/random_calls.h"
#include "support/rounds.h"

#include <stdlib.h>

enum { MOST_FRAMES = 1000, SNAPSHOT_COUNT = 4, MOST_BYTES = 1 << 22 };

/// A recording as a host would stream it to a file, with what the world was like at each frame.
typedef struct tape {
    uint8_t bytes[MOST_BYTES];
    size_t size;
    int frame_count;
    uint64_t outcomes[MOST_FRAMES];
    uint64_t hashes[MOST_FRAMES];
    uint64_t digests[MOST_FRAMES];
    cairn_recording_info counts; ///< of its snapshots, restores and saves
} tape;

static tape t;

static void drain(cairn_recording *recording) {
    size_t size = cairn_recording_size(recording);
    if (CHECK(size <= MOST_BYTES - t.size)) {
        memcpy(t.bytes + t.size, cairn_recording_data(recording), size);
        t.size += size;
    }
    CHECK_OK(cairn_recording_discard_data(recording));
}

static void note_frame(cairn_world_id world, cairn_recording *recording, int frame) {
    t.frame_count = frame;
    t.outcomes[frame] = hash_outcome(0, world);
    t.hashes[frame] = cairn_world_hash(world);
    t.digests[frame] = cairn_recording_digest(recording);
    drain(recording);
}

static cairn_recording *start_tape(cairn_world_id world) {
    t.size = 0;
    t.counts = (cairn_recording_info){.save_count = 1};
    cairn_recording *recording = cairn_create_recording();
    CHECK_OK(cairn_start_recording(world, recording));
    note_frame(world, recording, 0);
    return recording;
}

static void end_tape(cairn_world_id world, cairn_recording *recording) {
    close_world(world);
    drain(recording);
    cairn_destroy_recording(recording);
}

/// Snapshots, restores, loads or replaces a snapshot. Those that are not `is_new` date from before the recording.
static void travel(cairn_world_id world, cairn_snapshot **snapshot, bool *is_new, cairn_save *save, uint32_t choice) {
    if (choice == 0) {
        CHECK_OK(cairn_world_load(world, cairn_save_data(save), cairn_save_size(save), NULL, NULL, 0));
        t.counts.save_count++;
    } else if (choice == 1) {
        cairn_save_def def = cairn_default_save_def();
        def.omit_continuation = *is_new;
        CHECK_OK(cairn_world_save(world, &def, save));
    } else if (choice < 7) {
        CHECK_OK(cairn_world_restore(world, *snapshot));
        *(*is_new ? &t.counts.restore_count : &t.counts.save_count) += 1;
    } else {
        if (choice == 7) {
            cairn_destroy_snapshot(*snapshot);
            *snapshot = cairn_create_snapshot();
        }
        CHECK_OK(cairn_world_snapshot(world, *snapshot));
        t.counts.snapshot_count++;
        *is_new = true;
    }
}

static void record_winding_life(uint64_t seed, int frame_count) {
    test_random random = {seed};
    cairn_world_id world = create_world();
    set_choosy_callbacks(world);
    add_ground(world);
    cairn_snapshot *snapshots[SNAPSHOT_COUNT];
    bool is_new[SNAPSHOT_COUNT] = {false};
    for (int i = 0; i < SNAPSHOT_COUNT; i++) {
        make_random_calls(world, &random, 60);
        snapshots[i] = cairn_create_snapshot();
        CHECK_OK(cairn_world_snapshot(world, snapshots[i]));
    }
    cairn_save *save = cairn_create_save();
    CHECK_OK(cairn_world_save(world, NULL, save));

    cairn_recording *recording = start_tape(world);
    while (t.frame_count < frame_count && !test_has_failed()) {
        uint32_t which = random_below(&random, SNAPSHOT_COUNT);
        if (random_below(&random, 12) == 0) {
            travel(world, &snapshots[which], &is_new[which], save, random_below(&random, 12));
        }
        uint64_t step_count = cairn_world_get_counters(world).step_count;
        CHECK_OK(make_random_call(world, &random));
        if (cairn_world_get_counters(world).step_count > step_count) {
            note_frame(world, recording, t.frame_count + 1);
        }
    }
    // Snapshots may go before their recording or after it.
    cairn_destroy_snapshot(snapshots[0]);
    end_tape(world, recording);
    for (int i = 1; i < SNAPSHOT_COUNT; i++) {
        cairn_destroy_snapshot(snapshots[i]);
    }
    cairn_destroy_save(save);
}

static void check_frame(const cairn_player *player, int frame) {
    cairn_world_id world = cairn_player_world(player);
    CHECK_EQUAL(cairn_player_get_frame(player), frame);
    CHECK_EQUAL(cairn_world_hash(world), t.hashes[frame]);
    CHECK_EQUAL(cairn_player_digest(player), t.digests[frame]);
    CHECK(frame == 0 || hash_outcome(0, world) == t.outcomes[frame]);
    CHECK(!cairn_player_has_diverged(player));
}

TEST("a recording begun in mid-life replays across snapshots, restores and loads, on two workers") {
    for (uint64_t seed = 0; seed < FEWER_IF_SANITIZED(3) && !test_has_failed(); seed++) {
        record_winding_life(seed, 150);
        cairn_player *player = cairn_create_player(t.bytes, t.size, 2);
        cairn_recording_info info = cairn_player_get_info(player);
        CHECK(info.ending == CAIRN_RECORDING_COMPLETE && info.can_compare);
        CHECK_EQUAL(info.frame_count, t.frame_count);
        CHECK_EQUAL(info.snapshot_count, t.counts.snapshot_count);
        CHECK_EQUAL(info.restore_count, t.counts.restore_count);
        CHECK_EQUAL(info.save_count, t.counts.save_count);
        CHECK(info.restore_count > 0 && info.save_count > 1);
        for (int frame = 0; frame <= t.frame_count && !test_has_failed(); frame++) {
            test_context("seed %d, frame %d", (int)seed, frame);
            check_frame(player, frame);
            CHECK_EQUAL(cairn_player_step_frame(player), frame < t.frame_count);
        }
        CHECK_OK(cairn_player_status(player));
        cairn_destroy_player(player);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a seek either way gives the frame and its events, within any budget") {
    if (IS_THREAD_SANITIZED) {
        test_skip("it is slow, and starts no thread");
        return;
    }
    record_winding_life(3, 300);
    cairn_player *player = cairn_create_player(t.bytes, t.size, 1);
    CHECK_OK(cairn_player_seek_frame(player, t.frame_count));
    size_t ample = cairn_player_get_keyframe_byte_count(player);
    const size_t budgets[] = {ample, ample / 3, 0, ample / 2};
    test_random random = {1};
    for (int i = 0; i < LENGTH_OF(budgets); i++) {
        CHECK_OK(cairn_player_set_keyframe_budget(player, budgets[i]));
        for (int round = 0; round < FEWER_IF_SANITIZED(budgets[i] > 0 ? 25 : 4) && !test_has_failed(); round++) {
            int frame = (int)random_below(&random, (uint32_t)t.frame_count + 1);
            frame = round % 4 == 0 ? frame / 16 * 16 : frame;
            test_context("budget %d, frame %d", i, frame);
            CHECK_OK(cairn_player_seek_frame(player, frame));
            check_frame(player, frame);
            CHECK_AT_MOST(cairn_player_get_keyframe_byte_count(player), budgets[i]);
        }
        CHECK_AT_LEAST(cairn_player_get_keyframe_byte_count(player), (double)budgets[i] / 5);
    }
    CHECK_REFUSED(cairn_player_seek_frame(player, t.frame_count + 1), CAIRN_ERROR_INVALID_ARGUMENT, "from 0 to 300");
    CHECK_OK(cairn_world_validate(cairn_player_world(player)));
    cairn_destroy_player(player);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

TEST("a seek backwards replays only from the keyframe before it") {
    cairn_world_id world = create_world();
    add_cube(world, dynamic_at(0, 0, 0));
    cairn_recording *recording = start_tape(world);
    run(world, 200);
    end_tape(world, recording);

    // A recording of the player's own world counts the steps that it takes.
    cairn_player *player = cairn_create_player(t.bytes, t.size, 1);
    CHECK_OK(cairn_player_seek_frame(player, 200));
    recording = cairn_create_recording();
    CHECK_OK(cairn_start_recording(cairn_player_world(player), recording));
    CHECK_OK(cairn_player_seek_frame(player, 10 * 16 + 5));
    cairn_destroy_player(player);
    player = cairn_create_player(cairn_recording_data(recording), cairn_recording_size(recording), 1);
    CHECK_EQUAL(cairn_player_get_info(player).frame_count, 5);
    cairn_destroy_player(player);
    cairn_destroy_recording(recording);
}

TEST("a streamed recording of a warm world that rolls back allocates nothing") {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_space();
    cairn_world_enable_sleeping(world, false);
    add_cube(world, dynamic_at(0, 0, 0));
    cairn_snapshot_ring *ring = cairn_create_snapshot_ring(world, 3);
    cairn_recording *recording = start_tape(world);
    uint64_t warm_count = 0;
    for (int frame = 0; frame < 200; frame++) {
        warm_count = frame <= 20 ? watch->allocation_count : warm_count;
        CHECK_OK(cairn_snapshot_ring_snapshot(ring, frame));
        run(world, 1);
        CHECK_OK(cairn_snapshot_ring_restore(ring, frame));
        run(world, 1);
        drain(recording);
    }
    CHECK_EQUAL(watch->allocation_count, warm_count);
    cairn_destroy_snapshot_ring(ring);
    end_tape(world, recording);
    stop_watching_allocations();
}

static int count_records(uint32_t tag) {
    int count = 0;
    for (record r = {.end = FILE_HEADER_SIZE}; r.end < t.size;) {
        r = cn_record_at(t.bytes, t.size, r.end);
        count += r.tag == tag;
    }
    return count;
}

TEST("a snapshot is released when it is written over, destroyed, or filled by another world") {
    cairn_world_id world = create_world();
    cairn_world_id other = create_world();
    cairn_recording *recording = start_tape(world);
    cairn_snapshot *snapshots[4];
    for (int i = 0; i < 3; i++) {
        snapshots[i] = cairn_create_snapshot();
        CHECK_OK(cairn_world_snapshot(world, snapshots[i]));
    }
    CHECK_OK(cairn_world_snapshot(world, snapshots[0]));
    CHECK_OK(cairn_world_snapshot(other, snapshots[1]));
    cairn_destroy_snapshot(snapshots[2]);
    snapshots[2] = NULL;
    snapshots[3] = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(world, snapshots[3]));
    CHECK_OK(cairn_stop_recording(world));
    drain(recording);
    CHECK_EQUAL(count_records(RECORD_RELEASE), 3);

    // To the next recording it is an old one.
    cairn_destroy_recording(recording);
    recording = start_tape(world);
    CHECK_OK(cairn_world_restore(world, snapshots[0]));
    end_tape(world, recording);
    CHECK(count_records(RECORD_SAVE) == 2 && count_records(RECORD_RESTORE) == 0);
    for (int i = 0; i < 4; i++) {
        cairn_destroy_snapshot(snapshots[i]);
    }
    close_world(other);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

static void spoil_step_hashes(void) {
    for (record r = {.end = FILE_HEADER_SIZE}; r.end < t.size;) {
        r = cn_record_at(t.bytes, t.size, r.end);
        t.bytes[r.end - sizeof(uint32_t) - sizeof(command_result)] ^= r.tag == WORLD_STEP;
    }
}

TEST("a recording from another simulation version replays, and says that it cannot be compared") {
    record_winding_life(4, 30);
    spoil_step_hashes();
    for (int version = SIMULATION_VERSION; version <= SIMULATION_VERSION + 1; version++) {
        memcpy(t.bytes + MAGIC_SIZE + sizeof(uint32_t), &version, sizeof version);
        repair_checksums(t.bytes, t.size);
        cairn_player *player = cairn_create_player(t.bytes, t.size, 1);
        CHECK_OK(cairn_player_seek_frame(player, t.frame_count));
        CHECK_EQUAL(cairn_world_hash(cairn_player_world(player)), t.hashes[t.frame_count]);
        CHECK_EQUAL(cairn_player_get_info(player).simulation_version, version);
        CHECK_EQUAL(cairn_player_get_info(player).can_compare, version == SIMULATION_VERSION);
        CHECK_EQUAL(cairn_player_has_diverged(player), version == SIMULATION_VERSION);
        cairn_destroy_player(player);
    }
}

TEST("with other results, a call on a joint that is gone is passed over, and said to be") {
    cairn_world_id world = create_world();
    cairn_weld_joint_def def = cairn_default_weld_joint_def();
    def.base.body_id_a = add_ground(world);
    def.base.body_id_b = add_cube(world, dynamic_at(0, -0.5, 0));
    cairn_joint_id weld = cairn_create_weld_joint(world, &def);
    cairn_recording *recording = start_tape(world);
    CHECK_OK(cairn_joint_set_user_data(weld, 1));
    run(world, 1);
    end_tape(world, recording);
    for (int version = SIMULATION_VERSION; version <= SIMULATION_VERSION + 1; version++) {
        memcpy(t.bytes + MAGIC_SIZE + sizeof(uint32_t), &version, sizeof version);
        repair_checksums(t.bytes, t.size);
        cairn_player *player = cairn_create_player(t.bytes, t.size, 1);
        CHECK_OK(cairn_destroy_joint(cairn_world_get_joint(cairn_player_world(player), cairn_joint_key(weld)), true));
        if (version == SIMULATION_VERSION) {
            CHECK_REFUSED(cairn_player_step_frame(player), CAIRN_ERROR_BAD_DATA, "does not exist");
        } else if (CHECK(cairn_player_step_frame(player))) {
            cairn_divergence first = cairn_player_get_divergence(player);
            CHECK(first.kind == CAIRN_DIVERGENCE_KEY && first.recorded == cairn_joint_key(weld));
        }
        cairn_destroy_player(player);
    }
}

TEST("a file that was cut short can be sought to its last whole step and back") {
    record_winding_life(5, 40);
    cairn_player *player = cairn_create_player(t.bytes, t.size - RECORD_OVERHEAD - 1, 1);
    cairn_recording_info info = cairn_player_get_info(player);
    CHECK(info.ending == CAIRN_RECORDING_CUT_SHORT && info.frame_count == 39);
    CHECK_OK(cairn_player_seek_frame(player, 39));
    CHECK_REFUSED(cairn_player_step_frame(player), CAIRN_ERROR_BAD_DATA, "cut short after 39 whole steps");
    check_frame(player, 39);
    CHECK_OK(cairn_player_seek_frame(player, 20));
    check_frame(player, 20);
    cairn_destroy_player(player);
}

TEST("forged records of every kind are refused or played, through seeks, and leave a sound world") {
    record_winding_life(6, 40);
    uint8_t *bytes = malloc(t.size);
    test_random random = {2};
    for (record r = {.end = FILE_HEADER_SIZE}; r.end < t.size && !test_has_failed();) {
        r = cn_record_at(t.bytes, t.size, r.end);
        if (r.tag > RECORD_RELEASE && random_below(&random, 4 * THREADLESS_STRIDE) > 0) {
            continue;
        }
        test_context("the record at byte %zu", r.start);
        memcpy(bytes, t.bytes, t.size);
        bytes[r.start + (random_below(&random, 2) ? 0 : RECORD_HEADER_SIZE)] ^= (uint8_t)(1 + random_below(&random, 7));
        repair_checksums(bytes, t.size);
        cairn_player *player = cairn_create_player(bytes, t.size, 1);
        for (int round = 0; round < 2 && player; round++) {
            cairn_status status =
                cairn_player_seek_frame(player, cairn_player_get_info(player).frame_count / (round + 1));
            CHECK(status == CAIRN_OK || status == CAIRN_ERROR_BAD_DATA);
            CHECK_OK(cairn_world_validate(cairn_player_world(player)));
        }
        cairn_destroy_player(player);
    }
    free(bytes);
    cairn_clear_error();
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

/// Copies of a world cost 16 bytes each in a file.
static void record_many_snapshots(bool restores_them) {
    static cairn_snapshot *snapshots[400];
    cairn_world_id world = create_world();
    add_mixed_pile(world, 20);
    run(world, 1);
    cairn_recording *recording = start_tape(world);
    for (int i = 0; i < LENGTH_OF(snapshots); i++) {
        snapshots[i] = cairn_create_snapshot();
        CHECK_OK(cairn_world_snapshot(world, snapshots[i]));
    }
    for (int i = 0; i < LENGTH_OF(snapshots); i++) {
        CHECK(!restores_them || cairn_world_restore(world, snapshots[i]) == CAIRN_OK);
        cairn_destroy_snapshot(snapshots[i]);
    }
    run(world, 1);
    end_tape(world, recording);
}

TEST("a small file cannot make the player allocate past its limit") {
    const size_t limit = 1 << 20;
    for (int restores_them = 0; restores_them <= 1; restores_them++) {
        record_many_snapshots(restores_them);
        const allocator_watch *watch = watch_allocations();
        cairn_player *player = cairn_create_player(t.bytes, t.size, 1);
        CHECK_EQUAL(cairn_player_get_memory_limit(player), (64 << 20) + 256 * t.size);
        CHECK_OK(cairn_player_set_keyframe_budget(player, 0));
        CHECK_OK(cairn_player_set_memory_limit(player, limit));
        size_t start_count = watch->byte_count;
        if (restores_them) {
            CHECK_REFUSED(cairn_player_step_frame(player), CAIRN_ERROR_OUT_OF_MEMORY, "memory limit");
        } else {
            CHECK(cairn_player_step_frame(player));
        }
        CHECK_AT_MOST(watch->peak_byte_count, start_count + limit);

        CHECK_OK(cairn_player_set_memory_limit(player, SIZE_MAX));
        CHECK_OK(cairn_player_seek_frame(player, 1));
        CHECK(!cairn_player_has_diverged(player));
        cairn_destroy_player(player);
        stop_watching_allocations();
    }
}

TEST("a player takes over the caller's world, replacing what was in it, and keeps the budget that it is given") {
    cairn_world_id source = create_world();
    cairn_key cube = cairn_body_key(add_cube(source, dynamic_at(0, 0, 0)));
    cairn_recording *recording = cairn_create_recording();
    CHECK_OK(cairn_start_recording(source, recording));
    run(source, SECOND / 2);
    close_world(source);

    cairn_world_id world = create_space();
    add_mixed_pile(world, 4);
    cairn_player *player =
        cairn_create_player_in_world(world, cairn_recording_data(recording), cairn_recording_size(recording));
    CHECK_EQUAL(cairn_player_get_keyframe_budget(player), CAIRN_DEFAULT_KEYFRAME_BUDGET);
    CHECK_OK(cairn_player_set_keyframe_budget(player, 1000));
    CHECK_EQUAL(cairn_player_get_keyframe_budget(player), 1000);
    CHECK_OK(cairn_player_seek_frame(player, SECOND / 2));
    CHECK_EQUAL(cairn_world_get_bodies(world, NULL, 0), 1);
    CHECK_XYZ(cairn_body_get_linear_velocity(cairn_world_get_body(world, cube)), 0, -GRAVITY / 2, 0, 1e-3);
    cairn_destroy_player(player);
    CHECK(!cairn_world_is_valid(world));
    cairn_destroy_recording(recording);
}
