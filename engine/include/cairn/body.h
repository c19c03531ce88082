// Rigid bodies.
#ifndef CAIRN_BODY_H
#define CAIRN_BODY_H

#include "geometry.h"
#include "ids.h"

CAIRN_BEGIN_DECLS

typedef enum cairn_body_type {
    CAIRN_BODY_STATIC = 0,    ///< never moves, and costs nothing to step
    CAIRN_BODY_KINEMATIC = 1, ///< moved by its velocity alone
    CAIRN_BODY_DYNAMIC = 2,   ///< moved by gravity, forces and contacts
} cairn_body_type;

/// World axes along or about which a body cannot move. A locked axis has no velocity, whatever is set or applied.
typedef struct cairn_motion_locks {
    bool linear_x, linear_y, linear_z;    ///< along each
    bool angular_x, angular_y, angular_z; ///< about each
} cairn_motion_locks;

typedef struct cairn_body_def {
    cairn_def_header header;         ///< filled in by the defaults
    cairn_position position;         ///< of the body's origin; zero
    cairn_quat rotation;             ///< identity
    cairn_vec3 linear_velocity;      ///< m/s, of the origin; zero
    cairn_vec3 angular_velocity;     ///< rad/s; zero
    cairn_body_type type;            ///< CAIRN_BODY_STATIC
    float linear_damping;            ///< 1/s; 0
    float angular_damping;           ///< 1/s; 0
    float gravity_scale;             ///< 1
    float sleep_threshold;           ///< m/s, the speed of its farthest point below which it counts as resting; 0.05
    float mass;                      ///< kg, as by cairn_body_set_mass(); 0, which takes the mass from the shapes
    cairn_motion_locks motion_locks; ///< none
    bool enable_sleep;               ///< true
    bool is_awake;                   ///< true
    bool is_bullet;                  ///< swept against moving bodies as well as static ones; false
    bool is_enabled;                 ///< true
    bool allow_fast_rotation;        ///< lifts a dynamic body's cap of 45 degrees a step, for wheels; false
    const char *name;                ///< null
    uint64_t user_data;              ///< 0
} cairn_body_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_body_def() instead.
CAIRN_API void cairn_init_body_def(cairn_body_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_body_def cairn_default_body_def(void) {
    cairn_body_def def;
    cairn_init_body_def(&def, sizeof def);
    return def;
}

/// Makes a body with no shapes, which lasts until it or its world is destroyed.
CAIRN_API cairn_body_id cairn_create_body(cairn_world_id world, const cairn_body_def *def);

/// Destroys a body and its shapes, and wakes what it touched.
CAIRN_API cairn_status cairn_destroy_body(cairn_body_id body);

/// The world that holds it.
CAIRN_API cairn_world_id cairn_body_get_world(cairn_body_id body);

// Where it is.

// Of its origin, in the world.
CAIRN_API cairn_position cairn_body_get_position(cairn_body_id body);
CAIRN_API cairn_quat cairn_body_get_rotation(cairn_body_id body);
CAIRN_API cairn_transform cairn_body_get_transform(cairn_body_id body);

/// Teleports a body, keeping its velocity. Wakes it, what it touched and what it comes to overlap.
CAIRN_API cairn_status cairn_body_set_transform(cairn_body_id body, cairn_position position, cairn_quat rotation);

// Between the body's frame and the world's. A point is turned and moved, and a vector only turned.
CAIRN_API cairn_position cairn_body_get_world_point(cairn_body_id body, cairn_vec3 local_point);
CAIRN_API cairn_vec3 cairn_body_get_local_point(cairn_body_id body, cairn_position world_point);
CAIRN_API cairn_vec3 cairn_body_get_world_vector(cairn_body_id body, cairn_vec3 local_vector);
CAIRN_API cairn_vec3 cairn_body_get_local_vector(cairn_body_id body, cairn_vec3 world_vector);

// The centre of mass.
CAIRN_API cairn_position cairn_body_get_world_center(cairn_body_id body);
CAIRN_API cairn_vec3 cairn_body_get_local_center(cairn_body_id body);

/// The bounds of the body's shapes, or its origin if it has none.
CAIRN_API cairn_aabb cairn_body_compute_aabb(cairn_body_id body);

// How it moves. The setters have no effect on a static body, and wake any other unless the velocity is zero.

/// m/s, of the centre of mass
CAIRN_API cairn_vec3 cairn_body_get_linear_velocity(cairn_body_id body);
/// Likewise.
CAIRN_API cairn_status cairn_body_set_linear_velocity(cairn_body_id body, cairn_vec3 velocity);
/// rad/s, about world axes
CAIRN_API cairn_vec3 cairn_body_get_angular_velocity(cairn_body_id body);
/// Likewise.
CAIRN_API cairn_status cairn_body_set_angular_velocity(cairn_body_id body, cairn_vec3 velocity);
/// m/s, of the body's material at a point in the world
CAIRN_API cairn_vec3 cairn_body_get_world_point_velocity(cairn_body_id body, cairn_position world_point);

/// Sets the velocities that reach `target` in `time_step` seconds, within the world's speed caps.
/// Has no effect on a static body, or on a sleeping one unless `wake` is set.
CAIRN_API cairn_status cairn_body_set_target_transform(cairn_body_id body, cairn_transform target, float time_step,
                                                       bool wake);

// Pushing it. A force (N) or a torque (N m) acts throughout the next step and is then cleared. An impulse (N s or
// N m s) changes the velocity at once. Points are in the world. None has any effect on a static, kinematic or disabled
// body, or on a sleeping one unless `wake` is set.
CAIRN_API cairn_status cairn_body_apply_force(cairn_body_id body, cairn_vec3 force, cairn_position point, bool wake);
CAIRN_API cairn_status cairn_body_apply_force_to_center(cairn_body_id body, cairn_vec3 force, bool wake);
CAIRN_API cairn_status cairn_body_apply_torque(cairn_body_id body, cairn_vec3 torque, bool wake);
CAIRN_API cairn_status cairn_body_apply_linear_impulse(cairn_body_id body, cairn_vec3 impulse, cairn_position point,
                                                       bool wake);
CAIRN_API cairn_status cairn_body_apply_linear_impulse_to_center(cairn_body_id body, cairn_vec3 impulse, bool wake);
CAIRN_API cairn_status cairn_body_apply_angular_impulse(cairn_body_id body, cairn_vec3 impulse, bool wake);

// Its mass. This comes from the shapes' densities, except for the parts that have been set, which outlast changes of
// shapes and of type until cairn_body_apply_mass_from_shapes(). A body that is not dynamic reports zero mass and
// inertia. A dynamic body left with no mass moves as if its shapes weighed 1 kg, and one with no inertia cannot be
// turned by contacts or torques. A change wakes the body.

/// kg
CAIRN_API float cairn_body_get_mass(cairn_body_id body);

/// Sets the mass (kg, above 0) and scales the inertia to match: that of the shapes, or that of mass data that was set.
/// An inertia that was only set alone stays. Shapes that all have zero density count as equally dense. Refuses a mass
/// that would take the inertia of mass data out of range.
CAIRN_API cairn_status cairn_body_set_mass(cairn_body_id body, float mass);

/// kg m^2, about the centre of mass, along the body's axes
CAIRN_API cairn_mat3 cairn_body_get_local_rotational_inertia(cairn_body_id body);

/// Sets the inertia alone. It must be symmetric, with no negative principal moment. The body cannot be turned about a
/// principal axis whose moment is zero.
CAIRN_API cairn_status cairn_body_set_local_rotational_inertia(cairn_body_id body, cairn_mat3 inertia);

// Mass, centre and inertia together, each by the rules above.
CAIRN_API cairn_mass_data cairn_body_get_mass_data(cairn_body_id body);
CAIRN_API cairn_status cairn_body_set_mass_data(cairn_body_id body, cairn_mass_data mass_data);

/// Forgets what was set, and computes mass, centre and inertia from the shapes.
CAIRN_API cairn_status cairn_body_apply_mass_from_shapes(cairn_body_id body);

// Its behaviour, as cairn_body_def describes it.

/// Ends the body's contacts, and wakes it and what it touched. A body made static loses its velocity.
CAIRN_API cairn_status cairn_body_set_type(cairn_body_id body, cairn_body_type type);
/// Static, kinematic or dynamic.
CAIRN_API cairn_body_type cairn_body_get_type(cairn_body_id body);

// 1/s: the rates at which its linear and its angular velocity decay.
CAIRN_API cairn_status cairn_body_set_linear_damping(cairn_body_id body, float damping);
CAIRN_API float cairn_body_get_linear_damping(cairn_body_id body);
CAIRN_API cairn_status cairn_body_set_angular_damping(cairn_body_id body, float damping);
CAIRN_API float cairn_body_get_angular_damping(cairn_body_id body);

// What the world's gravity is multiplied by for this body.
CAIRN_API cairn_status cairn_body_set_gravity_scale(cairn_body_id body, float scale);
CAIRN_API float cairn_body_get_gravity_scale(cairn_body_id body);
/// Wakes the body.
CAIRN_API cairn_status cairn_body_set_motion_locks(cairn_body_id body, cairn_motion_locks locks);

/// The world axes along or about which it cannot move.
CAIRN_API cairn_motion_locks cairn_body_get_motion_locks(cairn_body_id body);

// A bullet is swept against moving bodies as well as static ones.
CAIRN_API cairn_status cairn_body_set_bullet(cairn_body_id body, bool flag);
CAIRN_API bool cairn_body_is_bullet(cairn_body_id body);

// Whether it may turn by more than 45 degrees in a step.
CAIRN_API cairn_status cairn_body_allow_fast_rotation(cairn_body_id body, bool flag);
CAIRN_API bool cairn_body_is_fast_rotation_allowed(cairn_body_id body);

/// Takes a body out of the simulation and of queries, and wakes what it touched. It keeps its pose and velocity.
CAIRN_API cairn_status cairn_body_disable(cairn_body_id body);
/// Puts a disabled body back, awake.
CAIRN_API cairn_status cairn_body_enable(cairn_body_id body);
/// Whether it is in the simulation and in queries.
CAIRN_API bool cairn_body_is_enabled(cairn_body_id body);

// Sleep. Bodies that touch form an island, which sleeps once all of them have rested for half a second, and wakes as
// one. A kinematic body rests only while its velocity is zero.

/// Whether steps move it.
CAIRN_API bool cairn_body_is_awake(cairn_body_id body);
/// Wakes the body's island, or stops it and puts it to sleep at once. Has no effect on a static or disabled body, and
/// puts nothing to sleep in a world with sleep turned off, or in an island with another kinematic body that is moving.
CAIRN_API cairn_status cairn_body_set_awake(cairn_body_id body, bool flag);
/// Turning sleep off wakes the body.
CAIRN_API cairn_status cairn_body_enable_sleep(cairn_body_id body, bool flag);
/// Whether it may fall asleep.
CAIRN_API bool cairn_body_is_sleep_enabled(cairn_body_id body);

// m/s, the speed of its farthest point below which it counts as resting.
CAIRN_API cairn_status cairn_body_set_sleep_threshold(cairn_body_id body, float speed);
CAIRN_API float cairn_body_get_sleep_threshold(cairn_body_id body);

// What it holds.

/// Writes up to `capacity` handles, oldest first. Returns how many shapes the body has.
CAIRN_API int cairn_body_get_shapes(cairn_body_id body, cairn_shape_id *shapes, int capacity);

#define CAIRN_MAX_CONTACT_POINTS 4

typedef struct cairn_contact_point {
    cairn_position point;          ///< midway between the two surfaces
    float separation;              ///< m, negative in overlap
    float normal_impulse;          ///< N s, over the last step that solved the contact
    cairn_vec3 anchor_a, anchor_b; ///< m, to `point` from each body's centre of mass, along the world's axes
} cairn_contact_point;

/// Two shapes that touch, which means that they are within 2 cm of each other. A mesh, a height field or a compound
/// can touch one shape in several places, each of which is a contact here.
typedef struct cairn_contact_data {
    cairn_shape_id shape_id_a, shape_id_b; ///< the two shapes
    cairn_body_id body_id_a, body_id_b;    ///< their bodies
    cairn_vec3 normal;                     ///< from A to B
    float friction, restitution; ///< as mixed from the two surfaces, for the last step that solved the contact
    uint64_t user_material_id_a, user_material_id_b;      ///< of the two surfaces there
    int32_t child_index_a, child_index_b;                 ///< within a compound, or -1
    int32_t triangle_index;                               ///< of A, at the deepest point, or -1
    int point_count;                                      ///< of `points`
    cairn_contact_point points[CAIRN_MAX_CONTACT_POINTS]; ///< where they touch
} cairn_contact_data;

/// Writes up to `capacity` of the body's contacts, in a fixed order. Returns how many it has.
CAIRN_API int cairn_body_get_contact_data(cairn_body_id body, cairn_contact_data *contacts, int capacity);

// The caller's own number, which is saved and rolled back.
CAIRN_API cairn_status cairn_body_set_user_data(cairn_body_id body, uint64_t user_data);
CAIRN_API uint64_t cairn_body_get_user_data(cairn_body_id body);

/// Null clears the name.
CAIRN_API cairn_status cairn_body_set_name(cairn_body_id body, const char *name);
/// Writes as much of the name as fits in `capacity` bytes, with a terminator. Returns its whole length.
CAIRN_API int cairn_body_get_name(cairn_body_id body, char *buffer, int capacity);

CAIRN_END_DECLS

#endif
