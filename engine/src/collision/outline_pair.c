// Chooses the normal on which a pair with a cylinder, a cone or a plane touches, and makes the manifold.
//
// Shapes rest and roll on a few *exact* axes: a face's normal, an end's, or the way between two shafts. As in
// polytope_pair.c, one that is borne out by its points is taken, and then nothing depends on how well a search
// converged. Only rims, edges and the sides of cones against each other need the general search.
#include "collision/outline.h"

#include "collision/cache.h"
#include "collision/segment.h"
#include "collision/separation.h"
#include "geometry/hull.h"

/// In tolerances: how closely the general search finds the separation.
#define SEARCH_PRECISION 2e-4

/// In tolerances: the least travel for which points on a rim are kept.
#define LEAST_RIM_CLEARANCE 4.0

/// The feature of the point that the general search finds.
enum { FEATURE_NEAREST = 0 };

/// The first two are the sides of the faces.
enum { EXACT_FACE_A, EXACT_FACE_B, EXACT_SHAFTS, EXACT_KIND_COUNT, EXACT_KIND_BITS = 2 };

typedef struct exact_axis {
    uint32_t kind;
    uint32_t face;
    dvec3 normal; ///< from A to B
    double gap;   ///< along the normal, or -DBL_MAX for no axis
} exact_axis;

typedef struct outline_pair {
    outlined_shape shapes[2];
    double margin, tolerance;
} outline_pair;

typedef struct facet_room {
    polytope facets;
    box_blocks blocks;
} facet_room;

/// A triangle as a polytope with a front and a back.
static polytope triangle_facets(const vec3 vertices[3], box_blocks *blocks) {
    dvec3 first = dvec3_from(vertices[0]);
    dvec3 area = dvec3_cross(dvec3_sub(dvec3_from(vertices[1]), first), dvec3_sub(dvec3_from(vertices[2]), first));
    vec3 normal = dvec3_narrow(dvec3_normalize_or(area, (dvec3){0}));
    float offset = (float)dvec3_dot(dvec3_from(normal), first);
    for (uint32_t lane = 0; lane < POLYTOPE_LANES; lane++) {
        block_set(blocks->vertices, lane, vertices[lane % 3]);
        block_set(&blocks->planes->normal, lane, lane == 1 ? vec3_negate(normal) : normal);
        blocks->planes->offset[lane] = lane == 1 ? -offset : offset;
    }
    return (polytope){.vertices = blocks->vertices,
                      .planes = blocks->planes,
                      .half_edges = triangle_half_edges,
                      .face_edges = triangle_face_edges,
                      .vertex_edges = triangle_vertex_edges,
                      .vertex_count = 3,
                      .face_count = vec3_is_zero(normal) ? 0 : 2,
                      .half_edge_count = COUNT_OF(triangle_half_edges)};
}

static const polytope *facets_of(const cairn_geometry *geometry, facet_room *room) {
    switch (geometry->type) {
    case CAIRN_SHAPE_HULL:
        return &geometry->hull->shape;
    case CAIRN_SHAPE_BOX: {
        oriented_box box = {.axes = mat3_diagonal(vec3_splat(1.0f)), .half_extents = geometry->box.half_extents};
        room->facets = cn_box_polytope(&box, &room->blocks);
        return &room->facets;
    }
    case CAIRN_SHAPE_TRIANGLE:
        room->facets = triangle_facets(geometry->triangle.vertices, &room->blocks);
        return &room->facets;
    default:
        return NULL;
    }
}

static uint32_t count_faces(const outlined_shape *shape) {
    switch (shape->placed.geometry->type) {
    case CAIRN_SHAPE_CYLINDER:
        return 2;
    case CAIRN_SHAPE_CONE:
    case CAIRN_SHAPE_PLANE:
        return 1;
    default:
        return shape->facets ? shape->facets->face_count : 0;
    }
}

static exact_axis face_axis(const outline_pair *pair, uint32_t side, uint32_t face) {
    const outlined_shape *shape = &pair->shapes[side];
    plane surface = {{0.0f, 1.0f, 0.0f}, 0.0f};
    if (shape->facets) {
        surface = polytope_plane(shape->facets, face);
    } else if (is_round(shape->placed.geometry)) {
        surface = (plane){{0.0f, face ? 1.0f : -1.0f, 0.0f}, shape->placed.geometry->cylinder.half_height};
    }
    dvec3 outward = vector_from_own(&shape->placed, dvec3_from(surface.normal));
    double level = dvec3_dot(outward, shape->placed.origin) + (double)surface.offset;
    double gap = -reach_along(&pair->shapes[!side].placed, dvec3_negate(outward)) - level;
    return (exact_axis){side, face, facing_direction(side, outward), gap};
}

static exact_axis best_face_axis(const outline_pair *pair, uint32_t side) {
    exact_axis best = {.gap = -DBL_MAX};
    uint32_t count = count_faces(&pair->shapes[side]);
    for (uint32_t face = 0; face < count && best.gap <= pair->margin; face++) {
        exact_axis axis = face_axis(pair, side, face);
        best = axis.gap > best.gap ? axis : best;
    }
    return best;
}

/// The axis of a cylinder or a capsule, measured from `origin`. False for other kinds.
static bool find_shaft(const placed_convex *shape, dvec3 origin, segment *shaft) {
    const cairn_geometry *geometry = shape->geometry;
    vec3 ends[2];
    if (geometry->type == CAIRN_SHAPE_CYLINDER) {
        ends[1] = (vec3){0.0f, geometry->cylinder.half_height, 0.0f};
        ends[0] = vec3_negate(ends[1]);
    } else if (geometry->type == CAIRN_SHAPE_CAPSULE) {
        ends[0] = geometry->capsule.center1;
        ends[1] = geometry->capsule.center2;
    } else {
        return false;
    }
    *shaft = segment_between(dvec3_narrow(dvec3_sub(point_from_own(shape, dvec3_from(ends[0])), origin)),
                             dvec3_narrow(dvec3_sub(point_from_own(shape, dvec3_from(ends[1])), origin)));
    return true;
}

static exact_axis shaft_axis(const outline_pair *pair) {
    const placed_convex *a = &pair->shapes[SIDE_A].placed;
    const placed_convex *b = &pair->shapes[SIDE_B].placed;
    const placed_convex *cylinder = a->geometry->type == CAIRN_SHAPE_CYLINDER ? a : b;
    segment shaft_a, shaft_b;
    if (!find_shaft(a, cylinder->origin, &shaft_a) || !find_shaft(b, cylinder->origin, &shaft_b)) {
        return (exact_axis){.gap = -DBL_MAX};
    }
    segment_fractions at = closest_fractions(shaft_a, shaft_b);
    dvec3 between = dvec3_from(vec3_sub(segment_point(shaft_b, at.b), segment_point(shaft_a, at.a)));
    dvec3 normal = vector_from_own(cylinder, radial_direction(vector_to_own(cylinder, between)));
    return (exact_axis){EXACT_SHAFTS, 0, normal, -reach_along(b, dvec3_negate(normal)) - reach_along(a, normal)};
}

/// Measures the cached axis afresh, if the cache holds one of this pair.
static exact_axis recall_axis(const outline_pair *pair, uint32_t word) {
    uint32_t kind = (word & ((1 << EXACT_KIND_BITS) - 1)) - 1;
    uint32_t face = word >> EXACT_KIND_BITS;
    if (kind < EXACT_SHAFTS && face < count_faces(&pair->shapes[kind])) {
        return face_axis(pair, kind, face);
    }
    return kind == EXACT_SHAFTS ? shaft_axis(pair) : (exact_axis){.gap = -DBL_MAX};
}

static double touch_on_lines(const outline_pair *pair, const patch_query *query, outline lines[2], manifold *result) {
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        cn_line_outline(&pair->shapes[side], facing_direction(side, query->normal), &lines[side]);
    }
    return cn_touch_lines(query, &lines[SIDE_A], &lines[SIDE_B], result);
}

/// Makes the manifold on an exact axis, and returns whether that bears the axis out.
static bool touch_on_axis(const outline_pair *pair, const exact_axis *axis, collision_cache *cache, manifold *result) {
    patch_query query = {axis->normal, pair->margin, pair->tolerance};
    outline outlines[2];
    double deepest;
    if (axis->kind == EXACT_SHAFTS) {
        deepest = touch_on_lines(pair, &query, outlines, result);
    } else {
        uint32_t side = axis->kind;
        cn_face_outline(&pair->shapes[side], facing_direction(side, axis->normal), axis->face, &outlines[0]);
        cn_face_outline(&pair->shapes[!side], facing_direction(!side, axis->normal), NONE, &outlines[1]);
        deepest = cn_touch_face(&query, &outlines[0], &outlines[1], result);
    }
    result->normal = dvec3_narrow(axis->normal);
    result->distance = (float)axis->gap;
    bool is_borne_out = deepest <= axis->gap + (double)DEPTH_ALLOWANCE * pair->tolerance;
    cache->words[CACHE_AXIS] = is_borne_out ? (axis->kind + 1) | axis->face << EXACT_KIND_BITS : 0;
    return is_borne_out;
}

/// Tries the axes whose gap is at least `least`, a polytope's face before a disc.
static bool touch_on_good_axis(const outline_pair *pair, exact_axis axes[EXACT_KIND_COUNT], double least,
                               collision_cache *cache, manifold *result) {
    uint32_t first = pair->shapes[SIDE_B].facets && !pair->shapes[SIDE_A].facets ? EXACT_FACE_B : EXACT_FACE_A;
    for (uint32_t i = 0; i < EXACT_KIND_COUNT; i++) {
        exact_axis *axis = &axes[(first + i) % EXACT_KIND_COUNT];
        if (axis->gap >= least) {
            if (touch_on_axis(pair, axis, cache, result)) {
                return true;
            }
            axis->gap = -DBL_MAX;
        }
    }
    return false;
}

/// The points about a normal that the search found. A face that is nearly square to it gives its patch, as one point
/// alone would let the shapes rock; but a side that lies along the edge of that face touches only the edge.
static double touch_about(const outline_pair *pair, dvec3 normal, manifold *result) {
    patch_query query = {normal, pair->margin, pair->tolerance};
    outline faces[2];
    double alignments[2];
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        dvec3 direction = facing_direction(side, normal);
        cn_face_outline(&pair->shapes[side], direction, NONE, &faces[side]);
        alignments[side] = faces[side].kind == OUTLINE_LINE ? 0.0 : dvec3_dot(faces[side].normal, direction);
    }
    uint32_t flat = alignments[SIDE_B] > alignments[SIDE_A] ? SIDE_B : SIDE_A;
    outline lines[2];
    double deepest = touch_on_lines(pair, &query, lines, result);
    bool lies_along_edge = faces[!flat].kind == OUTLINE_LINE && result->point_count > 1;
    if (alignments[flat] >= (double)NEARLY_ALIGNED && !lies_along_edge) {
        deepest = cn_touch_face(&query, &faces[flat], &faces[!flat], result);
    }
    return deepest;
}

/// Adds the point that the search found, in place of the shallowest if there is no room.
static void add_nearest_point(const separation *found, manifold *result) {
    uint32_t place = result->point_count;
    if (place == MAX_MANIFOLD_POINTS) {
        place = 0;
        for (uint32_t i = 1; i < MAX_MANIFOLD_POINTS; i++) {
            place = result->points[i].separation > result->points[place].separation ? i : place;
        }
    } else {
        result->point_count++;
    }
    vec3 point = dvec3_narrow(dvec3_lerp(found->point_a, found->point_b, 0.5));
    result->points[place] = (manifold_point){point, (float)found->distance, FEATURE_NEAREST};
}

static separation search_pair(const outline_pair *pair) {
    separation_goal goal = {-DBL_MAX, pair->margin, SEARCH_PRECISION * pair->tolerance};
    return cn_separate(&pair->shapes[SIDE_A].placed, &pair->shapes[SIDE_B].placed, goal);
}

static void collide_at_one_point(const outline_pair *pair, manifold *result) {
    separation found = search_pair(pair);
    set_apart(result, (float)found.distance);
    if (found.distance <= pair->margin) {
        result->normal = dvec3_narrow(found.normal);
        add_nearest_point(&found, result);
    }
}

static void collide_with_plane(const outline_pair *pair, uint32_t side, collision_cache *cache, manifold *result) {
    exact_axis axis = face_axis(pair, side, 0);
    set_apart(result, (float)axis.gap);
    if (axis.gap <= pair->margin) {
        touch_on_axis(pair, &axis, cache, result);
    }
}

static void collide_bounded(const outline_pair *pair, collision_cache *cache, manifold *result) {
    exact_axis last = recall_axis(pair, cache->words[CACHE_AXIS]);
    cache->words[CACHE_AXIS] = 0;
    bool is_trusted = last.gap > -(double)TRUSTED_DEPTH * pair->tolerance && last.gap <= pair->margin;
    if (is_trusted && touch_on_axis(pair, &last, cache, result)) {
        return;
    }

    exact_axis axes[EXACT_KIND_COUNT] = {best_face_axis(pair, SIDE_A), best_face_axis(pair, SIDE_B), shaft_axis(pair)};
    double best = max_d(max_d(axes[EXACT_FACE_A].gap, axes[EXACT_FACE_B].gap), axes[EXACT_SHAFTS].gap);
    if (best > pair->margin) {
        set_apart(result, (float)best);
        return;
    }
    // No way out of an overlap this shallow can be much shorter.
    double shallow = -(double)DEPTH_ALLOWANCE * pair->tolerance;
    if (touch_on_good_axis(pair, axes, max_d(best - pair->tolerance, shallow), cache, result)) {
        return;
    }

    separation found = search_pair(pair);
    if (found.distance > pair->margin) {
        set_apart(result, (float)found.distance);
    } else if (!touch_on_good_axis(pair, axes, found.distance - pair->tolerance, cache, result)) {
        result->normal = dvec3_narrow(found.normal);
        result->distance = (float)found.distance;
        if (touch_about(pair, found.normal, result) > found.distance + pair->tolerance || result->point_count == 0) {
            add_nearest_point(&found, result);
        }
    }
}

/// A rim's lowest point moves round it as it tilts, and sinks below the points that were found. After a travel of t
/// it has sunk by about t^2 / (2 dip), where the dip is how far it was below the centre, and never by more than t.
static void limit_clearance(const outline_pair *pair, uint32_t side, manifold *result) {
    const placed_convex *shape = &pair->shapes[side].placed;
    bool is_on_rim = false;
    for (uint32_t i = 0; i < result->point_count; i++) {
        is_on_rim |= is_feature_of(result->points[i].feature, side) || result->points[i].feature == FEATURE_NEAREST;
    }
    if (is_on_rim && is_round(shape->geometry)) {
        double sine = dvec3_length(dvec3_cross(shape->axes[1], dvec3_from(result->normal)));
        double dip = (double)shape->geometry->cylinder.radius * sine;
        double travel = max_d(sqrt(2.0 * dip * pair->tolerance), LEAST_RIM_CLEARANCE * pair->tolerance);
        result->clearance = min_f(result->clearance, (float)travel);
    }
}

static bool has_outline(const cairn_geometry *geometry) {
    return geometry->type != CAIRN_SHAPE_SPHERE && geometry->type != CAIRN_SHAPE_PROXY;
}

void cn_collide_outlines(const cairn_geometry *a, const cairn_geometry *b, const frame *b_in_a, float margin,
                         collision_cache *cache, manifold *result) {
    facet_room rooms[2];
    outline_pair pair = {
        .shapes = {{cn_place_convex(a, NULL), SIDE_A, facets_of(a, &rooms[SIDE_A])},
                   {cn_place_convex(b, b_in_a), SIDE_B, facets_of(b, &rooms[SIDE_B])}},
        .margin = (double)margin,
        .tolerance = (double)contact_tolerance(min_f(cn_convex_inner_radius(a), cn_convex_inner_radius(b))),
    };
    if (!has_outline(a) || !has_outline(b)) {
        collide_at_one_point(&pair, result);
        return;
    }
    if (a->type == CAIRN_SHAPE_PLANE && b->type == CAIRN_SHAPE_PLANE) {
        set_apart(result, 0.0f);
    } else if (a->type == CAIRN_SHAPE_PLANE || b->type == CAIRN_SHAPE_PLANE) {
        collide_with_plane(&pair, a->type == CAIRN_SHAPE_PLANE ? SIDE_A : SIDE_B, cache, result);
    } else {
        collide_bounded(&pair, cache, result);
    }
    limit_clearance(&pair, SIDE_A, result);
    limit_clearance(&pair, SIDE_B, result);
}
