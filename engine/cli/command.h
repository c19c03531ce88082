// What the parts of the `cairn` command share.
#pragma once

#include <cairn/cairn.h>

typedef enum exit_code {
    EXIT_OK = 0,
    EXIT_DIFFERENT = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_UNSUPPORTED = 3,
    EXIT_INCONCLUSIVE = 4,
} exit_code;

enum option_bits {
    OPTION_JSON = 1 << 0,
    OPTION_QUIET = 1 << 1,
    OPTION_GRID = 1 << 2,
    OPTION_TRACE = 1 << 3,
    OPTION_BY_HASH = 1 << 4,
    OPTION_WORKERS = 1 << 5,
    OPTION_SIMD = 1 << 6,
    OPTION_MEMORY_LIMIT = 1 << 7,
};

typedef struct options {
    const char *paths[2];
    unsigned given; ///< option bits
    int worker_count;
    cairn_simd simd;
    size_t memory_limit; ///< bytes
} options;

typedef struct subcommand {
    const char *name;
    int path_count;
    unsigned allowed; ///< option bits
    exit_code (*run)(const options *o);
} subcommand;

/// Takes the arguments after the subcommand's name, which end with a null.
exit_code parse_options(const subcommand *chosen, char **arguments, options *o);

exit_code run_verify(const options *o);
exit_code run_diff(const options *o);
exit_code run_info(const options *o);
exit_code run_replay(const options *o);
