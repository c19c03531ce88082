// The records of contacts.
//
// A contact is a pair of shapes whose fat boxes have met. Its cold record links it to its bodies and says where the
// rest of it lives, which depends on whether it touches and whether anything is awake. If either body is not dynamic,
// that one is A.
//
// A pair with a mesh, a height field or a compound can touch in many places. Its own contact never holds a manifold,
// and stays watched even while it touches. Each place is a further contact, a "piece", which the pair owns and which is
// coloured, solved, rested and linked into islands like any other.
#pragma once

#include "collision/manifold.h"
#include "geometry/parts.h"
#include "state/body_records.h"

#include <cairn/events.h>

typedef enum contact_home {
    HOME_NOWHERE, ///< apart, with neither body awake
    HOME_WATCHED, ///< apart, in the table of watched pairs
    HOME_SOLVER,  ///< touching and awake, in a lane of a manifold block
    HOME_RESTING, ///< touching and asleep, in the pool of resting manifolds
} contact_home;

enum contact_flags {
    CONTACT_REPORTED = 1 << 0, // its shapes asked for the event when this touch began
    CONTACT_CLAIMED = 1 << 1,  // a piece that has been found again, while its pair is being updated
};

/// An edge is one end of a contact: twice its index, plus 0 for A or 1 for B.
typedef struct contact {
    uint32_t link;
    uint8_t home;
    uint8_t material; ///< of a piece's triangle
    uint16_t flags;
    uint32_t place; ///< an index into the home
    uint32_t shapes[2];
    uint32_t bodies[2];
    uint32_t previous_edges[2], next_edges[2];
    uint32_t owner;      ///< of a piece; otherwise NONE
    uint32_t next_piece; ///< or in their owner, the first
    int32_t children[2]; ///< that a piece is between; otherwise -1
    int32_t triangle;    ///< of A, that a piece has been on and has the material of; otherwise -1
} contact;

// The next two lists give both a record and, with `LANES` set to `[BLOCK_LANES]`, a block of eight. Every field is one
// word, so a record moves in and out of a lane word by word.

/// What it takes to know when a pair must be collided again.
#define PAIR_FIELDS(LANES)                                                                                  \
    uint32_t contact LANES;                                                                                 \
    uint32_t shapes[2] LANES;                                                                               \
    uint32_t cache[COLLISION_CACHE_WORDS] LANES;                                                            \
    float budget LANES;   /* m of relative travel for which the last result holds; negative once expired */ \
    float reach[2] LANES; /* m of travel for each radian that a body turns */                               \
    uint32_t slots[2] LANES;

/// A manifold in the solver's terms, along the world's axes as they were when it was collided.
///
/// The points lie in the plane through the manifold's centre. A point at offset p is held as its arm, p x normal, along
/// the tangent and the bitangent (normal x tangent), so that its normal speed is the centre's plus arm . spin.
#define MANIFOLD_FIELDS(LANES)                                                                                 \
    float normal[3] LANES;                                                                                     \
    float tangent[3] LANES;                                                                                    \
    float anchors[2][3] LANES; /* from each centre of mass to the manifold's centre */                         \
    float arms[MAX_MANIFOLD_POINTS][2] LANES;                                                                  \
    float impulses[MAX_MANIFOLD_POINTS] LANES; /* of the latest sub-step, like the next two */                 \
    float friction_impulse[2] LANES;                                                                           \
    float twist_impulse LANES;                                                                                 \
    float friction LANES;                                                                                      \
    float separations[MAX_MANIFOLD_POINTS] LANES;    /* carried forward by the solver */                       \
    float total_impulses[MAX_MANIFOLD_POINTS] LANES; /* over the latest step */                                \
    float drift[3] LANES;                            /* of B's centre from A's, since the pair was collided */ \
    float turns[2][3] LANES;                         /* of each body since then, as a rotation vector */       \
    float restitution LANES;                                                                                   \
    float point_count LANES;                                                                                   \
    uint32_t flags LANES;                                                                                      \
    uint32_t features[MAX_MANIFOLD_POINTS] LANES;                                                              \
    float rolling_limit LANES; /* m of torque for each unit of load; from here on, read only where flagged */  \
    float rolling_impulse[3] LANES;                                                                            \
    float surface_velocity[3] LANES; /* of A's surface, less that of B's */

enum manifold_flags {
    MANIFOLD_STATIC_A = 1 << 0,
    MANIFOLD_KINEMATIC_A = 1 << 1,
    MANIFOLD_REMIX = 1 << 2, // a material has changed
    MANIFOLD_ROLLING = 1 << 3,
    MANIFOLD_CONVEYOR = 1 << 4,
    MANIFOLD_GHOST = 1 << 5,  // on a seam, and switched off until it is collided again
    MANIFOLD_VETOED = 1 << 6, // switched off for this step by the pre-solve callback
    MANIFOLD_PIECE = 1 << 7,
    MANIFOLD_PRE_SOLVE = 1 << 8, // one of its shapes asks for the callback
    MANIFOLD_LOCKED = 1 << 9,    // one of its bodies has motion locks
    MANIFOLD_BLOCKED = 1 << 10,  // by them, and switched off until it is collided again
    MANIFOLD_BURDENED = 1 << 11, // one of its bodies is; only in a copy for finer sub-steps
    MANIFOLD_YIELDED = 1 << 12,  // switched off for this step, as a character gives way
    MANIFOLD_IMMOVABLE_A = MANIFOLD_STATIC_A | MANIFOLD_KINEMATIC_A,
    MANIFOLD_SWITCHED_OFF = MANIFOLD_GHOST | MANIFOLD_VETOED | MANIFOLD_BLOCKED | MANIFOLD_YIELDED,
};

/// Hz. A lower tuning asks for softness, which a heavy load then does not take away.
#define DEFAULT_CONTACT_HERTZ 30.0f

/// The separation of a point that a manifold does not have.
#define UNUSED_SEPARATION 1e9f

typedef struct pair_watch {
    PAIR_FIELDS()
} pair_watch;

typedef struct manifold_record {
    pair_watch pair;
    MANIFOLD_FIELDS()
} manifold_record;

/// Eight manifolds of one bucket. The used lanes come first, and the others are zero.
typedef struct manifold_block {
    _Alignas(32) PAIR_FIELDS([BLOCK_LANES])
    MANIFOLD_FIELDS([BLOCK_LANES])
} manifold_block;

enum {
    COLOR_COUNT = 64,
    BUCKETS_PER_COLOR = 2, // manifolds that may have several points, and then those with one
    OVERFLOW_BUCKET = COLOR_COUNT * BUCKETS_PER_COLOR,
    BUCKET_COUNT,
};

typedef struct block_label {
    uint16_t bucket;
    uint16_t lane_count;
} block_label;

static inline uint32_t point_capacity_of(block_label label) {
    return label.bucket % BUCKETS_PER_COLOR == 0 ? MAX_MANIFOLD_POINTS : 1;
}

typedef struct resting_manifold {
    uint32_t link;
    manifold_record manifold;
} resting_manifold;

/// A shape in a sensor.
typedef struct sensor_overlap {
    cairn_sensor_event event;
    uint16_t reported;   ///< both shapes asked for the event when it began
    uint16_t is_passing; ///< it went through during the step, and was outside again by the end
} sensor_overlap;

enum { MANIFOLD_WORDS = sizeof(manifold_record) / sizeof(uint32_t) };

static_assert(sizeof(contact) == 64, "layout");
static_assert(sizeof(pair_watch) == 44, "layout");
static_assert(sizeof(manifold_record) == 280, "layout");
static_assert(sizeof(manifold_block) == BLOCK_LANES * sizeof(manifold_record), "layout");

static inline void read_lane(const manifold_block *block, uint32_t lane, manifold_record *record) {
    for (size_t word = 0; word < MANIFOLD_WORDS; word++) {
        memcpy((char *)record + 4 * word, (const char *)block + 4 * (word * BLOCK_LANES + lane), 4);
    }
}

static inline void write_lane(manifold_block *block, uint32_t lane, const manifold_record *record) {
    for (size_t word = 0; word < MANIFOLD_WORDS; word++) {
        memcpy((char *)block + 4 * (word * BLOCK_LANES + lane), (const char *)record + 4 * word, 4);
    }
}

static inline uint8_t lanes_with_flag(const manifold_block *block, uint32_t flag) {
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < BLOCK_LANES; lane++) {
        lanes |= (uint32_t)((block->flags[lane] & flag) != 0) << lane;
    }
    return (uint8_t)lanes;
}

/// Whether it has a manifold, which the owner of pieces never does.
static inline bool is_touching(const contact *c) {
    return c->home == HOME_SOLVER || c->home == HOME_RESTING;
}

static inline bool is_piece(const contact *c) {
    return c->owner != NONE;
}

/// A piece has no use for a cache. Its first word names the triangle that it is on now, since workers change that.
static inline void name_triangle(pair_watch *piece, int32_t triangle) {
    piece->cache[0] = (uint32_t)triangle;
}

/// Good for a part's material. For its place, see cn_contact_triangle().
static inline part_id contact_part_id(const contact *c, int side) {
    return side == 0 ? (part_id){c->children[0], c->triangle, c->material} : (part_id){c->children[1], -1, 0};
}
