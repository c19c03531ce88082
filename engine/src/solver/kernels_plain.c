// The kernels in plain C, as a native choice beside the target's own lanes. A download has no use for them.
#define LANES_PLAIN
#include "math/lanes.h"

#if defined(TARGET_X86) || defined(TARGET_NEON)
#define KERNEL_TABLE cn_plain_kernels
#include "solver/kernel_table.h"
#endif
