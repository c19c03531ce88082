// A surface's triangles, four at a time, scaled and placed in their body's frame.
//
// Most of the triangles near a shape turn out not to matter. So a batch holds only their corners, for tests in lanes,
// and the rest is looked up for those that pass.
#pragma once

#include "geometry/parts.h"
#include "geometry/polytope.h"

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

/// A mirrored triangle still has its front anticlockwise. Spare lanes repeat the last triangle.
typedef struct triangle_batch {
    vector_block vertices[3];
    uint32_t numbers[BATCH_LANES];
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

/// Writes a part's id, flags and vertex ids.
void cn_label_triangle(const triangle_batch *batch, uint32_t lane, part *p);

/// Writes the whole of a part.
void cn_batch_part(const triangle_batch *batch, uint32_t lane, part *p);
