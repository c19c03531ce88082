// What the command prints. A report is described once, and comes out as indented lines or as one JSON object.
#pragma once

#include "command.h"
#include "literal.h"

void report_as_json(bool is_json);

/// Prints "cairn: message" to the standard error stream, and in JSON a report too. Returns `code`.
PRINTF_LIKE(2) exit_code report_failure(exit_code code, const char *format, ...);

/// Opens a report with a word for programs and a sentence for people.
PRINTF_LIKE(2) void begin_report(const char *result, const char *format, ...);

/// Returns `code`.
exit_code end_report(exit_code code);

// Within a list, `name` is null.
void begin_group(const char *name);
void begin_list(const char *name);
void end_group(void); ///< or list

void put_literal(const char *name, const literal *value);
void put_string(const char *name, const char *text);
void put_number(const char *name, uint64_t number);
void put_flag(const char *name, bool flag);
void put_hash(const char *name, uint64_t hash);

/// Tells of a long task on the standard error stream. One that is quick stays silent.
typedef struct progress {
    const char *path; ///< null to say nothing
    double last_time; ///< ms
    int last_percent;
} progress;

progress start_progress(const options *o, const char *path);
void show_progress(progress *p, int frame, int frame_count);
