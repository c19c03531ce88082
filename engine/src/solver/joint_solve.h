// The kernel of any joint. Each iteration solves its locked rows together and exactly, and then its free rows.
#pragma once

#include "solver/joint_transfer.h"

/// In caps on a body's spin: the most that turning a joint's impulses with its rows may add in a sub-step.
#define MOST_OWED_SPIN 2.0f

/// A value for each row.
typedef struct row_values {
    wide3 linear, angular;
} row_values;

FORCE_INLINE row_values load_rows(const wide rows[ROW_COUNT]) {
    return (row_values){three_from(rows), three_from(rows + ANGULAR_ROWS)};
}

FORCE_INLINE void store_rows(wide rows[ROW_COUNT], row_values values) {
    set_three(rows, values.linear);
    set_three(rows + ANGULAR_ROWS, values.angular);
}

/// a + b * scale
FORCE_INLINE row_values rows_add_scaled(row_values a, row_values b, wide scale) {
    return (row_values){wide3_add_scaled(a.linear, b.linear, scale), wide3_add_scaled(a.angular, b.angular, scale)};
}

FORCE_INLINE row_values rows_add(row_values a, row_values b) {
    return (row_values){wide3_add(a.linear, b.linear), wide3_add(a.angular, b.angular)};
}

FORCE_INLINE row_values rows_sub(row_values a, row_values b) {
    return (row_values){wide3_sub(a.linear, b.linear), wide3_sub(a.angular, b.angular)};
}

FORCE_INLINE row_values rows_scale(row_values values, wide scale) {
    return (row_values){wide3_scale(values.linear, scale), wide3_scale(values.angular, scale)};
}

FORCE_INLINE row_values only_locked(const joint_work *work, row_values values) {
    row_values is_locked = load_rows(work->rows.is_locked);
    return (row_values){wide3_mul(values.linear, is_locked.linear), wide3_mul(values.angular, is_locked.angular)};
}

/// Three rows of a matrix, times a value for each of the six.
FORCE_INLINE wide3 apply_rows(const wide matrix[MATRIX_SIZE], uint32_t first_row, row_values values) {
    return wide3_add(apply_block(matrix, first_row, LINEAR_ROWS, values.linear),
                     apply_block(matrix, first_row, ANGULAR_ROWS, values.angular));
}

/// Three columns of a matrix, times a value for each.
FORCE_INLINE row_values apply_columns(const wide matrix[MATRIX_SIZE], uint32_t first_column, wide3 values) {
    return (row_values){apply_block(matrix, LINEAR_ROWS, first_column, values),
                        apply_block(matrix, ANGULAR_ROWS, first_column, values)};
}

FORCE_INLINE wide3 along_linear_axes(const joint_work *work, wide3 amounts) {
    return work->is_pinned ? amounts : wide3_combine(work->linear_axes, amounts);
}

/// What an impulse on each row does to the bodies.
static void find_shove(const joint_work *work, const wide impulses[ROW_COUNT], shove *given) {
    wide3 linear = three_from(impulses);
    wide3 torque = wide3_combine(work->angular_axes, three_from(impulses + ANGULAR_ROWS));
    given->impulse = along_linear_axes(work, linear);
    UNROLLED
    for (int side = 0; side < 2; side++) {
        wide3 leverage =
            work->is_pinned ? wide3_cross(work->ends.arms[side], linear) : wide3_combine(work->levers[side], linear);
        given->spins[side] = spin_from(&work->ends, side, wide3_add(torque, leverage));
    }
}

/// Adding zero turns -0 into +0, and changes nothing else.
FORCE_INLINE wide3 without_signed_zeros(wide3 v) {
    return wide3_add(v, wide3_splat(VEC3_ZERO));
}

static void give_shove(solver *s, const joint_ends *ends, const shove *given) {
    wide3 impulse = without_signed_zeros(given->impulse);
    UNROLLED
    for (int side = 0; side < 2; side++) {
        change_end(s, ends, side, impulse, without_signed_zeros(given->spins[side]));
    }
}

FORCE_INLINE row_values row_speeds(const joint_work *work, pair_twist velocities) {
    wide3 spin = wide3_sub(velocities.angular[1], velocities.angular[0]);
    wide3 angular = {wide3_dot(work->angular_axes[0], spin), wide3_dot(work->angular_axes[1], spin),
                     wide3_dot(work->angular_axes[2], spin)};
    if (work->is_pinned) {
        return (row_values){speed_between(velocities, work->ends.arms[0], work->ends.arms[1]), angular};
    }
    return (row_values){{along_linear_row(work, 0, velocities), along_linear_row(work, 1, velocities),
                         along_linear_row(work, 2, velocities)},
                        angular};
}

/// Adds up the impulses on three rows, with the limits' directions as they are now.
FORCE_INLINE wide3 sum_impulses(const joint_work *work, uint32_t first_row) {
    wide3 total = three_from(work->memory.lock_impulses + first_row);
    if (drives_of(work) != 0) {
        total = wide3_add(total, wide3_add(three_from(work->memory.drive_impulses + SPRINGS + first_row),
                                           three_from(work->memory.drive_impulses + MOTORS + first_row)));
    }
    FOR_EACH_BIT (index, limits_on(work, first_row)) {
        total = wide3_add_scaled(total, work->limits[index].direction, work->memory.limit_impulses[index]);
    }
    return total;
}

/// Measures the joints again, and finds what their impulses now amount to.
static void renew(const solver *s, joint_work *work, bool is_new_step, shove *due) {
    measure_rows(s, work, is_new_step);
    UNROLLED
    for (uint32_t first_row = 0; first_row < ROW_COUNT; first_row += 3) {
        if (has_free_rows(work, first_row)) {
            weigh_free_rows(work, first_row);
        }
        set_three(work->totals + first_row, sum_impulses(work, first_row));
    }
    find_shove(work, work->totals, due);
}

/// Returns the free rows' changes, and adds the locks' answer to the locks' own.
FORCE_INLINE row_values iterate_free_rows(const solver *s, joint_work *work, row_values speeds, row_values *locks,
                                          bool is_biased) {
    const wide3 zero = wide3_splat(VEC3_ZERO);
    row_values free = {zero, zero};
    row_values caused = {zero, zero};
    if (has_free_rows(work, ANGULAR_ROWS)) {
        wide3 left = wide3_add(speeds.angular, apply_rows(work->coupling, ANGULAR_ROWS, *locks));
        free.angular = solve_free_rows(s, work, ANGULAR_ROWS, left, is_biased);
        caused = apply_columns(work->swept, ANGULAR_ROWS, free.angular);
    }
    if (has_free_rows(work, LINEAR_ROWS)) {
        wide3 left = wide3_add(speeds.linear, apply_rows(work->coupling, LINEAR_ROWS, *locks));
        free.linear = solve_free_rows(s, work, LINEAR_ROWS, wide3_add(left, caused.linear), is_biased);
        caused = rows_add(caused, apply_columns(work->swept, LINEAR_ROWS, free.linear));
    }
    *locks = rows_sub(*locks, only_locked(work, caused));
    return free;
}

FORCE_INLINE pair_twist after_shove(const joint_ends *ends, pair_twist velocities, const shove *given) {
    wide3 inverse_mass = wide3_add(ends->responses[0].inverse_mass, ends->responses[1].inverse_mass);
    return (pair_twist){
        wide3_add(velocities.linear, wide3_mul(inverse_mass, given->impulse)),
        {wide3_sub(velocities.angular[0], given->spins[0]), wide3_add(velocities.angular[1], given->spins[1])}};
}

static void iterate(solver *s, joint_work *work, bool is_biased) {
    pair_twist velocities = gather_ends(&work->ends, s->velocities);
    row_values speeds = row_speeds(work, is_biased ? after_shove(&work->ends, velocities, &work->owed) : velocities);
    row_values excess = speeds;
    if (is_biased) {
        excess = rows_add_scaled(rows_scale(speeds, work->share), load_rows(work->positions), work->rate);
    }
    excess = only_locked(work, excess);

    row_values locks = {apply_rows(work->swept, LINEAR_ROWS, excess), apply_rows(work->swept, ANGULAR_ROWS, excess)};
    if (is_biased) {
        locks = rows_add_scaled(locks, load_rows(work->memory.lock_impulses), wide_sub(work->share, wide_splat(1.0f)));
    }
    locks = only_locked(work, locks);
    row_values free = {wide3_splat(VEC3_ZERO), wide3_splat(VEC3_ZERO)};
    if (any_lane_has(work, FEATURES_OF_FREE_ROWS)) {
        free = iterate_free_rows(s, work, speeds, &locks, is_biased);
    }
    store_rows(work->memory.lock_impulses, rows_add(load_rows(work->memory.lock_impulses), locks));
    wide changes[ROW_COUNT];
    store_rows(changes, rows_add(free, locks));
    store_rows(work->totals, rows_add(load_rows(work->totals), load_rows(changes)));

    shove given;
    find_shove(work, changes, &given);
    if (is_biased) {
        given = shove_add(given, work->owed);
    }
    give_shove(s, &work->ends, &given);
}

FORCE_INLINE void add_reaction(joint_work *work) {
    row_values totals = load_rows(work->totals);
    wide3 torque = wide3_combine(work->angular_axes, totals.angular);
    if (any_lane_has(work, FEATURE_GEAR)) {
        torque = wide3_add_scaled(torque, work->gear_axle, totals.linear.x);
    }
    set_three(work->memory.force, wide3_add(three_from(work->memory.force), along_linear_axes(work, totals.linear)));
    set_three(work->memory.torque, wide3_add(three_from(work->memory.torque), torque));
}

static void start_joints(solver *s, joint_work *work, const uint32_t places[LANE_WIDTH]) {
    awake_joint spare = {0};
    lane_records awake = find_awake_joints(s, places, &spare);
    find_features(s, work, places);
    start_ends(s, &work->ends, places, &awake);
    gather_rules(s, work, places);
    recall(s, work, &awake);

    shove warm;
    renew(s, work, true, &warm);
    give_shove(s, &work->ends, &warm);
}

/// The square of how far three rows are from what their locks and hard limits allow.
FORCE_INLINE wide error_squared(const joint_work *work, uint32_t first_row) {
    wide3 error = wide3_mul(three_from(work->positions + first_row), three_from(work->rows.is_locked + first_row));
    wide sum = wide3_dot(error, error);
    FOR_EACH_BIT (index, limits_on(work, first_row)) {
        wide position = work->limits[index].position;
        wide beyond =
            wide_max(wide_sub(work->limits[index].lower, position), wide_sub(position, work->limits[index].upper));
        beyond =
            wide_select(wide_is_positive(work->limits[index].stiffness), wide_zero(), wide_max(beyond, wide_zero()));
        sum = wide_add_product(sum, beyond, beyond);
    }
    return sum;
}

FORCE_INLINE void ease_joints(const solver *s, joint_work *work) {
    wide haste = wide_div(work->ends.rate, wide_splat(CORRECTION_SHARE * s->max_angular_speed));
    wide excess = wide_add_product(wide_div(error_squared(work, LINEAR_ROWS), work->ends.safe_gap_squared),
                                   error_squared(work, ANGULAR_ROWS), wide_mul(haste, haste));
    wide_spring spring = eased_spring(&work->ends, excess);
    work->share = spring.share;
    work->rate = spring.rate;
}

static void solve_joints(solver *s, joint_work *work, const uint32_t places[LANE_WIDTH]) {
    (void)places;
    ease_joints(s, work);
    if (drives_of(work) != 0) {
        aim_drives(s, work);
    }
    iterate(s, work, true);
}

/// How much of their impulses the joints can carry into the next sub-step. On a long lever and a light body, turning
/// them with their rows can give a spin too great for the next iteration to take back, and that would grow each time.
FORCE_INLINE wide trusted_share(const solver *s, const shove *given, const shove *due) {
    wide most = wide_zero();
    UNROLLED
    for (int side = 0; side < 2; side++) {
        wide3 spin = wide3_sub(due->spins[side], given->spins[side]);
        most = wide_max(most, wide3_dot(spin, spin));
    }
    return scale_to_limit(wide_sqrt(most), wide_splat(MOST_OWED_SPIN * s->max_angular_speed));
}

/// Measures the joints after a sub-step's motion, and notes what they owe their bodies.
FORCE_INLINE void carry_impulses(const solver *s, joint_work *work) {
    shove given;
    shove due;
    find_shove(work, work->totals, &given);
    renew(s, work, false, &due);
    wide share = trusted_share(s, &given, &due);
    if (mask_bits(wide_less(share, wide_splat(1.0f)))) {
        scale_impulses(work, share);
        scale_rows(work->totals, ROW_COUNT, share);
    }
    work->owed.impulse = wide3_sub(wide3_scale(due.impulse, share), given.impulse);
    work->owed.spins[0] = wide3_sub(wide3_scale(due.spins[0], share), given.spins[0]);
    work->owed.spins[1] = wide3_sub(wide3_scale(due.spins[1], share), given.spins[1]);
}

static void relax_joints(solver *s, joint_work *work, const uint32_t places[LANE_WIDTH]) {
    carry_impulses(s, work);
    iterate(s, work, false);
    add_reaction(work);
    if (!s->is_last_sub_step) {
        return;
    }
    if (drives_of(work) >> MOTORS != 0) {
        row_values speeds = row_speeds(work, gather_ends(&work->ends, s->velocities));
        work->memory.is_driving = find_driving(work, speeds.linear, speeds.angular);
    }
    remember(s, work, places);
}
