// Casts of shapes and of movers: each convex piece of the query against each part that lies along its path.
#include "collision/cast.h"
#include "collision/distance.h"
#include "query/search.h"

/// m. How far a cast mover may sink into a surface, so that one at rest on it slides freely over its seams.
#define MOVER_SINK LINEAR_SLOP

/// m. How much of that it is then held back from, so that the next cast does not start in an overlap.
#define MOVER_STAND_OFF (0.1f * MOVER_SINK)

/// A cast at one shape, in that shape's frame.
typedef struct shape_sweep {
    const candidate *target;
    bool is_mover;
    vec3 translation;

    const cairn_geometry *piece;
    frame pose;
    bounds start; ///< of the piece

    query_hit first; ///< its measure is the limit until something is hit
    bool has_hit;
} shape_sweep;

static float thin_radius(float radius) {
    return max_f(radius - MOVER_SINK, 0.5f * radius);
}

/// Casts a capsule that is thinner than the mover, and than its distance from a part that it overlaps.
static bool cast_mover_at(const cairn_geometry *target, cairn_geometry mover, const frame *pose, vec3 translation,
                          cast_hit *hit) {
    mover.capsule.radius = thin_radius(mover.capsule.radius);
    if (!cn_cast_convex(target, &mover, pose, translation, hit)) {
        return false;
    }
    if (!vec3_is_zero(hit->normal)) {
        return true;
    }
    collision_cache cache = {0};
    float axis_distance = cn_closest_points(target, &mover, pose, &cache).distance + mover.capsule.radius;
    mover.capsule.radius = thin_radius(axis_distance);

    // A part that its very axis touches has no side to stop it on. Only the planes can push it out.
    return axis_distance > CAIRN_MIN_LENGTH && cn_cast_convex(target, &mover, pose, translation, hit) &&
           !vec3_is_zero(hit->normal);
}

/// The part of the translation that may yet hold a first hit.
static vec3 remaining_path(const shape_sweep *sweep) {
    return vec3_scale(sweep->translation, sweep->first.rank.measure / MEASURE_ALLOWANCE);
}

static bool sweep_at_part(void *context, const part *p) {
    shape_sweep *sweep = context;
    vec3 path = remaining_path(sweep);
    bounds swept = {vec3_add(sweep->start.lower, vec3_min(path, VEC3_ZERO)),
                    vec3_add(sweep->start.upper, vec3_max(path, VEC3_ZERO))};
    if (is_triangle_outside(p, swept) || is_back_facing(p, sweep->translation)) {
        return true;
    }

    frame pose = frame_mul(frame_inverse(p->placement), sweep->pose);
    vec3 translation = quat_unrotate(p->placement.q, sweep->translation);
    cast_hit found;
    bool is_hit = sweep->is_mover ? cast_mover_at(&p->geometry, *sweep->piece, &pose, translation, &found)
                                  : cn_cast_convex(&p->geometry, sweep->piece, &pose, translation, &found);
    if (!is_hit || found.fraction > sweep->first.rank.measure) {
        return true;
    }

    const cairn_transform *transform = &sweep->target->transform;
    cairn_position point = transform_apply(transform, frame_apply(p->placement, found.point));
    vec3 normal = quat_rotate(transform->q, quat_rotate(p->placement.q, found.normal));
    query_hit hit = make_hit(sweep->target, p->id, found.fraction, point, normal);
    if (!sweep->has_hit || ranks_before(hit.rank, sweep->first.rank)) {
        sweep->first = hit;
        sweep->has_hit = true;
    }
    return true;
}

static bool sweep_piece(void *context, const cairn_geometry *piece, frame pose) {
    shape_sweep *sweep = context;
    sweep->piece = piece;
    sweep->pose = pose;
    sweep->start = cn_padded_bounds(piece, pose);
    return cn_visit_parts_along(&sweep->target->geometry, sweep->start, remaining_path(sweep), sweep_at_part, sweep);
}

void cn_probe_sweep(search *s, const candidate *c) {
    shape_sweep sweep = {.target = c,
                         .is_mover = s->q->subject == QUERY_MOVER_CAST,
                         .translation = quat_unrotate(c->transform.q, s->q->translation),
                         .first.rank.measure = s->limit};
    cn_visit_pieces(s->q, c, sweep_piece, &sweep);
    if (sweep.has_hit) {
        cn_report_hit(s, &sweep.first);
    }
}

void cn_search_sweep(search *s) {
    bounds start = cn_query_bounds(s->q);
    cn_search_along(s, &start, cn_probe_sweep);
}

float cn_mover_fraction(const query *q, const query_answer *answer) {
    if (answer->count == 0) {
        return 1.0f;
    }
    float fraction = answer->first.rank.measure;
    float approach = -vec3_dot(answer->first.normal, q->translation);
    return fraction * approach > MOVER_STAND_OFF ? fraction - MOVER_STAND_OFF / approach : 0.0f;
}
