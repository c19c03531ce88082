// Values as JSON literals, which is how they are shown on a terminal too.
//
// Text from a file or an argument is not trusted. Whatever in it could steer a terminal, reorder a line or break JSON
// is escaped, and a byte that is not UTF-8 becomes U+FFFD.
#pragma once

#include "base/core.h"

#include <stdio.h>

enum { LONGEST_ESCAPE = sizeof "\\uffff" - 1 };

/// Room for any name with every byte escaped. Anything longer is invalid, and shown cut off with "...".
typedef struct literal {
    char text[LONGEST_ESCAPE * (CAIRN_MAX_NAME_LENGTH + 4)];
} literal;

/// Appends to a literal, which starts as zeros.
PRINTF_LIKE(2) void add_format(literal *l, const char *format, ...);

void add_string(literal *l, const char *text);
void add_hash(literal *l, uint64_t hash);

// With the fewest digits that read back as the same bits. What is not finite becomes a string.
void add_float(literal *l, float value);
void add_double(literal *l, double value);

/// Prints text of any length: as a JSON string, or else bare, with quotes and backslashes left alone.
void print_escaped(FILE *stream, const char *text, bool as_string);
