// The planes that a character has run into in one stride, and the nearest place that keeps to all of them.
#pragma once

#include "systems/character_survey.h"

enum { FENCE_CAPACITY = 8 };

/// Each plane allows the points with dot(normal, point) >= offset.
typedef struct fence {
    uint32_t count;
    plane planes[FENCE_CAPACITY];
    part_label labels[FENCE_CAPACITY];
} fence;

/// A plane replaces an earlier one of the same part, which was a worse guess at a curved surface. False when full.
bool cn_extend_fence(fence *f, part_label label, plane limit);

/// Finds the allowed point that is nearest to `goal`, exactly however acute the corner. False if there is none.
bool cn_solve_fence(const fence *f, vec3 goal, vec3 *nearest);
