#include "base/text.h"

#include <float.h>
#include <math.h>

enum {
    DEFAULT_PRECISION = 6,
    LOWEST_PLAIN_EXPONENT = -4, // below which %g writes an exponent
    LARGEST_EXACT_POWER = 22,   // of ten, in a double
    NUMBER_CAPACITY = 40,
};

/// Beyond this, %f writes an exponent too.
#define LARGEST_PLAIN_NUMBER 1e19

typedef struct text_writer {
    char *next;
    char *last; ///< kept for the terminator
} text_writer;

typedef struct conversion {
    bool is_left_aligned;
    char padding;
    int width;
    int precision; ///< or -1
    char length;   ///< 'l', 'z', 'j' or 't' as in the format, 'L' for ll, or 0 for an int
    char type;
} conversion;

static void put(text_writer *out, char character) {
    if (out->next < out->last) {
        *out->next++ = character;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a level to a digit
static void put_digits(text_writer *out, uint64_t value, uint32_t base, int least_count) {
    if (value >= base || least_count > 1) {
        put_digits(out, value / base, base, least_count - 1);
    }
    put(out, "0123456789abcdef"[value % base]);
}

static double power_of_ten(int exponent) {
    double power = 1.0;
    for (int i = 0; i < exponent; i++) {
        power *= 10.0;
    }
    return power;
}

/// The whole number nearest to value * 10^exponent.
static uint64_t shift_and_round(double value, int exponent) {
    for (; exponent > LARGEST_EXACT_POWER; exponent -= LARGEST_EXACT_POWER) {
        value *= power_of_ten(LARGEST_EXACT_POWER);
    }
    return (uint64_t)rint(exponent < 0 ? value / power_of_ten(-exponent) : value * power_of_ten(exponent));
}

static void put_decimal(text_writer *out, uint64_t digits, int decimal_count) {
    uint64_t unit = (uint64_t)power_of_ten(decimal_count);
    put_digits(out, digits / unit, 10, 1);
    if (decimal_count > 0) {
        put(out, '.');
        put_digits(out, digits % unit, 10, decimal_count);
    }
}

/// The power of ten of a number's first digit.
static int leading_exponent(double value) {
    int exponent = 0;
    while (value >= 10.0 || (value < 1.0 && value > 0.0)) {
        exponent += value < 1.0 ? -1 : 1;
        value *= value < 1.0 ? 10.0 : 0.1;
    }
    return exponent;
}

/// As %g does, a finite number that is not negative.
static void put_significant(text_writer *out, double value, int digit_count) {
    int exponent = leading_exponent(value);
    // Rounding can carry into another digit, as 9.9999996 does.
    exponent += (double)shift_and_round(value, digit_count - 1 - exponent) >= power_of_ten(digit_count);
    uint64_t digits = shift_and_round(value, digit_count - 1 - exponent);

    bool is_plain = exponent >= LOWEST_PLAIN_EXPONENT && exponent < digit_count;
    int decimal_count = digit_count - 1 - (is_plain ? exponent : 0);
    for (; decimal_count > 0 && digits % 10 == 0; decimal_count--) {
        digits /= 10;
    }
    put_decimal(out, digits, decimal_count);
    if (!is_plain) {
        put(out, 'e');
        put(out, exponent < 0 ? '-' : '+');
        put_digits(out, (uint64_t)(exponent < 0 ? -exponent : exponent), 10, 2);
    }
}

static void put_real(text_writer *out, double value, const conversion *c) {
    int precision = c->precision < 0 ? DEFAULT_PRECISION : c->precision;
    if (signbit(value) && !isnan(value)) {
        put(out, '-');
    }
    value = fabs(value);
    if (!isfinite(value)) {
        for (const char *word = isnan(value) ? "nan" : "inf"; *word != '\0'; word++) {
            put(out, *word);
        }
    } else if (c->type == 'f' && value * power_of_ten(precision) < LARGEST_PLAIN_NUMBER) {
        put_decimal(out, shift_and_round(value, precision), precision);
    } else {
        put_significant(out, value, c->type == 'f' ? DBL_DIG : precision);
    }
}

static int64_t take_integer(va_list *arguments, const conversion *c) {
    bool is_signed = c->type == 'd' || c->type == 'i';
    size_t size = c->length == 0                         ? sizeof(int)
                  : c->length == 'l'                     ? sizeof(long)
                  : c->length == 'z' || c->length == 't' ? sizeof(size_t)
                                                         : sizeof(long long);
    if (size == sizeof(int)) {
        int value = va_arg(*arguments, int);
        return is_signed ? (int64_t)value : (int64_t)(unsigned)value;
    }
    return va_arg(*arguments, long long);
}

static void put_integer(text_writer *out, int64_t value, char type) {
    bool is_negative = (type == 'd' || type == 'i') && value < 0;
    if (is_negative) {
        put(out, '-');
    }
    put_digits(out, is_negative ? 0u - (uint64_t)value : (uint64_t)value, type == 'x' ? 16 : 10, 1);
}

static void put_padded(text_writer *out, const char *text, const conversion *c) {
    int length = 0;
    while (!(c->type == 's' && length == c->precision) && text[length] != '\0') {
        length++;
    }
    int width = c->width > length ? c->width : length;
    int start = c->is_left_aligned ? 0 : width - length;
    for (int i = 0; i < width; i++) {
        put(out, *(i >= start && i < start + length ? &text[i - start] : &c->padding));
    }
}

static int read_count(const char **format) {
    int count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format) {
        count = 10 * count + (**format - '0');
    }
    return count;
}

/// Reads what follows a %, and leaves `format` at its last character.
static conversion read_conversion(const char **format) {
    conversion c = {.is_left_aligned = **format == '-', .padding = **format == '0' ? '0' : ' ', .precision = -1};
    *format += c.is_left_aligned;
    c.width = read_count(format);
    if (**format == '.') {
        ++*format;
        c.precision = read_count(format);
    }
    if (**format == 'l' || **format == 'z' || **format == 'j' || **format == 't') {
        c.length = *(*format)++;
    }
    if (c.length == 'l' && **format == 'l') {
        c.length = 'L';
        ++*format;
    }
    c.type = **format;
    return c;
}

/// False, with no argument taken, for a conversion that it does not know.
static bool put_argument(text_writer *out, const conversion *c, va_list *arguments) {
    char number[NUMBER_CAPACITY] = {0};
    text_writer digits = {number, number + sizeof number - 1};
    const char *converted = number;
    if (c->type == 's' && c->length == 0) {
        converted = va_arg(*arguments, const char *);
    } else if (c->type == 'c') {
        put(&digits, (char)va_arg(*arguments, int));
    } else if (c->type == 'f' || c->type == 'g') {
        put_real(&digits, va_arg(*arguments, double), c);
    } else if (c->type == 'd' || c->type == 'i' || c->type == 'u' || c->type == 'x') {
        put_integer(&digits, take_integer(arguments, c), c->type);
    } else {
        return false;
    }
    put_padded(out, converted ? converted : "(null)", c);
    return true;
}

size_t cn_format_list(char *text, size_t capacity, const char *format, va_list arguments) {
    text_writer out = {text, text + capacity - 1};
    va_list rest;
    va_copy(rest, arguments);
    for (bool is_understood = true; *format != '\0'; format++) {
        if (*format != '%' || !is_understood) {
            put(&out, *format);
        } else if (format[1] == '%') {
            put(&out, *format++);
        } else {
            const char *last = format + 1;
            conversion c = read_conversion(&last);
            is_understood = put_argument(&out, &c, &rest);
            if (is_understood) {
                format = last;
            } else {
                put(&out, '%');
            }
        }
    }
    va_end(rest);
    *out.next = '\0';
    return (size_t)(out.next - text);
}

size_t cn_format(char *text, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = cn_format_list(text, capacity, format, arguments);
    va_end(arguments);
    return length;
}
