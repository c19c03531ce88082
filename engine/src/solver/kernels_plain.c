// The kernels in plain C, as a native choice beside the target's own lanes. A download has no use for them.
#define LANES_PLAIN
#include "math/lanes.h"

#if defined(TARGET_X86) || defined(TARGET_NEON)
#include "solver/kernel_table.h"

const solver_kernels cn_plain_kernels = KERNEL_TABLE;
#endif
