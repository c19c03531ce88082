// Continuous collision: stopping a fast body at the first thing in its way. It keeps its velocity, so that the next
// step's contact can do the rest.
//
// All of this comes before any pose changes. It shortens `scratch.ends`, and adds to `scratch.outcomes`.
#pragma once

#include "state/world.h"

/// m. A body that travels farther in a step is marked OUTCOME_FAR.
#define FAR_TRAVEL 0.25f

/// Sweeps a fast body against the static shapes. Safe on any worker. Returns the outcomes that this adds.
uint32_t cn_sweep_against_statics(world *w, uint32_t slot);

/// Given all the outcomes so far, settles the sweeps that callbacks have a say in, and then sweeps the bullets against
/// the moving bodies.
void cn_finish_sweeps(world *w, uint32_t outcomes);
