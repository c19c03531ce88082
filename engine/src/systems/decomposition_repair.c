// Makes sense of a mesh's winding, so that counting crossings tells inside from outside.
//
// A part is a set of triangles joined by edges that exactly two of them share. Each is wound as most of its area is.
// A closed part is then turned outward, so a mirrored one counts as solid, and so does a sealed cavity.
#include "base/sort.h"
#include "systems/decomposition_job.h"

enum { EDGE_BITS = 21 };
static_assert(3 * CAIRN_MAX_DECOMPOSITION_TRIANGLES <= 1 << EDGE_BITS, "two vertices and an edge make one key");

/// A cup's mouth is at least this share of its area, and anything less is a hole.
#define LEAST_MOUTH 0.02f
/// The cosine of the most by which a mouth may tilt from facing up.
#define UPRIGHT_COSINE 0.7f

typedef struct surface_part {
    const uint32_t *triangles;
    uint32_t count;
} surface_part;

typedef struct part_measures {
    float area, rim_length;
    vec3 facing;     ///< the sum of the areas as vectors, which is minus that of the openings
    vec3 rim_center; ///< of the edges that have no neighbour
    double volume;   ///< signed, of the cone from the rim's centre
} part_measures;

static uint32_t edge_vertex(const decomposer *job, uint32_t edge, uint32_t end) {
    return job->mesh->indices[edge - edge % 3 + (edge + end) % 3];
}

static void pair_edges(decomposer *job) {
    uint32_t edge_count = 3 * job->facts.count;
    uint64_t *keys = job->keys.data;
    uint32_t count = 0;
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        uint32_t from = edge_vertex(job, edge, 0);
        uint32_t to = edge_vertex(job, edge, 1);
        if (!is_dropped(job->mesh, edge / 3)) {
            keys[count++] = ((uint64_t)min_u32(from, to) << EDGE_BITS | max_u32(from, to)) << EDGE_BITS | edge;
        }
    }
    cn_sort_keys(keys, keys + edge_count, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && keys[end] >> EDGE_BITS == keys[first] >> EDGE_BITS) {
            end++;
        }
        if (end - first == 2) {
            uint32_t a = (uint32_t)keys[first] % (1u << EDGE_BITS);
            uint32_t b = (uint32_t)keys[first + 1] % (1u << EDGE_BITS);
            job->facts.data[a / 3].neighbors[a % 3] = b;
            job->facts.data[b / 3].neighbors[b % 3] = a;
        }
    }
}

/// Swaps the last two corners, and so the first and last edges.
static void flip_triangle(decomposer *job, uint32_t triangle) {
    uint32_t *indices = &job->mesh->indices[3 * triangle];
    uint32_t *neighbors = job->facts.data[triangle].neighbors;
    uint32_t index = indices[1];
    indices[1] = indices[2];
    indices[2] = index;
    uint32_t neighbor = neighbors[0];
    neighbors[0] = neighbors[2];
    neighbors[2] = neighbor;
    for (uint32_t side = 0; side < 3; side++) {
        if (neighbors[side] != NONE) {
            job->facts.data[neighbors[side] / 3].neighbors[neighbors[side] % 3] = 3 * triangle + side;
        }
    }
}

static void flip_part(decomposer *job, surface_part part) {
    for (uint32_t i = 0; i < part.count; i++) {
        flip_triangle(job, part.triangles[i]);
    }
}

/// Lists the part that `seed` is in, and winds it one way.
static surface_part gather_part(decomposer *job, uint32_t seed, uint32_t *list) {
    triangle_facts *facts = job->facts.data;
    surface_part part = {list, 1};
    list[0] = seed;
    facts[seed].is_reached = true;
    float agreement = vec3_length(triangle_area(job, seed));
    for (uint32_t i = 0; i < 3 * part.count; i++) {
        uint32_t other = facts[list[i / 3]].neighbors[i % 3];
        if (other == NONE || facts[other / 3].is_reached) {
            continue;
        }
        bool disagrees = edge_vertex(job, other, 0) == edge_vertex(job, 3 * list[i / 3] + i % 3, 0);
        if (disagrees) {
            flip_triangle(job, other / 3);
        }
        agreement += vec3_length(triangle_area(job, other / 3)) * (disagrees ? -1.0f : 1.0f);
        facts[other / 3].is_reached = true;
        list[part.count++] = other / 3;
    }
    if (agreement < 0.0f) {
        flip_part(job, part);
    }
    return part;
}

static part_measures measure_part(const decomposer *job, surface_part part) {
    part_measures sum = {0};
    for (const uint32_t *t = part.triangles; t < part.triangles + part.count; t++) {
        vec3 area = triangle_area(job, *t);
        sum.area += vec3_length(area);
        sum.facing = vec3_add(sum.facing, area);
        sum.volume += (double)vec3_dot(area, triangle_corner(job, *t, 0));
        for (uint32_t side = 0; side < 3; side++) {
            if (job->facts.data[*t].neighbors[side] == NONE) {
                vec3 from = triangle_corner(job, *t, side);
                vec3 to = triangle_corner(job, *t, side + 1);
                float length = vec3_length(vec3_sub(to, from));
                sum.rim_length += length;
                sum.rim_center = vec3_add_scaled(sum.rim_center, vec3_add(from, to), 0.5f * length);
            }
        }
    }
    if (sum.rim_length > 0.0f) {
        sum.rim_center = vec3_scale(sum.rim_center, 1.0f / sum.rim_length);
    }
    sum.volume = (sum.volume - (double)vec3_dot(sum.facing, sum.rim_center)) / 3.0;
    return sum;
}

/// A box with no bottom and a cup with no thickness are one surface, and only the way up tells them apart.
static bool is_cup(const decomposer *job, const part_measures *m) {
    float mouth = vec3_length(m->facing);
    float upward = m->volume < 0.0 ? m->facing.y : -m->facing.y;
    bool is_deep = fabs(m->volume) > (double)(job->thickness * mouth);
    return is_deep && mouth > LEAST_MOUTH * m->area && upward > UPRIGHT_COSINE * mouth &&
           cn_sees_sky(job, vec3_add(m->rim_center, (vec3){0.0f, -job->noise, 0.0f}));
}

void cn_repair_surface(decomposer *job) {
    uint32_t count = job->mesh->summary.triangle_count;
    if (!make_room(job, job->facts, count) || !make_room(job, job->keys, 6 * count) ||
        !make_room(job, job->slots, count)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        array_push(job->facts,
                   (triangle_facts){.neighbors = {NONE, NONE, NONE}, .is_reached = is_dropped(job->mesh, i)});
    }
    pair_edges(job);

    // Open parts cannot be judged alone, so they are listed, and turned together if the whole is inside out.
    surface_part open = {job->slots.data, 0};
    double volume = 0.0;
    job->is_closed = true;
    for (uint32_t seed = 0; seed < count; seed++) {
        if (job->facts.data[seed].is_reached) {
            continue;
        }
        surface_part part = gather_part(job, seed, job->slots.data + open.count);
        part_measures m = measure_part(job, part);
        volume += m.volume + (double)vec3_dot(m.facing, m.rim_center) / 3.0;
        job->is_closed &= m.rim_length == 0.0f && fabs(m.volume) > (double)(job->noise * m.area);
        if (m.rim_length == 0.0f) {
            if (m.volume < 0.0) {
                flip_part(job, part);
            }
        } else if (job->def->double_sided || is_cup(job, &m)) {
            for (uint32_t i = 0; i < part.count; i++) {
                job->facts.data[part.triangles[i]].is_sheet = true;
            }
        } else {
            open.count += part.count;
        }
    }
    if (volume < -(double)job->thickness * (double)job->thickness) {
        flip_part(job, open);
    }
}
