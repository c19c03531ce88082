// The end of a step: moves the bodies to where the solver took them, and keeps their fat boxes around them.
#pragma once

#include "state/world.h"

/// Reserves what the rest of the step needs. False when there is no memory.
bool cn_reserve_finalize(world *w);

/// In parallel: where each body is to end, its rest time, and its sweep against static shapes. No pose changes yet.
/// Returns every body_outcome that some body has.
uint32_t cn_plan_moves(world *w, float time_step);

/// In parallel: poses, new fat boxes and move events. Returns the outcomes likewise.
uint32_t cn_move_bodies(world *w);

/// On the stepping thread: puts the new fat boxes in the tree, and mends the contacts of bodies that were held back.
void cn_apply_outcomes(world *w);
