// Allocation through the host's hooks. Worker threads never call these.
#pragma once

#include "base/core.h"

/// The alignment of every block: a cache line, which also suits the widest lanes.
enum { CACHE_LINE = 64 };

/// A block of `size` bytes (above zero), or null when there is no memory. The caller reports the failure.
void *cn_allocate(size_t size);
void *cn_allocate_zeroed(size_t size);

/// Frees a block, given the size that it was allocated with. Null is ignored.
void cn_release(void *block, size_t size);

/// A cap on what one thread may allocate, for work that untrusted data directs.
typedef struct allowance {
    int64_t limit; ///< bytes
    int64_t used;  ///< bytes allocated while it applied, less those released
    bool has_run_out;
} allowance;

/// Applies an allowance, or with null none, to this thread. Returns the one that it replaces.
allowance *cn_apply_allowance(allowance *applied);

/// Whether it was this thread's allowance that made its last allocation fail.
bool cn_has_allowance_run_out(void);
