// Working memory for one long calculation: many blocks, taken as they are needed and given back together.
#pragma once

#include "base/core.h"

/// All zeros is an empty one.
typedef struct arena {
    struct arena_block *last;
    bool has_failed; ///< stays set, so several blocks can be taken and then checked at once
} arena;

/// `count` items of `size` bytes, all zeros; or null, once there has been no memory.
void *cn_take_from_arena(arena *a, uint64_t count, size_t size);

#define arena_take(a, type, count) ((type *)cn_take_from_arena(a, count, sizeof(type)))

void cn_free_arena(arena *a);
