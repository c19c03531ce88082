// All that the public getters say about a world.
#pragma once

#include "support/scene.h"

/// A hash of the bits of every answer, with keys in place of handles. It leaves out only how the world runs, its last
/// step's events, and the counters of the engine's own caches.
uint64_t hash_getters(cairn_world_id world);
