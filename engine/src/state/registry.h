// The process's live worlds, by id. Safe to use from any thread.
#pragma once

#include "state/objects.h"

/// Gives the world an id that no recent world has had. False if CAIRN_MAX_WORLDS are alive.
bool cn_register_world(world *w);
void cn_unregister_world(const world *w);

/// The live world with this id, or null.
world *cn_find_world(uint32_t id);
