// The calls on characters that random_calls.h makes.
#pragma once

#include "support/scene.h"

/// Makes a character, or changes one that the world has.
void make_random_character_call(cairn_world_id world, cairn_position position, const char *name, test_random random);

/// Changes or destroys a character, directly or through what its body and its capsule allow.
void change_character(cairn_character_id character, cairn_position position, test_random random);
