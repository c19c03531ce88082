// What the solver derives from eight joints for one step.
#pragma once

#include "state/joint_records.h"

/// The part that both kernels have.
typedef struct joint_ends {
    _Alignas(32) uint32_t places[BLOCK_LANES]; ///< among the awake joints
    uint32_t slots[2][BLOCK_LANES];
    uint32_t lane_count;
    uint32_t features;          ///< of any lane
    uint32_t writable_lanes[2]; ///< whose A, and whose B, is dynamic

    _Alignas(32) float start_gap[3][BLOCK_LANES]; ///< from A's centre to B's, as the step began
    float local_arms[2][3][BLOCK_LANES];          ///< from each centre to its frame
    float inverse_mass[2][3][BLOCK_LANES];
    float inverse_inertia[2][6][BLOCK_LANES];
    float share[BLOCK_LANES], rate[BLOCK_LANES]; ///< of the spring that holds locks and limits
    float safe_gap_squared[BLOCK_LANES]; ///< that it can close without spinning a body too fast, whichever way it pulls
} joint_ends;

typedef struct ball_work {
    joint_ends ends;
    float arms[2][3][BLOCK_LANES];
    float gap[3][BLOCK_LANES];
    float matrix[6][BLOCK_LANES]; ///< minus the effective mass
    float impulse[3][BLOCK_LANES];
    float owed_spins[2][3][BLOCK_LANES];
    float force[3][BLOCK_LANES]; ///< the impulses so far
} ball_work;

enum { MATRIX_SIZE = ROW_COUNT * (ROW_COUNT + 1) / 2 };

typedef struct drive_lanes {
    DRIVE_FIELDS([BLOCK_LANES])
    float share[BLOCK_LANES], push[BLOCK_LANES]; ///< for this sub-step
} drive_lanes;

typedef struct limit_lanes {
    LIMIT_FIELDS([BLOCK_LANES])
    float position[BLOCK_LANES];
    float direction[3][BLOCK_LANES]; ///< among its three rows
    float response[3][BLOCK_LANES];  ///< their speeds from a unit impulse
    float mass[BLOCK_LANES];
} limit_lanes;

typedef struct joint_work {
    joint_ends ends;
    float local_rotations[2][4][BLOCK_LANES];
    struct {
        ROW_FIELDS([BLOCK_LANES])
    } rows;
    struct {
        MEMORY_FIELDS([BLOCK_LANES])
    } memory;

    // A row's speed is axis . (B's velocity - A's) + B's lever . B's spin - A's lever . A's spin. The levers of an
    // angular row are its axis.
    float axes[ROW_COUNT][3][BLOCK_LANES];
    float levers[2][3][3][BLOCK_LANES];
    float positions[ROW_COUNT][BLOCK_LANES];
    float coupling[MATRIX_SIZE][BLOCK_LANES];    ///< each row's speed from a unit impulse on each other
    float swept[MATRIX_SIZE][BLOCK_LANES];       ///< the same, swept on the locked rows
    float totals[ROW_COUNT][BLOCK_LANES];        ///< of all the impulses on each row
    float share[BLOCK_LANES], rate[BLOCK_LANES]; ///< those of the ends, eased for this sub-step
    float owed[3][3][BLOCK_LANES];               ///< an impulse, and a spin for A and for B
    float gear_axle[3][BLOCK_LANES];             ///< the torque on B from a unit impulse at the mesh
    float gear_motions[2][2][3][BLOCK_LANES];    ///< of the bodies, when the slip was last brought up to date

    limit_lanes limits[LIMIT_COUNT];
    drive_lanes drives[DRIVE_COUNT];
    float coupled_masses[DRIVE_COUNT / 3][6][BLOCK_LANES]; ///< negated
} joint_work;
