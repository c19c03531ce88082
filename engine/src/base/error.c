#include "base/error.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef __EMSCRIPTEN__
#include <emscripten/console.h>
#endif

enum { MESSAGE_CAPACITY = 320 };

static cairn_log_fn *log_hook;
static cairn_assert_fn *assert_hook;

static _Thread_local const char *current_call = "cairn";
static _Thread_local const char *current_array;
static _Thread_local uint32_t current_index;
static _Thread_local bool is_data_blamed;
static _Thread_local cairn_status last_code;
static _Thread_local char last_message[MESSAGE_CAPACITY];

void cn_begin_call(const char *function) {
    current_call = function;
}

void cn_name_item(const char *array, uint32_t index) {
    current_array = array;
    current_index = index;
}

cairn_status cn_refuse(cairn_status code, const char *format, ...) {
    size_t prefix = cn_format(last_message, sizeof last_message, "%s: ", current_call);
    if (current_array) {
        char *rest = last_message + prefix;
        size_t room = sizeof last_message - prefix;
        prefix += current_index == NONE ? cn_format(rest, room, "%s: ", current_array)
                                        : cn_format(rest, room, "%s[%u]: ", current_array, current_index);
    }
    va_list arguments;
    va_start(arguments, format);
    cn_format_list(last_message + prefix, sizeof last_message - prefix, format, arguments);
    va_end(arguments);

    code = is_data_blamed && code != CAIRN_ERROR_OUT_OF_MEMORY ? CAIRN_ERROR_BAD_DATA : code;
    last_code = code;
    if (log_hook) {
        log_hook(last_message);
    }
    return code;
}

cairn_status cn_refuse_out_of_memory(void) {
    const char *advice = ": the data needs more than the memory limit allows; raise the limit if you trust it";
    return cn_refuse(CAIRN_ERROR_OUT_OF_MEMORY, "out of memory%s", cn_has_allowance_run_out() ? advice : "");
}

void cn_blame_data(bool is_blamed) {
    is_data_blamed = is_blamed;
}

bool cn_require_pointer(const void *pointer, const char *name) {
    if (!pointer) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must not be null", name);
    }
    return pointer != NULL;
}

static void write_to_standard_error(const char *line) {
#ifdef __EMSCRIPTEN__
    emscripten_err(line); // which keeps the C library's streams out of the download
#else
    (void)fprintf(stderr, "%s\n", line);
#endif
}

void cn_log(const char *format, ...) {
    char line[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    cn_format_list(line, sizeof line, format, arguments);
    va_end(arguments);

    if (log_hook) {
        log_hook(line);
    } else {
        write_to_standard_error(line);
    }
}

_Noreturn void cn_stop(const char *condition, const char *file, int line) {
    if (assert_hook) {
        assert_hook(condition, file, line);
    } else {
        cn_log("cairn: broken invariant at %s:%d: %s", file, line, condition);
    }
    abort();
}

cairn_error cairn_last_error(void) {
    return (cairn_error){last_code, last_message};
}

void cairn_clear_error(void) {
    last_code = CAIRN_OK;
    last_message[0] = '\0';
}

void cairn_set_log_fn(cairn_log_fn *log) {
    log_hook = log;
}

cairn_log_fn *cairn_get_log_fn(void) {
    return log_hook;
}

void cairn_set_assert_fn(cairn_assert_fn *stop) {
    assert_hook = stop;
}

cairn_assert_fn *cairn_get_assert_fn(void) {
    return assert_hook;
}
