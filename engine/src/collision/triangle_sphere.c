// A sphere against triangles.
//
// Each triangle has one nearest point. That point is a ghost if it lies on or behind the tangent plane at a nearer one,
// since the sphere cannot reach it without first passing that plane. What is left are the true hollows of the distance.
#include "collision/cluster.h"
#include "collision/triangle_facet.h"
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

/// Finds the nearest point of the given edges.
static void approach_edges(const facet *f, uint32_t edges, near_point *p) {
    vec3 nearest = VEC3_ZERO;
    float least = FLT_MAX;
    for (; edges != 0; edges &= edges - 1) {
        uint32_t edge = lowest_bit(edges);
        segment s = facet_edge(f, edge);
        float fraction = closest_fraction(s, VEC3_ZERO);
        vec3 point = segment_point(s, fraction);
        if (vec3_length_squared(point) < least) {
            nearest = point;
            least = vec3_length_squared(point);
            p->is_on_smooth_edge = fraction > 0.0f && fraction < 1.0f && (f->smooth_edges >> edge & 1);
        }
    }
    p->distance = sqrtf(least);
    p->rank = p->distance;
    p->normal = vec3_normalize_or(vec3_negate(nearest), f->surface.normal);
}

static bool visit_for_sphere(void *context, const part *triangle) {
    sphere_search *search = context;
    part_query *query = search->query;
    if (triangle->geometry.type != CAIRN_SHAPE_TRIANGLE) {
        return query->visit_convex(query->context, triangle);
    }
    facet f;
    if (!make_facet(triangle, search->center, &f, &query->gap)) {
        return true;
    }
    near_point p = {.normal = f.surface.normal, .distance = -f.surface.offset, .surface = f.surface, .id = f.id};
    p.rank = p.distance - FACE_BIAS * search->tolerance;
    float reach = search->radius + query->margin;
    uint32_t edges = p.distance <= reach ? edges_outside(&f, VEC3_ZERO) : 0;
    if (edges != 0) {
        approach_edges(&f, edges, &p);
    }
    if (p.distance <= reach) {
        add_near_point(search, p);
    } else {
        query->gap = min_f(query->gap, p.distance - search->radius);
    }
    return true;
}

void cn_collide_triangles_and_sphere(part_query *query) {
    sphere_search search;
    search.query = query;
    search.center = frame_apply(query->b_in_a, query->b->sphere.center);
    search.radius = query->b->sphere.radius;
    search.tolerance = contact_tolerance(search.radius);
    search.count = 0;
    cn_visit_parts(query->a, query->box, visit_for_sphere, &search);
    report_points(&search);
}
