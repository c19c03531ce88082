#include "solver/simd.h"

#include "math/lanes.h"

#if defined(TARGET_X86)
#define BASELINE CAIRN_SIMD_SSE2
#elif defined(TARGET_NEON)
#define BASELINE CAIRN_SIMD_NEON
#elif defined(TARGET_WASM128)
#define BASELINE CAIRN_SIMD_WASM128
#else
#define BASELINE CAIRN_SIMD_PLAIN
#endif

#if defined(TARGET_X86) && defined(_MSC_VER)
static bool has_avx2(void) {
    enum { OS_SAVES_STATE = 1 << 27, WIDE_REGISTERS = 6, AVX2 = 1 << 5 };
    int features[4];
    __cpuid(features, 1);
    if (!(features[2] & OS_SAVES_STATE) || (_xgetbv(0) & WIDE_REGISTERS) != WIDE_REGISTERS) {
        return false;
    }
    __cpuidex(features, 7, 0);
    return features[1] & AVX2;
}
#elif defined(TARGET_X86)
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}
#endif

const solver_kernels *cn_kernels_for(cairn_simd simd) {
#ifdef TARGET_X86
    if (simd == CAIRN_SIMD_AVX2 && has_avx2()) {
        return &cn_avx2_kernels;
    }
#endif
#if defined(TARGET_X86) || defined(TARGET_NEON)
    if (simd == CAIRN_SIMD_PLAIN) {
        return &cn_plain_kernels;
    }
#endif
    return simd == BASELINE ? &cn_baseline_kernels : NULL;
}

cairn_simd cn_best_simd(int width) {
    return width >= BLOCK_LANES && cn_kernels_for(CAIRN_SIMD_AVX2) ? CAIRN_SIMD_AVX2 : BASELINE;
}
