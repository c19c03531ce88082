// Convex hulls. Each is one immutable allocation, shared by counting references.
#pragma once

#include "geometry/asset_kind.h"
#include "geometry/polytope.h"

struct cairn_hull {
    asset header; ///< its hash is of the shape, whatever that was built from
    polytope shape;
    float outer_radius; ///< m, of the smallest ball about the centroid that holds it
    float volume;       ///< m^3
    mat3 unit_inertia;  ///< m^2: the inertia about the centroid for each kilogram

    // Given these, cn_build_hull() makes the same hull on every target.
    const vec3 *source_points;
    uint32_t source_count;
    uint32_t source_max_vertices;
};

/// Builds the hull of any points, with one reference, or refuses. The order of the points makes no difference.
cairn_status cn_build_hull(const vec3 *points, uint32_t count, uint32_t max_vertices, cairn_hull **result);

/// Builds a copy that is scaled along its own axes, which may mirror it, and then placed at `placement`; or refuses.
cairn_status cn_transform_hull(const cairn_hull *hull, frame placement, vec3 scale, cairn_hull **result);
