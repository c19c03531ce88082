// The records of the broad phase.
#pragma once

#include "math/vector.h"

enum { TREE_WIDTH = 4 };

/// Marks a child as a shape's index rather than a node's.
#define TREE_LEAF 0x80000000u

enum tree_node_flags {
    NODE_LOOSE = 1 << 0, // a leaf below has moved, so its box in its parent must be refitted
    NODE_STALE = 1 << 1, // something below has changed since it was built
};

/// The used children come first. The others have inside-out boxes, which overlap nothing.
typedef struct tree_node {
    _Alignas(16) uint32_t link;
    uint32_t parent;
    uint16_t child_count;
    uint16_t height; ///< 1 when all its children are leaves
    uint32_t flags;
    uint32_t children[TREE_WIDTH];
    float lower[3][TREE_WIDTH];
    float upper[3][TREE_WIDTH];
} tree_node;

typedef enum tree_kind { TREE_STATIC, TREE_MOVING, TREE_KIND_COUNT } tree_kind;

typedef struct tree {
    uint32_t root; ///< NONE when empty
    uint32_t leaf_count;
    uint32_t insertions;  ///< since the last rebuild
    uint32_t stale_steps; ///< since the last rebuild, counting only those in which something had changed
} tree;

/// A shape as the broad phase sees it, at the shape's own index.
typedef struct proxy {
    bounds fat;
    uint32_t node;       ///< that holds it; NONE if its body is disabled
    uint32_t move_index; ///< in the list of shapes that must look for new pairs, or NONE
} proxy;

/// A shape that must look for new pairs.
typedef struct moved_shape {
    uint32_t shape;
    bounds searched; ///< its fat box when it last looked, or empty to have every pair considered again
} moved_shape;

static_assert(sizeof(moved_shape) == 28, "layout");
static_assert(sizeof(tree_node) == 128, "layout");
static_assert(sizeof(proxy) == 32, "layout");
