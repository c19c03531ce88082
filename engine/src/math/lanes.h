// Lanes: arithmetic on several floats at once, with the same bits on every instruction set.
//
// Each instruction set's header defines LANE_WIDTH, the types `wide` and `wide_mask`, and these operations alone:
//
//   wide_splat, wide_load, wide_store         memory is aligned to the width of a `wide`
//   wide_load_bytes                           an unsigned byte to each lane, from any address
//   wide_add, wide_sub, wide_mul, wide_div, wide_sqrt, wide_negate, wide_abs
//   wide_min(a, b), wide_max(a, b)            a < b ? a : b, and a > b ? a : b
//   wide_less, wide_less_equal                give masks
//   mask_lacking(words, bits)                 the lanes whose 32-bit word has none of the bits
//   mask_and, mask_or, mask_bits              bit i of the last is lane i
//   wide_select(mask, a, b)                   a where the mask is set
//   wide_load_rows, wide_store_rows           one 16-byte-aligned row of four floats for each lane, as they lie
//   wide_transpose                            from such rows to their four columns, and back
//
// All are exactly rounded: no estimates and no fused operations. A file gets the target's four-lane baseline unless it
// defines LANES_AVX2 or LANES_PLAIN first.
#pragma once

#include "base/core.h"

#if defined(CAIRN_PLAIN_C)
#elif defined(__x86_64__) || defined(_M_X64)
#define TARGET_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define TARGET_NEON 1
#elif defined(__wasm_simd128__)
#define TARGET_WASM128 1
#endif

#if defined(LANES_PLAIN)
#include "math/lanes_plain.h"
#elif defined(TARGET_X86) && defined(LANES_AVX2)
#include "math/lanes_avx2.h"
#elif defined(TARGET_X86)
#include "math/lanes_sse2.h"
#elif defined(TARGET_NEON)
#include "math/lanes_neon.h"
#elif defined(TARGET_WASM128)
#include "math/lanes_wasm128.h"
#else
#include "math/lanes_plain.h"
#endif

FORCE_INLINE wide wide_zero(void) {
    return wide_splat(0.0f);
}

FORCE_INLINE wide_mask wide_greater(wide a, wide b) {
    return wide_less(b, a);
}

/// a + b * c, rounded twice.
FORCE_INLINE wide wide_add_product(wide a, wide b, wide c) {
    return wide_add(a, wide_mul(b, c));
}

/// a - b * c, rounded twice.
FORCE_INLINE wide wide_sub_product(wide a, wide b, wide c) {
    return wide_sub(a, wide_mul(b, c));
}

FORCE_INLINE wide4 wide_gather(const float *const rows[LANE_WIDTH]) {
    return wide_transpose(wide_load_rows(rows));
}
