// Questions about geometry that is on no body: how near, how deep, and when.
//
// - Any thread may ask, and nothing is allocated. The answers have the same bits on every target.
// - The geometry may be of any kind, a proxy or a lone triangle included. Only two planes together are refused.
// - A composite answers through its parts, so a mesh or a height field is a surface, and only points can be inside it.
//   Rays and shape casts pass through the back of a one-sided one. To all else, and on a lone triangle, both sides
//   count.
// - Points and normals are in the world, and a normal between two shapes points from A to B.
// - A refusal gives zeros.
#ifndef CAIRN_GEOMETRY_QUERY_H
#define CAIRN_GEOMETRY_QUERY_H

#include "geometry.h"

CAIRN_BEGIN_DECLS

/// Which part of some geometry an answer is about.
typedef struct cairn_part_index {
    int32_t child_index;    ///< -1 unless it is a compound
    int32_t triangle_index; ///< -1 unless the part is of a mesh or a height field
} cairn_part_index;

typedef enum cairn_proximity_status {
    CAIRN_PROXIMITY_DISJOINT = 0, ///< farther apart than was asked; the other fields are zero
    CAIRN_PROXIMITY_WITHIN_MARGIN = 1,
    CAIRN_PROXIMITY_INTERSECTING = 2, ///< overlapping or touching
} cairn_proximity_status;

typedef struct cairn_proximity {
    cairn_proximity_status status;   ///< which says what else holds
    float distance;                  ///< m
    cairn_position point_a, point_b; ///< on each shape
    cairn_vec3 normal;               ///< from A to B
    cairn_part_index part_a, part_b; ///< of each shape
} cairn_proximity;

/// The nearest points of two shapes, if they are at most `max_distance` (m) apart, which may be infinite. Shapes that
/// intersect give a distance of zero, no normal, and one point that is in both.
CAIRN_API cairn_proximity cairn_closest_points(cairn_geometry a, cairn_transform pose_a, cairn_geometry b,
                                               cairn_transform pose_b, float max_distance);

/// m, or zero if they intersect.
CAIRN_API float cairn_distance(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b);

/// Whether they overlap or touch, which is quicker to learn than their distance.
CAIRN_API bool cairn_intersects(cairn_geometry a, cairn_transform pose_a, cairn_geometry b, cairn_transform pose_b);

/// The shortest move of B that parts two shapes that intersect: along the normal, by minus the distance. It brings
/// `point_b` to `point_a`. With a composite it is that of the deepest pair of parts, and others may still overlap.
CAIRN_API cairn_proximity cairn_penetration(cairn_geometry a, cairn_transform pose_a, cairn_geometry b,
                                            cairn_transform pose_b);

typedef enum cairn_sweep_status {
    CAIRN_SWEEP_SEPARATED = 0, ///< they never meet; the other fields are zero
    CAIRN_SWEEP_HIT = 1,
    CAIRN_SWEEP_OVERLAPPING = 2, ///< from the start: the fraction and the normal are zero, and the point is in both
    CAIRN_SWEEP_UNRESOLVED = 3,  ///< they are apart up to the fraction, and the search gave up there
} cairn_sweep_status;

typedef struct cairn_sweep_result {
    cairn_sweep_status status;       ///< which says what else holds
    float fraction;                  ///< of the motion, 0 to 1
    cairn_position point;            ///< on A, at that moment
    cairn_vec3 normal;               ///< from A to B
    cairn_part_index part_a, part_b; ///< of each shape
} cairn_sweep_result;

/// The first surface that a ray enters between `origin` and `origin + translation`. The geometry is A. As in a world, a
/// ray does not hit a convex part that it starts inside, and one of zero length hits nothing.
CAIRN_API cairn_sweep_result cairn_cast_ray(cairn_geometry geometry, cairn_transform pose, cairn_position origin,
                                            cairn_vec3 translation);

/// When B, moving by `translation`, first touches A. It stops at most 0.1 mm short. As in a world, a B that only slides
/// along A or leaves it misses.
CAIRN_API cairn_sweep_result cairn_cast_shape(cairn_geometry a, cairn_transform pose_a, cairn_geometry b,
                                              cairn_transform pose_b, cairn_vec3 translation);

/// A steady motion: one point moves along a line, while the shape turns about an axis through it.
typedef struct cairn_sweep {
    cairn_transform start;   ///< the pose at fraction 0
    cairn_vec3 translation;  ///< m, of that point
    cairn_vec3 turn;         ///< the axis in the world times the angle (rad), which may be many revolutions
    cairn_vec3 local_center; ///< that point, in the shape's frame
} cairn_sweep;

/// The sweep that ends at `end`, by the shortest turn.
CAIRN_API cairn_sweep cairn_make_sweep(cairn_transform start, cairn_transform end, cairn_vec3 local_center);

/// Where a sweep is at a fraction from 0 to 1.
CAIRN_API cairn_transform cairn_sweep_get_pose(cairn_sweep sweep, float fraction);

/// The first fraction, up to `max_fraction` (0 to 1), at which two moving shapes touch. It never steps past a touch,
/// however brief, and stops at most 0.1 mm short. Shapes that touch from the start hit at 0, whichever way they move.
/// Parts that stay very near each other through many revolutions may be left unresolved. A plane may not turn.
CAIRN_API cairn_sweep_result cairn_time_of_impact(cairn_geometry a, cairn_sweep sweep_a, cairn_geometry b,
                                                  cairn_sweep sweep_b, float max_fraction);

/// Whether a point is in or on the geometry. It is in a mesh or a height field if a line from it along that geometry's
/// own +Y meets more backs than fronts: so within a closed mesh, or under open ground.
CAIRN_API bool cairn_contains_point(cairn_geometry geometry, cairn_transform pose, cairn_position point);

typedef struct cairn_projection {
    cairn_position point;  ///< on the surface
    cairn_vec3 normal;     ///< the way in which the distance grows
    float distance;        ///< m, negative inside
    cairn_part_index part; ///< that has the point
    bool is_inside;        ///< as cairn_contains_point() has it
} cairn_projection;

/// The nearest point of the surface, from outside or inside. Within a compound, it is that of the child in which the
/// point is deepest.
CAIRN_API cairn_projection cairn_project_point(cairn_geometry geometry, cairn_transform pose, cairn_position point);

/// A feature of a simplex, by the number of vertices that it has.
typedef enum cairn_simplex_feature {
    CAIRN_SIMPLEX_VERTEX = 1,
    CAIRN_SIMPLEX_EDGE = 2,
    CAIRN_SIMPLEX_FACE = 3,
    CAIRN_SIMPLEX_INTERIOR = 4,
} cairn_simplex_feature;

typedef struct cairn_simplex_projection {
    cairn_position point; ///< the nearest
    double weights[4];    ///< barycentric, one for each vertex given. They sum to 1, and are zero off the feature.
    float distance;       ///< m
    cairn_simplex_feature feature; ///< that it lies in
    uint32_t vertex_bits; ///< of the feature's vertices, the first being bit 0. Equal bits mean the same feature.
} cairn_simplex_projection;

/// The nearest point of a point, a segment, a triangle or a solid tetrahedron, given as 1 to 4 vertices. They may
/// coincide, or lie on a line or in a plane.
CAIRN_API cairn_simplex_projection cairn_project_onto_simplex(const cairn_position *vertices, int count,
                                                              cairn_position point);

/// The least box that holds the geometry. Refuses a plane.
CAIRN_API cairn_aabb cairn_bounding_box(cairn_geometry geometry, cairn_transform pose);

typedef struct cairn_ball {
    cairn_position center; ///< in the world
    float radius;          ///< m
} cairn_ball;

/// A sphere that holds the geometry, about the middle of its box in its own frame. Refuses a plane.
CAIRN_API cairn_ball cairn_bounding_sphere(cairn_geometry geometry, cairn_transform pose);

CAIRN_END_DECLS

#endif
