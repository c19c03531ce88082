// Asking the host's callbacks. Only the stepping thread does, in a fixed order, and a recording keeps each answer
// under its pair of shapes for a replay to take.
#pragma once

#include "state/world.h"

/// Recordings store these.
enum callback_bits {
    CALLBACK_FRICTION = 1 << 0,
    CALLBACK_RESTITUTION = 1 << 1,
    CALLBACK_FILTER = 1 << 2,
    CALLBACK_PRE_SOLVE = 1 << 3
};

/// The bits of those that the host has set.
uint32_t cn_world_callbacks(const world *w);

/// Starts a step's answers.
void cn_begin_answers(world *w);

/// `callback` is CALLBACK_FRICTION or CALLBACK_RESTITUTION.
float cn_ask_mixer(world *w, uint32_t callback, const uint32_t shapes[2], const cairn_surface_material materials[2],
                   float by_default);

// Each is true, without asking, unless the world has the callback and either shape wants it.
bool cn_ask_filter(world *w, const uint32_t shapes[2]);
bool cn_ask_pre_solve(world *w, const uint32_t shapes[2], cairn_position point, vec3 normal);

/// Whether either of those would ask.
bool cn_would_ask(const world *w, const uint32_t shapes[2]);
