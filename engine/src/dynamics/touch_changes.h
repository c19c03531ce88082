// Acts on the narrow phase's list of changes, which only the stepping thread may do.
#pragma once

#include "state/world.h"

/// Reserves what acting on the list needs. False when there is no memory.
bool cn_reserve_touch_changes(world *w);

/// Acts on the list, in the order of the contacts' indices. Pairs that have parted with no touch to end are set aside.
void cn_apply_touch_changes(world *w);

/// Destroys those pairs, as must be done before the step ages any. It writes nothing that moving the bodies reads.
void cn_destroy_parted_pairs(world *w);
