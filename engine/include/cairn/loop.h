// The game loop: fixed steps for frames of any length, and poses between the last two steps for drawing.
//
// The time that waits for a step, and the poses of the step before, are not state: they are in no hash, snapshot or
// save. A recording holds the steps as if they had been taken one by one.
#ifndef CAIRN_LOOP_H
#define CAIRN_LOOP_H

#include "ids.h"
#include "maths.h"

CAIRN_BEGIN_DECLS

/// Runs between steps, so it may change the world or destroy it. It may not advance it.
typedef void cairn_step_hook_fn(cairn_world_id world, void *context);

typedef struct cairn_loop_def {
    cairn_def_header header; ///< filled in by the defaults
    float time_step;         ///< s; 1/60
    int sub_step_count;      ///< 4
    /// In one advance, at least 1. Time beyond them is dropped, so that a slow frame does not make a slower one; 10
    int max_step_count;
    cairn_step_hook_fn *before_step; ///< the place for input and forces; none
    cairn_step_hook_fn *after_step;  ///< the place to read events, which the next step replaces; none
    void *context;                   ///< for the hooks
} cairn_loop_def;

/// Fills the first `size` bytes of a definition with the defaults. Call cairn_default_loop_def() instead.
CAIRN_API void cairn_init_loop_def(cairn_loop_def *def, size_t size);

/// The defaults, from which every such definition must start.
static inline cairn_loop_def cairn_default_loop_def(void) {
    cairn_loop_def def;
    cairn_init_loop_def(&def, sizeof def);
    return def;
}

typedef struct cairn_advance {
    int step_count;      ///< that it took
    float fraction;      ///< of a step that now waits, at least 0 and under 1
    double dropped_time; ///< s, that the world will never step through
} cairn_advance;

/// Adds `elapsed` seconds, which must not be negative, to those that wait, and takes a step for each whole time step
/// among them. A null `def` stands for the defaults. If a step is refused, its status is returned, and its time and
/// that of the steps after it are dropped.
CAIRN_API cairn_status cairn_world_advance(cairn_world_id world, double elapsed, const cairn_loop_def *def);

/// What the latest advance did; zeros before the first.
CAIRN_API cairn_advance cairn_world_get_last_advance(cairn_world_id world);

/// Where to draw the body: the latest advance's fraction of the way through its last step. A body that anything else
/// has moved since, such as a teleport or a restore, is simply where it is.
CAIRN_API cairn_transform cairn_body_get_interpolated_transform(cairn_body_id body);

CAIRN_END_DECLS

#endif
