#include "systems/character_step.h"

#include "dynamics/awake.h"
#include "dynamics/body.h"
#include "dynamics/broad_phase.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/mass.h"
#include "dynamics/push.h"
#include "dynamics/runaway.h"
#include "dynamics/sleep.h"
#include "systems/character_move.h"
#include "systems/character_survey.h"

enum { CHARACTERS_PER_BATCH = 16 };

/// A body bears at most this many times its own mass, beyond which it would be pressed into its support.
#define GREATEST_LOAD 30.0f

bool cn_reserve_character_turns(world *w) {
    return array_reserve(w->scratch.character_turns, w->state.characters.count);
}

/// 1/kg, of a body to a push along `direction` at the end of `lever`.
static float response_of(const world *w, const body *b, vec3 lever, vec3 direction) {
    vec3 moment = vec3_cross(lever, direction);
    return b->inverse_mass + vec3_dot(moment, cn_angular_response(b, body_transform(w, b)->q, moment));
}

static void push_at(world *w, uint32_t body_index, vec3 lever, vec3 force) {
    cn_apply_force(w, body_index, force, vec3_cross(lever, force), false);
}

/// The character's mass falls freely, and meets the ground in an inelastic blow once a step. That adds up to its weight
/// on what holds it, to its momentum when it lands, and to nothing on what falls with it.
static void weigh_on_ground(world *w, character *c, uint32_t ground_body, float time_step) {
    const body *b = body_at(w, ground_body);
    character_ground *ground = &c->motion.ground;
    cairn_position point = position_add(character_transform(w, c)->p, ground->offset);
    vec3 lever = position_sub(point, body_center(w, b));
    float inverse_mass = max_f(1.0f / c->settings.mass, b->inverse_mass / GREATEST_LOAD);
    float speed = ground->bearing_speed - gravity_of(w, c) * time_step;
    float approach_speed = clamp_f(vec3_dot(body_velocity_at(w, b, point), c->up) - speed, 0.0f, CAIRN_MAX_RATE);
    float impulse = approach_speed / (inverse_mass + response_of(w, b, lever, c->up));
    ground->bearing_speed = clamp_f(speed + impulse * inverse_mass, -CAIRN_MAX_RATE, CAIRN_MAX_RATE);
    push_at(w, ground_body, lever, vec3_scale(c->up, -min_f(impulse / time_step, CAIRN_MAX_MAGNITUDE)));
}

/// To the solver a kinematic body is immovable, and would hold down a seesaw or stop a lorry.
static void switch_contacts(world *w, const character *c, uint32_t ground_body) {
    FOR_EACH_EDGE (edge, w, body_at(w, c->body)) {
        const contact *touch = contact_at(w, edge / 2);
        if (touch->home != HOME_SOLVER) {
            continue;
        }
        uint32_t other = touch->bodies[1 - edge % 2];
        float upward = vec3_dot(vec3_from(cn_read_manifold(w, touch).normal), c->up);
        if (other == ground_body || gives_way_to(c, body_at(w, other), edge % 2 == 0 ? -upward : upward)) {
            cn_switch_off(w, touch, MANIFOLD_YIELDED);
        } else {
            block_of(w, touch)->flags[lane_in_block(touch)] &= ~(uint32_t)MANIFOLD_YIELDED;
        }
    }
}

void cn_begin_character_turns(world *w, float time_step) {
    for (uint32_t index = 0; index < w->state.characters.count; index++) {
        const character *c = character_at(w, index);
        if (c->link != LINK_IN_USE) {
            continue;
        }
        if (w->state.core.sensors_are_stale && (c->motion.flags & CHARACTER_SETTLED)) {
            edit_character(w, index)->motion.flags &= ~(uint32_t)CHARACTER_SETTLED;
        }
        const body *own = body_at(w, c->body);
        character_turn *turn = &w->scratch.character_turns.data[index];
        turn->start = body_transform(w, own)->p;
        if (time_step == 0.0f || !(own->flags & BODY_ENABLED)) {
            continue;
        }
        uint32_t ground_body = ground_body_of(w, c);
        const body *ground = ground_body != NONE ? body_at(w, ground_body) : NULL;
        if (ground && ground->type != CAIRN_BODY_STATIC) {
            turn->anchor = transform_unapply(body_transform(w, ground), turn->start);
        }
        if (ground && ground->type == CAIRN_BODY_DYNAMIC && is_awake(ground)) {
            weigh_on_ground(w, edit_character(w, index), ground_body, time_step);
        }
        switch_contacts(w, c, ground_body);
    }
}

typedef struct character_stage {
    world *w;
    float time_step;
} character_stage;

static void plan_turns(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const character_stage *stage = context;
    for (uint32_t index = begin; index < end; index++) {
        character_turn *turn = &stage->w->scratch.character_turns.data[index];
        turn->is_taken = false;
        if (pool_is_live(stage->w->state.characters, index)) {
            cn_plan_character_turn(stage->w, character_at(stage->w, index), stage->time_step, turn);
        }
    }
}

static void wake_late(world *w, uint32_t body_index) {
    cn_wake_body(w, body_index);
    for (uint32_t slot = w->body_events.count + 1; slot < w->state.core.slot_count; slot++) {
        const awake_pose *pose = &w->state.poses.data[slot];
        w->scratch.outcomes.data[slot] = 0;
        array_push(w->body_events, ((cairn_body_event){pose->transform, body_handle(w, pose->body),
                                                       body_at(w, pose->body)->user_data, false}));
    }
}

/// Wakes a body, and keeps it from falling asleep in this step.
static void stir(world *w, uint32_t body_index) {
    wake_late(w, body_index);
    cn_rouse_body(w, body_index);
    w->scratch.outcomes.data[body_at(w, body_index)->slot] &= (uint16_t)~OUTCOME_SLEEPY;
}

static void place_body(world *w, const character *c, const character_turn *turn) {
    const body *b = body_at(w, c->body);
    cairn_transform *transform = &w->state.poses.data[b->slot].transform;
    float travel = vec3_length(turn->displacement);
    if (travel > SWEEP_THRESHOLD_SHARE * c->settings.radius) { // so that sensors see it pass
        w->scratch.starts.data[b->slot] = (cairn_transform){turn->start, transform->q};
        w->scratch.outcomes.data[b->slot] |= OUTCOME_FAST;
    }
    cairn_position end = position_add(turn->start, turn->displacement);
    float *slack = &block_of_slot(w, b->slot)->slack[b->slot % BLOCK_LANES];
    *slack -= vec3_length(position_sub(end, transform->p));
    w->body_events.data[b->slot - 1].transform.p = transform->p = end;

    cn_expire_contacts(w, c->body);
    if (*slack < 0.0f && cn_refresh_boxes(w, b->slot, vec3_scale(turn->displacement, 2.0f))) {
        FOR_EACH_SHAPE (index, w, b) {
            cn_move_proxy(w, index, w->scratch.new_boxes.data[index]);
        }
    }
}

/// Pushes each body in its way towards the speed that the character wants, until its force is spent.
static void push_bodies(world *w, const character *c, const character_turn *turn, vec3 wanted, float time_step) {
    float spare_force = c->settings.push_force;
    for (uint32_t i = 0; i < turn->push_count && spare_force > 0.0f; i++) {
        const character_push *push = &turn->pushes[i];
        const body *b = body_at(w, push->body);
        cairn_position point = position_add(turn->start, push->offset);
        vec3 lever = position_sub(point, body_center(w, b));
        float approach_speed = vec3_dot(vec3_sub(wanted, body_velocity_at(w, b, point)), push->direction);
        float response = response_of(w, b, lever, push->direction);
        if (approach_speed > 0.0f && response > 0.0f) {
            float force = min_f(approach_speed / response / time_step, spare_force);
            spare_force -= force;
            stir(w, push->body);
            push_at(w, push->body, lever, vec3_scale(push->direction, force));
        }
    }
}

static bool is_dynamic(const world *w, uint32_t body_index) {
    return body_index != NONE && body_at(w, body_index)->type == CAIRN_BODY_DYNAMIC;
}

/// Wakes the dynamic bodies on which a character's weight has moved.
static void shift_weight(world *w, const character *c, uint32_t old_ground) {
    const uint32_t grounds[2] = {old_ground, ground_body_of(w, c)};
    for (int i = 0; i < 2 && (grounds[0] != grounds[1] || is_walking(c)); i++) {
        if (is_dynamic(w, grounds[i])) {
            stir(w, grounds[i]);
        }
    }
}

static void take_turn(world *w, uint32_t index, const character_turn *turn, float time_step) {
    character *c = edit_character(w, index);
    vec3 wanted = vec3_add(level_walk(c), vec3_add(c->motion.flight, turn->motion.ground.velocity));
    uint32_t old_ground = ground_body_of(w, c);
    c->motion = turn->motion;

    // One that only sways with a dynamic ground must let that fall asleep.
    const body *b = body_at(w, c->body);
    bool is_swaying =
        is_dynamic(w, old_ground) && !is_walking(c) && vec3_length(c->motion.velocity) <= b->sleep_threshold;
    if (!vec3_is_zero(turn->displacement) || !vec3_is_zero(body_velocity(w, b)->linear)) {
        (is_swaying ? wake_late : stir)(w, c->body);
        place_body(w, c, turn);
        shift_weight(w, c, old_ground);
    }
    // Its own effort is left out, or the solver would push with no limit on the force.
    vec3 carried = vec3_add(c->motion.ground.velocity, vec3_across(c->motion.flight, c->up));
    bool is_carried = !is_swaying && !vec3_is_zero(turn->displacement);
    cn_store_velocity(w, c->body, is_carried ? carried : VEC3_ZERO, VEC3_ZERO);
    push_bodies(w, c, turn, wanted, time_step);
}

/// Makes a turn that cannot be taken into standing still, and reports it.
static void halt_if_runaway(world *w, const character *c, character_turn *turn) {
    float speed =
        vec3_length(turn->displacement) + vec3_length(turn->motion.flight) + vec3_length(turn->motion.velocity);
    if (isfinite(speed) && is_within_world(position_add(turn->start, turn->displacement))) {
        return;
    }
    turn->motion = c->motion;
    turn->displacement = turn->motion.flight = turn->motion.velocity = VEC3_ZERO;
    turn->push_count = 0;
    stir(w, c->body);
    place_body(w, c, turn);
    if (!(w->scratch.outcomes.data[body_at(w, c->body)->slot] & OUTCOME_RUNAWAY)) {
        cn_report_runaway_body(w, c->body, isfinite(speed) ? CAIRN_RUNAWAY_OUT_OF_RANGE : CAIRN_RUNAWAY_OVERFLOW);
    }
}

void cn_move_characters(world *w, float time_step) {
    character_stage stage = {w, time_step};
    uint32_t count = w->state.characters.count;
    character_turn *turns = w->scratch.character_turns.data;
    cn_parallel_for(w->crew, count, CHARACTERS_PER_BATCH, plan_turns, &stage);

    for (uint32_t index = 0; index < count; index++) {
        if (turns[index].is_taken) {
            halt_if_runaway(w, character_at(w, index), &turns[index]);
            take_turn(w, index, &turns[index], time_step);
        }
    }
    cn_refit_trees(w);
    for (uint32_t index = 0; index < count; index++) {
        if (turns[index].is_taken && turns[index].has_room_to_grow) {
            cn_resize_character(w, index, character_at(w, index)->settings.target_height);
            stir(w, character_at(w, index)->body);
        }
    }
}
