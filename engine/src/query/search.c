#include "query/search.h"

#include "geometry/measure.h"

/// m. More than a cast stops short by.
#define BOUNDS_PADDING 1e-3f

/// Of a coordinate. More than placing a point can round it by.
#define RELATIVE_PADDING (16.0f * FLT_EPSILON)

static const struct {
    void (*run)(search *s);
    uint32_t skipped_flags;
} subjects[QUERY_SUBJECT_COUNT] = {
    [QUERY_RAY] = {cn_search_ray, SHAPE_SENSOR},
    [QUERY_SHAPE_CAST] = {cn_search_sweep, SHAPE_SENSOR},
    [QUERY_POINT_OVERLAP] = {cn_search_shape_overlap, 0},
    [QUERY_BOX_OVERLAP] = {cn_search_box_overlap, 0},
    [QUERY_SHAPE_OVERLAP] = {cn_search_shape_overlap, 0},
    [QUERY_CLOSEST_POINT] = {cn_search_closest_point, SHAPE_SENSOR},
    [QUERY_MOVER_CAST] = {cn_search_sweep, SHAPE_SENSOR},
    [QUERY_MOVER_PLANES] = {cn_search_mover_planes, SHAPE_SENSOR},
};

void cn_run_query(const world *w, const query *q, query_answer *answer) {
    search s = {.w = w,
                .q = q,
                .answer = answer,
                .skipped_flags = subjects[q->subject].skipped_flags,
                .limit = q->subject == QUERY_CLOSEST_POINT ? q->max_distance : 1.0f};
    subjects[q->subject].run(&s);
    if (q->form == FORM_LIST) {
        cn_finish_list(answer);
    }
}

bounds cn_padded_bounds(const cairn_geometry *geometry, frame pose) {
    bounds box = cn_geometry_bounds(geometry, pose.q);
    vec3 reach = vec3_add(vec3_abs(pose.p), vec3_max(vec3_abs(box.lower), vec3_abs(box.upper)));
    vec3 padding = vec3_splat(BOUNDS_PADDING + RELATIVE_PADDING * vec3_max_component(reach));
    return (bounds){vec3_sub(vec3_add(pose.p, box.lower), padding), vec3_add(vec3_add(pose.p, box.upper), padding)};
}

bounds cn_query_bounds(const query *q) {
    bounds box = cn_padded_bounds(&q->geometry, (frame){VEC3_ZERO, q->transform.q});
    return cn_enclose((cairn_aabb){position_add(q->transform.p, box.lower), position_add(q->transform.p, box.upper)});
}

typedef struct piece_visit {
    frame pose;
    piece_visitor *visit;
    void *context;
} piece_visit;

static bool visit_child(void *context, const part *p) {
    const piece_visit *pieces = context;
    return pieces->visit(pieces->context, &p->geometry, frame_mul(pieces->pose, p->placement));
}

bool cn_visit_pieces(const query *q, const candidate *c, piece_visitor *visit, void *context) {
    piece_visit pieces = {transform_relative(&c->transform, &q->transform), visit, context};
    if (!is_composite(q->geometry.type)) {
        return visit(context, &q->geometry, pieces.pose);
    }
    bounds whole = cn_padded_bounds(&q->geometry, FRAME_IDENTITY);
    return cn_visit_parts(&q->geometry, whole, visit_child, &pieces);
}

/// Restates a plane about `origin`. Its body may be any distance away, and a float would lose the query's position.
static void centre_plane(candidate *c, cairn_position origin) {
    cairn_plane *plane = &c->geometry.plane;
    vec3 normal = quat_rotate(c->transform.q, plane->normal);
    cairn_position from = c->transform.p;
    double height = (double)normal.x * (origin.x - from.x) + (double)normal.y * (origin.y - from.y) +
                    (double)normal.z * (origin.z - from.z);
    *plane = (cairn_plane){normal, (float)((double)plane->offset - height)};
    c->transform = (cairn_transform){origin, QUAT_IDENTITY};
}

void cn_offer_shape(search *s, uint32_t index, const cairn_transform *transform, probe_fn *probe) {
    const shape *record = shape_at(s->w, index);
    const cairn_query_filter *filter = &s->q->filter;
    if (!(record->category_bits & filter->mask_bits) || !(record->mask_bits & filter->category_bits) ||
        (record->flags & s->skipped_flags)) {
        return;
    }
    candidate c;
    c.index = index;
    read_shape_geometry(s->w, record, &c.geometry);
    c.transform = transform ? *transform : *body_transform(s->w, body_at(s->w, record->body));
    if (c.geometry.type == CAIRN_SHAPE_PLANE) {
        centre_plane(&c, s->q->transform.p);
    }
    probe(s, &c);
}

void cn_search_body(search *s, probe_fn *probe) {
    FOR_EACH_SHAPE (index, s->w, body_at(s->w, s->q->body)) {
        if (s->limit != SEARCH_ENDED) {
            cn_offer_shape(s, index, &s->q->body_transform, probe);
        }
    }
}

typedef struct box_search {
    search *s;
    probe_fn *probe;
} box_search;

static bool offer_leaf(void *context, uint32_t shape_index) {
    const box_search *within = context;
    cn_offer_shape(within->s, shape_index, NULL, within->probe);
    return within->s->limit != SEARCH_ENDED;
}

void cn_search_box(search *s, bounds box, probe_fn *probe) {
    if (s->q->body != NONE) {
        cn_search_body(s, probe);
        return;
    }
    box_search within = {s, probe};
    for (int kind = 0; kind < TREE_KIND_COUNT && s->limit != SEARCH_ENDED; kind++) {
        tree_query(&s->w->state, (tree_kind)kind, box, offer_leaf, &within);
    }
}

/// By slabs. The measure is the fraction at which the moving box enters.
FORCE_INLINE uint32_t sweep_at_node(const void *context, uint32_t index, uint32_t *children, float *measures) {
    const search_lanes *from = context;
    const tree_node *node = &from->s->w->state.nodes.data[index];
    wide entry = wide_zero();
    wide exit = wide_splat(from->s->limit);
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        wide to_lower = wide_sub(wide_load(node->lower[axis]), from->upper[axis]);
        wide to_upper = wide_sub(wide_load(node->upper[axis]), from->lower[axis]);
        wide at_lower = wide_mul(to_lower, from->inverse_translation[axis]);
        wide at_upper = wide_mul(to_upper, from->inverse_translation[axis]);
        entry = wide_max(entry, wide_min(at_lower, at_upper));
        exit = wide_min(exit, wide_max(at_lower, at_upper));
    }
    return meet_children(node, entry, exit, children, measures);
}

void cn_search_along(search *s, const bounds *start, probe_fn *probe) {
    search_outward(s, *start, sweep_at_node, probe);
}
