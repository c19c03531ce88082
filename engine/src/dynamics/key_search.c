#include "dynamics/key_search.h"

#include "base/sort.h"

struct key_search {
    world *w;
    item_search_fn *search_items;
    uint32_t limit;
    _Atomic uint32_t found_count; ///< which may pass the room for them, and then says how much is needed
};

void cn_flush_keys(key_finder *finder) {
    step_scratch *scratch = &finder->search->w->scratch;
    uint32_t start = atomic_fetch_add_explicit(&finder->search->found_count, finder->key_count, memory_order_relaxed);
    if (finder->key_count > 0 && start + finder->key_count <= scratch->keys.capacity) {
        memcpy(scratch->keys.data + start, finder->keys, finder->key_count * sizeof(uint64_t));
    }
    finder->key_count = 0;
}

static void search_batches(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    key_search *search = context;
    key_finder finder;
    finder.w = search->w;
    finder.search = search;
    finder.key_count = 0;
    for (uint32_t i = begin;
         i < end && atomic_load_explicit(&search->found_count, memory_order_relaxed) <= search->limit;
         i += ITEMS_PER_SEARCH) {
        search->search_items(&finder, i, min_u32(i + ITEMS_PER_SEARCH, end));
    }
    cn_flush_keys(&finder);
}

cairn_status cn_search_keys(world *w, uint32_t item_count, item_search_fn *search_items, uint32_t limit,
                            uint32_t *key_count) {
    step_scratch *scratch = &w->scratch;
    for (;;) {
        key_search search = {.w = w, .search_items = search_items, .limit = limit};
        cn_parallel_for(w->crew, item_count, ITEMS_PER_SEARCH, search_batches, &search);
        *key_count = atomic_load(&search.found_count);
        if (*key_count > limit) {
            return CAIRN_ERROR_LIMIT_EXCEEDED;
        }
        if (*key_count <= scratch->keys.capacity) {
            break;
        }
        if (!array_reserve(scratch->keys, 2 * (uint64_t)*key_count)) {
            return CAIRN_ERROR_OUT_OF_MEMORY;
        }
    }
    if (!array_reserve(scratch->spare_keys, *key_count)) {
        return CAIRN_ERROR_OUT_OF_MEMORY;
    }
    cn_sort_keys(scratch->keys.data, scratch->spare_keys.data, *key_count);
    return CAIRN_OK;
}
