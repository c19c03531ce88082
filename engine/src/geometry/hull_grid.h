// Exact orientation tests, on points that are snapped to a grid of 2^30 cells a side.
//
// The grid is far finer than a float of the hull's size, so snapping loses nothing that matters, and no decision that
// shapes the hull is ever rounded.
#pragma once

#include "geometry/double_vector.h"

enum { GRID_BITS = 30 };

/// No two points of a hull differ by more than 2^GRID_BITS on any axis.
typedef struct grid_point {
    int32_t x, y, z;
} grid_point;

/// The plane of a triangle. Its normal, as long as twice the area, is high * 2^GRID_BITS + low.
typedef struct grid_plane {
    grid_point origin;
    int64_t high[3], low[3];
    dvec3 normal; ///< rounded
    double normal_length;
} grid_plane;

static inline dvec3 grid_vector(grid_point p) {
    return (dvec3){p.x, p.y, p.z};
}

/// The plane through three points, facing the side from which they run anticlockwise.
static inline grid_plane grid_plane_through(grid_point a, grid_point b, grid_point c) {
    const int64_t unit = INT64_C(1) << GRID_BITS;
    int64_t u[3] = {b.x - a.x, b.y - a.y, b.z - a.z};
    int64_t v[3] = {c.x - a.x, c.y - a.y, c.z - a.z};
    int64_t normal[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};

    grid_plane result = {.origin = a, .normal = {(double)normal[0], (double)normal[1], (double)normal[2]}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        result.high[axis] = normal[axis] / unit;
        result.low[axis] = normal[axis] % unit;
    }
    result.normal_length = dvec3_length(result.normal);
    return result;
}

/// Six times the volume between the plane's triangle and a point: positive above it. The sign is exact.
static inline double grid_volume(const grid_plane *triangle, grid_point point) {
    const int64_t unit = INT64_C(1) << GRID_BITS;
    int64_t x = point.x - triangle->origin.x;
    int64_t y = point.y - triangle->origin.y;
    int64_t z = point.z - triangle->origin.z;
    int64_t high = triangle->high[0] * x + triangle->high[1] * y + triangle->high[2] * z;
    int64_t low = triangle->low[0] * x + triangle->low[1] * y + triangle->low[2] * z;
    int64_t carry = low / unit;
    return (double)(high + carry) * (double)unit + (double)(low - carry * unit);
}
