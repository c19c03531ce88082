#include "dynamics/pairs.h"

#include "base/error.h"
#include "dynamics/broad_phase.h"
#include "dynamics/callbacks.h"
#include "dynamics/contact.h"
#include "dynamics/grid.h"
#include "dynamics/joint.h"
#include "dynamics/key_search.h"

static_assert((int)ITEMS_PER_SEARCH <= MAX_QUERY_BOXES, "one query takes all of a search's shapes");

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

/// Some consecutive moved shapes, which look for their pairs together.
typedef struct pair_search {
    key_finder *finder;
    const moved_shape *moved;
} pair_search;

/// Whether a pair that meets is another search's to report, or met already when its shapes last looked. Most are one or
/// the other, unpredictably, so this has no branches.
FORCE_INLINE bool is_old_news(const world_state *state, const moved_shape *own, uint32_t other, bool asks_again) {
    const proxy *p = &state->proxies.data[other];
    bool has_moved = p->move_index != NONE;
    const bounds *places[2] = {&p->fat, &state->moved_shapes.data[has_moved ? p->move_index : 0].searched};
    const bounds *a = &own->searched;
    const bounds *b = places[has_moved];
    bool had_met = (a->lower.x <= b->upper.x) & (a->lower.y <= b->upper.y) & (a->lower.z <= b->upper.z) &
                   (b->lower.x <= a->upper.x) & (b->lower.y <= a->upper.y) & (b->lower.z <= a->upper.z);
    // When both have moved, the pair is found twice, and the lower index reports it.
    return (has_moved & (other <= own->shape)) | (had_met & !asks_again);
}

static void consider_pairs(void *context, const meeting *meetings, uint32_t count) {
    const pair_search *search = context;
    const world *w = search->finder->w;

    // A save does not keep the searched boxes, so they must not decide when the host's filter is asked.
    bool asks_again = any_shape_has(w, CUSTOM_FILTER_BIT);
    meeting news[MAX_MEETINGS];
    uint32_t news_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        news[news_count] = meetings[i];
        news_count += !is_old_news(&w->state, &search->moved[box_of(meetings[i])], other_of(meetings[i]), asks_again);
    }

    for (uint32_t i = 0; i < news_count; i++) {
        uint32_t own = search->moved[box_of(news[i])].shape;
        uint32_t other = other_of(news[i]);
        uint64_t key = pair_key(own, other);
        if (cn_may_collide(w, shape_at(w, own), shape_at(w, other)) && key_set_find(&w->state.pair_keys, 0, key) == 0) {
            add_key(search->finder, key);
        }
    }
}

static bool consider_pair(void *context, uint32_t other) {
    const pair_search *search = context;
    consider_pairs(context, &(meeting){make_meeting(search->finder->subject, other)}, 1);
    return true;
}

static void search_boxes(pair_search *search, tree_kind kind, const bounds *boxes, uint32_t count) {
    const world *w = search->finder->w;
    if (w->broad_phase != CAIRN_BROAD_PHASE_SPATIAL_HASH) {
        cn_tree_query_many(&w->state, kind, boxes, count, consider_pairs, search);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        search->finder->subject = i;
        if (boxes[i].lower.x <= boxes[i].upper.x) {
            cn_grid_query(w, kind, boxes[i], consider_pair, search);
        }
    }
}

static void search_moved_shapes(key_finder *finder, uint32_t begin, uint32_t end) {
    const world *w = finder->w;
    pair_search search = {finder, &w->state.moved_shapes.data[begin]};
    bounds boxes[TREE_KIND_COUNT][ITEMS_PER_SEARCH];
    for (uint32_t i = 0; i < end - begin; i++) {
        uint32_t index = search.moved[i].shape;
        bool is_static = body_at(w, shape_at(w, index)->body)->type == CAIRN_BODY_STATIC;
        boxes[TREE_MOVING][i] = w->state.proxies.data[index].fat;
        boxes[TREE_STATIC][i] = is_static ? EMPTY_BOUNDS : boxes[TREE_MOVING][i];
    }
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        search_boxes(&search, (tree_kind)kind, boxes[kind], end - begin);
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
    cairn_status status = cn_search_keys(w, w->state.moved_shapes.count, search_moved_shapes, room, &count);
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
    w->scratch.new_pair_count = count;
    return CAIRN_OK;
}

void cn_create_new_pairs(world *w) {
    for (uint32_t i = 0; i < w->scratch.new_pair_count; i++) {
        uint64_t key = w->scratch.keys.data[i];
        const uint32_t shapes[2] = {(uint32_t)(key >> INDEX_BITS), (uint32_t)(key % CAIRN_MAX_OBJECTS)};
        if (cn_ask_filter(w, shapes)) {
            cn_create_contact(w, shapes[0], shapes[1]);
        }
    }
    w->scratch.new_pair_count = 0;
    cn_clear_moved(w);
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
