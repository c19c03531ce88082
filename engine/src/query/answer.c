// What becomes of a hit: it is kept if it is the first so far, put in a list, or told to a visitor.
//
// While it fills, a list is a heap in the caller's own array, with the last of its hits on top.
#include "query/search.h"
#include "state/materials.h"
#include "state/soft_access.h"

/// Room for one item of any list.
typedef union list_item {
    cairn_ray_result ray;
    cairn_collision_plane plane;
    query_hit hit;
} list_item;

static uint64_t user_material_id(const world *w, const query_hit *hit) {
    part_id id = {hit->rank.child, hit->rank.triangle, hit->material};
    return cn_part_material(w, shape_at(w, hit->rank.shape_index), id).user_material_id;
}

/// The fields that every public kind of result has.
#define HIT_FIELDS(w, hit)                                                                        \
    .shape_id = shape_handle(w, (hit)->rank.shape_index),                                         \
    .body_id = body_handle(w, shape_at(w, (hit)->rank.shape_index)->body), .point = (hit)->point, \
    .user_material_id = user_material_id(w, hit), .triangle_index = (hit)->rank.triangle,         \
    .child_index = (hit)->rank.child

static cairn_ray_result ray_result_of(const world *w, const query_hit *hit) {
    if (hit->rank.shape_index >= SOFT_BODY_HIT) {
        return (cairn_ray_result){.point = hit->point,
                                  .normal = hit->normal,
                                  .fraction = hit->rank.measure,
                                  .triangle_index = hit->rank.triangle,
                                  .child_index = -1,
                                  .hit = true,
                                  .vertex_index = (int32_t)hit->material,
                                  .soft_body_id = soft_body_handle(w, hit->rank.shape_index - SOFT_BODY_HIT)};
    }
    return (cairn_ray_result){HIT_FIELDS(w, hit), .normal = hit->normal, .fraction = hit->rank.measure, .hit = true};
}

static void write_ray_result(void *item, const world *w, const query_hit *hit) {
    *(cairn_ray_result *)item = ray_result_of(w, hit);
}

static hit_rank rank_ray_result(const void *item) {
    const cairn_ray_result *result = item;
    uint32_t index =
        result->soft_body_id.world != 0 ? SOFT_BODY_HIT + result->soft_body_id.index : result->shape_id.index;
    return (hit_rank){result->fraction, index, result->child_index, result->triangle_index};
}

static void write_shape_id(void *item, const world *w, const query_hit *hit) {
    *(cairn_shape_id *)item = shape_handle(w, hit->rank.shape_index);
}

static hit_rank rank_shape_id(const void *item) {
    return (hit_rank){.shape_index = ((const cairn_shape_id *)item)->index};
}

static void write_collision_plane(void *item, const world *w, const query_hit *hit) {
    *(cairn_collision_plane *)item =
        (cairn_collision_plane){HIT_FIELDS(w, hit), .plane = {hit->normal, -hit->rank.measure},
                                .push_limit = CAIRN_MAX_LENGTH, .clip_velocity = true};
}

static hit_rank rank_collision_plane(const void *item) {
    const cairn_collision_plane *found = item;
    return (hit_rank){-found->plane.offset, found->shape_id.index, found->child_index, found->triangle_index};
}

static void write_hit(void *item, const world *w, const query_hit *hit) {
    (void)w;
    *(query_hit *)item = *hit;
}

static hit_rank rank_hit(const void *item) {
    return ((const query_hit *)item)->rank;
}

const list_layout cn_ray_result_list = {sizeof(cairn_ray_result), write_ray_result, rank_ray_result};
const list_layout cn_shape_id_list = {sizeof(cairn_shape_id), write_shape_id, rank_shape_id};
const list_layout cn_collision_plane_list = {sizeof(cairn_collision_plane), write_collision_plane,
                                             rank_collision_plane};
const list_layout cn_hit_list = {sizeof(query_hit), write_hit, rank_hit};

cairn_ray_result cn_ray_result(const world *w, const query_answer *answer) {
    return answer->count > 0 ? ray_result_of(w, &answer->first) : (cairn_ray_result){0};
}

cairn_point_result cn_point_result(const world *w, const query_answer *answer) {
    if (answer->count == 0) {
        return (cairn_point_result){0};
    }
    const query_hit *hit = &answer->first;
    return (cairn_point_result){HIT_FIELDS(w, hit), .normal = hit->normal, .distance = hit->rank.measure, .hit = true};
}

static uint64_t hash_hit(const world *w, const query_hit *hit) {
    static_assert(sizeof *hit == sizeof hit->rank + sizeof hit->material + sizeof hit->normal + sizeof hit->point,
                  "a hit has no padding");
    uint32_t index = hit->rank.shape_index;
    uint32_t generation =
        index >= SOFT_BODY_HIT ? soft_body_at(w, index - SOFT_BODY_HIT)->generation : shape_at(w, index)->generation;
    return hash_bytes(hash_word(HASH_START, generation), hit, sizeof *hit);
}

uint64_t cn_hash_answer(const world *w, const query *q, const query_answer *answer) {
    if (q->form == FORM_LIST) {
        return answer->hash_sum;
    }
    return q->form == FORM_FIRST && answer->count > 0 ? hash_hit(w, &answer->first) : answer->count;
}

static void *item_at(const query_answer *list, uint32_t place) {
    return (char *)list->items + place * list->layout->item_size;
}

static hit_rank rank_at(const query_answer *list, uint32_t place) {
    return list->layout->rank(item_at(list, place));
}

static void move_item(const query_answer *list, uint32_t target, uint32_t source) {
    memcpy(item_at(list, target), item_at(list, source), list->layout->item_size);
}

/// Moves a hole at the end of the heap up to where an item of this rank belongs. Returns its place.
static uint32_t raise_hole(const query_answer *list, uint32_t hole, hit_rank rank) {
    for (; hole > 0 && ranks_before(rank_at(list, (hole - 1) / 2), rank); hole = (hole - 1) / 2) {
        move_item(list, hole, (hole - 1) / 2);
    }
    return hole;
}

/// Drops the top of a heap of `size` items, and moves the hole down likewise.
static uint32_t lower_hole(const query_answer *list, uint32_t size, hit_rank rank) {
    uint32_t hole = 0;
    for (uint32_t child = 1; child < size; child = 2 * hole + 1) {
        child += child + 1 < size && ranks_before(rank_at(list, child), rank_at(list, child + 1));
        if (!ranks_before(rank, rank_at(list, child))) {
            break;
        }
        move_item(list, hole, child);
        hole = child;
    }
    return hole;
}

static void add_to_list(const world *w, query_answer *list, const query_hit *hit) {
    if (list->count < list->capacity) {
        list->layout->write(item_at(list, raise_hole(list, list->count, hit->rank)), w, hit);
    } else if (list->capacity > 0 && ranks_before(hit->rank, rank_at(list, 0))) {
        list->layout->write(item_at(list, lower_hole(list, list->capacity, hit->rank)), w, hit);
    }
    list->count++;
    list->hash_sum += hash_hit(w, hit);
}

void cn_finish_list(query_answer *answer) {
    for (uint32_t size = min_u32(answer->count, answer->capacity); size > 1; size--) {
        list_item displaced;
        memcpy(&displaced, item_at(answer, size - 1), answer->layout->item_size);
        move_item(answer, size - 1, 0);
        uint32_t place = lower_hole(answer, size - 1, answer->layout->rank(&displaced));
        memcpy(item_at(answer, place), &displaced, answer->layout->item_size);
    }
}

/// Returns the search's new limit.
static float tell_visitor(const search *s, const query_hit *hit) {
    const query_answer *answer = s->answer;
    cairn_shape_id id = shape_handle(s->w, hit->rank.shape_index);
    if (answer->visit_shape) {
        return answer->visit_shape(id, answer->context) ? s->limit : SEARCH_ENDED;
    }
    float clip = answer->visit_hit(id, hit->point, hit->normal, hit->rank.measure, user_material_id(s->w, hit),
                                   hit->rank.triangle, hit->rank.child, answer->context);
    if (clip == 0.0f) {
        return SEARCH_ENDED;
    }
    return clip > 0.0f ? min_f(clip, s->limit) : s->limit;
}

void cn_report_hit(search *s, const query_hit *hit) {
    query_answer *answer = s->answer;
    switch (s->q->form) {
    case FORM_FIRST:
        if (answer->count == 0 || ranks_before(hit->rank, answer->first.rank)) {
            answer->count = 1;
            answer->first = *hit;
            s->limit = max_f(hit->rank.measure, 0.0f);
        }
        break;
    case FORM_ANY:
        answer->count = 1;
        s->limit = SEARCH_ENDED;
        break;
    case FORM_LIST:
        add_to_list(s->w, answer, hit);
        break;
    case FORM_VISIT:
        s->limit = tell_visitor(s, hit);
        break;
    }
}
