// Choosing an instruction set at run time.
#pragma once

#include "solver/kernels.h"

/// The fastest supported set of at most `width` lanes.
cairn_simd cn_best_simd(int width);

/// The kernels of a supported set, or null.
const solver_kernels *cn_kernels_for(cairn_simd simd);
