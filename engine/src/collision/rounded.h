// Contacts of spheres and capsules, which are points and segments with a radius.
//
// Both shapes are given in one frame, which is also the manifold's. The normal points from the first to the second.
#pragma once

#include "collision/pair_group.h"
#include "collision/segment.h"
#include "geometry/box.h"

/// A core within this fraction of its coordinates from the surface, or within the tolerance, gives no trustworthy
/// direction.
#define SURFACE_FRACTION 2e-6f

/// The sine of the steepest angle to a surface at which a capsule may touch it twice.
#define MAX_LYING_SINE 0.25f

/// A capsule, or with no length a sphere.
typedef struct rounded {
    segment core;
    float radius;
} rounded;

/// The features of a capsule's points, by where they are on its core.
enum { FEATURE_CORE_START, FEATURE_CORE_END, FEATURE_CORE_MIDDLE };

// In rounded_pair.c.
void cn_collide_rounded_group(const pair_group *group, manifold results[GROUP_LANES]);

/// Given the one closest point of two capsules in `result`, replaces it with two if they lie side by side.
void cn_widen_parallel_contact(const rounded *a, const rounded *b, float margin, manifold *result);

// In box_rounded.c. The box may be on either side.
void cn_collide_box_and_rounded_group(const pair_group *group, manifold results[GROUP_LANES]);

// In rounded_polytope.c.
void cn_collide_polytope_and_rounded(const polytope *a, const rounded *b, float margin, collision_cache *cache,
                                     manifold *result);

/// Finds the one contact of a core that reaches inside a polytope.
void cn_collide_sunken(const polytope *a, const rounded *b, float margin, manifold *result);

/// Given that one contact, or the closest point, replaces it with two if the core lies along a face or an edge.
void cn_widen_lying_contact(const polytope *a, const rounded *b, float margin, manifold *result);

static inline uint32_t core_feature(float fraction) {
    return fraction <= 0.0f ? FEATURE_CORE_START : fraction >= 1.0f ? FEATURE_CORE_END : FEATURE_CORE_MIDDLE;
}

/// The contact under a point of B's core.
FORCE_INLINE manifold_point point_under(const rounded *b, float fraction, vec3 normal, float separation,
                                        uint32_t feature) {
    vec3 point = vec3_add_scaled(segment_point(b->core, fraction), normal, -(b->radius + 0.5f * separation));
    return (manifold_point){point, separation, feature};
}

/// Makes a manifold of the one contact under a point of B's core, or of none if that is past the margin.
FORCE_INLINE void touch_once(const rounded *b, float fraction, vec3 normal, float separation, float margin,
                             manifold *result) {
    result->normal = normal;
    result->distance = separation;
    result->point_count = separation <= margin;
    result->points[0] = point_under(b, fraction, normal, separation, core_feature(fraction));
}

/// Replaces a manifold's one point with those under two points of B's core, if they are apart and within the margin,
/// and the deeper is as deep as the one was. Returns whether it did.
bool cn_touch_twice(const rounded *b, const float fractions[2], const float separations[2], float margin,
                    manifold *result);
