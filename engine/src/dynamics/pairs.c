#include "dynamics/pairs.h"

#include "base/error.h"
#include "dynamics/broad_phase.h"
#include "dynamics/callbacks.h"
#include "dynamics/contact.h"
#include "dynamics/grid.h"
#include "dynamics/joint.h"
#include "dynamics/key_search.h"

bool cn_filters_agree(const shape *a, const shape *b) {
    if (a->group_index == b->group_index && a->group_index != 0) {
        return a->group_index > 0;
    }
    return (a->category_bits & b->mask_bits) != 0 && (b->category_bits & a->mask_bits) != 0;
}

bool cn_may_collide(const world *w, const shape *a, const shape *b) {
    if (!cn_filters_agree(a, b) || a->body == b->body || ((a->flags | b->flags) & SHAPE_SENSOR)) {
        return false;
    }
    return (body_at(w, a->body)->type == CAIRN_BODY_DYNAMIC || body_at(w, b->body)->type == CAIRN_BODY_DYNAMIC) &&
           (pool_live_count(w->state.joints) == 0 || !cn_joint_forbids_contact(w, a->body, b->body));
}

static inline bool consider_pair(void *context, uint32_t other) {
    key_finder *finder = context;
    const world *w = finder->w;
    uint32_t own = finder->subject;

    // When both have moved, the pair is found twice, and the lower index reports it.
    if (other <= own && w->state.proxies.data[other].move_index != NONE) {
        return true;
    }
    uint64_t key = pair_key(own, other);
    if (key_set_find(&w->state.pair_keys, 0, key) == 0 && cn_may_collide(w, shape_at(w, own), shape_at(w, other))) {
        add_key(finder, key);
    }
    return true;
}

static void search_moved_shape(key_finder *finder, uint32_t item) {
    const world *w = finder->w;
    finder->subject = w->state.moved_shapes.data[item];
    bounds fat = w->state.proxies.data[finder->subject].fat;
    bool is_static = body_at(w, shape_at(w, finder->subject)->body)->type == CAIRN_BODY_STATIC;
    for (int kind = is_static ? TREE_MOVING : TREE_STATIC; kind < TREE_KIND_COUNT; kind++) {
        if (w->broad_phase == CAIRN_BROAD_PHASE_SPATIAL_HASH) {
            cn_grid_query(w, (tree_kind)kind, fat, consider_pair, finder);
        } else {
            tree_query(&w->state, (tree_kind)kind, fat, consider_pair, finder);
        }
    }
}

static uint32_t pair_limit(const world *w) {
    return CAIRN_BASE_PAIR_LIMIT + CAIRN_PAIR_LIMIT_PER_SHAPE * w->state.core.trees[TREE_MOVING].leaf_count;
}

cairn_status cn_find_pairs(world *w) {
    if (w->broad_phase == CAIRN_BROAD_PHASE_SPATIAL_HASH && !cn_update_grid(w)) {
        return cn_refuse_out_of_memory();
    }
    uint32_t limit = pair_limit(w);
    uint32_t room = limit - min_u32(limit, pool_live_count(w->state.pair_keys));
    uint32_t count;
    cairn_status status = cn_search_keys(w, w->state.moved_shapes.count, search_moved_shape, room, &count);
    if (status == CAIRN_ERROR_LIMIT_EXCEEDED) {
        return cn_refuse(status,
                         "more than %u pairs of shapes are near each other, the limit for this many shapes; "
                         "spread out, filter or destroy the bodies that overlap",
                         limit);
    }
    // Every new pair may touch, as when a level starts, and with no room for that they would all be collided twice.
    if (status != CAIRN_OK || !cn_reserve_contacts(w, count) || !array_reserve(w->scratch.touch_changes, count)) {
        return cn_refuse_out_of_memory();
    }

    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = w->scratch.keys.data[i];
        const uint32_t shapes[2] = {(uint32_t)(key >> INDEX_BITS), (uint32_t)(key % CAIRN_MAX_OBJECTS)};
        if (cn_ask_filter(w, shapes)) {
            cn_create_contact(w, shapes[0], shapes[1]);
        }
    }
    cn_clear_moved(w);
    return CAIRN_OK;
}

typedef struct pair_check {
    const world *w;
    uint32_t shape_index;
    bool has_missed;
} pair_check;

static bool check_pair(void *context, uint32_t other) {
    pair_check *check = context;
    const world *w = check->w;
    const shape *own = shape_at(w, check->shape_index);
    bool may_be_vetoed = (own->flags | shape_at(w, other)->flags) & SHAPE_CUSTOM_FILTER;
    check->has_missed = !may_be_vetoed && w->state.proxies.data[other].move_index == NONE &&
                        cn_may_collide(w, own, shape_at(w, other)) &&
                        key_set_find(&w->state.pair_keys, 0, pair_key(check->shape_index, other)) == 0;
    return !check->has_missed;
}

bool cn_has_missed_pair(const world *w, uint32_t shape_index) {
    const proxy *p = &w->state.proxies.data[shape_index];
    pair_check check = {w, shape_index, false};
    if (p->node != NONE && p->move_index == NONE) {
        tree_query(&w->state, TREE_MOVING, p->fat, check_pair, &check);
    }
    return check.has_missed;
}
