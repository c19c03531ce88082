// The patch that two outlines share, and the four points that stand for it.
//
// The gap between two flat outlines is linear over the patch. So it is least at a corner of one, where their borders
// cross, or at the lowest point of a rim, and those are the candidates.
#include "collision/outline.h"

#include "collision/segment.h"

/// Each corner of two polygons, two crossings for each edge of one, and some points on rims.
enum { MAX_CANDIDATES = 4 * MAX_POLYTOPE_VERTICES + 12 };

/// In tolerances. A rim that dips by less is level, and keeps the points that are fixed in its shape.
#define LEVEL_DIP 0.1

/// In tolerances. Points that are closer together than this count as one.
#define LEAST_SPACING 2.0

/// The feature of the point at which two lines cross.
enum { FEATURE_CROSSING = 1 };

typedef struct candidate {
    dvec3 point; ///< midway between the outlines
    double separation;
    uint32_t feature;
} candidate;

typedef struct patch {
    const patch_query *query;
    double deepest;
    double clearance; ///< the least separation of a point that has been left out
    uint32_t count;
    candidate candidates[MAX_CANDIDATES];
} patch;

/// The part of a line between two fractions, and the features of the borders that end it.
typedef struct stretch {
    double fractions[2];
    uint32_t borders[2];
} stretch;

static void start_patch(patch *p, const patch_query *query) {
    p->query = query;
    p->deepest = DBL_MAX;
    p->clearance = (double)FLT_MAX;
    p->count = 0;
}

static void offer(patch *p, candidate c) {
    p->deepest = min_d(p->deepest, c.separation);
    if (c.separation <= p->query->margin) {
        p->candidates[p->count++] = c;
    } else {
        p->clearance = min_d(p->clearance, c.separation);
    }
}

/// How far along the normal a point must move to reach a face's plane.
static double way_to(const patch *p, const outline *face, dvec3 point) {
    return dvec3_dot(dvec3_sub(face->center, point), face->normal) / dvec3_dot(p->query->normal, face->normal);
}

static dvec3 project(const patch *p, const outline *face, dvec3 point) {
    return dvec3_add_scaled(point, p->query->normal, way_to(p, face, point));
}

/// The contact between a face and a point of the other shape.
static candidate candidate_over(const patch *p, const outline *face, dvec3 point, uint32_t feature) {
    double way = way_to(p, face, point);
    return (candidate){dvec3_add_scaled(point, p->query->normal, 0.5 * way), face->shape->side == SIDE_A ? -way : way,
                       feature};
}

static dvec3 next_corner(const outline *o, uint32_t corner) {
    return o->corners[corner + 1 < o->count ? corner + 1 : 0].point;
}

/// Square to a polygon's edge and away from it, and as long as the edge.
static dvec3 wall_normal(const outline *polygon, uint32_t corner) {
    return dvec3_cross(dvec3_sub(next_corner(polygon, corner), polygon->corners[corner].point), polygon->normal);
}

/// An overhang within the tolerance counts, so that flush faces keep their own corners.
static bool lies_over(const patch *p, const outline *face, dvec3 point) {
    double tolerance = p->query->tolerance;
    point = project(p, face, point);
    if (face->kind == OUTLINE_DISC) {
        double reach = face->radii[0] + tolerance;
        return dvec3_length_squared(dvec3_sub(point, face->center)) <= reach * reach;
    }
    for (uint32_t i = 0; i < face->count; i++) {
        dvec3 wall = wall_normal(face, i);
        double overhang = dvec3_dot(wall, dvec3_sub(point, face->corners[i].point));
        if (overhang > 0.0 && overhang * overhang > tolerance * tolerance * dvec3_length_squared(wall)) {
            return false;
        }
    }
    return true;
}

static bool offer_if_over(patch *p, const outline *face, dvec3 point, uint32_t feature) {
    bool is_over = lies_over(p, face, point);
    if (is_over) {
        offer(p, candidate_over(p, face, point, feature));
    }
    return is_over;
}

/// Offers four points of a rim, one of them the nearest to the face. Each is named for the quarter of the rim that it
/// is in, so the names hold as the tilt wanders. Returns whether all lie over the face.
static bool offer_rim(patch *p, const outline *disc, const outline *face) {
    const placed_convex *placed = &disc->shape->placed;
    dvec3 down = vector_to_own(placed, dvec3_negate(face->normal));
    double dip = disc->radii[0] * sqrt(down.x * down.x + down.z * down.z);
    dvec3 radial = dip > LEVEL_DIP * p->query->tolerance ? radial_direction(down) : (dvec3){1.0, 0.0, 0.0};
    radial = fabs(radial.z) > fabs(radial.x) ? (dvec3){radial.z, 0.0, -radial.x} : radial;
    radial = radial.x < 0.0 ? dvec3_negate(radial) : radial;
    bool is_all_over = true;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        dvec3 point = dvec3_add_scaled(disc->center, vector_from_own(placed, radial), disc->radii[0]);
        is_all_over &= offer_if_over(p, face, point, rim_feature(disc->shape->side, disc->end, quarter));
        radial = (dvec3){-radial.z, 0.0, radial.x};
    }
    return is_all_over;
}

/// Returns whether all lie over the face.
static bool offer_corners(patch *p, const outline *own, const outline *face) {
    if (own->kind == OUTLINE_DISC) {
        return offer_rim(p, own, face);
    }
    bool is_all_over = true;
    for (uint32_t i = 0; i < own->count; i++) {
        is_all_over &= offer_if_over(p, face, own->corners[i].point, own->corners[i].feature);
    }
    return is_all_over;
}

static uint32_t rim_crossing_feature(const outline *disc, uint32_t which) {
    return edge_feature(disc->shape->side, 2 * (2 * disc->end + which));
}

/// The stretch of an endless line, in a disc's plane, that is within the disc. False if there is none.
static bool cross_disc(const outline *disc, dvec3 start, dvec3 along, stretch *inside) {
    double length_squared = max_d(dvec3_length_squared(along), (double)POINT_LENGTH_SQUARED);
    dvec3 offset = dvec3_sub(start, disc->center);
    double middle = -dvec3_dot(offset, along) / length_squared;
    double half_chord_squared =
        disc->radii[0] * disc->radii[0] - dvec3_length_squared(dvec3_add_scaled(offset, along, middle));
    double half = sqrt(max_d(half_chord_squared, 0.0) / length_squared);
    *inside = (stretch){{middle - half, middle + half}, {rim_crossing_feature(disc, 0), rim_crossing_feature(disc, 1)}};
    return half_chord_squared >= 0.0;
}

/// The same for a polygon. A line that runs along an edge, within the tolerance, is not cut by it.
static bool cross_polygon(const outline *polygon, dvec3 start, dvec3 along, double tolerance, stretch *inside) {
    *inside = (stretch){{0.0, 1.0}, {0, 0}};
    for (uint32_t i = 0; i < polygon->count; i++) {
        dvec3 wall = wall_normal(polygon, i);
        double first = dvec3_dot(wall, dvec3_sub(start, polygon->corners[i].point));
        double last = first + dvec3_dot(wall, along);
        if (max_d(first, last) <= tolerance * dvec3_length(wall)) {
            continue;
        }
        if (min_d(first, last) > 0.0) {
            return false;
        }
        double fraction = first / (first - last);
        uint32_t end = last > first;
        if (end ? fraction < inside->fractions[1] : fraction > inside->fractions[0]) {
            inside->fractions[end] = fraction;
            inside->borders[end] = polygon->corners[i].edge;
        }
    }
    return inside->fractions[0] <= inside->fractions[1];
}

/// Offers the points at which the edges of a line or a polygon cross a face's border.
static void offer_edge_crossings(patch *p, const outline *own, const outline *face) {
    for (uint32_t i = 0; i < (own->kind == OUTLINE_LINE ? 1 : own->count); i++) {
        dvec3 start = project(p, face, own->corners[i].point);
        dvec3 along = dvec3_sub(project(p, face, next_corner(own, i)), start);
        stretch inside;
        bool does_cross = face->kind == OUTLINE_DISC ? cross_disc(face, start, along, &inside)
                                                     : cross_polygon(face, start, along, p->query->tolerance, &inside);
        for (uint32_t end = 0; does_cross && end < 2; end++) {
            if (inside.fractions[end] > 0.0 && inside.fractions[end] < 1.0) {
                dvec3 point = dvec3_lerp(own->corners[i].point, next_corner(own, i), inside.fractions[end]);
                offer(p, candidate_over(p, face, point, own->corners[i].edge | inside.borders[end]));
            }
        }
    }
}

/// Offers the two points at which rims cross, and the two that are widest apart between them. Rims that are tilted
/// enough for either to look oval touch only at their lowest.
static void offer_lens(patch *p, const outline *own, const outline *face) {
    dvec3 between = dvec3_sub(project(p, own, face->center), own->center);
    double distance = dvec3_length(between);
    double radius = own->radii[0];
    double other_radius = face->radii[0];
    if (distance <= fabs(radius - other_radius) || distance >= radius + other_radius) {
        return;
    }
    dvec3 towards = dvec3_scale(between, 1.0 / distance);
    double to_chord = 0.5 * (distance + (radius - other_radius) * (radius + other_radius) / distance);
    double half_chord = sqrt(max_d(radius * radius - to_chord * to_chord, 0.0));
    dvec3 middle = dvec3_add_scaled(own->center, towards, to_chord);
    for (uint32_t which = 0; which < 2; which++) {
        dvec3 point = dvec3_add_scaled(middle, dvec3_cross(own->normal, towards), which ? half_chord : -half_chord);
        offer_if_over(p, face, point, rim_crossing_feature(own, which) | rim_crossing_feature(face, !which));
    }
    dvec3 back = dvec3_normalize_or(dvec3_reject(dvec3_negate(towards), face->normal), towards);
    offer_if_over(p, face, dvec3_add_scaled(own->center, towards, radius),
                  rim_feature(own->shape->side, own->end, RIM_TOWARDS_OTHER));
    offer_if_over(p, own, dvec3_add_scaled(face->center, back, other_radius),
                  rim_feature(face->shape->side, face->end, RIM_TOWARDS_OTHER));
}

static void offer_crossings(patch *p, const outline *other, const outline *flat) {
    if (other->kind != OUTLINE_DISC) {
        offer_edge_crossings(p, other, flat);
    } else if (flat->kind == OUTLINE_POLYGON) {
        offer_edge_crossings(p, flat, other);
    } else {
        offer_lens(p, other, flat);
    }
}

/// Of the candidates that are about as deep as any, the farthest in a fixed direction.
static uint32_t pick_anchor(const patch *p) {
    uint32_t anchor = 0;
    double best = -DBL_MAX;
    for (uint32_t i = 0; i < p->count; i++) {
        double reach = dvec3_dot(p->candidates[i].point, dvec3_from(OBLIQUE_DIRECTION));
        if (p->candidates[i].separation <= p->deepest + LEVEL_DIP * p->query->tolerance && reach > best) {
            anchor = i;
            best = reach;
        }
    }
    return anchor;
}

/// How far a point is, across the normal, from the first of the picks; or with more, twice the area that it adds.
/// `place` gets where it would go among them.
static double worth_of(const patch *p, const candidate *picks, uint32_t count, dvec3 point, uint32_t *place) {
    double spacing = LEAST_SPACING * p->query->tolerance;
    *place = count;
    if (count == 1) {
        double distance = dvec3_length(dvec3_reject(dvec3_sub(point, picks[0].point), p->query->normal));
        return distance > spacing ? distance : 0.0;
    }
    double worth = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 outward =
            dvec3_cross(dvec3_sub(picks[i + 1 < count ? i + 1 : 0].point, picks[i].point), p->query->normal);
        double area = dvec3_dot(outward, dvec3_sub(point, picks[i].point));
        if (area > worth && area * area > spacing * spacing * dvec3_length_squared(outward)) {
            worth = area;
            *place = i + 1;
        }
    }
    return worth;
}

/// Keeps up to four candidates, in order round the patch: a deepest, the farthest from it, and those that add most
/// area.
static void keep_widest(patch *p) {
    if (p->count <= 1) {
        return;
    }
    candidate picks[MAX_MANIFOLD_POINTS] = {p->candidates[pick_anchor(p)]};
    uint32_t count = 1;
    for (; count < MAX_MANIFOLD_POINTS; count++) {
        uint32_t best = NONE;
        uint32_t best_place = 0;
        double best_worth = 0.0;
        for (uint32_t i = 0; i < p->count; i++) {
            uint32_t place;
            double worth = worth_of(p, picks, count, p->candidates[i].point, &place);
            if (worth > (double)INCUMBENT_ADVANTAGE * best_worth) {
                best = i;
                best_place = place;
                best_worth = worth;
            }
        }
        if (best == NONE) {
            break;
        }
        memmove(&picks[best_place + 1], &picks[best_place], (count - best_place) * sizeof *picks);
        picks[best_place] = p->candidates[best];
    }
    memcpy(p->candidates, picks, count * sizeof *picks);
    p->count = count;
}

static bool has_corner(const outline *o, uint32_t feature) {
    for (uint32_t i = 0; i < o->count; i++) {
        if (o->corners[i].feature == feature) {
            return true;
        }
    }
    return false;
}

/// Fills spare places with the nearest of a hull's vertices beyond its outline, for the reason given in face_patch.c.
static void add_near_vertices(patch *p, const outline *own, const outline *flat) {
    const outlined_shape *shape = own->shape;
    vec3 down = dvec3_narrow(vector_to_own(&shape->placed, dvec3_negate(flat->normal)));
    double limit = min_d(p->query->margin, (double)SPECULATIVE_DISTANCE);
    uint32_t first_added = p->count;
    for (uint32_t vertex = 0; vertex < shape->facets->vertex_count; vertex++) {
        dvec3 point = point_from_own(&shape->placed, dvec3_from(polytope_vertex(shape->facets, vertex)));
        candidate c = candidate_over(p, flat, point, vertex_feature(shape->side, vertex));
        if (c.separation > limit) {
            p->clearance = min_d(p->clearance, c.separation);
        } else if (!has_corner(own, c.feature) && is_facing(shape->facets, vertex, down) && lies_over(p, flat, point)) {
            uint32_t place = p->count;
            for (; place > first_added && p->candidates[place - 1].separation > c.separation; place--) {
                p->candidates[place] = p->candidates[place - 1];
            }
            p->candidates[place] = c;
            if (p->count < MAX_MANIFOLD_POINTS) {
                p->count++;
            } else {
                p->clearance = min_d(p->clearance, p->candidates[MAX_MANIFOLD_POINTS].separation);
            }
        }
    }
}

static double finish_patch(const patch *p, manifold *result) {
    result->point_count = p->count;
    result->clearance = (float)max_d(p->clearance, p->query->tolerance);
    for (uint32_t i = 0; i < p->count; i++) {
        const candidate *c = &p->candidates[i];
        result->points[i] = (manifold_point){dvec3_narrow(c->point), (float)c->separation, c->feature};
    }
    return p->deepest;
}

double cn_touch_face(const patch_query *query, const outline *flat, const outline *other, manifold *result) {
    patch p;
    start_patch(&p, query);
    if (!offer_corners(&p, other, flat)) {
        if (other->kind != OUTLINE_LINE) {
            offer_corners(&p, flat, other);
        }
        offer_crossings(&p, other, flat);
    }
    keep_widest(&p);
    if (p.count > 0 && other->shape->placed.geometry->type == CAIRN_SHAPE_HULL) {
        add_near_vertices(&p, other, flat);
    }
    return finish_patch(&p, result);
}

static dvec3 line_along(const outline *line) {
    return dvec3_sub(line->corners[1].point, line->corners[0].point);
}

bool cn_are_lines_parallel(const outline *a, const outline *b) {
    double alignment = dvec3_dot(line_along(a), line_along(b));
    double lengths_squared = dvec3_length_squared(line_along(a)) * dvec3_length_squared(line_along(b));
    return alignment * alignment > (double)(NEARLY_ALIGNED * NEARLY_ALIGNED) * lengths_squared;
}

/// The contact between a point of each line. Where one is to the side of the other, the surfaces have curved apart.
static candidate candidate_between(const patch *p, const outline *a, double on_a, const outline *b, double on_b,
                                   uint32_t feature) {
    dvec3 normal = p->query->normal;
    dvec3 point_a = dvec3_add_scaled(a->corners[0].point, line_along(a), on_a);
    dvec3 offset = dvec3_sub(dvec3_add_scaled(b->corners[0].point, line_along(b), on_b), point_a);
    dvec3 aside = dvec3_reject(offset, normal);
    double radius_a = a->radii[0] + (a->radii[1] - a->radii[0]) * on_a;
    double radii = radius_a + b->radii[0] + (b->radii[1] - b->radii[0]) * on_b;
    double rise = dvec3_dot(offset, normal);
    double separation = rise + sqrt(radii * radii + dvec3_length_squared(aside)) - radii;
    dvec3 point = dvec3_add_scaled(point_a, aside, radii > 0.0 ? radius_a / radii : 0.5);
    return (candidate){dvec3_add_scaled(point, normal, 0.5 * rise), separation, feature};
}

/// Offers the ends of the stretch of B that lies beside A, each named for the end of B that it is nearer.
static void offer_shared_stretch(patch *p, const outline *a, const outline *b) {
    dvec3 level = dvec3_reject(line_along(a), p->query->normal);
    double length_squared = dvec3_length_squared(level);
    double first = dvec3_dot(dvec3_sub(b->corners[0].point, a->corners[0].point), level);
    double span = dvec3_dot(line_along(b), level);
    double shared = min_d(max_d(first, first + span), length_squared) - max_d(min_d(first, first + span), 0.0);
    if (shared <= LEAST_SPACING * p->query->tolerance * sqrt(length_squared)) {
        return;
    }
    for (uint32_t end = 0; end < 2; end++) {
        double place = clamp_d(end ? first + span : first, 0.0, length_squared);
        offer(p, candidate_between(p, a, place / length_squared, b, (place - first) / span, b->corners[end].feature));
    }
}

static void offer_line_crossing(patch *p, const outline *a, const outline *b) {
    dvec3 normal = p->query->normal;
    dvec3 along_a = dvec3_reject(line_along(a), normal);
    dvec3 along_b = dvec3_reject(line_along(b), normal);
    dvec3 offset = dvec3_sub(b->corners[0].point, a->corners[0].point);
    double area = dvec3_dot(dvec3_cross(along_a, along_b), normal);
    if (area == 0.0) {
        return;
    }
    double on_a = dvec3_dot(dvec3_cross(offset, along_b), normal) / area;
    double on_b = dvec3_dot(dvec3_cross(offset, along_a), normal) / area;
    if (min_d(on_a, on_b) >= 0.0 && max_d(on_a, on_b) <= 1.0) {
        candidate c = candidate_between(p, a, on_a, b, on_b, FEATURE_CROSSING);
        if (c.separation < p->deepest - LEVEL_DIP * p->query->tolerance) {
            offer(p, c);
        }
    }
}

double cn_touch_lines(const patch_query *query, const outline *a, const outline *b, manifold *result) {
    patch p;
    start_patch(&p, query);
    if (cn_are_lines_parallel(a, b)) {
        offer_shared_stretch(&p, a, b);
    }
    offer_line_crossing(&p, a, b);
    return finish_patch(&p, result);
}
