// What the kernels of contacts and of joints share: reading the two bodies, and changing their velocities.
#pragma once

#include "solver/kernels.h"
#include "state/block_lanes.h"

/// How bodies answer an impulse, along the world's axes.
typedef struct wide_response {
    wide3 inverse_mass;
    wide_symmetric inverse_inertia;
} wide_response;

FORCE_INLINE wide_response gather_responses(lane_records stances) {
    wide xx = gather_row(stances, offsetof(body_stance, displacement)).w;
    wide4 middle = gather_row(stances, offsetof(body_stance, yy));
    wide4 last = gather_row(stances, offsetof(body_stance, inverse_mass));
    return (wide_response){wide4_xyz(last), {xx, middle.x, middle.y, middle.z, middle.w, last.w}};
}

/// The velocities, or the small displacements, of two bodies, as far as anything between them can tell.
typedef struct pair_twist {
    wide3 linear; ///< of B's centre, less A's
    wide3 angular[2];
} pair_twist;

/// B's row less A's. Subtracting the rows as they lie saves transposing one of them.
FORCE_INLINE wide3 gather_difference(lane_records a, lane_records b, size_t offset) {
    return wide4_xyz(wide_transpose(wide4_sub(load_record_rows(b, offset), load_record_rows(a, offset))));
}

FORCE_INLINE pair_twist gather_pair(const twist *twists, const uint32_t *slots_a, const uint32_t *slots_b) {
    lane_records a = RECORDS_AT(twists, slots_a);
    lane_records b = RECORDS_AT(twists, slots_b);
    return (pair_twist){gather_difference(a, b, LINEAR_ROW),
                        {wide4_xyz(gather_row(a, ANGULAR_ROW)), wide4_xyz(gather_row(b, ANGULAR_ROW))}};
}

/// The speed of B's point against A's, given the arm from each centre to its point.
FORCE_INLINE wide3 speed_between(pair_twist pair, wide3 arm_a, wide3 arm_b) {
    return wide3_sub(wide3_add(pair.linear, wide3_cross(pair.angular[1], arm_b)), wide3_cross(pair.angular[0], arm_a));
}

FORCE_INLINE void change_row(lane_records twists, size_t offset, int side, wide3 change) {
    wide4 rows = wide_transpose(wide4_from(change, wide_zero()));
    wide4 before = load_record_rows(twists, offset);
    store_record_rows(twists, offset, side == 0 ? wide4_sub(before, rows) : wide4_add(before, rows));
}

/// Adds a change to B's velocities, or takes it from A's, in the lanes whose bits are set. The velocities are read
/// again here, which is cheaper than the registers that would hold them through a kernel.
FORCE_INLINE void change_velocities(solver *s, int side, const uint32_t *slots, uint32_t lanes, wide_twist change) {
    twist discarded;
    lane_records twists = RECORDS_AT(s->velocities, slots);
    if (lanes != PART_LANES) {
        discarded = (twist){0};
        for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
            twists.of[lane] = lanes >> lane & 1 ? twists.of[lane] : (float *)&discarded;
        }
    }
    change_row(twists, LINEAR_ROW, side, change.linear);
    change_row(twists, ANGULAR_ROW, side, change.angular);
}

/// Stands for a length of zero, which cannot be divided by.
#define LEAST_IMPULSE 1e-18f

/// What shortens an impulse of this length to the limit, or 1 if it is within it.
FORCE_INLINE wide scale_to_limit(wide length, wide limit) {
    return wide_min(wide_div(limit, wide_max(length, wide_splat(LEAST_IMPULSE))), wide_splat(1.0f));
}
