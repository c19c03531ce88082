// Vehicles and what they stand on: its reaction, its motion, its sleep and its loss.
#include "support/garage.h"

#define INPUT(...) ((cairn_vehicle_input){__VA_ARGS__})

static cairn_vehicle_id add_car(cairn_world_id world, double x, double floor, double z) {
    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.position = at(x, floor + plan.def.position.y, z);
    return build(world, &plan);
}

static bool is_awake(cairn_vehicle_id vehicle) {
    return cairn_body_is_awake(cairn_vehicle_get_chassis(vehicle));
}

static cairn_body_id add_slab(cairn_world_id world, cairn_body_def def, float mass, cairn_vec3 half) {
    cairn_body_id slab = add_box(world, def, half.x, half.y, half.z);
    cairn_body_set_mass(slab, mass);
    return slab;
}

TEST("a car that drives on a raft on ice wakes it, and their momentum stays zero") {
    cairn_world_id world = create_world();
    add_road(world, 0);
    cairn_body_def asleep = dynamic_at(0, 0.25, 0);
    cairn_body_id raft = add_slab(world, asleep, 2800, xyz(3, 0.25f, 20));
    run_until_asleep(world, 2 * SECOND);
    cairn_vehicle_id car = add_car(world, 0, 0.5, 0);
    run(world, 1);
    CHECK(cairn_body_is_awake(raft));
    drive(car, INPUT(.throttle = 0.5f), SECOND);
    double speed = cairn_body_get_linear_velocity(cairn_vehicle_get_chassis(car)).z;
    CHECK_AT_LEAST(speed, 1.5);
    CHECK_NEAR(cairn_body_get_linear_velocity(raft).z, -speed / 2, 0.005);
    CHECK_NEAR(speed_of(car), 1.5 * speed, 0.1);
    drive(car, INPUT(.brake = 1), 4 * SECOND);
    CHECK(!is_awake(car) && !cairn_body_is_awake(raft));
    cairn_body_set_awake(raft, true);
    CHECK(is_awake(car));
    cairn_body_set_awake(raft, false);
    CHECK(!is_awake(car));
    close_world(world);
}

TEST("a platform on a spring sinks by a car's weight") {
    cairn_world_id world = create_world();
    cairn_body_def anchor = static_at(0, 0, 0);
    cairn_body_id platform = add_slab(world, dynamic_at(0, 0, 0), 1400, xyz(2, 0.1f, 3));
    cairn_prismatic_joint_def def = cairn_default_prismatic_joint_def();
    def.base.body_id_a = cairn_create_body(world, &anchor);
    def.base.body_id_b = platform;
    def.base.local_frame_a.q = def.base.local_frame_b.q = turn_about_z(CAIRN_PI / 2);
    def.enable_spring = true;
    def.hertz = def.damping_ratio = 1;
    cairn_create_joint(world, &def.base);
    add_car(world, 0, 0.1, 0);
    cairn_world_enable_sleeping(world, false);
    run(world, 6 * SECOND);
    CHECK_NEAR(height_of(platform), -2 * GRAVITY / (4 * CAIRN_PI * CAIRN_PI), 0.005);
    close_world(world);
}

TEST("a truck rests on a light plank, whose island is refined, and drives off it") {
    cairn_world_id world = create_world();
    add_road(world, 1);
    cairn_body_id plank = add_slab(world, dynamic_at(0, 0.05, 0), 10, xyz(1.5f, 0.05f, 3));
    design plan = design_of(CAIRN_PRESET_TRUCK);
    plan.def.position.y += 0.1;
    cairn_vehicle_id truck = build(world, &plan);
    cairn_vehicle_id bystander = add_car(world, 10, 0, 0);
    drive(truck, INPUT(.brake = 1), 20);
    CHECK_EQUAL(cairn_world_get_counters(world).refined_body_count, 2);
    CHECK_AT_MOST(run_until_asleep(world, 5 * SECOND), 5 * SECOND);
    test_note("the plank has sunk by %.4f m", 0.05 - height_of(plank));
    CHECK_NEAR(height_of(plank), 0.05, 0.01);
    CHECK_XYZ(place_of(truck), 0, plan.def.position.y, 0, 0.02);
    CHECK_NEAR(place_of(bystander).y, design_of(CAIRN_PRESET_CAR).def.position.y, 0.002);
    drive(truck, INPUT(.throttle = 0.6f), 5 * SECOND);
    CHECK_AT_LEAST(place_of(truck).z, 12);
    CHECK_XYZ(cairn_body_get_transform(plank).p, 0, 0.05, 0, 0.5);
    CHECK(!cairn_body_is_awake(plank));
    close_world(world);
}

TEST("a car parked on a truck sleeps with it, adds to its sag, and rides along") {
    cairn_world_id world = create_world();
    add_road(world, 1);
    design plan = design_of(CAIRN_PRESET_TRUCK);
    cairn_vehicle_id car = add_car(world, 0, plan.def.position.y + 0.55, plan.def.center_of_mass.z);
    cairn_vehicle_id truck = build(world, &plan);
    drive(car, INPUT(.brake = 1), 4 * SECOND);
    CHECK(!is_awake(car) && !is_awake(truck));
    CHECK_NEAR(cairn_vehicle_get_wheel_state(truck, 2).compression, sag_of(plan.wheels) * 9400 / 8000, 0.003);
    drive(truck, INPUT(.throttle = 1), 4 * SECOND);
    CHECK_AT_LEAST(place_of(truck).z, 10);
    CHECK_NEAR(place_of(car).z - place_of(truck).z, plan.def.center_of_mass.z, 0.1);
    close_world(world);
}

TEST("a braked car is carried by a platform that starts to move, and by a conveyor that starts to run") {
    for (int is_belt = 0; is_belt < 2; is_belt++) {
        cairn_world_id world = create_world();
        cairn_body_id floor = add_box(world, is_belt ? static_at(0, -0.5, 0) : kinematic_at(0, -0.5, 0), 50, 0.5f, 50);
        cairn_vehicle_id car = add_car(world, 0, 0, 0);
        drive(car, INPUT(.brake = 1), 2 * SECOND);
        CHECK(!is_awake(car));
        cairn_surface_material belt = cairn_default_surface_material();
        belt.tangent_velocity = xyz(1, 0, 2);
        belt.user_material_id = 7;
        CHECK_OK(is_belt ? cairn_shape_set_surface_material(shape_of(floor), belt)
                         : cairn_body_set_linear_velocity(floor, xyz(1, 0.5f, 2)));
        run(world, 3 * SECOND);
        CHECK_XYZ(cairn_body_get_linear_velocity(cairn_vehicle_get_chassis(car)), 1, is_belt ? 0 : 0.5, 2, 0.01);
        CHECK_NEAR(speed_of(car), 0, 0.01);
        cairn_wheel_state wheel = cairn_vehicle_get_wheel_state(car, 0);
        CHECK(cairn_shape_id_equals(wheel.ground, shape_of(floor)));
        CHECK_EQUAL(wheel.user_material_id, 7 * is_belt);
        close_world(world);
    }
}

static void take_away(cairn_body_id floor, int way) {
    cairn_shape_id shape = shape_of(floor);
    cairn_geometry speck = {.type = CAIRN_SHAPE_SPHERE, .sphere = {{20, 0, 0}, 0.1f}};
    CHECK_OK(way == 0   ? cairn_destroy_body(floor)
             : way == 1 ? cairn_destroy_shape(shape, true)
             : way == 2 ? cairn_body_disable(floor)
             : way == 3 ? cairn_body_set_transform(floor, at(100, 0, 0), cairn_quat_identity())
             : way == 4 ? cairn_shape_set_filter(shape, (cairn_filter){1, 2, 0})
             : way == 5 ? cairn_shape_set_geometry(shape, speck)
                        : cairn_body_set_type(floor, CAIRN_BODY_DYNAMIC));
}

TEST("a sleeping car falls when its floor is destroyed, disabled, moved, filtered out, shrunk or let go") {
    for (int i = 0; i < 14; i++) {
        cairn_world_id world = create_world();
        cairn_body_id floor = add_box(world, i % 2 ? static_at(0, -0.5, 0) : kinematic_at(0, -0.5, 0), 5, 0.5f, 5);
        cairn_vehicle_id car = add_car(world, 0, 0, 0);
        test_context("way %d", i);
        CHECK_AT_MOST(run_until_asleep(world, 2 * SECOND), 2 * SECOND);
        take_away(floor, i / 2);
        CHECK_OK(cairn_world_validate(world));
        run(world, SECOND);
        CHECK_NEAR(cairn_body_get_linear_velocity(cairn_vehicle_get_chassis(car)).y, -GRAVITY, 0.6);
        close_world(world);
    }
}

static cairn_shape_id first_shape_of(cairn_body_id body) {
    cairn_shape_id shape;
    cairn_body_get_shapes(body, &shape, 1);
    return shape;
}

TEST("a sleeping car falls when its first shape comes to be in its floor's negative group") {
    enum { REFILTERED, SUCCEEDED, REPLACED, WAY_COUNT };
    for (int way = 0; way < WAY_COUNT; way++) {
        test_context("way %d", way);
        cairn_shape_def grouped = cairn_default_shape_def();
        grouped.filter.group_index = -1;
        grouped.update_body_mass = false;
        cairn_geometry ball = {.type = CAIRN_SHAPE_SPHERE, .sphere = {.radius = 0.1f}};
        cairn_world_id world = create_world();
        CHECK_OK(cairn_shape_set_filter(add_road(world, 1), grouped.filter));
        cairn_body_id chassis = cairn_vehicle_get_chassis(add_car(world, 0, 0, 0));
        if (way == SUCCEEDED) {
            cairn_create_shape(chassis, &grouped, ball);
        } else if (way == REPLACED) {
            CHECK_OK(cairn_destroy_shape(first_shape_of(chassis), false));
        }
        CHECK_AT_MOST(run_until_asleep(world, 2 * SECOND), 2 * SECOND);

        if (way == REFILTERED) {
            CHECK_OK(cairn_shape_set_filter(first_shape_of(chassis), grouped.filter));
        } else if (way == SUCCEEDED) {
            CHECK_OK(cairn_destroy_shape(first_shape_of(chassis), false));
        } else {
            cairn_create_shape(chassis, &grouped, ball);
        }
        run(world, SECOND);
        CHECK_NEAR(cairn_body_get_linear_velocity(chassis).y, -GRAVITY, 0.6);
        close_world(world);
    }
}

TEST("wheels pass through sensors, and what the filter leaves out") {
    cairn_world_id world = create_world();
    add_road(world, 1);
    cairn_body_def def = static_at(0, 0, 0);
    cairn_geometry kerb = {.type = CAIRN_SHAPE_BOX, .box = {{5, 0.1f, 5}, {0, 0, 0}, {0, 0, 0, 1}}};
    for (int i = 0; i < 2; i++) {
        cairn_shape_def surface = cairn_default_shape_def();
        surface.is_sensor = i == 0;
        surface.filter.category_bits = 1 + (uint64_t)i;
        cairn_create_shape(cairn_create_body(world, &def), &surface, kerb);
    }
    design plan = design_of(CAIRN_PRESET_CAR);
    plan.def.settings.filter.mask_bits = 1;
    cairn_vehicle_id car = build(world, &plan);
    run(world, SECOND);
    CHECK_NEAR(place_of(car).y, plan.def.position.y, 0.002);
    close_world(world);
}

TEST("a cast wheel bridges a gap that a ray drops into, as deep as its circle allows") {
    for (int cast = 0; cast < 3; cast++) {
        cairn_world_id world = create_world();
        add_box(world, static_at(0, -0.5, 1.35 - 0.1 - 5), 5, 0.5f, 5);
        add_box(world, static_at(0, -0.5, 1.35 + 0.1 + 5), 5, 0.5f, 5);
        design plan = design_of(CAIRN_PRESET_CAR);
        plan.def.settings.wheel_cast = (cairn_wheel_cast)cast;
        cairn_vehicle_id car = build(world, &plan);
        drive(car, INPUT(.brake = 1), cast == CAIRN_WHEEL_RAY ? 1 : 2 * SECOND);
        cairn_wheel_state wheel = cairn_vehicle_get_wheel_state(car, 0);
        CHECK_EQUAL(wheel.is_touching, cast != CAIRN_WHEEL_RAY);
        CHECK(!wheel.is_touching || CHECK_NEAR(wheel.transform.p.y, sqrt(0.33 * 0.33 - 0.1 * 0.1), 0.005));
        close_world(world);
    }
}

TEST("each preset lands from a height on its bump stops, and drives over a kerb, with each kind of cast") {
    for (int i = 0; i < 3 * PRESET_COUNT; i++) {
        cairn_world_id world = create_world();
        add_road(world, 1);
        add_box(world, static_at(0, 0, 60), 20, 0.15f, 50);
        design plan = design_of(i / 3);
        plan.def.settings.wheel_cast = (cairn_wheel_cast)(i % 3);
        double height = plan.def.position.y;
        plan.def.position.y += 4;
        cairn_vehicle_id vehicle = build(world, &plan);
        for (int step = 0; step < 3 * SECOND; step++) {
            run(world, 1);
            CHECK_AT_LEAST(cairn_vehicle_get_wheel_state(vehicle, 0).transform.p.y, plan.wheels[0].radius - 0.02);
            CHECK(step < SECOND || place_of(vehicle).y < height + 1);
        }
        cruise(vehicle, 6, 0, 8 * SECOND);
        CHECK_AT_LEAST(place_of(vehicle).z, 20);
        CHECK_NEAR(place_of(vehicle).y, height + 0.15, 0.01);
        CHECK_NEAR(place_of(vehicle).x, 0, 0.3);
        close_world(world);
    }
}

TEST("a car drives the same 10,000 km out, and under a gravity along another axis") {
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        cairn_world_id world = create_world();
        cairn_quat turn = turn_about_z(i == 2 ? CAIRN_PI / 2 : 0);
        cairn_vec3 up = cairn_rotate_vector(turn, xyz(0, 1, 0));
        double far = i == 1 ? 1e7 : 0;
        cairn_world_set_gravity(world, xyz(-10 * up.x, -10 * up.y, 0));
        cairn_body_set_transform(cairn_shape_get_body(add_road(world, 1)), at(0, 0, far), turn);
        design plan = design_of(CAIRN_PRESET_CAR);
        plan.def.position = at(0.6 * up.x, 0.6 * up.y, far);
        plan.def.rotation = turn;
        cairn_vehicle_id car = build(world, &plan);
        drive(car, INPUT(.throttle = 1, .steer = 0.2f), 3 * SECOND);
        lengths[i] = distance_between(place_of(car), plan.def.position);
        CHECK_NEAR(lengths[i], lengths[0], 0.02);
        close_world(world);
    }
    CHECK_AT_LEAST(lengths[0], 15);
}
