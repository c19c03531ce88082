// A world: the state that a snapshot copies, and what it takes to run it.
//
// Tables are reserved ahead of need, so that waking, sleeping, destroying and restoring can never run out of memory.
#pragma once

#include "base/crew.h"
#include "geometry/asset.h"
#include "state/contact_records.h"
#include "state/fracture_records.h"
#include "state/key_set.h"
#include "state/scratch.h"
#include "state/tree_records.h"

#include <cairn/2d.h>
#include <cairn/events.h>
#include <cairn/fluid.h>
#include <cairn/loop.h>
#include <cairn/world.h>

enum world_flags {
    WORLD_SLEEP = 1 << 0,
    WORLD_CONTINUOUS = 1 << 1,
    WORLD_WARM_STARTING = 1 << 2,
    WORLD_KINEMATIC_STATIC_SOFTNESS = 1 << 3,
    WORLD_KINEMATIC_SPECULATION = 1 << 4,
    WORLD_TRAVEL_SPECULATION = 1 << 5,
};

/// The state that is not an array.
typedef struct world_core {
    uint64_t step_count;
    uint64_t user_data;
    fracture_core fracture;
    float units_per_meter; ///< in which a planar world is given and read; 0 in a world of three dimensions
    uint32_t flags;
    uint32_t name;
    vec3 gravity;
    cairn_contact_tuning contact_tuning;
    float restitution_threshold;
    float hit_event_threshold;
    float maximum_linear_speed;
    int32_t heavy_load_refinement;

    float last_sub_step;    ///< s, which the stored impulses are for; 0 before the first
    uint32_t slot_count;    ///< the awake bodies and the still slot
    uint32_t movable_count; ///< bodies that are not static
    uint32_t touching_count;
    uint32_t acting_joint_counts[JOINT_CLASS_COUNT];
    uint32_t uncolored_joint_count;
    uint32_t burdened_count;  ///< of bodies, awake or not
    uint16_t is_step_begun;   ///< by a try that was refused after it had looked ahead, and may have collided some pairs
    uint16_t seams_are_stale; ///< pairs have been collided since the ghosts among them were last switched off
    uint32_t flagged_shape_counts[SHAPE_FLAG_COUNT];
    uint32_t sensors_are_stale;  ///< something that is not awake may have entered or left one, or disturbed a character
    uint32_t has_stopped_bodies; ///< with BODY_STOPPED_SHORT
    tree trees[TREE_KIND_COUNT];
    uint32_t open_blocks[BUCKET_COUNT]; ///< each bucket's one block with unused lanes, or NONE
} world_core;

typedef struct name_fragment {
    uint32_t link;
    uint32_t next;
    char text[24]; ///< padded with zeros
} name_fragment;

typedef struct asset_use {
    uint32_t link;
    uint32_t user_count; ///< shapes and soft bodies
} asset_use;

typedef struct listed_material {
    uint32_t link;
    uint32_t next;
    cairn_surface_material material;
} listed_material;

typedef struct named_material {
    cairn_surface_material surface;
    float density, linear_damping, angular_damping;
    uint32_t name;
} named_material;

/// A touch that has ended, and waits for a step to report it.
typedef struct pending_end {
    cairn_contact_end_event event;
    uint32_t reported;
} pending_end;

static_assert(sizeof(world_core) == 728, "layout");
static_assert(sizeof(listed_material) == 56 && sizeof(named_material) == 64, "layout");
static_assert(sizeof(cairn_box) == GEOMETRY_VALUE_SIZE, "a shape holds any geometry");
static_assert(sizeof(cairn_water_def) == 136 && sizeof(cairn_wind_def) == 40, "layout");
static_assert(sizeof(pending_end) == 68, "layout");

typedef ARRAY(const asset *) asset_list;

/// Adding a table here and to the list in tables.c gives it memory statistics and rollback.
typedef struct world_state {
    world_core core;

    COLD_TABLE(body) bodies;
    HOT_TABLE(awake_pose) poses; ///< by slot, in whole blocks like the next
    HOT_TABLE(twist) velocities;
    HOT_TABLE(body_block) body_blocks;
    COLD_TABLE(island) islands;
    HOT_TABLE(cairn_water_def) water; ///< one record or none, like the next
    HOT_TABLE(cairn_wind_def) wind;

    COLD_TABLE(shape) shapes;
    COLD_TABLE(asset_use) asset_uses;
    key_set asset_index; ///< an asset's hash, with its index as the payload
    COLD_TABLE(listed_material) materials;
    COLD_TABLE(named_material) named_materials;
    COLD_TABLE(uint32_t) sensors;
    HOT_TABLE(sensor_overlap) overlaps; ///< by sensor, then by visitor

    COLD_TABLE(proxy) proxies;
    COLD_TABLE(tree_node) nodes;
    HOT_TABLE(moved_shape) moved_shapes;

    COLD_TABLE(contact) contacts;
    key_set pair_keys;
    HOT_TABLE(pair_watch) watched_pairs;
    HOT_TABLE(manifold_block) manifold_blocks;
    HOT_TABLE(block_label) block_labels;
    COLD_TABLE(resting_manifold) resting_manifolds;
    HOT_TABLE(pending_end) pending_ends;

    COLD_TABLE(joint) joints;
    HOT_TABLE(awake_joint) awake_joints; ///< in no order that matters

    COLD_TABLE(character) characters;
    COLD_TABLE(uint32_t) body_characters; ///< by body; it means something only for those with BODY_OF_CHARACTER
    COLD_TABLE(fracture_record) fractures;
    key_set fracture_index; ///< one more than a body's index, with that of its record as the payload

    COLD_TABLE(vehicle) vehicles;
    COLD_TABLE(wheel) wheels;

    COLD_TABLE(soft_body) soft_bodies;
    HOT_TABLE(particle) particles; ///< in whole blocks
    HOT_TABLE(particle_block) particle_blocks;
    HOT_TABLE(soft_pin) soft_pins;

    COLD_TABLE(name_fragment) names;

    asset_list assets; ///< a reference for each live entry of `asset_uses`, and null elsewhere
} world_state;

typedef struct mixer {
    cairn_mix_fn *callback;
    void *context;
} mixer;

typedef struct drawable {
    void *value;
    uint32_t serial; ///< of the geometry that it was made for; 0 if none has been
} drawable;

typedef struct layer_name {
    char text[CAIRN_MAX_NAME_LENGTH + 1];
} layer_name;

enum answer_mode { ANSWERS_LIVE, ANSWERS_RECORDED, ANSWERS_REPLAYED };

/// Recordings store these.
typedef struct logged_answer {
    uint32_t callback;
    uint32_t shapes[2];
    uint32_t value; ///< the bits of a float, or 0 or 1
} logged_answer;

/// What the callbacks said in the last step, in order, for a recording to keep or from one.
typedef struct answer_log {
    uint32_t mode;
    uint32_t callbacks; ///< a bit for each that the world had
    ARRAY(logged_answer) entries;
    uint32_t cursor;
    bool has_failed; ///< a replay asked something else, or a recording found no memory
} answer_log;

/// A body's move in the last step of an advance.
typedef struct pose_span {
    cairn_transform from, to;
    uint32_t stamp;  ///< the loop's, at that step
    uint32_t serial; ///< the body's
} pose_span;

typedef struct game_loop {
    double waiting_time; ///< s
    cairn_advance last;
    ARRAY(pose_span) spans; ///< by body
    uint32_t stamp;
    bool is_advancing;
} game_loop;

typedef struct world {
    world_state state;
    world_state undo; ///< as it was before the latest step that destroyed bodies; empty until one does
    step_scratch scratch;

    uint32_t id;
    uint32_t last_serial;
    uint32_t last_command; ///< the number of the latest that was applied, by which tests know what they have covered
    bool locked;           ///< while a callback may be running
    cairn_simd simd;
    crew *crew;
    struct cairn_recording *recording;

    cairn_broad_phase broad_phase;
    float cell_size;
    struct grid *grid;

    mixer friction_mixer, restitution_mixer;
    cairn_custom_filter_fn *custom_filter;
    void *custom_filter_context;
    cairn_pre_solve_fn *pre_solve;
    void *pre_solve_context;
    cairn_pre_solve_2d_fn *pre_solve_2d; ///< to which `pre_solve` may pass the question on
    void *pre_solve_2d_context;
    answer_log answers;
    game_loop loop;
    cairn_create_debug_shape_fn *create_drawable;
    cairn_destroy_debug_shape_fn *destroy_drawable;
    void *drawable_context;
    ARRAY(drawable) drawables;     ///< by shape
    ARRAY(layer_name) layer_names; ///< by bit

    // About the last step.
    uint32_t forced_events;
    ARRAY(cairn_contact_begin_event) begin_events;
    ARRAY(cairn_contact_end_event) end_events;
    ARRAY(cairn_contact_hit_event) hit_events;
    ARRAY(cairn_contact_persist_event) persist_events;
    ARRAY(cairn_sensor_event) sensor_begin_events, sensor_end_events;
    ARRAY(cairn_body_event) body_events;
    ARRAY(cairn_joint_event) joint_events;
    ARRAY(cairn_fracture_event) fracture_events;
    ARRAY(cairn_debris_event) debris_events;
    ARRAY(cairn_runaway_event) runaway_events;
    uint64_t event_digest; ///< of its touches, sleeps and strained joints, whether reported or not
    cairn_profile profile;
    crew_tally tally;
    uint32_t collided_pair_count;
    uint32_t refined_body_count;
    size_t copied_byte_count;
} world;

enum { GENERATION_LIMIT = 1 << 29 }; // which keeps a key within a double's 53 bits

static inline uint32_t next_generation(uint32_t generation) {
    return generation + 1 < GENERATION_LIMIT ? generation + 1 : 1;
}

static inline uint32_t next_serial(world *w) {
    w->last_serial = w->last_serial < UINT32_MAX ? w->last_serial + 1 : 1;
    return w->last_serial;
}

/// Whether all of it lies in the plane z = 0.
static inline bool is_planar(const world *w) {
    return w->state.core.units_per_meter > 0.0f;
}

static inline const body *body_at(const world *w, uint32_t index) {
    return &w->state.bodies.data[index];
}

static inline body *edit_body(world *w, uint32_t index) {
    return table_edit(w->state.bodies, index);
}

static inline const shape *shape_at(const world *w, uint32_t index) {
    return &w->state.shapes.data[index];
}

static inline shape *edit_shape(world *w, uint32_t index) {
    return table_edit(w->state.shapes, index);
}

static inline const contact *contact_at(const world *w, uint32_t index) {
    return &w->state.contacts.data[index];
}

static inline contact *edit_contact(world *w, uint32_t index) {
    return table_edit(w->state.contacts, index);
}

static inline const joint *joint_at(const world *w, uint32_t index) {
    return &w->state.joints.data[index];
}

static inline joint *edit_joint(world *w, uint32_t index) {
    return table_edit(w->state.joints, index);
}

static inline uint32_t next_edge(const world *w, uint32_t edge) {
    return contact_at(w, edge / 2)->next_edges[edge % 2];
}

#define FOR_EACH_EDGE(edge, w, b) for (uint32_t edge = (b)->first_edge; (edge) != NONE; (edge) = next_edge(w, edge))
#define FOR_EACH_JOINT_EDGE(edge, w, b)                         \
    for (uint32_t edge = (b)->first_joint_edge; (edge) != NONE; \
         (edge) = joint_at(w, (edge) / 2)->next_edges[(edge) % 2])
#define FOR_EACH_SHAPE(index, w, b) \
    for (uint32_t index = (b)->first_shape; (index) != NONE; (index) = shape_at(w, index)->next)

#define FOR_EACH_PIECE(index, w, c) \
    for (uint32_t index = (c)->next_piece; (index) != NONE; (index) = contact_at(w, index)->next_piece)

static inline cairn_body_id body_handle(const world *w, uint32_t index) {
    const body *b = body_at(w, index);
    return (cairn_body_id){index, b->generation, w->id, b->serial};
}

static inline cairn_shape_id shape_handle(const world *w, uint32_t index) {
    const shape *s = shape_at(w, index);
    return (cairn_shape_id){index, s->generation, w->id, s->serial};
}

static inline cairn_joint_id joint_handle(const world *w, uint32_t index) {
    const joint *j = joint_at(w, index);
    return (cairn_joint_id){index, j->generation, w->id, j->serial};
}

static inline bool is_awake(const body *b) {
    return b->slot != STILL_SLOT;
}

static inline bool can_be_awake(const body *b) {
    return b->type != CAIRN_BODY_STATIC && (b->flags & BODY_ENABLED);
}

static inline const cairn_transform *body_transform(const world *w, const body *b) {
    return is_awake(b) ? &w->state.poses.data[b->slot].transform : &b->transform;
}

static inline const twist *body_velocity(const world *w, const body *b) {
    return is_awake(b) ? &w->state.velocities.data[b->slot] : &b->velocity;
}

static inline cairn_position body_center(const world *w, const body *b) {
    return transform_apply(body_transform(w, b), b->local_center);
}

/// m/s, of the point of a body that is at `point`.
static inline vec3 body_velocity_at(const world *w, const body *b, cairn_position point) {
    const twist *velocity = body_velocity(w, b);
    return vec3_add(velocity->linear, vec3_cross(velocity->angular, position_sub(point, body_center(w, b))));
}

static inline void read_shape_geometry(const world *w, const shape *s, cairn_geometry *geometry) {
    geometry->type = (cairn_shape_type)s->type;
    geometry->box = s->values;
    if (s->asset != NONE) {
        set_geometry_asset(geometry, w->state.assets.data[s->asset]);
    }
}

static inline cairn_geometry shape_geometry(const world *w, const shape *s) {
    cairn_geometry geometry;
    read_shape_geometry(w, s, &geometry);
    return geometry;
}

static inline bool any_shape_has(const world *w, shape_flag_bit bit) {
    return w->state.core.flagged_shape_counts[bit] > 0;
}

/// Has characters that stand still look around again, after a change that wakes nothing.
static inline void disturb_characters(world *w) {
    w->state.core.sensors_are_stale |= pool_live_count(w->state.characters) > 0;
}

static inline bool wants_hits(const world *w) {
    return any_shape_has(w, HIT_EVENTS_BIT) || (w->forced_events & CAIRN_EVENTS_HIT) ||
           w->state.core.fracture.breakable_count > 0;
}

/// Makes room to sort this many of the scratch keys. False when there is no memory.
static inline bool reserve_sort_keys(world *w, uint64_t count) {
    return array_reserve(w->scratch.keys, count) && array_reserve(w->scratch.spare_keys, count);
}

static inline uint32_t with_flag(uint32_t flags, uint32_t flag, bool is_set) {
    return is_set ? flags | flag : flags & ~flag;
}
