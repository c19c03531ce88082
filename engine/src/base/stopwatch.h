// Times consecutive stages.
#pragma once

#include "base/clock.h"

typedef struct stopwatch {
    double last;
} stopwatch;

static inline stopwatch start_stopwatch(void) {
    return (stopwatch){cn_clock_milliseconds()};
}

/// The milliseconds since the start or the previous lap.
static inline float lap(stopwatch *watch) {
    double previous = watch->last;
    watch->last = cn_clock_milliseconds();
    return (float)(watch->last - previous);
}
