// Overlaps with a box, a point or a shape.
#include "collision/distance.h"
#include "query/search.h"

static void report_overlap(search *s, const candidate *c) {
    query_hit hit = make_hit(c, WHOLE_SHAPE, 0.0f, s->q->transform.p, VEC3_ZERO);
    cn_report_hit(s, &hit);
}

static bool is_at_or_below(cairn_position a, cairn_position b) {
    return a.x <= b.x && a.y <= b.y && a.z <= b.z;
}

static void probe_box(search *s, const candidate *c) {
    const shape *record = shape_at(s->w, c->index);
    cairn_aabb tight = cn_shape_aabb(s->w, record, body_transform(s->w, body_at(s->w, record->body)));
    if (is_at_or_below(tight.lower, s->q->upper) && is_at_or_below(s->q->transform.p, tight.upper)) {
        report_overlap(s, c);
    }
}

void cn_search_box_overlap(search *s) {
    cn_search_box(s, cn_enclose((cairn_aabb){s->q->transform.p, s->q->upper}), probe_box);
}

/// One convex piece of the query, in a shape's frame.
typedef struct overlap_test {
    const cairn_geometry *target;
    const cairn_geometry *piece;
    frame pose;
    bounds box;
} overlap_test;

static bool is_clear_of_part(void *context, const part *p) {
    const overlap_test *test = context;
    if (is_triangle_outside(p, test->box)) {
        return true;
    }
    frame pose = frame_mul(frame_inverse(p->placement), test->pose);
    collision_cache cache = {0};
    return cn_closest_points(&p->geometry, test->piece, &pose, &cache).distance > 0.0f;
}

static bool is_piece_clear(void *context, const cairn_geometry *piece, frame pose) {
    overlap_test *test = context;
    *test = (overlap_test){test->target, piece, pose, cn_padded_bounds(piece, pose)};
    return cn_visit_parts(test->target, test->box, is_clear_of_part, test);
}

static void probe_shape(search *s, const candidate *c) {
    overlap_test test = {.target = &c->geometry};
    if (!cn_visit_pieces(s->q, c, is_piece_clear, &test)) {
        report_overlap(s, c);
    }
}

void cn_search_shape_overlap(search *s) {
    cn_search_box(s, cn_query_bounds(s->q), probe_shape);
}
