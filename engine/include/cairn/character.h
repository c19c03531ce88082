// Characters: upright capsules that each step walks through the world. docs/characters.md is the guide.
//
// A character owns a kinematic body with one capsule, which is what queries, sensors, events and joints see.
// Destroying that body destroys the character, and disabling it suspends the character. Calls that would move, retype
// or reshape it are refused. The capsule's filter decides what the character collides with.
//
// Every function refuses a stale id, and those that change a character refuse a world that is running a callback.
#ifndef CAIRN_CHARACTER_H
#define CAIRN_CHARACTER_H

#include "shape.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MIN_CHARACTER_RADIUS 0.02f ///< m
#define CAIRN_MAX_CHARACTER_SIZE 1000.0f ///< m, of a radius, a height, a step height or a snap distance
#define CAIRN_MAX_CHARACTER_SLOPE 1.5f   ///< rad

typedef struct cairn_character_id {
    uint32_t index;      ///< of its slot
    uint32_t generation; ///< of that slot, which tells it from earlier objects there
    uint32_t world;      ///< which holds it
    uint32_t serial;     ///< from a counter that no restore rewinds
} cairn_character_id;

/// What names it on every machine.
static inline cairn_key cairn_character_key(cairn_character_id character) {
    return (cairn_key)character.generation * CAIRN_MAX_OBJECTS + character.index;
}

/// Whether two handles are of the same object.
static inline bool cairn_character_id_equals(cairn_character_id a, cairn_character_id b) {
    return a.world == b.world && a.serial == b.serial && a.index == b.index;
}

typedef struct cairn_character_def {
    cairn_def_header header; ///< filled in by the defaults
    cairn_position position; ///< m, of its feet; the origin
    cairn_vec3 up;           ///< of any length; zero, for against the world's gravity, or +Y if there is none
    float radius;            ///< m; 0.3
    float height;            ///< m, from feet to crown, at least twice the radius; 1.8
    float step_height;       ///< m, of the tallest step that it walks up; 0.3
    float snap_distance;     ///< m, of the deepest drop that it walks down without leaving the ground; 0.3
    float max_slope;         ///< rad, of the steepest ground that it stands on; 45 degrees
    float mass;              ///< kg, with which it weighs on its ground. Heavier bodies can shove it; 80
    float push_force;        ///< N, the most with which it pushes dynamic bodies; 500
    float gravity_scale;     ///< it falls along -up at this, which is not negative, times the world's gravity; 1
    cairn_filter filter;     ///< of its capsule; as a shape's
    const char *name;        ///< of its body; null
    uint64_t user_data;      ///< of its body; 0
} cairn_character_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_character_def() instead.
CAIRN_API void cairn_init_character_def(cairn_character_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_character_def cairn_default_character_def(void) {
    cairn_character_def def;
    cairn_init_character_def(&def, sizeof def);
    return def;
}

/// The first step finds its ground, and moves it out of anything that it overlaps. Its capsule has sensor events on.
CAIRN_API cairn_character_id cairn_create_character(cairn_world_id world, const cairn_character_def *def);
/// Destroys its body too.
CAIRN_API cairn_status cairn_destroy_character(cairn_character_id character);

/// Leaves no error behind.
CAIRN_API bool cairn_character_is_valid(cairn_character_id character);
/// The live character with this key, or the null handle and no error.
CAIRN_API cairn_character_id cairn_world_get_character(cairn_world_id world, cairn_key key);
/// Writes up to `capacity` handles, in the same order on every machine, and returns how many there are.
CAIRN_API int cairn_world_get_characters(cairn_world_id world, cairn_character_id *characters, int capacity);

/// The character that owns a body, or the null handle and no error.
CAIRN_API cairn_character_id cairn_body_get_character(cairn_body_id body);
/// Its origin is at the feet, and its Y axis is up.
CAIRN_API cairn_body_id cairn_character_get_body(cairn_character_id character);
/// Its capsule.
CAIRN_API cairn_shape_id cairn_character_get_shape(cairn_character_id character);

/// Sets the velocity (m/s) at which it tries to walk in every step from now on, over its ground or through the air.
/// The part along `up` is ignored.
CAIRN_API cairn_status cairn_character_move(cairn_character_id character, cairn_vec3 velocity);
/// m/s, at which it tries to walk.
CAIRN_API cairn_vec3 cairn_character_get_move_velocity(cairn_character_id character);

/// Has it leave the ground in the next step at `speed` (m/s, not negative) along `up`, plus the ground's velocity.
/// If it is in the air by then, nothing happens.
CAIRN_API cairn_status cairn_character_jump(cairn_character_id character, float speed);

/// Throws it into the air at a velocity (m/s), as for a blast or a second jump. What that differs by from its walking
/// velocity lasts until it lands or meets a wall.
CAIRN_API cairn_status cairn_character_set_velocity(cairn_character_id character, cairn_vec3 velocity);
/// m/s in the world, at which it moved in the last step.
CAIRN_API cairn_vec3 cairn_character_get_velocity(cairn_character_id character);

/// Teleports its feet, and stops it. It keeps trying to walk as before.
CAIRN_API cairn_status cairn_character_set_position(cairn_character_id character, cairn_position position);
/// Of its feet, which rest 2 mm above the ground.
CAIRN_API cairn_position cairn_character_get_position(cairn_character_id character);

/// Crouches or stands up, keeping the feet in place. With no room to grow, it does so in the first step that has it.
/// Refuses a height (m) under twice the radius.
CAIRN_API cairn_status cairn_character_set_height(cairn_character_id character, float height);
/// The height that it has now.
CAIRN_API float cairn_character_get_height(cairn_character_id character);
/// The height that it was last given.
CAIRN_API float cairn_character_get_target_height(cairn_character_id character);
/// m
CAIRN_API float cairn_character_get_radius(cairn_character_id character);

/// Takes any vector but zero. It turns about the centre of its lower end, or about its middle if by over 120 degrees.
CAIRN_API cairn_status cairn_character_set_up(cairn_character_id character, cairn_vec3 up);
/// Of unit length.
CAIRN_API cairn_vec3 cairn_character_get_up(cairn_character_id character);

// Settings, as in the definition.
CAIRN_API cairn_status cairn_character_set_step_height(cairn_character_id character, float step_height);
CAIRN_API float cairn_character_get_step_height(cairn_character_id character);
CAIRN_API cairn_status cairn_character_set_snap_distance(cairn_character_id character, float snap_distance);
CAIRN_API float cairn_character_get_snap_distance(cairn_character_id character);
CAIRN_API cairn_status cairn_character_set_max_slope(cairn_character_id character, float max_slope);
CAIRN_API float cairn_character_get_max_slope(cairn_character_id character);
CAIRN_API cairn_status cairn_character_set_mass(cairn_character_id character, float mass);
CAIRN_API float cairn_character_get_mass(cairn_character_id character);
CAIRN_API cairn_status cairn_character_set_push_force(cairn_character_id character, float push_force);
CAIRN_API float cairn_character_get_push_force(cairn_character_id character);
CAIRN_API cairn_status cairn_character_set_gravity_scale(cairn_character_id character, float gravity_scale);
CAIRN_API float cairn_character_get_gravity_scale(cairn_character_id character);

// What it stood on at the end of the last step. In the air, or once that is destroyed, each gives zeros.
CAIRN_API bool cairn_character_is_grounded(cairn_character_id character);
CAIRN_API cairn_body_id cairn_character_get_ground_body(cairn_character_id character);
CAIRN_API cairn_shape_id cairn_character_get_ground_shape(cairn_character_id character);
CAIRN_API cairn_position cairn_character_get_ground_point(cairn_character_id character);
/// On the edge of a step, that of the step's top.
CAIRN_API cairn_vec3 cairn_character_get_ground_normal(cairn_character_id character);
/// m/s, of the surface under its feet, a conveyor's included.
CAIRN_API cairn_vec3 cairn_character_get_ground_velocity(cairn_character_id character);
/// Of the very triangle or child.
CAIRN_API cairn_surface_material cairn_character_get_ground_material(cairn_character_id character);

CAIRN_END_DECLS

#endif
