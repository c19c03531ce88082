// A random level with every kind of shape, kept also as a flat list of convex pieces, and slow but plain answers about
// those. Points and capsules have formulas of their own, in double precision. Other convex geometry is measured by the
// engine's distance for one pair, which has its own tests.
#pragma once

#include "math/vector.h"
#include "support/scene.h"

enum { MOST_LEVEL_SHAPES = 48, MOST_LEVEL_PIECES = 512 };

/// The fraction of a cast that hits nothing.
#define NEVER 2.0

typedef struct level_piece {
    cairn_geometry geometry;
    frame placement; ///< relative to the level's centre
    int shape, child, triangle;
    uint64_t user_material_id;
    bool is_one_sided;
} level_piece;

typedef struct query_level {
    cairn_world_id world;
    cairn_position centre;
    int shape_count, piece_count;
    cairn_shape_id shapes[MOST_LEVEL_SHAPES]; ///< in index order
    level_piece pieces[MOST_LEVEL_PIECES];
} query_level;

/// Fills an empty world with a level about 14 m across. Shapes have the category 1 or 2, and some are sensors.
void build_query_level(query_level *level, cairn_world_id world, cairn_position centre, test_random *random);

/// Convex geometry on a straight path, relative to the level's centre. A ray is a sphere of no radius.
typedef struct traveller {
    cairn_geometry geometry;
    frame start;
    vec3 translation;
} traveller;

/// The distance between the two at a fraction of the path, or zero if they overlap.
double piece_gap(const level_piece *piece, const traveller *moving, double fraction);

/// The first fraction at which they are within `gap`, or NEVER.
double piece_arrival(const level_piece *piece, const traveller *moving, double gap);

/// Whether the piece is a one-sided triangle whose back the traveller would meet.
bool is_met_from_behind(const level_piece *piece, const traveller *moving);
