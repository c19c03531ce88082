#include "geometry/immersion.h"
#include "support/allocator.h"
#include "support/saves.h"

enum { KIND_COUNT = 7 };

static const char *const kind_names[KIND_COUNT] = {"sphere", "capsule", "box", "hull", "cylinder", "cone", "compound"};

static cairn_geometry make_convex(int kind) {
    const cairn_quat tilt = turn_about_z(0.3f);
    cairn_geometry g = {.type = (cairn_shape_type)kind};
    if (kind == CAIRN_SHAPE_SPHERE) {
        g.sphere = (cairn_sphere){{0.1f, 0, 0}, 0.5f};
    } else if (kind == CAIRN_SHAPE_CAPSULE) {
        g.capsule = (cairn_capsule){{-0.4f, 0.1f, 0}, {0.4f, 0, 0.1f}, 0.3f};
    } else if (kind == CAIRN_SHAPE_BOX) {
        g.box = (cairn_box){{0.6f, 0.2f, 0.4f}, {0, 0.1f, 0}, tilt};
    } else if (kind == CAIRN_SHAPE_HULL) {
        g.hull = cairn_create_rock(0.7f, 3);
    } else {
        g.cylinder = (cairn_cylinder){{0, 0, 0.1f}, tilt, 0.4f, 0.6f};
    }
    return g;
}

/// Each is about a metre across. The caller releases it.
static cairn_geometry make_solid(int kind) {
    if (kind <= CAIRN_SHAPE_CONE) {
        return make_convex(kind);
    }
    cairn_compound_child children[2] = {cairn_make_compound_child(make_convex(CAIRN_SHAPE_BOX)),
                                        cairn_make_compound_child(make_convex(CAIRN_SHAPE_CAPSULE))};
    children[1].frame.p.z = 0.9f;
    cairn_compound_def def = cairn_default_compound_def();
    def.children = children;
    def.child_count = 2;
    return (cairn_geometry){.type = CAIRN_SHAPE_COMPOUND,
                            .compound = {{.q = turn_about_z(0.3f)}, cairn_create_compound(&def)}};
}

static void release_solid(cairn_geometry g) {
    if (g.type == CAIRN_SHAPE_HULL) {
        cairn_destroy_hull((cairn_hull *)g.hull);
    } else if (g.type == CAIRN_SHAPE_COMPOUND) {
        cairn_destroy_compound((cairn_compound *)g.compound.compound);
    }
}

static cairn_body_id add_solid(cairn_world_id world, cairn_body_def def, cairn_geometry g, float density) {
    cairn_shape_def shape = cairn_default_shape_def();
    shape.density = density;
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_create_shape(body, &shape, g);
    release_solid(g);
    return body;
}

static cairn_body_id add_block(cairn_world_id world, cairn_body_def def, cairn_vec3 half, float density) {
    cairn_geometry box = {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(half.x, half.y, half.z)};
    return add_solid(world, def, box, density);
}

static cairn_body_id add_ball(cairn_world_id world, cairn_body_def def, float radius, float density) {
    return add_solid(world, def, (cairn_geometry){.type = CAIRN_SHAPE_SPHERE, .sphere.radius = radius}, density);
}

static cairn_world_id create_sea(cairn_water_def water) {
    cairn_world_id world = create_world();
    CHECK_OK(cairn_world_set_water(world, &water));
    return world;
}

static cairn_world_id create_plain_sea(void) {
    return create_sea(cairn_default_water_def());
}

static cairn_vec3 axis_of(cairn_body_id body, cairn_vec3 axis) {
    return cairn_rotate_vector(cairn_body_get_rotation(body), axis);
}

TEST("what each shape displaces agrees with rays cast through it") {
    enum { GRID = 120 };
    const double width = 3.0 / GRID;
    test_random random = {1};
    for (int trial = 0; trial < 6 * KIND_COUNT; trial++) {
        test_context("%s, trial %d", kind_names[trial % KIND_COUNT], trial);
        cairn_world_id world = create_plain_sea();
        cairn_body_def def = static_at(0, random_between(&random, -0.25f, 0.25f), 0);
        def.rotation = random_turn(&random);
        cairn_body_id body = add_solid(world, def, make_solid(trial % KIND_COUNT), 1);
        double volume = 0, x_moment = 0, y_moment = 0;
        for (int i = 0; i < GRID * GRID && trial % KIND_COUNT != KIND_COUNT - 1; i++) {
            double x = (i % GRID + 0.5) * width - 1.5, z = (floor((double)i / GRID) + 0.5) * width - 1.5;
            cairn_ray_result bottom = cast_ray(world, at(x, -2, z), xyz(0, 2, 0));
            if (bottom.hit) {
                double top = fmin(cast_ray(world, at(x, 2, z), xyz(0, -4, 0)).point.y, 0);
                double column = (top - bottom.point.y) * width * width;
                volume += column;
                x_moment += column * x;
                y_moment += column * (top + bottom.point.y) / 2;
            }
        }
        cairn_submersion wet = cairn_body_get_submersion(body);
        if (trial % KIND_COUNT != KIND_COUNT - 1) {
            CHECK_NEAR(wet.volume, volume, 1e-3);
            CHECK_NEAR(wet.volume * wet.center.x, x_moment, 5e-4);
            CHECK_NEAR(wet.volume * wet.center.y, y_moment, 5e-4);
        }

        // What is not under this surface is under its opposite.
        cairn_water_def ceiling = cairn_default_water_def();
        ceiling.normal.y = -1;
        CHECK_OK(cairn_world_set_water(world, &ceiling));
        CHECK_NEAR(wet.fraction + cairn_body_get_submersion(body).fraction, 1, 1e-4);
        close_world(world);
    }
}

TEST("the waterplane is the rate at which the volume grows with the level") {
    test_random random = {2};
    for (int trial = 0; trial < 60; trial++) {
        test_context("%s, trial %d", kind_names[trial % 6], trial);
        cairn_geometry g = make_solid(trial % 6);
        // The first are upright, where discs have no chords.
        frame placement = {{0.3f, 0, -0.2f}, trial < 6 ? turn_about_z(-0.3f) : random_turn(&random)};
        float level = random_between(&random, -0.05f, 0.15f);
        immersion wet[3] = {{0}};
        for (int i = 0; i < 3; i++) {
            cn_immerse(&wet[i], &g, 0, placement, level + 0.005f * (float)(i - 1));
        }
        CHECK_NEAR(wet[1].waterplane.area, (wet[2].volume - wet[0].volume) / 0.01f, 0.01);
        CHECK_NEAR(wet[1].waterplane.x, (wet[2].moment.x - wet[0].moment.x) / 0.01f, 0.01);
        CHECK_NEAR(wet[1].waterplane.z, (wet[2].moment.z - wet[0].moment.z) / 0.01f, 0.01);
        release_solid(g);
    }
}

TEST("a box of half water's density floats half under, and sleeps") {
    for (int trial = 0; trial < 4; trial++) {
        cairn_world_id world = create_plain_sea();
        cairn_body_def def = dynamic_at(0, trial % 2 ? -3 : 2, 0);
        def.rotation = turn_about_z(trial < 2 ? 0 : 0.2f);
        cairn_body_id box = add_block(world, def, xyz(0.5f, 0.5f, 0.5f), 500);
        int steps = run_until_asleep(world, 60 * SECOND);
        CHECK_AT_MOST(steps, 60 * SECOND);
        CHECK_NEAR(height_of(box), 0, 0.001);
        CHECK_NEAR(cairn_body_get_submersion(box).fraction, 0.5, 0.001);
        test_note("%.5f under, asleep after %.1f s", (double)cairn_body_get_submersion(box).fraction, steps / 60.0);
        close_world(world);
    }
}

TEST("every shape, however light, comes to rest displacing its own weight") {
    const float densities[] = {0.01f, 1, 20, 300, 900};
    test_random random = {3};
    for (int trial = 0; trial < 2 * KIND_COUNT * LENGTH_OF(densities); trial++) {
        float density = densities[trial / KIND_COUNT % LENGTH_OF(densities)];
        test_context("%s of density %g, trial %d", kind_names[trial % KIND_COUNT], (double)density, trial);
        cairn_world_id world = create_plain_sea();
        cairn_body_def def = dynamic_at(1e6, trial % 2 ? -3 : 2, 0);
        def.rotation = random_turn(&random);
        def.angular_velocity = random_xyz(&random, 3);
        cairn_body_id body = add_solid(world, def, make_solid(trial % KIND_COUNT), density);
        CHECK_AT_MOST(run_until_asleep(world, 60 * SECOND), 60 * SECOND);
        cairn_submersion wet = cairn_body_get_submersion(body);
        CHECK_NEAR(wet.fraction, density / 1000, 0.01 * density / 1000 + 2 * FLT_EPSILON);
        CHECK_NEAR(wet.center.x, cairn_body_get_world_center(body).x, 0.01);
        close_world(world);
    }
}

TEST("a plank rights itself, a pole falls over, and a weighted pole stands up") {
    cairn_world_id world = create_plain_sea();
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.rotation = turn_about_z(60 * DEGREES);
    cairn_body_id plank = add_block(world, def, xyz(1, 0.1f, 0.5f), 500);
    def.position.z = 5;
    cairn_body_id spar = add_block(world, def, xyz(0.1f, 1, 0.1f), 700);
    cairn_mass_data mass = cairn_body_get_mass_data(spar);
    mass.center.y = -0.6f;
    CHECK_OK(cairn_body_set_mass_data(spar, mass));
    def.position.z = 10;
    def.rotation = turn_about_z(0.05f);
    cairn_body_id pole = add_block(world, def, xyz(0.1f, 1, 0.1f), 500);
    CHECK_AT_MOST(run_until_asleep(world, 40 * SECOND), 40 * SECOND);
    CHECK_XYZ(axis_of(plank, xyz(0, 1, 0)), 0, 1, 0, 0.005);
    CHECK_XYZ(axis_of(spar, xyz(0, 1, 0)), 0, 1, 0, 0.005);
    CHECK_NEAR(axis_of(pole, xyz(0, 1, 0)).y, 0, 0.005);
    close_world(world);
}

TEST("a barge heels under a torque as its metacentric height says") {
    cairn_world_id world = create_plain_sea();
    cairn_body_id barge = add_block(world, dynamic_at(0, 0, 0), xyz(1, 0.25f, 2), 500);
    for (int i = 0; i < 10 * SECOND; i++) {
        cairn_body_apply_torque(barge, xyz(0, 0, 500), true);
        run(world, 1);
    }
    double height = 2.0 * 2.0 / (12 * 0.25) - 0.125; // beam^2 / (12 draught), less the centres' distance
    CHECK_NEAR(axis_of(barge, xyz(1, 0, 0)).y, 500 / (2000 * GRAVITY * height), 1e-4);
    close_world(world);
}

TEST("with no damping a slab bobs at its natural frequency, and gains no energy") {
    cairn_water_def water = cairn_default_water_def();
    water.drag = water.lift = water.linear_damping = water.angular_damping = water.surface_damping = 0;
    cairn_world_id world = create_sea(water);
    cairn_body_id slab = add_block(world, dynamic_at(0, 0.2, 0), xyz(2, 0.5f, 2), 500);
    int crossings = 0, steps = 0;
    for (; crossings < 9; steps++) {
        run(world, 1);
        crossings += (height_of(slab) < 0) != crossings % 2;
        CHECK_AT_MOST(fabs(height_of(slab)), 0.2);
    }
    CHECK_NEAR(steps / 60.0, 4.25 * 2 * CAIRN_PI * sqrt(0.5 / GRAVITY), 0.05);
    close_world(world);
}

TEST("balls sink and rise at their terminal speeds, under any drag") {
    const float cases[][2] = {{3000, 0.5f}, {500, 1}, {0.01f, 1}, {8000, 1e4f}, {1, 1e6f}};
    for (int i = 0; i < LENGTH_OF(cases); i++) {
        cairn_water_def water = cairn_default_water_def();
        water.drag = cases[i][1];
        water.linear_damping = 0;
        cairn_world_id world = create_sea(water);
        cairn_world_enable_sleeping(world, false);
        cairn_body_id ball = add_ball(world, dynamic_at(0, -100, 0), 0.2f, cases[i][0]);
        double excess = 1000 - cases[i][0];
        double terminal = sqrt(8.0 / 3 * 0.2 * GRAVITY * fabs(excess) / (1000 * water.drag));
        for (int step = 0; step < 5 * SECOND; step++) {
            run(world, 1);
            CHECK_AT_MOST(length_of(cairn_body_get_linear_velocity(ball)), 1.001 * terminal);
        }
        CHECK_NEAR(cairn_body_get_linear_velocity(ball).y, copysign(terminal, excess), 0.001 * terminal);
        close_world(world);
    }
}

TEST("floats drift with the current, and stay awake in a slow one") {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        cairn_water_def water = cairn_default_water_def();
        water.current = kind % 2 ? xyz(2, 0, -1) : xyz(0.02f, 0, 0);
        cairn_world_id world = create_sea(water);
        cairn_body_id body = add_solid(world, dynamic_at(0, 0, 0), make_solid(kind), 400);
        run(world, 20 * SECOND);
        CHECK_XYZ(cairn_body_get_linear_velocity(body), water.current.x, 0, water.current.z, 0.005);
        close_world(world);
    }
}

TEST("a light raft bears its cargo, and a light buoy pulls on its line, by Archimedes") {
    cairn_world_id world = create_plain_sea();
    cairn_body_id raft = add_block(world, dynamic_at(0, 0.25, 0), xyz(1, 0.25f, 1), 5);
    add_block(world, dynamic_at(0, 0.7, 0), xyz(0.5f, 0.2f, 0.5f), 2000);

    cairn_body_def bed = static_at(10, -5, 0);
    cairn_distance_joint_def line = cairn_default_distance_joint_def();
    line.base.body_id_a = cairn_create_body(world, &bed);
    line.base.body_id_b = add_ball(world, dynamic_at(12, -5, 0), 0.3f, 1);
    line.length = 2;
    cairn_joint_id joint = cairn_create_distance_joint(world, &line);

    CHECK_AT_MOST(run_until_asleep(world, 30 * SECOND), 30 * SECOND);
    CHECK_NEAR(cairn_body_get_submersion(raft).volume, 0.81, 0.005);
    CHECK_XYZ(cairn_body_get_position(line.base.body_id_b), 10, -3, 0, 0.03);
    CHECK_NEAR(length_of(cairn_joint_get_constraint_force(joint)), 999 * GRAVITY * 4 / 3 * CAIRN_PI * 0.027, 5);
    close_world(world);
}

TEST("a change of water wakes what it reaches, and nothing else") {
    cairn_water_def water = cairn_default_water_def();
    water.position.y = -1;
    water.bounds.upper.x = 5;
    water.mask_bits = 1;
    cairn_world_id world = create_sea(water);
    add_ground(world);
    cairn_body_id boxes[3];
    for (int i = 0; i < 3; i++) {
        boxes[i] = add_block(world, dynamic_at(4 * i, 0.25, 0), xyz(0.5f, 0.25f, 0.5f), 500);
    }
    cairn_shape_set_filter(shape_of(boxes[1]), (cairn_filter){.category_bits = 2, .mask_bits = UINT64_MAX});
    run_until_asleep(world, 5 * SECOND);
    water.position.y = 2;
    CHECK_OK(cairn_world_set_water(world, &water));
    CHECK(cairn_body_is_awake(boxes[0]) && !cairn_body_is_awake(boxes[1]) && !cairn_body_is_awake(boxes[2]));
    run_until_asleep(world, 30 * SECOND);
    CHECK_NEAR(height_of(boxes[0]), 2, 0.002);
    CHECK_OK(cairn_world_set_water(world, &water));
    CHECK(!cairn_body_is_awake(boxes[0]));
    CHECK_OK(cairn_world_remove_water(world));
    run(world, 2 * SECOND);
    CHECK_NEAR(height_of(boxes[0]), 0.25, 0.01);
    close_world(world);
}

TEST("a sleeping float wakes when it gains a shape, loses one or changes category, but not while it is built") {
    cairn_water_def water = cairn_default_water_def();
    water.mask_bits = 1;
    cairn_world_id world = create_sea(water);
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.is_awake = false;
    cairn_body_id raft = add_block(world, def, xyz(1, 0.25f, 1), 250);
    cairn_shape_id deck = shape_of(raft);
    cairn_shape_def twin = cairn_default_shape_def();
    twin.density = 750;
    cairn_shape_id second = cairn_create_box_shape(raft, &twin, cairn_make_box(1, 0.25f, 1));
    run(world, 1);
    CHECK(!cairn_body_is_awake(raft));

    CHECK_OK(cairn_destroy_shape(second, false));
    CHECK(cairn_body_is_awake(raft));
    CHECK_OK(cairn_shape_set_density(deck, 250, true));
    run_until_asleep(world, 30 * SECOND);
    CHECK_NEAR(cairn_body_get_submersion(raft).fraction, 0.25, 0.005);

    second = cairn_create_box_shape(raft, &twin, cairn_make_box(1, 0.25f, 1));
    run_until_asleep(world, 30 * SECOND);
    CHECK_NEAR(cairn_body_get_submersion(raft).fraction, 0.5, 0.005);
    CHECK_OK(cairn_destroy_shape(second, true));
    run_until_asleep(world, 30 * SECOND);

    CHECK_OK(cairn_shape_set_filter(deck, (cairn_filter){.category_bits = 1}));
    CHECK(!cairn_body_is_awake(raft));
    for (uint64_t category = 2; category > 0; category--) {
        CHECK_OK(cairn_body_set_awake(raft, false));
        CHECK_OK(cairn_shape_set_filter(deck, (cairn_filter){.category_bits = category}));
        CHECK(cairn_body_is_awake(raft));
    }
    close_world(world);
}

TEST("water may face any way") {
    cairn_water_def water = cairn_default_water_def();
    water.normal = xyz(0, 3, 4);
    water.position = at(0, 3, 4);
    cairn_world_id world = create_sea(water);
    cairn_world_set_gravity(world, xyz(0, -6, -8));
    cairn_body_id ball = add_ball(world, dynamic_at(0, 0, 0), 0.5f, 500);
    CHECK_AT_MOST(run_until_asleep(world, 30 * SECOND), 30 * SECOND);
    CHECK_XYZ(cairn_body_get_position(ball), 0, 3, 4, 0.005);
    close_world(world);
}

TEST("in air a ball falls at its terminal speed, and is carried by the wind") {
    const float densities[] = {10, 0.001f};
    for (int i = 0; i < 2; i++) {
        cairn_world_id world = create_world();
        cairn_wind_def wind = cairn_default_wind_def();
        wind.velocity = xyz(20, 0, 0);
        CHECK_OK(cairn_world_set_wind(world, &wind, true));
        cairn_body_id ball = add_ball(world, dynamic_at(0, 0, 0), 0.1f, densities[i]);
        run(world, 10 * SECOND);
        double terminal = sqrt(8.0 / 3 * 0.1 * GRAVITY * densities[i] / 1.2);
        CHECK_XYZ(cairn_body_get_linear_velocity(ball), 20, -terminal, 0, 0.002 * terminal);
        close_world(world);
    }
}

TEST("wind drags and lifts a slanted plate by its area, and only above water") {
    cairn_world_id world = create_space();
    cairn_wind_def wind = cairn_default_wind_def();
    wind.velocity = xyz(10, 0, 0);
    CHECK_OK(cairn_world_set_wind(world, &wind, true));
    cairn_water_def water = cairn_default_water_def();
    CHECK_OK(cairn_world_set_water(world, &water));
    cairn_body_def def = dynamic_at(0, 5, 0);
    def.rotation = turn_about_z(-30 * DEGREES);
    cairn_body_id plate = add_block(world, def, xyz(1, 0.001f, 1), 1e5f);
    cairn_body_id sunken = add_block(world, dynamic_at(0, -5, 0), xyz(1, 1, 1), 1);
    run(world, 1);
    double gain = 0.5 * 1.2 * 100 * 4 * 0.5 / 800 * TIME_STEP;
    CHECK_XYZ(cairn_body_get_linear_velocity(plate), gain, gain * cos(30.0 * DEGREES), 0, 0.005 * gain);
    CHECK_XYZ(cairn_body_get_linear_velocity(sunken), 0, 0, 0, 0);
    close_world(world);
}

TEST("an arrow turns into a fast flow, and steadies") {
    cairn_world_id world = create_space();
    cairn_wind_def wind = cairn_default_wind_def();
    wind.velocity = xyz(-150, 0, 0);
    CHECK_OK(cairn_world_set_wind(world, &wind, true));
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.rotation = turn_about_z(1);
    def.motion_locks = (cairn_motion_locks){.linear_x = true, .linear_y = true, .linear_z = true};
    cairn_body_id arrow = add_ball(world, def, 0.01f, 8000);
    cairn_shape_def light = cairn_default_shape_def();
    light.density = 100;
    cairn_create_box_shape(arrow, &light, (cairn_box){{0.05f, 0.0005f, 0.03f}, {-0.5f, 0, 0}, cairn_quat_identity()});
    run(world, 3 * SECOND);
    CHECK_XYZ(axis_of(arrow, xyz(1, 0, 0)), 1, 0, 0, 0.01);
    close_world(world);
}

static cairn_world_id create_harbor(int worker_count) {
    cairn_water_def water = cairn_default_water_def();
    water.position.y = 2;
    water.density = 30000;
    cairn_world_id world = create_sea(water);
    cairn_wind_def wind = cairn_default_wind_def();
    wind.velocity.x = 30;
    CHECK_OK(cairn_world_set_wind(world, &wind, true));
    CHECK_OK(cairn_world_set_worker_count(world, worker_count));
    add_mixed_pile(world, 80);
    return world;
}

TEST("any number of workers, a restore and a load all give the same bits") {
    cairn_world_id alone = create_harbor(1);
    cairn_world_id shared = create_harbor(3);
    run(alone, 40);
    cairn_snapshot *snapshot = cairn_create_snapshot();
    CHECK_OK(cairn_world_snapshot(alone, snapshot));
    cairn_save *save = save_of(alone);
    cairn_world_id loaded = load_new(save);
    CHECK_OK(cairn_world_remove_water(alone));
    run(alone, 5);
    CHECK_OK(cairn_world_restore(alone, snapshot));
    run(alone, 20);
    run(loaded, 20);
    run(shared, 60);
    CHECK(worlds_are_equal(alone, loaded) && worlds_are_equal(alone, shared));
    cairn_destroy_save(save);
    cairn_destroy_snapshot(snapshot);
    close_world(alone);
    close_world(shared);
    close_world(loaded);
}

TEST("bad settings are refused and change nothing, and a warm step allocates nothing") {
    const allocator_watch *watch = watch_allocations();
    cairn_world_id world = create_world();
    cairn_water_def water = cairn_default_water_def();
    fail_allocations_after(0, 1);
    CHECK_REFUSED(cairn_world_set_water(world, &water), CAIRN_ERROR_OUT_OF_MEMORY, "memory");
    water.density = -1;
    CHECK_REFUSED(cairn_world_set_water(world, &water), CAIRN_ERROR_INVALID_ARGUMENT, "density");
    water.density = 900;
    water.normal.y = 0;
    CHECK_REFUSED(cairn_world_set_water(world, &water), CAIRN_ERROR_INVALID_ARGUMENT, "normal");
    CHECK_REFUSED(cairn_world_set_wind(world, &(cairn_wind_def){0}, true), CAIRN_ERROR_INVALID_ARGUMENT, "default");
    CHECK(!cairn_world_get_water(world, &water));

    water.normal.y = 1;
    CHECK_OK(cairn_world_set_water(world, &water));
    cairn_water_def read = cairn_default_water_def();
    CHECK(cairn_world_get_water(world, &read) && read.density == 900);
    add_ball(world, dynamic_at(0, -1, 0), 0.5f, 1);
    run(world, 2);
    uint64_t count = watch->allocation_count;
    run(world, SECOND);
    CHECK_EQUAL(watch->allocation_count, count);
    close_world(world);
    stop_watching_allocations();
}

TEST("wind is read back, and pushes no more once it is removed") {
    cairn_world_id world = create_space();
    cairn_body_id ball = add_ball(world, dynamic_at(0, 0, 0), 0.5f, 10);
    cairn_wind_def wind = cairn_default_wind_def();
    wind.velocity = xyz(5, 0, 0);
    CHECK_OK(cairn_world_set_wind(world, &wind, true));
    cairn_wind_def read = cairn_default_wind_def();
    CHECK(cairn_world_get_wind(world, &read));
    CHECK_XYZ(read.velocity, 5, 0, 0, 0);
    run(world, SECOND / 4);
    double speed = cairn_body_get_linear_velocity(ball).x;
    CHECK_AT_LEAST(speed, 0.1);

    CHECK_OK(cairn_world_remove_wind(world));
    CHECK(!cairn_world_get_wind(world, &read));
    run(world, SECOND / 4);
    CHECK_NEAR(cairn_body_get_linear_velocity(ball).x, speed, 0);
    close_world(world);
}
