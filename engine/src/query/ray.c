// Rays.
#include "collision/shape_ray.h"
#include "query/search.h"

static void probe_ray(search *s, const candidate *c) {
    const query *q = s->q;
    vec3 origin = transform_unapply(&c->transform, q->transform.p);
    vec3 translation = quat_unrotate(c->transform.q, q->translation);
    part_hit found;
    if (cn_cast_ray_at_geometry(&c->geometry, origin, translation, s->limit, &found)) {
        cairn_position point = position_add(q->transform.p, vec3_scale(q->translation, found.hit.fraction));
        query_hit hit = make_hit(c, found.id, found.hit.fraction, point, quat_rotate(c->transform.q, found.hit.normal));
        cn_report_hit(s, &hit);
    }
}

void cn_search_ray(search *s) {
    // The origin is a box to the trees, since a float cannot hold it exactly.
    cairn_position origin = s->q->transform.p;
    bounds start = cn_enclose((cairn_aabb){origin, origin});
    cn_search_along(s, &start, probe_ray);
}
