// The fuzz targets. Each turns any bytes into calls on the engine, and checks with support/test.h what must hold.
#pragma once

#include "support/scene.h"

/// Is given each seed. The name can be part of a file's.
typedef void seed_fn(const char *name, const uint8_t *data, size_t size);

/// libFuzzer's own mutation: changes bytes in place, and returns their new size, which is at most `capacity`.
typedef size_t scramble_fn(uint8_t *data, size_t size, size_t capacity);

/// Bytes that are being changed.
typedef struct mutant {
    uint8_t *data;
    size_t size, capacity;
    test_random random;
    scramble_fn *scramble;
} mutant;

typedef struct fuzz_target {
    const char *name;
    void (*run)(uint8_t *data, size_t size); ///< may change the bytes
    void (*make_seeds)(seed_fn *take);

    /// Makes a change that keeps the framing of a format. Null, or false if it cannot, leaves that to libFuzzer.
    bool (*mutate)(mutant *m);
} fuzz_target;

extern const fuzz_target save_target, recording_target, baked_target, hull_target, mesh_target, decomposition_target,
    calls_target;

/// Null if there is none.
const fuzz_target *find_target(const char *name);

/// Runs one input under the counting allocator, and checks its memory. False if any check has failed.
bool run_input(const fuzz_target *target, const uint8_t *data, size_t size);

/// Checks that the engine has so far held no more for this input than a load of `size` bytes may take.
void check_load_memory(size_t size);

/// Checks that a call was refused for its arguments or its data, with a message, and clears the error.
void check_clear_refusal(void);
