// Measures of any convex geometry, in its body's frame. The geometry has been validated.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

/// A cylinder or a cone, either of which can be read as `geometry->cylinder`.
static inline bool is_round(const cairn_geometry *geometry) {
    return geometry->type == CAIRN_SHAPE_CYLINDER || geometry->type == CAIRN_SHAPE_CONE;
}

/// A plane, a triangle and a proxy have no mass.
cairn_mass_data cn_convex_mass(const cairn_geometry *geometry, float density);

/// Tight bounds of the geometry turned by `rotation` about its body's origin. A plane's hold the whole world.
bounds cn_convex_bounds(const cairn_geometry *geometry, quat rotation);

/// The centre of the geometry's volume; the mean of a triangle's or a proxy's points; or a point on a plane.
vec3 cn_convex_centroid(const cairn_geometry *geometry);

/// The radius of the largest ball about the centroid that fits inside. A proxy gives its rounding. A plane and a
/// triangle give CAIRN_MAX_LENGTH, so that the other shape of a pair sets the scale.
float cn_convex_inner_radius(const cairn_geometry *geometry);

/// The radius by which the geometry's core (a point, a segment or a polyhedron) is rounded.
float cn_convex_rounding(const cairn_geometry *geometry);

/// The distance from `point` to the farthest point of the core. Turning the geometry about `point` moves its surface
/// by no more than this times the angle.
float cn_convex_core_reach(const cairn_geometry *geometry, vec3 point);

/// The greatest dot(direction, point) over the geometry, for a unit direction. FLT_MAX where a plane has none.
float cn_convex_extent(const cairn_geometry *geometry, vec3 direction);

/// m^2: the area of the geometry's shadow along a unit direction. Zero for a plane or a proxy.
float cn_convex_projected_area(const cairn_geometry *geometry, vec3 direction);

/// The radius on which it rolls, or zero for a shape with no round section.
float cn_convex_rolling_radius(const cairn_geometry *geometry);
