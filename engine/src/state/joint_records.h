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
    FEATURES_OF_FREE_ROWS = FEATURE_COUPLED - FEATURE_DRIVE,
    FEATURE_CONE = FEATURE_LIMIT << CONE_LIMIT,
    FEATURES_OF_FREE_ANGULAR_ROWS =
        (FEATURE_DRIVE << SPRINGS | FEATURE_DRIVE << MOTORS | FEATURE_LIMIT) * (7 << ANGULAR_ROWS) | FEATURE_CONE,
};

/// Hz. A lower tuning asks for softness, which a heavy load then does not take away.
#define DEFAULT_JOINT_HERTZ 60.0f

/// The end of a range that has none. It stays finite when divided by any sub-step.
#define UNBOUNDED 1e18f

// As with manifolds, these lists give both a record and a block of eight. They are in rows of four words, which lanes
// can gather. A switch is a float, 1 or 0.

/// Pushes with stiffness times the error in position plus damping times the error in speed. A spring, a motor and
/// anything between are all this; all zeros is nothing.
#define DRIVE_FIELDS(LANES)                                                                           \
    float stiffness LANES, damping LANES; /* for each unit of the row's mass, unless `is_absolute` */ \
    float position LANES, speed LANES;                                                                \
    float least_force LANES, most_force LANES;                                                        \
    float is_absolute LANES;                                                                          \
    float is_coupled LANES; /* solved together with its like in the same three rows, and capped by their length */

/// Hard, unless it has stiffness.
#define LIMIT_FIELDS(LANES) float lower LANES, upper LANES, stiffness LANES, damping LANES;

/// What the rows measure.
#define ROW_FIELDS(LANES)                                                                                      \
    float is_locked[ROW_COUNT] LANES;                                                                          \
    float is_pinned LANES;      /* all the linear rows are locked, and lie along the world's axes */           \
    float is_line LANES;        /* the first row is the distance between the frames, less `line_length` */     \
    float is_plain_turn LANES;  /* the angular rows are frame A's axes, and not two swings and a twist */      \
    float counts_turns LANES;   /* of the twist */                                                             \
    float cone_angles[2] LANES; /* the cone's limit measures the swing beyond this ellipse */                  \
    float distance_axes[3] LANES;                                                                              \
    float line_length LANES;                                                                                   \
    float rest_rotation[4] LANES; /* that plain turns are measured from */                                     \
    float is_gear LANES;          /* the first row is the mesh of two gears, or else of a pinion and a rack */ \
    float is_rack LANES;                                                                                       \
    float gear_ratio LANES;                                                                                    \
    float twist_center LANES; /* a twist that does not count turns is measured within half a turn of this */

/// What a joint carries from step to step. Impulses are those of the latest sub-step.
#define MEMORY_FIELDS(LANES)                                                             \
    float lock_impulses[ROW_COUNT] LANES;                                                \
    float twist LANES, turns LANES; /* within half a turn, and whole ones beyond it */   \
    float force[3] LANES;           /* the mean over the latest step, like the torque */ \
    float gear_slip LANES;                                                               \
    float torque[3] LANES;                                                               \
    float is_driving LANES; /* a motor was making headway */                             \
    float drive_impulses[DRIVE_COUNT] LANES;                                             \
    float limit_impulses[LIMIT_COUNT] LANES;

typedef struct joint_drive {
    DRIVE_FIELDS()
} joint_drive;

typedef struct joint_limit {
    LIMIT_FIELDS()
} joint_limit;

typedef struct joint_rows {
    ROW_FIELDS()
} joint_rows;

typedef struct joint_memory {
    _Alignas(16) MEMORY_FIELDS()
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

typedef struct awake_joint {
    joint_memory memory;
    uint32_t joint;
    uint32_t slots[2];
    uint8_t color;
    uint8_t kernel;       ///< a joint_class
    uint8_t dynamic_ends; ///< a bit for A and for B
    uint8_t has_threshold;
} awake_joint;

static_assert(sizeof(any_joint_def) == 512, "layout");
static_assert(sizeof(joint) == 1408, "layout");
static_assert(sizeof(awake_joint) == 160, "layout");

static inline joint_class class_of(const joint_rules *rules) {
    return rules->features == 7 * FEATURE_LOCK ? BALL_JOINTS : GENERAL_JOINTS;
}
