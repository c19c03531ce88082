// The immutable four-wide bounding tree of a mesh, a height field or a compound.
//
// A node is one cache line. It holds its children's boxes in eight bits a side, on a grid over its own box, so fine
// detail is as well served beside a huge floor as alone. A leaf is one item, or two in a row that have nearly the same
// box, as the halves of a quad do. The items stay in their maker's order. The tree, and so each visit, is the same on
// every target.
#pragma once

#include "geometry/descent.h"
#include "math/vector.h"

enum {
    BAKED_WIDTH = NODE_WIDTH,
    MAX_BAKED_ITEMS = 1 << 24,
    MAX_BAKED_DEPTH = 48,
    BAKED_STACK_SIZE = (BAKED_WIDTH - 1) * MAX_BAKED_DEPTH + 1,
};

/// Marks a leaf that holds the next item too.
#define PAIRED_LEAF ((uint32_t)MAX_BAKED_ITEMS)

typedef struct baked_node {
    float origin[3], step[3];
    uint8_t sides[2][3][BAKED_WIDTH]; ///< lower and upper, by axis; each is at origin + side * step
    uint32_t children[BAKED_WIDTH];   ///< a node, an item with LEAF_CHILD, or NONE
} baked_node;

typedef struct baked_tree {
    baked_node *nodes; ///< the first is the root
    uint32_t node_count;
    bounds box;
    vec3 reach; ///< how far the box is from the origin at most, on each axis
} baked_tree;

/// A box and its number, as two rows of lanes. The number is a float, which holds any below MAX_BAKED_ITEMS.
typedef struct baked_item {
    _Alignas(16) float lower[BAKED_WIDTH]; ///< and then the number
    float upper[BAKED_WIDTH];              ///< and then 1 if it stands for the next item too
} baked_item;

static inline baked_item make_baked_item(bounds box, uint32_t number) {
    return (baked_item){{box.lower.x, box.lower.y, box.lower.z, (float)number},
                        {box.upper.x, box.upper.y, box.upper.z, 0.0f}};
}

/// Merges the items, which are in order, that can share a leaf. Returns how many are left.
uint32_t cn_pair_baked_items(baked_item *items, uint32_t count);

/// Builds the tree of at least one item, and leaves the items shuffled. False when there is no memory.
bool cn_bake_tree(baked_item *items, uint32_t count, baked_tree *result);

/// A tree that is all zeros is ignored.
void cn_free_baked_tree(baked_tree *t);

static inline size_t baked_tree_size(const baked_tree *t) {
    return t->node_count * sizeof(baked_node);
}

FORCE_INLINE wide baked_side(const baked_node *node, uint32_t side, uint32_t axis) {
    return wide_add_product(wide_splat(node->origin[axis]), wide_load_bytes(node->sides[side][axis]),
                            wide_splat(node->step[axis]));
}

/// The most items that a search tells of at once.
enum { MAX_FOUND_ITEMS = 32 };

/// Told of at least one item. False ends the search.
typedef bool items_visitor(void *context, const uint32_t *items, uint32_t count);

/// Visits at least the items whose boxes overlap `box`. False if the visitor ended it.
bool cn_search_baked_tree(const baked_tree *t, const bounds *box, items_visitor *visit, void *context);

/// A moving box, ready to be tested against four others at a time.
typedef struct box_sweep {
    wide leading[3], trailing[3]; ///< its sides, at the start
    wide inverse_translation[3];
    uint32_t near_side[3]; ///< of the other boxes: 0 for the lower
    float limit;           ///< the fraction at which it stops, which a visitor may lower
} box_sweep;

/// m. An axis along which a sweep moves less counts as this, which keeps every product a number.
#define LEAST_SWEEP 1e-30f

/// The half extents include an allowance for rounding, and so are above zero.
FORCE_INLINE void start_sweep(box_sweep *sweep, vec3 center, vec3 half_extents, vec3 translation, float limit) {
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        float travel = vec3_component(translation, axis);
        float ahead = copysignf(vec3_component(half_extents, axis), travel);
        sweep->leading[axis] = wide_splat(vec3_component(center, axis) + ahead);
        sweep->trailing[axis] = wide_splat(vec3_component(center, axis) - ahead);
        sweep->inverse_translation[axis] = wide_splat(1.0f / copysignf(max_f(fabsf(travel), LEAST_SWEEP), travel));
        sweep->near_side[axis] = signbit(travel) != 0;
    }
    sweep->limit = limit;
}

/// The fractions between which a sweep is within each of four boxes.
typedef struct sweep_span {
    wide enter, leave;
} sweep_span;

FORCE_INLINE sweep_span whole_span(const box_sweep *sweep) {
    return (sweep_span){wide_zero(), wide_splat(sweep->limit)};
}

/// Narrows a span to where the sweep is between two sides on one axis.
FORCE_INLINE sweep_span clip_span(sweep_span span, const box_sweep *sweep, uint32_t axis, wide near_side,
                                  wide far_side) {
    wide enter = wide_mul(wide_sub(near_side, sweep->leading[axis]), sweep->inverse_translation[axis]);
    wide leave = wide_mul(wide_sub(far_side, sweep->trailing[axis]), sweep->inverse_translation[axis]);
    return (sweep_span){wide_max(enter, span.enter), wide_min(leave, span.leave)};
}

FORCE_INLINE uint32_t span_lanes(sweep_span span) {
    return mask_bits(wide_less_equal(span.enter, span.leave));
}

/// Visits at least the items whose boxes the sweep meets, mostly from front to back. False if the visitor ended it.
bool cn_sweep_baked_tree(const baked_tree *t, const box_sweep *sweep, item_visitor *visit, void *context);
