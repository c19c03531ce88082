// Manifolds of cylinders, cones and planes.
#include "collision/distance.h"
#include "geometry/convex.h"
#include "support/shape_pairs.h"

#define UP ((vec3){0.0f, 1.0f, 0.0f})

static manifold collide(cairn_geometry a, cairn_geometry b, frame b_in_a) {
    collision_cache cache = {0};
    manifold m;
    cn_collide(&a, &b, &b_in_a, SPECULATIVE_DISTANCE, &cache, &m);
    return m;
}

static double deepest_of(const manifold *m) {
    double deepest = DBL_MAX;
    for (uint32_t i = 0; i < m->point_count; i++) {
        deepest = min_d(deepest, (double)m->points[i].separation);
        for (uint32_t j = 0; j < i; j++) {
            CHECK(m->points[j].feature != m->points[i].feature);
        }
    }
    return deepest;
}

/// The reference's distance is only a lower bound. Points on both surfaces give the upper one.
static void check_pair(const shape_pair *pair, collision_cache *cache, double depth_kept) {
    manifold m;
    cn_collide(&pair->a, &pair->b, &pair->b_in_a, SPECULATIVE_DISTANCE, cache, &m);
    reference_shape a = place_reference(&pair->a, FRAME_IDENTITY);
    reference_shape b = place_reference(&pair->b, pair->b_in_a);
    double distance = reference_distance(&a, &b, NULL);
    float inner_radius = min_f(cn_convex_inner_radius(&pair->a), cn_convex_inner_radius(&pair->b));
    double allowance = 3.0 * (double)contact_tolerance(inner_radius) + pair->noise;
    if (m.point_count == 0) {
        closest_points closest = cn_closest_points(&pair->a, &pair->b, &pair->b_in_a, &(collision_cache){0});
        CHECK_BETWEEN(m.distance, (double)SPECULATIVE_DISTANCE - allowance, (double)closest.distance + pair->noise);
        return;
    }

    CHECK_NEAR(vec3_length(m.normal), 1.0, 1e-5);
    CHECK_AT_LEAST(m.clearance, 0.0);
    double gap = reference_gap(&a, &b, dvec3_from(m.normal));
    double search_slack = 1e-3 * max_d(-distance, 0.0);
    CHECK_AT_LEAST(gap, (distance < allowance ? min_d(distance, -depth_kept) : distance) - allowance - search_slack);
    CHECK_NEAR(deepest_of(&m), gap, allowance + search_slack);
    for (uint32_t i = 0; i < m.point_count; i++) {
        double separation = (double)m.points[i].separation;
        dvec3 point = dvec3_from(m.points[i].point);
        dvec3 half_gap = dvec3_scale(dvec3_from(m.normal), 0.5 * separation);
        double slack = allowance + 0.05 * fabs(separation) + (separation - gap);
        CHECK_AT_MOST(separation, SPECULATIVE_DISTANCE);
        CHECK_NEAR(reference_point_distance(&a, dvec3_sub(point, half_gap)), 0.0, slack);
        CHECK_NEAR(reference_point_distance(&b, dvec3_add(point, half_gap)), 0.0, slack);
    }
}

/// A cylinder or a cone with each solid kind and a triangle, in each order.
static shape_pair nth_pair(test_random *random, uint32_t index) {
    cairn_shape_type round = index % 2 ? CAIRN_SHAPE_CONE : CAIRN_SHAPE_CYLINDER;
    uint32_t kind = index / 4 % (SOLID_TYPE_COUNT + 1);
    cairn_shape_type other = kind == SOLID_TYPE_COUNT ? CAIRN_SHAPE_TRIANGLE : (cairn_shape_type)kind;
    shape_pair pair = index / 2 % 2 ? random_pair(random, round, other) : random_pair(random, other, round);
    test_context("trial %u: types %d and %d, size %g", index, pair.a.type, pair.b.type, (double)pair.size);
    return pair;
}

TEST("round shapes anywhere, from deep overlap to far apart, have the right manifold") {
    test_random random = {1};
    for (uint32_t i = 0; i < 2000 * ROUNDS && !test_has_failed(); i++) {
        shape_pair pair = nth_pair(&random, i);
        check_pair(&pair, &(collision_cache){0}, 0.0);
        release_pair(&pair);
    }
}

TEST("round shapes that barely touch have the right manifold, and again from any cache") {
    test_random random = {2};
    for (uint32_t i = 0; i < 2000 * ROUNDS && !test_has_failed(); i++) {
        shape_pair pair = nth_pair(&random, i);
        bring_pair_to(&pair, i % 5 == 0 ? 0.0f : random_between(&random, -0.005f, 0.025f));
        collision_cache cache = {0};
        check_pair(&pair, &cache, 0.0);
        pair.b_in_a.p = vec3_add(pair.b_in_a.p, random_xyz(&random, 0.002f));
        cache.words[0] = i % 3 == 0 ? (uint32_t)random_bits(&random) >> random_below(&random, 32) : cache.words[0];
        check_pair(&pair, &cache, (double)SPECULATIVE_DISTANCE);
        release_pair(&pair);
    }
}

TEST("a plane touches every solid kind at its lowest, along the plane's own normal") {
    test_random random = {3};
    for (uint32_t i = 0; i < 1200 * ROUNDS && !test_has_failed(); i++) {
        test_context("trial %u", i);
        shape_pair pair = random_pair(&random, CAIRN_SHAPE_SPHERE, i % SOLID_TYPE_COUNT);
        vec3 normal = random_below(&random, 2) ? UP : random_direction(&random);
        reference_shape b = place_reference(&pair.b, pair.b_in_a);
        double gap = (double)random_between(&random, -0.03f, 0.03f);
        cairn_geometry ground =
            plane_shape(normal, (float)(-reference_reach(&b, dvec3_from(vec3_negate(normal))) - gap));
        manifold m = collide(ground, pair.b, pair.b_in_a);
        CHECK_NEAR(m.point_count > 0 ? deepest_of(&m) : (double)m.distance, gap, 1e-4 + pair.noise);
        CHECK(m.point_count > 0 || gap > (double)SPECULATIVE_DISTANCE - 1e-4 - pair.noise);
        for (uint32_t j = 0; j < m.point_count; j++) {
            CHECK_VEC3_NEAR(m.normal, normal, 2e-7);
            vec3 on_b = vec3_add_scaled(m.points[j].point, normal, 0.5f * m.points[j].separation);
            CHECK_NEAR(vec3_dot(on_b, normal) - ground.plane.offset, m.points[j].separation, pair.noise);
            CHECK_AT_MOST(reference_point_distance(&b, dvec3_from(on_b)), pair.noise);
        }
        release_pair(&pair);
    }
}

enum { GROUND_COUNT = 5 };

/// Each kind of ground whose top is at y = 0.
static cairn_geometry nth_ground(uint32_t index) {
    vec3 below = {0.0f, -1.0f, 0.0f};
    const cairn_geometry grounds[GROUND_COUNT] = {
        plane_shape(UP, 0.0f),
        {CAIRN_SHAPE_BOX, .box = {{50.0f, 1.0f, 50.0f}, below, QUAT_IDENTITY}},
        {CAIRN_SHAPE_CYLINDER, .cylinder = {below, QUAT_IDENTITY, 50.0f, 1.0f}},
        {CAIRN_SHAPE_TRIANGLE, .triangle = {{{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}}},
        {CAIRN_SHAPE_TRIANGLE, .triangle = {{{-50, 0, -50}, {50, 0, -50}, {0, 0, 50}}}},
    };
    return grounds[index % GROUND_COUNT];
}

TEST("a cylinder on its side touches any ground exactly under the ends of its axis") {
    for (uint32_t i = 0; i < 40 * GROUND_COUNT; i++) {
        test_context("pose %u", i);
        quat lying = quat_mul(turn_about_z(0.37f * (float)i), cairn_quat_from_axis_angle(xyz(1, 0, 0), 90 * DEGREES));
        manifold m =
            collide(nth_ground(i), round_shape(CAIRN_SHAPE_CYLINDER, 0.5f, 1.0f), (frame){{3, 0.499f, 0}, lying});
        CHECK_EQUAL(m.point_count, 2);
        CHECK_VEC3_NEAR(m.normal, UP, 0.0);
        for (uint32_t j = 0; j < m.point_count; j++) {
            CHECK_XYZ(vec3_abs(m.points[j].point), 3.0, 0.0005, 1.0, 1e-6);
        }
    }
}

TEST("a cylinder or a cone stands on four points of its rim, which keep their names as a tilt wanders") {
    for (uint32_t i = 0; i < 2 * GROUND_COUNT; i++) {
        cairn_geometry shape = round_shape(i % 2 ? CAIRN_SHAPE_CONE : CAIRN_SHAPE_CYLINDER, 0.5f, 1.0f);
        manifold level = collide(nth_ground(i), shape, (frame){UP, QUAT_IDENTITY});
        CHECK_EQUAL(level.point_count, 4);
        for (int degrees = 0; degrees < 360; degrees += 7) {
            test_context("ground %u, tilted towards %d degrees", i, degrees);
            vec3 hinge = quat_rotate(cairn_quat_from_axis_angle(UP, (float)degrees * DEGREES), xyz(1, 0, 0));
            manifold m = collide(nth_ground(i), shape, (frame){UP, cairn_quat_from_axis_angle(hinge, 0.01f)});
            CHECK_NEAR(deepest_of(&m), 1.0 - cos(0.01) - 0.5 * sin(0.01), 1e-6);
            uint32_t matches = 0;
            for (uint32_t j = 0; j < m.point_count * level.point_count; j++) {
                const manifold_point *now = &m.points[j / level.point_count];
                const manifold_point *before = &level.points[j % level.point_count];
                matches += now->feature == before->feature && vec3_length(vec3_sub(now->point, before->point)) < 0.4f;
            }
            CHECK_EQUAL(matches, 4);
        }
    }
}

TEST("ends that overlap in part touch at the four corners of their lens") {
    cairn_geometry drum = round_shape(CAIRN_SHAPE_CYLINDER, 0.5f, 0.5f);
    manifold m = collide(drum, drum, (frame){{0.48f, 1.0f, 0.64f}, QUAT_IDENTITY});
    CHECK_EQUAL(m.point_count, 4);
    for (uint32_t i = 0; i < m.point_count; i++) {
        vec3 offset = vec3_sub(m.points[i].point, xyz(0.24f, 0.5f, 0.32f));
        CHECK_NEAR(fabsf(vec3_dot(offset, xyz(0.6f, 0, 0.8f))) / 0.1f +
                       fabsf(vec3_dot(offset, xyz(0.8f, 0, -0.6f))) / 0.3f,
                   1.0, 1e-4);
    }
}

TEST("cylinders side by side touch at both ends of the length that they share") {
    cairn_geometry drum = round_shape(CAIRN_SHAPE_CYLINDER, 0.5f, 0.5f);
    manifold m = collide(drum, drum, (frame){{0.6f, 0.25f, 0.8f}, QUAT_IDENTITY});
    CHECK_EQUAL(m.point_count, 2);
    CHECK_XYZ(m.normal, 0.6, 0.0, 0.8, 1e-6);
    CHECK_XYZ(m.points[0].point, 0.3, -0.25, 0.4, 1e-6);
    CHECK_XYZ(m.points[1].point, 0.3, 0.5, 0.4, 1e-6);
}

TEST("a small cube sunk in a wide thin disc is pushed straight up, from the centre to the rim") {
    cairn_geometry disc = round_shape(CAIRN_SHAPE_CYLINDER, 10.0f, 0.05f);
    for (uint32_t i = 0; i <= 100; i++) {
        test_context("place %u", i);
        vec3 place = quat_rotate(cairn_quat_from_axis_angle(UP, (float)i), xyz(0.0995f * (float)i, 0.04f, 0));
        manifold m = collide(disc, cuboid_shape(CAIRN_SHAPE_BOX, vec3_splat(0.05f)), (frame){place, QUAT_IDENTITY});
        CHECK_EQUAL(m.point_count, 4);
        CHECK_VEC3_NEAR(m.normal, UP, 0.0);
        CHECK_NEAR(deepest_of(&m), -0.06, 1e-6);
    }
}
