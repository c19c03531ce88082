// Every call that changes a world, described once: its number, its arguments and the function that applies it.
// The public functions, the recorder and the player all work from these descriptions.
#pragma once

#include "command/field.h"
#include "state/objects.h"

#include <cairn/character.h>
#include <cairn/shape.h>

/// Recordings store these, so a number never changes its meaning or its layout.
/// The high byte is the kind of target.
typedef enum command_number {
    WORLD_STEP = 0x100,
    WORLD_CONFIGURE,
    WORLD_CREATE_BODY,
    WORLD_SET_GRAVITY,
    WORLD_ENABLE_SLEEPING,
    WORLD_ENABLE_CONTINUOUS,
    WORLD_ENABLE_WARM_STARTING,
    WORLD_ENABLE_KINEMATIC_STATIC_SOFTNESS,
    WORLD_ENABLE_KINEMATIC_SPECULATION,
    WORLD_ENABLE_TRAVEL_SPECULATION,
    WORLD_SET_CONTACT_TUNING,
    WORLD_SET_RESTITUTION_THRESHOLD,
    WORLD_SET_HIT_EVENT_THRESHOLD,
    WORLD_SET_MAXIMUM_LINEAR_SPEED,
    WORLD_SET_USER_DATA,
    WORLD_SET_NAME,
    WORLD_EXPLODE,
    WORLD_REGISTER_MATERIAL,
    WORLD_SET_HEAVY_LOAD_REFINEMENT,
    WORLD_SET_WATER,
    WORLD_REMOVE_WATER,
    WORLD_SET_WIND,
    WORLD_REMOVE_WIND,
    WORLD_CREATE_CHARACTER,
    WORLD_SET_DEBRIS_LIMIT,
    WORLD_CREATE_SOFT_BODY,
    WORLD_COMMANDS_END,
    WORLD_CREATE_JOINT = 0x1c0, // plus its type

    BODY_DESTROY = 0x200,
    BODY_CREATE_SHAPE,
    BODY_SET_TRANSFORM,
    BODY_SET_LINEAR_VELOCITY,
    BODY_SET_ANGULAR_VELOCITY,
    BODY_SET_TARGET_TRANSFORM,
    BODY_APPLY_FORCE,
    BODY_APPLY_FORCE_TO_CENTER,
    BODY_APPLY_TORQUE,
    BODY_APPLY_LINEAR_IMPULSE,
    BODY_APPLY_LINEAR_IMPULSE_TO_CENTER,
    BODY_APPLY_ANGULAR_IMPULSE,
    BODY_SET_MASS,
    BODY_SET_INERTIA,
    BODY_SET_MASS_DATA,
    BODY_APPLY_MASS_FROM_SHAPES,
    BODY_SET_TYPE,
    BODY_SET_LINEAR_DAMPING,
    BODY_SET_ANGULAR_DAMPING,
    BODY_SET_GRAVITY_SCALE,
    BODY_SET_MOTION_LOCKS,
    BODY_SET_BULLET,
    BODY_ALLOW_FAST_ROTATION,
    BODY_SET_ENABLED,
    BODY_SET_AWAKE,
    BODY_ENABLE_SLEEP,
    BODY_SET_SLEEP_THRESHOLD,
    BODY_SET_USER_DATA,
    BODY_SET_NAME,
    BODY_FRACTURE,
    BODY_SET_BREAKABLE,
    BODY_SET_UNBREAKABLE,
    BODY_KEEP_DEBRIS,
    BODY_CREATE_VEHICLE,
    BODY_COMMANDS_END,

    SHAPE_DESTROY = 0x300,
    SHAPE_SET_DENSITY,
    SHAPE_SET_FRICTION,
    SHAPE_SET_RESTITUTION,
    SHAPE_SET_MATERIAL,
    SHAPE_SET_FILTER,
    SHAPE_ENABLE_CONTACT_EVENTS,
    SHAPE_ENABLE_HIT_EVENTS,
    SHAPE_SET_USER_DATA,
    SHAPE_SET_NAME,
    SHAPE_SET_GEOMETRY,
    SHAPE_SET_MESH_MATERIAL,
    SHAPE_APPLY_MATERIAL,
    SHAPE_ENABLE_PERSIST_EVENTS,
    SHAPE_ENABLE_SENSOR_EVENTS,
    SHAPE_ENABLE_PRE_SOLVE_EVENTS,
    SHAPE_ENABLE_CUSTOM_FILTERING,
    SHAPE_COMMANDS_END,

    JOINT_DESTROY = 0x400,
    JOINT_WAKE_BODIES,
    JOINT_SET_USER_DATA,
    JOINT_SET_NAME,
    JOINT_COMMANDS_END,
    JOINT_CONFIGURE = 0x4c0, // plus its type; every other setter, which gives all the settings again

    CHARACTER_DESTROY = 0x500,
    CHARACTER_MOVE,
    CHARACTER_JUMP,
    CHARACTER_SET_VELOCITY,
    CHARACTER_SET_POSITION,
    CHARACTER_SET_HEIGHT,
    CHARACTER_SET_UP,
    CHARACTER_SET_STEP_HEIGHT,
    CHARACTER_SET_SNAP_DISTANCE,
    CHARACTER_SET_MAX_SLOPE,
    CHARACTER_SET_MASS,
    CHARACTER_SET_PUSH_FORCE,
    CHARACTER_SET_GRAVITY_SCALE,
    CHARACTER_COMMANDS_END,

    VEHICLE_DESTROY = 0x600,
    VEHICLE_SET_INPUT,
    VEHICLE_SET_GEAR,
    VEHICLE_SET_SETTINGS,
    VEHICLE_ADD_WHEEL,
    VEHICLE_SET_WHEEL,
    VEHICLE_REMOVE_WHEEL,
    VEHICLE_COMMANDS_END,

    SOFT_BODY_DESTROY = 0x700,
    SOFT_BODY_SET_DEF,
    SOFT_BODY_PIN,
    SOFT_BODY_PIN_TO_BODY,
    SOFT_BODY_UNPIN,
    SOFT_BODY_APPLY_IMPULSE,
    SOFT_BODY_SET_AWAKE,
    SOFT_BODY_COMMANDS_END,
} command_number;

#define TARGET_OF(number) ((target_kind)((number) >> 8))
#define ROW_OF(number) ((number)&0xff)

static inline bool creates_joint(uint32_t number) {
    return number >= WORLD_CREATE_JOINT && number < WORLD_CREATE_JOINT + JOINT_TYPE_COUNT;
}

typedef struct soft_body_arguments {
    cairn_soft_body_def def;
    const fabric *fabric;
} soft_body_arguments;

typedef union command_arguments {
    bool flag;
    int count;
    float number;
    uint64_t bits;
    vec3 vector;
    const char *name;
    cairn_body_type body_type;
    cairn_transform transform;
    cairn_mass_data mass_data;
    cairn_motion_locks locks;
    cairn_contact_tuning tuning;
    cairn_surface_material material;
    cairn_filter filter;
    cairn_world_def world_def;
    cairn_body_def body_def;
    cairn_water_def water;
    cairn_character_def character_def;
    cairn_explosion_def explosion;
    cairn_vehicle_settings vehicle;
    cairn_vehicle_input driving;
    struct {
        cairn_wheel def;
        int index;
    } wheel;
    cairn_geometry geometry;
    struct {
        any_joint_def def;
        cairn_key body_keys[2];
    } joint;
    soft_body_arguments soft;
    struct {
        int vertex;
        cairn_key body;
        cairn_position point;
        vec3 vector;
    } particle;
    struct {
        const char *name;
        cairn_material material;
    } named;
    struct {
        int index;
        cairn_surface_material material;
    } listed;
    struct {
        cairn_wind_def def;
        bool wake;
    } wind;
    struct {
        cairn_shape_def def;
        cairn_geometry geometry;
    } new_shape;
    struct {
        break_rule rule;
        cairn_position point;
    } fracture;
    struct {
        float time_step;
        int sub_step_count;
    } step;
    struct {
        vec3 amount;
        cairn_position point;
        bool wake;
    } push;
    struct {
        cairn_transform transform;
        float time_step;
        bool wake;
    } target;
    struct {
        float value;
        bool update_body_mass;
    } density;
} command_arguments;

typedef struct command {
    command_number number;
    uint32_t target;  ///< the index of an object of the kind that the number gives
    uint32_t detail;  ///< from its description
    uint32_t created; ///< the index of what it made, if anything
    target_kind created_kind;
    command_arguments arguments;
} command;

/// Where a command that makes an object puts its index.
static inline uint32_t *creating(command *c, target_kind kind) {
    c->created_kind = kind;
    return &c->created;
}

/// Takes valid arguments. If it refuses, it has changed nothing, except that a step may have updated contacts.
typedef cairn_status command_fn(world *w, command *c);

typedef struct command_description {
    const field *fields;
    command_fn *apply;
    uint32_t detail; ///< lets like commands share a function: a flag, or the offset of a setting
} command_description;

/// Null for a number that is no command's.
const command_description *cn_describe_command(uint32_t number);

cairn_status cn_validate_command(command *c);
cairn_status cn_apply_command(world *w, command *c);

/// The settings of a world, as WORLD_CONFIGURE takes them. The name is left out.
cairn_world_def cn_world_settings(const world *w);
