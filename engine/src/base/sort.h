// Sorting. Callers pack whatever orders their items, tie-breaker included, into one key.
#pragma once

#include "base/core.h"

/// Sorts keys in place, ascending. `spare` has room for `count` keys.
void cn_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

/// Bits that sort as floats do, with -0 before 0.
static inline uint32_t ordered_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}
