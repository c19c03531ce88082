// Taking back a step that had destroyed bodies by the time it was refused.
//
// The copy is a snapshot in all but name, so after the first it costs only what has changed.
#pragma once

#include "state/world.h"

/// False when there is no memory.
bool cn_keep_undo(world *w);
void cn_undo(world *w);

/// Makes the world what a copy of its tables says, and forgets whatever was worked out from the old ones.
void cn_rewind_state(world *w, const world_state *copy);
