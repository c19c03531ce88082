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

FORCE_INLINE bounds node_bounds(const tree_node *node) {
    wide4 lowers = wide_gather((const float *const[]){node->lower[0], node->lower[1], node->lower[2], node->lower[2]});
    wide4 uppers = wide_gather((const float *const[]){node->upper[0], node->upper[1], node->upper[2], node->upper[2]});
    _Alignas(16) float lower[TREE_WIDTH];
    _Alignas(16) float upper[TREE_WIDTH];
    wide_store(lower, wide_min(wide_min(lowers.x, lowers.y), wide_min(lowers.z, lowers.w)));
    wide_store(upper, wide_max(wide_max(uppers.x, uppers.y), wide_max(uppers.z, uppers.w)));
    return (bounds){{lower[0], lower[1], lower[2]}, {upper[0], upper[1], upper[2]}};
}

/// Half the surface area, which is in proportion to the chance that a search enters the box.
static inline float bounds_cost(bounds box) {
    vec3 size = vec3_sub(box.upper, box.lower);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Writes a whole node over `index`, and points its children at it. Leaves its parent alone.
void cn_fill_tree_node(world_state *state, uint32_t index, const tree_item *children, uint32_t count, uint32_t flags);
