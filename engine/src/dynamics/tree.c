#include "dynamics/tree_node.h"
#include "math/lane_box.h"

static const tree_node *node_at(const world_state *state, uint32_t index) {
    return &state->nodes.data[index];
}

static uint32_t lane_of(const tree_node *node, uint32_t child) {
    uint32_t lane = 0;
    for (uint32_t i = 1; i < TREE_WIDTH; i++) {
        lane += i * (node->children[i] == child); // a search would be mispredicted
    }
    return lane;
}

void cn_fill_tree_node(world_state *state, uint32_t index, const tree_item *children, uint32_t count, uint32_t flags) {
    tree_node *node = table_edit(state->nodes, index);
    node->child_count = (uint16_t)count;
    node->flags = flags;
    uint32_t height_below = 0;
    for (uint32_t lane = 0; lane < TREE_WIDTH; lane++) {
        uint32_t child = lane < count ? children[lane].child : NONE;
        node->children[lane] = child;
        set_child_bounds(node, lane, lane < count ? children[lane].box : EMPTY_BOUNDS);
        if (!(child & TREE_LEAF)) {
            table_edit(state->nodes, child)->parent = index;
            height_below = max_u32(height_below, node_at(state, child)->height);
        } else if (child != NONE) {
            table_edit(state->proxies, child & ~TREE_LEAF)->node = index;
        }
    }
    node->height = (uint16_t)(height_below + 1);
}

static uint32_t read_children(const tree_node *node, tree_item *children) {
    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        children[lane] = (tree_item){child_bounds(node, lane), node->children[lane]};
    }
    return node->child_count;
}

static tree_item as_item(const world_state *state, uint32_t index) {
    return (tree_item){node_bounds(node_at(state, index)), index};
}

/// Brings the boxes above a changed node up to date. Heights only grow here, so they are upper bounds.
static void update_ancestors(world_state *state, uint32_t index) {
    for (uint32_t parent = node_at(state, index)->parent; parent != NONE; parent = node_at(state, index)->parent) {
        const tree_node *node = node_at(state, index);
        tree_node *above = table_edit(state->nodes, parent);
        uint32_t lane = lane_of(above, index);
        bounds box = node_bounds(node);
        if ((above->flags & NODE_STALE) && above->height > node->height &&
            bounds_equal(box, child_bounds(above, lane))) {
            return;
        }
        set_child_bounds(above, lane, box);
        above->height = (uint16_t)max_u32(above->height, node->height + 1u);
        above->flags |= NODE_STALE;
        index = parent;
    }
}

/// The bounds_cost() of each child's box, widened to hold `box`.
FORCE_INLINE wide widened_costs(const tree_node *node, bounds box) {
    wide sizes[3];
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        sizes[axis] = wide_sub(wide_max(wide_load(node->upper[axis]), wide_splat(vec3_component(box.upper, axis))),
                               wide_min(wide_load(node->lower[axis]), wide_splat(vec3_component(box.lower, axis))));
    }
    return wide_add_product(wide_add_product(wide_mul(sizes[0], sizes[1]), sizes[1], sizes[2]), sizes[2], sizes[0]);
}

/// The node that a new box joins: follow the child that grows least, and the smallest of equals, down to a leaf.
static uint32_t choose_node(const world_state *state, uint32_t index, bounds box) {
    for (;;) {
        const tree_node *node = node_at(state, index);
        _Alignas(16) float widened[TREE_WIDTH];
        wide_store(widened, widened_costs(node, box));
        uint32_t best_child = node->children[0];
        float best_growth = FLT_MAX;
        float best_cost = FLT_MAX;
        for (uint32_t lane = 0; lane < node->child_count; lane++) {
            float cost = bounds_cost(child_bounds(node, lane));
            float growth = widened[lane] - cost;
            if (growth < best_growth || (growth == best_growth && cost < best_cost)) {
                best_child = node->children[lane];
                best_growth = growth;
                best_cost = cost;
            }
        }
        if (best_child & TREE_LEAF) {
            return index;
        }
        index = best_child;
    }
}

static void swap_items(tree_item *a, tree_item *b) {
    tree_item held = *a;
    *a = *b;
    *b = held;
}

FORCE_INLINE lane_box lane_box_of(bounds box) {
    _Alignas(16) const float lower[LANE_WIDTH] = {box.lower.x, box.lower.y, box.lower.z};
    _Alignas(16) const float upper[LANE_WIDTH] = {box.upper.x, box.upper.y, box.upper.z};
    return (lane_box){wide_load(lower), wide_load(upper)};
}

FORCE_INLINE float lane_box_cost(lane_box box) {
    _Alignas(16) float size[LANE_WIDTH];
    wide_store(size, wide_sub(box.upper, box.lower));
    return bounds_cost((bounds){VEC3_ZERO, {size[0], size[1], size[2]}});
}

/// Of five items, moves to the front the two that are cheapest to part from the other three.
static void choose_split(tree_item items[TREE_WIDTH + 1]) {
    lane_box boxes[TREE_WIDTH + 1];
    for (uint32_t i = 0; i <= TREE_WIDTH; i++) {
        boxes[i] = lane_box_of(items[i].box);
    }
    uint32_t best_first = 0;
    uint32_t best_second = 1;
    float best_cost = FLT_MAX;
    for (uint32_t first = 0; first < TREE_WIDTH; first++) {
        for (uint32_t second = first + 1; second <= TREE_WIDTH; second++) {
            lane_box rest = lane_box_of(EMPTY_BOUNDS);
            for (uint32_t i = 0; i <= TREE_WIDTH; i++) {
                rest = i == first || i == second ? rest : lane_box_union(rest, boxes[i]);
            }
            float cost = lane_box_cost(lane_box_union(boxes[first], boxes[second])) + lane_box_cost(rest);
            if (cost < best_cost) {
                best_first = first;
                best_second = second;
                best_cost = cost;
            }
        }
    }
    swap_items(&items[0], &items[best_first]);
    swap_items(&items[1], &items[best_second]);
}

static void grow_root(world_state *state, tree *t, const tree_item *children, uint32_t count) {
    t->root = pool_take(state->nodes);
    table_edit(state->nodes, t->root)->parent = NONE;
    cn_fill_tree_node(state, t->root, children, count, NODE_STALE);
}

void cn_tree_insert(world_state *state, tree *t, uint32_t shape_index) {
    tree_item item = {state->proxies.data[shape_index].fat, shape_index | TREE_LEAF};
    t->leaf_count++;
    t->insertions++;
    if (t->root == NONE) {
        grow_root(state, t, &item, 1);
        return;
    }

    for (uint32_t index = choose_node(state, t->root, item.box);;) {
        tree_item items[TREE_WIDTH + 1];
        uint32_t count = read_children(node_at(state, index), items);
        items[count++] = item;
        if (count <= TREE_WIDTH) {
            cn_fill_tree_node(state, index, items, count, NODE_STALE);
            update_ancestors(state, index);
            return;
        }

        choose_split(items);
        uint32_t sibling = pool_take(state->nodes);
        cn_fill_tree_node(state, sibling, items, 2, NODE_STALE);
        cn_fill_tree_node(state, index, items + 2, count - 2, NODE_STALE);
        item = as_item(state, sibling);

        uint32_t parent = node_at(state, index)->parent;
        if (parent == NONE) {
            grow_root(state, t, (tree_item[]){as_item(state, index), item}, 2);
            return;
        }
        tree_node *above = table_edit(state->nodes, parent);
        set_child_bounds(above, lane_of(above, index), node_bounds(node_at(state, index)));
        index = parent;
    }
}

void cn_tree_remove(world_state *state, tree *t, uint32_t shape_index) {
    uint32_t index = state->proxies.data[shape_index].node;
    uint32_t parent = node_at(state, index)->parent;
    table_edit(state->proxies, shape_index)->node = NONE;
    t->leaf_count--;

    tree_item items[TREE_WIDTH] = {0};
    uint32_t count = read_children(node_at(state, index), items) - 1;
    items[lane_of(node_at(state, index), shape_index | TREE_LEAF)] = items[count];

    // Only a root may have one child, and only a leaf, which keeps the nodes fewer than the leaves.
    if (count == 1 && parent != NONE) {
        tree_item survivor = items[0];
        count = read_children(node_at(state, parent), items);
        items[lane_of(node_at(state, parent), index)] = survivor;
        pool_give(state->nodes, index);
        index = parent;
    } else if (count == 0 || (count == 1 && !(items[0].child & TREE_LEAF))) {
        pool_give(state->nodes, index);
        t->root = count == 0 ? NONE : items[0].child;
        if (t->root != NONE) {
            table_edit(state->nodes, t->root)->parent = NONE;
        }
        return;
    }
    cn_fill_tree_node(state, index, items, count, NODE_STALE);
    update_ancestors(state, index);
}

void cn_tree_move(world_state *state, uint32_t shape_index) {
    const proxy *p = &state->proxies.data[shape_index];
    tree_node *node = table_edit(state->nodes, p->node);
    set_child_bounds(node, lane_of(node, shape_index | TREE_LEAF), p->fat);
    while (!(node->flags & NODE_LOOSE)) {
        node->flags |= NODE_LOOSE | NODE_STALE;
        if (node->parent != NONE) {
            node = table_edit(state->nodes, node->parent);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the tree's bounded height
static bounds refit_node(world_state *state, uint32_t index) {
    tree_node *node = table_edit(state->nodes, index);
    node->flags &= ~(uint32_t)NODE_LOOSE;
    for (uint32_t lane = 0; lane < node->child_count; lane++) {
        uint32_t child = node->children[lane];
        if (!(child & TREE_LEAF) && (node_at(state, child)->flags & NODE_LOOSE)) {
            set_child_bounds(node, lane, refit_node(state, child));
        }
    }
    return node_bounds(node);
}

void cn_tree_refit(world_state *state, tree *t) {
    if (t->root != NONE && (node_at(state, t->root)->flags & NODE_LOOSE)) {
        refit_node(state, t->root);
    }
}

uint32_t cn_tree_height(const world_state *state, const tree *t) {
    return t->root != NONE ? node_at(state, t->root)->height : 0;
}
