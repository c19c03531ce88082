// A pair's two shapes where they are now, and how long a result for them will hold.
#pragma once

#include "state/world.h"

// How far a pair may travel before it is collided again. A manifold of one or two points is about to tip or roll, and
// may be missing the point that will touch next, so it gets no more than the distance at which points are found.
#define FACE_BUDGET 0.05f                // m
#define EDGE_BUDGET SPECULATIVE_DISTANCE // m
#define BUDGET_SHARE 0.2f                // of the smaller inner radius, which also holds turning to about 10 degrees

/// m. A watched pair is collided again before its gap can be less than this. Against what is still, it is in time to
/// touch, so that a floor's contact is there before that of a seam in it.
#define WATCHED_GAP (0.5f * SPECULATIVE_DISTANCE)

typedef struct placed_shape {
    const shape *shape;
    const cairn_transform *transform;
    const vec3 *local_center;
} placed_shape;

typedef struct placed_pair {
    placed_shape a, b;
    frame b_in_a;
    pair_watch updated;
    bool is_planar;
} placed_pair;

FORCE_INLINE placed_shape place_shape(const world *w, uint32_t shape_index, uint32_t slot) {
    const shape *s = shape_at(w, shape_index);
    if (slot != STILL_SLOT) {
        const awake_pose *pose = &w->state.poses.data[slot];
        return (placed_shape){s, &pose->transform, &pose->local_center};
    }
    const body *b = body_at(w, s->body);
    return (placed_shape){s, &b->transform, &b->local_center};
}

/// Fills in all but `b_in_a`.
FORCE_INLINE void place_shapes(const world *w, const pair_watch *pair, placed_pair *placed) {
    placed->a = place_shape(w, pair->shapes[0], pair->slots[0]);
    placed->b = place_shape(w, pair->shapes[1], pair->slots[1]);
    placed->updated = *pair;
    placed->is_planar = is_planar(w);
    placed->updated.reach[0] = placed->a.shape->core_reach;
    placed->updated.reach[1] = placed->b.shape->core_reach;
}

/// A body that was woken in this step has none.
FORCE_INLINE float lookahead(const world *w, uint32_t slot) {
    return slot < w->scratch.lookaheads.count ? w->scratch.lookaheads.data[slot] : 0.0f;
}

/// m. The gap within which a pair has points in this step.
FORCE_INLINE float contact_margin(const world *w, const pair_watch *pair) {
    return SPECULATIVE_DISTANCE + (lookahead(w, pair->slots[0]) + lookahead(w, pair->slots[1]));
}

FORCE_INLINE float gap_budget(const pair_watch *pair, float gap) {
    return max_f(gap - (pair->slots[0] == STILL_SLOT ? SPECULATIVE_DISTANCE : WATCHED_GAP), 0.0f);
}

FORCE_INLINE float touch_budget(const placed_pair *placed, const manifold *found) {
    static const float by_count[MAX_MANIFOLD_POINTS] = {EDGE_BUDGET, EDGE_BUDGET, FACE_BUDGET, FACE_BUDGET};
    float by_size = BUDGET_SHARE * min_f(placed->a.shape->inner_radius, placed->b.shape->inner_radius);
    return min_f(min_f(by_count[found->point_count - 1], by_size), found->clearance);
}
