// The records of vehicles and their wheels, and what a step makes of those that are awake.
#pragma once

#include "geometry/parts.h"

#include <cairn/vehicle.h>

#define RPM (CAIRN_PI / 30.0f) // radians/s

/// What a step changes about a wheel. It holds forces and not impulses, so they suit any length of sub-step.
typedef struct wheel_motion {
    float spin_speed, spin_angle, steer_angle, compression;
    float spring_force, stop_force; ///< the second at the top of its travel
    float grip_forces[2];           ///< forward and to the left
    float braking;                  ///< N m
    float slips[2];                 ///< the ratio, and the tangent of the angle
    vec3 normal;
    vec3 point; ///< in the chassis's frame
} wheel_motion;

/// No result depends on a wheel's index.
typedef struct wheel {
    uint32_t link;
    uint32_t next;             ///< of its vehicle
    uint64_t user_material_id; ///< of the ground
    uint32_t ground;           ///< the shape within its reach, whose body is in the chassis's island; or NONE
    cairn_wheel def;
    wheel_motion motion;
    uint32_t padding;
} wheel;

typedef struct vehicle_motion {
    float engine_speed; ///< radians/s
    float steer;
    float ground_speed; ///< m/s along the chassis, of what it last stood on
    float lean;         ///< radians to the right, at which a motorcycle is held
    float roll_torque;  ///< that holds it there
    float shift_time_left;
    int32_t gear;
} vehicle_motion;

typedef struct vehicle {
    uint32_t link;
    uint32_t generation;
    uint32_t serial;
    uint32_t chassis;
    cairn_vehicle_settings settings;
    cairn_vehicle_input input;
    vehicle_motion motion;
    uint32_t first_wheel, last_wheel, wheel_count;
} vehicle;

static_assert(sizeof(wheel) == 176, "layout");
static_assert(sizeof(vehicle) == 296, "layout");

/// A direction in which the chassis is pushed, at some point.
typedef struct push_row {
    vec3 direction;
    vec3 turn;          ///< what a unit impulse adds to the chassis's angular velocity
    float inverse_mass; ///< of the chassis and the ground together
    float impulse;      ///< in a sub-step
} push_row;

/// What spins as one: a wheel, or a track. Its speed is that which the drive has left, plus what its impulses add.
typedef struct rotor {
    float speed, driven_speed;
    float road_impulse, brake_impulse;
    float turned; ///< radians in this step
    float inertia;
    float inverse_inertia; ///< with its share of the engine's, while the clutch holds
    float radius;
    float drive_share; ///< those of a vehicle add up to 1, or are all 0
    float brake_limit; ///< N m
    uint32_t axle;
} rotor;

enum { FORWARD, LEFTWARD, UPWARD };

typedef struct wheel_work {
    const cairn_wheel *def;
    wheel_motion motion;
    rotor *rotor;
    vec3 axle; ///< steered, in the world

    // What its cast found.
    uint32_t ground;
    part_id part;
    uint64_t user_material_id;
    vec3 arm, ground_arm; ///< from each centre of mass
    vec3 belt_velocity;   ///< of the ground's surface over its body
    float friction;       ///< of sliding
    float slope_cosine;   ///< between the ground's normal and the suspension
    float start_depth;    ///< m along the normal, by which the spring is compressed
    bool may_bottom;      ///< in this step

    // For the solver.
    uint32_t ground_slot;
    bool moves_ground;
    vec3 ground_inverse_mass;
    mat3 ground_inverse_inertia;
    push_row rows[3];
    float depth;
    float stiffness, damping, bar_force;
    float stop_impulse;
} wheel_work;

typedef struct vehicle_work {
    const vehicle *record;
    vehicle_motion motion;
    wheel_work *wheels;
    rotor *rotors;
    uint32_t wheel_count, grounded_count, rotor_count, axle_count;
    bool moves_ground; ///< so it cannot be solved beside another

    float throttle;         ///< 0 to 1
    float ratio;            ///< of the engine's speed to the wheels'; 0 while the clutch is open
    float track_difference; ///< m/s by which the left track is to outrun the right
    bool is_clutch_locked;

    uint32_t slot;
    push_row roll;     ///< a motorcycle's, about its direction
    float lean_error;  ///< radians, at the start
    float roll_moment; ///< kg m^2, about the ground
} vehicle_work;

typedef struct vehicle_turn {
    vehicle_work *work;
} vehicle_turn;

#define FOR_EACH_WHEEL_WORK(wheel, v) \
    for (wheel_work *wheel = (v)->wheels; (wheel) < (v)->wheels + (v)->wheel_count; (wheel)++)
