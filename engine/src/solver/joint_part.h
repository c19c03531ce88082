// What the two joint kernels share: the bodies at their ends, and the spring that holds them.
//
// A joint's levers and its bodies' inertia turn with them, so its rows are measured again after each sub-step's motion.
// The next warm start, which body_kernels.h carries in the velocities, is then along the old rows. The joint owes its
// bodies the difference, and pays it when it is next solved.
//
// A block skips the rules that none of its lanes has, and a lane that lacks one gets zero from it. That can only change
// the sign of a zero, which is taken out of all that is stored, so no joint's result depends on its neighbours.
#pragma once

#include "solver/joint_matrix.h"

/// Each lane's record, given their places among the awake joints. The unused lanes share `spare`.
FORCE_INLINE lane_records find_awake_joints(const solver *s, const uint32_t places[LANE_WIDTH], awake_joint *spare) {
    lane_records records;
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        records.of[lane] = (float *)(places[lane] != NONE ? &s->awake_joints[places[lane]] : spare);
    }
    return records;
}

/// The still slot has no pose of its own, so the body at such an end is taken to be unturned, at its frame's origin.
static cairn_position locate_still_end(const solver *s, const awake_joint *awake, int side) {
    const joint *j = &s->joints[awake->joint];
    return transform_apply(&s->bodies[j->bodies[side]].transform, j->rules.frames[side].p);
}

/// Where the two bodies' origins are, and their centres from there. A row's last number is unused.
typedef struct end_rows {
    _Alignas(16) float offsets[LANE_WIDTH][4]; ///< from A's origin to B's
    float local_centers[2][LANE_WIDTH][4];
} end_rows;

/// Does what takes a look at each joint on its own.
static void locate_ends(const solver *s, joint_ends *ends, const uint32_t places[LANE_WIDTH], end_rows *rows) {
    uint32_t writable_lanes[2] = {0, 0};
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        const awake_joint *awake = places[lane] != NONE ? &s->awake_joints[places[lane]] : NULL;
        cairn_position origins[2];
        UNROLLED
        for (int side = 0; side < 2; side++) {
            uint32_t slot = ends->slots[side][lane] = awake ? awake->slots[side] : STILL_SLOT;
            const awake_pose *pose = &s->poses[slot];
            origins[side] = awake && slot == STILL_SLOT ? locate_still_end(s, awake, side) : pose->transform.p;
            memcpy(rows->local_centers[side][lane], (const char *)pose + offsetof(awake_pose, local_center), 16);
            writable_lanes[side] |= (awake ? awake->dynamic_ends >> side & 1u : 0u) << lane;
        }
        vec3 offset = position_sub(origins[1], origins[0]);
        memcpy(rows->offsets[lane], &(float[4]){offset.x, offset.y, offset.z}, sizeof rows->offsets[lane]);
    }
    memcpy(ends->writable_lanes, writable_lanes, sizeof writable_lanes);
}

/// A spring's implicit step is `share * (impulse - mass * speed) - mass * rate * error`.
typedef struct wide_spring {
    wide share, rate;
} wide_spring;

/// A spring this stiff or this damped is rigid already, and more could overflow.
#define RIGID_SPRING 1e24f

/// Stiffness and damping are for each unit of mass.
FORCE_INLINE wide_spring make_spring(const solver *s, wide stiffness, wide damping) {
    const wide sub_step = wide_splat(s->sub_step);
    const wide most = wide_splat(RIGID_SPRING);
    wide pull = wide_mul(sub_step, wide_min(stiffness, most));
    wide resistance = wide_mul(sub_step, wide_add(wide_min(damping, most), pull));
    wide slack = wide_div(wide_splat(1.0f), wide_add(wide_splat(1.0f), resistance));
    return (wide_spring){wide_mul(resistance, slack), wide_mul(pull, slack)};
}

/// The share of a body's caps on speed and spin that closing a joint may use.
#define CORRECTION_SHARE 0.25f

/// A spring is never slowed to less than this share, so that a joint closes in a second or two from any distance.
#define LEAST_EASING (1.0f / 16)

/// A bound on the spin (rad/s) that one body gets from changing the speed between the frames by 1 m/s.
FORCE_INLINE wide spin_per_speed(const joint_ends *ends, int side) {
    wide3 inverse_mass = wide3_add(ends->responses[0].inverse_mass, ends->responses[1].inverse_mass);
    const wide_symmetric *inverse = &ends->responses[side].inverse_inertia;
    wide arm = wide3_length(ends->local_arms[side]);
    wide spin = wide_mul(arm, wide_add(wide_add(inverse->xx, inverse->yy), inverse->zz));
    wide speed = wide_add_product(wide3_max_component(inverse_mass), arm, spin);
    return wide_mul(spin, wide_inverse_or_zero(speed));
}

/// Keeps the safe gap finite where nothing spins, or there is no spring.
#define LEAST_DIVISOR 1e-6f

/// Turns each lane's tuning into its spring.
FORCE_INLINE void soften_ends(const solver *s, joint_ends *ends, wide hertz, wide damping_ratio) {
    // Under a heavy load the damping ratio rises with the frequency, or the load would ring on the stiffer spring.
    wide_mask is_meant_soft = wide_less(hertz, wide_splat(DEFAULT_JOINT_HERTZ));
    wide stiffening = wide_select(is_meant_soft, wide_splat(1.0f), wide_splat(s->refinement));
    wide omega =
        wide_mul(wide_min(wide_mul(hertz, stiffening), wide_splat(s->max_joint_hertz)), wide_splat(2.0f * CAIRN_PI));
    wide damping = wide_mul(wide_add(omega, omega), wide_mul(damping_ratio, stiffening));
    wide_spring spring = make_spring(s, wide_mul(omega, omega), damping);
    ends->share = wide_select(wide_is_positive(omega), spring.share, wide_splat(1.0f));
    ends->rate = spring.rate;

    wide spin = wide_max(spin_per_speed(ends, 0), spin_per_speed(ends, 1));
    wide speed = wide_min(wide_div(wide_splat(s->max_angular_speed), wide_max(spin, wide_splat(LEAST_DIVISOR))),
                          wide_splat(s->max_linear_speed));
    wide gap =
        wide_div(wide_mul(speed, wide_splat(CORRECTION_SHARE)), wide_max(spring.rate, wide_splat(LEAST_DIVISOR)));
    ends->safe_gap_squared = wide_mul(gap, gap);
}

FORCE_INLINE lane_records stances_of(const solver *s, const joint_ends *ends, int side) {
    return RECORDS_AT(s->stances, ends->slots[side]);
}

static void start_ends(const solver *s, joint_ends *ends, const uint32_t places[LANE_WIDTH],
                       const lane_records *awake) {
    end_rows rows;
    locate_ends(s, ends, places, &rows);
    wide3 centers[2];
    wide tuning[2];
    UNROLLED
    for (int side = 0; side < 2; side++) {
        wide4 pivot = gather_row(*awake, offsetof(awake_joint, pivots) + (size_t)side * sizeof(joint_pivot));
        wide3 local_center = wide4_xyz(gather_row(RECORDS_FROM(rows.local_centers[side]), 0));
        ends->local_arms[side] = wide3_select(mask_lacking(ends->slots[side], UINT32_MAX), wide3_splat(VEC3_ZERO),
                                              wide3_sub(wide4_xyz(pivot), local_center));
        ends->responses[side] = gather_responses(stances_of(s, ends, side));
        centers[side] = wide_quat_rotate(gather_row(stances_of(s, ends, side), 0), local_center);
        tuning[side] = pivot.w;
    }
    wide3 offset = wide4_xyz(gather_row(RECORDS_FROM(rows.offsets), 0));
    ends->start_gap = wide3_add(offset, wide3_sub(centers[1], centers[0]));
    soften_ends(s, ends, tuning[0], tuning[1]);
}

/// The joint's spring, where `excess` is the square of how many times too fast it would close. It is as stiff as ever,
/// and so holds any load, but is damped enough to close at a safe speed. A faster correction turns the bodies further
/// than their rows hold for, and into their speed caps; relaxing then cannot take it back, and it becomes energy.
FORCE_INLINE wide_spring eased_spring(const joint_ends *ends, wide excess) {
    const wide one = wide_splat(1.0f);
    wide_spring spring = {ends->share, ends->rate};
    wide_mask is_hasty = wide_greater(excess, one);
    if (mask_bits(is_hasty)) {
        wide easing = wide_max(wide_div(one, wide_sqrt(wide_max(excess, one))), wide_splat(LEAST_EASING));
        spring.share = wide_select(is_hasty, wide_sub_product(one, easing, wide_sub(one, spring.share)), spring.share);
        spring.rate = wide_mul(spring.rate, easing);
    }
    return spring;
}

FORCE_INLINE pair_twist gather_ends(const joint_ends *ends, const twist *twists) {
    return gather_pair(twists, ends->slots[0], ends->slots[1]);
}

/// Where the two frames are now.
typedef struct joint_pose {
    wide4 rotations[2]; ///< of the bodies
    wide3 gap;          ///< from frame A to frame B
} joint_pose;

/// Also turns the arms and the bodies' inertia.
FORCE_INLINE joint_pose follow_bodies(const solver *s, joint_ends *ends) {
    joint_pose pose;
    wide3 reaches[2];
    UNROLLED
    for (int side = 0; side < 2; side++) {
        lane_records stances = stances_of(s, ends, side);
        pose.rotations[side] = gather_row(stances, offsetof(body_stance, rotation));
        ends->arms[side] = wide_quat_rotate(pose.rotations[side], ends->local_arms[side]);
        reaches[side] =
            wide3_add(wide4_xyz(gather_row(stances, offsetof(body_stance, displacement))), ends->arms[side]);
        ends->responses[side].inverse_inertia = gather_responses(stances).inverse_inertia;
    }
    pose.gap = wide3_add(ends->start_gap, wide3_sub(reaches[1], reaches[0]));
    return pose;
}

/// The spin that a torque gives the body at one end.
FORCE_INLINE wide3 spin_from(const joint_ends *ends, int side, wide3 torque) {
    return wide_symmetric_apply(ends->responses[side].inverse_inertia, torque);
}

FORCE_INLINE shove shove_add(shove a, shove b) {
    return (shove){wide3_add(a.impulse, b.impulse),
                   {wide3_add(a.spins[0], b.spins[0]), wide3_add(a.spins[1], b.spins[1])}};
}

/// Gives B an impulse and a spin, or A their opposites.
FORCE_INLINE void change_end(solver *s, const joint_ends *ends, int side, wide3 impulse, wide3 spin) {
    wide_twist change = {wide3_mul(ends->responses[side].inverse_mass, impulse), spin};
    change_velocities(s, side, ends->slots[side], ends->writable_lanes[side], change);
}

/// A value as state may hold it: finite, and with no sign if it is zero.
FORCE_INLINE wide fit_to_keep(wide value) {
    return wide_select(wide_less(wide_abs(value), wide_splat(FLT_MAX)), wide_add(value, wide_zero()), wide_zero());
}
