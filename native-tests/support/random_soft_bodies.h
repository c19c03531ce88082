// Valid calls on soft bodies, chosen at random, and a hash of what their getters say.
#pragma once

#include "support/scene.h"

/// Makes a small soft body in a body's world, or changes one, perhaps by pinning it to that body.
void make_random_soft_call(cairn_body_id body, test_random random);

uint64_t hash_soft_getters(uint64_t hash, cairn_world_id world);
