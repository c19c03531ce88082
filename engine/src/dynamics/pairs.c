#include "dynamics/pairs.h"

#include "base/error.h"
#include "base/sort.h"
#include "dynamics/contact.h"
#include "dynamics/tree.h"

#include <stdatomic.h>

enum { SHAPES_PER_BATCH = 32, KEYS_PER_FLUSH = 256 };

typedef struct pair_search {
    world *w;
    uint32_t limit;               ///< on new pairs
    _Atomic uint32_t found_count; ///< which may pass the room for them, and then says how much is needed
} pair_search;

/// One worker's share of a search.
typedef struct pair_finder {
    pair_search *search;
    const world *w;
    uint32_t shape_index;
    uint32_t key_count;
    uint64_t keys[KEYS_PER_FLUSH];
} pair_finder;

bool cn_may_collide(const world *w, const shape *a, const shape *b) {
    bool shares_group = a->group_index == b->group_index && a->group_index != 0;
    bool is_allowed = shares_group ? a->group_index > 0
                                   : (a->category_bits & b->mask_bits) != 0 && (b->category_bits & a->mask_bits) != 0;
    return is_allowed && a->body != b->body &&
           (body_at(w, a->body)->type == CAIRN_BODY_DYNAMIC || body_at(w, b->body)->type == CAIRN_BODY_DYNAMIC);
}

static bool is_within_limit(pair_search *search) {
    return atomic_load_explicit(&search->found_count, memory_order_relaxed) <= search->limit;
}

static void flush(pair_finder *finder) {
    step_scratch *scratch = &finder->search->w->scratch;
    uint32_t start = atomic_fetch_add_explicit(&finder->search->found_count, finder->key_count, memory_order_relaxed);
    if (finder->key_count > 0 && start + finder->key_count <= scratch->keys.capacity) {
        memcpy(scratch->keys.data + start, finder->keys, finder->key_count * sizeof(uint64_t));
    }
    finder->key_count = 0;
}

FORCE_INLINE bool consider_pair(void *context, uint32_t other) {
    pair_finder *finder = context;
    const world *w = finder->w;
    uint32_t own = finder->shape_index;

    // When both have moved, the pair is found twice, and the lower index reports it.
    if (other <= own && w->state.proxies.data[other].move_index != NONE) {
        return true;
    }
    uint64_t key = pair_key(own, other);
    if (key_set_find(&w->state.pair_keys, 0, key) != 0 || !cn_may_collide(w, shape_at(w, own), shape_at(w, other))) {
        return true;
    }
    finder->keys[finder->key_count++] = key;
    if (finder->key_count == KEYS_PER_FLUSH) {
        flush(finder);
    }
    return true;
}

static void search_moved_shapes(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    pair_finder finder;
    finder.search = context;
    finder.w = finder.search->w;
    finder.key_count = 0;

    const world_state *state = &finder.w->state;
    for (uint32_t i = begin; i < end && is_within_limit(finder.search); i++) {
        finder.shape_index = state->moved_shapes.data[i];
        bool is_static = body_at(finder.w, shape_at(finder.w, finder.shape_index)->body)->type == CAIRN_BODY_STATIC;
        for (int kind = is_static ? TREE_MOVING : TREE_STATIC; kind < TREE_KIND_COUNT; kind++) {
            tree_query(state, (tree_kind)kind, state->proxies.data[finder.shape_index].fat, consider_pair, &finder);
        }
    }
    flush(&finder);
}

static uint32_t pair_limit(const world *w) {
    return CAIRN_BASE_PAIR_LIMIT + CAIRN_PAIR_LIMIT_PER_SHAPE * w->state.core.trees[TREE_MOVING].leaf_count;
}

static cairn_status collect_keys(world *w, uint32_t *count) {
    uint32_t limit = pair_limit(w);
    pair_search search = {.w = w, .limit = limit - min_u32(limit, pool_live_count(w->state.contacts))};
    for (;;) {
        atomic_store(&search.found_count, 0);
        cn_parallel_for(w->crew, w->state.moved_shapes.count, SHAPES_PER_BATCH, search_moved_shapes, &search);
        *count = atomic_load(&search.found_count);
        if (*count > search.limit) {
            return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED,
                             "more than %u pairs of shapes are near each other, the limit for this many shapes; "
                             "spread out, filter or destroy the bodies that overlap",
                             limit);
        }
        if (*count <= w->scratch.keys.capacity) {
            return CAIRN_OK;
        }
        if (!array_reserve(w->scratch.keys, 2 * (uint64_t)*count)) {
            return cn_refuse_out_of_memory();
        }
    }
}

cairn_status cn_find_pairs(world *w) {
    uint32_t count;
    cairn_status status = collect_keys(w, &count);
    if (status != CAIRN_OK) {
        return status;
    }
    if (!array_reserve(w->scratch.spare_keys, count) || !cn_reserve_contacts(w, count)) {
        return cn_refuse_out_of_memory();
    }

    uint64_t *keys = w->scratch.keys.data;
    cn_sort_keys(keys, w->scratch.spare_keys.data, count);
    for (uint32_t i = 0; i < count; i++) {
        cn_create_contact(w, (uint32_t)(keys[i] >> INDEX_BITS), (uint32_t)(keys[i] % CAIRN_MAX_OBJECTS));
    }

    for (uint32_t i = 0; i < w->state.moved_shapes.count; i++) {
        table_edit(w->state.proxies, w->state.moved_shapes.data[i])->move_index = NONE;
    }
    w->state.moved_shapes.count = 0;
    return CAIRN_OK;
}
