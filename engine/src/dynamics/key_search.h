// A parallel search whose findings are keys, handed back sorted so that no order of workers shows.
#pragma once

#include "state/world.h"

#include <stdatomic.h>

enum { KEYS_PER_FLUSH = 256, ITEMS_PER_SEARCH = 32 };

typedef struct key_search key_search;

/// One worker's end of a search.
typedef struct key_finder {
    const world *w;
    key_search *search;
    uint32_t subject; ///< for the search's own use
    uint32_t key_count;
    uint64_t keys[KEYS_PER_FLUSH];
} key_finder;

/// Searches for items `begin` to `end - 1`, which are at most ITEMS_PER_SEARCH.
typedef void item_search_fn(key_finder *finder, uint32_t begin, uint32_t end);

/// Runs `search_items` over `item_count` items, and leaves the keys in `scratch.keys`. Gives up soon after finding
/// more than `limit`, and then says so. It neither refuses nor logs.
cairn_status cn_search_keys(world *w, uint32_t item_count, item_search_fn *search_items, uint32_t limit,
                            uint32_t *key_count);

void cn_flush_keys(key_finder *finder);

static inline void add_key(key_finder *finder, uint64_t key) {
    finder->keys[finder->key_count++] = key;
    if (finder->key_count == KEYS_PER_FLUSH) {
        cn_flush_keys(finder);
    }
}
