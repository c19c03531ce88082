// One step of a world.
#pragma once

#include "state/world.h"

/// Everything that can fail comes before any body moves.
cairn_status cn_step(world *w, float time_step, uint32_t sub_step_count);
