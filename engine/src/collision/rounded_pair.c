// Spheres and capsules against each other.
#include "collision/rounded.h"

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

FORCE_INLINE void touch_at(const rounded *a, const rounded *b, segment_fractions at, float margin, manifold *result) {
    vec3 offset = vec3_sub(segment_point(b->core, at.b), segment_point(a->core, at.a));
    float distance = vec3_length(offset);
    float radii = a->radius + b->radius;
    float separation = distance - radii;
    if (separation > margin) {
        set_apart(result, separation);
        return;
    }
    float size_squared = radii * radii + vec3_length_squared(a->core.along) + vec3_length_squared(b->core.along);
    bool do_meet = distance * distance <= MEETING_FRACTION * MEETING_FRACTION * size_squared;
    vec3 normal = do_meet ? meeting_normal(a->core, b->core) : vec3_scale(offset, 1.0f / distance);
    touch_once(b, at.b, normal, separation, margin, result);
}

void cn_collide_sphere_and_rounded(const rounded *a, const rounded *b, float margin, manifold *result) {
    segment_fractions at = {closest_fraction(a->core, b->core.start), closest_fraction(b->core, a->core.start)};
    touch_at(a, b, at, margin, result);
    result->points[0].feature = FEATURE_CORE_START;
}

void cn_collide_capsules(const rounded *a, const rounded *b, float margin, manifold *result) {
    touch_at(a, b, closest_fractions(a->core, b->core), margin, result);
    if (result->point_count > 0) {
        cn_widen_parallel_contact(a, b, margin, result);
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
