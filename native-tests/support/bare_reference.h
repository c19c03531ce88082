// Random geometry of every kind as a flat list of convex pieces, and answers that come from trying every piece.
#pragma once

#include "support/composite_reference.h"

enum { GEOMETRY_TYPE_COUNT = CAIRN_SHAPE_TRIANGLE + 1 };

typedef struct bare_piece {
    cairn_geometry convex;
    frame placement;
    cairn_part_index index;
    bool is_one_sided;
    vec3 center; ///< and the radius of a ball that holds it, in the whole's frame
    float radius;
} bare_piece;

typedef struct bare_shape {
    cairn_geometry geometry;
    frame pose; ///< relative to the trial's centre
    uint32_t count;
    bare_piece pieces[MAX_LISTED_PARTS];
} bare_shape;

typedef struct bare_trial {
    cairn_position center; ///< the origin, or as far from it as the world goes
    bare_shape a, b;
} bare_trial;

/// Runs through every pair of types but two planes as `index` counts. The trial lasts until the next.
bare_trial *start_bare_trial(test_random *random, uint32_t index);
void finish_bare_trial(const bare_trial *t);

cairn_transform world_pose(const bare_trial *t, frame pose);
dvec3 from_center(const bare_trial *t, cairn_position point);

/// Null, with a failed check, if there is none.
const bare_piece *find_piece(const bare_shape *shape, cairn_part_index index);

/// The signed distance of a point from a piece of a shape at `pose`.
double piece_point_distance(const bare_piece *piece, frame pose, dvec3 point);

/// How far such a piece reaches along a unit vector, which for a plane must be its normal.
double piece_reach(const bare_piece *piece, frame pose, dvec3 direction);

/// The least signed distance between any two pieces, or `most` if that is less.
double least_piece_distance(const bare_shape *a, frame pose_a, const bare_shape *b, frame pose_b, double most);

/// m, from the floats in which the reference places things.
#define BARE_NOISE 2e-5

/// Whether either shape could have a cylinder or a cone, for which the reference is slow.
bool may_have_curves(const bare_trial *t);
