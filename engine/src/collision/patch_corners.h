// The four corners that stand for a flat patch with more.
#pragma once

#include "collision/manifold.h"
#include "geometry/polytope.h"

/// Both ends of every edge of one face, every vertex of another, and room to write past the last.
enum { MAX_PATCH_CORNERS = 3 * MAX_POLYTOPE_VERTICES + POLYTOPE_LANES };

/// Picks a corner whose separation is at most `deep`, the farthest from it, and those that add most area. They go to
/// the front, in order round the patch, and their number is returned. The corners may come in any order; of several
/// that are nearly as good, the earliest wins, so that near ties do not flicker.
uint32_t cn_pick_corners(manifold_point corners[MAX_PATCH_CORNERS], uint32_t count, vec3 normal, float deep);
