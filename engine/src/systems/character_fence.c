// Seidel's method: if the best point so far breaks the next plane, the new best lies on that plane. So the search goes
// from space to a plane, to a line, to a point, and never iterates.
#include "systems/character_fence.h"

/// m, by which a point may be beyond a plane.
#define FENCE_TOLERANCE (0.25f * CHARACTER_TOLERANCE)

/// The sine of the angle below which directions are parallel.
#define PARALLEL_SINE 1e-3f

bool cn_extend_fence(fence *f, part_label label, plane limit) {
    uint32_t place = 0;
    while (place < f->count && memcmp(&f->labels[place], &label, sizeof label) != 0) {
        place++;
    }
    if (place == FENCE_CAPACITY) {
        return false;
    }
    f->count = max_u32(f->count, place + 1);
    f->planes[place] = limit;
    f->labels[place] = label;
    return true;
}

/// Moves a point along `direction` until it keeps to a plane. False if that runs along the plane.
static bool move_onto(plane limit, vec3 direction, vec3 *point) {
    float rate = vec3_dot(limit.normal, direction);
    if (rate < PARALLEL_SINE * PARALLEL_SINE) {
        return false;
    }
    *point = vec3_add_scaled(*point, direction, (limit.offset - vec3_dot(limit.normal, *point)) / rate);
    return true;
}

static bool breaks(plane limit, vec3 point) {
    return vec3_dot(limit.normal, point) < limit.offset - FENCE_TOLERANCE;
}

static bool solve_on_line(const plane *planes, uint32_t count, vec3 along, vec3 *point) {
    for (uint32_t i = 0; i < count; i++) {
        if (breaks(planes[i], *point) &&
            !move_onto(planes[i], vec3_scale(along, vec3_dot(along, planes[i].normal)), point)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (breaks(planes[i], *point)) {
            return false;
        }
    }
    return true;
}

static bool solve_on_plane(const plane *planes, uint32_t count, plane within, vec3 goal, vec3 *point) {
    move_onto(within, within.normal, &goal);
    *point = goal;
    for (uint32_t i = 0; i < count; i++) {
        if (breaks(planes[i], *point)) {
            vec3 along = vec3_cross(within.normal, planes[i].normal);
            *point = goal;
            if (!move_onto(planes[i], vec3_cross(along, within.normal), point) ||
                !solve_on_line(planes, i, vec3_normalize_or(along, VEC3_ZERO), point)) {
                return false;
            }
        }
    }
    return true;
}

bool cn_solve_fence(const fence *f, vec3 goal, vec3 *nearest) {
    *nearest = goal;
    for (uint32_t i = 0; i < f->count; i++) {
        if (breaks(f->planes[i], *nearest) && !solve_on_plane(f->planes, i, f->planes[i], goal, nearest)) {
            return false;
        }
    }
    return true;
}
