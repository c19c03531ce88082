// Characters among things that move: platforms, dynamic bodies, sensors and each other.
#include "support/walkers.h"

static cairn_body_id add_crate(cairn_world_id world, cairn_body_def def, float mass, float friction) {
    cairn_shape_def surface = with_friction(friction);
    def.mass = mass;
    return add_shaped_body(world, def, &surface, cuboid_shape(CAIRN_SHAPE_BOX, xyz(0.5f, 0.5f, 0.5f)));
}

TEST("on a lift that goes up and down at 2 m/s it is always grounded, with its feet on the floor") {
    for (block_kind kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        cairn_world_id world = create_world();
        cairn_body_id lift = add_block(world, kinematic_at(0, -0.1, 0), kind, xyz(2, 0.1f, 2));
        cairn_character_id rider = add_character(world, 0, 0, 0);
        run(world, 2 * SECOND); // long enough for both to sleep
        for (int step = 0; step < 6 * SECOND; step++) {
            cairn_body_set_linear_velocity(lift, xyz(0, step / SECOND % 2 ? -2 : 2, 0));
            CHECK_EQUAL(walk_for(world, rider, xyz(step < 3 * SECOND ? 0 : 0.5f, 0, 0), 1), 0);
            CHECK_NEAR(feet_of(rider).y, height_of(lift) + 0.1, NEARLY);
        }
        close_world(world);
    }
}

TEST("a turning platform carries it round without drift") {
    cairn_world_id world = create_world();
    cairn_body_def def = kinematic_at(0, -0.1, 0);
    def.angular_velocity = xyz(0, 2, 0);
    cairn_body_id disc = add_box(world, def, 4, 0.1f, 4);
    cairn_character_id rider = add_character(world, 3, 0, 0);
    run(world, 1);
    vec3 seat = cairn_body_get_local_point(disc, feet_of(rider));
    CHECK_EQUAL(walk_for(world, rider, VEC3_ZERO, 10 * SECOND), 0);
    CHECK_XYZ(cairn_body_get_local_point(disc, feet_of(rider)), seat.x, seat.y, seat.z, 1e-3);
    CHECK_NEAR(length_of(cairn_character_get_ground_velocity(rider)), 6, 0.01);
    close_world(world);
}

TEST("a jump keeps the velocity of the platform, and so comes down on the same spot") {
    for (int rise = -2; rise <= 2; rise += 2) {
        cairn_world_id world = create_world();
        cairn_body_id deck = add_box(world, kinematic_at(0, -0.1, 0), 1, 0.1f, 1);
        cairn_character_id rider = add_character(world, 0, 0, 0);
        run(world, 1);
        cairn_body_set_linear_velocity(deck, xyz(8, (float)rise, 0));
        run(world, 10);
        vec3 seat = cairn_body_get_local_point(deck, feet_of(rider));
        cairn_character_jump(rider, 5);
        CHECK_EQUAL(walk_for(world, rider, VEC3_ZERO, 30), 30);
        CHECK_XYZ(cairn_body_get_local_point(deck, feet_of(rider)), seat.x, seat.y + 1.25, 0, NEARLY);
        CHECK_BETWEEN(walk_for(world, rider, VEC3_ZERO, SECOND), 29, 31);
        CHECK_XYZ(cairn_body_get_local_point(deck, feet_of(rider)), seat.x, seat.y, 0, NEARLY);
        close_world(world);
    }
}

typedef struct cabin_jump {
    int airborne_count;
    vec3 landing; ///< in the cabin
} cabin_jump;

/// A jump against a side wall and the ceiling of a cabin that is made of thin panels, each a body.
static cabin_jump jump_in_cabin(vec3 velocity, float side) {
    cairn_world_id world = create_world();
    const cairn_body_id panels[] = {
        add_box(world, kinematic_at(0, -0.05, 0), 3, 0.05f, 3), add_box(world, kinematic_at(0, 2.35, 0), 3, 0.05f, 3),
        add_box(world, kinematic_at(-1.05, 1, 0), 0.05f, 2, 3), add_box(world, kinematic_at(1.05, 1, 0), 0.05f, 2, 3)};
    cairn_character_id rider = add_character(world, 0.69 * side, 0, 0);
    run(world, 1);
    for (int i = 0; i < LENGTH_OF(panels); i++) {
        cairn_body_set_linear_velocity(panels[i], velocity);
    }
    CHECK_EQUAL(walk_for(world, rider, xyz(side, 0, 0), 5), 0);
    cairn_character_jump(rider, 4);
    cabin_jump result = {.airborne_count = walk_for(world, rider, xyz(side, 0, 0), 3)};
    result.airborne_count += walk_for(world, rider, xyz(0, 0, 1), SECOND);
    result.landing = cairn_body_get_local_point(panels[0], feet_of(rider));
    close_world(world);
    return result;
}

TEST("a jump in a cabin is the same at any steady velocity") {
    static const vec3 velocities[] = {{0, 0, 0}, {5, 0, 0},  {30, 0, 0},   {80, 0, 20}, {0, 2, 0},
                                      {0, 8, 0}, {0, -8, 0}, {-20, 20, 0}, {20, -20, 0}};
    double rise_time = (4 - sqrt(16 - 2 * GRAVITY * 0.5)) / GRAVITY;
    for (int i = 0; i < 2 * LENGTH_OF(velocities); i++) {
        float side = i % 2 ? 1 : -1;
        test_context("velocity %d, side %g", i / 2, side);
        cabin_jump jump = jump_in_cabin(velocities[i / 2], side);
        CHECK_NEAR(jump.airborne_count, (rise_time + sqrt(2 * 0.5 / GRAVITY)) * SECOND, 2);
        CHECK_XYZ(jump.landing, side * (1 - RADIUS), 0.05, 1, NEARLY);
    }
}

TEST("on a fast train it keeps its place in front of a crate or another character") {
    for (int i = 0; i < 2; i++) {
        cairn_world_id world = create_world();
        cairn_body_id deck = add_box(world, kinematic_at(0, -0.1, 0), 10, 0.1f, 3);
        cairn_character_id rider = add_character(world, 0, 0, 0);
        if (i == 0) {
            add_crate(world, dynamic_at(-0.82, 0.5, 0), 200, 0.6f);
        } else {
            add_character(world, -0.62, 0, 0);
        }
        for (int step = 0; step < 15 * SECOND; step++) {
            cairn_body_set_linear_velocity(deck, xyz(4.0f * (float)step / SECOND, 0, 0));
            CHECK_EQUAL(walk_for(world, rider, VEC3_ZERO, 1), 0);
        }
        CHECK_XYZ(cairn_body_get_local_point(deck, feet_of(rider)), 0, 0.1, 0, NEARLY);
        close_world(world);
    }
}

TEST("it walks out in any direction from under a character that stands on its head") {
    for (int side = -1; side <= 1; side += 2) {
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_character_id lower = add_character(world, 0, 0, 0);
        cairn_character_id upper = add_character(world, 0.1, 2, 0);
        run(world, SECOND);
        CHECK(cairn_body_id_equals(cairn_character_get_ground_body(upper), cairn_character_get_body(lower)));
        CHECK_EQUAL(walk_for(world, lower, xyz(3.0f * (float)side, 0, 0), 2 * SECOND), 0);
        CHECK_NEAR(feet_of(lower).x, 6 * side, 0.2);
        CHECK_NEAR(feet_of(upper).y, 0, NEARLY);
        close_world(world);
    }
}

TEST("the part of its walking velocity along up neither slows it nor keeps its ground awake") {
    cairn_world_id world = create_world();
    add_ground(world);
    add_crate(world, dynamic_at(0, 0.5, 0), 50, 0.6f);
    cairn_character_id walker = add_character(world, 0, 1, 0);
    walk_for(world, walker, xyz(0.5f, -1e4f, 0), SECOND / 2);
    CHECK_NEAR(feet_of(walker).x, 0.25, NEARLY);
    walk_for(world, walker, xyz(0, -10, 0), 3 * SECOND);
    CHECK_EQUAL(cairn_world_get_counters(world).awake_body_count, 0);
    close_world(world);
}

TEST("a platform does not carry it through a wall, and a conveyor that starts moves it") {
    cairn_world_id world = create_world();
    cairn_body_id deck = add_box(world, moving_at(kinematic_at(0, -0.1, 0), 3, 0, 0), 10, 0.1f, 10);
    add_box(world, static_at(2, 1, 0), 0.01f, 0.9f, 5);
    cairn_character_id rider = add_character(world, 0, 0, 0);
    CHECK_EQUAL(walk_for(world, rider, VEC3_ZERO, 2 * SECOND), 0);
    CHECK_XYZ(feet_of(rider), 1.99 - RADIUS, 0, 0, NEARLY);

    cairn_body_set_type(deck, CAIRN_BODY_STATIC);
    run(world, SECOND);
    cairn_surface_material belt = cairn_default_surface_material();
    belt.tangent_velocity = xyz(0, 0, 2);
    CHECK_OK(cairn_shape_set_surface_material(shape_of(deck), belt));
    run(world, SECOND + 1);
    CHECK_NEAR(feet_of(rider).z, 2, NEARLY);
    close_world(world);
}

TEST("a kinematic wall sweeps it along, but does not press it through a static one") {
    cairn_world_id world = create_world();
    add_ground(world);
    add_box(world, static_at(3, 1, 0), 0.01f, 1, 5);
    cairn_character_id victim = add_character(world, 0, 0, 0);
    run(world, SECOND);
    cairn_body_id ram = add_box(world, moving_at(kinematic_at(-4, 1, 0), 4, 0, 0), 1, 1, 5);
    for (int step = 0; step < 2 * SECOND; step++) {
        run(world, 1);
        double face = cairn_body_get_position(ram).x + 1;
        CHECK_AT_MOST(feet_of(victim).x, 3 - RADIUS);
        CHECK_AT_LEAST(feet_of(victim).y, 0);
        if (face < 2.3) {
            CHECK_NEAR(feet_of(victim).x, fmax(face + RADIUS, 0), NEARLY);
        }
    }
    close_world(world);
}

TEST("it pushes a body on ice at its force over that mass") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id crate = add_crate(world, dynamic_at(0.802, 0.5, 0), 1000, 0);
    cairn_character_id pusher = add_character(world, 0, 0, 0);
    run_until_asleep(world, 2 * SECOND);
    walk_for(world, pusher, xyz(3, 0, 0), 2 * SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(crate).x, 500.0 / 1000 * 2, 0.02);
    close_world(world);
}

TEST("it pushes a crate at its own pace if its force beats friction, and otherwise not at all") {
    for (int mass = 5; mass <= 320; mass *= 2) { // friction holds 500 N from 83 kg
        test_context("%d kg", mass);
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_body_id crate = add_crate(world, dynamic_at(1, 0.5, 0), (float)mass, 0.6f);
        cairn_character_id pusher = add_character(world, 0, 0, 0);
        CHECK_EQUAL(walk_for(world, pusher, xyz(1, 0, 0), 4 * SECOND), 0);
        double moved = cairn_body_get_position(crate).x - 1;
        CHECK_BETWEEN(moved, mass <= 40 ? 3.2 : mass == 80 ? 0.5 : -NEARLY, mass <= 80 ? 3.85 : NEARLY);
        close_world(world);
    }
}

TEST("it weighs m g on a sprung platform, which sinks by that over the stiffness") {
    cairn_world_id world = create_world();
    cairn_body_def def = dynamic_at(0, -0.1, 0);
    def.mass = 40;
    def.gravity_scale = 0;
    cairn_body_id scales = add_box(world, def, 1, 0.1f, 1);
    cairn_body_def base = static_at(0, -0.1, 0);
    cairn_prismatic_joint_def spring = cairn_default_prismatic_joint_def();
    spring.base.body_id_a = cairn_create_body(world, &base);
    spring.base.body_id_b = scales;
    spring.base.local_frame_a.q = spring.base.local_frame_b.q = turn_about_z(90 * DEGREES);
    spring.enable_spring = true;
    spring.hertz = 2;
    spring.damping_ratio = 1;
    cairn_create_prismatic_joint(world, &spring);
    run_until_asleep(world, 2 * SECOND);

    cairn_character_id load = add_character(world, 0, 0, 0);
    CHECK_EQUAL(walk_for(world, load, VEC3_ZERO, 3 * SECOND), 0);
    double sag = 80 * GRAVITY / (40 * pow(2 * CAIRN_PI * 2, 2));
    CHECK_NEAR(feet_of(load).y, -sag, 0.06 * sag);
    CHECK_EQUAL(cairn_world_get_counters(world).awake_body_count, 0);
    cairn_character_set_position(load, at(5, 0, 0));
    run(world, 2 * SECOND);
    CHECK_NEAR(height_of(scales), -0.1, 0.01);
    close_world(world);
}

TEST("it falls with a falling body no faster than g, and stands quietly on a very light one") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id falling = add_crate(world, dynamic_at(0, 50, 0), 5, 0.6f);
    cairn_body_id light = add_crate(world, dynamic_at(5, 0.5, 0), 0.05f, 0.6f);
    add_character(world, 0, 50.5, 0);
    cairn_character_id stander = add_character(world, 5.2, 1, 0);
    run(world, 2 * SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(falling).y, -2 * GRAVITY, 0.3);
    CHECK_XYZ(feet_of(stander), 5.2, 1, 0, 0.01);
    CHECK(cairn_body_id_equals(cairn_character_get_ground_body(stander), light));
    close_world(world);
}

TEST("a dynamic lift that is stronger than its weight raises it") {
    cairn_world_id world = create_world();
    cairn_body_def def = dynamic_at(0, -0.1, 0);
    def.mass = 120;
    cairn_body_id lift = add_box(world, def, 1, 0.1f, 1);
    cairn_character_id rider = add_character(world, 0, 0, 0);
    for (int step = 0; step < 2 * SECOND; step++) {
        cairn_body_apply_force_to_center(lift, xyz(0, 200 * (GRAVITY + 1), 0), true);
        CHECK_EQUAL(walk_for(world, rider, VEC3_ZERO, 1), 0);
    }
    CHECK_NEAR(cairn_body_get_linear_velocity(lift).y, 2, 0.15);
    close_world(world);
}

TEST("a ball bounces off it, a crate rests on its head, and a lorry shoves it") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_character_id target = add_character(world, 0, 0, 0);
    cairn_body_def def = moving_at(dynamic_at(-3, 1.2, 0), 12, 0, 0);
    def.mass = 1;
    cairn_body_id ball = add_sphere(world, def, 0.2f);
    cairn_shape_set_restitution(shape_of(ball), 0.5f);
    def = dynamic_at(0, 2.6, 0);
    def.motion_locks = (cairn_motion_locks){.angular_x = true, .angular_z = true};
    cairn_body_id hat = add_crate(world, def, 300, 0.6f);
    run(world, SECOND);
    CHECK_AT_MOST(cairn_body_get_linear_velocity(ball).x, -1);
    CHECK_NEAR(height_of(hat), 2.3, 0.02);
    CHECK_XYZ(feet_of(target), 0, 0, 0, NEARLY);

    cairn_destroy_body(hat);
    cairn_body_id lorry = add_crate(world, moving_at(dynamic_at(0, 0.5, -1), 0, 0, 3), 5000, 0);
    run(world, SECOND);
    CHECK_NEAR(cairn_body_get_linear_velocity(lorry).z, 3 - 500.0 / 5000, 0.02);
    CHECK_NEAR(feet_of(target).z, cairn_body_get_position(lorry).z + 0.5 + RADIUS, NEARLY);
    close_world(world);
}

TEST("a heavy body that pins it to a wall is stopped") {
    cairn_world_id world = create_world();
    add_ground(world);
    add_box(world, static_at(1.5, 1, 0), 0.5f, 1, 5);
    cairn_character_id victim = add_character(world, 0, 0, 0);
    cairn_body_id lorry = add_crate(world, dynamic_at(-1, 0.5, 0), 2000, 0);
    for (int step = 0; step < 5 * SECOND; step++) {
        cairn_body_apply_force_to_center(lorry, xyz(3000, 0, 0), true);
        run(world, 1);
    }
    CHECK_XYZ(feet_of(victim), 1 - RADIUS, 0, 0, 0.03);
    CHECK_NEAR(cairn_body_get_position(lorry).x, 0.5 - 2 * RADIUS, 0.03);
    close_world(world);
}

TEST("a crowd that presses together never overlaps, and two in one place come apart") {
    enum { COUNT = 24 };
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_character_id crowd[COUNT];
    for (int i = 0; i < COUNT; i++) {
        crowd[i] = add_character(world, (3 + i % 2) * cosf(i * 15 * DEGREES), 0, (3 + i % 2) * sinf(i * 15 * DEGREES));
    }
    double least = 10;
    for (int step = 0; step < 3 * SECOND; step++) {
        for (int i = 0; i < COUNT; i++) {
            vec3 inward = vec3_normalize_or(position_sub(at(0, 0, 0), feet_of(crowd[i])), VEC3_ZERO);
            cairn_character_move(crowd[i], vec3_scale(inward, 6));
        }
        run(world, 1);
        for (int i = 0; i < COUNT; i++) {
            CHECK_NEAR(feet_of(crowd[i]).y, 0, NEARLY);
            for (int j = 0; j < i; j++) {
                least = fmin(least, distance_between(feet_of(crowd[i]), feet_of(crowd[j])));
            }
        }
    }
    CHECK_NEAR(least, 2 * RADIUS, NEARLY);

    cairn_character_id twins[] = {add_character(world, 20, 0, 0), add_character(world, 20, 0, 0)};
    run(world, 10);
    CHECK_NEAR(distance_between(feet_of(twins[0]), feet_of(twins[1])), 2 * RADIUS, 0.01);
    close_world(world);
}

TEST("it trips a sensor, even one that it passes within a step, and can be traced from the event") {
    for (int speed = 2; speed <= 200; speed *= 10) {
        cairn_world_id world = create_world();
        add_ground(world);
        cairn_shape_def wire = cairn_default_shape_def();
        wire.is_sensor = wire.enable_sensor_events = true;
        add_shaped_body(world, static_at(1.5, 1, 0), &wire, cuboid_shape(CAIRN_SHAPE_BOX, xyz(0.01f, 1, 1)));
        cairn_character_id walker = add_character(world, 0, 0, 0);
        run(world, SECOND);
        int begin_count = 0, end_count = 0;
        for (int step = 0; step < 200 / speed + 1; step++) {
            walk_for(world, walker, xyz((float)speed, 0, 0), 1);
            for (int i = 0; i < cairn_world_sensor_begin_event_count(world); i++, begin_count++) {
                cairn_body_id visitor = cairn_world_sensor_begin_event(world, i)->visitor_body_id;
                CHECK_EQUAL(cairn_character_key(cairn_body_get_character(visitor)), cairn_character_key(walker));
            }
            end_count += cairn_world_sensor_end_event_count(world);
        }
        CHECK(begin_count == 1 && end_count == 1);
        close_world(world);
    }
}

TEST("queries and move events see it where it is, and its filter lets it through what it does not meet") {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_filter filter = cairn_default_filter();
    filter.category_bits = 2;
    cairn_shape_set_filter(shape_of(add_box(world, static_at(2, 1, 0), 0.1f, 1, 5)), filter);
    cairn_character_def def = character_at_feet(0, 0, 0);
    def.filter.mask_bits = 1;
    cairn_character_id ghost = cairn_create_character(world, &def);
    run(world, SECOND);
    for (int step = 1; step <= SECOND; step++) {
        walk_for(world, ghost, xyz(5, 0, 0), 1);
        CHECK_EQUAL(cairn_world_body_event_count(world), 1);
        CHECK_NEAR(cairn_world_body_event(world, 0)->transform.p.x, 5.0 * step / SECOND, 1e-4);
    }
    cairn_ray_result hit = cast_ray(world, at(5, 1, 3), xyz(0, 0, -6));
    CHECK(cairn_shape_id_equals(hit.shape_id, cairn_character_get_shape(ghost)));
    CHECK_NEAR(hit.point.z, RADIUS, 1e-3);
    close_world(world);
}

TEST("it reports its ground's body, point and material, sleeps there, and falls when that goes") {
    cairn_world_id world = create_world();
    cairn_compound_child tiles[] = {box_child(xyz(0, -0.5f, 0), xyz(1, 0.5f, 1)),
                                    box_child(xyz(2, -0.5f, 0), xyz(1, 0.5f, 1))};
    tiles[1].has_material = true;
    tiles[1].material.user_material_id = 7;
    cairn_body_id floor = add_compound_body(world, static_at(0, 0, 0), NULL, tiles, LENGTH_OF(tiles));
    cairn_character_id walker = add_character(world, 0, 0, 0);
    run(world, 1);
    CHECK_EQUAL(cairn_character_get_ground_material(walker).user_material_id, 0);
    walk_for(world, walker, xyz(2, 0, 0), SECOND);
    CHECK_EQUAL(cairn_character_get_ground_material(walker).user_material_id, 7);
    CHECK(cairn_body_id_equals(cairn_character_get_ground_body(walker), floor));
    CHECK_XYZ(cairn_character_get_ground_point(walker), 2, 0, 0, 1e-4);

    walk_for(world, walker, VEC3_ZERO, SECOND);
    CHECK_EQUAL(cairn_world_get_counters(world).awake_body_count, 0);
    cairn_destroy_body(floor);
    CHECK(!cairn_character_is_grounded(walker) && !cairn_body_is_valid(cairn_character_get_ground_body(walker)));
    run(world, SECOND);
    CHECK_NEAR(feet_of(walker).y, -GRAVITY / 2, NEARLY);
    close_world(world);
}
