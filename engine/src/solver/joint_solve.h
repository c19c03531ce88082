// The kernel of any joint. Each iteration solves its locked rows together and exactly, and then its free rows.
#pragma once

#include "solver/joint_free_rows.h"

/// In caps on a body's spin: the most that turning a joint's impulses with its rows may add in a sub-step.
#define MOST_OWED_SPIN 2.0f

/// A value for each row.
typedef struct row_values {
    wide3 linear, angular;
} row_values;

FORCE_INLINE row_values load_rows(const block_row rows[ROW_COUNT], uint32_t at) {
    return (row_values){load_vector(rows, at), load_vector(rows + ANGULAR_ROWS, at)};
}

FORCE_INLINE void store_rows(block_row rows[ROW_COUNT], uint32_t at, row_values values) {
    store_vector(rows, at, values.linear);
    store_vector(rows + ANGULAR_ROWS, at, values.angular);
}

/// a + b * scale
FORCE_INLINE row_values rows_add_scaled(row_values a, row_values b, wide scale) {
    return (row_values){wide3_add_scaled(a.linear, b.linear, scale), wide3_add_scaled(a.angular, b.angular, scale)};
}

FORCE_INLINE row_values rows_add(row_values a, row_values b) {
    return (row_values){wide3_add(a.linear, b.linear), wide3_add(a.angular, b.angular)};
}

FORCE_INLINE row_values only_locked(joint_part part, row_values values) {
    row_values is_locked = load_rows(part.work->rows.is_locked, part.at);
    return (row_values){wide3_mul(values.linear, is_locked.linear), wide3_mul(values.angular, is_locked.angular)};
}

static row_values apply_matrix(const block_row matrix[MATRIX_SIZE], uint32_t at, const row_values *values) {
    return (row_values){wide3_add(apply_block(matrix, at, LINEAR_ROWS, LINEAR_ROWS, values->linear),
                                  apply_block(matrix, at, LINEAR_ROWS, ANGULAR_ROWS, values->angular)),
                        wide3_add(apply_block(matrix, at, ANGULAR_ROWS, LINEAR_ROWS, values->linear),
                                  apply_block(matrix, at, ANGULAR_ROWS, ANGULAR_ROWS, values->angular))};
}

FORCE_INLINE wide3 combine_rows(const block_row vectors[3][3], uint32_t at, wide3 weights) {
    return combine(load_vector(vectors[0], at), load_vector(vectors[1], at), load_vector(vectors[2], at), weights);
}

static wrench wrench_of(joint_part part, const row_values *impulses) {
    const joint_work *work = part.work;
    wide3 torque = combine_rows(work->axes + ANGULAR_ROWS, part.at, impulses->angular);
    return (wrench){combine_rows(work->axes, part.at, impulses->linear),
                    {wide3_add(torque, combine_rows(work->levers[0], part.at, impulses->linear)),
                     wide3_add(torque, combine_rows(work->levers[1], part.at, impulses->linear))}};
}

FORCE_INLINE row_values row_speeds(joint_part part, body_pair velocities) {
    wide3 spin = wide3_sub(velocities.b.angular, velocities.a.angular);
    return (row_values){{along_linear_row(part, 0, velocities), along_linear_row(part, 1, velocities),
                         along_linear_row(part, 2, velocities)},
                        {wide3_dot(VECTOR_OF(part, axes[ANGULAR_ROWS]), spin),
                         wide3_dot(VECTOR_OF(part, axes[ANGULAR_ROWS + 1]), spin),
                         wide3_dot(VECTOR_OF(part, axes[ANGULAR_ROWS + 2]), spin)}};
}

/// Adds up the impulses on three rows, with the limits' directions as they are now.
FORCE_INLINE wide3 sum_impulses(joint_part part, uint32_t first_row) {
    wide3 total = wide3_add(VECTOR_OF(part, memory.lock_impulses + first_row),
                            wide3_add(VECTOR_OF(part, memory.drive_impulses + SPRINGS + first_row),
                                      VECTOR_OF(part, memory.drive_impulses + MOTORS + first_row)));
    FOR_EACH_BIT (index, limits_on(part, first_row)) {
        total = wide3_add_scaled(total, VECTOR_OF(part, limits[index].direction),
                                 LANES_OF(part, memory.limit_impulses[index]));
    }
    return total;
}

/// Measures the joints again, and returns what their impulses now amount to.
static wrench renew(const solver *s, joint_part part, bool is_new_step) {
    measure_rows(s, part, is_new_step);
    for (uint32_t first_row = 0; first_row < ROW_COUNT; first_row += 3) {
        if (any_lane_has(part, FEATURES_OF_FREE_ROWS)) {
            weigh_free_rows(part, first_row);
        }
        store_vector(part.work->totals + first_row, part.at, sum_impulses(part, first_row));
    }
    row_values totals = load_rows(part.work->totals, part.at);
    return wrench_of(part, &totals);
}

/// Adds the free rows' changes, and the locks' answer to them, to the locks' own.
FORCE_INLINE row_values iterate_free_rows(const solver *s, joint_part part, row_values speeds, row_values *locks,
                                          bool is_biased) {
    const joint_work *work = part.work;
    speeds = rows_add(speeds, apply_matrix(work->coupling, part.at, locks));
    row_values changes = {wide3_splat(VEC3_ZERO), wide3_splat(VEC3_ZERO)};
    if (any_lane_has(part, FEATURES_OF_FREE_ANGULAR_ROWS)) {
        changes.angular = solve_free_rows(s, part, ANGULAR_ROWS, speeds.angular, is_biased);
    }
    if (any_lane_has(part, FEATURES_OF_FREE_ROWS & ~FEATURES_OF_FREE_ANGULAR_ROWS)) {
        wide3 caused = apply_block(work->swept, part.at, LINEAR_ROWS, ANGULAR_ROWS, changes.angular);
        changes.linear = solve_free_rows(s, part, LINEAR_ROWS, wide3_add(speeds.linear, caused), is_biased);
    }
    *locks =
        rows_add_scaled(*locks, only_locked(part, apply_matrix(work->swept, part.at, &changes)), wide_splat(-1.0f));
    return rows_add(changes, *locks);
}

static void iterate(solver *s, joint_part part, bool is_biased) {
    joint_work *work = part.work;
    body_pair velocities = gather_ends(&work->ends, part.at, s->velocities);
    wide share = wide_splat(1.0f);
    if (is_biased) {
        shove owed = {VECTOR_OF(part, owed[0]), {VECTOR_OF(part, owed[1]), VECTOR_OF(part, owed[2])}};
        velocities = after_shove(&work->ends, part.at, velocities, owed);
        share = LANES_OF(part, share);
    }
    row_values speeds = row_speeds(part, velocities);
    row_values excess = {wide3_scale(speeds.linear, share), wide3_scale(speeds.angular, share)};
    if (is_biased) {
        excess = rows_add_scaled(excess, load_rows(work->positions, part.at), LANES_OF(part, rate));
    }
    excess = only_locked(part, excess);

    row_values held = load_rows(work->memory.lock_impulses, part.at);
    row_values locks = only_locked(
        part, rows_add_scaled(apply_matrix(work->swept, part.at, &excess), held, wide_sub(share, wide_splat(1.0f))));
    row_values changes = locks;
    if (any_lane_has(part, FEATURES_OF_FREE_ROWS)) {
        changes = iterate_free_rows(s, part, speeds, &locks, is_biased);
    }
    store_rows(work->memory.lock_impulses, part.at, rows_add(held, locks));
    store_rows(work->totals, part.at, rows_add(load_rows(work->totals, part.at), changes));
    scatter_ends(s, &work->ends, part.at, after_wrench(&work->ends, part.at, velocities, wrench_of(part, &changes)));
}

/// Gathers a member of each lane's record into the rows of a block.
static void gather_member(block_row *rows, uint32_t at, const float *const records[LANE_WIDTH], size_t offset,
                          size_t size) {
    for (size_t word = 0; word < size / sizeof(float); word += 4) {
        store_quat(rows + word, at, gather_row(records, (uint32_t)(offset / sizeof(float) + word)));
    }
}

FORCE_INLINE void gather_rules(const solver *s, joint_part part) {
    joint_work *work = part.work;
    const float *rules[LANE_WIDTH];
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        rules[lane] = (const float *)&joint_of_lane(s, &work->ends, part.at + lane)->rules;
    }
    gather_member((block_row *)&work->rows, part.at, rules, offsetof(joint_rules, rows), sizeof(joint_rows));
    FOR_EACH_BIT (index, limits_on(part, LINEAR_ROWS) | limits_on(part, ANGULAR_ROWS)) {
        gather_member((block_row *)&work->limits[index], part.at, rules,
                      offsetof(joint_rules, limits) + index * sizeof(joint_limit), sizeof(joint_limit));
    }
    FOR_EACH_BIT (index, drives_of(part)) {
        gather_member((block_row *)&work->drives[index], part.at, rules,
                      offsetof(joint_rules, drives) + index * sizeof(joint_drive), sizeof(joint_drive));
    }
}

FORCE_INLINE void scale_rows(block_row *rows, uint32_t count, uint32_t at, wide scale) {
    for (uint32_t i = 0; i < count; i++) {
        store_row(rows[i], at, wide_mul(load_row(rows[i], at), scale));
    }
}

FORCE_INLINE void scale_impulses(joint_part part, wide scale) {
    scale_rows(part.work->memory.lock_impulses, ROW_COUNT, part.at, scale);
    scale_rows(part.work->memory.drive_impulses, DRIVE_COUNT, part.at, scale);
    scale_rows(part.work->memory.limit_impulses, LIMIT_COUNT, part.at, scale);
}

FORCE_INLINE void clear_rows(void *rows, size_t size, uint32_t at) {
    for (size_t i = 0; i < size / sizeof(block_row); i++) {
        store_row(((block_row *)rows)[i], at, wide_zero());
    }
}

FORCE_INLINE void recall(const solver *s, joint_part part) {
    joint_work *work = part.work;
    joint_memory spare = {0};
    float *memories[LANE_WIDTH];
    find_memories(s, &work->ends, part.at, &spare, memories);
    gather_member((block_row *)&work->memory, part.at, (const float *const *)memories, 0, sizeof spare);
    scale_impulses(part, wide_splat(s->warm_start_scale));
    clear_rows(work->memory.force, sizeof work->memory.force, part.at);
    clear_rows(work->memory.torque, sizeof work->memory.torque, part.at);
    clear_rows(work->memory.is_driving, sizeof work->memory.is_driving, part.at);
    clear_rows(work->owed, sizeof work->owed, part.at);
    if (any_lane_has(part, FEATURE_GEAR)) {
        clear_rows(work->gear_motions, sizeof work->gear_motions, part.at);
    }
}

FORCE_INLINE void remember(const solver *s, joint_part part) {
    joint_work *work = part.work;
    scale_rows(work->memory.force, 3, part.at, wide_splat(s->inverse_time_step));
    scale_rows(work->memory.torque, 3, part.at, wide_splat(s->inverse_time_step));
    if (drives_of(part) >> MOTORS != 0) {
        row_values speeds = row_speeds(part, gather_ends(&work->ends, part.at, s->velocities));
        store_row(work->memory.is_driving, part.at, find_driving(part, speeds.linear, speeds.angular));
    }

    joint_memory spare;
    float *memories[LANE_WIDTH];
    find_memories(s, &work->ends, part.at, &spare, memories);
    for (uint32_t word = 0; word < sizeof spare / sizeof(float); word += 4) {
        wide4 row = load_quat((const block_row *)&work->memory + word, part.at);
        scatter_row(memories, word,
                    (wide4){fit_to_keep(row.x), fit_to_keep(row.y), fit_to_keep(row.z), fit_to_keep(row.w)});
    }
}

FORCE_INLINE void add_reaction(joint_part part) {
    joint_work *work = part.work;
    row_values totals = load_rows(work->totals, part.at);
    wide3 torque = combine_rows(work->axes + ANGULAR_ROWS, part.at, totals.angular);
    if (any_lane_has(part, FEATURE_GEAR)) {
        torque = wide3_add_scaled(torque, VECTOR_OF(part, gear_axle), totals.linear.x);
    }
    store_vector(work->memory.force, part.at,
                 wide3_add(VECTOR_OF(part, memory.force), combine_rows(work->axes, part.at, totals.linear)));
    store_vector(work->memory.torque, part.at, wide3_add(VECTOR_OF(part, memory.torque), torque));
}

static void start_joints(solver *s, joint_work *work) {
    joint_ends *ends = &work->ends;
    locate_ends(s, ends, work->local_rotations);
    ends->features = with_whole_triads(ends->features);
    FOR_EACH_USED_PART (at, *ends) {
        joint_part part = {work, at};
        soften_ends(s, ends, at);
        gather_rules(s, part);
        recall(s, part);
        wrench warm = renew(s, part, true);
        scatter_ends(s, ends, at, after_wrench(ends, at, gather_ends(ends, at, s->velocities), warm));
    }
}

/// The square of how far three rows are from what their locks and hard limits allow.
FORCE_INLINE wide error_squared(joint_part part, uint32_t first_row) {
    wide3 error = wide3_mul(VECTOR_OF(part, positions + first_row), VECTOR_OF(part, rows.is_locked + first_row));
    wide sum = wide3_dot(error, error);
    FOR_EACH_BIT (index, limits_on(part, first_row)) {
        wide position = LANES_OF(part, limits[index].position);
        wide beyond = wide_max(wide_sub(LANES_OF(part, limits[index].lower), position),
                               wide_sub(position, LANES_OF(part, limits[index].upper)));
        beyond = wide_select(IS_SET(part, limits[index].stiffness), wide_zero(), wide_max(beyond, wide_zero()));
        sum = wide_add_product(sum, beyond, beyond);
    }
    return sum;
}

FORCE_INLINE void ease_joints(const solver *s, joint_part part) {
    wide haste = wide_div(LANES_OF(part, ends.rate), wide_splat(CORRECTION_SHARE * s->max_angular_speed));
    wide excess = wide_add_product(wide_div(error_squared(part, LINEAR_ROWS), LANES_OF(part, ends.safe_gap_squared)),
                                   error_squared(part, ANGULAR_ROWS), wide_mul(haste, haste));
    wide_spring spring = eased_spring(&part.work->ends, part.at, excess);
    store_row(part.work->share, part.at, spring.share);
    store_row(part.work->rate, part.at, spring.rate);
}

static void solve_joints(solver *s, joint_work *work) {
    FOR_EACH_USED_PART (at, work->ends) {
        ease_joints(s, (joint_part){work, at});
        aim_drives(s, (joint_part){work, at});
        iterate(s, (joint_part){work, at}, true);
    }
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
FORCE_INLINE void carry_impulses(const solver *s, joint_part part) {
    joint_work *work = part.work;
    row_values totals = load_rows(work->totals, part.at);
    shove given = shove_of(&work->ends, part.at, wrench_of(part, &totals));
    gather_end_responses(s, &work->ends, part.at);
    shove due = shove_of(&work->ends, part.at, renew(s, part, false));
    wide share = trusted_share(s, &given, &due);
    if (mask_bits(wide_less(share, wide_splat(1.0f)))) {
        scale_impulses(part, share);
        scale_rows(work->totals, ROW_COUNT, part.at, share);
    }
    store_vector(work->owed[0], part.at, wide3_sub(wide3_scale(due.impulse, share), given.impulse));
    store_vector(work->owed[1], part.at, wide3_sub(wide3_scale(due.spins[0], share), given.spins[0]));
    store_vector(work->owed[2], part.at, wide3_sub(wide3_scale(due.spins[1], share), given.spins[1]));
}

static void relax_joints(solver *s, joint_work *work) {
    FOR_EACH_USED_PART (at, work->ends) {
        joint_part part = {work, at};
        carry_impulses(s, part);
        iterate(s, part, false);
        add_reaction(part);
        if (s->is_last_sub_step) {
            remember(s, part);
        }
    }
}
