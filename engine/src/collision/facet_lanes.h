// Four facets, one to a lane, for the tests that most triangles fail.
#pragma once

#include "collision/four_lanes.h"
#include "collision/triangle_facet.h"
#include "geometry/triangle_batch.h"

typedef struct facet_lanes {
    vector_block vertices[3];
    plane_block surface;
    wide_mask is_facing;    ///< it has some area, and a side that faces the part
    uint32_t lanes;         ///< those of them that are not spare
    uint32_t flipped_lanes; ///< those that the part is behind
} facet_lanes;

/// Makes the facets of a batch, measured from a part's centre. Where that is behind a one-sided triangle, `gap` is
/// lowered to how far it must move to change that.
void cn_make_facets(const triangle_batch *batch, const vec3 *center, facet_lanes *facets, float *gap);

FORCE_INLINE void take_facet(const triangle_batch *batch, const facet_lanes *facets, uint32_t lane, facet *f) {
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        f->vertices[i] = block_get(&facets->vertices[i], lane);
        f->vertex_ids[i] = batch_vertex_id(batch, lane, i);
    }
    f->surface = (plane){block_get(&facets->surface.normal, lane), facets->surface.offset[lane]};
    f->smooth_edges = batch_smooth_edges(batch, lane);
    f->flat_edges = f->smooth_edges - batch_concave_edges(batch, lane);
    f->id = batch_part_id(batch, lane);
    if (facets->flipped_lanes >> lane & 1) {
        // What was concave is now convex, and what was convex cannot be told from a border.
        f->vertex_ids[1] = batch_vertex_id(batch, lane, 2);
        f->vertex_ids[2] = batch_vertex_id(batch, lane, 1);
        f->flat_edges = (f->flat_edges & 2) | (f->flat_edges & 1) << 2 | f->flat_edges >> 2;
        f->smooth_edges = f->flat_edges;
    }
}

/// A facet's vertices from `first` round to itself again.
FORCE_INLINE wide3 corner_lanes(const facet *f, uint32_t first) {
    const vec3 *v = f->vertices;
    return lanes_of_vectors(v[first], v[(first + 1) % 3], v[(first + 2) % 3], v[first]);
}

/// The planes that stand on a facet's edges and look out of it, and in the last lane its own.
FORCE_INLINE void bound_facet(const facet *f, plane_block *planes) {
    wide3 starts = corner_lanes(f, 0);
    wide3 normal = wide3_splat(f->surface.normal);
    wide3 outward = wide3_cross(wide3_sub(corner_lanes(f, 1), starts), normal);
    wide scale = wide_div(wide_splat(1.0f), wide_sqrt(wide_max(wide3_dot(outward, outward), wide_splat(FLT_MIN))));
    wide_mask is_last = wide_is_positive(lanes_of(VEC3_ZERO, 1.0f));
    wide3 normals = wide3_select(is_last, normal, wide3_scale(outward, scale));
    block_store(&planes->normal, normals);
    wide_store(planes->offset, wide_select(is_last, wide_splat(f->surface.offset), wide3_dot(normals, starts)));
}

/// One end of the piece of a segment that lies over a triangle, for four segments or four walls.
typedef struct cut_lanes {
    wide fractions;
    wide edges; ///< that make the cut, or -1
} cut_lanes;

/// Cuts off the starts and the ends that are outside a wall, given how far out they are; no segment has both outside.
/// An overhang within the tolerance stays, so that an end which is flush with the wall keeps its name.
FORCE_INLINE void cut_to_wall(cut_lanes cuts[2], wide edges, wide at_start, wide at_end, wide tolerance) {
    wide fall = wide_sub(at_start, at_end);
    wide fractions = wide_div(at_start, wide_select(wide_is_positive(wide_abs(fall)), fall, wide_splat(1.0f)));
    fractions = clamp_fraction(fractions);
    wide_mask cuts_start = mask_and(wide_greater(at_start, tolerance), wide_greater(fractions, cuts[0].fractions));
    wide_mask cuts_end = mask_and(wide_greater(at_end, tolerance), wide_less(fractions, cuts[1].fractions));
    cuts[0] = (cut_lanes){wide_select(cuts_start, fractions, cuts[0].fractions),
                          wide_select(cuts_start, edges, cuts[0].edges)};
    cuts[1] =
        (cut_lanes){wide_select(cuts_end, fractions, cuts[1].fractions), wide_select(cuts_end, edges, cuts[1].edges)};
}

FORCE_INLINE void start_cuts(cut_lanes cuts[2]) {
    cuts[0] = (cut_lanes){wide_zero(), wide_splat(-1.0f)};
    cuts[1] = (cut_lanes){wide_splat(1.0f), wide_splat(-1.0f)};
}

/// Lowers `least` to the least of the chosen lanes.
FORCE_INLINE void lower_to_lanes(float *least, wide_mask is_chosen, wide values) {
    wide lowest = least_in_all(wide_select(is_chosen, values, wide_splat(FLT_MAX)));
    *least = min_f(*least, lane_of(&lowest, 0));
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
