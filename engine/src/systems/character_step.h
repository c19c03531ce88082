// Characters' part in a step. They move last, among bodies that are where they will stay, so none ends a step in one.
#pragma once

#include "state/world.h"

/// False when there is no memory.
bool cn_reserve_character_turns(world *w);

/// Before the solver: notes where each stands, puts its weight there, and switches off the contacts that it gives way
/// to.
void cn_begin_character_turns(world *w, float time_step);

/// After the bodies have moved, and before sensors and sleep. Bodies that it wakes get events and outcomes, as if they
/// had been awake from the start.
void cn_move_characters(world *w, float time_step);
