// Long random sequences of calls, and what must hold after any of them.
#include "support/random_calls.h"

enum { SEED_COUNT = 12, CALL_COUNT = 3000, MOST_TOUCHES = 4096, SNAPSHOT_COUNT = 3 };

/// The touches that events have begun and not ended, as pairs of shape keys.
typedef struct touch_list {
    cairn_key pairs[MOST_TOUCHES][2];
    int count;
} touch_list;

static int find_touch(const touch_list *touches, cairn_shape_id a, cairn_shape_id b) {
    for (int i = 0; i < touches->count; i++) {
        if (touches->pairs[i][0] == cairn_shape_key(a) && touches->pairs[i][1] == cairn_shape_key(b)) {
            return i;
        }
    }
    return -1;
}

static void follow_events(cairn_world_id world, touch_list *touches) {
    for (int i = 0; i < cairn_world_contact_end_event_count(world); i++) {
        const cairn_contact_end_event *event = cairn_world_contact_end_event(world, i);
        int place = find_touch(touches, event->shape_id_a, event->shape_id_b);
        if (CHECK(place >= 0)) {
            touches->count--;
            touches->pairs[place][0] = touches->pairs[touches->count][0];
            touches->pairs[place][1] = touches->pairs[touches->count][1];
        }
    }
    for (int i = 0; i < cairn_world_contact_begin_event_count(world); i++) {
        const cairn_contact_begin_event *event = cairn_world_contact_begin_event(world, i);
        if (CHECK(find_touch(touches, event->shape_id_a, event->shape_id_b) < 0 && touches->count < MOST_TOUCHES)) {
            touches->pairs[touches->count][0] = cairn_shape_key(event->shape_id_a);
            touches->pairs[touches->count++][1] = cairn_shape_key(event->shape_id_b);
        }
    }
    CHECK_EQUAL(touches->count, cairn_world_get_counters(world).contact_count);
}

TEST("the world stays valid, and begins and ends pair up") {
    for (uint64_t seed = 0; seed < SEED_COUNT && !test_has_failed(); seed++) {
        test_random random = {seed};
        touch_list touches = {0};
        cairn_world_id world = create_world();
        cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT);
        add_ground(world);
        for (int call = 0; call < CALL_COUNT && !test_has_failed(); call++) {
            test_context("seed %d, call %d", (int)seed, call);
            uint64_t step_count = cairn_world_get_counters(world).step_count;
            CHECK_OK(make_random_call(world, &random));
            CHECK_OK(cairn_world_validate(world));
            if (cairn_world_get_counters(world).step_count > step_count) {
                follow_events(world, &touches);
            }
        }
        close_world(world);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}

/// Makes calls that are then undone, with a snapshot of the false future restored along the way.
static void take_detour(cairn_world_id world, cairn_snapshot *const snapshots[SNAPSHOT_COUNT], test_random *random) {
    uint32_t home = random_below(random, SNAPSHOT_COUNT);
    cairn_snapshot *away = snapshots[(home + 1) % SNAPSHOT_COUNT];
    CHECK_OK(cairn_world_snapshot(world, snapshots[home]));
    make_random_calls(world, random, (int)random_below(random, 20));
    CHECK_OK(random_below(random, 2) ? cairn_world_snapshot(world, away) : cairn_world_restore(world, away));
    make_random_calls(world, random, (int)random_below(random, 20));
    CHECK_OK(cairn_world_restore(world, snapshots[home]));
    CHECK_OK(cairn_world_validate(world));
}

TEST("a world that keeps rolling back, on other lanes, stays in step with one that never does") {
    for (uint64_t seed = 0; seed < SEED_COUNT / 2 && !test_has_failed(); seed++) {
        cairn_world_id straight = create_world();
        cairn_world_id winding = create_world();
        cairn_world_set_simd(winding, CAIRN_SIMD_PLAIN);
        add_ground(straight);
        add_ground(winding);
        cairn_snapshot *snapshots[SNAPSHOT_COUNT];
        for (int i = 0; i < SNAPSHOT_COUNT; i++) {
            snapshots[i] = cairn_create_snapshot();
            cairn_world_snapshot(winding, snapshots[i]);
        }

        test_random random = {seed};
        for (int round = 0; round < CALL_COUNT / 30 && !test_has_failed(); round++) {
            test_context("seed %d, round %d", (int)seed, round);
            take_detour(winding, snapshots, &random);
            test_random twin = random;
            CHECK_EQUAL(make_random_calls(winding, &random, 30), make_random_calls(straight, &twin, 30));
        }
        for (int i = 0; i < SNAPSHOT_COUNT; i++) {
            cairn_destroy_snapshot(snapshots[i]);
        }
        close_world(straight);
        close_world(winding);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}
