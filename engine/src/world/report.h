// What a world says about itself.
#pragma once

#include "state/world.h"

uint64_t cn_world_hash(const world *w);
cairn_counters cn_world_counters(const world *w);
cairn_memory_stats cn_memory_stats(const world *w);
void cn_log_memory_stats(const world *w);
