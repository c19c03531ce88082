// Short ways to make characters, and things for them to walk on. They have the default size unless a test says
// otherwise: radius 0.3, height 1.8, step height 0.3 and a slope limit of 45 degrees.
#pragma once

#include "support/level.h"

#include "math/vector.h"

#define RADIUS 0.3

/// m, within which a character is at a surface.
#define NEARLY 0.005

typedef enum block_kind { BLOCK_BOX, BLOCK_HULL, BLOCK_MESH, BLOCK_KIND_COUNT } block_kind;

static inline cairn_character_def character_at_feet(double x, double y, double z) {
    cairn_character_def def = cairn_default_character_def();
    def.position = at(x, y, z);
    return def;
}

static inline cairn_character_id add_character(cairn_world_id world, double x, double y, double z) {
    cairn_character_def def = character_at_feet(x, y, z);
    return cairn_create_character(world, &def);
}

static inline cairn_position feet_of(cairn_character_id character) {
    return cairn_character_get_position(character);
}

/// A box, or the same as a hull or a mesh.
cairn_body_id add_block(cairn_world_id world, cairn_body_def def, block_kind kind, cairn_vec3 half_extents);

/// A static slab, 20 m square and 1 m thick, with the middle of its top at `top` and turned about Z.
cairn_body_id add_slab(cairn_world_id world, block_kind kind, cairn_position top, float angle);

/// Walks for some steps, and returns in how many of them it was off the ground.
int walk_for(cairn_world_id world, cairn_character_id character, cairn_vec3 velocity, int step_count);

/// How far it strays in a second from where it is.
double wander_of(cairn_world_id world, cairn_character_id character);
