#include "base/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)

#include <xmmintrin.h>

// Round to nearest, keep denormals, mask every exception. The six lowest bits are sticky flags, not settings.
enum { DEFAULT_MODE = 0x1f80, STATUS_FLAGS = 0x3f };

static float_mode read_mode(void) {
    return _mm_getcsr() & ~(unsigned)STATUS_FLAGS;
}

static void write_mode(float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__)

enum { DEFAULT_MODE = 0 };

static float_mode read_mode(void) {
    float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else // WebAssembly has one mode, and on other targets the host must keep the default

enum { DEFAULT_MODE = 0 };

static float_mode read_mode(void) {
    return DEFAULT_MODE;
}

static void write_mode(float_mode mode) {
    (void)mode;
}

#endif

float_mode cn_enter_float_mode(void) {
    float_mode host_mode = read_mode();
    if (host_mode != DEFAULT_MODE) {
        write_mode(DEFAULT_MODE);
    }
    return host_mode;
}

void cn_leave_float_mode(float_mode host_mode) {
    if (host_mode != DEFAULT_MODE) {
        write_mode(host_mode);
    }
}
