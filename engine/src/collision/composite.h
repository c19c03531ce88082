// Contact manifolds where either shape is a mesh, a height field or a compound. Everything is in the frame of A's body.
#pragma once

#include "collision/manifold.h"
#include "geometry/parts.h"

/// One of the places in which the pair touches: two convex parts, or a part of B and a cluster of A's triangles that
/// share a material and whose normals agree. A cluster is named by the triangle of its deepest point.
typedef struct part_manifold {
    manifold contact; ///< with at least one point
    part_id parts[2];
} part_manifold;

/// May change what it is given.
typedef void manifold_sink(void *context, part_manifold *found);

/// Reports every place at which the shapes are within `margin`, in a fixed order, with no cap and no allocation.
/// B is solid. Returns a lower bound on the gap between the shapes, which matters only if nothing was reported.
float cn_collide_composite(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                           manifold_sink *sink, void *context);

/// The same in a planar world, where A is a chain.
float cn_collide_with_chain(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                            manifold_sink *sink, void *context);
