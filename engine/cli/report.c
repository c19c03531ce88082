#include "report.h"

#include "base/clock.h"

#include <inttypes.h>
#include <stdarg.h>

enum { MESSAGE_CAPACITY = 1 << 15, MOST_DEPTH = 4, PROGRESS_STRIDE = 5 /* percent */ };

#define PROGRESS_PERIOD 1000.0 // ms

static struct {
    bool is_json;
    int depth;
    bool is_first; ///< in its group
    bool is_list[MOST_DEPTH];
} output;

void report_as_json(bool is_json) {
    output.is_json = is_json;
}

/// Valid until the next call.
static const char *format_message(const char *format, va_list arguments) {
    static char message[MESSAGE_CAPACITY];
    (void)vsnprintf(message, sizeof message, format, arguments);
    return message;
}

static void open_report(const char *result, const char *summary) {
    if (output.is_json) {
        printf("{\"result\":\"%s\",\"summary\":", result);
    }
    print_escaped(stdout, summary, output.is_json);
}

void begin_report(const char *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    open_report(result, format_message(format, arguments));
    va_end(arguments);
}

exit_code end_report(exit_code code) {
    printf(output.is_json ? "}\n" : "\n");
    return code;
}

exit_code report_failure(exit_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_message(format, arguments);
    va_end(arguments);

    (void)fputs("cairn: ", stderr);
    print_escaped(stderr, message, false);
    (void)fputc('\n', stderr);
    if (output.is_json) {
        open_report("error", message);
        end_report(code);
    }
    return code;
}

/// As text, a group within a list has no line of its own: a dash marks its first entry.
static void begin_entry(const char *name, const char *gap) {
    if (output.is_json) {
        printf("%s", output.is_first ? "" : ",");
        if (name) {
            printf("\"%s\":", name);
        }
    } else if (name) {
        bool opens_item = output.is_first && output.depth > 0 && output.is_list[output.depth - 1];
        printf("\n%*s%s:%s", 2 * (output.depth + 1), opens_item ? "- " : "", name, gap);
    }
    output.is_first = false;
}

static void begin_nested(const char *name, bool is_list) {
    begin_entry(name, "");
    if (output.is_json) {
        putchar(is_list ? '[' : '{');
    }
    REQUIRE(output.depth + 1 < MOST_DEPTH);
    output.is_list[++output.depth] = is_list;
    output.is_first = true;
}

void begin_group(const char *name) {
    begin_nested(name, false);
}

void begin_list(const char *name) {
    begin_nested(name, true);
}

void end_group(void) {
    if (output.is_json) {
        putchar(output.is_list[output.depth] ? ']' : '}');
    }
    output.depth--;
    output.is_first = false;
}

void put_literal(const char *name, const literal *value) {
    begin_entry(name, " ");
    printf("%s", value->text);
}

void put_string(const char *name, const char *text) {
    begin_entry(name, " ");
    print_escaped(stdout, text, output.is_json);
}

void put_number(const char *name, uint64_t number) {
    begin_entry(name, " ");
    printf("%" PRIu64, number);
}

void put_flag(const char *name, bool flag) {
    put_literal(name, flag ? &(literal){"true"} : &(literal){"false"});
}

void put_hash(const char *name, uint64_t hash) {
    literal value = {0};
    add_hash(&value, hash);
    put_literal(name, &value);
}

progress start_progress(const options *o, const char *path) {
    return (progress){o->given & (OPTION_QUIET | OPTION_TRACE) ? NULL : path, cn_clock_milliseconds(),
                      -PROGRESS_STRIDE};
}

void show_progress(progress *p, int frame, int frame_count) {
    int percent = frame_count > 0 ? (int)(100.0 * frame / frame_count) : 0;
    if (!p->path || percent < p->last_percent + PROGRESS_STRIDE ||
        cn_clock_milliseconds() < p->last_time + PROGRESS_PERIOD) {
        return;
    }
    p->last_time = cn_clock_milliseconds();
    p->last_percent = percent;
    print_escaped(stderr, p->path, false);
    (void)fprintf(stderr, ": frame %d of %d (%d%%)\n", frame, frame_count, percent);
}
