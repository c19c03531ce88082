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

/// Mirroring turns a triangle's front clockwise, so it is read backwards from its first vertex.
FORCE_INLINE uint32_t corner_place(const triangle_source *source, uint32_t corner) {
    return source->is_mirrored && corner > 0 ? 3 - corner : corner;
}

/// Reads a fourth float too, which a mesh always has, since its indices follow its vertices.
FORCE_INLINE wide vertex_row(const cairn_mesh *mesh, uint32_t triangle, uint32_t corner) {
    wide row;
    memcpy(&row, (const char *)mesh->vertices + sizeof(vec3) * mesh->indices[3 * triangle + corner], sizeof row);
    return row;
}

static void gather_from_mesh(triangle_batch *batch, const cairn_mesh *mesh) {
    const uint32_t *numbers = batch->numbers;
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        wide4 rows = {vertex_row(mesh, numbers[0], i), vertex_row(mesh, numbers[1], i), vertex_row(mesh, numbers[2], i),
                      vertex_row(mesh, numbers[3], i)};
        block_store(&batch->vertices[corner_place(batch->source, i)], wide4_xyz(wide_transpose(rows)));
    }
}

static void gather_from_field(triangle_batch *batch, const cairn_height_field *field) {
    for (uint32_t lane = 0; lane < BATCH_LANES; lane++) {
        stored_triangle t = field_triangle(field, batch->numbers[lane]);
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            block_set(&batch->vertices[corner_place(batch->source, i)], lane, t.vertices[i]);
        }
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

void cn_label_triangle(const triangle_batch *batch, uint32_t lane, part *p) {
    const triangle_source *source = batch->source;
    stored_triangle t = surface_triangle(source->stored, batch->numbers[lane]);
    uint32_t flags = source->is_double_sided ? TRIANGLE_DOUBLE_SIDED : 0;
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        p->vertex_ids[corner_place(source, i)] = t.vertex_ids[i];
        uint32_t is_concave = t.bends[i] < -source->flat_bend;
        uint32_t is_flat = (uint32_t)(t.bends[i] <= source->flat_bend) - is_concave;
        flags |= (is_concave * TRIANGLE_CONCAVE_EDGE | is_flat * TRIANGLE_FLAT_EDGE)
                 << (source->is_mirrored ? 2 - i : i);
    }
    p->triangle_flags = flags;
    p->id = (part_id){source->child, (int32_t)batch->numbers[lane], t.material};
}

void cn_batch_part(const triangle_batch *batch, uint32_t lane, part *p) {
    p->geometry.type = CAIRN_SHAPE_TRIANGLE;
    for (uint32_t i = 0; i < 3; i++) {
        p->geometry.triangle.vertices[i] = block_get(&batch->vertices[i], lane);
    }
    p->placement = (frame){VEC3_ZERO, QUAT_IDENTITY};
    cn_label_triangle(batch, lane, p);
}
