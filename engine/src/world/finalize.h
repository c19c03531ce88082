// The end of a step: moves the bodies to where the solver took them, and keeps their fat boxes around them.
#pragma once

#include "state/world.h"

/// Reserves what the rest of the step needs. False when there is no memory.
bool cn_reserve_finalize(world *w);

/// In parallel: poses, sweeps against static shapes, rest times and move events.
/// Returns every body_outcome that some body has.
uint32_t cn_finalize_bodies(world *w, float time_step);

/// On the stepping thread: puts the new fat boxes in the tree, and mends the contacts of bodies that were held back.
void cn_apply_outcomes(world *w);

/// Sweeps each fast bullet against the other moving bodies, where they have ended up.
void cn_sweep_bullets(world *w);
