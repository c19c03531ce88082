// Making and destroying a world.
#pragma once

#include "state/world.h"

/// An empty world, registered, with what `def` says about how it runs. Its settings are all zero. Refuses with null.
world *cn_create_world(const cairn_world_def *def);
void cn_destroy_world(world *w);

/// An empty world in which to build a state for `w`: its handles are `w`'s, with serials that `w` has not given out. It
/// is not registered and cannot step. Null when there is no memory.
world *cn_create_stand_in(const world *w);
/// Null is ignored.
void cn_destroy_stand_in(world *stand_in);
