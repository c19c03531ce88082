// Contact manifolds between two convex shapes. Everything is in the frame of A's body.
#pragma once

#include "collision/tolerances.h"
#include "math/vector.h"

#include <cairn/geometry.h>

enum { MAX_MANIFOLD_POINTS = 4, COLLISION_CACHE_WORDS = 3 };

typedef struct manifold_point {
    vec3 point;       ///< midway between the two surfaces
    float separation; ///< along the normal, negative in overlap
    uint32_t feature; ///< names the features that made the point; distinct within a manifold, and stable over steps
} manifold_point;

typedef struct manifold {
    vec3 normal; ///< of unit length, from A to B
    uint32_t point_count;
    float distance;  ///< when there are no points: a lower bound on the gap between the shapes
    float clearance; ///< when there are: the gap at the nearest corner left out from over a face, or FLT_MAX
    manifold_point points[MAX_MANIFOLD_POINTS];
} manifold;

static inline void set_apart(manifold *result, float distance) {
    result->normal = (vec3){0.0f, 1.0f, 0.0f};
    result->point_count = 0;
    result->distance = distance;
}

/// What one call leaves to speed up the next on the same pair. All zeros is an empty one, and any bits are safe.
typedef struct collision_cache {
    uint32_t words[COLLISION_CACHE_WORDS];
} collision_cache;

/// Finds the points at which two convex shapes, of any kinds in any order, are within `margin` of each other.
/// Either may be a plane, or a lone triangle, of which both sides count. A pair with a sphere has at most one.
///
/// Two polyhedra that would slide past each other, corner by corner or edge by edge, are not stopped by a contact that
/// they may never make: with a margin up to SPECULATIVE_DISTANCE they have no points until they overlap.
void cn_collide(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                collision_cache *cache, manifold *result);
