// Finds the cells of a height field that a box is near: by its place on the grid if it is still, or else by the tree.
#include "geometry/height_field.h"

/// The cell that a coordinate is in, or the nearest.
static uint32_t cell_at(float coordinate, float cell_size, uint32_t sample_count) {
    return (uint32_t)(int32_t)clamp_f(coordinate / cell_size, 0.0f, (float)(sample_count - 2));
}

static bool is_cell_between(const cairn_height_field *field, uint32_t x, uint32_t z, float lower, float upper) {
    float a = field_vertex(field, x, z).y;
    float b = field_vertex(field, x + 1, z).y;
    float c = field_vertex(field, x, z + 1).y;
    float d = field_vertex(field, x + 1, z + 1).y;
    return min_f(min_f(a, b), min_f(c, d)) <= upper && max_f(max_f(a, b), max_f(c, d)) >= lower;
}

bool cn_search_cells(const cairn_height_field *field, bounds box, cell_visitor *visit, void *context) {
    if (!bounds_overlap(box, field->tree.box)) {
        return true;
    }
    const field_summary *summary = &field->summary;
    uint32_t first_x = cell_at(box.lower.x, summary->scale.x, summary->count_x);
    uint32_t last_x = cell_at(box.upper.x, summary->scale.x, summary->count_x);
    uint32_t last_z = cell_at(box.upper.z, summary->scale.z, summary->count_z);
    for (uint32_t z = cell_at(box.lower.z, summary->scale.z, summary->count_z); z <= last_z; z++) {
        for (uint32_t x = first_x; x <= last_x; x++) {
            if (!is_hole(field, x, z) && is_cell_between(field, x, z, box.lower.y, box.upper.y) &&
                !visit(context, x, z)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct cell_sweep {
    const cairn_height_field *field;
    const box_sweep *sweep;
    cell_visitor *visit;
    void *context;
} cell_sweep;

/// On one axis, the two sides of each cell in a row of a block.
typedef struct row_sides {
    wide lower, upper;
} row_sides;

/// The least and the greatest height along each cell's edge on the line `z`. Past the field, the last sample repeats.
FORCE_INLINE row_sides line_heights(const cairn_height_field *field, uint32_t first_x, uint32_t z) {
    _Alignas(16) float starts[BLOCK_SIDE];
    _Alignas(16) float ends[BLOCK_SIDE];
    float height = field_vertex(field, first_x, z).y;
    UNROLLED
    for (uint32_t lane = 0; lane < BLOCK_SIDE; lane++) {
        starts[lane] = height;
        height = field_vertex(field, min_u32(first_x + lane + 1, field->summary.count_x - 1), z).y;
        ends[lane] = height;
    }
    return (row_sides){wide_min(wide_load(starts), wide_load(ends)), wide_max(wide_load(starts), wide_load(ends))};
}

FORCE_INLINE row_sides grid_sides(wide cells, float cell_size) {
    wide size = wide_splat(cell_size);
    return (row_sides){wide_mul(cells, size), wide_mul(wide_add(cells, wide_splat(1.0f)), size)};
}

FORCE_INLINE sweep_span clip_to_row(sweep_span span, const box_sweep *sweep, uint32_t axis, row_sides sides) {
    return sweep->near_side[axis] ? clip_span(span, sweep, axis, sides.upper, sides.lower)
                                  : clip_span(span, sweep, axis, sides.lower, sides.upper);
}

static bool sweep_block(void *context, uint32_t block) {
    static const uint8_t lane_numbers[BLOCK_SIDE] = {0, 1, 2, 3};
    const cell_sweep *search = context;
    const cairn_height_field *field = search->field;
    const field_summary *summary = &field->summary;
    const box_sweep *sweep = search->sweep;
    uint32_t first_x = block % field->blocks_x * BLOCK_SIDE;
    uint32_t first_z = block / field->blocks_x * BLOCK_SIDE;
    uint32_t end_z = min_u32(first_z + BLOCK_SIDE, summary->count_z - 1);
    uint32_t real_lanes = (1u << min_u32(BLOCK_SIDE, summary->count_x - 1 - first_x)) - 1;
    row_sides columns =
        grid_sides(wide_add(wide_splat((float)first_x), wide_load_bytes(lane_numbers)), summary->scale.x);

    for (uint32_t z = first_z; z < end_z; z++) {
        sweep_span span = clip_to_row(whole_span(sweep), sweep, 0, columns);
        span = clip_to_row(span, sweep, 2, grid_sides(wide_splat((float)z), summary->scale.z));
        if (span_lanes(span) == 0) {
            continue;
        }
        row_sides front = line_heights(field, first_x, z);
        row_sides back = line_heights(field, first_x, z + 1);
        span = clip_to_row(span, sweep, 1,
                           (row_sides){wide_min(front.lower, back.lower), wide_max(front.upper, back.upper)});
        for (uint32_t lanes = span_lanes(span) & real_lanes; lanes != 0; lanes &= lanes - 1) {
            uint32_t x = first_x + lowest_bit(lanes);
            if (!is_hole(field, x, z) && !search->visit(search->context, x, z)) {
                return false;
            }
        }
    }
    return true;
}

bool cn_sweep_cells(const cairn_height_field *field, const box_sweep *sweep, cell_visitor *visit, void *context) {
    cell_sweep search = {field, sweep, visit, context};
    return cn_sweep_baked_tree(&field->tree, sweep, sweep_block, &search);
}
