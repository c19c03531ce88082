// Rebuilds the stale part of a tree from the top down, keeping its unchanged subtrees whole.
#include "dynamics/tree_node.h"

/// Below this depth runs are halved by count, so that no spread of boxes can make a rebuilt tree tall.
enum { SPATIAL_SPLIT_DEPTH = 20 };

typedef struct item_run {
    tree_item *items;
    uint32_t count;
} item_run;

/// Frees the nodes with any of `flags`, or all nodes if there are none, and lists what hung from them.
static uint32_t dismantle(world_state *state, uint32_t root, uint32_t flags, tree_item *items) {
    uint32_t stack[TREE_STACK_SIZE] = {root};
    uint32_t count = 0;
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t index = stack[--depth];
        const tree_node *node = &state->nodes.data[index];
        for (uint32_t lane = 0; lane < node->child_count; lane++) {
            uint32_t child = node->children[lane];
            if (!(child & TREE_LEAF) && (flags == 0 || (state->nodes.data[child].flags & flags))) {
                stack[depth++] = child;
            } else {
                items[count++] = (tree_item){child_bounds(node, lane), child};
            }
        }
        pool_give(state->nodes, index);
    }
    return count;
}

static vec3 doubled_center(const tree_item *item) {
    return vec3_add(item->box.lower, item->box.upper);
}

/// Parts the items at the middle of their centres' longest axis. Returns how many went first.
static uint32_t split_in_space(item_run run) {
    bounds centers = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < run.count; i++) {
        vec3 center = doubled_center(&run.items[i]);
        centers = bounds_add_point(centers, center);
    }
    vec3 size = vec3_sub(centers.upper, centers.lower);
    uint32_t axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float middle = 0.5f * vec3_component(vec3_add(centers.lower, centers.upper), axis);

    // Swapping every time costs less than the branch, which could not be predicted.
    uint32_t first_count = 0;
    for (uint32_t i = 0; i < run.count; i++) {
        tree_item item = run.items[i];
        run.items[i] = run.items[first_count];
        run.items[first_count] = item;
        first_count += vec3_component(doubled_center(&item), axis) < middle;
    }
    return first_count > 0 && first_count < run.count ? first_count : run.count / 2;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by SPATIAL_SPLIT_DEPTH and the logarithm of the count
static tree_item build(world_state *state, item_run whole, uint32_t depth) {
    uint32_t index = pool_take(state->nodes);
    if (whole.count <= TREE_WIDTH) {
        cn_fill_tree_node(state, index, whole.items, whole.count, 0);
        return (tree_item){node_bounds(&state->nodes.data[index]), index};
    }

    // Split the longest run until there is one for each child, or each would fit in a node of its own.
    item_run runs[TREE_WIDTH] = {whole};
    uint32_t run_count = 1;
    for (; run_count < TREE_WIDTH; run_count++) {
        item_run *longest = &runs[0];
        for (uint32_t i = 1; i < run_count; i++) {
            longest = runs[i].count > longest->count ? &runs[i] : longest;
        }
        if (longest->count <= TREE_WIDTH) {
            break;
        }
        uint32_t first_count = depth < SPATIAL_SPLIT_DEPTH ? split_in_space(*longest) : longest->count / 2;
        runs[run_count] = (item_run){longest->items + first_count, longest->count - first_count};
        longest->count = first_count;
    }

    tree_item children[TREE_WIDTH];
    for (uint32_t i = 0; i < run_count; i++) {
        children[i] = runs[i].count == 1 ? runs[i].items[0] : build(state, runs[i], depth + 1);
    }
    cn_fill_tree_node(state, index, children, run_count, 0);
    return (tree_item){node_bounds(&state->nodes.data[index]), index};
}

static void rebuild_flagged(world_state *state, tree *t, uint32_t flags, tree_item *items) {
    uint32_t count = dismantle(state, t->root, flags, items);
    t->root = build(state, (item_run){items, count}, 0).child;
    table_edit(state->nodes, t->root)->parent = NONE;
}

void cn_tree_rebuild(world_state *state, tree *t, tree_item *items) {
    rebuild_flagged(state, t, NODE_STALE, items);
    if (cn_tree_height(state, t) > TREE_HEIGHT_LIMIT) {
        rebuild_flagged(state, t, 0, items);
    }
    t->insertions = 0;
    t->stale_steps = 0;
}
