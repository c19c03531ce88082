#if !defined(_WIN32) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L // for the monotonic clock
#endif

#include "base/clock.h"

#if defined(__EMSCRIPTEN__)

#include <emscripten/html5.h>

double cn_clock_milliseconds(void) {
    return emscripten_performance_now(); // the clock that all threads agree on takes twice as long to read
}

#elif defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

double cn_clock_milliseconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return 1e3 * (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

#else

#include <time.h>

double cn_clock_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

#endif
