// The end of a step: moves the bodies to where the solver took them, and keeps their fat boxes around them.
#pragma once

#include "state/world.h"

/// Reserves what the rest of the step needs. False when there is no memory.
bool cn_reserve_finalize(world *w);

/// In parallel: each body's rest time, and its sweep against static shapes. No pose changes yet. Returns the outcomes
/// that cn_finish_sweeps() must see to.
uint32_t cn_plan_moves(world *w, float time_step);

/// In parallel: poses, new fat boxes and move events. Returns every body_outcome that some body has.
uint32_t cn_move_bodies(world *w, errand chore);

/// On the stepping thread: puts the new fat boxes in the tree. It touches no contact.
void cn_store_new_boxes(world *w);

/// On the stepping thread: notes which bodies were held back, mends their contacts, and reports the runaways.
void cn_mend_held_bodies(world *w);
