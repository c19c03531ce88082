// Questions about what is where. They see every change at once, with no step between.
//
// - Any number of threads may query a world between its steps. A query allocates nothing.
// - Rays, casts and closest points pass over sensors. Overlaps see them.
// - Ties go to the lowest shape index, then the lowest child, then the lowest triangle.
// - A list form writes the first `capacity` of its sorted answers, and returns how many there are in all.
// - A visitor form reports in the order of traversal, which is outside the promise of determinism, and is not recorded.
//   A visitor may query the world, and is refused any change to it. It may release the query's hull or compound.
// - A ray or a cast hits each shape at most once, where it first meets it.
// - Meshes and height fields are surfaces, with no inside. Rays and casts pass through the back of a one-sided one.
// - Rays at the whole world hit soft bodies too, except in the visitor form. No other query sees them.
// - The geometry of a query is convex, a cairn_shape_proxy(), or a compound of convex children.
#ifndef CAIRN_QUERY_H
#define CAIRN_QUERY_H

#include "geometry.h"
#include "ids.h"

CAIRN_BEGIN_DECLS

/// A query sees a shape when each one's category is in the other's mask.
typedef struct cairn_query_filter {
    uint64_t category_bits; ///< what the query is
    uint64_t mask_bits;     ///< what it sees
} cairn_query_filter;

/// Has every bit set, so it sees every shape whose mask is not empty.
CAIRN_API cairn_query_filter cairn_default_query_filter(void);

/// Where a ray or a cast shape met a surface.
typedef struct cairn_ray_result {
    cairn_shape_id shape_id;   ///< that was found
    cairn_body_id body_id;     ///< that shape's
    cairn_position point;      ///< in the world
    cairn_vec3 normal;         ///< of the surface, outward
    float fraction;            ///< of the translation, 0 to 1
    uint64_t user_material_id; ///< of the surface there
    int32_t triangle_index;    ///< -1 for a convex shape
    int32_t child_index;       ///< -1 for a shape with no children
    bool hit;                  ///< when false, the other fields are zero

    // Where a ray meets a soft body the shape and the body are null, and a rope's triangle is its segment.
    int32_t vertex_index; ///< the nearest of that triangle's
    cairn_soft_body_id soft_body_id;
} cairn_ray_result;

/// Told of one hit. Returns the fraction at which to clip the cast: the hit's own to close in on the nearest, 1 to hear
/// of every hit, 0 to stop, or -1 to ignore this one. A clip never lengthens the cast.
typedef float cairn_cast_fn(cairn_shape_id shape, cairn_position point, cairn_vec3 normal, float fraction,
                            uint64_t user_material_id, int triangle_index, int child_index, void *context);

/// Told of one shape. False ends the search.
typedef bool cairn_overlap_fn(cairn_shape_id shape, void *context);

/// The first surface that a ray enters between `origin` and `origin + translation`. A ray does not hit a shape that it
/// starts inside, and one of zero length hits nothing. Of equally near shapes, the one with the lowest index wins.
CAIRN_API cairn_ray_result cairn_world_cast_ray_closest(cairn_world_id world, cairn_position origin,
                                                        cairn_vec3 translation, cairn_query_filter filter);

/// Whether the ray hits anything, which is quicker to learn than what it hits first.
CAIRN_API bool cairn_world_cast_ray_any(cairn_world_id world, cairn_position origin, cairn_vec3 translation,
                                        cairn_query_filter filter);

/// Lists the shapes that the ray hits, nearest first.
CAIRN_API int cairn_world_cast_ray_all(cairn_world_id world, cairn_position origin, cairn_vec3 translation,
                                       cairn_query_filter filter, cairn_ray_result *hits, int capacity);

/// Visits the shapes that the ray hits, in the order of traversal.
CAIRN_API cairn_status cairn_world_cast_ray(cairn_world_id world, cairn_position origin, cairn_vec3 translation,
                                            cairn_query_filter filter, cairn_cast_fn *visit, void *context);

/// cairn_world_cast_ray_closest() for each of `count` rays. If any ray is refused, none is cast.
CAIRN_API cairn_status cairn_world_cast_rays(cairn_world_id world, const cairn_position *origins,
                                             const cairn_vec3 *translations, int count, cairn_query_filter filter,
                                             cairn_ray_result *results);

/// The first surface that `geometry` touches as it moves from `transform` by `translation`, without turning. It stops
/// at most 0.1 mm short. A shape that it overlaps from the start is hit at fraction 0, with a zero normal.
CAIRN_API cairn_ray_result cairn_world_cast_shape_closest(cairn_world_id world, cairn_geometry geometry,
                                                          cairn_transform transform, cairn_vec3 translation,
                                                          cairn_query_filter filter);

/// Lists the shapes that the moving geometry touches, nearest first.
CAIRN_API int cairn_world_cast_shape_all(cairn_world_id world, cairn_geometry geometry, cairn_transform transform,
                                         cairn_vec3 translation, cairn_query_filter filter, cairn_ray_result *hits,
                                         int capacity);

/// Visits them, in the order of traversal.
CAIRN_API cairn_status cairn_world_cast_shape(cairn_world_id world, cairn_geometry geometry, cairn_transform transform,
                                              cairn_vec3 translation, cairn_query_filter filter, cairn_cast_fn *visit,
                                              void *context);

// The shapes that hold a point: visited, or listed in index order.
CAIRN_API cairn_status cairn_world_overlap_point(cairn_world_id world, cairn_position point, cairn_query_filter filter,
                                                 cairn_overlap_fn *visit, void *context);
CAIRN_API int cairn_world_overlap_point_all(cairn_world_id world, cairn_position point, cairn_query_filter filter,
                                            cairn_shape_id *shapes, int capacity);

// The shapes whose bounds, as cairn_shape_get_aabb() gives them, meet a box: visited, or listed in index order.
CAIRN_API cairn_status cairn_world_overlap_aabb(cairn_world_id world, cairn_aabb box, cairn_query_filter filter,
                                                cairn_overlap_fn *visit, void *context);
CAIRN_API int cairn_world_overlap_aabb_all(cairn_world_id world, cairn_aabb box, cairn_query_filter filter,
                                           cairn_shape_id *shapes, int capacity);

// The shapes that overlap `geometry` at `transform`: visited, or listed in index order.
CAIRN_API cairn_status cairn_world_overlap_shape(cairn_world_id world, cairn_geometry geometry,
                                                 cairn_transform transform, cairn_query_filter filter,
                                                 cairn_overlap_fn *visit, void *context);
CAIRN_API int cairn_world_overlap_shape_all(cairn_world_id world, cairn_geometry geometry, cairn_transform transform,
                                            cairn_query_filter filter, cairn_shape_id *shapes, int capacity);

typedef struct cairn_point_result {
    cairn_shape_id shape_id;   ///< that was found
    cairn_body_id body_id;     ///< that shape's
    cairn_position point;      ///< on the surface, or the given point if that is inside
    cairn_vec3 normal;         ///< from the surface to the given point; zero if that is inside
    float distance;            ///< m; 0 inside
    uint64_t user_material_id; ///< of the surface there
    int32_t triangle_index;    ///< -1 for a convex shape
    int32_t child_index;       ///< -1 for a shape with no children
    bool hit;                  ///< when false, the other fields are zero
} cairn_point_result;

/// The nearest point of any shape within `max_distance` (0 to CAIRN_MAX_LENGTH) of `point`.
CAIRN_API cairn_point_result cairn_world_closest_point(cairn_world_id world, cairn_position point, float max_distance,
                                                       cairn_query_filter filter);

// Queries against one body alone, enabled or not, as if it were at `body_transform`. Casts give the closest hit.
CAIRN_API cairn_ray_result cairn_body_cast_ray(cairn_body_id body, cairn_transform body_transform,
                                               cairn_position origin, cairn_vec3 translation,
                                               cairn_query_filter filter);
CAIRN_API cairn_ray_result cairn_body_cast_shape(cairn_body_id body, cairn_transform body_transform,
                                                 cairn_geometry geometry, cairn_transform transform,
                                                 cairn_vec3 translation, cairn_query_filter filter);
CAIRN_API bool cairn_body_overlap_shape(cairn_body_id body, cairn_transform body_transform, cairn_geometry geometry,
                                        cairn_transform transform, cairn_query_filter filter);

CAIRN_END_DECLS

#endif
