// Boxes against spheres and capsules, in closed form and a pair to a lane.
//
// Distances are measured along the box's axes. The points are then put under the core, in the frame of A's body.
#include "collision/rounded_group.h"

typedef struct box_and_core {
    wide3 axes[3], center; ///< of the box, in the frame of A's body
    wide3 half_extents;
    wide_rounded placed; ///< in the same frame
    wide_rounded local;  ///< from the box's centre, along its axes
} box_and_core;

FORCE_INLINE void gather_pair(const pair_group *group, uint32_t box_side, box_and_core *pair) {
    wide4 rotation = gather_values(group, box_side, offsetof(cairn_box, rotation));
    pair->center = wide4_xyz(gather_values(group, box_side, offsetof(cairn_box, center)));
    if (box_side == 1) {
        rotation = wide_quat_mul(group->b_in_a.q, rotation);
        pair->center = wide_frame_apply(&group->b_in_a, pair->center);
    }
    wide_quat_axes(rotation, pair->axes);
    pair->half_extents = wide4_xyz(gather_values(group, box_side, offsetof(cairn_box, half_extents)));
    cn_gather_rounded(group, !box_side, &pair->placed);
    pair->local = (wide_rounded){apply_rows(pair->axes, wide3_sub(pair->placed.start, pair->center)),
                                 apply_rows(pair->axes, pair->placed.along), pair->placed.radius};
}

FORCE_INLINE wide offset_from_slab(wide half_extent, wide value) {
    return wide_sub(value, wide_min(wide_max(value, wide_negate(half_extent)), half_extent));
}

/// From the nearest point of the box to a point of the core.
FORCE_INLINE wide3 offset_from_box(const box_and_core *pair, wide fraction) {
    wide3 point = core_point(&pair->local, fraction);
    return (wide3){offset_from_slab(pair->half_extents.x, point.x), offset_from_slab(pair->half_extents.y, point.y),
                   offset_from_slab(pair->half_extents.z, point.z)};
}

/// Where the core crosses the two planes of a slab.
FORCE_INLINE void cross_slab(wide half_extent, wide start, wide along, wide fractions[2]) {
    wide rate = wide_select(wide_is_positive(wide_abs(along)), along, wide_splat(1.0f));
    fractions[0] = clamp_fraction(wide_div(wide_sub(half_extent, start), rate));
    fractions[1] = clamp_fraction(wide_div(wide_sub(wide_negate(half_extent), start), rate));
}

/// Where the core comes closest to the box.
///
/// The slope of the squared distance along the core rises, and is linear between the places where the core crosses the
/// box's six planes. So its zero lies on the line between the last of those below zero and the first that is not.
static wide closest_fraction_to_box(const box_and_core *pair) {
    const wide_rounded *core = &pair->local;
    wide fractions[8];
    fractions[0] = wide_zero();
    fractions[1] = wide_splat(1.0f);
    cross_slab(pair->half_extents.x, core->start.x, core->along.x, &fractions[2]);
    cross_slab(pair->half_extents.y, core->start.y, core->along.y, &fractions[4]);
    cross_slab(pair->half_extents.z, core->start.z, core->along.z, &fractions[6]);

    wide below = fractions[0], slope_below = wide_splat(-FLT_MAX);
    wide above = fractions[1], slope_above = wide_splat(FLT_MAX);
    for (uint32_t i = 0; i < COUNT_OF(fractions); i++) {
        wide slope = wide3_dot(offset_from_box(pair, fractions[i]), core->along);
        wide_mask is_below = wide_less(slope, wide_zero());
        below = wide_select(is_below, wide_max(below, fractions[i]), below);
        slope_below = wide_select(is_below, wide_max(slope_below, slope), slope_below);
        above = wide_select(is_below, above, wide_min(above, fractions[i]));
        slope_above = wide_select(is_below, slope_above, wide_min(slope_above, slope));
    }
    // Where every slope has one sign, the bracket has no width and the other slope need only be finite.
    slope_above = wide_select(wide_less(slope_above, wide_splat(FLT_MAX)), slope_above, wide_zero());
    return wide_add_product(below, wide_sub(above, below), wide_div(slope_below, wide_sub(slope_below, slope_above)));
}

/// The lanes whose core is inside the box, or so near that the way between them is rounding noise.
FORCE_INLINE uint32_t sunken_lanes(const wide_rounded *core, wide distance) {
    wide magnitude = wide3_max_component(wide3_add(absolute(core->start), absolute(core->along)));
    wide noise = wide_add_product(wide_contact_tolerance(core->radius), wide_splat(SURFACE_FRACTION), magnitude);
    return mask_bits(wide_less_equal(distance, noise));
}

/// Narrows `fractions` to the part of a segment within a slab. An overhang within the tolerance stays.
static void clip_to_slab(wide half_extent, wide start, wide end, wide tolerance, wide fractions[2]) {
    for (uint32_t side = 0; side < 2; side++) {
        wide at_start = wide_sub(start, half_extent);
        wide at_end = wide_sub(end, half_extent);
        wide_mask does_cut = wide_greater(wide_max(at_start, at_end), tolerance);
        wall_crossing crossing = cross_wall(at_start, at_end);
        fractions[0] = wide_select(does_cut, wide_max(fractions[0], crossing.enter), fractions[0]);
        fractions[1] = wide_select(does_cut, wide_min(fractions[1], crossing.leave), fractions[1]);
        start = wide_negate(start);
        end = wide_negate(end);
    }
}

/// A component of the normal of the face that a direction is nearly square to.
FORCE_INLINE wide face_component(wide direction) {
    wide sign = wide_select(wide_is_positive(direction), wide_splat(1.0f), wide_splat(-1.0f));
    return wide_select(wide_less(wide_abs(direction), wide_splat(NEARLY_ALIGNED)), wide_zero(), sign);
}

/// Gives two points to those of `lanes` that lie along the face that their normal is nearly square to. Returns which
/// they were.
static uint32_t lay_on_faces(const pair_group *group, const box_and_core *pair, const wide3 *normal, uint32_t lanes,
                             manifold results[GROUP_LANES]) {
    wide3 face = {face_component(normal->x), face_component(normal->y), face_component(normal->z)};
    wide face_offset = wide3_dot(absolute(face), pair->half_extents);
    wide slant = wide_inverse_or_zero(wide3_dot(face, *normal));
    wide3 ends[2] = {pair->local.start, wide3_add(pair->local.start, pair->local.along)};
    wide heights[2];
    for (uint32_t i = 0; i < 2; i++) {
        heights[i] = wide_mul(wide_sub(wide3_dot(face, ends[i]), face_offset), slant);
        ends[i] = wide3_add_scaled(ends[i], *normal, wide_negate(heights[i]));
    }

    // The ends now lie in the face's plane, whose own slab is widened out of their way.
    wide3 half = wide3_add_scaled(pair->half_extents, absolute(face), face_offset);
    wide tolerance = wide_contact_tolerance(wide_min(wide3_min_component(pair->half_extents), pair->local.radius));
    wide fractions[2] = {wide_zero(), wide_splat(1.0f)};
    clip_to_slab(half.x, ends[0].x, ends[1].x, tolerance, fractions);
    clip_to_slab(half.y, ends[0].y, ends[1].y, tolerance, fractions);
    clip_to_slab(half.z, ends[0].z, ends[1].z, tolerance, fractions);
    wide separations[2];
    for (uint32_t i = 0; i < 2; i++) {
        fractions[i] = clamp_fraction(fractions[i]);
        wide height = wide_add_product(heights[0], fractions[i], wide_sub(heights[1], heights[0]));
        separations[i] = wide_sub(height, pair->local.radius);
    }

    lanes &= mask_bits(wide_less_equal(wide_max(separations[0], separations[1]), wide_load(group->margins)));
    uint32_t laid = 0;
    FOR_EACH_BIT (lane, lanes) {
        rounded capsule = rounded_in_lane(&pair->placed, lane);
        float at[2] = {lane_of(&fractions[0], lane), lane_of(&fractions[1], lane)};
        float gaps[2] = {lane_of(&separations[0], lane), lane_of(&separations[1], lane)};
        laid |= (uint32_t)cn_touch_twice(&capsule, at, gaps, group->margins[lane], &results[lane]) << lane;
    }
    return laid;
}

/// Widens the contacts of those of `lanes` that lie on a face. Returns the lanes that may lie along an edge instead.
FORCE_INLINE uint32_t lay_capsules(const pair_group *group, const box_and_core *pair, const wide3 *normal,
                                   uint32_t lanes, manifold results[GROUP_LANES]) {
    wide3 along = pair->local.along;
    wide length_squared = wide3_dot(along, along);
    wide rise = wide3_dot(along, *normal);
    wide most_rise_squared = wide_mul(wide_splat(MAX_LYING_SINE * MAX_LYING_SINE), length_squared);
    lanes &= mask_bits(wide_less(wide_mul(rise, rise), most_rise_squared));

    wide alignment = wide3_max_component(absolute(*normal));
    uint32_t facing = lanes & mask_bits(wide_less_equal(wide_splat(NEARLY_ALIGNED), alignment));
    if (facing != 0) {
        lanes &= ~lay_on_faces(group, pair, normal, facing, results);
    }
    wide least_run_squared = wide_mul(wide_splat(NEARLY_ALIGNED * NEARLY_ALIGNED), length_squared);
    wide_mask is_parallel = wide_greater(wide3_max_component(wide3_mul(along, along)), least_run_squared);
    return lanes & mask_bits(mask_and(is_parallel, wide_less(alignment, wide_splat(1.0f))));
}

/// Leaves the rare cases to the routines for any polytope.
static void finish_as_polytope(const box_and_core *pair, uint32_t lane, bool is_sunken, float margin,
                               manifold *result) {
    oriented_box box = {
        {vector_in_lane(&pair->axes[0], lane), vector_in_lane(&pair->axes[1], lane),
         vector_in_lane(&pair->axes[2], lane)},
        vector_in_lane(&pair->center, lane),
        vector_in_lane(&pair->half_extents, lane),
    };
    box_blocks room;
    polytope shape = cn_box_polytope(&box, &room);
    rounded core = rounded_in_lane(&pair->placed, lane);
    if (is_sunken) {
        cn_collide_sunken(&shape, &core, margin, result);
    }
    cn_widen_lying_contact(&shape, &core, margin, result);
}

void cn_collide_box_and_rounded_group(const pair_group *group, manifold results[GROUP_LANES]) {
    uint32_t box_side = group->types[1] == CAIRN_SHAPE_BOX;
    bool is_capsule = group->types[!box_side] == CAIRN_SHAPE_CAPSULE;
    box_and_core pair;
    gather_pair(group, box_side, &pair);
    wide fraction = is_capsule ? closest_fraction_to_box(&pair) : wide_zero();
    wide3 offset = offset_from_box(&pair, fraction);
    wide distance = wide3_length(offset);
    wide divisor = wide_max(distance, wide_splat(FLT_MIN));
    wide3 normal = {wide_div(offset.x, divisor), wide_div(offset.y, divisor), wide_div(offset.z, divisor)};
    wide_approach nearest = {wide3_combine(pair.axes, normal), wide_sub(distance, pair.local.radius), fraction};
    uint32_t touching = cn_touch_group_once(group, &pair.placed, &nearest, results);
    if (touching == 0) {
        return;
    }

    uint32_t sunken = touching & sunken_lanes(&pair.local, distance);
    uint32_t on_edges = is_capsule ? lay_capsules(group, &pair, &normal, touching & ~sunken, results) : 0;
    FOR_EACH_BIT (lane, sunken | on_edges) {
        finish_as_polytope(&pair, lane, sunken >> lane & 1, group->margins[lane], &results[lane]);
    }
    for (uint32_t lane = 0; box_side == 1 && lane < GROUP_LANES; lane++) {
        results[lane].normal = vec3_negate(results[lane].normal);
    }
}
