// What the solver's stages share, and the table of them that each instruction set provides.
#pragma once

#include "base/crew.h"
#include "state/scratch.h"

#include <stdatomic.h>

/// A damped spring, as the coefficients of an implicit step.
typedef struct softness {
    float bias_rate;
    float mass_scale;
    float impulse_scale;
} softness;

typedef struct solver {
    const awake_pose *poses;
    const body_block *body_blocks;
    twist *velocities;
    twist *start_velocities;
    twist *motions;
    body_response *responses;
    body_work *body_works;
    manifold_block *manifold_blocks;
    contact_work *contact_works;

    const body *bodies;
    const joint *joints;
    awake_joint *awake_joints;
    quat *rotations; ///< null if there are no joints
    ball_work *ball_works;
    joint_work *joint_works;

    float sub_step; ///< s
    float inverse_sub_step;
    float inverse_time_step;
    float refinement;
    float max_joint_hertz;
    vec3 gravity;
    float max_linear_speed, max_angular_speed;
    softness soft[2], stiff[2]; ///< the second of each is for a burdened body
    uint32_t stiff_flags;       ///< the manifold flags that call for the stiff spring
    float push_out_speed;
    float warm_start_scale;
    float restitution_threshold;
    float hit_threshold; ///< FLT_MAX if nobody wants hits
    bool is_last_sub_step;

    _Alignas(64) atomic_bool has_bounces;
    atomic_bool has_hits;
} solver;

/// A pass over the contacts: over whole blocks of one colour, or over one lane of a block that has no colour.
typedef struct contact_pass {
    loop_fn *blocks;
    void (*lane)(solver *s, contact_work *work, uint32_t lane);
} contact_pass;

typedef enum joint_pass { START_JOINTS, SOLVE_JOINTS, RELAX_JOINTS, JOINT_PASS_COUNT } joint_pass;

/// Each loop takes the solver as its context, and runs over blocks.
typedef struct solver_kernels {
    loop_fn *start_bodies; ///< which also integrates the first sub-step's velocities
    loop_fn *integrate_velocities;
    loop_fn *integrate_positions;
    loop_fn *prepare_uncolored;
    contact_pass warm_start; ///< which, over whole blocks, also prepares them
    contact_pass solve;
    contact_pass relax;
    contact_pass bounce;
    loop_fn *joints[JOINT_PASS_COUNT][JOINT_CLASS_COUNT];
} solver_kernels;

extern const solver_kernels cn_plain_kernels;
extern const solver_kernels cn_baseline_kernels; ///< the target's four lanes
extern const solver_kernels cn_avx2_kernels;
