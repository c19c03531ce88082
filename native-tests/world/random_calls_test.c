// Long random sequences of calls, and what must hold after any of them.
#include "support/random_calls.h"

enum { SEED_COUNT = 6, CALL_COUNT = 1200, MOST_BODIES = 64, MOST_TOUCHES = 4096, SNAPSHOT_COUNT = 3 };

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

static void end_touch(touch_list *touches, cairn_shape_id a, cairn_shape_id b) {
    int place = find_touch(touches, a, b);
    if (CHECK(place >= 0)) {
        touches->count--;
        touches->pairs[place][0] = touches->pairs[touches->count][0];
        touches->pairs[place][1] = touches->pairs[touches->count][1];
    }
}

static void begin_touch(touch_list *touches, cairn_shape_id a, cairn_shape_id b) {
    if (CHECK(find_touch(touches, a, b) < 0 && touches->count < MOST_TOUCHES)) {
        touches->pairs[touches->count][0] = cairn_shape_key(a);
        touches->pairs[touches->count++][1] = cairn_shape_key(b);
    }
}

/// Checks that the pairs which have contact data are just those in the list.
static void check_touches(cairn_world_id world, const touch_list *touches) {
    static cairn_contact_data contacts[MOST_TOUCHES];
    bool is_found[MOST_TOUCHES] = {false};
    int found_count = 0;
    cairn_body_id bodies[MOST_BODIES];
    int body_count = cairn_world_get_bodies(world, bodies, MOST_BODIES);
    for (int body = 0; body < body_count; body++) {
        int count = cairn_body_get_contact_data(bodies[body], contacts, MOST_TOUCHES);
        for (int i = 0; i < count; i++) {
            int place = find_touch(touches, contacts[i].shape_id_a, contacts[i].shape_id_b);
            if (CHECK(place >= 0) && !is_found[place]) {
                is_found[place] = true;
                found_count++;
            }
        }
    }
    CHECK_EQUAL(touches->count, found_count);
}

static void follow_contacts(cairn_world_id world, touch_list *touches) {
    for (int i = 0; i < cairn_world_contact_end_event_count(world); i++) {
        const cairn_contact_end_event *event = cairn_world_contact_end_event(world, i);
        end_touch(touches, event->shape_id_a, event->shape_id_b);
    }
    for (int i = 0; i < cairn_world_contact_persist_event_count(world); i++) {
        const cairn_contact_persist_event *event = cairn_world_contact_persist_event(world, i);
        CHECK(find_touch(touches, event->shape_id_a, event->shape_id_b) >= 0);
    }
    for (int i = 0; i < cairn_world_contact_begin_event_count(world); i++) {
        const cairn_contact_begin_event *event = cairn_world_contact_begin_event(world, i);
        begin_touch(touches, event->shape_id_a, event->shape_id_b);
    }
    check_touches(world, touches);
}

static void follow_sensors(cairn_world_id world, touch_list *visits) {
    for (int i = 0; i < cairn_world_sensor_end_event_count(world); i++) {
        const cairn_sensor_event *event = cairn_world_sensor_end_event(world, i);
        end_touch(visits, event->sensor_shape_id, event->visitor_shape_id);
    }
    for (int i = 0; i < cairn_world_sensor_begin_event_count(world); i++) {
        const cairn_sensor_event *event = cairn_world_sensor_begin_event(world, i);
        begin_touch(visits, event->sensor_shape_id, event->visitor_shape_id);
    }
}

static void destroy_bodies(cairn_world_id world) {
    for (cairn_body_id body; cairn_world_get_bodies(world, &body, 1) > 0;) {
        cairn_destroy_body(body);
    }
}

TEST("the world stays valid, and begins and ends pair up") {
    for (uint64_t seed = 0; seed < SEED_COUNT && !test_has_failed(); seed++) {
        test_random random = {seed};
        touch_list touches = {0};
        touch_list visits = {0};
        cairn_world_id world = create_world();
        cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_SENSOR);
        set_choosy_callbacks(world);
        add_ground(world);
        for (int call = 0; call < CALL_COUNT && !test_has_failed(); call++) {
            test_context("seed %d, call %d", (int)seed, call);
            uint64_t step_count = cairn_world_get_counters(world).step_count;
            CHECK_OK(make_random_call(world, &random));
            CHECK_OK(cairn_world_validate(world));
            if (cairn_world_get_counters(world).step_count > step_count) {
                follow_contacts(world, &touches);
                follow_sensors(world, &visits);
            }
        }
        destroy_bodies(world);
        run(world, 1);
        follow_contacts(world, &touches);
        follow_sensors(world, &visits);
        CHECK_EQUAL(visits.count, 0);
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

TEST("a world that keeps rolling back, on other lanes and the spatial hash, stays in step with one that never does") {
    for (uint64_t seed = 0; seed < SEED_COUNT / 2 && !test_has_failed(); seed++) {
        cairn_world_id straight = create_world();
        cairn_world_id winding = create_world();
        cairn_world_set_simd(winding, CAIRN_SIMD_PLAIN);
        cairn_world_set_broad_phase(winding, CAIRN_BROAD_PHASE_SPATIAL_HASH);
        set_choosy_callbacks(straight);
        set_choosy_callbacks(winding);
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
