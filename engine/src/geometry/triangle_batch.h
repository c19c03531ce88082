// A surface's triangles, four at a time, scaled and placed in their body's frame.
//
// Most of the triangles near a shape turn out not to matter. So a batch holds their corners ready for tests in lanes,
// and the rest as it is stored, to be worked out for those that pass.
#pragma once

#include "geometry/parts.h"
#include "geometry/polytope.h"
#include "geometry/triangle.h"

enum { BATCH_LANES = POLYTOPE_LANES };

/// What all the triangles of one surface share.
typedef struct triangle_source {
    const struct surface *stored;
    mat3 axes;
    bool is_moved; ///< by its placement or its scale
    bool is_mirrored;
    bool is_double_sided;
    int32_t flat_bend; ///< the greatest that is sure to be flat once it is scaled
    int32_t child;
} triangle_source;

typedef struct stored_labels {
    uint32_t vertex_ids[3];
    edge_bend bends[3];
    uint8_t material;
} stored_labels;

/// A mirrored triangle still has its front anticlockwise. Spare lanes repeat the last triangle.
typedef struct triangle_batch {
    vector_block vertices[3];
    uint32_t numbers[BATCH_LANES];
    stored_labels labels[BATCH_LANES];
    uint32_t lanes; ///< a bit for each that is used
    const triangle_source *source;
} triangle_batch;

/// False ends the visit.
typedef bool batch_visitor(void *context, const triangle_batch *batch);

/// As cn_visit_parts_along(), but triangles go to `visit_batch` and only the other parts to `visit`.
bool cn_visit_batches(const cairn_geometry *geometry, const bounds *box, vec3 translation, batch_visitor *visit_batch,
                      part_visitor *visit, void *context);

void cn_start_triangle_source(triangle_source *source, const struct surface *s, int32_t child);

/// Fills a batch that has its source with the first of `count` triangles, of which there is at least one.
void cn_fill_batch(triangle_batch *batch, const uint32_t *numbers, uint32_t count);

/// Mirroring turns a triangle's front clockwise, so it is read backwards from its first vertex.
FORCE_INLINE uint32_t corner_place(const triangle_source *source, uint32_t corner) {
    return source->is_mirrored && corner > 0 ? 3 - corner : corner;
}

FORCE_INLINE uint32_t batch_vertex_id(const triangle_batch *batch, uint32_t lane, uint32_t corner) {
    return batch->labels[lane].vertex_ids[corner_place(batch->source, corner)];
}

FORCE_INLINE part_id batch_part_id(const triangle_batch *batch, uint32_t lane) {
    return (part_id){batch->source->child, (int32_t)batch->numbers[lane], batch->labels[lane].material};
}

/// A bit for each edge that bends by no more than this.
FORCE_INLINE uint32_t edges_bent_at_most(const triangle_batch *batch, uint32_t lane, int32_t bend) {
    const edge_bend *bends = batch->labels[lane].bends;
    uint32_t first = batch->source->is_mirrored ? 2 : 0;
    return (uint32_t)((bends[first] <= bend) | (bends[1] <= bend) << 1 | (bends[2 - first] <= bend) << 2);
}

/// Those that are flat or concave.
FORCE_INLINE uint32_t batch_smooth_edges(const triangle_batch *batch, uint32_t lane) {
    return edges_bent_at_most(batch, lane, batch->source->flat_bend);
}

FORCE_INLINE uint32_t batch_concave_edges(const triangle_batch *batch, uint32_t lane) {
    return edges_bent_at_most(batch, lane, -batch->source->flat_bend - 1);
}

void cn_batch_part(const triangle_batch *batch, uint32_t lane, part *p);
