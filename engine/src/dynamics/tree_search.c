// Searches a tree for many boxes at once.
//
// A lone search waits for each node before it knows the next, and the processor guesses wrong at most of them. Here the
// searches share a stack that is worked off in rounds. Nothing in a round depends on anything else in it, and nothing
// branches: each result is written whether it is wanted or not, and only a count says which.
#include "dynamics/tree.h"

enum {
    ROUND_SIZE = 32,
    CROWDED_DEPTH = 512, // beyond which a round takes one node, so that the stack grows as a lone search's does
    STACK_SIZE = CROWDED_DEPTH + TREE_WIDTH * ROUND_SIZE + TREE_STACK_SIZE,
};

static_assert(MAX_QUERY_BOXES <= TREE_LEAF / CAIRN_MAX_OBJECTS, "a meeting keeps a child's mark as a leaf");

/// Writes a meeting for each child that overlaps the box, and returns how many. There must be room for all four.
FORCE_INLINE uint32_t list_children(const tree_node *node, const bounds *boxes, uint32_t box, meeting *list) {
    uint32_t lanes = overlapping_children(node, &boxes[box]);
    uint32_t count = 0;
    UNROLLED
    for (uint32_t lane = 0; lane < TREE_WIDTH; lane++) {
        list[count] = make_meeting(box, node->children[lane]);
        count += lanes >> lane & 1;
    }
    return count;
}

void cn_tree_query_many(const world_state *state, tree_kind kind, const bounds *boxes, uint32_t box_count,
                        meeting_visitor *visit, void *context) {
    const tree_node *nodes = state->nodes.data;
    uint32_t root = state->core.trees[kind].root;
    meeting stack[STACK_SIZE];
    uint32_t depth = 0;
    for (; depth < box_count && root != NONE; depth++) {
        stack[depth] = make_meeting(depth, root);
    }

    meeting leaves[MAX_MEETINGS];
    uint32_t leaf_count = 0;
    while (depth > 0) {
        meeting branches[ROUND_SIZE];
        uint32_t branch_count = 0;
        uint32_t top = depth;
        depth -= depth > CROWDED_DEPTH ? 1 : min_u32(depth, ROUND_SIZE);
        for (uint32_t i = depth; i < top; i++) {
            bool is_leaf = stack[i] >= TREE_LEAF;
            leaves[leaf_count] = branches[branch_count] = stack[i];
            leaf_count += is_leaf;
            branch_count += !is_leaf;
        }
        for (uint32_t i = 0; i < branch_count; i++) {
            depth += list_children(&nodes[other_of(branches[i])], boxes, box_of(branches[i]), stack + depth);
        }
        if (leaf_count > MAX_MEETINGS - ROUND_SIZE || depth == 0) {
            visit(context, leaves, leaf_count);
            leaf_count = 0;
        }
    }
}
