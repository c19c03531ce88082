// Making and destroying a world.
#pragma once

#include "state/world.h"

/// An empty world, registered, with what `def` says about how it runs. Its settings are all zero. Refuses with null.
world *cn_create_world(const cairn_world_def *def);
void cn_destroy_world(world *w);
