// The kernels on the target's own four lanes: SSE2, NEON or SIMD128, or plain C where it has none of them.
#define KERNEL_TABLE cn_baseline_kernels
#include "solver/kernel_table.h"
