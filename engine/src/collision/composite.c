// Pairs each convex part of B with the parts of A that are near it.
#include "collision/composite.h"

#include "collision/flat_pair.h"
#include "collision/triangle_query.h"
#include "geometry/convex.h"
#include "geometry/measure.h"

/// m. How far beyond the margin to look, so that shapes which do not touch can be left alone for a while.
#define LOOKAROUND 0.02f

typedef struct composite_pair {
    part_query query; ///< for the part of B in hand
    part_id part_b;
    const frame *b_in_a;
    manifold_sink *sink;
    void *context;

    /// Each manifold waits for the next, so that the last can answer for all that was passed over.
    part_manifold waiting;
    bool is_waiting;
    bool is_chain;
} composite_pair;

static bounds search_box(bounds box, vec3 offset, float margin) {
    return bounds_widen(bounds_shift(box, offset), vec3_splat(margin + LOOKAROUND));
}

static void take_manifold(void *context, part_manifold *found) {
    composite_pair *pair = context;
    if (pair->is_waiting) {
        pair->sink(pair->context, &pair->waiting);
    }
    pair->waiting = *found;
    pair->waiting.parts[1] = pair->part_b;
    pair->waiting.contact.distance = 0.0f;
    // A part that has no points is at least this far off, unless it has lowered the gap.
    pair->waiting.contact.clearance = min_f(found->contact.clearance, max_f(pair->query.margin, LINEAR_SLOP));
    pair->is_waiting = true;
}

static bool collide_convex_parts(void *context, const part *a) {
    composite_pair *pair = context;
    part_query *query = &pair->query;
    frame b_in_part = frame_mul(frame_inverse(a->placement), query->b_in_a);
    collision_cache cache = {{0}};
    part_manifold found = {.parts = {a->id}};
    manifold *contact = &found.contact;
    cn_collide(&a->geometry, query->b, &b_in_part, query->margin, &cache, contact);
    if (contact->point_count == 0) {
        query->gap = min_f(query->gap, contact->distance);
        return true;
    }
    contact->normal = quat_rotate(a->placement.q, contact->normal);
    for (uint32_t i = 0; i < contact->point_count; i++) {
        contact->points[i].point = frame_apply(a->placement, contact->points[i].point);
    }
    take_manifold(pair, &found);
    return true;
}

static void collide_part_of_b(composite_pair *pair, const cairn_geometry *b, frame placement) {
    part_query *query = &pair->query;
    query->b = b;
    query->b_in_a = placement;
    query->box = search_box(cn_convex_bounds(b, placement.q), placement.p, query->margin);
    if (pair->is_chain) {
        cn_collide_chain(query);
    } else if (b->type == CAIRN_SHAPE_SPHERE) {
        cn_collide_triangles_and_sphere(query);
    } else {
        cn_collide_triangles_and_convex(query);
    }
}

static bool visit_child_of_b(void *context, const part *child) {
    composite_pair *pair = context;
    pair->part_b = child->id;
    collide_part_of_b(pair, &child->geometry, frame_mul(*pair->b_in_a, child->placement));
    return true;
}

static float collide_parts(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                           manifold_sink *sink, void *context, bool is_chain) {
    composite_pair pair = {
        .part_b = WHOLE_SHAPE, .b_in_a = b_in_a, .sink = sink, .context = context, .is_chain = is_chain};
    pair.query = (part_query){.a = a,
                              .margin = margin,
                              .sink = take_manifold,
                              .context = &pair,
                              .visit_convex = collide_convex_parts,
                              .gap = margin + LOOKAROUND};
    if (is_composite(b->type)) {
        frame a_in_b = frame_inverse(*b_in_a);
        cn_visit_parts(b, search_box(cn_geometry_bounds(a, a_in_b.q), a_in_b.p, margin), visit_child_of_b, &pair);
    } else {
        collide_part_of_b(&pair, b, *b_in_a);
    }

    if (pair.is_waiting) {
        float least_clearance = contact_tolerance(cn_geometry_inner_radius(b));
        manifold *last = &pair.waiting.contact;
        last->clearance = min_f(last->clearance, max_f(pair.query.gap, least_clearance));
        sink(context, &pair.waiting);
    }
    return pair.query.gap;
}

float cn_collide_composite(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                           manifold_sink *sink, void *context) {
    return collide_parts(a, b, b_in_a, margin, sink, context, false);
}

float cn_collide_with_chain(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                            manifold_sink *sink, void *context) {
    return collide_parts(a, b, b_in_a, margin, sink, context, true);
}
