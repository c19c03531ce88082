// Explosions.
#include "support/level.h"

static cairn_explosion_def blast_at(cairn_position position, float radius, float falloff, float impulse_per_area) {
    cairn_explosion_def def = cairn_default_explosion_def();
    def.position = position;
    def.radius = radius;
    def.falloff = falloff;
    def.impulse_per_area = impulse_per_area;
    return def;
}

static double momentum_x(cairn_body_id body) {
    return cairn_body_get_mass(body) * cairn_body_get_linear_velocity(body).x;
}

TEST("each kind takes the impulse of the area that it shows, near the origin or 10,000 km out") {
    const double areas[] = {CAIRN_PI / 4, 1 + CAIRN_PI / 4, 1, 1, 1};
    for (int i = 0; i < 2 * LENGTH_OF(areas); i++) {
        test_context("case %d", i);
        double x = i % 2 ? 1e7 : 0;
        cairn_world_id world = create_space();
        cairn_geometry geometry = solid_shape(i / 2, 0.5f);
        cairn_body_id body = add_shaped_body(world, dynamic_at(x + 3, 0, 0), NULL, geometry);
        release_shape(&geometry);
        cairn_explosion_def def = blast_at(at(x, 0, 0), 5, 0, 2000);
        CHECK_OK(cairn_world_explode(world, &def));
        CHECK_NEAR(momentum_x(body), 2000 * areas[i / 2], 2);
        CHECK_XYZ(cairn_body_get_angular_velocity(body), 0, 0, 0, 0.01);
        close_world(world);
    }
}

TEST("the impulse fades in a line beyond the radius, wakes only what it reaches, and pulls if negative") {
    const double distances[] = {1, 2, 3, 5, 6.1};
    const double shares[] = {1, 1, 0.75, 0.25, 0};
    for (int i = 0; i < LENGTH_OF(distances); i++) {
        cairn_world_id world = create_space();
        cairn_body_def asleep = dynamic_at(distances[i] + 0.5, 0, 0);
        asleep.is_awake = false;
        cairn_body_id cube = add_cube(world, asleep);
        cairn_explosion_def def = blast_at(at(0, 0, 0), 2, 4, -1000);
        CHECK_OK(cairn_world_explode(world, &def));
        CHECK_NEAR(momentum_x(cube), -1000 * shares[i], 0.1);
        CHECK_EQUAL(cairn_body_is_awake(cube), shares[i] > 0);
        close_world(world);
    }
}

TEST("a blast that reaches one end of a compound spins it") {
    cairn_world_id world = create_space();
    const cairn_compound_child ends[] = {box_child(xyz(0, 3, 0), xyz(0.5f, 0.5f, 0.5f)),
                                         box_child(xyz(0, -3, 0), xyz(0.5f, 0.5f, 0.5f))};
    cairn_body_id dumbbell = add_compound_body(world, dynamic_at(0, 0, 0), NULL, ends, LENGTH_OF(ends));
    cairn_explosion_def def = blast_at(at(-2, 3, 0), 2, 0, 1000);
    CHECK_OK(cairn_world_explode(world, &def));
    CHECK_NEAR(momentum_x(dumbbell), 1000, 0.1);
    double inertia = 2 * (CUBE_INERTIA + CUBE_MASS * 3 * 3);
    CHECK_XYZ(cairn_body_get_angular_velocity(dumbbell), 0, 0, -3 * 1000 / inertia, 1e-4);
    close_world(world);
}

TEST("it leaves alone what is masked out, kinematic or a sensor, and throws a body that it is inside") {
    cairn_world_id world = create_space();
    cairn_shape_def masked = cairn_default_shape_def();
    masked.filter.category_bits = 2;
    cairn_shape_def sensor = cairn_default_shape_def();
    sensor.is_sensor = true;
    const cairn_body_id spared[] = {add_shaped_body(world, dynamic_at(2, 0, 0), &masked, sphere_shape(0.5f)),
                                    add_shaped_body(world, dynamic_at(-2, 0, 0), &sensor, sphere_shape(0.5f)),
                                    add_cube(world, kinematic_at(0, 2, 0))};
    cairn_body_id around = add_cube(world, dynamic_at(0, 0, 0));
    cairn_explosion_def def = blast_at(at(0, 0, 0), 5, 0, 1000);
    def.mask_bits = 1;
    CHECK_OK(cairn_world_explode(world, &def));
    for (int i = 0; i < LENGTH_OF(spared); i++) {
        CHECK_XYZ(cairn_body_get_linear_velocity(spared[i]), 0, 0, 0, 0);
    }
    CHECK_NEAR(length_of(cairn_body_get_linear_velocity(around)), 1, 1e-4);
    close_world(world);
}

TEST("a blast that makes no sense is refused") {
    cairn_world_id world = create_space();
    const cairn_explosion_def bad[] = {blast_at(at(NAN, 0, 0), 1, 0, 1), blast_at(at(0, 0, 0), -1, 0, 1),
                                       blast_at(at(0, 0, 0), 1, -1, 1), blast_at(at(0, 0, 0), 1, 0, INFINITY)};
    const char *const fields[] = {"position", "radius", "falloff", "impulse_per_area"};
    for (int i = 0; i < LENGTH_OF(bad); i++) {
        CHECK_REFUSED(cairn_world_explode(world, &bad[i]), CAIRN_ERROR_INVALID_ARGUMENT, fields[i]);
    }
    CHECK_REFUSED(cairn_world_explode(world, NULL), CAIRN_ERROR_INVALID_ARGUMENT, "def");
    close_world(world);
}
