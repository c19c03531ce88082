// What the subjects of queries share: the ways to reach candidate shapes, and to report what is found there.
//
// A subject is a probe, which tests one shape. A probe may use the search's limit to skip work, but never lets it
// change a hit within the limit, since the limit depends on the order of traversal.
#pragma once

#include "dynamics/broad_phase.h"
#include "dynamics/tree.h"
#include "query/query.h"

/// The limit of a search that needs no more hits.
#define SEARCH_ENDED (-1.0f)

/// Covers the rounding of a measure at a box, so that no box is skipped that holds an equally near hit.
#define MEASURE_TOLERANCE (1.0f + 8.0f * FLT_EPSILON)

/// m. A sweep that moves less than this along an axis is taken to move this much, which keeps every fraction a number.
#define LEAST_TRANSLATION 1e-20f

typedef struct search {
    const world *w;
    const query *q;
    query_answer *answer;
    uint32_t skipped_flags; ///< of the shapes that it passes over
    float limit;            ///< the greatest measure that is still wanted

    /// Hits that would hide others' seams, in order. Only a mover's planes have any.
    const query_hit *covers;
    uint32_t cover_count;
} search;

/// A shape that has passed the filter, and where it is.
typedef struct candidate {
    uint32_t index;
    cairn_geometry geometry;
    cairn_transform transform;
} candidate;

typedef void probe_fn(search *s, const candidate *c);

// The subjects.
void cn_search_ray(search *s);
void cn_search_sweep(search *s);
void cn_search_box_overlap(search *s);
void cn_search_shape_overlap(search *s);
void cn_search_closest_point(search *s);
void cn_search_mover_planes(search *s);

/// Gives a hit to the answer, which may lower the search's limit.
void cn_report_hit(search *s, const query_hit *hit);

/// Puts a list in order, once all its hits have been reported.
void cn_finish_list(query_answer *answer);

static inline query_hit make_hit(const candidate *c, part_id id, float measure, cairn_position point, vec3 normal) {
    return (query_hit){{measure, c->index, id.child, id.triangle}, id.material, normal, point};
}

/// The bounds of a query's geometry, or of a convex piece of it, at `pose`, widened to cover every tolerance.
bounds cn_padded_bounds(const cairn_geometry *geometry, frame pose);

/// The same for the query's whole geometry, in the world.
bounds cn_query_bounds(const query *q);

/// Told of one convex piece of the query's geometry, at a pose in the candidate's frame. False ends the visit.
typedef bool piece_visitor(void *context, const cairn_geometry *piece, frame pose);
bool cn_visit_pieces(const query *q, const candidate *c, piece_visitor *visit, void *context);

/// Restates a plane about `origin`. Its body may be any distance away, and a float would lose the query's position.
void cn_centre_plane(candidate *c, cairn_position origin);

FORCE_INLINE void offer_shape(search *s, uint32_t index, const cairn_transform *transform, probe_fn *probe) {
    const shape *record = shape_at(s->w, index);
    const cairn_query_filter *filter = &s->q->filter;
    if (!(record->category_bits & filter->mask_bits) || !(record->mask_bits & filter->category_bits) ||
        (record->flags & s->skipped_flags)) {
        return;
    }
    candidate c = {index, shape_geometry(s->w, record),
                   transform ? *transform : *body_transform(s->w, body_at(s->w, record->body))};
    if (c.geometry.type == CAIRN_SHAPE_PLANE) {
        cn_centre_plane(&c, s->q->transform.p);
    }
    probe(s, &c);
}

/// Probes every shape of the query's one body.
void cn_search_body(search *s, probe_fn *probe);

/// Probes the shapes that may reach into `box`.
void cn_search_box(search *s, bounds box, probe_fn *probe);

/// A box that a search starts from, in the world, and for a sweep the reciprocal of its translation.
typedef struct search_lanes {
    wide lower[3], upper[3];
    wide inverse_translation[3];
} search_lanes;

/// Stores a lower bound on the measure within each of a node's boxes. Returns the lanes in which it is within `limit`.
typedef uint32_t node_test(const search_lanes *from, const tree_node *node, float limit, float *measures);

typedef struct pending_child {
    uint32_t child;
    float measure;
} pending_child;

FORCE_INLINE void search_tree(search *s, uint32_t root, const search_lanes *from, node_test *test, probe_fn *probe) {
    pending_child stack[TREE_STACK_SIZE + TREE_WIDTH];
    stack[0] = (pending_child){root, 0.0f};
    for (uint32_t depth = root != NONE; depth > 0;) {
        pending_child next = stack[--depth];
        if (next.measure > s->limit * MEASURE_TOLERANCE) {
            continue;
        }
        if (next.child & TREE_LEAF) {
            offer_shape(s, next.child & ~TREE_LEAF, NULL, probe);
            continue;
        }

        // The children go on the stack with the nearest on top.
        const tree_node *node = &s->w->state.nodes.data[next.child];
        _Alignas(16) float measures[TREE_WIDTH];
        uint32_t used_lanes = (1u << node->child_count) - 1;
        uint32_t bottom = depth;
        for (uint32_t lanes = used_lanes & test(from, node, s->limit, measures); lanes != 0; lanes &= lanes - 1) {
            pending_child entered = {node->children[lowest_bit(lanes)], measures[lowest_bit(lanes)]};
            uint32_t place = depth++;
            for (; place > bottom && stack[place - 1].measure < entered.measure; place--) {
                stack[place] = stack[place - 1];
            }
            stack[place] = entered;
        }
    }
}

/// Probes the shapes that `test` puts within the search's limit of `start`, the nearer ones first.
FORCE_INLINE void search_outward(search *s, bounds start, node_test *test, probe_fn *probe) {
    if (s->q->body != NONE) {
        cn_search_body(s, probe);
        return;
    }
    search_lanes from;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float translation = vec3_component(s->q->translation, axis);
        from.lower[axis] = wide_splat(vec3_component(start.lower, axis));
        from.upper[axis] = wide_splat(vec3_component(start.upper, axis));
        from.inverse_translation[axis] =
            wide_splat(1.0f / (fabsf(translation) > LEAST_TRANSLATION ? translation : LEAST_TRANSLATION));
    }
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        search_tree(s, s->w->state.core.trees[kind].root, &from, test, probe);
    }
}

/// The node test of a sweep, by slabs. Its measure is the fraction at which the moving box enters.
FORCE_INLINE uint32_t sweep_at_node(const search_lanes *from, const tree_node *node, float limit, float *measures) {
    wide entry = wide_zero();
    wide exit = wide_splat(limit);
    for (int axis = 0; axis < 3; axis++) {
        wide to_lower = wide_sub(wide_load(node->lower[axis]), from->upper[axis]);
        wide to_upper = wide_sub(wide_load(node->upper[axis]), from->lower[axis]);
        wide at_lower = wide_mul(to_lower, from->inverse_translation[axis]);
        wide at_upper = wide_mul(to_upper, from->inverse_translation[axis]);
        entry = wide_max(entry, wide_min(at_lower, at_upper));
        exit = wide_min(exit, wide_max(at_lower, at_upper));
    }
    wide_store(measures, entry);
    return mask_bits(wide_less_equal(entry, wide_mul(exit, wide_splat(MEASURE_TOLERANCE))));
}

static inline bounds triangle_box(const cairn_triangle *triangle) {
    const vec3 *corners = triangle->vertices;
    return (bounds){vec3_min(vec3_min(corners[0], corners[1]), corners[2]),
                    vec3_max(vec3_max(corners[0], corners[1]), corners[2])};
}

/// Whether a part is a triangle that lies clear of `box`, which is far quicker to learn than its distance.
static inline bool is_triangle_outside(const part *p, bounds box) {
    return p->geometry.type == CAIRN_SHAPE_TRIANGLE && !bounds_overlap(triangle_box(&p->geometry.triangle), box);
}
