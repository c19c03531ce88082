#include "base/arena.h"

#include "base/memory.h"

typedef struct arena_block {
    _Alignas(16) struct arena_block *previous;
    size_t size;
} arena_block;

void *cn_take_from_arena(arena *a, uint64_t count, size_t size) {
    bool may_fit = !a->has_failed && count <= SIZE_MAX / 2 / size;
    size_t total = sizeof(arena_block) + (size_t)count * size;
    arena_block *block = may_fit ? cn_allocate_zeroed(total) : NULL;
    if (!block) {
        a->has_failed = true;
        return NULL;
    }
    *block = (arena_block){a->last, total};
    a->last = block;
    return block + 1;
}

void cn_free_arena(arena *a) {
    for (arena_block *block = a->last; block; block = a->last) {
        a->last = block->previous;
        cn_release(block, block->size);
    }
}
