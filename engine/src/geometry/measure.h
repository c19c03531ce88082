// Measures of any geometry that can be a shape, in its body's frame. convex.h says what each means.
#pragma once

#include "math/vector.h"

#include <cairn/geometry.h>

/// Zero unless it is solid.
cairn_mass_data cn_geometry_mass(const cairn_geometry *geometry, float density);

/// The same matter, turned and then moved.
cairn_mass_data cn_place_mass(cairn_mass_data data, frame placement);

/// Tight for convex geometry, and enclosing for the rest at a cost that does not grow with the number of parts.
/// A plane reaches to four times CAIRN_MAX_COORDINATE, except above itself where it faces exactly along an axis.
bounds cn_geometry_bounds(const cairn_geometry *geometry, quat rotation);

/// The least of its convex parts'. Triangles and planes count as CAIRN_MAX_LENGTH.
float cn_geometry_inner_radius(const cairn_geometry *geometry);

/// Zero for composite geometry, whose core is the whole of it.
float cn_geometry_rounding(const cairn_geometry *geometry);

/// An upper bound for composite geometry, and zero for a plane, which never turns.
float cn_geometry_core_reach(const cairn_geometry *geometry, vec3 point);
