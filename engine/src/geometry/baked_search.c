// Finds the items of a baked tree that overlap a box, or that a moving one meets.
#include "geometry/baked_tree.h"

typedef struct box_search {
    wide lower[3], upper[3];
    const baked_node *nodes;
} box_search;

FORCE_INLINE uint32_t overlap_node(const void *context, uint32_t index, uint32_t *children, float *measures) {
    const box_search *search = context;
    const baked_node *node = &search->nodes[index];
    wide_mask overlaps[3];
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        overlaps[axis] = mask_and(wide_less_equal(baked_side(node, 0, axis), search->upper[axis]),
                                  wide_less_equal(search->lower[axis], baked_side(node, 1, axis)));
    }
    memcpy(children, node->children, sizeof node->children);
    wide_store(measures, wide_zero());
    return mask_bits(mask_and(mask_and(overlaps[0], overlaps[1]), overlaps[2]));
}

bool cn_search_baked_tree(const baked_tree *t, const bounds *box, items_visitor *visit, void *context) {
    const box_search search = {{wide_splat(box->lower.x), wide_splat(box->lower.y), wide_splat(box->lower.z)},
                               {wide_splat(box->upper.x), wide_splat(box->upper.y), wide_splat(box->upper.z)},
                               t->nodes};
    pending_child stack[PENDING_CAPACITY(MAX_BAKED_DEPTH)];
    uint32_t items[MAX_FOUND_ITEMS];
    stack[0].child = 0;
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t count = 0;
        while (depth > 0 && count + 1 < MAX_FOUND_ITEMS) {
            uint32_t child = stack[--depth].child;
            if (child & LEAF_CHILD) {
                items[count] = child % PAIRED_LEAF;
                items[count + 1] = child % PAIRED_LEAF + 1;
                count += child != NONE ? 1 + (child / PAIRED_LEAF & 1) : 0;
            } else {
                depth = descend(child, WIDEST_LEVEL, overlap_node, &search, stack, depth);
            }
        }
        if (count > 0 && !visit(context, items, count)) {
            return false;
        }
    }
    return true;
}

typedef struct tree_sweep {
    const box_sweep *sweep;
    const baked_node *nodes;
    item_visitor *visit;
    void *context;
} tree_sweep;

FORCE_INLINE uint32_t sweep_at_node(const void *context, uint32_t index, uint32_t *children, float *measures) {
    const box_sweep *sweep = ((const tree_sweep *)context)->sweep;
    const baked_node *node = &((const tree_sweep *)context)->nodes[index];
    sweep_span span = whole_span(sweep);
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t side = sweep->near_side[axis];
        span = clip_span(span, sweep, axis, baked_side(node, side, axis), baked_side(node, side ^ 1, axis));
    }
    memcpy(children, node->children, sizeof node->children);
    wide_store(measures, span.enter);
    return span_lanes(span);
}

FORCE_INLINE bool visit_leaf(void *context, uint32_t leaf) {
    const tree_sweep *search = context;
    uint32_t item = leaf % PAIRED_LEAF;
    return search->visit(search->context, item) && (leaf == item || search->visit(search->context, item + 1));
}

bool cn_sweep_baked_tree(const baked_tree *t, const box_sweep *sweep, item_visitor *visit, void *context) {
    pending_child stack[PENDING_CAPACITY(MAX_BAKED_DEPTH)];
    tree_sweep search = {sweep, t->nodes, visit, context};
    return search_nearest_first(0, &sweep->limit, sweep_at_node, visit_leaf, &search, stack);
}
