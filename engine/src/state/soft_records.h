// The records of soft bodies.
//
// Each has a cold record, and a run of each of three hot tables: particles, their blocks, and pins. The runs lie in the
// order of creation, which no result depends on. Positions are floats from the soft body's origin, which follows it.
#pragma once

#include "geometry/fabric.h"
#include "state/body_records.h"

static_assert((int)FABRIC_LANES == (int)BLOCK_LANES, "links and particles are in blocks of the same size");

enum { MAX_TETHERS = 2 };

/// m: the length of a tether that is not there.
#define NO_TETHER 1e30f

enum soft_flags {
    SOFT_AWAKE = 1 << 0,
    SOFT_NEWLY_PINNED = 1 << 1,   // so the next step first draws in what is beyond its tethers
    SOFT_TETHERS_STALE = 1 << 2,  // they follow from the pins, and are worked out when a step needs them
    SOFT_TWICE_TETHERED = 1 << 3, // some particle has its second tether
};

typedef struct soft_body {
    uint32_t link;
    uint32_t generation;
    uint32_t serial;
    uint32_t flags;
    cairn_soft_body_def def; ///< with zeros for its header and for what only creation reads
    cairn_position origin;
    uint64_t surroundings; ///< a hash of what was near when it fell asleep
    quat rotation;         ///< that best fits the rest shape to the particles, if it has a spring to that shape
    float rest_time;
    uint32_t asset; ///< its fabric, in the world's table of them
    uint32_t first_block;
    uint32_t first_pin, pin_count;

    // Derived from the particles.
    bounds box;
    float top_speed;
} soft_body;

/// What eight particles have besides their rows.
typedef struct particle_block {
    _Alignas(32) float velocity[3][BLOCK_LANES];
    uint32_t tether_pins[MAX_TETHERS][BLOCK_LANES]; ///< among its soft body's
    float tether_lengths[MAX_TETHERS][BLOCK_LANES];
} particle_block;

/// A soft body's pins are in the order of their particles.
typedef struct soft_pin {
    cairn_position point; ///< in the world, or in the body's frame
    cairn_key body;       ///< or 0. The body may be gone, until the next step or command drops the pin.
    uint32_t particle;
    vec3 force;
    uint32_t tether_pin; ///< the nearest other pin, which holds this one's body as a tether would its particle
    float tether_length;
} soft_pin;

static_assert(sizeof(soft_body) == 296 && sizeof(particle_block) == 224 && sizeof(soft_pin) == 56, "layout");
