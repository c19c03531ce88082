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

/// A bit for each child whose box overlaps `box`.
FORCE_INLINE uint32_t overlapping_children(const tree_node *node, const bounds *box) {
    const float lower[3] = {box->lower.x, box->lower.y, box->lower.z};
    const float upper[3] = {box->upper.x, box->upper.y, box->upper.z};
    wide_mask overlaps[3];
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        overlaps[axis] = mask_and(wide_less_equal(wide_load(node->lower[axis]), wide_splat(upper[axis])),
                                  wide_less_equal(wide_splat(lower[axis]), wide_load(node->upper[axis])));
    }
    return mask_bits(mask_and(mask_and(overlaps[0], overlaps[1]), overlaps[2]));
}

/// Told of one shape. False ends the search.
typedef bool tree_visitor(void *context, uint32_t shape_index);

/// Visits each shape whose fat box overlaps `box`, in no particular order.
FORCE_INLINE void tree_query(const world_state *state, tree_kind kind, bounds box, tree_visitor *visit, void *context) {
    uint32_t stack[TREE_STACK_SIZE];
    stack[0] = state->core.trees[kind].root;
    box.upper.x = min_f(box.upper.x, FLT_MAX / 2); // or a box without end would reach the lanes that have no child

    for (uint32_t depth = stack[0] != NONE; depth > 0;) {
        const tree_node *node = &state->nodes.data[stack[--depth]];
        FOR_EACH_BIT (lane, overlapping_children(node, &box)) {
            uint32_t child = node->children[lane];
            if (!(child & TREE_LEAF)) {
                stack[depth++] = child;
            } else if (!visit(context, child & ~TREE_LEAF)) {
                return;
            }
        }
    }
}

enum { MAX_QUERY_BOXES = 32, MAX_MEETINGS = 128 };

/// One of several boxes and something in a tree that it overlaps, packed in a word so as to be moved about quickly.
typedef uint32_t meeting;

static inline meeting make_meeting(uint32_t box, uint32_t other) {
    return box * CAIRN_MAX_OBJECTS | other;
}

static inline uint32_t box_of(meeting m) {
    return m / CAIRN_MAX_OBJECTS % MAX_QUERY_BOXES;
}

static inline uint32_t other_of(meeting m) {
    return m % CAIRN_MAX_OBJECTS;
}

/// Told of up to MAX_MEETINGS shapes at a time.
typedef void meeting_visitor(void *context, const meeting *meetings, uint32_t count);

/// As tree_query() for each of up to MAX_QUERY_BOXES boxes, and quicker.
void cn_tree_query_many(const world_state *state, tree_kind kind, const bounds *boxes, uint32_t box_count,
                        meeting_visitor *visit, void *context);
