// The solver's kernels, written once against the lanes. Each kernels_*.c compiles them for one instruction set, and
// defines KERNEL_TABLE as the name to give them.
#pragma once

#include "solver/body_kernels.h"
#include "solver/contact_passes.h"
#include "solver/joint_ball.h"
#include "solver/joint_solve.h"
#include "solver/soft_kernels.h"

#define DEFINE_CONTACT_LOOP(name, pass)                                              \
    static void name(void *context, uint32_t begin, uint32_t end, uint32_t worker) { \
        (void)worker;                                                                \
        run_contact_blocks(context, pass, begin, end);                               \
    }

DEFINE_CONTACT_LOOP(prepare_loop, PREPARE_CONTACTS)
DEFINE_CONTACT_LOOP(warm_start_loop, WARM_START_CONTACTS)
DEFINE_CONTACT_LOOP(solve_loop, SOLVE_CONTACTS)
DEFINE_CONTACT_LOOP(relax_loop, RELAX_CONTACTS)
DEFINE_CONTACT_LOOP(bounce_loop, BOUNCE_CONTACTS)

#define DEFINE_JOINT_LOOP(kernel, class, work_type)                                               \
    static void kernel##_loop(void *context, uint32_t begin, uint32_t end, uint32_t worker) {     \
        (void)worker;                                                                             \
        solver *s = context;                                                                      \
        joint_lanes lanes = s->joint_lanes[class];                                                \
        for (uint32_t lane = begin * BLOCK_LANES; lane < end * BLOCK_LANES; lane += LANE_WIDTH) { \
            if (lanes.places[lane] != NONE) {                                                     \
                kernel(s, (work_type *)lanes.rows + lane / LANE_WIDTH, lanes.places + lane);      \
            }                                                                                     \
        }                                                                                         \
    }

DEFINE_JOINT_LOOP(start_balls, BALL_JOINTS, ball_work)
DEFINE_JOINT_LOOP(solve_balls, BALL_JOINTS, ball_work)
DEFINE_JOINT_LOOP(relax_balls, BALL_JOINTS, ball_work)
DEFINE_JOINT_LOOP(start_joints, GENERAL_JOINTS, joint_work)
DEFINE_JOINT_LOOP(solve_joints, GENERAL_JOINTS, joint_work)
DEFINE_JOINT_LOOP(relax_joints, GENERAL_JOINTS, joint_work)

const solver_kernels KERNEL_TABLE = {
    .start_bodies = start_bodies,
    .integrate_velocities = integrate_velocities,
    .integrate_positions = integrate_positions,
    .contacts = {prepare_loop, warm_start_loop, solve_loop, relax_loop, bounce_loop},
    .contact_lane = run_contact_lane,
    .joints = {[START_JOINTS] = {start_balls_loop, start_joints_loop},
               [SOLVE_JOINTS] = {solve_balls_loop, solve_joints_loop},
               [RELAX_JOINTS] = {relax_balls_loop, relax_joints_loop}},
    .send_probes = send_probes,
    .predict_particles = predict_particles,
    .links = {shear_loop, stretch_loop, line_bend_loop, hinge_bend_loop, square_loop},
    .finish_particles = finish_particles,
};
