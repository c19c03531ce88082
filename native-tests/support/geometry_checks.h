// What must be true of any hull, and of any half of a closed mesh.
#pragma once

#include "geometry/hull.h"

#include <cairn/split.h>

/// How far a hull's points may stray from its planes: a share of its size, and the spacing of floats where it is.
double tolerance_of(const cairn_hull *hull);

/// The greatest height of a point above any face.
double protrusion(const polytope *shape, vec3 point);

/// Checks that a hull is closed and convex, and unless its budget ran out, that it holds all its points. False for
/// null.
bool check_hull(const cairn_hull *hull);

/// Checks that the triangles run along each edge as often one way as the other: just once, if `is_manifold`.
void check_closed(cairn_mesh_half half, bool is_manifold);
