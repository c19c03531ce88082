// The calls on water and wind that random_calls.h makes, and their getters.
#pragma once

#include "support/scene.h"

cairn_status make_random_fluid_call(cairn_world_id world, test_random random);

/// A hash of the world's water and wind.
uint64_t hash_fluids(cairn_world_id world);
