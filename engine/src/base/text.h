// Formatting of messages. The C library's would be a fiftieth of the wasm's download, and follows the host's locale.
//
// As printf() does, it takes %s, %c, %d, %i, %u, %x, %g and %f, with the flags - and 0, a width, a precision and the
// lengths l, ll, z, j and t. Reals have at most 15 digits. From any other conversion on, the format is copied as it is.
#pragma once

#include "base/core.h"

#include <stdarg.h>

// Each writes as much as fits in `capacity` bytes, which is at least 1, with a terminator. Returns the length written.
PRINTF_LIKE(3) size_t cn_format(char *text, size_t capacity, const char *format, ...);
size_t cn_format_list(char *text, size_t capacity, const char *format, va_list arguments);
