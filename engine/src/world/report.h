// What a world says about itself.
#pragma once

#include "state/world.h"

uint64_t cn_world_hash(const world *w);
cairn_counters cn_world_counters(const world *w);
