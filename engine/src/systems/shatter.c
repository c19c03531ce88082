// Each solid is clipped to each cell in doubles, and what is left becomes a hull about its own centre. Neighbouring
// cells use the same plane, so pieces meet to within the rounding of their corners.
#include "systems/shatter.h"

#include "base/sort.h"
#include "collision/distance.h"
#include "geometry/clip.h"
#include "geometry/convex.h"

// As shares of the diagonal of all the solids:
#define CLIP_TOLERANCE 1e-9
#define LEAST_RADIUS 2e-6 // well above what the hull builder takes for flat
#define TOUCH_GAP 1e-3f   // within which two fragments are joined

/// A fragment thinner than this share of its solid is left out, unless it holds the site. It would weigh next to
/// nothing, and make its piece count as fast at any speed.
#define SLIVER_SHARE 5e-3

/// A face's tag is its index in its solid, or this plus that of the site on its other side.
enum { FIRST_SITE_TAG = 256 };

static_assert((int)MAX_POLYTOPE_FACES <= (int)FIRST_SITE_TAG, "tags are distinct");

/// A face, as far as it takes to know it again in a hull.
typedef struct facing {
    vec3 normal;
    bool is_cut;
} facing;

typedef struct cutter {
    const solid_list *solids;
    fragment_list *fragments;
    double diagonal; ///< m
    ARRAY(site) sites;
    ARRAY(uint64_t) keys; ///< the other sites by distance, and later the fragments by piece; with room to sort
    polyhedron cell;
    clipper work;
    ARRAY(vec3) points;
    ARRAY(facing) facings;
} cutter;

static double diagonal_of(const solid_list *solids) {
    bounds all = EMPTY_BOUNDS;
    for (const solid *s = solids->data; s < solids->data + solids->count; s++) {
        bounds box = cn_convex_bounds(&s->source.geometry, s->source.placement.q);
        vec3 offset = s->source.placement.p;
        all = bounds_union(all, bounds_shift(box, offset));
    }
    return dvec3_length(dvec3_from(vec3_sub(all.upper, all.lower)));
}

/// Halfway between two sites, facing the second.
static dplane bisector(const cutter *c, uint32_t own, uint32_t other) {
    dvec3 from = dvec3_from(c->sites.data[own].point);
    dvec3 to = dvec3_from(c->sites.data[other].point);
    dvec3 normal = dvec3_normalize_or(dvec3_sub(to, from), (dvec3){own < other ? 1.0 : -1.0, 0.0, 0.0});
    return (dplane){normal, 0.5 * dvec3_dot(normal, dvec3_add(from, to))};
}

static double reach_from(const polyhedron *p, dvec3 point) {
    double reach_squared = 0.0;
    for (uint32_t i = 0; i < p->vertices.count; i++) {
        reach_squared = max_d(reach_squared, dvec3_length_squared(dvec3_sub(p->vertices.data[i], point)));
    }
    return sqrt(reach_squared);
}

/// Takes the nearest sites first, and stops at one whose plane is out of reach. False when there is no memory.
static bool clip_to_cell(cutter *c, uint32_t cell) {
    dvec3 center = dvec3_from(c->sites.data[cell].point);
    double reach = reach_from(&c->cell, center);
    for (uint32_t i = 0; i + 1 < c->sites.count && c->cell.faces.count > 0; i++) {
        uint32_t other = (uint32_t)c->keys.data[i];
        dplane cut = bisector(c, cell, other);
        if (-dplane_distance(cut, center) > reach) {
            break;
        }
        clip_outcome outcome = cn_clip_polyhedron(&c->cell, cut, CLIP_TOLERANCE * c->diagonal,
                                                  (int32_t)(FIRST_SITE_TAG + other), &c->work);
        if (outcome == CLIP_NO_MEMORY) {
            return false;
        }
        reach = outcome == CLIP_CUT ? reach_from(&c->cell, center) : reach;
    }
    return true;
}

/// Builds a fragment's hull from `points`. That finds its own faces, each of which is marked as the nearest facing is.
static shatter_outcome wrap(const cutter *c, fragment *f) {
    cairn_status status = cn_build_hull(c->points.data, c->points.count, CAIRN_MAX_HULL_VERTICES, &f->hull);
    if (status != CAIRN_OK) {
        return status == CAIRN_ERROR_OUT_OF_MEMORY ? SHATTER_NO_MEMORY : SHATTER_TOO_FINE;
    }
    f->cut_faces = (face_set){0};
    for (uint32_t face = 0; face < f->hull->shape.face_count; face++) {
        vec3 normal = polytope_plane(&f->hull->shape, face).normal;
        const facing *nearest = c->facings.data;
        for (const facing *other = nearest + 1; other < c->facings.data + c->facings.count; other++) {
            nearest = vec3_dot(other->normal, normal) > vec3_dot(nearest->normal, normal) ? other : nearest;
        }
        f->cut_faces.words[face / 32] |= (uint32_t)nearest->is_cut << face % 32;
    }
    return SHATTERED;
}

/// Lists the facings of what is left of a solid, and returns the least distance to them from `center`.
static double list_facings(cutter *c, uint32_t cell, const solid *s, const polytope *shape, dvec3 center) {
    double inner_radius = DBL_MAX;
    c->facings.count = 0;
    for (uint32_t i = 0; i < c->cell.faces.count; i++) {
        polyhedron_face face = c->cell.faces.data[i];
        uint32_t tag = (uint32_t)face.tag;
        vec3 normal = tag >= FIRST_SITE_TAG ? dvec3_narrow(bisector(c, cell, tag - FIRST_SITE_TAG).normal)
                                            : quat_rotate(s->source.placement.q, polytope_plane(shape, tag).normal);
        array_push(c->facings, (facing){normal, tag >= FIRST_SITE_TAG || has_face(&s->cut_faces, tag)});
        dvec3 corner = c->cell.vertices.data[c->cell.corners.data[face.first]];
        inner_radius = min_d(inner_radius, dvec3_dot(dvec3_from(normal), dvec3_sub(corner, center)));
    }
    return inner_radius;
}

static shatter_outcome cut_fragment(cutter *c, uint32_t cell, uint32_t solid_index) {
    const solid *s = &c->solids->data[solid_index];
    box_blocks blocks;
    polytope shape = solid_polytope(s, &blocks);
    if (!cn_set_polyhedron(&c->cell, &shape, s->source.placement) || !clip_to_cell(c, cell) ||
        !array_reserve(c->points, c->cell.vertices.count) || !array_reserve(c->facings, c->cell.faces.count) ||
        !array_reserve(*c->fragments, c->fragments->count + 1)) {
        return SHATTER_NO_MEMORY;
    }
    dvec3 center;
    double radius = cn_polyhedron_volume(&c->cell, &center) > 0.0 ? list_facings(c, cell, s, &shape, center) : 0.0;
    bool holds_site = c->sites.data[cell].solid == solid_index;
    if (radius < max_d(LEAST_RADIUS * c->diagonal, 0.6 * (double)CAIRN_MIN_LENGTH)) {
        return holds_site ? SHATTER_TOO_FINE : SHATTERED;
    }
    if (!holds_site && radius < SLIVER_SHARE * (double)shape.inner_radius) {
        return SHATTERED;
    }

    fragment f = {.origin = dvec3_narrow(center), .solid = solid_index, .cell = cell, .piece = NONE};
    c->points.count = 0;
    for (uint32_t i = 0; i < c->cell.vertices.count; i++) {
        array_push(c->points, dvec3_narrow(dvec3_sub(c->cell.vertices.data[i], dvec3_from(f.origin))));
    }
    shatter_outcome outcome = wrap(c, &f);
    if (outcome == SHATTERED) {
        array_push(*c->fragments, f);
    }
    return outcome;
}

static shatter_outcome cut_cell(cutter *c, uint32_t cell) {
    const site *sites = c->sites.data;
    uint32_t count = 0;
    for (uint32_t other = 0; other < c->sites.count; other++) {
        if (other != cell) {
            c->keys.data[count++] = ranked(vec3_length_squared(vec3_sub(sites[other].point, sites[cell].point)), other);
        }
    }
    cn_sort_keys(c->keys.data, c->keys.data + count, count);
    shatter_outcome outcome = SHATTERED;
    for (uint32_t i = 0; i < c->solids->count && outcome == SHATTERED; i++) {
        outcome = cut_fragment(c, cell, i);
    }
    return outcome;
}

static bool are_joined(const cutter *c, const fragment *a, const fragment *b) {
    float gap = TOUCH_GAP * (float)c->diagonal;
    frame b_in_a = {vec3_sub(b->origin, a->origin), QUAT_IDENTITY};
    if (vec3_length(b_in_a.p) > a->hull->outer_radius + b->hull->outer_radius + gap) {
        return false;
    }
    cairn_geometry first = {.type = CAIRN_SHAPE_HULL, .hull = a->hull};
    cairn_geometry second = {.type = CAIRN_SHAPE_HULL, .hull = b->hull};
    return cn_closest_points(&first, &second, &b_in_a, &(collision_cache){0}).distance <= gap;
}

/// Gives a piece a fragment, and all that are joined to that within its cell. They are added to the queue in `keys`.
static void claim(cutter *c, uint32_t index, uint32_t piece) {
    fragment *fragments = c->fragments->data;
    uint32_t cell = fragments[index].cell;
    uint32_t first = index;
    while (first > 0 && fragments[first - 1].cell == cell) {
        first--;
    }
    fragments[index].piece = piece;
    array_push(c->keys, index);
    for (uint32_t next = c->keys.count - 1; next < c->keys.count; next++) {
        for (uint32_t i = first; i < c->fragments->count && fragments[i].cell == cell; i++) {
            if (fragments[i].piece == NONE && are_joined(c, &fragments[c->keys.data[next]], &fragments[i])) {
                fragments[i].piece = piece;
                array_push(c->keys, i);
            }
        }
    }
}

/// A cell of a concave body can hold fragments that are apart, like the feet of two legs. Those that are not joined to
/// its site go to a piece that they do touch, or if there is none stay.
static void form_pieces(cutter *c) {
    fragment *fragments = c->fragments->data;
    uint32_t count = c->fragments->count;
    c->keys.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (fragments[i].solid == c->sites.data[fragments[i].cell].solid) {
            claim(c, i, fragments[i].cell);
        }
    }
    for (uint32_t next = 0; next < c->keys.count && c->keys.count < count; next++) {
        const fragment *claimed = &fragments[c->keys.data[next]];
        for (uint32_t i = 0; i < count; i++) {
            if (fragments[i].piece == NONE && are_joined(c, claimed, &fragments[i])) {
                claim(c, i, claimed->piece);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        fragments[i].piece = fragments[i].piece != NONE ? fragments[i].piece : fragments[i].cell;
        c->keys.data[i] = (uint64_t)fragments[i].piece << 32 | i;
    }
    cn_sort_keys(c->keys.data, c->keys.data + count, count);
    for (uint32_t i = 0; i < count; i++) {
        fragments[count + i] = fragments[(uint32_t)c->keys.data[i]];
    }
    memcpy(fragments, fragments + count, count * sizeof *fragments);
}

static shatter_outcome move_origin(cutter *c, fragment *f, vec3 origin) {
    const polytope *shape = &f->hull->shape;
    if (!array_reserve(c->points, shape->vertex_count) || !array_reserve(c->facings, shape->face_count)) {
        return SHATTER_NO_MEMORY;
    }
    c->points.count = c->facings.count = 0;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        array_push(c->points, vec3_add(polytope_vertex(shape, i), vec3_sub(f->origin, origin)));
    }
    for (uint32_t face = 0; face < shape->face_count; face++) {
        array_push(c->facings, (facing){polytope_plane(shape, face).normal, has_face(&f->cut_faces, face)});
    }
    cn_release_asset(&f->hull->header);
    f->origin = origin;
    return wrap(c, f);
}

/// Gives the fragments of one piece their common centre of mass as an origin.
static shatter_outcome share_origin(cutter *c, fragment *first, const fragment *end) {
    dvec3 moment = {0};
    double mass = 0.0;
    for (const fragment *f = first; f < end; f++) {
        double own = (double)f->hull->volume * (double)c->solids->data[f->solid].density;
        moment = dvec3_add_scaled(moment, dvec3_from(f->origin), own);
        mass += own;
    }
    vec3 origin = mass > 0.0 ? dvec3_narrow(dvec3_scale(moment, 1.0 / mass)) : first->origin;
    shatter_outcome outcome = SHATTERED;
    for (fragment *f = first; f < end && outcome == SHATTERED; f++) {
        outcome = move_origin(c, f, origin);
    }
    return outcome;
}

static shatter_outcome run(cutter *c, const shatter_pattern *pattern) {
    c->diagonal = diagonal_of(c->solids);
    if (!array_reserve(c->sites, pattern->piece_count) || !array_reserve(c->keys, 2 * pattern->piece_count) ||
        !cn_scatter_sites(c->solids, pattern, c->sites.data)) {
        return SHATTER_NO_MEMORY;
    }
    c->sites.count = pattern->piece_count;
    shatter_outcome outcome = SHATTERED;
    for (uint32_t cell = 0; cell < c->sites.count && outcome == SHATTERED; cell++) {
        outcome = cut_cell(c, cell);
    }
    if (outcome != SHATTERED) {
        return outcome;
    }

    uint32_t count = c->fragments->count;
    if (!array_reserve(c->keys, 2 * count) || !array_reserve(*c->fragments, 2 * count)) {
        return SHATTER_NO_MEMORY;
    }
    form_pieces(c);
    fragment *fragments = c->fragments->data;
    for (uint32_t first = 0, end = 0; first < count && outcome == SHATTERED; first = end) {
        while (end < count && fragments[end].piece == fragments[first].piece) {
            end++;
        }
        outcome = end - first > 1 ? share_origin(c, fragments + first, fragments + end) : SHATTERED;
    }
    return outcome;
}

shatter_outcome cn_shatter(const solid_list *solids, const shatter_pattern *pattern, fragment_list *fragments) {
    cutter c = {.solids = solids, .fragments = fragments};
    shatter_outcome outcome = run(&c, pattern);
    array_free(c.sites);
    array_free(c.keys);
    array_free(c.points);
    array_free(c.facings);
    cn_free_polyhedron(&c.cell);
    cn_free_clipper(&c.work);
    return outcome;
}

void cn_free_fragments(fragment_list *fragments) {
    for (uint32_t i = 0; i < fragments->count; i++) {
        cn_release_asset((const asset *)fragments->data[i].hull);
    }
    array_free(*fragments);
}
