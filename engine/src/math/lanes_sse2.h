// Four lanes on SSE2. lanes.h describes the operations.
#pragma once

#include "base/core.h"

#include <emmintrin.h>

#define LANE_WIDTH 4

typedef __m128 wide;
typedef __m128 wide_mask;

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

FORCE_INLINE wide wide_splat(float value) {
    return _mm_set1_ps(value);
}

FORCE_INLINE wide wide_load(const float *source) {
    return _mm_load_ps(source);
}

FORCE_INLINE wide wide_load_bytes(const uint8_t *source) {
    uint32_t word;
    memcpy(&word, source, sizeof word);
    __m128i zero = _mm_setzero_si128();
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128((int)word), zero), zero));
}

FORCE_INLINE void wide_store(float *target, wide value) {
    _mm_store_ps(target, value);
}

FORCE_INLINE wide wide_add(wide a, wide b) {
    return _mm_add_ps(a, b);
}

FORCE_INLINE wide wide_sub(wide a, wide b) {
    return _mm_sub_ps(a, b);
}

FORCE_INLINE wide wide_mul(wide a, wide b) {
    return _mm_mul_ps(a, b);
}

FORCE_INLINE wide wide_div(wide a, wide b) {
    return _mm_div_ps(a, b);
}

FORCE_INLINE wide wide_sqrt(wide a) {
    return _mm_sqrt_ps(a);
}

FORCE_INLINE wide wide_negate(wide a) {
    return _mm_xor_ps(a, _mm_set1_ps(-0.0f));
}

FORCE_INLINE wide wide_abs(wide a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0f), a);
}

FORCE_INLINE wide wide_min(wide a, wide b) {
    return _mm_min_ps(a, b);
}

FORCE_INLINE wide wide_max(wide a, wide b) {
    return _mm_max_ps(a, b);
}

FORCE_INLINE wide_mask wide_less(wide a, wide b) {
    return _mm_cmplt_ps(a, b);
}

FORCE_INLINE wide_mask wide_less_equal(wide a, wide b) {
    return _mm_cmple_ps(a, b);
}

FORCE_INLINE wide_mask mask_lacking(const uint32_t *words, uint32_t bits) {
    __m128i found = _mm_and_si128(_mm_load_si128((const __m128i *)words), _mm_set1_epi32((int)bits));
    return _mm_castsi128_ps(_mm_cmpeq_epi32(found, _mm_setzero_si128()));
}

FORCE_INLINE wide_mask mask_and(wide_mask a, wide_mask b) {
    return _mm_and_ps(a, b);
}

FORCE_INLINE wide_mask mask_or(wide_mask a, wide_mask b) {
    return _mm_or_ps(a, b);
}

FORCE_INLINE uint32_t mask_bits(wide_mask mask) {
    return (uint32_t)_mm_movemask_ps(mask);
}

FORCE_INLINE wide wide_select(wide_mask mask, wide a, wide b) {
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

FORCE_INLINE wide4 wide_transpose(wide4 m) {
    wide low_xy = _mm_unpacklo_ps(m.x, m.y);
    wide low_zw = _mm_unpacklo_ps(m.z, m.w);
    wide high_xy = _mm_unpackhi_ps(m.x, m.y);
    wide high_zw = _mm_unpackhi_ps(m.z, m.w);
    return (wide4){_mm_movelh_ps(low_xy, low_zw), _mm_shuffle_ps(low_xy, low_zw, 0xee), _mm_movelh_ps(high_xy, high_zw),
                   _mm_shuffle_ps(high_xy, high_zw, 0xee)};
}

#include "math/lanes_rows.h"
