// The `cairn` command: its help, and the choice of subcommand. It uses only the public interface.
#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char HELP[] = "Usage: cairn replay FILE [--workers N] [--simd SET] [--grid] [--trace] [--json]\n"
                           "\n"
                           "Replays a recording, and compares every step with the recorded one.\n"
                           "\n"
                           "  --workers N  step on N threads; 1 by default\n"
                           "  --simd SET   plain, sse2, avx2 or neon; the fastest here by default\n"
                           "  --grid       find pairs with the spatial hash instead of the tree\n"
                           "  --trace      print each step's number, world hash and event digest\n"
                           "  --json       print the step times, the stage profile and the final transforms\n"
                           "\n"
                           "Exits with 0 if the replay matched, 1 if it diverged, 2 for bad arguments or data,\n"
                           "and 3 if this machine lacks the instruction set.\n";

exit_code report_failure(exit_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("cairn: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return code;
}

static exit_code run_command(int argument_count, char **arguments) {
    for (int i = 1; i < argument_count; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            (void)fputs(HELP, stdout);
            return EXIT_OK;
        }
    }
    if (argument_count < 2) {
        (void)fputs(HELP, stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(arguments[1], "replay") == 0) {
        return run_replay(arguments + 2);
    }
    return report_failure(EXIT_BAD_INPUT, "unknown command \"%s\"; see cairn --help", arguments[1]);
}

int main(int argument_count, char **arguments) {
    exit_code code = run_command(argument_count, arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return report_failure(EXIT_BAD_INPUT, "the output could not be written");
    }
    return (int)code;
}
