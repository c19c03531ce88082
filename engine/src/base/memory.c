#if defined(__linux__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE // for madvise()
#endif

#include "base/memory.h"

#include "base/error.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#elif defined(__linux__)
#include <sys/mman.h>
#endif

static cairn_allocate_fn *allocate_hook;
static cairn_release_fn *release_hook;
static atomic_size_t byte_count;
static _Thread_local allowance *current_allowance;

#ifndef _WIN32
static void *allocate_whole_units(size_t size, size_t unit) {
    size_t rounded = (size + unit - 1) / unit * unit;
    return rounded < size ? NULL : aligned_alloc(unit, rounded);
}
#endif

static void *system_allocate(size_t size) {
#ifdef MADV_HUGEPAGE
    // A large world's step walks more small pages than the processor can keep addresses for.
    enum { HUGE_PAGE = 2 << 20 };
    if (size >= HUGE_PAGE) {
        void *block = allocate_whole_units(size, HUGE_PAGE);
        if (block) {
            (void)madvise(block, size, MADV_HUGEPAGE); // only advice
        }
        return block;
    }
#endif
#ifdef _WIN32
    return _aligned_malloc(size, CACHE_LINE);
#else
    return allocate_whole_units(size, CACHE_LINE);
#endif
}

static void system_release(void *block) {
#ifdef _WIN32
    _aligned_free(block);
#else
    free(block);
#endif
}

allowance *cn_apply_allowance(allowance *applied) {
    allowance *replaced = current_allowance;
    current_allowance = applied;
    return replaced;
}

bool cn_has_allowance_run_out(void) {
    return current_allowance && current_allowance->has_run_out;
}

static bool is_allowed(size_t size) {
    allowance *a = current_allowance;
    if (a) {
        a->has_run_out = a->used > a->limit || size > (uint64_t)(a->limit - a->used);
    }
    return !cn_has_allowance_run_out();
}

static void charge(int64_t size) {
    if (current_allowance) {
        current_allowance->used += size;
    }
}

void *cn_allocate(size_t size) {
    if (!is_allowed(size)) {
        return NULL;
    }
    void *block = allocate_hook ? allocate_hook(size, CACHE_LINE) : system_allocate(size);
    if (block) {
        atomic_fetch_add_explicit(&byte_count, size, memory_order_relaxed);
        charge((int64_t)size);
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
    charge(-(int64_t)size);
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
