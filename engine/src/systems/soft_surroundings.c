#include "systems/soft_surroundings.h"

#include "base/sort.h"
#include "dynamics/broad_phase.h"
#include "dynamics/pairs.h"
#include "dynamics/tree.h"
#include "state/registry.h"

#define RESTING_MARGIN 0.02f // m
#define MOVING_MARGIN 0.1f   // m, beyond where its fastest particle is heading

typedef struct shape_search {
    const world *w;
    shape filter; ///< only that part of it
    cairn_aabb box;
    float time_step;
    surroundings found;
    uint64_t *shapes; ///< null if they are only counted
    uint32_t count;
} shape_search;

bool cn_is_astir(const world *w, const body *b) {
    const twist *velocity = body_velocity(w, b);
    return is_awake(b) &&
           (b->type == CAIRN_BODY_DYNAMIC || !vec3_is_zero(velocity->linear) || !vec3_is_zero(velocity->angular));
}

static void note_body(const world *w, surroundings *found, const body *b, uint64_t hash) {
    found->hash += hash_bytes(hash_word(hash, b->type), body_transform(w, b), sizeof(cairn_transform));
    found->is_stirred |= cn_is_astir(w, b);
}

static float travel_of(const world *w, const body *b, float time_step) {
    const twist *velocity = body_velocity(w, b);
    return is_awake(b) ? (vec3_length(velocity->linear) + vec3_length(velocity->angular) * b->reach) * time_step : 0.0f;
}

outlook cn_soft_outlook(const world *w, float time_step) {
    outlook ahead = {time_step, 0.0f};
    for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
        ahead.most_travel = max_f(travel_of(w, body_in_slot(w, slot), time_step), ahead.most_travel);
    }
    return ahead;
}

/// The hashes are summed, so the order of the tree does not matter.
static bool consider_shape(void *context, uint32_t index) {
    shape_search *search = context;
    const world *w = search->w;
    const shape *s = shape_at(w, index);
    if ((s->flags & SHAPE_SENSOR) || !cn_filters_agree(s, &search->filter)) {
        return true;
    }
    const body *b = body_at(w, s->body);
    cairn_aabb tight = cn_shape_aabb(w, s, body_transform(w, b));
    vec3 gaps = vec3_max(position_sub(tight.lower, search->box.upper), position_sub(search->box.lower, tight.upper));
    if (vec3_max_component(gaps) > travel_of(w, b, search->time_step)) {
        return true;
    }
    if (search->shapes) {
        search->shapes[search->count] = index;
    }
    search->count++;
    uint64_t hash = hash_word(s->asset != NONE ? w->state.assets.data[s->asset]->hash : HASH_START, s->type);
    hash = hash_bytes(hash, &s->values, sizeof s->values);
    hash = hash_bytes(hash, &s->material.friction, sizeof(float));
    note_body(w, &search->found, b, hash_bytes(hash, &s->material.tangent_velocity, sizeof(vec3)));
    return true;
}

static shape_search search_shapes(const world *w, const soft_body *s, float margin, outlook ahead, uint64_t *shapes) {
    cairn_filter filter = s->def.filter;
    shape_search search = {.w = w,
                           .filter = {.category_bits = filter.category_bits,
                                      .mask_bits = filter.mask_bits,
                                      .group_index = filter.group_index},
                           .box = soft_body_aabb(s, margin),
                           .time_step = ahead.time_step};
    search.shapes = shapes;
    bounds reached = cn_enclose(soft_body_aabb(s, margin + ahead.most_travel));
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        tree_query(&w->state, (tree_kind)kind, reached, consider_shape, &search);
    }
    return search;
}

surroundings cn_survey_soft_body(const world *w, const soft_body *s, outlook ahead) {
    surroundings found = search_shapes(w, s, RESTING_MARGIN, ahead, NULL).found;
    for (uint32_t place = 0; place < s->pin_count; place++) {
        cairn_key key = pin_at(w, s, place)->body;
        uint32_t holder = cn_find_body(w, key);
        if (holder != NONE) {
            note_body(w, &found, body_at(w, holder), key);
        }
    }
    const vec3 fields[2] = {w->state.core.gravity, cn_wind_on(w, &s->def)};
    found.hash = hash_bytes(found.hash, fields, sizeof fields);
    return found;
}

/// How far it may go in a step. A pin that moves takes the rest along.
static float reach_of(const world *w, const soft_body *s, float time_step) {
    float speed = s->top_speed + vec3_length(w->state.core.gravity) * fabsf(s->def.gravity_scale) * time_step;
    float reach = 2.0f * speed * time_step;
    for (uint32_t place = 0; place < s->pin_count; place++) {
        const soft_pin *pin = pin_at(w, s, place);
        if (cn_pin_holds(w, pin)) {
            float jump = vec3_length(vec3_sub(cn_pin_position(w, s, pin), particles_of(w, s)[pin->particle].position));
            float travel = pin->body != 0 ? travel_of(w, body_at(w, cn_find_body(w, pin->body)), time_step) : 0.0f;
            reach = max_f(reach, jump + travel);
        }
    }
    return reach + MOVING_MARGIN;
}

bool cn_list_obstacles(world *w, const soft_body *s, outlook ahead) {
    step_scratch *scratch = &w->scratch;
    uint32_t most = pool_live_count(w->state.shapes);
    if (most == 0) {
        return true;
    }
    if (!array_reserve(scratch->soft_keys, 2 * (uint64_t)most)) {
        return false;
    }
    uint64_t *shapes = scratch->soft_keys.data;
    uint32_t count = search_shapes(w, s, reach_of(w, s, ahead.time_step), ahead, shapes).count;
    if (!array_reserve(scratch->soft_obstacles, (uint64_t)scratch->soft_obstacles.count + count)) {
        return false;
    }
    cn_sort_keys(shapes, shapes + count, count);
    for (uint32_t i = 0; i < count; i++) {
        array_push(scratch->soft_obstacles, (soft_obstacle){.shape = (uint32_t)shapes[i]});
    }
    return true;
}
