// Long random sequences of calls, and what must hold after any of them.
#include "support/random_calls.h"

#include "command/command.h"
#include "persist/save_format.h"
#include "state/registry.h"
#include "state/tables.h"
#include "support/getters.h"
#include "support/random_planar.h"
#include "support/rounds.h"
#include "support/saves.h"

enum { SEED_COUNT = 3, CALL_COUNT = 1200, MOST_BODIES = 64, MOST_TOUCHES = 4096, SNAPSHOT_COUNT = 3 };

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

/// Loads a world's own description into it, which must change nothing that a getter or a description shows.
static void lose_continuation(cairn_world_id world) {
    uint64_t answers = hash_getters(world);
    cairn_save *before = description_of(world);
    CHECK_OK(load_into(world, before));
    CHECK_OK(cairn_world_validate(world));
    CHECK_EQUAL(hash_getters(world), answers);
    cairn_save *after = description_of(world);
    CHECK(saves_are_equal(after, before));
    cairn_destroy_save(before);
    cairn_destroy_save(after);
}

static cairn_world_id create_grounded_world(bool is_planar) {
    cairn_world_id world = is_planar ? create_planar_world(32) : create_world();
    set_choosy_callbacks(world);
    if (!is_planar) {
        add_ground(world);
    }
    return world;
}

/// `loss_interval` is the calls between losses of the continuation, or 0 for none. The last world is 2D.
static void check_that_events_pair_up(uint64_t first_seed, int loss_interval) {
    uint64_t last_seed = first_seed + FEWER_IF_SANITIZED(SEED_COUNT);
    for (uint64_t seed = first_seed; seed <= last_seed && !test_has_failed(); seed++) {
        test_random random = {seed};
        touch_list touches = {0};
        touch_list visits = {0};
        cairn_world_id world = create_grounded_world(seed == last_seed);
        cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_SENSOR);
        for (int call = 0; call < CALL_COUNT && !test_has_failed(); call++) {
            test_context("seed %d, call %d", (int)seed, call);
            uint64_t step_count = cairn_world_get_counters(world).step_count;
            CHECK_OK(make_random_call(world, &random));
            CHECK_OK(cairn_world_validate(world));
            if (cairn_world_get_counters(world).step_count > step_count) {
                follow_contacts(world, &touches);
                follow_sensors(world, &visits);
            }
            if (loss_interval > 0 && call % loss_interval == 0) {
                lose_continuation(world);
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

TEST("the world stays valid, and begins and ends pair up") {
    check_that_events_pair_up(0, 0);
}

TEST("loading a save with no continuation changes no getter's answer, and begins and ends still pair up") {
    check_that_events_pair_up(SEED_COUNT, 19);
}

enum {
    COMMAND_NUMBER_LIMIT = 0x1000,
    MOST_TABLES = 128,
    TRIP_SEED_COUNT = 10,
    ROUND_COUNT = 40,
    ROUND_CALL_COUNT = 15
};

/// What the calls and the trips of the next test have reached.
static struct {
    bool commands[COMMAND_NUMBER_LIMIT];
    bool tables[MOST_TABLES];
    bool sections[SECTION_COUNT];
} cover;

static void note_command(cairn_world_id id) {
    cover.commands[cn_find_world(id.value)->last_command] = true;
}

/// A table counts only if a load has filled it, and so not if the calls never use it or saves leave it out.
static void note_load(cairn_world_id id, const cairn_save *save) {
    for (uint32_t i = 0; cn_state_table_name(i); i++) {
        cover.tables[i] |= cn_state_table_count(&cn_find_world(id.value)->state, i) > 0;
    }
    save_directory directory;
    CHECK_OK(cn_open_save(cairn_save_data(save), cairn_save_size(save), &directory));
    for (section_id section = 0; section < SECTION_COUNT; section++) {
        cover.sections[section] |= directory.sections[section].count > 0;
    }
}

static void check_cover(void) {
    for (uint32_t number = 0; number < COMMAND_NUMBER_LIMIT; number++) {
        test_context("add the command 0x%x to support/random_calls.c", number);
        CHECK(cover.commands[number] || !cn_describe_command(number));
    }
    for (uint32_t i = 0; cn_state_table_name(i); i++) {
        test_context("have support/random_calls.c fill %s, and a save keep it", cn_state_table_name(i));
        CHECK(cover.tables[i]);
    }
    for (section_id section = 0; section < SECTION_COUNT; section++) {
        test_context("have support/random_calls.c fill %s", cn_save_section(section)->name);
        CHECK(cover.sections[section]);
    }
}

/// A world that keeps leaving its timeline and coming back.
typedef struct wanderer {
    cairn_world_id world;
    cairn_snapshot *snapshots[SNAPSHOT_COUNT];
    cairn_save *stray; ///< of some false future
} wanderer;

static void settle_in(wanderer *self, cairn_world_id world) {
    self->world = world;
    CHECK_OK(cairn_world_set_simd(world, CAIRN_SIMD_PLAIN));
    CHECK_OK(cairn_world_set_broad_phase(world, CAIRN_BROAD_PHASE_SPATIAL_HASH));
    set_choosy_callbacks(world);
    for (int i = 0; i < SNAPSHOT_COUNT; i++) {
        CHECK_OK(cairn_world_snapshot(world, self->snapshots[i]));
    }
}

/// Makes calls that are to be undone, and meanwhile keeps or goes back to some other false future.
static void stray(wanderer *self, cairn_snapshot *away, test_random *random) {
    make_random_calls(self->world, random, (int)random_below(random, 12));
    uint32_t choice = random_below(random, 4);
    CHECK_OK(choice == 0   ? cairn_world_snapshot(self->world, away)
             : choice == 1 ? cairn_world_restore(self->world, away)
             : choice == 2 ? cairn_world_save(self->world, NULL, self->stray)
                           : load_into(self->world, self->stray));
    make_random_calls(self->world, random, (int)random_below(random, 12));
}

/// Strays, and comes back by a snapshot, by loading a save, or as a new world made from that.
static void take_detour(wanderer *self, test_random *random) {
    uint32_t home = random_below(random, SNAPSHOT_COUNT);
    CHECK_OK(cairn_world_snapshot(self->world, self->snapshots[home]));
    cairn_save *save = save_of(self->world);
    stray(self, self->snapshots[(home + 1) % SNAPSHOT_COUNT], random);

    uint32_t way = random_below(random, 5);
    if (way < 2) {
        CHECK_OK(cairn_world_restore(self->world, self->snapshots[home]));
    } else if (way < 4) {
        CHECK_OK(load_into(self->world, save));
    } else {
        close_world(self->world);
        settle_in(self, load_new(save));
        note_load(self->world, save);
    }
    CHECK_OK(cairn_world_validate(self->world));
    cairn_destroy_save(save);
}

static void run_side_by_side(cairn_world_id straight, wanderer *winding, test_random *random) {
    take_detour(winding, random);
    CHECK(worlds_are_equal(winding->world, straight));
    CHECK_EQUAL(hash_getters(winding->world), hash_getters(straight));
    for (int call = 0; call < ROUND_CALL_COUNT; call++) {
        test_random twin = *random;
        CHECK_EQUAL(make_random_calls(winding->world, random, 1), make_random_calls(straight, &twin, 1));
        note_command(straight);
    }
}

/// Takes two equal worlds, and destroys them.
static void compare_timelines(cairn_world_id straight, cairn_world_id twin, uint64_t seed) {
    wanderer winding = {.stray = save_of(twin)};
    for (int i = 0; i < SNAPSHOT_COUNT; i++) {
        winding.snapshots[i] = cairn_create_snapshot();
    }
    settle_in(&winding, twin);

    test_random random = {seed};
    for (int round = 0; round < ROUND_COUNT && !test_has_failed(); round++) {
        test_context("seed %d, round %d", (int)seed, round);
        run_side_by_side(straight, &winding, &random);
    }
    for (int i = 0; i < SNAPSHOT_COUNT; i++) {
        cairn_destroy_snapshot(winding.snapshots[i]);
    }
    cairn_destroy_save(winding.stray);
    close_world(straight);
    close_world(winding.world);
}

TEST("restores and save-load trips, on other lanes and the spatial hash, change nothing, whatever the calls") {
    for (uint64_t seed = 0; seed < TRIP_SEED_COUNT && !test_has_failed(); seed++) {
        cairn_world_id worlds[2];
        for (int i = 0; i < 2; i++) {
            worlds[i] = create_world();
            note_command(worlds[i]);
            set_choosy_callbacks(worlds[i]);
            CHECK_OK(cairn_world_set_layer_name(worlds[i], 1, "debris"));
            add_ground(worlds[i]);
            add_box(worlds[i], dynamic_at(6, 0.5, 6), 0.5f, 0.5f, 0.5f); // random calls seldom leave a contact asleep
            run_until_asleep(worlds[i], 2 * SECOND);
        }
        compare_timelines(worlds[0], worlds[1], seed);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
    if (!test_has_failed()) {
        check_cover();
    }
}

TEST("they change nothing in a 2D world either") {
    for (uint64_t seed = 0; seed < FEWER_IF_SANITIZED(SEED_COUNT) && !test_has_failed(); seed++) {
        compare_timelines(create_grounded_world(true), create_grounded_world(true), seed);
    }
    CHECK_EQUAL(cairn_get_byte_count(), 0);
}
