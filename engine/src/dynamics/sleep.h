// Putting islands to sleep, and waking them.
#pragma once

#include "state/world.h"

/// s for which every body of an island must rest before it sleeps.
#define TIME_TO_SLEEP 0.5f

/// Wakes the island of a sleeping body. Any other body is left alone.
void cn_wake_body(world *w, uint32_t body_index);

/// Wakes a body and starts its rest time again, for a change that it has yet to react to.
void cn_rouse_body(world *w, uint32_t body_index);

/// Before a shape goes or is teleported, wakes the bodies that were placed asleep beside it and have no contacts yet.
void cn_wake_unpaired_neighbors(world *w, uint32_t shape_index);

void cn_wake_all(world *w);

/// Stops an awake body and all that it touches, and puts them to sleep, unless a kinematic one is moving them.
void cn_force_sleep(world *w, uint32_t body_index);

/// At the end of a step, puts to sleep each island whose bodies all have OUTCOME_SLEEPY, and marks their events.
void cn_sleep_resting_islands(world *w);
