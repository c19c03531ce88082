// The random calls of 2D worlds.
#pragma once

#include "support/scene.h"

#include <cairn/2d.h>

/// A 2D world whose first body is a ground: a chain along y = 0.
cairn_world_id create_planar_world(float units_per_meter);

/// Makes one valid call. An error is left set.
void make_random_planar_call(cairn_world_id world, test_random random);
