// Spheres and capsules against each other.
#include "collision/rounded_group.h"

/// Cores closer than this fraction of the lengths involved meet, and the way between them is rounding noise.
#define MEETING_FRACTION 1e-6f

/// A normal for cores that meet: square to both, where they have a direction.
static vec3 meeting_normal(segment a, segment b) {
    vec3 along_a = vec3_normalize_or(a.along, VEC3_ZERO);
    vec3 along_b = vec3_normalize_or(b.along, VEC3_ZERO);
    vec3 across = vec3_cross(along_a, along_b);
    if (vec3_length_squared(across) > MEETING_FRACTION) {
        return vec3_normalize_or(across, VEC3_ZERO);
    }
    vec3 along = vec3_is_zero(along_a) ? along_b : along_a;
    return vec3_is_zero(along) ? (vec3){0.0f, 1.0f, 0.0f} : vec3_perpendicular(along);
}

void cn_gather_rounded(const pair_group *group, uint32_t side, wide_rounded *result) {
    wide4 first = gather_values(group, side, 0);
    wide_rounded shape = {wide4_xyz(first), wide3_splat(VEC3_ZERO), first.w};
    if (group->types[side] == CAIRN_SHAPE_CAPSULE) {
        wide4 second = gather_values(group, side, offsetof(cairn_capsule, center2));
        shape.along = wide3_sub(wide4_xyz(second), shape.start);
        shape.along = side == 0 ? shape.along : wide_quat_rotate(group->b_in_a.q, shape.along);
        shape.radius = second.w;
    }
    shape.start = side == 0 ? shape.start : wide_frame_apply(&group->b_in_a, shape.start);
    *result = shape;
}

uint32_t cn_touch_group_once(const pair_group *group, const wide_rounded *b, const wide_approach *nearest,
                             manifold results[GROUP_LANES]) {
    uint32_t touching = mask_bits(wide_less_equal(nearest->separation, wide_load(group->margins))) & group->used_lanes;
    for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
        results[lane].point_count = touching >> lane & 1;
        results[lane].distance = lane_of(&nearest->separation, lane);
    }
    if (touching == 0) {
        return 0;
    }
    wide depth = wide_add_product(b->radius, wide_splat(0.5f), nearest->separation);
    wide3 points = wide3_add_scaled(core_point(b, nearest->fraction), nearest->normal, wide_negate(depth));
    uint32_t past_start = mask_bits(wide_is_positive(nearest->fraction));
    uint32_t in_middle = past_start & mask_bits(wide_less(nearest->fraction, wide_splat(1.0f)));
    static_assert(FEATURE_CORE_START == 0 && FEATURE_CORE_END == 1 && FEATURE_CORE_MIDDLE == 2, "they are counted");
    for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
        uint32_t feature = (past_start >> lane & 1) + (in_middle >> lane & 1);
        results[lane].normal = vector_in_lane(&nearest->normal, lane);
        results[lane].clearance = FLT_MAX;
        results[lane].points[0] = (manifold_point){vector_in_lane(&points, lane), results[lane].distance, feature};
    }
    return touching;
}

FORCE_INLINE wide fractions_nearest(const wide_rounded *shape, wide3 point) {
    return closest_fraction_lanes(shape->along, wide3_sub(point, shape->start));
}

/// The point of A's core from which to look for the nearest of B's, as in closest_fractions().
FORCE_INLINE wide3 nearest_to_line(const wide_rounded *a, const wide_rounded *b) {
    wide3 across = wide3_cross(a->along, b->along);
    wide numerator = wide3_dot(wide3_cross(wide3_sub(b->start, a->start), b->along), across);
    return core_point(a, clamp_fraction(wide_div(numerator, wide_max(wide3_dot(across, across), wide_splat(FLT_MIN)))));
}

FORCE_INLINE uint32_t meeting_lanes(const wide_rounded *a, const wide_rounded *b, wide distance) {
    wide radii = wide_add(a->radius, b->radius);
    wide size_squared = wide_add(wide_mul(radii, radii), wide3_dot(a->along, a->along));
    size_squared = wide_add(size_squared, wide3_dot(b->along, b->along));
    wide limit = wide_mul(wide_splat(MEETING_FRACTION * MEETING_FRACTION), size_squared);
    return mask_bits(wide_less_equal(wide_mul(distance, distance), limit));
}

FORCE_INLINE uint32_t parallel_lanes(const wide_rounded *a, const wide_rounded *b) {
    wide alignment = wide3_dot(a->along, b->along);
    wide lengths_squared = wide_mul(wide3_dot(a->along, a->along), wide3_dot(b->along, b->along));
    wide limit = wide_mul(wide_splat(NEARLY_ALIGNED * NEARLY_ALIGNED), lengths_squared);
    return mask_bits(wide_greater(wide_mul(alignment, alignment), limit));
}

void cn_collide_rounded_group(const pair_group *group, manifold results[GROUP_LANES]) {
    wide_rounded a, b;
    cn_gather_rounded(group, 0, &a);
    cn_gather_rounded(group, 1, &b);
    bool are_capsules = group->types[0] == CAIRN_SHAPE_CAPSULE && group->types[1] == CAIRN_SHAPE_CAPSULE;
    wide fraction = fractions_nearest(&b, are_capsules ? nearest_to_line(&a, &b) : a.start);
    wide3 on_b = core_point(&b, fraction);
    wide3 offset = wide3_sub(on_b, core_point(&a, fractions_nearest(&a, on_b)));
    wide distance = wide3_length(offset);
    wide_approach nearest = {wide3_scale(offset, wide_inverse_or_zero(distance)),
                             wide_sub(distance, wide_add(a.radius, b.radius)), fraction};
    uint32_t touching = cn_touch_group_once(group, &b, &nearest, results);
    if (touching == 0) {
        return;
    }

    uint32_t meeting = meeting_lanes(&a, &b, distance);
    FOR_EACH_BIT (lane, touching & (meeting | parallel_lanes(&a, &b))) {
        rounded one_a = rounded_in_lane(&a, lane);
        rounded one_b = rounded_in_lane(&b, lane);
        if (meeting >> lane & 1) {
            touch_once(&one_b, lane_of(&nearest.fraction, lane), meeting_normal(one_a.core, one_b.core),
                       results[lane].distance, group->margins[lane], &results[lane]);
        }
        cn_widen_parallel_contact(&one_a, &one_b, group->margins[lane], &results[lane]);
    }
    if (!are_capsules) {
        for (uint32_t lane = 0; lane < GROUP_LANES; lane++) {
            results[lane].points[0].feature = FEATURE_CORE_START; // a sphere's one point is always the same one
        }
    }
}

void cn_widen_parallel_contact(const rounded *a, const rounded *b, float margin, manifold *result) {
    float alignment = vec3_dot(a->core.along, b->core.along);
    float lengths_squared = vec3_length_squared(a->core.along) * vec3_length_squared(b->core.along);
    if (alignment * alignment <= NEARLY_ALIGNED * NEARLY_ALIGNED * lengths_squared + FLT_MIN) {
        return;
    }

    // The part of B's core that lies between the ends of A's.
    float at_start = vec3_dot(vec3_sub(a->core.start, b->core.start), a->core.along) / alignment;
    float at_end = at_start + vec3_length_squared(a->core.along) / alignment;
    float fractions[2] = {clamp_f(min_f(at_start, at_end), 0.0f, 1.0f), clamp_f(max_f(at_start, at_end), 0.0f, 1.0f)};
    float separations[2];
    for (uint32_t i = 0; i < 2; i++) {
        vec3 on_b = segment_point(b->core, fractions[i]);
        vec3 on_a = segment_point(a->core, closest_fraction(a->core, on_b));
        float distance = vec3_length(vec3_sub(on_b, on_a));
        if (vec3_dot(vec3_sub(on_b, on_a), result->normal) < NEARLY_ALIGNED * distance) {
            return; // the cores cross, and this end overhangs to one side
        }
        separations[i] = distance - (a->radius + b->radius);
    }
    cn_touch_twice(b, fractions, separations, margin, result);
}

bool cn_touch_twice(const rounded *b, const float fractions[2], const float separations[2], float margin,
                    manifold *result) {
    float tolerance = contact_tolerance(b->radius);
    float span = fractions[1] - fractions[0];
    if (span * fabsf(span) * vec3_length_squared(b->core.along) <= tolerance * tolerance ||
        max_f(separations[0], separations[1]) > margin ||
        fabsf(min_f(separations[0], separations[1]) - result->points[0].separation) > tolerance) {
        return false;
    }
    result->point_count = 2;
    result->points[0] = point_under(b, fractions[0], result->normal, separations[0], FEATURE_CORE_START);
    result->points[1] = point_under(b, fractions[1], result->normal, separations[1], FEATURE_CORE_END);
    return true;
}
