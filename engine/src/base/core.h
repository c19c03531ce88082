// What every file needs: fixed-width types, the null index, inlining hints and the hard stop.
#pragma once

#include <cairn/base.h>

#include <assert.h>
#include <string.h>

/// The index of nothing: the end of a list, or an absent link.
#define NONE UINT32_MAX

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(_MSC_VER) && !defined(__clang__)
#define FORCE_INLINE static __forceinline
#define PRINTF_LIKE(format_index)
#define UNROLLED
#include <intrin.h>
#else
// Forced into one function, the kernels take minutes to compile on plain lanes or under a sanitizer.
#if defined(NDEBUG) && !defined(LANES_PLAIN) && !defined(CAIRN_PLAIN_C)
#define FORCE_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 6")
#else
#define FORCE_INLINE static inline
#define UNROLLED
#endif
// To MinGW's GCC, `printf` means Microsoft's old dialect, which has no %zu. Our own formatter does.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif
#endif

/// Reports a broken invariant to the host's hook, and aborts.
_Noreturn void cn_stop(const char *condition, const char *file, int line);

/// An invariant that is checked in every build. Never for user input.
#define REQUIRE(condition) ((condition) ? (void)0 : cn_stop(#condition, __FILE__, __LINE__))

/// An invariant that is checked in debug builds.
#ifdef NDEBUG
#define ASSERT(condition) ((void)sizeof(!(condition)))
#else
#define ASSERT(condition) REQUIRE(condition)
#endif

static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/// How many groups of `size` hold `count` items.
static inline uint32_t group_count(uint32_t count, uint32_t size) {
    return (count + size - 1) / size;
}

/// The position of the lowest set bit. `bits` is not zero.
static inline uint32_t lowest_bit(uint64_t bits) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long position;
    _BitScanForward64(&position, bits);
    return position;
#else
    return (uint32_t)__builtin_ctzll(bits);
#endif
}

/// Runs over the positions of the set bits of a 32-bit word, from the lowest.
#define FOR_EACH_BIT(index, bits)                                                                                \
    for (uint32_t index##_rest = (bits), index; index##_rest != 0 && ((index) = lowest_bit(index##_rest), true); \
         index##_rest &= index##_rest - 1)
