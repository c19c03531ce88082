#include "dynamics/speculation.h"

#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/contact.h"

static void cover_travel(world *w, const body *b, vec3 translation, float arc) {
    vec3 behind = vec3_sub(vec3_min(translation, VEC3_ZERO), vec3_splat(arc));
    vec3 ahead = vec3_add(vec3_max(translation, VEC3_ZERO), vec3_splat(arc));
    FOR_EACH_SHAPE (index, w, b) {
        cairn_aabb tight = cn_shape_aabb(w, shape_at(w, index), body_transform(w, b));
        cairn_aabb travelled = {position_add(tight.lower, behind), position_add(tight.upper, ahead)};
        if (cn_slack(w->state.proxies.data[index].fat, travelled) < 0.0f) {
            cn_move_proxy(w, index, cn_fatten(travelled, VEC3_ZERO));
        }
    }
}

/// Returns how far an awake body's contacts are to reach out.
static float look_ahead_of(world *w, uint32_t slot, float time_step) {
    const world_core *core = &w->state.core;
    uint32_t index = w->state.poses.data[slot].body;
    const body *b = body_at(w, index);
    bool is_covered = (core->flags & WORLD_TRAVEL_SPECULATION) ||
                      (b->type == CAIRN_BODY_KINEMATIC && (core->flags & WORLD_KINEMATIC_SPECULATION));
    if (!is_covered && !(b->flags & BODY_STOPPED_SHORT)) {
        return 0.0f;
    }
    twist velocity = w->state.velocities.data[slot];
    float speed = vec3_length(velocity.linear);
    float duration = speed > core->maximum_linear_speed ? time_step * core->maximum_linear_speed / speed : time_step;
    float arc = min_f(time_step * vec3_length(velocity.angular), 2.0f) * b->core_reach;
    float travel = duration * speed + arc;
    if (!is_covered) {
        // It was stopped short, is about to pivot on whichever end struck, and needs a contact at the other before
        // that gets there.
        travel = min_f(travel, 2.0f * b->core_reach);
        duration = arc = 0.0f;
    }
    if (!(travel > LINEAR_SLOP)) {
        return 0.0f;
    }
    cover_travel(w, b, vec3_scale(velocity.linear, duration), arc);
    cn_sync_slot(w, index);
    if (!core->is_step_begun) {
        cn_expire_contacts(w, index); // only once, since colliding a pair twice gives other bits
    }
    return travel;
}

bool cn_look_ahead(world *w, float time_step) {
    const world_core *core = &w->state.core;
    w->scratch.lookaheads.count = 0;
    if (!(core->flags & (WORLD_KINEMATIC_SPECULATION | WORLD_TRAVEL_SPECULATION)) && !core->has_stopped_bodies) {
        return true;
    }
    if (!array_reserve(w->scratch.lookaheads, core->movable_count + 1)) {
        return false;
    }
    for (uint32_t slot = STILL_SLOT; slot < core->slot_count; slot++) {
        float distance = slot == STILL_SLOT ? 0.0f : look_ahead_of(w, slot, time_step);
        array_push(w->scratch.lookaheads, distance);
    }
    cn_refit_trees(w);
    return true;
}
