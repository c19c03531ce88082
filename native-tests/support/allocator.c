#include "support/allocator.h"

#include "support/rounds.h"
#include "support/test.h"

#include <cairn/base.h>

#include <stdlib.h>
#include <string.h>

#if IS_SANITIZED && !IS_THREAD_SANITIZED
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

/// New memory is filled with this, so that reading it before writing it shows. As floats it is NaN.
enum { UNWRITTEN_BYTE = 0xff };

/// Lies just before each block.
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

static allocator_watch watch;
static uint64_t successes_left;
static uint64_t failures_left;

static void *allocate(size_t size, size_t alignment) {
    watch.allocation_count++;
    if (successes_left > 0) {
        successes_left--;
    } else if (failures_left > 0) {
        failures_left--;
        watch.failure_count++;
        return NULL;
    }

    char *start = malloc(sizeof(block_header) + alignment + size);
    if (!start) {
        return NULL;
    }
    char *block = start + sizeof(block_header);
    block += alignment - (uintptr_t)block % alignment;
    ((block_header *)block)[-1] = (block_header){start, size};
    ASAN_POISON_MEMORY_REGION(block + size, (size_t)(start + sizeof(block_header) + alignment - block));
    watch.byte_count += size;
    if (watch.byte_count > watch.peak_byte_count) {
        watch.peak_byte_count = watch.byte_count;
    }
    return memset(block, UNWRITTEN_BYTE, size);
}

static void release(void *block, size_t size) {
    block_header header = ((block_header *)block)[-1];
    CHECK_EQUAL(size, header.size);
    watch.byte_count -= header.size;
    free(header.start);
}

const allocator_watch *watch_allocations(void) {
    watch = (allocator_watch){0};
    stop_failing_allocations();
    CHECK_EQUAL(cairn_set_allocator(allocate, release), CAIRN_OK);
    return &watch;
}

void stop_watching_allocations(void) {
    CHECK_EQUAL(watch.byte_count, 0);
    CHECK_EQUAL(cairn_set_allocator(NULL, NULL), CAIRN_OK);
}

void fail_allocations_after(uint64_t count, uint64_t failure_count) {
    successes_left = count;
    failures_left = failure_count;
}

void stop_failing_allocations(void) {
    fail_allocations_after(0, 0);
}
