// How far a point is outside one convex shape or triangle, and which way. It is for particles, of which there are too
// many for GJK.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

/// The whole shape is behind the plane that faces along `normal`, `distance` back from the point.
typedef struct point_gap {
    vec3 normal;
    float distance; ///< negative inside
} point_gap;

/// For any convex shape or a plane, in its body's frame. Beside a hull's edge the distance is that of the face that is
/// farthest, which is less than the true one.
point_gap cn_convex_point_gap(const cairn_geometry *geometry, vec3 point);

/// `face` is the triangle's unit normal. Behind the face, and there only, the distance is negative.
point_gap cn_triangle_point_gap(const cairn_triangle *triangle, vec3 face, vec3 point);
