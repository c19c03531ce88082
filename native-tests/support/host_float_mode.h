// Flush-to-zero, as a host may set it.
#pragma once

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

/// Sets whether the calling thread flushes denormals. False if this target cannot.
static inline bool set_flush_to_zero(bool flag) {
#if defined(__x86_64__) || defined(_M_X64)
    const unsigned flush_bits = 0x8040; // of results, and of operands
    _mm_setcsr(flag ? _mm_getcsr() | flush_bits : _mm_getcsr() & ~flush_bits);
    return true;
#elif defined(__aarch64__)
    uint64_t mode = (uint64_t)flag << 24;
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    return true;
#else
    (void)flag;
    return false;
#endif
}

static inline bool is_flushing_to_zero(void) {
    volatile float smallest = FLT_MIN;
    volatile float half = smallest / 2;
    return half == 0;
}
