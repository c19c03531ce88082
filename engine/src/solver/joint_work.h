// What a step derives from the joints in one part of a block.
#pragma once

#include "solver/pair_lanes.h"

/// What both kernels have.
typedef struct joint_ends {
    _Alignas(sizeof(wide)) uint32_t slots[2][LANE_WIDTH];
    uint32_t writable_lanes[2]; ///< whose A, and whose B, is dynamic

    _Alignas(sizeof(wide)) wide3 start_gap; ///< from A's centre to B's, as the step began
    wide3 local_arms[2];                    ///< from each centre to its frame
    wide3 arms[2];                          ///< the same now, along the world's axes
    wide_response responses[2];
    wide share, rate;      ///< of the spring that holds locks and limits
    wide safe_gap_squared; ///< that it can close without spinning a body too fast, whichever way it pulls
} joint_ends;

typedef struct ball_work {
    joint_ends ends;
    wide3 gap;
    wide matrix[6]; ///< minus the effective mass
    wide3 impulse;
    wide3 owed_spins[2];
    wide3 force; ///< the impulses so far
} ball_work;

enum { MATRIX_SIZE = ROW_COUNT * (ROW_COUNT + 1) / 2 };

typedef struct drive_lanes {
    DRIVE_FIELDS(wide)
    wide share, push; ///< for this sub-step
} drive_lanes;

typedef struct limit_lanes {
    LIMIT_FIELDS(wide)
    wide position;
    wide3 direction; ///< among its three rows
    wide3 response;  ///< their speeds from a unit impulse
    wide mass;
} limit_lanes;

/// An impulse on B, and the spin that it gives each body. A gets the opposite.
typedef struct shove {
    wide3 impulse;
    wide3 spins[2];
} shove;

typedef struct joint_work {
    uint32_t features; ///< of any lane of the block
    bool is_pinned;    ///< every lane's linear rows are the world's axes and simply locked, so they need no storing
    joint_ends ends;
    wide4 local_rotations[2];
    struct {
        ROW_FIELDS(wide)
    } rows;
    struct {
        MEMORY_FIELDS(wide)
    } memory;

    wide positions[ROW_COUNT];
    wide coupling[MATRIX_SIZE]; ///< each row's speed from a unit impulse on each other
    wide swept[MATRIX_SIZE];    ///< the same, swept on the locked rows
    wide totals[ROW_COUNT];     ///< of all the impulses on each row
    wide share, rate;           ///< those of the ends, eased for this sub-step
    shove owed;

    // A linear row's speed is axis . (B's velocity - A's) + B's lever . B's spin - A's lever . A's spin. The levers of
    // an angular row are its axis.
    wide3 angular_axes[3];
    wide3 linear_axes[3];
    wide3 levers[2][3];

    wide3 gear_axle;         ///< the torque on B from a unit impulse at the mesh
    pair_twist gear_motions; ///< of the bodies, when the slip was last brought up to date

    limit_lanes limits[LIMIT_COUNT];
    drive_lanes drives[DRIVE_COUNT];
    wide coupled_masses[DRIVE_COUNT / 3][6]; ///< negated
} joint_work;

static_assert(sizeof(ball_work) == BALL_ROWS * sizeof(wide), "layout");
static_assert(sizeof(joint_work) == JOINT_ROWS * sizeof(wide), "layout");
