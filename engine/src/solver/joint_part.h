// What the two joint kernels share: the bodies at their ends, and the algebra of locked rows.
//
// A joint's levers and its bodies' inertia turn with them, so its rows are measured again after each sub-step's motion.
// The next warm start, which body_kernels.h carries in the velocities, is then along the old rows. The joint owes its
// bodies the difference, and pays it when it is next solved.
//
// A block skips the rules that none of its lanes has, and a lane that lacks one gets zero from it. That can only change
// the sign of a zero, which is taken out of all that is stored, so no joint's result depends on its neighbours.
#pragma once

#include "solver/pair_lanes.h"

/// Stands in for the joint of an unused lane.
static const joint NO_JOINT = {.rules = {.frames = {{.q.w = 1.0f}, {.q.w = 1.0f}},
                                         .rows = {.cone_angles = {1.0f, 1.0f}, .rest_rotation[3] = 1.0f}}};

FORCE_INLINE const joint *joint_of_lane(const solver *s, const joint_ends *ends, uint32_t lane) {
    return lane < ends->lane_count ? &s->joints[s->awake_joints[ends->places[lane]].joint] : &NO_JOINT;
}

/// Each lane's record of memory. The unused lanes share `spare`.
FORCE_INLINE void find_memories(const solver *s, const joint_ends *ends, uint32_t at, joint_memory *spare,
                                float *records[LANE_WIDTH]) {
    for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
        bool is_used = at + lane < ends->lane_count;
        records[lane] = (float *)(is_used ? &s->awake_joints[ends->places[at + lane]].memory : spare);
    }
}

FORCE_INLINE void write_lanes(block_row *rows, uint32_t lane, const void *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&rows[i][lane], (const float *)words + i, sizeof(float));
    }
}

/// Gives a frame from the point that the solver turns its body about, and returns that point. The still slot has no
/// pose of its own, so there the point is the frame's origin, and the frame's rotation is the world's.
FORCE_INLINE cairn_position locate_end(const solver *s, const joint *j, int side, uint32_t slot, frame *local) {
    *local = j->rules.frames[side];
    if (slot == STILL_SLOT) {
        const cairn_transform *transform = &s->bodies[j->bodies[side]].transform;
        cairn_position origin = transform_apply(transform, local->p);
        *local = (frame){VEC3_ZERO, quat_mul(transform->q, local->q)};
        return origin;
    }
    const awake_pose *pose = &s->poses[slot];
    local->p = vec3_sub(local->p, pose->local_center);
    return vec3_is_zero(pose->local_center) ? pose->transform.p : transform_apply(&pose->transform, pose->local_center);
}

/// Fills in what takes a look at each joint on its own. `local_rotations` may be null.
static void locate_ends(const solver *s, joint_ends *ends, block_row (*local_rotations)[4]) {
    ends->features = ends->writable_lanes[0] = ends->writable_lanes[1] = 0;
    // The records are seldom in the cache, and a short loop waits for all eight at once.
    for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
        const joint *j = joint_of_lane(s, ends, lane);
        ends->features |= j->rules.features;
        ends->rate[lane] = j->rules.hertz; // until soften_ends() has run
        ends->share[lane] = j->rules.damping_ratio;
    }
    for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
        const joint *j = joint_of_lane(s, ends, lane);
        cairn_position centers[2] = {{0, 0, 0}, {0, 0, 0}};
        for (int side = 0; side < 2; side++) {
            uint32_t slot = STILL_SLOT;
            frame local = NO_JOINT.rules.frames[side];
            if (j != &NO_JOINT) {
                const awake_joint *awake = &s->awake_joints[ends->places[lane]];
                slot = awake->slots[side];
                centers[side] = locate_end(s, j, side, slot, &local);
                ends->writable_lanes[side] |= (uint32_t)(awake->dynamic_ends >> side & 1) << lane;
            }
            ends->slots[side][lane] = slot;
            write_lanes(ends->local_arms[side], lane, &local.p, 3);
            if (local_rotations) {
                write_lanes(local_rotations[side], lane, &local.q, 4);
            }
        }
        vec3 gap = position_sub(centers[1], centers[0]);
        write_lanes(ends->start_gap, lane, &gap, 3);
    }
}

/// A spring's implicit step is `share * (impulse - mass * speed) - mass * rate * error`.
typedef struct wide_spring {
    wide share, rate;
} wide_spring;

/// Stiffness and damping are for each unit of mass.
FORCE_INLINE wide_spring make_spring(const solver *s, wide stiffness, wide damping) {
    const wide sub_step = wide_splat(s->sub_step);
    const wide most = wide_splat(1e24f);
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
FORCE_INLINE wide spin_per_speed(const joint_ends *ends, uint32_t at, int side) {
    wide3 inverse_mass = wide3_add(load_vector(ends->inverse_mass[0], at), load_vector(ends->inverse_mass[1], at));
    wide_symmetric inverse = load_symmetric(ends->inverse_inertia[side], at);
    wide arm = wide3_length(load_vector(ends->local_arms[side], at));
    wide spin = wide_mul(arm, wide_add(wide_add(inverse.xx, inverse.yy), inverse.zz));
    wide speed = wide_add_product(wide_max(wide_max(inverse_mass.x, inverse_mass.y), inverse_mass.z), arm, spin);
    return wide_mul(spin, wide_inverse_or_zero(speed));
}

FORCE_INLINE void gather_end_responses(const solver *s, joint_ends *ends, uint32_t at) {
    for (int side = 0; side < 2; side++) {
        gather_responses(s->responses, ends->slots[side] + at, ends->inverse_mass[side], ends->inverse_inertia[side],
                         at);
    }
}

/// Gathers the bodies' responses, and turns each lane's tuning into its spring.
FORCE_INLINE void soften_ends(const solver *s, joint_ends *ends, uint32_t at) {
    gather_end_responses(s, ends, at);
    // Under a heavy load the damping ratio rises with the frequency, or the load would ring on the stiffer spring.
    wide hertz = load_row(ends->rate, at);
    wide_mask is_meant_soft = wide_less(hertz, wide_splat(DEFAULT_JOINT_HERTZ));
    wide stiffening = wide_select(is_meant_soft, wide_splat(1.0f), wide_splat(s->refinement));
    wide omega =
        wide_mul(wide_min(wide_mul(hertz, stiffening), wide_splat(s->max_joint_hertz)), wide_splat(2.0f * CAIRN_PI));
    wide damping_ratio = wide_mul(load_row(ends->share, at), stiffening);
    wide_spring spring = make_spring(s, wide_mul(omega, omega), wide_mul(wide_add(omega, omega), damping_ratio));
    store_row(ends->share, at, wide_select(wide_is_positive(omega), spring.share, wide_splat(1.0f)));
    store_row(ends->rate, at, spring.rate);

    wide spin = wide_max(spin_per_speed(ends, at, 0), spin_per_speed(ends, at, 1));
    wide speed = wide_min(wide_div(wide_splat(s->max_angular_speed), wide_max(spin, wide_splat(1e-6f))),
                          wide_splat(s->max_linear_speed));
    wide gap = wide_div(wide_mul(speed, wide_splat(CORRECTION_SHARE)), wide_max(spring.rate, wide_splat(1e-6f)));
    store_row(ends->safe_gap_squared, at, wide_mul(gap, gap));
}

/// The joint's spring, where `excess` is the square of how many times too fast it would close. It is as stiff as ever,
/// and so holds any load, but is damped enough to close at a safe speed. A faster correction turns the bodies further
/// than their rows hold for, and into their speed caps; relaxing then cannot take it back, and it becomes energy.
FORCE_INLINE wide_spring eased_spring(const joint_ends *ends, uint32_t at, wide excess) {
    const wide one = wide_splat(1.0f);
    wide_spring spring = {load_row(ends->share, at), load_row(ends->rate, at)};
    wide_mask is_hasty = wide_greater(excess, one);
    if (mask_bits(is_hasty)) {
        wide easing = wide_max(wide_div(one, wide_sqrt(wide_max(excess, one))), wide_splat(LEAST_EASING));
        spring.share = wide_select(is_hasty, wide_sub_product(one, easing, wide_sub(one, spring.share)), spring.share);
        spring.rate = wide_mul(spring.rate, easing);
    }
    return spring;
}

FORCE_INLINE body_pair gather_ends(const joint_ends *ends, uint32_t at, const twist *twists) {
    return (body_pair){gather_twists(twists, ends->slots[0] + at), gather_twists(twists, ends->slots[1] + at)};
}

/// Where the two frames are now.
typedef struct joint_pose {
    wide4 rotations[2]; ///< of the bodies
    wide3 arms[2];
    wide3 gap; ///< from frame A to frame B
    body_pair motions;
} joint_pose;

FORCE_INLINE joint_pose find_pose(const solver *s, const joint_ends *ends, uint32_t at) {
    joint_pose pose;
    UNROLLED
    for (int side = 0; side < 2; side++) {
        const float *rows[LANE_WIDTH];
        for (uint32_t lane = 0; lane < LANE_WIDTH; lane++) {
            rows[lane] = (const float *)&s->rotations[ends->slots[side][at + lane]];
        }
        pose.rotations[side] = wide_gather(rows);
        pose.arms[side] = wide_quat_rotate(pose.rotations[side], load_vector(ends->local_arms[side], at));
    }
    pose.motions = gather_ends(ends, at, s->motions);
    wide3 moved = wide3_sub(pose.motions.b.linear, pose.motions.a.linear);
    pose.gap = wide3_add(wide3_add(load_vector(ends->start_gap, at), wide3_sub(pose.arms[1], pose.arms[0])), moved);
    return pose;
}

/// An impulse on B, and its torque about each centre. A gets the opposite.
typedef struct wrench {
    wide3 impulse;
    wide3 torques[2];
} wrench;

/// The spin that a torque gives the body at one end.
FORCE_INLINE wide3 spin_from(const joint_ends *ends, uint32_t at, int side, wide3 torque) {
    return wide_symmetric_apply(load_symmetric(ends->inverse_inertia[side], at), torque);
}

/// A wrench's impulse, and the spin that it gives each body.
typedef struct shove {
    wide3 impulse;
    wide3 spins[2];
} shove;

FORCE_INLINE shove shove_of(const joint_ends *ends, uint32_t at, wrench given) {
    return (shove){given.impulse, {spin_from(ends, at, 0, given.torques[0]), spin_from(ends, at, 1, given.torques[1])}};
}

FORCE_INLINE body_pair after_shove(const joint_ends *ends, uint32_t at, body_pair velocities, shove given) {
    return (body_pair){
        {wide3_sub(velocities.a.linear, wide3_mul(load_vector(ends->inverse_mass[0], at), given.impulse)),
         wide3_sub(velocities.a.angular, given.spins[0])},
        {wide3_add(velocities.b.linear, wide3_mul(load_vector(ends->inverse_mass[1], at), given.impulse)),
         wide3_add(velocities.b.angular, given.spins[1])}};
}

FORCE_INLINE body_pair after_wrench(const joint_ends *ends, uint32_t at, body_pair velocities, wrench given) {
    return after_shove(ends, at, velocities, shove_of(ends, at, given));
}

/// Adding zero turns -0 into +0, and changes nothing else.
FORCE_INLINE wide_twist without_signed_zeros(wide_twist value) {
    const wide3 zero = wide3_splat(VEC3_ZERO);
    return (wide_twist){wide3_add(value.linear, zero), wide3_add(value.angular, zero)};
}

FORCE_INLINE void scatter_ends(solver *s, const joint_ends *ends, uint32_t at, body_pair velocities) {
    scatter_twists(s->velocities, ends->slots[0] + at, ends->writable_lanes[0] >> at,
                   without_signed_zeros(velocities.a));
    scatter_twists(s->velocities, ends->slots[1] + at, ends->writable_lanes[1] >> at,
                   without_signed_zeros(velocities.b));
}

/// A value as state may hold it: finite, and with no sign if it is zero.
FORCE_INLINE wide fit_to_keep(wide value) {
    return wide_select(wide_less(wide_abs(value), wide_splat(FLT_MAX)), wide_add(value, wide_zero()), wide_zero());
}

/// The place of an entry in a symmetric matrix that is kept as its lower triangle.
FORCE_INLINE uint32_t entry(uint32_t row, uint32_t column) {
    return row > column ? row * (row + 1) / 2 + column : column * (column + 1) / 2 + row;
}

/// Adds a little more than rounding error to the diagonal of three rows of one unit. Rows that repeat each other, as
/// they do on a body with motion locks, then have a finite mass, and no mass is ever too large.
FORCE_INLINE void regularize(wide *matrix, uint32_t first) {
    wide trace = wide_add(wide_add(matrix[entry(first, first)], matrix[entry(first + 1, first + 1)]),
                          matrix[entry(first + 2, first + 2)]);
    UNROLLED
    for (uint32_t row = first; row < first + 3; row++) {
        matrix[entry(row, row)] = wide_add_product(matrix[entry(row, row)], trace, wide_splat(5e-7f));
    }
}

/// One step of Gauss-Jordan elimination in its symmetric form, in the chosen lanes. Once the locked rows L of a matrix
/// K have been swept, and the free rows F have not, it holds:
///
///   in LL, minus the inverse of K_LL: the impulses that cancel the locked rows' speeds;
///   in LF, that inverse times K_LF: how the locks answer an impulse on a free row;
///   in FF, the free rows' coupling with that answer included, so that a hinge feels the inertia about its own axis.
FORCE_INLINE void sweep(wide *matrix, uint32_t size, uint32_t pivot, wide_mask is_chosen) {
    wide inverse = wide_select(is_chosen, wide_inverse_or_zero(matrix[entry(pivot, pivot)]), wide_zero());
    wide scaled[ROW_COUNT];
    UNROLLED
    for (uint32_t row = 0; row < size; row++) {
        scaled[row] = wide_mul(matrix[entry(row, pivot)], inverse);
    }
    UNROLLED
    for (uint32_t row = 0; row < size; row++) {
        UNROLLED
        for (uint32_t column = 0; column < size; column++) {
            if (column <= row && row != pivot && column != pivot) {
                matrix[entry(row, column)] =
                    wide_sub_product(matrix[entry(row, column)], scaled[row], matrix[entry(column, pivot)]);
            }
        }
    }
    scaled[pivot] = wide_negate(inverse);
    UNROLLED
    for (uint32_t row = 0; row < size; row++) {
        matrix[entry(row, pivot)] = wide_select(is_chosen, scaled[row], matrix[entry(row, pivot)]);
    }
}

/// The 3x3 block of a matrix that starts at these two rows, times a vector.
FORCE_INLINE wide3 apply_block(const block_row *matrix, uint32_t at, uint32_t row, uint32_t column, wide3 v) {
    wide sums[3];
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        wide3 entries = {load_row(matrix[entry(row + i, column)], at), load_row(matrix[entry(row + i, column + 1)], at),
                         load_row(matrix[entry(row + i, column + 2)], at)};
        sums[i] = wide3_dot(entries, v);
    }
    return (wide3){sums[0], sums[1], sums[2]};
}

/// The parts of a block of joints that have any lane in use.
#define FOR_EACH_USED_PART(at, ends) for (uint32_t at = 0; (at) < (ends).lane_count; (at) += LANE_WIDTH)
