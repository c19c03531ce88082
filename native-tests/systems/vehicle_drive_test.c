// How the presets drive, against values worked out from their definitions.
#include "support/garage.h"

#define INPUT(...) ((cairn_vehicle_input){__VA_ARGS__})
#define UP xyz(0, 1, 0)
#define AHEAD xyz(0, 0, 1)

static cairn_wheel_state wheel_of(cairn_vehicle_id vehicle, int index) {
    return cairn_vehicle_get_wheel_state(vehicle, index);
}

TEST("each preset sags by g / omega^2, its wheels bear its weight, and it falls asleep, with each kind of cast") {
    for (int i = 0; i < 3 * PRESET_COUNT; i++) {
        design plan = design_of(i / 3);
        plan.def.settings.wheel_cast = (cairn_wheel_cast)(i % 3);
        double height = plan.def.position.y;
        plan.def.position.y += 0.3;
        cairn_vehicle_id vehicle = build_on_road(&plan);
        CHECK_AT_MOST(run_until_asleep(world_of(vehicle), SECOND), SECOND);
        double load = 0;
        for (int index = 0; index < plan.def.wheel_count; index++) {
            cairn_wheel_state wheel = wheel_of(vehicle, index);
            CHECK_NEAR(wheel.compression, sag_of(&plan.wheels[index]), 0.003);
            CHECK_NEAR(wheel.transform.p.y, plan.wheels[index].radius, 0.001);
            CHECK_XYZ(wheel.point, wheel.transform.p.x, 0, wheel.transform.p.z, 0.01);
            load += wheel.load;
        }
        CHECK_NEAR(load / (plan.def.mass * GRAVITY), 1, 0.02);
        CHECK_XYZ(place_of(vehicle), 0, height, 0, 0.004);
        close_world(world_of(vehicle));
    }
}

static double torque_at(const cairn_vehicle_settings *settings, double rpm) {
    double place =
        (rpm - settings->idle_rpm) / (settings->max_rpm - settings->idle_rpm) * (settings->torque_point_count - 1);
    const float *points = settings->torque_curve + (int)place;
    return settings->max_torque * (points[0] + (points[1] - points[0]) * (place - floor(place)));
}

TEST("each preset accelerates as its torque curve, gearing, inertia and drag say") {
    for (int i = 0; i < 2 * PRESET_COUNT; i++) {
        design plan = design_of(i / 2);
        cairn_vehicle_settings *settings = &plan.def.settings;
        settings->transmission = CAIRN_TRANSMISSION_MANUAL;
        cairn_vehicle_id vehicle = build_on_road(&plan);
        CHECK_OK(cairn_vehicle_set_gear(vehicle, 1 + i % 2));
        for (int step = 0; step < 20 * SECOND && cairn_vehicle_get_state(vehicle).rpm < 0.7f * settings->max_rpm;
             step++) {
            drive(vehicle, INPUT(.throttle = 1), 1);
        }
        cairn_vehicle_state before = cairn_vehicle_get_state(vehicle);
        run(world_of(vehicle), 1);

        const cairn_wheel *wheel = &plan.wheels[0];
        double gearing = settings->gear_ratios[i % 2] * settings->final_drive / wheel->radius;
        double force = torque_at(settings, before.rpm) * gearing - settings->air_drag * before.speed * before.speed -
                       wheel->rolling_resistance * plan.def.mass * GRAVITY;
        double mass = plan.def.mass + settings->engine_inertia * gearing * gearing +
                      (double)plan.def.wheel_count * wheel->inertia / (wheel->radius * wheel->radius);
        double acceleration = (speed_of(vehicle) - before.speed) / TIME_STEP;
        test_note("gear %d: %.3f m/s^2 for a worked %.3f", before.gear, acceleration, force / mass);
        CHECK_NEAR(acceleration / (force / mass), 1, 0.03);
        CHECK_BETWEEN(before.rpm / (before.speed * gearing * RPM_PER_RADIAN), 1, 1.08); // by the tyres' slip
        close_world(world_of(vehicle));
    }
}

/// m, of the circle that a point on the centre line drives along.
static double radius_at(cairn_vehicle_id vehicle, float z) {
    cairn_body_id chassis = cairn_vehicle_get_chassis(vehicle);
    cairn_vec3 velocity =
        cairn_body_get_world_point_velocity(chassis, cairn_body_get_world_point(chassis, xyz(0, 0, z)));
    return length_of(velocity) / -yaw_rate_of(vehicle);
}

TEST("at a walk, each wheeled preset circles right at its wheelbase over the tangent of its lock") {
    for (int preset = 0; preset < PRESET_COUNT; preset++) {
        if (preset == CAIRN_PRESET_TANK) {
            continue;
        }
        design plan = design_of(preset);
        cairn_vehicle_id vehicle = build_on_road(&plan);
        cruise(vehicle, 1.5f, 1, 6 * SECOND);
        int last = plan.def.wheel_count - 1;
        float rear = (plan.wheels[last].position.z + plan.wheels[last > 2 ? 2 : 1].position.z) / 2;
        double worked = (plan.wheels[0].position.z - rear) / tan((double)plan.wheels[0].max_steer_angle);
        test_note("%.2f m for a worked %.2f", radius_at(vehicle, rear), worked);
        // The truck's two rear axles scrub, which widens its circle.
        CHECK_BETWEEN(radius_at(vehicle, rear) / worked, 0.97, preset == CAIRN_PRESET_TRUCK ? 1.12 : 1.04);
        close_world(world_of(vehicle));
    }
}

TEST("Ackermann steering aims both front wheels at one point, and without it they are parallel") {
    for (int share = 0; share < 2; share++) {
        design plan = design_of(CAIRN_PRESET_CAR);
        plan.def.settings.ackermann = (float)share;
        cairn_vehicle_id car = build_on_road(&plan);
        drive(car, INPUT(.steer = 1), 5);
        CHECK_NEAR(cairn_vehicle_get_state(car).steer, 5 * TIME_STEP * plan.def.settings.steer_speed, 1e-5);
        run(world_of(car), SECOND);
        double outer = wheel_of(car, 0).steer_angle;
        CHECK_NEAR(1 / tan(outer) - 1 / tan((double)wheel_of(car, 1).steer_angle), share * 1.6 / 2.7, 1e-4);
        cairn_vec3 axle = cairn_rotate_vector(wheel_of(car, 0).transform.q, xyz(1, 0, 0));
        CHECK_XYZ(axle, cos(outer), 0, sin(outer), 0.01);
        close_world(world_of(car));
    }
}

TEST("the tank turns on the spot, with its tracks running opposite ways at the set difference") {
    design plan = design_of(CAIRN_PRESET_TANK);
    cairn_vehicle_id tank = build_on_road(&plan);
    drive(tank, INPUT(.steer = 1), 8 * SECOND);
    double rate = plan.def.settings.track_turn_rate;
    test_note("%.3f radians/s, %.4f m from where it began", -yaw_rate_of(tank),
              distance_between(place_of(tank), plan.def.position));
    CHECK_BETWEEN(-yaw_rate_of(tank), 0.4 * rate, rate);
    CHECK_AT_MOST(distance_between(place_of(tank), plan.def.position), 0.1);
    for (int i = 0; i < plan.def.wheel_count; i++) {
        CHECK_NEAR(wheel_of(tank, i).spin_speed * plan.wheels[i].radius, rate * plan.wheels[i].position.x, 0.05);
    }
    close_world(world_of(tank));
}

TEST("under way, a tank on one pair of wheels circles at its speed over its rate, and a long one is wider by its "
     "scrub") {
    for (int is_long = 0; is_long < 2; is_long++) {
        design plan = design_of(CAIRN_PRESET_TANK);
        for (int i = 0; i < plan.def.wheel_count && !is_long; i++) {
            plan.wheels[i].peak_slip_angle = 1000; // so that it has no grip sideways to scrub with
        }
        cairn_vehicle_id tank = build_on_road(&plan);
        cruise(tank, 2, 0.1f, 5 * SECOND);
        // A track's force is its slip times its stiffness, either way, and the two moments about the centre balance.
        double along = 0;
        double across = 0;
        for (int i = 0; i < plan.def.wheel_count; i++) {
            const cairn_wheel *wheel = &plan.wheels[i];
            along += wheel->position.x * wheel->position.x / wheel->peak_slip_ratio;
            across += wheel->position.z * wheel->position.z / wheel->peak_slip_angle;
        }
        double worked = 0.1 * plan.def.settings.track_turn_rate * along / (along + across);
        test_note("%.4f radians/s for a worked %.4f", -yaw_rate_of(tank), worked);
        CHECK_NEAR(-yaw_rate_of(tank) / worked, 1, 0.08);
        close_world(world_of(tank));
    }
}

TEST("the motorcycle leans by atan(v^2 / (r g)), and stands up again") {
    static const float turns[][2] = {{6, 0.5f}, {12, -1}, {20, 0.6f}, {30, -0.8f}};
    for (int i = 0; i < LENGTH_OF(turns); i++) {
        design plan = design_of(CAIRN_PRESET_MOTORCYCLE);
        cairn_vehicle_id bike = build_on_road(&plan);
        cruise(bike, turns[i][0], 0, 7 * SECOND);
        cruise(bike, turns[i][0], turns[i][1], 4 * SECOND);

        // The circle through three places on its path.
        cairn_position path[3];
        for (int k = 0; k < 3; k++) {
            path[k] = cairn_body_get_world_center(cairn_vehicle_get_chassis(bike));
            cruise(bike, turns[i][0], turns[i][1], SECOND / 2);
        }
        double left_area =
            (path[1].z - path[0].z) * (path[2].x - path[0].x) - (path[1].x - path[0].x) * (path[2].z - path[0].z);
        double radius = distance_between(path[0], path[1]) * distance_between(path[1], path[2]) *
                        distance_between(path[0], path[2]) / (-2 * left_area);
        double speed = length_of(cairn_body_get_linear_velocity(cairn_vehicle_get_chassis(bike)));
        double lean = asin((double)axis_of(bike, xyz(1, 0, 0)).y) / DEGREES;
        double worked = atan(speed * speed / (radius * GRAVITY)) / DEGREES;
        test_note("%.1f m/s on %.1f m: %.2f degrees for a worked %.2f", speed, radius, lean, worked);
        CHECK_NEAR(lean, worked, 3);
        CHECK_AT_LEAST(lean * turns[i][1], 5);
        drive(bike, INPUT(.brake = 1), 8 * SECOND);
        CHECK_AT_LEAST(axis_of(bike, UP).y, cos((double)(1 * DEGREES)));
        CHECK(!cairn_body_is_awake(cairn_vehicle_get_chassis(bike)));
        close_world(world_of(bike));
    }
}

TEST("with no balancing torque, a nudged motorcycle falls") {
    design plan = design_of(CAIRN_PRESET_MOTORCYCLE);
    plan.def.settings.balance_torque = 0;
    plan.def.rotation = turn_about_z(0.05f);
    cairn_vehicle_id bike = build_on_road(&plan);
    CHECK_AT_MOST(axis_of(bike, UP).y, 0.5);
    close_world(world_of(bike));
}

TEST("each preset runs up through its gears, and keeps its feet through a slalom at full throttle") {
    for (int preset = 0; preset < PRESET_COUNT; preset++) {
        design plan = design_of(preset);
        cairn_vehicle_id vehicle = build_on_road(&plan);
        int gear = 1;
        for (int step = 0; step < 25 * SECOND; step++) {
            drive(vehicle, INPUT(.throttle = 1), 1);
            cairn_vehicle_state state = cairn_vehicle_get_state(vehicle);
            CHECK_BETWEEN(state.gear, gear, gear + 1);
            CHECK_BETWEEN(state.rpm, plan.def.settings.idle_rpm - 1, plan.def.settings.max_rpm * 1.01);
            gear = state.gear;
        }
        test_note("%.1f m/s in gear %d, %.3f m aside", speed_of(vehicle), gear, place_of(vehicle).x);
        CHECK_AT_LEAST(gear, 4);
        CHECK_AT_MOST(fabs(place_of(vehicle).x), 0.002 * place_of(vehicle).z);
        for (int step = 0; step < 12 * SECOND && !test_has_failed(); step++) {
            drive(vehicle, INPUT(.throttle = step < 8 * SECOND, .steer = step / 80 % 2 ? 1 : -1), 1);
            cairn_vec3 velocity = cairn_body_get_linear_velocity(cairn_vehicle_get_chassis(vehicle));
            CHECK_AT_LEAST(speed_of(vehicle), cos((double)(25 * DEGREES)) * length_of(velocity));
            CHECK_AT_LEAST(axis_of(vehicle, UP).y, preset == CAIRN_PRESET_MOTORCYCLE ? 0.6 : 0.98);
        }
        close_world(world_of(vehicle));
    }
}

TEST("an automatic brakes before it reverses, and stops at its rev limit") {
    for (int preset = 0; preset < PRESET_COUNT; preset++) {
        design plan = design_of(preset);
        const cairn_vehicle_settings *settings = &plan.def.settings;
        cairn_vehicle_id vehicle = build_on_road(&plan);
        drive(vehicle, INPUT(.throttle = 1), 3 * SECOND);
        for (int step = 0; step < 14 * SECOND; step++) {
            drive(vehicle, INPUT(.throttle = -1), 1);
            CHECK(speed_of(vehicle) < 0.5 || cairn_vehicle_get_state(vehicle).gear > 0);
        }
        double top = settings->max_rpm / RPM_PER_RADIAN * plan.wheels[0].radius /
                     (settings->reverse_ratio * settings->final_drive);
        CHECK_NEAR(speed_of(vehicle) / top, -1, 0.03);
        close_world(world_of(vehicle));
    }
}

TEST("a manual stays in its gear, has no drive while it shifts, and revs freely in neutral") {
    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.settings.transmission = CAIRN_TRANSMISSION_MANUAL;
    cairn_vehicle_id car = build_on_road(&plan);
    CHECK_OK(cairn_vehicle_set_gear(car, 0));
    drive(car, INPUT(.throttle = 1), 2 * SECOND);
    CHECK_NEAR(cairn_vehicle_get_state(car).rpm, plan.def.settings.max_rpm, 1);
    CHECK_NEAR(speed_of(car), 0, 1e-3);
    CHECK_OK(cairn_vehicle_set_gear(car, 1));
    run(world_of(car), 8 * SECOND);
    CHECK(cairn_vehicle_get_state(car).gear == 1 && cairn_vehicle_get_gear(car) == 1);
    double speed = speed_of(car);
    CHECK_NEAR(speed, 6500 / RPM_PER_RADIAN * 0.33 / (3.0 * 3.6), 0.2);
    CHECK_OK(cairn_vehicle_set_gear(car, 2));
    run(world_of(car), 11);
    CHECK(cairn_vehicle_get_state(car).is_shifting && speed_of(car) < speed);
    run(world_of(car), SECOND);
    CHECK(!cairn_vehicle_get_state(car).is_shifting && speed_of(car) > speed + 2);
    close_world(world_of(car));
}

static double skid_length(float heading, float ground_friction) {
    cairn_world_id world = create_world();
    add_road(world, ground_friction);
    design plan = design_of(CAIRN_PRESET_CAR);
    SET_ALL_WHEELS(plan, grip, 0.8f);
    plan.def.rotation = cairn_quat_from_axis_angle(UP, heading);
    cairn_vehicle_id car = build(world, &plan);
    drive(car, INPUT(.brake = 1, .handbrake = 1), SECOND);
    cairn_position start = place_of(car);
    cairn_body_set_linear_velocity(cairn_vehicle_get_chassis(car), axis_of(car, xyz(0, 0, 20)));
    run(world, SECOND);
    for (int i = 0; i < 4; i++) {
        CHECK_NEAR(wheel_of(car, i).slip_ratio, -1, 1e-3);
    }
    run_until_asleep(world, 10 * SECOND);
    double length = distance_between(place_of(car), start);
    CHECK_NEAR(axis_of(car, AHEAD).x, sin((double)heading), 0.005);
    close_world(world);
    return length;
}

TEST("a car with grip 0.8 and locked wheels stops from 20 m/s in 25 m on friction 0.8, whatever its heading") {
    double straight = skid_length(0, 0.8f);
    double aslant = skid_length(0.01f, 0.8f);
    test_note("%.3f m and %.3f m", straight, aslant);
    CHECK_NEAR(straight, 25, 0.5);
    CHECK_NEAR(aslant / straight, 1, 0.001);
    CHECK_NEAR(skid_length(0, 0.2f), 50, 1.5); // the geometric mean is 0.4
}

TEST("a skid that is partly sideways slows along its own line, at the friction of sliding") {
    design plan = design_of(CAIRN_PRESET_CAR);
    SET_ALL_WHEELS(plan, grip, 0.25f);
    plan.def.settings.air_drag = 0;
    cairn_vehicle_id car = build_on_road(&plan);
    cairn_body_set_linear_velocity(cairn_vehicle_get_chassis(car), xyz(12, 0, 16));
    drive(car, INPUT(.brake = 1, .handbrake = 1), SECOND);
    CHECK_XYZ(cairn_body_get_linear_velocity(cairn_vehicle_get_chassis(car)), 9, 0, 12, 0.06);
    close_world(world_of(car));
}

TEST("a tyre's force follows its slip curve, and stays within its circle") {
    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.settings.max_cornering = 1000;
    SET_ALL_WHEELS(plan, sliding_slip, 2.5f);
    cairn_vehicle_id car = build_on_road(&plan);
    const cairn_wheel *def = &plan.wheels[0];
    int counts[3] = {0};
    cruise(car, 25, 0, 6 * SECOND);
    for (int step = 0; step < 3 * SECOND; step++) {
        drive(car, INPUT(.throttle = 0.6f, .steer = (float)(step * step) / (9 * SECOND * SECOND)), 1);
        cairn_wheel_state wheel = wheel_of(car, 0);
        double slip =
            hypot(wheel.slip_ratio / def->peak_slip_ratio, tan((double)wheel.slip_angle) / def->peak_slip_angle);
        double fall = fmin((slip - 1) / (def->sliding_slip - 1), 1);
        double share = slip < 1 ? def->peak_grip * slip * (2 - slip) : def->peak_grip + fall * (1 - def->peak_grip);
        double force = hypot((double)wheel.longitudinal_force, (double)wheel.lateral_force);
        CHECK_NEAR(force / (sqrt((double)def->grip) * wheel.load), share, 0.03);
        counts[slip < 1 ? 0 : fall < 1 ? 1 : 2]++;
    }
    CHECK(counts[0] > 5 && counts[1] > 5 && counts[2] > 5);
    close_world(world_of(car));
}

TEST("the handbrake locks only the rear wheels, and swings the tail out") {
    design plan = design_of(CAIRN_PRESET_CAR);
    cairn_vehicle_id car = build_on_road(&plan);
    cruise(car, 18, 0, 5 * SECOND);
    drive(car, INPUT(.steer = 1, .handbrake = 1), 40);
    CHECK_NEAR(wheel_of(car, 2).spin_speed, 0, 1e-6);
    CHECK_NEAR(wheel_of(car, 3).spin_speed, 0, 1e-6);
    CHECK_AT_LEAST(wheel_of(car, 0).spin_speed, 10);
    CHECK_AT_LEAST(wheel_of(car, 2).slip_angle, 20 * DEGREES);
    close_world(world_of(car));
}

TEST("a braked vehicle stays put on a 15 degree slope and falls asleep, and rolls once it is let go") {
    for (int i = 0; i < 2 * PRESET_COUNT; i++) {
        cairn_world_id world = create_world();
        cairn_quat tilt = cairn_quat_from_axis_angle(xyz(1, 0, 0), 15 * DEGREES);
        cairn_body_set_transform(cairn_shape_get_body(add_road(world, 0.6f)), at(0, 0, 0), tilt);
        design plan = design_of(i / 2);
        cairn_vec3 place = cairn_rotate_vector(tilt, xyz(0, (float)plan.def.position.y, 0));
        plan.def.position = at(place.x, place.y, place.z);
        plan.def.rotation = tilt;
        cairn_vehicle_id vehicle = build(world, &plan);
        cairn_world_enable_sleeping(world, i % 2);
        drive(vehicle, INPUT(.brake = 1), 3 * SECOND);
        CHECK_EQUAL(cairn_body_is_awake(cairn_vehicle_get_chassis(vehicle)), !(i % 2));
        cairn_position parked = place_of(vehicle);
        CHECK_AT_MOST(distance_between(parked, plan.def.position), 0.05);
        drive(vehicle, INPUT(.brake = 1), 10 * SECOND);
        CHECK_AT_MOST(distance_between(place_of(vehicle), parked), 0.001);
        drive(vehicle, INPUT(0), SECOND / 2);
        CHECK_BETWEEN(speed_of(vehicle) / (0.5 * GRAVITY * sin((double)(15 * DEGREES))), 0.7, 1);
        close_world(world);
    }
}

TEST("a car rolls in a turn by its moment over the stiffness of its springs and anti-roll bars") {
    for (int bar = 0; bar < 3; bar++) {
        design plan = design_of(CAIRN_PRESET_CAR);
        SET_ALL_WHEELS(plan, anti_roll, 0.5f * (float)bar);
        cairn_vehicle_id car = build_on_road(&plan);
        cruise(car, 10, 0.15f, 8 * SECOND);
        double acceleration = -speed_of(car) * yaw_rate_of(car);
        double height = plan.def.position.y + plan.def.center_of_mass.y;
        double stiffness = GRAVITY / sag_of(&plan.wheels[0]) * 0.8 * 0.8 * (1 + bar); // for each kilogram
        double worked = acceleration * height / (stiffness - GRAVITY * height);
        CHECK_NEAR(-axis_of(car, xyz(1, 0, 0)).y / worked, 1, 0.05);
        close_world(world_of(car));
    }
}

TEST("with one side or one axle on ice, an open differential passes little, and a limited one its torque more") {
    for (int i = 0; i < 4; i++) {
        bool is_split_by_axle = i / 2;
        float lock = i % 2 ? 200 : 0;
        design plan = design_of(CAIRN_PRESET_CAR);
        SET_ALL_WHEELS(plan, rolling_resistance, 0);
        plan.wheels[0].grip = plan.wheels[is_split_by_axle ? 1 : 2].grip = 0;
        plan.def.settings.axle_lock = is_split_by_axle ? 0 : lock;
        plan.def.settings.center_lock = is_split_by_axle ? lock : 0;
        cairn_vehicle_id car = build_on_road(&plan);
        drive(car, INPUT(.throttle = 1), 2 * SECOND);
        double before = speed_of(car);
        run(world_of(car), SECOND / 2);
        // The slipping wheels pass on all that they get, and the gripping ones get that and their own equal share.
        // At the rev limit they slow as the others gain, each with its part of the engine's inertia.
        double spun_mass = (4 * 1.2 + 0.15 * 10.8 * 10.8) / (0.33 * 0.33);
        double worked = (is_split_by_axle ? 2 : 4) * lock / 0.33 / (plan.def.mass + spun_mass);
        CHECK_NEAR(2 * (speed_of(car) - before), worked, 0.03);
        close_world(world_of(car));
    }
}

TEST("a locked differential keeps an axle's wheels at one speed through a turn") {
    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.settings.axle_lock = INFINITY;
    cairn_vehicle_id car = build_on_road(&plan);
    cruise(car, 5, 0.6f, 4 * SECOND);
    CHECK_NEAR(wheel_of(car, 2).spin_speed / wheel_of(car, 3).spin_speed, 1, 0.005);
    close_world(world_of(car));
}

TEST("downforce adds to the wheels' load with the square of the speed") {
    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.settings.downforce = 10;
    cairn_vehicle_id car = build_on_road(&plan);
    cruise(car, 20, 0, 10 * SECOND);
    double load = 2 * (wheel_of(car, 0).load + wheel_of(car, 2).load);
    CHECK_NEAR(load, plan.def.mass * GRAVITY + 10 * speed_of(car) * speed_of(car), 100);
    close_world(world_of(car));
}

TEST("three wheels or twenty bear a vehicle and drive it, at any rate of stepping") {
    static const int counts[] = {3, 20};
    static const int rates[][2] = {{60, 4}, {30, 1}, {240, 8}};
    double speeds[6];
    for (int i = 0; i < 6; i++) {
        design plan = design_of(CAIRN_PRESET_CAR);
        plan.def.wheel_count = counts[i % 2];
        for (int k = plan.def.wheel_count - 1; k >= 0; k--) {
            float angle = 2 * CAIRN_PI * (float)k / (float)plan.def.wheel_count;
            plan.wheels[k] = plan.def.wheels[2];
            plan.wheels[k].position = xyz(1.5f * sinf(angle), -0.15f, 1.5f * cosf(angle));
            plan.wheels[k].axle = k;
        }
        cairn_vehicle_id vehicle = build_on_road(&plan);
        CHECK_NEAR(place_of(vehicle).y, plan.def.position.y, 0.002);
        cairn_vehicle_set_input(vehicle, INPUT(.throttle = 1));
        for (int step = 0; step < 2 * rates[i / 2][0]; step++) {
            const int *rate = rates[i / 2];
            cairn_world_step(world_of(vehicle), 1.0f / (float)rate[0], rate[1]);
        }
        double mass = 1400 + (plan.def.wheel_count * 1.2 + 0.15 * 10.8 * 10.8) / (0.33 * 0.33);
        CHECK_BETWEEN(speed_of(vehicle) / (2 * 320 * 10.8 / 0.33 / mass), 0.6, 1); // the ends of its torque curve
        speeds[i] = speed_of(vehicle);
        CHECK_NEAR(speeds[i] / speeds[i % 2], 1, 0.01);
        CHECK_EQUAL(cairn_vehicle_get_state(vehicle).touching_wheel_count, plan.def.wheel_count);
        close_world(world_of(vehicle));
    }
}
