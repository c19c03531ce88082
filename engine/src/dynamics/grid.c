// Each shape is listed in one cell only, that of its fat box's lower corner, and a search looks back by the size of the
// largest. So no shape is met twice, a move relinks at most one entry, and memory follows the number of shapes alone.
//
// Shapes that are large for the cells are listed apart. Where the cells suit a search badly, it uses the tree.
#include "dynamics/grid.h"

#include "base/memory.h"

enum {
    MAX_SHAPE_CELLS = 2,     // that a shape may span along an axis and not be oversize
    MAX_SEARCH_CELLS = 216,  // that a search may cover
    MAX_OVERSIZE_COUNT = 32, // that a search may test one by one
    LEAST_BUCKET_BITS = 6,
    CELL_BITS = 20, // of each coordinate in a key. Cells that share a key are too far apart for one search.
};

/// Covers the rounding of a box's size.
#define SIZE_TOLERANCE (1.0 + (double)FLT_EPSILON)

/// At its shape's own index. That of a removed shape stays until the index is used again.
typedef struct grid_entry {
    bounds fat;
    uint64_t key; ///< of its tree and its cell
    uint32_t next, previous;
    uint32_t list; ///< NONE if it is in none
} grid_entry;

typedef struct grid {
    float cell_size; ///< zero while it must be rebuilt
    double cells_per_metre;
    uint32_t bucket_bits;
    ARRAY(grid_entry) entries;
    ARRAY(uint32_t) lists; ///< the first entry of each: one of oversize shapes for each tree, and then the buckets
    uint32_t oversize_counts[TREE_KIND_COUNT];
    double largest_sizes[TREE_KIND_COUNT][3]; ///< m, along each axis, of any shape that has been in a cell
} grid;

static double cell_of(const grid *g, double coordinate) {
    return floor(coordinate * g->cells_per_metre);
}

static uint64_t cell_key(tree_kind kind, const int64_t cell[3]) {
    uint64_t key = kind;
    for (int axis = 0; axis < 3; axis++) {
        key = key << CELL_BITS | (uint64_t)cell[axis] % (1u << CELL_BITS);
    }
    return key;
}

static uint32_t bucket_of(const grid *g, uint64_t key) {
    return TREE_KIND_COUNT + (uint32_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - g->bucket_bits));
}

static void unlink_entry(grid *g, const grid_entry *entry) {
    if (entry->list == NONE) {
        return;
    }
    *(entry->previous != NONE ? &g->entries.data[entry->previous].next : &g->lists.data[entry->list]) = entry->next;
    if (entry->next != NONE) {
        g->entries.data[entry->next].previous = entry->previous;
    }
    if (entry->list < TREE_KIND_COUNT) {
        g->oversize_counts[entry->list]--;
    }
}

static void move_to_list(grid *g, uint32_t index, uint32_t list) {
    grid_entry *entry = &g->entries.data[index];
    if (entry->list == list) {
        return;
    }
    unlink_entry(g, entry);
    entry->list = list;
    entry->previous = NONE;
    entry->next = g->lists.data[list];
    g->lists.data[list] = index;
    if (entry->next != NONE) {
        g->entries.data[entry->next].previous = index;
    }
    if (list < TREE_KIND_COUNT) {
        g->oversize_counts[list]++;
    }
}

static void place_shape(grid *g, const world *w, uint32_t index) {
    tree_kind kind = body_at(w, shape_at(w, index)->body)->type == CAIRN_BODY_STATIC ? TREE_STATIC : TREE_MOVING;
    grid_entry *entry = &g->entries.data[index];
    entry->fat = w->state.proxies.data[index].fat;
    if (vec3_max_component(vec3_sub(entry->fat.upper, entry->fat.lower)) > MAX_SHAPE_CELLS * g->cell_size) {
        entry->key = kind;
        move_to_list(g, index, kind);
        return;
    }
    int64_t cell[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        double lower = vec3_component(entry->fat.lower, axis);
        double size = ((double)vec3_component(entry->fat.upper, axis) - lower) * SIZE_TOLERANCE;
        double *largest = &g->largest_sizes[kind][axis];
        *largest = size > *largest ? size : *largest;
        cell[axis] = (int64_t)cell_of(g, lower);
    }
    entry->key = cell_key(kind, cell);
    move_to_list(g, index, bucket_of(g, entry->key));
}

static void add_entries(grid *g, uint32_t count) {
    while (g->entries.count < count) {
        array_push(g->entries, (grid_entry){.list = NONE});
    }
}

static bool rebuild(grid *g, const world *w) {
    uint32_t shape_count = w->state.proxies.count;
    uint32_t bucket_bits = LEAST_BUCKET_BITS;
    while (1u << bucket_bits < 2 * shape_count) {
        bucket_bits++;
    }
    uint32_t list_count = TREE_KIND_COUNT + (1u << bucket_bits);
    if (!array_reserve(g->lists, list_count)) {
        return false;
    }
    *g = (grid){.cell_size = w->cell_size,
                .cells_per_metre = 1.0 / (double)w->cell_size,
                .bucket_bits = bucket_bits,
                .entries.raw = {g->entries.data, 0, g->entries.capacity},
                .lists.raw = {g->lists.data, list_count, g->lists.capacity}};
    for (uint32_t i = 0; i < list_count; i++) {
        g->lists.data[i] = NONE;
    }
    add_entries(g, shape_count);
    for (uint32_t index = 0; index < shape_count; index++) {
        if (w->state.proxies.data[index].node != NONE) {
            place_shape(g, w, index);
        }
    }
    return true;
}

bool cn_update_grid(world *w) {
    if (!w->grid) {
        w->grid = cn_allocate_zeroed(sizeof *w->grid);
    }
    grid *g = w->grid;
    uint32_t shape_count = w->state.proxies.count;
    if (!g || !array_reserve(g->entries, shape_count)) {
        return false;
    }
    if (g->cell_size != w->cell_size || shape_count > g->lists.count) {
        return rebuild(g, w);
    }
    add_entries(g, shape_count);
    for (uint32_t i = 0; i < w->state.moved_shapes.count; i++) {
        place_shape(g, w, w->state.moved_shapes.data[i].shape);
    }
    return true;
}

void cn_reset_grid(world *w) {
    if (w->grid) {
        w->grid->cell_size = 0.0f;
    }
}

void cn_discard_grid(world *w) {
    if (w->grid) {
        array_free(w->grid->entries);
        array_free(w->grid->lists);
        cn_release(w->grid, sizeof *w->grid);
        w->grid = NULL;
    }
}

size_t cn_grid_byte_count(const world *w) {
    const grid *g = w->grid;
    return g ? sizeof *g + g->entries.capacity * sizeof *g->entries.data + g->lists.capacity * sizeof *g->lists.data
             : 0;
}

typedef struct grid_search {
    const world *w;
    bounds box;
    tree_visitor *visit;
    void *context;
} grid_search;

/// Visits the entries of a list that have this key. False if the visitor ended the search.
static inline bool search_list(const grid_search *search, uint32_t list, uint64_t key) {
    const grid *g = search->w->grid;
    for (uint32_t index = g->lists.data[list]; index != NONE; index = g->entries.data[index].next) {
        const grid_entry *entry = &g->entries.data[index];
        if (entry->key == key && bounds_overlap(entry->fat, search->box) &&
            search->w->state.proxies.data[index].node != NONE && !search->visit(search->context, index)) {
            return false;
        }
    }
    return true;
}

/// Finds the cells that may list a shape that reaches into `box`. False if there are too many.
static bool find_cells(const grid *g, tree_kind kind, bounds box, int64_t first[3], int64_t last[3]) {
    double cell_count = 1.0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double lower = cell_of(g, (double)vec3_component(box.lower, axis) - g->largest_sizes[kind][axis]);
        double upper = cell_of(g, vec3_component(box.upper, axis));
        cell_count *= upper - lower + 1.0;
        if (!(cell_count >= 1.0 && cell_count <= MAX_SEARCH_CELLS && fabs(lower) < 1.0 / DBL_EPSILON)) {
            return false;
        }
        first[axis] = (int64_t)lower;
        last[axis] = (int64_t)upper;
    }
    return true;
}

void cn_grid_query(const world *w, tree_kind kind, bounds box, tree_visitor *visit, void *context) {
    const grid *g = w->grid;
    int64_t first[3], last[3];
    if (g->oversize_counts[kind] > MAX_OVERSIZE_COUNT || !find_cells(g, kind, box, first, last)) {
        tree_query(&w->state, kind, box, visit, context);
        return;
    }
    grid_search search = {w, box, visit, context};
    bool has_cells = g->largest_sizes[kind][0] > 0.0;
    if (!search_list(&search, kind, kind) || !has_cells) {
        return;
    }
    for (int64_t x = first[0]; x <= last[0]; x++) {
        for (int64_t y = first[1]; y <= last[1]; y++) {
            for (int64_t z = first[2]; z <= last[2]; z++) {
                uint64_t key = cell_key(kind, (const int64_t[]){x, y, z});
                if (!search_list(&search, bucket_of(g, key), key)) {
                    return;
                }
            }
        }
    }
}
