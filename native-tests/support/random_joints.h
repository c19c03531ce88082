// The calls on joints that random_calls.h makes.
#pragma once

#include "support/scene.h"

/// Makes a joint of any kind between two different bodies, or changes or destroys one that the world has.
cairn_status make_random_joint_call(cairn_body_id a, cairn_body_id b, const char *name, test_random random);
