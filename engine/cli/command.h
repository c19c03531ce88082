// What the parts of the `cairn` command share.
#pragma once

typedef enum exit_code {
    EXIT_OK = 0,
    EXIT_DIVERGED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_UNSUPPORTED = 3,
} exit_code;

/// Prints "cairn: message" to the standard error stream, and returns `code`.
exit_code report_failure(exit_code code, const char *format, ...);

/// `cairn replay`, given the arguments after its name, which end with a null.
exit_code run_replay(char **arguments);
