// Distances and casts between every two convex kinds, and rays at cylinders, cones and planes.
#include "collision/cast.h"
#include "collision/distance.h"
#include "collision/ray.h"
#include "geometry/convex.h"
#include "support/shape_pairs.h"

#define UP ((vec3){0.0f, 1.0f, 0.0f})

/// m. The most by which a cast may stop short.
#define CAST_GAP 1e-4

static const cairn_shape_type kinds[] = {CAIRN_SHAPE_SPHERE,   CAIRN_SHAPE_CAPSULE,  CAIRN_SHAPE_BOX,
                                         CAIRN_SHAPE_HULL,     CAIRN_SHAPE_CYLINDER, CAIRN_SHAPE_CONE,
                                         CAIRN_SHAPE_TRIANGLE, CAIRN_SHAPE_PROXY};

static shape_pair nth_pair(test_random *random, uint32_t index) {
    shape_pair pair =
        random_pair(random, kinds[index % COUNT_OF(kinds)], kinds[index / COUNT_OF(kinds) % COUNT_OF(kinds)]);
    test_context("trial %u: types %d and %d, size %g", index, pair.a.type, pair.b.type, (double)pair.size);
    return pair;
}

static closest_points closest_after(const shape_pair *pair, vec3 translation, float fraction) {
    frame moved = {vec3_add_scaled(pair->b_in_a.p, translation, fraction), pair->b_in_a.q};
    return cn_closest_points(&pair->a, &pair->b, &moved, &(collision_cache){0});
}

TEST("closest points are in their shapes, and as far apart as the gap along their normal") {
    test_random random = {1};
    for (uint32_t i = 0; i < 6400 * ROUNDS && !test_has_failed(); i++) {
        shape_pair pair = nth_pair(&random, i);
        if (i % 3 == 0) {
            bring_pair_to(&pair, random_between(&random, -1e-3f, 1e-3f));
        }
        closest_points found = closest_after(&pair, VEC3_ZERO, 0.0f);
        reference_shape a = place_reference(&pair.a, FRAME_IDENTITY);
        reference_shape b = place_reference(&pair.b, pair.b_in_a);
        CHECK_AT_MOST(reference_point_distance(&a, dvec3_from(found.point_a)), pair.noise);
        CHECK_AT_MOST(reference_point_distance(&b, dvec3_from(found.point_b)), pair.noise);
        if (vec3_is_zero(found.normal)) {
            CHECK_AT_MOST(found.distance, 0.0);
            CHECK_VEC3_NEAR(found.point_a, found.point_b, pair.noise);
        } else {
            CHECK_NEAR(vec3_length(vec3_sub(found.point_b, found.point_a)), fabsf(found.distance), pair.noise);
            CHECK_NEAR(reference_gap(&a, &b, dvec3_from(found.normal)), found.distance, 10.0 * pair.noise);
        }
        release_pair(&pair);
    }
}

TEST("a plane, as either shape, is as far from another as that one's lowest point") {
    test_random random = {2};
    for (uint32_t i = 0; i < 800 * ROUNDS && !test_has_failed(); i++) {
        shape_pair pair = nth_pair(&random, i);
        vec3 normal = random_direction(&random);
        reference_shape b = place_reference(&pair.b, pair.b_in_a);
        float gap = random_between(&random, 0.01f, 1.0f) * pair.size;
        cairn_geometry ground = plane_shape(normal, (float)-reference_reach(&b, dvec3_from(vec3_negate(normal))) - gap);
        frame a_in_b = frame_inverse(pair.b_in_a);
        closest_points found = cn_closest_points(&ground, &pair.b, &pair.b_in_a, &(collision_cache){0});
        closest_points swapped = cn_closest_points(&pair.b, &ground, &a_in_b, &(collision_cache){0});
        CHECK_NEAR(found.distance, gap, pair.noise);
        CHECK_NEAR(swapped.distance, gap, pair.noise);
        CHECK_VEC3_NEAR(found.normal, normal, 1e-6);
        CHECK_VEC3_NEAR(quat_rotate(pair.b_in_a.q, swapped.normal), vec3_negate(normal), 1e-5);
        CHECK_AT_MOST(reference_point_distance(&b, dvec3_from(found.point_b)), pair.noise);

        cast_hit hit;
        CHECK(cn_cast_convex(&ground, &pair.b, &pair.b_in_a, vec3_scale(normal, -4.0f * gap), &hit));
        CHECK_BETWEEN((0.25f - hit.fraction) * 4.0f * gap, -pair.noise, CAST_GAP + pair.noise);
        ground.plane.offset += gap + 2.0f * pair.size;
        CHECK_AT_MOST(cn_closest_points(&ground, &pair.b, &pair.b_in_a, &(collision_cache){0}).distance, 0.0);
        release_pair(&pair);
    }
}

/// The distance is convex along the path, so thirds can be ruled out.
static double least_distance(const shape_pair *pair, vec3 translation) {
    float from = 0.0f, to = 1.0f;
    for (int i = 0; i < 30; i++) {
        float third = (to - from) / 3.0f;
        if (closest_after(pair, translation, from + third).distance <
            closest_after(pair, translation, to - third).distance) {
            to -= third;
        } else {
            from += third;
        }
    }
    return (double)closest_after(pair, translation, from).distance;
}

static void check_cast(const shape_pair *pair, vec3 translation, uint32_t *hit_count) {
    double noise = 4.0 * pair->noise;
    cast_hit hit;
    if (!cn_cast_convex(&pair->a, &pair->b, &pair->b_in_a, translation, &hit)) {
        shape_pair nearest = *pair;
        double least = least_distance(pair, translation);
        for (int i = 0; least <= 0.0 && i <= 32; i++) {
            nearest.b_in_a.p = vec3_add_scaled(pair->b_in_a.p, translation, (float)i / 32);
            reference_shape a = place_reference(&nearest.a, FRAME_IDENTITY);
            reference_shape b = place_reference(&nearest.b, nearest.b_in_a);
            CHECK_AT_LEAST(reference_distance(&a, &b, NULL), -CAST_GAP - noise);
        }
        return;
    }
    frame moved = {vec3_add_scaled(pair->b_in_a.p, translation, hit.fraction), pair->b_in_a.q};
    reference_shape a = place_reference(&pair->a, FRAME_IDENTITY);
    reference_shape b = place_reference(&pair->b, moved);
    CHECK_AT_MOST(reference_point_distance(&a, dvec3_from(hit.point)), noise);
    CHECK_AT_MOST(reference_point_distance(&b, dvec3_from(hit.point)), CAST_GAP + noise);
    if (vec3_is_zero(hit.normal)) {
        CHECK_NEAR(hit.fraction, 0.0, 0.0);
        return;
    }
    // B is clear of A along the normal and heading for it, so it cannot have touched sooner.
    CHECK_BETWEEN(reference_gap(&a, &b, dvec3_from(hit.normal)), -noise - (hit.fraction == 0.0f ? 1e-5 : 0.0),
                  CAST_GAP + noise);
    CHECK(vec3_dot(hit.normal, translation) < 0.0f);
    (*hit_count)++;
}

TEST("a cast stops just short of the first touch, or misses if there is none") {
    test_random random = {3};
    uint32_t hit_count = 0;
    for (uint32_t i = 0; i < 3200 * ROUNDS && !test_has_failed(); i++) {
        shape_pair pair = nth_pair(&random, i);
        vec3 translation = random_xyz(&random, 3.0f * pair.size);
        pair.b_in_a.p =
            vec3_add_scaled(vec3_scale(pair.b_in_a.p, 0.5f), translation, -random_between(&random, 0.0f, 1.2f));
        check_cast(&pair, translation, &hit_count);
        release_pair(&pair);
    }
    CHECK_AT_LEAST(hit_count, 800);
}

TEST("a shape that rests on the ground may slide along it or leave it, but not go into it") {
    cairn_geometry grounds[] = {plane_shape(UP, 0.0f),
                                {CAIRN_SHAPE_BOX, .box = {{5.0f, 1.0f, 5.0f}, {0.0f, -1.0f, 0.0f}, QUAT_IDENTITY}},
                                {CAIRN_SHAPE_TRIANGLE, .triangle = {{{-5, 0, -5}, {0, 0, 5}, {5, 0, -5}}}}};
    cairn_geometry shapes[] = {sphere_shape(0.5f), cuboid_shape(CAIRN_SHAPE_BOX, vec3_splat(0.5f)),
                               round_shape(CAIRN_SHAPE_CYLINDER, 0.3f, 0.5f),
                               round_shape(CAIRN_SHAPE_CONE, 0.3f, 0.5f)};
    for (uint32_t i = 0; i < COUNT_OF(grounds) * COUNT_OF(shapes); i++) {
        test_context("case %u", i);
        const cairn_geometry *ground = &grounds[i % COUNT_OF(grounds)];
        const cairn_geometry *shape = &shapes[i / COUNT_OF(grounds)];
        frame resting = {{0.0f, 0.5f, 0.0f}, QUAT_IDENTITY};
        frame beyond_edge = {{-8.0f, 0.5f, 0.0f}, QUAT_IDENTITY};
        cast_hit hit;
        CHECK(!cn_cast_convex(ground, shape, &resting, xyz(3, 0, 1), &hit));
        CHECK(!cn_cast_convex(ground, shape, &beyond_edge, xyz(9, 0, 1), &hit));
        CHECK(!cn_cast_convex(ground, shape, &resting, UP, &hit));
        CHECK(cn_cast_convex(ground, shape, &resting, xyz(1, -0.01f, 0), &hit));
        CHECK_NEAR(hit.fraction, 0.0, 0.0);
        CHECK_VEC3_NEAR(hit.normal, UP, 1e-4);
    }
}

TEST("a bare point cast from far away hits a triangle, and the smallest coin") {
    cairn_geometry targets[] = {{CAIRN_SHAPE_TRIANGLE, .triangle = {{{-5, 0, -5}, {0, 0, 5}, {5, 0, -5}}}},
                                round_shape(CAIRN_SHAPE_CYLINDER, 1e-3f, CAIRN_MIN_LENGTH)};
    cairn_geometry point = cairn_shape_proxy(&VEC3_ZERO, 1, 0.0f);
    for (uint32_t i = 0; i < COUNT_OF(targets); i++) {
        cast_hit hit;
        CHECK(
            cn_cast_convex(&targets[i], &point, &(frame){{3e4f, 1e5f, 0}, QUAT_IDENTITY}, xyz(-6e4f, -2e5f, 0), &hit));
        CHECK_BETWEEN(hit.fraction, 0.4999999, 0.5);
        CHECK_VEC3_NEAR(hit.normal, UP, 1e-4);
    }
}

TEST("a ray enters a cylinder or a cone where a march along it does") {
    enum { MARCH_STEPS = 200 };
    test_random random = {4};
    uint32_t hit_count = 0;
    for (uint32_t i = 0; i < 2000 * ROUNDS && !test_has_failed(); i++) {
        test_context("ray %u", i);
        shape_pair pair = random_pair(&random, i % 2 ? CAIRN_SHAPE_CONE : CAIRN_SHAPE_CYLINDER, CAIRN_SHAPE_SPHERE);
        reference_shape shape = place_reference(&pair.a, FRAME_IDENTITY);
        float reach = cn_convex_core_reach(&pair.a, VEC3_ZERO);
        vec3 along = vec3_mul(random_xyz(&random, 3.0f * reach), xyz(i % 3 != 0, i % 5 != 0, i % 3 != 0));
        vec3 origin = vec3_add_scaled(random_xyz(&random, 0.5f * reach), along, -random_between(&random, 0.0f, 1.0f));
        ray_hit hit = {.fraction = 1.0f};
        bool did_hit = cn_cast_ray(&pair.a, origin, along, &hit);
        if (reference_point_distance(&shape, dvec3_from(origin)) < 0.0) {
            CHECK(!did_hit);
            continue;
        }
        double noise = 3e-6 * (double)reach;
        dvec3 point = {0};
        for (int step = 1; step <= MARCH_STEPS; step++) {
            point = dvec3_add_scaled(dvec3_from(origin), dvec3_from(along), (double)hit.fraction * step / MARCH_STEPS);
            CHECK_AT_LEAST(reference_point_distance(&shape, point), -noise);
        }
        if (did_hit) {
            hit_count++;
            CHECK_NEAR(reference_point_distance(&shape, point), 0.0, noise);
            CHECK_NEAR(reference_reach(&shape, dvec3_from(hit.normal)), dvec3_dot(point, dvec3_from(hit.normal)),
                       noise);
            CHECK_NEAR(vec3_length(hit.normal), 1.0, 1e-6);
        }
    }
    CHECK_AT_LEAST(hit_count, 300);
}

TEST("rays hit the apex of a cone, a hair from far away, and a plane from above only") {
    cairn_geometry cone = round_shape(CAIRN_SHAPE_CONE, 0.3f, 0.5f);
    cairn_geometry hair = round_shape(CAIRN_SHAPE_CYLINDER, CAIRN_MIN_LENGTH, 100.0f);
    cairn_geometry ground = plane_shape(UP, 1.0f);
    ray_hit hit;
    CHECK(cn_cast_ray(&cone, xyz(0, 2.5f, 0), xyz(0, -4, 0), &hit));
    CHECK_NEAR(hit.fraction, 0.5, 1e-6);
    CHECK(cn_cast_ray(&hair, xyz(-1e6f, 0, 0.6e-4f), xyz(2e6f, 0, 0), &hit));
    CHECK_XYZ(hit.normal, -0.8, 0.0, 0.6, 1e-4);
    CHECK(!cn_cast_ray(&hair, xyz(-1e6f, 0, 1.1e-4f), xyz(2e6f, 0, 0), &hit));
    CHECK(cn_cast_ray(&ground, xyz(0, 2, 0), xyz(7, -4, 0), &hit));
    CHECK_NEAR(hit.fraction, 0.25, 0.0);
    CHECK_VEC3_NEAR(hit.normal, UP, 0.0);
    CHECK(!cn_cast_ray(&ground, xyz(0, 0, 0), xyz(0, 4, 0), &hit));
    CHECK(!cn_cast_ray(&ground, xyz(0, 2, 0), xyz(9, 0, 0), &hit));
    CHECK(!cn_cast_ray(&ground, xyz(0, 2, 0), xyz(0, -0.9f, 0), &hit));
}

static bool is_finite(vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/// Of the least or the greatest size in each dimension. A triangle may have no area.
static cairn_geometry extreme_shape(test_random *random, cairn_shape_type type) {
    static const float sizes[] = {CAIRN_MIN_LENGTH, 1.0f, CAIRN_MAX_LENGTH};
    vec3 size;
    size.x = sizes[random_below(random, COUNT_OF(sizes))];
    size.y = sizes[random_below(random, COUNT_OF(sizes))];
    size.z = sizes[random_below(random, COUNT_OF(sizes))];
    switch (type) {
    case CAIRN_SHAPE_SPHERE:
        return sphere_shape(size.x);
    case CAIRN_SHAPE_CAPSULE:
        return capsule_shape(VEC3_ZERO, xyz(0, size.y == 1.0f ? 0.0f : size.y, 0), size.x);
    case CAIRN_SHAPE_BOX:
        return cuboid_shape(type, size);
    case CAIRN_SHAPE_CYLINDER:
    case CAIRN_SHAPE_CONE:
        return round_shape(type, size.x, size.y);
    case CAIRN_SHAPE_PLANE:
        return plane_shape(UP, 0.0f);
    case CAIRN_SHAPE_TRIANGLE:
        return (cairn_geometry){type,
                                .triangle = {{VEC3_ZERO, {size.x, 0, 0}, {0, 0, size.y == 1.0f ? 0.0f : size.z}}}};
    default:
        return random_shape(random, type, clamp_f(size.x, 0.01f, 1e5f));
    }
}

TEST("the thinnest, largest and smallest shapes give finite answers, even when they coincide") {
    test_random random = {5};
    for (uint32_t i = 0; i < 8100 * ROUNDS && !test_has_failed(); i++) {
        uint32_t picks[2] = {i % 9, i / 9 % 9};
        cairn_geometry a = extreme_shape(&random, picks[0] < COUNT_OF(kinds) ? kinds[picks[0]] : CAIRN_SHAPE_PLANE);
        cairn_geometry b = extreme_shape(&random, picks[1] < COUNT_OF(kinds) ? kinds[picks[1]] : CAIRN_SHAPE_PLANE);
        test_context("trial %u: types %d and %d", i, a.type, b.type);
        frame place = FRAME_IDENTITY;
        place.p = random_below(&random, 2) ? VEC3_ZERO : random_xyz(&random, i % 2 ? 1.0f : CAIRN_MAX_LENGTH);
        place.q = random_below(&random, 2) ? QUAT_IDENTITY : random_turn(&random);

        closest_points found = cn_closest_points(&a, &b, &place, &(collision_cache){0});
        CHECK(isfinite(found.distance) && is_finite(found.normal) && is_finite(found.point_a) &&
              is_finite(found.point_b));
        cast_hit hit = {0};
        cn_cast_convex(&a, &b, &place, vec3_scale(place.p, -2.0f), &hit);
        CHECK_BETWEEN(hit.fraction, 0.0, 1.0);
        CHECK(is_finite(hit.point) && is_finite(hit.normal));
        manifold m;
        cn_collide(&a, &b, &place, SPECULATIVE_DISTANCE, &(collision_cache){0}, &m);
        CHECK(m.point_count > 0 ? fabsf(vec3_length(m.normal) - 1.0f) < 1e-4f : isfinite(m.distance));
        for (uint32_t j = 0; j < m.point_count; j++) {
            CHECK(is_finite(m.points[j].point) && isfinite(m.points[j].separation));
        }
        release_shape(&a);
        release_shape(&b);
    }
}
