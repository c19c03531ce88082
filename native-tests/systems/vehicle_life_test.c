// Making, changing and destroying vehicles, and keeping them in snapshots, saves and recordings.
#include "support/garage.h"

#include "support/allocator.h"
#include "support/getters.h"
#include "support/saves.h"

#include <stdlib.h>
#include <string.h>

#define INPUT(...) ((cairn_vehicle_input){__VA_ARGS__})
#define INVALID CAIRN_ERROR_INVALID_ARGUMENT

/// Six of each preset in mid-skid, with every kind of cast. One row of them is on a loose slab.
static cairn_world_id create_skid_pan(int worker_count) {
    cairn_world_id world = create_world();
    CHECK_OK(cairn_world_set_worker_count(world, worker_count));
    add_road(world, 0.5f);
    cairn_body_set_mass(add_box(world, dynamic_at(0, 0.1, 0), 6, 0.1f, 60), 100);
    for (int i = 0; i < 24; i++) {
        design plan = design_of(i % PRESET_COUNT);
        int row = i / PRESET_COUNT;
        plan.def.position = at(15 * row, plan.def.position.y + 0.2, 10 * (i % PRESET_COUNT));
        plan.def.settings.wheel_cast = (cairn_wheel_cast)(i % 3);
        cairn_vehicle_id vehicle = build(world, &plan);
        cairn_body_set_linear_velocity(cairn_vehicle_get_chassis(vehicle), xyz(2, 0, 15));
        cairn_vehicle_set_input(vehicle, INPUT(.throttle = 0.7f, .steer = 0.5f, .handbrake = 1));
    }
    run(world, SECOND / 2);
    return world;
}

static uint64_t play_on(cairn_world_id world) {
    cairn_vehicle_id first;
    cairn_world_get_vehicles(world, &first, 1);
    run(world, 10);
    drive(first, INPUT(.throttle = -1), 20);
    return hash_getters(world);
}

TEST("from mid-skid, a restore, a load and a replay repeat the same bits, on any lanes and workers") {
    cairn_world_id world = create_skid_pan(1);
    cairn_vehicle_id vehicles[5];
    cairn_world_get_vehicles(world, vehicles, 5);
    CHECK_AT_MOST(cairn_vehicle_get_wheel_state(vehicles[4], 2).slip_ratio, -0.9);
    CHECK_AT_LEAST(cairn_world_get_counters(world).refined_body_count, 2);

    cairn_snapshot *snapshot = cairn_create_snapshot();
    cairn_recording *recording = cairn_create_recording();
    cairn_save *save = save_of(world);
    CHECK_OK(cairn_start_recording(world, recording));
    CHECK_OK(cairn_world_snapshot(world, snapshot));
    uint64_t expected = play_on(world);
    CHECK_OK(cairn_destroy_vehicle(vehicles[4], false));
    CHECK_OK(cairn_world_restore(world, snapshot));
    CHECK(cairn_vehicle_is_valid(vehicles[4]));
    CHECK_EQUAL(play_on(world), expected);
    CHECK_OK(cairn_stop_recording(world));

    cairn_player *player = cairn_create_player(cairn_recording_data(recording), cairn_recording_size(recording), 1);
    CHECK_OK(cairn_player_seek_frame(player, 60));
    CHECK(!cairn_player_has_diverged(player));
    CHECK_EQUAL(hash_getters(cairn_player_world(player)), expected);

    cairn_world_id others[2] = {load_new(save), create_skid_pan(3)};
    CHECK_OK(cairn_world_set_simd(others[0], CAIRN_SIMD_PLAIN));
    for (int i = 0; i < 2; i++) {
        CHECK_EQUAL(play_on(others[i]), expected);
        close_world(others[i]);
    }
    cairn_destroy_player(player);
    cairn_destroy_recording(recording);
    cairn_destroy_snapshot(snapshot);
    cairn_destroy_save(save);
    close_world(world);
}

TEST("the hash tells apart worlds that differ only in a vehicle's input or gear") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_vehicle_id car = build(create_world(), &plan);
    uint64_t before = cairn_world_hash(world_of(car));
    cairn_vehicle_set_input(car, INPUT(.brake = 1));
    uint64_t braked = cairn_world_hash(world_of(car));
    cairn_vehicle_set_gear(car, 2);
    CHECK(before != braked && braked != cairn_world_hash(world_of(car)));
    close_world(world_of(car));
}

TEST("a vehicle goes with its chassis, or leaves it behind to fall") {
    for (int way = 0; way < 3; way++) {
        design plan = design_of(CAIRN_PRESET_CAR);
        cairn_vehicle_id car = build_on_road(&plan);
        cairn_body_id chassis = cairn_vehicle_get_chassis(car);
        CHECK(cairn_vehicle_id_equals(cairn_body_get_vehicle(chassis), car));
        CHECK_OK(way == 0 ? cairn_destroy_body(chassis) : cairn_destroy_vehicle(car, way == 2));
        CHECK_REFUSED(cairn_vehicle_set_input(car, INPUT(0)), CAIRN_ERROR_STALE_HANDLE, "vehicle has been destroyed");
        CHECK_EQUAL(cairn_world_get_vehicles(world_of(car), NULL, 0), 0);
        run(world_of(car), SECOND);
        if (CHECK_EQUAL(cairn_body_is_valid(chassis), way == 2) && way == 2) {
            CHECK_NEAR(height_of(chassis), plan.def.half_extents.y, 0.01);
            plan.def.chassis = chassis;
            build(world_of(car), &plan);
            run(world_of(car), 3 * SECOND);
            CHECK_NEAR(height_of(chassis), plan.def.position.y, 0.003);
        }
        close_world(world_of(car));
    }
}

TEST("a vehicle is idle while its chassis is disabled, static or kinematic, and then drives on") {
    for (int way = 0; way < 3; way++) {
        design plan = design_of(CAIRN_PRESET_CAR);
        cairn_vehicle_id car = build_on_road(&plan);
        cairn_body_id chassis = cairn_vehicle_get_chassis(car);
        CHECK_OK(way == 2 ? cairn_body_disable(chassis) : cairn_body_set_type(chassis, (cairn_body_type)way));
        drive(car, INPUT(.throttle = 1), SECOND);
        CHECK_EQUAL(cairn_vehicle_get_state(car).touching_wheel_count, 0);
        CHECK_NEAR(place_of(car).z, 0, 1e-3);
        CHECK_OK(cairn_world_validate(world_of(car)));
        CHECK_OK(way == 2 ? cairn_body_enable(chassis) : cairn_body_set_type(chassis, CAIRN_BODY_DYNAMIC));
        run(world_of(car), SECOND);
        CHECK_AT_LEAST(speed_of(car), 4);
        close_world(world_of(car));
    }
}

TEST("changing a sleeping vehicle's wheels takes effect") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_vehicle_id car = build_on_road(&plan);
    SET_ALL_WHEELS(plan, hertz, 3);
    for (int i = 0; i < 4; i++) {
        CHECK_OK(cairn_vehicle_set_wheel(car, i, &plan.wheels[i]));
    }
    run(world_of(car), 2 * SECOND);
    CHECK_NEAR(cairn_vehicle_get_wheel_state(car, 3).compression, sag_of(plan.wheels), 0.001);
    CHECK_OK(cairn_vehicle_remove_wheel(car, 0));
    CHECK_NEAR(cairn_vehicle_get_wheel(car, 0).position.x, -0.8, 1e-6);
    while (cairn_vehicle_get_wheel_count(car) > 0) {
        CHECK_OK(cairn_vehicle_remove_wheel(car, cairn_vehicle_get_wheel_count(car) - 1));
    }
    drive(car, INPUT(.throttle = 1), SECOND);
    CHECK_NEAR(place_of(car).y, plan.def.half_extents.y, 0.01);
    close_world(world_of(car));
}

#define CHECK_BAD_DESIGN(change, words)                    \
    do {                                                   \
        design bad = design_of(CAIRN_PRESET_CAR);          \
        bad.change;                                        \
        CHECK_REFUSED(build(world, &bad), INVALID, words); \
    } while (0)

TEST("bad input is refused by name, and changes nothing") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_vehicle_id car = build_on_road(&plan);
    cairn_world_id world = world_of(car);
    cairn_save *before = save_of(world);
    CHECK_BAD_DESIGN(wheels[3].radius = -1, "wheels[3]");
    CHECK_BAD_DESIGN(wheels[0].axle = CAIRN_MAX_AXLES, "axle");
    CHECK_BAD_DESIGN(def.wheel_count = -1, "wheel_count");
    CHECK_BAD_DESIGN(def.mass = 0, "mass");
    CHECK_BAD_DESIGN(def.half_extents.y = 0, "half_extents");
    CHECK_BAD_DESIGN(def.center_of_mass.y = NAN, "center_of_mass");
    CHECK_BAD_DESIGN(def.position.x = INFINITY, "position");
    CHECK_BAD_DESIGN(def.settings.max_rpm = 900, "max_rpm");
    CHECK_BAD_DESIGN(def.settings.gear_count = 6, "gear_ratios[5]");
    CHECK_BAD_DESIGN(def.settings.torque_point_count = 0, "torque_point_count");
    CHECK_BAD_DESIGN(def.header.kind = 0, "cairn_default_vehicle_def");
    CHECK_BAD_DESIGN(def.chassis = cairn_vehicle_get_chassis(car), "another vehicle");
    CHECK_REFUSED(cairn_default_vehicle_def((cairn_vehicle_preset)4), INVALID, "preset");
    CHECK_REFUSED(cairn_vehicle_set_input(car, INPUT(.throttle = NAN)), INVALID, "throttle");
    CHECK_REFUSED(cairn_vehicle_set_input(car, INPUT(.brake = -1)), INVALID, "brake");
    CHECK_REFUSED(cairn_vehicle_set_gear(car, 6), INVALID, "gear must be from -1 to 5");
    CHECK_REFUSED(cairn_vehicle_set_settings(car, NULL), INVALID, "settings");
    CHECK_REFUSED(cairn_vehicle_set_wheel(car, 4, plan.wheels), INVALID, "index");
    CHECK_REFUSED(cairn_vehicle_get_wheel_state(car, -1), INVALID, "index");
    cairn_save *after = save_of(world);
    CHECK(saves_are_equal(before, after));
    cairn_destroy_save(before);
    cairn_destroy_save(after);
    close_world(world);
}

TEST("a creation that runs out of memory makes nothing, and a warm step allocates nothing") {
    const allocator_watch *watch = watch_allocations();
    design plan = design_of(CAIRN_PRESET_TANK);
    bool is_made = false;
    for (uint64_t allowed = 0; !is_made; allowed++) {
        cairn_world_id world = create_world();
        cairn_save *before = save_of(world);
        fail_allocations_after(allowed, 1);
        cairn_vehicle_id tank = build(world, &plan);
        stop_failing_allocations();
        is_made = cairn_vehicle_is_valid(tank);
        CHECK_EQUAL(cairn_last_error().code, is_made ? CAIRN_OK : CAIRN_ERROR_OUT_OF_MEMORY);
        cairn_clear_error();
        cairn_save *after = save_of(world);
        CHECK_EQUAL(saves_are_equal(before, after), !is_made);
        if (is_made) {
            add_road(world, 1);
            drive(tank, INPUT(.throttle = 1, .steer = 0.3f), 3 * SECOND);
            uint64_t count = watch->allocation_count;
            run(world, SECOND);
            CHECK_EQUAL(watch->allocation_count, count);
        }
        cairn_destroy_save(before);
        cairn_destroy_save(after);
        close_world(world);
    }
    stop_watching_allocations();
}

TEST("whatever numbers a save of a vehicle is forged to hold, it is refused or steps soundly") {
    design plan = design_of(CAIRN_PRESET_MOTORCYCLE);
    cairn_vehicle_id bike = build_on_road(&plan);
    drive(bike, INPUT(.throttle = 1, .steer = 1), SECOND);
    cairn_save *save = save_of(world_of(bike));
    size_t size = cairn_save_size(save);
    size_t first = find_section(cairn_save_data(save), size, "VEHI") + 12;
    size_t end = find_section(cairn_save_data(save), size, "WHEE") + 8 + 2 * 180;
    static const float values[] = {0, 1e-6f, 1, -1, 1e6f, 1e18f, -1e23f, 1e-45f, 3e-45f};
    int loaded_count = 0;
    for (size_t i = 0; i < (end - first) / 4 * LENGTH_OF(values); i++) {
        uint8_t *bytes = copy_of(save, 0);
        test_context("word %zu as %g", i / LENGTH_OF(values), (double)values[i % LENGTH_OF(values)]);
        memcpy(bytes + first + i / LENGTH_OF(values) * 4, &values[i % LENGTH_OF(values)], sizeof(float));
        reseal(bytes, size);
        if (cairn_world_load(world_of(bike), bytes, size, NULL, NULL, 0) == CAIRN_OK) {
            run(world_of(bike), 4);
            CHECK_OK(cairn_world_validate(world_of(bike)));
            cairn_save *again = save_of(world_of(bike));
            CHECK_OK(load_into(world_of(bike), again));
            cairn_destroy_save(again);
            loaded_count++;
        }
        cairn_clear_error();
        free(bytes);
    }
    CHECK_AT_LEAST(loaded_count, 500);
    cairn_destroy_save(save);
    close_world(world_of(bike));
}

TEST("a vehicle is found by its key, keeps its input, and takes new settings") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_vehicle_id car = build_on_road(&plan);
    cairn_world_id world = world_of(car);
    CHECK(cairn_vehicle_id_equals(cairn_world_get_vehicle(world, cairn_vehicle_key(car)), car));

    cairn_vehicle_settings settings = cairn_vehicle_get_settings(car);
    CHECK(settings.idle_rpm == plan.def.settings.idle_rpm && settings.steer_speed == plan.def.settings.steer_speed);
    settings.steer_speed = 0.5f;
    CHECK_OK(cairn_vehicle_set_settings(car, &settings));
    CHECK_NEAR(cairn_vehicle_get_settings(car).steer_speed, 0.5, 0);
    drive(car, INPUT(.brake = 0.25f, .steer = -1, .handbrake = 0.75f), SECOND / 4);
    CHECK_NEAR(cairn_vehicle_get_state(car).steer, -0.5 / 4, 1e-4);
    cairn_vehicle_input input = cairn_vehicle_get_input(car);
    CHECK(input.throttle == 0 && input.brake == 0.25f && input.steer == -1 && input.handbrake == 0.75f);

    CHECK_OK(cairn_destroy_vehicle(car, false));
    CHECK_EQUAL(cairn_world_get_vehicle(world, cairn_vehicle_key(car)).world, 0);
    close_world(world);
}

TEST("a wheel that is added under the centre of mass bears a fifth of the weight") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_vehicle_id car = build_on_road(&plan);
    cairn_wheel fifth = plan.wheels[0];
    fifth.position = xyz(0, fifth.position.y, plan.def.center_of_mass.z);
    fifth.axle = 2;
    CHECK_OK(cairn_vehicle_add_wheel(car, &fifth));
    run(world_of(car), 3 * SECOND);
    CHECK_EQUAL(cairn_vehicle_get_state(car).touching_wheel_count, 5);
    CHECK_NEAR(cairn_vehicle_get_wheel_state(car, 4).load / (plan.def.mass * GRAVITY), 0.2, 0.005);
    close_world(world_of(car));
}

typedef struct line_drawing {
    int count;
    double rise, lowest, widest; ///< m: the sum over the lines, and the extremes of their ends
} line_drawing;

static void measure_line(cairn_position from, cairn_position to, uint32_t color, void *context) {
    (void)color;
    line_drawing *drawing = context;
    drawing->count++;
    drawing->rise += to.y - from.y;
    drawing->lowest = fmin(drawing->lowest, fmin(from.y, to.y));
    drawing->widest = fmax(drawing->widest, fmax(from.x, to.x));
}

/// The chassis is a box and the road is masked out, so all the lines are the wheels'.
static line_drawing draw_wheels(cairn_vehicle_id vehicle, cairn_debug_draw draw) {
    line_drawing drawing = {.lowest = INFINITY};
    draw.draw_segment = measure_line;
    draw.context = &drawing;
    CHECK_OK(cairn_world_draw(world_of(vehicle), &draw, 1));
    return drawing;
}

static void ignore_box(const cairn_transform *transform, cairn_vec3 half_extents, uint32_t color, void *context) {
    (void)transform, (void)half_extents, (void)color, (void)context;
}

TEST("tyres are drawn on the road, springs as long as they are, and forces that add up to the weight") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_world_id world = create_world();
    cairn_shape_set_filter(add_road(world, 1), (cairn_filter){2, UINT64_MAX, 0});
    cairn_vehicle_id car = build(world, &plan);
    run(world, 2 * SECOND);
    const cairn_wheel *wheel = &plan.wheels[0];

    cairn_debug_draw draw = cairn_default_debug_draw();
    draw.draw_box = ignore_box;
    line_drawing tires = draw_wheels(car, draw);
    CHECK_NEAR(tires.lowest, 0, 0.01);
    CHECK_NEAR(tires.widest, wheel->position.x + wheel->width / 2, 1e-3);

    draw.draw_shapes = false;
    draw.draw_joints = true;
    line_drawing springs = draw_wheels(car, draw);
    CHECK_EQUAL(springs.count, tires.count + 4);
    CHECK_NEAR(springs.rise - tires.rise, -4 * (wheel->travel - sag_of(wheel)), 5e-3);

    draw.draw_joints = false;
    draw.draw_contact_forces = true;
    line_drawing forces = draw_wheels(car, draw);
    CHECK_EQUAL(forces.count, 4);
    CHECK_NEAR(forces.rise / draw.force_scale / (plan.def.mass * GRAVITY), 1, 0.01);
    close_world(world);
}
