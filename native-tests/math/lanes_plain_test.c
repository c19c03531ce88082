// The lanes in plain C.
#define LANES_PLAIN
#include "math/lanes_cases.h"
