// Rays, casts and times of impact of bare geometry, against the brute-force distance along the way.
#include "support/bare_reference.h"

enum { PAIR_COUNT = GEOMETRY_TYPE_COUNT * GEOMETRY_TYPE_COUNT };

/// m, that a hit may stop short by.
#define PROMISED_GAP 1e-4

static const cairn_transform at_origin = {.q.w = 1};

/// Worked out apart from the engine's sweeps.
static frame pose_at(const bare_shape *shape, const cairn_sweep *sweep, float fraction) {
    quat q = shape->pose.q;
    if (!vec3_is_zero(sweep->turn)) {
        q = quat_mul(cairn_quat_from_axis_angle(sweep->turn, fraction * vec3_length(sweep->turn)), q);
    }
    vec3 center = vec3_add_scaled(frame_apply(shape->pose, sweep->local_center), sweep->translation, fraction);
    return (frame){vec3_sub(center, quat_rotate(q, sweep->local_center)), q};
}

static double distance_at(const bare_trial *t, const cairn_sweep sweeps[2], float fraction) {
    return least_piece_distance(&t->a, pose_at(&t->a, &sweeps[0], fraction), &t->b,
                                pose_at(&t->b, &sweeps[1], fraction), 0.01);
}

/// The point is on both pieces, and they lie on their own sides of it.
static void check_touch(const bare_trial *t, const cairn_sweep sweeps[2], const cairn_sweep_result *found) {
    const bare_piece *a = find_piece(&t->a, found->part_a);
    const bare_piece *b = find_piece(&t->b, found->part_b);
    if (!a || !b) {
        return;
    }
    frame pose_a = pose_at(&t->a, &sweeps[0], found->fraction);
    frame pose_b = pose_at(&t->b, &sweeps[1], found->fraction);
    dvec3 point = from_center(t, found->point);
    dvec3 normal = dvec3_from(found->normal);
    CHECK_AT_MOST(piece_point_distance(a, pose_a, point), 2 * BARE_NOISE);
    CHECK_AT_MOST(piece_point_distance(b, pose_b, point), PROMISED_GAP);
    if (found->status == CAIRN_SWEEP_HIT) {
        CHECK_BETWEEN(-piece_reach(a, pose_a, normal) - piece_reach(b, pose_b, dvec3_negate(normal)),
                      found->fraction > 0 ? -BARE_NOISE : -PROMISED_GAP, PROMISED_GAP);
    } else {
        CHECK(found->status == CAIRN_SWEEP_OVERLAPPING && found->fraction == 0 && vec3_is_zero(found->normal));
    }
}

static void check_sweep(const bare_trial *t, const cairn_sweep sweeps[2], const cairn_sweep_result *found) {
    if (found->status != CAIRN_SWEEP_SEPARATED) {
        check_touch(t, sweeps, found);
    }
    float end = found->status == CAIRN_SWEEP_SEPARATED ? 1.0f : found->fraction;
    uint32_t sample_count = may_have_curves(t) ? 10 : 40;
    for (uint32_t i = 0; i <= sample_count && end > 0; i++) {
        CHECK_AT_LEAST(distance_at(t, sweeps, end * (float)i / (float)sample_count), -BARE_NOISE);
    }
}

/// B starts off to one side, and passes through about where it was.
static vec3 stand_back(test_random *random, bare_trial *t) {
    vec3 direction = random_direction(random);
    vec3 translation = vec3_scale(direction, random_between(random, 2, 14));
    t->b.pose.p = vec3_add_scaled(t->b.pose.p, translation, -0.7f);
    return translation;
}

static cairn_sweep random_sweep(test_random *random, const bare_trial *t, const bare_shape *shape, vec3 translation) {
    cairn_sweep sweep = {.start = world_pose(t, shape->pose), .translation = translation};
    if (shape->geometry.type != CAIRN_SHAPE_PLANE && random_below(random, 4) > 0) {
        sweep.turn = random_xyz(random, random_below(random, 4) == 0 ? 8.0f : 1.5f);
        sweep.local_center = random_xyz(random, 0.5f);
    }
    return sweep;
}

TEST("moving and turning shapes of every pair of kinds touch at their time of impact, and not before") {
    test_random random = {1};
    uint32_t counts[CAIRN_SWEEP_UNRESOLVED + 1] = {0};
    for (uint32_t i = 0; i < 5 * PAIR_COUNT * ROUNDS && !test_has_failed(); i++) {
        bare_trial *t = start_bare_trial(&random, i);
        vec3 translation = stand_back(&random, t);
        cairn_sweep sweeps[2];
        sweeps[0] = random_sweep(&random, t, &t->a, random_xyz(&random, 1));
        sweeps[1] = random_sweep(&random, t, &t->b, translation);
        cairn_sweep_result found = cairn_time_of_impact(t->a.geometry, sweeps[0], t->b.geometry, sweeps[1], 1);
        check_sweep(t, sweeps, &found);
        if (found.fraction > 0.1f) {
            CHECK_EQUAL(
                cairn_time_of_impact(t->a.geometry, sweeps[0], t->b.geometry, sweeps[1], 0.9f * found.fraction).status,
                CAIRN_SWEEP_SEPARATED);
        }
        counts[found.status]++;
        finish_bare_trial(t);
    }
    test_note("%u apart, %u hits, %u overlaps", counts[0], counts[1], counts[2]);
    CHECK(counts[CAIRN_SWEEP_SEPARATED] > 50 && counts[CAIRN_SWEEP_HIT] > 150 && counts[CAIRN_SWEEP_OVERLAPPING] > 20);
}

/// Removes the triangles whose backs would be met.
static void drop_backs(bare_shape *shape, vec3 translation) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        const vec3 *v = shape->pieces[i].convex.triangle.vertices;
        if (!shape->pieces[i].is_one_sided ||
            vec3_dot(quat_rotate(shape->pose.q, vec3_cross(vec3_sub(v[1], v[0]), vec3_sub(v[2], v[0]))), translation) <=
                0) {
            shape->pieces[kept_count++] = shape->pieces[i];
        }
    }
    shape->count = kept_count;
}

TEST("a cast shape of any kind stops at the first piece that faces it") {
    test_random random = {2};
    uint32_t hit_count = 0;
    for (uint32_t i = 0; i < 4 * PAIR_COUNT * ROUNDS && !test_has_failed(); i++) {
        bare_trial *t = start_bare_trial(&random, i);
        vec3 translation = stand_back(&random, t);
        cairn_sweep_result found = cairn_cast_shape(t->a.geometry, world_pose(t, t->a.pose), t->b.geometry,
                                                    world_pose(t, t->b.pose), translation);
        drop_backs(&t->a, translation);
        drop_backs(&t->b, vec3_negate(translation));
        check_sweep(t, (const cairn_sweep[]){{.turn.x = 0}, {.translation = translation}}, &found);
        hit_count += found.status == CAIRN_SWEEP_HIT;
        finish_bare_trial(t);
    }
    CHECK_AT_LEAST(hit_count, 100);
}

/// The distance from a convex piece is convex along a line, so its least is found by thirds and its root by halves.
static double ray_entry(const bare_piece *piece, frame pose, dvec3 origin, dvec3 translation, double gap) {
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double early = (2 * low + high) / 3, late = (low + 2 * high) / 3;
        bool is_rising = piece_point_distance(piece, pose, dvec3_add_scaled(origin, translation, early)) <
                         piece_point_distance(piece, pose, dvec3_add_scaled(origin, translation, late));
        *(is_rising ? &high : &low) = is_rising ? late : early;
    }
    if (piece_point_distance(piece, pose, dvec3_add_scaled(origin, translation, high)) > gap) {
        return DBL_MAX;
    }
    low = 0;
    for (int i = 0; i < 24; i++) {
        double middle = 0.5 * (low + high);
        *(piece_point_distance(piece, pose, dvec3_add_scaled(origin, translation, middle)) > gap ? &low : &high) =
            middle;
    }
    return high;
}

static double first_ray_entry(const bare_shape *shape, vec3 origin, vec3 translation) {
    double first = DBL_MAX;
    for (const bare_piece *p = shape->pieces; p < shape->pieces + shape->count; p++) {
        vec3 offset = vec3_sub(frame_apply(shape->pose, p->center), origin);
        if (vec3_length(vec3_cross(offset, vec3_direction(translation))) <= p->radius &&
            piece_point_distance(p, shape->pose, dvec3_from(origin)) > 0) {
            first = min_d(first, ray_entry(p, shape->pose, dvec3_from(origin), dvec3_from(translation), 2e-6));
        }
    }
    return first;
}

TEST("a ray enters any geometry where the brute-force distance first falls to nothing") {
    test_random random = {3};
    uint32_t hit_counts[GEOMETRY_TYPE_COUNT] = {0};
    for (uint32_t i = 0; i < 50 * GEOMETRY_TYPE_COUNT * ROUNDS && !test_has_failed(); i++) {
        bare_trial *t = start_bare_trial(&random, i % GEOMETRY_TYPE_COUNT);
        vec3 aim = frame_apply(t->a.pose, t->a.pieces[random_below(&random, t->a.count)].center);
        vec3 translation = random_xyz(&random, 4);
        vec3 origin = vec3_add_scaled(vec3_add(aim, random_xyz(&random, 0.3f)), translation, -0.8f);
        cairn_sweep_result found =
            cairn_cast_ray(t->a.geometry, world_pose(t, t->a.pose), position_add(t->center, origin), translation);
        drop_backs(&t->a, translation);
        double expected = first_ray_entry(&t->a, origin, translation);
        if (CHECK_EQUAL(found.status, expected <= 1 ? CAIRN_SWEEP_HIT : CAIRN_SWEEP_SEPARATED) && expected <= 1) {
            const bare_piece *piece = find_piece(&t->a, found.part_a);
            dvec3 normal = dvec3_from(found.normal);
            double approach = -dvec3_dot(normal, dvec3_from(translation));
            CHECK_NEAR(((double)found.fraction - expected) * approach, 0, 2 * BARE_NOISE);
            CHECK(piece && approach > 0 &&
                  fabs(piece_reach(piece, t->a.pose, normal) - dvec3_dot(normal, from_center(t, found.point))) <
                      2 * BARE_NOISE);
            hit_counts[t->a.geometry.type]++;
        }
        finish_bare_trial(t);
    }
    for (uint32_t type = 0; type < GEOMETRY_TYPE_COUNT; type++) {
        CHECK_AT_LEAST(hit_counts[type], 5);
    }
}

TEST("a ray from a thousand kilometres off hits a small ball, and one far along a plane hits that") {
    cairn_geometry pea = sphere_shape(0.01f);
    cairn_transform turned = {{0, 0, 0}, cairn_quat_from_axis_angle(xyz(1, 2, 3), 1)};
    cairn_sweep_result hit = cairn_cast_ray(pea, turned, at(1e6, 0.006, 0), xyz(-1e6f, 0, 0));
    CHECK_XYZ(hit.point, 0.008, 0.006, 0, 1e-6);
    hit = cairn_cast_ray(plane_shape(xyz(0, 1, 0), 0), at_origin, at(9e8 + 0.25, 1, 0), xyz(1, -2, 0));
    CHECK_XYZ(hit.point, 9e8 + 0.75, 0, 0, 1e-6);
}

TEST("a thin blade that turns many times in one sweep meets a pin at the angle that geometry gives") {
    cairn_geometry blade = cuboid_shape(CAIRN_SHAPE_BOX, xyz(1, 0.001f, 0.1f));
    cairn_sweep spin = {.start = at_origin, .turn = {0, 0, 100}};
    cairn_sweep pin = {.start = {{0, 0.9, 0}, QUAT_IDENTITY}};
    cairn_sweep_result hit = cairn_time_of_impact(blade, spin, sphere_shape(0.001f), pin, 1);
    double angle = acos(0.002 / 0.9);
    CHECK_EQUAL(hit.status, CAIRN_SWEEP_HIT);
    CHECK_BETWEEN(100 * hit.fraction, angle - PROMISED_GAP / 0.9, angle);

    pin.start.p.y = 1.002;
    CHECK_EQUAL(cairn_time_of_impact(blade, spin, sphere_shape(0.001f), pin, 1).status, CAIRN_SWEEP_SEPARATED);
}

TEST("a wheel that spins a millimetre above the ground misses it, or is left unresolved after too many turns") {
    cairn_geometry wheel = round_shape(CAIRN_SHAPE_CYLINDER, 0.5f, 0.1f), wall = plane_shape(xyz(1, 0, 0), 0);
    cairn_sweep still = {.start = at_origin};
    cairn_sweep spin = {{{0.501, 0, 0}, QUAT_IDENTITY}, .translation = {0, 0, 9}, .turn = {0, 60, 0}};
    CHECK_EQUAL(cairn_time_of_impact(wall, still, wheel, spin, 1).status, CAIRN_SWEEP_SEPARATED);
    spin.turn.y = 1e5f;
    cairn_sweep_result found = cairn_time_of_impact(wall, still, wheel, spin, 1);
    CHECK(found.status == CAIRN_SWEEP_UNRESOLVED && found.fraction > 0 && found.fraction < 1);
}

TEST("a box that rests on a plane hits it at once, but is cast along it freely") {
    cairn_geometry box = cuboid_shape(CAIRN_SHAPE_BOX, xyz(1, 1, 1)), ground = plane_shape(xyz(0, 1, 0), -1);
    cairn_sweep still = {.start = at_origin}, slide = {at_origin, .translation = {5, 0, 0}};
    cairn_sweep_result found = cairn_time_of_impact(ground, still, box, slide, 1);
    CHECK(found.status == CAIRN_SWEEP_HIT && found.fraction == 0 && found.normal.y == 1);
    CHECK_EQUAL(cairn_cast_shape(ground, at_origin, box, at_origin, slide.translation).status, CAIRN_SWEEP_SEPARATED);
}

TEST("a sweep between two poses ends at the second, by the shortest turn") {
    test_random random = {4};
    for (uint32_t i = 0; i < 500 && !test_has_failed(); i++) {
        cairn_transform poses[2];
        for (int end = 0; end < 2; end++) {
            frame placement = random_placement(&random, 3);
            poses[end] = (cairn_transform){position_add(at(9e8, 0, -1e7), placement.p), placement.q};
        }
        vec3 center = random_xyz(&random, 1);
        cairn_sweep sweep = cairn_make_sweep(poses[0], poses[1], center);
        CHECK_AT_MOST(length_of(sweep.turn), CAIRN_PI + 1e-5);
        cairn_transform end = cairn_sweep_get_pose(sweep, 1), half = cairn_sweep_get_pose(sweep, 0.5f);
        CHECK_AT_MOST(distance_between(end.p, poses[1].p), 1e-5);
        CHECK_VEC3_NEAR(quat_rotate(end.q, center), quat_rotate(poses[1].q, center), 1e-5);
        CHECK_VEC3_NEAR(position_sub(transform_apply(&half, center), transform_apply(&poses[0], center)),
                        vec3_scale(sweep.translation, 0.5f), 1e-5);
        CHECK(vec3_is_zero(cairn_make_sweep(poses[0], poses[0], center).turn));
    }
}

#define CHECK_INVALID(call, words) CHECK_REFUSED(call, CAIRN_ERROR_INVALID_ARGUMENT, words)

TEST("bad input is refused by name") {
    cairn_geometry ball = sphere_shape(1), ground = plane_shape(xyz(0, 1, 0), 0);
    cairn_sweep still = {.start = at_origin}, spin = {at_origin, .turn.x = 1}, wild = {at_origin, .turn.y = NAN};
    CHECK_INVALID(cairn_time_of_impact(ground, spin, ball, still, 1), "sweep_a must not turn a plane");
    CHECK_INVALID(cairn_time_of_impact(ball, still, ball, wild, 1), "sweep_b: turn.y must be");
    CHECK_INVALID(cairn_time_of_impact(ball, still, ball, still, 2), "max_fraction must be");
    CHECK_INVALID(cairn_cast_shape(ball, at_origin, ball, at_origin, xyz(INFINITY, 0, 0)), "translation.x must be");
    CHECK_INVALID(cairn_cast_ray(ball, at_origin, at(0, 0, 1e10), xyz(1, 0, 0)), "origin.z must be");
    CHECK_INVALID(cairn_make_sweep(at_origin, (cairn_transform){0}, VEC3_ZERO), "end: rotation must not be");
    CHECK_INVALID(cairn_sweep_get_pose(still, -1), "fraction must be");
}
