// The records of bodies, shapes and islands.
//
// Like all state these are plain: 32-bit indices, no pointers and no padding, the same on wasm32 and 64-bit targets.
//
// Every body has a cold record, which holds its settings. An awake body also has a slot in three dense hot tables,
// which then hold its true pose and velocity. Slot 0 stands for every body that is not awake: it never moves.
#pragma once

#include "math/vector.h"

#include <cairn/body.h>
#include <cairn/material.h>

/// The lanes of a block, on every target. Four-lane instruction sets run it as two halves.
enum { BLOCK_LANES = 8 };

enum { STILL_SLOT = 0 };

enum { MAX_BURDEN = 5, BURDEN_STEPS = 30 };

static_assert(1 << MAX_BURDEN == CAIRN_MAX_REFINEMENT, "each level of burden halves the sub-step");

enum body_flags {
    BODY_LOCK_LINEAR_X = 1 << 0,  // then y and z
    BODY_LOCK_ANGULAR_X = 1 << 3, // then y and z
    BODY_ANGULAR_LOCKS = 7 * BODY_LOCK_ANGULAR_X,
    BODY_LOCKS = (1 << 6) - 1,
    BODY_ENABLED = 1 << 6,
    BODY_MAY_SLEEP = 1 << 7,
    BODY_BULLET = 1 << 8,
    BODY_FAST_ROTATION = 1 << 9,
    BODY_MASS_SET = 1 << 10, // by the user, so that the shapes do not override it
    BODY_CENTER_SET = 1 << 11,
    BODY_INERTIA_SET = 1 << 12,
    BODY_STOPPED_SHORT = 1 << 13, // by a sweep, in its last step
    BODY_OF_CHARACTER = 1 << 14,
    BODY_CHASSIS = 1 << 15,
    BODY_UNDER_WHEELS = 1 << 16, // or it once was; no result depends on which
};

/// A linear and an angular part, each padded to a row that lanes can gather.
typedef struct twist {
    _Alignas(16) vec3 linear;
    float padding;
    vec3 angular;
    float angle; ///< in a finished step's motion, the length of the angular part; otherwise zero
} twist;

typedef struct body {
    uint32_t link;
    uint32_t generation;
    uint32_t serial;
    uint32_t flags;
    uint64_t user_data;
    uint32_t type;
    uint32_t slot;   ///< STILL_SLOT unless awake
    uint32_t island; ///< NONE if static or disabled
    uint32_t island_previous, island_next;
    uint32_t first_edge; ///< of its list of contacts
    uint64_t colors;     ///< one bit for each colour that holds a constraint on it
    uint32_t first_shape, last_shape;

    twist velocity;            ///< unless awake
    cairn_transform transform; ///< unless awake
    vec3 local_center;         ///< the centre of mass if dynamic, and otherwise zero
    uint32_t name;

    cairn_mass_data mass_data; ///< as it is or would be when dynamic
    float inverse_mass;        ///< zero unless dynamic, like the moments
    vec3 principal_moments;
    quat principal_rotation;

    float inner_radius; ///< the least of its shapes'
    float core_reach;   ///< from the centre of mass to the farthest point of any shape's core
    float reach;        ///< the same with the shapes' rounding
    float linear_damping, angular_damping;
    float gravity_scale;
    float sleep_threshold;

    uint32_t first_joint_edge;
    uint32_t joint_count;
    uint64_t joint_colors; ///< as `colors`, for joints

    uint32_t burden;       ///< its island halves its sub-steps this many times
    uint32_t burden_steps; ///< until that is given up, unless its load remains
} body;

typedef struct awake_pose {
    cairn_transform transform;
    vec3 local_center;
    uint32_t body;
} awake_pose;

/// Eight awake bodies, as the integrator reads them. An unused lane is inert.
typedef struct body_block {
    // Derived from the cold record.
    _Alignas(32) float inverse_mass[3][BLOCK_LANES]; ///< along each world axis: zero where locked
    float inverse_moments[3][BLOCK_LANES];
    float principal_rotation[4][BLOCK_LANES];
    float gyroscopic_moments[3][BLOCK_LANES]; ///< the moments over the largest, or zero if there is no such torque
    float angular_locks[3][BLOCK_LANES];      ///< 1 where locked
    float fast_rotation[BLOCK_LANES];         ///< 1 where allowed
    float linear_damping[BLOCK_LANES];
    float angular_damping[BLOCK_LANES];
    float gravity_scale[BLOCK_LANES];
    float core_reach[BLOCK_LANES];
    float reach[BLOCK_LANES];
    float sweep_threshold[BLOCK_LANES]; ///< m a step, beyond which it is fast
    float sleep_threshold[BLOCK_LANES]; ///< negative if it may not sleep

    // Kept only here.
    float force[3][BLOCK_LANES];
    float torque[3][BLOCK_LANES];
    float rest_time[BLOCK_LANES];
    float slack[BLOCK_LANES]; ///< how far it can travel before a shape might leave its fat box
} body_block;

/// The bits of a shape's flags. The world counts the shapes that have each.
typedef enum shape_flag_bit {
    CONTACT_EVENTS_BIT,
    HIT_EVENTS_BIT,
    PERSIST_EVENTS_BIT,
    SENSOR_EVENTS_BIT,
    PRE_SOLVE_BIT,
    CUSTOM_FILTER_BIT,
    SENSOR_BIT,
    SHAPE_FLAG_COUNT
} shape_flag_bit;

enum shape_flags {
    SHAPE_CONTACT_EVENTS = 1 << CONTACT_EVENTS_BIT,
    SHAPE_HIT_EVENTS = 1 << HIT_EVENTS_BIT,
    SHAPE_PERSIST_EVENTS = 1 << PERSIST_EVENTS_BIT,
    SHAPE_SENSOR_EVENTS = 1 << SENSOR_EVENTS_BIT,
    SHAPE_PRE_SOLVE = 1 << PRE_SOLVE_BIT,
    SHAPE_CUSTOM_FILTER = 1 << CUSTOM_FILTER_BIT,
    SHAPE_SENSOR = 1 << SENSOR_BIT,
};

/// A bit for each face of a hull.
typedef struct face_set {
    uint32_t words[8];
} face_set;

static inline bool has_face(const face_set *set, uint32_t face) {
    return set->words[face / 32] >> face % 32 & 1;
}

typedef struct shape {
    uint32_t link;
    uint32_t body;
    uint32_t type;
    uint32_t asset; ///< in the world's table of them, or NONE
    union {
        cairn_box values;   ///< the plain bytes of any type of geometry, of which a box has the most
        face_set cut_faces; ///< of a hull, which has no plain bytes: those that a fracture made
    };
    float inner_radius;
    float core_reach; ///< from its body's centre of mass

    uint32_t flags;
    int32_t group_index;
    uint64_t category_bits, mask_bits;
    uint32_t previous, next; ///< on its body

    cairn_surface_material material;
    uint32_t first_material, material_count; ///< of the list that triangles index
    float density;

    uint32_t generation;
    uint32_t serial;
    uint32_t geometry_serial; ///< tells a drawable that the geometry has changed
    uint32_t sensor_index;    ///< in the list of sensors, if it is one
    uint32_t name;
    uint64_t user_data;
} shape;

/// Bodies that touch or are joined, directly or through others that are not static. All are awake, or all asleep.
typedef struct island {
    uint32_t link;
    uint32_t first_body, last_body;
    uint32_t body_count;
    uint32_t lost_links; ///< whether a touch has ended since it was last known to be in one piece
    uint32_t born_step;  ///< the low bits of the step count when it was
} island;

static_assert(sizeof(twist) == 32, "layout");
static_assert(sizeof(body) == 288, "layout");
static_assert(sizeof(awake_pose) == 56, "layout");
static_assert(sizeof(body_block) == 1024, "layout");
static_assert(sizeof(shape) == 184, "layout");
static_assert(sizeof(island) == 24, "layout");
