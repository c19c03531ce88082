// 2D worlds.
//
// A 2D world is a world like any other, with the same handles, so every call that has no length, vector or rotation in
// it serves as it is: stepping, hashing, destroying, types, sleep, filters, friction, names, sensor and end events,
// snapshots, saves and recordings. This header has the rest, and each `_2d` call is as its namesake unless it says
// more.
//
// - Lengths, and all that is made of them, are in the world's own units. Only density stays in kg/m^2. A refusal quotes
//   them in those units too. The calls of the other headers are in metres.
// - A positive angle turns +x toward +y. Angles that are given back are from -pi to pi, but for a revolute joint's.
// - These calls refuse a 3D world. A 2D world refuses whatever is only for 3D, or would take a body out of its plane.
#ifndef CAIRN_2D_H
#define CAIRN_2D_H

#include "events.h"
#include "joint.h"
#include "query.h"
#include "shape.h"
#include "world.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_POLYGON_CORNERS 64
#define CAIRN_MAX_POINTS_2D (1 << 22) ///< given for a polygon or a chain

/// A point in the world.
typedef struct cairn_position_2d {
    double x, y; ///< in the world's units
} cairn_position_2d;

typedef struct cairn_transform_2d {
    cairn_position_2d p; ///< position
    float angle;         ///< radians
} cairn_transform_2d;

typedef struct cairn_aabb_2d {
    cairn_position_2d lower, upper; ///< opposite corners
} cairn_aabb_2d;

// Worlds.

/// As in cairn_world_def, whose other settings have setters.
typedef struct cairn_world_def_2d {
    cairn_def_header header;          ///< filled in by the defaults
    float units_per_meter;            ///< from 0.001 to a million, for the life of the world
    cairn_vec2 gravity;               ///< 10 m/s^2 along -y
    float contact_speed;              ///< 3 m/s
    float restitution_threshold;      ///< 1 m/s
    float hit_event_threshold;        ///< 1 m/s
    float maximum_linear_speed;       ///< 400 m/s
    float cell_size;                  ///< 2 m
    int worker_count;                 ///< 1
    const cairn_scheduler *scheduler; ///< null
} cairn_world_def_2d;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_world_def_2d() instead.
CAIRN_API void cairn_init_world_def_2d(cairn_world_def_2d *def, size_t size, float units_per_meter);

/// The defaults, in the units given: 1 for metres, or 100 for a game with 100 pixels to the metre.
static inline cairn_world_def_2d cairn_default_world_def_2d(float units_per_meter) {
    cairn_world_def_2d def;
    cairn_init_world_def_2d(&def, sizeof def, units_per_meter);
    return def;
}

/// Makes an empty 2D world, to be freed by cairn_destroy_world().
CAIRN_API cairn_world_id cairn_create_world_2d(const cairn_world_def_2d *def);
/// As it was created with.
CAIRN_API float cairn_world_get_units_per_meter(cairn_world_id world);

// Units/s^2. Changing it wakes nothing.
CAIRN_API cairn_status cairn_world_set_gravity_2d(cairn_world_id world, cairn_vec2 gravity);
CAIRN_API cairn_vec2 cairn_world_get_gravity_2d(cairn_world_id world);

/// As cairn_explosion_def.
typedef struct cairn_explosion_def_2d {
    cairn_def_header header;    ///< filled in by the defaults
    cairn_position_2d position; ///< zero
    float radius;               ///< within which a surface gets the whole impulse; 0
    float falloff;              ///< beyond the radius, over which it fades to nothing; 0
    float impulse_per_length;   ///< kg/s: the impulse for each unit of the width that a shape shows to the blast; 0
    uint64_t mask_bits;         ///< the categories that it affects; all
} cairn_explosion_def_2d;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_explosion_def_2d() instead.
CAIRN_API void cairn_init_explosion_def_2d(cairn_explosion_def_2d *def, size_t size);

/// The defaults, which push nothing.
static inline cairn_explosion_def_2d cairn_default_explosion_def_2d(void) {
    cairn_explosion_def_2d def;
    cairn_init_explosion_def_2d(&def, sizeof def);
    return def;
}

/// Wakes the dynamic bodies in range, and pushes each of their solid shapes away from the blast.
CAIRN_API cairn_status cairn_world_explode_2d(cairn_world_id world, const cairn_explosion_def_2d *def);

typedef bool cairn_pre_solve_2d_fn(cairn_shape_id shape_a, cairn_shape_id shape_b, cairn_position_2d point,
                                   cairn_vec2 normal, void *context);

// As cairn_pre_solve_fn describes. Null removes it.
CAIRN_API cairn_status cairn_world_set_pre_solve_callback_2d(cairn_world_id world, cairn_pre_solve_2d_fn *callback,
                                                             void *context);
CAIRN_API cairn_pre_solve_2d_fn *cairn_world_get_pre_solve_callback_2d(cairn_world_id world);

// Bodies.

/// The ways in which a body cannot move.
typedef struct cairn_motion_locks_2d {
    bool linear_x, linear_y; ///< along the world's axes
    bool angular;            ///< it cannot turn
} cairn_motion_locks_2d;

/// As in cairn_body_def.
typedef struct cairn_body_def_2d {
    cairn_def_header header;               ///< filled in by the defaults
    cairn_position_2d position;            ///< of the body's origin; zero
    float angle;                           ///< 0
    cairn_vec2 linear_velocity;            ///< units/s; zero
    float angular_velocity;                ///< rad/s; 0
    cairn_body_type type;                  ///< CAIRN_BODY_STATIC
    float linear_damping, angular_damping; ///< 1/s; 0
    float gravity_scale;                   ///< 1
    float mass;                            ///< kg; 0, which takes the mass from the shapes
    cairn_motion_locks_2d motion_locks;    ///< none
    // As in 3D: true, true, false, true and false.
    bool enable_sleep, is_awake, is_bullet, is_enabled, allow_fast_rotation;
    const char *name;   ///< null
    uint64_t user_data; ///< 0
} cairn_body_def_2d;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_body_def_2d() instead.
CAIRN_API void cairn_init_body_def_2d(cairn_body_def_2d *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_body_def_2d cairn_default_body_def_2d(void) {
    cairn_body_def_2d def;
    cairn_init_body_def_2d(&def, sizeof def);
    return def;
}

typedef struct cairn_mass_data_2d {
    float mass;        ///< kg
    cairn_vec2 center; ///< of mass, in the body's frame
    float inertia;     ///< kg units^2, about the centre of mass
} cairn_mass_data_2d;

/// Makes a body with no shapes.
CAIRN_API cairn_body_id cairn_create_body_2d(cairn_world_id world, const cairn_body_def_2d *def);

// Its pose and its velocities, in the world's units and radians. Setting the pose teleports it.
CAIRN_API cairn_status cairn_body_set_transform_2d(cairn_body_id body, cairn_transform_2d transform);
CAIRN_API cairn_transform_2d cairn_body_get_transform_2d(cairn_body_id body);
CAIRN_API cairn_transform_2d cairn_body_get_interpolated_transform_2d(cairn_body_id body);
CAIRN_API cairn_status cairn_body_set_target_transform_2d(cairn_body_id body, cairn_transform_2d target,
                                                          float time_step, bool wake);
CAIRN_API cairn_status cairn_body_set_linear_velocity_2d(cairn_body_id body, cairn_vec2 velocity);
CAIRN_API cairn_vec2 cairn_body_get_linear_velocity_2d(cairn_body_id body);
CAIRN_API cairn_status cairn_body_set_angular_velocity_2d(cairn_body_id body, float velocity);
CAIRN_API float cairn_body_get_angular_velocity_2d(cairn_body_id body);

// Points between the body's frame and the world, its centre of mass, and the velocity of a point that moves with it.
CAIRN_API cairn_position_2d cairn_body_get_world_point_2d(cairn_body_id body, cairn_vec2 local_point);
CAIRN_API cairn_vec2 cairn_body_get_local_point_2d(cairn_body_id body, cairn_position_2d world_point);
CAIRN_API cairn_position_2d cairn_body_get_world_center_2d(cairn_body_id body);
CAIRN_API cairn_vec2 cairn_body_get_world_point_velocity_2d(cairn_body_id body, cairn_position_2d world_point);

/// Replaces all the locks.
CAIRN_API cairn_status cairn_body_set_motion_locks_2d(cairn_body_id body, cairn_motion_locks_2d locks);
/// The locks that it has.
CAIRN_API cairn_motion_locks_2d cairn_body_get_motion_locks_2d(cairn_body_id body);

// A null `point` is the centre of mass.
CAIRN_API cairn_status cairn_body_apply_force_2d(cairn_body_id body, cairn_vec2 force, const cairn_position_2d *point,
                                                 bool wake);
CAIRN_API cairn_status cairn_body_apply_linear_impulse_2d(cairn_body_id body, cairn_vec2 impulse,
                                                          const cairn_position_2d *point, bool wake);
CAIRN_API cairn_status cairn_body_apply_torque_2d(cairn_body_id body, float torque, bool wake);
CAIRN_API cairn_status cairn_body_apply_angular_impulse_2d(cairn_body_id body, float impulse, bool wake);

// What is set outlasts changes of shapes, until cairn_body_apply_mass_from_shapes().
CAIRN_API cairn_status cairn_body_set_mass_data_2d(cairn_body_id body, cairn_mass_data_2d mass_data);
CAIRN_API cairn_mass_data_2d cairn_body_get_mass_data_2d(cairn_body_id body);

// Shapes.

typedef enum cairn_shape_type_2d {
    CAIRN_2D_CIRCLE = 0,  ///< `radius`
    CAIRN_2D_BOX = 1,     ///< `half_extents`
    CAIRN_2D_POLYGON = 2, ///< the convex hull of any `points`, if it has at most CAIRN_MAX_POLYGON_CORNERS
    CAIRN_2D_CAPSULE = 3, ///< all within `radius` of the line from `point1` to `point2`
    CAIRN_2D_SEGMENT = 4, ///< from `point1` to `point2`; it has two sides, no mass, and a skin of 0.1 mm
    /// Links through `points`, over whose joins things slide smoothly. Not for dynamic bodies or for queries. Its front
    /// is where (dy, -dx) points, for a link along (dx, dy). Whatever comes from behind passes through.
    CAIRN_2D_CHAIN = 5,
} cairn_shape_type_2d;

/// Any one kind of geometry, which reads only the fields that it names. It is turned by `angle` and then moved by
/// `position`. Start from zeros.
typedef struct cairn_geometry_2d {
    cairn_shape_type_2d type;  ///< which says what else is read
    cairn_vec2 position;       ///< in its body's frame
    float angle;               ///< radians
    float radius;              ///< of a circle or a capsule
    cairn_vec2 half_extents;   ///< of a box
    cairn_vec2 point1, point2; ///< the ends of a capsule's or a segment's line
    const cairn_vec2 *points;  ///< of a polygon or a chain
    int count;                 ///< of those
    bool is_loop;              ///< a chain's last point is linked to its first
    bool double_sided;         ///< a chain's back is solid too
} cairn_geometry_2d;

/// As in cairn_shape_def and cairn_surface_material.
typedef struct cairn_shape_def_2d {
    cairn_def_header header;                         ///< filled in by the defaults
    float density;                                   ///< kg/m^2; 1
    float friction, restitution, rolling_resistance; ///< 0.6, 0 and 0
    cairn_vec2 tangent_velocity;                     ///< units/s; zero
    uint32_t custom_color;                           ///< 0xRRGGBB; 0
    uint64_t user_material_id;                       ///< 0
    cairn_filter filter;                             ///< collides with everything
    // All false.
    bool is_sensor;
    bool enable_contact_events, enable_persist_events, enable_hit_events, enable_sensor_events;
    bool enable_pre_solve_events, enable_custom_filtering;
    const char *name;   ///< null
    uint64_t user_data; ///< 0
} cairn_shape_def_2d;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_shape_def_2d() instead.
CAIRN_API void cairn_init_shape_def_2d(cairn_shape_def_2d *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_shape_def_2d cairn_default_shape_def_2d(void) {
    cairn_shape_def_2d def;
    cairn_init_shape_def_2d(&def, sizeof def);
    return def;
}

/// Adds a shape to a body. Queries see it at once, and it collides from the next step.
CAIRN_API cairn_shape_id cairn_create_shape_2d(cairn_body_id body, const cairn_shape_def_2d *def,
                                               const cairn_geometry_2d *geometry);
/// Gives a live shape new geometry, of any kind, and updates its body's mass.
CAIRN_API cairn_status cairn_shape_set_geometry_2d(cairn_shape_id shape, const cairn_geometry_2d *geometry);

/// Writes up to `capacity` of a polygon's corners or a chain's points. The result counts them all.
CAIRN_API cairn_geometry_2d cairn_shape_get_geometry_2d(cairn_shape_id shape, cairn_vec2 *points, int capacity);
/// The tight bounds in the world.
CAIRN_API cairn_aabb_2d cairn_shape_get_aabb_2d(cairn_shape_id shape);

// Joints.

/// One definition serves every kind: distance, revolute, prismatic, wheel, weld, motor and filter.
///
/// The first four have one freedom that a spring, a limit and a motor act on: a length, an angle, or a slide along the
/// x axis of frame A. A wheel's motor turns it instead. A distance joint is a rigid rod unless its spring is enabled.
typedef struct cairn_joint_def_2d {
    cairn_def_header header;                   ///< filled in by the defaults
    cairn_body_id body_id_a, body_id_b;        ///< two different bodies of the world
    cairn_joint_type type;                     ///< as given to the defaults
    cairn_vec2 local_anchor_a, local_anchor_b; ///< the frames' origins, from each body's; zero
    float local_angle_a, local_angle_b;        ///< of the frames; 0

    bool enable_spring;         ///< false, but for a wheel; a weld's and a motor joint's act if they have a frequency
    float hertz, damping_ratio; ///< 0, or 1 and 0.7 for a wheel; the linear spring of a weld or a motor joint
    float target;               ///< the length, the angle or the slide at which the spring rests; 0
    bool enable_limit;          ///< false
    float lower, upper;         ///< 0
    bool enable_motor;          ///< false; a motor joint's acts if it has a force
    float motor_speed;          ///< 0; a motor joint's angular velocity
    float max_motor_force;      ///< or torque, where the speed is angular; 0

    float angular_hertz, angular_damping_ratio; ///< of a weld or a motor joint; 0
    cairn_vec2 linear_velocity;                 ///< of a motor joint, like the next three; zero
    float max_velocity_force;                   ///< 0
    float max_spring_force, max_spring_torque;  ///< infinity

    float force_threshold, torque_threshold; ///< as in cairn_joint_def, like the rest
    bool is_breakable, collide_connected;    ///< false
} cairn_joint_def_2d;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_joint_def_2d() instead.
CAIRN_API void cairn_init_joint_def_2d(cairn_joint_def_2d *def, size_t size, cairn_joint_type type);

/// The defaults, from which every such definition must start.
static inline cairn_joint_def_2d cairn_default_joint_def_2d(cairn_joint_type type) {
    cairn_joint_def_2d def;
    cairn_init_joint_def_2d(&def, sizeof def, type);
    return def;
}

/// What a joint is doing.
typedef struct cairn_joint_state_2d {
    float position, speed; ///< along its one freedom; for a weld, a motor or a filter joint, its angle
    cairn_vec2 force;      ///< on B, as the mean over the last step
    float torque;          ///< likewise
} cairn_joint_state_2d;

/// Makes a joint of the definition's type, and wakes its bodies.
CAIRN_API cairn_joint_id cairn_create_joint_2d(cairn_world_id world, const cairn_joint_def_2d *def);

/// Takes all but the bodies, which cannot change. Refuses another type.
CAIRN_API cairn_status cairn_joint_set_def_2d(cairn_joint_id joint, const cairn_joint_def_2d *def);

/// Overwrites a definition that came from cairn_default_joint_def_2d(), of any type.
CAIRN_API cairn_status cairn_joint_get_def_2d(cairn_joint_id joint, cairn_joint_def_2d *def);
/// As the last step left it.
CAIRN_API cairn_joint_state_2d cairn_joint_get_state_2d(cairn_joint_id joint);

// Events and contacts. Each list writes up to `capacity` items, and returns how many there are.

typedef enum cairn_touch_kind { CAIRN_TOUCH_BEGIN = 0, CAIRN_TOUCH_PERSIST = 1, CAIRN_TOUCH_HIT = 2 } cairn_touch_kind;

typedef struct cairn_contact_event_2d {
    cairn_shape_id shape_id_a, shape_id_b;           ///< the two shapes
    cairn_body_id body_id_a, body_id_b;              ///< their bodies
    cairn_position_2d point;                         ///< the centre of the contact, as the step began
    cairn_vec2 normal;                               ///< from A to B
    float normal_impulse, approach_speed;            ///< as in cairn_contact_event
    uint64_t user_material_id_a, user_material_id_b; ///< of the two surfaces
} cairn_contact_event_2d;

typedef struct cairn_body_event_2d {
    cairn_transform_2d transform; ///< of its origin, at the end of the step
    cairn_body_id body_id;        ///< that was awake
    uint64_t user_data;           ///< the body's
    bool fell_asleep;             ///< in this step
} cairn_body_event_2d;

typedef struct cairn_contact_point_2d {
    cairn_position_2d point;          ///< midway between the two outlines
    float separation, normal_impulse; ///< as in cairn_contact_point
    cairn_vec2 anchor_a, anchor_b;    ///< to `point` from each body's centre of mass, along the world's axes
} cairn_contact_point_2d;

/// As cairn_contact_data.
typedef struct cairn_contact_data_2d {
    cairn_shape_id shape_id_a, shape_id_b;           ///< the two shapes
    cairn_body_id body_id_a, body_id_b;              ///< their bodies
    cairn_vec2 normal;                               ///< from A to B
    float friction, restitution;                     ///< as mixed from the two surfaces
    uint64_t user_material_id_a, user_material_id_b; ///< of those
    int32_t link_index;                              ///< of a chain, or -1
    int point_count;                                 ///< of `points`
    cairn_contact_point_2d points[2];                ///< where they touch
} cairn_contact_data_2d;

/// The last step's touches of one kind.
CAIRN_API int cairn_world_get_contact_events_2d(cairn_world_id world, cairn_touch_kind kind,
                                                cairn_contact_event_2d *events, int capacity);
/// One for every body that was awake in the last step.
CAIRN_API int cairn_world_get_body_events_2d(cairn_world_id world, cairn_body_event_2d *events, int capacity);
/// The places in which the body now touches others.
CAIRN_API int cairn_body_get_contact_data_2d(cairn_body_id body, cairn_contact_data_2d *contacts, int capacity);
/// The same for one shape.
CAIRN_API int cairn_shape_get_contact_data_2d(cairn_shape_id shape, cairn_contact_data_2d *contacts, int capacity);

// Queries, by the rules of query.h.

/// As cairn_ray_result.
typedef struct cairn_ray_result_2d {
    cairn_shape_id shape_id;   ///< that was found
    cairn_body_id body_id;     ///< that shape's
    cairn_position_2d point;   ///< where they met
    cairn_vec2 normal;         ///< of the outline, outward
    float fraction;            ///< of the translation, 0 to 1
    uint64_t user_material_id; ///< of the surface
    int32_t link_index;        ///< of a chain, or -1
    bool hit;                  ///< when false, the other fields are zero
} cairn_ray_result_2d;

/// As cairn_cast_fn.
typedef float cairn_cast_2d_fn(cairn_shape_id shape, cairn_position_2d point, cairn_vec2 normal, float fraction,
                               uint64_t user_material_id, int link_index, void *context);

// The shapes that a ray enters between `origin` and `origin + translation`: the first, all of them nearest first, or
// visited in the order of traversal.
CAIRN_API cairn_ray_result_2d cairn_world_cast_ray_closest_2d(cairn_world_id world, cairn_position_2d origin,
                                                              cairn_vec2 translation, cairn_query_filter filter);
CAIRN_API int cairn_world_cast_ray_all_2d(cairn_world_id world, cairn_position_2d origin, cairn_vec2 translation,
                                          cairn_query_filter filter, cairn_ray_result_2d *hits, int capacity);
CAIRN_API cairn_status cairn_world_cast_ray_2d(cairn_world_id world, cairn_position_2d origin, cairn_vec2 translation,
                                               cairn_query_filter filter, cairn_cast_2d_fn *visit, void *context);

// The shapes that `geometry` touches as it moves by `translation` without turning, in the same three forms.
CAIRN_API cairn_ray_result_2d cairn_world_cast_shape_closest_2d(cairn_world_id world, const cairn_geometry_2d *geometry,
                                                                cairn_transform_2d transform, cairn_vec2 translation,
                                                                cairn_query_filter filter);
CAIRN_API int cairn_world_cast_shape_all_2d(cairn_world_id world, const cairn_geometry_2d *geometry,
                                            cairn_transform_2d transform, cairn_vec2 translation,
                                            cairn_query_filter filter, cairn_ray_result_2d *hits, int capacity);
CAIRN_API cairn_status cairn_world_cast_shape_2d(cairn_world_id world, const cairn_geometry_2d *geometry,
                                                 cairn_transform_2d transform, cairn_vec2 translation,
                                                 cairn_query_filter filter, cairn_cast_2d_fn *visit, void *context);

// The shapes that hold a point: visited, or listed in index order.
CAIRN_API cairn_status cairn_world_overlap_point_2d(cairn_world_id world, cairn_position_2d point,
                                                    cairn_query_filter filter, cairn_overlap_fn *visit, void *context);
CAIRN_API int cairn_world_overlap_point_all_2d(cairn_world_id world, cairn_position_2d point, cairn_query_filter filter,
                                               cairn_shape_id *shapes, int capacity);

// The shapes whose bounds meet a box: visited, or listed in index order.
CAIRN_API cairn_status cairn_world_overlap_aabb_2d(cairn_world_id world, cairn_aabb_2d box, cairn_query_filter filter,
                                                   cairn_overlap_fn *visit, void *context);
CAIRN_API int cairn_world_overlap_aabb_all_2d(cairn_world_id world, cairn_aabb_2d box, cairn_query_filter filter,
                                              cairn_shape_id *shapes, int capacity);

// The shapes that overlap `geometry` at `transform`: visited, or listed in index order.
CAIRN_API cairn_status cairn_world_overlap_shape_2d(cairn_world_id world, const cairn_geometry_2d *geometry,
                                                    cairn_transform_2d transform, cairn_query_filter filter,
                                                    cairn_overlap_fn *visit, void *context);
CAIRN_API int cairn_world_overlap_shape_all_2d(cairn_world_id world, const cairn_geometry_2d *geometry,
                                               cairn_transform_2d transform, cairn_query_filter filter,
                                               cairn_shape_id *shapes, int capacity);

/// As cairn_point_result.
typedef struct cairn_point_result_2d {
    cairn_shape_id shape_id;   ///< the nearest
    cairn_body_id body_id;     ///< that shape's
    cairn_position_2d point;   ///< on the surface, or the given point if that is inside
    cairn_vec2 normal;         ///< from the surface to the given point; zero if that is inside
    float distance;            ///< 0 inside
    uint64_t user_material_id; ///< of the surface
    int32_t link_index;        ///< of a chain, or -1
    bool hit;                  ///< when false, the other fields are zero
} cairn_point_result_2d;

/// The nearest point of any shape within `max_distance` of `point`.
CAIRN_API cairn_point_result_2d cairn_world_closest_point_2d(cairn_world_id world, cairn_position_2d point,
                                                             float max_distance, cairn_query_filter filter);

/// Geometry whose origin moves along a line, while its angle changes evenly, by at most 100 radians.
typedef struct cairn_sweep_2d {
    const cairn_geometry_2d *geometry; ///< that moves
    cairn_transform_2d start, end;     ///< its poses at the fractions 0 and 1
} cairn_sweep_2d;

typedef struct cairn_approach_2d {
    cairn_position_2d point_a, point_b; ///< the closest points
    cairn_vec2 normal;                  ///< from A to B; zero in overlap
    float distance;                     ///< 0 in overlap
    float fraction;                     ///< of the sweeps, at which all this holds
    bool hit;                           ///< they overlap, or in a sweep have come within 0.1 mm
} cairn_approach_2d;

// These two take only its units from the world.
CAIRN_API cairn_approach_2d cairn_world_closest_points_2d(cairn_world_id world, const cairn_geometry_2d *a,
                                                          cairn_transform_2d transform_a, const cairn_geometry_2d *b,
                                                          cairn_transform_2d transform_b);

/// The first moment at which two moving shapes meet, or else the end of their sweeps.
CAIRN_API cairn_approach_2d cairn_world_time_of_impact_2d(cairn_world_id world, cairn_sweep_2d a, cairn_sweep_2d b);

// Movers, as mover.h describes them. A mover is a CAIRN_2D_CAPSULE, placed relative to `origin`.

/// A limit on a mover's translation: dot(normal, translation) must be at least `offset`.
typedef struct cairn_collision_plane_2d {
    cairn_shape_id shape_id;   ///< that was found
    cairn_body_id body_id;     ///< that shape's
    cairn_position_2d point;   ///< on the shape
    cairn_vec2 normal;         ///< of unit length, facing the mover
    float offset;              ///< the depth, negative for a gap
    uint64_t user_material_id; ///< of the surface
    int32_t link_index;        ///< of a chain, or -1
    float push_limit;          ///< the most that it may push; CAIRN_MAX_LENGTH in units, and less makes it soft
    float push;                ///< how far cairn_world_solve_planes_2d() had it push
    bool clip_velocity;        ///< whether cairn_world_clip_vector_2d() heeds it; true
} cairn_collision_plane_2d;

typedef struct cairn_plane_solution_2d {
    cairn_vec2 translation;  ///< that the planes allow
    int32_t iteration_count; ///< that it took
} cairn_plane_solution_2d;

/// Lists the planes of the outlines that the mover touches or is within 2 cm of, deepest first.
CAIRN_API int cairn_world_collide_mover_2d(cairn_world_id world, cairn_position_2d origin,
                                           const cairn_geometry_2d *mover, cairn_query_filter filter,
                                           cairn_collision_plane_2d *planes, int capacity);
/// The fraction of `translation`, 0 to 1, that the mover can travel.
CAIRN_API float cairn_world_cast_mover_2d(cairn_world_id world, cairn_position_2d origin,
                                          const cairn_geometry_2d *mover, cairn_vec2 translation,
                                          cairn_query_filter filter);

// The same against one body alone, enabled or not, as if it were at `body_transform`.
CAIRN_API int cairn_body_collide_mover_2d(cairn_body_id body, cairn_transform_2d body_transform,
                                          cairn_position_2d origin, const cairn_geometry_2d *mover,
                                          cairn_query_filter filter, cairn_collision_plane_2d *planes, int capacity);
CAIRN_API float cairn_body_cast_mover_2d(cairn_body_id body, cairn_transform_2d body_transform,
                                         cairn_position_2d origin, const cairn_geometry_2d *mover,
                                         cairn_vec2 translation, cairn_query_filter filter);

// As cairn_solve_planes() and cairn_clip_vector(). They take only its units from the world, and allocate for more than
// 32 planes.
CAIRN_API cairn_plane_solution_2d cairn_world_solve_planes_2d(cairn_world_id world, cairn_vec2 target,
                                                              cairn_collision_plane_2d *planes, int count);
CAIRN_API cairn_vec2 cairn_world_clip_vector_2d(cairn_world_id world, cairn_vec2 vector,
                                                const cairn_collision_plane_2d *planes, int count);

// Debug drawing.

/// As cairn_debug_draw. Any callback may be null.
typedef struct cairn_debug_draw_2d {
    cairn_def_header header; ///< filled in by the defaults
    /// Draws a line.
    void (*draw_segment)(cairn_position_2d from, cairn_position_2d to, uint32_t color, void *context);
    /// Draws a circle.
    void (*draw_circle)(cairn_position_2d center, float radius, uint32_t color, void *context);
    /// Draws all that is within `radius` of a segment.
    void (*draw_capsule)(cairn_position_2d point1, cairn_position_2d point2, float radius, uint32_t color,
                         void *context);
    /// `size` is in pixels.
    void (*draw_point)(cairn_position_2d point, float size, uint32_t color, void *context);
    /// `text` may be a user's name for a body: show it as plain text.
    void (*draw_string)(cairn_position_2d point, const char *text, uint32_t color, void *context);
    void *context;    ///< passed to each callback
    bool draw_shapes; ///< true, and the other switches false
    // As in cairn_debug_draw.
    bool draw_bounds, draw_mass, draw_body_names, draw_contacts, draw_contact_normals, draw_islands, draw_joints;
} cairn_debug_draw_2d;

/// Fills the first `size` bytes with the defaults. Call cairn_default_debug_draw_2d() instead.
CAIRN_API void cairn_init_debug_draw_2d(cairn_debug_draw_2d *draw, size_t size);

/// A renderer with no callbacks, from which every other must start.
static inline cairn_debug_draw_2d cairn_default_debug_draw_2d(void) {
    cairn_debug_draw_2d draw;
    cairn_init_debug_draw_2d(&draw, sizeof draw);
    return draw;
}

/// Draws the enabled shapes whose category is in `mask_bits`.
CAIRN_API cairn_status cairn_world_draw_2d(cairn_world_id world, const cairn_debug_draw_2d *draw, uint64_t mask_bits);

CAIRN_END_DECLS

#endif
