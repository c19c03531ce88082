// Measuring the six rows of a block of joints: where each is, which way it pushes, and how it moves the others.
#pragma once

#include "math/wide_angles.h"
#include "solver/joint_part.h"

/// m^2. Gears whose axles are closer than the root of this share one.
#define SAME_AXLE 1e-6f

/// One part of a block of joints.
typedef struct joint_part {
    joint_work *work;
    uint32_t at;
} joint_part;

#define LANES_OF(part, member) load_row((part).work->member, (part).at)
#define VECTOR_OF(part, member) load_vector((part).work->member, (part).at)
#define IS_SET(part, member) wide_is_positive(LANES_OF(part, member))

FORCE_INLINE bool any_lane_has(joint_part part, uint32_t features) {
    return (part.work->ends.features & features) != 0;
}

FORCE_INLINE wide3 unit_axis(uint32_t axis) {
    return wide3_splat((vec3){axis == 0, axis == 1, axis == 2});
}

FORCE_INLINE wide component(wide3 v, uint32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/// The sum of three vectors, each times its weight.
FORCE_INLINE wide3 combine(wide3 first, wide3 second, wide3 third, wide3 weights) {
    return wide3_add_scaled(wide3_add_scaled(wide3_scale(first, weights.x), second, weights.y), third, weights.z);
}

FORCE_INLINE void place_limit(joint_part part, uint32_t limit, wide position, wide3 direction) {
    if (any_lane_has(part, FEATURE_LIMIT << limit)) {
        store_row(part.work->limits[limit].position, part.at, position);
        store_vector(part.work->limits[limit].direction, part.at, direction);
    }
}

/// From frame A to the point nearest frame B that the linear rows' locks and hard limits allow.
FORCE_INLINE wide3 allowed_offset(joint_part part, wide3 gap, const wide3 basis[3]) {
    wide offsets[3];
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        offsets[row] = wide_select(IS_SET(part, rows.is_locked[row]), wide_zero(), wide3_dot(basis[row], gap));
        if (any_lane_has(part, FEATURE_LIMIT << row)) {
            wide within =
                wide_min(wide_max(offsets[row], LANES_OF(part, limits[row].lower)), LANES_OF(part, limits[row].upper));
            offsets[row] = wide_select(IS_SET(part, limits[row].stiffness), offsets[row], within);
        }
    }
    return combine(basis[0], basis[1], basis[2], (wide3){offsets[0], offsets[1], offsets[2]});
}

/// A linear row pushes B at its frame's origin, and A where that origin ought to be, as frame A's axes carry it round.
/// An error is no part of A's lever: a long one would have the joint close by spinning A, which only opens it again.
FORCE_INLINE void measure_linear_rows(joint_part part, const joint_pose *pose, const wide3 basis[3]) {
    joint_work *work = part.work;
    wide_mask is_pinned = IS_SET(part, rows.is_pinned);
    wide3 arm_a = wide3_select(IS_SET(part, rows.is_line), pose->arms[0],
                               wide3_add(pose->arms[0], allowed_offset(part, pose->gap, basis)));
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        wide3 axis = wide3_select(is_pinned, unit_axis(row), basis[row]);
        wide position = wide3_dot(axis, pose->gap);
        if (row == 0) {
            wide_mask is_line = IS_SET(part, rows.is_line);
            wide length = wide3_length(pose->gap);
            wide_mask has_direction = mask_and(is_line, wide_greater(length, wide_splat(1e-9f)));
            axis = wide3_select(has_direction, wide3_scale(pose->gap, wide_inverse_or_zero(length)), axis);
            position = wide_select(is_line, wide_sub(length, LANES_OF(part, rows.line_length)), position);
        }
        store_vector(work->axes[row], part.at, axis);
        store_vector(work->levers[0][row], part.at, wide3_cross(arm_a, axis));
        store_vector(work->levers[1][row], part.at, wide3_cross(pose->arms[1], axis));
        store_row(work->positions[row], part.at, position);
        place_limit(part, row, position, unit_axis(row));
    }
    if (any_lane_has(part, FEATURE_LIMIT << DISTANCE_LIMIT)) {
        wide3 offset = wide3_mul(VECTOR_OF(part, positions), VECTOR_OF(part, rows.distance_axes));
        wide distance = wide3_length(offset);
        place_limit(part, DISTANCE_LIMIT, distance, wide3_scale(offset, wide_inverse_or_zero(distance)));
    }
}

/// Counts the twist's turns, and returns the whole angle. Between steps, a body may have been teleported.
FORCE_INLINE wide follow_twist(joint_part part, wide angle, bool is_new_step) {
    wide_mask counts = IS_SET(part, rows.counts_turns);
    wide before = wide_select(counts, LANES_OF(part, memory.twist), LANES_OF(part, rows.twist_center));
    wide turns = wide_count_turns(LANES_OF(part, memory.turns), before, angle);
    if (is_new_step && any_lane_has(part, FEATURE_LIMIT << TWIST_ROW)) {
        wide landed = wide_land_in_range(turns, before, angle, LANES_OF(part, limits[TWIST_ROW].lower),
                                         LANES_OF(part, limits[TWIST_ROW].upper));
        turns = wide_select(counts, landed, turns);
    }
    store_row(part.work->memory.turns, part.at, wide_select(counts, turns, wide_zero()));
    store_row(part.work->memory.twist, part.at, wide_select(counts, angle, wide_zero()));
    return wide_add_product(angle, turns, wide_splat(2.0f * CAIRN_PI));
}

/// Limits are always on swing and twist. Where the rows are plain turns, each limit is a mixture of them.
FORCE_INLINE void measure_angular_rows(joint_part part, wide4 relative, const wide3 basis[3], bool is_new_step) {
    wide_mask is_plain = IS_SET(part, rows.is_plain_turn);
    wide3 positions = wide3_splat(VEC3_ZERO);
    wide3 axes[3] = {basis[0], basis[1], basis[2]};
    if (any_lane_has(part, FEATURE_SWING_TWIST)) {
        swing_twist turn = wide_swing_twist(relative);
        positions = (wide3){turn.angles.x, turn.angles.y, follow_twist(part, turn.angles.z, is_new_step)};
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            axes[i] = wide3_select(is_plain, basis[i], combine(basis[0], basis[1], basis[2], turn.rates[i]));
            place_limit(part, ANGULAR_ROWS + i, component(positions, i),
                        wide3_select(is_plain, turn.rates[i], unit_axis(i)));
        }
        if (any_lane_has(part, FEATURE_CONE)) {
            wide3 normal;
            wide excess = wide_cone_excess(&turn, LANES_OF(part, rows.cone_angles[0]),
                                           LANES_OF(part, rows.cone_angles[1]), &normal);
            wide3 plain = wide3_add_scaled(wide3_scale(turn.rates[0], normal.x), turn.rates[1], normal.y);
            wide3 locked = wide3_mul(normal, VECTOR_OF(part, rows.is_locked + ANGULAR_ROWS));
            place_limit(part, CONE_LIMIT, excess, wide3_select(is_plain, plain, wide3_sub(normal, locked)));
        }
    }
    if (any_lane_has(part, FEATURE_PLAIN_TURN)) {
        wide4 rest = wide_quat_conjugate(load_quat(part.work->rows.rest_rotation, part.at));
        positions = wide3_select(is_plain, wide_rotation_vector(wide_quat_mul(relative, rest)), positions);
    }
    store_vector(part.work->positions + ANGULAR_ROWS, part.at, positions);
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        store_vector(part.work->axes[ANGULAR_ROWS + i], part.at, axes[i]);
    }
}

/// The speed, or the small displacement, of a linear row.
FORCE_INLINE wide along_linear_row(joint_part part, uint32_t row, body_pair pair) {
    wide moved = wide3_dot(VECTOR_OF(part, axes[row]), wide3_sub(pair.b.linear, pair.a.linear));
    return wide_add(moved, wide_sub(wide3_dot(VECTOR_OF(part, levers[1][row]), pair.b.angular),
                                    wide3_dot(VECTOR_OF(part, levers[0][row]), pair.a.angular)));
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

FORCE_INLINE void select_into(joint_part part, wide_mask mask, block_row rows[3], wide3 v) {
    store_vector(rows, part.at, wide3_select(mask, v, load_vector(rows, part.at)));
}

/// How the bodies have moved since this was last asked.
FORCE_INLINE body_pair take_gear_motion(joint_part part, const joint_pose *pose) {
    wide_twist moved[2] = {pose->motions.a, pose->motions.b};
    for (int side = 0; side < 2; side++) {
        wide_twist motion = moved[side];
        moved[side].linear = wide3_sub(motion.linear, VECTOR_OF(part, gear_motions[side][0]));
        moved[side].angular = wide3_sub(motion.angular, VECTOR_OF(part, gear_motions[side][1]));
        store_vector(part.work->gear_motions[side][0], part.at, motion.linear);
        store_vector(part.work->gear_motions[side][1], part.at, motion.angular);
    }
    return (body_pair){moved[0], moved[1]};
}

/// Half of a motion counts along the row as it was and half as it is, or gears on a turning carrier would drift.
FORCE_INLINE wide slip_after_half_of(joint_part part, const body_pair *moved) {
    return wide_add_product(LANES_OF(part, memory.gear_slip), along_linear_row(part, 0, *moved), wide_splat(0.5f));
}

/// Teeth have no angle of their own to measure, so the row's position is the slip that its speeds have added up to.
static void measure_gear(joint_part part, const joint_pose *pose, const body_pair *moved, wide3 axle_a,
                         wide4 rotation_b) {
    joint_work *work = part.work;
    wide_mask is_gear = IS_SET(part, rows.is_gear);
    wide_mask is_rack = IS_SET(part, rows.is_rack);
    wide ratio = LANES_OF(part, rows.gear_ratio);
    gear_rates a = rates_about(axle_a, pose->gap);
    gear_rates b = rates_about(wide_quat_rotate(rotation_b, unit_axis(2)), pose->gap);

    wide3 along_rack = wide3_scale(wide_quat_rotate(rotation_b, unit_axis(0)), ratio);
    wide3 axis = wide3_select(is_rack, along_rack,
                              wide3_add_scaled(wide3_scale(b.orbit, wide_negate(ratio)), a.orbit, wide_splat(-1.0f)));
    wide3 on_b =
        wide3_select(is_rack, wide3_sub(wide3_cross(along_rack, pose->gap), axle_a), wide3_scale(b.turning, ratio));
    select_into(part, is_gear, work->axes[0], axis);
    select_into(part, is_gear, work->levers[0][0],
                wide3_sub(wide3_cross(pose->arms[0], axis), wide3_select(is_rack, axle_a, a.turning)));
    select_into(part, is_gear, work->levers[1][0], wide3_add(wide3_cross(pose->arms[1], axis), on_b));
    store_vector(work->gear_axle, part.at, wide3_select(is_gear, on_b, wide3_splat(VEC3_ZERO)));

    wide slip = slip_after_half_of(part, moved);
    store_row(work->memory.gear_slip, part.at, wide_select(is_gear, slip, wide_zero()));
    store_row(work->positions[0], part.at, wide_select(is_gear, slip, LANES_OF(part, positions[0])));
}

FORCE_INLINE void couple_rows(joint_part part, wide matrix[MATRIX_SIZE]) {
    const joint_ends *ends = &part.work->ends;
    wide3 inverse_mass = wide3_add(VECTOR_OF(part, ends.inverse_mass[0]), VECTOR_OF(part, ends.inverse_mass[1]));
    wide_symmetric inverse_a = load_symmetric(ends->inverse_inertia[0], part.at);
    wide_symmetric inverse_b = load_symmetric(ends->inverse_inertia[1], part.at);
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        wide3 velocity = wide3_mul(inverse_mass, VECTOR_OF(part, axes[row]));
        wide3 spin_a = wide_symmetric_apply(inverse_a, VECTOR_OF(part, levers[0][row]));
        wide3 spin_b = wide_symmetric_apply(inverse_b, VECTOR_OF(part, levers[1][row]));
        wide3 axis = VECTOR_OF(part, axes[ANGULAR_ROWS + row]);
        wide3 spin = wide3_add(wide_symmetric_apply(inverse_a, axis), wide_symmetric_apply(inverse_b, axis));
        UNROLLED
        for (uint32_t other = 0; other < 3; other++) {
            wide3 other_axis = VECTOR_OF(part, axes[ANGULAR_ROWS + other]);
            matrix[entry(row, ANGULAR_ROWS + other)] = wide3_dot(wide3_add(spin_a, spin_b), other_axis);
            if (other <= row) {
                wide turned = wide_add(wide3_dot(spin_a, VECTOR_OF(part, levers[0][other])),
                                       wide3_dot(spin_b, VECTOR_OF(part, levers[1][other])));
                matrix[entry(row, other)] = wide_add(wide3_dot(velocity, VECTOR_OF(part, axes[other])), turned);
                matrix[entry(ANGULAR_ROWS + row, ANGULAR_ROWS + other)] = wide3_dot(spin, other_axis);
            }
        }
    }
    regularize(matrix, LINEAR_ROWS);
    regularize(matrix, ANGULAR_ROWS);
}

static void weigh_rows(joint_part part) {
    wide matrix[MATRIX_SIZE];
    couple_rows(part, matrix);
    for (uint32_t i = 0; i < MATRIX_SIZE; i++) {
        store_row(part.work->coupling[i], part.at, matrix[i]);
    }
    UNROLLED
    for (uint32_t row = 0; row < ROW_COUNT; row++) {
        if (any_lane_has(part, FEATURE_LOCK << row)) {
            sweep(matrix, ROW_COUNT, row, IS_SET(part, rows.is_locked[row]));
        }
    }
    for (uint32_t i = 0; i < MATRIX_SIZE; i++) {
        store_row(part.work->swept[i], part.at, matrix[i]);
    }
}

static void measure_rows(const solver *s, joint_part part, bool is_new_step) {
    joint_pose pose = find_pose(s, &part.work->ends, part.at);
    wide4 rotation_a = wide_quat_mul(pose.rotations[0], load_quat(part.work->local_rotations[0], part.at));
    wide4 rotation_b = wide_quat_mul(pose.rotations[1], load_quat(part.work->local_rotations[1], part.at));
    wide3 basis[3];
    wide_quat_axes(rotation_a, basis);

    body_pair moved = pose.motions;
    if (any_lane_has(part, FEATURE_GEAR) && !is_new_step) {
        moved = take_gear_motion(part, &pose);
        store_row(part.work->memory.gear_slip, part.at, slip_after_half_of(part, &moved));
    }
    measure_linear_rows(part, &pose, basis);
    measure_angular_rows(part, wide_quat_mul(wide_quat_conjugate(rotation_a), rotation_b), basis, is_new_step);
    if (any_lane_has(part, FEATURE_GEAR)) {
        measure_gear(part, &pose, &moved, basis[2], rotation_b);
    }
    weigh_rows(part);
}
