// Distances, depths, points and bounds of bare geometry, against trying every piece.
#include "support/bare_reference.h"

enum { PAIR_COUNT = GEOMETRY_TYPE_COUNT * GEOMETRY_TYPE_COUNT };

/// m. A search for a depth between curved surfaces may end at its last step.
#define DEPTH_NOISE 1e-3

static const cairn_transform at_origin = {.q.w = 1};

/// The points are on their pieces, as far apart as is said, and the pieces are that far apart along the normal.
static void check_witnesses(const bare_trial *t, const cairn_proximity *found, double noise) {
    const bare_piece *a = find_piece(&t->a, found->part_a);
    const bare_piece *b = find_piece(&t->b, found->part_b);
    if (!a || !b) {
        return;
    }
    dvec3 point_a = from_center(t, found->point_a);
    dvec3 point_b = from_center(t, found->point_b);
    dvec3 normal = dvec3_from(found->normal);
    CHECK_NEAR(piece_point_distance(a, t->a.pose, point_a), 0, noise);
    CHECK_NEAR(piece_point_distance(b, t->b.pose, point_b), 0, noise);
    CHECK_AT_MOST(dvec3_length(dvec3_sub(dvec3_add_scaled(point_a, normal, (double)found->distance), point_b)), noise);
    CHECK_NEAR(-piece_reach(a, t->a.pose, normal) - piece_reach(b, t->b.pose, dvec3_negate(normal)), found->distance,
               noise);
}

static void check_apart(const bare_trial *t, const cairn_proximity *found) {
    cairn_transform pose_a = world_pose(t, t->a.pose), pose_b = world_pose(t, t->b.pose);
    check_witnesses(t, found, BARE_NOISE);
    cairn_proximity just = cairn_closest_points(t->a.geometry, pose_a, t->b.geometry, pose_b, found->distance + 1e-6f);
    CHECK_EQUAL(just.status, CAIRN_PROXIMITY_WITHIN_MARGIN);
    CHECK_NEAR(just.distance, found->distance, 1e-6);
    CHECK_EQUAL(cairn_closest_points(t->a.geometry, pose_a, t->b.geometry, pose_b, 0.99f * found->distance).status,
                CAIRN_PROXIMITY_DISJOINT);
}

static void check_shared_point(const bare_trial *t, const cairn_proximity *found) {
    const bare_piece *a = find_piece(&t->a, found->part_a);
    const bare_piece *b = find_piece(&t->b, found->part_b);
    CHECK(found->distance == 0 && distance_between(found->point_a, found->point_b) == 0);
    if (a && b) {
        CHECK_AT_MOST(piece_point_distance(a, t->a.pose, from_center(t, found->point_a)), BARE_NOISE);
        CHECK_AT_MOST(piece_point_distance(b, t->b.pose, from_center(t, found->point_a)), BARE_NOISE);
    }
}

TEST("distance, intersection and depth are those of the nearest pieces, for every pair of kinds, near or far") {
    test_random random = {1};
    uint32_t overlap_count = 0;
    for (uint32_t i = 0; i < 8 * PAIR_COUNT * ROUNDS && !test_has_failed(); i++) {
        const bare_trial *t = start_bare_trial(&random, i);
        cairn_geometry a = t->a.geometry, b = t->b.geometry;
        cairn_transform pose_a = world_pose(t, t->a.pose), pose_b = world_pose(t, t->b.pose);
        cairn_proximity nearest = cairn_closest_points(a, pose_a, b, pose_b, INFINITY);
        cairn_proximity deepest = cairn_penetration(a, pose_a, b, pose_b);
        bool intersects = nearest.status == CAIRN_PROXIMITY_INTERSECTING;
        CHECK_EQUAL(cairn_intersects(a, pose_a, b, pose_b), intersects);
        CHECK_EQUAL(deepest.status, intersects ? CAIRN_PROXIMITY_INTERSECTING : CAIRN_PROXIMITY_DISJOINT);
        CHECK(cairn_distance(a, pose_a, b, pose_b) == nearest.distance);
        if (intersects) {
            check_shared_point(t, &nearest);
            check_witnesses(t, &deepest, may_have_curves(t) ? DEPTH_NOISE : BARE_NOISE);
        } else {
            check_apart(t, &nearest);
        }
        double distance = (double)(intersects ? deepest.distance : nearest.distance);
        double expected = least_piece_distance(&t->a, t->a.pose, &t->b, t->b.pose, distance + 0.01);
        CHECK_NEAR(distance, expected, intersects && may_have_curves(t) ? DEPTH_NOISE : BARE_NOISE);
        overlap_count += intersects;
        finish_bare_trial(t);
    }
    CHECK_BETWEEN(overlap_count, PAIR_COUNT * ROUNDS, 7 * PAIR_COUNT * ROUNDS);
}

TEST("shapes that only touch intersect, and a margin of exactly their distance holds them") {
    cairn_geometry ball = sphere_shape(1), cube = cuboid_shape(CAIRN_SHAPE_BOX, xyz(1, 1, 1));
    cairn_transform beside = {{2, 0, 0}, QUAT_IDENTITY}, apart = {{5, 0, 0}, QUAT_IDENTITY};
    CHECK(cairn_intersects(ball, at_origin, ball, beside) && cairn_intersects(cube, at_origin, cube, beside));
    CHECK_EQUAL(cairn_penetration(cube, at_origin, cube, beside).status, CAIRN_PROXIMITY_INTERSECTING);
    cairn_proximity found = cairn_closest_points(ball, at_origin, cube, apart, 3);
    CHECK_EQUAL(found.status, CAIRN_PROXIMITY_WITHIN_MARGIN);
    CHECK_XYZ(found.point_a, 1, 0, 0, 1e-9);
    CHECK_XYZ(found.point_b, 4, 0, 0, 1e-9);

    cairn_proximity concentric = cairn_penetration(ball, at_origin, ball, at_origin);
    CHECK_NEAR(concentric.distance, -2, 1e-6);
    CHECK_NEAR(length_of(concentric.normal), 1, 1e-6);
}

TEST("a point projects onto the nearest piece of any geometry") {
    test_random random = {2};
    for (uint32_t i = 0; i < 100 * GEOMETRY_TYPE_COUNT * ROUNDS && !test_has_failed(); i++) {
        bare_trial *t = start_bare_trial(&random, i % GEOMETRY_TYPE_COUNT);
        vec3 near = frame_apply(t->a.pose, t->a.pieces[random_below(&random, t->a.count)].center);
        vec3 point = vec3_add(near, random_xyz(&random, i % 5 == 0 ? 5.0f : 0.8f));
        cairn_transform pose = world_pose(t, t->a.pose);
        cairn_projection found = cairn_project_point(t->a.geometry, pose, position_add(t->center, point));

        double expected = DBL_MAX;
        for (uint32_t j = 0; j < t->a.count; j++) {
            expected = min_d(expected, piece_point_distance(&t->a.pieces[j], t->a.pose, dvec3_from(point)));
        }
        CHECK_NEAR(fabsf(found.distance), fabs(expected), BARE_NOISE);
        CHECK(expected < 0 ? found.is_inside : !found.is_inside || is_composite(t->a.geometry.type));
        CHECK_EQUAL(found.distance <= 0, found.is_inside);
        CHECK_EQUAL(cairn_contains_point(t->a.geometry, pose, position_add(t->center, point)), found.is_inside);
        dvec3 on_surface = from_center(t, found.point);
        const bare_piece *piece = find_piece(&t->a, found.part);
        CHECK(piece && fabs(piece_point_distance(piece, t->a.pose, on_surface)) <= BARE_NOISE);
        dvec3 back = dvec3_add_scaled(on_surface, dvec3_from(found.normal), (double)found.distance);
        CHECK_AT_MOST(dvec3_length(dvec3_sub(back, dvec3_from(point))), BARE_NOISE);
        finish_bare_trial(t);
    }
}

TEST("a closed mesh holds the points that the same solid does, in line with its edges and vertices too") {
    test_random random = {3};
    cairn_mesh *cube = cairn_create_box_mesh(VEC3_ZERO, xyz(1, 1, 1));
    for (uint32_t i = 0; i < 3000 && !test_has_failed(); i++) {
        bool is_on_grid = i % 2;
        frame placement = is_on_grid ? FRAME_IDENTITY : random_placement(&random, 1);
        vec3 scale = is_on_grid ? xyz(1, -1, 1) : random_scale(&random);
        vec3 p = random_xyz(&random, 2);
        cairn_position point =
            is_on_grid ? at(roundf(2 * p.x) / 2, roundf(2 * p.y) / 2, roundf(2 * p.z) / 2) : at(p.x, p.y, p.z);
        cairn_geometry solid = {CAIRN_SHAPE_BOX, .box = {vec3_abs(scale), placement.p, placement.q}};
        cairn_geometry mesh = placed_mesh(cube, placement, scale);
        if (i % 3 == 0) {
            cairn_compound_child child = cairn_make_compound_child(mesh);
            mesh = baked_compound(&child, 1);
        }
        test_context("point %u: (%g, %g, %g)", i, point.x, point.y, point.z);
        CHECK_EQUAL(cairn_contains_point(mesh, at_origin, point), cairn_contains_point(solid, at_origin, point));
        CHECK_NEAR(cairn_project_point(mesh, at_origin, point).distance,
                   cairn_project_point(solid, at_origin, point).distance, BARE_NOISE);
        if (i % 3 == 0) {
            release_composite(&mesh);
        }
    }
    cairn_destroy_mesh(cube);
}

TEST("a point under a height field is inside it, and one above or beside it is not") {
    const float heights[9] = {0, 0, 0, 0, 1, 0, 0, 0, 0};
    cairn_height_field_def def = field_def(heights, 3, 3);
    cairn_geometry hill = placed_field(cairn_create_height_field(&def), FRAME_IDENTITY, xyz(1, 1, 1));
    CHECK(cairn_contains_point(hill, at_origin, at(1, 0.9, 1)) &&
          cairn_contains_point(hill, at_origin, at(1, -1e6, 1)));
    CHECK(!cairn_contains_point(hill, at_origin, at(1, 1.1, 1)) &&
          !cairn_contains_point(hill, at_origin, at(3, -1, 1)));
    release_composite(&hill);
}

/// Whole coordinates make many simplices flat, and many points fall on their borders.
static cairn_position random_vertex(test_random *random, bool is_on_grid) {
    vec3 v = random_xyz(random, 1.4f);
    return is_on_grid ? at(0.1 * (double)roundf(v.x), 0.3 * (double)roundf(v.y), 0.7 * (double)roundf(v.z))
                      : at(v.x, v.y, v.z);
}

TEST("the weights on a simplex give a point that no other point of it is nearer than") {
    test_random random = {4};
    uint32_t feature_counts[5] = {0};
    for (uint32_t i = 0; i < 40000 * ROUNDS && !test_has_failed(); i++) {
        int count = 1 + (int)(i % 4);
        cairn_position vertices[4];
        for (int j = 0; j < count; j++) {
            vertices[j] = random_vertex(&random, i / 4 % 2);
        }
        cairn_position point = random_vertex(&random, i / 4 % 2);
        cairn_simplex_projection found = cairn_project_onto_simplex(vertices, count, point);
        test_context("simplex %u", i);

        // A point of a convex set is the nearest if and only if no vertex lies ahead of it, towards the query.
        dvec3 ahead = {point.x - found.point.x, point.y - found.point.y, point.z - found.point.z};
        dvec3 blend = {0};
        double total = 0;
        uint32_t used_count = 0;
        for (int j = 0; j < count; j++) {
            dvec3 offset = {vertices[j].x - found.point.x, vertices[j].y - found.point.y,
                            vertices[j].z - found.point.z};
            CHECK_AT_MOST(dvec3_dot(offset, ahead), 1e-8);
            CHECK(found.weights[j] >= 0 && (found.weights[j] > 0) == (found.vertex_bits >> j & 1));
            blend = dvec3_add_scaled(blend, offset, found.weights[j]);
            total += found.weights[j];
            used_count += found.weights[j] > 0;
        }
        CHECK_AT_MOST(dvec3_length(blend), 1e-8);
        CHECK_NEAR(total, 1, 1e-12);
        CHECK_NEAR(found.distance, dvec3_length(ahead), 1e-6);
        CHECK_EQUAL(found.feature, used_count);
        feature_counts[used_count]++;
    }
    CHECK(feature_counts[1] > 50 && feature_counts[2] > 50 && feature_counts[3] > 50 && feature_counts[4] > 50);
}

static double farthest_reach(const bare_shape *shape, dvec3 direction) {
    double reach = -DBL_MAX;
    for (uint32_t i = 0; i < shape->count; i++) {
        reach = max_d(reach, piece_reach(&shape->pieces[i], shape->pose, direction));
    }
    return reach;
}

TEST("the bounding box touches the geometry on every side, and the bounding sphere holds it") {
    test_random random = {5};
    for (uint32_t i = 0; i < 20 * GEOMETRY_TYPE_COUNT * ROUNDS && !test_has_failed(); i++) {
        const bare_trial *t = start_bare_trial(&random, i % GEOMETRY_TYPE_COUNT);
        if (t->a.geometry.type != CAIRN_SHAPE_PLANE) {
            cairn_aabb box = cairn_bounding_box(t->a.geometry, world_pose(t, t->a.pose));
            cairn_ball ball = cairn_bounding_sphere(t->a.geometry, world_pose(t, t->a.pose));
            for (uint32_t axis = 0; axis < 3; axis++) {
                dvec3 along = {axis == 0, axis == 1, axis == 2};
                CHECK_NEAR(dvec3_dot(from_center(t, box.upper), along), farthest_reach(&t->a, along), BARE_NOISE);
                CHECK_NEAR(dvec3_dot(from_center(t, box.lower), along), -farthest_reach(&t->a, dvec3_negate(along)),
                           BARE_NOISE);
                dvec3 any = dvec3_from(random_direction(&random));
                CHECK_AT_MOST(farthest_reach(&t->a, any) - dvec3_dot(from_center(t, ball.center), any),
                              (double)ball.radius + BARE_NOISE);
            }
            CHECK_AT_MOST(ball.radius, 1.5 * distance_between(box.lower, box.upper) + BARE_NOISE);
        }
        finish_bare_trial(t);
    }
}

#define CHECK_INVALID(call, words) CHECK_REFUSED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)

TEST("bad input is refused by name") {
    cairn_geometry ball = sphere_shape(1), ground = plane_shape(xyz(0, 1, 0), 0);
    cairn_geometry sliver = {CAIRN_SHAPE_TRIANGLE, .triangle = {{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}}};
    cairn_transform lost = {{NAN, 0, 0}, QUAT_IDENTITY};
    cairn_position corners[2] = {{0, 0, 0}, {0, INFINITY, 0}};
    CHECK_INVALID(cairn_distance(ball, at_origin, sphere_shape(-1), at_origin), "cairn_distance: b: radius must be");
    CHECK_INVALID(cairn_intersects(ball, lost, ball, at_origin), "pose_a: position.x must be");
    CHECK_INVALID(cairn_penetration(ball, at_origin, ball, (cairn_transform){0}), "pose_b: rotation must not be");
    CHECK_INVALID(cairn_closest_points(ball, at_origin, ball, at_origin, -1), "max_distance must be");
    CHECK_INVALID(cairn_closest_points(ball, at_origin, ball, at_origin, NAN), "max_distance must be");
    CHECK_INVALID(cairn_distance(ground, at_origin, ground, at_origin), "must not both be planes");
    CHECK_INVALID(cairn_distance(sliver, at_origin, ball, at_origin), "a: vertices must not lie on one line");
    CHECK_INVALID(cairn_contains_point((cairn_geometry){.type = CAIRN_SHAPE_HULL}, at_origin, at(0, 0, 0)), "hull");
    CHECK_INVALID(cairn_project_point(ball, at_origin, lost.p), "point.x must be");
    CHECK_INVALID(cairn_project_onto_simplex(corners, 5, at(0, 0, 0)), "number of vertices must be from 1 to 4");
    CHECK_INVALID(cairn_project_onto_simplex(corners, 2, at(0, 0, 0)), "vertices[1].y must be");
    CHECK_INVALID(cairn_project_onto_simplex(NULL, 2, at(0, 0, 0)), "vertices must not be null");
    CHECK_INVALID(cairn_bounding_box(ground, at_origin), "must not be a plane");
    CHECK_INVALID(cairn_bounding_sphere(ball, lost), "pose: position.x");
}
