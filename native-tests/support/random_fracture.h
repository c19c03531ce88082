// Valid calls about fracture, chosen at random, and their getters.
#pragma once

#include "support/scene.h"

/// Breaks a body, makes it breakable or not, keeps it, or limits the debris. In place of one that cannot break, it
/// throws a brittle box, if there is room for more bodies.
void make_random_fracture_call(cairn_body_id body, bool has_room, test_random random);

uint64_t hash_fracture_getters(uint64_t hash, cairn_body_id body);
