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
