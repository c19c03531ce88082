// The geometry that shapes are made from.
//
// Hulls, meshes, height fields and compounds are immutable and reference counted, and any thread may use them.
// Whatever uses one keeps it alive, so its maker may destroy it at any time.
#ifndef CAIRN_GEOMETRY_H
#define CAIRN_GEOMETRY_H

#include "maths.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_HULL_VERTICES 128
#define CAIRN_MAX_HULL_POINTS (1 << 22) ///< given to cairn_create_hull()

typedef struct cairn_sphere {
    cairn_vec3 center; ///< in its body's frame
    float radius;      ///< m
} cairn_sphere;

/// All the points within `radius` of a segment. The two centres may coincide.
typedef struct cairn_capsule {
    cairn_vec3 center1, center2; ///< the segment's ends
    float radius;                ///< m
} cairn_capsule;

typedef struct cairn_box {
    cairn_vec3 half_extents; ///< m, half of each side
    cairn_vec3 center;       ///< in its body's frame
    cairn_quat rotation;     ///< about its centre
} cairn_box;

/// Along the Y axis of `rotation`.
typedef struct cairn_cylinder {
    cairn_vec3 center;   ///< in its body's frame
    cairn_quat rotation; ///< about its centre
    float radius;        ///< m
    float half_height;   ///< m, from the centre to each end
} cairn_cylinder;

/// Its base is `half_height` below `center`, which is not its centre of mass, and its apex as far above.
typedef cairn_cylinder cairn_cone;

/// Everything at or below dot(normal, point) = offset. The engine normalises `normal`. For static bodies only.
typedef struct cairn_plane {
    cairn_vec3 normal; ///< out of the solid side
    float offset;      ///< m, along the normal from the origin
} cairn_plane;

typedef struct cairn_hull cairn_hull;
typedef struct cairn_mesh cairn_mesh;
typedef struct cairn_height_field cairn_height_field;
typedef struct cairn_compound cairn_compound;

/// A mesh scaled along its own axes, which may mirror it, and then placed. Not for dynamic bodies.
typedef struct cairn_mesh_instance {
    cairn_frame frame;      ///< in its body's frame
    cairn_vec3 scale;       ///< along its own axes
    const cairn_mesh *mesh; ///< borrowed
} cairn_mesh_instance;

/// The same for a height field.
typedef struct cairn_height_field_instance {
    cairn_frame frame;                      ///< in its body's frame
    cairn_vec3 scale;                       ///< along its own axes
    const cairn_height_field *height_field; ///< borrowed
} cairn_height_field_instance;

/// A dynamic body takes one only if all its children are convex.
typedef struct cairn_compound_instance {
    cairn_frame frame;              ///< in its body's frame
    const cairn_compound *compound; ///< borrowed
} cairn_compound_instance;

#define CAIRN_MAX_PROXY_POINTS 128

/// For queries only: all that is within `radius` of the convex hull of some points, which stay the caller's.
typedef struct cairn_proxy {
    float radius;             ///< m
    int count;                ///< at most CAIRN_MAX_PROXY_POINTS
    const cairn_vec3 *points; ///< borrowed
} cairn_proxy;

/// One triangle of a mesh or a height field, anticlockwise from its front. It can be asked about alone, in
/// geometry_query.h, but cannot be a shape.
typedef struct cairn_triangle {
    cairn_vec3 vertices[3]; ///< m
} cairn_triangle;

typedef enum cairn_shape_type {
    CAIRN_SHAPE_SPHERE = 0,
    CAIRN_SHAPE_CAPSULE = 1,
    CAIRN_SHAPE_BOX = 2,
    CAIRN_SHAPE_HULL = 3,
    CAIRN_SHAPE_CYLINDER = 4,
    CAIRN_SHAPE_CONE = 5,
    CAIRN_SHAPE_PLANE = 6,
    CAIRN_SHAPE_MESH = 7,
    CAIRN_SHAPE_HEIGHT_FIELD = 8,
    CAIRN_SHAPE_COMPOUND = 9,
    CAIRN_SHAPE_PROXY = 10,
    CAIRN_SHAPE_TRIANGLE = 11,
} cairn_shape_type;

/// Any one kind of geometry, in its body's frame.
typedef struct cairn_geometry {
    cairn_shape_type type; ///< which member of the union is in use
    union {
        // One for each type.
        cairn_sphere sphere;
        cairn_capsule capsule;
        cairn_box box;
        const cairn_hull *hull;
        cairn_cylinder cylinder;
        cairn_cone cone;
        cairn_plane plane;
        cairn_mesh_instance mesh;
        cairn_height_field_instance height_field;
        cairn_compound_instance compound;
        cairn_proxy proxy;
        cairn_triangle triangle;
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

/// Geometry for a query: a point, a segment or any convex cloud, rounded by `radius`. It borrows the points.
static inline cairn_geometry cairn_shape_proxy(const cairn_vec3 *points, int count, float radius) {
    cairn_geometry geometry;
    geometry.type = CAIRN_SHAPE_PROXY;
    geometry.proxy.radius = radius;
    geometry.proxy.count = count;
    geometry.proxy.points = points;
    return geometry;
}

/// The convex hull of any points, with coplanar faces merged. Where it would have more than `max_vertex_count`
/// vertices (4 to CAIRN_MAX_HULL_VERTICES), those that add least are left out. Refuses, with null, points that enclose
/// no volume, saying whether they coincide, lie on a line or lie in a plane. Free it with cairn_destroy_hull().
CAIRN_API cairn_hull *cairn_create_hull(const cairn_vec3 *points, int count, int max_vertex_count);

// Boxes as hulls, from half extents. cairn_create_box_shape() needs no hull and collides faster.
CAIRN_API cairn_hull *cairn_make_box_hull(float half_x, float half_y, float half_z);
CAIRN_API cairn_hull *cairn_make_cube_hull(float half_extent);
CAIRN_API cairn_hull *cairn_make_offset_box_hull(float half_x, float half_y, float half_z, cairn_vec3 offset);

// Faceted solids as hulls, along Y about the origin, with 3 to 64 `sides`. The true cylinder and cone roll better.
CAIRN_API cairn_hull *cairn_create_cylinder(float radius, float half_height, int sides);
CAIRN_API cairn_hull *cairn_create_cone(float radius, float half_height, int sides);

/// An irregular hull that fits within `radius`. Each `variant` is another rock, the same on every target.
CAIRN_API cairn_hull *cairn_create_rock(float radius, uint32_t variant);

/// Gives up the caller's reference. Null is ignored.
CAIRN_API void cairn_destroy_hull(cairn_hull *hull);

/// Takes one more reference, to be given up with cairn_destroy_hull(). Returns its argument.
CAIRN_API cairn_hull *cairn_retain_hull(const cairn_hull *hull);

// Its vertices, numbered from 0, and the number of its faces.
CAIRN_API int cairn_hull_get_vertex_count(const cairn_hull *hull);
CAIRN_API cairn_vec3 cairn_hull_get_vertex(const cairn_hull *hull, int index);
CAIRN_API int cairn_hull_get_face_count(const cairn_hull *hull);

/// Writes up to `capacity` of a face's vertex indices, anticlockwise from outside. Returns how many the face has.
CAIRN_API int cairn_hull_get_face(const cairn_hull *hull, int face, int *indices, int capacity);

/// m^3
CAIRN_API float cairn_hull_get_volume(const cairn_hull *hull);
/// The centre of its volume.
CAIRN_API cairn_vec3 cairn_hull_get_centroid(const cairn_hull *hull);

/// A hash of the hull's content, the same on every target. Equal hulls have equal hashes.
CAIRN_API uint64_t cairn_hull_get_hash(const cairn_hull *hull);

CAIRN_END_DECLS

#endif
