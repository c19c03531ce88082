// What the stages of filling a rim share.
//
// Each hole is bridged to the outline round it, the ring that results is cut into ears, and edges are then flipped
// towards the Delaunay triangulation, which rids it of slivers.
//
// Each of those steps keeps the border of the triangles equal to the rim, whatever the geometry decides. So a cap
// closes its mesh even where rounding or overlapping parts have made the rim cross itself.
#pragma once

#include "base/sort.h"
#include "geometry/split_rim.h"

typedef struct ring_node {
    flat_point point;
    uint32_t vertex;
    uint32_t previous, next;
    uint32_t left, right; ///< in the order of x, or NONE
    uint32_t behind;      ///< the side of a triangle that lies beyond the edge to the next node, or NONE
    uint32_t bridge;      ///< the hole whose bridge that edge is, or NONE
} ring_node;

typedef struct cap_loop {
    uint32_t rightmost; ///< a node
    flat_point lower, upper;
    double area;          ///< doubled; negative for a hole
    uint32_t parent;      ///< of a hole: the least outline that holds it, or NONE
    uint32_t bridge_side; ///< the first side that a triangle has on its bridge, or NONE
} cap_loop;

/// Side 3t + i of triangle t runs from its corner i to the next.
typedef struct capper {
    ring_node *nodes;
    cap_loop *loops;
    uint32_t *corners; ///< nodes, and in the end vertices
    uint32_t *twins;   ///< by side; NONE on the rim
    uint32_t *pending; ///< sides that may want flipping
    bool *is_pending;
    uint64_t *keys, *spare_keys;
    uint32_t node_count, loop_count, corner_count;
    double rounding; ///< m, by which a point may be out of place
} capper;

#define FOR_EACH_NODE(index, c, start)              \
    for (uint32_t index = (start); (index) != NONE; \
         (index) = (c)->nodes[index].next == (start) ? NONE : (c)->nodes[index].next)

static inline bool are_same(flat_point a, flat_point b) {
    return a.x == b.x && a.y == b.y;
}

static inline double dot_from(flat_point origin, flat_point a, flat_point b) {
    return (a.x - origin.x) * (b.x - origin.x) + (a.y - origin.y) * (b.y - origin.y);
}

/// Sorts by x, which is the value of a float, and then by index.
static inline uint64_t key_along_x(double x, uint32_t index) {
    return (uint64_t)ordered_bits((float)x + 0.0f) << 32 | index;
}

static inline bool opens_towards(const capper *c, uint32_t node, flat_point p) {
    const ring_node *n = &c->nodes[node];
    return is_within_corner(c->nodes[n->previous].point, n->point, c->nodes[n->next].point, p);
}

static inline void link_nodes(capper *c, uint32_t from, uint32_t to) {
    c->nodes[from].next = to;
    c->nodes[to].previous = from;
}

static inline void pair_sides(capper *c, uint32_t side, uint32_t twin) {
    c->twins[side] = twin;
    if (twin != NONE) {
        c->twins[twin] = side;
    }
}

// split_holes.c
/// Measures the loops, and splices each hole into the ring of the outline round it.
void cn_bridge_holes(capper *c);

// split_flips.c
void cn_flip_to_delaunay(capper *c);
