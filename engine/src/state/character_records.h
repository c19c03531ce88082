// The records of characters. Where one is, and its filter, are kept by its body and that body's first shape.
#pragma once

#include "state/body_records.h"

enum character_flags {
    CHARACTER_GROUNDED = 1 << 0,
    CHARACTER_WEDGED = 1 << 1,  // held up by slopes of which none is ground by itself
    CHARACTER_PINNED = 1 << 2,  // it cannot give way to a heavy body, which must stop instead
    CHARACTER_SETTLED = 1 << 3, // it stood still in its last step, and will until something near it changes
    CHARACTER_FLAGS = (1 << 4) - 1,
};

typedef struct character_settings {
    float radius;
    float target_height;
    float step_height;
    float snap_distance;
    float max_slope;
    float mass;
    float push_force;
    float gravity_scale;
} character_settings;

/// All zeros in the air. The shape may since have been destroyed.
typedef struct character_ground {
    uint64_t shape; ///< its key
    cairn_surface_material material;
    vec3 offset; ///< from the feet to where they touch
    vec3 normal;
    vec3 velocity;
    /// m/s along up, of the character's mass as a dynamic ground feels it
    float bearing_speed;
} character_ground;

/// What a step changes. Vectors are along the world's axes.
typedef struct character_motion {
    character_ground ground;
    vec3 velocity; ///< over the last step
    vec3 flight;   ///< in the air, its velocity apart from walking
    float jump_speed;
    uint32_t flags;
} character_motion;

typedef struct character {
    uint32_t link;
    uint32_t generation;
    uint32_t serial;
    uint32_t body;
    character_settings settings;
    vec3 up;
    float height;
    vec3 walk;
    float slope_cosine; ///< the least upward part of a normal that is ground
    character_motion motion;
} character;

static_assert(sizeof(character) == 208, "layout");

enum { MAX_CHARACTER_PUSHES = 4 };

typedef struct character_push {
    uint32_t body;
    vec3 offset;    ///< from where the feet began the step
    vec3 direction; ///< of unit length
} character_push;

/// A character's part in one step. A worker fills in all but the first two, and the stepping thread acts on it.
typedef struct character_turn {
    cairn_position start; ///< of the feet
    vec3 anchor;          ///< the same, in the frame of its ground's body

    bool is_taken; ///< or else it stays as it is, and the rest means nothing
    bool has_room_to_grow;
    vec3 displacement;
    character_motion motion;
    uint32_t push_count;
    character_push pushes[MAX_CHARACTER_PUSHES];
} character_turn;
