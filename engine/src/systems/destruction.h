// What a step does about breakable bodies and debris.
//
// Breaking needs memory, and a step does all that can fail before it moves anything. So the step of a blow only marks
// the body, and the next begins by breaking it. The pieces meet the projectile in that step either way.
#pragma once

#include "state/world.h"

static inline bool is_destruction_due(const world *w) {
    const fracture_core *core = &w->state.core.fracture;
    bool has_expired = core->debris_count > 0 && core->next_expiry <= core->clock;
    return core->struck_count > 0 || has_expired || core->debris_count > (uint32_t)core->debris_limit;
}

/// Breaks the bodies that were struck, and removes the debris that is due. It may be refused, half done, for want of
/// memory.
cairn_status cn_break_and_clear(world *w);

/// False when there is no memory.
bool cn_reserve_blows(world *w);

/// After the solver: marks the bodies whose hits pass their thresholds, and undoes the excess.
void cn_find_blows(world *w);

static inline void age_debris(world *w, float time_step) {
    fracture_core *core = &w->state.core.fracture;
    core->clock += core->debris_count > 0 ? (double)time_step : 0.0;
}
