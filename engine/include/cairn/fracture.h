// Breaking a body into Voronoi pieces, on demand or when it is hit, and clearing the debris away.
//
// A body can break if all of its shapes, sensors aside, are boxes, hulls or compounds of those. It is destroyed as by
// cairn_destroy_body(), with its joints and sensors, and dynamic pieces take its place. They fill its volume without
// overlap, and together have its mass, momentum and angular momentum. Each has its settings, name and user data, and a
// hull for each box or hull that it has a part of, with that shape's material, density, filter, flags, name and user
// data. A piece starts with the body's rotation and, unless its mass is zero, has its origin at its centre of mass.
#ifndef CAIRN_FRACTURE_H
#define CAIRN_FRACTURE_H

#include "events.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_FRACTURE_PIECES 1024   ///< from one break
#define CAIRN_MAX_FRACTURE_SOLIDS 1024   ///< boxes and hulls in a body that is to break
#define CAIRN_MAX_FRACTURE_GENERATIONS 8 ///< of breaks, from a body down to its last pieces

typedef struct cairn_fracture_def {
    cairn_def_header header; ///< filled in by the defaults
    cairn_position point;    ///< of the impact, in the world; it need not be on the body
    int pieces;              ///< exactly how many, from 1 to CAIRN_MAX_FRACTURE_PIECES; 16
    uint32_t seed;           ///< picks the pattern; 0
    float focus;             ///< from 0, for pieces of even size, to 1, for the finest at the impact; 0.9
    float lifetime;          ///< s for which the pieces last; INFINITY
} cairn_fracture_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_fracture_def() instead.
CAIRN_API void cairn_init_fracture_def(cairn_fracture_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_fracture_def cairn_default_fracture_def(void) {
    cairn_fracture_def def;
    cairn_init_fracture_def(&def, sizeof def);
    return def;
}

/// Replaces a body of any type with its pieces, and adds their events at once. Writes up to `capacity` handles, the
/// piece at the impact first, and returns how many pieces there are. Returns 0, with the body whole, if it has the
/// wrong shapes, belongs to something else such as a ragdoll, is too small for so many pieces, or there is no memory.
CAIRN_API int cairn_body_fracture(cairn_body_id body, const cairn_fracture_def *def, cairn_body_id *pieces,
                                  int capacity);

typedef struct cairn_breakable_def {
    cairn_def_header header; ///< filled in by the defaults
    float threshold;         ///< N s: the most that the body's hits in one step may add up to; 1000
    int pieces;              ///< this and the next three are as in cairn_fracture_def
    uint32_t seed;           ///< mixed with the body's key, so that like bodies break differently
    float focus;             ///< 0.9
    float lifetime;          ///< s; INFINITY
    int generations;         ///< above 1, the pieces are breakable too, with one fewer; 1
} cairn_breakable_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_breakable_def() instead.
CAIRN_API void cairn_init_breakable_def(cairn_breakable_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_breakable_def cairn_default_breakable_def(void) {
    cairn_breakable_def def;
    cairn_init_breakable_def(&def, sizeof def);
    return def;
}

/// Has a body break by itself, or with null no longer. Refuses a body that has the wrong shapes or belongs to something
/// else; one that comes to be so, or is too small, logs that when it is hit and stops being breakable.
///
/// A hit is a contact that closes faster than the world's hit threshold, so no resting load breaks a body. The step of
/// the blow takes only the threshold's share of it from the bodies, and the next step begins by breaking the body, so
/// that the rest goes into the pieces. Calling this between the two saves the body.
CAIRN_API cairn_status cairn_body_set_breakable(cairn_body_id body, const cairn_breakable_def *def);

/// Whether a body is breakable. If so, and `def` is not null, fills that; it must start from the defaults.
CAIRN_API bool cairn_body_get_breakable(cairn_body_id body, cairn_breakable_def *def);

// Debris. Every piece is debris until it is kept. A step begins, after its breaks, by destroying the debris whose
// lifetime is over, and then the oldest beyond the world's limit; of one break, the pieces nearest the impact go first.

/// Whether it is a piece that has not been kept.
CAIRN_API bool cairn_body_is_debris(cairn_body_id body);

/// The seconds that it has left. INFINITY for a body that is not debris.
CAIRN_API float cairn_body_get_debris_lifetime(cairn_body_id body);

/// Makes a piece an ordinary body, which has no lifetime and does not count towards the limit.
CAIRN_API cairn_status cairn_body_keep_debris(cairn_body_id body);

/// From 0 to CAIRN_MAX_OBJECTS, which is the default.
CAIRN_API cairn_status cairn_world_set_debris_limit(cairn_world_id world, int limit);
/// The most debris that a step leaves.
CAIRN_API int cairn_world_get_debris_limit(cairn_world_id world);
/// How many bodies are debris now.
CAIRN_API int cairn_world_get_debris_count(cairn_world_id world);

// Events.

/// A piece was made. Those of one break come together and in order.
typedef struct cairn_fracture_event {
    cairn_body_id body_id;     ///< that broke, and is gone
    cairn_body_id piece_id;    ///< whose mesh cairn_body_get_fracture_mesh() gives, unless the limit has removed it
    uint64_t user_data;        ///< of both
    cairn_position point;      ///< of the impact
    cairn_vec3 local_position; ///< of the piece's origin in the body's frame, for carrying textures over
    float impulse;             ///< N s, of the blow; 0 on demand
    int index, piece_count;    ///< of this piece from 0, and of all that the break made
} cairn_fracture_event;

/// The step destroyed a piece of debris.
typedef struct cairn_debris_event {
    cairn_body_id body_id; ///< that is gone
    uint64_t user_data;    ///< the body's
    bool has_expired;      ///< otherwise it was beyond the limit
} cairn_debris_event;

/// cairn_body_fracture() adds to these, and may move them.
CAIRN_API cairn_event_array cairn_world_get_fracture_events(cairn_world_id world);
/// The debris that the last step destroyed.
CAIRN_API cairn_event_array cairn_world_get_debris_events(cairn_world_id world);

// The same events, one at a time. An index out of range is refused with null.
CAIRN_API int cairn_world_fracture_event_count(cairn_world_id world);
CAIRN_API const cairn_fracture_event *cairn_world_fracture_event(cairn_world_id world, int index);
CAIRN_API int cairn_world_debris_event_count(cairn_world_id world);
CAIRN_API const cairn_debris_event *cairn_world_debris_event(cairn_world_id world, int index);

// Meshes. Which faces were cut is part of the state, so a piece can be drawn again after a restore or a load.

typedef struct cairn_fracture_triangle {
    cairn_vec3 corners[3]; ///< in the body's frame, anticlockwise from outside
    cairn_vec3 normal;     ///< outward
    bool is_cut;           ///< by this break or an earlier one; otherwise it is of the old surface
} cairn_fracture_triangle;

// Each writes up to `capacity` triangles of a body's hulls, or of one, and returns how many there are. Other shapes
// have none.
CAIRN_API int cairn_body_get_fracture_mesh(cairn_body_id body, cairn_fracture_triangle *triangles, int capacity);
CAIRN_API int cairn_shape_get_fracture_mesh(cairn_shape_id shape, cairn_fracture_triangle *triangles, int capacity);

CAIRN_END_DECLS

#endif
