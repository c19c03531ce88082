#include "dynamics/continuous.h"

#include "collision/distance.h"
#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/contact.h"
#include "dynamics/pairs.h"
#include "dynamics/tree.h"
#include "geometry/convex.h"

#define IMPACT_GAP LINEAR_SLOP                    // m, at which a sweep stops
#define IMPACT_TOLERANCE (0.25f * LINEAR_SLOP)    // m
#define CONTACT_GAP (0.5f * SPECULATIVE_DISTANCE) // m, within which a pair is sure to have had a contact this step
#define CORE_SHARE 0.25f                          // of the inner radius

enum { MAX_ADVANCES = 32 };

/// A body's centre moving along a line while it turns evenly, and the earliest impact so far.
typedef struct sweep {
    const world *w;
    cairn_position center;
    vec3 translation;
    vec3 local_center;
    quat from, to;
    float turn_rate; ///< radians for the whole sweep, at its fastest
    const shape *moving;
    float fraction;
} sweep;

static cairn_transform transform_at(const sweep *s, float fraction) {
    vec3 axis = vec3_lerp(quat_vector(s->from), quat_vector(s->to), fraction);
    quat rotation = quat_normalize((quat){axis.x, axis.y, axis.z, s->from.w + (s->to.w - s->from.w) * fraction});
    vec3 offset = vec3_sub(vec3_scale(s->translation, fraction), quat_rotate(rotation, s->local_center));
    return (cairn_transform){position_add(s->center, offset), rotation};
}

/// Conservative advancement: steps by the time that the gap would take to close at the highest speed it could.
/// Lowers the sweep's fraction to that of an impact. False if the two were in contact from the start.
static bool advance(sweep *s, const cairn_geometry *obstacle, const cairn_transform *place,
                    const cairn_geometry *moving, float reach) {
    vec3 translation = quat_unrotate(place->q, s->translation);
    collision_cache cache = {0};
    float fraction = 0.0f;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        cairn_transform now = transform_at(s, fraction);
        frame relative = transform_relative(place, &now);
        closest_points closest = cn_closest_points(obstacle, moving, &relative, &cache);
        if (i == 0 && closest.distance < CONTACT_GAP) {
            return false;
        }
        if (closest.distance < IMPACT_GAP + IMPACT_TOLERANCE) {
            break;
        }
        float closing = s->turn_rate * reach - vec3_dot(translation, closest.normal);
        float gap = closest.distance - IMPACT_GAP;
        if (closing * (s->fraction - fraction) <= gap) {
            return true;
        }
        fraction += gap / closing;
    }
    s->fraction = fraction;
    return true;
}

static bool sweep_against(void *context, uint32_t shape_index) {
    sweep *s = context;
    const shape *other = shape_at(s->w, shape_index);
    const body *other_body = body_at(s->w, other->body);
    bool is_bullet = other_body->type == CAIRN_BODY_DYNAMIC && (other_body->flags & BODY_BULLET);
    if (is_bullet || !cn_may_collide(s->w, s->moving, other)) {
        return true;
    }

    // Each obstacle is swept over the whole step, so that the order in which the tree offers them makes no difference.
    sweep alone = *s;
    alone.fraction = 1.0f;
    cairn_geometry obstacle = shape_geometry(s->w, other);
    cairn_geometry moving = shape_geometry(s->w, s->moving);
    const cairn_transform *place = body_transform(s->w, other_body);
    if (!advance(&alone, &obstacle, place, &moving, s->moving->core_reach)) {
        // Sliding along what it touches is the solver's business. Only its heart must not pass through.
        cairn_sphere heart = {cn_convex_centroid(&moving), CORE_SHARE * s->moving->inner_radius};
        cairn_geometry core = {.type = CAIRN_SHAPE_SPHERE, .sphere = heart};
        advance(&alone, &obstacle, place, &core, vec3_length(vec3_sub(heart.center, s->local_center)));
    }
    s->fraction = min_f(s->fraction, alone.fraction);
    return true;
}

/// Wherever it has turned to, a shape stays within its reach of the body's centre.
static bounds swept_bounds(const sweep *s) {
    cairn_geometry geometry = shape_geometry(s->w, s->moving);
    vec3 radius = vec3_splat(s->moving->core_reach + cn_convex_rounding(&geometry) + CONTACT_GAP);
    return cn_enclose((cairn_aabb){position_add(s->center, vec3_sub(vec3_min(s->translation, VEC3_ZERO), radius)),
                                   position_add(s->center, vec3_add(vec3_max(s->translation, VEC3_ZERO), radius))});
}

bool cn_sweep_body(const world *w, const body *b, tree_kind against, const cairn_transform *start,
                   cairn_transform *end) {
    sweep s = {.w = w, .local_center = b->local_center, .from = start->q, .to = end->q, .fraction = 1.0f};
    s.center = transform_apply(start, b->local_center);
    s.translation = position_sub(transform_apply(end, b->local_center), s.center);
    if (quat_dot(s.from, s.to) < 0.0f) {
        s.to = (quat){-s.to.x, -s.to.y, -s.to.z, -s.to.w};
    }
    // Blending quaternions that are an angle a apart turns fastest halfway, at 4 tan(a / 4).
    quat turn = quat_mul(s.to, quat_conjugate(s.from));
    s.turn_rate = 4.0f * vec3_length(quat_vector(turn)) / (1.0f + turn.w);

    FOR_EACH_SHAPE (index, w, b) {
        s.moving = shape_at(w, index);
        tree_query(&w->state, against, swept_bounds(&s), sweep_against, &s);
    }
    if (s.fraction < 1.0f) {
        *end = transform_at(&s, s.fraction);
    }
    return s.fraction < 1.0f;
}

static void cover_travel(world *w, const body *b, vec3 translation, float arc) {
    vec3 behind = vec3_sub(vec3_min(translation, VEC3_ZERO), vec3_splat(arc));
    vec3 ahead = vec3_add(vec3_max(translation, VEC3_ZERO), vec3_splat(arc));
    FOR_EACH_SHAPE (index, w, b) {
        cairn_aabb tight = cn_shape_aabb(w, shape_at(w, index), body_transform(w, b));
        cairn_aabb travelled = {position_add(tight.lower, behind), position_add(tight.upper, ahead)};
        if (cn_slack(w->state.proxies.data[index].fat, travelled) < 0.0f) {
            cn_move_proxy(w, index, cn_fatten(travelled, VEC3_ZERO));
        }
    }
}

bool cn_look_ahead(world *w, float time_step) {
    const world_core *core = &w->state.core;
    w->scratch.lookaheads.count = 0;
    if (!(core->flags & (WORLD_KINEMATIC_SPECULATION | WORLD_TRAVEL_SPECULATION))) {
        return true;
    }
    if (!array_reserve(w->scratch.lookaheads, core->movable_count + 1)) {
        return false;
    }

    array_push(w->scratch.lookaheads, 0.0f);
    for (uint32_t slot = 1; slot < core->slot_count; slot++) {
        uint32_t index = w->state.poses.data[slot].body;
        const body *b = body_at(w, index);
        twist velocity = w->state.velocities.data[slot];
        float speed = vec3_length(velocity.linear);
        float duration =
            speed > core->maximum_linear_speed ? time_step * core->maximum_linear_speed / speed : time_step;
        float arc = min_f(time_step * vec3_length(velocity.angular), 2.0f) * b->core_reach;
        float travel = duration * speed + arc;

        bool is_covered = (core->flags & WORLD_TRAVEL_SPECULATION) || b->type == CAIRN_BODY_KINEMATIC;
        bool is_worthwhile = is_covered && travel > LINEAR_SLOP;
        array_push(w->scratch.lookaheads, is_worthwhile ? travel : 0.0f);
        if (is_worthwhile) {
            cover_travel(w, b, vec3_scale(velocity.linear, duration), arc);
            cn_expire_contacts(w, index);
            cn_sync_slot(w, index);
        }
    }
    cn_refit_trees(w);
    return true;
}
