// Which bodies are breakable, and the list of debris from oldest to newest.
//
// No result depends on a record's place in its pool, so saves leave that out.
#pragma once

#include "state/world.h"

#define FOR_EACH_DEBRIS(index, w)                                           \
    for (uint32_t index = (w)->state.core.fracture.oldest; (index) != NONE; \
         (index) = (w)->state.fractures.data[index].newer)

/// Null for a body that is neither breakable nor debris.
const fracture_record *cn_find_fracture(const world *w, uint32_t body_index);

/// Makes room for `extra` more bodies to have records. False when there is no memory.
bool cn_reserve_fractures(world *w, uint32_t extra);

/// Makes a body breakable, or with null not, and forgets any blow.
void cn_set_break_rule(world *w, uint32_t body_index, const break_rule *rule);

/// Marks a breakable body that has no blow yet. The impulse is above zero.
void cn_strike(world *w, uint32_t body_index, float impulse, vec3 local_point);

/// Makes a body that is not debris the newest.
void cn_add_debris(world *w, uint32_t body_index, double expiry);
void cn_keep_debris(world *w, uint32_t body_index);

/// For a body that is being destroyed.
void cn_forget_fracture(world *w, uint32_t body_index);

/// Folds in all of this, which in a world that has none leaves the hash as it is.
uint64_t cn_hash_fractures(const world *w, uint64_t hash);
void cn_validate_fractures(const world *w);
