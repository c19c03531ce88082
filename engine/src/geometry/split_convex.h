// Cutting a box or a hull by a plane. The arguments are valid.
#pragma once

#include <cairn/split.h>

/// Refuses with no hull made.
cairn_status cn_split_convex(const cairn_geometry *geometry, cairn_plane cut, float tolerance,
                             cairn_convex_split *result);

/// Null when there is no memory.
cairn_cross_section *cn_section_convex(const cairn_geometry *geometry, cairn_plane cut, float tolerance);
