// Rays.
#include "collision/shape_ray.h"
#include "query/search.h"

void cn_probe_ray(search *s, const candidate *c) {
    const query *q = s->q;
    vec3 origin = position_sub(q->transform.p, c->transform.p);
    vec3 translation = q->translation;
    bool is_turned = !vec3_is_zero(quat_vector(c->transform.q));
    if (is_turned) {
        origin = quat_unrotate(c->transform.q, origin);
        translation = quat_unrotate(c->transform.q, translation);
    }
    part_hit found;
    if (cn_cast_ray_at_geometry(&c->geometry, origin, translation, s->limit, &found)) {
        cairn_position point = position_add(q->transform.p, vec3_scale(q->translation, found.hit.fraction));
        vec3 normal = is_turned ? quat_rotate(c->transform.q, found.hit.normal) : found.hit.normal;
        query_hit hit = make_hit(c, found.id, found.hit.fraction, point, normal);
        cn_report_hit(s, &hit);
    }
}

void cn_search_ray(search *s) {
    // The origin is a box to the trees, since a float cannot hold it exactly.
    cairn_position origin = s->q->transform.p;
    bounds start = cn_enclose((cairn_aabb){origin, origin});
    cn_search_along(s, &start, cn_probe_ray);
    if (s->q->sees_soft_bodies && pool_live_count(s->w->state.soft_bodies) > 0) {
        cn_search_soft_bodies(s);
    }
}
