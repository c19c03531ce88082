// The processor's floating-point mode.
//
// A host may flush denormals or change the rounding, and threads inherit that. Every entry point that computes, and
// every worker, therefore runs in the default mode and puts the host's back afterwards.
#pragma once

#include "base/core.h"

typedef uint64_t float_mode;

/// Sets the default mode, and returns the one that it replaced.
float_mode cn_enter_float_mode(void);
void cn_leave_float_mode(float_mode host_mode);
