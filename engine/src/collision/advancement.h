// Conservative advancement: how long two convex shapes that move and turn are sure to stay apart.
#pragma once

#include "collision/pair_search.h"

/// A sweep, in a search's frame. Time is its fraction.
typedef struct motion {
    dvec3 center; ///< at the start
    dvec3 translation, turn;
} motion;

/// A convex shape at some moment of its motion.
typedef struct moving_convex {
    const motion *path;
    const placed_convex *start;
    double reach; ///< m, of its core from the centre; 0 if it does not turn
    placed_convex placed;
    dvec3 center;
} moving_convex;

/// `body` is the frame in which the sweep starts.
motion cn_make_motion(const cairn_sweep *sweep, const placed_convex *body);

void cn_move_convex(moving_convex *shape, double time);

/// A time, up to `horizon`, through which the gap along a unit normal stays above half of `aim`. It is `gap` now, which
/// is above `aim`. Unless the time is cut short by a turn, the gap is then down to about `aim`.
double cn_safe_time(const moving_convex pair[2], dvec3 normal, double gap, double aim, double horizon);

cairn_sweep cn_sweep_between(const cairn_transform *start, const cairn_transform *end, vec3 local_center);
cairn_transform cn_sweep_pose(const cairn_sweep *sweep, float fraction);
