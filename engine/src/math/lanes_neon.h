// Four lanes on 64-bit NEON. lanes.h describes the operations.
#pragma once

#include "base/core.h"

#include <arm_neon.h>

#define LANE_WIDTH 4

typedef float32x4_t wide;
typedef uint32x4_t wide_mask;

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

FORCE_INLINE wide wide_splat(float value) {
    return vdupq_n_f32(value);
}

FORCE_INLINE wide wide_load(const float *source) {
    return vld1q_f32(source);
}

FORCE_INLINE wide wide_load_bytes(const uint8_t *source) {
    uint32_t word;
    memcpy(&word, source, sizeof word);
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(word)))));
}

FORCE_INLINE void wide_store(float *target, wide value) {
    vst1q_f32(target, value);
}

FORCE_INLINE wide wide_add(wide a, wide b) {
    return vaddq_f32(a, b);
}

FORCE_INLINE wide wide_sub(wide a, wide b) {
    return vsubq_f32(a, b);
}

FORCE_INLINE wide wide_mul(wide a, wide b) {
    return vmulq_f32(a, b);
}

FORCE_INLINE wide wide_div(wide a, wide b) {
    return vdivq_f32(a, b);
}

FORCE_INLINE wide wide_sqrt(wide a) {
    return vsqrtq_f32(a);
}

FORCE_INLINE wide wide_negate(wide a) {
    return vnegq_f32(a);
}

FORCE_INLINE wide wide_abs(wide a) {
    return vabsq_f32(a);
}

FORCE_INLINE wide wide_min(wide a, wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

FORCE_INLINE wide wide_max(wide a, wide b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

FORCE_INLINE wide_mask wide_less(wide a, wide b) {
    return vcltq_f32(a, b);
}

FORCE_INLINE wide_mask wide_less_equal(wide a, wide b) {
    return vcleq_f32(a, b);
}

FORCE_INLINE wide_mask mask_lacking(const uint32_t *words, uint32_t bits) {
    return vceqzq_u32(vandq_u32(vld1q_u32(words), vdupq_n_u32(bits)));
}

FORCE_INLINE wide_mask mask_and(wide_mask a, wide_mask b) {
    return vandq_u32(a, b);
}

FORCE_INLINE wide_mask mask_or(wide_mask a, wide_mask b) {
    return vorrq_u32(a, b);
}

FORCE_INLINE uint32_t mask_bits(wide_mask mask) {
    static const uint32_t lane_bits[LANE_WIDTH] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(lane_bits)));
}

FORCE_INLINE wide wide_select(wide_mask mask, wide a, wide b) {
    return vbslq_f32(mask, a, b);
}

FORCE_INLINE wide4 wide_transpose(wide4 m) {
    wide low_xy = vzip1q_f32(m.x, m.y);
    wide low_zw = vzip1q_f32(m.z, m.w);
    wide high_xy = vzip2q_f32(m.x, m.y);
    wide high_zw = vzip2q_f32(m.z, m.w);
    return (wide4){vcombine_f32(vget_low_f32(low_xy), vget_low_f32(low_zw)),
                   vcombine_f32(vget_high_f32(low_xy), vget_high_f32(low_zw)),
                   vcombine_f32(vget_low_f32(high_xy), vget_low_f32(high_zw)),
                   vcombine_f32(vget_high_f32(high_xy), vget_high_f32(high_zw))};
}

#include "math/lanes_rows.h"
