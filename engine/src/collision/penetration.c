// The depth of an overlap, by expanding a polytope inside B - A until its nearest face is on the surface.
//
// Faces keep a signed distance, so the origin need not start inside. The answer is the best normal tried and the true
// gap along it, so it parts the shapes even if the search is cut short by rounding or by a ring of equal answers.
#include "collision/difference.h"

enum { MAX_FACES = 4 + 2 * MAX_EXPANSION_STEPS, MAX_HORIZON = 3 * MAX_FACES };

/// A point is in a face's plane if it is within this share of its distance from a corner.
#define FLATNESS 1e-13

/// m. A difference that is thinner than this has no inside.
#define LEAST_THICKNESS 1e-9

/// A depth needs no more than this relative precision.
#define CONVERGENCE 1e-6

typedef struct face {
    dvec3 normal; ///< outward
    double depth; ///< of the origin below it
    uint8_t corners[3];
} face;

typedef struct expansion {
    difference *d;
    uint32_t face_count;
    face faces[MAX_FACES];
} expansion;

/// The edges between the faces that a new point sees and those that it does not.
typedef struct horizon {
    uint32_t count;
    uint8_t edges[MAX_HORIZON][2];
} horizon;

/// False for a face with no area.
static bool make_face(const difference *d, uint8_t a, uint8_t b, uint8_t c, face *result) {
    dvec3 area = dvec3_cross(dvec3_sub(d->points[b], d->points[a]), dvec3_sub(d->points[c], d->points[a]));
    dvec3 normal = dvec3_normalize_or(area, (dvec3){0});
    *result = (face){normal, dvec3_dot(normal, d->points[a]), {a, b, c}};
    return dvec3_length_squared(normal) > 0.0;
}

/// A unit vector that is square to all of a simplex of up to three points.
static dvec3 direction_across(const simplex *s) {
    dvec3 up = {0.0, 1.0, 0.0};
    if (s->count == 1) {
        return up;
    }
    dvec3 along = dvec3_normalize_or(dvec3_sub(s->points[1], s->points[0]), up);
    dvec3 any = dvec3_perpendicular(along);
    return s->count == 2 ? any : dvec3_normalize_or(dvec3_cross(along, dvec3_sub(s->points[2], s->points[0])), any);
}

/// Grows a simplex into a tetrahedron. False if the difference is flat, and then its normal has been tried.
static bool inflate(difference *d, simplex *s) {
    while (s->count < 4) {
        dvec3 across = direction_across(s);
        uint8_t below = probe_difference(d, across);
        uint8_t above = probe_difference(d, dvec3_negate(across));
        double fall = dvec3_dot(dvec3_sub(s->points[0], d->points[below]), across);
        double rise = dvec3_dot(dvec3_sub(d->points[above], s->points[0]), across);
        if (max_d(fall, rise) < LEAST_THICKNESS) {
            return false;
        }
        extend_simplex(s, d, fall > rise ? below : above);
    }
    return true;
}

static bool start_expansion(expansion *e, const simplex *s) {
    const uint8_t *v = s->vertices_a;
    dvec3 base = dvec3_cross(dvec3_sub(s->points[1], s->points[0]), dvec3_sub(s->points[2], s->points[0]));
    bool is_inverted = dvec3_dot(base, dvec3_sub(s->points[3], s->points[0])) > 0.0;
    uint8_t second = v[is_inverted ? 2 : 1];
    uint8_t third = v[is_inverted ? 1 : 2];
    e->face_count = 4;
    return make_face(e->d, v[0], second, third, &e->faces[0]) && make_face(e->d, second, v[0], v[3], &e->faces[1]) &&
           make_face(e->d, third, second, v[3], &e->faces[2]) && make_face(e->d, v[0], third, v[3], &e->faces[3]);
}

/// Adds an edge of a face that is seen, or cancels it against the same edge of another.
static void toggle_edge(horizon *h, uint8_t from, uint8_t to) {
    for (uint32_t i = 0; i < h->count; i++) {
        if (h->edges[i][0] == to && h->edges[i][1] == from) {
            h->count--;
            memmove(h->edges[i], h->edges[h->count], sizeof h->edges[i]);
            return;
        }
    }
    h->edges[h->count][0] = from;
    h->edges[h->count++][1] = to;
}

static bool sees(const difference *d, const face *f, uint8_t point) {
    dvec3 offset = dvec3_sub(d->points[point], d->points[f->corners[0]]);
    double height = dvec3_dot(f->normal, offset);
    return height > 0.0 && height * height > FLATNESS * FLATNESS * dvec3_length_squared(offset);
}

/// Takes in a point. False, with nothing changed, if rounding would leave the polytope torn.
static bool expand(expansion *e, uint8_t point) {
    horizon h;
    h.count = 0;
    uint16_t seen[MAX_FACES];
    uint32_t seen_count = 0;
    for (uint32_t i = 0; i < e->face_count; i++) {
        const face *f = &e->faces[i];
        if (sees(e->d, f, point)) {
            seen[seen_count++] = (uint16_t)i;
            toggle_edge(&h, f->corners[0], f->corners[1]);
            toggle_edge(&h, f->corners[1], f->corners[2]);
            toggle_edge(&h, f->corners[2], f->corners[0]);
        }
    }
    // Faces that make one patch have at most two more edges round them than there are faces.
    if (h.count < 3 || h.count > seen_count + 2) {
        return false;
    }
    face made[MAX_FACES];
    for (uint32_t i = 0; i < h.count; i++) {
        if (!make_face(e->d, h.edges[i][0], h.edges[i][1], point, &made[i])) {
            return false;
        }
    }
    while (seen_count > 0) {
        e->face_count--;
        e->faces[seen[--seen_count]] = e->faces[e->face_count];
    }
    memcpy(&e->faces[e->face_count], made, h.count * sizeof *made);
    e->face_count += h.count;
    return true;
}

static const face *nearest_face(const expansion *e) {
    const face *nearest_yet = e->faces;
    for (uint32_t i = 1; i < e->face_count; i++) {
        nearest_yet = e->faces[i].depth < nearest_yet->depth ? &e->faces[i] : nearest_yet;
    }
    return nearest_yet;
}

/// Finds the points of the cores from the face that comes nearest to where the best normal leaves the difference.
static separation describe(const expansion *e) {
    dvec3 way_out = dvec3_scale(e->d->best_normal, e->d->best_gap);
    simplex best = {.count = 1, .weights = {1.0}};
    double least_squared = DBL_MAX;
    for (uint32_t i = 0; i < e->face_count; i++) {
        const face *f = &e->faces[i];
        double height = dvec3_dot(f->normal, way_out) - f->depth;
        if (height * height >= least_squared) {
            continue;
        }
        simplex s = {0};
        for (uint32_t corner = 0; corner < 3; corner++) {
            extend_simplex(&s, e->d, f->corners[corner]);
            s.points[corner] = dvec3_sub(s.points[corner], way_out);
        }
        double distance_squared = dvec3_length_squared(reduce_simplex(&s));
        if (distance_squared < least_squared) {
            least_squared = distance_squared;
            best = s;
        }
    }
    return separation_at(e->d, &best, way_out, e->d->best_gap);
}

separation cn_penetration(difference *d, const simplex *start, separation_goal goal) {
    expansion e;
    e.d = d;
    simplex s = *start;
    if (!inflate(d, &s) || !start_expansion(&e, &s)) {
        return separation_at(d, start, (dvec3){0}, min_d(d->best_gap, 0.0));
    }
    const face *f = nearest_face(&e);
    for (uint32_t step = 0; step < MAX_EXPANSION_STEPS; step++) {
        if (-f->depth <= goal.least) {
            return separation_at(d, start, (dvec3){0}, -f->depth);
        }
        uint8_t point = probe_difference(d, dvec3_negate(f->normal));
        if (-d->best_gap - f->depth <= goal.precision + CONVERGENCE * f->depth || !expand(&e, point)) {
            break;
        }
        f = nearest_face(&e);
    }
    return describe(&e);
}
