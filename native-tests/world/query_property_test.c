// Every query, on every kind of shape, against a reference that tries every convex piece of the level.
#include "support/query_reference.h"

/// Multiplies the number of random trials. Define it higher for a long run.
#ifndef ROUNDS
#define ROUNDS 1
#endif

#define NEAR_ENOUGH 3e-4 // m, within which touching and not touching are both right
#define TOUCHING 1e-7    // m

typedef struct trial {
    query_level level;
    test_random random;
    cairn_query_filter filter;
    traveller moving;
    cairn_transform start; ///< of the traveller, in the world
    vec3 proxy_points[5];
    uint32_t kinds_found; ///< a bit for each type of shape that a query has reported
} trial;

static bool sees(const trial *t, int shape, bool sees_sensors) {
    cairn_shape_id id = t->level.shapes[shape];
    return (cairn_shape_get_filter(id).category_bits & t->filter.mask_bits) &&
           (sees_sensors || !cairn_shape_is_sensor(id));
}

static void note_found(trial *t, cairn_shape_id shape) {
    t->kinds_found |= 1u << cairn_shape_get_type(shape);
}

static cairn_geometry random_traveller(trial *t) {
    float size = random_between(&t->random, 0.1f, 0.45f);
    cairn_cylinder turned = {VEC3_ZERO, QUAT_IDENTITY, size, 0.4f};
    for (int i = 0; i < LENGTH_OF(t->proxy_points); i++) {
        t->proxy_points[i] = random_xyz(&t->random, 0.3f);
    }
    const cairn_geometry choices[] = {
        {.type = CAIRN_SHAPE_SPHERE, .sphere = {{0.1f, 0, 0}, size}},
        {.type = CAIRN_SHAPE_CAPSULE, .capsule = {{0, -0.4f, 0}, {0.1f, 0.3f, 0}, size}},
        {.type = CAIRN_SHAPE_BOX, .box = cairn_make_box(size, 0.2f, 0.4f)},
        {.type = CAIRN_SHAPE_CYLINDER, .cylinder = turned},
        {.type = CAIRN_SHAPE_CONE, .cone = turned},
        cairn_shape_proxy(t->proxy_points, LENGTH_OF(t->proxy_points), size - 0.1f),
    };
    return choices[random_below(&t->random, LENGTH_OF(choices))];
}

/// Runs a check from many random poses, at the origin and 10,000 km from it. It starts each with a ray.
static void run_trials(int count, void (*check)(trial *t)) {
    static trial t;
    t.kinds_found = 0;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        t.random = (test_random){(uint64_t)round + 1};
        build_query_level(&t.level, create_space(), round % 2 ? at(1e7, -2e6, 3e6) : at(0, 0, 0), &t.random);
        for (int i = 0; i < count && !test_has_failed(); i++) {
            test_context("round %d, trial %d", round, i);
            t.filter = cairn_default_query_filter();
            t.filter.mask_bits = i % 4 == 3 ? 1 : t.filter.mask_bits;
            t.moving = (traveller){.geometry.type = CAIRN_SHAPE_SPHERE};
            t.moving.start.p = random_xyz(&t.random, 6.5f);
            t.moving.start.q = random_turn(&t.random);
            t.moving.translation = vec3_sub(random_xyz(&t.random, 6.5f), t.moving.start.p);
            t.start = (cairn_transform){position_add(t.level.centre, t.moving.start.p), t.moving.start.q};
            check(&t);
        }
        close_world(t.level.world);
    }
    CHECK_EQUAL(t.kinds_found, (2u << CAIRN_SHAPE_COMPOUND) - 1);
}

/// The piece that a result names, after checking what it says of it.
static const level_piece *check_names(trial *t, cairn_shape_id shape, int child, int triangle, uint64_t material) {
    note_found(t, shape);
    for (int i = 0; i < t->level.piece_count; i++) {
        const level_piece *piece = &t->level.pieces[i];
        if (cairn_shape_id_equals(t->level.shapes[piece->shape], shape) && piece->child == child &&
            piece->triangle == triangle) {
            CHECK_EQUAL(material, piece->user_material_id);
            return piece;
        }
    }
    CHECK(!"the result names a piece of the level");
    return t->level.pieces;
}

static double point_gap(const trial *t, const level_piece *piece, cairn_position point) {
    traveller still = {.geometry.type = CAIRN_SHAPE_SPHERE,
                       .start = {position_sub(point, t->level.centre), QUAT_IDENTITY}};
    return piece_gap(piece, &still, 0);
}

/// A point is on a convex surface, with an outward normal there, when a step along that takes it as far from it.
static void check_surface(const trial *t, const level_piece *piece, cairn_position point, vec3 normal) {
    CHECK_NEAR(length_of(normal), 1, 1e-4);
    CHECK_AT_MOST(point_gap(t, piece, point), 1e-3);
    CHECK_NEAR(point_gap(t, piece, position_add(point, normal)), 1, 2e-3);
}

static double shape_arrival(const trial *t, int shape, double gap, bool is_ray) {
    double first = NEVER;
    for (int i = 0; i < t->level.piece_count; i++) {
        const level_piece *piece = &t->level.pieces[i];
        if (piece->shape == shape && !is_met_from_behind(piece, &t->moving) &&
            !(is_ray && piece_gap(piece, &t->moving, 0) == 0)) {
            first = fmin(first, piece_arrival(piece, &t->moving, gap));
        }
    }
    return first;
}

static bool is_same_hit(cairn_ray_result a, cairn_ray_result b) {
    return a.hit == b.hit && cairn_shape_id_equals(a.shape_id, b.shape_id) && a.fraction == b.fraction &&
           a.child_index == b.child_index && a.triangle_index == b.triangle_index;
}

static void check_hits(trial *t, const cairn_ray_result *hits, int count, bool is_ray) {
    double fractions[MOST_LEVEL_SHAPES];
    for (int shape = 0; shape < MOST_LEVEL_SHAPES; shape++) {
        fractions[shape] = NEVER;
    }
    for (int i = 0; i < count; i++) {
        cairn_ray_result hit = hits[i];
        const level_piece *piece =
            check_names(t, hit.shape_id, hit.child_index, hit.triangle_index, hit.user_material_id);
        CHECK(hit.hit && fractions[piece->shape] == NEVER && (i == 0 || hits[i - 1].fraction <= hit.fraction));
        CHECK(cairn_body_id_equals(hit.body_id, cairn_shape_get_body(hit.shape_id)));
        CHECK_AT_MOST(piece_gap(piece, &t->moving, hit.fraction), NEAR_ENOUGH);
        if (hit.fraction > 0) {
            check_surface(t, piece, hit.point, hit.normal);
        }
        fractions[piece->shape] = hit.fraction;
    }
    double slack = 1e-3 / length_of(t->moving.translation);
    for (int shape = 0; shape < t->level.shape_count; shape++) {
        double latest = sees(t, shape, false) ? shape_arrival(t, shape, TOUCHING, is_ray) : NEVER;
        CHECK_AT_MOST(fractions[shape], latest + slack);
        CHECK(fractions[shape] == NEVER || sees(t, shape, false));
    }
}

typedef struct tally {
    int count;
    float nearest;
} tally;

static float count_hit(cairn_shape_id shape, cairn_position point, cairn_vec3 normal, float fraction, uint64_t material,
                       int triangle, int child, void *context) {
    (void)shape, (void)point, (void)normal, (void)material, (void)triangle, (void)child;
    tally *seen = context;
    seen->count++;
    seen->nearest = min_f(seen->nearest, fraction);
    return 1;
}

static void check_ray(trial *t) {
    cairn_world_id world = t->level.world;
    cairn_position origin = t->start.p;
    vec3 way = t->moving.translation;
    cairn_ray_result hits[MOST_LEVEL_SHAPES] = {0};
    int count = cairn_world_cast_ray_all(world, origin, way, t->filter, hits, LENGTH_OF(hits));
    check_hits(t, hits, count, true);

    cairn_ray_result others[2];
    CHECK(is_same_hit(cairn_world_cast_ray_closest(world, origin, way, t->filter), hits[0]));
    CHECK_EQUAL(cairn_world_cast_ray_any(world, origin, way, t->filter), count > 0);
    CHECK_OK(cairn_world_cast_rays(world, &origin, &way, 1, t->filter, others));
    CHECK(is_same_hit(others[0], hits[0]));
    CHECK_EQUAL(cairn_world_cast_ray_all(world, origin, way, t->filter, others, 2), count);
    CHECK(count < 2 || (is_same_hit(others[0], hits[0]) && is_same_hit(others[1], hits[1])));

    tally seen = {0, 1};
    CHECK_OK(cairn_world_cast_ray(world, origin, way, t->filter, count_hit, &seen));
    CHECK(seen.count == count && (count == 0 || seen.nearest == hits[0].fraction));
    for (int i = 0; i < count; i++) {
        cairn_transform pose = cairn_body_get_transform(hits[i].body_id);
        CHECK(is_same_hit(cairn_body_cast_ray(hits[i].body_id, pose, origin, way, t->filter), hits[i]));
    }
}

TEST("rays, in every form, hit what the reference hits") {
    run_trials(150, check_ray);
}

static void check_shape_cast(trial *t) {
    cairn_world_id world = t->level.world;
    cairn_geometry geometry = t->moving.geometry = random_traveller(t);
    vec3 way = t->moving.translation = vec3_scale(t->moving.translation, 0.6f);
    cairn_ray_result hits[MOST_LEVEL_SHAPES] = {0};
    int count = cairn_world_cast_shape_all(world, geometry, t->start, way, t->filter, hits, LENGTH_OF(hits));
    check_hits(t, hits, count, false);
    CHECK(is_same_hit(cairn_world_cast_shape_closest(world, geometry, t->start, way, t->filter), hits[0]));

    tally seen = {0, 1};
    CHECK_OK(cairn_world_cast_shape(world, geometry, t->start, way, t->filter, count_hit, &seen));
    CHECK_EQUAL(seen.count, count);
    for (int i = 0; i < count; i++) {
        cairn_transform pose = cairn_body_get_transform(hits[i].body_id);
        CHECK(is_same_hit(cairn_body_cast_shape(hits[i].body_id, pose, geometry, t->start, way, t->filter), hits[i]));
    }
}

TEST("shape casts, in every form, stop where the reference does") {
    run_trials(50, check_shape_cast);
}

static double shape_gap(const trial *t, int shape) {
    double gap = INFINITY;
    for (int i = 0; i < t->level.piece_count; i++) {
        gap = t->level.pieces[i].shape == shape ? fmin(gap, piece_gap(&t->level.pieces[i], &t->moving, 0)) : gap;
    }
    return gap;
}

static bool count_shape(cairn_shape_id shape, void *context) {
    (void)shape;
    ++*(int *)context;
    return true;
}

/// Checks a list, and so its order, against each shape's distance.
static void check_overlaps(trial *t, const cairn_shape_id *shapes, int count, double (*gap_of)(const trial *, int)) {
    int next = 0;
    for (int shape = 0; shape < t->level.shape_count; shape++) {
        double gap = sees(t, shape, true) ? gap_of(t, shape) : INFINITY;
        if (next < count && cairn_shape_id_equals(shapes[next], t->level.shapes[shape])) {
            CHECK_AT_MOST(gap, NEAR_ENOUGH);
            note_found(t, shapes[next++]);
        } else {
            CHECK(gap > 0);
        }
    }
    CHECK_EQUAL(next, count);
}

static void check_point_and_shape_overlaps(trial *t) {
    cairn_world_id world = t->level.world;
    cairn_shape_id shapes[MOST_LEVEL_SHAPES];
    int visit_count = 0;
    int point_count = cairn_world_overlap_point_all(world, t->start.p, t->filter, shapes, LENGTH_OF(shapes));
    check_overlaps(t, shapes, point_count, shape_gap);
    CHECK_OK(cairn_world_overlap_point(world, t->start.p, t->filter, count_shape, &visit_count));

    cairn_geometry geometry = t->moving.geometry = random_traveller(t);
    int count = cairn_world_overlap_shape_all(world, geometry, t->start, t->filter, shapes, LENGTH_OF(shapes));
    check_overlaps(t, shapes, count, shape_gap);
    CHECK_OK(cairn_world_overlap_shape(world, geometry, t->start, t->filter, count_shape, &visit_count));
    CHECK_EQUAL(visit_count, point_count + count);
    for (int i = 0; i < count; i++) {
        cairn_body_id body = cairn_shape_get_body(shapes[i]);
        CHECK(cairn_body_overlap_shape(body, cairn_body_get_transform(body), geometry, t->start, t->filter));
    }
}

TEST("points and shapes overlap what the reference says") {
    run_trials(400, check_point_and_shape_overlaps);
}

static cairn_aabb trial_box(const trial *t) {
    return (cairn_aabb){t->start.p, position_add(t->start.p, vec3_abs(t->moving.translation))};
}

static double box_gap(const trial *t, int shape) {
    cairn_aabb a = trial_box(t);
    cairn_aabb b = cairn_shape_get_aabb(t->level.shapes[shape]);
    return vec3_max_component(vec3_max(position_sub(a.lower, b.upper), position_sub(b.lower, a.upper)));
}

static void check_box_overlaps(trial *t) {
    cairn_shape_id shapes[MOST_LEVEL_SHAPES];
    int capacity = (int)random_below(&t->random, 8);
    int count = cairn_world_overlap_aabb_all(t->level.world, trial_box(t), t->filter, shapes, LENGTH_OF(shapes));
    check_overlaps(t, shapes, count, box_gap);

    cairn_shape_id first_few[8];
    int visit_count = 0;
    CHECK_EQUAL(cairn_world_overlap_aabb_all(t->level.world, trial_box(t), t->filter, first_few, capacity), count);
    CHECK(memcmp(first_few, shapes, (size_t)(count < capacity ? count : capacity) * sizeof *shapes) == 0);
    CHECK_OK(cairn_world_overlap_aabb(t->level.world, trial_box(t), t->filter, count_shape, &visit_count));
    CHECK_EQUAL(visit_count, count);
}

TEST("a box overlaps the shapes whose bounds it meets, and a short list holds the first of them") {
    run_trials(300, check_box_overlaps);
}

static double least_gap(const trial *t) {
    double gap = INFINITY;
    for (int shape = 0; shape < t->level.shape_count; shape++) {
        gap = sees(t, shape, false) ? fmin(gap, shape_gap(t, shape)) : gap;
    }
    return gap;
}

static void check_closest_point(trial *t) {
    float reach = random_below(&t->random, 2) ? CAIRN_MAX_LENGTH : 1;
    cairn_point_result found = cairn_world_closest_point(t->level.world, t->start.p, reach, t->filter);
    double gap = least_gap(t);
    if (!found.hit) {
        CHECK_AT_LEAST(gap, reach - NEAR_ENOUGH);
        return;
    }
    const level_piece *piece =
        check_names(t, found.shape_id, found.child_index, found.triangle_index, found.user_material_id);
    CHECK_AT_MOST(found.distance, reach);
    CHECK_NEAR(found.distance, gap, NEAR_ENOUGH);
    CHECK_NEAR(distance_between(found.point, t->start.p), gap, NEAR_ENOUGH);
    if (gap > 0.01) {
        check_surface(t, piece, found.point, found.normal);
    }
}

TEST("the closest point is the reference's") {
    run_trials(300, check_closest_point);
}

static void check_mover(trial *t) {
    const double sink = 0.005;
    cairn_capsule mover = {{0, -0.4f, 0}, {0, 0.4f, 0}, 0.3f};
    t->moving.geometry = (cairn_geometry){.type = CAIRN_SHAPE_CAPSULE, .capsule = mover};
    t->moving.start.q = QUAT_IDENTITY;
    if (least_gap(t) == 0) {
        return;
    }
    vec3 way = t->moving.translation = vec3_add_scaled(xyz(0, -3, 0), t->moving.translation, 0.5f);
    float fraction = cairn_world_cast_mover(t->level.world, t->start.p, mover, way, t->filter);

    // A capsule thinner by the depth that it may sink meets nothing on the way.
    traveller whole = t->moving;
    t->moving.geometry.capsule.radius -= (float)sink;
    t->moving.translation = vec3_scale(way, fraction);
    for (int shape = 0; shape < t->level.shape_count; shape++) {
        CHECK(!sees(t, shape, false) || shape_arrival(t, shape, TOUCHING, false) == NEVER);
    }

    // If it was stopped, it touches something, and each of its planes is that of a surface nearby.
    t->moving = whole;
    t->moving.start.p = vec3_add_scaled(whole.start.p, way, fraction);
    CHECK(fraction == 1 || least_gap(t) == 0);
    cairn_collision_plane planes[16];
    cairn_position stop = position_add(t->level.centre, t->moving.start.p);
    int count = cairn_world_collide_mover(t->level.world, stop, mover, t->filter, planes, LENGTH_OF(planes));
    for (int i = 0; i < count && i < LENGTH_OF(planes); i++) {
        cairn_collision_plane p = planes[i];
        const level_piece *piece = check_names(t, p.shape_id, p.child_index, p.triangle_index, p.user_material_id);
        CHECK(sees(t, piece->shape, false) && (i == 0 || planes[i - 1].plane.offset >= p.plane.offset));
        CHECK_AT_MOST(piece_gap(piece, &t->moving, 0), 0.02 + NEAR_ENOUGH);
        if (piece->triangle < 0) {
            check_surface(t, piece, p.point, p.plane.normal);
            traveller axis = t->moving;
            axis.geometry.capsule.radius = 0;
            CHECK_NEAR(p.plane.offset, mover.radius - piece_gap(piece, &axis, 0), 1e-3);
        }
    }
}

TEST("a mover stops at the first surface, and is given its plane") {
    run_trials(120, check_mover);
}
