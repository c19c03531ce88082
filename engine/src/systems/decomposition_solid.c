// The solid that a mesh stands for: what is inside it, and how far a point is from it.
#include "collision/simplex.h"
#include "systems/decomposition_job.h"

enum {
    // Of the six rays along the axes from a point that is inside, these many wind round it or first meet the back of a
    // face, and these many meet anything. So a solid may have faces missing.
    LEAST_WINDING_RAYS = 3,
    LEAST_BLOCKED_RAYS = 5,
};

/// The two rays that leave a point along an axis, backward and forward.
typedef struct ray_pair {
    const decomposer *job;
    vec3 point;
    uint32_t axis;
    int32_t windings[2];
    bool is_blocked[2];
    float to_back[2], to_front[2]; ///< the distances to the nearest faces that are seen from each side
} ray_pair;

/// A point as seen from the rays' origin, with z along them.
static dvec3 seen_along(const ray_pair *rays, vec3 point) {
    dvec3 p = dvec3_sub(dvec3_from(point), dvec3_from(rays->point));
    return rays->axis == 0 ? (dvec3){p.y, p.z, p.x} : rays->axis == 1 ? (dvec3){p.z, p.x, p.y} : p;
}

/// Whether the rays pass to the left of an edge. The reverse edge always gives the other answer, so a ray through an
/// edge or a vertex crosses the surface once.
static bool passes_left(dvec3 from, dvec3 to, double *weight) {
    *weight = from.x * to.y - from.y * to.x;
    return *weight != 0.0 ? *weight > 0.0 : from.y != to.y ? from.y > to.y : from.x < to.x;
}

static bool count_crossings(void *context, const uint32_t *triangles, uint32_t count) {
    ray_pair *rays = context;
    for (const uint32_t *t = triangles; t < triangles + count; t++) {
        dvec3 a = seen_along(rays, triangle_corner(rays->job, *t, 0));
        dvec3 b = seen_along(rays, triangle_corner(rays->job, *t, 1));
        dvec3 c = seen_along(rays, triangle_corner(rays->job, *t, 2));
        dvec3 weights;
        bool faces_forward = passes_left(b, c, &weights.x);
        if (passes_left(c, a, &weights.y) != faces_forward || passes_left(a, b, &weights.z) != faces_forward ||
            weights.x + weights.y + weights.z == 0.0) {
            continue;
        }
        float distance = (float)(dvec3_dot(weights, (dvec3){a.z, b.z, c.z}) / (weights.x + weights.y + weights.z));
        bool is_ahead = distance > 0.0f;
        rays->is_blocked[is_ahead] = true;
        bool is_sheet = rays->job->facts.data[*t].is_sheet;
        rays->windings[is_ahead] += is_sheet ? 0 : faces_forward ? 1 : -1;
        float *nearest_seen = faces_forward == is_ahead && !is_sheet ? rays->to_back : rays->to_front;
        nearest_seen[is_ahead] = min_f(nearest_seen[is_ahead], fabsf(distance));
    }
    return true;
}

static ray_pair cast_rays(const decomposer *job, vec3 point, uint32_t axis) {
    const float far = 8.0f;
    ray_pair rays = {.job = job, .point = point, .axis = axis, .to_back = {far, far}, .to_front = {far, far}};
    vec3 reach = {axis == 0 ? far : 0.0f, axis == 1 ? far : 0.0f, axis == 2 ? far : 0.0f};
    cn_search_baked_tree(&job->mesh->tree, &(bounds){vec3_sub(point, reach), vec3_add(point, reach)}, count_crossings,
                         &rays);
    return rays;
}

bool cn_sees_sky(const decomposer *job, vec3 point) {
    return !cast_rays(job, point, 1).is_blocked[1];
}

bool cn_is_in_solid(const decomposer *job, vec3 point) {
    int winding_rays = 6;
    int blocked_rays = 6;
    for (uint32_t axis = 0; axis < 3; axis++) {
        ray_pair rays = cast_rays(job, point, axis);
        for (uint32_t way = 0; way < 2; way++) {
            winding_rays -= rays.windings[way] == 0 && rays.to_back[way] > rays.to_front[way] - job->noise;
            blocked_rays -= !rays.is_blocked[way];
        }
        if (winding_rays < LEAST_WINDING_RAYS || blocked_rays < LEAST_BLOCKED_RAYS) {
            return false;
        }
    }
    return true;
}

uint32_t cn_solid_side(decomposer *job, uint32_t triangle) {
    triangle_facts *facts = &job->facts.data[triangle];
    if (facts->side == SIDE_UNKNOWN) {
        vec3 middle = vec3_lerp(triangle_corner(job, triangle, 0), triangle_corner(job, triangle, 1), 0.5f);
        vec3 center = vec3_lerp(middle, triangle_corner(job, triangle, 2), 1.0f / 3.0f);
        vec3 step = vec3_scale(vec3_direction(triangle_area(job, triangle)), 2.0f * job->noise);
        bool is_behind = cn_is_in_solid(job, vec3_sub(center, step));
        bool is_in_front = cn_is_in_solid(job, vec3_add(center, step));
        facts->side = is_behind     ? is_in_front ? SOLID_AROUND : SOLID_BEHIND
                      : is_in_front ? SOLID_IN_FRONT
                                    : SOLID_NOWHERE;
    }
    return facts->side;
}

float cn_distance_squared_to(const decomposer *job, uint32_t triangle, vec3 point) {
    dvec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = dvec3_from(vec3_sub(triangle_corner(job, triangle, i), point));
    }
    nearest best = {.distance_squared = DBL_MAX};
    offer_triangle(corners, 0, 1, 2, &best);
    return (float)best.distance_squared;
}

typedef struct nearest_search {
    const decomposer *job;
    vec3 point;
    float distance_squared;
    uint32_t triangle;
} nearest_search;

FORCE_INLINE uint32_t reach_children(const void *context, uint32_t index, uint32_t *children, float *measures) {
    const nearest_search *search = context;
    const baked_node *node = &search->job->mesh->tree.nodes[index];
    wide sum = wide_zero();
    UNROLLED
    for (uint32_t axis = 0; axis < 3; axis++) {
        wide at = wide_splat(vec3_component(search->point, axis));
        wide gap = wide_max(wide_sub(baked_side(node, 0, axis), at), wide_sub(at, baked_side(node, 1, axis)));
        gap = wide_max(gap, wide_zero());
        sum = wide_add_product(sum, gap, gap);
    }
    memcpy(children, node->children, sizeof node->children);
    wide_store(measures, sum);
    return mask_bits(wide_less(sum, wide_splat(search->distance_squared)));
}

static bool reach_leaf(void *context, uint32_t leaf) {
    nearest_search *search = context;
    for (uint32_t t = leaf % PAIRED_LEAF; t <= leaf % PAIRED_LEAF + leaf / PAIRED_LEAF; t++) {
        float distance_squared = cn_distance_squared_to(search->job, t, search->point);
        if (distance_squared < search->distance_squared) {
            search->distance_squared = distance_squared;
            search->triangle = t;
        }
    }
    return true;
}

float cn_surface_distance(const decomposer *job, vec3 point, uint32_t *triangle) {
    pending_child stack[PENDING_CAPACITY(MAX_BAKED_DEPTH)];
    float guess = *triangle == NONE ? FLT_MAX : cn_distance_squared_to(job, *triangle, point);
    nearest_search search = {job, point, guess, *triangle};
    search_nearest_first(0, &search.distance_squared, reach_children, reach_leaf, &search, stack);
    *triangle = search.triangle;
    return sqrtf(search.distance_squared);
}
