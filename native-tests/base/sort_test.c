// The key sort against the C library's.
#include "base/sort.h"
#include "support/test.h"

#include <stdlib.h>

enum { MOST_KEYS = 3000 };

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void check_sort(test_random *random, uint32_t count, uint64_t varying_bits, bool is_numbered) {
    static uint64_t keys[MOST_KEYS];
    static uint64_t expected[MOST_KEYS];
    static uint64_t spare[MOST_KEYS];
    uint64_t fixed_bits = random_bits(random) & ~varying_bits;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = fixed_bits | (random_bits(random) & varying_bits);
        keys[i] = expected[i] = is_numbered ? key << 32 | i : key;
    }

    cn_sort_keys(keys, spare, count);
    qsort(expected, count, sizeof *expected, compare_keys);
    test_context("%u keys, varying in %llx", count, (unsigned long long)varying_bits);
    CHECK(memcmp(keys, expected, count * sizeof *keys) == 0);
}

TEST("keys come out ascending, whatever their count and whichever bits vary") {
    const uint32_t counts[] = {0, 1, 2, 47, 48, 49, 256, 257, MOST_KEYS};
    const uint64_t masks[] = {0, 1, UINT64_C(1) << 63, 0x1ff, UINT64_C(0x00000fff00000fff), UINT64_MAX};
    test_random random = {1};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (size_t j = 0; j < COUNT_OF(masks); j++) {
            check_sort(&random, counts[i], masks[j], false);
            check_sort(&random, counts[i], masks[j], true);
        }
        check_sort(&random, counts[i], random_bits(&random), false);
    }
}
