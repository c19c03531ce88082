#include "collision/tracking.h"

#include "base/hash.h"
#include "collision/composite.h"
#include "math/trig.h"

static_assert(CAIRN_MAX_TRACKED_POINTS == MAX_MANIFOLD_POINTS, "a tracked manifold holds any other");

/// m. More than floats and doubles can disagree by on whether two parts are within the margin.
#define SEARCH_PADDING 1e-3

typedef struct manifold_search {
    pair_search search;
    float margin;
    manifold_span room;
    uint32_t count;

    cairn_transform poses[2]; ///< the shapes', but that a plane's is slid along it to the other shape
    uint32_t first_side;      ///< the shape that the narrow phase takes as its A
} manifold_search;

static cairn_position as_position(dvec3 v) {
    return (cairn_position){v.x, v.y, v.z};
}

static dvec3 as_vector(cairn_position p) {
    return (dvec3){p.x, p.y, p.z};
}

static cairn_transform relative_pose(const placed_convex bodies[2], quat rotation_a, quat rotation_b) {
    return (cairn_transform){as_position(point_to_own(&bodies[0], bodies[1].origin)),
                             quat_mul(quat_conjugate(rotation_a), rotation_b)};
}

/// Takes a manifold that is in the frame of the first side's body.
static void keep_manifold(void *context, part_manifold *found) {
    manifold_search *finder = context;
    if (finder->count++ >= finder->room.count) {
        return;
    }
    const pair_search *search = &finder->search;
    const placed_convex *bodies = search->bodies;
    uint32_t first = finder->first_side;
    placed_convex from = bodies[first];
    from.origin = offset_between(search->shapes[0].pose.p, finder->poses[first].p);
    dvec3 normal = dvec3_scale(vector_from_own(&from, dvec3_from(found->contact.normal)), first == 0 ? 1.0 : -1.0);

    cairn_tracked_manifold *kept = &finder->room.items[finder->count - 1];
    memset(kept, 0, sizeof *kept);
    kept->normal = dvec3_narrow(normal);
    kept->local_normal = dvec3_narrow(vector_to_own(&bodies[0], normal));
    kept->found_at = relative_pose(bodies, finder->poses[0].q, finder->poses[1].q);
    kept->part_a = public_part(found->parts[first]);
    kept->part_b = public_part(found->parts[!first]);
    kept->point_count = (int)found->contact.point_count;
    for (uint32_t i = 0; i < found->contact.point_count; i++) {
        const manifold_point *given = &found->contact.points[i];
        dvec3 middle = point_from_own(&from, dvec3_from(given->point));
        dvec3 half_gap = dvec3_scale(normal, 0.5 * (double)given->separation);
        cairn_tracked_point *point = &kept->points[i];
        point->point = world_point(search, middle);
        point->local_point_a = as_position(point_to_own(&bodies[0], dvec3_sub(middle, half_gap)));
        point->local_point_b = as_position(point_to_own(&bodies[1], dvec3_add(middle, half_gap)));
        point->separation = given->separation;
        point->feature_id = given->feature;
    }
}

static void collide_parts(pair_search *search, const placed_part *const pair[2]) {
    manifold_search *finder = (manifold_search *)search;
    const part *a = &pair[0]->own;
    const part *b = &pair[1]->own;
    frame b_in_a = frame_mul(transform_relative(&finder->poses[0], &finder->poses[1]), b->placement);
    b_in_a = frame_mul(frame_inverse(a->placement), b_in_a);
    part_manifold found = {.parts = {a->id, b->id}};
    manifold *contact = &found.contact;
    if (cn_gap_bound(search, pair) <= search->limit) {
        cn_collide(&a->geometry, &b->geometry, &b_in_a, finder->margin, &(collision_cache){{0}}, contact);
    }
    if (contact->point_count == 0) {
        return;
    }

    // Every triangle numbers its features alike, so they are told apart by which triangles they are of.
    uint64_t triangles = (uint64_t)(a->id.triangle + 1) << 32 | (uint32_t)(b->id.triangle + 1);
    uint32_t name = (uint32_t)hash_word(0, triangles);
    contact->normal = quat_rotate(a->placement.q, contact->normal);
    for (uint32_t i = 0; i < contact->point_count; i++) {
        contact->points[i].point = frame_apply(a->placement, contact->points[i].point);
        contact->points[i].feature ^= name;
    }
    keep_manifold(finder, &found);
}

/// The narrow phase works in floats, and the other shape may be any way along a plane from the plane's position.
static void slide_plane(manifold_search *finder, uint32_t side) {
    const pair_search *search = &finder->search;
    const placed_convex *body = &search->bodies[side];
    dvec3 normal = dvec3_normalize(vector_from_own(body, dvec3_from(search->shapes[side].geometry.plane.normal)));
    dvec3 slide = dvec3_reject(dvec3_sub(search->bodies[!side].origin, body->origin), normal);
    finder->poses[side].p = position_at(finder->poses[side].p, slide);
}

/// Whether a world could hold the pair, and so has a way to hide the seams between the first one's triangles.
static bool is_solid_on_surface(const cairn_geometry *ground, const cairn_geometry *other) {
    return cn_used_material_count(ground) > 0 && cn_is_solid(other) && other->type != CAIRN_SHAPE_PROXY;
}

uint32_t cn_find_manifolds(const posed_geometry shapes[2], float margin, manifold_span room) {
    manifold_search finder = {
        .search = cn_make_pair_search(shapes, cn_gap_bound, collide_parts, (double)margin + SEARCH_PADDING),
        .margin = margin,
        .room = room,
        .poses = {shapes[0].pose, shapes[1].pose},
    };
    for (uint32_t side = 0; side < 2; side++) {
        const cairn_geometry *own = &shapes[side].geometry;
        if (own->type == CAIRN_SHAPE_PLANE) {
            slide_plane(&finder, side);
        } else if (is_solid_on_surface(own, &shapes[!side].geometry)) {
            finder.first_side = side;
            frame other = transform_relative(&shapes[side].pose, &shapes[!side].pose);
            cn_collide_composite(own, &shapes[!side].geometry, &other, margin, keep_manifold, &finder);
            return finder.count;
        }
    }
    cn_search_pairs(&finder.search);
    return finder.count;
}

typedef struct match_rule {
    bool needs_same_feature;
    double limit_squared; ///< m^2
} match_rule;

/// A point and the manifold that it is in.
typedef struct held_point {
    const cairn_tracked_manifold *owner;
    const cairn_tracked_point *point;
} held_point;

/// Where a vertex is nearest to an edge or to another vertex, rounding decides which feature names the one point. So
/// that is the same feature for as long as it stays in its place on either shape.
static bool is_same_feature(held_point p, held_point q, double least_move_squared) {
    const cairn_tracked_manifold *m = p.owner, *n = q.owner;
    if (m->part_a.child_index != n->part_a.child_index || m->part_b.child_index != n->part_b.child_index) {
        return false;
    }
    return p.point->feature_id == q.point->feature_id ||
           (m->point_count == 1 && n->point_count == 1 && m->part_a.triangle_index == n->part_a.triangle_index &&
            m->part_b.triangle_index == n->part_b.triangle_index &&
            least_move_squared <= (double)(LINEAR_SLOP * LINEAR_SLOP));
}

/// The first of the nearest points that the rule allows, or nulls.
static held_point nearest_point(held_point from, const cairn_tracked_manifold *manifolds, uint32_t count,
                                match_rule rule) {
    held_point best = {0};
    for (uint32_t i = 0; i < count; i++) {
        const cairn_tracked_manifold *m = &manifolds[i];
        for (const cairn_tracked_point *p = m->points; p < m->points + m->point_count; p++) {
            double on_a = dvec3_length_squared(offset_between(p->local_point_a, from.point->local_point_a));
            double on_b = dvec3_length_squared(offset_between(p->local_point_b, from.point->local_point_b));
            if (rule.needs_same_feature && !is_same_feature(from, (held_point){m, p}, min_d(on_a, on_b))) {
                continue;
            }
            double squared = max_d(on_a, on_b);
            if (best.point ? squared < rule.limit_squared : squared <= rule.limit_squared) {
                best = (held_point){m, p};
                rule.limit_squared = squared;
            }
        }
    }
    return best;
}

uint32_t cn_match_manifolds(manifold_span current, const cairn_tracked_manifold *previous, uint32_t previous_count,
                            bool needs_same_feature, float max_distance) {
    match_rule rule = {needs_same_feature, (double)max_distance * (double)max_distance};
    uint32_t match_count = 0;
    for (uint32_t i = 0; i < current.count; i++) {
        cairn_tracked_manifold *m = &current.items[i];
        for (cairn_tracked_point *p = m->points; p < m->points + m->point_count; p++) {
            held_point old = nearest_point((held_point){m, p}, previous, previous_count, rule);
            p->is_matched = old.point && nearest_point(old, current.items, current.count, rule).point == p;
            if (p->is_matched) {
                p->user_data = old.point->user_data;
                match_count++;
            }
        }
    }
    return match_count;
}

/// Measuring from where it was found, and not from the last update, keeps small moves from adding up unseen.
static bool is_still_valid(const cairn_tracked_manifold *m, const cairn_transform *now, float max_distance,
                           float max_angle) {
    quat turn = quat_mul(now->q, quat_conjugate(m->found_at.q));
    bool is_valid = 2.0f * cn_atan2(vec3_length(quat_vector(turn)), fabsf(turn.w)) <= max_angle;
    placed_convex before = cn_place_body(as_vector(m->found_at.p), m->found_at.q);
    placed_convex after = cn_place_body(as_vector(now->p), now->q);
    for (int i = 0; i < m->point_count && is_valid; i++) {
        dvec3 anchor = as_vector(m->points[i].local_point_b);
        dvec3 move = dvec3_sub(point_from_own(&after, anchor), point_from_own(&before, anchor));
        is_valid = dvec3_length(move) <= (double)max_distance;
    }
    return is_valid;
}

static void carry_manifold(cairn_tracked_manifold *m, const placed_convex bodies[2], cairn_position origin) {
    dvec3 normal = vector_from_own(&bodies[0], dvec3_from(m->local_normal));
    m->normal = dvec3_narrow(normal);
    for (cairn_tracked_point *p = m->points; p < m->points + m->point_count; p++) {
        dvec3 on_a = point_from_own(&bodies[0], as_vector(p->local_point_a));
        dvec3 on_b = point_from_own(&bodies[1], as_vector(p->local_point_b));
        p->separation = (float)dvec3_dot(dvec3_sub(on_b, on_a), normal);
        p->point = position_at(origin, dvec3_lerp(on_a, on_b, 0.5));
    }
}

bool cn_carry_manifolds(manifold_span manifolds, const cairn_transform poses[2], float max_distance, float max_angle) {
    const placed_convex bodies[2] = {cn_place_body((dvec3){0}, poses[0].q),
                                     cn_place_body(offset_between(poses[0].p, poses[1].p), poses[1].q)};
    cairn_transform now = relative_pose(bodies, poses[0].q, poses[1].q);
    bool is_valid = manifolds.count > 0;
    for (uint32_t i = 0; i < manifolds.count && is_valid; i++) {
        is_valid = is_still_valid(&manifolds.items[i], &now, max_distance, max_angle);
    }
    for (uint32_t i = 0; i < manifolds.count && is_valid; i++) {
        carry_manifold(&manifolds.items[i], bodies, poses[0].p);
    }
    return is_valid;
}
