// Spheres and capsules, one to a lane.
#pragma once

#include "collision/rounded.h"

typedef struct wide_rounded {
    wide3 start, along;
    wide radius;
} wide_rounded;

/// One side of a group, in the frame of A's body.
void cn_gather_rounded(const pair_group *group, uint32_t side, wide_rounded *result);

FORCE_INLINE rounded rounded_in_lane(const wide_rounded *shape, uint32_t lane) {
    return (rounded){{vector_in_lane(&shape->start, lane), vector_in_lane(&shape->along, lane)},
                     lane_of(&shape->radius, lane)};
}

FORCE_INLINE wide3 core_point(const wide_rounded *shape, wide fraction) {
    return wide3_add_scaled(shape->start, shape->along, fraction);
}

/// The closest approach of each lane's core to the other shape.
typedef struct wide_approach {
    wide3 normal; ///< towards the core
    wide separation;
    wide fraction; ///< along the core
} wide_approach;

/// Gives each lane the one contact under that point of its core, or none if that is past the margin. Returns the used
/// lanes that have one.
uint32_t cn_touch_group_once(const pair_group *group, const wide_rounded *b, const wide_approach *nearest,
                             manifold results[GROUP_LANES]);
