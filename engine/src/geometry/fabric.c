// Checking a soft body's vertices and triangles, and making particles of them.
#include "geometry/fabric.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/double_vector.h"
#include "geometry/validate.h"
#include "geometry/weld.h"

#define REFUSE(...) cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/// A triangle whose height is under this share of its longest edge has no area to speak of.
#define LEAST_ASPECT 1e-5f
#define LEAST_EDGE 1e-6f // m

/// A particle has at least this share of the mean mass, since a much lighter one cannot pass on its neighbours' pull.
#define LEAST_MASS_SHARE 0.25f

#define ARRAY_OF(member) \
    { offsetof(fabric, member), sizeof *((fabric *)0)->member.data }

static const struct {
    uint16_t offset, element_size;
} arrays[] = {ARRAY_OF(vertices), ARRAY_OF(indices),    ARRAY_OF(particle_of), ARRAY_OF(rest),      ARRAY_OF(corners),
              ARRAY_OF(fans),     ARRAY_OF(fan_starts), ARRAY_OF(bends),       ARRAY_OF(distances), ARRAY_OF(colors)};

static raw_array *array_at(fabric *f, size_t index) {
    return (raw_array *)((char *)f + arrays[index].offset);
}

static void destroy_fabric(asset *a) {
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        cn_array_free(array_at((fabric *)a, i), arrays[i].element_size);
    }
    cn_release(a, sizeof(fabric));
}

static bool is_mesh(const fabric *f) {
    return f->summary.type != CAIRN_SOFT_ROPE && f->summary.count_x == 0;
}

static cairn_status copy_source(fabric *f, const vec3 *vertices, const uint32_t *indices) {
    uint32_t vertex_count = f->summary.vertex_count;
    uint32_t index_count = 3 * f->summary.triangle_count;
    if (!array_reserve(f->vertices, vertex_count) || !array_reserve(f->particle_of, vertex_count) ||
        !array_reserve(f->rest, vertex_count) || !array_reserve(f->fan_starts, vertex_count + 2) ||
        !array_reserve(f->indices, index_count) || !array_reserve(f->corners, index_count) ||
        !array_reserve(f->fans, index_count)) {
        return cn_refuse_out_of_memory();
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        array_push(f->vertices, vertices[i]);
        array_push(f->particle_of, i);
    }
    for (uint32_t i = 0; i < index_count; i++) {
        array_push(f->indices, indices ? indices[i] : i);
        if (f->indices.data[i] >= vertex_count) {
            return REFUSE("indices[%u] must be below the vertex count of %u, got %u", i, vertex_count,
                          f->indices.data[i]);
        }
    }
    return cn_validate_points(vertices, vertex_count, f->summary.type == CAIRN_SOFT_ROPE ? "points" : "vertices");
}

static cairn_status make_particles(fabric *f) {
    uint32_t count = f->vertices.count;
    if (is_mesh(f)) {
        vec3 *kept = cn_allocate(count * sizeof *kept);
        uint32_t kept_count =
            kept ? cn_weld_vertices(f->vertices.data, count, f->summary.weld_tolerance, kept, f->particle_of.data) : 0;
        cn_release(kept, count * sizeof *kept);
        if (kept_count == 0) {
            return cn_refuse_out_of_memory();
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (f->particle_of.data[i] == f->rest.count) {
            array_push(f->rest, (particle){f->vertices.data[i], 1.0f});
        }
    }
    for (uint32_t i = 0; i < f->indices.count; i++) {
        array_push(f->corners, f->particle_of.data[f->indices.data[i]]);
    }
    return CAIRN_OK;
}

/// Sorts the corners by particle, by counting.
static void make_fans(fabric *f) {
    uint32_t *starts = f->fan_starts.data;
    memset(starts, 0, (f->rest.count + 2) * sizeof *starts);
    for (uint32_t corner = 0; corner < f->corners.count; corner++) {
        starts[f->corners.data[corner] + 2]++;
    }
    for (uint32_t i = 0; i < f->rest.count; i++) {
        starts[i + 2] += starts[i + 1];
    }
    for (uint32_t corner = 0; corner < f->corners.count; corner++) {
        f->fans.data[starts[f->corners.data[corner] + 1]++] = corner;
    }
}

static float triangle_area(const fabric *f, uint32_t triangle) {
    const uint32_t *corners = &f->corners.data[3 * triangle];
    dvec3 first = dvec3_from(f->rest.data[corners[0]].position);
    dvec3 normal = dvec3_cross(dvec3_sub(dvec3_from(f->rest.data[corners[1]].position), first),
                               dvec3_sub(dvec3_from(f->rest.data[corners[2]].position), first));
    return (float)(0.5 * sqrt(dvec3_length_squared(normal)));
}

/// Shares a mesh's mass by area.
static void weigh_particles(fabric *f) {
    double total = 0.0;
    for (uint32_t i = 0; i < f->summary.triangle_count; i++) {
        total += 3.0 * (double)triangle_area(f, i);
    }
    float least = LEAST_MASS_SHARE * (float)(total / f->rest.count);
    total = 0.0;
    for (uint32_t i = 0; i < f->rest.count; i++) {
        float area = 0.0f;
        for (uint32_t k = f->fan_starts.data[i]; k < f->fan_starts.data[i + 1]; k++) {
            area += triangle_area(f, f->fans.data[k] / 3);
        }
        f->rest.data[i].inverse_mass = 1.0f / max_f(area, least);
        total += (double)max_f(area, least);
    }
    for (uint32_t i = 0; i < f->rest.count; i++) {
        f->rest.data[i].inverse_mass *= (float)(total / f->rest.count);
    }
}

static void center_particles(fabric *f) {
    dvec3 moment = {0.0, 0.0, 0.0};
    for (uint32_t i = 0; i < f->rest.count; i++) {
        particle p = f->rest.data[i];
        moment = dvec3_add_scaled(moment, dvec3_from(p.position), 1.0 / ((double)p.inverse_mass * f->rest.count));
    }
    f->center = (vec3){(float)moment.x, (float)moment.y, (float)moment.z};
    for (uint32_t i = 0; i < f->rest.count; i++) {
        f->rest.data[i].position = vec3_sub(f->rest.data[i].position, f->center);
    }
}

static cairn_status check_pieces(const fabric *f) {
    for (uint32_t i = 0; i < f->summary.triangle_count; i++) {
        const uint32_t *p = &f->corners.data[3 * i];
        vec3 edges = {rest_distance(f, p[0], p[1]), rest_distance(f, p[1], p[2]), rest_distance(f, p[2], p[0])};
        float longest = vec3_max_component(edges);
        if (longest < LEAST_EDGE || 2.0f * triangle_area(f, i) <= LEAST_ASPECT * longest * longest) {
            const uint32_t *given = &f->indices.data[3 * i];
            return REFUSE("triangle %u must have some area, but its vertices %u, %u and %u are in line", i, given[0],
                          given[1], given[2]);
        }
    }
    for (uint32_t i = 0; i < f->vertices.count; i++) {
        const uint32_t *fan = &f->fan_starts.data[f->particle_of.data[i]];
        if (f->summary.type != CAIRN_SOFT_ROPE && fan[0] == fan[1]) {
            return REFUSE("vertices[%u] must be in some triangle", i);
        }
        if (f->summary.type == CAIRN_SOFT_ROPE && i > 0 && rest_distance(f, i - 1, i) < LEAST_EDGE) {
            return REFUSE("points[%u] must differ from the point before it", i);
        }
    }
    return CAIRN_OK;
}

/// Each link at a particle needs a colour of its own, so colouring takes time by the square of the largest fan.
static cairn_status check_fans(const fabric *f) {
    for (uint32_t i = 0; i < f->vertices.count; i++) {
        const uint32_t *fan = &f->fan_starts.data[f->particle_of.data[i]];
        if (fan[1] - fan[0] > CAIRN_MAX_SOFT_FAN) {
            return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "vertices[%u] must be in at most %d triangles, got %u", i,
                             CAIRN_MAX_SOFT_FAN, fan[1] - fan[0]);
        }
    }
    return CAIRN_OK;
}

static cairn_status derive(fabric *f) {
    make_fans(f);
    cairn_status status = check_pieces(f);
    status = status == CAIRN_OK ? check_fans(f) : status;
    if (status != CAIRN_OK) {
        return status;
    }
    if (is_mesh(f)) {
        weigh_particles(f);
    }
    center_particles(f);
    status = check_pieces(f); // again, as centring rounds
    status = status == CAIRN_OK ? cn_link_fabric(f) : status;
    if (status != CAIRN_OK || f->summary.type != CAIRN_SOFT_CLOSED) {
        return status;
    }
    f->volume = cn_sum_area_vectors(f, f->rest.data, NULL) / 6.0f;
    if (f->volume <= LEAST_ASPECT * f->mean_edge * f->mean_edge * f->mean_edge) {
        return REFUSE("the mesh must enclose a volume, with its triangles anticlockwise from outside, got %g",
                      (double)f->volume);
    }
    return CAIRN_OK;
}

cairn_status cn_build_fabric(fabric_summary summary, const vec3 *vertices, const uint32_t *indices,
                             const fabric **result) {
    *result = NULL;
    fabric *f = cn_allocate_zeroed(sizeof *f);
    if (!f) {
        return cn_refuse_out_of_memory();
    }
    f->summary = summary;
    cairn_status status = cn_validate_range(summary.weld_tolerance, 0.0f, CAIRN_MAX_LENGTH, "weld_tolerance");
    status = status == CAIRN_OK ? copy_source(f, vertices, indices) : status;
    status = status == CAIRN_OK ? make_particles(f) : status;
    status = status == CAIRN_OK ? derive(f) : status;
    if (status != CAIRN_OK) {
        destroy_fabric(&f->header);
        return status;
    }
    size_t byte_count = sizeof *f;
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        byte_count += (size_t)array_at(f, i)->capacity * arrays[i].element_size;
    }
    uint64_t hash = hash_bytes(HASH_START, &summary, sizeof summary);
    hash = hash_bytes(hash, vertices, summary.vertex_count * sizeof *vertices);
    hash = hash_bytes(hash, f->indices.data, f->indices.count * sizeof *indices);
    start_asset(&f->header, FABRIC_ASSET, hash, byte_count);
    *result = f;
    return CAIRN_OK;
}

cairn_status cn_build_grid_fabric(int count_x, int count_z, float spacing, const fabric **result) {
    *result = NULL;
    cairn_status status = cn_validate_input_size(count_x, 2, CAIRN_MAX_SOFT_VERTICES / 2, "count_x");
    status =
        status == CAIRN_OK ? cn_validate_input_size(count_z, 2, CAIRN_MAX_SOFT_VERTICES / count_x, "count_z") : status;
    status = status == CAIRN_OK ? cn_validate_size(spacing, "spacing") : status;
    if (status != CAIRN_OK) {
        return status;
    }
    uint32_t width = (uint32_t)count_x;
    fabric_summary summary = {CAIRN_SOFT_CLOTH, width * (uint32_t)count_z, 2 * (width - 1) * (uint32_t)(count_z - 1),
                              width, 0.0f};
    size_t size = (summary.vertex_count + summary.triangle_count) * sizeof(vec3);
    vec3 *vertices = cn_allocate(size);
    if (!vertices) {
        return cn_refuse_out_of_memory();
    }
    uint32_t *indices = (uint32_t *)(vertices + summary.vertex_count);
    for (uint32_t i = 0, *next = indices; i < summary.vertex_count; i++) {
        uint32_t x = i % width, z = i / width;
        vertices[i] = (vec3){(float)x * spacing, 0.0f, (float)z * spacing};
        if (x + 1 < width && i + width < summary.vertex_count) {
            const uint32_t cell[6] = {i, i + width, i + 1, i + 1, i + width, i + width + 1};
            memcpy(next, cell, sizeof cell);
            next += COUNT_OF(cell);
        }
    }
    status = cn_build_fabric(summary, vertices, indices, result);
    cn_release(vertices, size);
    return status;
}

static bool fabrics_equal(const asset *first, const asset *second) {
    const fabric *a = (const fabric *)first;
    const fabric *b = (const fabric *)second;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that must be equal
    return memcmp(&a->summary, &b->summary, sizeof a->summary) == 0 &&
           memcmp(a->vertices.data, b->vertices.data, a->vertices.count * sizeof(vec3)) == 0 &&
           (a->indices.count == 0 ||
            memcmp(a->indices.data, b->indices.data, a->indices.count * sizeof(uint32_t)) == 0);
}

static void write_fabric(const asset *a, source_writer *writer) {
    const fabric *f = (const fabric *)a;
    put_source(writer, &f->summary, sizeof f->summary);
    put_source(writer, f->vertices.data, f->vertices.count * sizeof(vec3));
    if (f->indices.count > 0) {
        put_source(writer, f->indices.data, f->indices.count * sizeof(uint32_t));
    }
}

static bool is_possible(const fabric_summary *s) {
    return s->type <= CAIRN_SOFT_CLOSED && s->vertex_count >= 2 && s->vertex_count <= CAIRN_MAX_SOFT_VERTICES &&
           s->triangle_count <= CAIRN_MAX_SOFT_TRIANGLES && (s->triangle_count == 0) == (s->type == CAIRN_SOFT_ROPE) &&
           (s->count_x == 0 || (s->type == CAIRN_SOFT_CLOTH && s->vertex_count % s->count_x == 0));
}

static cairn_status read_fabric(source_reader *reader, const asset **result) {
    const fabric_summary *summary = take_source(reader, 1, sizeof *summary);
    if (!summary || !is_possible(summary)) {
        return cn_refuse_source();
    }
    const vec3 *vertices = take_source(reader, summary->vertex_count, sizeof *vertices);
    const uint32_t *indices = take_source(reader, summary->triangle_count, 3 * sizeof *indices);
    if (!is_source_spent(reader)) {
        return cn_refuse_source();
    }
    const fabric *f;
    cairn_status status = cn_build_fabric(*summary, vertices, indices, &f);
    *result = (const asset *)f;
    return status;
}

const asset_kind cn_fabric_kind = {destroy_fabric, fabrics_equal, write_fabric, read_fabric};
