// The search of two shapes, of any kinds, for the pair of parts that has the least of some measure.
//
// A distance, a depth and a time of impact share one property: what holds a part measures no more than the part does.
// So a branch's box is measured as any convex shape is, and the branch is skipped if that is over the best so far.
// Everything is in doubles, along the world's axes and from A's position, so the place in the world does not matter.
#pragma once

#include "collision/separation.h"
#include "geometry/parts.h"

#include <cairn/geometry_query.h>

/// Both have been validated.
typedef struct posed_geometry {
    cairn_geometry geometry;
    cairn_transform pose;
} posed_geometry;

/// A part or a box, and the same in the search's frame. It points into itself, and so is never copied.
typedef struct placed_part {
    part own;
    placed_convex placed;
} placed_part;

typedef struct pair_search pair_search;

/// A lower bound on the measure of all that two convex shapes hold. It need not be tight once it is over the limit.
typedef double pair_bound(const pair_search *search, const placed_part *const pair[2]);

/// Told of two parts. It may lower the limit.
typedef void pair_visitor(pair_search *search, const placed_part *const pair[2]);

/// A query puts this first in a struct of its own.
struct pair_search {
    const posed_geometry *shapes; ///< A and B
    pair_bound *bound;
    pair_visitor *visit;
    double limit;            ///< the greatest measure that is still wanted
    double least;            ///< the bound of the branches that hold the pair in hand
    placed_convex bodies[2]; ///< the frames of the shapes
};

/// The limit of a search that needs nothing more.
#define NOTHING_WANTED (-DBL_MAX)

pair_search cn_make_pair_search(const posed_geometry shapes[2], pair_bound *bound, pair_visitor *visit, double limit);

/// Visits at least the pairs of parts that measure within the limit, in an order that is the same on every target.
void cn_search_pairs(pair_search *search);

/// A direction from A to B, found cheaply, along which they are nearly as far apart as along any. Past `most`, a worse
/// one will do.
dvec3 cn_rough_normal(const placed_convex *a, const placed_convex *b, double most);

/// The bound for a search by signed distance.
double cn_gap_bound(const pair_search *search, const placed_part *const pair[2]);

/// A point of the core that is farthest along a direction, which for a plane is its own normal.
static inline dvec3 leading_point(const placed_convex *shape, dvec3 direction) {
    return shape->geometry->type == CAIRN_SHAPE_PLANE ? shape->origin : cn_support_point(shape, direction);
}

/// The gap from A to B along a unit normal, which is never more than their signed distance.
static inline double gap_along(const placed_convex *a, const placed_convex *b, dvec3 normal) {
    dvec3 across = dvec3_sub(leading_point(b, dvec3_negate(normal)), leading_point(a, normal));
    return dvec3_dot(across, normal) - (a->rounding + b->rounding);
}

static inline dvec3 offset_between(cairn_position from, cairn_position to) {
    return (dvec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline cairn_position position_at(cairn_position from, dvec3 offset) {
    return (cairn_position){from.x + offset.x, from.y + offset.y, from.z + offset.z};
}

static inline cairn_position world_point(const pair_search *search, dvec3 point) {
    return position_at(search->shapes[0].pose.p, point);
}

static inline cairn_part_index public_part(part_id id) {
    return (cairn_part_index){id.child, id.triangle};
}
