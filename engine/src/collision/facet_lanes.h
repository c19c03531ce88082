// Four facets, one to a lane, for the tests that most triangles fail.
#pragma once

#include "collision/triangle_facet.h"
#include "geometry/triangle_batch.h"

typedef struct facet_lanes {
    vector_block vertices[3];
    plane_block surface;
    uint32_t lanes;         ///< those that have some area, and a side that faces the part
    uint32_t flipped_lanes; ///< those whose back does
} facet_lanes;

/// Makes the facets of a batch, measured from a part's centre. Where that is behind a one-sided triangle, `gap` is
/// lowered to how far it must move to change that.
void cn_make_facets(const triangle_batch *batch, const vec3 *center, facet_lanes *facets, float *gap);

void cn_take_facet(const triangle_batch *batch, const facet_lanes *facets, uint32_t lane, facet *f);

/// Lowers `least` to the least of the chosen lanes.
FORCE_INLINE void lower_to_lanes(float *least, wide values, uint32_t lanes) {
    static const uint8_t left_out[1 << BATCH_LANES][BATCH_LANES] = {
        {1, 1, 1, 1}, {0, 1, 1, 1}, {1, 0, 1, 1}, {0, 0, 1, 1}, {1, 1, 0, 1}, {0, 1, 0, 1}, {1, 0, 0, 1}, {0, 0, 0, 1},
        {1, 1, 1, 0}, {0, 1, 1, 0}, {1, 0, 1, 0}, {0, 0, 1, 0}, {1, 1, 0, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 0}};
    wide chosen = wide_select(wide_is_positive(wide_load_bytes(left_out[lanes])), wide_splat(*least), values);
    *least = min_f(*least, -greatest_lane(wide_negate(chosen)));
}

/// As facet_edge() gives it.
FORCE_INLINE wide3 edge_lanes(const facet_lanes *facets, uint32_t edge) {
    return wide3_sub(block_load(&facets->vertices[next_corner(edge)]), block_load(&facets->vertices[edge]));
}

/// Positive where a point is outside an edge, as seen along the normal.
FORCE_INLINE wide beyond_edge(const facet_lanes *facets, uint32_t edge, wide3 point) {
    wide3 outward = wide3_cross(edge_lanes(facets, edge), block_load(&facets->surface.normal));
    return wide3_dot(outward, wide3_sub(point, block_load(&facets->vertices[edge])));
}

/// The same for any edge.
FORCE_INLINE wide beyond_border(const facet_lanes *facets, wide3 point) {
    return wide_max(wide_max(beyond_edge(facets, 0, point), beyond_edge(facets, 1, point)),
                    beyond_edge(facets, 2, point));
}

FORCE_INLINE wide clamp_to_fraction(wide value) {
    return wide_min(wide_max(value, wide_zero()), wide_splat(1.0f));
}

/// As closest_fraction(), for a point at `offset` from a segment's start.
FORCE_INLINE wide closest_fraction_lanes(wide3 along, wide3 offset) {
    wide length_squared = wide_max(wide3_dot(along, along), wide_splat(POINT_LENGTH_SQUARED));
    return clamp_to_fraction(wide_div(wide3_dot(offset, along), length_squared));
}
