// The life of a joint. Arguments have been validated.
//
// A joint acts while both its bodies are enabled and one is dynamic. It then has a colour, which no other joint on a
// dynamic one of them has, and it holds them in one island. While they are awake, so is it.
#pragma once

#include "state/world.h"

/// Makes room for more joints, but not for their names. False when there is no memory.
bool cn_reserve_joints(world *w, uint32_t extra);

/// Takes all of a definition but its header and its bodies.
cairn_status cn_create_joint(world *w, cairn_joint_type type, const uint32_t bodies[2], const any_joint_def *def,
                             uint32_t *index);
void cn_destroy_joint(world *w, uint32_t index, bool wakes_bodies);

/// Takes all of a definition but its header, its bodies, its name and its user data. Its padding is zero.
void cn_configure_joint(world *w, uint32_t index, const any_joint_def *def);

/// Refuses a joint of another kind, naming both.
cairn_status cn_check_joint_type(const joint *j, cairn_joint_type type);

void cn_rouse_joint(world *w, uint32_t index);

/// Makes an idle joint act, which it can, and wakes nothing: its bodies are both awake or both not, unless one is
/// static. `color` is one that they have free, UNCOLORED_JOINT, or NONE to have one chosen.
void cn_engage_joint(world *w, uint32_t index, uint32_t color);

// For each joint of a body that has just entered the simulation, or is about to leave it. Both wake its other body.
void cn_start_joints(world *w, uint32_t body_index);
void cn_stop_joints(world *w, uint32_t body_index);

/// After a body has taken, changed or given up its slot, wakes or rests its joints and updates their copy of it.
void cn_rehome_joints(world *w, uint32_t body_index);

/// Whether some joint keeps two bodies from colliding.
bool cn_joint_forbids_contact(const world *w, uint32_t body_a, uint32_t body_b);

static inline bool can_act(const world *w, const joint *j) {
    const body *a = body_at(w, j->bodies[0]);
    const body *b = body_at(w, j->bodies[1]);
    return j->type != CAIRN_JOINT_FILTER && (a->flags & b->flags & BODY_ENABLED) &&
           (a->type == CAIRN_BODY_DYNAMIC || b->type == CAIRN_BODY_DYNAMIC);
}

static inline uint64_t free_joint_colors(const world *w, const joint *j) {
    return ~(body_at(w, j->bodies[0])->joint_colors | body_at(w, j->bodies[1])->joint_colors);
}

static inline bool is_acting(const joint *j) {
    return j->color != IDLE_JOINT;
}

/// Null unless it is awake.
static inline awake_joint *find_awake_joint(const world *w, const joint *j) {
    return j->place != NONE ? &w->state.awake_joints.data[j->place] : NULL;
}

static inline const joint_memory *memory_of(const world *w, const joint *j) {
    return j->place != NONE ? &find_awake_joint(w, j)->memory : &j->memory;
}
