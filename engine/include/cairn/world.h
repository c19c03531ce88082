// Worlds: their settings, the step, and what they report about themselves.
#ifndef CAIRN_WORLD_H
#define CAIRN_WORLD_H

#include "draw.h"
#include "ids.h"
#include "maths.h"
#include "scheduler.h"

CAIRN_BEGIN_DECLS

/// Mixes the friction, or the restitution, of two shapes as they begin to touch and when either's material changes.
/// Runs on the stepping thread, in a fixed order. An answer that is negative or not finite counts as the default.
typedef float cairn_mix_fn(float a, uint64_t user_material_id_a, float b, uint64_t user_material_id_b, void *context);

/// Whether two shapes that their filters allow may collide, if either has `enable_custom_filtering`. It is asked when
/// they come near, and a yes stands until they part. It may be asked again at any time, so it should keep to its
/// answer.
typedef bool cairn_custom_filter_fn(cairn_shape_id shape_a, cairn_shape_id shape_b, void *context);

/// Whether a contact is to act in this step, if either shape has `enable_pre_solve_events`. It is also asked before a
/// sweep stops a fast body. `normal` points from A to B. Shapes whose contact is switched off still count as touching.
typedef bool cairn_pre_solve_fn(cairn_shape_id shape_a, cairn_shape_id shape_b, cairn_position point, cairn_vec3 normal,
                                void *context);

/// How a world finds the shapes that are near each other. The results are the same.
typedef enum cairn_broad_phase {
    CAIRN_BROAD_PHASE_TREE = 0,
    CAIRN_BROAD_PHASE_SPATIAL_HASH = 1, ///< suits many moving shapes of about one size
} cairn_broad_phase;

typedef struct cairn_world_def {
    cairn_def_header header;     ///< filled in by the defaults
    cairn_vec3 gravity;          ///< m/s^2; (0, -10, 0)
    float contact_hertz;         ///< of the contact spring, capped at an eighth of the sub-step rate; 30
    float contact_damping_ratio; ///< of the contact spring; 10
    float contact_speed;         ///< m/s, the fastest that a contact pushes an overlap apart; 3
    float restitution_threshold; ///< m/s, the approach speed below which nothing bounces; 1
    float hit_event_threshold;   ///< m/s, the approach speed that makes a hit event; 1
    float maximum_linear_speed;  ///< m/s; 400
    bool enable_sleep;           ///< resting islands sleep; true
    bool enable_continuous;      ///< fast bodies are swept against static shapes, and bullets against all; true
    bool enable_warm_starting;   ///< each step starts from the last one's impulses; true

    /// Contacts with a kinematic body are as stiff as those with a static one; false.
    bool enable_kinematic_static_softness;
    /// A kinematic body's contacts reach out over its travel in the step; false.
    bool enable_kinematic_speculation;
    /// Every moving body's contacts reach out over its travel in the step; false.
    bool enable_travel_speculation;

    /// An island in which a light body bears a much heavier one splits each sub-step into as many as this, so that the
    /// load holds. Only powers of two are used, and 1 turns it off; 8.
    int heavy_load_refinement;

    int worker_count; ///< threads that a step runs over; 1, which makes no thread
    cairn_simd simd;  ///< CAIRN_SIMD_AUTO

    /// A job system to step on, whose worker count then rules. It is copied, and must work until the world is
    /// destroyed. Null by default: the world makes its own threads.
    const cairn_scheduler *scheduler;

    cairn_broad_phase broad_phase; ///< CAIRN_BROAD_PHASE_TREE
    float cell_size;               ///< m, of the spatial hash; 2

    cairn_mix_fn *friction_callback;    ///< null for the geometric mean
    cairn_mix_fn *restitution_callback; ///< null for the maximum
    void *mix_context;                  ///< passed to both

    cairn_create_debug_shape_fn *create_debug_shape;   ///< null
    cairn_destroy_debug_shape_fn *destroy_debug_shape; ///< null
    void *debug_shape_context;                         ///< passed to both

    const char *name;   ///< null
    uint64_t user_data; ///< 0
} cairn_world_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_world_def() instead.
CAIRN_API void cairn_init_world_def(cairn_world_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_world_def cairn_default_world_def(void) {
    cairn_world_def def;
    cairn_init_world_def(&def, sizeof def);
    return def;
}

/// Makes an empty world, to be freed by cairn_destroy_world().
CAIRN_API cairn_world_id cairn_create_world(const cairn_world_def *def);

/// Destroys a world and all that is in it, and stops its recording.
CAIRN_API cairn_status cairn_destroy_world(cairn_world_id world);

/// Advances by `time_step` seconds in `sub_step_count` sub-steps; 1/60 and 4 suit most games. A time step of zero
/// updates contacts and moves nothing. A step that passes the pair limit or runs out of memory moves no body and
/// says so; the world stays usable.
CAIRN_API cairn_status cairn_world_step(cairn_world_id world, float time_step, int sub_step_count);

/// A hash of every body's key, pose, velocities and sleep state, and of every joint's key and turns. The same on every
/// target and worker count.
CAIRN_API uint64_t cairn_world_hash(cairn_world_id world);

/// 3, or 2 for a world of 2d.h.
CAIRN_API int cairn_world_get_dimension(cairn_world_id world);

/// Writes up to `capacity` handles, in index order. Returns how many bodies the world has.
CAIRN_API int cairn_world_get_bodies(cairn_world_id world, cairn_body_id *bodies, int capacity);

typedef struct cairn_explosion_def {
    cairn_def_header header; ///< filled in by the defaults
    cairn_position position; ///< of the blast; the origin
    float radius;            ///< m, within which a surface gets the whole impulse; 0
    float falloff;           ///< m beyond the radius over which it fades to nothing; 0
    float impulse_per_area;  ///< N s/m^2, of the area that a shape shows to the blast; negative pulls inward; 0
    uint64_t mask_bits;      ///< the categories that it affects; all
} cairn_explosion_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_explosion_def() instead.
CAIRN_API void cairn_init_explosion_def(cairn_explosion_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_explosion_def cairn_default_explosion_def(void) {
    cairn_explosion_def def;
    cairn_init_explosion_def(&def, sizeof def);
    return def;
}

/// Wakes the dynamic bodies in range, and gives each of their solid shapes an impulse at its nearest point, away from
/// the blast. Nothing shields a shape.
CAIRN_API cairn_status cairn_world_explode(cairn_world_id world, const cairn_explosion_def *def);

/// Changing gravity wakes nothing.
CAIRN_API cairn_status cairn_world_set_gravity(cairn_world_id world, cairn_vec3 gravity);
/// m/s^2
CAIRN_API cairn_vec3 cairn_world_get_gravity(cairn_world_id world);

/// Turning sleep off wakes every body.
CAIRN_API cairn_status cairn_world_enable_sleeping(cairn_world_id world, bool flag);
/// Whether resting islands sleep.
CAIRN_API bool cairn_world_is_sleeping_enabled(cairn_world_id world);

// The other settings, as cairn_world_def describes them.
CAIRN_API cairn_status cairn_world_enable_continuous(cairn_world_id world, bool flag);
CAIRN_API bool cairn_world_is_continuous_enabled(cairn_world_id world);
CAIRN_API cairn_status cairn_world_enable_warm_starting(cairn_world_id world, bool flag);
CAIRN_API bool cairn_world_is_warm_starting_enabled(cairn_world_id world);
CAIRN_API cairn_status cairn_world_enable_kinematic_static_softness(cairn_world_id world, bool flag);
CAIRN_API bool cairn_world_is_kinematic_static_softness_enabled(cairn_world_id world);
CAIRN_API cairn_status cairn_world_enable_kinematic_speculation(cairn_world_id world, bool flag);
CAIRN_API bool cairn_world_is_kinematic_speculation_enabled(cairn_world_id world);
CAIRN_API cairn_status cairn_world_enable_travel_speculation(cairn_world_id world, bool flag);
CAIRN_API bool cairn_world_is_travel_speculation_enabled(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_restitution_threshold(cairn_world_id world, float speed);
CAIRN_API float cairn_world_get_restitution_threshold(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_hit_event_threshold(cairn_world_id world, float speed);
CAIRN_API float cairn_world_get_hit_event_threshold(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_maximum_linear_speed(cairn_world_id world, float speed);
CAIRN_API float cairn_world_get_maximum_linear_speed(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_heavy_load_refinement(cairn_world_id world, int refinement);
CAIRN_API int cairn_world_get_heavy_load_refinement(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_user_data(cairn_world_id world, uint64_t user_data);
CAIRN_API uint64_t cairn_world_get_user_data(cairn_world_id world);

typedef struct cairn_contact_tuning {
    float hertz;         ///< of the contact spring
    float damping_ratio; ///< of the contact spring
    float speed;         ///< m/s, the fastest that a contact pushes an overlap apart
} cairn_contact_tuning;

// The three `contact_` settings of cairn_world_def.
CAIRN_API cairn_status cairn_world_set_contact_tuning(cairn_world_id world, float hertz, float damping_ratio,
                                                      float speed);
CAIRN_API cairn_contact_tuning cairn_world_get_contact_tuning(cairn_world_id world);

/// Null clears the name.
CAIRN_API cairn_status cairn_world_set_name(cairn_world_id world, const char *name);
/// Writes as much of the name as fits in `capacity` bytes, with a terminator. Returns its whole length.
CAIRN_API int cairn_world_get_name(cairn_world_id world, char *buffer, int capacity);

/// Names a bit of the filters, from 0 up, for the host's own use. No two have the same name, and null clears one.
/// Layers' names change no result and outlast a restore. A save holds them, and a load replaces them.
CAIRN_API cairn_status cairn_world_set_layer_name(cairn_world_id world, int layer, const char *name);
/// As cairn_world_get_name().
CAIRN_API int cairn_world_get_layer_name(cairn_world_id world, int layer, char *buffer, int capacity);

// The calls from here on are about how a world runs rather than what is in it. Snapshots and recordings leave them out.

/// With a host's scheduler, the count may not exceed the scheduler's. Threads that cannot start mean fewer workers.
/// In WebAssembly, where waiting is dear, at most one worker for each core takes part in a step.
CAIRN_API cairn_status cairn_world_set_worker_count(cairn_world_id world, int count);
/// The threads that a step runs over, the caller's included.
CAIRN_API int cairn_world_get_worker_count(cairn_world_id world);

/// Refuses an instruction set that cairn_is_simd_supported() denies.
CAIRN_API cairn_status cairn_world_set_simd(cairn_world_id world, cairn_simd simd);
/// The instruction set in use, never CAIRN_SIMD_AUTO.
CAIRN_API cairn_simd cairn_world_get_simd(cairn_world_id world);
/// Switches to this machine's four-lane instruction set, or back to its fastest.
CAIRN_API cairn_status cairn_world_enable_sse2_fallback(cairn_world_id world, bool flag);

// As cairn_world_def describes them. Neither changes any result.
CAIRN_API cairn_status cairn_world_set_broad_phase(cairn_world_id world, cairn_broad_phase broad_phase);
CAIRN_API cairn_broad_phase cairn_world_get_broad_phase(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_cell_size(cairn_world_id world, float cell_size);
CAIRN_API float cairn_world_get_cell_size(cairn_world_id world);

// Callbacks run on the stepping thread, in a fixed order, and see the poses that the step began with. Null restores the
// default. A recording holds their answers.
CAIRN_API cairn_status cairn_world_set_custom_filter_callback(cairn_world_id world, cairn_custom_filter_fn *callback,
                                                              void *context);
CAIRN_API cairn_custom_filter_fn *cairn_world_get_custom_filter_callback(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_pre_solve_callback(cairn_world_id world, cairn_pre_solve_fn *callback,
                                                          void *context);
CAIRN_API cairn_pre_solve_fn *cairn_world_get_pre_solve_callback(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_friction_callback(cairn_world_id world, cairn_mix_fn *callback, void *context);
CAIRN_API cairn_mix_fn *cairn_world_get_friction_callback(cairn_world_id world);
CAIRN_API cairn_status cairn_world_set_restitution_callback(cairn_world_id world, cairn_mix_fn *callback,
                                                            void *context);
CAIRN_API cairn_mix_fn *cairn_world_get_restitution_callback(cairn_world_id world);

// Reports are returned through a size, as definitions are, so that later releases can add fields.

typedef struct cairn_counters {
    int body_count;             ///< of every type
    int awake_body_count;       ///< that steps move
    int shape_count;            ///< on all bodies
    int pair_count;             ///< of shapes near enough to be watched
    int contact_count;          ///< places in which pairs touch
    int awake_contact_count;    ///< contacts in the solver
    int overflow_contact_count; ///< awake contacts that found no colour, and are solved one by one
    int collided_pair_count;    ///< pairs that the last step's narrow phase could not skip
    int color_count;            ///< groups of constraints that share no dynamic body
    int island_count;           ///< groups of bodies that sleep as one
    int tree_height;            ///< of the taller of the broad phase's trees
    int task_count;             ///< parallel stages in the last step
    int joint_count;            ///< of every kind
    int refined_body_count;     ///< bodies that took finer sub-steps in the last step, for a heavy load
    uint64_t step_count;        ///< that led to this state
    uint64_t byte_count;        ///< that the world holds
    int helped_batch_count;     ///< batches of the last step that other threads ran, which varies from run to run
} cairn_counters;

/// Milliseconds spent in each stage of the last step.
typedef struct cairn_profile {
    float step;        ///< the whole
    float pairs;       ///< finding the shapes that are near each other
    float collide;     ///< the narrow phase
    float touches;     ///< applying the contacts that began and ended
    float prepare;     ///< with the warm start
    float integrate;   ///< velocities and positions
    float solve;       ///< contacts and joints, pushing overlap apart
    float relax;       ///< the same without that push
    float restitution; ///< bounces
    float finalize;    ///< new poses and bounds
    float continuous;  ///< sweeps of fast bodies
    float tree;        ///< refitting and rebuilding the broad phase
    float sleep;       ///< putting islands to sleep
    float sensors;     ///< their overlaps
    float serial;      ///< not a stage: the work that only the stepping thread did, even if others were busy
    float characters;  ///< walking them
} cairn_profile;

/// Bytes held, by part.
typedef struct cairn_memory_stats {
    uint64_t total; ///< of all the parts
    // The tables of each.
    uint64_t bodies;
    uint64_t shapes;
    uint64_t contacts;
    uint64_t joints;
    uint64_t islands;
    uint64_t broad_phase;
    uint64_t geometry; ///< hulls, meshes, height fields and compounds, which other worlds may share
    uint64_t other;    ///< the world's record, names and events
    uint64_t scratch;  ///< working memory of the step, which no snapshot copies
} cairn_memory_stats;

// Each fills the first `size` bytes of a report. Call the next three instead.
CAIRN_API cairn_status cairn_world_read_counters(cairn_world_id world, cairn_counters *counters, size_t size);
CAIRN_API cairn_status cairn_world_read_profile(cairn_world_id world, cairn_profile *profile, size_t size);
CAIRN_API cairn_status cairn_world_read_memory_stats(cairn_world_id world, cairn_memory_stats *stats, size_t size);

/// How much the world holds, and what its last step did.
static inline cairn_counters cairn_world_get_counters(cairn_world_id world) {
    cairn_counters counters;
    cairn_world_read_counters(world, &counters, sizeof counters);
    return counters;
}

/// Where the last step's time went.
static inline cairn_profile cairn_world_get_profile(cairn_world_id world) {
    cairn_profile profile;
    cairn_world_read_profile(world, &profile, sizeof profile);
    return profile;
}

/// Where the world's memory is.
static inline cairn_memory_stats cairn_world_get_memory_stats(cairn_world_id world) {
    cairn_memory_stats stats;
    cairn_world_read_memory_stats(world, &stats, sizeof stats);
    return stats;
}

/// Sends the size of each of the world's tables to the log hook.
CAIRN_API cairn_status cairn_world_dump_memory_stats(cairn_world_id world);

/// Checks the world's internal invariants, slowly. A broken one is a fault in the engine, and goes to the assert hook.
CAIRN_API cairn_status cairn_world_validate(cairn_world_id world);

CAIRN_END_DECLS

#endif
