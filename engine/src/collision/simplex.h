// The point nearest the origin in the hull of up to four points, which may lie in a plane or on a line.
#pragma once

#include "geometry/double_vector.h"

typedef struct simplex {
    uint32_t count;
    dvec3 points[4];
    uint8_t vertices_a[4], vertices_b[4];
    double weights[4]; ///< of the point nearest the origin; they need not sum to 1
} simplex;

/// The point of part of a simplex that is nearest the origin.
typedef struct nearest {
    dvec3 point;
    double distance_squared;
    double weights[4]; ///< zero for the vertices that it does not need
} nearest;

FORCE_INLINE void offer_segment(const dvec3 *points, uint32_t i, uint32_t j, nearest *best) {
    dvec3 along = dvec3_sub(points[j], points[i]);
    double weight_i = dvec3_dot(points[j], along);
    double weight_j = -dvec3_dot(points[i], along);
    dvec3 point;
    if (weight_j <= 0.0) {
        point = points[i];
        weight_i = 1.0;
        weight_j = 0.0;
    } else if (weight_i <= 0.0) {
        point = points[j];
        weight_i = 0.0;
        weight_j = 1.0;
    } else {
        point = dvec3_add_scaled(points[i], along, weight_j / (weight_i + weight_j));
    }
    double distance_squared = dvec3_length_squared(point);
    if (distance_squared < best->distance_squared) {
        *best = (nearest){.point = point, .distance_squared = distance_squared};
        best->weights[i] = weight_i;
        best->weights[j] = weight_j;
    }
}

static inline void offer_triangle(const dvec3 *points, uint32_t i, uint32_t j, uint32_t k, nearest *best) {
    dvec3 to_j = dvec3_sub(points[j], points[i]);
    dvec3 to_k = dvec3_sub(points[k], points[i]);
    dvec3 normal = dvec3_cross(to_j, to_k);
    double total = dvec3_length_squared(normal);
    dvec3 across = dvec3_cross(normal, points[i]);
    double weight_j = -dvec3_dot(across, to_k);
    double weight_k = dvec3_dot(across, to_j);
    double weight_i = total - weight_j - weight_k;
    if (weight_i > 0.0 && weight_j > 0.0 && weight_k > 0.0) {
        dvec3 point = dvec3_scale(normal, dvec3_dot(normal, points[i]) / total);
        double distance_squared = dvec3_length_squared(point);
        if (distance_squared < best->distance_squared) {
            *best = (nearest){.point = point, .distance_squared = distance_squared};
            best->weights[i] = weight_i;
            best->weights[j] = weight_j;
            best->weights[k] = weight_k;
        }
        return;
    }
    if (weight_i <= 0.0) {
        offer_segment(points, j, k, best);
    }
    if (weight_j <= 0.0) {
        offer_segment(points, k, i, best);
    }
    if (weight_k <= 0.0) {
        offer_segment(points, i, j, best);
    }
}

static inline void offer_tetrahedron(const dvec3 *points, nearest *best) {
    dvec3 first_pair = dvec3_cross(points[0], points[1]);
    dvec3 last_pair = dvec3_cross(points[2], points[3]);
    double volumes[4] = {dvec3_dot(points[1], last_pair), -dvec3_dot(points[0], last_pair),
                         dvec3_dot(points[3], first_pair), -dvec3_dot(points[2], first_pair)};
    double total = volumes[0] + volumes[1] + volumes[2] + volumes[3];
    bool is_inside = true;
    for (uint32_t i = 0; i < 4; i++) {
        if (volumes[i] * total <= 0.0) {
            is_inside = false;
            offer_triangle(points, (i + 1) % 4, (i + 2) % 4, (i + 3) % 4, best);
        }
    }
    if (is_inside) {
        *best = (nearest){.weights = {fabs(volumes[0]), fabs(volumes[1]), fabs(volumes[2]), fabs(volumes[3])}};
    }
}

/// Finds the point nearest the origin, and drops the vertices that it does not need.
FORCE_INLINE dvec3 reduce_simplex(simplex *s) {
    if (s->count == 1) {
        s->weights[0] = 1.0;
        return s->points[0];
    }
    nearest best = {.distance_squared = DBL_MAX, .weights = {1.0}};
    if (s->count == 2) {
        offer_segment(s->points, 0, 1, &best);
    } else if (s->count == 3) {
        offer_triangle(s->points, 0, 1, 2, &best);
    } else {
        offer_tetrahedron(s->points, &best);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        s->points[kept] = s->points[i];
        s->vertices_a[kept] = s->vertices_a[i];
        s->vertices_b[kept] = s->vertices_b[i];
        s->weights[kept] = best.weights[i];
        kept += best.weights[i] > 0.0;
    }
    s->count = kept;
    return best.point;
}
