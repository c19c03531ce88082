#include "systems/character_move.h"

#include "state/materials.h"
#include "systems/character_stride.h"

/// The most strides in one move, which is cut short to fit.
enum { MAX_STRIDES = 256 };

/// Of the radius: how far a wedged character tries to fall, so as to meet all that holds it.
#define WEDGE_PROBE 0.125f

/// Of the radius: the most that a companion gains on a character in a step, which keeps it from reaching the axis.
#define COMPANION_DRIFT 0.8f

/// m/s along up, from which a body counts as a lift.
#define LIFT_SPEED 0.5f

typedef struct route {
    vec3 stride;
    uint32_t count;
} route;

static route cut_into_strides(const walker *k, vec3 move) {
    float strides = vec3_length(move) / (LONGEST_STRIDE * k->around.c->settings.radius);
    if (!isfinite(strides)) {
        return (route){VEC3_ZERO, 0}; // it has run away, and is halted when its turn is taken
    }
    if (strides >= MAX_STRIDES) {
        return (route){vec3_scale(move, 1.0f / strides), MAX_STRIDES};
    }
    uint32_t count = (uint32_t)strides + 1;
    return (route){vec3_scale(move, 1.0f / (float)count), count};
}

static bool is_grounded(const walker *k) {
    return k->flags & CHARACTER_GROUNDED;
}

static void slide(walker *k, vec3 move, slide_kind kind) {
    route r = cut_into_strides(k, move);
    for (uint32_t i = 0; i < r.count && !(kind == SLIDE_DOWN && is_grounded(k)); i++) {
        cn_slide_stride(k, r.stride, kind);
    }
}

/// Returns the share of the move that is left when the ground runs out.
static float walk(walker *k, vec3 move) {
    route r = cut_into_strides(k, move);
    for (uint32_t i = 0; i < r.count; i++) {
        if (!cn_walk_stride(k, r.stride)) {
            k->flags &= ~(uint32_t)CHARACTER_GROUNDED;
            return (float)(r.count - i) / (float)r.count;
        }
    }
    return 0.0f;
}

static vec3 level_move(vec3 a, vec3 b, float duration) {
    return vec3_scale((vec3){a.x + b.x, 0.0f, a.z + b.z}, duration);
}

static bool takes_several_strides(const walker *k, vec3 move) {
    return cut_into_strides(k, move).count > 1;
}

/// Every other body is already where it ends the step. One that travels with the character, such as the back wall of
/// its carriage, would be met part of the way there, so it is left out until the character has caught up.
static void leave_out_companions(surroundings *s, vec3 pace, float time_step) {
    s->pace = quat_rotate(s->origin.q, pace);
    s->pace_margin = COMPANION_DRIFT * s->c->settings.radius / time_step;
    forget_surroundings(s);
}

static void heed_everything(surroundings *s) {
    s->ignored_body = NONE;
    s->pace_margin = 0.0f;
    forget_surroundings(s);
}

/// Returns the speed at which it is rising in the end.
static float fly_alone(walker *k, vec3 across, float rise, float end_speed, float time_step) {
    if (!vec3_is_zero(across)) {
        slide(k, across, SLIDE_ACROSS);
    }
    if (rise <= 0.0f) {
        rise = k->flags & CHARACTER_WEDGED ? min_f(rise, -WEDGE_PROBE * k->around.c->settings.radius) : rise;
        slide(k, (vec3){0.0f, rise, 0.0f}, SLIDE_DOWN);
        return end_speed;
    }
    float start_height = k->feet.y;
    slide(k, (vec3){0.0f, rise, 0.0f}, SLIDE_FREELY);
    float shortfall = rise - (k->feet.y - start_height);
    bool is_checked = shortfall > CHARACTER_TOLERANCE && end_speed > 0.0f;
    return is_checked ? max_f(end_speed - 2.0f * shortfall / time_step, 0.0f) : end_speed;
}

/// The same among companions, whose floor it may meet while it rises, and whose ceiling while it falls.
static float fly_in_company(walker *k, vec3 wanted, float rise, float end_speed, float time_step) {
    end_speed = fly_alone(k, level_move(k->flight, VEC3_ZERO, time_step), rise, end_speed, time_step);
    heed_everything(&k->around);
    float free_height = k->feet.y;
    cn_slide_stride(k, VEC3_ZERO, SLIDE_ACROSS);
    float shortfall = min_f(free_height - k->feet.y, COMPANION_DRIFT * k->around.c->settings.radius);
    slide(k, level_move(wanted, VEC3_ZERO, time_step), SLIDE_ACROSS);
    if (is_grounded(k) ? !(k->flags & CHARACTER_WEDGED) : k->feet.y > free_height) {
        k->flags &= CHARACTER_PINNED;
        cn_slide_stride(k, VEC3_ZERO, SLIDE_DOWN);
    }
    return shortfall > CHARACTER_TOLERANCE ? end_speed - shortfall / time_step : end_speed;
}

/// Follows the exact parabola, so that a jump is as high at any time step.
static void fly(walker *k, vec3 wanted, float time_step) {
    surroundings *s = &k->around;
    float limit = s->w->state.core.maximum_linear_speed;
    float end_speed = clamp_f(k->flight.y - gravity_of(s->w, s->c) * time_step, -limit, limit);
    float rise = 0.5f * (k->flight.y + end_speed) * time_step;
    vec3 drift = vec3_scale(k->flight, time_step);
    leave_out_companions(s, k->flight, time_step);
    float reach = vec3_length(drift) + s->c->settings.radius;
    if (s->ignored_body != NONE || cn_has_companion(s, reach, takes_several_strides(k, drift) ? 0.0f : LIFT_SPEED)) {
        end_speed = fly_in_company(k, wanted, rise, end_speed, time_step);
    } else {
        heed_everything(s);
        end_speed = fly_alone(k, level_move(wanted, k->flight, time_step), rise, end_speed, time_step);
    }
    k->flight.y = clamp_f(end_speed, -limit, limit);
}

static vec3 belt_velocity(const world *w, const body *b, const character_ground *ground) {
    vec3 belt = quat_rotate(body_transform(w, b)->q, ground->material.tangent_velocity);
    return vec3_across(belt, ground->normal);
}

/// Moves a character as its ground has moved, and returns the velocity of a conveyor there. The ground is already
/// where it ends, so meanwhile it is no obstacle.
static vec3 ride(walker *k, uint32_t ground_body, const character_turn *turn, float time_step) {
    surroundings *s = &k->around;
    const body *b = body_at(s->w, ground_body);
    if (b->type == CAIRN_BODY_STATIC && vec3_is_zero(s->c->motion.ground.material.tangent_velocity)) {
        return VEC3_ZERO;
    }
    if (is_awake(b)) {
        s->ignored_body = ground_body;
        vec3 carry = transform_unapply(&s->origin, transform_apply(body_transform(s->w, b), turn->anchor));
        bool is_far = takes_several_strides(k, carry);
        if (is_far) {
            leave_out_companions(s, vec3_scale(carry, 1.0f / time_step), time_step);
        }
        slide(k, carry, SLIDE_FREELY);
        heed_everything(s);
        if (is_far) {
            cn_slide_stride(k, VEC3_ZERO, SLIDE_FREELY);
        }
        k->ground.point = vec3_add(k->ground.point, k->feet);
    }
    return quat_unrotate(s->origin.q, belt_velocity(s->w, b, &s->c->motion.ground));
}

static character_ground describe_ground(const walker *k) {
    const world *w = k->around.w;
    const shape *s = shape_at(w, k->ground.label.shape);
    const body *b = body_at(w, s->body);
    character_ground ground = {.shape = cairn_shape_key(shape_handle(w, k->ground.label.shape)),
                               .material = cn_part_material(w, s, k->ground.label.id),
                               .offset = quat_rotate(k->around.origin.q, vec3_sub(k->ground.point, k->feet)),
                               .normal = quat_rotate(k->around.origin.q, k->ground.normal)};
    if (is_awake(b) || !vec3_is_zero(ground.material.tangent_velocity)) {
        ground.velocity =
            vec3_add(body_velocity_at(w, b, transform_apply(&k->around.origin, k->feet)), belt_velocity(w, b, &ground));
    }
    return ground;
}

static vec3 within_speed_limit(const world *w, vec3 velocity) {
    float speed = vec3_length(velocity);
    float limit = w->state.core.maximum_linear_speed;
    return speed > limit ? vec3_scale(velocity, limit / speed) : velocity;
}

static void take_off(walker *k, vec3 ground_velocity, float speed) {
    k->flags &= speed > 0.0f ? CHARACTER_PINNED : CHARACTER_PINNED | CHARACTER_WEDGED;
    k->flight = quat_unrotate(k->around.origin.q, ground_velocity);
    k->flight.y += speed;
}

static void start_walker(walker *k, const world *w, const character *c, cairn_position feet) {
    cn_start_surroundings(&k->around, w, c, feet);
    quat rotation = k->around.origin.q;
    k->feet = VEC3_ZERO;
    k->flags = c->motion.flags & (CHARACTER_GROUNDED | CHARACTER_WEDGED);
    k->ground = (obstacle){.label.shape = NONE,
                           .normal = quat_unrotate(rotation, c->motion.ground.normal),
                           .point = quat_unrotate(rotation, c->motion.ground.offset)};
    k->flight = quat_unrotate(rotation, within_speed_limit(w, c->motion.flight));
    k->push_count = 0;
}

/// The ground has had its step already. If it has risen into the character, it must not lift it a second time.
static void jump(walker *k, vec3 wanted, float time_step) {
    surroundings *s = &k->around;
    take_off(k, s->c->motion.ground.velocity, s->c->motion.jump_speed);
    bool is_ground_rising = vec3_dot(s->c->motion.ground.velocity, s->c->up) > 0.0f;
    s->ignored_body = is_ground_rising ? ground_body_of(s->w, s->c) : NONE;
    fly(k, wanted, time_step);
}

/// Returns whether it went through the air.
static bool move(walker *k, vec3 wanted, float time_step, const character_turn *turn) {
    const character *c = k->around.c;
    uint32_t ground_body = ground_body_of(k->around.w, c);
    if (is_grounded(k) && ground_body == NONE) {
        take_off(k, c->motion.ground.velocity, 0.0f);
    }
    if (c->motion.jump_speed > 0.0f && !is_grounded(k) && k->flight.y <= 0.0f) {
        cn_slide_stride(k, VEC3_ZERO, SLIDE_DOWN); // it may just have been put on the ground
    }
    if (!is_grounded(k)) {
        fly(k, wanted, time_step);
        return true;
    }
    if (c->motion.jump_speed > 0.0f) {
        jump(k, wanted, time_step);
        return true;
    }
    vec3 belt = ride(k, ground_body, turn, time_step);
    k->around.ignores_riders = true; // or a head would be caught under the round foot that stands on it
    float share = walk(k, level_move(wanted, belt, time_step));
    if (share > 0.0f) { // it starts to fall in the next step, since its ground has carried it for this one
        take_off(k, c->motion.ground.velocity, 0.0f);
        fly_alone(k, level_move(wanted, belt, share * time_step), 0.0f, 0.0f, time_step);
    }
    return share > 0.0f;
}

static bool stays_settled(const world *w, const character *c) {
    if (!(c->motion.flags & CHARACTER_SETTLED)) {
        return false;
    }
    uint32_t ground_body = ground_body_of(w, c);
    return ground_body != NONE && !is_awake(body_at(w, ground_body)) && !cn_is_anything_stirring(w, c);
}

static void describe_motion(const walker *k, bool has_flown, float time_step, character_turn *turn) {
    const character *c = k->around.c;
    quat rotation = k->around.origin.q;
    character_motion *motion = &turn->motion;
    *motion = (character_motion){.flags = k->flags | (k->around.has_excused_heavy_body ? CHARACTER_PINNED : 0)};
    turn->displacement = quat_rotate(rotation, k->feet);
    motion->velocity = vec3_scale(turn->displacement, 1.0f / time_step);
    if (!is_grounded(k)) {
        motion->flags &= CHARACTER_PINNED;
        motion->flight = quat_rotate(rotation, k->flight);
        return;
    }
    motion->ground = exists(&k->ground) ? describe_ground(k) : c->motion.ground;
    bool is_on_same_body = !has_flown && exists(&k->ground) &&
                           shape_at(k->around.w, k->ground.label.shape)->body == ground_body_of(k->around.w, c);
    motion->ground.bearing_speed = is_on_same_body ? c->motion.ground.bearing_speed
                                   : has_flown     ? k->flight.y
                                                   : vec3_dot(motion->ground.velocity, c->up);
}

void cn_plan_character_turn(const world *w, const character *c, float time_step, character_turn *turn) {
    turn->is_taken = (body_at(w, c->body)->flags & BODY_ENABLED) && !stays_settled(w, c);
    if (!turn->is_taken) {
        return;
    }
    walker k;
    start_walker(&k, w, c, turn->start);
    vec3 wanted = quat_unrotate(k.around.origin.q, within_speed_limit(w, level_walk(c)));
    bool has_flown = move(&k, wanted, time_step, turn);

    describe_motion(&k, has_flown, time_step, turn);
    bool is_still = (c->motion.flags & k.flags & CHARACTER_GROUNDED) && !is_walking(c) &&
                    vec3_is_zero(turn->motion.ground.velocity) && vec3_length(k.feet) < CHARACTER_TOLERANCE;
    if (is_still) {
        turn->displacement = turn->motion.velocity = VEC3_ZERO; // or rounding would make it creep
    }

    bool wants_to_grow = c->height < c->settings.target_height;
    turn->has_room_to_grow = wants_to_grow && cn_has_room_to_grow(w, c, position_add(turn->start, turn->displacement));
    if (is_still && !wants_to_grow) {
        turn->motion.flags |= CHARACTER_SETTLED;
    }
    turn->push_count = k.push_count;
    for (uint32_t i = 0; i < k.push_count; i++) {
        turn->pushes[i] = (character_push){k.pushes[i].body, quat_rotate(k.around.origin.q, k.pushes[i].offset),
                                           quat_rotate(k.around.origin.q, k.pushes[i].direction)};
    }
}

bool cn_has_room_to_grow(const world *w, const character *c, cairn_position feet) {
    surroundings s;
    cn_start_surroundings(&s, w, c, feet);
    s.excuses_overlaps = false;
    float before = cn_survey(&s, VEC3_ZERO, 0.0f, 0.0f).wall.gap;
    s.height = c->settings.target_height;
    survey after = cn_survey(&s, VEC3_ZERO, 0.0f, 0.0f);

    // A thin ceiling that the axis goes through may pass for a floor.
    bool is_pierced = after.floor.gap < -c->settings.radius;
    return !is_pierced && after.wall.gap >= min_f(before, 0.0f) - 2.0f * CHARACTER_TOLERANCE;
}
