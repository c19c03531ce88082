// Cuts the worst piece in two, again and again.
//
// The hull of the solid in a convex cell is that of the triangles clipped to the cell and of the cell's corners that
// are inside the solid. So a cut needs no cap, and the mesh need not be closed. The planes that are tried are those of
// the faces and creases that lie deepest in the hull, which part a model where its maker would, and a few through the
// worst point, which make headway where no single cut gains, as in a ring.
#include "systems/decomposition_job.h"

enum {
    BELOW,
    ABOVE,

    FACE_CUTS = 8,
    CREASE_CUTS = 6,
    PLAIN_CUTS = 6,
    MOST_POINTS_STUDIED = 6000, // for faces and creases; a larger piece is sampled
    EDGE_SAMPLES = 8,           // along each new edge of a cell, for a solid with no face where the edge leaves it
};

/// What the faults of the worse half count for beside the volume of both, which favours even cuts.
#define BALANCE 1.5f
/// The cosine within which two planes are taken as parallel.
#define SAME_DIRECTION 0.9999f
/// The sine of the shallowest fold that is a crease.
#define CREASE_SINE 0.05f

typedef struct proposal {
    plane cut;
    float promise;
} proposal;

typedef struct shortlist {
    proposal items[2 * FACE_CUTS + CREASE_CUTS + PLAIN_CUTS];
    uint32_t first, count; ///< those before `first` are settled
} shortlist;

static plane plane_through(vec3 point, vec3 direction) {
    vec3 normal = vec3_normalize_or(direction, (vec3){0.0f, 1.0f, 0.0f});
    return (plane){normal, vec3_dot(normal, point)};
}

static plane flipped(plane p) {
    return (plane){vec3_negate(p.normal), -p.offset};
}

/// Keeps the `room` most promising since `first`. A plane that comes again adds to its promise.
static void propose(const decomposer *job, shortlist *list, uint32_t room, plane cut, float promise) {
    proposal *weakest = &list->items[list->first];
    for (proposal *p = list->items; p < list->items + list->count; p++) {
        if (vec3_dot(p->cut.normal, cut.normal) > SAME_DIRECTION && fabsf(p->cut.offset - cut.offset) < job->noise) {
            p->promise += p >= list->items + list->first ? promise : 0.0f;
            return;
        }
        weakest = p > weakest && p->promise < weakest->promise ? p : weakest;
    }
    if (list->count < list->first + room) {
        list->items[list->count++] = (proposal){cut, promise};
    } else if (promise > weakest->promise) {
        *weakest = (proposal){cut, promise};
    }
}

static uint32_t polygon_size(const point_list *points, uint32_t first) {
    uint32_t triangle = points->data[first].triangle;
    uint32_t end = first + 1;
    while (triangle != NONE && end < points->count && points->data[end].triangle == triangle) {
        end++;
    }
    return end - first;
}

/// How far a point in a hull can go along a unit vector before it leaves.
static float room_along(const polytope *shape, vec3 point, vec3 direction) {
    float room = FLT_MAX;
    for (uint32_t face = 0; face < shape->face_count; face++) {
        plane side = polytope_plane(shape, face);
        float approach = vec3_dot(side.normal, direction);
        room = approach > 0.01f ? min_f(room, -plane_distance(side, point) / approach) : room;
    }
    return room;
}

/// A face's promise is the volume of the hull that stands over it, which cutting along it frees sooner or later.
static void propose_face(decomposer *job, const piece *p, const piece_point *corners, uint32_t count, shortlist *list) {
    vec3 center = VEC3_ZERO;
    float area = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        center = vec3_add_scaled(center, corners[i].position, 1.0f / (float)count);
        area += 0.5f * vec3_length(vec3_cross(vec3_sub(corners[i].position, corners[0].position),
                                              vec3_sub(corners[(i + 1) % count].position, corners[0].position)));
    }
    uint32_t triangle = corners->triangle;
    uint32_t side =
        depth_in_hull(p->wrap.hull, center) > 2.0f * job->noise ? cn_solid_side(job, triangle) : SOLID_AROUND;
    if (side != SOLID_AROUND) {
        vec3 outward = vec3_scale(vec3_direction(triangle_area(job, triangle)), side == SOLID_IN_FRONT ? -1.0f : 1.0f);
        float height = min_f(room_along(&p->wrap.hull->shape, center, outward), 2.0f * p->wrap.error);
        propose(job, list, FACE_CUTS, plane_through(triangle_corner(job, triangle, 0), outward), area * height);
    }
}

/// A sheet that is the hull's own face can still be peeled off, as the floor of a cup is from its wall.
static void propose_sheet(decomposer *job, const piece *p, const piece_point *corners, uint32_t count,
                          shortlist *list) {
    uint32_t triangle = corners->triangle;
    if (count >= 3 && cn_solid_side(job, triangle) == SOLID_NOWHERE) {
        vec3 area = triangle_area(job, triangle);
        plane cut = plane_through(corners->position, vec3_direction(area));
        bool is_behind = plane_distance(cut, p->wrap.hull->shape.centroid) < 0.0f;
        propose(job, list, FACE_CUTS / 2, is_behind ? flipped(cut) : cut, vec3_length(area));
    }
}

/// Proposes the planes that halve the angles at a polygon's concave edges.
static void propose_creases(decomposer *job, const piece *p, const piece_point *corners, uint32_t count,
                            shortlist *list) {
    uint32_t triangle = corners->triangle;
    vec3 normal = vec3_direction(triangle_area(job, triangle));
    for (uint32_t side = 0; side < 3; side++) {
        uint32_t other = job->facts.data[triangle].neighbors[side];
        if (other == NONE || other / 3 < triangle) {
            continue;
        }
        vec3 start = triangle_corner(job, triangle, side);
        vec3 along = vec3_direction(vec3_sub(triangle_corner(job, triangle, side + 1), start));
        vec3 other_normal = vec3_direction(triangle_area(job, other / 3));
        float fold = vec3_dot(vec3_cross(other_normal, normal), along);
        if (fold < CREASE_SINE && (fold > -CREASE_SINE || cn_solid_side(job, triangle) != SOLID_NOWHERE)) {
            continue;
        }
        plane cut = plane_through(start, vec3_sub(normal, other_normal));
        for (uint32_t i = 0; i < count; i++) {
            vec3 from = corners[i].position;
            vec3 to = corners[(i + 1) % count].position;
            if (max_f(fabsf(plane_distance(cut, from)), fabsf(plane_distance(cut, to))) < job->noise) {
                float depth = max_f(depth_in_hull(p->wrap.hull, vec3_lerp(from, to, 0.5f)), 0.0f);
                float nearness =
                    p->wrap.error / (p->wrap.error + fabsf(plane_distance(cut, p->wrap.worst)) + job->noise);
                propose(job, list, CREASE_CUTS, cut, vec3_length(vec3_sub(to, from)) * (depth + job->noise) * nearness);
            }
        }
    }
}

typedef void proposer(decomposer *job, const piece *p, const piece_point *corners, uint32_t count, shortlist *list);

static void study_polygons(decomposer *job, const piece *p, proposer *study, shortlist *list) {
    uint32_t stride = p->points.count / MOST_POINTS_STUDIED + 1;
    for (uint32_t first = 0, number = 0, count; first < p->points.count; first += count, number++) {
        count = polygon_size(&p->points, first);
        if (number % stride == 0 && p->points.data[first].triangle != NONE) {
            study(job, p, &p->points.data[first], count, list);
        }
    }
    list->first = list->count;
}

static vec3 farthest_vertex(const polytope *shape, vec3 from) {
    vec3 farthest = from;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        vec3 vertex = polytope_vertex(shape, i);
        if (vec3_length_squared(vec3_sub(vertex, from)) > vec3_length_squared(vec3_sub(farthest, from))) {
            farthest = vertex;
        }
    }
    return farthest;
}

static void propose_plain_cuts(const decomposer *job, const piece *p, shortlist *list) {
    const polytope *shape = &p->wrap.hull->shape;
    vec3 end = farthest_vertex(shape, shape->centroid);
    vec3 length = vec3_sub(farthest_vertex(shape, end), end);
    // A cut through the grid's centres would hide them from both halves.
    vec3 worst = vec3_add(p->wrap.worst, vec3_splat(0.5f * min_f(job->grid.spacing, p->wrap.error)));
    const plane cuts[PLAIN_CUTS] = {
        plane_through(worst, (vec3){1.0f, 0.0f, 0.0f}),
        plane_through(worst, (vec3){0.0f, 1.0f, 0.0f}),
        plane_through(worst, (vec3){0.0f, 0.0f, 1.0f}),
        plane_through(worst, length),
        plane_through(worst, vec3_cross(length, vec3_sub(worst, shape->centroid))),
        plane_through(shape->centroid, length),
    };
    for (uint32_t i = 0; i < PLAIN_CUTS; i++) {
        propose(job, list, PLAIN_CUTS, cuts[i], 0.0f);
    }
}

static float snapped_distance(const decomposer *job, plane cut, vec3 point) {
    float distance = plane_distance(cut, point);
    return fabsf(distance) > job->noise ? distance : 0.0f;
}

/// A face in the plane goes with the solid that it bounds, and a sheet goes below.
static uint32_t half_for_flush_face(decomposer *job, plane cut, uint32_t triangle) {
    uint32_t side = cn_solid_side(job, triangle);
    bool faces_up = vec3_dot(triangle_area(job, triangle), cut.normal) > 0.0f;
    return side == SOLID_NOWHERE || faces_up == (side != SOLID_IN_FRONT) ? BELOW : ABOVE;
}

/// An inner point in the plane goes to `flush_half`, which may be NONE.
static void divide_polygon(decomposer *job, plane cut, const piece_point *corners, uint32_t count,
                           uint32_t flush_half) {
    bool reaches[2] = {false, false};
    for (uint32_t i = 0; i < count; i++) {
        float distance = snapped_distance(job, cut, corners[i].position);
        reaches[BELOW] |= distance < 0.0f;
        reaches[ABOVE] |= distance > 0.0f;
    }
    if (!reaches[BELOW] && !reaches[ABOVE]) {
        flush_half = corners->triangle == NONE ? flush_half : half_for_flush_face(job, cut, corners->triangle);
        reaches[BELOW] = flush_half == BELOW;
        reaches[ABOVE] = flush_half == ABOVE;
    }
    for (uint32_t half = 0; half < 2; half++) {
        point_list *kept = &job->halves[half];
        if (!reaches[half] || !make_room(job, *kept, kept->count + 2 * count)) {
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (!reaches[!half]) {
                array_push(*kept, corners[i]);
                continue;
            }
            vec3 ends[2] = {corners[i].position, corners[(i + 1) % count].position};
            float distances[2] = {snapped_distance(job, cut, ends[0]), snapped_distance(job, cut, ends[1])};
            if (half == BELOW ? distances[0] <= 0.0f : distances[0] >= 0.0f) {
                array_push(*kept, corners[i]);
            }
            if (distances[0] * distances[1] < 0.0f) {
                // Always from below, so that both triangles at an edge get the same point.
                uint32_t low = distances[1] < 0.0f;
                vec3 crossing = vec3_lerp(ends[low], ends[!low], distances[low] / (distances[low] - distances[!low]));
                array_push(*kept, (piece_point){crossing, corners->triangle});
            }
        }
    }
}

/// Cuts a copy of a cell down to what is below a plane. The new face is the last.
static bool cut_cell(decomposer *job, const polyhedron *cell, plane cut, polyhedron *result) {
    if (!got_memory(job, cn_copy_polyhedron(result, cell))) {
        return false;
    }
    dplane exact = {dvec3_from(cut.normal), (double)cut.offset};
    clip_outcome outcome = cn_clip_polyhedron(result, exact, CLIP_TOLERANCE, 0, &job->clipper);
    return got_memory(job, outcome != CLIP_NO_MEMORY) && outcome == CLIP_CUT;
}

/// Gives each half the points around the cut face that are in the solid. They are often on its surface too, so each is
/// judged a little way into the half's cell.
static void add_inner_points(decomposer *job, const polyhedron *cell, plane cut, uint32_t samples) {
    if (!cut_cell(job, cell, cut, &job->scrap)) {
        return;
    }
    const dvec3 *vertices = job->scrap.vertices.data;
    polyhedron_face face = job->scrap.faces.data[job->scrap.faces.count - 1];
    const uint32_t *corners = &job->scrap.corners.data[face.first];
    vec3 center = VEC3_ZERO;
    for (uint32_t i = 0; i < face.count; i++) {
        center = vec3_add_scaled(center, dvec3_narrow(vertices[corners[i]]), 1.0f / (float)face.count);
    }
    for (uint32_t i = 0; i < face.count * samples; i++) {
        dvec3 from = vertices[corners[i / samples]];
        dvec3 to = vertices[corners[(i / samples + 1) % face.count]];
        vec3 point = dvec3_narrow(dvec3_lerp(from, to, (double)(i % samples) / samples));
        vec3 inward = vec3_add_scaled(point, vec3_normalize_or(vec3_sub(center, point), VEC3_ZERO), 8.0f * job->noise);
        for (uint32_t half = 0; half < 2; half++) {
            point_list *kept = &job->halves[half];
            vec3 probe = vec3_add_scaled(inward, cut.normal, (half == BELOW ? -2.0f : 2.0f) * job->noise);
            if (cn_is_in_solid(job, probe) && make_room(job, *kept, kept->count + 1)) {
                array_push(*kept, (piece_point){point, NONE});
            }
        }
    }
}

/// The half that all of a cell is in, or NONE if the plane cuts it.
static uint32_t half_of_cell(const decomposer *job, const polyhedron *cell, plane cut) {
    bool reaches[2] = {false, false};
    for (uint32_t i = 0; i < cell->vertices.count; i++) {
        float distance = plane_distance(cut, dvec3_narrow(cell->vertices.data[i]));
        reaches[distance > 0.0f] |= fabsf(distance) > 4.0f * job->noise;
    }
    return !reaches[ABOVE] ? BELOW : !reaches[BELOW] ? ABOVE : NONE;
}

/// Fills the job's halves. False if one has nothing in it.
static bool divide(decomposer *job, const piece *p, plane cut, uint32_t samples) {
    uint32_t cell_half = half_of_cell(job, &p->cell, cut);
    job->halves[BELOW].count = job->halves[ABOVE].count = 0;
    for (uint32_t first = 0, count; first < p->points.count; first += count) {
        count = polygon_size(&p->points, first);
        divide_polygon(job, cut, &p->points.data[first], count, cell_half);
    }
    if (job->halves[BELOW].count == 0 || job->halves[ABOVE].count == 0) {
        return false;
    }
    if (cell_half == NONE) {
        add_inner_points(job, &p->cell, cut, samples);
    }
    return is_going(job);
}

/// The volume of the two hulls that a cut would leave, and something for the faults of the worse: its waste, and its
/// share of what the limit on vertices has added to the piece.
static float price_cut(decomposer *job, const piece *p, plane cut) {
    if (!divide(job, p, cut, 1)) {
        return FLT_MAX;
    }
    float swelling = max_f(p->wrap.hull->volume / p->wrap.matter.mass - 1.0f, 0.0f);
    float volume = 0.0f;
    float fault = 0.0f;
    for (uint32_t half = 0; half < 2; half++) {
        wrapping wrap = cn_wrap_points(job, &job->halves[half], NULL, true);
        if (wrap.hull) {
            volume += wrap.hull->volume;
            fault = max_f(fault, wrap.waste / p->wrap.error + swelling * wrap.hull->volume);
        }
        release_hull(&wrap.hull);
    }
    return volume + BALANCE * fault;
}

static bool choose_cut(decomposer *job, const piece *p, plane *chosen) {
    shortlist list = {0};
    study_polygons(job, p, propose_face, &list);
    uint32_t face_count = list.count;
    study_polygons(job, p, propose_creases, &list);
    study_polygons(job, p, propose_sheet, &list);
    propose_plain_cuts(job, p, &list);
    float least = FLT_MAX;
    for (uint32_t i = 0; i < list.count && is_going(job); i++) {
        float price = price_cut(job, p, list.items[i].cut) - (i < face_count ? list.items[i].promise : 0.0f);
        if (price < least) {
            least = price;
            *chosen = list.items[i].cut;
        }
    }
    return least < FLT_MAX;
}

static void wrap_piece(decomposer *job, piece *p) {
    release_hull(&p->wrap.hull);
    p->wrap = cn_wrap_points(job, &p->points, NULL, false);
    if (is_going(job)) {
        cn_measure_error(job, &p->wrap, (error_question){.floor = job->target, .ceiling = job->target});
    }
}

static void cut_piece(decomposer *job, piece *p) {
    plane cut = {0};
    if (!choose_cut(job, p, &cut) || !divide(job, p, cut, EDGE_SAMPLES)) {
        p->is_final = true;
        return;
    }
    piece *above = &job->pieces.data[job->pieces.count++];
    *above = (piece){.points = job->halves[ABOVE]};
    array_free(p->points);
    p->points = job->halves[BELOW];
    memset(job->halves, 0, sizeof job->halves);

    cut_cell(job, &p->cell, flipped(cut), &above->cell);
    cut_cell(job, &p->cell, cut, &job->scrap);
    got_memory(job, cn_copy_polyhedron(&p->cell, &job->scrap));
    wrap_piece(job, p);
    wrap_piece(job, above);
}

static void make_first_piece(decomposer *job) {
    array_push(job->pieces, (piece){0});
    piece *whole = job->pieces.data;
    if (!make_room(job, whole->points, 3 * job->facts.count)) {
        return;
    }
    for (uint32_t i = 0; i < 3 * job->facts.count; i++) {
        if (!is_dropped(job->mesh, i / 3)) {
            array_push(whole->points, (piece_point){triangle_corner(job, i / 3, i % 3), i / 3});
        }
    }
    vec3 least = vec3_splat(0.5f * job->thickness);
    cn_make_box_cell(job, &whole->cell, bounds_union(job->box, (bounds){vec3_negate(least), least}));
    wrap_piece(job, whole);
}

/// Size counts a little, so that one spot which no cut improves cannot take them all.
static float urgency(const piece *p) {
    return p->wrap.error * sqrtf(p->wrap.hull->outer_radius);
}

void cn_cut_pieces(decomposer *job) {
    uint32_t most = MOST_PIECES((uint32_t)job->def->max_hull_count);
    if (make_room(job, job->pieces, most)) {
        make_first_piece(job);
    }
    while (job->pieces.count < most &&
           report_progress(job, GRID_DONE + (CUTTING_DONE - GRID_DONE) * (float)job->pieces.count / (float)most)) {
        piece *worst = NULL;
        for (piece *p = job->pieces.data; p < job->pieces.data + job->pieces.count; p++) {
            if (!p->is_final && p->wrap.error > job->target && (!worst || urgency(p) > urgency(worst))) {
                worst = p;
            }
        }
        if (!worst) {
            return;
        }
        cut_piece(job, worst);
    }
}
