// The ring of the last frames.
#include "support/allocator.h"
#include "support/random_calls.h"

enum { CAPACITY = 5, ROUND_COUNT = 400, MOST_FRAMES = 3 * ROUND_COUNT };

/// What a ring should hold, in the plainest form.
typedef struct ring_model {
    bool is_held[MOST_FRAMES];
    uint64_t hashes[MOST_FRAMES];
} ring_model;

static void model_snapshot(ring_model *model, int frame, uint64_t hash) {
    model->is_held[frame] = true;
    model->hashes[frame] = hash;
    int kept_count = 0;
    for (int i = MOST_FRAMES - 1; i >= 0; i--) {
        model->is_held[i] = model->is_held[i] && i <= frame && kept_count++ < CAPACITY;
    }
}

static void check_frames(const cairn_snapshot_ring *ring, const ring_model *model) {
    int oldest = -1;
    int newest = -1;
    for (int i = 0; i < MOST_FRAMES; i++) {
        CHECK_EQUAL(cairn_snapshot_ring_find(ring, i) != NULL, model->is_held[i]);
        oldest = model->is_held[i] && oldest < 0 ? i : oldest;
        newest = model->is_held[i] ? i : newest;
    }
    CHECK_EQUAL(cairn_snapshot_ring_get_oldest_frame(ring), oldest);
    CHECK_EQUAL(cairn_snapshot_ring_get_newest_frame(ring), newest);
}

TEST("a ring holds the last frames of the latest timeline, with gaps or without") {
    static ring_model model;
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_snapshot_ring *ring = cairn_create_snapshot_ring(world, CAPACITY);
    test_random random = {1};
    int frame = 0;
    for (int round = 0; round < ROUND_COUNT && !test_has_failed(); round++) {
        check_frames(ring, &model);
        make_random_calls(world, &random, 3);
        int earlier = frame - (int)random_below(&random, 2 * CAPACITY);
        if (random_below(&random, 4) > 0 || earlier < 0) {
            frame += (int)random_below(&random, 3);
            CHECK_OK(cairn_snapshot_ring_snapshot(ring, frame));
            model_snapshot(&model, frame, cairn_world_hash(world));
        } else if (model.is_held[earlier]) {
            CHECK_OK(cairn_snapshot_ring_restore(ring, earlier));
            CHECK_EQUAL(cairn_world_hash(world), model.hashes[earlier]);
            frame = earlier;
        } else {
            CHECK_REFUSED(cairn_snapshot_ring_restore(ring, earlier), CAIRN_ERROR_INVALID_ARGUMENT, "not in the ring");
        }
    }
    close_world(world);
    cairn_destroy_snapshot_ring(ring);
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

/// Each frame of a client that rolls back as far as it can, and makes and destroys a body in the frames that it
/// guesses.
static void roll_back(cairn_world_id world, cairn_snapshot_ring *ring) {
    CHECK_OK(cairn_snapshot_ring_restore(ring, 0));
    for (int frame = 0; frame < CAPACITY; frame++) {
        CHECK_OK(cairn_snapshot_ring_snapshot(ring, frame));
        cairn_body_id bullet = add_sphere(world, dynamic_at(0, 0.5, frame), 0.5f);
        run(world, 1);
        CHECK_OK(cairn_destroy_body(bullet));
    }
}

TEST("rolling back across creations and destructions allocates nothing once the ring is warm") {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_world();
    cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT);
    add_mixed_pile(world, 50);
    run(world, SECOND);
    cairn_snapshot_ring *ring = cairn_create_snapshot_ring(world, CAPACITY);
    CHECK_OK(cairn_snapshot_ring_snapshot(ring, 0));
    roll_back(world, ring);
    roll_back(world, ring);

    uint64_t warm_count = watch->allocation_count;
    roll_back(world, ring);
    CHECK_EQUAL(watch->allocation_count, warm_count);

    size_t ring_byte_count = cairn_snapshot_ring_get_byte_count(ring);
    size_t byte_count = watch->byte_count;
    cairn_destroy_snapshot_ring(ring);
    CHECK_EQUAL(byte_count - watch->byte_count, ring_byte_count);
    close_world(world);
    stop_watching_allocations();
}

TEST("a refused snapshot leaves the ring as it was") {
    watch_allocations();
    cairn_world_id world = create_world();
    CHECK_REFUSED(cairn_create_snapshot_ring(world, 0), CAIRN_ERROR_INVALID_ARGUMENT, "capacity");
    cairn_snapshot_ring *ring = cairn_create_snapshot_ring(world, 1);
    CHECK_REFUSED(cairn_snapshot_ring_restore(ring, -1), CAIRN_ERROR_INVALID_ARGUMENT, "empty");
    CHECK_OK(cairn_snapshot_ring_snapshot(ring, 7));
    uint64_t hash = cairn_world_hash(world);

    add_mixed_pile(world, 50);
    fail_allocations_after(1, 1);
    CHECK_REFUSED(cairn_snapshot_ring_snapshot(ring, 8), CAIRN_ERROR_OUT_OF_MEMORY, "memory");
    CHECK_REFUSED(cairn_snapshot_ring_snapshot(ring, -1), CAIRN_ERROR_INVALID_ARGUMENT, "negative");
    CHECK_REFUSED(cairn_snapshot_ring_snapshot(NULL, 8), CAIRN_ERROR_INVALID_ARGUMENT, "ring");
    CHECK_OK(cairn_snapshot_ring_restore(ring, 7));
    CHECK_EQUAL(cairn_world_hash(world), hash);

    CHECK_OK(cairn_snapshot_ring_clear(ring));
    CHECK(!cairn_snapshot_ring_find(ring, 7));
    close_world(world);
    CHECK_REFUSED(cairn_snapshot_ring_snapshot(ring, 8), CAIRN_ERROR_STALE_HANDLE, "world");
    cairn_destroy_snapshot_ring(ring);
    stop_watching_allocations();
}
