// The life of a character, and the changes that calls make to it. Each argument is within its own range.
#pragma once

#include "state/objects.h"

#include <cairn/character.h>

/// A body rests on a character if the normal between them is within this cosine of straight down.
#define RESTING_COSINE 0.5f

static inline const character *character_at(const world *w, uint32_t index) {
    return &w->state.characters.data[index];
}

static inline character *edit_character(world *w, uint32_t index) {
    return table_edit(w->state.characters, index);
}

/// Null for a body that is no character's.
static inline const character *character_of_body(const world *w, uint32_t body_index) {
    bool is_owned = body_at(w, body_index)->flags & BODY_OF_CHARACTER;
    return is_owned ? character_at(w, w->state.body_characters.data[body_index]) : NULL;
}

static inline const cairn_transform *character_transform(const world *w, const character *c) {
    return body_transform(w, body_at(w, c->body));
}

/// Its walking velocity, without the part along up.
static inline vec3 level_walk(const character *c) {
    return vec3_across(c->walk, c->up);
}

/// A velocity along up is no walk, though rounding leaves a trace of it.
static inline bool is_walking(const character *c) {
    return vec3_length_squared(level_walk(c)) > 1e-12f * vec3_length_squared(c->walk);
}

/// The shape that it stands on, or NONE.
static inline uint32_t ground_shape_of(const world *w, const character *c) {
    return c->motion.flags & CHARACTER_GROUNDED ? cn_find_shape(w, c->motion.ground.shape) : NONE;
}

static inline uint32_t ground_body_of(const world *w, const character *c) {
    uint32_t index = ground_shape_of(w, c);
    return index != NONE ? shape_at(w, index)->body : NONE;
}

/// Whether it gives way to a dynamic body, given the upward part of the normal from that body. It does to what it
/// stands on, and to what is heavier unless that rests on it. The solver keeps any other body out of it.
static inline bool gives_way_to(const character *c, const body *other, float upward) {
    bool is_heavier = other->mass_data.mass > c->settings.mass;
    return upward >= c->slope_cosine ||
           (is_heavier && upward > -RESTING_COSINE && !(c->motion.flags & CHARACTER_PINNED));
}

/// The capsule of a character, in its body's frame.
cairn_geometry cn_character_capsule(float radius, float height);

/// Refuses settings that do not go together.
cairn_status cn_check_character_size(float radius, float height);

cairn_status cn_create_character(world *w, const cairn_character_def *def, uint32_t *index);

/// Makes a character of a kinematic body that has its capsule.
cairn_status cn_adopt_character_body(world *w, uint32_t body_index, uint32_t *index);

/// Follows a change of settings.
void cn_retune_character(character *c);

void cn_resize_character(world *w, uint32_t index, float height);
cairn_status cn_set_character_height(world *w, uint32_t index, float height);
cairn_status cn_set_character_up(world *w, uint32_t index, vec3 up);
void cn_teleport_character(world *w, uint32_t index, cairn_position position);
void cn_throw_character(character *c, vec3 velocity);

uint64_t cn_hash_characters(const world *w, uint64_t hash);
void cn_validate_characters(const world *w);
