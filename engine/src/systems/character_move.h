// A character's step: it is carried by its ground, and then walks, jumps or falls. This only reads the world.
#pragma once

#include "systems/character.h"

/// Fills in a turn that has its start and its anchor, once the bodies have moved.
void cn_plan_character_turn(const world *w, const character *c, float time_step, character_turn *turn);

/// Whether a character could have its target height with its feet here.
bool cn_has_room_to_grow(const world *w, const character *c, cairn_position feet);

/// m/s^2, along -up.
static inline float gravity_of(const world *w, const character *c) {
    return c->settings.gravity_scale * vec3_length(w->state.core.gravity);
}
