// Clusters: any number of contact points that share a normal and a material, boiled down to one manifold.
//
// Points stream in, and memory is bounded: a set that fills is thinned, and a table that fills reports a cluster early.
#pragma once

#include "collision/composite.h"

/// The cosine of 5 degrees. Normals as close as this agree.
#define AGREEING_COSINE 0.996f

/// The sine of 0.8 degrees. One normal cannot stand for two that a shape rolls between, unless they are this close: it
/// would overshoot the bottom of a shallow valley, be pushed out, and gain energy each time.
#define SAME_SLOPE_SINE 0.014f

enum { POINT_SET_CAPACITY = 32, CLUSTER_CAPACITY = 12 };

static inline bool normals_agree(vec3 a, vec3 b) {
    return vec3_dot(a, b) >= AGREEING_COSINE;
}

/// The lengths by which the points of one convex part are judged.
typedef struct point_scale {
    float tolerance; ///< m, from contact_tolerance()
    float diameter;  ///< m, of the part
} point_scale;

typedef struct point_set {
    vec3 normal;
    point_scale scale;
    float deepest;   ///< the least separation
    float clearance; ///< as a manifold has, for points that were never added
    uint32_t count;
    manifold_point points[POINT_SET_CAPACITY];
} point_set;

static inline void start_point_set(point_set *set, vec3 normal, point_scale scale) {
    set->normal = normal;
    set->scale = scale;
    set->deepest = FLT_MAX;
    set->clearance = FLT_MAX;
    set->count = 0;
}

/// Makes room, keeping the points that a manifold would and the outline of the rest.
void cn_thin_point_set(point_set *set);

static inline void add_point(point_set *set, manifold_point point) {
    if (set->count == POINT_SET_CAPACITY) {
        cn_thin_point_set(set);
    }
    set->points[set->count++] = point;
    set->deepest = min_f(set->deepest, point.separation);
}

typedef struct cluster {
    point_set set;   ///< with the normal of its first member, which the others agree with
    vec3 normal_sum; ///< over its members, weighted by how near each is to touching
    part_id triangle;
} cluster;

typedef struct cluster_table {
    manifold_sink *sink; ///< gets manifolds in the frame of the points, with no part of B named
    void *context;
    vec3 rolling_axis; ///< of unit length, or zero for a shape that cannot roll
    uint32_t count;
    cluster clusters[CLUSTER_CAPACITY];
} cluster_table;

/// Adds the points found on one triangle, of which there is at least one.
void cn_add_to_clusters(cluster_table *table, part_id triangle, const point_set *found);

/// Reports the clusters that remain, in the order in which they began.
void cn_flush_clusters(cluster_table *table);
