// Welding: joining the vertices that are within a tolerance of each other.
#pragma once

#include "math/vector.h"

/// Keeps each vertex that has no earlier kept one within `tolerance`, and joins any other to the earliest that is.
/// `kept` and `places` have room for `count`, and `places` gets where in `kept` each vertex went.
/// Returns how many were kept, or 0 when there is no memory.
uint32_t cn_weld_vertices(const vec3 *vertices, uint32_t count, float tolerance, vec3 *kept, uint32_t *places);
