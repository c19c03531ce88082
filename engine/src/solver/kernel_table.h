// The solver's kernels, written once against the lanes. Each kernels_*.c compiles them for one instruction set, and
// defines KERNEL_TABLE as the name to give them.
#pragma once

#include "solver/body_kernels.h"
#include "solver/contact_prepare.h"
#include "solver/contact_solve.h"
#include "solver/joint_ball.h"
#include "solver/joint_solve.h"

/// Defines a pass's two entry points from its kernel, which is specialised for blocks of one point and of several.
#define DEFINE_CONTACT_PASS(kernel)                                                                  \
    static void kernel##_blocks(void *context, uint32_t begin, uint32_t end, uint32_t worker) {      \
        (void)worker;                                                                                \
        solver *s = context;                                                                         \
        for (contact_work *work = s->contact_works + begin; work < s->contact_works + end; work++) { \
            FOR_EACH_PART (at) {                                                                     \
                if (work->point_capacity == 1) {                                                     \
                    kernel(s, whole_part(s, work, at, 1));                                           \
                } else {                                                                             \
                    kernel(s, whole_part(s, work, at, MAX_MANIFOLD_POINTS));                         \
                }                                                                                    \
            }                                                                                        \
        }                                                                                            \
    }                                                                                                \
    static void kernel##_lane(solver *s, contact_work *work, uint32_t lane) {                        \
        kernel(s, single_lane(s, work, lane));                                                       \
    }

FORCE_INLINE void start(solver *s, contact_part part) {
    if (!part.is_masked) {
        prepare(s, part);
    }
    warm_start(s, part);
}

DEFINE_CONTACT_PASS(start)
DEFINE_CONTACT_PASS(solve)
DEFINE_CONTACT_PASS(relax)
DEFINE_CONTACT_PASS(bounce)

static void prepare_uncolored(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    solver *s = context;
    for (contact_work *work = s->contact_works + begin; work < s->contact_works + end; work++) {
        FOR_EACH_PART (at) {
            prepare(s, whole_part(s, work, at, MAX_MANIFOLD_POINTS));
        }
    }
}

#define DEFINE_JOINT_LOOP(kernel, works)                                                      \
    static void kernel##_loop(void *context, uint32_t begin, uint32_t end, uint32_t worker) { \
        (void)worker;                                                                         \
        solver *s = context;                                                                  \
        for (uint32_t index = begin; index < end; index++) {                                  \
            kernel(s, s->works + index);                                                      \
        }                                                                                     \
    }

DEFINE_JOINT_LOOP(start_balls, ball_works)
DEFINE_JOINT_LOOP(solve_balls, ball_works)
DEFINE_JOINT_LOOP(relax_balls, ball_works)
DEFINE_JOINT_LOOP(start_joints, joint_works)
DEFINE_JOINT_LOOP(solve_joints, joint_works)
DEFINE_JOINT_LOOP(relax_joints, joint_works)

const solver_kernels KERNEL_TABLE = {
    .start_bodies = start_bodies,
    .integrate_velocities = integrate_velocities,
    .integrate_positions = integrate_positions,
    .prepare_uncolored = prepare_uncolored,
    .warm_start = {start_blocks, start_lane},
    .solve = {solve_blocks, solve_lane},
    .relax = {relax_blocks, relax_lane},
    .bounce = {bounce_blocks, bounce_lane},
    .joints = {[START_JOINTS] = {start_balls_loop, start_joints_loop},
               [SOLVE_JOINTS] = {solve_balls_loop, solve_joints_loop},
               [RELAX_JOINTS] = {relax_balls_loop, relax_joints_loop}},
};
