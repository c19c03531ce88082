// The pre-solve callback's say over the awake manifolds.
#pragma once

#include "state/world.h"

/// Asks about each that wants it, in the order of their contacts, and switches off for this step those that it vetoes.
/// The scratch keys have room for every manifold.
void cn_run_pre_solve(world *w);
