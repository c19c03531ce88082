// Casting a vehicle's wheels at the ground. The trees are searched once, for all of them.
#include "dynamics/joint.h"
#include "dynamics/mixing.h"
#include "query/search.h"
#include "state/materials.h"
#include "systems/vehicle_step.h"

/// A surface that is steeper than this to the suspension, about 80 degrees, is a wall and bears no wheel.
#define LEAST_SLOPE_COSINE 0.17f

/// m. A wheel looks this far beyond its travel, and as far again as the chassis is about to fall.
#define LOOK_AHEAD 0.05f

/// Of a wheel's radius: how far short of its touch the ground is felt for, and how deep, to tell a slope from an edge.
#define EDGE_PROBE_OFFSET 0.3f
#define EDGE_PROBE_DEPTH 0.02f

/// A cast starts a radius above the top of a wheel's travel, so that it finds ground that the wheel has been forced
/// into.
typedef struct ground_search {
    search s; ///< first, so that a probe can find the rest
    vehicle_work *v;
    const cairn_transform *chassis;
    vec3 up;
    float time_step;
    float look_ahead;
    int32_t group_index;
    cairn_wheel_cast cast;
} ground_search;

static float cast_length(const ground_search *g, const cairn_wheel *def) {
    return def->radius + def->travel + g->look_ahead + (g->cast == CAIRN_WHEEL_RAY ? def->radius : 0.0f);
}

/// From the chassis's origin.
static vec3 cast_start(const ground_search *g, const wheel_work *wheel) {
    return vec3_add_scaled(quat_rotate(g->chassis->q, wheel->def->position), g->up, wheel->def->radius);
}

static void aim(const ground_search *g, const wheel_work *wheel, query *q) {
    const cairn_wheel *def = wheel->def;
    q->transform.p = position_add(g->chassis->p, cast_start(g, wheel));
    q->translation = vec3_scale(g->up, -cast_length(g, def));
    if (g->cast == CAIRN_WHEEL_SPHERE) {
        q->geometry.type = CAIRN_SHAPE_SPHERE;
        q->geometry.sphere = (cairn_sphere){VEC3_ZERO, def->radius};
    } else if (g->cast == CAIRN_WHEEL_CYLINDER) {
        q->geometry.type = CAIRN_SHAPE_CYLINDER;
        q->geometry.cylinder = (cairn_cylinder){VEC3_ZERO, QUAT_IDENTITY, def->radius, 0.5f * def->width};
        q->transform.q = quat_between((vec3){0.0f, 1.0f, 0.0f}, wheel->axle);
    }
}

/// Whether the surface that a round wheel touches falls away just short of the touch, on its way along `stride`.
static bool is_on_edge(const ground_search *g, const wheel_work *wheel, const candidate *c, vec3 stride) {
    vec3 normal = wheel->motion.normal;
    vec3 uphill = vec3_normalize_or(vec3_across(stride, normal), VEC3_ZERO);
    vec3 place = vec3_add_scaled(wheel->arm, uphill, -EDGE_PROBE_OFFSET * wheel->def->radius);
    float depth = EDGE_PROBE_DEPTH * wheel->def->radius;
    query q = *g->s.q;
    q.transform.p = position_add(g->chassis->p, vec3_add_scaled(place, normal, depth));
    q.translation = vec3_scale(normal, -2.0f * depth);
    query_answer answer;
    answer.count = 0;
    cn_probe_ray(&(search){.w = g->s.w, .q = &q, .answer = &answer, .limit = 1.0f}, c);
    return answer.count == 0;
}

/// A round wheel rises over an edge only until that is under its centre. The plane of its touch would go on lifting
/// a fast one for the whole step, and fling it, so it is tilted to rise by just that much.
static void level_over_edge(const ground_search *g, wheel_work *wheel, const candidate *c) {
    const world *w = g->s.w;
    vec3 velocity = vec3_sub(body_velocity(w, body_at(w, g->v->record->chassis))->linear,
                             body_velocity(w, body_at(w, shape_at(w, c->index)->body))->linear);
    vec3 stride = vec3_scale(vec3_across(velocity, g->up), g->time_step);
    float rise_left = wheel->def->radius * (1.0f - wheel->slope_cosine);
    float excess = -vec3_dot(wheel->motion.normal, stride) - rise_left * wheel->slope_cosine;
    if (excess > LINEAR_SLOP && is_on_edge(g, wheel, c, stride)) {
        vec3 normal = vec3_add_scaled(wheel->motion.normal, stride, excess / vec3_dot(stride, stride));
        wheel->motion.normal = vec3_normalize_or(normal, g->up);
        wheel->slope_cosine = vec3_dot(wheel->motion.normal, g->up);
    }
}

/// Casts a wheel at one shape, and keeps the hit if it is the nearest that can bear it. Returns whether it met
/// something too steep.
static bool cast_wheel(ground_search *g, wheel_work *wheel, query *q, const candidate *c) {
    query_answer answer;
    answer.count = 0;
    search s = {.w = g->s.w, .q = q, .answer = &answer, .limit = 1.0f};
    aim(g, wheel, q);
    (g->cast == CAIRN_WHEEL_RAY ? cn_probe_ray : cn_probe_sweep)(&s, c);
    if (answer.count == 0) {
        return false;
    }
    const query_hit *hit = &answer.first;
    float cosine = vec3_dot(hit->normal, g->up);
    if (cosine < LEAST_SLOPE_COSINE) {
        return true;
    }
    float compression = cast_length(g, wheel->def) * (1.0f - hit->rank.measure) - g->look_ahead;
    if (wheel->ground == NONE || compression > wheel->motion.compression ||
        (compression == wheel->motion.compression && c->index < wheel->ground)) {
        wheel->ground = c->index;
        wheel->part = (part_id){hit->rank.child, hit->rank.triangle, hit->material};
        wheel->arm = position_sub(hit->point, g->chassis->p);
        wheel->slope_cosine = cosine;
        wheel->motion.compression = compression;
        wheel->motion.normal = hit->normal;
        if (g->cast != CAIRN_WHEEL_RAY) {
            level_over_edge(g, wheel, c);
        }
    }
    return false;
}

static void probe_ground(search *s, const candidate *c) {
    ground_search *g = (ground_search *)s;
    const shape *ground = shape_at(s->w, c->index);
    uint32_t chassis = g->v->record->chassis;
    if (ground->body == chassis || (body_at(s->w, ground->body)->flags & BODY_OF_CHARACTER) ||
        (g->group_index < 0 && ground->group_index == g->group_index) ||
        (body_at(s->w, chassis)->joint_count > 0 && cn_joint_forbids_contact(s->w, chassis, ground->body))) {
        return;
    }
    query q = *s->q;
    FOR_EACH_WHEEL_WORK (wheel, g->v) {
        if (cast_wheel(g, wheel, &q, c) && g->cast != CAIRN_WHEEL_RAY) {
            ground_search by_ray = *g;
            by_ray.cast = CAIRN_WHEEL_RAY;
            cast_wheel(&by_ray, wheel, &q, c);
        }
    }
}

static bounds reach_of_wheels(const ground_search *g) {
    bounds box = EMPTY_BOUNDS;
    FOR_EACH_WHEEL_WORK (wheel, g->v) {
        vec3 start = cast_start(g, wheel);
        vec3 end = vec3_add_scaled(start, g->up, -cast_length(g, wheel->def));
        vec3 girth = vec3_splat(g->cast == CAIRN_WHEEL_RAY ? 0.0f : wheel->def->radius + wheel->def->width);
        box = bounds_union(box, (bounds){vec3_sub(vec3_min(start, end), girth), vec3_add(vec3_max(start, end), girth)});
    }
    return cn_enclose((cairn_aabb){position_add(g->chassis->p, box.lower), position_add(g->chassis->p, box.upper)});
}

/// Works out all that the solver needs of a hit. Returns the velocity of the ground's surface there.
static vec3 stand_on_ground(const ground_search *g, wheel_work *wheel, vec3 center) {
    const world *w = g->s.w;
    const shape *s = shape_at(w, wheel->ground);
    const body *ground = body_at(w, s->body);
    if (g->cast == CAIRN_WHEEL_CYLINDER) {
        // A wide wheel may touch anywhere along a line, and is taken to touch in the middle.
        float aside = vec3_dot(vec3_sub(wheel->arm, cast_start(g, wheel)), wheel->axle);
        wheel->arm = vec3_add_scaled(wheel->arm, wheel->axle, -aside);
    }
    wheel->motion.point = quat_unrotate(g->chassis->q, wheel->arm);
    wheel->ground_arm = position_sub(position_add(g->chassis->p, wheel->arm), body_center(w, ground));
    wheel->arm = vec3_sub(wheel->arm, center);
    wheel->start_depth = wheel->motion.compression * wheel->slope_cosine;
    // A round wheel levels out over an edge, which the plane of its touch does not foresee. Stopping it hard on that
    // plane would throw a car into the air at every kerb.
    float foreseen = wheel->motion.compression + g->look_ahead - LOOK_AHEAD + LINEAR_SLOP;
    wheel->may_bottom = g->cast == CAIRN_WHEEL_RAY || foreseen > wheel->def->travel;
    wheel->moves_ground = ground->type == CAIRN_BODY_DYNAMIC;

    vec3 normal = wheel->rows[UPWARD].direction = wheel->motion.normal;
    vec3 forward = wheel->rows[FORWARD].direction = vec3_normalize_or(vec3_cross(wheel->axle, normal), VEC3_ZERO);
    wheel->rows[LEFTWARD].direction = vec3_cross(normal, forward);

    cairn_surface_material material = cn_part_material(w, s, wheel->part);
    wheel->friction = cn_mix_friction(&(cairn_surface_material){.friction = wheel->def->grip}, &material);
    wheel->user_material_id = material.user_material_id;
    wheel->belt_velocity = quat_rotate(body_transform(w, ground)->q, material.tangent_velocity);

    const twist *velocity = body_velocity(w, ground);
    return vec3_add(vec3_add(velocity->linear, vec3_cross(velocity->angular, wheel->ground_arm)), wheel->belt_velocity);
}

void cn_find_ground(const world *w, vehicle_work *v, float time_step) {
    if (v->wheel_count == 0) {
        return;
    }
    const body *chassis = body_at(w, v->record->chassis);
    const cairn_transform *transform = body_transform(w, chassis);
    const query q = make_query(QUERY_SHAPE_CAST, FORM_FIRST, transform->p, v->record->settings.filter);
    vec3 up = quat_rotate(transform->q, (vec3){0.0f, 1.0f, 0.0f});
    float fall = -vec3_dot(body_velocity(w, chassis)->linear, up) * time_step;
    ground_search g = {.s = {.w = w, .q = &q, .skipped_flags = SHAPE_SENSOR, .limit = 1.0f},
                       .v = v,
                       .chassis = transform,
                       .up = up,
                       .time_step = time_step,
                       .look_ahead = LOOK_AHEAD + clamp_f(fall, 0.0f, CAIRN_MAX_LENGTH),
                       .group_index = chassis->first_shape != NONE ? shape_at(w, chassis->first_shape)->group_index : 0,
                       .cast = v->record->settings.wheel_cast};
    cn_search_box(&g.s, reach_of_wheels(&g), probe_ground);

    vec3 center = quat_rotate(transform->q, chassis->local_center);
    vec3 ground_velocity = VEC3_ZERO;
    FOR_EACH_WHEEL_WORK (wheel, v) {
        if (wheel->ground != NONE) {
            ground_velocity = vec3_add(ground_velocity, stand_on_ground(&g, wheel, center));
            v->moves_ground |= wheel->moves_ground;
            v->grounded_count++;
        }
    }
    if (v->grounded_count > 0) {
        vec3 forward = quat_rotate(transform->q, (vec3){0.0f, 0.0f, 1.0f});
        v->motion.ground_speed = vec3_dot(ground_velocity, forward) / (float)v->grounded_count;
    }
}
