#include "dynamics/broad_phase.h"

#include "dynamics/awake.h"
#include "dynamics/tree.h"
#include "geometry/measure.h"

#define REQUIRED_MARGIN (0.5f * SPECULATIVE_DISTANCE) // m
#define FAT_MARGIN 0.05f                              // m, at most
#define FAT_MARGIN_SHARE 0.125f                       // of a shape's size, at most
#define PREDICTED_STEPS 2.0f                          // of travel that a fat box allows for
#define PREDICTED_SHARE 0.5f                          // of a shape's size, at most

/// Refitting wears a tree down slowly, so it is rebuilt only once in this many steps of change.
enum { REBUILD_INTERVAL = 16 };

static tree *tree_of(world *w, uint32_t shape_index) {
    bool is_static = body_at(w, shape_at(w, shape_index)->body)->type == CAIRN_BODY_STATIC;
    return &w->state.core.trees[is_static ? TREE_STATIC : TREE_MOVING];
}

bool cn_reserve_proxies(world *w, uint32_t extra) {
    world_state *state = &w->state;
    uint32_t shape_count = pool_live_count(state->shapes) + extra;
    return table_reserve(state->proxies, shape_count) && table_reserve(state->nodes, shape_count) &&
           array_reserve(state->moved_shapes, shape_count);
}

void cn_create_proxy(world *w, uint32_t shape_index) {
    if (shape_index == w->state.proxies.count) {
        table_resize(w->state.proxies, shape_index + 1);
    }
    *table_edit(w->state.proxies, shape_index) = (proxy){.node = NONE, .move_index = NONE};
}

static void list_as_moved(world *w, uint32_t shape_index) {
    const proxy *p = &w->state.proxies.data[shape_index];
    if (p->move_index == NONE) {
        table_edit(w->state.proxies, shape_index)->move_index = w->state.moved_shapes.count;
        array_push(w->state.moved_shapes, (moved_shape){shape_index, p->fat});
    }
}

void cn_mark_moved(world *w, uint32_t shape_index) {
    const proxy *p = &w->state.proxies.data[shape_index];
    if (p->node != NONE) {
        list_as_moved(w, shape_index);
        w->state.moved_shapes.data[p->move_index].searched = EMPTY_BOUNDS;
    }
}

void cn_clear_moved(world *w) {
    for (uint32_t i = 0; i < w->state.moved_shapes.count; i++) {
        table_edit(w->state.proxies, w->state.moved_shapes.data[i].shape)->move_index = NONE;
    }
    w->state.moved_shapes.count = 0;
}

void cn_insert_proxy(world *w, uint32_t shape_index) {
    const shape *s = shape_at(w, shape_index);
    cairn_aabb tight = cn_shape_aabb(w, s, body_transform(w, body_at(w, s->body)));
    table_edit(w->state.proxies, shape_index)->fat = cn_fatten(tight, VEC3_ZERO);
    w->state.core.sensors_are_stale = true;
    cn_tree_insert(&w->state, tree_of(w, shape_index), shape_index);
    cn_mark_moved(w, shape_index);
}

void cn_remove_proxy(world *w, uint32_t shape_index) {
    world_state *state = &w->state;
    uint32_t move_index = state->proxies.data[shape_index].move_index;
    if (move_index != NONE) {
        moved_shape last = state->moved_shapes.data[--state->moved_shapes.count];
        state->moved_shapes.data[move_index] = last;
        table_edit(state->proxies, last.shape)->move_index = move_index;
        table_edit(state->proxies, shape_index)->move_index = NONE;
    }
    disturb_characters(w);
    cn_tree_remove(state, tree_of(w, shape_index), shape_index);
}

void cn_move_proxy(world *w, uint32_t shape_index, bounds fat) {
    list_as_moved(w, shape_index);
    table_edit(w->state.proxies, shape_index)->fat = fat;
    cn_tree_move(&w->state, shape_index);
}

void cn_refit_trees(world *w) {
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        cn_tree_refit(&w->state, &w->state.core.trees[kind]);
    }
}

static bool is_stale(const world *w, const tree *t) {
    return t->root != NONE && (w->state.nodes.data[t->root].flags & NODE_STALE);
}

bool cn_rebuild_grown_trees(world *w) {
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        tree *t = &w->state.core.trees[kind];
        if (!array_reserve(w->scratch.tree_items, t->leaf_count)) {
            return false;
        }
        if (is_stale(w, t) && (t->insertions > t->leaf_count / 4 || cn_tree_height(&w->state, t) > TREE_HEIGHT_LIMIT)) {
            cn_tree_rebuild(&w->state, t, w->scratch.tree_items.data);
        }
    }
    return true;
}

void cn_rebuild_worn_trees(world *w) {
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        tree *t = &w->state.core.trees[kind];
        if (is_stale(w, t) && ++t->stale_steps >= REBUILD_INTERVAL) {
            cn_tree_rebuild(&w->state, t, w->scratch.tree_items.data);
        }
    }
}

FORCE_INLINE cairn_aabb tight_bounds(const world *w, const shape *s, const cairn_transform *transform) {
    cairn_geometry geometry = shape_geometry(w, s);
    bounds local = cn_geometry_bounds(&geometry, transform->q);
    return (cairn_aabb){position_add(transform->p, local.lower), position_add(transform->p, local.upper)};
}

cairn_aabb cn_shape_aabb(const world *w, const shape *s, const cairn_transform *transform) {
    return tight_bounds(w, s, transform);
}

/// Narrowing rounds by at most half an ulp, so first moving outward by a whole one keeps the result outside.
static float narrow_outward(double value, double direction) {
    return (float)(value + direction * fabs(value) * (double)FLT_EPSILON);
}

bounds cn_enclose(cairn_aabb box) {
    return (bounds){
        {narrow_outward(box.lower.x, -1.0), narrow_outward(box.lower.y, -1.0), narrow_outward(box.lower.z, -1.0)},
        {narrow_outward(box.upper.x, 1.0), narrow_outward(box.upper.y, 1.0), narrow_outward(box.upper.z, 1.0)}};
}

bounds cn_fatten(cairn_aabb tight, vec3 displacement) {
    float size = vec3_max_component(position_sub(tight.upper, tight.lower));
    vec3 margin = vec3_splat(REQUIRED_MARGIN + min_f(FAT_MARGIN, FAT_MARGIN_SHARE * size));
    vec3 ahead = vec3_limit(vec3_scale(displacement, PREDICTED_STEPS), vec3_splat(PREDICTED_SHARE * size));
    return cn_enclose((cairn_aabb){position_add(tight.lower, vec3_sub(vec3_min(ahead, VEC3_ZERO), margin)),
                                   position_add(tight.upper, vec3_add(vec3_max(ahead, VEC3_ZERO), margin))});
}

FORCE_INLINE float slack_within(bounds fat, cairn_aabb tight) {
    cairn_aabb outer = bounds_to_aabb(fat);
    vec3 room = vec3_min(position_sub(tight.lower, outer.lower), position_sub(outer.upper, tight.upper));
    return vec3_min_component(room) - REQUIRED_MARGIN;
}

float cn_slack(bounds fat, cairn_aabb tight) {
    return slack_within(fat, tight);
}

bool cn_refresh_boxes(const world *w, uint32_t slot, vec3 displacement) {
    const awake_pose *pose = &w->state.poses.data[slot];
    bool has_moved = false;
    float least_slack = FLT_MAX;
    FOR_EACH_SHAPE (index, w, body_at(w, pose->body)) {
        cairn_aabb tight = tight_bounds(w, shape_at(w, index), &pose->transform);
        bounds fat = w->state.proxies.data[index].fat;
        float slack = slack_within(fat, tight);
        if (slack < 0.0f) {
            fat = cn_fatten(tight, displacement);
            slack = slack_within(fat, tight);
            has_moved = true;
        }
        w->scratch.new_boxes.data[index] = fat;
        least_slack = min_f(least_slack, slack);
    }
    block_of_slot(w, slot)->slack[slot % BLOCK_LANES] = least_slack;
    return has_moved;
}
