// Poses part of the way through a step, for drawing.
//
// A span holds both ends of a body's move, and counts only while the body is still at the far one. So no call that
// moves a body, and no restore, needs to know that spans exist.
#pragma once

#include "state/world.h"

/// Before and after a step. Without the memory for them, bodies are drawn where they are.
void cn_open_spans(world *w);
void cn_close_spans(world *w);

cairn_transform cn_interpolated_transform(const world *w, uint32_t body_index);
