// Checks a hull's input, and packs the faces that were found into one allocation with its measures.
#include "geometry/hull.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/hull_mesh.h"
#include "geometry/validate.h"

enum { MIN_HULL_VERTICES = 4, NO_HALF_EDGE = UINT16_MAX };

typedef struct hull_workspace {
    hull_mesh mesh;
    hull_faces faces;
} hull_workspace;

/// Where each array starts in a hull's allocation, in bytes.
typedef struct hull_layout {
    size_t vertices, planes, half_edges, face_edges, vertex_edges, source_points, end;
} hull_layout;

static hull_layout lay_out(const hull_faces *faces, uint32_t source_count) {
    hull_layout at;
    at.vertices = (size_t)group_count(sizeof(cairn_hull), CACHE_LINE) * CACHE_LINE;
    at.planes = at.vertices + group_count(faces->vertex_count, POLYTOPE_LANES) * sizeof(vector_block);
    at.half_edges = at.planes + group_count(faces->count, POLYTOPE_LANES) * sizeof(plane_block);
    at.face_edges = at.half_edges + faces->starts[faces->count] * sizeof(half_edge);
    at.vertex_edges = at.face_edges + faces->count * sizeof(uint16_t);
    at.source_points = at.face_edges + group_count(faces->count + faces->vertex_count, 2) * sizeof(uint32_t);
    at.end = at.source_points + source_count * sizeof(vec3);
    return at;
}

static uint32_t lane_count(uint32_t item_count) {
    return group_count(item_count, POLYTOPE_LANES) * POLYTOPE_LANES;
}

/// The item that fills a lane: its own, or for a spare lane the first of its block.
static uint32_t item_in_lane(uint32_t lane, uint32_t count) {
    return lane < count ? lane : lane - lane % POLYTOPE_LANES;
}

static void write_vertices(const hull_faces *faces, vector_block *blocks) {
    for (uint32_t i = 0; i < lane_count(faces->vertex_count); i++) {
        vec3 vertex = faces->vertices[item_in_lane(i, faces->vertex_count)];
        block_set(&blocks[i / POLYTOPE_LANES], i % POLYTOPE_LANES, vertex);
    }
}

/// The greatest distance from `origin` along `direction` of a face's corners.
static double face_reach(const hull_faces *faces, uint32_t face, dvec3 origin, dvec3 direction) {
    double reach = -DBL_MAX;
    for (uint32_t i = faces->starts[face]; i < faces->starts[face + 1]; i++) {
        reach = max_d(reach, dvec3_dot(direction, dvec3_sub(dvec3_from(faces->vertices[faces->corners[i]]), origin)));
    }
    return reach;
}

static void write_planes(const hull_faces *faces, plane_block *blocks) {
    for (uint32_t i = 0; i < lane_count(faces->count); i++) {
        uint32_t face = item_in_lane(i, faces->count);
        vec3 normal = dvec3_narrow(faces->normals[face]);
        plane_block *block = &blocks[i / POLYTOPE_LANES];
        block_set(&block->normal, i % POLYTOPE_LANES, normal);
        block->offset[i % POLYTOPE_LANES] = (float)face_reach(faces, face, (dvec3){0}, dvec3_from(normal));
    }
}

/// Numbers the half-edges so that twins are neighbours. `edges` gets the one that leaves each corner of each face.
static void pair_edges(const hull_faces *faces, half_edge *half_edges, uint16_t *edges) {
    // Each vertex lists the half-edges that leave it and were made for the sake of their twins.
    uint16_t first_waiting[MAX_POLYTOPE_VERTICES];
    uint16_t next_waiting[2 * MAX_POLYTOPE_EDGES];
    memset(first_waiting, 0xff, sizeof first_waiting);
    uint16_t count = 0;
    for (uint32_t face = 0; face < faces->count; face++) {
        for (uint32_t i = faces->starts[face]; i < faces->starts[face + 1]; i++) {
            uint8_t from = faces->corners[i];
            uint8_t to = faces->corners[i + 1 < faces->starts[face + 1] ? i + 1 : faces->starts[face]];
            uint16_t edge = first_waiting[from];
            while (edge != NO_HALF_EDGE && half_edges[twin_edge(edge)].origin != to) {
                edge = next_waiting[edge];
            }
            if (edge == NO_HALF_EDGE) {
                edge = count++;
                half_edges[edge].origin = from;
                half_edges[count].origin = to;
                next_waiting[count] = first_waiting[to];
                first_waiting[to] = count++;
            }
            edges[i] = edge;
        }
    }
    REQUIRE(count == faces->starts[faces->count]);
}

static void write_topology(const hull_faces *faces, half_edge *half_edges, uint16_t *face_edges,
                           uint16_t *vertex_edges) {
    uint16_t edges[2 * MAX_POLYTOPE_EDGES] = {0};
    pair_edges(faces, half_edges, edges);
    for (uint32_t face = 0; face < faces->count; face++) {
        face_edges[face] = edges[faces->starts[face]];
        for (uint32_t i = faces->starts[face]; i < faces->starts[face + 1]; i++) {
            half_edges[edges[i]].next = i + 1 < faces->starts[face + 1] ? edges[i + 1] : face_edges[face];
            half_edges[edges[i]].face = (uint8_t)face;
            vertex_edges[faces->corners[i]] = edges[i];
        }
    }
}

/// Integrals over a volume: of 1, of the position, of (xx, yy, zz) and of (xy, yz, zx).
typedef struct moments {
    double volume;
    dvec3 first, squares, products;
} moments;

static void add_second_moments(moments *sum, dvec3 p, double weight) {
    sum->squares = dvec3_add_scaled(sum->squares, (dvec3){p.x * p.x, p.y * p.y, p.z * p.z}, weight);
    sum->products = dvec3_add_scaled(sum->products, (dvec3){p.x * p.y, p.y * p.z, p.z * p.x}, weight);
}

/// Sums the tetrahedra between `origin` and each triangle, with positions measured from `origin`.
static moments integrate(const hull_mesh *mesh, dvec3 origin) {
    moments sum = {0};
    for (const hull_triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++) {
        if (!t->is_alive) {
            continue;
        }
        dvec3 a = dvec3_sub(dvec3_from(mesh->vertices[t->corners[0]]), origin);
        dvec3 b = dvec3_sub(dvec3_from(mesh->vertices[t->corners[1]]), origin);
        dvec3 c = dvec3_sub(dvec3_from(mesh->vertices[t->corners[2]]), origin);
        dvec3 total = dvec3_add(dvec3_add(a, b), c);
        double volume = dvec3_dot(a, dvec3_cross(b, c)) / 6.0;
        sum.volume += volume;
        sum.first = dvec3_add_scaled(sum.first, total, volume / 4.0);
        add_second_moments(&sum, a, volume / 20.0);
        add_second_moments(&sum, b, volume / 20.0);
        add_second_moments(&sum, c, volume / 20.0);
        add_second_moments(&sum, total, volume / 20.0);
    }
    return sum;
}

static void measure(const hull_workspace *work, cairn_hull *hull) {
    dvec3 origin = dvec3_from(work->mesh.vertices[0]);
    moments sum = integrate(&work->mesh, origin);
    dvec3 offset = dvec3_scale(sum.first, 1.0 / sum.volume);
    add_second_moments(&sum, offset, -sum.volume);
    vec3 squares = dvec3_narrow(dvec3_scale(sum.squares, 1.0 / sum.volume));
    vec3 products = dvec3_narrow(dvec3_scale(sum.products, -1.0 / sum.volume));
    hull->volume = (float)sum.volume;
    hull->unit_inertia = (mat3){{squares.y + squares.z, products.x, products.z},
                                {products.x, squares.z + squares.x, products.y},
                                {products.z, products.y, squares.x + squares.y}};

    dvec3 centroid = dvec3_add(origin, offset);
    double inner_radius = DBL_MAX;
    for (uint32_t face = 0; face < work->faces.count; face++) {
        inner_radius = min_d(inner_radius, face_reach(&work->faces, face, centroid, work->faces.normals[face]));
    }
    hull->shape.centroid = dvec3_narrow(centroid);
    hull->shape.inner_radius = (float)inner_radius;
    hull->outer_radius = polytope_reach(&hull->shape, hull->shape.centroid);
}

/// The size of the arrays that make a hull's shape, which lie together.
static size_t shape_size(const cairn_hull *hull) {
    return (size_t)((const char *)hull->source_points - (const char *)hull->shape.vertices);
}

/// Null when there is no memory.
static cairn_hull *pack(const hull_workspace *work, const vec3 *points, uint32_t count, uint32_t max_vertices) {
    const hull_faces *faces = &work->faces;
    hull_layout at = lay_out(faces, count);
    cairn_hull *hull = cn_allocate_zeroed(at.end);
    if (!hull) {
        return NULL;
    }
    char *bytes = (char *)hull;
    vector_block *vertices = (void *)(bytes + at.vertices);
    plane_block *planes = (void *)(bytes + at.planes);
    half_edge *half_edges = (void *)(bytes + at.half_edges);
    uint16_t *face_edges = (void *)(bytes + at.face_edges);
    uint16_t *vertex_edges = (void *)(bytes + at.vertex_edges);
    write_vertices(faces, vertices);
    write_planes(faces, planes);
    write_topology(faces, half_edges, face_edges, vertex_edges);
    hull->shape = (polytope){
        .vertices = vertices,
        .planes = planes,
        .half_edges = half_edges,
        .face_edges = face_edges,
        .vertex_edges = vertex_edges,
        .vertex_count = faces->vertex_count,
        .face_count = faces->count,
        .half_edge_count = faces->starts[faces->count],
    };
    measure(work, hull);

    hull->source_points = memcpy(bytes + at.source_points, points, count * sizeof *points);
    hull->source_count = count;
    hull->source_max_vertices = max_vertices;
    start_asset(&hull->header, CAIRN_SHAPE_HULL, hash_bytes(HASH_START, vertices, shape_size(hull)), at.end);
    return hull;
}

static cairn_status validate_input(const vec3 *points, uint32_t count, uint32_t max_vertices) {
    if (count < MIN_HULL_VERTICES) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a hull needs at least %d points to enclose a volume, got %u",
                         MIN_HULL_VERTICES, count);
    }
    if (count > CAIRN_MAX_HULL_POINTS) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a hull takes at most %d points, got %u", CAIRN_MAX_HULL_POINTS,
                         count);
    }
    if (max_vertices < MIN_HULL_VERTICES || max_vertices > CAIRN_MAX_HULL_VERTICES) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "max_vertex_count must be from %d to %d, got %d",
                         MIN_HULL_VERTICES, CAIRN_MAX_HULL_VERTICES, (int32_t)max_vertices);
    }
    return cn_validate_points(points, count, "points");
}

cairn_status cn_build_hull(const vec3 *points, uint32_t count, uint32_t max_vertices, cairn_hull **result) {
    *result = NULL;
    cairn_status status = validate_input(points, count, max_vertices);
    if (status != CAIRN_OK) {
        return status;
    }
    hull_workspace *work = cn_allocate(sizeof *work);
    if (!work) {
        return cn_refuse_out_of_memory();
    }
    status = cn_build_hull_mesh(points, count, max_vertices, &work->mesh);
    if (status == CAIRN_OK) {
        cn_merge_hull_faces(&work->mesh, &work->faces);
        *result = pack(work, points, count, max_vertices);
        status = *result ? CAIRN_OK : cn_refuse_out_of_memory();
    }
    cn_release(work, sizeof *work);
    return status;
}

cairn_status cn_transform_hull(const cairn_hull *hull, frame placement, vec3 scale, cairn_hull **result) {
    *result = NULL;
    if (!cn_require_pointer(hull, "hull") || cn_validate_frame(&placement) != CAIRN_OK ||
        cn_validate_scale(scale) != CAIRN_OK) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    vec3 points[MAX_POLYTOPE_VERTICES];
    for (uint32_t i = 0; i < hull->shape.vertex_count; i++) {
        points[i] = frame_apply(placement, vec3_mul(polytope_vertex(&hull->shape, i), scale));
        if (!is_valid_offset(points[i])) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "frame and scale must keep the hull within %g m of its body",
                             (double)CAIRN_MAX_LENGTH);
        }
    }
    return cn_build_hull(points, hull->shape.vertex_count, CAIRN_MAX_HULL_VERTICES, result);
}

static void destroy_hull(asset *a) {
    cn_release(a, a->byte_count);
}

/// Their sources may differ.
static bool hulls_equal(const asset *first, const asset *second) {
    const cairn_hull *a = (const cairn_hull *)first;
    const cairn_hull *b = (const cairn_hull *)second;
    return shape_size(a) == shape_size(b) && memcmp(a->shape.vertices, b->shape.vertices, shape_size(a)) == 0;
}

/// The source is the limit on vertices, and then the points.
static void write_hull(const asset *a, source_writer *writer) {
    const cairn_hull *hull = (const cairn_hull *)a;
    put_source(writer, &hull->source_max_vertices, sizeof hull->source_max_vertices);
    put_source(writer, hull->source_points, hull->source_count * sizeof(vec3));
}

static cairn_status read_hull(source_reader *reader, const asset **result) {
    const uint32_t *max_vertices = take_source(reader, 1, sizeof *max_vertices);
    uint32_t count = (uint32_t)(reader->size / sizeof(vec3));
    const vec3 *points = take_source(reader, count, sizeof *points);
    if (!is_source_spent(reader)) {
        return cn_refuse_source();
    }
    cairn_hull *hull;
    cairn_status status = cn_build_hull(points, count, *max_vertices, &hull);
    *result = (const asset *)hull;
    return status;
}

const asset_kind cn_hull_kind = {destroy_hull, hulls_equal, write_hull, read_hull};
