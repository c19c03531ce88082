// The test harness. A test file is a list of tests, and has no main():
//
//     TEST("a dropped body gains 10 m/s in a second") {
//         CHECK_NEAR(speed, 10, 1e-3);
//     }
//
// They run in the order written. An argument to the executable runs only those whose names contain it.
// A check that fails prints its values and lets the test go on. It returns whether it held.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The folder of real geometry beside the repository, with its last slash. A test is skipped where it is absent.
#define TEST_DATA_DIR TEST_SOURCE_DIR "/../shared/data/"

#define TEST(name) TEST_AT(name, __LINE__)

#define CHECK(condition) test_check(TEST_SITE(#condition), condition)

/// For integers, enumerations and hashes.
#define CHECK_EQUAL(actual, expected) test_check_equal(TEST_SITE(#actual), (int64_t)(actual), (int64_t)(expected))

// NaN fails each of these.
#define CHECK_NEAR(actual, expected, tolerance) test_check_near(TEST_SITE(#actual), actual, expected, tolerance)
#define CHECK_BETWEEN(actual, lowest, highest) test_check_between(TEST_SITE(#actual), actual, lowest, highest)
#define CHECK_AT_MOST(actual, highest) CHECK_BETWEEN(actual, -TEST_HUGE, highest)
#define CHECK_AT_LEAST(actual, lowest) CHECK_BETWEEN(actual, lowest, TEST_HUGE)

#define CHECK_CONTAINS(text, part) test_check_contains(TEST_SITE(#text), text, part)

/// Ends the test and reports it as skipped.
#define SKIP(reason)       \
    do {                   \
        test_skip(reason); \
        return;            \
    } while (0)

/// Sets a line, such as the case in hand, that is printed with each failure until the test ends.
void test_context(const char *format, ...);

/// Prints a line, such as a measured figure.
void test_note(const char *format, ...);

/// Whether a check of the running test has failed, so that a long loop can stop early.
bool test_has_failed(void);

/// A random generator, the same on every target: `test_random random = {seed};`.
typedef struct test_random {
    uint64_t state;
} test_random;

uint64_t random_bits(test_random *random);
/// From 0 to `count - 1`.
uint32_t random_below(test_random *random, uint32_t count);
float random_between(test_random *random, float lowest, float highest);

// The rest serves the macros above.

typedef struct test_site {
    const char *file;
    int line;
    const char *expression;
} test_site;

typedef struct test_case {
    const char *name;
    int line;
    void (*run)(void);
    struct test_case *next;
} test_case;

#define TEST_HUGE 1e300
#define TEST_SITE(expression) ((test_site){__FILE__, __LINE__, expression})

#if defined(_MSC_VER) && !defined(__clang__)
#pragma section(".CRT$XCU", read)
#define TEST_BEFORE_MAIN(function)                                              \
    static void function(void);                                                 \
    __declspec(allocate(".CRT$XCU")) void (*function##_entry)(void) = function; \
    static void function(void)
#else
#define TEST_BEFORE_MAIN(function) __attribute__((constructor)) static void function(void)
#endif

#define TEST_AT(name, line) TEST_DEFINE(name, line)
#define TEST_DEFINE(name, line)                                   \
    static void test_##line(void);                                \
    TEST_BEFORE_MAIN(register_test_##line) {                      \
        static test_case entry = {name, line, test_##line, NULL}; \
        test_register(&entry);                                    \
    }                                                             \
    static void test_##line(void)

/// Runs the tests whose names contain `filter`, and returns the program's exit status.
int run_tests(const char *filter);

void test_register(test_case *entry);
void test_skip(const char *reason);
bool test_check(test_site site, bool holds);
bool test_check_equal(test_site site, int64_t actual, int64_t expected);
bool test_check_near(test_site site, double actual, double expected, double tolerance);
bool test_check_between(test_site site, double actual, double lowest, double highest);
bool test_check_contains(test_site site, const char *text, const char *part);
