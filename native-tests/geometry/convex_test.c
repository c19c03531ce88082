// Mass, bounds, reach and principal axes, against numerical integration and plain searches.
#include "geometry/convex.h"
#include "geometry/inertia.h"
#include "geometry/validate.h"
#include "support/convex_reference.h"

static void check_tensor(mat3 actual, mat3 expected, double tolerance) {
    CHECK_VEC3_NEAR(actual.x, expected.x, tolerance);
    CHECK_VEC3_NEAR(actual.y, expected.y, tolerance);
    CHECK_VEC3_NEAR(actual.z, expected.z, tolerance);
}

/// The planes that bound a polytope, two for each normal, or none for a rounded shape.
typedef struct slabs {
    double lowest[MAX_POLYTOPE_FACES], highest[MAX_POLYTOPE_FACES];
} slabs;

static bool contains(const reference_shape *shape, const slabs *limits, dvec3 point) {
    for (uint32_t i = 0; i < shape->face_count; i++) {
        double height = dvec3_dot(shape->normals[i], point);
        if (height < limits->lowest[i] || height > limits->highest[i]) {
            return false;
        }
    }
    return shape->face_count > 0 || reference_point_distance(shape, point) < 0.0;
}

/// Sums over a low-discrepancy sequence of points in the shape's bounds.
static cairn_mass_data integrate_mass(const cairn_geometry *geometry, float density) {
    enum { SAMPLE_COUNT = 100000 };
    static const dvec3 stride = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    reference_shape shape = place_reference(geometry, FRAME_IDENTITY);
    slabs limits = {0};
    for (uint32_t i = 0; i < shape.face_count; i++) {
        limits.lowest[i] = -reference_reach(&shape, dvec3_scale(shape.normals[i], -1.0));
        limits.highest[i] = reference_reach(&shape, shape.normals[i]);
    }
    bounds box = cn_convex_bounds(geometry, QUAT_IDENTITY);
    vec3 size = vec3_sub(box.upper, box.lower);

    float count = 0.0f;
    vec3 sum = VEC3_ZERO;
    mat3 inertia = {0};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        dvec3 unit = {fmod(i * stride.x, 1.0), fmod(i * stride.y, 1.0), fmod(i * stride.z, 1.0)};
        vec3 point = vec3_add(box.lower, vec3_mul(size, dvec3_narrow(unit)));
        if (contains(&shape, &limits, dvec3_from(point))) {
            count += 1.0f;
            sum = vec3_add(sum, point);
            inertia = mat3_add(inertia, cn_point_inertia(1.0f, point));
        }
    }
    vec3 center = vec3_scale(sum, 1.0f / count);
    float sample_mass = density * size.x * size.y * size.z / SAMPLE_COUNT;
    inertia = mat3_add(inertia, cn_point_inertia(-count, center));
    return (cairn_mass_data){count * sample_mass, center, mat3_scale(inertia, sample_mass)};
}

TEST("a point mass has the inertia m (r.r - r r)") {
    check_tensor(cn_point_inertia(2.0f, (vec3){1, 2, 3}), (mat3){{26, -4, -6}, {-4, 20, -12}, {-6, -12, 10}}, 0.0);
}

TEST("every shape has the mass, centre and inertia that integration gives") {
    test_random random = {1};
    for (uint32_t i = 0; i < 24; i++) {
        test_context("shape %u", i);
        cairn_geometry shape = random_shape(&random, i % SHAPE_TYPE_COUNT, 2.0f);
        cairn_mass_data mass = cn_convex_mass(&shape, 700.0f);
        cairn_mass_data expected = integrate_mass(&shape, 700.0f);
        CHECK_NEAR(mass.mass / expected.mass, 1.0, 0.01);
        CHECK_VEC3_NEAR(mass.center, expected.center, 0.005);
        check_tensor(mass.inertia, expected.inertia, 0.005f * (mass.inertia.x.x + mass.inertia.y.y + mass.inertia.z.z));
        release_shape(&shape);
    }
}

TEST("a 0.4 x 10 x 3 solid of 0.5 kg has the textbook inertia, as a box or as a hull far from its origin") {
    cairn_geometry shapes[] = {
        cuboid_shape(CAIRN_SHAPE_BOX, (vec3){0.2f, 5.0f, 1.5f}),
        {.type = CAIRN_SHAPE_HULL, .hull = cairn_make_offset_box_hull(0.2f, 5.0f, 1.5f, (vec3){0, 1e5f, 1e5f})},
    };
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        cairn_mass_data mass = cn_convex_mass(&shapes[i], 0.5f / 12.0f);
        CHECK_NEAR(mass.mass, 0.5, 1e-6);
        check_tensor(mass.inertia, mat3_diagonal((vec3){109.0f / 24, 9.16f / 24, 100.16f / 24}), 1e-5);
        release_shape(&shapes[i]);
    }
}

TEST("a capsule of no length is a sphere") {
    cairn_geometry capsule = capsule_shape(VEC3_ZERO, VEC3_ZERO, 0.5f);
    cairn_mass_data mass = cn_convex_mass(&capsule, 6.0f);
    CHECK_NEAR(mass.mass, CAIRN_PI, 1e-6);
    check_tensor(mass.inertia, mat3_diagonal(vec3_splat(0.1f * CAIRN_PI)), 1e-6);
}

TEST("bounds, inner radius and reach are tight") {
    test_random random = {2};
    for (uint32_t i = 0; i < 400 && !test_has_failed(); i++) {
        cairn_geometry shape = random_shape(&random, i % SHAPE_TYPE_COUNT, 1.0f);
        quat rotation = random_turn(&random);
        reference_shape turned = place_reference(&shape, (frame){VEC3_ZERO, rotation});
        bounds box = cn_convex_bounds(&shape, rotation);
        for (uint32_t axis = 0; axis < 3; axis++) {
            dvec3 direction = {axis == 0, axis == 1, axis == 2};
            CHECK_NEAR(vec3_component(box.upper, axis), reference_reach(&turned, direction), 2e-6);
            CHECK_NEAR(vec3_component(box.lower, axis), -reference_reach(&turned, dvec3_scale(direction, -1.0)), 2e-6);
        }

        reference_shape plain = place_reference(&shape, FRAME_IDENTITY);
        double depth = -reference_point_distance(&plain, dvec3_from(cn_convex_centroid(&shape)));
        CHECK_NEAR(cn_convex_inner_radius(&shape), depth, 2e-6);
        CHECK_NEAR(cn_convex_rounding(&shape), plain.radius, 0.0);
        vec3 point = random_xyz(&random, 1.0f);
        double reach = 0.0;
        for (uint32_t j = 0; j < plain.vertex_count; j++) {
            reach = max_d(reach, dvec3_length(dvec3_sub(plain.vertices[j], dvec3_from(point))));
        }
        CHECK_NEAR(cn_convex_core_reach(&shape, point), reach, 2e-6);
        release_shape(&shape);
    }
}

static mat3 tensor_of(principal_axes axes) {
    mat3 rotation = mat3_from_quat(axes.rotation);
    return mat3_mul(mat3_mul(rotation, mat3_diagonal(axes.moments)), mat3_transpose(rotation));
}

TEST("principal axes rebuild their tensor, at any scale and with equal moments") {
    static const float scales[] = {1e-30f, 1.0f, 1e30f};
    test_random random = {3};
    for (uint32_t i = 0; i < 3000 && !test_has_failed(); i++) {
        vec3 moments = vec3_abs(random_xyz(&random, 1.0f));
        moments.y = i % 4 < 2 ? moments.x : moments.y;
        moments.z = i % 4 == 0 ? moments.x : moments.z;
        mat3 tensor = tensor_of((principal_axes){moments, random_turn(&random)});
        principal_axes found = cn_principal_axes(mat3_scale(tensor, scales[i % 3]));
        found.moments = vec3_scale(found.moments, 1.0f / scales[i % 3]);
        CHECK_NEAR(quat_dot(found.rotation, found.rotation), 1.0, 5e-7);
        check_tensor(tensor_of(found), tensor, 2e-6);
    }
}

TEST("a diagonal tensor keeps its moments and the identity") {
    principal_axes found = cn_principal_axes(mat3_diagonal((vec3){3.0f, 0.0f, 7.0f}));
    CHECK_XYZ(found.moments, 3, 0, 7, 0.0);
    CHECK(vec3_is_zero(quat_vector(found.rotation)) && found.rotation.w == 1.0f);
}

static void check_invalid(cairn_geometry geometry, const char *words) {
    CHECK_EQUAL(cn_validate_geometry(&geometry), CAIRN_ERROR_INVALID_ARGUMENT);
    CHECK_CONTAINS(cairn_last_error().message, words);
}

TEST("bad geometry is refused by name") {
    check_invalid(sphere_shape(-1.0f), "radius must be greater than 0, got -1");
    check_invalid(sphere_shape(NAN), "radius must be finite");
    check_invalid(sphere_shape(1e-5f), "radius must be from 0.0001 to 1e+06 m, got 1e-05");
    check_invalid(capsule_shape(VEC3_ZERO, (vec3){0, INFINITY, 0}, 1.0f), "center2 must be finite");
    check_invalid(cuboid_shape(CAIRN_SHAPE_BOX, (vec3){1, 1, 0}), "half_extents.z must be greater than 0, got 0");
    check_invalid((cairn_geometry){.type = CAIRN_SHAPE_BOX, .box = {.half_extents = {1, 1, 1}}}, "zero quaternion");
    check_invalid((cairn_geometry){.type = CAIRN_SHAPE_HULL, .hull = NULL}, "hull must not be null");
    check_invalid((cairn_geometry){.type = 99}, "type must be a cairn_shape_type, got 99");
}

TEST("a rotation of any length is normalised once, and then left alone") {
    static const float scales[] = {1e-42f, 1e-20f, 0.999f, 1.0f, 1e20f, 3e38f};
    test_random random = {4};
    for (uint32_t i = 0; i < 6000; i++) {
        quat unit = random_turn(&random);
        float scale = scales[i % COUNT_OF(scales)];
        quat q = {unit.x * scale, unit.y * scale, unit.z * scale, unit.w * scale};
        CHECK_OK(cn_validate_rotation(&q, "q"));
        CHECK_NEAR(quat_dot(q, unit), 1.0, 1e-5);
        quat again = q;
        CHECK_OK(cn_validate_rotation(&again, "q"));
        CHECK(again.x == q.x && again.y == q.y && again.z == q.z && again.w == q.w);
    }
    CHECK_REFUSED(cn_validate_rotation(&(quat){0, NAN, 0, 1}, "q"), CAIRN_ERROR_INVALID_ARGUMENT, "q must be finite");
}
