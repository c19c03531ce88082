// The arguments of a subcommand.
#include "command.h"
#include "names.h"
#include "report.h"

#include <stdlib.h>

enum { MEBIBYTE = 1 << 20, MOST_MEBIBYTES = 1 << 24 };

static exit_code parse_count(const char *name, const char *text, int most, int *count) {
    char *end;
    long value = strtol(text, &end, 10);
    if (*end != '\0' || value < 1 || value > most) {
        return report_failure(EXIT_BAD_INPUT, "%s must be from 1 to %d, got \"%s\"", name, most, text);
    }
    *count = (int)value;
    return EXIT_OK;
}

static exit_code parse_workers(const char *text, options *o) {
    return parse_count("--workers", text, CAIRN_MAX_WORKERS, &o->worker_count);
}

static exit_code parse_memory_limit(const char *text, options *o) {
    int count = 0;
    exit_code code = parse_count("--memory-limit", text, MOST_MEBIBYTES, &count);
    o->memory_limit = (size_t)count < SIZE_MAX / MEBIBYTE ? (size_t)count * MEBIBYTE : SIZE_MAX;
    return code;
}

static exit_code parse_simd(const char *text, options *o) {
    for (o->simd = CAIRN_SIMD_AUTO; o->simd <= CAIRN_SIMD_WASM128; o->simd++) {
        if (strcmp(text, simd_name(o->simd)) == 0) {
            return EXIT_OK;
        }
    }
    return report_failure(EXIT_BAD_INPUT, "--simd must be plain, sse2, avx2, neon or wasm128, got \"%s\"", text);
}

typedef struct option {
    const char *name;
    unsigned bit;
    exit_code (*parse_value)(const char *text, options *o); ///< null if it takes none
} option;

static const option OPTIONS[] = {
    {"--json", OPTION_JSON, NULL},       {"--quiet", OPTION_QUIET, NULL},
    {"--grid", OPTION_GRID, NULL},       {"--trace", OPTION_TRACE, NULL},
    {"--by-hash", OPTION_BY_HASH, NULL}, {"--workers", OPTION_WORKERS, parse_workers},
    {"--simd", OPTION_SIMD, parse_simd}, {"--memory-limit", OPTION_MEMORY_LIMIT, parse_memory_limit},
};

static exit_code refuse_argument(const subcommand *chosen, const char *argument) {
    return report_failure(EXIT_BAD_INPUT, "unexpected argument \"%s\" for %s; see cairn --help", argument,
                          chosen->name);
}

/// A value follows an equals sign, or else is the next of the arguments that remain.
static exit_code parse_option(const subcommand *chosen, const char *argument, char ***remaining, options *o) {
    size_t length = strcspn(argument, "=");
    bool has_value = argument[length] == '=';
    for (const option *known = OPTIONS; known < OPTIONS + COUNT_OF(OPTIONS); known++) {
        bool is_named = strlen(known->name) == length && memcmp(known->name, argument, length) == 0;
        if (!is_named || !(chosen->allowed & known->bit) || (has_value && !known->parse_value)) {
            continue;
        }
        o->given |= known->bit;
        if (!known->parse_value) {
            return EXIT_OK;
        }
        if (has_value) {
            return known->parse_value(argument + length + 1, o);
        }
        return known->parse_value(**remaining ? *(*remaining)++ : "", o);
    }
    return refuse_argument(chosen, argument);
}

exit_code parse_options(const subcommand *chosen, char **arguments, options *o) {
    *o = (options){.worker_count = 1};
    exit_code code = EXIT_OK;
    int path_count = 0;
    bool have_options_ended = false;
    while (code == EXIT_OK && *arguments) {
        const char *argument = *arguments++;
        if (argument[0] == '-' && !have_options_ended) {
            have_options_ended = strcmp(argument, "--") == 0;
            code = have_options_ended ? EXIT_OK : parse_option(chosen, argument, &arguments, o);
        } else if (path_count < chosen->path_count) {
            o->paths[path_count++] = argument;
        } else {
            code = refuse_argument(chosen, argument);
        }
    }
    if (code == EXIT_OK && path_count < chosen->path_count) {
        return report_failure(EXIT_BAD_INPUT, "%s needs %s; see cairn --help", chosen->name,
                              chosen->path_count == 1 ? "a file" : "two files");
    }
    if (code == EXIT_OK && !cairn_is_simd_supported(o->simd)) {
        return report_failure(EXIT_UNSUPPORTED, "%s is not supported here", simd_name(o->simd));
    }
    return code;
}
