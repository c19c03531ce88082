// Each face is clipped alone, and leaves an edge of the rim wherever it loses corners. The rim is then chained by
// vertex index, so the result is closed even where rounding has made the polyhedron slightly concave.
#include "geometry/clip.h"

static bool clear_and_reserve(polyhedron *p, uint64_t vertices, uint64_t corners, uint64_t faces) {
    if (!array_reserve(p->vertices, vertices) || !array_reserve(p->corners, corners) ||
        !array_reserve(p->faces, faces)) {
        return false;
    }
    p->vertices.count = p->corners.count = p->faces.count = 0;
    return true;
}

// Makes a face of the corners from `first` on, or drops them if they are too few.
static void end_face(polyhedron *p, uint32_t first, int32_t tag) {
    uint32_t count = p->corners.count - first;
    if (count < 3) {
        p->corners.count = first;
    } else {
        array_push(p->faces, (polyhedron_face){first, count, tag});
    }
}

static void add_corner(polyhedron *p, uint32_t first, uint32_t vertex) {
    if (p->corners.count == first || p->corners.data[p->corners.count - 1] != vertex) {
        array_push(p->corners, vertex);
    }
}

// Until the end of a cut, the vertex on crossed edge i has the index p->vertices.count + i.
static uint32_t crossing(const polyhedron *p, clipper *work, uint32_t kept, uint32_t lost) {
    if (work->vertices.data[kept].distance == 0.0) {
        return kept;
    }
    uint32_t i = 0;
    while (i < work->crossed.count && (work->crossed.data[i].from != kept || work->crossed.data[i].to != lost)) {
        i++;
    }
    if (i == work->crossed.count) {
        array_push(work->crossed, (clip_edge){kept, lost});
    }
    return p->vertices.count + i;
}

// An edge cancels its reverse.
static void add_rim_edge(clipper *work, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < work->rim.count; i++) {
        if (work->rim.data[i].from == to && work->rim.data[i].to == from) {
            work->rim.data[i] = work->rim.data[--work->rim.count];
            return;
        }
    }
    if (from != to) {
        array_push(work->rim, (clip_edge){from, to});
    }
}

static void clip_face(const polyhedron *p, polyhedron_face face, clipper *work) {
    const uint32_t *corners = p->corners.data + face.first;
    const clip_vertex *vertices = work->vertices.data;
    uint32_t start = 0;
    while (start < face.count && vertices[corners[start]].distance > 0.0) {
        start++;
    }
    if (start == face.count) {
        return;
    }
    polyhedron *result = &work->result;
    uint32_t first = result->corners.count;
    uint32_t departure = NONE;
    for (uint32_t i = 0, at = start; i < face.count; i++) {
        uint32_t from = corners[at];
        at = at + 1 == face.count ? 0 : at + 1;
        uint32_t to = corners[at];
        bool keeps_to = vertices[to].distance <= 0.0;
        if (vertices[from].distance <= 0.0) {
            add_corner(result, first, from);
            if (!keeps_to) {
                departure = crossing(p, work, from, to);
                add_corner(result, first, departure);
            }
        } else if (keeps_to) {
            uint32_t arrival = crossing(p, work, to, from);
            add_corner(result, first, arrival);
            add_rim_edge(work, arrival, departure);
        }
    }
    result->corners.count -= result->corners.data[result->corners.count - 1] == result->corners.data[first];
    end_face(result, first, face.tag);
}

// As many rim edges reach each vertex as leave it, so every walk comes back to its start.
static void close_rim(clipper *work, int32_t tag) {
    polyhedron *result = &work->result;
    while (work->rim.count > 0) {
        uint32_t first = result->corners.count;
        uint32_t start = work->rim.data[0].from;
        uint32_t at = start;
        do {
            uint32_t i = 0;
            while (work->rim.data[i].from != at) {
                i++;
                REQUIRE(i < work->rim.count);
            }
            array_push(result->corners, at);
            at = work->rim.data[i].to;
            work->rim.data[i] = work->rim.data[--work->rim.count];
        } while (at != start);
        end_face(result, first, tag);
    }
}

static dvec3 crossing_point(const polyhedron *p, const clipper *work, clip_edge edge) {
    double behind = work->vertices.data[edge.from].distance;
    double ahead = work->vertices.data[edge.to].distance;
    return dvec3_lerp(p->vertices.data[edge.from], p->vertices.data[edge.to], behind / (behind - ahead));
}

// Gives the result the vertices that its corners use.
static void gather_vertices(const polyhedron *p, clipper *work) {
    polyhedron *result = &work->result;
    for (uint32_t i = 0; i < work->crossed.count; i++) {
        work->vertices.data[p->vertices.count + i].kept_as = NONE;
    }
    for (uint32_t i = 0; i < result->corners.count; i++) {
        uint32_t vertex = result->corners.data[i];
        uint32_t *kept_as = &work->vertices.data[vertex].kept_as;
        if (*kept_as == NONE) {
            *kept_as = result->vertices.count;
            array_push(result->vertices, vertex < p->vertices.count
                                             ? p->vertices.data[vertex]
                                             : crossing_point(p, work, work->crossed.data[vertex - p->vertices.count]));
        }
        result->corners.data[i] = *kept_as;
    }
}

clip_outcome cn_clip_polyhedron(polyhedron *p, dplane cut, double tolerance, int32_t tag, clipper *work) {
    uint64_t edge_count = p->corners.count / 2;
    if (!array_reserve(work->vertices, p->vertices.count + edge_count)) {
        return CLIP_NO_MEMORY;
    }
    bool is_any_ahead = false;
    bool is_any_behind = false;
    for (uint32_t i = 0; i < p->vertices.count; i++) {
        double distance = dplane_distance(cut, p->vertices.data[i]);
        is_any_ahead |= distance > tolerance;
        is_any_behind |= distance < -tolerance;
        work->vertices.data[i] = (clip_vertex){fabs(distance) > tolerance ? distance : 0.0, NONE};
    }
    if (!is_any_ahead) {
        return CLIP_MISSED;
    }
    if (!is_any_behind) {
        p->vertices.count = p->corners.count = p->faces.count = 0;
        return CLIP_EMPTIED;
    }

    // Each crossed edge adds at most a vertex, an edge of the rim, and two corners net.
    if (!array_reserve(work->crossed, edge_count) || !array_reserve(work->rim, edge_count) ||
        !clear_and_reserve(&work->result, p->vertices.count + edge_count, 4 * edge_count,
                           p->faces.count + edge_count)) {
        return CLIP_NO_MEMORY;
    }
    work->crossed.count = 0;
    for (uint32_t i = 0; i < p->faces.count; i++) {
        clip_face(p, p->faces.data[i], work);
    }
    close_rim(work, tag);
    gather_vertices(p, work);

    polyhedron spare = *p;
    *p = work->result;
    work->result = spare;
    return CLIP_CUT;
}

bool cn_set_polyhedron(polyhedron *p, const polytope *source, frame placement) {
    if (!clear_and_reserve(p, source->vertex_count, source->half_edge_count, source->face_count)) {
        return false;
    }
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        dvec3 turned = dvec3_from(quat_rotate(placement.q, polytope_vertex(source, i)));
        array_push(p->vertices, dvec3_add(turned, dvec3_from(placement.p)));
    }
    for (uint32_t face = 0; face < source->face_count; face++) {
        uint8_t vertices[MAX_POLYTOPE_VERTICES];
        uint32_t count = polytope_face_vertices(source, face, vertices);
        array_push(p->faces, (polyhedron_face){p->corners.count, count, (int32_t)face});
        for (uint32_t i = 0; i < count; i++) {
            array_push(p->corners, vertices[i]);
        }
    }
    return true;
}

bool cn_copy_polyhedron(polyhedron *p, const polyhedron *source) {
    if (!clear_and_reserve(p, source->vertices.count, source->corners.count, source->faces.count)) {
        return false;
    }
    if (source->faces.count > 0) {
        p->vertices.count = source->vertices.count;
        p->corners.count = source->corners.count;
        p->faces.count = source->faces.count;
        memcpy(p->vertices.data, source->vertices.data, p->vertices.count * sizeof *p->vertices.data);
        memcpy(p->corners.data, source->corners.data, p->corners.count * sizeof *p->corners.data);
        memcpy(p->faces.data, source->faces.data, p->faces.count * sizeof *p->faces.data);
    }
    return true;
}

double cn_polyhedron_volume(const polyhedron *p, dvec3 *centroid) {
    dvec3 apex = p->vertices.count > 0 ? p->vertices.data[0] : (dvec3){0.0, 0.0, 0.0};
    dvec3 moment = {0.0, 0.0, 0.0};
    double six_volumes = 0.0;
    for (uint32_t face = 0; face < p->faces.count; face++) {
        const uint32_t *corners = p->corners.data + p->faces.data[face].first;
        dvec3 a = dvec3_sub(p->vertices.data[corners[0]], apex);
        for (uint32_t i = 2; i < p->faces.data[face].count; i++) {
            dvec3 b = dvec3_sub(p->vertices.data[corners[i - 1]], apex);
            dvec3 c = dvec3_sub(p->vertices.data[corners[i]], apex);
            double weight = dvec3_dot(a, dvec3_cross(b, c));
            six_volumes += weight;
            moment = dvec3_add_scaled(moment, dvec3_add(a, dvec3_add(b, c)), weight);
        }
    }
    *centroid = six_volumes > 0.0 ? dvec3_add_scaled(apex, moment, 0.25 / six_volumes) : apex;
    return six_volumes / 6.0;
}

void cn_free_polyhedron(polyhedron *p) {
    array_free(p->vertices);
    array_free(p->corners);
    array_free(p->faces);
}

void cn_free_clipper(clipper *work) {
    cn_free_polyhedron(&work->result);
    array_free(work->vertices);
    array_free(work->crossed);
    array_free(work->rim);
}
