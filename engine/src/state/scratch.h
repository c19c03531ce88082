// The working memory of a step. Nothing here carries over from one step to the next, so no snapshot copies it.
#pragma once

#include "base/array.h"
#include "state/character_records.h"
#include "state/contact_records.h"
#include "state/joint_records.h"
#include "state/soft_work.h"
#include "state/vehicle_records.h"

/// What constraints gather of an awake body besides its velocity: one cache line, in rows of four, along the world's
/// axes. Only joints read the first seven numbers, and for them it is renewed after each sub-step's motion.
typedef struct body_stance {
    _Alignas(64) quat rotation;
    vec3 displacement; ///< since the step began
    float xx;          ///< of the inverse inertia, like the next five
    float yy, zz, xy, xz;
    vec3 inverse_mass;
    float yz;
} body_stance;

/// Eight bodies in the middle of a step.
typedef struct body_work {
    _Alignas(32) float rotation[4][BLOCK_LANES];
    float free_velocity[2][3][BLOCK_LANES]; ///< linear and angular, before this sub-step's constraints
    float kick[2][3][BLOCK_LANES];          ///< what gravity and forces add in each sub-step
    float damping[2][BLOCK_LANES];          ///< what each sub-step multiplies by
} body_work;

/// A number for each of eight lanes. The kernels lay these out to suit their own width.
typedef struct solver_row {
    _Alignas(32) float lanes[BLOCK_LANES];
} solver_row;

/// A manifold block's turn in the solver, and what later stages learn from it.
typedef struct contact_work {
    _Alignas(32) uint32_t block;
    uint32_t lane_count;
    uint32_t point_capacity; ///< 1 or MAX_MANIFOLD_POINTS
    uint32_t first_row;      ///< of the terms that the kernels derive from it
    uint32_t a_is_still;     ///< in every lane
    uint32_t hit_lanes;

    _Alignas(32) float largest_inverse_mass[BLOCK_LANES];
    float approach_speeds[MAX_MANIFOLD_POINTS][BLOCK_LANES]; ///< at the start of the step, where anything needs them
} contact_work;

typedef enum touch_change_kind {
    TOUCH_BEGAN,
    TOUCH_ENDED,
    TOUCH_ALTERED, ///< still touching, with a changed material or more points than its lane holds
    PAIR_PARTED,   ///< the fat boxes no longer meet
    PAIR_IDLED,    ///< apart, with neither body awake
    PIECE_FOUND,   ///< in a composite pair; its record names the old piece that it carries on from, or NONE
    PIECES_ENDED,  ///< after the last of them, if any
} touch_change_kind;

/// A finding of the narrow phase that only the stepping thread can act on.
typedef struct touch_change {
    touch_change_kind kind;
    uint32_t contact; ///< of the pair
    part_id parts[2]; ///< of a piece
    manifold_record manifold;
} touch_change;

/// What the end of a step finds out about an awake body.
enum body_outcome {
    OUTCOME_SLEEPY = 1 << 0,
    OUTCOME_OUT_OF_SLACK = 1 << 1,
    OUTCOME_FAST = 1 << 2,
    OUTCOME_FAR = 1 << 3,           // it may have left the reach of a search of the fat boxes
    OUTCOME_BULLET = 1 << 4,        // fast, and still to be swept against moving bodies
    OUTCOME_MUST_ASK = 1 << 5,      // a callback has a say in its sweep
    OUTCOME_STOPPED_SHORT = 1 << 6, // so its contacts have been carried too far
    OUTCOME_BOXES_MOVED = 1 << 7,
    OUTCOME_RUNAWAY = 1 << 8, // it would have passed the limit of coordinates
};

/// Where a bullet's sweep ends.
typedef struct bullet_stop {
    float fraction;
    uint32_t other_slot; ///< of a fast body that stops with it, or STILL_SLOT
    vec3 carry;          ///< m, by which any other body moves it in the rest of the step
} bullet_stop;

/// A leaf, or an unchanged subtree, while a tree is rebuilt.
typedef struct tree_item {
    bounds box;
    uint32_t child;
} tree_item;

/// The islands that are solved with finer sub-steps.
typedef struct refinement_copies {
    ARRAY(uint32_t) slots; ///< of each awake slot's copy
    ARRAY(awake_pose) poses;
    ARRAY(twist) velocities;
    ARRAY(twist) motions;
    ARRAY(body_block) body_blocks;
    ARRAY(body_work) body_works;
    ARRAY(manifold_block) manifold_blocks;
    ARRAY(block_label) labels;
    ARRAY(awake_joint) joints;
} refinement_copies;

typedef struct step_scratch {
    // By awake slot.
    ARRAY(twist) start_velocities;
    ARRAY(twist) motions; ///< the displacement and the rotation vector since the step began
    ARRAY(body_stance) stances;
    ARRAY(float) lookaheads;  ///< m by which speculation widens its contacts; empty when that is off
    ARRAY(uint32_t) footings; ///< the immovable shape that it touches, while seams are sought
    ARRAY(uint16_t) outcomes;
    ARRAY(cairn_transform) starts; ///< of the fast ones
    ARRAY(cairn_transform) ends;   ///< of those that are stopped short
    ARRAY(bullet_stop) bullet_stops;
    ARRAY(body_work) body_works;    ///< by block of slots
    ARRAY(uint8_t) ballasted_lanes; ///< likewise: a bit for each body that water or wind has made heavier

    ARRAY(contact_work) contact_works; ///< in the order of solving
    ARRAY(solver_row) contact_rows;
    ARRAY(uint32_t) joint_places; ///< among the awake joints, in the order of solving; NONE in an unused lane
    ARRAY(solver_row) joint_rows;
    ARRAY(vehicle_work) vehicle_works;
    ARRAY(vehicle_turn) vehicle_order; ///< those of the job that is being solved
    ARRAY(wheel_work) wheel_works;
    ARRAY(rotor) rotors;
    refinement_copies refinement;
    ARRAY(uint8_t) new_burdens;         ///< by slot
    ARRAY(float) island_inverse_masses; ///< of each one's heaviest body
    ARRAY(touch_change) touch_changes;
    ARRAY(uint32_t) parted_pairs;          ///< whose contacts are still to be destroyed
    ARRAY(uint32_t) begun_contacts;        ///< in ascending order
    ARRAY(sensor_overlap) overlaps;        ///< as they are being brought up to date
    ARRAY(bounds) new_boxes;               ///< by shape
    ARRAY(uint8_t) island_marks;           ///< by island
    uint32_t new_pair_count;               ///< whose keys are waiting for contacts
    bool has_joints_to_review;             ///< as found while ordering them
    ARRAY(character_turn) character_turns; ///< by character
    ARRAY(soft_job) soft_jobs;             ///< of the soft bodies that the step moves
    ARRAY(soft_obstacle) soft_obstacles;
    ARRAY(solver_row) soft_rows;
    ARRAY(uint64_t) soft_keys;
    ARRAY(tree_item) tree_items;
    ARRAY(uint64_t) keys, spare_keys; ///< whatever the current stage is sorting
} step_scratch;
