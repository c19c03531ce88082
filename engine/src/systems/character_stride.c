#include "systems/character_stride.h"

enum { MAX_ROUNDS = 20 };

/// Of the radius: how far a walking character looks for its floor at first, and for walls.
#define NEAR_REACH 0.2f

/// m, by which a step may be taller than the step height, or a drop deeper than the snap distance.
#define STEP_ALLOWANCE 0.005f

static vec3 level_part(vec3 v) {
    return (vec3){v.x, 0.0f, v.z};
}

static void note_push(walker *k, const obstacle *o) {
    const world *w = k->around.w;
    uint32_t body_index = shape_at(w, o->label.shape)->body;
    bool is_new = body_at(w, body_index)->type == CAIRN_BODY_DYNAMIC && k->push_count < MAX_CHARACTER_PUSHES;
    for (uint32_t i = 0; i < k->push_count; i++) {
        is_new = is_new && k->pushes[i].body != body_index;
    }
    if (is_new) {
        vec3 normal = o->normal.y > 0.0f ? vec3_normalize_or(level_part(o->normal), o->normal) : o->normal;
        k->pushes[k->push_count++] = (character_push){body_index, o->point, vec3_negate(normal)};
    }
}

/// The plane that moves a point by `depth` along a normal of any length but zero.
static plane plane_beyond(vec3 point, vec3 normal, float depth) {
    float scale = 1.0f / vec3_length(normal);
    return (plane){vec3_scale(normal, scale), (vec3_dot(normal, point) + depth) * scale};
}

/// Goes no further than a stride, so that whatever is in the way is found before it is passed.
static vec3 approach(const walker *k, vec3 from, vec3 to) {
    float distance = vec3_length(vec3_sub(to, from));
    float most = LONGEST_STRIDE * k->around.c->settings.radius;
    return distance > most ? vec3_lerp(from, to, most / distance) : to;
}

// Walking.

/// Whether something too steep to stand on is the side of a step, and if so finds its top. That may lie behind a bevel,
/// or be as narrow as a pipe, so rays look for it at several distances.
static bool find_step_top(const walker *k, const obstacle *side, obstacle *top) {
    static const float insets[] = {0.015f, 0.06f, 0.25f, 0.6f, 1.0f}; // of the radius
    const character *c = k->around.c;
    const shape *s = shape_at(k->around.w, side->label.shape);
    bool is_ball = s->type == CAIRN_SHAPE_SPHERE && body_at(k->around.w, s->body)->type == CAIRN_BODY_DYNAMIC;
    float highest = k->ground.point.y + c->settings.step_height + STEP_ALLOWANCE;
    if (side->point.y > highest || side->normal.y < -LEAST_TILT || is_ball) {
        return false;
    }
    vec3 inward = vec3_normalize_or(vec3_negate(level_part(side->normal)), VEC3_ZERO);
    for (size_t i = 0; i < COUNT_OF(insets); i++) {
        float inset = insets[i] * c->settings.radius;
        vec3 from = vec3_add_scaled((vec3){side->point.x, highest, side->point.z}, inward, inset);
        *top = cn_sound(&k->around, from, highest - side->point.y + insets[0] * c->settings.radius + STEP_ALLOWANCE);
        if (!exists(top) || top->normal.y >= c->slope_cosine) {
            return exists(top);
        }
    }
    return false;
}

/// The limit that a wall sets on a character that keeps to its floor. False if there is no way out along that.
static bool fence_off(fence *f, vec3 *feet, const survey *found, float reach) {
    const obstacle *wall = &found->wall;
    const obstacle *floor = &found->floor;
    vec3 normal = level_part(wall->normal);
    float gap = wall->gap;
    if (floor->lift >= -reach && fabsf(wall->normal.y) >= LEAST_TILT) {
        feet->y += floor->lift;
        gap += wall->normal.y * floor->lift;
        normal = vec3_add_scaled(normal, level_part(floor->normal), -wall->normal.y / floor->normal.y);
    }
    if (vec3_length(normal) < LEAST_TILT) {
        return gap >= -CHARACTER_TOLERANCE;
    }
    return cn_extend_fence(f, wall->label, plane_beyond(*feet, normal, -gap));
}

static float rise_along(vec3 normal, vec3 stride) {
    float most = vec3_length(stride);
    return clamp_f(-vec3_dot(level_part(normal), stride) / max_f(normal.y, LEAST_TILT), -most, most);
}

/// Whether the edge that a character hangs from has ground not far below it, as a stair has and a cliff has not.
static bool has_ground_beneath(const walker *k, vec3 feet, const obstacle *edge) {
    const character *c = k->around.c;
    float depth = c->settings.snap_distance + c->settings.radius;
    obstacle beneath = cn_sound(&k->around, (vec3){feet.x, edge->point.y, feet.z}, depth);
    return exists(&beneath) && beneath.normal.y >= c->slope_cosine;
}

typedef enum walk_result { WALK_DONE, WALK_NO_GROUND, WALK_BLOCKED, WALK_GOES_ON } walk_result;

typedef struct walk {
    vec3 stride;
    vec3 goal;
    vec3 feet;
    float lowest; ///< that its ground may be
    float depth;  ///< to which it looks for that
    bool may_climb;
    bool has_met_mover;
    fence walls;
} walk;

/// Being moved out of a curved wall lengthens a stride a little. Only what moves may do that.
static vec3 without_gain(const walker *k, walk *x, const obstacle *wall, vec3 nearest) {
    const world *w = k->around.w;
    x->has_met_mover |= body_at(w, shape_at(w, wall->label.shape)->body)->type != CAIRN_BODY_STATIC;
    vec3 made = level_part(vec3_sub(nearest, k->feet));
    float gain = vec3_length(made) - vec3_length(x->stride);
    if (gain <= CHARACTER_TOLERANCE || x->has_met_mover) {
        return nearest;
    }
    vec3 excess = vec3_scale(made, gain / vec3_length(made));
    x->goal = vec3_sub(x->goal, excess);
    return vec3_sub(nearest, excess);
}

static walk_result avoid_wall(walker *k, walk *x, const survey *found) {
    const obstacle *wall = &found->wall;
    obstacle top;
    if (x->may_climb && find_step_top(k, wall, &top)) {
        float to_top = max_f(top.point.y, wall->point.y) + CHARACTER_SKIN - x->feet.y;
        if (to_top > CHARACTER_TOLERANCE) {
            x->feet.y += min_f(to_top, -wall->gap / max_f(wall->normal.y, LEAST_TILT));
            return WALK_GOES_ON;
        }
    }
    note_push(k, wall);
    float reach = NEAR_REACH * k->around.c->settings.radius;
    vec3 nearest;
    if (!fence_off(&x->walls, &x->feet, found, reach) || !cn_solve_fence(&x->walls, x->goal, &nearest)) {
        return WALK_BLOCKED;
    }
    nearest = without_gain(k, x, wall, nearest);
    vec3 shift = approach(k, VEC3_ZERO, level_part(vec3_sub(nearest, x->feet)));
    shift.y = found->floor.lift >= -reach ? rise_along(found->floor.normal, shift) : 0.0f;
    x->feet = vec3_add(x->feet, shift);
    return WALK_GOES_ON;
}

/// Moves up or down to what bears the character, by a step of Newton's method that never overshoots into it.
static walk_result find_footing(walker *k, walk *x, const survey *found) {
    const character *c = k->around.c;
    float radius = c->settings.radius;
    obstacle footing = found->floor;
    obstacle top = footing;
    bool is_on_slope = found->slope.lift > footing.lift && footing.lift < -CHARACTER_TOLERANCE;
    bool is_on_step = is_on_slope && find_step_top(k, &found->slope, &top);
    is_on_slope = is_on_step || (is_on_slope && footing.lift < -NEAR_REACH * radius);
    footing = is_on_slope ? found->slope : footing;

    float drop = x->feet.y - x->lowest + radius;
    if (footing.lift < -x->depth) {
        bool can_look_deeper = x->depth < drop;
        x->feet.y -= found->wall.gap > x->depth ? x->depth : 0.0f;
        x->depth = drop;
        return can_look_deeper ? WALK_GOES_ON : WALK_NO_GROUND;
    }
    if (footing.point.y < x->lowest) {
        return WALK_NO_GROUND;
    }
    float lift = is_on_slope ? min_f(footing.lift, 0.0f) : min_f(footing.lift, LONGEST_STRIDE * radius);
    x->feet.y += lift;

    // The error of that step is about the square of its length, over the radius.
    bool is_exact = fabsf(lift) <= 0.04f * radius * footing.normal.y * footing.normal.y ||
                    fabsf(footing.gap) <= CHARACTER_TOLERANCE;
    if (!is_exact || found->wall.gap + (is_on_slope ? 0.0f : -fabsf(lift)) < -CHARACTER_TOLERANCE) {
        return WALK_GOES_ON;
    }
    if (is_on_slope &&
        !(is_on_step && (vec3_dot(x->stride, footing.normal) < 0.0f || has_ground_beneath(k, x->feet, &footing)))) {
        return WALK_NO_GROUND;
    }
    k->feet = x->feet;
    k->ground = is_on_step ? top : footing;
    k->ground.point = footing.point;
    k->flags &= ~(uint32_t)CHARACTER_WEDGED;
    return WALK_DONE;
}

static walk_result try_walk(walker *k, vec3 stride, bool may_climb) {
    const character *c = k->around.c;
    float reach = NEAR_REACH * c->settings.radius;
    walk x;
    x.stride = stride;
    x.goal = x.feet = vec3_add(k->feet, stride);
    x.feet.y += rise_along(k->ground.normal, stride);
    x.lowest = k->ground.point.y - c->settings.snap_distance - vec3_length(stride) - STEP_ALLOWANCE;
    x.depth = reach;
    x.may_climb = may_climb;
    x.has_met_mover = false;
    x.walls.count = 0;
    walk_result result = WALK_GOES_ON;
    for (int round = 0; round < MAX_ROUNDS && result == WALK_GOES_ON; round++) {
        survey found = cn_survey(&k->around, x.feet, reach, x.depth);
        result = found.wall.gap < -CHARACTER_TOLERANCE ? avoid_wall(k, &x, &found) : find_footing(k, &x, &found);
    }
    return result == WALK_GOES_ON ? WALK_BLOCKED : result;
}

bool cn_walk_stride(walker *k, vec3 stride) {
    walk_result result = try_walk(k, stride, true);
    if (result == WALK_BLOCKED) {
        result = try_walk(k, stride, false);
    }
    if (result == WALK_BLOCKED) {
        cn_slide_stride(k, VEC3_ZERO, SLIDE_FREELY); // out of whatever has moved into it
        result = try_walk(k, VEC3_ZERO, false);
    }
    return result != WALK_NO_GROUND;
}

// Sliding.

static plane sliding_limit(const walker *k, vec3 feet, const obstacle *o, slide_kind kind) {
    bool is_floor = o->normal.y >= k->around.c->slope_cosine;
    vec3 normal = o->normal;
    if (kind == SLIDE_DOWN && is_floor) {
        normal = (vec3){0.0f, normal.y, 0.0f};
    } else if (kind == SLIDE_ACROSS && !is_floor && normal.y > 0.0f && vec3_length(level_part(normal)) > LEAST_TILT) {
        normal = level_part(normal);
    }
    return plane_beyond(feet, normal, -o->gap);
}

/// Whether steep planes together hold a character up as well as the steepest ground would.
static bool is_wedged(const walker *k, const fence *f, vec3 goal, vec3 feet) {
    float cosine = k->around.c->slope_cosine;
    float probe = k->around.c->settings.radius;
    vec3 lower;
    return f->count > 1 && cn_solve_fence(f, (vec3){goal.x, goal.y - probe, goal.z}, &lower) &&
           feet.y - lower.y < 0.99f * probe * (1.0f - cosine * cosine);
}

static void land(walker *k, const obstacle *ground, uint32_t flags) {
    k->ground = *ground;
    k->flags = (k->flags & ~(uint32_t)CHARACTER_WEDGED) | flags;
}

/// It can go into a wall as fast as that draws back.
static void lose_flight(walker *k, const fence *f) {
    const surroundings *s = &k->around;
    for (uint32_t i = 0; i < f->count; i++) {
        const body *wall = body_at(s->w, shape_at(s->w, f->labels[i].shape)->body);
        vec3 wall_velocity = quat_unrotate(s->origin.q, body_velocity_at(s->w, wall, s->origin.p));
        vec3 normal = vec3_normalize_or(level_part(f->planes[i].normal), VEC3_ZERO);
        float spare_speed = vec3_dot(k->flight, normal) - min_f(vec3_dot(wall_velocity, normal), 0.0f);
        k->flight = vec3_add_scaled(k->flight, normal, -min_f(spare_speed, 0.0f));
    }
}

typedef struct glide {
    slide_kind kind;
    vec3 goal;
    vec3 feet;
    obstacle floor, slope; ///< the last of each that it met
    bool has_kept_place;
    fence limits;
} glide;

/// What a wedged character has slid along a sloping crease, where it should have stood as it does on ground.
static vec3 slip_along_crease(const walker *k, const glide *x) {
    if (x->limits.count != 2) {
        return VEC3_ZERO;
    }
    vec3 along = vec3_normalize_or(vec3_cross(x->limits.planes[0].normal, x->limits.planes[1].normal), VEC3_ZERO);
    vec3 level = level_part(along);
    float slip = vec3_dot(vec3_sub(x->feet, k->feet), level);
    return fabsf(slip) > 0.1f * CHARACTER_TOLERANCE ? vec3_scale(along, slip / vec3_length_squared(level)) : VEC3_ZERO;
}

/// Ends a slide at a free place. False if it has chosen another, which is yet to be measured.
static bool end_slide(walker *k, glide *x) {
    if (x->kind == SLIDE_DOWN && exists(&x->floor)) {
        land(k, &x->floor, CHARACTER_GROUNDED);
    } else if (x->kind == SLIDE_DOWN && exists(&x->slope) && is_wedged(k, &x->limits, x->goal, x->feet)) {
        vec3 slip = x->has_kept_place ? VEC3_ZERO : slip_along_crease(k, x);
        if (!vec3_is_zero(slip)) {
            x->has_kept_place = true;
            x->goal = vec3_sub(x->goal, slip);
            x->feet = vec3_sub(x->feet, slip);
            return false;
        }
        land(k, &x->slope, CHARACTER_GROUNDED | CHARACTER_WEDGED);
    } else if (x->kind == SLIDE_ACROSS) {
        lose_flight(k, &x->limits);
    }
    k->feet = x->feet;
    return true;
}

/// Whether the acute angle between a slope and something else has sent a character further than it meant to go.
static bool is_squeezed_out(const walker *k, const glide *x, vec3 stride) {
    float most = vec3_length(stride) + 2.0f * CHARACTER_TOLERANCE;
    return exists(&x->slope) && x->limits.count > 1 && vec3_length(level_part(vec3_sub(x->feet, k->feet))) > most;
}

static bool try_slide(walker *k, vec3 stride, slide_kind kind, bool forbids_gain) {
    float reach = 2.0f * CHARACTER_TOLERANCE;
    glide x;
    x.kind = kind;
    x.goal = x.feet = vec3_add(k->feet, stride);
    x.floor = x.slope = (obstacle){.label.shape = NONE};
    x.has_kept_place = false;
    x.limits.count = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        survey found = cn_survey(&k->around, x.feet, reach, reach);
        const obstacle *deepest = found.floor.rank < found.wall.rank ? &found.floor : &found.wall;
        bool is_clear = deepest->gap >= -CHARACTER_TOLERANCE;
        x.floor = exists(&found.floor) && (is_clear || deepest == &found.floor) ? found.floor : x.floor;
        x.slope = exists(&found.slope) ? found.slope : x.slope;
        if (is_clear) {
            if (forbids_gain && is_squeezed_out(k, &x, stride)) {
                return false;
            }
            if (end_slide(k, &x)) {
                return true;
            }
            continue;
        }
        if (deepest == &found.wall) {
            note_push(k, deepest);
        }
        vec3 nearest;
        if (!cn_extend_fence(&x.limits, deepest->label, sliding_limit(k, x.feet, deepest, kind)) ||
            !cn_solve_fence(&x.limits, x.goal, &nearest)) {
            return false;
        }
        vec3 next = approach(k, x.feet, nearest);
        if (round + 1 == MAX_ROUNDS && !forbids_gain && !vec3_is_zero(vec3_sub(next, nearest))) {
            k->feet = next; // buried so deep that getting out takes several steps
            return true;
        }
        x.feet = next;
    }
    return false;
}

void cn_slide_stride(walker *k, vec3 stride, slide_kind kind) {
    bool is_across = kind == SLIDE_ACROSS;
    if (try_slide(k, stride, kind, is_across) ||
        (kind != SLIDE_FREELY && try_slide(k, stride, SLIDE_FREELY, is_across)) ||
        try_slide(k, VEC3_ZERO, SLIDE_FREELY, false)) {
        return;
    }
    // It is being crushed. What moves may go into it, but must not press it into the level.
    k->flags |= CHARACTER_PINNED;
    k->around.heeds_only_statics = true;
    forget_surroundings(&k->around);
    try_slide(k, VEC3_ZERO, SLIDE_FREELY, false);
    k->around.heeds_only_statics = false;
    forget_surroundings(&k->around);
}
