// The way down any four-wide tree.
//
// Which children a search meets cannot be predicted, and nodes are seldom in the cache. So it takes a whole level at a
// time, with no branch on any one child, and the processor fetches and tests that level's nodes together. Where a level
// is too wide for that, its nodes wait on a stack, and each starts a descent of its own.
#pragma once

#include "math/lanes.h"

enum {
    NODE_WIDTH = 4,
    WIDEST_LEVEL = 16,     // nodes, whose children have a bit each in one word
    WIDEST_NEAR_LEVEL = 8, // the same for a search that may end at the nearest, and so waste the rest of a level
    CROWDED_STACK = 64,    // from here on a descent takes one node at a time, which bounds the stack
};

static_assert(LANE_WIDTH == NODE_WIDTH, "a node is one row of lanes");

/// Marks a child that is not a node.
#define LEAF_CHILD UINT32_C(0x80000000)

/// The room that searching a tree of this height takes.
#define PENDING_CAPACITY(height) (CROWDED_STACK + 2 * NODE_WIDTH * WIDEST_LEVEL + (NODE_WIDTH - 1) * (height))

typedef struct pending_child {
    uint32_t child;
    float measure; ///< a lower bound, for all that it holds
} pending_child;

/// Writes a node's children and their measures, each a row of lanes. Returns the lanes that the search meets.
typedef uint32_t node_test(const void *context, uint32_t node, uint32_t *children, float *measures);

/// Told of one leaf, without its mark. False ends the search.
typedef bool item_visitor(void *context, uint32_t item);

/// The children of one level's nodes.
typedef struct tree_level {
    _Alignas(16) float measures[NODE_WIDTH * WIDEST_LEVEL];
    uint32_t children[NODE_WIDTH * WIDEST_LEVEL];
} tree_level;

FORCE_INLINE uint32_t leaf_lanes(const uint32_t *children) {
    return children[0] >> 31 | (children[1] >> 30 & 2) | (children[2] >> 29 & 4) | (children[3] >> 28 & 8);
}

FORCE_INLINE uint32_t stack_children(const tree_level *level, uint64_t places, pending_child *stack, uint32_t depth) {
    for (; places != 0; places &= places - 1) {
        stack[depth++] = (pending_child){level->children[lowest_bit(places)], level->measures[lowest_bit(places)]};
    }
    return depth;
}

/// Stacks the leaves under `root` that the search meets, or nodes in place of some. Returns the stack's new depth.
FORCE_INLINE uint32_t descend(uint32_t root, uint32_t widest, node_test *test, const void *context,
                              pending_child *stack, uint32_t depth) {
    tree_level levels[2];
    tree_level *above = &levels[0];
    tree_level *below = &levels[1];
    above->children[0] = root;
    for (uint64_t nodes = 1; nodes != 0;) {
        uint64_t met = 0;
        uint64_t leaves = 0;
        for (uint32_t place = 0; nodes != 0 && place < NODE_WIDTH * widest; nodes &= nodes - 1, place += NODE_WIDTH) {
            uint32_t node = above->children[lowest_bit(nodes)];
            met |= (uint64_t)test(context, node, &below->children[place], &below->measures[place]) << place;
            leaves |= (uint64_t)leaf_lanes(&below->children[place]) << place;
        }
        if (nodes != 0 || depth >= CROWDED_STACK) {
            return stack_children(below, met, stack, stack_children(above, nodes, stack, depth));
        }
        depth = stack_children(below, met & leaves, stack, depth);
        nodes = met & ~leaves;
        tree_level *spare = above;
        above = below;
        below = spare;
    }
    return depth;
}

FORCE_INLINE void sort_nearest_last(pending_child *children, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        pending_child moved = children[i];
        uint32_t place = i;
        for (; place > 0 && children[place - 1].measure < moved.measure; place--) {
            children[place] = children[place - 1];
        }
        children[place] = moved;
    }
}

/// Visits the leaves that `test` meets, the nearer ones mostly first, but none whose measure is over `limit`, which the
/// visitor may lower. A child that is NONE is passed over. False if the visitor ended it.
FORCE_INLINE bool search_nearest_first(uint32_t root, const float *limit, node_test *test, item_visitor *visit,
                                       void *context, pending_child *stack) {
    stack[0] = (pending_child){root, 0.0f};
    for (uint32_t depth = 1; depth > 0;) {
        pending_child next = stack[--depth];
        if (next.measure > *limit) {
            continue;
        }
        if (!(next.child & LEAF_CHILD)) {
            uint32_t bottom = depth;
            depth = descend(next.child, WIDEST_NEAR_LEVEL, test, context, stack, depth);
            sort_nearest_last(stack + bottom, depth - bottom);
        } else if (next.child != NONE && !visit(context, next.child & ~LEAF_CHILD)) {
            return false;
        }
    }
    return true;
}
