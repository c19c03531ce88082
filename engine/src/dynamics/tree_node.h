// Edits to one tree node, shared by tree.c and tree_rebuild.c.
#pragma once

#include "dynamics/tree.h"

static inline void set_child_bounds(tree_node *node, uint32_t lane, bounds box) {
    node->lower[0][lane] = box.lower.x;
    node->lower[1][lane] = box.lower.y;
    node->lower[2][lane] = box.lower.z;
    node->upper[0][lane] = box.upper.x;
    node->upper[1][lane] = box.upper.y;
    node->upper[2][lane] = box.upper.z;
}

static inline bounds node_bounds(const tree_node *node) {
    return bounds_union(bounds_union(child_bounds(node, 0), child_bounds(node, 1)),
                        bounds_union(child_bounds(node, 2), child_bounds(node, 3)));
}

/// Half the surface area, which is in proportion to the chance that a search enters the box.
static inline float bounds_cost(bounds box) {
    vec3 size = vec3_sub(box.upper, box.lower);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Writes a whole node over `index`, and points its children at it. Leaves its parent alone.
void cn_fill_tree_node(world_state *state, uint32_t index, const tree_item *children, uint32_t count, uint32_t flags);
