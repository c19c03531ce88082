// Keeping a copy of a world's tables and going back to it: for a snapshot, and to take back a step that had destroyed
// bodies by the time it was refused. A copy that is kept again costs only what has changed.
#pragma once

#include "state/world.h"

/// `copy` is empty, or an earlier one of this world. Returns the bytes copied, or 0 when there is no memory.
size_t cn_keep_state(world *w, world_state *copy);

/// Makes the world what a copy of its tables says, and forgets whatever was worked out from the old ones.
void cn_rewind_state(world *w, const world_state *copy);
