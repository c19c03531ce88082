// Explosions.
#pragma once

#include "state/world.h"

/// The definition has been validated.
cairn_status cn_explode(world *w, const cairn_explosion_def *def);
