// A slow check of every invariant that ties a world's tables together. A broken one is a hard stop.
#pragma once

#include "state/world.h"

void cn_validate_world(const world *w);
