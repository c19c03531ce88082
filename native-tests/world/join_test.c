// Joining recordings. The reference is the run that they were made of.
#include "support/allocator.h"
#include "support/random_calls.h"
#include "support/rounds.h"

enum { PART_COUNT = 4 };

typedef struct stretches {
    cairn_recording *recordings[PART_COUNT];
    cairn_recording_part parts[PART_COUNT];
    int step_count;
    uint64_t last_hash;
} stretches;

static stretches record_stretches(int calls_per_part) {
    stretches run = {0};
    cairn_world_id world = create_world();
    add_ground(world);
    test_random random = {5};
    for (int i = 0; i < PART_COUNT; i++) {
        cairn_recording *recording = run.recordings[i] = cairn_create_recording();
        CHECK_OK(cairn_start_recording(world, recording));
        for (int call = 0; call < calls_per_part; call++) {
            CHECK_OK(make_random_call(world, &random));
        }
        CHECK_OK(cairn_stop_recording(world));
        run.parts[i] = (cairn_recording_part){cairn_recording_data(recording), cairn_recording_size(recording),
                                              CAIRN_ALL_FRAMES, true};
    }
    run.step_count = (int)cairn_world_get_counters(world).step_count;
    run.last_hash = cairn_world_hash(world);
    close_world(world);
    return run;
}

static void destroy_stretches(const stretches *run) {
    for (int i = 0; i < PART_COUNT; i++) {
        cairn_destroy_recording(run->recordings[i]);
    }
}

static void check_plays_as(const cairn_recording *joined, const stretches *run, int save_count) {
    cairn_player *player = cairn_create_player(cairn_recording_data(joined), cairn_recording_size(joined), 1);
    while (cairn_player_step_frame(player)) {
    }
    CHECK_OK(cairn_player_status(player));
    CHECK(!cairn_player_has_diverged(player));
    CHECK(cairn_player_get_frame(player) == run->step_count);
    CHECK(cairn_world_hash(cairn_player_world(player)) == run->last_hash);
    CHECK(cairn_player_get_info(player).save_count == save_count);
    cairn_destroy_player(player);
}

TEST("stretches of random calls join into the whole run, with or without the saves between them") {
    stretches run = record_stretches(FEWER_IF_SANITIZED(500));
    cairn_recording *joined = cairn_create_recording();
    CHECK_OK(cairn_join_recordings(run.parts, PART_COUNT, joined));
    check_plays_as(joined, &run, 1);

    for (int i = 0; i < PART_COUNT; i++) {
        run.parts[i].is_continuous = false;
    }
    CHECK_OK(cairn_join_recordings(run.parts, PART_COUNT, joined));
    check_plays_as(joined, &run, PART_COUNT);

    // A part may be the very recording that is filled.
    CHECK_OK(cairn_join_recordings(run.parts, PART_COUNT, run.recordings[0]));
    check_plays_as(run.recordings[0], &run, PART_COUNT);
    cairn_destroy_recording(joined);
    destroy_stretches(&run);
}

TEST("a join that runs out of memory anywhere is refused, and leaks nothing") {
    watch_allocations();
    stretches run = record_stretches(60);
    cairn_recording *joined = cairn_create_recording();
    cairn_status status = CAIRN_ERROR_OUT_OF_MEMORY;
    for (uint64_t allowed = 0; status == CAIRN_ERROR_OUT_OF_MEMORY; allowed++) {
        CHECK(cairn_recording_size(joined) == 0);
        fail_allocations_after(allowed, UINT32_MAX);
        status = cairn_join_recordings(run.parts, PART_COUNT, joined);
        stop_failing_allocations();
    }
    CHECK_OK(status);
    check_plays_as(joined, &run, 1);
    cairn_destroy_recording(joined);
    destroy_stretches(&run);
    stop_watching_allocations();
}
