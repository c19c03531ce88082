// What a step does with motion that cannot go on: it halts it, reports it, and spares the neighbours.
//
// No ordinary scene overflows, so most of these plant a speed in the world's tables that no call would accept.
#include "dynamics/vehicle.h"
#include "state/registry.h"
#include "state/soft_access.h"
#include "support/garage.h"
#include "support/joint_rig.h"
#include "support/saves.h"
#include "support/soft_rig.h"
#include "support/walkers.h"
#include "systems/character.h"
#include "systems/soft_body.h"

/// m/s, which only a forged save could give.
#define WILD_SPEED 1e18f

#define EDGE CAIRN_MAX_COORDINATE

static int logged_count;

static void read_log(const char *message) {
    CHECK_CONTAINS(message, "was halted");
    logged_count++;
}

static cairn_world_id create_watched_world(void) {
    logged_count = 0;
    cairn_set_log_fn(read_log);
    cairn_world_id world = create_world();
    cairn_world_enable_sleeping(world, false);
    cairn_world_set_forced_events(world, CAIRN_EVENTS_CONTACT | CAIRN_EVENTS_HIT | CAIRN_EVENTS_PERSIST);
    add_ground(world);
    return world;
}

/// A save checks every number that it holds, so one that loads has no NaN.
static void close_watched_world(cairn_world_id world) {
    cairn_save *save = save_of(world);
    close_world(load_new(save));
    cairn_destroy_save(save);
    close_world(world);
    cairn_set_log_fn(NULL);
}

static void send_wild(cairn_body_id id) {
    world *w = cn_find_world(id.world);
    w->state.velocities.data[body_at(w, id.index)->slot].linear = xyz(WILD_SPEED, -WILD_SPEED, 0);
}

/// Takes a step, which must have just one runaway.
static cairn_runaway_event step_to_runaway(cairn_world_id world, cairn_runaway_cause cause) {
    int logged_before = logged_count;
    run(world, 1);
    CHECK_OK(cairn_world_validate(world));
    CHECK_EQUAL(logged_count, logged_before + 1);
    if (!CHECK_EQUAL(cairn_world_runaway_event_count(world), 1)) {
        return (cairn_runaway_event){0};
    }
    CHECK(cairn_world_get_runaway_events(world).data == cairn_world_runaway_event(world, 0));
    CHECK_EQUAL(cairn_world_runaway_event(world, 0)->cause, cause);
    return *cairn_world_runaway_event(world, 0);
}

static void check_halts(cairn_body_id body, cairn_runaway_cause cause) {
    cairn_position before = cairn_body_get_position(body);
    cairn_runaway_event event = step_to_runaway(cairn_body_get_world(body), cause);
    CHECK(cairn_body_id_equals(event.body_id, body) && !cairn_soft_body_is_valid(event.soft_body_id));
    CHECK_EQUAL(event.user_data, cairn_body_get_user_data(body));
    CHECK_NEAR(distance_between(cairn_body_get_position(body), before), 0, 1e-12);
    CHECK_NEAR(length_of(cairn_body_get_linear_velocity(body)) + length_of(cairn_body_get_angular_velocity(body)), 0,
               0);
}

static void check_stays_calm(cairn_world_id world) {
    int logged_before = logged_count;
    run(world, SECOND);
    CHECK_EQUAL(logged_count, logged_before);
    CHECK_EQUAL(cairn_world_runaway_event_count(world), 0);
}

TEST("in a stack, only the body that overflows is halted, and nothing is hit, broken or moved") {
    enum { HEIGHT = 4 };
    for (int wild = 0; wild < HEIGHT; wild++) {
        test_context("cube %d", wild);
        cairn_world_id world = create_watched_world();
        cairn_breakable_def brittle = cairn_default_breakable_def();
        cairn_body_id cubes[HEIGHT];
        for (int i = 0; i < HEIGHT; i++) {
            cubes[i] = add_cube(world, dynamic_at(0, 0.5 + i, 0));
            cairn_body_set_user_data(cubes[i], 100 + (uint64_t)i);
            cairn_body_set_breakable(cubes[i], &brittle);
        }
        run(world, SECOND);

        send_wild(cubes[wild]);
        check_halts(cubes[wild], CAIRN_RUNAWAY_OVERFLOW);
        CHECK_EQUAL(cairn_world_contact_hit_event_count(world), 0);
        CHECK_EQUAL(cairn_world_contact_persist_event_count(world), HEIGHT);
        for (int i = 0; i < cairn_world_contact_persist_event_count(world); i++) {
            CHECK_NEAR(cairn_world_contact_persist_event(world, i)->normal_impulse, 0, 0);
        }
        check_stays_calm(world);
        for (int i = 0; i < HEIGHT; i++) {
            CHECK_XYZ(cairn_body_get_position(cubes[i]), 0, 0.5 + i, 0, 0.01);
        }
        close_watched_world(world);
    }
}

TEST("across any kind of joint, the neighbour keeps its velocity and the joint does not break") {
    FOR_EACH_KIND (type) {
        test_context("%s", JOINT_NAMES[type]);
        cairn_world_id world = create_watched_world();
        cairn_world_set_gravity(world, xyz(0, 0, 0));
        cairn_body_id neighbor = add_cube(world, moving_at(dynamic_at(0, 5, 0), 0, 0, 3));
        cairn_body_id wild = add_cube(world, moving_at(dynamic_at(2, 5, 0), 0, 0, 3));
        any_joint_def def = default_joint_def(type);
        def.base.is_breakable = true;
        def.base.force_threshold = def.base.torque_threshold = 1e9f;
        cairn_joint_id joint = join_at(neighbor, wild, at(1, 5, 0), cairn_quat_identity(), def);

        send_wild(wild);
        check_halts(wild, CAIRN_RUNAWAY_OVERFLOW);
        CHECK_XYZ(cairn_body_get_linear_velocity(neighbor), 0, 0, 3, 0);
        check_stays_calm(world);
        CHECK(cairn_joint_is_valid(joint));
        CHECK_NEAR(momentum_of(neighbor).z + momentum_of(wild).z, 3 * CUBE_MASS, 1);
        close_watched_world(world);
    }
}

TEST("another island on the same ground, and the platform beneath, go on to the bit") {
    cairn_position ends[2][2];
    for (int is_wild = 0; is_wild < 2; is_wild++) {
        cairn_world_id world = create_watched_world();
        cairn_body_id lift = add_box(world, moving_at(kinematic_at(0, 2, 0), 0, 1, 0), 2, 0.5f, 2);
        cairn_body_id cargo = add_cube(world, dynamic_at(0, 3, 0));
        cairn_body_id slider = add_cube(world, moving_at(dynamic_at(10, 0.5, 0), 8, 0, 0));
        run(world, 10);
        if (is_wild) {
            send_wild(cargo);
        }
        run(world, 10);
        CHECK_EQUAL(logged_count, is_wild);
        ends[is_wild][0] = cairn_body_get_position(lift);
        ends[is_wild][1] = cairn_body_get_position(slider);
        close_watched_world(world);
    }
    CHECK_NEAR(distance_between(ends[0][0], ends[1][0]) + distance_between(ends[0][1], ends[1][1]), 0, 0);
}

TEST("runaways in many islands are all reported, with one line in the log, on any number of workers") {
    enum { COUNT = 1200 };
    uint64_t hashes[2];
    for (int worker_count = 1; worker_count <= 2; worker_count++) {
        cairn_world_id world = create_watched_world();
        cairn_world_set_worker_count(world, worker_count);
        for (int i = 0; i < COUNT; i++) {
            cairn_body_id cube = add_cube(world, dynamic_at(2 * i, 5, 0));
            if (i % 3 == 2) {
                send_wild(cube);
            }
        }
        run(world, 1);
        CHECK_EQUAL(cairn_world_runaway_event_count(world), COUNT / 3);
        CHECK_EQUAL(logged_count, 1);
        hashes[worker_count - 1] = cairn_world_hash(world);
        close_watched_world(world);
    }
    CHECK_EQUAL(hashes[0], hashes[1]);
}

TEST("a vehicle whose chassis or wheel overflows starts again from rest, and can be driven") {
    for (int trial = 0; trial < 2 * PRESET_COUNT; trial++) {
        design plan = design_of(trial / 2);
        cairn_world_id world = create_watched_world();
        cairn_vehicle_id id = build(world, &plan);
        cairn_body_id chassis = cairn_vehicle_get_chassis(id);
        drive(id, (cairn_vehicle_input){.throttle = 1}, SECOND);
        if (trial % 2 == 0) {
            send_wild(chassis);
        } else {
            struct world *w = cn_find_world(world.value);
            edit_wheel(w, vehicle_at(w, id.index)->first_wheel)->motion.spin_speed = INFINITY;
        }
        check_halts(chassis, CAIRN_RUNAWAY_OVERFLOW);
        CHECK_NEAR(cairn_vehicle_get_wheel_state(id, 0).spin_speed, 0, 0);
        CHECK_NEAR(cairn_vehicle_get_state(id).rpm, plan.def.settings.idle_rpm, 0.01);
        check_stays_calm(world);
        CHECK_BETWEEN(speed_of(id), 0.3, 15);
        close_watched_world(world);
    }
}

TEST("a car keeps its speed and its engine's when its cargo overflows") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_world_id world = create_watched_world();
    cairn_vehicle_id car = build(world, &plan);
    cairn_body_id cargo =
        add_box(world, dynamic_at(0, plan.def.position.y + plan.def.half_extents.y + 0.2, 0), 0.2f, 0.2f, 0.2f);
    drive(car, (cairn_vehicle_input){.throttle = 0.5f}, SECOND);
    cairn_vehicle_state before = cairn_vehicle_get_state(car);
    send_wild(cargo);
    check_halts(cargo, CAIRN_RUNAWAY_OVERFLOW);
    CHECK_AT_LEAST(before.speed, 0.5);
    CHECK_NEAR(cairn_vehicle_get_state(car).speed, before.speed, 0);
    CHECK_NEAR(cairn_vehicle_get_state(car).rpm, before.rpm, 0);
    check_stays_calm(world);
    close_watched_world(world);
}

TEST("a character whose flight overflows is halted, and then lands") {
    const cairn_vec3 flights[] = {{NAN, 0, 0}, {0, NAN, 0}, {INFINITY, 0, 0}, {0, -INFINITY, 0}};
    for (int i = 0; i < LENGTH_OF(flights); i++) {
        cairn_world_id world = create_watched_world();
        cairn_character_id id = add_character(world, 0, 2, 0);
        run(world, 1);
        edit_character(cn_find_world(world.value), id.index)->motion.flight = flights[i];
        check_halts(cairn_character_get_body(id), CAIRN_RUNAWAY_OVERFLOW);
        check_stays_calm(world);
        CHECK_XYZ(feet_of(id), 0, 0, 0, NEARLY);
        close_watched_world(world);
    }
}

/// A sheet that is pinned to a cube, and lies on it.
static cairn_soft_body_id add_covered_cube(cairn_world_id world, cairn_body_id *cube) {
    *cube = add_cube(world, dynamic_at(0, 0.5, 0));
    cairn_soft_body_def def = soft_at(CAIRN_SOFT_CLOTH, 0, 1.02, 0);
    def.user_data = 7;
    cairn_soft_body_id sheet = add_sheet(world, def, 7, 1.5f);
    CHECK_OK(cairn_soft_body_pin_to_body(sheet, 24, *cube, xyz(0, 0.52f, 0)));
    run(world, SECOND);
    return sheet;
}

TEST("cloth that overflows is put back in its rest shape, and the body that it is pinned to is unharmed") {
    cairn_world_id world = create_watched_world();
    cairn_body_id cube;
    cairn_soft_body_id sheet = add_covered_cube(world, &cube);
    struct world *w = cn_find_world(world.value);
    set_particle_velocity(blocks_of(w, soft_body_at(w, sheet.index)), 23, xyz(0, -INFINITY, 0));
    edit_soft_body(w, sheet.index)->top_speed = WILD_SPEED;

    cairn_runaway_event event = step_to_runaway(world, CAIRN_RUNAWAY_OVERFLOW);
    CHECK(cairn_soft_body_key(event.soft_body_id) == cairn_soft_body_key(sheet) && !cairn_body_is_valid(event.body_id));
    CHECK_EQUAL(event.user_data, 7);
    CHECK_NEAR(distance_between(vertex_at(sheet, 0), vertex_at(sheet, 6)), 1.5, 1e-5);
    check_stays_calm(world);
    CHECK_XYZ(cairn_body_get_position(cube), 0, 0.5, 0, 0.01);
    close_watched_world(world);
}

TEST("cloth keeps its folds when the body that it is pinned to overflows") {
    cairn_world_id world = create_watched_world();
    cairn_body_id cube;
    cairn_soft_body_id sheet = add_covered_cube(world, &cube);
    cairn_position corner = vertex_at(sheet, 0);
    CHECK_AT_MOST(corner.y, 0.9);
    send_wild(cube);
    check_halts(cube, CAIRN_RUNAWAY_OVERFLOW);
    CHECK_NEAR(distance_between(vertex_at(sheet, 0), corner), 0, 0);
    check_stays_calm(world);
    close_watched_world(world);
}

TEST("a body stops short of the limit of coordinates on every side, and can be sent back") {
    for (int side = 0; side < 6; side++) {
        test_context("side %d", side);
        cairn_world_id world = create_watched_world();
        cairn_world_set_gravity(world, xyz(0, 0, 0));
        cairn_vec3 outward = along(side, side < 3 ? 1 : -1);
        cairn_body_def def = dynamic_at((EDGE - 7) * outward.x, (EDGE - 7) * outward.y, (EDGE - 7) * outward.z);
        def.type = side % 2 ? CAIRN_BODY_DYNAMIC : CAIRN_BODY_KINEMATIC;
        def.linear_velocity = vec3_scale(outward, 300); // 5 m a step
        cairn_body_id body = side < 4 ? add_cube(world, def) : cairn_create_body(world, &def);
        run(world, 1);
        check_halts(body, CAIRN_RUNAWAY_OUT_OF_RANGE);
        check_stays_calm(world);

        cairn_body_set_linear_velocity(body, vec3_scale(outward, -10));
        check_stays_calm(world);
        CHECK_NEAR(distance_between(cairn_body_get_position(body), at(0, 0, 0)), EDGE - 12, 1e-3);
        close_watched_world(world);
    }
}

TEST("so do a character, a vehicle and cloth, which stay within it however long they fall") {
    cairn_world_id world = create_watched_world();
    cairn_character_id walker = add_character(world, 0, -EDGE, 0);
    check_halts(cairn_character_get_body(walker), CAIRN_RUNAWAY_OUT_OF_RANGE);
    cairn_character_set_position(walker, at(0, 1 - EDGE, 0));

    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.position = at(20, -EDGE, 0);
    cairn_vehicle_id car = build(world, &plan);
    check_halts(cairn_vehicle_get_chassis(car), CAIRN_RUNAWAY_OUT_OF_RANGE);
    cairn_body_set_transform(cairn_vehicle_get_chassis(car), at(20, 1 - EDGE, 0), cairn_quat_identity());

    cairn_soft_body_id sheet = add_sheet(world, soft_at(CAIRN_SOFT_CLOTH, 40, -EDGE, 0), 4, 1);
    CHECK_EQUAL(cairn_soft_body_key(step_to_runaway(world, CAIRN_RUNAWAY_OUT_OF_RANGE).soft_body_id),
                cairn_soft_body_key(sheet));

    run(world, 2 * SECOND);
    CHECK_BETWEEN(feet_of(walker).y + EDGE, 0, 0.1);
    CHECK_BETWEEN(place_of(car).y + EDGE, 0, 0.1);
    CHECK_BETWEEN(vertex_at(sheet, 5).y + EDGE, 0, 0.1);
    close_watched_world(world);
}
