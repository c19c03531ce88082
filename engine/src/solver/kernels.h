// What the solver's stages share, and the table of them that each instruction set provides.
#pragma once

#include "base/crew.h"
#include "state/scratch.h"

#include <stdatomic.h>

/// A damped spring, as the coefficients of an implicit step.
typedef struct softness {
    float bias_rate;
    float mass_scale;
} softness;

/// The solver_rows that the kernels need for a block of each kind.
enum { SINGLE_POINT_ROWS = 32, CONTACT_ROWS = 58, BALL_ROWS = 60, JOINT_ROWS = 461 };

static inline uint32_t contact_row_count(const contact_work *work) {
    return work->point_capacity == 1 ? SINGLE_POINT_ROWS : CONTACT_ROWS;
}

/// The blocks of one joint kernel.
typedef struct joint_lanes {
    uint32_t *places; ///< of each lane's joint among the awake ones, or NONE
    solver_row *rows;
} joint_lanes;

typedef struct solver {
    const awake_pose *poses;
    const body_block *body_blocks;
    twist *velocities;
    twist *start_velocities;
    twist *motions;
    body_stance *stances;
    body_work *body_works;
    manifold_block *manifold_blocks;
    contact_work *contact_works;
    solver_row *contact_rows;

    const body *bodies;
    const joint *joints;
    awake_joint *awake_joints;
    joint_lanes joint_lanes[JOINT_CLASS_COUNT];
    bool has_joints;
    bool is_planar;

    vehicle_turn *vehicles;
    uint32_t vehicle_count;
    uint32_t lone_vehicle_count; ///< which come first, and push only their own chassis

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

typedef enum contact_pass {
    PREPARE_CONTACTS,
    WARM_START_CONTACTS,
    SOLVE_CONTACTS,
    RELAX_CONTACTS,
    BOUNCE_CONTACTS,
    CONTACT_PASS_COUNT
} contact_pass;

typedef enum joint_pass { START_JOINTS, SOLVE_JOINTS, RELAX_JOINTS, JOINT_PASS_COUNT } joint_pass;

/// Each loop takes the solver as its context, and runs over blocks.
typedef struct solver_kernels {
    loop_fn *start_bodies; ///< which also integrates the first sub-step's velocities
    loop_fn *integrate_velocities;
    loop_fn *integrate_positions;
    loop_fn *contacts[CONTACT_PASS_COUNT]; ///< of which the warm start also prepares its blocks, while they are cached
    void (*contact_lane)(solver *s, contact_pass pass, contact_work *work, uint32_t lane); ///< where there is no colour
    loop_fn *joints[JOINT_PASS_COUNT][JOINT_CLASS_COUNT];

    // These take a soft_job instead.
    loop_fn *send_probes;
    loop_fn *predict_particles;
    loop_fn *links[LINK_KIND_COUNT];
    loop_fn *finish_particles;
} solver_kernels;

extern const solver_kernels cn_plain_kernels;
extern const solver_kernels cn_baseline_kernels; ///< the target's four lanes
extern const solver_kernels cn_avx2_kernels;
