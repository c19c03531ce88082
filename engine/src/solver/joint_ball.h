// The kernel of a ball joint with nothing on its angular rows: the three linear rows alone, along the world's axes.
#pragma once

#include "solver/joint_part.h"

FORCE_INLINE void measure_ball(const solver *s, ball_work *work) {
    work->gap = follow_bodies(s, &work->ends).gap;
    wide matrix[6];
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        couple_pinned_row(&work->ends, row, matrix);
    }
    regularize(matrix, 0);
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        sweep(matrix, matrix, 3, row, wide_less_equal(wide_zero(), wide_zero()));
    }
    UNROLLED
    for (uint32_t i = 0; i < 6; i++) {
        work->matrix[i] = matrix[i];
    }
}

FORCE_INLINE wide3 spin_from_impulse(const ball_work *work, int side, wide3 impulse) {
    return spin_from(&work->ends, side, wide3_cross(work->ends.arms[side], impulse));
}

/// Changes the impulse, and if `pays` also gives the bodies the spin that they are owed.
FORCE_INLINE void push_ball(solver *s, ball_work *work, wide3 change, bool pays) {
    work->impulse = wide3_add(work->impulse, change);
    UNROLLED
    for (int side = 0; side < 2; side++) {
        wide3 spin = spin_from_impulse(work, side, change);
        change_end(s, &work->ends, side, change, pays ? wide3_add(spin, work->owed_spins[side]) : spin);
    }
}

static void start_balls(solver *s, ball_work *work, const uint32_t places[LANE_WIDTH]) {
    awake_joint spare = {0};
    lane_records awake = find_awake_joints(s, places, &spare);
    start_ends(s, &work->ends, places, &awake);
    work->owed_spins[0] = work->owed_spins[1] = work->impulse = work->force = wide3_splat(VEC3_ZERO);
    measure_ball(s, work);

    wide3 impulse = wide4_xyz(gather_row(awake, offsetof(awake_joint, memory.lock_impulses)));
    push_ball(s, work, wide3_scale(impulse, wide_splat(s->warm_start_scale)), false);
}

static void solve_balls(solver *s, ball_work *work, const uint32_t places[LANE_WIDTH]) {
    (void)places;
    const joint_ends *ends = &work->ends;
    pair_twist velocities = gather_ends(ends, s->velocities);
    velocities.angular[0] = wide3_sub(velocities.angular[0], work->owed_spins[0]);
    velocities.angular[1] = wide3_add(velocities.angular[1], work->owed_spins[1]);
    wide3 speed = speed_between(velocities, ends->arms[0], ends->arms[1]);

    wide_spring spring = eased_spring(ends, wide_div(wide3_dot(work->gap, work->gap), ends->safe_gap_squared));
    wide3 excess = wide3_add_scaled(wide3_scale(speed, spring.share), work->gap, spring.rate);
    wide3 change = wide3_add_scaled(apply_block(work->matrix, 0, 0, excess), work->impulse,
                                    wide_sub(spring.share, wide_splat(1.0f)));
    push_ball(s, work, change, true);
}

/// Measures the joints after a sub-step's motion, and notes what they owe their bodies.
FORCE_INLINE void carry_ball_impulse(const solver *s, ball_work *work) {
    const wide3 given[2] = {spin_from_impulse(work, 0, work->impulse), spin_from_impulse(work, 1, work->impulse)};
    measure_ball(s, work);
    UNROLLED
    for (int side = 0; side < 2; side++) {
        work->owed_spins[side] = wide3_sub(spin_from_impulse(work, side, work->impulse), given[side]);
    }
}

FORCE_INLINE wide4 vector_to_keep(wide3 v) {
    return (wide4){fit_to_keep(v.x), fit_to_keep(v.y), fit_to_keep(v.z), wide_zero()};
}

static void relax_balls(solver *s, ball_work *work, const uint32_t places[LANE_WIDTH]) {
    const joint_ends *ends = &work->ends;
    carry_ball_impulse(s, work);
    wide3 speed = speed_between(gather_ends(ends, s->velocities), ends->arms[0], ends->arms[1]);
    push_ball(s, work, apply_block(work->matrix, 0, 0, speed), false);

    work->force = wide3_add(work->force, work->impulse);
    if (s->is_last_sub_step) {
        awake_joint spare;
        lane_records awake = find_awake_joints(s, places, &spare);
        scatter_row(awake, offsetof(awake_joint, memory.lock_impulses), vector_to_keep(work->impulse));
        scatter_row(awake, offsetof(awake_joint, memory.force),
                    vector_to_keep(wide3_scale(work->force, wide_splat(s->inverse_time_step))));
    }
}
