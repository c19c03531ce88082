// Contacts of cylinders, cones and planes with any convex shape.
//
// Along a normal, each shape shows the other an *outline*: a flat face, or failing that a line. The contact points are
// the corners of the patch that the two outlines share, seen along the normal. Everything is in A's frame, in doubles.
#pragma once

#include "collision/placed.h"
#include "collision/polytope_pair.h"

/// One of a pair.
typedef struct outlined_shape {
    placed_convex placed;
    uint32_t side;
    const polytope *facets; ///< of a box, a hull or a triangle, in its own frame; otherwise null
} outlined_shape;

typedef enum outline_kind { OUTLINE_LINE, OUTLINE_POLYGON, OUTLINE_DISC, OUTLINE_PLANE } outline_kind;

typedef struct outline_corner {
    dvec3 point;
    uint32_t feature;
    uint32_t edge; ///< the feature of the edge that leaves it
} outline_corner;

typedef struct outline {
    outline_kind kind;
    const outlined_shape *shape;
    dvec3 normal, center; ///< of a face: its outward normal, and a point in it that for a disc is the centre
    double radii[2];      ///< of a disc, in the first; or of the surface's curve across a line, at each end
    uint32_t end;         ///< which end of its shape a disc is
    uint32_t count;
    outline_corner corners[MAX_POLYTOPE_VERTICES]; ///< anticlockwise from outside. A disc has none of its own.
} outline;

/// The question put to a pair of outlines.
typedef struct patch_query {
    dvec3 normal; ///< from A to B
    double margin, tolerance;
} patch_query;

/// The features of a cylinder or a cone at each end: the four quarters of the rim, and then these.
enum { RIM_TOWARDS_OTHER = 4, RIM_ON_SIDE, RIM_FEATURE_COUNT };

static inline uint32_t rim_feature(uint32_t side, uint32_t end, uint32_t place) {
    return vertex_feature(side, end * RIM_FEATURE_COUNT + place);
}

/// The direction in which one side of a pair faces the other.
static inline dvec3 facing_direction(uint32_t side, dvec3 normal) {
    return side == SIDE_A ? normal : dvec3_negate(normal);
}

// In outline.c.

/// The line of a shape that lies flattest among those that reach farthest along a unit direction. Not for a plane.
void cn_line_outline(const outlined_shape *shape, dvec3 direction, outline *result);

/// The face that looks along a unit direction, or the line if none does within 45 degrees. `face` is that of a
/// polytope, if it is known, or NONE.
void cn_face_outline(const outlined_shape *shape, dvec3 direction, uint32_t face, outline *result);

// In outline_patch.c. These fill in a manifold's points and clearance, and return the least separation over the patch,
// within the margin or not, or DBL_MAX if the outlines share none.

/// `flat` is a face that looks nearly along the normal.
double cn_touch_face(const patch_query *query, const outline *flat, const outline *other, manifold *result);

/// Two lines touch at each end of the stretch along which they lie together, and where they cross.
double cn_touch_lines(const patch_query *query, const outline *a, const outline *b, manifold *result);

bool cn_are_lines_parallel(const outline *a, const outline *b);

// In outline_pair.c.

void cn_collide_outlines(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                         collision_cache *cache, manifold *result);
