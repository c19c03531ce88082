// Finding the bodies that bear a heavy load, for refinement.h.
//
// A body's load is the force in one of its contacts or joints, over what the body would weigh on Earth. It counts only
// as far as its island has a body that many times heavier, so a tall stack of equals is no burden. Each level of burden
// is four times the load, which halving the sub-step makes up for.
#pragma once

#include "state/world.h"

/// False when there is no memory.
bool cn_reserve_burdens(world *w);

/// Before the narrow phase's findings are applied, burdens each body that a much heavier one is about to crush. One
/// step on soft springs would sink it so deep that stiff ones would then throw the heavy body off.
void cn_foresee_burdens(world *w);

/// After the solver, brings each awake body's burden up to date for the next step.
void cn_weigh_burdens(world *w, float time_step);
