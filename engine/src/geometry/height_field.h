// Height fields. cairn/height_field.h gives the layout of samples, cells and triangles.
#pragma once

#include "geometry/asset_kind.h"
#include "geometry/baked_tree.h"
#include "geometry/triangle.h"

#include <cairn/height_field.h>

/// The tree's items are square blocks of cells, with a row of lanes along each side.
enum { BLOCK_SIDE = BAKED_WIDTH };

/// What a field's content starts with. Its levels and materials follow.
typedef struct field_summary {
    uint32_t count_x, count_z;
    vec3 scale;
    float base, step; ///< a height is exactly base + level * step
} field_summary;

/// The bends of the edges that a sample (x, z) owns.
typedef struct sample_bends {
    edge_bend along_x;  ///< to (x + 1, z)
    edge_bend along_z;  ///< to (x, z + 1)
    edge_bend diagonal; ///< of its cell
} sample_bends;

struct cairn_height_field {
    asset header;
    baked_tree tree; ///< of blocks, row by row, scaled
    uint16_t *levels;
    uint8_t *materials;
    sample_bends *bends;
    uint32_t blocks_x;
    uint32_t used_material_count;
    field_summary summary; ///< last, since the rest of the content follows it
};

/// Builds a field with one reference, or refuses.
cairn_status cn_build_height_field(const cairn_height_field_def *def, cairn_height_field **result);

static inline uint32_t field_sample_count(const field_summary *summary) {
    return summary->count_x * summary->count_z;
}

static inline uint32_t field_cell_count(const field_summary *summary) {
    return (summary->count_x - 1) * (summary->count_z - 1);
}

static inline uint32_t field_cell(const cairn_height_field *field, uint32_t x, uint32_t z) {
    return z * (field->summary.count_x - 1) + x;
}

static inline bool is_hole(const cairn_height_field *field, uint32_t x, uint32_t z) {
    return field->materials[field_cell(field, x, z)] == CAIRN_HOLE_MATERIAL;
}

/// Not scaled.
static inline float field_height(const cairn_height_field *field, uint32_t sample) {
    return field->summary.base + (float)field->levels[sample] * field->summary.step;
}

FORCE_INLINE vec3 field_vertex(const cairn_height_field *field, uint32_t x, uint32_t z) {
    vec3 point = {(float)(int32_t)x, field_height(field, z * field->summary.count_x + x), (float)(int32_t)z};
    return vec3_mul(point, field->summary.scale);
}

/// One of the two triangles of a cell.
FORCE_INLINE stored_triangle cell_triangle(const cairn_height_field *field, uint32_t x, uint32_t z, uint32_t half) {
    uint32_t sample = z * field->summary.count_x + x;
    uint32_t next_row = sample + field->summary.count_x;
    const sample_bends *bends = field->bends;
    uint8_t material = field->materials[field_cell(field, x, z)];
    if (half == 0) {
        return (stored_triangle){
            .vertices = {field_vertex(field, x, z), field_vertex(field, x, z + 1), field_vertex(field, x + 1, z)},
            .vertex_ids = {sample, next_row, sample + 1},
            .bends = {bends[sample].along_z, bends[sample].diagonal, bends[sample].along_x},
            .material = material,
        };
    }
    return (stored_triangle){
        .vertices = {field_vertex(field, x + 1, z + 1), field_vertex(field, x + 1, z), field_vertex(field, x, z + 1)},
        .vertex_ids = {next_row + 1, sample + 1, next_row},
        .bends = {bends[sample + 1].along_z, bends[sample].diagonal, bends[next_row].along_x},
        .material = material,
    };
}

static inline stored_triangle field_triangle(const cairn_height_field *field, uint32_t triangle) {
    uint32_t cells_x = field->summary.count_x - 1;
    return cell_triangle(field, triangle / 2 % cells_x, triangle / 2 / cells_x, triangle % 2);
}

/// Told of a cell that is not a hole. False ends the search.
typedef bool cell_visitor(void *context, uint32_t x, uint32_t z);

/// Visits the cells whose boxes overlap `box`, which has an allowance for rounding. False if the visitor ended it.
bool cn_search_cells(const cairn_height_field *field, bounds box, cell_visitor *visit, void *context);

/// Visits the cells whose boxes a sweep meets, by blocks from front to back. False if the visitor ended it.
bool cn_sweep_cells(const cairn_height_field *field, const box_sweep *sweep, cell_visitor *visit, void *context);
