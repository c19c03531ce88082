// What the subjects of queries share: the ways to reach candidate shapes, and to report what is found there.
//
// A subject is a probe, which tests one shape. A probe may use the search's limit to skip work, but never lets it
// change a hit within the limit, since the limit depends on the order of traversal.
#pragma once

#include "dynamics/broad_phase.h"
#include "dynamics/tree.h"
#include "geometry/descent.h"
#include "query/query.h"

/// The limit of a search that needs no more hits.
#define SEARCH_ENDED (-1.0f)

/// Covers the rounding of a measure at a box, so that no box is skipped that holds an equally near hit.
#define MEASURE_ALLOWANCE (1.0f - 8.0f * FLT_EPSILON)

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

// What the first two do with each shape.
probe_fn cn_probe_ray, cn_probe_sweep;

/// The rest of a ray's search, where there are soft bodies.
void cn_search_soft_bodies(search *s);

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

/// Probes a shape if it passes the filter. `transform` is in place of its body's, or null.
void cn_offer_shape(search *s, uint32_t index, const cairn_transform *transform, probe_fn *probe);

/// Probes every shape of the query's one body.
void cn_search_body(search *s, probe_fn *probe);

/// Probes the shapes that may reach into `box`.
void cn_search_box(search *s, bounds box, probe_fn *probe);

/// A box that a search starts from, in the world, and for a sweep the reciprocal of its translation.
typedef struct search_lanes {
    wide lower[3], upper[3];
    wide inverse_translation[3];
    search *s;
    probe_fn *probe;
} search_lanes;

/// What every node_test does, given a lower bound on the measure within each of a node's boxes, and the greatest that
/// it may be.
FORCE_INLINE uint32_t meet_children(const tree_node *node, wide least, wide most, uint32_t *children, float *measures) {
    wide measure = wide_mul(least, wide_splat(MEASURE_ALLOWANCE));
    memcpy(children, node->children, sizeof node->children);
    wide_store(measures, measure);
    return mask_bits(wide_less_equal(measure, most)) & ((1u << node->child_count) - 1);
}

FORCE_INLINE bool offer_near_leaf(void *context, uint32_t shape_index) {
    const search_lanes *from = context;
    cn_offer_shape(from->s, shape_index, NULL, from->probe);
    return true;
}

/// Probes the shapes that `test` puts within the search's limit of `start`, the nearer ones mostly first. Its context
/// is a search_lanes.
FORCE_INLINE void search_outward(search *s, bounds start, node_test *test, probe_fn *probe) {
    static_assert(TREE_LEAF == LEAF_CHILD && (int)TREE_WIDTH == (int)NODE_WIDTH, "a descent can read the trees");
    if (s->q->body != NONE) {
        cn_search_body(s, probe);
        return;
    }
    search_lanes from;
    from.s = s;
    from.probe = probe;
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        float translation = vec3_component(s->q->translation, axis);
        from.lower[axis] = wide_splat(vec3_component(start.lower, axis));
        from.upper[axis] = wide_splat(vec3_component(start.upper, axis));
        from.inverse_translation[axis] =
            wide_splat(1.0f / (fabsf(translation) > LEAST_TRANSLATION ? translation : LEAST_TRANSLATION));
    }
    pending_child stack[PENDING_CAPACITY(TREE_STACK_SIZE / (TREE_WIDTH - 1))];
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        search_nearest_first(s->w->state.core.trees[kind].root, &s->limit, test, offer_near_leaf, &from, stack);
    }
}

/// Probes the shapes that a box may meet as it moves along the query's translation. The measure is the fraction.
void cn_search_along(search *s, const bounds *start, probe_fn *probe);

/// Whether a part is a triangle that lies clear of `box`, which is far quicker to learn than its distance.
static inline bool is_triangle_outside(const part *p, bounds box) {
    return p->geometry.type == CAIRN_SHAPE_TRIANGLE && !bounds_overlap(triangle_box(&p->geometry.triangle), box);
}
