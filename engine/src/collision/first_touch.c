#include "collision/first_touch.h"

#include "collision/advancement.h"
#include "collision/cast.h"
#include "collision/shape_ray.h"
#include "geometry/measure.h"

// m
#define AIMED_GAP 2.5e-5               // that an advance makes for
#define TOUCHING_GAP (2.0 * AIMED_GAP) // within which it stops; shapes that overlap by no more only touch
#define PROMISED_GAP 1e-4
#define PRECISION 1e-8

/// The measure of shapes that overlap from the start, which comes before every time.
#define FROM_THE_START (-1.0)

/// A later pair of parts must touch earlier by this share of the time.
#define TIE_ALLOWANCE 1e-9

/// A pair of parts seldom needs all its own advances. Those that need more share the spare ones, which bounds the work
/// however fast they spin.
enum { MAX_BOX_ADVANCES = 4, OWN_ADVANCES = 32, SPARE_ADVANCES = 16384 };

typedef struct touch_search {
    pair_search search;
    const cairn_sweep *sweeps;
    motion paths[2];
    uint32_t spent_advances; ///< of the spare ones
    cairn_sweep_result first;
} touch_search;

/// Returns the time at which it puts them: that up to which the boxes that hold them are known to be apart.
static double start_moving(const pair_search *search, const placed_part *const parts[2], moving_convex pair[2]) {
    const touch_search *touch = (const touch_search *)search;
    for (uint32_t side = 0; side < 2; side++) {
        const part *own = &parts[side]->own;
        const cairn_sweep *sweep = &touch->sweeps[side];
        const motion *path = &touch->paths[side];
        float reach = vec3_is_zero(sweep->turn)
                          ? 0.0f
                          : cn_convex_core_reach(&own->geometry, frame_unapply(own->placement, sweep->local_center));
        pair[side] = (moving_convex){path, &parts[side]->placed, (double)reach, parts[side]->placed, path->center};
        if (search->least > 0.0) {
            cn_move_convex(&pair[side], search->least);
        }
    }
    return max_d(search->least, 0.0);
}

/// Moves both on for as long as is safe. False if that is to the limit.
static bool advance(moving_convex pair[2], dvec3 normal, double gap, double limit, double *time) {
    double horizon = limit - *time;
    double step = horizon > 0.0 ? cn_safe_time(pair, normal, gap, AIMED_GAP, horizon) : horizon;
    if (step >= horizon) {
        return false;
    }
    *time += step;
    cn_move_convex(&pair[0], *time);
    cn_move_convex(&pair[1], *time);
    return true;
}

static double earliest_touch(const pair_search *search, const placed_part *const parts[2]) {
    moving_convex pair[2];
    double time = start_moving(search, parts, pair);
    for (uint32_t i = 0; i < MAX_BOX_ADVANCES; i++) {
        dvec3 normal = cn_rough_normal(&pair[0].placed, &pair[1].placed, DBL_MAX);
        double gap = gap_along(&pair[0].placed, &pair[1].placed, normal);
        if (gap <= TOUCHING_GAP) {
            return time == 0.0 && gap <= 0.0 ? FROM_THE_START : time;
        }
        if (!advance(pair, normal, gap, search->limit, &time)) {
            return DBL_MAX;
        }
    }
    return time;
}

static void offer(pair_search *search, const placed_part *const parts[2], cairn_sweep_status status, placed_hit hit) {
    if (status != CAIRN_SWEEP_OVERLAPPING && hit.fraction > search->limit) {
        return;
    }
    search->limit = status == CAIRN_SWEEP_OVERLAPPING ? NOTHING_WANTED
                    : hit.fraction > 0.0              ? hit.fraction * (1.0 - TIE_ALLOWANCE)
                                                      : FROM_THE_START;
    ((touch_search *)search)->first = (cairn_sweep_result){status,
                                                           narrow_fraction(hit.fraction),
                                                           world_point(search, hit.point),
                                                           dvec3_narrow(hit.normal),
                                                           public_part(parts[0]->own.id),
                                                           public_part(parts[1]->own.id)};
}

static void advance_parts(pair_search *search, const placed_part *const parts[2]) {
    moving_convex pair[2];
    double time = start_moving(search, parts, pair);
    const placed_convex *a = &pair[0].placed;
    const placed_convex *b = &pair[1].placed;
    uint32_t *spent_advances = &((touch_search *)search)->spent_advances;
    for (uint32_t i = 0;; i++) {
        separation found = cn_separate(a, b, (separation_goal){-TOUCHING_GAP, DBL_MAX, PRECISION});
        if (time == 0.0 && found.distance <= -TOUCHING_GAP) {
            placed_hit shared = {.point = cn_separate_or_meet(a, b, DBL_MAX, PRECISION).point_a};
            offer(search, parts, CAIRN_SWEEP_OVERLAPPING, shared);
            return;
        }
        double gap = gap_along(a, b, found.normal);
        *spent_advances += i >= OWN_ADVANCES;
        if (gap <= TOUCHING_GAP || (i >= OWN_ADVANCES && *spent_advances > SPARE_ADVANCES)) {
            cairn_sweep_status status = found.distance <= PROMISED_GAP ? CAIRN_SWEEP_HIT : CAIRN_SWEEP_UNRESOLVED;
            offer(search, parts, status, (placed_hit){time, found.point_a, found.normal});
            return;
        }
        if (!advance(pair, found.normal, gap, search->limit, &time)) {
            return;
        }
    }
}

static bool is_passed_through(const pair_search *search, uint32_t side, const part *p, dvec3 translation) {
    return p->id.triangle >= 0 && is_back_facing(p, dvec3_narrow(vector_to_own(&search->bodies[side], translation)));
}

static void cast_parts(pair_search *search, const placed_part *const parts[2]) {
    dvec3 translation = ((touch_search *)search)->paths[1].translation;
    placed_hit hit;
    if (!is_passed_through(search, 0, &parts[0]->own, translation) &&
        !is_passed_through(search, 1, &parts[1]->own, dvec3_negate(translation)) &&
        cn_cast_placed(&parts[0]->placed, &parts[1]->placed, translation, &hit)) {
        offer(search, parts, dvec3_length_squared(hit.normal) > 0.0 ? CAIRN_SWEEP_HIT : CAIRN_SWEEP_OVERLAPPING, hit);
    }
}

static cairn_sweep_result find_first(const posed_geometry shapes[2], const cairn_sweep sweeps[2], pair_visitor *visit,
                                     float max_fraction) {
    touch_search touch = {.search = cn_make_pair_search(shapes, earliest_touch, visit, (double)max_fraction),
                          .sweeps = sweeps};
    for (uint32_t side = 0; side < 2; side++) {
        touch.paths[side] = cn_make_motion(&sweeps[side], &touch.search.bodies[side]);
    }
    cn_search_pairs(&touch.search);
    return touch.first;
}

cairn_sweep_result cn_find_time_of_impact(const posed_geometry shapes[2], const cairn_sweep sweeps[2],
                                          float max_fraction) {
    return find_first(shapes, sweeps, advance_parts, max_fraction);
}

cairn_sweep_result cn_find_cast_hit(const posed_geometry shapes[2], vec3 translation) {
    const cairn_sweep sweeps[2] = {{.start = shapes[0].pose}, {.start = shapes[1].pose, .translation = translation}};
    return find_first(shapes, sweeps, cast_parts, 1.0f);
}

/// Either side counts, and so does the rim.
static bool cast_ray_at_triangle(const cairn_triangle *triangle, dvec3 origin, dvec3 translation, ray_hit *hit) {
    dvec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = dvec3_sub(dvec3_from(triangle->vertices[i]), origin);
    }
    dvec3 normal = dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0]));
    double along = dvec3_dot(normal, translation);
    double fraction = along != 0.0 ? dvec3_dot(normal, corners[0]) / along : -1.0;
    bool is_hit = fraction >= 0.0 && fraction <= 1.0;
    for (uint32_t i = 0; i < 3 && is_hit; i++) {
        dvec3 edge = dvec3_sub(corners[(i + 1) % 3], corners[i]);
        is_hit = dvec3_dot(dvec3_cross(corners[i], edge), translation) * along >= 0.0;
    }
    *hit = (ray_hit){(float)fabs(fraction), dvec3_narrow(dvec3_normalize(dvec3_scale(normal, -copysign(1.0, along))))};
    return is_hit;
}

/// Moves the start of a ray to where floats can hold it well, and returns the fraction that this skips. A bounded shape
/// is approached to within twice its reach, and over a plane only the height matters.
static double bring_ray_near(const cairn_geometry *geometry, dvec3 *start, dvec3 translation) {
    if (geometry->type == CAIRN_SHAPE_PLANE) {
        dvec3 normal = dvec3_from(geometry->plane.normal);
        *start = dvec3_scale(normal, dvec3_dot(normal, *start) / dvec3_length_squared(normal));
        return 0.0;
    }
    double reach = (double)(cn_geometry_core_reach(geometry, VEC3_ZERO) + cn_geometry_rounding(geometry));
    double skipped = max_d(dvec3_length(*start) - 2.0 * reach, 0.0) / dvec3_length(translation);
    *start = dvec3_add_scaled(*start, translation, skipped);
    return skipped;
}

cairn_sweep_result cn_find_ray_hit(const posed_geometry *shape, cairn_position origin, vec3 translation) {
    const cairn_geometry *geometry = &shape->geometry;
    if (geometry->type == CAIRN_SHAPE_PROXY) {
        // A proxy too, since a cast takes any sphere to have an inside, and would pass one through a flat shape.
        posed_geometry tip = {cairn_shape_proxy(&VEC3_ZERO, 1, 0.0f), {origin, QUAT_IDENTITY}};
        cairn_sweep_result hit = cn_find_cast_hit((const posed_geometry[]){*shape, tip}, translation);
        return hit.status == CAIRN_SWEEP_HIT ? hit : (cairn_sweep_result){0};
    }
    if (vec3_is_zero(translation)) {
        return (cairn_sweep_result){0};
    }
    placed_convex body = cn_place_body((dvec3){0}, shape->pose.q);
    dvec3 start = vector_to_own(&body, offset_between(shape->pose.p, origin));
    dvec3 along = vector_to_own(&body, dvec3_from(translation));
    double skipped = bring_ray_near(geometry, &start, along);
    part_hit found = {.id = WHOLE_SHAPE};
    bool is_hit = skipped <= 1.0 &&
                  (geometry->type == CAIRN_SHAPE_TRIANGLE
                       ? cast_ray_at_triangle(&geometry->triangle, start, along, &found.hit)
                       : cn_cast_ray_at_geometry(geometry, dvec3_narrow(start), dvec3_narrow(along), 1.0f, &found));
    double fraction = skipped + (double)found.hit.fraction;
    if (!is_hit || (float)fraction > 1.0f) {
        return (cairn_sweep_result){0};
    }
    return (cairn_sweep_result){CAIRN_SWEEP_HIT,
                                (float)fraction,
                                position_at(origin, dvec3_scale(dvec3_from(translation), fraction)),
                                dvec3_narrow(vector_from_own(&body, dvec3_from(found.hit.normal))),
                                public_part(found.id),
                                public_part(WHOLE_SHAPE)};
}
