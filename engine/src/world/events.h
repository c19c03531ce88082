// Filling the arrays of events that a step leaves behind.
#pragma once

#include "state/world.h"

void cn_clear_events(world *w);

/// Reports the touches that have ended since the last report.
void cn_deliver_end_events(world *w);

/// Makes room for a hit on every contact, if anything wants hits. False when there is no memory.
bool cn_reserve_hit_events(world *w);

/// Reports the hits that the solver marked, before the bodies are moved.
void cn_collect_hit_events(world *w);
