// The kernels on AVX2. This is the only file that is compiled for it, and it runs only where the processor has it.
#define LANES_AVX2
#include "math/lanes.h"

#ifdef TARGET_X86
#define KERNEL_TABLE cn_avx2_kernels
#include "solver/kernel_table.h"
#endif
