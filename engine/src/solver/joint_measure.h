// Measuring the six rows of a block of joints: where each is, which way it pushes, and how it moves the others.
#pragma once

#include "math/wide_angles.h"
#include "solver/joint_part.h"

/// m^2. Gears whose axles are closer than the root of this share one.
#define SAME_AXLE 1e-6f

FORCE_INLINE bool any_lane_has(const joint_work *work, uint32_t features) {
    return (work->features & features) != 0;
}

FORCE_INLINE wide3 unit_axis(uint32_t axis) {
    return wide3_splat((vec3){axis == 0, axis == 1, axis == 2});
}

FORCE_INLINE void place_limit(joint_work *work, uint32_t limit, wide position, wide3 direction) {
    if (any_lane_has(work, FEATURE_LIMIT << limit)) {
        work->limits[limit].position = position;
        work->limits[limit].direction = direction;
    }
}

/// From frame A to the point nearest frame B that the linear rows' locks and hard limits allow.
FORCE_INLINE wide3 allowed_offset(const joint_work *work, wide3 gap, const wide3 basis[3]) {
    wide offsets[3];
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        offsets[row] =
            wide_select(wide_is_positive(work->rows.is_locked[row]), wide_zero(), wide3_dot(basis[row], gap));
        if (any_lane_has(work, FEATURE_LIMIT << row)) {
            wide within = wide_min(wide_max(offsets[row], work->limits[row].lower), work->limits[row].upper);
            offsets[row] = wide_select(wide_is_positive(work->limits[row].stiffness), offsets[row], within);
        }
    }
    return wide3_combine(basis, (wide3){offsets[0], offsets[1], offsets[2]});
}

/// m. A shorter line between two frames has no direction.
#define LEAST_LINE_LENGTH 1e-9f

/// A linear row pushes B at its frame's origin, and A where that origin ought to be, as frame A's axes carry it round.
/// An error is no part of A's lever: a long one would have the joint close by spinning A, which only opens it again.
FORCE_INLINE void measure_linear_rows(joint_work *work, wide3 gap, const wide3 basis[3]) {
    wide_mask is_pinned = wide_is_positive(work->rows.is_pinned);
    wide3 arm_a = wide3_select(wide_is_positive(work->rows.is_line), work->ends.arms[0],
                               wide3_add(work->ends.arms[0], allowed_offset(work, gap, basis)));
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        wide3 axis = wide3_select(is_pinned, unit_axis(row), basis[row]);
        wide position = wide3_dot(axis, gap);
        if (row == 0) {
            wide_mask is_line = wide_is_positive(work->rows.is_line);
            wide length = wide3_length(gap);
            wide_mask has_direction = mask_and(is_line, wide_greater(length, wide_splat(LEAST_LINE_LENGTH)));
            axis = wide3_select(has_direction, wide3_scale(gap, wide_inverse_or_zero(length)), axis);
            position = wide_select(is_line, wide_sub(length, work->rows.line_length), position);
        }
        work->linear_axes[row] = axis;
        work->levers[0][row] = wide3_cross(arm_a, axis);
        work->levers[1][row] = wide3_cross(work->ends.arms[1], axis);
        work->positions[row] = position;
        place_limit(work, row, position, unit_axis(row));
    }
    if (any_lane_has(work, FEATURE_LIMIT << DISTANCE_LIMIT)) {
        wide3 offset = wide3_mul(three_from(work->positions), three_from(work->rows.distance_axes));
        wide distance = wide3_length(offset);
        place_limit(work, DISTANCE_LIMIT, distance, wide3_scale(offset, wide_inverse_or_zero(distance)));
    }
}

/// Counts the twist's turns, and returns the whole angle. Between steps, a body may have been teleported.
FORCE_INLINE wide follow_twist(joint_work *work, wide angle, bool is_new_step) {
    wide_mask counts = wide_is_positive(work->rows.counts_turns);
    wide before = wide_select(counts, work->memory.twist, work->rows.twist_center);
    wide turns = wide_count_turns(work->memory.turns, before, angle);
    if (is_new_step && any_lane_has(work, FEATURE_LIMIT << TWIST_ROW)) {
        wide landed =
            wide_land_in_range(turns, before, angle, work->limits[TWIST_ROW].lower, work->limits[TWIST_ROW].upper);
        turns = wide_select(counts, landed, turns);
    }
    work->memory.turns = wide_select(counts, turns, wide_zero());
    work->memory.twist = wide_select(counts, angle, wide_zero());
    return wide_add_product(angle, turns, wide_splat(2.0f * CAIRN_PI));
}

/// Limits are always on swing and twist. Where the rows are plain turns, each limit is a mixture of them.
FORCE_INLINE void measure_angular_rows(joint_work *work, wide4 rotation_a, wide4 rotation_b, bool is_new_step) {
    wide4 relative = wide_quat_mul(wide_quat_conjugate(rotation_a), rotation_b);
    wide3 basis[3];
    wide_quat_axes(rotation_a, basis);
    wide_mask is_plain = wide_is_positive(work->rows.is_plain_turn);
    wide3 positions = wide3_splat(VEC3_ZERO);
    wide3 axes[3] = {basis[0], basis[1], basis[2]};
    if (any_lane_has(work, FEATURE_SWING_TWIST)) {
        swing_twist turn = wide_swing_twist(relative);
        positions = (wide3){turn.angles.x, turn.angles.y, follow_twist(work, turn.angles.z, is_new_step)};
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            axes[i] = wide3_select(is_plain, basis[i], wide3_combine(basis, turn.rates[i]));
            place_limit(work, ANGULAR_ROWS + i, component(positions, i),
                        wide3_select(is_plain, turn.rates[i], unit_axis(i)));
        }
        if (any_lane_has(work, FEATURE_CONE)) {
            wide3 normal;
            wide excess = wide_cone_excess(&turn, work->rows.cone_angles[0], work->rows.cone_angles[1], &normal);
            wide3 plain = wide3_add_scaled(wide3_scale(turn.rates[0], normal.x), turn.rates[1], normal.y);
            wide3 locked = wide3_mul(normal, three_from(work->rows.is_locked + ANGULAR_ROWS));
            place_limit(work, CONE_LIMIT, excess, wide3_select(is_plain, plain, wide3_sub(normal, locked)));
        }
    }
    if (any_lane_has(work, FEATURE_PLAIN_TURN)) {
        wide4 rest = wide_quat_conjugate(wide4_from(three_from(work->rows.rest_rotation), work->rows.rest_rotation[3]));
        positions = wide3_select(is_plain, wide_rotation_vector(wide_quat_mul(relative, rest)), positions);
    }
    set_three(work->positions + ANGULAR_ROWS, positions);
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        work->angular_axes[i] = axes[i];
    }
}

/// The speed, or the small displacement, of a linear row.
FORCE_INLINE wide along_linear_row(const joint_work *work, uint32_t row, pair_twist pair) {
    wide at_b =
        wide_add(wide3_dot(work->linear_axes[row], pair.linear), wide3_dot(work->levers[1][row], pair.angular[1]));
    return wide_sub(at_b, wide3_dot(work->levers[0][row], pair.angular[0]));
}

/// A gear's angle from the line between the two origins changes at `turning . spin - orbit . (that line's velocity)`.
typedef struct gear_rates {
    wide3 orbit, turning;
} gear_rates;

FORCE_INLINE gear_rates rates_about(wide3 axle, wide3 gap) {
    wide3 across = wide3_cross(axle, gap);
    wide distance_squared = wide3_dot(across, across);
    wide_mask is_apart = wide_greater(distance_squared, wide_splat(SAME_AXLE));
    wide3 orbit = wide3_scale(across, wide_select(is_apart, wide_inverse_or_zero(distance_squared), wide_zero()));
    return (gear_rates){orbit, wide3_select(is_apart, wide3_cross(gap, orbit), axle)};
}

FORCE_INLINE void select_into(wide3 *target, wide_mask mask, wide3 v) {
    *target = wide3_select(mask, v, *target);
}

/// How the bodies have moved since this was last asked.
FORCE_INLINE pair_twist take_gear_motion(const solver *s, joint_work *work) {
    pair_twist before = work->gear_motions;
    pair_twist now = work->gear_motions = gather_ends(&work->ends, s->motions);
    return (pair_twist){wide3_sub(now.linear, before.linear),
                        {wide3_sub(now.angular[0], before.angular[0]), wide3_sub(now.angular[1], before.angular[1])}};
}

/// Half of a motion counts along the row as it was and half as it is, or gears on a turning carrier would drift.
FORCE_INLINE wide slip_after_half_of(const joint_work *work, const pair_twist *moved) {
    return wide_add_product(work->memory.gear_slip, along_linear_row(work, 0, *moved), wide_splat(0.5f));
}

/// Teeth have no angle of their own to measure, so the row's position is the slip that its speeds have added up to.
static void measure_gear(joint_work *work, wide3 gap, const pair_twist *moved, wide3 axle_a, wide4 rotation_b) {
    wide_mask is_gear = wide_is_positive(work->rows.is_gear);
    wide_mask is_rack = wide_is_positive(work->rows.is_rack);
    wide ratio = work->rows.gear_ratio;
    gear_rates a = rates_about(axle_a, gap);
    gear_rates b = rates_about(wide_quat_rotate(rotation_b, unit_axis(2)), gap);

    wide3 along_rack = wide3_scale(wide_quat_rotate(rotation_b, unit_axis(0)), ratio);
    wide3 axis = wide3_select(is_rack, along_rack,
                              wide3_add_scaled(wide3_scale(b.orbit, wide_negate(ratio)), a.orbit, wide_splat(-1.0f)));
    wide3 on_b = wide3_select(is_rack, wide3_sub(wide3_cross(along_rack, gap), axle_a), wide3_scale(b.turning, ratio));
    select_into(&work->linear_axes[0], is_gear, axis);
    select_into(&work->levers[0][0], is_gear,
                wide3_sub(wide3_cross(work->ends.arms[0], axis), wide3_select(is_rack, axle_a, a.turning)));
    select_into(&work->levers[1][0], is_gear, wide3_add(wide3_cross(work->ends.arms[1], axis), on_b));
    work->gear_axle = wide3_select(is_gear, on_b, wide3_splat(VEC3_ZERO));

    wide slip = slip_after_half_of(work, moved);
    work->memory.gear_slip = wide_select(is_gear, slip, wide_zero());
    work->positions[0] = wide_select(is_gear, slip, work->positions[0]);
}

static void measure_unpinned(const solver *s, joint_work *work, wide3 gap, wide4 rotation_a, wide4 rotation_b,
                             bool is_new_step) {
    wide3 basis[3];
    wide_quat_axes(rotation_a, basis);
    pair_twist moved = {0};
    if (any_lane_has(work, FEATURE_GEAR) && !is_new_step) {
        moved = take_gear_motion(s, work);
        work->memory.gear_slip = slip_after_half_of(work, &moved);
    }
    measure_linear_rows(work, gap, basis);
    if (any_lane_has(work, FEATURE_GEAR)) {
        measure_gear(work, gap, &moved, basis[2], rotation_b);
    }
}

/// Fills in a linear row of the coupling, up to the diagonal. Returns the relative spin from a unit impulse on it.
FORCE_INLINE wide3 couple_linear_row(joint_work *work, uint32_t row) {
    const joint_ends *ends = &work->ends;
    wide3 inverse_mass = wide3_add(ends->responses[0].inverse_mass, ends->responses[1].inverse_mass);
    wide3 velocity = wide3_mul(inverse_mass, work->linear_axes[row]);
    wide3 spin_a = spin_from(ends, 0, work->levers[0][row]);
    wide3 spin_b = spin_from(ends, 1, work->levers[1][row]);
    for (uint32_t other = 0; other <= row; other++) {
        wide turned = wide_add(wide3_dot(spin_a, work->levers[0][other]), wide3_dot(spin_b, work->levers[1][other]));
        work->coupling[entry(row, other)] = wide_add(wide3_dot(velocity, work->linear_axes[other]), turned);
    }
    return wide3_add(spin_a, spin_b);
}

/// Fills in the speeds of the angular rows from `first` on, given the relative spin from a unit impulse on `row`.
FORCE_INLINE void couple_to_angular_rows(joint_work *work, uint32_t row, uint32_t first, wide3 spin) {
    UNROLLED
    for (uint32_t other = first; other < 3; other++) {
        work->coupling[entry(row, ANGULAR_ROWS + other)] = wide3_dot(spin, work->angular_axes[other]);
    }
}

static void couple_rows(joint_work *work) {
    const wide_response *responses = work->ends.responses;
    if (work->is_pinned) {
        UNROLLED
        for (uint32_t row = 0; row < 3; row++) {
            couple_to_angular_rows(work, row, 0, couple_pinned_row(&work->ends, row, work->coupling));
        }
    } else {
        for (uint32_t row = 0; row < 3; row++) {
            couple_to_angular_rows(work, row, 0, couple_linear_row(work, row));
        }
    }
    wide_symmetric inverse_inertia = wide_symmetric_add(responses[0].inverse_inertia, responses[1].inverse_inertia);
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        couple_to_angular_rows(work, ANGULAR_ROWS + i, i, wide_symmetric_apply(inverse_inertia, work->angular_axes[i]));
    }
    regularize(work->coupling, LINEAR_ROWS);
    regularize(work->coupling, ANGULAR_ROWS);
}

static void sweep_locks(joint_work *work) {
    const wide *source = work->coupling;
    UNROLLED
    for (uint32_t row = 0; row < ROW_COUNT; row++) {
        if (row == 0 || any_lane_has(work, FEATURE_LOCK << row)) {
            sweep(work->swept, source, ROW_COUNT, row, wide_is_positive(work->rows.is_locked[row]));
            source = work->swept;
        }
    }
}

static void measure_rows(const solver *s, joint_work *work, bool is_new_step) {
    joint_pose pose = follow_bodies(s, &work->ends);
    wide4 rotation_a = wide_quat_mul(pose.rotations[0], work->local_rotations[0]);
    wide4 rotation_b = wide_quat_mul(pose.rotations[1], work->local_rotations[1]);
    if (work->is_pinned) {
        set_three(work->positions, pose.gap);
    } else {
        measure_unpinned(s, work, pose.gap, rotation_a, rotation_b, is_new_step);
    }
    measure_angular_rows(work, rotation_a, rotation_b, is_new_step);
    couple_rows(work);
    sweep_locks(work);
}
