// The angles of a rotation, one to a lane.
#pragma once

#include "math/wide_vector.h"

/// The angle of the point (x, y), where x is not negative.
FORCE_INLINE wide wide_half_plane_angle(wide y, wide x) {
    static const float terms[] = {-1.0f / 15, 1.0f / 13, -1.0f / 11, 1.0f / 9, -1.0f / 7, 1.0f / 5, -1.0f / 3, 1.0f};
    wide rise = wide_abs(y);
    wide smaller = wide_min(rise, x);
    wide larger = wide_max(wide_max(rise, x), wide_splat(FLT_MIN));

    // Measuring from the diagonal when that is nearer keeps the tangent under 0.42, where a Taylor series is short.
    wide_mask is_diagonal = wide_greater(smaller, wide_mul(larger, wide_splat(0.41421356f)));
    wide tangent = wide_div(wide_select(is_diagonal, wide_sub(smaller, larger), smaller),
                            wide_select(is_diagonal, wide_add(smaller, larger), larger));
    wide square = wide_mul(tangent, tangent);
    wide series = wide_splat(terms[0]);
    for (size_t i = 1; i < COUNT_OF(terms); i++) {
        series = wide_add_product(wide_splat(terms[i]), series, square);
    }
    wide angle = wide_add_product(wide_select(is_diagonal, wide_splat(0.25f * CAIRN_PI), wide_zero()), series, tangent);
    angle = wide_select(wide_greater(rise, x), wide_sub(wide_splat(0.5f * CAIRN_PI), angle), angle);
    return wide_select(wide_less(y, wide_zero()), wide_negate(angle), angle);
}

/// The same rotation, by at most half a turn.
FORCE_INLINE wide4 wide_quat_shortest(wide4 q) {
    wide sign = wide_select(wide_less(q.w, wide_zero()), wide_splat(-1.0f), wide_splat(1.0f));
    return wide4_from(wide3_scale(wide4_xyz(q), sign), wide_abs(q.w));
}

/// The axis times the angle.
FORCE_INLINE wide3 wide_rotation_vector(wide4 rotation) {
    wide4 q = wide_quat_shortest(rotation);
    wide sine = wide3_length(wide4_xyz(q));
    wide half_angle = wide_half_plane_angle(sine, q.w);
    return wide3_scale(wide4_xyz(q), wide_mul(wide_add(half_angle, half_angle), wide_inverse_or_zero(sine)));
}

/// A rotation as a twist about z, followed by a swing about an axis in the xy plane.
typedef struct swing_twist {
    wide swing;
    wide axis_x, axis_y;
    wide3 angles;   ///< the swing's x and y parts, and the twist
    wide3 rates[3]; ///< each one's rate of change is the dot product of this with the angular velocity
} swing_twist;

/// The rates grow without bound as the swing nears half a turn, and are held to about this.
#define STEEPEST_RATE 8.0f

FORCE_INLINE swing_twist wide_swing_twist(wide4 rotation) {
    const wide zero = wide_zero();
    const wide one = wide_splat(1.0f);
    const wide two = wide_splat(2.0f);
    wide4 q = wide_quat_shortest(rotation);
    wide half_sine = wide_sqrt(wide_add_product(wide_mul(q.x, q.x), q.y, q.y));
    wide half_cosine = wide_sqrt(wide_add_product(wide_mul(q.z, q.z), q.w, q.w));
    wide sine = wide_mul(two, wide_mul(half_sine, half_cosine));
    wide cosine = wide_sub_product(wide_mul(half_cosine, half_cosine), half_sine, half_sine);
    wide swing = wide_mul(two, wide_half_plane_angle(half_sine, half_cosine));

    // With no swing any axis will do, and with half a turn the twist is taken to be zero.
    wide_mask has_axis = wide_greater(sine, wide_splat(1e-12f));
    wide_mask is_flipped = wide_less(cosine, zero);
    wide inverse_sine = wide_div(one, wide_max(sine, wide_splat(1e-12f)));
    wide scale = wide_mul(two, inverse_sine);
    wide x = wide_select(has_axis, wide_mul(wide_sub_product(wide_mul(q.x, q.w), q.y, q.z), scale),
                         wide_select(is_flipped, q.x, one));
    wide y = wide_select(has_axis, wide_mul(wide_add_product(wide_mul(q.y, q.w), q.x, q.z), scale),
                         wide_select(is_flipped, q.y, zero));

    // Turning about the swing's axis changes its angle. Turning about `across` carries that axis round z.
    wide3 axis = {x, y, zero};
    wide stretch = wide_min(wide_max(wide_mul(swing, inverse_sine), one), wide_splat(STEEPEST_RATE));
    wide3 across = wide3_scale((wide3){wide_negate(wide_mul(cosine, y)), wide_mul(cosine, x), sine}, stretch);
    wide half_tangent = wide_div(half_sine, wide_max(half_cosine, wide_splat(1.0f / STEEPEST_RATE)));
    return (swing_twist){
        .swing = swing,
        .axis_x = x,
        .axis_y = y,
        .angles = {wide_mul(swing, x), wide_mul(swing, y), wide_mul(two, wide_half_plane_angle(q.z, q.w))},
        .rates = {wide3_add_scaled(wide3_scale(axis, x), across, wide_negate(y)),
                  wide3_add_scaled(wide3_scale(axis, y), across, x),
                  {wide_mul(half_tangent, y), wide_negate(wide_mul(half_tangent, x)), one}}};
}

/// How far a swing is outside an elliptical cone, along the ellipse's normal, which is also given.
FORCE_INLINE wide wide_cone_excess(const swing_twist *turn, wide angle_x, wide angle_y, wide3 *normal) {
    wide3 scaled = {wide_div(turn->axis_x, angle_x), wide_div(turn->axis_y, angle_y), wide_zero()};
    wide3 slope = {wide_div(scaled.x, angle_x), wide_div(scaled.y, angle_y), wide_zero()};
    *normal = wide3_scale(slope, wide_inverse_or_zero(wide3_length(slope)));
    wide beyond = wide_sub(turn->swing, wide_inverse_or_zero(wide3_length(scaled)));
    return wide_mul(beyond, wide_add_product(wide_mul(normal->x, turn->axis_x), normal->y, turn->axis_y));
}

/// The count of whole turns after an angle within half a turn has gone from `before` to `after` the short way.
FORCE_INLINE wide wide_count_turns(wide turns, wide before, wide after) {
    const wide one = wide_splat(1.0f);
    wide change = wide_sub(after, before);
    turns = wide_select(wide_less(change, wide_splat(-CAIRN_PI)), wide_add(turns, one), turns);
    return wide_select(wide_greater(change, wide_splat(CAIRN_PI)), wide_sub(turns, one), turns);
}

/// radians. An angle this near to its range is taken to be pressed against an end, and not to be a turn out.
#define RANGE_SLOP 0.1f

/// Corrects such a count for an angle that has jumped: it went the long way, if only that way ends in its range.
FORCE_INLINE wide wide_land_in_range(wide turns, wide before, wide after, wide lower, wide upper) {
    const wide turn = wide_splat(2.0f * CAIRN_PI);
    const wide slop = wide_splat(RANGE_SLOP);
    wide angle = wide_add_product(after, turns, turn);
    wide below = wide_sub(wide_sub(lower, slop), angle);
    wide above = wide_sub(angle, wide_add(upper, slop));
    wide shift = wide_select(wide_is_positive(below), wide_splat(1.0f), wide_splat(-1.0f));
    wide_mask is_outside = wide_is_positive(wide_max(below, above));
    wide_mask is_a_turn_out =
        mask_and(wide_less(wide_max(below, above), turn), wide_less(wide_min(below, above), wide_negate(turn)));
    wide jump = wide_abs(wide_sub(after, before));
    wide_mask has_jumped = wide_greater(wide_min(jump, wide_sub(turn, jump)), slop);
    return wide_select(mask_and(has_jumped, mask_and(is_outside, is_a_turn_out)), wide_add(turns, shift), turns);
}
