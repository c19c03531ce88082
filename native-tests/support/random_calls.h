// Valid calls on a world, chosen at random.
#pragma once

#include "support/scene.h"

/// Makes one call that changes or steps the world, or casts a ray, and returns its outcome. The choice depends only on
/// the generator and on the world's state, so equal worlds get equal calls.
cairn_status make_random_call(cairn_world_id world, test_random *random);

/// Gives a world a custom filter and a pre-solve callback that refuse a part of what they are asked, by a fixed rule.
void set_choosy_callbacks(cairn_world_id world);

/// Makes `count` calls, all of which must succeed. Returns a hash of the world's hash and events after each.
uint64_t make_random_calls(cairn_world_id world, test_random *random, int count);

/// Folds in the world's hash, its counts of objects and every event of its last step.
uint64_t hash_outcome(uint64_t hash, cairn_world_id world);
