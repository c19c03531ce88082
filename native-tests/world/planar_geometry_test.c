// The geometry of 2D shapes as it is given, read back and asked about, in a world of 100 units to the metre.
#include "support/scene.h"

#define UNITS 100.0f

#define CHECK_XY(actual, expected_x, expected_y, tolerance) \
    (CHECK_NEAR((actual).x, expected_x, tolerance), CHECK_NEAR((actual).y, expected_y, tolerance))

static const cairn_geometry_2d DISC = {.type = CAIRN_2D_CIRCLE, .radius = 10};
static const cairn_geometry_2d PLANK = {.type = CAIRN_2D_BOX, .half_extents = {100, 10}};

/// A triangle, and a point inside it.
static const cairn_vec2 WEDGE[] = {{0, 0}, {60, 0}, {10, 10}, {0, 30}};
/// Three links that face up.
static const cairn_vec2 HILL[] = {{200, 0}, {100, 100}, {-100, 100}, {-200, 0}};

static cairn_world_id create_plane(void) {
    cairn_world_def_2d def = cairn_default_world_def_2d(UNITS);
    return cairn_create_world_2d(&def);
}

static cairn_shape_id add_shape(cairn_world_id world, cairn_body_type type, double x, double y,
                                cairn_geometry_2d geometry) {
    cairn_body_def_2d body = cairn_default_body_def_2d();
    body.type = type;
    body.position = (cairn_position_2d){x, y};
    cairn_shape_def_2d def = cairn_default_shape_def_2d();
    return cairn_create_shape_2d(cairn_create_body_2d(world, &body), &def, &geometry);
}

static cairn_transform_2d pose(double x, double y, float angle) {
    return (cairn_transform_2d){{x, y}, angle};
}

TEST("a shape takes each kind of geometry in turn, with its area's mass and its bounds, and gives it back placed") {
    const struct {
        cairn_geometry_2d geometry;
        double area;
        cairn_aabb_2d bounds; ///< after a quarter turn and a move by (200, 0)
    } cases[] = {
        {DISC, CAIRN_PI * 100, {{190, -10}, {210, 10}}},
        {PLANK, 200 * 20, {{190, -100}, {210, 100}}},
        {{.type = CAIRN_2D_POLYGON, .points = WEDGE, .count = 4}, 60 * 15, {{170, 0}, {200, 60}}},
        {{.type = CAIRN_2D_CAPSULE, .point2 = {50, 0}, .radius = 10},
         50 * 20 + CAIRN_PI * 100,
         {{190, -10}, {210, 60}}},
        {{.type = CAIRN_2D_SEGMENT, .point2 = {50, 0}}, 0, {{200, 0}, {200, 50}}},
    };
    cairn_world_id world = create_plane();
    cairn_shape_id shape = add_shape(world, CAIRN_BODY_DYNAMIC, 0, 0, PLANK);
    for (int i = 0; i < 2 * LENGTH_OF(cases); i++) {
        // What is read back must describe the same shape, so each is given a second time in that form.
        test_context("type %d, %s", i / 2, i % 2 ? "as read back" : "as given");
        cairn_vec2 corners[4];
        cairn_geometry_2d geometry = cases[i / 2].geometry;
        geometry.position.x = 200;
        geometry.angle = CAIRN_PI / 2;
        if (i % 2) {
            geometry = cairn_shape_get_geometry_2d(shape, corners, LENGTH_OF(corners));
            CHECK_EQUAL(geometry.type, cases[i / 2].geometry.type);
            CHECK_EQUAL(geometry.count, geometry.type == CAIRN_2D_POLYGON ? 3 : 0);
        }
        CHECK_OK(cairn_shape_set_geometry_2d(shape, &geometry));
        CHECK_NEAR(cairn_shape_compute_mass_data(shape).mass * UNITS * UNITS, cases[i / 2].area, 0.01);
        cairn_aabb_2d bounds = cairn_shape_get_aabb_2d(shape);
        CHECK_XY(bounds.lower, cases[i / 2].bounds.lower.x, cases[i / 2].bounds.lower.y, 0.02);
        CHECK_XY(bounds.upper, cases[i / 2].bounds.upper.x, cases[i / 2].bounds.upper.y, 0.02);
    }
    close_world(world);
}

TEST("a chain gives back its points, open or closed, as far as there is room") {
    cairn_world_id world = create_plane();
    for (int is_loop = 0; is_loop < 2; is_loop++) {
        cairn_geometry_2d chain = {
            .type = CAIRN_2D_CHAIN, .points = HILL, .count = 4, .is_loop = is_loop, .double_sided = !is_loop};
        cairn_shape_id shape = add_shape(world, CAIRN_BODY_STATIC, 0, 0, chain);
        cairn_vec2 points[4] = {0};
        CHECK_EQUAL(cairn_shape_get_geometry_2d(shape, points, 1).count, 4);
        CHECK_XY(points[1], 0, 0, 0);
        cairn_geometry_2d read = cairn_shape_get_geometry_2d(shape, points, 4);
        CHECK(read.type == CAIRN_2D_CHAIN && read.is_loop == chain.is_loop && read.double_sided == chain.double_sided);
        for (int i = 0; i < 4; i++) {
            CHECK_XY(points[i], HILL[i].x, HILL[i].y, 1e-3);
        }
    }
    close_world(world);
}

TEST("casts list what they meet nearest first, with a chain's link, and overlaps list in index order") {
    cairn_world_id world = create_plane();
    cairn_geometry_2d chain = {.type = CAIRN_2D_CHAIN, .points = HILL, .count = 4};
    cairn_shape_id hill = add_shape(world, CAIRN_BODY_STATIC, 0, 0, chain);
    cairn_shape_id plank = add_shape(world, CAIRN_BODY_STATIC, -150, 200, PLANK);
    cairn_shape_id disc = add_shape(world, CAIRN_BODY_STATIC, -150, 215, DISC);
    const cairn_query_filter all = cairn_default_query_filter();
    const cairn_vec2 down = {0, -400};

    cairn_ray_result_2d hits[3];
    CHECK_EQUAL(cairn_world_cast_ray_all_2d(world, (cairn_position_2d){-150, 400}, down, all, hits, 3), 3);
    CHECK(cairn_shape_id_equals(hits[0].shape_id, disc) && cairn_shape_id_equals(hits[1].shape_id, plank));
    CHECK(cairn_body_id_equals(hits[2].body_id, cairn_shape_get_body(hill)));
    CHECK(hits[0].link_index == -1 && hits[2].link_index == 2);
    CHECK_XY(hits[2].point, -150, 50, 1e-3);
    CHECK_XY(hits[2].normal, -sqrt(0.5), sqrt(0.5), 1e-5);

    CHECK_EQUAL(cairn_world_cast_shape_all_2d(world, &DISC, pose(-150, 400, 0), down, all, hits, 3), 3);
    CHECK_NEAR(hits[0].fraction, (400 - 235) / 400.0, 1e-3);
    CHECK_NEAR(hits[1].fraction, (400 - 220) / 400.0, 1e-3);
    CHECK_NEAR(hits[2].fraction, (400 - 50 - 10 * sqrt(2)) / 400, 1e-3);

    cairn_shape_id found[3];
    CHECK_EQUAL(cairn_world_overlap_point_all_2d(world, (cairn_position_2d){-150, 208}, all, found, 3), 2);
    CHECK(cairn_shape_id_equals(found[0], plank) && cairn_shape_id_equals(found[1], disc));
    CHECK_EQUAL(cairn_world_overlap_aabb_all_2d(world, (cairn_aabb_2d){{-160, 220}, {0, 300}}, all, found, 3), 1);
    CHECK(cairn_shape_id_equals(found[0], disc));
    CHECK_EQUAL(cairn_world_overlap_shape_all_2d(world, &PLANK, pose(-70, 150, 0), all, found, 3), 0);
    CHECK_EQUAL(cairn_world_overlap_shape_all_2d(world, &PLANK, pose(-70, 150, CAIRN_PI / 2), all, found, 3), 2);
    CHECK(cairn_shape_id_equals(found[0], hill) && cairn_shape_id_equals(found[1], plank));
    close_world(world);
}

TEST("the closest points of two placed shapes are found, or that they overlap") {
    cairn_world_id world = create_plane();
    cairn_transform_2d upright = pose(1000, 0, CAIRN_PI / 2);
    cairn_approach_2d apart = cairn_world_closest_points_2d(world, &PLANK, upright, &DISC, pose(1040, 140, 0));
    CHECK(!apart.hit && apart.fraction == 0);
    CHECK_NEAR(apart.distance, 40, 1e-3);
    CHECK_XY(apart.normal, 0.6, 0.8, 1e-5);
    CHECK_XY(apart.point_a, 1010, 100, 1e-3);
    CHECK_XY(apart.point_b, 1034, 132, 1e-3);
    cairn_approach_2d within = cairn_world_closest_points_2d(world, &PLANK, upright, &DISC, pose(1015, 0, 0));
    CHECK(within.hit && within.distance == 0 && within.normal.x == 0 && within.normal.y == 0);
    close_world(world);
}

TEST("moving shapes meet when their gap has closed, by sliding or by turning, or else end their sweeps apart") {
    cairn_world_id world = create_plane();
    const cairn_sweep_2d rightward = {&DISC, pose(0, 0, 0), pose(300, 0, 0)};
    cairn_approach_2d met =
        cairn_world_time_of_impact_2d(world, rightward, (cairn_sweep_2d){&DISC, pose(220, 0, 0), pose(120, 0, 0)});
    CHECK(met.hit);
    CHECK_NEAR(met.fraction, 200.0 / 400, 1e-4);
    CHECK_XY(met.point_a, 160, 0, 0.02);
    CHECK_XY(met.normal, 1, 0, 1e-5);

    // The plank's face, 10 from its pivot, reaches the disc when the centre is 20 from its middle line.
    const cairn_sweep_2d swing = {&PLANK, pose(0, 0, 0), pose(0, 0, 2)};
    met = cairn_world_time_of_impact_2d(world, swing, (cairn_sweep_2d){&DISC, pose(0, 80, 0), pose(0, 80, 0)});
    CHECK(met.hit);
    CHECK_NEAR(2 * met.fraction, acos(20.0 / 80), 1e-3);

    met = cairn_world_time_of_impact_2d(world, rightward, (cairn_sweep_2d){&DISC, pose(300, 90, 0), pose(300, 50, 0)});
    CHECK(!met.hit && met.fraction == 1);
    CHECK_NEAR(met.distance, 30, 1e-3);
    close_world(world);
}

TEST("geometry that a call cannot take is refused in the world's units") {
    cairn_world_id world = create_plane();
    cairn_shape_id shape = add_shape(world, CAIRN_BODY_STATIC, 0, 0, DISC);
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    const cairn_geometry_2d speck = {.type = CAIRN_2D_CIRCLE, .radius = 0.001f};
    const cairn_geometry_2d endless = {.type = CAIRN_2D_SEGMENT, .point2 = {INFINITY, 0}};
    const cairn_geometry_2d chain = {.type = CAIRN_2D_CHAIN, .points = HILL, .count = 4};
    const cairn_transform_2d origin = pose(0, 0, 0);
    const cairn_sweep_2d whirl = {&PLANK, origin, pose(0, 0, 101)};
    CHECK_REFUSED(cairn_shape_set_geometry_2d(shape, &speck), code, "radius must be greater than 0.01");
    CHECK_REFUSED(cairn_shape_set_geometry_2d(shape, &endless), code, "point2 must be finite");
    CHECK_REFUSED(cairn_world_closest_points_2d(world, &DISC, origin, &chain, origin), code, "must be convex");
    CHECK_REFUSED(cairn_world_time_of_impact_2d(world, whirl, whirl), code, "at most 100 radians");
    CHECK_NEAR(cairn_shape_get_geometry_2d(shape, NULL, 0).radius, 10, 1e-5);
    close_world(world);
}
