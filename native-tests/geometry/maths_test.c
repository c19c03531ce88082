// The public trigonometry and rotations, against the C library's double precision.
#include "support/convex_reference.h"
#include "support/scene.h"

#include <fenv.h>

enum { SAMPLE_COUNT = 200000 };

/// The error in units of the last place of a float.
static double ulps(float actual, double expected) {
    float size = fabsf((float)expected);
    return fabs((double)actual - expected) / (double)(nextafterf(size, INFINITY) - size);
}

/// A number of either sign, with its exponent spread evenly over a range.
static float random_magnitude(test_random *random, int lowest_exponent, int highest_exponent) {
    float fraction = random_between(random, -1.0f, 1.0f);
    return ldexpf(fraction,
                  lowest_exponent + (int)random_below(random, (uint32_t)(highest_exponent - lowest_exponent + 1)));
}

TEST("sine and cosine are within an ulp up to a million radians, next to their zeros too") {
    test_random random = {1};
    for (int i = 0; i < SAMPLE_COUNT && !test_has_failed(); i++) {
        float angle = i % 2 ? random_magnitude(&random, -20, 20) : (float)(1.5 * i * acos(-1.0));
        CHECK_AT_MOST(ulps(cairn_sin(angle), sin((double)angle)), 1.0);
        CHECK_AT_MOST(ulps(cairn_cos(angle), cos((double)angle)), 1.0);
    }
}

TEST("sine and cosine of any finite angle lie on the unit circle") {
    test_random random = {2};
    for (int i = 0; i < 1000; i++) {
        float angle = random_magnitude(&random, 20, 127);
        CHECK_NEAR(hypotf(cairn_sin(angle), cairn_cos(angle)), 1.0, 2e-7);
    }
}

TEST("the inverse functions are within an ulp") {
    test_random random = {3};
    for (int i = 0; i < SAMPLE_COUNT && !test_has_failed(); i++) {
        int range = i % 2 ? 1 : 127;
        float y = random_magnitude(&random, -range, range);
        float x = random_magnitude(&random, -range, range);
        CHECK_AT_MOST(ulps(cairn_atan2(y, x), atan2((double)y, (double)x)), 1.0);
        float from_end = random_magnitude(&random, -24, 0);
        float cosine = copysignf(1.0f, from_end) - from_end;
        CHECK_AT_MOST(ulps(cairn_acos(cosine), acos((double)cosine)), 1.0);
    }
}

TEST("zeros, cosines past 1 and values that are not finite give what is documented") {
    CHECK(cairn_sin(0.0f) == 0.0f && cairn_cos(0.0f) == 1.0f);
    CHECK(cairn_atan2(0.0f, 0.0f) == 0.0f && cairn_atan2(0.0f, -1.0f) == CAIRN_PI);
    CHECK(cairn_atan2(-0.0f, -1.0f) == -CAIRN_PI);
    CHECK(cairn_acos(2.0f) == 0.0f && cairn_acos(-2.0f) == CAIRN_PI);
    CHECK(isnan(cairn_sin(INFINITY)) && isnan(cairn_cos(NAN)));
    CHECK(isnan(cairn_atan2(1.0f, INFINITY)) && isnan(cairn_acos(NAN)));
}

TEST("rotations are right-handed, and multiply from right to left") {
    quat about_z = cairn_quat_from_axis_angle(xyz(0, 0, 1e-40f), 90 * DEGREES);
    quat about_x = cairn_quat_from_axis_angle(xyz(3e38f, 0, 0), 90 * DEGREES);
    CHECK_XYZ(cairn_rotate_vector(about_z, xyz(1, 0, 0)), 0, 1, 0, 1e-6);
    CHECK_XYZ(cairn_rotate_vector(cairn_quat_multiply(about_x, about_z), xyz(1, 0, 0)), 0, 0, 1, 1e-6);
}

TEST("a rotation about no axis, or by no finite angle, is refused") {
    CHECK_REFUSED(cairn_quat_from_axis_angle(VEC3_ZERO, 1.0f), CAIRN_ERROR_INVALID_ARGUMENT, "axis must be");
    CHECK_REFUSED(cairn_quat_from_axis_angle(xyz(1, 0, 0), NAN), CAIRN_ERROR_INVALID_ARGUMENT, "angle must be");
}

#ifdef FE_UPWARD
TEST("the host's rounding mode changes no result, and is put back") {
    vec3 results[2][100];
    for (int pass = 0; pass < 2; pass++) {
        int mode = pass == 0 ? FE_UPWARD : FE_TONEAREST;
        fesetround(mode);
        for (int i = 0; i < 100; i++) {
            quat q = cairn_quat_from_axis_angle(xyz(1, 2, 3), (float)i);
            vec3 v = {cairn_sin((float)i), cairn_atan2((float)i, 7), cairn_acos(q.x)};
            results[pass][i] = cairn_rotate_vector(cairn_quat_multiply(q, q), v);
        }
        CHECK_EQUAL(fegetround(), mode);
    }
    for (int i = 0; i < 100; i++) {
        CHECK_VEC3_NEAR(results[0][i], results[1][i], 0.0);
    }
}
#endif

TEST("the rotation between two directions takes one to the other by the shortest way, even if they are opposite") {
    test_random random = {9};
    for (int trial = 0; trial < 200; trial++) {
        cairn_vec3 from = random_xyz(&random, 5);
        cairn_vec3 to = trial % 10 == 0 ? vec3_scale(from, -2) : random_xyz(&random, 0.1f);
        cairn_quat turn = cairn_quat_between(from, to);
        cairn_vec3 turned = cairn_rotate_vector(turn, vec3_direction(from));
        CHECK_AT_MOST(length_of(vec3_sub(turned, vec3_direction(to))), 1e-4);
        CHECK_NEAR(vec3_dot(quat_vector(turn), vec3_direction(from)), 0, 1e-5);
    }
}
