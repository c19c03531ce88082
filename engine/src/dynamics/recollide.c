#include "dynamics/recollide.h"

#include "dynamics/contact.h"

// How far a pair may travel before it is collided again. A manifold of one or two points is about to tip or roll, and
// may be missing the point that will touch next, so it gets no more than the distance at which points are found.
#define FACE_BUDGET 0.05f                // m
#define EDGE_BUDGET SPECULATIVE_DISTANCE // m
#define BUDGET_SHARE 0.2f                // of the smaller inner radius, which also holds turning to about 10 degrees

/// m. A watched pair is collided again before its gap can be less than this.
#define WATCHED_GAP (0.5f * SPECULATIVE_DISTANCE)

/// The cosine of the most that a normal can turn while its impulses remain a good guess.
#define WARM_START_ALIGNMENT 0.9f

typedef struct placed_shape {
    const shape *shape;
    const cairn_transform *transform;
    vec3 local_center;
} placed_shape;

static placed_shape place_shape(const world *w, uint32_t shape_index, uint32_t slot) {
    const shape *s = shape_at(w, shape_index);
    if (slot != STILL_SLOT) {
        const awake_pose *pose = &w->state.poses.data[slot];
        return (placed_shape){s, &pose->transform, pose->local_center};
    }
    const body *b = body_at(w, s->body);
    return (placed_shape){s, &b->transform, b->local_center};
}

static void store_vec3(float values[3], vec3 v) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

/// How much of the load each point can be expected to carry. The shares add up to 1.
static void share_load(const manifold *found, float shares[MAX_MANIFOLD_POINTS]) {
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < found->point_count; i++) {
        nearest = min_f(nearest, max_f(found->points[i].separation, 0.0f));
    }
    float total = 0.0f;
    for (uint32_t i = 0; i < found->point_count; i++) {
        shares[i] = clamp_f(2.0f - (found->points[i].separation - nearest) * (1.0f / LINEAR_SLOP), 0.01f, 1.0f);
        total += shares[i];
    }
    for (uint32_t i = 0; i < found->point_count; i++) {
        shares[i] /= total;
    }
}

static void lay_out_points(const manifold *found, const float *shares, const placed_shape *a, vec3 center_b,
                           manifold_record *result) {
    vec3 center = found->points[0].point;
    for (uint32_t i = 1; i < found->point_count; i++) {
        center = vec3_add_scaled(center, vec3_sub(found->points[i].point, found->points[0].point), shares[i]);
    }
    vec3 tangent = vec3_perpendicular(found->normal);
    vec3 bitangent = vec3_cross(found->normal, tangent);
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        result->separations[i] = UNUSED_SEPARATION;
    }
    for (uint32_t i = 0; i < found->point_count; i++) {
        vec3 offset = vec3_sub(found->points[i].point, center);
        result->arms[i][0] = vec3_dot(offset, bitangent);
        result->arms[i][1] = -vec3_dot(offset, tangent);
        result->separations[i] = found->points[i].separation;
        result->features[i] = found->points[i].feature;
    }
    result->point_count = (float)found->point_count;

    mat3 to_world = mat3_from_quat(a->transform->q);
    store_vec3(result->normal, mat3_apply(to_world, found->normal));
    store_vec3(result->tangent, mat3_apply(to_world, tangent));
    store_vec3(result->anchors[0], mat3_apply(to_world, vec3_sub(center, a->local_center)));
    store_vec3(result->anchors[1], mat3_apply(to_world, vec3_sub(center, center_b)));
}

/// A point keeps the impulse of the old point with its feature. The load of points that have gone passes to the new.
static void carry_normal_impulses(const manifold_record *previous, const float *shares, manifold_record *result) {
    uint32_t old_count = (uint32_t)previous->point_count;
    uint32_t new_count = (uint32_t)result->point_count;
    uint32_t matched_new = 0;
    float orphaned_impulse = 0.0f;
    for (uint32_t old = 0; old < old_count; old++) {
        uint32_t i = 0;
        while (i < new_count && result->features[i] != previous->features[old]) {
            i++;
        }
        if (i < new_count) {
            result->impulses[i] = previous->impulses[old];
            matched_new |= 1u << i;
        } else {
            orphaned_impulse += previous->impulses[old];
        }
    }

    float unmatched_share = 0.0f;
    for (uint32_t i = 0; i < new_count; i++) {
        unmatched_share += matched_new >> i & 1 ? 0.0f : shares[i];
    }
    // A new point that is still far off must not take the whole of it.
    float scale = orphaned_impulse / max_f(unmatched_share, 1.0f / MAX_MANIFOLD_POINTS);
    for (uint32_t i = 0; i < new_count; i++) {
        result->impulses[i] += matched_new >> i & 1 ? 0.0f : shares[i] * scale;
    }
}

static void carry_over(const manifold_record *previous, const float *shares, manifold_record *result) {
    result->friction = previous->friction;
    result->restitution = previous->restitution;
    result->flags = previous->flags;

    vec3 old_normal = vec3_from(previous->normal);
    vec3 normal = vec3_from(result->normal);
    if (vec3_dot(old_normal, normal) < WARM_START_ALIGNMENT) {
        return;
    }
    carry_normal_impulses(previous, shares, result);

    vec3 old_tangent = vec3_from(previous->tangent);
    vec3 friction = vec3_add_scaled(vec3_scale(old_tangent, previous->friction_impulse[0]),
                                    vec3_cross(old_normal, old_tangent), previous->friction_impulse[1]);
    vec3 tangent = vec3_from(result->tangent);
    result->friction_impulse[0] = vec3_dot(friction, tangent);
    result->friction_impulse[1] = vec3_dot(friction, vec3_cross(normal, tangent));
    result->twist_impulse = result->point_count > 1.0f ? previous->twist_impulse : 0.0f;
}

static float lookahead(const world *w, const pair_watch *pair) {
    const float *by_slot = w->scratch.lookaheads.data;
    return w->scratch.lookaheads.count > 0 ? by_slot[pair->slots[0]] + by_slot[pair->slots[1]] : 0.0f;
}

bool cn_recollide(const world *w, const pair_watch *pair, const manifold_record *previous, manifold_record *result) {
    placed_shape a = place_shape(w, pair->shapes[0], pair->slots[0]);
    placed_shape b = place_shape(w, pair->shapes[1], pair->slots[1]);
    cairn_geometry geometry_a = shape_geometry(w, a.shape);
    cairn_geometry geometry_b = shape_geometry(w, b.shape);
    frame b_in_a = transform_relative(a.transform, b.transform);

    collision_cache cache;
    manifold found;
    memcpy(cache.words, pair->cache, sizeof cache.words);
    cn_collide(&geometry_a, &geometry_b, &b_in_a, SPECULATIVE_DISTANCE + lookahead(w, pair), &cache, &found);

    pair_watch updated = *pair;
    memcpy(updated.cache, cache.words, sizeof cache.words);
    updated.reach[0] = a.shape->core_reach;
    updated.reach[1] = b.shape->core_reach;
    if (found.point_count == 0) {
        updated.budget = max_f(found.distance - WATCHED_GAP, 0.0f);
        result->pair = updated;
        return false;
    }
    updated.budget = min_f(found.point_count > 2 ? FACE_BUDGET : EDGE_BUDGET,
                           BUDGET_SHARE * min_f(a.shape->inner_radius, b.shape->inner_radius));
    updated.budget = min_f(updated.budget, found.clearance);
    *result = (manifold_record){.pair = updated};

    float shares[MAX_MANIFOLD_POINTS] = {1.0f};
    if (found.point_count > 1) {
        share_load(&found, shares);
    }
    lay_out_points(&found, shares, &a, frame_apply(b_in_a, b.local_center), result);
    if (previous) {
        carry_over(previous, shares, result);
    }
    return true;
}
