// Manifolds of bare geometry against the brute-force distance, and the tracking of their points.
#include "support/bare_reference.h"

enum { PAIR_COUNT = GEOMETRY_TYPE_COUNT * GEOMETRY_TYPE_COUNT, CAPACITY = 2048 };

// m
#define MARGIN 0.05f
#define MAX_DRIFT 0.005f

/// m. The narrow phase prefers a steady answer to one that is better by less than this.
#define CONTACT_SLACK 2.5e-3

static const cairn_transform at_origin = {.q.w = 1};
static cairn_tracked_manifold manifolds[CAPACITY], previous[CAPACITY];

static int collide(const bare_trial *t, cairn_tracked_manifold *found) {
    int count = cairn_contact_manifolds(t->a.geometry, world_pose(t, t->a.pose), t->b.geometry,
                                        world_pose(t, t->b.pose), MARGIN, found, CAPACITY);
    return CHECK_AT_MOST(count, CAPACITY) ? count : 0;
}

static bool has_one_sided_piece(const bare_shape *shape) {
    bool has_one = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        has_one |= shape->pieces[i].is_one_sided;
    }
    return has_one;
}

/// Whether the pair takes the world's way over triangles, which may measure a gap to a triangle's plane or pass it by.
static bool is_on_surface(const bare_trial *t) {
    const cairn_geometry *a = &t->a.geometry, *b = &t->b.geometry;
    return (cn_used_material_count(a) > 0 && cn_is_solid(b)) || (cn_used_material_count(b) > 0 && cn_is_solid(a));
}

/// Slides B until the shapes are about `gap` apart. False if they overlap already.
static bool bring_to(bare_trial *t, float gap) {
    cairn_proximity nearest = cairn_closest_points(t->a.geometry, world_pose(t, t->a.pose), t->b.geometry,
                                                   world_pose(t, t->b.pose), INFINITY);
    t->b.pose.p = vec3_add_scaled(t->b.pose.p, nearest.normal, gap - nearest.distance);
    return nearest.status == CAIRN_PROXIMITY_WITHIN_MARGIN;
}

static dvec3 anchor_of(frame pose, cairn_position local) {
    return dvec3_from(frame_apply(pose, position_sub(local, at(0, 0, 0))));
}

static double nearest_surface(const bare_shape *shape, dvec3 point) {
    double least = 1;
    for (const bare_piece *p = shape->pieces; p < shape->pieces + shape->count; p++) {
        if (vec3_length(vec3_sub(frame_apply(shape->pose, p->center), dvec3_narrow(point))) < p->radius + 2 * MARGIN) {
            least = min_d(least, fabs(piece_point_distance(p, shape->pose, point)));
        }
    }
    return least;
}

/// Returns the least separation. Points that share a normal may be off a rounded surface by as much as it curves.
static double check_manifold(const bare_trial *t, const cairn_tracked_manifold *m, double drift) {
    CHECK(find_piece(&t->a, m->part_a) && find_piece(&t->b, m->part_b));
    CHECK_NEAR(length_of(m->normal), 1, 1e-5);
    CHECK_BETWEEN(m->point_count, 1, CAIRN_MAX_TRACKED_POINTS);
    double least = 1;
    for (const cairn_tracked_point *p = m->points; p < m->points + m->point_count; p++) {
        dvec3 on_a = anchor_of(t->a.pose, p->local_point_a), on_b = anchor_of(t->b.pose, p->local_point_b);
        dvec3 across = dvec3_scale(dvec3_from(m->normal), (double)p->separation);
        CHECK_AT_MOST(dvec3_length(dvec3_sub(dvec3_add(on_a, across), on_b)), drift + BARE_NOISE);
        CHECK_NEAR(dvec3_dot(dvec3_sub(on_b, on_a), dvec3_from(m->normal)), p->separation, BARE_NOISE);
        CHECK_AT_MOST(dvec3_length(dvec3_sub(dvec3_lerp(on_a, on_b, 0.5), from_center(t, p->point))), BARE_NOISE);
        CHECK_AT_MOST(nearest_surface(&t->a, on_a), is_on_surface(t) ? 1.5f * MARGIN : 0.6f * MARGIN);
        CHECK_AT_MOST(nearest_surface(&t->b, on_b), is_on_surface(t) ? 1.5f * MARGIN : 0.6f * MARGIN);
        CHECK_AT_MOST(p->separation, (double)MARGIN + drift);
        for (const cairn_tracked_point *earlier = m->points; earlier < p; earlier++) {
            CHECK(earlier->feature_id != p->feature_id);
        }
        least = min_d(least, (double)p->separation);
    }
    return least;
}

static double check_manifolds(const bare_trial *t, const cairn_tracked_manifold *list, int count, double drift) {
    double least = 1;
    for (int i = 0; i < count; i++) {
        least = min_d(least, check_manifold(t, &list[i], drift));
    }
    return least;
}

TEST("shapes of every pair of kinds that are nearly touching have points on both, as deep as brute force finds") {
    test_random random = {1};
    uint32_t touching_count = 0;
    for (uint32_t i = 0; i < 10 * PAIR_COUNT * ROUNDS && !test_has_failed(); i++) {
        bare_trial *t = start_bare_trial(&random, i);
        if (bring_to(t, random_between(&random, -0.02f, 0.07f))) {
            double expected = least_piece_distance(&t->a, t->a.pose, &t->b, t->b.pose, 2 * MARGIN);
            int count = collide(t, manifolds);
            double least = check_manifolds(t, manifolds, count, 0);
            CHECK_AT_LEAST(least, (is_on_surface(t) ? min_d(expected, 0) : expected) - CONTACT_SLACK);
            bool is_from_either_side = !has_one_sided_piece(&t->a) && !has_one_sided_piece(&t->b);
            if (is_on_surface(t) ? is_from_either_side && expected < 0 : expected < (double)MARGIN - CONTACT_SLACK) {
                CHECK_AT_MOST(least, expected + CONTACT_SLACK);
            }
            touching_count += count > 0;
        }
        finish_bare_trial(t);
    }
    CHECK_AT_LEAST(touching_count, 3 * PAIR_COUNT);
}

static uint64_t number_points(cairn_tracked_manifold *list, int count) {
    uint64_t number = 0;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < list[i].point_count; j++) {
            list[i].points[j].user_data = ++number;
        }
    }
    return number;
}

TEST("after a small motion, an update is as deep as fresh points are, and those keep their features") {
    test_random random = {2};
    uint32_t point_count = 0, kept_count = 0;
    for (uint32_t i = 0; i < 10 * PAIR_COUNT * ROUNDS && !test_has_failed(); i++) {
        bare_trial *t = start_bare_trial(&random, i);
        int old_count = bring_to(t, 0.01f) ? collide(t, previous) : 0;
        point_count += (uint32_t)number_points(previous, old_count);

        frame together = random_placement(&random, 3);
        t->b.pose.p = vec3_add(t->b.pose.p, random_xyz(&random, 5e-4f));
        t->b.pose.q = quat_mul(cairn_quat_from_axis_angle(random_direction(&random), 1e-4f), t->b.pose.q);
        t->a.pose = frame_mul(together, t->a.pose);
        t->b.pose = frame_mul(together, t->b.pose);
        CHECK_EQUAL(cairn_update_manifolds(previous, old_count, world_pose(t, t->a.pose), world_pose(t, t->b.pose),
                                           MAX_DRIFT, 0.01f),
                    old_count > 0);
        int count = old_count > 0 ? collide(t, manifolds) : 0;
        CHECK_NEAR(check_manifolds(t, previous, old_count, MAX_DRIFT), check_manifolds(t, manifolds, count, 0),
                   CONTACT_SLACK);
        cairn_match_manifolds_by_feature(manifolds, count, previous, old_count);
        for (int j = 0; j < count * CAIRN_MAX_TRACKED_POINTS; j++) {
            const cairn_tracked_point *fresh = &manifolds[j / 4].points[j % 4];
            for (int k = 0; k < old_count * CAIRN_MAX_TRACKED_POINTS && fresh->is_matched; k++) {
                const cairn_tracked_point *old = &previous[k / 4].points[k % 4];
                if (old->user_data == fresh->user_data) {
                    CHECK(old->feature_id == fresh->feature_id || manifolds[j / 4].point_count == 1);
                    kept_count += distance_between(old->point, fresh->point) < 0.05;
                }
            }
        }
        finish_bare_trial(t);
    }
    test_note("%u of %u points kept their features", kept_count, point_count);
    CHECK(point_count > 500 && kept_count > 0.95 * point_count);
}

static int rest_cube(cairn_geometry ground, cairn_position position, float angle, cairn_tracked_manifold *found) {
    cairn_transform pose = {position, cairn_quat_from_axis_angle(xyz(0, 1, 0), angle)};
    return cairn_contact_manifolds(ground, at_origin, cuboid_shape(CAIRN_SHAPE_BOX, xyz(0.5f, 0.5f, 0.5f)), pose,
                                   MARGIN, found, CAPACITY);
}

TEST("the corners of a sliding cube keep their data by feature, and by position only while they stay near") {
    cairn_geometry grid = placed_mesh(cairn_create_grid_mesh(8, 8, 0.7f, 1), FRAME_IDENTITY, xyz(1, 1, 1));
    cairn_geometry slab = {CAIRN_SHAPE_BOX, .box = {{9, 1, 9}, {0, -1, 0}, QUAT_IDENTITY}};
    const cairn_geometry grounds[] = {plane_shape(xyz(0, 1, 0), 0), slab, grid};
    for (int i = 0; i < LENGTH_OF(grounds); i++) {
        test_context("ground %d", i);
        CHECK_EQUAL(rest_cube(grounds[i], at(0.1, 0.49, 0.05), 0.1f, previous), 1);
        CHECK_EQUAL(number_points(previous, 1), 4);
        CHECK_EQUAL(rest_cube(grounds[i], at(0.9, 0.49, 0.05), 0.2f, manifolds), 1);
        CHECK_EQUAL(cairn_match_manifolds_by_position(manifolds, 1, previous, 1, 0.5f), 0);
        CHECK_EQUAL(cairn_match_manifolds_by_feature(manifolds, 1, previous, 1), 4);
        cairn_tracked_manifold by_feature = manifolds[0];
        CHECK_EQUAL(rest_cube(grounds[i], at(0.12, 0.49, 0.05), 0.11f, manifolds), 1);
        CHECK_EQUAL(cairn_match_manifolds_by_position(manifolds, 1, previous, 1, 0.05f), 4);
        for (int j = 0; j < 8; j++) {
            const cairn_tracked_point *p = j < 4 ? &by_feature.points[j] : &manifolds[0].points[j - 4];
            CHECK(p->is_matched && p->user_data > 0 &&
                  distance_between(p->local_point_b, previous[0].points[p->user_data - 1].local_point_b) < 1e-5);
        }
        CHECK_EQUAL(cairn_match_manifolds_by_feature(manifolds, 1, NULL, 0), 0);
        CHECK(!manifolds[0].points[0].is_matched);
    }
    release_composite(&grid);
}

TEST("an earlier point gives its data to only the nearest of the new") {
    cairn_geometry ground = plane_shape(xyz(0, 1, 0), 0);
    rest_cube(ground, at(0, 0.5, 0), 0, previous);
    manifolds[0] = previous[0];
    previous[0].point_count = 1;
    previous[0].points[0].user_data = 7;
    CHECK_EQUAL(cairn_match_manifolds_by_position(manifolds, 1, previous, 1, INFINITY), 1);
    CHECK(manifolds[0].points[0].user_data == 7 && manifolds[0].points[1].user_data == 0);
}

TEST("small moves add up until an update fails, and a failed one changes nothing, far along a plane too") {
    const double far = 9e8;
    CHECK_EQUAL(rest_cube(plane_shape(xyz(0, 1, 0), 0), at(far, 0.5, 0), 0, manifolds), 1);
    CHECK_NEAR(fabs(manifolds[0].points[0].point.x - far), 0.5, 1e-6);
    for (int step = 1; step <= 5; step++) {
        memcpy(previous, manifolds, sizeof *manifolds);
        cairn_transform pose = {{far + 0.002 * step, 0.5 - 0.001 * step, 0}, QUAT_IDENTITY};
        CHECK_EQUAL(cairn_update_manifolds(manifolds, 1, at_origin, pose, 0.01f, 0.01f), step < 5);
        CHECK_NEAR(manifolds[0].points[3].separation, -0.001 * (step < 5 ? step : 4), 1e-6);
    }
    CHECK(memcmp((const char *)previous, (const char *)manifolds, sizeof *manifolds) == 0);
    cairn_transform twisted = {{far, 0.5, 0}, cairn_quat_from_axis_angle(xyz(0, 1, 0), 0.02f)};
    CHECK(!cairn_update_manifolds(manifolds, 1, at_origin, twisted, 1, 0.01f));
    CHECK(cairn_update_manifolds(manifolds, 1, at_origin, twisted, 1, 0.03f));
}

#define CHECK_INVALID(call, words) CHECK_REFUSED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)

TEST("manifolds are counted beyond the capacity, and bad input is refused by name") {
    cairn_geometry ball = sphere_shape(1);
    CHECK_EQUAL(cairn_contact_manifolds(ball, at_origin, ball, at_origin, 0, NULL, 0), 1);
    CHECK_INVALID(cairn_contact_manifolds(ball, at_origin, ball, at_origin, -1, manifolds, 1), "margin must be");
    CHECK_INVALID(cairn_contact_manifolds(ball, at_origin, ball, at_origin, 0, NULL, 1), "null");
    cairn_contact_manifolds(ball, at_origin, ball, at_origin, 0, manifolds, 1);
    previous[0] = manifolds[0];
    previous[0].point_count = 5;
    CHECK_INVALID(cairn_match_manifolds_by_feature(manifolds, 1, previous, 1), "previous[0]: point_count must be");
    CHECK_INVALID(cairn_match_manifolds_by_position(manifolds, -1, NULL, 0, 1), "count must not be negative");
    CHECK_INVALID(cairn_update_manifolds(manifolds, 1, at_origin, at_origin, 1, NAN), "max_angle must be");
    manifolds[0].points[0].local_point_b.z = NAN;
    CHECK_INVALID(cairn_update_manifolds(manifolds, 1, at_origin, at_origin, 1, 1), "manifolds[0]: local_point_b.z");
}
