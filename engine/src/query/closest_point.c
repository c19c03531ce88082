// The point of the world that is closest to a given one.
#include "collision/distance.h"
#include "query/search.h"

/// m. A shape of many parts is searched this far from the point, and then twice as far each time.
#define FIRST_RADIUS 0.25f

/// The search of one shape, in that shape's frame.
typedef struct point_search {
    const candidate *target;
    const query *q;
    vec3 point;
    bounds reach;    ///< holds every part that could be nearer than `first`
    query_hit first; ///< its measure is the limit until something is found
    bool has_hit;
} point_search;

static bounds box_about(vec3 point, float radius) {
    cairn_geometry ball = {.type = CAIRN_SHAPE_SPHERE, .sphere.radius = radius};
    return cn_padded_bounds(&ball, (frame){point, QUAT_IDENTITY});
}

static bool measure_part(void *context, const part *p) {
    point_search *nearest = context;
    if (is_triangle_outside(p, nearest->reach)) {
        return true;
    }
    frame pose = {frame_unapply(p->placement, nearest->point), QUAT_IDENTITY};
    collision_cache cache = {0};
    closest_points gap = cn_closest_points(&p->geometry, &nearest->q->geometry, &pose, &cache);

    query_hit hit = make_hit(nearest->target, p->id, 0.0f, nearest->q->transform.p, VEC3_ZERO);
    if (gap.distance > 0.0f) {
        const cairn_transform *transform = &nearest->target->transform;
        hit.rank.measure = gap.distance;
        hit.point = transform_apply(transform, frame_apply(p->placement, gap.point_a));
        hit.normal = quat_rotate(transform->q, quat_rotate(p->placement.q, gap.normal));
    }
    if (nearest->has_hit ? ranks_before(hit.rank, nearest->first.rank)
                         : hit.rank.measure <= nearest->first.rank.measure) {
        nearest->first = hit;
        nearest->has_hit = true;
        nearest->reach = box_about(nearest->point, hit.rank.measure);
    }
    return true;
}

static void probe_point(search *s, const candidate *c) {
    vec3 point = transform_unapply(&c->transform, s->q->transform.p);
    point_search nearest = {
        .target = c, .q = s->q, .point = point, .reach = box_about(point, s->limit), .first.rank.measure = s->limit};

    float radius = is_composite(c->geometry.type) ? 0.5f * FIRST_RADIUS : s->limit;
    do {
        radius = min_f(2.0f * radius, nearest.first.rank.measure);
        cn_visit_parts(&c->geometry, box_about(point, radius), measure_part, &nearest);
    } while (radius < nearest.first.rank.measure);

    if (nearest.has_hit) {
        cn_report_hit(s, &nearest.first);
    }
}

FORCE_INLINE uint32_t distance_to_node(const void *context, uint32_t index, uint32_t *children, float *measures) {
    const search_lanes *from = context;
    const tree_node *node = &from->s->w->state.nodes.data[index];
    wide distance_squared = wide_zero();
    for (int axis = 0; axis < 3; axis++) {
        wide below = wide_sub(wide_load(node->lower[axis]), from->upper[axis]);
        wide above = wide_sub(from->lower[axis], wide_load(node->upper[axis]));
        wide gap = wide_max(wide_max(below, above), wide_zero());
        distance_squared = wide_add(distance_squared, wide_mul(gap, gap));
    }
    return meet_children(node, wide_sqrt(distance_squared), wide_splat(from->s->limit), children, measures);
}

void cn_search_closest_point(search *s) {
    search_outward(s, cn_query_bounds(s->q), distance_to_node, probe_point);
}
