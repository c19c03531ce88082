// Contact manifolds between shapes that are on no body, and following their points from one frame to the next.
// geometry_query.h gives the rules that these calls share. A manifold is plain data, and the caller's to keep.
#ifndef CAIRN_TRACKED_MANIFOLD_H
#define CAIRN_TRACKED_MANIFOLD_H

#include "geometry_query.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_TRACKED_POINTS 4

typedef struct cairn_tracked_point {
    cairn_position point;                        ///< in the world, midway between the surfaces
    cairn_position local_point_a, local_point_b; ///< on each surface, in that shape's frame
    float separation;                            ///< m, along the normal; negative in overlap
    uint32_t feature_id; ///< names the features of both that made it; distinct in its manifold, and kept as they move
    uint64_t user_data;  ///< the caller's; 0 until it is set or matched
    bool is_matched;     ///< whether the last matching found it an earlier point
} cairn_tracked_point;

typedef struct cairn_tracked_manifold {
    cairn_vec3 normal;                                    ///< in the world, from A to B
    cairn_vec3 local_normal;                              ///< the same in A's frame
    cairn_transform found_at;                             ///< B's pose in A's frame when the points were found
    cairn_part_index part_a, part_b;                      ///< of each shape
    int point_count;                                      ///< at least 1
    cairn_tracked_point points[CAIRN_MAX_TRACKED_POINTS]; ///< the first `point_count` are in use
} cairn_tracked_manifold;

/// Finds where two shapes are within `margin` (m) of each other. Writes up to `capacity` manifolds, and returns how
/// many there are: at most one for each pair of parts. A sphere or a proxy has one point to a manifold.
///
/// These are the contacts that a world would make. So a solid shape passes through the back of a one-sided surface, and
/// triangles that push it the same way share a manifold, which is named by the deepest; a gap from them may be measured
/// to their plane. And with a margin up to 2 cm, polyhedra that would slide past each other, corner by corner or edge
/// by edge, have no points until they overlap.
CAIRN_API int cairn_contact_manifolds(cairn_geometry a, cairn_transform pose_a, cairn_geometry b,
                                      cairn_transform pose_b, float margin, cairn_tracked_manifold *manifolds,
                                      int capacity);

/// Gives each point the user data of the `previous` one that has its feature id and its children, and sets `is_matched`
/// on all. An earlier point goes to at most one, the nearest. Returns how many were matched. The id of a lone point on
/// the border between two features may flicker, so the only points of one pair of parts match too if they are within 5
/// mm on either shape.
CAIRN_API int cairn_match_manifolds_by_feature(cairn_tracked_manifold *manifolds, int count,
                                               const cairn_tracked_manifold *previous, int previous_count);

/// The same for points that are each other's nearest, and within `max_distance` (m) on the surfaces of both shapes.
CAIRN_API int cairn_match_manifolds_by_position(cairn_tracked_manifold *manifolds, int count,
                                                const cairn_tracked_manifold *previous, int previous_count,
                                                float max_distance);

/// Carries manifolds to new poses without looking at the shapes, renewing their normals, points and separations.
/// That is done only if, since they were found, B has turned by at most `max_angle` (rad) as seen from A, and none of
/// its points has moved more than `max_distance` (m). Otherwise, or if there are none, it changes nothing and returns
/// false: find them afresh. It cannot see parts that have newly come near, so find them with a margin.
CAIRN_API bool cairn_update_manifolds(cairn_tracked_manifold *manifolds, int count, cairn_transform pose_a,
                                      cairn_transform pose_b, float max_distance, float max_angle);

CAIRN_END_DECLS

#endif
