// The time at which two moving shapes first meet, by conservative advancement. Reads the world only.
#pragma once

#include "dynamics/seams.h"

/// A body's centre moving along a line while it turns about a fixed axis.
typedef struct sweep {
    cairn_transform start;
    quat end_rotation;
    vec3 local_center;
    vec3 translation;
    vec3 spin; ///< radians for the whole sweep, at its fastest
} sweep;

sweep cn_make_sweep(const cairn_transform *start, const cairn_transform *end, vec3 local_center);
cairn_transform cn_sweep_at(const sweep *s, float fraction);

/// Holds a shape throughout its body's sweep, with a margin.
bounds cn_swept_bounds(const world *w, const sweep *s, const shape *moving, float margin);

/// Side 0 is the obstacle, and side 1 the body that is swept.
typedef struct impact {
    float fraction; ///< 1 if there is none
    uint32_t shapes[2];
    part_id parts[2];
    cairn_position point;
    vec3 normal;
} impact;

typedef struct impact_search {
    const world *w;
    sweep sweeps[2];
    uint32_t shapes[2];
    bool is_sensing;       ///< it asks whether they meet at all, rather than where to stop
    const body *supported; ///< the swept body, if its supports count and are still to be found
    support_set supports;
    impact after; ///< only later ones count, in an order that has no ties
    impact first;
} impact_search;

/// Starts a search for the first impact of all, with no supports.
void cn_start_impact_search(impact_search *search, const world *w, const sweep *swept);

/// Lowers `first` to the first impact between the search's two shapes, if that is earlier.
void cn_find_impact(impact_search *search);
