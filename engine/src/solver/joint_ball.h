// The kernel of a ball joint with nothing on its angular rows: the three linear rows alone, along the world's axes.
#pragma once

#include "solver/joint_part.h"

/// Adds the coupling that one body's turning gives to the three rows.
FORCE_INLINE void add_arm_coupling(wide matrix[6], wide_symmetric inverse, wide3 arm) {
    wide3 spin_x = wide3_sub(wide3_scale((wide3){inverse.xy, inverse.yy, inverse.yz}, arm.z),
                             wide3_scale((wide3){inverse.xz, inverse.yz, inverse.zz}, arm.y));
    wide3 spin_y = wide3_sub(wide3_scale((wide3){inverse.xz, inverse.yz, inverse.zz}, arm.x),
                             wide3_scale((wide3){inverse.xx, inverse.xy, inverse.xz}, arm.z));
    wide3 spin_z = wide3_sub(wide3_scale((wide3){inverse.xx, inverse.xy, inverse.xz}, arm.y),
                             wide3_scale((wide3){inverse.xy, inverse.yy, inverse.yz}, arm.x));
    wide3 from_y = wide3_cross(spin_y, arm);
    wide3 from_z = wide3_cross(spin_z, arm);
    const wide added[6] = {wide3_cross(spin_x, arm).x, from_y.x, from_y.y, from_z.x, from_z.y, from_z.z};
    UNROLLED
    for (uint32_t i = 0; i < 6; i++) {
        matrix[i] = wide_add(matrix[i], added[i]);
    }
}

static void measure_ball(const solver *s, ball_work *work, uint32_t at) {
    const joint_ends *ends = &work->ends;
    const wide zero = wide_zero();
    joint_pose pose = find_pose(s, ends, at);
    store_vector(work->gap, at, pose.gap);

    wide3 inverse_mass = wide3_add(load_vector(ends->inverse_mass[0], at), load_vector(ends->inverse_mass[1], at));
    wide matrix[6] = {inverse_mass.x, zero, inverse_mass.y, zero, zero, inverse_mass.z};
    UNROLLED
    for (int side = 0; side < 2; side++) {
        store_vector(work->arms[side], at, pose.arms[side]);
        add_arm_coupling(matrix, load_symmetric(ends->inverse_inertia[side], at), pose.arms[side]);
    }
    regularize(matrix, 0);
    UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        sweep(matrix, 3, row, wide_less_equal(zero, zero));
    }
    UNROLLED
    for (uint32_t i = 0; i < 6; i++) {
        store_row(work->matrix[i], at, matrix[i]);
    }
}

FORCE_INLINE wide3 ball_speed(const ball_work *work, uint32_t at, body_pair velocities) {
    wide3 at_a = wide3_add(velocities.a.linear, wide3_cross(velocities.a.angular, load_vector(work->arms[0], at)));
    wide3 at_b = wide3_add(velocities.b.linear, wide3_cross(velocities.b.angular, load_vector(work->arms[1], at)));
    return wide3_sub(at_b, at_a);
}

FORCE_INLINE void push_ball(solver *s, ball_work *work, uint32_t at, body_pair velocities, wide3 change) {
    store_vector(work->impulse, at, wide3_add(load_vector(work->impulse, at), change));
    wrench given = {
        change,
        {wide3_cross(load_vector(work->arms[0], at), change), wide3_cross(load_vector(work->arms[1], at), change)}};
    scatter_ends(s, &work->ends, at, after_wrench(&work->ends, at, velocities, given));
}

static void start_balls(solver *s, ball_work *work) {
    const wide3 zero = wide3_splat(VEC3_ZERO);
    locate_ends(s, &work->ends, NULL);
    FOR_EACH_USED_PART (at, work->ends) {
        soften_ends(s, &work->ends, at);
        store_vector(work->owed_spins[0], at, zero);
        store_vector(work->owed_spins[1], at, zero);
        store_vector(work->impulse, at, zero);
        store_vector(work->force, at, zero);
        measure_ball(s, work, at);

        joint_memory spare = {0};
        float *memories[LANE_WIDTH];
        find_memories(s, &work->ends, at, &spare, memories);
        wide3 impulse = wide4_xyz(gather_row((const float *const *)memories, 0));
        push_ball(s, work, at, gather_ends(&work->ends, at, s->velocities),
                  wide3_scale(impulse, wide_splat(s->warm_start_scale)));
    }
}

static void solve_balls(solver *s, ball_work *work) {
    const joint_ends *ends = &work->ends;
    FOR_EACH_USED_PART (at, *ends) {
        shove owed = {wide3_splat(VEC3_ZERO),
                      {load_vector(work->owed_spins[0], at), load_vector(work->owed_spins[1], at)}};
        body_pair velocities = after_shove(ends, at, gather_ends(ends, at, s->velocities), owed);
        wide3 gap = load_vector(work->gap, at);
        wide_spring spring =
            eased_spring(ends, at, wide_div(wide3_dot(gap, gap), load_row(ends->safe_gap_squared, at)));
        wide3 excess = wide3_add_scaled(wide3_scale(ball_speed(work, at, velocities), spring.share), gap, spring.rate);
        wide3 change = wide3_add_scaled(apply_block(work->matrix, at, 0, 0, excess), load_vector(work->impulse, at),
                                        wide_sub(spring.share, wide_splat(1.0f)));
        push_ball(s, work, at, velocities, change);
    }
}

FORCE_INLINE wide4 vector_to_keep(wide3 v) {
    return (wide4){fit_to_keep(v.x), fit_to_keep(v.y), fit_to_keep(v.z), wide_zero()};
}

FORCE_INLINE wide3 spin_from_impulse(const ball_work *work, uint32_t at, int side) {
    return spin_from(&work->ends, at, side,
                     wide3_cross(load_vector(work->arms[side], at), load_vector(work->impulse, at)));
}

/// Measures the joints after a sub-step's motion, and notes what they owe their bodies.
FORCE_INLINE void carry_ball_impulse(const solver *s, ball_work *work, uint32_t at) {
    const wide3 given[2] = {spin_from_impulse(work, at, 0), spin_from_impulse(work, at, 1)};
    gather_end_responses(s, &work->ends, at);
    measure_ball(s, work, at);
    UNROLLED
    for (int side = 0; side < 2; side++) {
        store_vector(work->owed_spins[side], at, wide3_sub(spin_from_impulse(work, at, side), given[side]));
    }
}

static void relax_balls(solver *s, ball_work *work) {
    FOR_EACH_USED_PART (at, work->ends) {
        carry_ball_impulse(s, work, at);
        body_pair velocities = gather_ends(&work->ends, at, s->velocities);
        push_ball(s, work, at, velocities, apply_block(work->matrix, at, 0, 0, ball_speed(work, at, velocities)));

        wide3 impulse = load_vector(work->impulse, at);
        wide3 force = wide3_add(load_vector(work->force, at), impulse);
        store_vector(work->force, at, force);
        if (s->is_last_sub_step) {
            joint_memory spare;
            float *memories[LANE_WIDTH];
            find_memories(s, &work->ends, at, &spare, memories);
            scatter_row(memories, 0, vector_to_keep(impulse));
            scatter_row(memories, offsetof(joint_memory, force) / sizeof(float),
                        vector_to_keep(wide3_scale(force, wide_splat(s->inverse_time_step))));
        }
    }
}
