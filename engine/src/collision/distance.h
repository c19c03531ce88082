// The distance between two convex shapes. Everything is in the frame of A's body.
#pragma once

#include "collision/manifold.h"

typedef struct closest_points {
    float distance; ///< between the surfaces: negative if only the roundings overlap, and at most 0 in any overlap
    vec3 normal;    ///< from A to B; of unit length, or zero if the cores overlap
    vec3 point_a, point_b; ///< on the surfaces
} closest_points;

/// Either may be of any convex kind, a triangle, a proxy or a plane.
closest_points cn_closest_points(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a,
                                 collision_cache *cache);
