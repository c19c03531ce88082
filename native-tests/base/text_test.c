// The engine's formatting against the C library's.
#include "base/text.h"
#include "support/test.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { CAPACITY = 120 };

static void check_same(const char *actual, const char *expected) {
    CHECK_CONTAINS(actual, expected);
    CHECK_CONTAINS(expected, actual);
}

#define CHECK_AS_PRINTF(...)                                                                              \
    do {                                                                                                  \
        char actual[CAPACITY], expected[CAPACITY];                                                        \
        CHECK_EQUAL(cn_format(actual, CAPACITY, __VA_ARGS__), snprintf(expected, CAPACITY, __VA_ARGS__)); \
        check_same(actual, expected);                                                                     \
    } while (0)

TEST("words and integers are written as printf writes them") {
    CHECK_AS_PRINTF("%s[%u].%c is 100%% %d", "points", UINT32_MAX, 'y', INT32_MIN);
    CHECK_AS_PRINTF("%-8s|%8s|%.3s|%.64s|%2s", "left", "right", "longer", "", "wide");
    CHECK_AS_PRINTF("%08x%08x %d %x", 0xbeefu, 0xfedcba98u, 0, 0u);
}

TEST("integers of every length are written as printf writes them") {
    CHECK_AS_PRINTF("%zu %llu %lld %i", SIZE_MAX, ULLONG_MAX, LLONG_MIN, -1);
    CHECK_AS_PRINTF("%lu %ld %016llx %td %jd %s", ULONG_MAX, LONG_MIN, 0xabcULL << 40, PTRDIFF_MIN, INTMAX_MAX, "end");
}

TEST("from a conversion that it does not know, the format is copied and no argument is read") {
    char text[CAPACITY];
    cn_format(text, sizeof text, "%d, %+d, %s, %p", 1, 2, "three", (void *)text);
    check_same(text, "1, %+d, %s, %p");
    cn_format(text, sizeof text, "%.*s %hu", 2, "three", (unsigned short)4);
    check_same(text, "%.*s %hu");
}

TEST("numbers at the edges of a notation are written as printf writes them") {
    const double values[] = {0.0,     -0.0,    1.0,    0.5,      2.5,       1e-4,     9.9999996e-5, 1e-5,
                             1e5,     1e6,     1e24,   999999.4, 999999.51, 9.999996, 1234565,      FLT_MAX,
                             FLT_MIN, DBL_MAX, 5e-324, 0.01f,    1e-6f,     INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        CHECK_AS_PRINTF("%g and %.4g", values[i], values[i]);
    }
    CHECK_AS_PRINTF("%.0f %12.0f %.0f %.2f %f", 0.0, 4096.0, 9007199254740991.0, -1.005, 0.25);
}

TEST("random floats are written as printf writes them") {
    test_random random = {1};
    for (int i = 0; i < 20000; i++) {
        double value = (double)ldexpf(random_between(&random, -1.0f, 1.0f), (int)random_below(&random, 250) - 125);
        CHECK_AS_PRINTF("%g %.4g", value, value);
    }
}

TEST("a NaN has no sign, and a huge whole number has an exponent") {
    char text[CAPACITY];
    cn_format(text, sizeof text, "%g %.0f", -(double)NAN, 0x1p64);
    check_same(text, "nan 1.84467440737096e+19");
}

TEST("what does not fit is cut off, and the text still ends") {
    char text[8] = "-------";
    CHECK_EQUAL(cn_format(text, 5, "%s%d", "abc", 123), 4);
    check_same(text, "abc1");
    check_same(text + 5, "--");
    CHECK_EQUAL(cn_format(text, 1, "more"), 0);
}
