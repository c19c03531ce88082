// What the kernels of contacts and of joints share.
#pragma once

#include "solver/kernels.h"
#include "state/block_lanes.h"

typedef struct body_pair {
    wide_twist a, b;
} body_pair;

FORCE_INLINE void gather_responses(const body_response *responses, const uint32_t slots[LANE_WIDTH],
                                   block_row inverse_mass[3], block_row inverse_inertia[6], uint32_t at) {
    const float *records[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records[lane] = (const float *)&responses[slots[lane]];
    }
    wide4 first = gather_row(records, 0);
    store_vector(inverse_mass, at, wide4_xyz(first));
    store_row(inverse_inertia[0], at, first.w);
    store_quat(inverse_inertia + 1, at, gather_row(records, 4));
    store_row(inverse_inertia[5], at, gather_row(records, 8).x);
}

/// What shortens an impulse of this length to the limit, or 1 if it is within it.
FORCE_INLINE wide scale_to_limit(wide length, wide limit) {
    return wide_min(wide_div(limit, wide_max(length, wide_splat(1e-18f))), wide_splat(1.0f));
}
