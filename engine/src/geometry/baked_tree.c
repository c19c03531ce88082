// Builds a baked tree from the top down, by the surface area heuristic over bins.
#include "geometry/baked_tree.h"

#include "base/memory.h"
#include "math/lane_box.h"

enum {
    BIN_COUNT = 16,
    LAST_SIDE = UINT8_MAX,

    /// From this depth on ranges are halved, whatever they hold, which ends any within the depth that is left.
    HALVING_DEPTH = MAX_BAKED_DEPTH - 24,
};

static_assert(sizeof(baked_node) == CACHE_LINE, "a node is one cache line");
static_assert(MAX_BAKED_ITEMS == 1 << (MAX_BAKED_DEPTH - HALVING_DEPTH), "halving must reach single items");

/// m. Centres that are spread over less than this cannot be binned, and no grid is finer.
#define LEAST_SPREAD 1e-20f

/// Two items share a leaf if the area of the box round both is at most this much of the sum of theirs.
#define PAIRED_AREA 0.65f

/// Items that lie together, and will be one subtree.
typedef struct item_range {
    baked_item *items;
    uint32_t count;
    uint32_t depth;
    uint32_t *link; ///< in the parent, for the index of its node
    lane_box box;
} item_range;

FORCE_INLINE lane_box empty_box(void) {
    return (lane_box){wide_splat(FLT_MAX), wide_splat(-FLT_MAX)};
}

FORCE_INLINE lane_box item_box(const baked_item *item) {
    return (lane_box){wide_load(item->lower), wide_load(item->upper)};
}

FORCE_INLINE vec3 lanes_as_vector(wide row) {
    _Alignas(16) float lanes[BAKED_WIDTH];
    wide_store(lanes, row);
    return (vec3){lanes[0], lanes[1], lanes[2]};
}

FORCE_INLINE float half_area(lane_box box) {
    vec3 size = lanes_as_vector(wide_sub(box.upper, box.lower));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static item_range make_range(baked_item *items, uint32_t count) {
    lane_box box = empty_box();
    for (uint32_t i = 0; i < count; i++) {
        box = lane_box_union(box, item_box(&items[i]));
    }
    return (item_range){.items = items, .count = count, .box = box};
}

/// Equal bins along the axis on which a range's centres are most spread. Centres are left doubled.
typedef struct binning {
    uint32_t axis;
    float start, bins_per_length;
} binning;

/// False if the centres coincide.
static bool choose_bins(const item_range *range, binning *bins) {
    lane_box centers = empty_box();
    for (uint32_t i = 0; i < range->count; i++) {
        lane_box box = item_box(&range->items[i]);
        wide center = wide_add(box.lower, box.upper);
        centers = lane_box_union(centers, (lane_box){center, center});
    }
    vec3 spread = lanes_as_vector(wide_sub(centers.upper, centers.lower));
    float widest = vec3_max_component(spread);
    if (widest < LEAST_SPREAD) {
        return false;
    }
    uint32_t axis = spread.x == widest ? 0 : spread.y == widest ? 1 : 2;
    *bins = (binning){axis, vec3_component(lanes_as_vector(centers.lower), axis), BIN_COUNT / widest};
    return true;
}

FORCE_INLINE uint32_t bin_of(binning bins, const baked_item *item) {
    float center = item->lower[bins.axis] + item->upper[bins.axis];
    return min_u32((uint32_t)(int32_t)((center - bins.start) * bins.bins_per_length), BIN_COUNT - 1);
}

/// Returns the first bin of the cheapest upper half, and gives both halves their boxes and counts.
static uint32_t choose_split(const item_range *range, binning bins, item_range *low, item_range *high) {
    lane_box boxes[BIN_COUNT];
    uint32_t counts[BIN_COUNT] = {0};
    for (uint32_t bin = 0; bin < BIN_COUNT; bin++) {
        boxes[bin] = empty_box();
    }
    for (uint32_t i = 0; i < range->count; i++) {
        uint32_t bin = bin_of(bins, &range->items[i]);
        boxes[bin] = lane_box_union(boxes[bin], item_box(&range->items[i]));
        counts[bin]++;
    }

    lane_box above[BIN_COUNT];
    above[BIN_COUNT - 1] = boxes[BIN_COUNT - 1];
    for (uint32_t bin = BIN_COUNT - 2; bin > 0; bin--) {
        above[bin] = lane_box_union(above[bin + 1], boxes[bin]);
    }

    // The first and the last bin each hold an item, so neither half is ever empty.
    lane_box below = boxes[0];
    uint32_t below_count = counts[0];
    uint32_t best_bin = 0;
    float best_cost = 0.0f;
    for (uint32_t bin = 1; bin < BIN_COUNT; bin++) {
        if (counts[bin] == 0) {
            continue;
        }
        uint32_t above_count = range->count - below_count;
        float cost = half_area(below) * (float)below_count + half_area(above[bin]) * (float)above_count;
        if (best_bin == 0 || cost < best_cost) {
            best_bin = bin;
            best_cost = cost;
            *low = (item_range){.items = range->items, .count = below_count, .box = below};
            *high = (item_range){.items = range->items + below_count, .count = above_count, .box = above[bin]};
        }
        below = lane_box_union(below, boxes[bin]);
        below_count += counts[bin];
    }
    return best_bin;
}

static void split_range(item_range range, bool must_halve, item_range *low, item_range *high) {
    binning bins;
    if (must_halve || range.count == 2 || !choose_bins(&range, &bins)) {
        *low = make_range(range.items, range.count / 2);
        *high = make_range(range.items + low->count, range.count - low->count);
        return;
    }
    uint32_t first_high_bin = choose_split(&range, bins, low, high);

    // Swapping every item costs less than the mispredicted branches of swapping only some.
    uint32_t low_count = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        baked_item item = range.items[i];
        bool is_low = bin_of(bins, &range.items[i]) < first_high_bin;
        range.items[i] = range.items[low_count];
        range.items[low_count] = item;
        low_count += is_low;
    }
}

/// The child to split next: the largest that is too many for one node, or else the largest that is not a single item.
static uint32_t choose_child(const item_range *children, uint32_t count) {
    uint32_t best = 0;
    uint32_t best_rank = 0;
    float best_area = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = (children[i].count > 1) + (children[i].count > BAKED_WIDTH);
        float area = half_area(children[i].box);
        if (rank > best_rank || (rank == best_rank && area > best_area)) {
            best = i;
            best_rank = rank;
            best_area = area;
        }
    }
    return best;
}

/// Divides a range among the children of its node, and returns how many there are.
static uint32_t divide_range(const item_range *range, item_range *children) {
    if (range->count <= BAKED_WIDTH) {
        for (uint32_t i = 0; i < range->count; i++) {
            children[i] = make_range(&range->items[i], 1);
        }
        return range->count;
    }
    children[0] = *range;
    for (uint32_t count = 1; count < BAKED_WIDTH; count++) {
        item_range *chosen = &children[choose_child(children, count)];
        split_range(*chosen, range->depth >= HALVING_DEPTH, chosen, &children[count]);
    }
    return BAKED_WIDTH;
}

/// Rounds as baked_side() does.
static float side_position(const baked_node *node, uint32_t axis, uint32_t side) {
    return node->origin[axis] + (float)side * node->step[axis];
}

/// Lays a node's grid along one axis, and rounds its children's boxes outward onto it.
static void quantise_axis(baked_node *node, uint32_t axis, const bounds *own, const bounds *children, uint32_t count) {
    float start = vec3_component(own->lower, axis);
    float end = vec3_component(own->upper, axis);

    // A spare step covers what rounding may take from the far end.
    node->origin[axis] = start;
    node->step[axis] = max_f((end - start) / (LAST_SIDE - 1), LEAST_SPREAD);
    float sides_per_length = 1.0f / node->step[axis];

    for (uint32_t lane = 0; lane < count; lane++) {
        float lower = vec3_component(children[lane].lower, axis);
        float upper = vec3_component(children[lane].upper, axis);
        uint32_t lower_side = (uint32_t)(int32_t)((lower - start) * sides_per_length);
        uint32_t upper_side = (uint32_t)(int32_t)((upper - start) * sides_per_length);
        while (side_position(node, axis, lower_side) > lower) {
            lower_side--;
        }
        while (side_position(node, axis, upper_side) < upper) {
            upper_side++;
        }
        ASSERT(upper_side <= LAST_SIDE);
        node->sides[0][axis][lane] = (uint8_t)lower_side;
        node->sides[1][axis][lane] = (uint8_t)upper_side;
    }
}

static bounds range_bounds(const item_range *range) {
    return (bounds){lanes_as_vector(range->box.lower), lanes_as_vector(range->box.upper)};
}

/// Leaves every child NONE. A spare lane has its box inside out, so that few searches look at it.
static void write_boxes(baked_node *node, const item_range *range, const item_range *children, uint32_t count) {
    memset(node->sides[0], LAST_SIDE, sizeof node->sides[0]);
    memset(node->sides[1], 0, sizeof node->sides[1]);
    memset(node->children, UINT8_MAX, sizeof node->children);
    bounds own = range_bounds(range);
    bounds boxes[BAKED_WIDTH];
    for (uint32_t lane = 0; lane < count; lane++) {
        boxes[lane] = range_bounds(&children[lane]);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        quantise_axis(node, axis, &own, boxes, count);
    }
}

/// Writes the nodes depth first, and returns how many there are.
static uint32_t write_nodes(const item_range *all, baked_node *nodes) {
    item_range stack[BAKED_STACK_SIZE];
    stack[0] = *all;
    uint32_t node_count = 0;
    for (uint32_t waiting = 1; waiting > 0; node_count++) {
        item_range range = stack[--waiting];
        REQUIRE(range.depth < MAX_BAKED_DEPTH);
        if (range.link) {
            *range.link = node_count;
        }
        item_range children[BAKED_WIDTH];
        uint32_t count = divide_range(&range, children);
        baked_node *node = &nodes[node_count];
        write_boxes(node, &range, children, count);
        for (uint32_t lane = 0; lane < count; lane++) {
            item_range *child = &children[lane];
            if (child->count == 1) {
                node->children[lane] =
                    LEAF_CHILD | (uint32_t)child->items->lower[3] | (uint32_t)child->items->upper[3] * PAIRED_LEAF;
            } else {
                child->depth = range.depth + 1;
                child->link = &node->children[lane];
                stack[waiting++] = *child;
            }
        }
    }
    return node_count;
}

uint32_t cn_pair_baked_items(baked_item *items, uint32_t count) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        baked_item item = items[i];
        if (i + 1 < count && items[i + 1].lower[3] == item.lower[3] + 1.0f) {
            lane_box next = item_box(&items[i + 1]);
            lane_box both = lane_box_union(item_box(&item), next);
            if (half_area(both) <= PAIRED_AREA * (half_area(item_box(&item)) + half_area(next))) {
                wide_store(item.lower, both.lower);
                wide_store(item.upper, both.upper);
                item.upper[3] = 1.0f;
                i++;
            }
        }
        items[kept_count++] = item;
    }
    return kept_count;
}

bool cn_bake_tree(baked_item *items, uint32_t count, baked_tree *result) {
    // Only a node of leaves can have spare lanes, and at worst each such node has two leaves.
    size_t room = ((size_t)count * 2 / 3 + 1) * sizeof(baked_node);
    baked_node *nodes = cn_allocate(room);
    if (!nodes) {
        return false;
    }
    item_range all = make_range(items, count);
    baked_tree t = {.node_count = write_nodes(&all, nodes), .box = range_bounds(&all)};
    t.reach = vec3_max(vec3_abs(t.box.lower), vec3_abs(t.box.upper));
    t.nodes = cn_allocate(baked_tree_size(&t));
    if (t.nodes) {
        memcpy(t.nodes, nodes, baked_tree_size(&t));
        *result = t;
    }
    cn_release(nodes, room);
    return t.nodes != NULL;
}

void cn_free_baked_tree(baked_tree *t) {
    cn_release(t->nodes, baked_tree_size(t));
}
