// A box with an axis in each lane, so that a union takes no branches. The last lane means nothing.
#pragma once

#include "math/lanes.h"

typedef struct lane_box {
    wide lower, upper;
} lane_box;

FORCE_INLINE lane_box lane_box_union(lane_box a, lane_box b) {
    return (lane_box){wide_min(a.lower, b.lower), wide_max(a.upper, b.upper)};
}
