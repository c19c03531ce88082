#include "fuzz/target.h"

#include "base/core.h"
#include "support/allocator.h"

#include <stdlib.h>

enum { MEMORY_CAP = 256 << 20 }; // bytes, for one input

static const allocator_watch *watch;

const fuzz_target *find_target(const char *name) {
    const fuzz_target *const targets[] = {&save_target, &recording_target,     &baked_target, &hull_target,
                                          &mesh_target, &decomposition_target, &calls_target};
    for (int i = 0; i < LENGTH_OF(targets); i++) {
        if (strcmp(targets[i]->name, name) == 0) {
            return targets[i];
        }
    }
    return NULL;
}

static void ignore_line(const char *message) {
    (void)message;
}

static void report_stop(const char *condition, const char *file, int line) {
    test_note("%s:%d: broken invariant: %s", file, line, condition);
}

bool run_input(const fuzz_target *target, const uint8_t *data, size_t size) {
    uint8_t *copy = malloc(size + (size == 0)); // no larger, so that the sanitizer sees a read past the end
    REQUIRE(copy);
    watch = watch_allocations();
    cairn_set_log_fn(ignore_line);
    cairn_set_assert_fn(report_stop);
    cairn_clear_error();
    target->run(memcpy(copy, data, size), size);
    CHECK_AT_MOST(watch->peak_byte_count, MEMORY_CAP);
    stop_watching_allocations();
    free(copy);
    return !test_has_failed();
}

void check_load_memory(size_t size) {
    CHECK_AT_MOST(watch->peak_byte_count, CAIRN_LOAD_BASE_MEMORY + CAIRN_LOAD_MEMORY_PER_BYTE * (double)size);
}

void check_clear_refusal(void) {
    cairn_error error = cairn_last_error();
    if (!CHECK(error.code != CAIRN_OK && error.code != CAIRN_ERROR_OUT_OF_MEMORY)) {
        test_note("%s", error.message);
    }
    CHECK_CONTAINS(error.message, ": ");
    cairn_clear_error();
}
