// Manifolds at work: whatever falls on a level top must come to rest on it, without rocking for ever.
#include "support/convex_reference.h"

enum { STEP_LIMIT = 20 * 60 };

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
