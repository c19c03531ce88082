// Four lanes in plain C, for any processor. lanes.h describes the operations.
#pragma once

#include "base/core.h"

#include <math.h>

#define LANE_WIDTH 4

typedef struct wide {
    float lane[LANE_WIDTH];
} wide;

typedef struct wide_mask {
    bool lane[LANE_WIDTH];
} wide_mask;

/// Returns a `type` whose lane `i` is `expression`.
#define EACH_LANE(type, expression)        \
    type result;                           \
    for (int i = 0; i < LANE_WIDTH; i++) { \
        result.lane[i] = (expression);     \
    }                                      \
    return result

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

FORCE_INLINE wide wide_splat(float value) {
    EACH_LANE(wide, value);
}

FORCE_INLINE wide wide_load(const float *source) {
    EACH_LANE(wide, source[i]);
}

FORCE_INLINE wide wide_load_bytes(const uint8_t *source) {
    EACH_LANE(wide, (float)source[i]);
}

FORCE_INLINE void wide_store(float *target, wide value) {
    memcpy(target, value.lane, sizeof value.lane);
}

FORCE_INLINE wide wide_add(wide a, wide b) {
    EACH_LANE(wide, a.lane[i] + b.lane[i]);
}

FORCE_INLINE wide wide_sub(wide a, wide b) {
    EACH_LANE(wide, a.lane[i] - b.lane[i]);
}

FORCE_INLINE wide wide_mul(wide a, wide b) {
    EACH_LANE(wide, a.lane[i] * b.lane[i]);
}

FORCE_INLINE wide wide_div(wide a, wide b) {
    EACH_LANE(wide, a.lane[i] / b.lane[i]);
}

FORCE_INLINE wide wide_sqrt(wide a) {
    EACH_LANE(wide, sqrtf(a.lane[i]));
}

FORCE_INLINE wide wide_negate(wide a) {
    EACH_LANE(wide, -a.lane[i]);
}

FORCE_INLINE wide wide_abs(wide a) {
    EACH_LANE(wide, fabsf(a.lane[i]));
}

FORCE_INLINE wide wide_min(wide a, wide b) {
    EACH_LANE(wide, a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]);
}

FORCE_INLINE wide wide_max(wide a, wide b) {
    EACH_LANE(wide, a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]);
}

FORCE_INLINE wide_mask wide_less(wide a, wide b) {
    EACH_LANE(wide_mask, a.lane[i] < b.lane[i]);
}

FORCE_INLINE wide_mask wide_less_equal(wide a, wide b) {
    EACH_LANE(wide_mask, a.lane[i] <= b.lane[i]);
}

FORCE_INLINE wide_mask mask_lacking(const uint32_t *words, uint32_t bits) {
    EACH_LANE(wide_mask, !(words[i] & bits));
}

FORCE_INLINE wide_mask mask_and(wide_mask a, wide_mask b) {
    EACH_LANE(wide_mask, a.lane[i] && b.lane[i]);
}

FORCE_INLINE wide_mask mask_or(wide_mask a, wide_mask b) {
    EACH_LANE(wide_mask, a.lane[i] || b.lane[i]);
}

FORCE_INLINE uint32_t mask_bits(wide_mask mask) {
    uint32_t bits = 0;
    for (int i = 0; i < LANE_WIDTH; i++) {
        bits |= (uint32_t)mask.lane[i] << i;
    }
    return bits;
}

FORCE_INLINE wide wide_select(wide_mask mask, wide a, wide b) {
    EACH_LANE(wide, mask.lane[i] ? a.lane[i] : b.lane[i]);
}

FORCE_INLINE wide wide_column(wide4 m, int column) {
    return (wide){{m.x.lane[column], m.y.lane[column], m.z.lane[column], m.w.lane[column]}};
}

FORCE_INLINE wide4 wide_transpose(wide4 m) {
    return (wide4){wide_column(m, 0), wide_column(m, 1), wide_column(m, 2), wide_column(m, 3)};
}

#include "math/lanes_rows.h"
