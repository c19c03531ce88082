#include "base/memory.h"

#include "base/error.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#endif

static cairn_allocate_fn *allocate_hook;
static cairn_release_fn *release_hook;
static atomic_size_t byte_count;

static void *system_allocate(size_t size) {
#ifdef _WIN32
    return _aligned_malloc(size, CACHE_LINE);
#else
    size_t whole_lines = (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return whole_lines < size ? NULL : aligned_alloc(CACHE_LINE, whole_lines);
#endif
}

static void system_release(void *block) {
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

void *cn_allocate(size_t size) {
    void *block = allocate_hook ? allocate_hook(size, CACHE_LINE) : system_allocate(size);
    if (block) {
        atomic_fetch_add_explicit(&byte_count, size, memory_order_relaxed);
    }
    return block;
}

void *cn_allocate_zeroed(size_t size) {
    void *block = cn_allocate(size);
    return block ? memset(block, 0, size) : NULL;
}

void cn_release(void *block, size_t size) {
    if (!block) {
        return;
    }
    atomic_fetch_sub_explicit(&byte_count, size, memory_order_relaxed);
    if (release_hook) {
        release_hook(block, size);
    } else {
        system_release(block);
    }
}

cairn_status cairn_set_allocator(cairn_allocate_fn *allocate, cairn_release_fn *release) {
    cn_begin_call(__func__);
    if (!allocate != !release) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "allocate and release must both be given, or both be null");
    }
    if (cairn_get_byte_count() > 0) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "the engine holds memory; set the allocator before making anything");
    }
    allocate_hook = allocate;
    release_hook = release;
    return CAIRN_OK;
}

void cairn_get_allocator(cairn_allocate_fn **allocate, cairn_release_fn **release) {
    if (allocate) {
        *allocate = allocate_hook;
    }
    if (release) {
        *release = release_hook;
    }
}

size_t cairn_get_byte_count(void) {
    return atomic_load_explicit(&byte_count, memory_order_relaxed);
}
