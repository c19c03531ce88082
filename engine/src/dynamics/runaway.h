// Runaways: what a step halts because it cannot go on. Whichever stage finds one reports it here.
#pragma once

#include "state/world.h"

/// False for NaN too.
static inline bool is_within_world(cairn_position p) {
    return fabs(p.x) <= CAIRN_MAX_COORDINATE && fabs(p.y) <= CAIRN_MAX_COORDINATE && fabs(p.z) <= CAIRN_MAX_COORDINATE;
}

/// Makes room to report every body and soft body once. False when there is no memory.
bool cn_reserve_runaway_events(world *w);

// These two are for the stepping thread.
void cn_report_runaway_body(world *w, uint32_t body_index, cairn_runaway_cause cause);
void cn_report_runaway_soft_body(world *w, cairn_soft_body_id id, cairn_runaway_cause cause);

/// Logs one line for all of a step's runaways, if it had any.
void cn_log_runaways(const world *w);
