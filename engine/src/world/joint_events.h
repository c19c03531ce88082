// What a step does about its joints once they have been solved.
#pragma once

#include "state/world.h"

/// False when there is no memory.
bool cn_reserve_joint_events(world *w);

/// Reports the joints that passed a threshold, in index order, and breaks those that are breakable. Keeps awake the
/// bodies that a motor is driving.
void cn_review_joints(world *w);
