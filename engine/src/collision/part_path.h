// Cheap bounds on where a convex part goes as it moves and turns from one pose to another.
#pragma once

#include "collision/support.h"

typedef struct part_path {
    const cairn_geometry *geometry;
    frame ends[2];
    vec3 centroids[2];
    float stray; ///< m, the most that a point of the part is from the straight line between its ends
} part_path;

/// Heights above a plane.
typedef struct path_heights {
    float start;    ///< of the part's lowest point
    float least;    ///< a lower bound on that, all along the path
    float centroid; ///< likewise
} path_heights;

/// How far a point strays, at `reach` from the axis of a turn whose greatest rate is `spin` radians for the whole path.
/// It is an eighth of the greatest acceleration. Blending quaternions changes the rate by at most a quarter of its
/// cube.
static inline float stray_of_turn(float spin, float reach) {
    return 0.125f * reach * spin * spin * (1.0f + 0.25f * spin);
}

path_heights cn_path_heights(const part_path *path, const plane *surface);

/// A box that holds the part while it moves along with the centroid, where it starts.
bounds cn_path_bounds(const part_path *path);
