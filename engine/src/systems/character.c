#include "systems/character.h"

#include "base/error.h"
#include "dynamics/awake.h"
#include "dynamics/body.h"
#include "dynamics/shape.h"
#include "math/trig.h"
#include "state/capacity.h"
#include "systems/character_move.h"

#define Y_AXIS ((vec3){0.0f, 1.0f, 0.0f})

/// Of a cosine, so that ground of just the greatest slope counts in spite of rounding.
#define SLOPE_ALLOWANCE 1e-4f

// Its body and its capsule start with these, as any other would.
#define SLEEP_THRESHOLD 0.05f // m/s
#define FRICTION 0.6f

cairn_geometry cn_character_capsule(float radius, float height) {
    return (cairn_geometry){CAIRN_SHAPE_CAPSULE,
                            .capsule = {{0.0f, radius, 0.0f}, {0.0f, height - radius, 0.0f}, radius}};
}

cairn_status cn_check_character_size(float radius, float height) {
    if (height < 2.0f * radius) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "height must be at least twice the radius of %g, got %g",
                         (double)radius, (double)height);
    }
    return CAIRN_OK;
}

static bool reserve_character(world *w, uint32_t body_count) {
    return pool_reserve_more(w->state.characters, 1) && table_reserve(w->state.body_characters, body_count);
}

cairn_status cn_adopt_character_body(world *w, uint32_t body_index, uint32_t *index) {
    if (!reserve_character(w, body_index + 1)) {
        return cn_refuse_out_of_memory();
    }
    *index = cn_take_object(w, TARGET_CHARACTER);
    edit_character(w, *index)->body = body_index;
    edit_body(w, body_index)->flags |= BODY_OF_CHARACTER;
    table_resize(w->state.body_characters, max_u32(w->state.body_characters.count, body_index + 1));
    *table_edit(w->state.body_characters, body_index) = *index;
    return CAIRN_OK;
}

void cn_retune_character(character *c) {
    c->slope_cosine = cn_cos(c->settings.max_slope) - SLOPE_ALLOWANCE;
    c->motion.flags &= ~(uint32_t)CHARACTER_SETTLED;
}

static vec3 initial_up(const world *w, vec3 given) {
    vec3 up = vec3_is_zero(given) ? vec3_sub(VEC3_ZERO, w->state.core.gravity) : given;
    return vec3_is_zero(up) ? Y_AXIS : vec3_direction(up);
}

static cairn_body_def body_def_of(const cairn_character_def *def, vec3 up) {
    return (cairn_body_def){.type = CAIRN_BODY_KINEMATIC,
                            .position = def->position,
                            .rotation = quat_between(Y_AXIS, up),
                            .gravity_scale = 1.0f,
                            .sleep_threshold = SLEEP_THRESHOLD,
                            .enable_sleep = true,
                            .is_awake = true,
                            .is_enabled = true,
                            .name = def->name,
                            .user_data = def->user_data};
}

cairn_status cn_create_character(world *w, const cairn_character_def *def, uint32_t *index) {
    if (cn_check_character_size(def->radius, def->height) != CAIRN_OK) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    if (check_capacity(w, 1, 1, 0) != CAIRN_OK) {
        return CAIRN_ERROR_LIMIT_EXCEEDED;
    }
    // With this room nothing can fail once the body is made.
    if (!reserve_character(w, w->state.bodies.count + 1) || !cn_reserve_shapes(w, (shape_needs){.count = 1})) {
        return cn_refuse_out_of_memory();
    }
    vec3 up = initial_up(w, def->up);
    cairn_body_def body_def = body_def_of(def, up);
    uint32_t body_index, shape_index;
    cairn_status status = cn_create_body(w, &body_def, &body_index);
    if (status != CAIRN_OK) {
        return status;
    }
    cairn_shape_def shape_def = {
        .base_material.friction = FRICTION, .filter = def->filter, .enable_sensor_events = true};
    cairn_geometry capsule = cn_character_capsule(def->radius, def->height);
    REQUIRE(cn_create_shape(w, body_index, &shape_def, &capsule, &shape_index) == CAIRN_OK);
    REQUIRE(cn_adopt_character_body(w, body_index, index) == CAIRN_OK);

    character *c = edit_character(w, *index);
    c->settings = (character_settings){def->radius,    def->height, def->step_height, def->snap_distance,
                                       def->max_slope, def->mass,   def->push_force,  def->gravity_scale};
    c->up = up;
    c->height = def->height;
    cn_retune_character(c);
    return CAIRN_OK;
}

void cn_resize_character(world *w, uint32_t index, float height) {
    character *c = edit_character(w, index);
    c->height = height;
    cairn_geometry capsule = cn_character_capsule(c->settings.radius, height);
    REQUIRE(cn_set_geometry(w, body_at(w, c->body)->first_shape, &capsule) == CAIRN_OK); // a capsule needs no memory
}

cairn_status cn_set_character_height(world *w, uint32_t index, float height) {
    if (cn_check_character_size(character_at(w, index)->settings.radius, height) != CAIRN_OK) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    character *c = edit_character(w, index);
    c->settings.target_height = height;
    cn_retune_character(c);
    if (height < c->height || (height > c->height && cn_has_room_to_grow(w, c, character_transform(w, c)->p))) {
        cn_resize_character(w, index, height);
    }
    return CAIRN_OK;
}

static void leave_ground(character *c) {
    c->motion.ground = (character_ground){0};
    c->motion.flags &= CHARACTER_PINNED;
}

cairn_status cn_set_character_up(world *w, uint32_t index, vec3 up) {
    if (vec3_is_zero(up)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "up must not be zero");
    }
    character *c = edit_character(w, index);
    up = vec3_direction(up);
    if (vec3_is_zero(vec3_sub(up, c->up))) {
        return CAIRN_OK;
    }
    float pivot_height = vec3_dot(up, c->up) < -0.5f ? 0.5f * c->height : c->settings.radius;
    vec3 shift = vec3_scale(vec3_sub(c->up, up), pivot_height);
    c->up = up;
    c->motion.ground.offset = vec3_sub(c->motion.ground.offset, shift);
    if (vec3_dot(c->motion.ground.normal, up) < c->slope_cosine) {
        leave_ground(c);
    }
    cn_teleport_body(w, c->body,
                     (cairn_transform){position_add(character_transform(w, c)->p, shift), quat_between(Y_AXIS, up)});
    return CAIRN_OK;
}

void cn_teleport_character(world *w, uint32_t index, cairn_position position) {
    character *c = edit_character(w, index);
    c->motion = (character_motion){0};
    cn_teleport_body(w, c->body, (cairn_transform){position, character_transform(w, c)->q});
    cn_store_velocity(w, c->body, VEC3_ZERO, VEC3_ZERO);
}

void cn_throw_character(character *c, vec3 velocity) {
    leave_ground(c);
    c->motion.velocity = velocity;
    c->motion.flight = vec3_sub(velocity, level_walk(c));
}

uint64_t cn_hash_characters(const world *w, uint64_t hash) {
    for (uint32_t index = 0; index < w->state.characters.count; index++) {
        if (pool_is_live(w->state.characters, index)) {
            const character *c = character_at(w, index);
            hash = hash_word(hash, cn_object_key(w, TARGET_CHARACTER, index));
            hash = hash_bytes(hash, &c->settings, sizeof *c - offsetof(character, settings));
        }
    }
    return hash;
}

void cn_validate_characters(const world *w) {
    uint32_t owned_count = 0;
    for (uint32_t index = 0; index < w->state.bodies.count; index++) {
        const character *c = pool_is_live(w->state.bodies, index) ? character_of_body(w, index) : NULL;
        if (c) {
            const body *b = body_at(w, index);
            REQUIRE(c->link == LINK_IN_USE && c->body == index && b->type == CAIRN_BODY_KINEMATIC);
            REQUIRE(b->first_shape != NONE && shape_at(w, b->first_shape)->type == CAIRN_SHAPE_CAPSULE);
            REQUIRE(c->height >= 2.0f * c->settings.radius && c->height <= c->settings.target_height);
            REQUIRE(isfinite(vec3_length(c->motion.flight) + vec3_length(c->motion.velocity)));
            owned_count++;
        }
    }
    REQUIRE(owned_count == pool_live_count(w->state.characters));
}
