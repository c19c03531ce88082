// What a convex shape displaces below a level surface. Y is up.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

/// The moments of an area of the surface about the origin.
typedef struct waterplane {
    float area;
    float x, z;
    float xx, xz, zz;
} waterplane;

/// Sums, which can be added shape by shape.
typedef struct immersion {
    float volume;
    vec3 moment; ///< the volume times its centre
    /// Where the surface cuts the shape, less the spread that rolling on a round section moves without displacing.
    waterplane waterplane;
} immersion;

/// Adds a solid convex shape of the given volume, placed at `placement`, under the surface y = `level`.
void cn_immerse(immersion *sum, const cairn_geometry *geometry, float volume, frame placement, float level);

/// Adds `wet`, moved by `shift`.
void cn_add_immersion(immersion *sum, const immersion *wet, vec3 shift);
