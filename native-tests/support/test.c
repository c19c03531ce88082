#include "support/test.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PRINTED_FAILURE_LIMIT = 12, CONTEXT_CAPACITY = 256, EXIT_ALL_SKIPPED = 77 };

static test_case *first_test;

static struct {
    int failure_count;
    const char *skip_reason;
    char context[CONTEXT_CAPACITY];
} running;

void test_register(test_case *entry) {
    test_case **link = &first_test;
    while (*link && (*link)->line < entry->line) {
        link = &(*link)->next;
    }
    entry->next = *link;
    *link = entry;
}

void test_skip(const char *reason) {
    running.skip_reason = reason;
}

void test_context(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(running.context, sizeof running.context, format, arguments);
    va_end(arguments);
}

void test_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("        ");
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
}

bool test_has_failed(void) {
    return running.failure_count > 0;
}

static bool fail(test_site site, const char *format, ...) {
    if (++running.failure_count > PRINTED_FAILURE_LIMIT) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: %s ", site.file, site.line, site.expression);
    vprintf(format, arguments);
    va_end(arguments);
    if (running.context[0] != '\0') {
        printf(" [%s]", running.context);
    }
    printf("\n");
    return false;
}

bool test_check(test_site site, bool holds) {
    return holds || fail(site, "is false");
}

bool test_check_equal(test_site site, int64_t actual, int64_t expected) {
    return actual == expected || fail(site, "is %" PRId64 ", expected %" PRId64, actual, expected);
}

bool test_check_near(test_site site, double actual, double expected, double tolerance) {
    return fabs(actual - expected) <= tolerance ||
           fail(site, "is %.9g, expected %.9g within %g", actual, expected, tolerance);
}

bool test_check_between(test_site site, double actual, double lowest, double highest) {
    if (actual < lowest) {
        return fail(site, "is %.9g, expected at least %.9g", actual, lowest);
    }
    return actual <= highest || fail(site, "is %.9g, expected at most %.9g", actual, highest);
}

bool test_check_contains(test_site site, const char *text, const char *part) {
    return strstr(text, part) || fail(site, "is \"%s\", expected it to contain \"%s\"", text, part);
}

// SplitMix64
uint64_t random_bits(test_random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

uint32_t random_below(test_random *random, uint32_t count) {
    return (uint32_t)(random_bits(random) % count);
}

float random_between(test_random *random, float lowest, float highest) {
    float fraction = (float)(random_bits(random) >> 40) * 0x1p-24f;
    return lowest + (highest - lowest) * fraction;
}

int run_tests(const char *filter) {
    (void)setvbuf(stdout, NULL, _IONBF, 0); // so that a crash loses nothing

    int passed = 0;
    int failed = 0;
    int skipped = 0;
    for (const test_case *test = first_test; test; test = test->next) {
        if (!strstr(test->name, filter)) {
            continue;
        }
        memset(&running, 0, sizeof running);
        test->run();
        if (test_has_failed()) {
            failed++;
            printf("FAILED  %s (%d checks)\n", test->name, running.failure_count);
        } else if (running.skip_reason) {
            skipped++;
            printf("skipped %s: %s\n", test->name, running.skip_reason);
        } else {
            passed++;
            printf("ok      %s\n", test->name);
        }
    }

    printf("%d passed, %d failed, %d skipped\n", passed, failed, skipped);
    if (failed > 0 || passed + skipped == 0) {
        return EXIT_FAILURE;
    }
    return passed > 0 ? EXIT_SUCCESS : EXIT_ALL_SKIPPED;
}
