// Points on the surface of B - A, the set of all differences between the points of two cores.
//
// The cores overlap if it holds the origin, and the origin's distance from its surface is their separation.
#pragma once

#include "collision/separation.h"
#include "collision/simplex.h"

/// A first tetrahedron takes up to six probes. Only a deep overlap near the axis of a round shape takes every step.
enum {
    MAX_APPROACH_STEPS = 80,
    MAX_EXPANSION_STEPS = 168,
    MAX_DIFFERENCE_POINTS = 1 + MAX_APPROACH_STEPS + 6 + MAX_EXPANSION_STEPS,
};

static_assert(MAX_DIFFERENCE_POINTS <= UINT8_MAX, "a byte names a point");

typedef struct difference {
    const placed_convex *a, *b;
    double best_gap;   ///< the greatest along any direction tried, which is a lower bound on the separation
    dvec3 best_normal; ///< that direction
    uint32_t count;
    dvec3 points[MAX_DIFFERENCE_POINTS];
    dvec3 points_a[MAX_DIFFERENCE_POINTS];
} difference;

/// Adds the point at which the cores reach farthest towards each other along a unit normal from A to B.
static inline uint8_t probe_difference(difference *d, dvec3 normal) {
    dvec3 point_a = cn_support_point(d->a, normal);
    dvec3 point = dvec3_sub(cn_support_point(d->b, dvec3_negate(normal)), point_a);
    double gap = dvec3_dot(point, normal);
    if (gap > d->best_gap) {
        d->best_gap = gap;
        d->best_normal = normal;
    }
    d->points[d->count] = point;
    d->points_a[d->count] = point_a;
    return (uint8_t)d->count++;
}

/// A simplex names the difference's points by `vertices_a`.
static inline void extend_simplex(simplex *s, const difference *d, uint8_t point) {
    s->points[s->count] = d->points[point];
    s->vertices_a[s->count] = s->vertices_b[s->count] = point;
    s->count++;
}

/// The separation along the best normal, between the points of a reduced simplex that is nearest at `offset`.
static inline separation separation_at(const difference *d, const simplex *s, dvec3 offset, double distance) {
    dvec3 sum = {0};
    double total = 0.0;
    for (uint32_t i = 0; i < s->count; i++) {
        sum = dvec3_add_scaled(sum, d->points_a[s->vertices_a[i]], s->weights[i]);
        total += s->weights[i];
    }
    dvec3 point_a = dvec3_scale(sum, 1.0 / total);
    return (separation){distance, d->best_normal, point_a, dvec3_add(point_a, offset)};
}

/// In penetration.c. Measures an overlap, from a reduced simplex that holds the origin or all but does.
separation cn_penetration(difference *d, const simplex *start, separation_goal goal);
