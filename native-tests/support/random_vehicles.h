// The calls on vehicles that random_calls.h makes.
#pragma once

#include "support/scene.h"

/// Makes a vehicle, on `body` or a chassis of its own, or drives, changes or destroys one that the world has.
void make_random_vehicle_call(cairn_world_id world, cairn_body_id body, test_random random);
