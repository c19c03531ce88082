// Cutting a triangle mesh by a plane: its halves, and its cross-section.
#pragma once

#include "geometry/split_rim.h"

#include <cairn/split.h>

/// Each lies in its own arena, with its arrays.
struct cairn_mesh_split {
    arena memory;
    cairn_mesh_half halves[2];
};

struct cairn_cross_section {
    arena memory;
    cairn_polyline *polylines;
    uint32_t polyline_count;
    cairn_plane_side side;
};

static inline cairn_plane_side side_of(bool is_any_behind, bool is_any_ahead) {
    return !is_any_ahead ? CAIRN_SIDE_NEGATIVE : is_any_behind ? CAIRN_SIDE_BOTH : CAIRN_SIDE_POSITIVE;
}

// Each takes valid arguments, and gives null when there is no memory.
cairn_mesh_split *cn_split_mesh(const cairn_split_def *def);
cairn_cross_section *cn_section_mesh(const cairn_split_def *def);
cairn_cross_section *cn_section_from_rim(const rim *r, cairn_plane_side side);
