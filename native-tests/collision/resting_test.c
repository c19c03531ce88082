// Manifolds at work: whatever falls on a level top must come to rest on it, without rocking for ever.
#include "geometry/convex.h"
#include "support/convex_reference.h"

enum { STEP_LIMIT = 20 * 60 };

/// m/s, at a body's farthest point: a fifth of the speed at which it would fall asleep.
#define STILL_SPEED 0.01

/// kg, of every body in a yard: contacts are springs, so a light body would sink under a heavy one.
#define YARD_MASS 100.0f

#define UP ((vec3){0.0f, 1.0f, 0.0f})
#define LYING_ALONG_Z cairn_quat_from_axis_angle(xyz(1, 0, 0), 90 * DEGREES)

/// Drops a shape on ground whose top is at y = 0, and checks that it falls asleep there.
static void check_settles(cairn_geometry ground, float ground_half_height, cairn_geometry shape, quat rotation) {
    cairn_world_id world = create_world();
    cairn_shape_def shape_def = cairn_default_shape_def();
    cairn_body_def def = static_at(0, -(double)ground_half_height, 0);
    cairn_create_shape(cairn_create_body(world, &def), &shape_def, ground);
    def = dynamic_at(0, 1.5, 0);
    def.rotation = rotation;
    def.angular_damping = shape.type == CAIRN_SHAPE_SPHERE || shape.type == CAIRN_SHAPE_CAPSULE ? 5.0f : 0.0f;
    cairn_body_id body = cairn_create_body(world, &def);
    cairn_create_shape(body, &shape_def, shape);

    CHECK_AT_MOST(run_until_asleep(world, STEP_LIMIT), STEP_LIMIT);
    reference_shape turned = place_reference(&shape, (frame){VEC3_ZERO, cairn_body_get_rotation(body)});
    CHECK_NEAR(height_of(body) - reference_reach(&turned, (dvec3){0.0, -1.0, 0.0}), 0.0, 0.005);
    cairn_destroy_world(world);
}

TEST("any shape dropped on a box or a hull falls asleep on its surface") {
    cairn_geometry grounds[] = {cuboid_shape(CAIRN_SHAPE_BOX, (vec3){50.0f, 1.0f, 50.0f}),
                                prism_shape(12, 50.0f, 1.0f)};
    test_random random = {1};
    for (uint32_t i = 0; i < 200 * ROUNDS; i++) {
        cairn_geometry shape = random_shape(&random, i % SHAPE_TYPE_COUNT, i % 3 == 0 ? 0.3f : 1.0f);
        test_context("drop %u: type %d", i, shape.type);
        check_settles(grounds[i / SHAPE_TYPE_COUNT % 2], 1.0f, shape, random_turn(&random));
        release_shape(&shape);
    }
    release_shape(&grounds[1]);
}

TEST("pebbles and drums, whose faces meet at shallow ridges, fall asleep") {
    cairn_geometry ground = cuboid_shape(CAIRN_SHAPE_BOX, (vec3){50.0f, 1.0f, 50.0f});
    test_random random = {3};
    for (uint32_t i = 0; i < 60 * ROUNDS; i++) {
        vec3 points[64];
        for (uint32_t j = 0; j < COUNT_OF(points); j++) {
            points[j] = vec3_mul(random_direction(&random), (vec3){0.5f, 0.25f, 0.4f});
        }
        cairn_geometry shape = {.type = CAIRN_SHAPE_HULL};
        shape.hull = i % 3 == 0 ? prism_shape(12 + i / 3 % 13, 0.3f, 0.5f).hull
                                : cairn_create_hull(points, 32 * (int)(i % 3), 64);
        test_context("drop %u: %u vertices", i, shape.hull->shape.vertex_count);
        check_settles(ground, 1.0f, shape, random_turn(&random));
        release_shape(&shape);
    }
}

TEST("a plank dropped askew across another falls asleep on it") {
    test_random random = {2};
    for (uint32_t i = 0; i < 20 * ROUNDS; i++) {
        test_context("drop %u", i);
        cairn_geometry plank = cuboid_shape(i % 2 ? CAIRN_SHAPE_BOX : CAIRN_SHAPE_HULL, (vec3){2.0f, 0.1f, 0.3f});
        quat across = cairn_quat_from_axis_angle(xyz(0, 1, 0), random_between(&random, 45.0f, 135.0f) * DEGREES);
        quat tilt = cairn_quat_from_axis_angle(random_direction(&random), 2 * DEGREES);
        check_settles(plank, 0.1f, plank, quat_mul(tilt, across));
        release_shape(&plank);
    }
}

/// A world in which nothing sleeps, so that jitter shows.
typedef struct yard {
    cairn_world_id world;
    float rolling_resistance;
    uint32_t count;
    cairn_body_id bodies[8];
    cairn_geometry shapes[8];
} yard;

static yard open_yard(float rolling_resistance) {
    yard y = {.world = create_world(), .rolling_resistance = rolling_resistance};
    CHECK_OK(cairn_world_enable_sleeping(y.world, false));
    return y;
}

/// The yard takes the shape.
static cairn_body_id add_to_yard(yard *y, cairn_body_def def, quat rotation, cairn_geometry shape) {
    cairn_shape_def shape_def = cairn_default_shape_def();
    shape_def.base_material.rolling_resistance = y->rolling_resistance;
    if (def.type == CAIRN_BODY_DYNAMIC) {
        shape_def.density = YARD_MASS / cn_convex_mass(&shape, 1.0f).mass;
    }
    def.rotation = rotation;
    cairn_body_id body = cairn_create_body(y->world, &def);
    cairn_create_shape(body, &shape_def, shape);
    y->shapes[y->count] = shape;
    y->bodies[y->count++] = body;
    return body;
}

/// A plane, a box or a disc, whose top is at y = 0.
static void add_floor(yard *y, uint32_t index) {
    const cairn_geometry floors[] = {plane_shape(UP, 1.0f), cuboid_shape(CAIRN_SHAPE_BOX, xyz(50, 1, 50)),
                                     round_shape(CAIRN_SHAPE_CYLINDER, 50.0f, 1.0f)};
    add_to_yard(y, static_at(0, -1, 0), QUAT_IDENTITY, floors[index % COUNT_OF(floors)]);
}

static void close_yard(const yard *y) {
    close_world(y->world);
    for (uint32_t i = 0; i < y->count; i++) {
        release_shape(&y->shapes[i]);
    }
}

static double greatest_speed(const yard *y) {
    double speed = 0.0;
    for (uint32_t i = 0; i < y->count; i++) {
        double reach = (double)cn_convex_core_reach(&y->shapes[i], cn_convex_centroid(&y->shapes[i]));
        double spin = length_of(cairn_body_get_angular_velocity(y->bodies[i]));
        speed = max_d(speed, length_of(cairn_body_get_linear_velocity(y->bodies[i])) + reach * spin);
    }
    return speed;
}

/// Steps until everything has been still for a second.
static void check_comes_to_rest(const yard *y, int step_limit) {
    int still_steps = 0;
    for (int step = 0; step < step_limit && still_steps < SECOND; step++) {
        run(y->world, 1);
        still_steps = greatest_speed(y) < STILL_SPEED ? still_steps + 1 : 0;
    }
    CHECK_EQUAL(still_steps, SECOND);
}

static reference_shape reference_in_yard(const yard *y, uint32_t index) {
    cairn_transform place = cairn_body_get_transform(y->bodies[index]);
    return place_reference(&y->shapes[index], (frame){position_sub(place.p, at(0, 0, 0)), place.q});
}

TEST("every solid kind dropped on a plane, a box or a disc comes to rest on its surface") {
    test_random random = {4};
    for (uint32_t i = 0; i < 180 * ROUNDS; i++) {
        test_context("drop %u: type %u", i, i % SOLID_TYPE_COUNT);
        yard y = open_yard(0.1f);
        add_floor(&y, i / SOLID_TYPE_COUNT);
        cairn_geometry shape = random_shape(&random, i % SOLID_TYPE_COUNT, i % 5 == 0 ? 0.3f : 1.0f);
        add_to_yard(&y, dynamic_at(0, 1.5, 0), random_turn(&random), shape);
        check_comes_to_rest(&y, STEP_LIMIT);
        reference_shape landed = reference_in_yard(&y, 1);
        CHECK_NEAR(reference_reach(&landed, (dvec3){0.0, -1.0, 0.0}), 0.0, 0.005);
        close_yard(&y);
    }
}

TEST("every two solid kinds dropped into a pit come to rest together") {
    enum { WALL_COUNT = 3 };
    test_random random = {5};
    uint32_t touching_count = 0;
    uint32_t drop_count = 4 * SOLID_TYPE_COUNT * SOLID_TYPE_COUNT * ROUNDS;
    for (uint32_t i = 0; i < drop_count; i++) {
        uint32_t types[2] = {i % SOLID_TYPE_COUNT, i / SOLID_TYPE_COUNT % SOLID_TYPE_COUNT};
        test_context("drop %u: types %u and %u", i, types[0], types[1]);
        yard y = open_yard(0.1f);
        for (uint32_t wall = 0; wall < WALL_COUNT; wall++) {
            quat turn = cairn_quat_from_axis_angle(UP, (float)wall * 120 * DEGREES);
            add_to_yard(&y, static_at(0, 0, 0), turn, plane_shape(xyz(0.6f, 0.8f, 0), 0.0f));
        }
        for (uint32_t j = 0; j < 2; j++) {
            cairn_geometry shape = random_shape(&random, types[j], 1.0f);
            add_to_yard(&y, dynamic_at(0, 2.0 + 2.5 * j, 0), random_turn(&random), shape);
        }
        check_comes_to_rest(&y, STEP_LIMIT);
        reference_shape lower = reference_in_yard(&y, WALL_COUNT);
        reference_shape upper = reference_in_yard(&y, WALL_COUNT + 1);
        double distance = reference_distance(&lower, &upper, NULL);
        CHECK_AT_LEAST(distance, -0.01);
        touching_count += distance < 0.005;
        close_yard(&y);
    }
    CHECK_AT_LEAST(touching_count, 0.5 * drop_count);
}

TEST("a cylinder rolls at 2 m/s for 10 s, neither slowing nor hopping") {
    for (uint32_t floor = 0; floor < 3; floor++) {
        test_context("floor %u", floor);
        yard y = open_yard(0.0f);
        add_floor(&y, floor);
        cairn_body_def def = dynamic_at(0, 0.5, 0);
        def.linear_velocity = xyz(2, 0, 0);
        def.angular_velocity = xyz(0, 0, -4);
        cairn_body_id drum = add_to_yard(&y, def, LYING_ALONG_Z, round_shape(CAIRN_SHAPE_CYLINDER, 0.5f, 0.5f));
        for (int step = 0; step < 10 * SECOND; step++) {
            run(y.world, 1);
            CHECK_NEAR(cairn_body_get_linear_velocity(drum).y, 0.0, 0.01);
        }
        CHECK_XYZ(cairn_body_get_linear_velocity(drum), 2.0, 0.0, 0.0, 0.02);
        close_yard(&y);
    }
}

TEST("a cylinder or a cone that lands askew on its end stops wobbling, with no rolling resistance") {
    test_random random = {6};
    for (uint32_t i = 0; i < 30 * ROUNDS; i++) {
        test_context("drop %u", i);
        yard y = open_yard(0.0f);
        add_floor(&y, i);
        float half_height = random_between(&random, 0.02f, 0.5f);
        cairn_geometry shape = round_shape(i % 2 ? CAIRN_SHAPE_CONE : CAIRN_SHAPE_CYLINDER, 0.5f, half_height);
        quat tilt = cairn_quat_from_axis_angle(random_direction(&random), 20 * DEGREES);
        cairn_body_id body = add_to_yard(&y, dynamic_at(0, 1, 0), tilt, shape);
        check_comes_to_rest(&y, 5 * SECOND);
        CHECK_NEAR(height_of(body), half_height, 0.002);
        close_yard(&y);
    }
}

TEST("cylinders stand end on end, flush or staggered, under a cone") {
    test_random random = {7};
    for (uint32_t i = 0; i < 12 * ROUNDS; i++) {
        test_context("stack %u", i);
        yard y = open_yard(0.0f);
        add_floor(&y, i);
        cairn_body_def def;
        for (uint32_t level = 0; level < 7; level++) {
            vec3 stagger = random_xyz(&random, 0.04f * (float)(i % 4));
            def = dynamic_at((double)stagger.x, 0.25 + 0.5 * level, (double)stagger.z);
            add_to_yard(&y, def, cairn_quat_from_axis_angle(UP, random_between(&random, 0.0f, 6.0f)),
                        round_shape(level == 6 ? CAIRN_SHAPE_CONE : CAIRN_SHAPE_CYLINDER, 0.5f, 0.25f));
        }
        check_comes_to_rest(&y, 3 * SECOND);
        check_comes_to_rest(&y, SECOND);
        CHECK_AT_MOST(distance_between(cairn_body_get_position(y.bodies[7]), def.position), 0.03);
        close_yard(&y);
    }
}

TEST("logs lie still in a pile between two walls") {
    yard y = open_yard(0.0f);
    add_floor(&y, 0);
    add_to_yard(&y, static_at(-1.5, 0, 0), QUAT_IDENTITY, plane_shape(xyz(1, 0, 0), 0.0f));
    add_to_yard(&y, static_at(1.5, 0, 0), QUAT_IDENTITY, plane_shape(xyz(-1, 0, 0), 0.0f));
    for (uint32_t i = 0; i < 5; i++) {
        cairn_body_def def = dynamic_at(0.5 * i - 1.0, i % 2 ? 1.4 : 0.5, 0.1 * i);
        add_to_yard(&y, def, LYING_ALONG_Z, round_shape(CAIRN_SHAPE_CYLINDER, 0.5f, 2.0f));
    }
    check_comes_to_rest(&y, 3 * SECOND);
    CHECK_XYZ(cairn_body_get_position(y.bodies[4]), -0.5, 0.5 + sqrt(0.75), 0.1, 0.005);
    close_yard(&y);
}

TEST("small cubes rest on a wide thin disc, and rise out of it, from its centre to its rim") {
    for (uint32_t i = 0; i <= 41; i++) {
        test_context("cube %u", i);
        yard y = open_yard(0.0f);
        add_to_yard(&y, static_at(0, -0.05, 0), QUAT_IDENTITY, round_shape(CAIRN_SHAPE_CYLINDER, 10.0f, 0.05f));
        quat turn = cairn_quat_from_axis_angle(UP, (float)i);
        vec3 place = quat_rotate(turn, xyz(9.95f * (float)(i >> 1) / 20, i % 2 ? -0.01f : 0.2f, 0));
        cairn_body_id cube = add_to_yard(&y, dynamic_at((double)place.x, (double)place.y, (double)place.z),
                                         QUAT_IDENTITY, cuboid_shape(CAIRN_SHAPE_BOX, vec3_splat(0.05f)));
        check_comes_to_rest(&y, 3 * SECOND);
        CHECK_XYZ(cairn_body_get_position(cube), place.x, 0.05, place.z, 0.005);
        close_yard(&y);
    }
}
