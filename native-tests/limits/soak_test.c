// A long life of creating, destroying and rolling back. CAIRN_SOAK_STEPS in the environment sets its length.
#include "support/allocator.h"
#include "support/figures.h"
#include "support/garage.h"
#include "support/joint_rig.h"
#include "support/rounds.h"
#include "support/soft_rig.h"
#include "support/walkers.h"

#include <stdlib.h>

enum {
    SHORT_STEP_COUNT = FEWER_IF_SANITIZED(2000),
    CYCLE = 400, // frames in which the crowd swells and dwindles, and every system's object comes and goes
    FEWEST_PROPS = 10,
    MOST_PROPS = 160,
    MOST_BODIES = 256,
    ROLLBACK_INTERVAL = 12,
    ROLLBACK_DEPTH = 3,
    PROP = 1, // user data
};

static cairn_body_id add_prop(cairn_world_id world, test_random *random) {
    cairn_vec3 place = random_xyz(random, 12);
    cairn_body_def def = dynamic_at(place.x, 1.5 + place.y / 12, place.z);
    def.rotation = random_turn(random);
    def.name = "a prop, with a name that takes several fragments";
    def.user_data = PROP;
    uint32_t kind = random_below(random, 8);
    if (kind > 0) {
        return kind % 2 ? add_box(world, def, 0.4f, 0.3f, 0.5f) : add_sphere(world, def, 0.4f);
    }
    cairn_hull *rock = cairn_create_rock(0.5f, (uint32_t)random_bits(random));
    cairn_body_id body = add_shaped_body(world, def, NULL, (cairn_geometry){CAIRN_SHAPE_HULL, .hull = rock});
    cairn_destroy_hull(rock);
    return body;
}

static void shatter(cairn_body_id body) {
    cairn_fracture_def def = cairn_default_fracture_def();
    def.pieces = 3;
    def.lifetime = 0.3f;
    cairn_body_set_user_data(body, 0);
    CHECK_EQUAL(cairn_body_fracture(body, &def, NULL, 0), 3);
}

static void churn_props(cairn_world_id world, int frame, test_random *random) {
    cairn_body_id props[MOST_BODIES];
    int body_count = cairn_world_get_bodies(world, props, MOST_BODIES);
    uint32_t count = 0;
    for (int i = 0; i < body_count && CHECK_AT_MOST(body_count, MOST_BODIES); i++) {
        props[count] = props[i];
        count += cairn_body_get_user_data(props[i]) == PROP;
    }
    uint32_t wanted = frame % CYCLE < CYCLE / 4 ? MOST_PROPS : FEWEST_PROPS;
    for (int i = 0; i < 3 && count + 1 >= wanted; i++) {
        uint32_t doomed = random_below(random, count);
        CHECK_OK(cairn_destroy_body(props[doomed]));
        props[doomed] = props[--count];
    }
    for (int i = 0; i < 4 && count < wanted; i++) {
        props[count++] = add_prop(world, random);
    }
    if (frame % 5 == 0) {
        cairn_position place = cairn_body_get_position(props[count - 1]);
        cairn_body_id partner = add_box(world, dynamic_at(place.x + 1, place.y, place.z), 0.3f, 0.3f, 0.3f);
        cairn_body_set_user_data(partner, PROP);
        any_joint_def def = default_joint_def((cairn_joint_type)random_below(random, JOINT_TYPE_COUNT));
        join_at(props[count - 1], partner, place, cairn_quat_identity(), def);
        if (frame % 25 == 0) {
            shatter(partner);
        }
    }
}

static void add_cast(cairn_world_id world) {
    cairn_character_move(add_character(world, -10, 0.1, 0), xyz(3, 0, 0));
    cairn_vehicle_def car = cairn_default_vehicle_def(CAIRN_PRESET_CAR);
    car.position = at(0, 1, -10);
    cairn_vehicle_set_input(cairn_create_vehicle(world, &car), (cairn_vehicle_input){.throttle = 1});
    add_human(world, human_at(5, 0, 5));
    pin_in_place(add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, -5, 1.5, 5), 4, 1), 0);
}

static void remove_cast(cairn_world_id world) {
    cairn_character_id walker;
    cairn_vehicle_id car;
    cairn_human_id human;
    cairn_soft_body_id sheet;
    CHECK(cairn_world_get_characters(world, &walker, 1) == 1 && cairn_destroy_character(walker) == CAIRN_OK);
    CHECK(cairn_world_get_vehicles(world, &car, 1) == 1 && cairn_destroy_vehicle(car, false) == CAIRN_OK);
    CHECK(cairn_world_get_humans(world, &human, 1) == 1 && cairn_destroy_human(human) == CAIRN_OK);
    CHECK(cairn_world_get_soft_bodies(world, &sheet, 1) == 1 && cairn_destroy_soft_body(sheet) == CAIRN_OK);
}

/// What happens depends only on the frame and the world, so a frame can be played again.
static void play_frame(cairn_world_id world, int frame) {
    test_random random = {(uint64_t)frame};
    churn_props(world, frame, &random);
    if (frame % CYCLE == 0) {
        add_cast(world);
    } else if (frame % CYCLE == CYCLE / 4) {
        remove_cast(world);
    }
    run(world, 1);
}

static cairn_world_id create_arena(int worker_count) {
    cairn_world_def def = cairn_default_world_def();
    def.worker_count = worker_count;
    cairn_world_id world = cairn_create_world(&def);
    cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT | CAIRN_EVENTS_SENSOR);
    add_mesh_body(world, static_at(0, 0, 0), NULL, cairn_create_grid_mesh(4, 4, 20, 1));
    cairn_shape_def sensor = cairn_default_shape_def();
    sensor.is_sensor = true;
    add_shaped_body(world, static_at(0, 0, 0), &sensor, solid_shape(CAIRN_SHAPE_SPHERE, 4));
    return world;
}

static void roll_back(cairn_world_id world, cairn_snapshot_ring *ring, int frame) {
    uint64_t hash = cairn_world_hash(world);
    CHECK_OK(cairn_snapshot_ring_restore(ring, frame - ROLLBACK_DEPTH));
    for (int again = frame - ROLLBACK_DEPTH; again < frame; again++) {
        play_frame(world, again);
    }
    CHECK_EQUAL(cairn_world_hash(world), hash);
}

TEST("creating, destroying and rolling back on two workers keeps memory flat") {
    const char *setting = getenv("CAIRN_SOAK_STEPS");
    long step_count = setting ? strtol(setting, NULL, 10) : SHORT_STEP_COUNT;
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_arena(2);
    cairn_snapshot_ring *ring = cairn_create_snapshot_ring(world, ROLLBACK_DEPTH + 1);

    size_t early_peak = 0;
    int shared_count = 0;
    int helped_count = 0;
    for (int frame = 0, steps = 0; steps < step_count && !test_has_failed(); frame++, steps++) {
        test_context("frame %d", frame);
        if (frame % ROLLBACK_INTERVAL == ROLLBACK_DEPTH) {
            roll_back(world, ring, frame);
            steps += ROLLBACK_DEPTH;
        }
        CHECK_OK(cairn_snapshot_ring_snapshot(ring, frame));
        play_frame(world, frame);
        shared_count += cairn_world_get_counters(world).task_count > 0;
        helped_count += cairn_world_get_counters(world).helped_batch_count > 0;
        early_peak = steps <= step_count / 2 ? watch->peak_byte_count : early_peak;
    }
    test_note("%ld steps, %d shared and %d helped; the peak was %.0f bytes halfway and %.0f at the end", step_count,
              shared_count, helped_count, (double)early_peak, (double)watch->peak_byte_count);
    CHECK_AT_MOST(watch->peak_byte_count, 1.1 * (double)early_peak);
    CHECK_AT_LEAST(shared_count, (double)step_count / 10);
    cairn_destroy_snapshot_ring(ring);
    close_world(world);
    stop_watching_allocations();
}

TEST("1,000 worlds made and destroyed leave nothing behind") {
    const allocator_watch *watch = watch_allocations();
    for (int i = 0; i < 1000 && !test_has_failed(); i++) {
        cairn_world_id world = create_arena(i % 50 == 0 ? 2 : 1);
        cairn_recording *recording = cairn_create_recording();
        cairn_snapshot *snapshot = cairn_create_snapshot();
        CHECK_OK(cairn_start_recording(world, recording));
        play_frame(world, i % 10 == 0 ? 0 : 1 + i % 50);
        CHECK_OK(cairn_world_snapshot(world, snapshot));

        // The world goes first, with its recording still running.
        close_world(world);
        cairn_destroy_snapshot(snapshot);
        cairn_destroy_recording(recording);
        CHECK_EQUAL(watch->byte_count, 0);
    }
    stop_watching_allocations();
}
