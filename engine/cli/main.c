// The `cairn` command: its help, and the choice of subcommand. `npx cairn` is this same program, built as wasm.
#include "command.h"
#include "report.h"

static const char HELP[] =
    "Usage: cairn verify RECORDING [OPTION]...\n"
    "       cairn diff FILE FILE [--by-hash] [OPTION]...\n"
    "       cairn info FILE [--json]\n"
    "       cairn replay RECORDING [--trace] [OPTION]...\n"
    "\n"
    "  verify  replays a recording, and names the first place where this build differs from it\n"
    "  diff    compares recordings or saves, and names the first step, call, body and field that\n"
    "          differ; steps that were rolled back are left out\n"
    "  info    describes a recording or a save\n"
    "  replay  plays a recording to its end, for traces and profiles\n"
    "\n"
    "  --json              print one JSON object; for replay, with step times and final transforms\n"
    "  --quiet             show no progress\n"
    "  --by-hash           pass over differences until a step's hashes differ\n"
    "  --trace             print each step's number, world hash and event digest\n"
    "  --workers N         step on N threads; 1 by default\n"
    "  --simd SET          plain, sse2, avx2, neon or wasm128; the fastest here by default\n"
    "  --grid              find pairs with the spatial hash instead of the tree\n"
    "  --memory-limit MIB  what a replay may allocate; 64 MiB and 256 times the file by default\n"
    "\n"
    "Exits with\n"
    "  0  if all matches\n"
    "  1  if something differs\n"
    "  2  for bad arguments, or a file that is damaged or cannot be read\n"
    "  3  if this machine or build lacks the instruction set or the threads\n"
    "  4  if nothing differs but not all could be compared, as in a file that was cut short\n";

enum { PLAYING = OPTION_JSON | OPTION_QUIET | OPTION_WORKERS | OPTION_SIMD | OPTION_GRID | OPTION_MEMORY_LIMIT };

static const subcommand SUBCOMMANDS[] = {
    {"verify", 1, PLAYING, run_verify},
    {"diff", 2, PLAYING | OPTION_BY_HASH, run_diff},
    {"info", 1, OPTION_JSON, run_info},
    {"replay", 1, PLAYING | OPTION_TRACE, run_replay},
};

static bool has_option(char **arguments, const char *name) {
    while (*arguments && strcmp(*arguments, name) != 0 && strcmp(*arguments, "--") != 0) {
        arguments++;
    }
    return *arguments && strcmp(*arguments, name) == 0;
}

/// Takes the arguments after the program's name.
static exit_code run_command(char **arguments) {
    if (!*arguments) {
        (void)fputs(HELP, stderr);
        return EXIT_BAD_INPUT;
    }
    if (has_option(arguments, "--help") || has_option(arguments, "-h") || strcmp(*arguments, "help") == 0) {
        (void)fputs(HELP, stdout);
        return EXIT_OK;
    }
    report_as_json(has_option(arguments, "--json"));
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++) {
        if (strcmp(*arguments, SUBCOMMANDS[i].name) == 0) {
            options o;
            exit_code code = parse_options(&SUBCOMMANDS[i], arguments + 1, &o);
            return code == EXIT_OK ? SUBCOMMANDS[i].run(&o) : code;
        }
    }
    return report_failure(EXIT_BAD_INPUT, "unknown command \"%s\"; see cairn --help", *arguments);
}

int main(int argument_count, char **arguments) {
    (void)setvbuf(stdout, NULL, _IOFBF, BUFSIZ); // in wasm, it would otherwise write line by line
    exit_code code = run_command(arguments + (argument_count > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return report_failure(EXIT_BAD_INPUT, "the output could not be written");
    }
    return (int)code;
}
