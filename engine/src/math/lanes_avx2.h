// Eight lanes on AVX2. lanes.h describes the operations.
#pragma once

#include "base/core.h"

#include <immintrin.h>

#define LANE_WIDTH 8

typedef __m256 wide;
typedef __m256 wide_mask;

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

FORCE_INLINE wide wide_splat(float value) {
    return _mm256_set1_ps(value);
}

FORCE_INLINE wide wide_load(const float *source) {
    return _mm256_load_ps(source);
}

FORCE_INLINE wide wide_load_bytes(const uint8_t *source) {
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)source)));
}

FORCE_INLINE void wide_store(float *target, wide value) {
    _mm256_store_ps(target, value);
}

FORCE_INLINE wide wide_add(wide a, wide b) {
    return _mm256_add_ps(a, b);
}

FORCE_INLINE wide wide_sub(wide a, wide b) {
    return _mm256_sub_ps(a, b);
}

FORCE_INLINE wide wide_mul(wide a, wide b) {
    return _mm256_mul_ps(a, b);
}

FORCE_INLINE wide wide_div(wide a, wide b) {
    return _mm256_div_ps(a, b);
}

FORCE_INLINE wide wide_sqrt(wide a) {
    return _mm256_sqrt_ps(a);
}

FORCE_INLINE wide wide_negate(wide a) {
    return _mm256_xor_ps(a, _mm256_set1_ps(-0.0f));
}

FORCE_INLINE wide wide_abs(wide a) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a);
}

FORCE_INLINE wide wide_min(wide a, wide b) {
    return _mm256_min_ps(a, b);
}

FORCE_INLINE wide wide_max(wide a, wide b) {
    return _mm256_max_ps(a, b);
}

FORCE_INLINE wide_mask wide_less(wide a, wide b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

FORCE_INLINE wide_mask wide_less_equal(wide a, wide b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

FORCE_INLINE wide_mask mask_lacking(const uint32_t *words, uint32_t bits) {
    __m256i found = _mm256_and_si256(_mm256_load_si256((const __m256i *)words), _mm256_set1_epi32((int)bits));
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(found, _mm256_setzero_si256()));
}

FORCE_INLINE wide_mask mask_and(wide_mask a, wide_mask b) {
    return _mm256_and_ps(a, b);
}

FORCE_INLINE wide_mask mask_or(wide_mask a, wide_mask b) {
    return _mm256_or_ps(a, b);
}

FORCE_INLINE uint32_t mask_bits(wide_mask mask) {
    return (uint32_t)_mm256_movemask_ps(mask);
}

FORCE_INLINE wide wide_select(wide_mask mask, wide a, wide b) {
    return _mm256_blendv_ps(b, a, mask);
}

/// Transposes each half on its own. Loading rows straight into the halves saves the shuffles that would cross them.
FORCE_INLINE wide4 wide_transpose(wide4 m) {
    wide low_xy = _mm256_unpacklo_ps(m.x, m.y);
    wide low_zw = _mm256_unpacklo_ps(m.z, m.w);
    wide high_xy = _mm256_unpackhi_ps(m.x, m.y);
    wide high_zw = _mm256_unpackhi_ps(m.z, m.w);
    return (wide4){_mm256_shuffle_ps(low_xy, low_zw, 0x44), _mm256_shuffle_ps(low_xy, low_zw, 0xee),
                   _mm256_shuffle_ps(high_xy, high_zw, 0x44), _mm256_shuffle_ps(high_xy, high_zw, 0xee)};
}

FORCE_INLINE wide load_halves(const float *low, const float *high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_load_ps(low)), _mm_load_ps(high), 1);
}

FORCE_INLINE void store_halves(float *low, float *high, wide value) {
    _mm_store_ps(low, _mm256_castps256_ps128(value));
    _mm_store_ps(high, _mm256_extractf128_ps(value, 1));
}

FORCE_INLINE wide4 wide_load_rows(const float *const rows[LANE_WIDTH]) {
    return (wide4){load_halves(rows[0], rows[4]), load_halves(rows[1], rows[5]), load_halves(rows[2], rows[6]),
                   load_halves(rows[3], rows[7])};
}

FORCE_INLINE void wide_store_rows(float *const rows[LANE_WIDTH], wide4 values) {
    store_halves(rows[0], rows[4], values.x);
    store_halves(rows[1], rows[5], values.y);
    store_halves(rows[2], rows[6], values.z);
    store_halves(rows[3], rows[7], values.w);
}
