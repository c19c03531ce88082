// The narrow phase: collides the pairs whose last result no longer holds, and skips all others.
//
// Each pair has a budget of relative travel. An awake manifold is carried forward by the solver, linearly, until its
// net drift and turning pass its budget. A watched pair's budget is its gap, which every step's travel wears down.
#pragma once

#include "state/world.h"

/// Updates, in parallel, the pairs that stay as they are, and lists those whose touching has changed. The first errand
/// runs beside the manifolds, and may add watched pairs; the second runs beside those.
cairn_status cn_collide_pairs(world *w, errand first, errand second);

/// Charges the step's motions to the watched pairs.
void cn_age_watched_pairs(world *w, errand chore);
