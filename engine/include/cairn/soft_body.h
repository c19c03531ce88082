// Cloth, ropes and closed soft bodies: particles that are solved within the same step as the rigid bodies.
//
// - Calls name a particle by the caller's own vertex index. Vertices that were welded share one particle.
// - Particles collide with every kind of rigid shape, and push dynamic bodies back. The triangles between them do not
//   collide, so a shape that is thinner than their spacing can pass through. Two soft bodies do not collide.
// - A particle heeds the three nearest surfaces. Sensors, contact events and collision callbacks do not see it.
// - No call here that changes anything may be made while the world steps.
#ifndef CAIRN_SOFT_BODY_H
#define CAIRN_SOFT_BODY_H

#include "shape.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_SOFT_VERTICES 1000000  ///< of one soft body
#define CAIRN_MAX_SOFT_TRIANGLES 2000000 ///< likewise
#define CAIRN_MAX_SOFT_FAN 1024          ///< triangles that meet at one vertex of a soft body, after welding

/// In place of a vertex index, for the calls that allow it.
#define CAIRN_ALL_VERTICES (-1)

typedef enum cairn_soft_body_type {
    CAIRN_SOFT_CLOTH = 0,
    CAIRN_SOFT_ROPE = 1,
    CAIRN_SOFT_CLOSED = 2,
} cairn_soft_body_type;

/// A stiffness may be INFINITY, and 0 switches its constraints off. Defaults are for cloth, rope and closed bodies.
typedef struct cairn_soft_body_def {
    cairn_def_header header; ///< filled in by the defaults

    // Only creation reads these three.
    cairn_position origin; ///< where the point (0, 0, 0) of its vertices goes
    cairn_quat rotation;   ///< of its vertices about that point
    cairn_vec3 linear_velocity;

    float mass; ///< kg in all, from 1e-6; 1. A mesh shares it by area, and a grid or a rope equally.

    /// Into which it splits each of the world's sub-steps. More hold a heavy load with less stretch. By default 0,
    /// which chooses enough to bear its own weight, from the length of its edges, up to 32.
    int sub_steps;

    float stretch_stiffness; ///< N/m of each edge; INFINITY, INFINITY, 100
    float shear_stiffness;   ///< N/m of each diagonal, where two triangles make a rectangle; 2, unused, 100
    float bend_stiffness;    ///< N m for a surface and N m^2 for a rope; 1e-4, 1e-4, 0.01
    float volume_stiffness;  ///< Pa: the bulk modulus of a closed body that has no pressure; INFINITY
    float pressure;          ///< Pa of gas in a closed body at its rest volume, which rises as that is squeezed; 0
    float shape_hertz;       ///< of a spring that draws each particle to its place in the rest shape; 0, 0, 6

    /// The share by which a particle may be farther from its two nearest pins than it is at rest, along the surface; 0.
    float tether_slack;

    float linear_damping;   ///< 1/s, of all motion; 0.5, 0.5, 0
    float internal_damping; ///< 1/s, of all motion but that of the whole as one rigid body; 0, 0, 3
    float gravity_scale;    ///< 1

    cairn_vec3 wind;   ///< m/s, added to the world's
    float air_density; ///< kg/m^3; 1.2, 1.2, 0. At 0 there is no drag, lift or wind.
    float drag, lift;  ///< coefficients of the force along and across the flow; 1 and 1, as for a flat plate

    float thickness;       ///< m that each particle keeps from rigid shapes, and a rope's radius; 0.01
    float friction;        ///< mixed with a shape's as the root of their product; 0.6
    float sleep_threshold; ///< m/s; 0.05
    cairn_filter filter;   ///< as a shape's, for collision and rays
    uint64_t user_data;    ///< 0

    bool enable_tethers;        ///< which keep it from stretching, whatever its stiffness; true, true, false
    bool enable_self_collision; ///< which keeps particles a little over an edge apart, or twice `thickness`; false
    bool enable_sleep;          ///< true
} cairn_soft_body_def;

/// Fills the first `size` bytes of a definition with a type's defaults. Call cairn_default_soft_body_def() instead.
CAIRN_API void cairn_init_soft_body_def(cairn_soft_body_def *def, size_t size, cairn_soft_body_type type);

/// The defaults, from which every such definition must start.
static inline cairn_soft_body_def cairn_default_soft_body_def(cairn_soft_body_type type) {
    cairn_soft_body_def def;
    cairn_init_soft_body_def(&def, sizeof def, type);
    return def;
}

/// A surface at rest, which is copied. Triangles are anticlockwise from their front.
typedef struct cairn_soft_mesh {
    const cairn_vec3 *vertices; ///< m
    int vertex_count;           ///< of those
    const uint32_t *indices;    ///< three for each triangle; if null, every three vertices are one
    int index_count;            ///< of those
    float weld_tolerance;       ///< m within which vertices become one particle. Zero joins only equal ones.
} cairn_soft_mesh;

/// A grid in the XZ plane, facing +Y. Vertex `z * count_x + x` is at (x, 0, z) times `spacing` (m) from the origin.
/// Each count is at least 2.
CAIRN_API cairn_soft_body_id cairn_create_cloth(cairn_world_id world, const cairn_soft_body_def *def, int count_x,
                                                int count_z, float spacing);

/// Refuses an index that is out of range, a triangle with no area, and a vertex that no triangle uses.
CAIRN_API cairn_soft_body_id cairn_create_mesh_cloth(cairn_world_id world, const cairn_soft_body_def *def,
                                                     const cairn_soft_mesh *mesh);

/// A rope through at least two points, which are its rest shape. Refuses neighbours that coincide.
CAIRN_API cairn_soft_body_id cairn_create_rope(cairn_world_id world, const cairn_soft_body_def *def,
                                               const cairn_vec3 *points, int count);

/// A closed body. Refuses what cairn_create_mesh_cloth() does, and a mesh that is open or inside out.
CAIRN_API cairn_soft_body_id cairn_create_soft_body(cairn_world_id world, const cairn_soft_body_def *def,
                                                    const cairn_soft_mesh *mesh);

/// Wakes the bodies that were near it or pinned to it.
CAIRN_API cairn_status cairn_destroy_soft_body(cairn_soft_body_id soft_body);

// These three are as for bodies, in ids.h.
CAIRN_API bool cairn_soft_body_is_valid(cairn_soft_body_id soft_body);
CAIRN_API cairn_soft_body_id cairn_world_get_soft_body(cairn_world_id world, cairn_key key);

/// What names it on every machine.
static inline cairn_key cairn_soft_body_key(cairn_soft_body_id soft_body) {
    return (cairn_key)soft_body.generation * CAIRN_MAX_OBJECTS + soft_body.index;
}

/// Whether two handles are of the same object.
static inline bool cairn_soft_body_id_equals(cairn_soft_body_id a, cairn_soft_body_id b) {
    return a.world == b.world && a.serial == b.serial && a.index == b.index;
}

/// Writes the handles of the first `capacity` soft bodies, by index, and returns how many there are.
CAIRN_API int cairn_world_get_soft_bodies(cairn_world_id world, cairn_soft_body_id *soft_bodies, int capacity);

/// Fills in a definition that was started from the defaults, and whose first three fields are left as they are.
CAIRN_API cairn_status cairn_soft_body_get_def(cairn_soft_body_id soft_body, cairn_soft_body_def *def);

/// Changes every setting but those first three, and wakes it.
CAIRN_API cairn_status cairn_soft_body_set_def(cairn_soft_body_id soft_body, const cairn_soft_body_def *def);

typedef struct cairn_soft_body_info {
    cairn_soft_body_type type; ///< as it was created
    int vertex_count;          ///< as it was given
    int particle_count;        ///< fewer, by the vertices that were welded
    int triangle_count;        ///< 0 for a rope
    int count_x, count_z;      ///< of a grid, and otherwise 0
    int pin_count;             ///< that hold it now
    float rest_volume;         ///< m^3, of a closed body
    cairn_position origin;     ///< a point near its middle, from which positions are exact as floats
    cairn_aabb bounds;         ///< of its particles, with their thickness
} cairn_soft_body_info;

/// Its counts, and where it is now.
CAIRN_API cairn_soft_body_info cairn_soft_body_get_info(cairn_soft_body_id soft_body);

/// m^3 that a closed body now encloses; 0 for any other.
CAIRN_API float cairn_soft_body_get_volume(cairn_soft_body_id soft_body);

// Each of these fills an array that has room for every vertex, or for the last three indices for every triangle, and
// refuses a smaller one.

/// Positions are measured from `origin`, which should be near for them to be precise.
CAIRN_API cairn_status cairn_soft_body_get_positions(cairn_soft_body_id soft_body, cairn_position origin,
                                                     cairn_vec3 *positions, int capacity);
/// Of unit length, and smooth across welds. A rope gives its tangents.
CAIRN_API cairn_status cairn_soft_body_get_normals(cairn_soft_body_id soft_body, cairn_vec3 *normals, int capacity);
/// m/s
CAIRN_API cairn_status cairn_soft_body_get_velocities(cairn_soft_body_id soft_body, cairn_vec3 *velocities,
                                                      int capacity);
/// Three vertices for each triangle.
CAIRN_API cairn_status cairn_soft_body_get_indices(cairn_soft_body_id soft_body, uint32_t *indices, int capacity);

/// Holds a vertex at a world point. A free vertex is put there at once, and takes along what is tethered to it. One
/// that is pinned already moves there during the next step.
CAIRN_API cairn_status cairn_soft_body_pin(cairn_soft_body_id soft_body, int vertex, cairn_position point);

/// Puts a vertex at a point in a body's frame and holds it there, pulling on the body if that is dynamic. Destroying
/// the body releases it.
CAIRN_API cairn_status cairn_soft_body_pin_to_body(cairn_soft_body_id soft_body, int vertex, cairn_body_id body,
                                                   cairn_vec3 local_point);

/// Releases a vertex, if it is pinned, or CAIRN_ALL_VERTICES.
CAIRN_API cairn_status cairn_soft_body_unpin(cairn_soft_body_id soft_body, int vertex);

typedef struct cairn_soft_pin {
    cairn_position point;  ///< in the world, or in the body's frame
    cairn_body_id body_id; ///< null for a pin to the world
    cairn_vec3 force;      ///< N with which it held the soft body as the last step ended
    bool is_pinned;        ///< when false, the other fields are zero
} cairn_soft_pin;

/// What holds a vertex, if anything does.
CAIRN_API cairn_soft_pin cairn_soft_body_get_pin(cairn_soft_body_id soft_body, int vertex);

/// Applies an impulse (N s) to one vertex, or spreads it by mass over CAIRN_ALL_VERTICES, and wakes the soft body.
CAIRN_API cairn_status cairn_soft_body_apply_impulse(cairn_soft_body_id soft_body, int vertex, cairn_vec3 impulse);

/// It sleeps once every particle has rested for 0.5 s and no body near it moves, and wakes when anything there changes.
CAIRN_API bool cairn_soft_body_is_awake(cairn_soft_body_id soft_body);
/// Wakes it, or puts it to sleep at once.
CAIRN_API cairn_status cairn_soft_body_set_awake(cairn_soft_body_id soft_body, bool is_awake);

CAIRN_END_DECLS

#endif
