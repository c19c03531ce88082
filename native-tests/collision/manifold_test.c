// Manifolds of resting shapes, whose right points are known. Each solid is tried as a box and as a hull.
#include "collision/manifold.h"
#include "support/convex_reference.h"

static const vec3 up = {0, 1, 0};
static const vec3 cube_half = {0.5f, 0.5f, 0.5f};

/// Runs a test on all four pairings of boxes and hulls.
static void for_each_pairing(vec3 half_a, vec3 half_b, void (*run_test)(cairn_geometry a, cairn_geometry b)) {
    for (int pairing = 0; pairing < 4; pairing++) {
        cairn_geometry a = cuboid_shape(pairing & 1 ? CAIRN_SHAPE_HULL : CAIRN_SHAPE_BOX, half_a);
        cairn_geometry b = cuboid_shape(pairing & 2 ? CAIRN_SHAPE_HULL : CAIRN_SHAPE_BOX, half_b);
        test_context("types %d and %d", a.type, b.type);
        run_test(a, b);
        release_shape(&a);
        release_shape(&b);
    }
}

static manifold collide(cairn_geometry a, cairn_geometry b, vec3 position, quat rotation) {
    collision_cache cache = {0};
    manifold result;
    cn_collide(&a, &b, &(frame){position, rotation}, SPECULATIVE_DISTANCE, &cache, &result);
    return result;
}

static const manifold_point *point_near(const manifold *m, vec3 place, float tolerance) {
    for (uint32_t i = 0; i < m->point_count; i++) {
        if (vec3_length(vec3_sub(m->points[i].point, place)) <= tolerance) {
            return &m->points[i];
        }
    }
    return NULL;
}

/// Checks for one point at each corner of a level rectangle, or at each end of a line if that has no depth.
static void check_corners(const manifold *m, vec3 center, float half_x, float half_z, float separation,
                          float tolerance) {
    CHECK_EQUAL(m->point_count, half_z > 0.0f ? 4 : 2);
    for (int i = 0; i < 4; i++) {
        vec3 corner = {i & 1 ? half_x : -half_x, 0.0f, i & 2 ? half_z : -half_z};
        const manifold_point *point = point_near(m, vec3_add(center, corner), tolerance);
        if (CHECK(point)) {
            CHECK_NEAR(point->separation, separation, tolerance);
        }
    }
}

/// Checks that each point of one manifold has the feature of the other's point at that place.
static void check_same_features(const manifold *m, const manifold *earlier) {
    CHECK_EQUAL(m->point_count, earlier->point_count);
    for (uint32_t i = 0; i < m->point_count; i++) {
        const manifold_point *match = point_near(earlier, m->points[i].point, 0.03f);
        CHECK(match && match->feature == m->points[i].feature);
    }
}

static void stack_flush(cairn_geometry a, cairn_geometry b) {
    for (int quarter_turns = 0; quarter_turns < 4; quarter_turns++) {
        quat turn = cairn_quat_from_axis_angle(up, 90 * DEGREES * (float)quarter_turns);
        manifold m = collide(a, b, up, turn);
        CHECK_VEC3_NEAR(m.normal, up, 0.0);
        check_corners(&m, (vec3){0, 0.5f, 0}, 0.5f, 0.5f, 0.0f, 1e-6f);
        m = collide(a, b, (vec3){0.5f, 1, 0}, turn);
        check_corners(&m, (vec3){0.25f, 0.5f, 0}, 0.25f, 0.5f, 0.0f, 1e-6f);
    }
}

TEST("cubes face to face with no gap touch at the corners of what they share") {
    for_each_pairing(cube_half, cube_half, stack_flush);
}

static void stand_on_ground(cairn_geometry ground, cairn_geometry cube) {
    vec3 place = {37.0f, 0.548f, -21.0f};
    manifold m = collide(ground, cube, place, QUAT_IDENTITY);
    CHECK_VEC3_NEAR(m.normal, up, 0.0);
    check_corners(&m, (vec3){place.x, 0.499f, place.z}, 0.05f, 0.05f, -0.002f, 1e-5f);
    m = collide(cube, ground, vec3_negate(place), QUAT_IDENTITY);
    CHECK_VEC3_NEAR(m.normal, vec3_negate(up), 0.0);
    check_corners(&m, (vec3){0, -0.049f, 0}, 0.05f, 0.05f, -0.002f, 1e-5f);
}

TEST("a 10 cm cube on 100 m of ground touches at its four corners, in either order") {
    for_each_pairing((vec3){50.0f, 0.5f, 50.0f}, vec3_splat(0.05f), stand_on_ground);
}

static void stack_twisted(cairn_geometry a, cairn_geometry b) {
    manifold m = collide(a, b, up, cairn_quat_from_axis_angle(up, 45 * DEGREES));
    CHECK_EQUAL(m.point_count, 4);
    for (uint32_t i = 0; i < m.point_count; i++) {
        vec3 point = m.points[i].point;
        CHECK(point_near(&m, (vec3){point.z, point.y, -point.x}, 1e-5f));
    }
}

TEST("the octagon between twisted cubes reduces to a square") {
    for_each_pairing(cube_half, cube_half, stack_twisted);
}

static void tremble(cairn_geometry a, cairn_geometry b) {
    static const struct {
        vec3 place;
        float twist, tilt;
    } poses[] = {
        {{0, 0.998f, 0}, 0, 1e-4f},
        {{0.5f, 0.998f, 0}, 0, 1e-4f},
        {{0, 0.998f, 0}, 30 * DEGREES, 1e-4f},
        {{0.3f, 0.998f, 0.4f}, 0, 5e-3f}, // enough to change which axis is best
    };
    test_random random = {1};
    for (uint32_t i = 0; i < COUNT_OF(poses); i++) {
        quat twist = cairn_quat_from_axis_angle(up, poses[i].twist);
        manifold first = collide(a, b, poses[i].place, twist);
        for (int step = 0; step < 200 && !test_has_failed(); step++) {
            quat tilt = cairn_quat_from_axis_angle(random_direction(&random), poses[i].tilt);
            manifold m = collide(a, b, vec3_add(poses[i].place, random_xyz(&random, 1e-4f)), quat_mul(tilt, twist));
            check_same_features(&m, &first);
        }
    }
}

TEST("stacked cubes keep their points and features as they tremble") {
    for_each_pairing(cube_half, cube_half, tremble);
}

static void cross_planks(cairn_geometry a, cairn_geometry b) {
    quat tilt = cairn_quat_from_axis_angle((vec3){1, 0, 1}, 2 * DEGREES);
    manifold m = collide(a, b, (vec3){0, 0.2f, 0}, quat_mul(tilt, cairn_quat_from_axis_angle(up, 90 * DEGREES)));
    CHECK_EQUAL(m.point_count, 4);
}

TEST("crossed planks that meet edge to edge at a slight tilt are held at all four corners") {
    for_each_pairing((vec3){5.0f, 0.1f, 0.1f}, (vec3){5.0f, 0.1f, 0.1f}, cross_planks);
}

TEST("a cube that only brushes another's edge has no contact") {
    cairn_geometry cube = cuboid_shape(CAIRN_SHAPE_BOX, cube_half);
    CHECK_EQUAL(collide(cube, cube, (vec3){1, 1, 0}, QUAT_IDENTITY).point_count, 0);
    CHECK_EQUAL(collide(cube, cube, (vec3){1.005f, 1.015f, 0}, QUAT_IDENTITY).point_count, 0);
}

TEST("a wedge that lies on its ridge is held at both ends, though its blunt end faces the ground more") {
    static const vec3 points[] = {{-0.5f, 0, 0}, {0.5f, 0, 0},  {-3, 1, -0.2f},
                                  {-3, 1, 0.2f}, {3, 1, -0.2f}, {3, 1, 0.2f}};
    cairn_geometry wedge = {.type = CAIRN_SHAPE_HULL, .hull = cairn_create_hull(points, 6, 6)};
    cairn_geometry ground = cuboid_shape(CAIRN_SHAPE_BOX, (vec3){10.0f, 0.5f, 10.0f});
    for (int tenths = -5; tenths <= 5; tenths++) {
        manifold m = collide(ground, wedge, (vec3){0, 0.5f, 0}, turn_about_z(0.1f * DEGREES * (float)tenths));
        check_corners(&m, (vec3){0, 0.5f, 0}, 0.5f, 0.0f, 0.0f, 0.005f);
    }
    release_shape(&wedge);
}

TEST("a hull on a shallow ridge has points on both sides of it") {
    static const vec3 points[] = {{0, 0, -0.3f}, {0, 0, 0.3f}, {-0.3f, 0.005f, 0}, {0.3f, 0.005f, 0}, {0, 0.5f, 0}};
    cairn_geometry keel = {.type = CAIRN_SHAPE_HULL, .hull = cairn_create_hull(points, 5, 5)};
    manifold m = collide(cuboid_shape(CAIRN_SHAPE_BOX, cube_half), keel, (vec3){0, 0.5f, 0}, QUAT_IDENTITY);
    for (int i = 0; i < 4; i++) {
        CHECK(point_near(&m, (vec3){points[i].x, 0.5f + 0.5f * points[i].y, points[i].z}, 1e-6f));
    }
    release_shape(&keel);
}

static void tilt_onto_corner(cairn_geometry ground, cairn_geometry cube) {
    const float angle = 0.02f;
    float rise = sqrtf(2.0f) * sinf(angle); // from the lowest corner to the one opposite
    vec3 place = {0.0f, 0.5f + 0.5f * cosf(angle) + 0.5f * rise, 0.0f};
    manifold m = collide(ground, cube, place, cairn_quat_from_axis_angle((vec3){1, 0, 1}, angle));
    CHECK_EQUAL(m.point_count, 3);
    CHECK_NEAR(m.clearance, rise, 1e-6);
}

TEST("a tilted cube reports the gap under the corner that is past the margin") {
    for_each_pairing((vec3){5.0f, 0.5f, 5.0f}, cube_half, tilt_onto_corner);
}

TEST("a drum on its end is held by four points that span most of it") {
    cairn_geometry drum = prism_shape(64, 0.5f, 0.5f);
    manifold m = collide(drum, drum, up, cairn_quat_from_axis_angle(up, 2 * DEGREES));
    if (CHECK_EQUAL(m.point_count, 4)) {
        vec3 diagonals =
            vec3_cross(vec3_sub(m.points[2].point, m.points[0].point), vec3_sub(m.points[3].point, m.points[1].point));
        CHECK_BETWEEN(0.5f * vec3_length(diagonals), 0.45, 0.501); // the inscribed square's area is 0.5
    }
    release_shape(&drum);
}

static void lay_capsules(cairn_geometry cube, cairn_geometry unused) {
    (void)unused;
    cairn_geometry short_one = capsule_shape((vec3){-0.3f, 0, 0}, (vec3){0.3f, 0, 0}, 0.25f);
    cairn_geometry long_one = capsule_shape((vec3){-2, 0, 0}, (vec3){2, 0, 0}, 0.25f);
    manifold m = collide(cube, short_one, (vec3){0, 0.75f, 0}, QUAT_IDENTITY);
    check_corners(&m, (vec3){0, 0.5f, 0}, 0.3f, 0.0f, 0.0f, 1e-6f);
    m = collide(cube, long_one, (vec3){0, 0.75f, 0}, QUAT_IDENTITY);
    check_corners(&m, (vec3){0, 0.5f, 0}, 0.5f, 0.0f, 0.0f, 1e-6f);
    m = collide(long_one, cube, (vec3){0, -0.4f, 0}, QUAT_IDENTITY); // the core is 0.1 inside
    CHECK_VEC3_NEAR(m.normal, vec3_negate(up), 1e-6);
    check_corners(&m, (vec3){0, -0.075f, 0}, 0.5f, 0.0f, -0.35f, 1e-6f);

    vec3 edge = {0, 0.5f, 0.5f};
    vec3 slant = {0, 0.6f, 0.8f};
    m = collide(cube, long_one, vec3_add_scaled(edge, slant, 0.25f), QUAT_IDENTITY);
    CHECK_VEC3_NEAR(m.normal, slant, 1e-6);
    check_corners(&m, edge, 0.5f, 0.0f, 0.0f, 1e-6f);
}

TEST("a capsule that lies on a face or along an edge has two points") {
    for_each_pairing(cube_half, cube_half, lay_capsules);
}

TEST("parallel capsules have two points, and crossed ones or ones end to end have one") {
    cairn_geometry capsule = capsule_shape((vec3){-1, 0, 0}, (vec3){1, 0, 0}, 0.25f);
    manifold m = collide(capsule, capsule, (vec3){0.5f, 0.5f, 0}, QUAT_IDENTITY);
    check_corners(&m, (vec3){0.25f, 0.25f, 0}, 0.75f, 0.0f, 0.0f, 1e-6f);
    m = collide(capsule, capsule, (vec3){0.5f, 0.5f, 0}, cairn_quat_from_axis_angle(up, 180 * DEGREES));
    check_corners(&m, (vec3){0.25f, 0.25f, 0}, 0.75f, 0.0f, 0.0f, 1e-6f);
    m = collide(capsule, capsule, (vec3){0, 0.5f, 0}, cairn_quat_from_axis_angle(up, 5 * DEGREES));
    CHECK(m.point_count == 1 && point_near(&m, (vec3){0, 0.25f, 0}, 1e-5f));
    m = collide(capsule, capsule, (vec3){2.5f, 0, 0}, QUAT_IDENTITY);
    CHECK(m.point_count == 1 && point_near(&m, (vec3){1.25f, 0, 0}, 1e-6f));
}

TEST("the bound on the distance of shapes that are apart is at least half of the truth") {
    test_random random = {2};
    for (uint32_t i = 0; i < 1600 && !test_has_failed(); i++) {
        cairn_geometry a = random_shape(&random, i % SHAPE_TYPE_COUNT, 1.0f);
        cairn_geometry b = random_shape(&random, i / SHAPE_TYPE_COUNT % SHAPE_TYPE_COUNT, 1.0f);
        frame b_in_a = {vec3_scale(random_direction(&random), 4.0f), QUAT_IDENTITY};
        b_in_a.q = random_turn(&random);
        reference_shape placed_a = place_reference(&a, FRAME_IDENTITY);
        reference_shape placed_b = place_reference(&b, b_in_a);
        double distance = reference_distance(&placed_a, &placed_b, NULL);
        CHECK_BETWEEN(collide(a, b, b_in_a.p, b_in_a.q).distance, 0.5 * distance, distance + 1e-5);
        release_shape(&a);
        release_shape(&b);
    }
}

TEST("shapes at the limits of size and offset give finite manifolds") {
    static const float sizes[] = {20.0f * CAIRN_MIN_LENGTH, 1.0f, 0.9f * CAIRN_MAX_LENGTH};
    test_random random = {3};
    for (uint32_t i = 0; i < 16 * 27 * 10 && !test_has_failed(); i++) {
        test_context("trial %u", i);
        cairn_geometry a = random_shape(&random, i % SHAPE_TYPE_COUNT, sizes[i / 16 % 3]);
        cairn_geometry b = random_shape(&random, i / SHAPE_TYPE_COUNT % SHAPE_TYPE_COUNT, sizes[i / 48 % 3]);
        vec3 place = random_xyz(&random, 0.5f * sizes[i / 144 % 3]);
        manifold m = collide(a, b, place, random_turn(&random));
        CHECK(m.point_count > 0 || isfinite(m.distance));
        for (uint32_t j = 0; j < m.point_count; j++) {
            CHECK_NEAR(vec3_length(m.normal), 1.0, 1e-5);
            CHECK(isfinite(vec3_length(m.points[j].point) + m.points[j].separation));
        }
        release_shape(&a);
        release_shape(&b);
    }
}
