// Rays against soft bodies. A tree over their triangles would have to be refitted by every step, so there is none: a
// ray that enters a soft body's box tries them all.
#include "collision/ray.h"
#include "geometry/double_vector.h"
#include "query/search.h"
#include "state/soft_access.h"

/// A ray in one soft body's frame, and the first thing that it has hit there.
typedef struct soft_ray {
    const fabric *f;
    const particle *particles;
    dvec3 origin, translation;
    query_hit first; ///< whose triangle is -1 until there is one
} soft_ray;

static bool enters_box(const soft_ray *ray, bounds box, float margin) {
    const double origin[3] = {ray->origin.x, ray->origin.y, ray->origin.z};
    const double translation[3] = {ray->translation.x, ray->translation.y, ray->translation.z};
    double first = 0.0, last = 1.0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double step = translation[axis] != 0.0 ? translation[axis] : (double)LEAST_TRANSLATION;
        double at_lower = ((double)(vec3_component(box.lower, axis) - margin) - origin[axis]) / step;
        double at_upper = ((double)(vec3_component(box.upper, axis) + margin) - origin[axis]) / step;
        first = max_d(first, min_d(at_lower, at_upper));
        last = min_d(last, max_d(at_lower, at_upper));
    }
    return first <= last;
}

static void keep_first(soft_ray *ray, float fraction, vec3 normal, uint32_t piece, uint32_t vertex) {
    if (fraction >= 0.0f && fraction <= 1.0f && (ray->first.rank.triangle < 0 || fraction < ray->first.rank.measure)) {
        ray->first.rank.measure = fraction;
        ray->first.rank.triangle = (int32_t)piece;
        ray->first.material = vertex;
        ray->first.normal = normal;
    }
}

/// The side of an edge that the ray is on changes only in sign with the edge's direction, so none slips between two
/// triangles. Cloth is hit from either side, and a closed body from outside.
static void try_triangle(soft_ray *ray, uint32_t triangle) {
    dvec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] =
            dvec3_sub(dvec3_from(ray->particles[ray->f->corners.data[3 * triangle + i]].position), ray->origin);
    }
    double weights[3];
    for (uint32_t i = 0; i < 3; i++) {
        weights[i] = dvec3_dot(dvec3_cross(corners[(i + 2) % 3], corners[(i + 1) % 3]), ray->translation);
        if (i == 1 && weights[0] * weights[1] < 0.0) {
            return;
        }
    }
    double total = weights[0] + weights[1] + weights[2];
    bool is_front = total > 0.0;
    if (total == 0.0 || weights[0] * total < 0.0 || weights[1] * total < 0.0 || weights[2] * total < 0.0 ||
        (!is_front && ray->f->summary.type == CAIRN_SOFT_CLOSED)) {
        return;
    }
    dvec3 normal = dvec3_cross(dvec3_sub(corners[1], corners[0]), dvec3_sub(corners[2], corners[0]));
    double fraction = dvec3_dot(normal, corners[0]) / dvec3_dot(normal, ray->translation);
    uint32_t nearest = fabs(weights[1]) > fabs(weights[0]);
    nearest = fabs(weights[2]) > fabs(weights[nearest]) ? 2 : nearest;
    normal = dvec3_scale(normal, (is_front ? 1.0 : -1.0) / sqrt(dvec3_length_squared(normal)));
    keep_first(ray, (float)fraction, dvec3_narrow(normal), triangle, ray->f->indices.data[3 * triangle + nearest]);
}

static void try_segment(soft_ray *ray, uint32_t index, float radius) {
    vec3 start = ray->particles[index].position, end = ray->particles[index + 1].position;
    cairn_geometry piece = {.type = CAIRN_SHAPE_CAPSULE, .capsule = {start, end, max_f(radius, CAIRN_MIN_LENGTH)}};
    ray_hit hit;
    if (cn_cast_ray(&piece, dvec3_narrow(ray->origin), dvec3_narrow(ray->translation), &hit)) {
        vec3 point = dvec3_narrow(dvec3_add_scaled(ray->origin, ray->translation, (double)hit.fraction));
        bool is_nearer_end = vec3_length_squared(vec3_sub(point, end)) < vec3_length_squared(vec3_sub(point, start));
        keep_first(ray, hit.fraction, hit.normal, index, index + is_nearer_end);
    }
}

static void probe_soft_body(search *s, uint32_t index) {
    const soft_body *soft = soft_body_at(s->w, index);
    cairn_position start = s->q->transform.p;
    soft_ray ray = {fabric_of(s->w, soft),
                    particles_of(s->w, soft),
                    {start.x - soft->origin.x, start.y - soft->origin.y, start.z - soft->origin.z},
                    dvec3_from(s->q->translation),
                    {.rank = {0.0f, SOFT_BODY_HIT + index, -1, -1}}};
    if (!enters_box(&ray, soft->box, soft->def.thickness + 10.0f * CAIRN_MIN_LENGTH)) {
        return;
    }
    for (uint32_t triangle = 0; triangle < ray.f->summary.triangle_count; triangle++) {
        try_triangle(&ray, triangle);
    }
    for (uint32_t i = 0; ray.f->summary.type == CAIRN_SOFT_ROPE && i + 1 < ray.f->rest.count; i++) {
        try_segment(&ray, i, soft->def.thickness);
    }
    if (ray.first.rank.triangle >= 0 && ray.first.rank.measure <= s->limit) {
        ray.first.point = position_add(start, vec3_scale(s->q->translation, ray.first.rank.measure));
        cn_report_hit(s, &ray.first);
    }
}

void cn_search_soft_bodies(search *s) {
    FOR_EACH_SOFT_BODY (index, s->w) {
        cairn_filter filter = soft_body_at(s->w, index)->def.filter;
        if (s->limit != SEARCH_ENDED && (filter.category_bits & s->q->filter.mask_bits) &&
            (filter.mask_bits & s->q->filter.category_bits)) {
            probe_soft_body(s, index);
        }
    }
}
