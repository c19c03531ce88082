// The planes around a mover.
//
// Where two surfaces meet flush, the edge of the farther one gives a tilted plane that would trip the mover. That edge
// lies on or behind the nearer one's plane, which already keeps the mover from it, so such planes are left out.
#include "collision/composite.h"
#include "collision/flat_pair.h"
#include "query/search.h"

/// m, how far a point may stand out from a plane and still be covered by it.
#define FLUSH_TOLERANCE (0.2f * LINEAR_SLOP)

/// How many of the deepest planes can cover others.
enum { MAX_COVERS = 32 };

static void report_unless_covered(search *s, const query_hit *hit) {
    for (uint32_t i = 0; i < s->cover_count && ranks_before(s->covers[i].rank, hit->rank); i++) {
        if (vec3_dot(s->covers[i].normal, position_sub(hit->point, s->covers[i].point)) <= FLUSH_TOLERANCE) {
            return;
        }
    }
    cn_report_hit(s, hit);
}

typedef struct mover_contact {
    search *s;
    const candidate *target;
} mover_contact;

static void report_manifold(void *context, part_manifold *found) {
    const mover_contact *touch = context;
    const manifold *m = &found->contact;
    const manifold_point *deepest = &m->points[0];
    for (uint32_t i = 1; i < m->point_count; i++) {
        deepest = m->points[i].separation < deepest->separation ? &m->points[i] : deepest;
    }
    const cairn_transform *transform = &touch->target->transform;
    vec3 on_shape = vec3_add_scaled(deepest->point, m->normal, -0.5f * deepest->separation);
    query_hit hit = make_hit(touch->target, found->parts[0], deepest->separation, transform_apply(transform, on_shape),
                             quat_rotate(transform->q, m->normal));
    if (touch->s->limit != SEARCH_ENDED) {
        report_unless_covered(touch->s, &hit);
    }
}

/// Whether the mover lies in the plane of a 2D world's shape. Their solids could push it out of that plane.
static bool is_flat_pair(const search *s, const frame *pose) {
    const cairn_capsule *mover = &s->q->geometry.capsule;
    return is_planar(s->w) && mover->center1.z == 0.0f && mover->center2.z == 0.0f && pose->p.z == 0.0f &&
           pose->q.x == 0.0f && pose->q.y == 0.0f;
}

static void collide_outlines(const cairn_geometry *target, const cairn_geometry *mover, const frame *pose,
                             manifold *result) {
    flat_convex outlines[2];
    cn_flatten_convex(target, (vec2){1.0f, 0.0f}, (vec2){0.0f, 0.0f}, &outlines[0]);
    cn_flatten_convex(mover, heading_of(pose->q), flatten(pose->p), &outlines[1]);
    cn_collide_flat(&outlines[0], &outlines[1], SPECULATIVE_DISTANCE, result);
}

static void probe_planes(search *s, const candidate *c) {
    mover_contact touch = {s, c};
    const cairn_geometry *mover = &s->q->geometry;
    frame pose = transform_relative(&c->transform, &s->q->transform);
    bool is_flat = is_flat_pair(s, &pose);
    if (is_composite(c->geometry.type)) {
        (is_flat ? cn_collide_with_chain : cn_collide_composite)(&c->geometry, mover, &pose, SPECULATIVE_DISTANCE,
                                                                 report_manifold, &touch);
        return;
    }
    part_manifold found = {.parts = {WHOLE_SHAPE, WHOLE_SHAPE}};
    if (is_flat) {
        collide_outlines(&c->geometry, mover, &pose, &found.contact);
    } else {
        cn_collide(&c->geometry, mover, &pose, SPECULATIVE_DISTANCE, &(collision_cache){0}, &found.contact);
    }
    if (found.contact.point_count > 0) {
        report_manifold(&touch, &found);
    }
}

void cn_search_mover_planes(search *s) {
    bounds box = bounds_widen(cn_query_bounds(s->q), vec3_splat(SPECULATIVE_DISTANCE));

    query_hit deepest[MAX_COVERS];
    query_answer all = {.layout = &cn_hit_list, .items = deepest, .capacity = MAX_COVERS};
    query listing = *s->q;
    listing.form = FORM_LIST;
    search gathering = {s->w, &listing, &all, s->skipped_flags, s->limit, NULL, 0};
    cn_search_box(&gathering, box, probe_planes);
    cn_finish_list(&all);

    search sifting = *s;
    sifting.covers = deepest;
    sifting.cover_count = min_u32(all.count, MAX_COVERS);
    if (all.count > MAX_COVERS) {
        cn_search_box(&sifting, box, probe_planes);
        return;
    }
    for (uint32_t i = 0; i < all.count; i++) {
        report_unless_covered(&sifting, &deepest[i]);
    }
}
