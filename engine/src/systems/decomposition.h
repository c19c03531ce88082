// A mesh's convex decomposition.
#pragma once

#include "geometry/hull.h"

#include <cairn/decomposition.h>

struct cairn_decomposition {
    float error, tolerance; ///< m
    float volume;           ///< m^3, with overlaps counted once
    vec3 centroid;
    mat3 unit_inertia; ///< m^2: the inertia about the centroid for each kilogram
    uint32_t hull_count;
    cairn_hull *hulls[CAIRN_MAX_DECOMPOSITION_HULLS]; ///< each holds one reference
};

/// Checks the definition and decomposes its mesh, or refuses.
cairn_status cn_decompose(const cairn_decomposition_def *def, cairn_decomposition **result);

/// Null is ignored.
void cn_free_decomposition(cairn_decomposition *decomposition);
