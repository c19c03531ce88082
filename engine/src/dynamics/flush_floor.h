// Bodies that meet a seam corner first.
//
// A tilted body, or one that has sunk a little, may touch each tile at an edge, so that no contact gives the plane of
// the floor, and the seam rule has nothing to go by. Then the plane is taken from a tile's face. If the body's points
// on that plane are all over solid floor, they are what one unbroken floor would give, and replace those at the edges.
#pragma once

#include "state/world.h"

/// Replaces an awake body's contacts with the edges of flush tiles, each until the next step. Safe on any worker.
void cn_settle_on_floor(world *w, const body *b);
