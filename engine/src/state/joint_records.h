// The records of joints.
//
// Every kind of joint is a set of rules on the same six rows: three linear, and then three angular. A row is either
// locked or free, and a free row may have a spring, a motor and a limit. The solver knows the rules, never the kind.
#pragma once

#include "state/body_records.h"

#include <cairn/joint_kinds.h>
#include <cairn/six_dof_joint.h>

enum { JOINT_TYPE_COUNT = CAIRN_JOINT_GEAR + 1 };

typedef union any_joint_def {
    cairn_joint_def base;
    cairn_distance_joint_def distance;
    cairn_motor_joint_def motor;
    cairn_filter_joint_def filter;
    cairn_parallel_joint_def parallel;
    cairn_prismatic_joint_def prismatic;
    cairn_revolute_joint_def revolute;
    cairn_spherical_joint_def spherical;
    cairn_weld_joint_def weld;
    cairn_wheel_joint_def wheel;
    cairn_six_dof_joint_def six_dof;
    cairn_gear_joint_def gear;
} any_joint_def;

enum {
    LINEAR_ROWS = 0,
    ANGULAR_ROWS = 3,
    TWIST_ROW = 5,
    ROW_COUNT = 6,
    THREE_ROWS = 7, // a bit for each

    SPRINGS = 0, // the drives, each by row
    MOTORS = ROW_COUNT,
    DRIVE_COUNT = 2 * ROW_COUNT,

    DISTANCE_LIMIT = ROW_COUNT, // after each row's own
    CONE_LIMIT,
    LIMIT_COUNT,
};

/// Which rules a joint has, so that a block can skip those that none of its lanes do.
enum joint_features {
    FEATURE_LOCK = 1 << 0,          // by row
    FEATURE_DRIVE = 1 << ROW_COUNT, // by drive
    FEATURE_LIMIT = FEATURE_DRIVE << DRIVE_COUNT,
    FEATURE_COUPLED = FEATURE_LIMIT << LIMIT_COUNT,
    FEATURE_SWING_TWIST = FEATURE_COUPLED << 1,
    FEATURE_PLAIN_TURN = FEATURE_COUPLED << 2,
    FEATURE_GEAR = FEATURE_COUPLED << 3,
    FEATURE_SEPARATE = FEATURE_COUPLED << 4, // a drive that is not coupled
    FEATURES_OF_LINEAR_LOCKS = THREE_ROWS * FEATURE_LOCK,
    FEATURES_OF_ANGULAR_LOCKS = FEATURES_OF_LINEAR_LOCKS << ANGULAR_ROWS,
    FEATURES_OF_FREE_ROWS = FEATURE_COUPLED - FEATURE_DRIVE,
    FEATURE_CONE = FEATURE_LIMIT << CONE_LIMIT,
    FEATURES_OF_FREE_ANGULAR_ROWS =
        (FEATURE_DRIVE << SPRINGS | FEATURE_DRIVE << MOTORS | FEATURE_LIMIT) * (THREE_ROWS << ANGULAR_ROWS) |
        FEATURE_CONE,
    FEATURES_OF_FREE_LINEAR_ROWS = FEATURES_OF_FREE_ROWS & ~FEATURES_OF_FREE_ANGULAR_ROWS,
};

/// Hz. A lower tuning asks for softness, which a heavy load then does not take away.
#define DEFAULT_JOINT_HERTZ 60.0f

/// The end of a range that has none. It stays finite when divided by any sub-step.
#define UNBOUNDED 1e18f

// These lists give both a record of floats and the solver's lanes. They are in rows of four numbers, which lanes can
// gather. A switch is 1 or 0.

/// Pushes with stiffness times the error in position plus damping times the error in speed. A spring, a motor and
/// anything between are all this; all zeros is nothing.
#define DRIVE_FIELDS(number)                                                               \
    number stiffness, damping; /* for each unit of the row's mass, unless `is_absolute` */ \
    number position, speed;                                                                \
    number least_force, most_force;                                                        \
    number is_absolute;                                                                    \
    number is_coupled; /* solved together with its like in the same three rows, and capped by their length */

/// Hard, unless it has stiffness.
#define LIMIT_FIELDS(number) number lower, upper, stiffness, damping;

/// What the rows measure.
#define ROW_FIELDS(number)                                                                                \
    number is_locked[ROW_COUNT];                                                                          \
    number is_pinned;      /* all the linear rows are locked, and lie along the world's axes */           \
    number is_line;        /* the first row is the distance between the frames, less `line_length` */     \
    number is_plain_turn;  /* the angular rows are frame A's axes, and not two swings and a twist */      \
    number counts_turns;   /* of the twist */                                                             \
    number cone_angles[2]; /* the cone's limit measures the swing beyond this ellipse */                  \
    number distance_axes[3];                                                                              \
    number line_length;                                                                                   \
    number rest_rotation[4]; /* that plain turns are measured from */                                     \
    number is_gear;          /* the first row is the mesh of two gears, or else of a pinion and a rack */ \
    number is_rack;                                                                                       \
    number gear_ratio;                                                                                    \
    number twist_center; /* a twist that does not count turns is measured within half a turn of this */

/// What a joint carries from step to step. Impulses are those of the latest sub-step.
#define MEMORY_FIELDS(number)                                                 \
    number lock_impulses[ROW_COUNT];                                          \
    number twist, turns; /* within half a turn, and whole ones beyond it */   \
    number force[3];     /* the mean over the latest step, like the torque */ \
    number gear_slip;                                                         \
    number torque[3];                                                         \
    number is_driving; /* a motor was making headway */                       \
    number limit_impulses[LIMIT_COUNT];                                       \
    number drive_impulses[DRIVE_COUNT];

typedef struct joint_drive {
    DRIVE_FIELDS(float)
} joint_drive;

typedef struct joint_limit {
    LIMIT_FIELDS(float)
} joint_limit;

typedef struct joint_rows {
    ROW_FIELDS(float)
} joint_rows;

typedef struct joint_memory {
    _Alignas(16) MEMORY_FIELDS(float)
} joint_memory;

/// A joint in the solver's terms, derived from its definition.
typedef struct joint_rules {
    _Alignas(16) frame frames[2]; ///< turned so that any twist is about z
    float hertz, damping_ratio;   ///< of the spring that holds locks and limits
    uint32_t features;
    uint32_t first_axis; ///< the definition's axis that the first row stands for, the others following in turn
    uint32_t padding[2];
    joint_rows rows;
    joint_limit limits[LIMIT_COUNT];
    joint_drive drives[DRIVE_COUNT];
} joint_rules;

/// A ball joint with nothing on its angular rows has a cheaper kernel.
typedef enum joint_class { BALL_JOINTS, GENERAL_JOINTS, JOINT_CLASS_COUNT } joint_class;

/// Joints with much the same rules. They share blocks, which can then skip the others' rules.
typedef enum joint_family {
    FAMILY_BALL,
    FAMILY_SOCKET, ///< pinned, and free to turn every way
    FAMILY_HINGE,  ///< pinned, with some turning locked
    FAMILY_OTHER,
    JOINT_FAMILY_COUNT
} joint_family;

enum {
    JOINT_COLOR_COUNT = 64,
    UNCOLORED_JOINT = JOINT_COLOR_COUNT,
    IDLE_JOINT, // it does not act
};

/// Its edges are numbered as a contact's are.
typedef struct joint {
    uint32_t link;
    uint32_t generation;
    uint32_t serial;
    uint32_t type;
    uint32_t bodies[2];
    uint32_t previous_edges[2], next_edges[2];
    uint32_t color; ///< kept through sleep
    uint32_t place; ///< among the awake joints, or NONE
    uint32_t name;
    uint32_t padding[3];
    joint_rules rules;
    any_joint_def def;   ///< with no header, bodies or name
    joint_memory memory; ///< unless awake
} joint;

/// Where a frame is on its body. So that lanes can gather it, A's row ends with the spring's hertz, and B's with its
/// damping ratio.
typedef struct joint_pivot {
    _Alignas(16) vec3 position;
    float tuning;
} joint_pivot;

/// Holds all that a ball joint's kernel needs, which then never visits the cold record.
typedef struct awake_joint {
    uint32_t joint;
    uint32_t slots[2];
    uint8_t color;
    uint8_t family;
    uint8_t dynamic_ends; ///< a bit for A and for B
    uint8_t needs_review; ///< after each step, having a threshold or a motor
    joint_pivot pivots[2];
    joint_memory memory;
} awake_joint;

static_assert(sizeof(any_joint_def) == 512, "layout");
static_assert(sizeof(joint) == 1408, "layout");
static_assert(sizeof(awake_joint) == 192, "layout");

/// Whether the linear rows are all locked, with no other rule on them.
static inline bool is_simply_pinned(uint32_t features) {
    const uint32_t on_linear_rows = FEATURES_OF_LINEAR_LOCKS | FEATURES_OF_FREE_LINEAR_ROWS;
    return (features & on_linear_rows) == FEATURES_OF_LINEAR_LOCKS;
}

static inline joint_family family_of(const joint_rules *rules) {
    if (!is_simply_pinned(rules->features)) {
        return FAMILY_OTHER;
    }
    if (rules->features & FEATURES_OF_ANGULAR_LOCKS) {
        return FAMILY_HINGE;
    }
    return rules->features == FEATURES_OF_LINEAR_LOCKS ? FAMILY_BALL : FAMILY_SOCKET;
}

static inline joint_class class_of_family(joint_family family) {
    return family == FAMILY_BALL ? BALL_JOINTS : GENERAL_JOINTS;
}

static inline joint_class class_of(const joint_rules *rules) {
    return class_of_family(family_of(rules));
}
