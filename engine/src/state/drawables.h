// The renderer's own object for each shape. These are not state: they follow the shapes, whatever a restore does.
#pragma once

#include "state/world.h"

/// Makes room for a drawable for every shape. False when there is no memory.
bool cn_reserve_drawables(world *w);

/// The shape's drawable, made on first use, or null. The world is locked.
void *cn_drawable(world *w, uint32_t shape_index);

void cn_release_drawable(world *w, uint32_t shape_index);

/// Releases the drawables of shapes that no longer exist.
void cn_release_orphaned_drawables(world *w);
