// What is near a soft body.
//
// A sleeping one has no contacts to be told of a change through. It keeps a hash of its surroundings instead, and each
// step compares that.
#pragma once

#include "systems/soft_body.h"

typedef struct surroundings {
    uint64_t hash;   ///< of gravity, wind, the shapes that it could touch, and the bodies that it is pinned to
    bool is_stirred; ///< one of those bodies is awake, and dynamic or moving
} surroundings;

/// How far ahead a search looks. All zeros looks only at the present.
typedef struct outlook {
    float time_step;
    float most_travel; ///< m, of any body in that time. A fat box need not hold where its shape is heading.
} outlook;

outlook cn_soft_outlook(const world *w, float time_step);

surroundings cn_survey_soft_body(const world *w, const soft_body *s, outlook ahead);

/// Appends the shapes that it may meet in a step to `scratch.soft_obstacles`, by index. False when there is no memory.
bool cn_list_obstacles(world *w, const soft_body *s, outlook ahead);

/// Whether a body moves, or would if it were pushed.
bool cn_is_astir(const world *w, const body *b);
