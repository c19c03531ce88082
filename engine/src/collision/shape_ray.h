// Rays against any geometry that can be a shape, in the frame of its body.
#pragma once

#include "collision/ray.h"
#include "geometry/parts.h"

typedef struct part_hit {
    ray_hit hit;
    part_id id;
} part_hit;

/// The first surface that the ray enters, up to `max_fraction` inclusive. It passes out through a convex part that it
/// starts inside, and through the back of a one-sided triangle. It cannot slip between triangles that share an edge or
/// a vertex. Of equally near parts, the lowest child and then the lowest triangle wins.
bool cn_cast_ray_at_geometry(const cairn_geometry *geometry, vec3 origin, vec3 translation, float max_fraction,
                             part_hit *result);
