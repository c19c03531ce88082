// Closest points, against the brute-force distance.
#include "collision/distance.h"
#include "support/convex_reference.h"

static void check_closest(const cairn_geometry *a, const cairn_geometry *b, frame b_in_a, collision_cache *cache,
                          float size) {
    closest_points found = cn_closest_points(a, b, &b_in_a, cache);
    reference_shape placed_a = place_reference(a, FRAME_IDENTITY);
    reference_shape placed_b = place_reference(b, b_in_a);
    double distance = reference_distance(&placed_a, &placed_b, NULL);
    double radii = placed_a.radius + placed_b.radius;
    double tolerance = 4e-6 * (double)size;
    CHECK_NEAR(found.distance, max_d(distance, -radii), tolerance);
    if (distance < -radii - tolerance) {
        CHECK(vec3_is_zero(found.normal));
    } else if (distance > -radii + tolerance) {
        CHECK_NEAR(vec3_length(found.normal), 1.0, 1e-6);
        CHECK_NEAR(reference_gap(&placed_a, &placed_b, dvec3_from(found.normal)), distance, 10.0 * tolerance);
        CHECK_NEAR(reference_point_distance(&placed_a, dvec3_from(found.point_a)), 0.0, tolerance);
        CHECK_NEAR(reference_point_distance(&placed_b, dvec3_from(found.point_b)), 0.0, tolerance);
        CHECK_VEC3_NEAR(found.point_b, vec3_add_scaled(found.point_a, found.normal, found.distance), tolerance);
    }
}

TEST("the closest points of any two shapes are right, from a cold cache or a stale one") {
    static const float sizes[] = {0.01f, 1.0f, 1.0f, 100.0f};
    test_random random = {1};
    collision_cache cache = {0};
    for (uint32_t i = 0; i < 4000 * ROUNDS && !test_has_failed(); i++) {
        test_context("trial %u", i);
        float size_a = sizes[random_below(&random, COUNT_OF(sizes))];
        float size_b = sizes[random_below(&random, COUNT_OF(sizes))];
        cairn_geometry a = random_shape(&random, i % SHAPE_TYPE_COUNT, size_a);
        cairn_geometry b = random_shape(&random, i / SHAPE_TYPE_COUNT % SHAPE_TYPE_COUNT, size_b);
        frame b_in_a = {random_xyz(&random, max_f(size_a, size_b)), QUAT_IDENTITY};
        b_in_a.q = i % 3 == 0 ? QUAT_IDENTITY : random_turn(&random);
        cache = i % 5 == 0 ? (collision_cache){0} : cache;
        check_closest(&a, &b, b_in_a, &cache, max_f(size_a, size_b));
        release_shape(&a);
        release_shape(&b);
    }
}

TEST("advancing by the distance each time brings two shapes together and never through") {
    test_random random = {2};
    for (uint32_t i = 0; i < 160 * ROUNDS && !test_has_failed(); i++) {
        test_context("trial %u", i);
        cairn_geometry a = random_shape(&random, i % SHAPE_TYPE_COUNT, 1.0f);
        cairn_geometry b = random_shape(&random, i / SHAPE_TYPE_COUNT % SHAPE_TYPE_COUNT, 1.0f);
        frame b_in_a = {vec3_scale(random_direction(&random), 3.0f), QUAT_IDENTITY};
        b_in_a.q = i % 3 == 0 ? QUAT_IDENTITY : random_turn(&random);
        collision_cache cache = {0};
        for (int step = 0; step < 7; step++) {
            closest_points found = cn_closest_points(&a, &b, &b_in_a, &cache);
            b_in_a.p = vec3_add_scaled(b_in_a.p, found.normal, -0.9f * found.distance);
            check_closest(&a, &b, b_in_a, &cache, 1.0f);
        }
        CHECK_NEAR(cn_closest_points(&a, &b, &b_in_a, &cache).distance, 0.0, 2e-6);
        release_shape(&a);
        release_shape(&b);
    }
}

TEST("a small cube just over a huge box has that box's normal") {
    cairn_geometry ground = cuboid_shape(CAIRN_SHAPE_BOX, (vec3){1e4f, 0.5f, 1e4f});
    cairn_geometry cube = cuboid_shape(CAIRN_SHAPE_BOX, vec3_splat(0.05f));
    collision_cache cache = {0};
    closest_points found = cn_closest_points(&ground, &cube, &(frame){{300, 0.551f, 300}, QUAT_IDENTITY}, &cache);
    CHECK_NEAR(found.distance, 0.001, 1e-6);
    CHECK_XYZ(found.normal, 0, 1, 0, 1e-6);
}
