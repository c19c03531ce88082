// What must be true of any world, however it came about.
#pragma once

#include "fuzz/target.h"

/// It passes the validator, and every pose, velocity and particle is finite.
void check_world(cairn_world_id world);

/// Steps once. Only a limit may refuse that.
void check_step(cairn_world_id world);

/// It saves, and the save loads as a world that saves as the same bytes and, with no callbacks, steps as it does.
void check_save_round_trip(cairn_world_id world);

/// All of those, with every getter, every kind of query and debug drawing. It leaves no error.
void exercise_world(cairn_world_id world);
