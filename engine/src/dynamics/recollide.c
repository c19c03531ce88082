#include "dynamics/recollide.h"

#include "collision/composite.h"
#include "dynamics/contact.h"
#include "dynamics/locks.h"
#include "dynamics/mixing.h"

// How far a pair may travel before it is collided again. A manifold of one or two points is about to tip or roll, and
// may be missing the point that will touch next, so it gets no more than the distance at which points are found.
#define FACE_BUDGET 0.05f                // m
#define EDGE_BUDGET SPECULATIVE_DISTANCE // m
#define BUDGET_SHARE 0.2f                // of the smaller inner radius, which also holds turning to about 10 degrees

/// m. A watched pair is collided again before its gap can be less than this. Against what is still, it is in time to
/// touch, so that a floor's contact is there before that of a seam in it.
#define WATCHED_GAP (0.5f * SPECULATIVE_DISTANCE)

/// The cosine of the most that a normal can turn while its impulses remain a good guess.
#define WARM_START_ALIGNMENT 0.9f

/// The cosine within which an old piece is surely the same as a new one.
#define SAME_PIECE_ALIGNMENT 0.995f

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
    result->rolling_limit = previous->rolling_limit;
    result->flags = previous->flags & ~(uint32_t)MANIFOLD_SWITCHED_OFF;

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
    memcpy(result->rolling_impulse, previous->rolling_impulse, sizeof result->rolling_impulse);
}

/// A body that was woken in this step has none.
static float lookahead(const world *w, uint32_t slot) {
    return slot < w->scratch.lookaheads.count ? w->scratch.lookaheads.data[slot] : 0.0f;
}

float cn_contact_margin(const world *w, const pair_watch *pair) {
    return SPECULATIVE_DISTANCE + (lookahead(w, pair->slots[0]) + lookahead(w, pair->slots[1]));
}

/// A pair's two shapes, ready to be collided.
typedef struct placed_pair {
    placed_shape a, b;
    cairn_geometry geometry_a, geometry_b;
    frame b_in_a;
    float margin;
    pair_watch updated;
} placed_pair;

FORCE_INLINE void place_pair(const world *w, const pair_watch *pair, placed_pair *placed) {
    placed->a = place_shape(w, pair->shapes[0], pair->slots[0]);
    placed->b = place_shape(w, pair->shapes[1], pair->slots[1]);
    placed->geometry_a = shape_geometry(w, placed->a.shape);
    placed->geometry_b = shape_geometry(w, placed->b.shape);
    placed->b_in_a = transform_relative(placed->a.transform, placed->b.transform);
    placed->margin = cn_contact_margin(w, pair);
    placed->updated = *pair;
    placed->updated.reach[0] = placed->a.shape->core_reach;
    placed->updated.reach[1] = placed->b.shape->core_reach;
}

static float gap_budget(const pair_watch *pair, float gap) {
    return max_f(gap - (pair->slots[0] == STILL_SLOT ? SPECULATIVE_DISTANCE : WATCHED_GAP), 0.0f);
}

static float touch_budget(const placed_pair *placed, const manifold *found) {
    float by_size = BUDGET_SHARE * min_f(placed->a.shape->inner_radius, placed->b.shape->inner_radius);
    return min_f(min_f(found->point_count > 2 ? FACE_BUDGET : EDGE_BUDGET, by_size), found->clearance);
}

static void make_record(const world *w, const placed_pair *placed, const manifold *found,
                        const manifold_record *previous, manifold_record *result) {
    *result = (manifold_record){.pair = placed->updated};
    float shares[MAX_MANIFOLD_POINTS] = {1.0f};
    if (found->point_count > 1) {
        share_load(found, shares);
    }
    lay_out_points(found, shares, &placed->a, frame_apply(placed->b_in_a, placed->b.local_center), result);
    if (previous) {
        carry_over(previous, shares, result);
        if (result->flags & MANIFOLD_CONVEYOR) {
            cn_turn_surface_velocity(w, contact_at(w, previous->pair.contact), result);
        }
        if ((result->flags & (MANIFOLD_LOCKED | MANIFOLD_REMIX)) == MANIFOLD_LOCKED) {
            cn_respect_locks(w, contact_at(w, previous->pair.contact), result);
        }
    }
}

bool cn_recollide(const world *w, const pair_watch *pair, const manifold_record *previous, manifold_record *result) {
    placed_pair placed;
    place_pair(w, pair, &placed);
    collision_cache cache;
    manifold found;
    memcpy(cache.words, pair->cache, sizeof cache.words);
    cn_collide(&placed.geometry_a, &placed.geometry_b, &placed.b_in_a, placed.margin, &cache, &found);
    memcpy(placed.updated.cache, cache.words, sizeof cache.words);

    if (found.point_count == 0) {
        placed.updated.budget = gap_budget(pair, found.distance);
        result->pair = placed.updated;
        return false;
    }
    placed.updated.budget = touch_budget(&placed, &found);
    make_record(w, &placed, &found, previous, result);
    return true;
}

void cn_record_manifold(const world *w, const manifold *found, const manifold_record *previous,
                        manifold_record *result) {
    placed_pair placed;
    place_pair(w, &previous->pair, &placed);
    make_record(w, &placed, found, previous, result);
}

typedef struct piece_search {
    const world *w;
    placed_pair placed;
    uint32_t first_piece;
    uint32_t likely_piece; ///< the one after the last match
    float budget;
    piece_sink *sink;
    void *context;
} piece_search;

/// The old piece, between the same children and materials, whose normal is most like the new one's; or NONE.
static uint32_t match_piece(piece_search *search, const part_manifold *found) {
    vec3 normal = quat_rotate(search->placed.a.transform->q, found->contact.normal);
    uint32_t best = NONE;
    float best_alignment = WARM_START_ALIGNMENT;
    for (uint32_t index = search->likely_piece; index != NONE && best_alignment < SAME_PIECE_ALIGNMENT;) {
        const contact *piece = contact_at(search->w, index);
        uint32_t next = piece->next_piece != NONE ? piece->next_piece : search->first_piece;
        if (piece->children[0] == found->parts[0].child && piece->children[1] == found->parts[1].child &&
            piece->material == found->parts[0].material) {
            float alignment = vec3_dot(normal, cn_manifold_normal(search->w, piece));
            best = alignment > best_alignment ? index : best;
            best_alignment = max_f(alignment, best_alignment);
        }
        index = next != search->likely_piece ? next : NONE;
    }
    if (best != NONE) {
        uint32_t next = contact_at(search->w, best)->next_piece;
        search->likely_piece = next != NONE ? next : search->first_piece;
    }
    return best;
}

static void take_piece(void *context, const part_manifold *found) {
    piece_search *search = context;
    uint32_t match = match_piece(search, found);
    manifold_record previous;
    manifold_record record;
    if (match != NONE) {
        previous = cn_read_manifold(search->w, contact_at(search->w, match));
    }
    make_record(search->w, &search->placed, &found->contact, match != NONE ? &previous : NULL, &record);
    record.pair.contact = match;
    search->budget = min_f(search->budget, min_f(touch_budget(&search->placed, &found->contact), EDGE_BUDGET));
    search->sink(search->context, &record, found->parts);
}

pair_watch cn_recollide_composite(const world *w, const pair_watch *pair, piece_sink *sink, void *context) {
    uint32_t first_piece = contact_at(w, pair->contact)->next_piece;
    piece_search search = {.w = w,
                           .first_piece = first_piece,
                           .likely_piece = first_piece,
                           .budget = FLT_MAX,
                           .sink = sink,
                           .context = context};
    placed_pair *placed = &search.placed;
    place_pair(w, pair, placed);
    placed->updated.budget = FLT_MAX; // of the pieces, which last as long as their owner's does

    float gap = cn_collide_composite(&placed->geometry_a, &placed->geometry_b, &placed->b_in_a, placed->margin,
                                     take_piece, &search);
    placed->updated.budget = search.budget < FLT_MAX ? max_f(search.budget, 0.0f) : gap_budget(pair, gap);
    return placed->updated;
}
