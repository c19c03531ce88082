// Refusals and the log.
//
// A public function names itself with cn_begin_call(); whichever layer then refuses says only what is wrong.
#pragma once

#include "base/core.h"

/// Names the public function that this thread is in, for the message of a refusal.
void cn_begin_call(const char *function);

/// Until it is called with null, this thread's refusals start with "array[index]: ", or for NONE "array: ".
void cn_name_item(const char *array, uint32_t index);

/// Leaves "function: message" as the thread's last error, logs it, and returns `code`.
PRINTF_LIKE(2) cairn_status cn_refuse(cairn_status code, const char *format, ...);

cairn_status cn_refuse_out_of_memory(void);

/// While this is set, the arguments being checked came from a file, and this thread's refusals of them are reported as
/// CAIRN_ERROR_BAD_DATA.
void cn_blame_data(bool is_blamed);

/// True if `pointer` is not null. Otherwise refuses, naming the argument.
bool cn_require_pointer(const void *pointer, const char *name);

/// Sends a line to the host's log hook, or else to the standard error stream.
PRINTF_LIKE(1) void cn_log(const char *format, ...);
