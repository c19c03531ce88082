// The public functions of 2d.h that measure between two shapes, which need not be in the world.
#include "api/planar_access.h"
#include "collision/distance.h"
#include "geometry/convex.h"

/// m. Moving shapes have met when they are this near.
#define MEETING_GAP 1e-4f

/// radians
#define MAX_SWEEP_TURN 100.0f

/// Only shapes that turn while they all but graze take many. They then count as having met.
enum { MAX_ADVANCES = 4096 };

/// A sweep in metres.
typedef struct moving_solid {
    cairn_geometry solid;
    cairn_position start;
    vec3 translation;
    float angle, turn;
} moving_solid;

static moving_solid take_sweep(planar_call *call, const cairn_sweep_2d *given) {
    cairn_position start = cn_take_point(call, given->start.p, RANGE_COORDINATE, "position");
    cairn_position end = cn_take_point(call, given->end.p, RANGE_COORDINATE, "position");
    cn_take_angle(call, given->start.angle, "angle");
    cn_take_angle(call, given->end.angle, "angle");
    float turn = given->end.angle - given->start.angle;
    if (call->w && fabsf(turn) > MAX_SWEEP_TURN) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a sweep may turn by at most %g radians, got %g",
                  (double)MAX_SWEEP_TURN, (double)turn);
        call->w = NULL;
    }
    return (moving_solid){cn_take_convex(call, given->geometry), start, position_sub(end, start), given->start.angle,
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
