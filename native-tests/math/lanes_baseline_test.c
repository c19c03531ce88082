// The lanes that every processor of the target has: SSE2, NEON or SIMD128.
#include "math/lanes_cases.h"
