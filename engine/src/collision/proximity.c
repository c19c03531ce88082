#include "collision/proximity.h"

#include "geometry/measure.h"

/// m, to which the distance from a curved surface is found.
#define PRECISION 1e-8

/// m. A later pair of parts must be this much nearer, so that a flat floor is not searched from end to end.
#define TIE_ALLOWANCE 1e-7

/// Covers the rounding of a length that is worked out in floats.
#define ROUNDING_ALLOWANCE (1.0f + 8.0f * FLT_EPSILON)

typedef struct proximity_search {
    pair_search search;
    cairn_proximity best;
} proximity_search;

static void offer(pair_search *search, const placed_part *const pair[2], const separation *found) {
    if (found->distance > search->limit) {
        return;
    }
    search->limit = found->distance - TIE_ALLOWANCE;
    search->limit = found->distance > 0.0 ? max_d(search->limit, 0.0) : search->limit;
    ((proximity_search *)search)->best = (cairn_proximity){
        found->distance > 0.0 ? CAIRN_PROXIMITY_WITHIN_MARGIN : CAIRN_PROXIMITY_INTERSECTING,
        (float)found->distance,
        world_point(search, found->point_a),
        world_point(search, found->point_b),
        dvec3_narrow(found->normal),
        public_part(pair[0]->own.id),
        public_part(pair[1]->own.id),
    };
}

static void measure_distance(pair_search *search, const placed_part *const pair[2]) {
    separation found = cn_separate_or_meet(&pair[0]->placed, &pair[1]->placed, search->limit, PRECISION);
    offer(search, pair, &found);
    search->limit = found.distance > 0.0 ? search->limit : NOTHING_WANTED;
}

static void measure_separation(pair_search *search, const placed_part *const pair[2]) {
    separation_goal goal = {-DBL_MAX, search->limit, PRECISION};
    separation found = cn_separate(&pair[0]->placed, &pair[1]->placed, goal);
    offer(search, pair, &found);
}

/// The limit is judged on the float that the caller sees, so a distance that was given is within itself as a margin.
static cairn_proximity find_least(const posed_geometry shapes[2], pair_visitor *measure, float max_distance) {
    double limit = (double)(max_distance * ROUNDING_ALLOWANCE);
    proximity_search nearest = {.search = cn_make_pair_search(shapes, cn_gap_bound, measure, limit)};
    cn_search_pairs(&nearest.search);
    return nearest.best.distance <= max_distance ? nearest.best : (cairn_proximity){0};
}

cairn_proximity cn_find_closest_points(const posed_geometry shapes[2], float max_distance) {
    return find_least(shapes, measure_distance, max_distance);
}

cairn_proximity cn_find_least_separation(const posed_geometry shapes[2], float max_distance) {
    return find_least(shapes, measure_separation, max_distance);
}

/// The point that reaches farthest along an axis is the deepest in a plane that faces against it.
static cairn_position extreme_point(const posed_geometry *shape, float x, float y, float z) {
    posed_geometry wall = {{CAIRN_SHAPE_PLANE, .plane.normal = {-x, -y, -z}}, {shape->pose.p, QUAT_IDENTITY}};
    return cn_find_least_separation((const posed_geometry[]){wall, *shape}, INFINITY).point_b;
}

cairn_aabb cn_find_bounding_box(const posed_geometry *shape) {
    cairn_position corners[2];
    for (uint32_t side = 0; side < 2; side++) {
        float sign = side ? 1.0f : -1.0f;
        corners[side].x = extreme_point(shape, sign, 0.0f, 0.0f).x;
        corners[side].y = extreme_point(shape, 0.0f, sign, 0.0f).y;
        corners[side].z = extreme_point(shape, 0.0f, 0.0f, sign).z;
    }
    return (cairn_aabb){corners[0], corners[1]};
}

cairn_ball cn_find_bounding_sphere(const posed_geometry *shape) {
    const cairn_geometry *geometry = &shape->geometry;
    bounds box = cn_geometry_bounds(geometry, QUAT_IDENTITY);
    vec3 center = vec3_lerp(box.lower, box.upper, 0.5f);
    float radius = cn_geometry_core_reach(geometry, center) + cn_geometry_rounding(geometry);
    float rounding = (ROUNDING_ALLOWANCE - 1.0f) * (radius + vec3_length(center));
    placed_convex body = cn_place_body((dvec3){0}, shape->pose.q);
    return (cairn_ball){position_at(shape->pose.p, vector_from_own(&body, dvec3_from(center))), radius + rounding};
}
