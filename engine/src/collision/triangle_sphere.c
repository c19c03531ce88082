// A sphere against triangles.
//
// Each triangle has one nearest point. That point is a ghost if it lies on or behind the tangent plane at a nearer one,
// since the sphere cannot reach it without first passing that plane. What is left are the true hollows of the distance.
#include "collision/cluster.h"
#include "collision/facet_lanes.h"
#include "collision/triangle_query.h"

enum { NEAR_POINT_CAPACITY = 32 };

#define SAME_SLOPE_COSINE (1.0f - 0.5f * SAME_SLOPE_SINE * SAME_SLOPE_SINE)

/// m. A face that rises ahead gets a contact when the sphere has less than this to roll before meeting it.
#define FORESIGHT 0.04f

/// In tolerances: by how much a face wins a tie with an edge.
#define FACE_BIAS 0.02f

/// The point of a triangle that is nearest to the centre, which is the origin.
typedef struct near_point {
    vec3 normal;
    float distance;
    float rank; ///< the lower hides the higher
    plane surface;
    bool is_on_smooth_edge;
    bool is_hidden;
    part_id id;
} near_point;

typedef struct sphere_search {
    part_query *query;
    vec3 center;
    float radius;
    float tolerance;
    uint32_t count;
    near_point points[NEAR_POINT_CAPACITY];
} sphere_search;

static bool hides(const sphere_search *search, const near_point *nearer, const near_point *farther) {
    float cosine = vec3_dot(nearer->normal, farther->normal);
    if (cosine >= SAME_SLOPE_COSINE) {
        return true;
    }
    bool is_on_face = farther->rank < farther->distance;
    float allowance = is_on_face ? 0.0f : search->tolerance;
    return farther->distance * cosine >= nearer->distance - allowance;
}

static void report_point(const sphere_search *search, const near_point *p, float clearance) {
    float separation = p->distance - search->radius;
    vec3 point = vec3_add_scaled(search->center, p->normal, -(search->radius + 0.5f * separation));
    part_manifold found = {
        .contact = {.normal = p->normal, .point_count = 1, .clearance = clearance, .points = {{point, separation, 0}}},
        .parts = {p->id, WHOLE_SHAPE},
    };
    search->query->sink(search->query->context, &found);
}

/// How far the sphere must move for a plane to be nearer than the nearest point's.
static float travel_to_meet(const near_point *nearest, vec3 normal, float distance) {
    return (distance - nearest->distance) / max_f(vec3_length(vec3_sub(normal, nearest->normal)), FLT_EPSILON);
}

static bool has_slope(const sphere_search *search, vec3 normal) {
    for (uint32_t i = 0; i < search->count; i++) {
        if (!search->points[i].is_hidden && vec3_dot(search->points[i].normal, normal) >= SAME_SLOPE_COSINE) {
            return true;
        }
    }
    return false;
}

/// Brings back, with its face's normal, a hidden point at the foot of a slope that is about to be met. Returns how far
/// the sphere can move before a point that stays hidden could matter.
static float look_ahead(sphere_search *search, const near_point *nearest, near_point *p) {
    if (has_slope(search, p->surface.normal)) {
        return FLT_MAX;
    }
    float height = -p->surface.offset;
    float travel = travel_to_meet(nearest, p->surface.normal, height);
    if (p->is_on_smooth_edge && travel >= 0.0f && travel < FORESIGHT) {
        p->normal = p->surface.normal;
        p->distance = height;
        p->is_hidden = false;
        return FLT_MAX;
    }
    return max_f(travel, travel_to_meet(nearest, p->normal, p->distance));
}

static void report_points(sphere_search *search) {
    const near_point *nearest = &search->points[0];
    for (uint32_t i = 1; i < search->count; i++) {
        nearest = search->points[i].rank < nearest->rank ? &search->points[i] : nearest;
    }
    float clearance = FLT_MAX;
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->points[i].is_hidden) {
            float travel = look_ahead(search, nearest, &search->points[i]);
            clearance = min_f(clearance, max_f(travel, search->tolerance));
        }
    }
    for (uint32_t i = 0; i < search->count; i++) {
        if (!search->points[i].is_hidden) {
            report_point(search, &search->points[i], clearance);
        }
    }
}

/// Forgets the farthest hidden point, or if none is hidden reports the farthest of all.
static void make_room(sphere_search *search) {
    uint32_t last = 0;
    for (uint32_t i = 1; i < search->count; i++) {
        const near_point *p = &search->points[i];
        const near_point *worst = &search->points[last];
        last = (p->is_hidden == worst->is_hidden ? p->rank > worst->rank : p->is_hidden) ? i : last;
    }
    if (!search->points[last].is_hidden) {
        report_point(search, &search->points[last], FLT_MAX);
    }
    search->points[last] = search->points[--search->count];
}

static void add_near_point(sphere_search *search, near_point p) {
    for (uint32_t i = 0; i < search->count; i++) {
        near_point *other = &search->points[i];
        if (other->rank <= p.rank) {
            p.is_hidden = p.is_hidden || hides(search, other, &p);
        } else {
            other->is_hidden = other->is_hidden || hides(search, &p, other);
        }
    }
    if (search->count == NEAR_POINT_CAPACITY) {
        make_room(search);
    }
    search->points[search->count++] = p;
}

/// The nearest points of the edges that the centre is outside of.
typedef struct rim_points {
    vector_block points;
    float edges[BATCH_LANES]; ///< the bit of the edge that a point is on, or zero at a vertex
} rim_points;

/// Returns their squared distances, which are FLT_MAX where the centre is over the face.
static wide approach_rims(const facet_lanes *facets, rim_points *rims) {
    wide3 origin = wide3_splat(VEC3_ZERO);
    wide3 nearest = origin;
    wide least = wide_splat(FLT_MAX);
    wide edges = wide_zero();
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        wide3 start = block_load(&facets->vertices[i]);
        wide3 along = edge_lanes(facets, i);
        wide fraction = closest_fraction_lanes(along, wide3_sub(origin, start));
        wide3 point = wide3_add_scaled(start, along, fraction);
        wide squared = wide3_dot(point, point);
        wide_mask is_nearer = mask_and(wide_is_positive(beyond_edge(facets, i, origin)), wide_less(squared, least));
        wide_mask is_between = mask_and(wide_is_positive(fraction), wide_less(fraction, wide_splat(1.0f)));
        nearest = wide3_select(is_nearer, point, nearest);
        least = wide_select(is_nearer, squared, least);
        edges = wide_select(is_nearer, wide_select(is_between, wide_splat((float)(1u << i)), wide_zero()), edges);
    }
    block_store(&rims->points, nearest);
    wide_store(rims->edges, edges);
    return least;
}

static bool visit_for_sphere(void *context, const triangle_batch *batch) {
    sphere_search *search = context;
    part_query *query = search->query;
    facet_lanes facets;
    rim_points rims;
    cn_make_facets(batch, &search->center, &facets, &query->gap);
    wide rim_squared = approach_rims(&facets, &rims);
    wide_mask is_on_rim = wide_less(rim_squared, wide_splat(FLT_MAX));
    wide distance = wide_select(is_on_rim, wide_sqrt(rim_squared), wide_negate(wide_load(facets.surface.offset)));
    wide_mask is_far = wide_greater(distance, wide_splat(search->radius + query->margin));
    lower_to_lanes(&query->gap, mask_and(facets.is_facing, is_far), wide_sub(distance, wide_splat(search->radius)));

    uint32_t rim_lanes = mask_bits(is_on_rim);
    FOR_EACH_BIT (lane, facets.lanes & ~mask_bits(is_far)) {
        facet f;
        take_facet(batch, &facets, lane, &f);
        near_point p = {
            .normal = f.surface.normal, .distance = lane_of(&distance, lane), .surface = f.surface, .id = f.id};
        p.rank = p.distance - FACE_BIAS * search->tolerance;
        if (rim_lanes >> lane & 1) {
            p.normal = vec3_normalize_or(vec3_negate(block_get(&rims.points, lane)), f.surface.normal);
            p.rank = p.distance;
            p.is_on_smooth_edge = f.smooth_edges & (uint32_t)(int32_t)rims.edges[lane];
        }
        add_near_point(search, p);
    }
    return true;
}

static bool pass_on_convex(void *context, const part *p) {
    const part_query *query = ((const sphere_search *)context)->query;
    return query->visit_convex(query->context, p);
}

void cn_collide_triangles_and_sphere(part_query *query) {
    sphere_search search;
    search.query = query;
    search.center = frame_apply(query->b_in_a, query->b->sphere.center);
    search.radius = query->b->sphere.radius;
    search.tolerance = contact_tolerance(search.radius);
    search.count = 0;
    cn_visit_batches(query->a, &query->box, VEC3_ZERO, visit_for_sphere, pass_on_convex, &search);
    report_points(&search);
}
