// The four-wide bounding trees over shapes' fat boxes: one for static shapes and one for all others.
//
// Insertion splits full nodes upward, as a B-tree does, so a tree stays shallow in any order of insertion. Moving a
// leaf only flags its ancestors, to be refitted together. Now and then the flagged part is rebuilt, at a cost that
// follows what has changed. No result may depend on a tree's shape.
#pragma once

#include "math/lanes.h"
#include "state/world.h"

static_assert(LANE_WIDTH == TREE_WIDTH, "a node is one row of lanes");

/// A step rebuilds any tree taller than this. Each further level then takes twice the insertions of the one before.
enum { TREE_HEIGHT_LIMIT = 48, TREE_STACK_SIZE = (TREE_WIDTH - 1) * (TREE_HEIGHT_LIMIT + 64) };

// These take a shape whose proxy holds its box. There is always room for one node per shape.
void cn_tree_insert(world_state *state, tree *t, uint32_t shape_index);
void cn_tree_remove(world_state *state, tree *t, uint32_t shape_index);
/// The tree must be refitted before its next use.
void cn_tree_move(world_state *state, uint32_t shape_index);
void cn_tree_refit(world_state *state, tree *t);

/// Rebuilds the part that has changed. `items` has room for every leaf.
void cn_tree_rebuild(world_state *state, tree *t, tree_item *items);

uint32_t cn_tree_height(const world_state *state, const tree *t);

static inline bounds child_bounds(const tree_node *node, uint32_t lane) {
    return (bounds){{node->lower[0][lane], node->lower[1][lane], node->lower[2][lane]},
                    {node->upper[0][lane], node->upper[1][lane], node->upper[2][lane]}};
}

/// Told of one shape. False ends the search.
typedef bool tree_visitor(void *context, uint32_t shape_index);

/// Visits each shape whose fat box overlaps `box`, in no particular order.
FORCE_INLINE void tree_query(const world_state *state, tree_kind kind, bounds box, tree_visitor *visit, void *context) {
    const wide lower[3] = {wide_splat(box.lower.x), wide_splat(box.lower.y), wide_splat(box.lower.z)};
    const wide upper[3] = {wide_splat(box.upper.x), wide_splat(box.upper.y), wide_splat(box.upper.z)};
    uint32_t stack[TREE_STACK_SIZE];
    stack[0] = state->core.trees[kind].root;

    for (uint32_t depth = stack[0] != NONE; depth > 0;) {
        const tree_node *node = &state->nodes.data[stack[--depth]];
        wide gap = wide_splat(-FLT_MAX);
        for (int axis = 0; axis < 3; axis++) {
            gap = wide_max(gap, wide_max(wide_sub(wide_load(node->lower[axis]), upper[axis]),
                                         wide_sub(lower[axis], wide_load(node->upper[axis]))));
        }
        for (uint32_t lanes = mask_bits(wide_less_equal(gap, wide_zero())); lanes != 0; lanes &= lanes - 1) {
            uint32_t child = node->children[lowest_bit(lanes)];
            if (!(child & TREE_LEAF)) {
                stack[depth++] = child;
            } else if (!visit(context, child & ~TREE_LEAF)) {
                return;
            }
        }
    }
}
