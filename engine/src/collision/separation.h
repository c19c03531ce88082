// The signed distance between any two convex shapes, curved or endless, in doubles.
#pragma once

#include "collision/placed.h"

typedef struct separation {
    double distance; ///< in overlap, minus the shortest move that parts them
    dvec3 normal;    ///< from A to B, of unit length
    dvec3 point_a, point_b;
} separation;

/// What a caller needs to know. Outside its range the search stops early.
typedef struct separation_goal {
    double least;     ///< a distance at or below this is only an upper bound. With 0, `point_a` is then in both cores.
    double most;      ///< a distance above this is only a lower bound, along the normal
    double precision; ///< m
} separation_goal;

/// Between the shapes without their roundings.
separation cn_separate_cores(const placed_convex *a, const placed_convex *b, separation_goal goal);

/// Between their surfaces.
separation cn_separate(const placed_convex *a, const placed_convex *b, separation_goal goal);

/// The same, but with no search for a depth: an overlap has a distance of 0, no normal, and a point that is in both.
/// A distance above `most` is only a lower bound.
separation cn_separate_or_meet(const placed_convex *a, const placed_convex *b, double most, double precision);
