// Each vertex is put behind, on or ahead of the plane once, and each edge that crosses gets one new vertex. All else is
// decided by index: the rim is whatever one side's triangles leave open. So no rounding can tear a half.
#include "geometry/split_mesh.h"

#include "base/sort.h"
#include "geometry/split_weld.h"
#include "geometry/triangle.h"

/// A triangle that lies on one side.
typedef struct shard {
    uint32_t vertices[3];
    uint32_t source;
} shard;

typedef struct cutter {
    const cairn_split_def *def;
    arena memory;
    sealed_mesh mesh;
    dvec3 outward; ///< the way that the negative half's cap faces, by the mesh's winding
    cairn_plane_side side;

    double *distances; ///< by vertex of the definition; zero for one on the plane
    uint64_t *crossed; ///< edges, sorted. Their new vertices follow the definition's.
    uint32_t crossed_count;
    uint32_t given_count;
    vec3 *positions;

    shard *shards[2];
    uint32_t shard_counts[2];
} cutter;

static uint64_t edge_key(uint32_t a, uint32_t b) {
    return (uint64_t)min_u32(a, b) << 32 | max_u32(a, b);
}

static bool is_collapsed(const uint32_t corners[3]) {
    return corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
}

static bool crosses(const cutter *c, uint32_t a, uint32_t b) {
    return c->distances[a] * c->distances[b] < 0.0;
}

static bool is_on_plane(const cutter *c, uint32_t vertex) {
    return vertex >= c->given_count || c->distances[vertex] == 0.0;
}

/// Six times the volume between a triangle and a point.
static double volume_from(const cutter *c, const uint32_t corners[3], dvec3 apex) {
    dvec3 spokes[3];
    for (uint32_t i = 0; i < 3; i++) {
        spokes[i] = dvec3_sub(dvec3_from(c->def->vertices[corners[i]]), apex);
    }
    return dvec3_dot(spokes[0], dvec3_cross(spokes[1], spokes[2]));
}

static void classify_vertices(cutter *c) {
    const uint32_t *indices = c->mesh.indices;
    const vec3 *vertices = c->def->vertices;
    float largest = 0.0f;
    double volume = 0.0;
    for (uint32_t i = 0; i < c->mesh.index_count; i++) {
        largest = max_f(largest, vec3_max_component(vec3_abs(vertices[indices[i]])));
        if (i % 3 == 0 && !c->mesh.is_in_open_part[indices[i]]) {
            volume += volume_from(c, &indices[i], dvec3_from(vertices[indices[0]]));
        }
    }
    dplane cut = {dvec3_from(c->def->plane.normal), (double)c->def->plane.offset};
    c->outward = volume < 0.0 ? dvec3_negate(cut.normal) : cut.normal;

    double tolerance = max_d((double)c->def->tolerance, LEAST_TOLERANCE_SHARE * (double)largest);
    for (uint32_t i = 0; i < c->given_count; i++) {
        double distance = dplane_distance(cut, dvec3_from(vertices[i]));
        c->distances[i] = fabs(distance) > tolerance ? distance : 0.0;
    }
}

/// Returns how many times a triangle's edge crosses. If `keys` is not null, lists them.
static uint32_t list_crossings(cutter *c, uint64_t *keys) {
    const uint32_t *indices = c->mesh.indices;
    uint32_t count = 0;
    bool is_any_behind = false;
    bool is_any_ahead = false;
    for (uint32_t i = 0; i < c->mesh.index_count; i++) {
        is_any_behind |= c->distances[indices[i]] < 0.0;
        is_any_ahead |= c->distances[indices[i]] > 0.0;
        if (crosses(c, indices[i], indices[following_corner(i)])) {
            if (keys) {
                keys[count] = edge_key(indices[i], indices[following_corner(i)]);
            }
            count++;
        }
    }
    c->side = side_of(is_any_behind, is_any_ahead);
    return count;
}

/// Of the way from its lower vertex to its higher.
static double crossing_fraction(const cutter *c, uint64_t edge) {
    return c->distances[edge >> 32] / (c->distances[edge >> 32] - c->distances[(uint32_t)edge]);
}

static bool add_crossings(cutter *c) {
    uint32_t count = list_crossings(c, NULL);
    c->crossed = arena_take(&c->memory, uint64_t, 2 * (uint64_t)count);
    c->positions = arena_take(&c->memory, vec3, c->given_count + count);
    for (int side = 0; side < 2; side++) {
        c->shards[side] = arena_take(&c->memory, shard, c->mesh.index_count / 3 + count / 2);
    }
    if (c->memory.has_failed) {
        return false;
    }
    list_crossings(c, c->crossed);
    cn_sort_keys(c->crossed, c->crossed + count, count);
    memcpy(c->positions, c->def->vertices, c->given_count * sizeof(vec3));
    for (uint32_t i = 0; i < count; i++) {
        uint64_t edge = c->crossed[i];
        if (c->crossed_count == 0 || edge != c->crossed[c->crossed_count - 1]) {
            dvec3 point = dvec3_lerp(dvec3_from(c->positions[edge >> 32]), dvec3_from(c->positions[(uint32_t)edge]),
                                     crossing_fraction(c, edge));
            c->positions[c->given_count + c->crossed_count] = dvec3_narrow(point);
            c->crossed[c->crossed_count++] = edge;
        }
    }
    return true;
}

static uint32_t crossing_vertex(const cutter *c, uint64_t edge) {
    uint32_t first = 0;
    for (uint32_t count = c->crossed_count; count > 1; count -= count / 2) {
        first += c->crossed[first + count / 2] <= edge ? count / 2 : 0;
    }
    return c->given_count + first;
}

static float span_squared(const cutter *c, uint32_t a, uint32_t b) {
    return vec3_length_squared(vec3_sub(c->positions[a], c->positions[b]));
}

/// Adds what is on one side of a triangle that reaches into it. Four corners are parted by the shorter diagonal.
static void add_shards(cutter *c, uint32_t triangle, uint32_t side) {
    const uint32_t *corners = &c->mesh.indices[3 * triangle];
    uint32_t kept[4] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        if (side ? c->distances[corners[i]] >= 0.0 : c->distances[corners[i]] <= 0.0) {
            kept[count++] = corners[i];
        }
        if (crosses(c, corners[i], corners[following_corner(i)])) {
            kept[count++] = crossing_vertex(c, edge_key(corners[i], corners[following_corner(i)]));
        }
    }
    uint32_t hub = count == 4 && span_squared(c, kept[1], kept[3]) < span_squared(c, kept[0], kept[2]);
    for (uint32_t i = hub + 1; i < hub + count - 1; i++) {
        c->shards[side][c->shard_counts[side]++] = (shard){{kept[hub], kept[i], kept[(i + 1) % 4]}, triangle};
    }
}

/// A triangle that lies in the plane goes to the side of the solid that it bounds. For a section it goes to the other,
/// so that the rim runs round it.
static uint32_t side_of_flat(const cutter *c, const uint32_t corners[3], bool is_section) {
    if (!is_section && c->side != CAIRN_SIDE_BOTH) {
        return c->side;
    }
    flat_point points[3];
    for (uint32_t i = 0; i < 3; i++) {
        points[i] = flatten(c->positions[corners[i]], c->outward);
    }
    return (flat_turn(points[0], points[1], points[2]) < 0.0) != is_section;
}

static bool cut_triangles(cutter *c, bool is_section) {
    c->given_count = (uint32_t)c->def->vertex_count;
    c->distances = arena_take(&c->memory, double, c->given_count);
    if (!cn_seal_mesh(c->def, &c->memory, &c->mesh)) {
        return false;
    }
    classify_vertices(c);
    if (!add_crossings(c)) {
        return false;
    }
    for (uint32_t triangle = 0; triangle < c->mesh.index_count / 3; triangle++) {
        const uint32_t *corners = &c->mesh.indices[3 * triangle];
        uint32_t sides = 0;
        for (uint32_t i = 0; i < 3; i++) {
            sides |= (uint32_t)(c->distances[corners[i]] < 0.0) | (uint32_t)(c->distances[corners[i]] > 0.0) << 1;
        }
        if (!is_collapsed(corners)) {
            FOR_EACH_BIT (side, sides != 0 ? sides : 1u << side_of_flat(c, corners, is_section)) {
                add_shards(c, triangle, side);
            }
        }
    }
    return true;
}

/// Returns how many of the shards' edges lie in the plane. If `keys` is not null, lists them, each with a bit for its
/// side and then one that is set if the rim would run down it.
static uint32_t list_flat_edges(const cutter *c, bool takes_open_parts, uint64_t *keys) {
    uint32_t count = 0;
    for (uint32_t side = 0; side < 2; side++) {
        for (const shard *s = c->shards[side]; s < c->shards[side] + c->shard_counts[side]; s++) {
            for (uint32_t i = 0; i < 3; i++) {
                uint32_t from = s->vertices[i];
                uint32_t to = s->vertices[following_corner(i)];
                if (!is_on_plane(c, from) || !is_on_plane(c, to) ||
                    (!takes_open_parts && c->mesh.is_in_open_part[c->mesh.indices[3 * s->source]])) {
                    continue;
                }
                if (keys) {
                    keys[count] = edge_key(from, to) << 2 | side << 1 | ((from < to) != side);
                }
                count++;
            }
        }
    }
    return count;
}

/// How many times the rim runs up an edge, given how many each side needs. They differ only in an open mesh, where a
/// cap needs both and a section either.
static int32_t agree_on_edge(const int32_t needs[2], bool is_section) {
    if (is_section) {
        return needs[0] != 0 ? needs[0] : needs[1];
    }
    if ((needs[0] > 0) != (needs[1] > 0)) {
        return 0;
    }
    return (needs[0] < needs[1]) == (needs[0] > 0) ? needs[0] : needs[1];
}

static bool find_rim(cutter *c, bool is_section, rim *r) {
    bool takes_open_parts = is_section || c->def->caps == CAIRN_CAP_LOOPS;
    uint32_t count = list_flat_edges(c, takes_open_parts, NULL);
    uint64_t *keys = arena_take(&c->memory, uint64_t, 2 * (uint64_t)count);
    clip_edge *edges = arena_take(&c->memory, clip_edge, count);
    if (c->memory.has_failed) {
        return false;
    }
    list_flat_edges(c, takes_open_parts, keys);
    cn_sort_keys(keys, keys + count, count);

    uint32_t edge_count = 0;
    for (uint32_t i = 0; i < count;) {
        uint64_t edge = keys[i] >> 2;
        int32_t needs[2] = {0, 0};
        for (; i < count && keys[i] >> 2 == edge; i++) {
            needs[keys[i] >> 1 & 1] += keys[i] & 1 ? -1 : 1;
        }
        uint32_t lower = (uint32_t)(edge >> 32);
        uint32_t higher = (uint32_t)edge;
        for (int32_t left = agree_on_edge(needs, is_section); left != 0; left += left > 0 ? -1 : 1) {
            edges[edge_count++] = left > 0 ? (clip_edge){lower, higher} : (clip_edge){higher, lower};
        }
    }
    *r = (rim){.positions = c->positions, .normal = c->outward};
    return cn_trace_rim(r, edges, edge_count, c->given_count + c->crossed_count, &c->memory);
}

static vec3 source_weights(const cutter *c, uint32_t triangle, uint32_t vertex) {
    bool is_new = vertex >= c->given_count;
    uint64_t edge = is_new ? c->crossed[vertex - c->given_count] : edge_key(vertex, vertex);
    double fraction = is_new ? crossing_fraction(c, edge) : 0.0;
    float weights[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t corner = c->mesh.indices[3 * triangle + i];
        weights[i] = (float)(corner == edge >> 32 ? 1.0 - fraction : corner == (uint32_t)edge ? fraction : 0.0);
    }
    return (vec3){weights[0], weights[1], weights[2]};
}

/// Renumbers the vertices that a half uses, in the order of their use. False when there is no memory.
static bool gather_vertices(cutter *c, uint32_t *indices, arena *memory, cairn_mesh_half *half) {
    uint32_t index_count = 3 * (uint32_t)half->triangle_count;
    uint32_t most = min_u32(c->given_count + c->crossed_count, index_count);
    uint32_t *numbers = arena_take(&c->memory, uint32_t, c->given_count + c->crossed_count);
    uint64_t *imbalances = arena_take(&c->memory, uint64_t, most);
    vec3 *vertices = arena_take(memory, vec3, most);
    if (!imbalances || !vertices) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < index_count; i++) {
        if (numbers[indices[i]] == 0) {
            vertices[count++] = c->positions[indices[i]];
            numbers[indices[i]] = count;
        }
        indices[i] = numbers[indices[i]] - 1;
    }
    half->vertices = vertices;
    half->vertex_count = (int)count;
    half->is_closed = cn_find_open_edges(indices, index_count, imbalances, count);
    return true;
}

static bool pack_half(cutter *c, uint32_t side, const uint32_t *cap, uint32_t cap_count, cairn_mesh_split *split) {
    uint32_t shard_count = c->shard_counts[side];
    uint32_t count = shard_count + cap_count;
    if (count == 0) {
        return true;
    }
    uint32_t *indices = arena_take(&split->memory, uint32_t, 3 * count);
    int32_t *sources = arena_take(&split->memory, int32_t, count);
    vec3 *weights = arena_take(&split->memory, vec3, 3 * count);
    if (split->memory.has_failed) {
        return false;
    }
    for (uint32_t i = 0; i < 3 * shard_count; i++) {
        const shard *s = &c->shards[side][i / 3];
        indices[i] = s->vertices[i % 3];
        sources[i / 3] = (int32_t)s->source;
        weights[i] = source_weights(c, s->source, indices[i]);
    }
    for (uint32_t i = 0; i < 3 * cap_count; i++) {
        indices[3 * shard_count + i] = cap[side ? 3 * cap_count - 1 - i : i];
        sources[shard_count + i / 3] = -1;
    }
    split->halves[side] = (cairn_mesh_half){.indices = indices,
                                            .triangle_count = (int)count,
                                            .cap_count = (int)cap_count,
                                            .source_triangles = sources,
                                            .source_weights = weights};
    return gather_vertices(c, indices, &split->memory, &split->halves[side]);
}

static bool split_into(cutter *c, cairn_mesh_split *split) {
    if (!cut_triangles(c, false)) {
        return false;
    }
    rim r = {0};
    uint32_t cap_count = 0;
    if (c->side == CAIRN_SIDE_BOTH && c->def->caps != CAIRN_CAP_NONE && !find_rim(c, false, &r)) {
        return false;
    }
    const uint32_t *cap = cn_fill_rim(&r, &c->memory, &cap_count);
    return cap && pack_half(c, 0, cap, cap_count, split) && pack_half(c, 1, cap, cap_count, split);
}

cairn_mesh_split *cn_split_mesh(const cairn_split_def *def) {
    cutter c = {.def = def};
    cairn_mesh_split built = {0};
    cairn_mesh_split *split = split_into(&c, &built) ? arena_take(&built.memory, cairn_mesh_split, 1) : NULL;
    cn_free_arena(&c.memory);
    if (split) {
        *split = built;
    } else {
        cn_free_arena(&built.memory);
    }
    return split;
}

cairn_cross_section *cn_section_from_rim(const rim *r, cairn_plane_side side) {
    arena memory = {0};
    vec3 *points = arena_take(&memory, vec3, r->vertex_count);
    cairn_polyline *polylines = arena_take(&memory, cairn_polyline, r->path_count);
    cairn_cross_section *section = arena_take(&memory, cairn_cross_section, 1);
    if (!section) {
        cn_free_arena(&memory);
        return NULL;
    }
    for (uint32_t i = 0; i < r->vertex_count; i++) {
        points[i] = r->positions[r->vertices[i]];
    }
    for (uint32_t i = 0; i < r->path_count; i++) {
        polylines[i] = (cairn_polyline){points + r->paths[i].first, (int)r->paths[i].count, r->paths[i].is_closed};
    }
    *section = (cairn_cross_section){memory, polylines, r->path_count, side};
    return section;
}

cairn_cross_section *cn_section_mesh(const cairn_split_def *def) {
    cutter c = {.def = def};
    rim r;
    cairn_cross_section *section =
        cut_triangles(&c, true) && find_rim(&c, true, &r) ? cn_section_from_rim(&r, c.side) : NULL;
    cn_free_arena(&c.memory);
    return section;
}
