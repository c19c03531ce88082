// Wraps points in triangles, adding the vertex that gains most volume until none matters or the budget is spent.
//
// Which triangles a point sees is decided exactly, so the mesh is always closed and convex. Each new vertex is a corner
// of the whole cloud's hull, so later ones hardly ever bury it. Ties break by coordinates, never by order.
#include "geometry/hull_mesh.h"

#include "base/error.h"
#include "base/memory.h"

/// How much a point's distance from the centre counts beside its height. Among points of nearly equal height, as on a
/// flat side, this picks a corner, so rounding noise cannot spend a vertex on the middle of a face or an edge.
#define CORNER_BIAS 0.25

// What counts as flat is the least of these three, but not finer than the points' own rounding...
#define TOLERANCE_PER_EXTENT 3e-5
#define TOLERANCE_PER_THICKNESS 1e-3
#define MAX_TOLERANCE 5e-4 // m
// ...unless that would swallow the hull.
#define MAX_TOLERANCE_PER_THICKNESS 0.02

/// The most by which snapping can move a point off a plane through three others, in cells.
#define SNAP_ERROR 4.0

/// How thick turning a flat shape in single precision can make it, as a fraction of its extent.
#define TURNING_ERROR (3.0 * (double)FLT_EPSILON)

/// A point that may yet become a vertex.
typedef struct candidate {
    grid_point point;
    uint32_t source;   ///< its index among the given points
    uint32_t triangle; ///< one that it lies above
    float volume;      ///< six times that between it and the triangle
    float bias;        ///< from 0 at the centre of the cloud to CORNER_BIAS at its farthest point
    float height;      ///< by whichever measure is choosing the next vertex
} candidate;

typedef struct builder {
    hull_mesh *mesh;
    const vec3 *points;
    candidate *candidates;
    uint32_t candidate_count;
    double cell_size; ///< m
    double extent;    ///< of the longest side of the bounds, in cells
    dvec3 rounding;   ///< the spacing of floats at the cloud's place, on each axis, in cells
} builder;

typedef struct triangle_list {
    uint32_t count;
    uint8_t indices[MAX_POLYTOPE_FACES];
} triangle_list;

static cairn_status refuse_flat(const char *reason) {
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the points must enclose a volume, but they %s", reason);
}

static int32_t snap(double cells) {
    return (int32_t)floor(cells + 0.5);
}

static cairn_status snap_to_grid(builder *b) {
    bounds box = {b->points[0], b->points[0]};
    for (uint32_t i = 1; i < b->candidate_count; i++) {
        box = bounds_add_point(box, b->points[i]);
    }
    float extent = vec3_max_component(vec3_sub(box.upper, box.lower));
    if (extent < CAIRN_MIN_LENGTH) {
        return refuse_flat("coincide");
    }

    // A cell is a power of two, so that most floats fall on the grid exactly.
    int exponent;
    (void)frexp((double)extent, &exponent);
    b->cell_size = ldexp(1.0, exponent - GRID_BITS);
    double cells_per_metre = 1.0 / b->cell_size;
    b->extent = (double)extent * cells_per_metre;
    vec3 magnitude = vec3_max(vec3_abs(box.lower), vec3_abs(box.upper));
    b->rounding = dvec3_scale(dvec3_from(magnitude), (double)FLT_EPSILON * cells_per_metre);

    dvec3 center = dvec3_scale(dvec3_add(dvec3_from(box.lower), dvec3_from(box.upper)), 0.5);
    float farthest = 0.0f;
    for (uint32_t i = 0; i < b->candidate_count; i++) {
        dvec3 cells = dvec3_scale(dvec3_sub(dvec3_from(b->points[i]), center), cells_per_metre);
        grid_point point = {snap(cells.x), snap(cells.y), snap(cells.z)};
        float distance_squared = (float)dvec3_length_squared(grid_vector(point));
        b->candidates[i] = (candidate){.point = point, .source = i, .bias = distance_squared};
        farthest = max_f(farthest, distance_squared);
    }
    for (uint32_t i = 0; i < b->candidate_count; i++) {
        b->candidates[i].bias *= (float)CORNER_BIAS / farthest;
    }
    return CAIRN_OK;
}

/// How far rounding alone could have moved a point along the unit vector `direction`, in cells.
static double noise_along(const builder *b, dvec3 direction) {
    dvec3 size = {fabs(direction.x), fabs(direction.y), fabs(direction.z)};
    double turning = min_d(TURNING_ERROR * b->extent, (double)CAIRN_MIN_LENGTH / b->cell_size);
    return 2.0 * dvec3_dot(size, b->rounding) + turning + SNAP_ERROR;
}

static bool breaks_tie(const builder *b, const candidate *challenger, const candidate *holder) {
    vec3 p = b->points[challenger->source];
    vec3 q = b->points[holder->source];
    if (p.x != q.x) {
        return p.x < q.x;
    }
    return p.y != q.y ? p.y < q.y : p.z < q.z;
}

/// The corner of the cloud with about the greatest height. Some candidate has the height `reached`, which is positive.
static const candidate *pick_corner(const builder *b, double reached) {
    const candidate *best = b->candidates;
    double best_score = -DBL_MAX;
    for (const candidate *c = b->candidates; c < b->candidates + b->candidate_count; c++) {
        double score = (double)c->height + (double)c->bias * reached;
        if (score > best_score || (score == best_score && breaks_tie(b, c, best))) {
            best = c;
            best_score = score;
        }
    }
    return best;
}

static uint8_t add_vertex(builder *b, const candidate *c) {
    hull_mesh *mesh = b->mesh;
    mesh->vertices[mesh->vertex_count] = vec3_add(b->points[c->source], VEC3_ZERO); // which turns -0 into 0
    mesh->grid_vertices[mesh->vertex_count] = c->point;
    return (uint8_t)mesh->vertex_count++;
}

static void set_triangle(hull_mesh *mesh, uint8_t index, uint8_t a, uint8_t b, uint8_t c) {
    const grid_point *vertices = mesh->grid_vertices;
    mesh->triangles[index] =
        (hull_triangle){grid_plane_through(vertices[a], vertices[b], vertices[c]), {a, b, c}, true};
    mesh->edge_triangles[a][b] = index;
    mesh->edge_triangles[b][c] = index;
    mesh->edge_triangles[c][a] = index;
}

/// What is left of `v` without its parts along some unit vectors at right angles.
static dvec3 reject(dvec3 v, const dvec3 *span, uint32_t dimension) {
    for (uint32_t i = 0; i < dimension; i++) {
        v = dvec3_add_scaled(v, span[i], -dvec3_dot(v, span[i]));
    }
    return v;
}

/// Adds the corner that is about the farthest from the point, line or plane through the vertices so far, which `span`
/// gives as unit vectors at right angles. Returns the way to it from there, or zero if rounding could explain it.
static dvec3 add_far_vertex(builder *b, const dvec3 *span, uint32_t dimension) {
    dvec3 origin = grid_vector(b->mesh->grid_vertices[0]);
    double greatest = 0.0;
    for (candidate *c = b->candidates; c < b->candidates + b->candidate_count; c++) {
        c->height = (float)dvec3_length(reject(dvec3_sub(grid_vector(c->point), origin), span, dimension));
        greatest = max_d(greatest, (double)c->height);
    }
    if (greatest <= SNAP_ERROR) {
        return (dvec3){0};
    }
    const candidate *corner = pick_corner(b, greatest);
    add_vertex(b, corner);
    dvec3 way = reject(dvec3_sub(grid_vector(corner->point), origin), span, dimension);
    return greatest > noise_along(b, dvec3_normalize(way)) ? way : (dvec3){0};
}

static double choose_tolerance(const builder *b, double thickness) {
    double tolerance = min_d(TOLERANCE_PER_EXTENT * b->extent, TOLERANCE_PER_THICKNESS * thickness);
    tolerance = min_d(tolerance, MAX_TOLERANCE / b->cell_size);
    tolerance = max_d(tolerance, dvec3_length(b->rounding));
    return min_d(tolerance, MAX_TOLERANCE_PER_THICKNESS * thickness);
}

static cairn_status start_tetrahedron(builder *b) {
    static const char *const reasons[3] = {"coincide", "lie on a line", "lie in a plane"};
    hull_mesh *mesh = b->mesh;
    mesh->vertex_count = 0;
    add_vertex(b, pick_corner(b, 1.0));

    dvec3 span[3];
    double thickness = 0.0;
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        dvec3 way = add_far_vertex(b, span, dimension);
        thickness = dvec3_length(way);
        if (thickness == 0.0) {
            return refuse_flat(reasons[dimension]);
        }
        span[dimension] = dvec3_normalize(way);
    }
    mesh->tolerance = choose_tolerance(b, thickness);

    const grid_point *vertices = mesh->grid_vertices;
    grid_plane base = grid_plane_through(vertices[0], vertices[1], vertices[2]);
    uint8_t second = grid_volume(&base, vertices[3]) < 0.0 ? 1 : 2;
    uint8_t third = 3 - second;
    set_triangle(mesh, 0, 0, second, third);
    set_triangle(mesh, 1, second, 0, 3);
    set_triangle(mesh, 2, third, second, 3);
    set_triangle(mesh, 3, 0, third, 3);
    mesh->triangle_count = 4;
    return CAIRN_OK;
}

static bool stands_out(const hull_mesh *mesh, uint32_t triangle, float volume) {
    return (double)volume > mesh->tolerance * mesh->triangles[triangle].plane.normal_length;
}

/// Gives a candidate the triangle of the list over which it gains most, preferring those from which it stands out.
/// False if it is above none.
static bool assign(const hull_mesh *mesh, const triangle_list *list, candidate *c) {
    bool is_clear = false;
    c->volume = 0.0f;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t triangle = list->indices[i];
        float volume = (float)grid_volume(&mesh->triangles[triangle].plane, c->point);
        bool is_clear_of_this = stands_out(mesh, triangle, volume);
        if (is_clear_of_this != is_clear ? is_clear_of_this : volume > c->volume) {
            c->triangle = triangle;
            c->volume = volume;
            is_clear = is_clear_of_this;
        }
    }
    return c->volume > 0.0f;
}

/// Assigns every candidate afresh, and drops those that are inside.
static void assign_all(builder *b) {
    triangle_list all = {0};
    for (uint32_t i = 0; i < b->mesh->triangle_count; i++) {
        if (b->mesh->triangles[i].is_alive) {
            all.indices[all.count++] = (uint8_t)i;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < b->candidate_count; i++) {
        candidate c = b->candidates[i];
        if (assign(b->mesh, &all, &c)) {
            b->candidates[kept++] = c;
        }
    }
    b->candidate_count = kept;
}

/// Moves the candidates of replaced triangles to the new ones, and drops those that are now inside.
static void reassign(builder *b, const bool *is_replaced, const triangle_list *added) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < b->candidate_count; i++) {
        candidate c = b->candidates[i];
        if (!is_replaced[c.triangle] || assign(b->mesh, added, &c)) {
            b->candidates[kept++] = c;
        }
    }
    b->candidate_count = kept;
}

/// The candidate that stands out and gains most volume, or null.
static const candidate *find_greatest_gain(const builder *b) {
    const candidate *best = NULL;
    float best_volume = 0.0f;
    for (const candidate *c = b->candidates; c < b->candidates + b->candidate_count; c++) {
        if (c->volume >= best_volume && stands_out(b->mesh, c->triangle, c->volume) &&
            (!best || c->volume > best_volume || breaks_tie(b, c, best))) {
            best = c;
            best_volume = c->volume;
        }
    }
    return best;
}

/// The next vertex, or null when the hull is complete.
static const candidate *choose_vertex(builder *b) {
    const candidate *lead = find_greatest_gain(b);
    if (!lead) {
        // A point that barely clears its own triangle may still be far above another.
        assign_all(b);
        lead = find_greatest_gain(b);
    }
    if (!lead) {
        return NULL;
    }
    const grid_plane *base = &b->mesh->triangles[lead->triangle].plane;
    dvec3 origin = grid_vector(base->origin);
    for (candidate *c = b->candidates; c < b->candidates + b->candidate_count; c++) {
        c->height = (float)dvec3_dot(base->normal, dvec3_sub(grid_vector(c->point), origin));
    }
    return pick_corner(b, (double)lead->volume);
}

/// Finds the edges between the triangles that are seen and those that are not. Returns how many there are.
static uint32_t find_rim(const hull_mesh *mesh, const bool *is_seen, uint8_t rim[MAX_POLYTOPE_VERTICES][2]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        for (uint32_t side = 0; is_seen[i] && side < 3; side++) {
            uint8_t from = mesh->triangles[i].corners[side];
            uint8_t to = mesh->triangles[i].corners[(side + 1) % 3];
            if (!is_seen[mesh->edge_triangles[to][from]]) {
                rim[count][0] = from;
                rim[count][1] = to;
                count++;
            }
        }
    }
    return count;
}

/// Replaces the triangles that a new vertex sees with a fan from it to their rim.
static void raise_cone(builder *b, uint8_t apex) {
    hull_mesh *mesh = b->mesh;
    bool is_seen[MAX_POLYTOPE_FACES] = {false};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        hull_triangle *triangle = &mesh->triangles[i];
        if (triangle->is_alive && grid_volume(&triangle->plane, mesh->grid_vertices[apex]) > 0.0) {
            is_seen[i] = true;
            triangle->is_alive = false;
        }
    }

    uint8_t rim[MAX_POLYTOPE_VERTICES][2];
    triangle_list added = {.count = find_rim(mesh, is_seen, rim)};
    uint8_t slot = 0;
    for (uint32_t i = 0; i < added.count; i++) {
        while (slot < mesh->triangle_count && mesh->triangles[slot].is_alive) {
            slot++;
        }
        mesh->triangle_count = max_u32(mesh->triangle_count, slot + 1u);
        set_triangle(mesh, slot, rim[i][0], rim[i][1], apex);
        added.indices[i] = slot;
    }
    reassign(b, is_seen, &added);
}

static void grow(builder *b, uint32_t max_vertices) {
    assign_all(b);
    while (b->mesh->vertex_count < max_vertices) {
        const candidate *next = choose_vertex(b);
        if (!next) {
            return;
        }
        raise_cone(b, add_vertex(b, next));
    }
}

cairn_status cn_build_hull_mesh(const vec3 *points, uint32_t count, uint32_t max_vertices, hull_mesh *mesh) {
    size_t candidate_bytes = count * sizeof(candidate);
    builder b = {.mesh = mesh, .points = points, .candidates = cn_allocate(candidate_bytes), .candidate_count = count};
    if (!b.candidates) {
        return cn_refuse_out_of_memory();
    }
    cairn_status status = snap_to_grid(&b);
    if (status == CAIRN_OK) {
        status = start_tetrahedron(&b);
    }
    if (status == CAIRN_OK) {
        grow(&b, max_vertices);
    }
    cn_release(b.candidates, candidate_bytes);
    return status;
}
