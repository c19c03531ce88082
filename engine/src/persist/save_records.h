// What the records of a save hold, once decoded. The bytes follow each section's list of fields, not these layouts.
#pragma once

#include "state/world.h"

#include <cairn/shape.h>

// The description. It names objects by key, and its own records by ordinal.

typedef struct saved_world {
    uint32_t dimension;
    float units_per_meter;
    cairn_world_def def;
    uint64_t step_count;
    float last_sub_step;
    uint32_t callbacks;
} saved_world;

typedef struct saved_layer {
    uint32_t bit;
    const char *name;
} saved_layer;

typedef struct saved_material {
    const char *name;
    cairn_material material;
} saved_material;

/// Its source follows the fields.
typedef struct saved_asset {
    uint32_t type;
    uint64_t hash;
    uint32_t source_size; ///< 0 if it was left out
} saved_asset;

typedef struct saved_body {
    cairn_key key;
    cairn_body_def def;
    cairn_mass_data mass_data;
    bool is_mass_set, is_center_set, is_inertia_set;

    // The mass data does not give these for a weightless body.
    float inverse_mass;
    vec3 principal_moments;
    quat principal_rotation;

    uint32_t burden;
} saved_body;

typedef struct saved_cuts {
    cairn_key shape;
    uint64_t words[4];
} saved_cuts;

typedef struct saved_breakable {
    cairn_key body;
    break_rule rule;
    float blow;
    vec3 blow_point;
} saved_breakable;

typedef struct saved_debris {
    cairn_key body;
    double expiry;
} saved_debris;

typedef struct saved_clearing {
    int32_t debris_limit;
    double clock;
} saved_clearing;

typedef struct saved_shape {
    cairn_key key, body;
    cairn_geometry geometry;
    cairn_shape_def def;
} saved_shape;

typedef struct saved_character {
    cairn_key key, body;
    character record;
} saved_character;

typedef struct saved_awake_body {
    cairn_key body;
    vec3 force, torque;
    float rest_time;
} saved_awake_body;

/// It starts as the arguments of a command that makes a joint do, so that command's fields serve it.
typedef struct saved_joint {
    any_joint_def def;
    cairn_key body_keys[2];
    cairn_key key;
    uint32_t type;
} saved_joint;

typedef struct saved_joint_axis {
    float lock_impulse, spring_impulse, motor_impulse, limit_impulse;
} saved_joint_axis;

typedef struct saved_joint_state {
    cairn_key joint;
    float twist, turns, gear_slip;
    vec3 force, torque;
    saved_joint_axis axes[ROW_COUNT];
    float distance_limit_impulse, cone_limit_impulse;
} saved_joint_state;

typedef struct saved_vehicle {
    cairn_vehicle_settings settings;
    cairn_key key, chassis;
    cairn_vehicle_input input;
    vehicle_motion motion;
} saved_vehicle;

typedef struct saved_wheel {
    cairn_wheel def;
    wheel_motion motion;
    cairn_key vehicle;
    cairn_key ground; ///< a shape, or 0
    uint64_t user_material_id;
} saved_wheel;

/// It starts as the arguments of the command that configures one do, so that command's fields serve it.
typedef struct saved_soft_body {
    cairn_soft_body_def def;
    const fabric *fabric;
    cairn_key key;
    bool is_awake, is_newly_pinned;
    float rest_time;
    uint64_t surroundings;
} saved_soft_body;

typedef struct saved_particle {
    vec3 position, velocity;
} saved_particle;

typedef struct saved_pin {
    cairn_key soft_body;
    soft_pin pin;
} saved_pin;

typedef struct saved_touch {
    cairn_key shape_a, shape_b;
    bool is_reported;
} saved_touch;

typedef struct saved_point {
    float tangent_offset, bitangent_offset;
    float separation;
    float impulse, step_impulse;
    uint32_t feature;
} saved_point;

/// One place in which a touch's shapes meet.
typedef struct saved_place {
    uint32_t touch;
    int32_t child_a, child_b, triangle;
    uint32_t material;
    vec3 normal, tangent;
    vec3 anchor_a, anchor_b, drift;
    float friction, restitution;
    float tangent_impulse, bitangent_impulse, twist_impulse;
    vec3 rolling_impulse;
    uint32_t point_count;
    saved_point points[MAX_MANIFOLD_POINTS];
} saved_place;

/// An end that waits to be reported, or a visit to a sensor. What it names may have been destroyed.
typedef struct saved_meeting {
    cairn_key shapes[2], bodies[2];
    bool is_reported, is_passing;
} saved_meeting;

// The continuation. It names everything by index.

typedef struct saved_progress {
    uint32_t sensors_are_stale, has_stopped_bodies, is_step_begun, seams_are_stale;
} saved_progress;

typedef struct saved_extent {
    uint32_t body;
    float inner_radius, core_reach, reach;
    float slack;
    bool has_stopped_short;
    uint32_t burden_steps;
} saved_extent;

typedef struct saved_box {
    uint32_t shape;
    bounds fat;
} saved_box;

typedef struct saved_member {
    uint32_t body, island;
    bool has_lost_links;
    uint32_t born_step;
} saved_member;

typedef struct saved_joint_color {
    uint32_t joint, color;
    bool is_driving;
} saved_joint_color;

typedef struct saved_contact {
    uint32_t index;
    uint32_t touch, place; ///< NONE for a pair that is apart; a place only for a piece
    pair_watch pair;
} saved_contact;

typedef struct saved_manifold {
    vec3 turn_a, turn_b;
    uint32_t flags;
    float rolling_limit;
    vec3 surface_velocity;
} saved_manifold;

typedef struct saved_block {
    uint32_t bucket, lane_count;
    uint32_t places[BLOCK_LANES];
} saved_block;

typedef union save_record {
    cairn_key key;
    uint32_t index;
    saved_world world;
    saved_layer layer;
    saved_material material;
    cairn_water_def water;
    cairn_wind_def wind;
    saved_asset asset;
    saved_body body;
    saved_shape shape;
    saved_character character;
    saved_cuts cuts;
    saved_breakable breakable;
    saved_debris debris;
    saved_clearing clearing;
    saved_awake_body awake;
    saved_joint joint;
    saved_joint_state joint_state;
    saved_vehicle vehicle;
    saved_wheel wheel;
    saved_soft_body soft;
    saved_particle particle;
    saved_pin pin;
    saved_touch touch;
    saved_place place;
    saved_meeting meeting;
    saved_progress progress;
    saved_extent extent;
    saved_box box;
    saved_member member;
    saved_joint_color joint_color;
    saved_contact contact;
    saved_manifold manifold;
    saved_block block;
} save_record;
