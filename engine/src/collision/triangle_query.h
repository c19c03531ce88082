// One convex part of B against the parts of A that are near it.
#pragma once

#include "collision/composite.h"

typedef struct part_query {
    const cairn_geometry *a;
    bounds box; ///< in A's frame, around all that is within the margin
    const cairn_geometry *b;
    frame b_in_a;
    float margin;

    manifold_sink *sink; ///< gets manifolds in A's frame, and names the part of B itself
    void *context;
    part_visitor *visit_convex; ///< gets each part of A that is not a triangle, once, with the same context

    /// Is lowered to a bound on the distance to any triangle that has no say in a manifold.
    float gap;
} part_query;

/// For a sphere, in triangle_sphere.c. Each manifold has one point.
void cn_collide_triangles_and_sphere(part_query *query);

/// For any other convex shape, in triangle_contact.c.
void cn_collide_triangles_and_convex(part_query *query);
