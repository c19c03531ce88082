// Four lanes on WebAssembly SIMD128. lanes.h describes the operations.
#pragma once

#include "base/core.h"

#include <wasm_simd128.h>

#define LANE_WIDTH 4

typedef v128_t wide;
typedef v128_t wide_mask;

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

FORCE_INLINE wide wide_splat(float value) {
    return wasm_f32x4_splat(value);
}

FORCE_INLINE wide wide_load(const float *source) {
    return wasm_v128_load(source);
}

FORCE_INLINE wide wide_load_bytes(const uint8_t *source) {
    v128_t bytes = wasm_v128_load32_zero(source);
    return wasm_f32x4_convert_i32x4(wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(bytes)));
}

FORCE_INLINE void wide_store(float *target, wide value) {
    wasm_v128_store(target, value);
}

FORCE_INLINE wide wide_add(wide a, wide b) {
    return wasm_f32x4_add(a, b);
}

FORCE_INLINE wide wide_sub(wide a, wide b) {
    return wasm_f32x4_sub(a, b);
}

FORCE_INLINE wide wide_mul(wide a, wide b) {
    return wasm_f32x4_mul(a, b);
}

FORCE_INLINE wide wide_div(wide a, wide b) {
    return wasm_f32x4_div(a, b);
}

FORCE_INLINE wide wide_sqrt(wide a) {
    return wasm_f32x4_sqrt(a);
}

FORCE_INLINE wide wide_negate(wide a) {
    return wasm_f32x4_neg(a);
}

FORCE_INLINE wide wide_abs(wide a) {
    return wasm_f32x4_abs(a);
}

FORCE_INLINE wide wide_min(wide a, wide b) {
    return wasm_f32x4_pmin(b, a);
}

FORCE_INLINE wide wide_max(wide a, wide b) {
    return wasm_f32x4_pmax(b, a);
}

FORCE_INLINE wide_mask wide_less(wide a, wide b) {
    return wasm_f32x4_lt(a, b);
}

FORCE_INLINE wide_mask wide_less_equal(wide a, wide b) {
    return wasm_f32x4_le(a, b);
}

FORCE_INLINE wide_mask mask_lacking(const uint32_t *words, uint32_t bits) {
    return wasm_i32x4_eq(wasm_v128_and(wasm_v128_load(words), wasm_u32x4_splat(bits)), wasm_u32x4_splat(0));
}

FORCE_INLINE wide_mask mask_and(wide_mask a, wide_mask b) {
    return wasm_v128_and(a, b);
}

FORCE_INLINE wide_mask mask_or(wide_mask a, wide_mask b) {
    return wasm_v128_or(a, b);
}

FORCE_INLINE uint32_t mask_bits(wide_mask mask) {
    return wasm_i32x4_bitmask(mask);
}

FORCE_INLINE wide wide_select(wide_mask mask, wide a, wide b) {
    return wasm_v128_bitselect(a, b, mask);
}

FORCE_INLINE wide4 wide_transpose(wide4 m) {
    wide low_xy = wasm_i32x4_shuffle(m.x, m.y, 0, 4, 1, 5);
    wide low_zw = wasm_i32x4_shuffle(m.z, m.w, 0, 4, 1, 5);
    wide high_xy = wasm_i32x4_shuffle(m.x, m.y, 2, 6, 3, 7);
    wide high_zw = wasm_i32x4_shuffle(m.z, m.w, 2, 6, 3, 7);
    return (wide4){wasm_i64x2_shuffle(low_xy, low_zw, 0, 2), wasm_i64x2_shuffle(low_xy, low_zw, 1, 3),
                   wasm_i64x2_shuffle(high_xy, high_zw, 0, 2), wasm_i64x2_shuffle(high_xy, high_zw, 1, 3)};
}

#include "math/lanes_rows.h"
