// Manifolds between posed shapes, and their points from one frame to the next. cairn/tracked_manifold.h has the
// contracts.
#pragma once

#include "collision/pair_search.h"

#include <cairn/tracked_manifold.h>

typedef struct manifold_span {
    cairn_tracked_manifold *items;
    uint32_t count;
} manifold_span;

/// Fills as much of `room` as it can, and returns how many there are in all.
uint32_t cn_find_manifolds(const posed_geometry shapes[2], float margin, manifold_span room);

uint32_t cn_match_manifolds(manifold_span current, const cairn_tracked_manifold *previous, uint32_t previous_count,
                            bool needs_same_feature, float max_distance);

bool cn_carry_manifolds(manifold_span manifolds, const cairn_transform poses[2], float max_distance, float max_angle);
