// The public functions of 2d.h that ask questions.
#include "api/asking.h"
#include "api/planar_access.h"
#include "collision/distance.h"
#include "geometry/convex.h"

/// m. Moving shapes have met when they are this near.
#define MEETING_GAP 1e-4f

/// radians
#define MAX_SWEEP_TURN 100.0f

/// Only shapes that turn while they all but graze take many. They then count as having met.
enum { MAX_ADVANCES = 4096 };

static cairn_geometry take_convex(planar_call *call, const cairn_geometry_2d *geometry) {
    if (call->w && geometry && geometry->type == CAIRN_2D_CHAIN) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the geometry of a query must be convex, which a chain is not");
        call->w = NULL;
    }
    return cn_take_geometry(call, geometry);
}

static void write_hit(void *item, const world *w, const query_hit *hit) {
    const planar_call call = {.units = (double)w->state.core.units_per_meter};
    uint32_t index = hit->rank.shape_index;
    *(cairn_ray_result_2d *)item = (cairn_ray_result_2d){shape_handle(w, index),
                                                         body_handle(w, shape_at(w, index)->body),
                                                         cn_give_position(&call, hit->point),
                                                         flatten(hit->normal),
                                                         hit->rank.measure,
                                                         hit->rank.triangle};
}

static hit_rank rank_hit(const void *item) {
    const cairn_ray_result_2d *hit = item;
    return (hit_rank){hit->fraction, hit->shape_id.index, -1, hit->link_index};
}

static const list_layout hit_list = {sizeof(cairn_ray_result_2d), write_hit, rank_hit};

/// Asks a query for a list, releases its geometry and ends the call.
static int ask(const planar_call *call, query *q, const list_layout *layout, void *items, int capacity) {
    query_answer nearest = {0};
    int count = 0;
    if (layout == &hit_list && capacity == 1 && items) {
        q->form = FORM_FIRST;
        if (cn_ask(call->w, q, &nearest) == CAIRN_OK && nearest.count > 0) {
            write_hit(items, call->w, &nearest.first);
            count = 1;
        }
    } else {
        count = cn_ask_for_list(call->w, q, layout, items, capacity);
    }
    cn_release_asset(geometry_asset(&q->geometry));
    cn_end_planar(call);
    return count;
}

static query shape_query(planar_call *call, query_subject subject, const cairn_geometry_2d *geometry,
                         cairn_transform_2d transform, cairn_query_filter filter) {
    query q = make_query(subject, FORM_LIST, (cairn_position){0}, filter);
    q.transform = cn_take_transform(call, transform);
    q.geometry = take_convex(call, geometry);
    return q;
}

int cairn_world_cast_ray_2d(cairn_world_id world_id, cairn_position_2d origin, cairn_vec2 translation,
                            cairn_query_filter filter, cairn_ray_result_2d *hits, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = make_query(QUERY_RAY, FORM_LIST, cn_take_position(&call, origin), filter);
    q.translation = cn_take_vector(&call, translation);
    return ask(&call, &q, &hit_list, hits, capacity);
}

int cairn_world_cast_shape_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry, cairn_transform_2d transform,
                              cairn_vec2 translation, cairn_query_filter filter, cairn_ray_result_2d *hits,
                              int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = shape_query(&call, QUERY_SHAPE_CAST, geometry, transform, filter);
    q.translation = cn_take_vector(&call, translation);
    return ask(&call, &q, &hit_list, hits, capacity);
}

int cairn_world_overlap_point_2d(cairn_world_id world_id, cairn_position_2d point, cairn_query_filter filter,
                                 cairn_shape_id *shapes, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = make_query(QUERY_POINT_OVERLAP, FORM_LIST, cn_take_position(&call, point), filter);
    return ask(&call, &q, &cn_shape_id_list, shapes, capacity);
}

int cairn_world_overlap_aabb_2d(cairn_world_id world_id, cairn_aabb_2d box, cairn_query_filter filter,
                                cairn_shape_id *shapes, int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = make_query(QUERY_BOX_OVERLAP, FORM_LIST, cn_take_position(&call, box.lower), filter);
    q.upper = cn_take_position(&call, box.upper);
    return ask(&call, &q, &cn_shape_id_list, shapes, capacity);
}

int cairn_world_overlap_shape_2d(cairn_world_id world_id, const cairn_geometry_2d *geometry,
                                 cairn_transform_2d transform, cairn_query_filter filter, cairn_shape_id *shapes,
                                 int capacity) {
    planar_call call = IN_WORLD(world_id);
    query q = shape_query(&call, QUERY_SHAPE_OVERLAP, geometry, transform, filter);
    return ask(&call, &q, &cn_shape_id_list, shapes, capacity);
}

cairn_point_result_2d cairn_world_closest_point_2d(cairn_world_id world_id, cairn_position_2d point, float max_distance,
                                                   cairn_query_filter filter) {
    planar_call call = IN_WORLD(world_id);
    query q = make_query(QUERY_CLOSEST_POINT, FORM_FIRST, cn_take_position(&call, point), filter);
    q.max_distance = cn_to_meters(&call, max_distance, 1);
    query_answer answer = {0};
    cn_ask(call.w, &q, &answer);
    cairn_point_result whole = cn_point_result(call.w, &answer);
    cairn_point_result_2d result = {.shape_id = whole.shape_id,
                                    .body_id = whole.body_id,
                                    .point = cn_give_position(&call, whole.point),
                                    .normal = flatten(whole.normal),
                                    .distance = cn_to_units(&call, whole.distance, 1),
                                    .link_index = whole.triangle_index,
                                    .hit = whole.hit};
    cn_end_planar(&call);
    return result;
}

/// A sweep in metres.
typedef struct moving_solid {
    cairn_geometry solid;
    cairn_position start;
    vec3 translation;
    float angle, turn;
} moving_solid;

static moving_solid take_sweep(planar_call *call, const cairn_sweep_2d *given) {
    cairn_position start = cn_take_transform(call, given->start).p;
    cairn_position end = cn_take_transform(call, given->end).p;
    require(call, call->w && cn_validate_triple(start, RANGE_COORDINATE, "position") == CAIRN_OK &&
                      cn_validate_triple(end, RANGE_COORDINATE, "position") == CAIRN_OK);
    float turn = given->end.angle - given->start.angle;
    if (call->w && fabsf(turn) > MAX_SWEEP_TURN) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a sweep may turn by at most %g radians, got %g",
                  (double)MAX_SWEEP_TURN, (double)turn);
        call->w = NULL;
    }
    return (moving_solid){take_convex(call, given->geometry), start, position_sub(end, start), given->start.angle,
                          turn};
}

static cairn_transform place_at(planar_call *call, const moving_solid *moving, double fraction) {
    cairn_position at = {moving->start.x + (double)moving->translation.x * fraction,
                         moving->start.y + (double)moving->translation.y * fraction, 0.0};
    return (cairn_transform){at, cn_take_angle(call, moving->angle + moving->turn * (float)fraction, "angle")};
}

/// Conservative advancement: steps by the time that the gap would take to close at the highest speed it could.
static cairn_approach_2d advance(planar_call *call, const moving_solid *a, const moving_solid *b, float meeting_gap) {
    float turning = fabsf(a->turn) * cn_convex_core_reach(&a->solid, VEC3_ZERO) +
                    fabsf(b->turn) * cn_convex_core_reach(&b->solid, VEC3_ZERO);
    collision_cache cache = {0};
    double fraction = 0.0;
    for (int i = 0;; i++) {
        cairn_transform place_a = place_at(call, a, fraction);
        cairn_transform place_b = place_at(call, b, fraction);
        frame b_in_a = transform_relative(&place_a, &place_b);
        closest_points closest = cn_closest_points(&a->solid, &b->solid, &b_in_a, &cache);
        vec3 normal = closest.distance > 0.0f ? quat_rotate(place_a.q, closest.normal) : VEC3_ZERO;
        bool has_met = closest.distance <= meeting_gap || i == MAX_ADVANCES;
        if (has_met || fraction == 1.0) {
            return (cairn_approach_2d){cn_give_position(call, transform_apply(&place_a, closest.point_a)),
                                       cn_give_position(call, transform_apply(&place_a, closest.point_b)),
                                       flatten(normal),
                                       cn_to_units(call, max_f(closest.distance, 0.0f), 1),
                                       (float)fraction,
                                       has_met};
        }
        double closing = (double)(vec3_dot(vec3_sub(a->translation, b->translation), normal) + turning);
        double gap = (double)(closest.distance - 0.5f * meeting_gap);
        fraction = closing * (1.0 - fraction) <= gap ? 1.0 : fraction + gap / closing;
    }
}

static cairn_approach_2d approach(planar_call call, cairn_sweep_2d a, cairn_sweep_2d b, float meeting_gap) {
    moving_solid moving_a = take_sweep(&call, &a);
    moving_solid moving_b = take_sweep(&call, &b);
    cairn_approach_2d found = call.w ? advance(&call, &moving_a, &moving_b, meeting_gap) : (cairn_approach_2d){0};
    cn_release_asset(geometry_asset(&moving_a.solid));
    cn_release_asset(geometry_asset(&moving_b.solid));
    cn_end_planar(&call);
    return found;
}

cairn_approach_2d cairn_world_closest_points_2d(cairn_world_id world_id, const cairn_geometry_2d *a,
                                                cairn_transform_2d transform_a, const cairn_geometry_2d *b,
                                                cairn_transform_2d transform_b) {
    cairn_approach_2d found = approach(IN_WORLD(world_id), (cairn_sweep_2d){a, transform_a, transform_a},
                                       (cairn_sweep_2d){b, transform_b, transform_b}, 0.0f);
    found.fraction = 0.0f;
    return found;
}

cairn_approach_2d cairn_world_time_of_impact_2d(cairn_world_id world_id, cairn_sweep_2d a, cairn_sweep_2d b) {
    return approach(IN_WORLD(world_id), a, b, MEETING_GAP);
}
