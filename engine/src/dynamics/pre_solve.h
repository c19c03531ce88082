// The pre-solve callback's say over the awake manifolds.
#pragma once

#include "state/world.h"

/// Asks about each that wants it, in the order of their contacts, and switches off for this step those that it vetoes.
/// False when there is no memory.
bool cn_run_pre_solve(world *w);
