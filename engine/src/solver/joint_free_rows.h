// Springs, motors and limits: the one copy of each, for every kind of joint.
//
// They work on three rows at a time, linear or angular, with the locks' answer already part of the masses.
#pragma once

#include "solver/joint_measure.h"

/// m or radians. How far a load may press a row into its limit before the row's motor helps it out.
#define LIMIT_SLOP 0.002f

/// m/s or rad/s. A motor that wants more and gets less than this has stalled.
#define STALL_SPEED 0.001f

/// Three rows in the middle of an iteration.
typedef struct triad {
    wide matrix[6]; ///< their coupling
    wide3 speeds;
    wide3 changes; ///< of impulse, so far
} triad;

FORCE_INLINE void load_triad_matrix(const joint_work *work, uint32_t first_row, wide matrix[6]) {
    const wide *swept = work->swept;
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column <= row; column++) {
            matrix[entry(row, column)] = swept[entry(first_row + row, first_row + column)];
        }
    }
}

FORCE_INLINE wide3 triad_response(const wide matrix[6], wide3 impulses) {
    return wide_symmetric_apply((wide_symmetric){matrix[0], matrix[2], matrix[5], matrix[1], matrix[3], matrix[4]},
                                impulses);
}

FORCE_INLINE void push_triad(triad *t, wide3 changes) {
    t->changes = wide3_add(t->changes, changes);
    t->speeds = wide3_add(t->speeds, triad_response(t->matrix, changes));
}

/// The bits of the limits on three rows, from the first limit's up.
FORCE_INLINE uint32_t limits_on(const joint_work *work, uint32_t first_row) {
    uint32_t possible = 7u << first_row | 1u << (first_row == LINEAR_ROWS ? DISTANCE_LIMIT : CONE_LIMIT);
    return work->features / FEATURE_LIMIT & possible;
}

FORCE_INLINE uint32_t drives_of(const joint_work *work) {
    return work->features / FEATURE_DRIVE % (1u << DRIVE_COUNT);
}

FORCE_INLINE bool has_free_rows(const joint_work *work, uint32_t first_row) {
    return any_lane_has(work, first_row == LINEAR_ROWS ? FEATURES_OF_FREE_LINEAR_ROWS : FEATURES_OF_FREE_ANGULAR_ROWS);
}

/// Coupled drives are read three at a time, so a block with any has all three wherever it has one.
FORCE_INLINE uint32_t with_whole_triads(uint32_t features) {
    for (uint32_t first = 0; first < DRIVE_COUNT && (features & FEATURE_COUPLED); first += 3) {
        uint32_t three = 7u * FEATURE_DRIVE << first;
        features |= features & three ? three : 0;
    }
    return features;
}

/// One member of three drives that follow each other.
#define DRIVE_VECTOR(drives, member) ((wide3){(drives)[0].member, (drives)[1].member, (drives)[2].member})

/// Works out the masses of the limits and of the coupled drives.
static void weigh_free_rows(joint_work *work, uint32_t first_row) {
    wide matrix[6];
    load_triad_matrix(work, first_row, matrix);
    FOR_EACH_BIT (index, limits_on(work, first_row)) {
        limit_lanes *limit = &work->limits[index];
        wide3 direction = limit->direction;
        wide3 response = triad_response(matrix, direction);
        limit->response = response;
        limit->mass = wide_inverse_or_zero(wide3_dot(direction, response));
    }
    for (uint32_t first = first_row; first < DRIVE_COUNT && any_lane_has(work, FEATURE_COUPLED); first += ROW_COUNT) {
        if (drives_of(work) >> first & 7) {
            load_triad_matrix(work, first_row, matrix);
            UNROLLED
            for (uint32_t row = 0; row < 3; row++) {
                sweep(matrix, matrix, 3, row, wide_is_positive(work->drives[first + row].is_coupled));
            }
            for (uint32_t i = 0; i < 6; i++) {
                work->coupled_masses[first / 3][i] = matrix[i];
            }
        }
    }
}

/// The fastest that a row may near an end of its range, with `room` left. Well past the end, it must come back.
FORCE_INLINE wide fastest_approach(const solver *s, const joint_work *work, wide room) {
    wide overrun = wide_min(wide_add(room, wide_splat(LIMIT_SLOP)), wide_zero());
    return wide_select(wide_is_positive(room), wide_mul(room, wide_splat(s->inverse_sub_step)),
                       wide_mul(overrun, work->rate));
}

/// Motors graze a limit if less of its squared direction than this is along their rows.
#define GRAZING_SHARE 0.1f

/// The speeds of three rows' motors, less whatever would take them past a hard limit in this sub-step. However strong
/// they are, they then stop at the limit or slide along it, rather than sinking into it.
FORCE_INLINE wide3 allowed_speeds(const solver *s, const joint_work *work, uint32_t first_row) {
    wide3 speeds = wide3_splat(VEC3_ZERO);
    wide3 is_driven = speeds;
    FOR_EACH_BIT (axis, drives_of(work) >> (MOTORS + first_row) & 7) {
        const drive_lanes *motor = &work->drives[MOTORS + first_row + axis];
        wide_mask has_motor = wide_is_positive(motor->most_force);
        speeds = wide3_add_scaled(speeds, unit_axis(axis), motor->speed);
        is_driven = wide3_select(has_motor, wide3_add(is_driven, unit_axis(axis)), is_driven);
    }
    FOR_EACH_BIT (index, limits_on(work, first_row)) {
        const limit_lanes *limit = &work->limits[index];
        wide position = limit->position;
        wide slowest = wide_negate(fastest_approach(s, work, wide_sub(position, limit->lower)));
        wide fastest = fastest_approach(s, work, wide_sub(limit->upper, position));

        // Motors that only graze a limit are not made to race along it to get out.
        wide3 direction = wide3_mul(limit->direction, is_driven);
        wide speed = wide3_dot(direction, speeds);
        wide change = wide_div(wide_sub(wide_min(wide_max(speed, slowest), fastest), speed),
                               wide_max(wide3_dot(direction, direction), wide_splat(GRAZING_SHARE)));
        speeds = wide3_select(wide_is_positive(work->limits[index].stiffness), speeds,
                              wide3_add_scaled(speeds, direction, change));
    }
    return speeds;
}

/// Sets a drive's implicit step for this sub-step, which both of its iterations then share.
FORCE_INLINE void aim_drive(const solver *s, joint_work *work, uint32_t index, wide speed) {
    drive_lanes *drive = &work->drives[index];
    uint32_t row = index % ROW_COUNT;
    wide scale =
        wide_select(wide_is_positive(work->drives[index].is_absolute), work->swept[entry(row, row)], wide_splat(1.0f));
    wide_spring spring = make_spring(s, wide_mul(scale, drive->stiffness), wide_mul(scale, drive->damping));
    wide error = wide_sub(work->positions[row], drive->position);
    wide damper_share = wide_sub_product(spring.share, spring.rate, wide_splat(s->sub_step));
    drive->share = spring.share;
    drive->push = wide_sub_product(wide_mul(spring.rate, error), damper_share, speed);
}

static void aim_drives(const solver *s, joint_work *work) {
    for (uint32_t first = 0; first < DRIVE_COUNT; first += 3) {
        uint32_t axes = drives_of(work) >> first & 7;
        wide3 speeds = axes != 0 && first >= MOTORS ? allowed_speeds(s, work, first - MOTORS) : wide3_splat(VEC3_ZERO);
        FOR_EACH_BIT (axis, axes) {
            aim_drive(s, work, first + axis, component(speeds, axis));
        }
    }
}

FORCE_INLINE void drive_row(const solver *s, joint_work *work, triad *t, uint32_t index, uint32_t axis) {
    const drive_lanes *drive = &work->drives[index];
    const wide sub_step = wide_splat(s->sub_step);
    wide impulse = work->memory.drive_impulses[index];
    wide share = drive->share;
    wide excess = wide_add_product(drive->push, share, component(t->speeds, axis));
    wide next = wide_sub_product(wide_mul(share, impulse), wide_inverse_or_zero(t->matrix[entry(axis, axis)]), excess);
    next = wide_max(next, wide_mul(drive->least_force, sub_step));
    next = wide_min(next, wide_mul(drive->most_force, sub_step));
    next = wide_select(wide_is_positive(work->drives[index].is_coupled), impulse, next);
    work->memory.drive_impulses[index] = next;
    push_triad(t, wide3_scale(unit_axis(axis), wide_sub(next, impulse)));
}

/// The coupled drives among three share the first one's cap.
FORCE_INLINE void drive_together(const solver *s, joint_work *work, triad *t, uint32_t first) {
    const drive_lanes *drives = &work->drives[first];
    wide *impulse_rows = work->memory.drive_impulses + first;
    wide3 is_coupled = DRIVE_VECTOR(drives, is_coupled);
    wide3 shares = DRIVE_VECTOR(drives, share);
    wide3 impulses = three_from(impulse_rows);

    wide3 excess = wide3_mul(wide3_add(DRIVE_VECTOR(drives, push), wide3_mul(shares, t->speeds)), is_coupled);
    wide3 next = wide3_add(wide3_mul(shares, impulses), apply_block(work->coupled_masses[first / 3], 0, 0, excess));
    next = wide3_mul(next, is_coupled);
    wide cap = wide_mul(drives->most_force, wide_splat(s->sub_step));
    next = wide3_select(wide_is_positive(is_coupled.x), wide3_scale(next, scale_to_limit(wide3_length(next), cap)),
                        impulses);
    set_three(impulse_rows, next);
    push_triad(t, wide3_sub(next, impulses));
}

/// What one end of a limit gives, where `gap` is the room left and `stopping` is the impulse that would stop the row.
FORCE_INLINE wide push_from_end(const solver *s, wide stopping, wide mass, wide gap, wide_spring spring,
                                wide_mask is_soft) {
    wide closing = wide_sub_product(stopping, mass, wide_mul(gap, wide_splat(s->inverse_sub_step)));
    wide pressed = wide_sub_product(wide_mul(spring.share, stopping), mass, wide_mul(spring.rate, gap));
    return wide_max(wide_select(wide_is_positive(gap), wide_select(is_soft, wide_zero(), closing), pressed),
                    wide_zero());
}

/// At most one end pushes, so they share a signed impulse. `hard` is the spring of a limit that has none of its own.
FORCE_INLINE void limit_row(const solver *s, joint_work *work, triad *t, uint32_t index, wide_spring hard,
                            bool is_biased) {
    const limit_lanes *limit = &work->limits[index];
    wide3 direction = limit->direction;
    wide3 response = limit->response;
    wide mass = limit->mass;
    wide impulse = work->memory.limit_impulses[index];

    wide_spring spring = hard;
    wide_mask is_soft = wide_is_positive(work->limits[index].stiffness);
    if (mask_bits(is_soft)) {
        wide scale = wide3_dot(direction, response);
        wide_spring own = make_spring(s, wide_mul(scale, limit->stiffness), wide_mul(scale, limit->damping));
        spring = (wide_spring){wide_select(is_soft, own.share, hard.share), wide_select(is_soft, own.rate, hard.rate)};
    }

    wide stopping = wide_sub_product(impulse, mass, wide3_dot(direction, t->speeds));
    wide position = limit->position;
    wide below = wide_sub(position, limit->lower);
    wide above = wide_sub(limit->upper, position);
    wide next = wide_sub(push_from_end(s, stopping, mass, below, spring, is_soft),
                         push_from_end(s, wide_negate(stopping), mass, above, spring, is_soft));
    next = is_biased ? next : wide_select(is_soft, impulse, next);
    next = wide_select(wide_is_positive(mass), next, wide_zero());
    work->memory.limit_impulses[index] = next;

    wide change = wide_sub(next, impulse);
    t->changes = wide3_add_scaled(t->changes, direction, change);
    t->speeds = wide3_add_scaled(t->speeds, response, change);
}

/// Iterates on three rows' springs, then their motors, then their limits. Returns the changes of impulse.
static wide3 solve_free_rows(const solver *s, joint_work *work, uint32_t first_row, wide3 speeds, bool is_biased) {
    triad t = {.speeds = speeds, .changes = wide3_splat(VEC3_ZERO)};
    load_triad_matrix(work, first_row, t.matrix);
    for (uint32_t first = first_row; first < DRIVE_COUNT; first += ROW_COUNT) {
        uint32_t axes = drives_of(work) >> first & 7;
        if (axes != 0 && any_lane_has(work, FEATURE_COUPLED)) {
            drive_together(s, work, &t, first);
        }
        UNROLLED
        for (uint32_t axis = 0; axis < 3; axis++) {
            if ((axes >> axis & 1) && any_lane_has(work, FEATURE_SEPARATE)) {
                drive_row(s, work, &t, first + axis, axis);
            }
        }
    }

    wide_spring hard = {wide_splat(1.0f), wide_zero()};
    if (is_biased) {
        hard = (wide_spring){work->share, work->rate};
    }
    FOR_EACH_BIT (index, limits_on(work, first_row)) {
        limit_row(s, work, &t, index, hard, is_biased);
    }
    return t.changes;
}

/// Whether some motor is making headway, which keeps its bodies awake however slow it is. One that has stalled is not.
FORCE_INLINE wide find_driving(const joint_work *work, wide3 linear_speeds, wide3 angular_speeds) {
    wide is_driving = wide_zero();
    FOR_EACH_BIT (row, drives_of(work) >> MOTORS) {
        wide wanted = work->drives[MOTORS + row].speed;
        wide speed = component(row < ANGULAR_ROWS ? linear_speeds : angular_speeds, row % 3);
        wide enough = wide_min(wide_mul(wide_abs(wanted), wide_splat(0.5f)), wide_splat(STALL_SPEED));
        wide_mask is_moving = wide_greater(wide_mul(speed, wanted), wide_mul(enough, wide_abs(wanted)));
        is_driving = wide_select(is_moving, wide_splat(1.0f), is_driving);
    }
    return is_driving;
}
