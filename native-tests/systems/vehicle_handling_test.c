// The presets as a player treats them: keys held down at speed, kerbs, hills and crashes.
#include "support/garage.h"

#define INPUT(...) ((cairn_vehicle_input){__VA_ARGS__})
#define UP xyz(0, 1, 0)

/// On a level road, at a speed that its wheels and gears have caught up with.
static cairn_vehicle_id launch(design *plan, float friction, float speed) {
    cairn_world_id world = create_world();
    add_road(world, friction);
    cairn_vehicle_id vehicle = build(world, plan);
    for (int step = 0; step < SECOND; step++) {
        cairn_body_set_linear_velocity(cairn_vehicle_get_chassis(vehicle), xyz(0, 0, speed));
        run(world, 1);
    }
    return vehicle;
}

/// Degrees, between where it points and where it goes, seen from above.
static double drift_of(cairn_vehicle_id vehicle) {
    cairn_vec3 velocity = cairn_body_get_linear_velocity(cairn_vehicle_get_chassis(vehicle));
    cairn_vec3 ahead = axis_of(vehicle, xyz(0, 0, 1));
    double across = velocity.x * ahead.z - velocity.z * ahead.x;
    double along = velocity.x * ahead.x + velocity.z * ahead.z;
    return length_of(velocity) > 5 ? fabs(atan2(across, along)) / DEGREES : 0;
}

TEST("no preset spins at full lock, from rest up to its top speed, under throttle, coasting or braking") {
    static const float top_speeds[PRESET_COUNT] = {68, 35, 21, 52};
    for (int i = 0; i < PRESET_COUNT * 24; i++) {
        int preset = i / 24;
        design plan = design_of(preset);
        float speed = top_speeds[preset] * (float)(i % 4) / 3;
        int pedal = i / 4 % 3;
        float friction = i / 12 % 2 ? 1 : 0.6f;
        test_context("preset %d at %g m/s, pedal %d, friction %g", preset, (double)speed, pedal, (double)friction);
        cairn_vehicle_id vehicle = launch(&plan, friction, speed);
        double drift = 0;
        for (int step = 0; step < 7 * SECOND; step++) {
            bool is_braking = pedal == 2 && step > SECOND;
            float steer = step / (is_braking ? 50 : 4 * SECOND) % 2 ? -1 : 1;
            drive(vehicle, INPUT(.throttle = pedal == 0, .brake = is_braking, .steer = steer), 1);
            drift = fmax(drift, drift_of(vehicle));
        }
        CHECK_AT_MOST(drift, 30);
        close_world(world_of(vehicle));
    }
}

TEST("at speed, full lock turns the motorcycle at about its limit of cornering") {
    for (int speed = 15; speed <= 45; speed += 15) {
        design plan = design_of(CAIRN_PRESET_MOTORCYCLE);
        cairn_vehicle_id bike = launch(&plan, 0.6f, (float)speed);
        cruise(bike, (float)speed, 1, 4 * SECOND);
        test_note("%.2f m/s^2 at %.1f m/s", -speed_of(bike) * yaw_rate_of(bike), speed_of(bike));
        CHECK_NEAR(-speed_of(bike) * yaw_rate_of(bike) / plan.def.settings.max_cornering, 1, 0.15);
        close_world(world_of(bike));
    }
}

TEST("a motorcycle that spins on ice leans no further than its grip could hold") {
    design plan = design_of(CAIRN_PRESET_MOTORCYCLE);
    cairn_vehicle_id bike = launch(&plan, 0.01f, 20);
    cairn_body_set_angular_velocity(cairn_vehicle_get_chassis(bike), xyz(0, 2, 0));
    double most = atan(sqrt(0.01 * plan.wheels[0].grip) * plan.wheels[0].peak_grip);
    for (int step = 0; step < 2 * SECOND && !test_has_failed(); step++) {
        run(world_of(bike), 1);
        CHECK_AT_MOST(fabs(asin((double)axis_of(bike, xyz(1, 0, 0)).y)), most + 3 * DEGREES);
    }
    close_world(world_of(bike));
}

TEST("a kerb at 25 m/s throws no preset, with any cast, wherever in a step it is met") {
    for (int i = 0; i < PRESET_COUNT * 24; i++) {
        design plan = design_of(i / 24);
        plan.def.settings.wheel_cast = (cairn_wheel_cast)(i % 3);
        test_context("preset %d, cast %d, place %d", i / 24, i % 3, i / 3 % 8);
        cairn_vehicle_id vehicle = launch(&plan, 0.6f, 25);
        add_box(world_of(vehicle), static_at(0, 0, 85 + i / 3 % 8 * 25 * TIME_STEP / 8), 20, 0.15f, 50);
        double height = 0;
        double upright = 1;
        for (int step = 0; step < 3 * SECOND / 2; step++) {
            run(world_of(vehicle), 1);
            height = fmax(height, place_of(vehicle).y - plan.def.position.y - 0.15);
            upright = fmin(upright, axis_of(vehicle, UP).y);
        }
        CHECK_AT_MOST(height, 0.2);
        CHECK_AT_LEAST(upright, cos((double)(15 * DEGREES)));
        close_world(world_of(vehicle));
    }
}

TEST("up a hill an automatic never shifts back down, and the tank climbs 30 degrees") {
    for (int i = 0; i < PRESET_COUNT * 6; i++) {
        int degrees = 5 + 5 * (i % 6);
        if (degrees > 20 && i / 6 != CAIRN_PRESET_TANK) {
            continue;
        }
        cairn_world_id world = create_world();
        cairn_quat tilt = cairn_quat_from_axis_angle(xyz(-1, 0, 0), (float)(degrees * DEGREES));
        cairn_body_set_transform(cairn_shape_get_body(add_road(world, 0.6f)), at(0, 0, 0), tilt);
        design plan = design_of(i / 6);
        test_context("preset %d on %d degrees", i / 6, degrees);
        cairn_vec3 place = cairn_rotate_vector(tilt, xyz(0, (float)plan.def.position.y, 0));
        plan.def.position = at(place.x, place.y, place.z);
        plan.def.rotation = tilt;
        cairn_vehicle_id vehicle = build(world, &plan);
        int downshift_count = 0;
        for (int step = 0; step < 20 * SECOND; step++) {
            int gear = cairn_vehicle_get_state(vehicle).gear;
            drive(vehicle, INPUT(.throttle = 1), 1);
            downshift_count += cairn_vehicle_get_state(vehicle).gear < gear;
        }
        CHECK_EQUAL(downshift_count, 0);
        CHECK_AT_LEAST(speed_of(vehicle), 3);
        close_world(world);
    }
}

TEST("the wheels of an overturned vehicle run down, and it falls asleep") {
    for (int preset = 0; preset < CAIRN_PRESET_MOTORCYCLE; preset++) {
        design plan = design_of(preset);
        plan.def.rotation = turn_about_z(CAIRN_PI);
        cairn_vehicle_id vehicle = build_on_road(&plan);
        drive(vehicle, INPUT(.throttle = 1), 2 * SECOND);
        CHECK_AT_LEAST(cairn_vehicle_get_wheel_state(vehicle, 3).spin_speed, 10);
        drive(vehicle, INPUT(0), 1);
        CHECK_AT_MOST(run_until_asleep(world_of(vehicle), 20 * SECOND), 20 * SECOND);
        close_world(world_of(vehicle));
    }
}

TEST("springs and bars that are too stiff for the sub-step settle, and throw nothing") {
    static const float tunings[][3] = {{30, 0.5f, 0.8f},
                                       {60, 0.1f, 0.8f},
                                       {1e6f, 0.5f, 1e6f},
                                       {1.5f, 0.5f, 1000},
                                       {6, 0.5f, 10}}; // hertz, damping ratio and anti-roll
    for (int i = 0; i < PRESET_COUNT * 2 * LENGTH_OF(tunings); i++) {
        design plan = design_of(i % PRESET_COUNT);
        const float *tuning = tunings[i / (2 * PRESET_COUNT)];
        bool is_coarse = i / PRESET_COUNT % 2;
        test_context("case %d", i);
        SET_ALL_WHEELS(plan, hertz, tuning[0]);
        SET_ALL_WHEELS(plan, damping_ratio, tuning[1]);
        SET_ALL_WHEELS(plan, anti_roll, tuning[2]);
        plan.def.position.y += 0.3;
        plan.def.rotation = turn_about_z(0.03f);
        cairn_world_id world = create_world();
        add_road(world, 1);
        cairn_vehicle_id vehicle = build(world, &plan);
        double height = 0;
        for (int step = 0; step < 4 * SECOND; step++) {
            cairn_world_step(world, is_coarse ? 2 * TIME_STEP : TIME_STEP, is_coarse ? 1 : 4);
            height = fmax(height, place_of(vehicle).y);
        }
        CHECK_AT_MOST(height, plan.def.position.y);
        CHECK(!cairn_body_is_awake(cairn_vehicle_get_chassis(vehicle)));
        close_world(world);
    }
}
