// Measures of cylinders and cones, and the extents and shadows of every convex kind.
#include "collision/ray.h"
#include "geometry/convex.h"
#include "geometry/inertia.h"
#include "support/convex_reference.h"

static cairn_geometry nth_round(test_random *random, uint32_t index) {
    test_context("shape %u", index);
    return random_shape(random, index % 2 ? CAIRN_SHAPE_CONE : CAIRN_SHAPE_CYLINDER, 1.0f);
}

TEST("a cylinder or a cone has the mass of a stack of thin discs") {
    enum { DISC_COUNT = 400 };
    test_random random = {1};
    for (uint32_t i = 0; i < 20; i++) {
        cairn_geometry shape = nth_round(&random, i);
        cairn_cylinder round = shape.cylinder;
        cairn_mass_data found = cn_convex_mass(&shape, 1.0f);
        mat3 axes = mat3_from_quat(round.rotation);
        float mass = 0.0f;
        vec3 moment = VEC3_ZERO;
        mat3 inertia = {0};
        for (uint32_t disc = 0; disc < DISC_COUNT; disc++) {
            float rise = ((float)disc + 0.5f) / DISC_COUNT;
            float radius = round.radius * (shape.type == CAIRN_SHAPE_CONE ? 1.0f - rise : 1.0f);
            float share = CAIRN_PI * radius * radius * 2.0f * round.half_height / DISC_COUNT;
            vec3 center = vec3_add_scaled(round.center, axes.y, (2.0f * rise - 1.0f) * round.half_height);
            mass += share;
            moment = vec3_add_scaled(moment, center, share);
            mat3 own = mat3_diagonal(vec3_scale(xyz(0.25f, 0.5f, 0.25f), share * radius * radius));
            inertia = mat3_add(inertia, mat3_mul(mat3_mul(axes, own), mat3_transpose(axes)));
            inertia = mat3_add(inertia, cn_point_inertia(share, vec3_sub(center, found.center)));
        }
        CHECK_NEAR(found.mass, mass, 1e-4f * mass);
        CHECK_VEC3_NEAR(found.center, vec3_scale(moment, 1.0f / mass), 1e-4);
        CHECK_VEC3_NEAR(found.inertia.x, inertia.x, 1e-5f * mass);
        CHECK_VEC3_NEAR(found.inertia.y, inertia.y, 1e-5f * mass);
        CHECK_VEC3_NEAR(found.inertia.z, inertia.z, 1e-5f * mass);
    }
}

TEST("the inner radius and the reach of a cylinder or a cone just meet its surface") {
    test_random random = {2};
    for (uint32_t i = 0; i < 40; i++) {
        cairn_geometry shape = nth_round(&random, i);
        reference_shape reference = place_reference(&shape, FRAME_IDENTITY);
        dvec3 centroid = dvec3_from(cn_convex_centroid(&shape));
        CHECK_NEAR(cn_convex_inner_radius(&shape), -reference_point_distance(&reference, centroid), 1e-6);
        CHECK_NEAR(cn_convex_rolling_radius(&shape), shape.cylinder.radius, 0.0);

        vec3 point = random_xyz(&random, 1.0f);
        double reach = 0.0;
        for (uint32_t j = 0; j < 5000; j++) {
            dvec3 direction = dvec3_from(random_direction(&random));
            reach = max_d(reach, reference_reach(&reference, direction) - dvec3_dot(direction, dvec3_from(point)));
        }
        CHECK_BETWEEN(cn_convex_core_reach(&shape, point), reach - 1e-6, 1.005 * reach);
    }
}

TEST("every convex kind has the extents and the bounds of its reference") {
    test_random random = {3};
    for (uint32_t i = 0; i < 400; i++) {
        uint32_t kind = i % (SOLID_TYPE_COUNT + 2);
        test_context("shape %u", i);
        cairn_geometry shape =
            random_shape(&random, kind < SOLID_TYPE_COUNT ? kind : CAIRN_SHAPE_PROXY + kind % 2, 1.0f);
        quat rotation = random_turn(&random);
        reference_shape turned = place_reference(&shape, (frame){VEC3_ZERO, rotation});
        bounds box = cn_convex_bounds(&shape, rotation);
        for (uint32_t axis = 0; axis < 3; axis++) {
            vec3 direction = xyz(axis == 0, axis == 1, axis == 2);
            double reach = reference_reach(&turned, dvec3_from(direction));
            CHECK_NEAR(cn_convex_extent(&shape, quat_unrotate(rotation, direction)), reach, 2e-6);
            CHECK_NEAR(vec3_component(box.upper, axis), reach, 2e-6);
            CHECK_NEAR(vec3_component(box.lower, axis), -reference_reach(&turned, dvec3_from(vec3_negate(direction))),
                       2e-6);
        }
        release_shape(&shape);
    }
    cairn_geometry ground = plane_shape(xyz(0, 1, 0), 2.0f);
    CHECK_NEAR(cn_convex_extent(&ground, xyz(0, 1, 0)), 2.0, 0.0);
    CHECK_NEAR(cn_convex_extent(&ground, xyz(0.6f, 0.8f, 0)), FLT_MAX, 0.0);
}

TEST("a shape's shadow is the area of the rays that it stops") {
    enum { SIDE = 150 };
    test_random random = {4};
    for (uint32_t i = 0; i < 6 * SOLID_TYPE_COUNT; i++) {
        test_context("shape %u", i);
        cairn_geometry shape = random_shape(&random, i % SOLID_TYPE_COUNT, 1.0f);
        mat3 axes = mat3_from_quat(random_turn(&random));
        vec3 center = cn_convex_centroid(&shape);
        float reach = cn_convex_core_reach(&shape, center) + cn_convex_rounding(&shape);
        float cell = 2.0f * reach / SIDE;
        float area = 0.0f;
        for (uint32_t row = 0; row < SIDE; row++) {
            for (uint32_t column = 0; column < SIDE; column++) {
                vec3 start = {((float)column + 0.5f) * cell - reach, ((float)row + 0.5f) * cell - reach, -2.0f * reach};
                vec3 origin = vec3_add(center, mat3_apply(axes, start));
                ray_hit hit;
                area += cn_cast_ray(&shape, origin, vec3_scale(axes.z, 4.0f * reach), &hit) ? cell * cell : 0.0f;
            }
        }
        CHECK_NEAR(cn_convex_projected_area(&shape, axes.z), area, 0.01f * reach * reach);
        release_shape(&shape);
    }
}
