// The lanes on AVX2, or the baseline again on a target without it.
#define LANES_AVX2
#include "math/lanes_cases.h"
