// Spheres and capsules against any polytope.
//
// First comes the one closest point: by GJK, or by separating axes where the core itself is inside. A capsule that lies
// along a face or an edge then trades it for two.
#include "collision/gjk.h"
#include "collision/rounded.h"

static float surface_noise(segment core, float radius) {
    float magnitude = vec3_max_component(vec3_add(vec3_abs(core.start), vec3_abs(core.along)));
    return SURFACE_FRACTION * magnitude + contact_tolerance(radius);
}

/// Narrows `fractions` to the part of a core that lies over a face, as seen along `normal`.
static void clip_to_face(const polytope *a, uint32_t face, vec3 normal, const rounded *b, float fractions[2]) {
    float tolerance = contact_tolerance(min_f(a->inner_radius, b->radius));
    uint32_t edge = a->face_edges[face];
    do {
        vec3 tail = polytope_tail(a, edge);
        vec3 outward = vec3_cross(vec3_sub(polytope_head(a, edge), tail), normal);
        float at_start = vec3_dot(outward, vec3_sub(b->core.start, tail));
        float at_end = at_start + vec3_dot(outward, b->core.along);
        float overhang = max_f(at_start, at_end);
        if (overhang * fabsf(overhang) > tolerance * tolerance * vec3_length_squared(outward)) {
            if (min_f(at_start, at_end) > 0.0f) {
                fractions[1] = -1.0f;
            } else if (at_start > 0.0f) {
                fractions[0] = max_f(fractions[0], at_start / (at_start - at_end));
            } else {
                fractions[1] = min_f(fractions[1], at_start / (at_start - at_end));
            }
        }
        edge = a->half_edges[edge].next;
    } while (edge != a->face_edges[face]);
}

static bool lay_on_face(const polytope *a, uint32_t face, const rounded *b, float margin, manifold *result) {
    plane surface = polytope_plane(a, face);
    float alignment = vec3_dot(surface.normal, result->normal);
    if (alignment < NEARLY_ALIGNED) {
        return false;
    }
    float fractions[2] = {0.0f, 1.0f};
    clip_to_face(a, face, result->normal, b, fractions);
    float separations[2];
    for (uint32_t i = 0; i < 2; i++) {
        separations[i] = plane_distance(surface, segment_point(b->core, fractions[i])) / alignment - b->radius;
    }
    return cn_touch_twice(b, fractions, separations, margin, result);
}

/// Whether a capsule that has one contact is flat enough to the surface to have two.
static bool is_lying(const rounded *b, const manifold *result) {
    float rise = vec3_dot(b->core.along, result->normal);
    return result->point_count > 0 &&
           rise * rise < MAX_LYING_SINE * MAX_LYING_SINE * vec3_length_squared(b->core.along);
}

void cn_widen_lying_contact(const polytope *a, const rounded *b, float margin, manifold *result) {
    if (!is_lying(b, result)) {
        return;
    }
    uint32_t edge = flattest_spoke(a, polytope_support(a, result->normal), result->normal);
    if (!lay_on_face(a, facing_side(a, edge, result->normal), b, margin, result)) {
        rounded ridge = {segment_between(polytope_tail(a, edge), polytope_head(a, edge)), 0.0f};
        cn_widen_parallel_contact(&ridge, b, margin, result);
    }
}

/// The shortest way out of a polytope for a core that reaches inside.
typedef struct way_out {
    vec3 normal;
    float separation; ///< of the core
    float fraction;   ///< of its last point to leave
} way_out;

static way_out leave_by_face(const polytope *a, segment core) {
    wide3 start = wide3_splat(core.start);
    wide3 end = wide3_splat(segment_point(core, 1.0f));
    lane_search search = start_search(wide_min(block_distances(a->planes, start), block_distances(a->planes, end)));
    for (uint32_t i = 1; i < group_count(a->face_count, POLYTOPE_LANES); i++) {
        continue_search(&search, wide_min(block_distances(&a->planes[i], start), block_distances(&a->planes[i], end)));
    }
    plane surface = polytope_plane(a, finish_search(&search));
    float fraction = vec3_dot(surface.normal, core.along) < 0.0f ? 1.0f : 0.0f;
    return (way_out){surface.normal, plane_distance(surface, segment_point(core, fraction)), fraction};
}

static void try_leaving_by_edges(const polytope *a, segment core, way_out *best) {
    for (uint32_t edge = 0; edge < a->half_edge_count; edge += 2) {
        // An edge gives an axis if some blend of its faces' normals is square to the core.
        vec3 left = polytope_edge_normal(a, edge);
        vec3 right = polytope_edge_normal(a, twin_edge(edge));
        float left_rise = vec3_dot(left, core.along);
        float right_rise = vec3_dot(right, core.along);
        if (left_rise * right_rise >= 0.0f) {
            continue;
        }
        vec3 normal = vec3_normalize_or(vec3_lerp(left, right, left_rise / (left_rise - right_rise)), left);
        float separation = vec3_dot(normal, vec3_sub(core.start, polytope_tail(a, edge)));
        if (separation > best->separation) {
            segment ridge = segment_between(polytope_tail(a, edge), polytope_head(a, edge));
            *best = (way_out){normal, separation, closest_fractions(ridge, core).b};
        }
    }
}

void cn_collide_sunken(const polytope *a, const rounded *b, float margin, manifold *result) {
    way_out way = leave_by_face(a, b->core);
    if (!vec3_is_zero(b->core.along)) {
        try_leaving_by_edges(a, b->core, &way);
    }
    touch_once(b, way.fraction, way.normal, way.separation - b->radius, margin, result);
}

void cn_collide_polytope_and_rounded(const polytope *a, const rounded *b, float margin, collision_cache *cache,
                                     manifold *result) {
    vector_block block;
    convex_core core_a = polytope_core(a);
    convex_core core_b = segment_core(b->core.start, segment_point(b->core, 1.0f), &block);
    core_gap gap = cn_core_gap(&core_a, &core_b, &identity_map, (gap_range){0.0f, b->radius + margin}, cache);
    if (gap.distance > b->radius + margin) {
        set_apart(result, gap.distance - b->radius);
        return;
    }
    if (gap.distance > surface_noise(b->core, b->radius)) {
        // The point on A lies off the core, so a closest point at an end projects cleanly past that end.
        touch_once(b, closest_fraction(b->core, gap.point_a), gap.normal, gap.distance - b->radius, margin, result);
    } else {
        cn_collide_sunken(a, b, margin, result);
    }
    cn_widen_lying_contact(a, b, margin, result);
}
