// What the routines that work on four pairs, or on four points of one pair, have in common.
#pragma once

#include "collision/segment.h"
#include "collision/tolerances.h"
#include "geometry/polytope.h"

/// Four floats from any address.
FORCE_INLINE wide load_floats(const void *source) {
    wide row;
    memcpy(&row, source, sizeof row);
    return row;
}

/// Four floats from each of four addresses, with an address to a lane.
FORCE_INLINE wide4 gather_floats(const void *a, const void *b, const void *c, const void *d) {
    return wide_transpose((wide4){load_floats(a), load_floats(b), load_floats(c), load_floats(d)});
}

FORCE_INLINE wide3 lanes_of_vectors(vec3 a, vec3 b, vec3 c, vec3 d) {
    return (wide3){lanes_of((vec3){a.x, b.x, c.x}, d.x), lanes_of((vec3){a.y, b.y, c.y}, d.y),
                   lanes_of((vec3){a.z, b.z, c.z}, d.z)};
}

FORCE_INLINE float lane_of(const wide *values, uint32_t lane) {
    float value;
    memcpy(&value, (const char *)values + lane * sizeof value, sizeof value);
    return value;
}

FORCE_INLINE vec3 vector_in_lane(const wide3 *v, uint32_t lane) {
    return (vec3){lane_of(&v->x, lane), lane_of(&v->y, lane), lane_of(&v->z, lane)};
}

FORCE_INLINE wide least_in_all(wide values) {
    return wide_negate(greatest_in_all(wide_negate(values)));
}

FORCE_INLINE wide3 absolute(wide3 v) {
    return (wide3){wide_abs(v.x), wide_abs(v.y), wide_abs(v.z)};
}

/// To coordinates along three axes.
FORCE_INLINE wide3 apply_rows(const wide3 axes[3], wide3 v) {
    return (wide3){wide3_dot(axes[0], v), wide3_dot(axes[1], v), wide3_dot(axes[2], v)};
}

FORCE_INLINE wide wide_contact_tolerance(wide inner_radius) {
    return wide_min(wide_mul(wide_splat(RELATIVE_TOLERANCE), inner_radius), wide_splat(MAX_TOLERANCE));
}

FORCE_INLINE wide clamp_fraction(wide fraction) {
    return wide_min(wide_max(fraction, wide_zero()), wide_splat(1.0f));
}

/// As closest_fraction(), for a point at `offset` from a segment's start.
FORCE_INLINE wide closest_fraction_lanes(wide3 along, wide3 offset) {
    wide length_squared = wide_max(wide3_dot(along, along), wide_splat(POINT_LENGTH_SQUARED));
    return clamp_fraction(wide_div(wide3_dot(offset, along), length_squared));
}

/// Where segments cross a wall, from how far beyond it their ends are. A segment that is wholly beyond it enters after
/// its end, or leaves before its start.
typedef struct wall_crossing {
    wide enter; ///< -1 if it starts inside
    wide leave; ///< 2 if it ends inside
} wall_crossing;

FORCE_INLINE wall_crossing cross_wall(wide at_start, wide at_end) {
    wide fraction = wide_div(at_start, wide_max(wide_abs(wide_sub(at_start, at_end)), wide_splat(FLT_MIN)));
    return (wall_crossing){wide_select(wide_is_positive(at_start), fraction, wide_splat(-1.0f)),
                           wide_select(wide_is_positive(at_end), wide_negate(fraction), wide_splat(2.0f))};
}
