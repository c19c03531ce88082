// Sorting. Callers pack whatever orders their items, tie-breaker included, into one key.
#pragma once

#include "base/core.h"

/// Sorts keys in place, ascending. `spare` has room for `count` keys.
void cn_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);
