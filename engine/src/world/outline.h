// Drawing geometry as lines and primitives, for a renderer that has no drawable for it.
#pragma once

#include "math/vector.h"

#include <cairn/draw.h>

void cn_draw_geometry(const cairn_debug_draw *draw, const cairn_geometry *geometry, const cairn_transform *transform,
                      uint32_t color);

/// The outline alone, with a spoke to show how a circle has turned.
void cn_draw_flat_geometry(const cairn_debug_draw *draw, const cairn_geometry *geometry,
                           const cairn_transform *transform, uint32_t color);

static inline void draw_segment(const cairn_debug_draw *draw, cairn_position from, cairn_position to, uint32_t color) {
    if (draw->draw_segment) {
        draw->draw_segment(from, to, color, draw->context);
    }
}
