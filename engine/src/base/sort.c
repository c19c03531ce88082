#include "base/sort.h"

enum { INSERTION_SORT_LIMIT = 48, DIGIT_BITS = 8, DIGIT_COUNT = 1 << DIGIT_BITS };

static void insertion_sort(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t place = i;
        for (; place > 0 && keys[place - 1] > key; place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
}

static void distribute(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift) {
    uint32_t starts[DIGIT_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(from[i] >> shift) % DIGIT_COUNT]++;
    }
    for (uint32_t digit = 0, total = 0; digit < DIGIT_COUNT; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[(from[i] >> shift) % DIGIT_COUNT]++] = from[i];
    }
}

void cn_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
    if (count <= INSERTION_SORT_LIMIT) {
        insertion_sort(keys, count);
        return;
    }

    // A radix sort over only the bits that vary, which for packed indices are few.
    uint64_t varying = 0;
    bool is_low_word_sorted = true; // as it is when it numbers the keys
    for (uint32_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
        is_low_word_sorted &= (uint32_t)keys[i - 1] <= (uint32_t)keys[i];
    }
    varying &= is_low_word_sorted ? ~(uint64_t)UINT32_MAX : UINT64_MAX;
    uint64_t *from = keys;
    uint64_t *to = spare;
    while (varying != 0) {
        uint32_t shift = lowest_bit(varying);
        distribute(from, to, count, shift);
        varying &= ~((uint64_t)(DIGIT_COUNT - 1) << shift);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}
