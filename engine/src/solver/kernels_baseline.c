// The kernels on the target's own four lanes: SSE2, NEON or SIMD128, or plain C where it has none of them.
#include "solver/kernel_table.h"

const solver_kernels cn_baseline_kernels = KERNEL_TABLE;
