// Random convex shapes, and slow but plain answers about them in double precision.
#pragma once

#include "geometry/double_vector.h"
#include "geometry/hull.h"
#include "support/scene.h"

/// Multiplies the number of random trials. Define it higher for a long run.
#ifndef ROUNDS
#define ROUNDS 1
#endif

#define FRAME_IDENTITY ((frame){VEC3_ZERO, QUAT_IDENTITY})

/// The first kinds, whose cores have vertices; and all the solid convex ones.
enum { SHAPE_TYPE_COUNT = CAIRN_SHAPE_HULL + 1, SOLID_TYPE_COUNT = CAIRN_SHAPE_CONE + 1 };

#define CHECK_VEC3_NEAR(actual, expected, tolerance) CHECK_AT_MOST(vec3_length(vec3_sub(actual, expected)), tolerance)

vec3 random_direction(test_random *random);

/// A shape about `size` across, near its body's origin. Give it back with release_shape().
/// It may be a triangle, or a proxy, whose points last until two more have been made.
cairn_geometry random_shape(test_random *random, cairn_shape_type type, float size);
void release_shape(const cairn_geometry *shape);

cairn_geometry sphere_shape(float radius);
cairn_geometry capsule_shape(vec3 center1, vec3 center2, float radius);
/// A cylinder or a cone.
cairn_geometry round_shape(cairn_shape_type type, float radius, float half_height);
cairn_geometry plane_shape(vec3 normal, float offset);
/// A box, or the same solid as a hull.
cairn_geometry cuboid_shape(cairn_shape_type type, vec3 half_extents);
/// A hull with a regular polygon at each end, along the y axis.
cairn_geometry prism_shape(uint32_t side_count, float radius, float half_height);

/// A shape in place, as plain lists.
typedef struct reference_shape {
    double radius;
    uint32_t vertex_count, edge_count, face_count;
    dvec3 vertices[MAX_POLYTOPE_VERTICES];
    uint8_t edges[MAX_POLYTOPE_EDGES][2];
    dvec3 normals[MAX_POLYTOPE_FACES];
    double rim_radii[2]; ///< of a cylinder or a cone: about its two vertices, and square to its one normal
} reference_shape;

reference_shape place_reference(const cairn_geometry *shape, frame placement);

/// How far a shape reaches along a unit vector.
double reference_reach(const reference_shape *shape, dvec3 direction);

/// The gap from A to B along a unit vector.
double reference_gap(const reference_shape *a, const reference_shape *b, dvec3 direction);

/// The distance between two shapes, or minus the depth of their overlap: the greatest gap along any direction that a
/// pair of their features could give. `direction`, which may be null, gets that direction. With a cylinder or a
/// cone it is the greatest that a search finds, which may fall a little short.
double reference_distance(const reference_shape *a, const reference_shape *b, dvec3 *direction);

/// The distance of a point from a shape's surface, negative inside.
double reference_point_distance(const reference_shape *shape, dvec3 point);
