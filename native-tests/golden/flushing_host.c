// Linked into the `cairn` command, this makes it a host that flushes denormals, as -ffast-math would.
//
// With UNGUARDED it also takes the place of the engine's guard. That program must leave the golden trace, which shows
// that the mode is really on and that the trace depends on it.
#include "base/float_mode.h"
#include "support/host_float_mode.h"

#include <stdio.h>
#include <stdlib.h>

static void require_flushing(void) {
    if (!is_flushing_to_zero()) {
        (void)fputs("the host is not flushing denormals\n", stderr);
        abort();
    }
}

__attribute__((constructor)) static void start_flushing(void) {
    set_flush_to_zero(true);
    require_flushing();
    (void)atexit(require_flushing);
}

#ifdef UNGUARDED

float_mode cn_enter_float_mode(void) {
    return 0;
}

void cn_leave_float_mode(float_mode host_mode) {
    (void)host_mode;
}

#endif
