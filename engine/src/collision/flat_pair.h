// Contacts between flat shapes: at most two points, and a normal, all in the plane.
#pragma once

#include "collision/triangle_query.h"
#include "geometry/flat.h"

/// As cn_collide(), for two outlines in one frame. A pair with a circle has at most one point.
void cn_collide_flat(const flat_convex *a, const flat_convex *b, float margin, manifold *result);

/// The points of B that lie over one side of A, measured along that side's normal.
void cn_touch_flat_side(const flat_convex *a, uint32_t side, const flat_convex *b, float margin, manifold *result);

/// The points of a flat shape, placed in A's frame, that are near a plane which stands upright.
void cn_collide_flat_with_floor(cairn_plane floor, const cairn_geometry *b, const frame *b_in_a, float margin,
                                manifold *result);

/// Reports a manifold for each link of a chain that has a say, in flat_chain.c.
void cn_collide_chain(part_query *query);
