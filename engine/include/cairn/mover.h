// Moving a capsule through the world by queries alone, with no body: what a character controller is made from.
//
// Each frame: gather the planes around the capsule, solve them for a translation, cast the capsule along that, and
// clip the velocity. The capsule is given relative to `origin`. The rules of query.h hold, and movers pass over
// sensors.
#ifndef CAIRN_MOVER_H
#define CAIRN_MOVER_H

#include "query.h"

CAIRN_BEGIN_DECLS

/// A limit on a mover's translation: dot(plane.normal, translation) must be at least plane.offset.
typedef struct cairn_collision_plane {
    cairn_shape_id shape_id;   ///< that was found
    cairn_body_id body_id;     ///< that shape's
    cairn_position point;      ///< on the shape
    cairn_plane plane;         ///< the unit normal faces the mover, and the offset is the depth (m), negative for a gap
    uint64_t user_material_id; ///< of the surface there
    int32_t triangle_index;    ///< -1 for a convex shape
    int32_t child_index;       ///< -1 for a shape with no children
    float push_limit;          ///< m, the most that it may push; CAIRN_MAX_LENGTH, and less makes it soft
    float push;                ///< m, how far cairn_solve_planes() had it push
    bool clip_velocity;        ///< whether cairn_clip_vector() heeds it; true
} cairn_collision_plane;

typedef struct cairn_plane_solution {
    cairn_vec3 translation;  ///< m
    int32_t iteration_count; ///< that it took
} cairn_plane_solution;

/// Lists the planes of the surfaces that the capsule touches or is within 2 cm of, deepest first. Seams between
/// surfaces that meet flush give none.
CAIRN_API int cairn_world_collide_mover(cairn_world_id world, cairn_position origin, cairn_capsule mover,
                                        cairn_query_filter filter, cairn_collision_plane *planes, int capacity);

/// The fraction of `translation`, 0 to 1, that the capsule can travel. It may sink 5 mm into a surface, and as much
/// again into one that it overlaps already, so that it slides along what it rests on.
CAIRN_API float cairn_world_cast_mover(cairn_world_id world, cairn_position origin, cairn_capsule mover,
                                       cairn_vec3 translation, cairn_query_filter filter);

// The same against one body alone, enabled or not, as if it were at `body_transform`.
CAIRN_API int cairn_body_collide_mover(cairn_body_id body, cairn_transform body_transform, cairn_position origin,
                                       cairn_capsule mover, cairn_query_filter filter, cairn_collision_plane *planes,
                                       int capacity);
CAIRN_API float cairn_body_cast_mover(cairn_body_id body, cairn_transform body_transform, cairn_position origin,
                                      cairn_capsule mover, cairn_vec3 translation, cairn_query_filter filter);

/// The translation nearest to `target` that the planes allow. Reads each one's `plane` and `push_limit`, and sets its
/// `push`.
CAIRN_API cairn_plane_solution cairn_solve_planes(cairn_vec3 target, cairn_collision_plane *planes, int count);

/// Takes from a vector, such as a velocity, whatever leads into the planes that pushed and have `clip_velocity` set.
CAIRN_API cairn_vec3 cairn_clip_vector(cairn_vec3 vector, const cairn_collision_plane *planes, int count);

CAIRN_END_DECLS

#endif
