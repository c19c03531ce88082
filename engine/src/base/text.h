// Formatting of messages. The C library's would be a fiftieth of the wasm's download, and follows the host's locale.
//
// It takes %s, %c, %d, %u, %x, %g and %f, with the flags - and 0, a width and a precision, all as printf() does. A real
// number has at most 15 significant digits.
#pragma once

#include "base/core.h"

#include <stdarg.h>

// Each writes as much as fits in `capacity` bytes, which is at least 1, with a terminator. Returns the length written.
PRINTF_LIKE(3) size_t cn_format(char *text, size_t capacity, const char *format, ...);
size_t cn_format_list(char *text, size_t capacity, const char *format, va_list arguments);
