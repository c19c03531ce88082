// Single bodies against the textbook: falling, friction, rolling, bouncing and tumbling.
#include "support/scene.h"

#define FRICTION 0.6

/// Adds a slope through the origin that falls towards -x. Returns a body 0.5 m above it, turned to match.
static cairn_body_def add_slope(cairn_world_id world, float angle) {
    cairn_body_def slope = static_at(0.5 * sinf(angle), -0.5 * cosf(angle), 0);
    slope.rotation = turn_about_z(angle);
    add_box(world, slope, 100, 0.5f, 10);

    cairn_body_def def = dynamic_at(-slope.position.x, -slope.position.y, 0);
    def.rotation = slope.rotation;
    def.enable_sleep = false;
    return def;
}

/// Over the two seconds that follow the first.
static double relative_error_of_acceleration(cairn_body_id body, double expected) {
    cairn_world_id world = cairn_body_get_world(body);
    run(world, SECOND);
    double first_speed = length_of(cairn_body_get_linear_velocity(body));
    run(world, 2 * SECOND);
    double error = (length_of(cairn_body_get_linear_velocity(body)) - first_speed) / 2 / expected - 1;
    test_note("error %.4f%%", 100 * error);
    close_world(world);
    return error;
}

/// Drops a sphere from 5 m, and returns the height that it reaches after `bounce_count` bounces.
static double height_after_bounces(float restitution, int bounce_count) {
    cairn_world_id world = create_world();
    add_ground(world);
    cairn_body_id ball = add_sphere(world, dynamic_at(0, 5.5, 0), 0.5f);
    cairn_shape_set_restitution(shape_of(ball), restitution);

    double peak = 0;
    for (int step = 0; step < 60 * SECOND && bounce_count > 0; step++) {
        bool was_rising = cairn_body_get_linear_velocity(ball).y > 0;
        peak = height_of(ball);
        run(world, 1);
        peak = fmax(peak, height_of(ball));
        bounce_count -= was_rising && cairn_body_get_linear_velocity(ball).y <= 0;
    }
    test_note("height %.3f m", peak - 0.5);
    close_world(world);
    return peak - 0.5;
}

static double spin_energy(cairn_body_id body) {
    cairn_vec3 spin = cairn_body_get_local_vector(body, cairn_body_get_angular_velocity(body));
    cairn_mat3 inertia = cairn_body_get_local_rotational_inertia(body);
    return 0.5 * (inertia.x.x * spin.x * spin.x + inertia.y.y * spin.y * spin.y + inertia.z.z * spin.z * spin.z);
}

TEST("a thrown body follows a parabola, to first order in the sub-step") {
    for (int sub_step_count = 1; sub_step_count <= 16; sub_step_count *= 4) {
        cairn_world_id world = create_world();
        cairn_body_def def = dynamic_at(0, 0, 0);
        def.linear_velocity = xyz(3, 4, 0);
        cairn_body_id ball = add_sphere(world, def, 0.5f);
        for (int step = 0; step < SECOND; step++) {
            cairn_world_step(world, TIME_STEP, sub_step_count);
        }
        CHECK_XYZ(cairn_body_get_linear_velocity(ball), 3, 4 - GRAVITY, 0, 1e-3);
        CHECK_XYZ(cairn_body_get_position(ball), 3, 4 - GRAVITY / 2, 0, 0.51 * GRAVITY * TIME_STEP / sub_step_count);
        close_world(world);
    }
}

TEST("a cube on a 20 degree slope creeps at most 0.5 mm in 10 s") {
    cairn_world_id world = create_world();
    cairn_body_id cube = add_cube(world, add_slope(world, 20 * DEGREES));
    cairn_position start = cairn_body_get_position(cube);
    run(world, 10 * SECOND);
    cairn_vec3 way_back = cairn_body_get_local_point(cube, start);
    double creep = 1000 * hypotf(way_back.x, way_back.z);
    test_note("creep %.3f mm", creep);
    CHECK_AT_MOST(creep, 0.5);
    close_world(world);
}

TEST("a cube slides down a 40 degree slope at g (sin - mu cos)") {
    cairn_world_id world = create_world();
    cairn_body_id cube = add_cube(world, add_slope(world, 40 * DEGREES));
    double expected = GRAVITY * (sinf(40 * DEGREES) - FRICTION * cosf(40 * DEGREES));
    CHECK_NEAR(relative_error_of_acceleration(cube, expected), 0, 0.001);
}

TEST("a solid sphere rolls down a 20 degree slope at 5/7 g sin") {
    cairn_world_id world = create_world();
    cairn_body_id ball = add_sphere(world, add_slope(world, 20 * DEGREES), 0.5f);
    CHECK_NEAR(relative_error_of_acceleration(ball, 5.0 / 7 * GRAVITY * sinf(20 * DEGREES)), 0, 0.003);
}

TEST("a sliding slab stops after v^2 / (2 mu g) on any heading, with mu the geometric mean") {
    for (int heading = 0; heading < 90; heading += 22) {
        cairn_world_id world = create_world();
        cairn_shape_set_friction(shape_of(add_ground(world)), 0.8f);
        cairn_body_def def = dynamic_at(0, 0.1, 0);
        def.linear_velocity = xyz(8 * cosf((float)heading * DEGREES), 0, 8 * sinf((float)heading * DEGREES));
        cairn_body_id slab = add_box(world, def, 0.5f, 0.1f, 0.5f);
        cairn_shape_set_friction(shape_of(slab), 0.2f);
        run(world, 3 * SECOND);
        CHECK_XYZ(cairn_body_get_position(slab), def.linear_velocity.x, 0.1, def.linear_velocity.z, 0.08);
        close_world(world);
    }
}

TEST("a sphere of restitution 0.8 bounces to e^2 of its height, within 2%") {
    CHECK_NEAR(height_after_bounces(0.8f, 1) / (0.8 * 0.8 * 5), 1, 0.02);
}

TEST("a sphere of restitution 1 keeps its height for 20 bounces") {
    CHECK_BETWEEN(height_after_bounces(1, 20), 4.8, 5.05);
}

TEST("colliding spheres keep their momentum, and part at e times their approach speed") {
    cairn_world_id world = create_space();
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.linear_velocity = xyz(4, 0, 0);
    cairn_body_id light = add_sphere(world, def, 0.5f);
    cairn_body_id heavy = add_sphere(world, dynamic_at(2, 0, 0), 0.5f);
    cairn_shape_set_density(shape_of(heavy), 3000, true);
    cairn_shape_set_restitution(shape_of(heavy), 0.5f);
    run(world, SECOND);
    CHECK_XYZ(cairn_body_get_linear_velocity(light), -0.5, 0, 0, 0.01);
    CHECK_XYZ(cairn_body_get_linear_velocity(heavy), 1.5, 0, 0, 0.01);
    close_world(world);
}

TEST("a box spun about its middle axis flips four times in 20 s, and keeps its energy") {
    cairn_world_id world = create_space();
    cairn_body_def def = dynamic_at(0, 0, 0);
    def.angular_velocity = xyz(0.05f, 5, 0.05f);
    cairn_body_id box = add_box(world, def, 0.5f, 1, 1.5f);
    double first_energy = spin_energy(box);

    int flip_count = 0;
    for (int step = 0; step < 20 * SECOND; step++) {
        run(world, 1);
        bool is_upside_down = cairn_body_get_world_vector(box, xyz(0, 1, 0)).y < 0;
        flip_count += is_upside_down != flip_count % 2;
    }
    double drift = spin_energy(box) / first_energy - 1;
    test_note("%d flips, energy drift %.4f%%", flip_count, 100 * drift);
    CHECK_EQUAL(flip_count, 4);
    CHECK_NEAR(drift, 0, 0.002);
    close_world(world);
}
