// The hulls that a world's shapes use. Equal hulls share one entry, which holds one reference.
#pragma once

#include "state/world.h"

/// Makes room for one more hull. False when there is no memory.
bool cn_reserve_hull_use(world *w);

/// Counts one more shape as using the hull, and returns its entry.
uint32_t cn_use_hull(world *w, const cairn_hull *hull);
void cn_stop_using_hull(world *w, uint32_t entry);
