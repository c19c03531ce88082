// Filling the arrays of events that a step leaves behind.
#pragma once

#include "state/world.h"

void cn_clear_events(world *w);

/// Reports the touches that have ended since the last report.
void cn_deliver_end_events(world *w);

/// Makes room for a hit and a persist event on every contact, as far as anything wants them, and for a key for each.
/// False when there is no memory.
bool cn_reserve_contact_events(world *w);

// These come after the solver, for its impulses, and before the bodies are moved.
void cn_collect_begin_events(world *w);
void cn_collect_persist_events(world *w);
void cn_collect_hit_events(world *w);
