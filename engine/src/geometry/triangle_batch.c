#include "geometry/triangle_batch.h"

#include "geometry/surface.h"

void cn_start_triangle_source(triangle_source *source, const surface *s, int32_t child) {
    source->stored = s;
    source->is_moved = is_moved(s);
    source->is_mirrored = false;
    source->is_double_sided = is_double_sided(s);
    source->flat_bend = FLAT_BEND;
    source->child = child;
    if (source->is_moved) {
        // A scale widens no angle by more than the ratio of its greatest factor to its least.
        vec3 sizes = vec3_abs(s->scale);
        source->flat_bend = (int32_t)(FLAT_BEND * (vec3_min_component(sizes) / vec3_max_component(sizes)));
        source->axes = scaled_axes(s->placement.q, s->scale);
        source->is_mirrored = s->scale.x * s->scale.y * s->scale.z < 0.0f;
    }
}

/// Reads a fourth float too, which a mesh always has, since its indices follow its vertices.
FORCE_INLINE wide vertex_row(const cairn_mesh *mesh, const stored_labels *labels, uint32_t corner) {
    wide row;
    memcpy(&row, (const char *)mesh->vertices + sizeof(vec3) * labels->vertex_ids[corner], sizeof row);
    return row;
}

static void gather_from_mesh(triangle_batch *batch, const cairn_mesh *mesh) {
    stored_labels *labels = batch->labels;
    UNROLLED
    for (uint32_t lane = 0; lane < BATCH_LANES; lane++) {
        size_t number = batch->numbers[lane];
        memcpy(labels[lane].vertex_ids, &mesh->indices[3 * number], sizeof labels->vertex_ids);
        memcpy(labels[lane].bends, &mesh->bends[3 * number], sizeof labels->bends);
        labels[lane].material = mesh->materials[number];
    }
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        wide4 rows = {vertex_row(mesh, &labels[0], i), vertex_row(mesh, &labels[1], i), vertex_row(mesh, &labels[2], i),
                      vertex_row(mesh, &labels[3], i)};
        block_store(&batch->vertices[corner_place(batch->source, i)], wide4_xyz(wide_transpose(rows)));
    }
}

static void gather_from_field(triangle_batch *batch, const cairn_height_field *field) {
    for (uint32_t lane = 0; lane < BATCH_LANES; lane++) {
        stored_triangle t = field_triangle(field, batch->numbers[lane]);
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            block_set(&batch->vertices[corner_place(batch->source, i)], lane, t.vertices[i]);
            batch->labels[lane].vertex_ids[i] = t.vertex_ids[i];
            batch->labels[lane].bends[i] = t.bends[i];
        }
        batch->labels[lane].material = t.material;
    }
}

void cn_fill_batch(triangle_batch *batch, const uint32_t *numbers, uint32_t count) {
    const triangle_source *source = batch->source;
    batch->lanes = (1u << min_u32(count, BATCH_LANES)) - 1;
    UNROLLED
    for (uint32_t lane = 0; lane < BATCH_LANES; lane++) {
        batch->numbers[lane] = numbers[min_u32(lane, count - 1)];
    }
    if (source->stored->mesh) {
        gather_from_mesh(batch, source->stored->mesh);
    } else {
        gather_from_field(batch, source->stored->field);
    }
    for (uint32_t i = 0; i < 3 && source->is_moved; i++) {
        wide3 turned = rotate_lanes(&source->axes, block_load(&batch->vertices[i]));
        block_store(&batch->vertices[i], wide3_add(turned, wide3_splat(source->stored->placement.p)));
    }
}

void cn_batch_part(const triangle_batch *batch, uint32_t lane, part *p) {
    p->geometry.type = CAIRN_SHAPE_TRIANGLE;
    for (uint32_t i = 0; i < 3; i++) {
        p->geometry.triangle.vertices[i] = block_get(&batch->vertices[i], lane);
        p->vertex_ids[i] = batch_vertex_id(batch, lane, i);
    }
    p->placement = FRAME_IDENTITY;
    p->id = batch_part_id(batch, lane);
    uint32_t concave_edges = batch_concave_edges(batch, lane);
    p->triangle_flags = (batch_smooth_edges(batch, lane) - concave_edges) * TRIANGLE_FLAT_EDGE |
                        concave_edges * TRIANGLE_CONCAVE_EDGE |
                        (batch->source->is_double_sided ? TRIANGLE_DOUBLE_SIDED : 0);
}
