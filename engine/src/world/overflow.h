// Containing a motion that has overflowed.
//
// Within one step the solver carries an overflow through every contact and joint, so the step is taken back for the
// whole island: its bodies keep the poses and the velocities that they began with. Of those that the overflow reached,
// the one that began fastest is taken for its source, and only that one is halted and reported.
#pragma once

#include "state/world.h"

/// Comes straight after the solver, so that no event, blow or breaking joint sees what it takes back.
void cn_contain_overflows(world *w);
