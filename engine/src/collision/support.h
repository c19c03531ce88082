// Support functions: the vertex of a convex shape that lies farthest along a direction.
#pragma once

#include "collision/tolerances.h"
#include "geometry/polytope.h"

/// A frame with its rotation as a matrix, which is cheaper to apply many times.
typedef struct rigid_map {
    mat3 rotation;
    vec3 translation;
} rigid_map;

static const rigid_map identity_map = {.rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

FORCE_INLINE rigid_map map_from_frame(const frame *f) {
    return (rigid_map){mat3_from_quat(f->q), f->p};
}

FORCE_INLINE rigid_map map_inverse(const rigid_map *map) {
    return (rigid_map){mat3_transpose(map->rotation),
                       vec3_negate(mat3_apply_transposed(map->rotation, map->translation))};
}

FORCE_INLINE vec3 map_apply(const rigid_map *map, vec3 point) {
    return vec3_add(mat3_apply(map->rotation, point), map->translation);
}

/// A running search for the greatest of many values, four at a time.
typedef struct lane_search {
    wide greatest;
    wide winning_block; ///< for each lane
    wide block;
} lane_search;

FORCE_INLINE lane_search start_search(wide first_values) {
    return (lane_search){first_values, wide_zero(), wide_zero()};
}

FORCE_INLINE void continue_search(lane_search *search, wide values) {
    // Blocks come in rising order, so the latest to win is the greatest, and that needs no blend.
    search->block = wide_add(search->block, wide_splat(1.0f));
    wide winner = wide_select(wide_greater(values, search->greatest), search->block, wide_zero());
    search->winning_block = wide_max(search->winning_block, winner);
    search->greatest = wide_max(search->greatest, values);
}

/// The index of the greatest value. The lowest lane wins a tie, so a spare lane never does.
FORCE_INLINE uint32_t finish_search(const lane_search *search) {
    wide values = search->greatest;
    wide greatest = greatest_in_all(values);
    uint32_t winners = mask_bits(wide_less_equal(greatest, values));
    uint32_t lane = lowest_bit(winners | 1u << POLYTOPE_LANES) % POLYTOPE_LANES;
    return whole_number_in_lane(search->winning_block, lane) * POLYTOPE_LANES + lane;
}

FORCE_INLINE uint32_t farthest_vertex(const vector_block *vertices, uint32_t count, vec3 direction) {
    wide3 lanes = wide3_splat(direction);
    lane_search search = start_search(wide3_dot(block_load(vertices), lanes));
    for (uint32_t i = 1; i < group_count(count, POLYTOPE_LANES); i++) {
        continue_search(&search, wide3_dot(block_load(&vertices[i]), lanes));
    }
    return finish_search(&search);
}

FORCE_INLINE uint32_t polytope_support(const polytope *p, vec3 direction) {
    return farthest_vertex(p->vertices, p->vertex_count, direction);
}

/// The greatest dot(direction, vertex), which costs half as much as knowing the vertex.
FORCE_INLINE float polytope_extent(const polytope *p, vec3 direction) {
    wide3 lanes = wide3_splat(direction);
    wide greatest = wide3_dot(block_load(p->vertices), lanes);
    for (uint32_t i = 1; i < group_count(p->vertex_count, POLYTOPE_LANES); i++) {
        greatest = wide_max(greatest, wide3_dot(block_load(&p->vertices[i]), lanes));
    }
    return greatest_lane(greatest);
}

/// Of the half-edges that leave a support vertex, the one that falls away least steeply from the direction. A shape
/// that lies on an edge lies on this one.
static inline uint32_t flattest_spoke(const polytope *p, uint32_t vertex, vec3 direction) {
    vec3 tail = polytope_vertex(p, vertex);
    uint32_t first = p->vertex_edges[vertex];
    uint32_t best = first;
    uint32_t least_slope = UINT32_MAX;
    uint32_t edge = first;
    do {
        vec3 along = vec3_sub(polytope_head(p, edge), tail);
        float fall = vec3_dot(along, direction);
        float slope = fall * fall / vec3_length_squared(along);
        // Floats that are not negative are in the order of their bits, and a choice between integers needs no branch.
        uint32_t bits;
        memcpy(&bits, &slope, sizeof bits);
        best = bits < least_slope ? edge : best;
        least_slope = min_u32(bits, least_slope);
        edge = polytope_next_spoke(p, edge);
    } while (edge != first);
    return best;
}

/// Of the two faces beside a half-edge, the one that looks more nearly along the direction.
static inline uint32_t facing_side(const polytope *p, uint32_t edge, vec3 direction) {
    float own = vec3_dot(polytope_edge_normal(p, edge), direction);
    float other = vec3_dot(polytope_edge_normal(p, twin_edge(edge)), direction);
    return p->half_edges[edge ^ (other > own)].face;
}

/// Whether some face at a vertex looks along a direction, as none does on the far side of a thin shape.
static inline bool is_facing(const polytope *shape, uint32_t vertex, vec3 direction) {
    uint32_t edge = shape->vertex_edges[vertex];
    do {
        if (vec3_dot(polytope_edge_normal(shape, edge), direction) > SHALLOW_COSINE) {
            return true;
        }
        edge = polytope_next_spoke(shape, edge);
    } while (edge != shape->vertex_edges[vertex]);
    return false;
}
