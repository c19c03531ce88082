#include "literal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, LAST_CODE_POINT = 0x10ffff };

void add_format(literal *l, const char *format, ...) {
    size_t length = strlen(l->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(l->text + length, sizeof l->text - length, format, arguments);
    va_end(arguments);
}

/// Returns the length of the character that the text starts with, or 0 if that is not UTF-8.
static size_t decode(const uint8_t *text, uint32_t *code_point) {
    static const uint32_t least_by_length[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 0;
    while (length < 5 && (text[0] & (0x80 >> length))) {
        length++;
    }
    *code_point = text[0] & (0x7fu >> length);
    if (length <= 1 || length > 4) {
        return length == 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code_point = *code_point << 6 | (text[i] & 0x3fu);
    }
    bool is_surrogate = *code_point >= 0xd800 && *code_point <= 0xdfff;
    return *code_point >= least_by_length[length] && *code_point <= LAST_CODE_POINT && !is_surrogate ? length : 0;
}

/// Control characters, separators of lines, and marks that change the direction of writing.
static bool steers_display(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || c == 0x61c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/// Writes the safe form of the first character, and returns the rest of the text.
static const char *escape_first(const char *text, bool as_string, char safe[LONGEST_ESCAPE + 1]) {
    uint32_t c;
    size_t length = decode((const uint8_t *)text, &c);
    if (length == 0 || steers_display(c)) {
        (void)snprintf(safe, LONGEST_ESCAPE + 1, "\\u%04x", length == 0 ? REPLACEMENT_CHARACTER : (uint16_t)c);
        return text + (length == 0 ? 1 : length);
    }
    bool needs_backslash = as_string && (c == '"' || c == '\\');
    safe[0] = '\\';
    memcpy(safe + needs_backslash, text, length);
    safe[needs_backslash + length] = '\0';
    return text + length;
}

void add_string(literal *l, const char *text) {
    add_format(l, "\"");
    while (*text && strlen(l->text) + LONGEST_ESCAPE + sizeof "...\"" <= sizeof l->text) {
        char safe[LONGEST_ESCAPE + 1];
        text = escape_first(text, true, safe);
        add_format(l, "%s", safe);
    }
    add_format(l, "%s\"", *text ? "..." : "");
}

void print_escaped(FILE *stream, const char *text, bool as_string) {
    const char *quote = as_string ? "\"" : "";
    (void)fputs(quote, stream);
    while (*text) {
        char safe[LONGEST_ESCAPE + 1];
        text = escape_first(text, as_string, safe);
        (void)fputs(safe, stream);
    }
    (void)fputs(quote, stream);
}

void add_hash(literal *l, uint64_t hash) {
    add_format(l, "\"%016" PRIx64 "\"", hash);
}

static void add_real(literal *l, double value, bool is_float) {
    if (!isfinite(value)) {
        add_format(l, "\"%s\"", isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
        return;
    }
    char text[32];
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value) {
            break;
        }
    }
    add_format(l, "%s", text);
}

void add_float(literal *l, float value) {
    add_real(l, value, true);
}

void add_double(literal *l, double value) {
    add_real(l, value, false);
}
