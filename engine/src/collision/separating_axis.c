// The search for the axis that separates two polytopes most.
//
// No face separates them by more than its distance from any one point of the other shape. With a point at the contact
// as that probe, only the few faces around it can win, and only the edges of those faces. Every separation that is
// reported comes from a support function, so faces that were merged within a tolerance cannot fake a gap.
#include "collision/polytope_pair.h"

enum {
    MAX_FACE_BLOCKS = (MAX_POLYTOPE_FACES + POLYTOPE_LANES - 1) / POLYTOPE_LANES,
    MAX_EDGE_BLOCKS = (MAX_POLYTOPE_EDGES + POLYTOPE_LANES - 1) / POLYTOPE_LANES,
};

/// The probe's distance from each face of one side.
typedef struct face_bounds {
    _Alignas(16) float distances[MAX_FACE_BLOCKS * POLYTOPE_LANES];
} face_bounds;

typedef struct edge_list {
    uint32_t count;
    uint16_t edges[MAX_POLYTOPE_EDGES];
} edge_list;

/// Four edges, each with the normals of its two faces.
typedef struct edge_block {
    vector_block along, left, right;
} edge_block;

separating_axis cn_face_axis(const polytope_pair *pair, uint32_t side, uint32_t face) {
    const polytope *other = pair->shapes[!side];
    const rigid_map *map = &pair->from_other[side];
    plane surface = polytope_plane(pair->shapes[side], face);
    uint32_t vertex = polytope_support(other, mat3_apply_transposed(map->rotation, vec3_negate(surface.normal)));
    separating_axis axis = {.separation = plane_distance(surface, map_apply(map, polytope_vertex(other, vertex)))};
    axis.features[side] = face;
    axis.features[!side] = vertex;
    axis.incident_face = NONE;
    return axis;
}

FORCE_INLINE vec3 edge_vector(const polytope *p, uint32_t edge) {
    return vec3_sub(polytope_head(p, edge), polytope_tail(p, edge));
}

/// The axis across two edges, with the gap between just those edges: no less than that between the shapes.
FORCE_INLINE separating_axis cross_edges(const polytope_pair *pair, uint32_t edge_a, uint32_t edge_b) {
    const polytope *a = pair->shapes[SIDE_A];
    const polytope *b = pair->shapes[SIDE_B];
    const rigid_map *b_in_a = &pair->from_other[SIDE_A];
    vec3 along_a = edge_vector(a, edge_a);
    vec3 along_b = mat3_apply(b_in_a->rotation, edge_vector(b, edge_b));
    vec3 across = vec3_cross(along_a, along_b);
    float length_squared = vec3_length_squared(across);
    if (length_squared <=
        PARALLEL_SINE_SQUARED * vec3_length_squared(along_a) * vec3_length_squared(along_b) + FLT_MIN) {
        return (separating_axis){.separation = -FLT_MAX};
    }
    vec3 tail_a = polytope_tail(a, edge_a);
    float outward = vec3_dot(across, vec3_sub(tail_a, a->centroid));
    vec3 normal = vec3_scale(across, copysignf(1.0f / sqrtf(length_squared), outward));
    float separation = vec3_dot(normal, vec3_sub(map_apply(b_in_a, polytope_tail(b, edge_b)), tail_a));
    return (separating_axis){.separation = separation, .features = {edge_a, edge_b}, .normal = normal};
}

static float true_separation(const polytope_pair *pair, vec3 normal) {
    const polytope *a = pair->shapes[SIDE_A];
    const polytope *b = pair->shapes[SIDE_B];
    const rigid_map *b_in_a = &pair->from_other[SIDE_A];
    float reach_b = polytope_extent(b, mat3_apply_transposed(b_in_a->rotation, vec3_negate(normal)));
    return vec3_dot(normal, b_in_a->translation) - reach_b - polytope_extent(a, normal);
}

separating_axis cn_edge_axis(const polytope_pair *pair, uint32_t edge_a, uint32_t edge_b) {
    separating_axis axis = cross_edges(pair, edge_a, edge_b);
    if (axis.separation > -FLT_MAX) {
        axis.separation = true_separation(pair, axis.normal);
    }
    return axis;
}

/// Measures the probe against every face, and returns the face that it is farthest above.
static uint32_t bound_faces(const polytope *p, vec3 probe, face_bounds *limits) {
    wide3 point = wide3_splat(probe);
    lane_search search = start_search(block_distances(p->planes, point));
    wide_store(limits->distances, search.greatest);
    for (size_t i = 1; i < group_count(p->face_count, POLYTOPE_LANES); i++) {
        wide distances = block_distances(&p->planes[i], point);
        wide_store(&limits->distances[i * POLYTOPE_LANES], distances);
        continue_search(&search, distances);
    }
    return finish_search(&search);
}

/// Lists the faces whose bound is above `threshold`, and returns how many there are.
static uint32_t list_faces(const polytope *p, const face_bounds *limits, float threshold,
                           uint8_t faces[MAX_POLYTOPE_FACES]) {
    enum { WORD_BITS = 64 };
    uint32_t count = 0;
    for (uint32_t first = 0; first < p->face_count; first += WORD_BITS) {
        uint32_t size = min_u32(p->face_count - first, WORD_BITS);
        uint64_t bits = 0;
        for (uint32_t i = 0; i < size; i += POLYTOPE_LANES) {
            bits |= (uint64_t)mask_bits(wide_greater(wide_load(&limits->distances[first + i]), wide_splat(threshold)))
                    << i;
        }
        for (bits &= UINT64_MAX >> (WORD_BITS - size); bits != 0; bits &= bits - 1) {
            faces[count++] = (uint8_t)(first + lowest_bit(bits));
        }
    }
    return count;
}

static void search_faces(const polytope_pair *pair, uint32_t side, const face_bounds *limits, axis_choice *choice) {
    separating_axis *best = &choice->of_kind[side];
    uint32_t tried = best->features[side];
    float threshold = max_f(best->separation, choice->of_kind[!side].separation - pair->tolerance);
    uint8_t faces[MAX_POLYTOPE_FACES];
    uint32_t count = list_faces(pair->shapes[side], limits, threshold, faces);
    const rigid_map *map = &pair->from_other[side];
    uint32_t winner = tried;
    float to_beat = best->separation;
    for (uint32_t i = 0; i < count; i++) {
        if (faces[i] != tried && limits->distances[faces[i]] > to_beat) {
            plane surface = polytope_plane(pair->shapes[side], faces[i]);
            vec3 down = mat3_apply_transposed(map->rotation, vec3_negate(surface.normal));
            float separation = plane_distance(surface, map->translation) - polytope_extent(pair->shapes[!side], down);
            winner = separation > to_beat ? faces[i] : winner;
            to_beat = max_f(separation, to_beat);
        }
    }
    if (winner != tried) {
        *best = cn_face_axis(pair, side, winner);
    }
}

/// Lists the edges that could separate by more than `separation`.
///
/// An edge's axis is a blend of its faces' normals, lengthened to unit length, so its bound is a blend of theirs that
/// is moved away from zero. It passes a negative separation only if one of theirs does, and any other only if one of
/// theirs is positive.
static void list_edges(const polytope *p, const face_bounds *limits, float separation, edge_list *list) {
    float threshold = min_f(separation, 0.0f);
    uint8_t faces[MAX_POLYTOPE_FACES];
    uint32_t face_count = list_faces(p, limits, threshold, faces);
    list->count = 0;
    for (uint32_t i = 0; i < face_count; i++) {
        uint32_t edge = p->face_edges[faces[i]];
        do {
            bool is_twin_listed = limits->distances[p->half_edges[twin_edge(edge)].face] > threshold;
            if (edge % 2 == 0 || !is_twin_listed) {
                list->edges[list->count++] = (uint16_t)edge;
            }
            edge = p->half_edges[edge].next;
        } while (edge != p->face_edges[faces[i]]);
    }
}

static void gather_edges(const polytope *p, const edge_list *list, edge_block *blocks) {
    blocks[list->count / POLYTOPE_LANES] = (edge_block){0}; // spare lanes then cross nothing
    for (uint32_t i = 0; i < list->count; i++) {
        edge_block *block = &blocks[i / POLYTOPE_LANES];
        uint32_t edge = list->edges[i];
        block_set(&block->along, i % POLYTOPE_LANES, edge_vector(p, edge));
        block_set(&block->left, i % POLYTOPE_LANES, polytope_edge_normal(p, edge));
        block_set(&block->right, i % POLYTOPE_LANES, polytope_edge_normal(p, twin_edge(edge)));
    }
}

/// Which of four edges of B can touch an edge of A at one point, as a bit for each lane.
///
/// The normals that an edge supports form an arc between those of its faces. A's arc must cross the reverse of B's:
/// each straddles the other's plane, and they do so on the same side of the sphere.
FORCE_INLINE uint32_t find_crossing_arcs(wide3 along, wide3 left, wide3 right, const edge_block *b) {
    wide3 along_b = block_load(&b->along);
    wide left_a = wide3_dot(left, along_b);
    wide right_a = wide3_dot(right, along_b);
    wide left_b = wide3_dot(block_load(&b->left), along);
    wide right_b = wide3_dot(block_load(&b->right), along);
    wide straddles = wide_max(wide_mul(left_a, right_a), wide_mul(left_b, right_b));
    return mask_bits(wide_less(wide_max(straddles, wide_mul(left_a, right_b)), wide_zero()));
}

static void search_edges(const polytope_pair *pair, const edge_list lists[2], float to_beat, separating_axis *best) {
    const polytope *a = pair->shapes[SIDE_A];
    const mat3 *a_in_b = &pair->from_other[SIDE_B].rotation;
    edge_block blocks[MAX_EDGE_BLOCKS];
    static_assert(MAX_POLYTOPE_EDGES / POLYTOPE_LANES < MAX_EDGE_BLOCKS, "there is always a block with a spare lane");
    gather_edges(pair->shapes[SIDE_B], &lists[SIDE_B], blocks);

    for (uint32_t i = 0; i < lists[SIDE_A].count; i++) {
        uint32_t edge_a = lists[SIDE_A].edges[i];
        wide3 along = wide3_splat(mat3_apply(*a_in_b, edge_vector(a, edge_a)));
        wide3 left = wide3_splat(mat3_apply(*a_in_b, polytope_edge_normal(a, edge_a)));
        wide3 right = wide3_splat(mat3_apply(*a_in_b, polytope_edge_normal(a, twin_edge(edge_a))));
        for (uint32_t first = 0; first < lists[SIDE_B].count; first += POLYTOPE_LANES) {
            uint32_t lanes = find_crossing_arcs(along, left, right, &blocks[first / POLYTOPE_LANES]);
            for (; lanes != 0; lanes &= lanes - 1) {
                separating_axis axis = cross_edges(pair, edge_a, lists[SIDE_B].edges[first + lowest_bit(lanes)]);
                if (axis.separation > to_beat) {
                    axis.separation = true_separation(pair, axis.normal);
                }
                if (axis.separation > to_beat) {
                    to_beat = axis.separation;
                    *best = axis;
                }
            }
        }
    }
}

void cn_search_axes(const polytope_pair *pair, const vec3 probes[2], axis_choice *choice) {
    face_bounds limits[2];
    for (uint32_t side = SIDE_A; side <= SIDE_B; side++) {
        uint32_t likeliest = bound_faces(pair->shapes[side], probes[side], &limits[side]);
        choice->of_kind[side] = cn_face_axis(pair, side, likeliest);
    }
    search_faces(pair, SIDE_A, &limits[SIDE_A], choice);
    search_faces(pair, SIDE_B, &limits[SIDE_B], choice);

    choice->of_kind[AXIS_EDGES] = (separating_axis){.separation = -FLT_MAX};
    float to_beat = best_separation(choice);
    edge_list lists[2];
    list_edges(pair->shapes[SIDE_A], &limits[SIDE_A], to_beat, &lists[SIDE_A]);
    list_edges(pair->shapes[SIDE_B], &limits[SIDE_B], to_beat, &lists[SIDE_B]);
    search_edges(pair, lists, to_beat, &choice->of_kind[AXIS_EDGES]);
}
