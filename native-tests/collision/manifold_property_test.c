// Manifolds of random shapes, against the brute-force distance.
#include "collision/manifold.h"
#include "geometry/convex.h"
#include "support/convex_reference.h"
#include "support/rounds.h"

typedef struct trial {
    cairn_geometry a, b;
    frame b_in_a;
    float size; ///< of the larger shape
    float margin;
    collision_cache cache;
} trial;

static bool is_polytope(const cairn_geometry *shape) {
    return shape->type == CAIRN_SHAPE_BOX || shape->type == CAIRN_SHAPE_HULL;
}

static double tolerance_of(const trial *t) {
    float inner_radius = min_f(cn_convex_inner_radius(&t->a), cn_convex_inner_radius(&t->b));
    bool has_capsule = t->a.type == CAIRN_SHAPE_CAPSULE || t->b.type == CAIRN_SHAPE_CAPSULE;
    return (double)contact_tolerance(has_capsule ? t->size : inner_radius) + 2e-6 * (double)t->size;
}

/// Each point is midway between the two surfaces. Where there are several, the way from one core to the other may be
/// 8 degrees off the normal that they share.
static void check_points(const trial *t, const manifold *m, const reference_shape *a, const reference_shape *b) {
    for (uint32_t i = 0; i < m->point_count; i++) {
        const manifold_point *point = &m->points[i];
        double separation = (double)point->separation;
        dvec3 half_gap = dvec3_scale(dvec3_from(m->normal), 0.5 * separation);
        double radii = m->point_count > 1 ? a->radius + b->radius : 0.0;
        double slack = 3.0 * tolerance_of(t) + 0.15 * (fabs(separation) + radii);
        CHECK_NEAR(reference_point_distance(a, dvec3_sub(dvec3_from(point->point), half_gap)), 0.0, slack);
        CHECK_NEAR(reference_point_distance(b, dvec3_add(dvec3_from(point->point), half_gap)), 0.0, slack);
        CHECK_AT_MOST(point->separation, t->margin);
        for (uint32_t j = 0; j < i; j++) {
            CHECK(m->points[j].feature != point->feature);
        }
    }
}

/// `depth_kept` is how deep an overlap the cached axis may keep although there is a shorter way out.
static void check_trial(trial *t, double depth_kept) {
    manifold m;
    cn_collide(&t->a, &t->b, &t->b_in_a, t->margin, &t->cache, &m);
    reference_shape a = place_reference(&t->a, FRAME_IDENTITY);
    reference_shape b = place_reference(&t->b, t->b_in_a);
    double distance = reference_distance(&a, &b, NULL);
    double allowance = 3.0 * tolerance_of(t);
    bool may_pass = is_polytope(&t->a) && is_polytope(&t->b) && t->margin <= SPECULATIVE_DISTANCE;
    if (m.point_count == 0) {
        CHECK_AT_MOST(m.distance, max_d(distance, 0.0) + 2e-6 * (double)t->size + 1e-6 * fabs(distance));
        CHECK_AT_LEAST(distance, (may_pass ? 0.0 : (double)t->margin) - allowance);
        return;
    }

    bool has_sphere = t->a.type == CAIRN_SHAPE_SPHERE || t->b.type == CAIRN_SHAPE_SPHERE;
    CHECK_AT_MOST(m.point_count, has_sphere ? 1 : MAX_MANIFOLD_POINTS);
    CHECK_NEAR(vec3_length(m.normal), 1.0, 1e-5);
    check_points(t, &m, &a, &b);
    double deepest = DBL_MAX;
    for (uint32_t i = 0; i < m.point_count; i++) {
        deepest = min_d(deepest, (double)m.points[i].separation);
    }
    double lowest = distance < allowance ? min_d(distance, -depth_kept) : distance;
    CHECK_AT_LEAST(deepest, lowest - allowance);
    if (!may_pass || distance < 0.0) {
        CHECK_AT_MOST(deepest, distance + 1.5 * allowance);
        CHECK_AT_LEAST(reference_gap(&a, &b, dvec3_from(m.normal)), lowest - allowance);
    }
}

/// Slides B along the shortest way between the shapes until they are `distance` apart.
static void bring_to(trial *t, float distance) {
    reference_shape a = place_reference(&t->a, FRAME_IDENTITY);
    reference_shape b = place_reference(&t->b, t->b_in_a);
    dvec3 direction;
    double shift = (double)distance - reference_distance(&a, &b, &direction);
    t->b_in_a.p = vec3_add_scaled(t->b_in_a.p, dvec3_narrow(direction), (float)shift);
}

static trial random_trial(test_random *random, uint32_t index, float size_a, float size_b) {
    trial t = {.size = max_f(size_a, size_b), .margin = SPECULATIVE_DISTANCE};
    t.a = random_shape(random, index % SHAPE_TYPE_COUNT, size_a);
    t.b = random_shape(random, index / SHAPE_TYPE_COUNT % SHAPE_TYPE_COUNT, size_b);
    t.b_in_a.p = random_xyz(random, 0.6f * t.size);
    t.b_in_a.q = random_turn(random);
    test_context("trial %u: types %d and %d, sizes %g and %g", index, t.a.type, t.b.type, (double)size_a,
                 (double)size_b);
    return t;
}

static void finish_trial(trial *t) {
    check_trial(t, 0.0);
    release_shape(&t->a);
    release_shape(&t->b);
}

TEST("shapes anywhere, from deep overlap to far apart, have the right manifold") {
    test_random random = {1};
    for (uint32_t i = 0; i < FEWER_IF_SANITIZED(4000 * ROUNDS) && !test_has_failed(); i++) {
        trial t = random_trial(&random, i, 1.0f, 1.0f);
        finish_trial(&t);
    }
}

TEST("shapes that barely touch have the right manifold, whatever their sizes") {
    static const float sizes[] = {0.01f, 0.1f, 1.0f, 1.0f, 10.0f, 100.0f};
    test_random random = {2};
    for (uint32_t i = 0; i < FEWER_IF_SANITIZED(4000 * ROUNDS) && !test_has_failed(); i++) {
        float size_a = sizes[random_below(&random, COUNT_OF(sizes))];
        float size_b = sizes[random_below(&random, COUNT_OF(sizes))];
        trial t = random_trial(&random, i, size_a, size_b);
        bring_to(&t, random_between(&random, -0.03f, 0.03f) * min_f(min_f(size_a, size_b), 1.0f));
        finish_trial(&t);
    }
}

TEST("shapes that are square to each other, or nearly, have the right manifold") {
    static const float tilts[] = {0.0f, 1e-7f, 1e-5f, 1e-4f, 1e-3f, 1e-2f, 1e-1f};
    static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    test_random random = {3};
    for (uint32_t i = 0; i < FEWER_IF_SANITIZED(6000 * ROUNDS) && !test_has_failed(); i++) {
        trial t = random_trial(&random, i, 1.0f, 1.0f);
        vec3 axis = axes[random_below(&random, 3)];
        quat square = cairn_quat_from_axis_angle(axis, 0.25f * CAIRN_PI * (float)random_below(&random, 4));
        vec3 tilt_axis = random_direction(&random);
        quat tilt = cairn_quat_from_axis_angle(tilt_axis, tilts[random_below(&random, COUNT_OF(tilts))]);
        t.b_in_a.q = quat_mul(tilt, square);
        if (random_below(&random, 4) > 0) {
            bring_to(&t, 0.005f * (float)random_below(&random, 6) - 0.015f);
        }
        finish_trial(&t);
    }
}

TEST("a margin of metres finds the closest points") {
    test_random random = {4};
    for (uint32_t i = 0; i < FEWER_IF_SANITIZED(2000 * ROUNDS) && !test_has_failed(); i++) {
        trial t = random_trial(&random, i, 1.0f, 1.0f);
        t.margin = 3.0f;
        t.b_in_a.p = random_xyz(&random, 3.0f);
        finish_trial(&t);
    }
}

TEST("shapes that roll over each other keep the right manifold through one cache") {
    test_random random = {5};
    for (uint32_t i = 0; i < 96 * ROUNDS && !test_has_failed(); i++) {
        trial t = random_trial(&random, i, 1.0f, 1.0f);
        quat spin = cairn_quat_from_axis_angle(random_direction(&random), 0.03f);
        vec3 drift = random_xyz(&random, 0.01f);
        for (int step = 0; step < 30; step++) {
            t.b_in_a = (frame){vec3_add(t.b_in_a.p, drift), quat_normalize(quat_mul(spin, t.b_in_a.q))};
            bring_to(&t, random_between(&random, -0.03f, 0.03f));
            check_trial(&t, SPECULATIVE_DISTANCE);
        }
        t.cache = (collision_cache){0};
        finish_trial(&t);
    }
}

TEST("any bits in the cache are safe") {
    test_random random = {6};
    for (uint32_t i = 0; i < FEWER_IF_SANITIZED(2000 * ROUNDS) && !test_has_failed(); i++) {
        trial t = random_trial(&random, i, 1.0f, 1.0f);
        uint32_t mask = i % 3 == 0 ? UINT32_MAX : 0x03370707; // the second makes most indices valid
        for (uint32_t word = 0; word < COLLISION_CACHE_WORDS; word++) {
            t.cache.words[word] = (uint32_t)random_bits(&random) & mask;
        }
        check_trial(&t, SPECULATIVE_DISTANCE);
        release_shape(&t.a);
        release_shape(&t.b);
    }
}

TEST("shapes that coincide are pushed apart by the shortest way") {
    test_random random = {7};
    for (uint32_t i = 0; i < 400 * ROUNDS && !test_has_failed(); i++) {
        trial t = random_trial(&random, i, 1.0f, 1.0f);
        t.b_in_a = FRAME_IDENTITY;
        check_trial(&t, 0.0);
        release_shape(&t.b);
        t.b = t.a;
        t.cache = (collision_cache){0};
        check_trial(&t, 0.0);
        release_shape(&t.a);
    }
}

TEST("hulls of the most vertices have the right manifold") {
    test_random random = {8};
    vec3 points[CAIRN_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        points[i] = vec3_scale(random_direction(&random), 0.5f);
    }
    cairn_geometry shapes[2] = {
        {.type = CAIRN_SHAPE_HULL, .hull = cairn_create_hull(points, COUNT_OF(points), COUNT_OF(points))},
        prism_shape(CAIRN_MAX_HULL_VERTICES / 2, 0.5f, 0.3f),
    };
    for (uint32_t i = 0; i < 8 && !test_has_failed(); i++) {
        test_context("trial %u", i);
        trial t = {.a = shapes[i % 2], .b = shapes[i / 2 % 2], .size = 1.0f, .margin = SPECULATIVE_DISTANCE};
        t.b_in_a.p = vec3_scale(random_direction(&random), i < 4 ? 0.75f : 0.01f);
        t.b_in_a.q = random_turn(&random);
        check_trial(&t, 0.0);
    }
    release_shape(&shapes[0]);
    release_shape(&shapes[1]);
}
