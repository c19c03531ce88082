// Each lane operation against scalar C, bit for bit. Included once for each instruction set.
#pragma once

#include "math/lanes.h"
#include "support/test.h"

#include <float.h>
#include <math.h>

enum { RANDOM_ROUNDS = 2000, ROW_LENGTH = 4 };

typedef struct lane_values {
    _Alignas(sizeof(wide)) float lane[LANE_WIDTH];
} lane_values;

static bool is_runnable(void) {
#if LANE_WIDTH == 8 && defined(__GNUC__)
    return __builtin_cpu_supports("avx2");
#else
    return true;
#endif
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Which NaN comes out varies between processors, and none may enter a world.
static bool is_same(float a, float b) {
    return bits_of(a) == bits_of(b) || (isnan(a) && isnan(b));
}

/// Checks a `wide` against an expression of `x` and `y`, which are the same lane of each operand.
#define CHECK_LANES(operation, expected)              \
    do {                                              \
        lane_values result;                           \
        wide_store(result.lane, operation);           \
        for (int i = 0; i < LANE_WIDTH; i++) {        \
            float x = left->lane[i];                  \
            float y = right->lane[i];                 \
            if (!is_same(result.lane[i], expected)) { \
                test_context("%a and %a", x, y);      \
                CHECK(!#operation);                   \
            }                                         \
        }                                             \
    } while (0)

static void check_arithmetic(const lane_values *left, const lane_values *right) {
    wide a = wide_load(left->lane);
    wide b = wide_load(right->lane);
    CHECK_LANES(wide_splat(left->lane[1]), left->lane[1]);
    CHECK_LANES(wide_zero(), 0.0f);
    CHECK_LANES(wide_add(a, b), x + y);
    CHECK_LANES(wide_sub(a, b), x - y);
    CHECK_LANES(wide_mul(a, b), x * y);
    CHECK_LANES(wide_div(a, b), x / y);
    CHECK_LANES(wide_sqrt(a), sqrtf(x));
    CHECK_LANES(wide_negate(a), -x);
    CHECK_LANES(wide_abs(a), fabsf(x));
    CHECK_LANES(wide_min(a, b), x < y ? x : y);
    CHECK_LANES(wide_max(a, b), x > y ? x : y);
    CHECK_LANES(wide_select(wide_less(a, b), b, a), x < y ? y : x);

    // A fused operation would leave the product's rounding error here.
    CHECK_LANES(wide_sub_product(wide_mul(a, b), a, b), isfinite(x * y) ? 0.0f : NAN);
    CHECK_LANES(wide_add_product(wide_mul(a, b), wide_negate(a), b), isfinite(x * y) ? 0.0f : NAN);
}

static void check_masks(const lane_values *left, const lane_values *right) {
    uint32_t less = 0;
    uint32_t less_equal = 0;
    uint32_t positive = 0;
    for (int i = 0; i < LANE_WIDTH; i++) {
        less |= (uint32_t)(left->lane[i] < right->lane[i]) << i;
        less_equal |= (uint32_t)(left->lane[i] <= right->lane[i]) << i;
        positive |= (uint32_t)(left->lane[i] > 0) << i;
    }

    wide a = wide_load(left->lane);
    wide b = wide_load(right->lane);
    CHECK_EQUAL(mask_bits(wide_less(a, b)), less);
    CHECK_EQUAL(mask_bits(wide_less_equal(a, b)), less_equal);
    CHECK_EQUAL(mask_bits(mask_and(wide_less(a, b), wide_greater(a, wide_zero()))), less & positive);
    CHECK_EQUAL(mask_bits(mask_or(wide_less(a, b), wide_greater(a, wide_zero()))), less | positive);
}

TEST("every byte loads as its unsigned value, from any address") {
    if (!is_runnable()) {
        SKIP("this processor lacks the instruction set");
    }
    uint8_t bytes[UINT8_MAX + LANE_WIDTH];
    for (uint32_t i = 0; i < COUNT_OF(bytes); i++) {
        bytes[i] = (uint8_t)i;
    }
    for (uint32_t first = 0; first <= UINT8_MAX; first++) {
        lane_values loaded;
        wide_store(loaded.lane, wide_load_bytes(&bytes[first]));
        for (uint32_t i = 0; i < LANE_WIDTH; i++) {
            CHECK_NEAR(loaded.lane[i], bytes[first + i], 0);
        }
    }
}

TEST("every pair of special values, signed zeros included, gives the scalar result in every lane") {
    if (!is_runnable()) {
        SKIP("this processor lacks the instruction set");
    }
    const float special[] = {0.0f, -0.0f, 1.0f, -1.0f, 0.1f, FLT_MIN, -FLT_MIN / 4, FLT_MAX, INFINITY, -INFINITY, NAN};
    const size_t count = COUNT_OF(special);
    for (size_t pair = 0; pair < count * count; pair++) {
        lane_values left;
        lane_values right;
        for (size_t i = 0; i < LANE_WIDTH; i++) {
            left.lane[i] = special[(pair / count + i) % count];
            right.lane[i] = special[(pair + 2 * i) % count];
        }
        check_arithmetic(&left, &right);
        check_masks(&left, &right);
    }
}

TEST("random values give the scalar result") {
    if (!is_runnable()) {
        SKIP("this processor lacks the instruction set");
    }
    test_random random = {2};
    for (int round = 0; round < RANDOM_ROUNDS; round++) {
        lane_values left;
        lane_values right;
        for (int i = 0; i < LANE_WIDTH; i++) {
            left.lane[i] = random_between(&random, -100, 100);
            right.lane[i] = random_between(&random, -100, 100);
        }
        check_arithmetic(&left, &right);
        check_masks(&left, &right);
    }
}

TEST("a mask of lacking bits is set where a word has none of them") {
    if (!is_runnable()) {
        SKIP("this processor lacks the instruction set");
    }
    for (uint32_t bit = 0; bit < 32; bit++) {
        for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
            _Alignas(32) uint32_t words[LANE_WIDTH] = {0};
            words[lane] = 1u << bit;
            const uint32_t all_lanes = (1u << LANE_WIDTH) - 1;
            CHECK(mask_bits(mask_lacking(words, UINT32_MAX)) == (all_lanes ^ 1u << lane));
            CHECK(mask_bits(mask_lacking(words, ~words[lane])) == all_lanes);
        }
    }
}

TEST("gather turns rows into lanes, and transposing turns them back") {
    if (!is_runnable()) {
        SKIP("this processor lacks the instruction set");
    }
    _Alignas(16) float sources[LANE_WIDTH][ROW_LENGTH];
    _Alignas(16) float targets[LANE_WIDTH][ROW_LENGTH];
    const float *from[LANE_WIDTH];
    float *to[LANE_WIDTH];
    for (int i = 0; i < LANE_WIDTH; i++) {
        for (int column = 0; column < ROW_LENGTH; column++) {
            sources[i][column] = -(float)(ROW_LENGTH * i + column);
        }
        from[i] = sources[3 * i % LANE_WIDTH];
        to[i] = targets[LANE_WIDTH - 1 - i];
    }

    wide4 gathered = wide_gather(from);
    wide_store_rows(to, wide_transpose(gathered));
    const wide columns[ROW_LENGTH] = {gathered.x, gathered.y, gathered.z, gathered.w};
    for (int column = 0; column < ROW_LENGTH; column++) {
        lane_values values;
        wide_store(values.lane, columns[column]);
        for (int i = 0; i < LANE_WIDTH; i++) {
            CHECK(is_same(values.lane[i], from[i][column]));
            CHECK(is_same(to[i][column], from[i][column]));
        }
    }
}
