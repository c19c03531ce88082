// Vehicles: a chassis body on any number of sprung wheels, with an engine, gears, brakes and steering.
//
// In the chassis's frame +Z is forward, +Y is up and +X is to the left. Wheels are not bodies. Each is cast at the
// ground once a step, and its spring and tyre are then solved with the contacts, in every sub-step.
//
// A vehicle is destroyed with its chassis. While the chassis is disabled, static or kinematic, the vehicle is idle:
// it keeps its settings and input, and its wheels touch nothing.
#ifndef CAIRN_VEHICLE_H
#define CAIRN_VEHICLE_H

#include "query.h"

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_AXLES 64         ///< of a vehicle; each may have any number of wheels
#define CAIRN_MAX_GEARS 12         ///< forward ones
#define CAIRN_MAX_TORQUE_POINTS 12 ///< in an engine's curve

typedef struct cairn_vehicle_id {
    uint32_t index;      ///< of its slot
    uint32_t generation; ///< of that slot, which tells it from earlier objects there
    uint32_t world;      ///< which holds it
    uint32_t serial;     ///< from a counter that no restore rewinds
} cairn_vehicle_id;

/// What names it on every machine.
static inline cairn_key cairn_vehicle_key(cairn_vehicle_id vehicle) {
    return (cairn_key)vehicle.generation * CAIRN_MAX_OBJECTS + vehicle.index;
}

/// Whether two handles name the same vehicle.
static inline bool cairn_vehicle_id_equals(cairn_vehicle_id a, cairn_vehicle_id b) {
    return a.world == b.world && a.serial == b.serial && a.index == b.index;
}

typedef enum cairn_vehicle_preset {
    CAIRN_PRESET_CAR = 0,
    CAIRN_PRESET_TRUCK = 1,
    CAIRN_PRESET_TANK = 2,
    CAIRN_PRESET_MOTORCYCLE = 3,
} cairn_vehicle_preset;

typedef enum cairn_vehicle_type {
    CAIRN_VEHICLE_WHEELED = 0,
    CAIRN_VEHICLE_TRACKED = 1,    ///< the wheels at x > 0 turn as one track, and the rest as another
    CAIRN_VEHICLE_MOTORCYCLE = 2, ///< held up against gravity, at the lean that balances its turn
} cairn_vehicle_type;

/// How a wheel feels for the ground. Where a shape starts in an overlap or meets only a wall, the ray is used.
typedef enum cairn_wheel_cast {
    CAIRN_WHEEL_RAY = 0,      ///< through its centre: the quickest, but it drops into any gap
    CAIRN_WHEEL_SPHERE = 1,   ///< of its radius
    CAIRN_WHEEL_CYLINDER = 2, ///< of its radius and width
} cairn_wheel_cast;

typedef enum cairn_transmission {
    CAIRN_TRANSMISSION_AUTOMATIC = 0,
    CAIRN_TRANSMISSION_MANUAL = 1, ///< only cairn_vehicle_set_gear() shifts; the clutch still works itself
} cairn_transmission;

/// One wheel. Start from one of a preset's.
typedef struct cairn_wheel {
    cairn_vec3 position; ///< m, of its centre at the top of its travel, in the chassis's frame
    float radius;        ///< m
    float width;         ///< m
    float inertia;       ///< kg m^2
    int axle;            ///< 0 to CAIRN_MAX_AXLES - 1; wheels of one number share an anti-roll bar and a differential

    // The spring is tuned to an equal share of the chassis's mass, under which it sags by g / (2 pi hertz)^2.
    float travel; ///< m, down from `position` to where the spring is slack
    float hertz;
    float damping_ratio;
    float anti_roll; ///< the bar's stiffness over the spring's, on the difference between an axle's two compressions

    float max_steer_angle;  ///< radians at full lock, up to 1.5 either way; negative for a rear wheel that steers
    float drive_share;      ///< its weight in dividing the engine's torque; 0 for none
    float brake_torque;     ///< N m
    float handbrake_torque; ///< N m

    // The tyre's force rises along a parabola to a peak, falls along a line to that of sliding, and stays there.
    // Slip along and across count together, each over its value at the peak, so the force stays within a circle.
    float grip;               ///< the friction of sliding, mixed with the ground's as a shape's would be
    float peak_grip;          ///< the peak over that; at least 1
    float peak_slip_ratio;    ///< the speed of slipping over that of rolling, at the peak
    float peak_slip_angle;    ///< the same sideways, which is nearly the angle in radians
    float sliding_slip;       ///< the slip at which the fall ends, over that at the peak; at least 1
    float rolling_resistance; ///< the force against rolling, over the load
} cairn_wheel;

/// All that can be changed about a vehicle, but for its wheels and its chassis.
typedef struct cairn_vehicle_settings {
    cairn_query_filter filter;   ///< what the wheels can stand on
    cairn_vehicle_type type;     ///< how it steers and stays up
    cairn_wheel_cast wheel_cast; ///< how its wheels feel for the ground

    float max_torque;                            ///< N m
    float torque_curve[CAIRN_MAX_TORQUE_POINTS]; ///< shares of that, 0 to 1, evenly spaced from idle_rpm to max_rpm
    int torque_point_count;                      ///< at least 1
    float idle_rpm;                              ///< at which the engine idles
    float max_rpm;                               ///< above idle_rpm
    float engine_inertia;                        ///< kg m^2
    float engine_braking; ///< N m at max_rpm with the throttle closed, and in proportion above idle_rpm

    cairn_transmission transmission;    ///< what shifts the gears
    float gear_ratios[CAIRN_MAX_GEARS]; ///< from first gear
    int gear_count;                     ///< at least 1
    float reverse_ratio;                ///< positive
    float final_drive;                  ///< multiplies each of those
    float shift_up_rpm, shift_down_rpm; ///< at full throttle, and 0.6 of these with it closed
    float shift_time;                   ///< s without drive
    float clutch_torque;                ///< N m, the most that it passes
    float clutch_rpm;                   ///< at which it has closed, having started to at idle_rpm; above idle_rpm

    // A differential resists a difference of speed with up to this torque: 0 is open, and a large one is locked.
    float axle_lock;   ///< N m, between the driven wheels of an axle
    float center_lock; ///< N m, between driven axles

    float steer_speed;     ///< 1/s, at which the steering follows the input
    float ackermann;       ///< 0 for parallel wheels, to 1 for wheels that all circle one point
    float max_cornering;   ///< m/s^2. Steering is cut at speed so as to ask for no more than this.
    float track_turn_rate; ///< radians/s at which full steering would turn tracks that did not slip
    float track_torque;    ///< N m, the most that steering puts on each track
    float balance_hertz;   ///< of the critically damped spring that holds a motorcycle at its lean
    float balance_torque;  ///< N m, the most that it uses

    // Each is in N at 1 m/s, and grows with the square of the speed.
    float air_drag;
    float downforce; ///< towards the chassis's floor, by its forward speed
} cairn_vehicle_settings;

typedef struct cairn_vehicle_def {
    cairn_def_header header;         ///< filled in by the defaults
    cairn_vehicle_settings settings; ///< the preset's
    const cairn_wheel *wheels;       ///< copied; the preset's own last for ever
    int wheel_count;                 ///< of those

    /// A body of the same world, which no vehicle or character has. If null, a dynamic box is made from the fields
    /// below, with the categories and the mask of `settings.filter`.
    cairn_body_id chassis;
    cairn_position position;   ///< of the box's middle
    cairn_quat rotation;       ///< of the box
    cairn_vec3 half_extents;   ///< m
    cairn_vec3 center_of_mass; ///< m, from the middle of the box
    float mass;                ///< kg
} cairn_vehicle_def;

/// An unknown preset is refused, and leaves a definition that will be too.
CAIRN_API void cairn_init_vehicle_def(cairn_vehicle_def *def, size_t size, cairn_vehicle_preset preset);

/// The defaults, from which every such definition must start.
static inline cairn_vehicle_def cairn_default_vehicle_def(cairn_vehicle_preset preset) {
    cairn_vehicle_def def;
    cairn_init_vehicle_def(&def, sizeof def, preset);
    return def;
}

/// It starts in first gear with the engine idling. A refusal gives the null handle, and makes no body.
CAIRN_API cairn_vehicle_id cairn_create_vehicle(cairn_world_id world, const cairn_vehicle_def *def);

/// Destroys its chassis too, unless that is to be kept, as a plain body.
CAIRN_API cairn_status cairn_destroy_vehicle(cairn_vehicle_id vehicle, bool keep_chassis);

/// Leaves no error behind.
CAIRN_API bool cairn_vehicle_is_valid(cairn_vehicle_id vehicle);

// Where there is none, these give the null handle and leave no error.
CAIRN_API cairn_vehicle_id cairn_world_get_vehicle(cairn_world_id world, cairn_key key);
CAIRN_API cairn_vehicle_id cairn_body_get_vehicle(cairn_body_id chassis);

/// Writes up to `capacity` of them in the order of their indices, and returns how many there are.
CAIRN_API int cairn_world_get_vehicles(cairn_world_id world, cairn_vehicle_id *vehicles, int capacity);

/// The body that its wheels carry.
CAIRN_API cairn_body_id cairn_vehicle_get_chassis(cairn_vehicle_id vehicle);

typedef struct cairn_vehicle_input {
    /// -1 to 1. An automatic takes the sign as the way to go, and brakes first if it is going the other way. A manual
    /// takes only the size.
    float throttle;
    float brake;     ///< 0 to 1
    float steer;     ///< -1 for left, to 1 for right
    float handbrake; ///< 0 to 1
} cairn_vehicle_input;

/// It holds until it is set again. Wakes the chassis if it differs from the last, or has any throttle.
CAIRN_API cairn_status cairn_vehicle_set_input(cairn_vehicle_id vehicle, cairn_vehicle_input input);
/// As last set.
CAIRN_API cairn_vehicle_input cairn_vehicle_get_input(cairn_vehicle_id vehicle);

/// Starts a shift: -1 is reverse, 0 is neutral, and the rest go up to gear_count. An automatic may soon choose another.
CAIRN_API cairn_status cairn_vehicle_set_gear(cairn_vehicle_id vehicle, int gear);
/// The gear that it is in, as cairn_vehicle_get_state() gives it.
CAIRN_API int cairn_vehicle_get_gear(cairn_vehicle_id vehicle);

/// Wakes the chassis. A gear that there no longer is becomes the highest.
CAIRN_API cairn_status cairn_vehicle_set_settings(cairn_vehicle_id vehicle, const cairn_vehicle_settings *settings);
/// As last set.
CAIRN_API cairn_vehicle_settings cairn_vehicle_get_settings(cairn_vehicle_id vehicle);

// Wheels are numbered from 0 in the order in which they were given. Changing them wakes the chassis.
CAIRN_API int cairn_vehicle_get_wheel_count(cairn_vehicle_id vehicle);
CAIRN_API cairn_status cairn_vehicle_add_wheel(cairn_vehicle_id vehicle, const cairn_wheel *wheel);
/// Later wheels move down by one.
CAIRN_API cairn_status cairn_vehicle_remove_wheel(cairn_vehicle_id vehicle, int index);
CAIRN_API cairn_status cairn_vehicle_set_wheel(cairn_vehicle_id vehicle, int index, const cairn_wheel *wheel);
CAIRN_API cairn_wheel cairn_vehicle_get_wheel(cairn_vehicle_id vehicle, int index);

typedef struct cairn_vehicle_state {
    float speed;              ///< m/s forward, over what it last stood on
    float rpm;                ///< of the engine
    float steer;              ///< where the steering has got to, -1 to 1
    int gear;                 ///< -1 for reverse, 0 for neutral, or from 1
    int touching_wheel_count; ///< on the ground
    bool is_shifting;         ///< and so without drive
} cairn_vehicle_state;

/// As the last step left it.
CAIRN_API cairn_vehicle_state cairn_vehicle_get_state(cairn_vehicle_id vehicle);

/// As the last step left it. From `load` on, all is zero unless the wheel touches the ground.
typedef struct cairn_wheel_state {
    cairn_transform transform; ///< of its centre, in the world, steered and spun; its axle is the X axis
    float steer_angle;         ///< radians, positive to the right
    float spin_angle;          ///< radians, -pi to pi
    float spin_speed;          ///< radians/s, positive when rolling forward
    float compression;         ///< m, from 0 to its travel

    float load;                ///< N, along the ground's normal
    float longitudinal_force;  ///< N, forward
    float lateral_force;       ///< N, to the left
    float slip_ratio;          ///< -1 when locked, and towards 1 when spinning; less below 1 m/s, and 0 at rest
    float slip_angle;          ///< radians, positive when sliding to the left; likewise
    cairn_vec3 normal;         ///< of the ground
    cairn_position point;      ///< where it touches
    cairn_shape_id ground;     ///< the shape that it stands on
    uint64_t user_material_id; ///< of the surface there
    bool is_touching;          ///< the ground
} cairn_wheel_state;

/// Where a wheel is, and what it does to the ground.
CAIRN_API cairn_wheel_state cairn_vehicle_get_wheel_state(cairn_vehicle_id vehicle, int index);

CAIRN_END_DECLS

#endif
