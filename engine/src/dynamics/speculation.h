// The speculation options, under which a body's contacts reach out over its travel in the step. So do
// those of a body that a sweep has just stopped.
#pragma once

#include "state/world.h"

/// Widens the contacts and fat boxes of the bodies that the options cover. False when there is no memory.
bool cn_look_ahead(world *w, float time_step);
