// The process's live worlds, by id. Safe to use from any thread.
#pragma once

#include "state/world.h"

/// Gives the world an id that no recent world has had. False if CAIRN_MAX_WORLDS are alive.
bool cn_register_world(world *w);
void cn_unregister_world(const world *w);

/// The live world with this id, or null.
world *cn_find_world(uint32_t id);

// The index of the live object with this key, or NONE.
uint32_t cn_find_body(const world *w, cairn_key key);
uint32_t cn_find_shape(const world *w, cairn_key key);
uint32_t cn_find_joint(const world *w, cairn_key key);
