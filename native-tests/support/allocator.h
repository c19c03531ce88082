// An allocator for the engine that counts, and fails on demand.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct allocator_watch {
    uint64_t allocation_count; ///< those that failed included
    uint64_t failure_count;
    size_t byte_count;
    size_t peak_byte_count;
} allocator_watch;

/// Installs the allocator, which checks that each block comes back with its own size. The engine must hold no memory.
const allocator_watch *watch_allocations(void);

/// Checks that nothing has leaked, and puts the default allocator back.
void stop_watching_allocations(void);

/// Lets `count` more allocations succeed, and fails the next `failure_count`.
void fail_allocations_after(uint64_t count, uint64_t failure_count);
void stop_failing_allocations(void);
