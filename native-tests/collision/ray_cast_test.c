// Rays against one shape, checked by the brute-force distance of points along them.
#include "collision/ray.h"
#include "geometry/convex.h"
#include "support/convex_reference.h"

static double distance_along(const reference_shape *shape, vec3 origin, vec3 translation, double fraction) {
    return reference_point_distance(shape, dvec3_add_scaled(dvec3_from(origin), dvec3_from(translation), fraction));
}

static void check_ray(const cairn_geometry *geometry, vec3 origin, vec3 translation) {
    reference_shape shape = place_reference(geometry, FRAME_IDENTITY);
    reference_shape line = {.vertex_count = 2, .edge_count = 1, .edges = {{0, 1}}};
    line.vertices[0] = dvec3_from(origin);
    line.vertices[1] = dvec3_add(dvec3_from(origin), dvec3_from(translation));
    const double tolerance = 5e-5;
    double start_distance = distance_along(&shape, origin, translation, 0.0);

    ray_hit hit;
    if (!cn_cast_ray(geometry, origin, translation, &hit)) {
        CHECK(start_distance < tolerance || reference_distance(&shape, &line, NULL) > -tolerance);
        return;
    }
    CHECK_AT_LEAST(start_distance, -tolerance);
    CHECK_BETWEEN(hit.fraction, 0.0, 1.0);
    CHECK_NEAR(vec3_length(hit.normal), 1.0, 1e-5);
    CHECK_AT_MOST(vec3_dot(hit.normal, translation), 0.0);

    // The point is on the surface, and the whole shape is behind it, to within the rounding of the fraction.
    double slack = tolerance + (double)(FLT_EPSILON * vec3_length(translation));
    dvec3 point = dvec3_add_scaled(dvec3_from(origin), dvec3_from(translation), (double)hit.fraction);
    CHECK_NEAR(reference_point_distance(&shape, point), 0.0, slack);
    CHECK_NEAR(reference_reach(&shape, dvec3_from(hit.normal)), dvec3_dot(point, dvec3_from(hit.normal)), slack);
}

TEST("rays from near and from 100 km hit and miss as they should") {
    static const float ranges[] = {0.5f, 2.0f, 2.0f, 1e3f, 1e5f};
    test_random random = {1};
    for (uint32_t i = 0; i < 10000 * ROUNDS && !test_has_failed(); i++) {
        test_context("ray %u", i);
        cairn_geometry shape = random_shape(&random, i % SHAPE_TYPE_COUNT, 1.0f);
        vec3 target = random_xyz(&random, 0.5f);
        vec3 direction = i % 7 == 0 ? (vec3){0, 1, 0} : random_direction(&random);
        float range = ranges[i % COUNT_OF(ranges)];
        vec3 translation = vec3_scale(direction, range * random_between(&random, 0.7f, 2.0f));
        check_ray(&shape, vec3_add_scaled(target, direction, -range), translation);
        release_shape(&shape);
    }
}

TEST("a ray from inside, or of no length, misses every shape") {
    test_random random = {2};
    for (uint32_t i = 0; i < 100; i++) {
        cairn_geometry shape = random_shape(&random, i % SHAPE_TYPE_COUNT, 1.0f);
        ray_hit hit;
        CHECK(!cn_cast_ray(&shape, cn_convex_centroid(&shape), vec3_scale(random_direction(&random), 5.0f), &hit));
        CHECK(!cn_cast_ray(&shape, random_xyz(&random, 1.0f), VEC3_ZERO, &hit));
        release_shape(&shape);
    }
}

TEST("a ray from the very surface hits at once going in, and misses going out") {
    cairn_geometry shapes[] = {sphere_shape(1.0f), capsule_shape((vec3){-1, 0, 0}, (vec3){1, 0, 0}, 1.0f),
                               cuboid_shape(CAIRN_SHAPE_BOX, vec3_splat(1.0f)),
                               cuboid_shape(CAIRN_SHAPE_HULL, vec3_splat(1.0f))};
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        ray_hit hit;
        CHECK(!cn_cast_ray(&shapes[i], (vec3){0, 1, 0}, (vec3){0, 1, 0}, &hit));
        if (CHECK(cn_cast_ray(&shapes[i], (vec3){0, 1, 0}, (vec3){0, -1, 0}, &hit))) {
            CHECK_NEAR(hit.fraction, 0.0, 0.0);
            CHECK_XYZ(hit.normal, 0, 1, 0, 0.0);
        }
        release_shape(&shapes[i]);
    }
}
