// Runs a target without libFuzzer.
//
//   fuzz_replay TARGET [FILE...]        runs the files
//   fuzz_replay TARGET --seeds [FILE...]  runs the target's seeds first
//   fuzz_replay TARGET --write FOLDER   writes the seeds as files
#include "base/core.h"
#include "fuzz/target.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SEEDS = 64, PATH_CAPACITY = 1024 };

/// They are kept until all are made, since an input needs the engine's memory to itself.
static struct {
    char name[PATH_CAPACITY];
    uint8_t *data;
    size_t size;
} seeds[MOST_SEEDS];
static int seed_count;

static void keep_seed(const char *name, const uint8_t *data, size_t size) {
    uint8_t *copy = malloc(size);
    REQUIRE(copy && seed_count < MOST_SEEDS);
    memcpy(copy, data, size);
    (void)snprintf(seeds[seed_count].name, PATH_CAPACITY, "%s-%d", name, seed_count);
    seeds[seed_count].data = copy;
    seeds[seed_count++].size = size;
}

static void replay(const fuzz_target *target, const char *name, const uint8_t *data, size_t size) {
    if (!test_has_failed()) {
        printf("%s\n", name);
        run_input(target, data, size);
    }
}

static void write_seeds(const char *folder) {
    for (int i = 0; i < seed_count; i++) {
        char path[2 * PATH_CAPACITY];
        CHECK(snprintf(path, sizeof path, "%s/%s", folder, seeds[i].name) < (int)sizeof path);
        write_file(path, seeds[i].data, seeds[i].size);
    }
}

int main(int argument_count, char **arguments) {
    const fuzz_target *target = argument_count > 2 ? find_target(arguments[1]) : NULL;
    if (!target) {
        (void)fprintf(stderr, "usage: fuzz_replay TARGET [--seeds] [FILE...], or fuzz_replay TARGET --write FOLDER\n");
        return EXIT_FAILURE;
    }
    (void)setvbuf(stdout, NULL, _IONBF, 0); // so that a crash loses nothing
    bool writes_seeds = argument_count == 4 && strcmp(arguments[2], "--write") == 0;
    bool runs_seeds = strcmp(arguments[2], "--seeds") == 0;
    if (writes_seeds || runs_seeds) {
        target->make_seeds(keep_seed);
    }
    if (writes_seeds) {
        write_seeds(arguments[3]);
        return test_has_failed() ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    for (int i = 0; i < seed_count; i++) {
        replay(target, seeds[i].name, seeds[i].data, seeds[i].size);
    }
    for (int i = 2 + runs_seeds; i < argument_count; i++) {
        size_t size;
        uint8_t *data = read_file(arguments[i], &size);
        replay(target, arguments[i], data, size);
        free(data);
    }
    return test_has_failed() ? EXIT_FAILURE : EXIT_SUCCESS;
}
