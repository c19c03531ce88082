// `cairn replay`: runs a recording, and says whether this build repeats it.
#include "buffer.h"
#include "command.h"
#include "json_report.h"

#include <cairn/cairn.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const SIMD_NAMES[] = {
    [CAIRN_SIMD_AUTO] = "auto", [CAIRN_SIMD_PLAIN] = "plain", [CAIRN_SIMD_SSE2] = "sse2",
    [CAIRN_SIMD_AVX2] = "avx2", [CAIRN_SIMD_NEON] = "neon",   [CAIRN_SIMD_WASM128] = "wasm128",
};

typedef struct replay_options {
    const char *path;
    int worker_count;
    cairn_simd simd;
    cairn_broad_phase broad_phase;
    bool prints_trace;
    bool prints_json;
} replay_options;

typedef struct replay_result {
    size_t step_count;
    size_t matching_step_count;
    buffer profiles; ///< of each step, for the JSON report
} replay_result;

static exit_code parse_worker_count(const char *text, int *worker_count) {
    char *end;
    long count = strtol(text, &end, 10);
    if (*end != '\0' || count < 1 || count > CAIRN_MAX_WORKERS) {
        return report_failure(EXIT_BAD_INPUT, "--workers must be from 1 to %d, got \"%s\"", CAIRN_MAX_WORKERS, text);
    }
    *worker_count = (int)count;
    return EXIT_OK;
}

static exit_code parse_simd(const char *text, cairn_simd *simd) {
    for (size_t i = 0; i < sizeof SIMD_NAMES / sizeof SIMD_NAMES[0]; i++) {
        if (strcmp(text, SIMD_NAMES[i]) == 0) {
            *simd = (cairn_simd)i;
            return EXIT_OK;
        }
    }
    return report_failure(EXIT_BAD_INPUT, "--simd must be plain, sse2, avx2 or neon, got \"%s\"", text);
}

static exit_code parse_options(char **arguments, replay_options *options) {
    exit_code code = EXIT_OK;
    while (code == EXIT_OK && *arguments) {
        const char *argument = *arguments++;
        if (strcmp(argument, "--workers") == 0) {
            code = parse_worker_count(*arguments ? *arguments++ : "", &options->worker_count);
        } else if (strcmp(argument, "--simd") == 0) {
            code = parse_simd(*arguments ? *arguments++ : "", &options->simd);
        } else if (strcmp(argument, "--grid") == 0) {
            options->broad_phase = CAIRN_BROAD_PHASE_SPATIAL_HASH;
        } else if (strcmp(argument, "--trace") == 0) {
            options->prints_trace = true;
        } else if (strcmp(argument, "--json") == 0) {
            options->prints_json = true;
        } else if (argument[0] != '-' && !options->path) {
            options->path = argument;
        } else {
            code = report_failure(EXIT_BAD_INPUT, "unexpected argument \"%s\"; see cairn --help", argument);
        }
    }
    if (code == EXIT_OK && !options->path) {
        return report_failure(EXIT_BAD_INPUT, "replay needs a file; see cairn --help");
    }
    return code;
}

/// Null, having said why, if the file cannot be played.
static cairn_player *open_player(const replay_options *options) {
    buffer file = {0};
    cairn_player *player = NULL;
    if (append_file(&file, options->path)) {
        player = cairn_create_player(file.data, file.size, options->worker_count);
        if (!player) {
            report_failure(EXIT_BAD_INPUT, "%s: %s", options->path, cairn_last_error().message);
        }
    } else {
        report_failure(EXIT_BAD_INPUT, "%s: %s", options->path, strerror(errno));
    }
    free(file.data);
    return player;
}

static exit_code play(cairn_player *player, const replay_options *options, replay_result *result) {
    cairn_world_id world = cairn_player_world(player);
    cairn_world_set_simd(world, options->simd);
    cairn_world_set_broad_phase(world, options->broad_phase);
    while (cairn_player_step_frame(player)) {
        result->step_count++;
        result->matching_step_count += !cairn_player_has_diverged(player);
        if (options->prints_trace) {
            printf("%zu %016" PRIx64 " %016" PRIx64 "\n", result->step_count, cairn_world_hash(world),
                   cairn_player_digest(player));
        }
        cairn_profile profile = cairn_world_get_profile(world);
        if (options->prints_json && !append_bytes(&result->profiles, &profile, sizeof profile)) {
            return report_failure(EXIT_BAD_INPUT, "out of memory");
        }
    }
    if (cairn_player_status(player) != CAIRN_OK) {
        return report_failure(EXIT_BAD_INPUT, "%s: after %zu steps: %s", options->path, result->step_count,
                              cairn_last_error().message);
    }
    return EXIT_OK;
}

static exit_code report_result(const cairn_player *player, const replay_options *options, const replay_result *result) {
    cairn_world_id world = cairn_player_world(player);
    const char *simd_name = SIMD_NAMES[cairn_world_get_simd(world)];
    if (options->prints_json && !print_json_report(player, simd_name, result->profiles.data, result->step_count)) {
        return report_failure(EXIT_BAD_INPUT, "out of memory");
    }
    if (cairn_player_has_diverged(player)) {
        return report_failure(EXIT_DIVERGED, "%s: diverged after %zu matching steps", options->path,
                              result->matching_step_count);
    }
    if (!options->prints_json && !options->prints_trace) {
        printf("%s: all %zu steps match (simd %s, workers %d)\n", options->path, result->step_count, simd_name,
               cairn_world_get_worker_count(world));
    }
    return EXIT_OK;
}

exit_code run_replay(char **arguments) {
    replay_options options = {.worker_count = 1, .simd = CAIRN_SIMD_AUTO, .broad_phase = CAIRN_BROAD_PHASE_TREE};
    exit_code code = parse_options(arguments, &options);
    if (code != EXIT_OK) {
        return code;
    }
    if (options.simd != CAIRN_SIMD_AUTO && !cairn_is_simd_supported(options.simd)) {
        return report_failure(EXIT_UNSUPPORTED, "%s is not supported here", SIMD_NAMES[options.simd]);
    }
    cairn_player *player = open_player(&options);
    if (!player) {
        return EXIT_BAD_INPUT;
    }

    replay_result result = {0};
    code = play(player, &options, &result);
    if (code == EXIT_OK) {
        code = report_result(player, &options, &result);
    }
    free(result.profiles.data);
    cairn_destroy_player(player);
    return code;
}
