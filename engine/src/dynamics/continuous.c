#include "dynamics/continuous.h"

#include "dynamics/broad_phase.h"
#include "dynamics/callbacks.h"
#include "dynamics/impact.h"
#include "dynamics/pairs.h"
#include "dynamics/tree.h"

enum { SLOTS_PER_BATCH = 64 };

static sweep sweep_of(const world *w, uint32_t slot) {
    const awake_pose *pose = &w->state.poses.data[slot];
    cairn_transform end = planned_end(w, slot);
    return cn_make_sweep(&pose->transform, &end, pose->local_center);
}

static sweep sweep_of_body(const world *w, const body *b) {
    return is_awake(b) ? sweep_of(w, b->slot) : cn_make_sweep(&b->transform, &b->transform, b->local_center);
}

/// Whether a bullet that hits this body stops it too. Any other goes on, and the bullet keeps its gap to it.
static bool stops_with_bullet(const world *w, const body *b) {
    return is_awake(b) && b->type == CAIRN_BODY_DYNAMIC && (w->scratch.outcomes.data[b->slot] & OUTCOME_FAST);
}

static bool sweep_against(void *context, uint32_t shape_index) {
    impact_search *search = context;
    const world *w = search->w;
    const shape *other = shape_at(w, shape_index);
    if (cn_may_collide(w, shape_at(w, search->shapes[1]), other)) {
        search->shapes[0] = shape_index;
        search->sweeps[0] = sweep_of_body(w, body_at(w, other->body));
        cn_find_impact(search);
    }
    return true;
}

/// The tree still has the boxes that the step began with, so the bodies that may be far from theirs are tried one by
/// one. Their swept boxes are in `scratch.new_boxes`, and their slots in `scratch.keys`.
static void sweep_against_far_bodies(impact_search *search, bounds box) {
    const world *w = search->w;
    for (uint32_t i = 0; i < w->scratch.keys.count; i++) {
        FOR_EACH_SHAPE (index, w, body_in_slot(w, w->scratch.keys.data[i])) {
            if (bounds_overlap(box, w->scratch.new_boxes.data[index])) {
                sweep_against(search, index);
            }
        }
    }
}

static void find_next_impact(impact_search *search, const body *b, tree_kind against) {
    const world *w = search->w;
    search->first.fraction = 1.0f;
    FOR_EACH_SHAPE (index, w, b) {
        bounds box =
            cn_swept_bounds(w, &search->sweeps[1], shape_at(w, index), against == TREE_MOVING ? FAR_TRAVEL : 0.0f);
        search->shapes[1] = index;
        tree_query(&w->state, against, box, sweep_against, search);
        if (against == TREE_MOVING) {
            sweep_against_far_bodies(search, box);
        }
    }
}

/// The first impact of a body. Only the stepping thread may ask, and passes over those that the callbacks veto.
static impact first_impact(world *w, uint32_t slot, tree_kind against, bool may_ask) {
    const body *b = body_in_slot(w, slot);
    sweep swept = sweep_of(w, slot);
    impact_search search;
    cn_start_impact_search(&search, w, &swept);
    search.supported = against == TREE_STATIC ? b : NULL;
    for (;; search.after = search.first) {
        find_next_impact(&search, b, against);
        const impact *found = &search.first;
        if (found->fraction == 1.0f || !may_ask ||
            (cn_ask_filter(w, found->shapes) && cn_ask_pre_solve(w, found->shapes, found->point, found->normal))) {
            return *found;
        }
    }
}

static bool must_ask(const world *w, const impact *found) {
    return found->fraction < 1.0f && cn_would_ask(w, found->shapes);
}

static uint32_t stop_at(world *w, uint32_t slot, float fraction) {
    if (fraction == 1.0f) {
        return 0;
    }
    sweep swept = sweep_of(w, slot);
    w->scratch.ends.data[slot] = cn_sweep_at(&swept, fraction);
    return OUTCOME_STOPPED_SHORT;
}

static bool note_any_shape(void *has_found, uint32_t shape_index) {
    (void)shape_index;
    *(bool *)has_found = true;
    return false;
}

/// Whether a static shape is within a body's reach of the path of its centre. Most fast bodies are falling in the open.
static bool passes_near_statics(const world *w, const body *b) {
    cairn_position center = body_center(w, b);
    vec3 travel = w->scratch.motions.data[b->slot].linear;
    vec3 reach = vec3_splat(b->reach + SPECULATIVE_DISTANCE + slack_tolerance(b));
    cairn_aabb path = {position_add(center, vec3_sub(vec3_min(travel, VEC3_ZERO), reach)),
                       position_add(center, vec3_add(vec3_max(travel, VEC3_ZERO), reach))};
    bool has_found = false;
    tree_query(&w->state, TREE_STATIC, cn_enclose(path), note_any_shape, &has_found);
    return has_found;
}

uint32_t cn_sweep_against_statics(world *w, uint32_t slot) {
    const body *b = body_in_slot(w, slot);
    if (b->type != CAIRN_BODY_DYNAMIC) {
        return 0;
    }
    impact found = passes_near_statics(w, b) ? first_impact(w, slot, TREE_STATIC, false) : (impact){.fraction = 1.0f};
    uint32_t outcome = must_ask(w, &found) ? OUTCOME_MUST_ASK : stop_at(w, slot, found.fraction);
    return with_flag(outcome, OUTCOME_BULLET, b->flags & BODY_BULLET);
}

static void list_far_bodies(world *w) {
    for (uint32_t slot = 1; slot < w->state.core.slot_count; slot++) {
        w->scratch.bullet_stops.data[slot] = (bullet_stop){1.0f, STILL_SLOT, VEC3_ZERO};
        if (w->scratch.outcomes.data[slot] & OUTCOME_FAR) {
            array_push(w->scratch.keys, slot);
            sweep swept = sweep_of(w, slot);
            FOR_EACH_SHAPE (index, w, body_in_slot(w, slot)) {
                w->scratch.new_boxes.data[index] = cn_swept_bounds(w, &swept, shape_at(w, index), 0.0f);
            }
        }
    }
}

/// How far the surface that was hit moves along its normal in the rest of the step.
static vec3 carry_after(const impact *found, const sweep *other) {
    cairn_transform then = cn_sweep_at(other, found->fraction);
    vec3 arm = position_sub(found->point, transform_apply(&then, other->local_center));
    vec3 travel = vec3_add(other->translation, vec3_cross(other->spin, arm));
    return vec3_scale(found->normal, vec3_dot(found->normal, travel) * (1.0f - found->fraction));
}

/// The fraction is negative if it was not allowed to ask, and had to.
static bullet_stop find_bullet_stop(world *w, uint32_t slot, bool may_ask) {
    impact found = first_impact(w, slot, TREE_MOVING, may_ask);
    if (found.fraction == 1.0f || (!may_ask && must_ask(w, &found))) {
        return (bullet_stop){found.fraction == 1.0f ? 1.0f : -1.0f, STILL_SLOT, VEC3_ZERO};
    }
    const body *other = body_at(w, shape_at(w, found.shapes[0])->body);
    if (stops_with_bullet(w, other)) {
        return (bullet_stop){found.fraction, other->slot, VEC3_ZERO};
    }
    sweep other_sweep = sweep_of_body(w, other);
    found.normal.z = is_planar(w) ? 0.0f : found.normal.z; // of which rounding may leave a trace
    return (bullet_stop){found.fraction, STILL_SLOT, carry_after(&found, &other_sweep)};
}

static void find_bullet_stops(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    world *w = context;
    for (uint32_t slot = max_u32(begin, 1); slot < end; slot++) {
        if (w->scratch.outcomes.data[slot] & OUTCOME_BULLET) {
            w->scratch.bullet_stops.data[slot] = find_bullet_stop(w, slot, false);
        }
    }
}

static void sweep_bullets(world *w) {
    uint32_t slot_count = w->state.core.slot_count;
    bullet_stop *stops = w->scratch.bullet_stops.data;
    list_far_bodies(w);
    cn_parallel_for(w->crew, slot_count, SLOTS_PER_BATCH, find_bullet_stops, w);
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        stops[slot] = stops[slot].fraction < 0.0f ? find_bullet_stop(w, slot, true) : stops[slot];
    }
    w->scratch.keys.count = 0;

    for (uint32_t slot = 1; slot < slot_count; slot++) {
        if (stops[slot].other_slot != STILL_SLOT) {
            bullet_stop *other = &stops[stops[slot].other_slot];
            other->carry = stops[slot].fraction < other->fraction ? VEC3_ZERO : other->carry;
            other->fraction = min_f(other->fraction, stops[slot].fraction);
        }
    }
    for (uint32_t slot = 1; slot < slot_count; slot++) {
        w->scratch.outcomes.data[slot] |= (uint16_t)stop_at(w, slot, stops[slot].fraction);
        if (!vec3_is_zero(stops[slot].carry)) {
            w->scratch.ends.data[slot].p = position_add(w->scratch.ends.data[slot].p, stops[slot].carry);
        }
    }
}

void cn_finish_sweeps(world *w, uint32_t outcomes) {
    for (uint32_t slot = 1; slot < w->state.core.slot_count && (outcomes & OUTCOME_MUST_ASK); slot++) {
        if (w->scratch.outcomes.data[slot] & OUTCOME_MUST_ASK) {
            float fraction = first_impact(w, slot, TREE_STATIC, true).fraction;
            w->scratch.outcomes.data[slot] |= (uint16_t)stop_at(w, slot, fraction);
        }
    }
    if (outcomes & OUTCOME_BULLET) {
        sweep_bullets(w);
    }
}
