// The geometry that shapes are made from.
//
// A hull is immutable and reference counted, and any thread may use it. Whatever uses a hull keeps it alive, so its
// maker may destroy it at any time.
#ifndef CAIRN_GEOMETRY_H
#define CAIRN_GEOMETRY_H

#include "maths.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_HULL_VERTICES 128
#define CAIRN_MAX_HULL_POINTS (1 << 22) ///< given to cairn_create_hull()

typedef struct cairn_sphere {
    cairn_vec3 center;
    float radius;
} cairn_sphere;

/// All the points within `radius` of a segment. The two centres may coincide.
typedef struct cairn_capsule {
    cairn_vec3 center1, center2;
    float radius;
} cairn_capsule;

typedef struct cairn_box {
    cairn_vec3 half_extents;
    cairn_vec3 center;
    cairn_quat rotation;
} cairn_box;

typedef struct cairn_hull cairn_hull;

typedef enum cairn_shape_type {
    CAIRN_SHAPE_SPHERE = 0,
    CAIRN_SHAPE_CAPSULE = 1,
    CAIRN_SHAPE_BOX = 2,
    CAIRN_SHAPE_HULL = 3,
} cairn_shape_type;

/// Any one kind of geometry, in its body's frame.
typedef struct cairn_geometry {
    cairn_shape_type type;
    union {
        cairn_sphere sphere;
        cairn_capsule capsule;
        cairn_box box;
        const cairn_hull *hull;
    };
} cairn_geometry;

typedef struct cairn_mass_data {
    float mass;         ///< kg
    cairn_vec3 center;  ///< of mass, in the body's frame
    cairn_mat3 inertia; ///< kg m^2, about the centre of mass, along the body's axes
} cairn_mass_data;

/// A box about its body's origin and along its axes.
static inline cairn_box cairn_make_box(float half_x, float half_y, float half_z) {
    cairn_box box = {{half_x, half_y, half_z}, {0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 1.0f}};
    return box;
}

/// The convex hull of any points, with coplanar faces merged. Where it would have more than `max_vertex_count`
/// vertices (4 to CAIRN_MAX_HULL_VERTICES), those that add least are left out. Refuses, with null, points that enclose
/// no volume, saying whether they coincide, lie on a line or lie in a plane. Free it with cairn_destroy_hull().
CAIRN_API cairn_hull *cairn_create_hull(const cairn_vec3 *points, int count, int max_vertex_count);

// Boxes as hulls, from half extents. cairn_create_box_shape() needs no hull and collides faster.
CAIRN_API cairn_hull *cairn_make_box_hull(float half_x, float half_y, float half_z);
CAIRN_API cairn_hull *cairn_make_cube_hull(float half_extent);
CAIRN_API cairn_hull *cairn_make_offset_box_hull(float half_x, float half_y, float half_z, cairn_vec3 offset);

/// Gives up the caller's reference. Null is ignored.
CAIRN_API void cairn_destroy_hull(cairn_hull *hull);

/// Takes one more reference, to be given up with cairn_destroy_hull(). Returns its argument.
CAIRN_API cairn_hull *cairn_retain_hull(const cairn_hull *hull);

CAIRN_API int cairn_hull_get_vertex_count(const cairn_hull *hull);
CAIRN_API cairn_vec3 cairn_hull_get_vertex(const cairn_hull *hull, int index);
CAIRN_API int cairn_hull_get_face_count(const cairn_hull *hull);

/// Writes up to `capacity` of a face's vertex indices, anticlockwise from outside. Returns how many the face has.
CAIRN_API int cairn_hull_get_face(const cairn_hull *hull, int face, int *indices, int capacity);

/// m^3
CAIRN_API float cairn_hull_get_volume(const cairn_hull *hull);
CAIRN_API cairn_vec3 cairn_hull_get_centroid(const cairn_hull *hull);

/// A hash of the hull's content, the same on every target. Equal hulls have equal hashes.
CAIRN_API uint64_t cairn_hull_get_hash(const cairn_hull *hull);

CAIRN_END_DECLS

#endif
