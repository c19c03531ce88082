// Chooses the axis on which two polytopes touch, and makes the manifold.
//
// An axis is *borne out* when the points found on it are as deep as the gap along it. Then no nearby axis is better,
// and if the shapes are apart no axis at all is. So last step's axis is simply tried again, and most steps end there.
#include "collision/polytope_pair.h"

#include "collision/cache.h"
#include "collision/gjk.h"
#include "collision/segment.h"

enum { AXIS_FEATURE_BITS = 10, AXIS_FEATURE_MASK = (1 << AXIS_FEATURE_BITS) - 1 };

/// The feature of the one point between shapes that are closest at a corner.
enum { FEATURE_CORNER = 0 };

FORCE_INLINE void make_pair(const polytope *a, const polytope *b, const rigid_map *b_in_a, float margin,
                            polytope_pair *pair) {
    pair->shapes[SIDE_A] = a;
    pair->shapes[SIDE_B] = b;
    pair->from_other[SIDE_A] = *b_in_a;
    pair->from_other[SIDE_B] = map_inverse(b_in_a);
    pair->tolerance = contact_tolerance(min_f(a->inner_radius, b->inner_radius));
    pair->margin = margin;
}

static void touch_between(vec3 point_a, vec3 point_b, float separation, uint32_t feature, manifold *result) {
    result->point_count = 1;
    result->clearance = FLT_MAX;
    result->points[0] = (manifold_point){vec3_lerp(point_a, point_b, 0.5f), separation, feature};
}

static bool touch_on_face(const polytope_pair *pair, uint32_t side, const separating_axis *axis, manifold *result) {
    const polytope *other = pair->shapes[!side];
    vec3 normal = polytope_plane(pair->shapes[side], axis->features[side]).normal;
    vec3 reversed = mat3_apply(pair->from_other[!side].rotation, vec3_negate(normal));
    uint32_t incident = axis->incident_face;
    if (incident == NONE) {
        incident = facing_side(other, flattest_spoke(other, axis->features[!side], reversed), reversed);
    }
    result->normal = side == SIDE_A ? normal : reversed;
    float deepest = cn_clip_faces(pair, side, axis->features[side], incident, 1.0f, result);
    return deepest <= axis->separation + DEPTH_ALLOWANCE * pair->tolerance;
}

/// Where crossed edges are nearly a face contact, takes the points of those faces. One point alone would let the shapes
/// rock from one side of the face to the other.
static bool touch_on_faces_beside(const polytope_pair *pair, const separating_axis *axis, manifold *result) {
    vec3 outward[2] = {axis->normal, mat3_apply(pair->from_other[SIDE_B].rotation, vec3_negate(axis->normal))};
    uint32_t faces[2];
    float alignments[2];
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        faces[side] = facing_side(pair->shapes[side], axis->features[side], outward[side]);
        alignments[side] = vec3_dot(polytope_plane(pair->shapes[side], faces[side]).normal, outward[side]);
    }
    uint32_t side = alignments[SIDE_B] > alignments[SIDE_A] ? SIDE_B : SIDE_A;
    if (alignments[side] < NEARLY_ALIGNED) {
        return false;
    }
    float deepest = cn_clip_faces(pair, side, faces[side], faces[!side], alignments[side], result);
    return result->point_count > 0 && deepest <= axis->separation + DEPTH_ALLOWANCE * pair->tolerance;
}

/// Finds the closest points of an axis's two edges.
static void find_edge_points(const polytope_pair *pair, const separating_axis *axis, vec3 points[2]) {
    const polytope *a = pair->shapes[SIDE_A];
    const polytope *b = pair->shapes[SIDE_B];
    const rigid_map *b_in_a = &pair->from_other[SIDE_A];
    segment edge_a =
        segment_between(polytope_tail(a, axis->features[SIDE_A]), polytope_head(a, axis->features[SIDE_A]));
    segment edge_b = segment_between(map_apply(b_in_a, polytope_tail(b, axis->features[SIDE_B])),
                                     map_apply(b_in_a, polytope_head(b, axis->features[SIDE_B])));
    segment_fractions at = closest_fractions(edge_a, edge_b);
    points[SIDE_A] = segment_point(edge_a, at.a);
    points[SIDE_B] = segment_point(edge_b, at.b);
}

static bool touch_on_edges(const polytope_pair *pair, const separating_axis *axis, manifold *result) {
    result->normal = axis->normal;
    vec3 points[2];
    find_edge_points(pair, axis, points);
    vec3 miss = vec3_sub(points[SIDE_B], vec3_add_scaled(points[SIDE_A], axis->normal, axis->separation));
    float allowance = DEPTH_ALLOWANCE * pair->tolerance;
    bool do_cross = vec3_length_squared(miss) <= allowance * allowance;
    if (!do_cross || !touch_on_faces_beside(pair, axis, result)) {
        uint32_t feature = edge_feature(SIDE_A, axis->features[SIDE_A]) | edge_feature(SIDE_B, axis->features[SIDE_B]);
        touch_between(points[SIDE_A], points[SIDE_B], axis->separation, feature, result);
        result->point_count = do_cross || axis->separation < 0.0f;
    }
    return do_cross;
}

/// Makes the manifold on an axis that is within the margin, and returns whether that bears the axis out.
static bool touch_on_axis(const polytope_pair *pair, uint32_t kind, const separating_axis *axis, manifold *result) {
    result->distance = axis->separation;
    return kind == AXIS_EDGES ? touch_on_edges(pair, axis, result) : touch_on_face(pair, kind, axis, result);
}

static void remember_axis(uint32_t kind, const separating_axis *axis, collision_cache *cache) {
    uint32_t features = axis->features[SIDE_A] | axis->features[SIDE_B] << AXIS_FEATURE_BITS;
    cache->words[CACHE_AXIS] = features | (kind + 1) << 2 * AXIS_FEATURE_BITS;
}

/// Measures the cached axis afresh. Returns its kind, or NONE if the cache holds no axis of this pair.
static uint32_t recall_axis(const polytope_pair *pair, uint32_t word, separating_axis *axis) {
    uint32_t features[2] = {word & AXIS_FEATURE_MASK, word >> AXIS_FEATURE_BITS & AXIS_FEATURE_MASK};
    uint32_t kind = (word >> 2 * AXIS_FEATURE_BITS) - 1;
    if (kind < AXIS_EDGES && features[kind] < pair->shapes[kind]->face_count) {
        *axis = cn_face_axis(pair, kind, features[kind]);
        return kind;
    }
    if (kind == AXIS_EDGES && features[SIDE_A] < pair->shapes[SIDE_A]->half_edge_count &&
        features[SIDE_B] < pair->shapes[SIDE_B]->half_edge_count) {
        *axis = cn_edge_axis(pair, features[SIDE_A], features[SIDE_B]);
        return kind;
    }
    return NONE;
}

static core_gap measure_gap(const polytope_pair *pair, float near_enough, collision_cache *cache) {
    convex_core core_a = polytope_core(pair->shapes[SIDE_A]);
    convex_core core_b = polytope_core(pair->shapes[SIDE_B]);
    return cn_core_gap(&core_a, &core_b, &pair->from_other[SIDE_A], (gap_range){near_enough, pair->margin}, cache);
}

/// For shapes that are apart and closest at a corner or along parallel edges, where no axis points from one to the
/// other.
static void touch_at_corner(const polytope_pair *pair, collision_cache *cache, manifold *result) {
    core_gap gap = measure_gap(pair, 0.0f, cache);
    if (gap.distance > pair->margin) {
        set_apart(result, gap.distance);
    } else if (gap.distance > 0.0f) {
        result->normal = gap.normal;
        touch_between(gap.point_a, gap.point_b, gap.distance, FEATURE_CORNER, result);
    }
}

/// For an overlap that rounding has hidden from the clipping: the vertex that is deepest under the face.
static void touch_at_vertex(const polytope_pair *pair, uint32_t side, const separating_axis *axis, manifold *result) {
    uint32_t vertex = axis->features[!side];
    vec3 point = polytope_vertex(pair->shapes[!side], vertex);
    point = side == SIDE_A ? map_apply(&pair->from_other[SIDE_A], point) : point;
    vec3 on_face = vec3_add_scaled(point, result->normal, side == SIDE_A ? -axis->separation : axis->separation);
    touch_between(point, on_face, axis->separation, vertex_feature(!side, vertex), result);
}

void cn_touch_on_best_axis(const polytope_pair *pair, const axis_choice *choice, collision_cache *cache,
                           manifold *result) {
    float separation = best_separation(choice);
    uint32_t best = AXIS_FACE_A;
    uint32_t last_tried = NONE;
    for (uint32_t kind = AXIS_FACE_A; kind < AXIS_KIND_COUNT; kind++) {
        const separating_axis *axis = &choice->of_kind[kind];
        if (axis->separation >= separation - pair->tolerance) {
            if (touch_on_axis(pair, kind, axis, result)) {
                remember_axis(kind, axis, cache);
                return;
            }
            best = axis->separation == separation ? kind : best;
            last_tried = kind;
        }
    }

    if (best != last_tried) {
        touch_on_axis(pair, best, &choice->of_kind[best], result);
    }
    if (separation >= 0.0f && pair->margin > SPECULATIVE_DISTANCE) {
        touch_at_corner(pair, cache, result);
    } else if (separation < -pair->tolerance && result->point_count == 0) {
        touch_at_vertex(pair, best, &choice->of_kind[best], result);
    }
}

/// False if last step's axis no longer settles the matter.
static bool collide_on_cached_axis(const polytope_pair *pair, collision_cache *cache, manifold *result) {
    separating_axis axis;
    uint32_t kind = recall_axis(pair, cache->words[CACHE_AXIS], &axis);
    if (kind != NONE && axis.separation > pair->margin) {
        set_apart(result, axis.separation);
        cache->words[CACHE_AXIS] = 0;
        return true;
    }
    return kind != NONE && axis.separation > -TRUSTED_DEPTH * pair->tolerance &&
           touch_on_axis(pair, kind, &axis, result);
}

void cn_collide_polytopes(const polytope *a, const polytope *b, const rigid_map *b_in_a, float margin,
                          collision_cache *cache, manifold *result) {
    polytope_pair pair;
    make_pair(a, b, b_in_a, margin, &pair);
    if (collide_on_cached_axis(&pair, cache, result)) {
        return;
    }
    cache->words[CACHE_AXIS] = 0;
    // Shapes that are within the margin need only points near enough to the contact to prune the search.
    core_gap gap = measure_gap(&pair, min_f(margin, SPECULATIVE_DISTANCE), cache);
    if (gap.distance > margin) {
        set_apart(result, gap.distance);
        return;
    }
    vec3 probes[2] = {gap.point_b, map_apply(&pair.from_other[SIDE_B], gap.point_a)};
    axis_choice choice;
    cn_search_axes(&pair, probes, &choice);
    if (best_separation(&choice) > margin) {
        set_apart(result, best_separation(&choice));
        return;
    }
    cn_touch_on_best_axis(&pair, &choice, cache, result);
}
