#include "collision/facet_lanes.h"

/// Turns over the facets that have the centre behind them.
static void flip_facets(facet_lanes *facets) {
    wide offset = wide_load(facets->surface.offset);
    wide_mask is_behind = wide_is_positive(offset);
    wide3 second = block_load(&facets->vertices[1]);
    wide3 third = block_load(&facets->vertices[2]);
    block_store(&facets->vertices[1], wide3_select(is_behind, third, second));
    block_store(&facets->vertices[2], wide3_select(is_behind, second, third));
    wide sign = wide_select(is_behind, wide_splat(-1.0f), wide_splat(1.0f));
    block_store(&facets->surface.normal, wide3_scale(block_load(&facets->surface.normal), sign));
    wide_store(facets->surface.offset, wide_mul(offset, sign));
}

void cn_make_facets(const triangle_batch *batch, const vec3 *center, facet_lanes *facets, float *gap) {
    wide3 first = block_load(&batch->vertices[0]);
    wide3 second = block_load(&batch->vertices[1]);
    wide3 third = block_load(&batch->vertices[2]);
    wide3 area = wide3_cross(wide3_sub(second, first), wide3_sub(third, first));
    wide area_squared = wide3_dot(area, area);
    wide least_area = wide_splat(FLT_MIN);
    wide3 normal = wide3_scale(area, wide_div(wide_splat(1.0f), wide_sqrt(wide_max(area_squared, least_area))));
    wide3 origin = wide3_splat(*center);
    wide offset = wide3_dot(normal, wide3_sub(first, origin));
    block_store(&facets->vertices[0], wide3_sub(first, origin));
    block_store(&facets->vertices[1], wide3_sub(second, origin));
    block_store(&facets->vertices[2], wide3_sub(third, origin));
    block_store(&facets->surface.normal, normal);
    wide_store(facets->surface.offset, offset);

    wide_mask has_area = wide_less_equal(least_area, area_squared);
    wide_mask is_behind = mask_and(has_area, wide_is_positive(offset));
    facets->is_facing = has_area;
    facets->flipped_lanes = mask_bits(is_behind);
    if (facets->flipped_lanes != 0 && batch->source->is_double_sided) {
        flip_facets(facets);
    } else if (facets->flipped_lanes != 0) {
        lower_to_lanes(gap, is_behind, offset);
        facets->is_facing = mask_and(has_area, wide_less_equal(offset, wide_zero()));
    }
    facets->lanes = batch->lanes & mask_bits(facets->is_facing);
}
