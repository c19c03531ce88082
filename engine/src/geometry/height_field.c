// Checks a height field's input, quantises it, and packs it into one allocation beside its tree.
//
// The content is the quantised field. All else follows from it, so it is what is hashed and compared, and the source.
#include "geometry/height_field.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/validate.h"

/// The finest step between levels, which a flat field at zero gets.
#define LEAST_STEP 0x1p-40

/// A float holds every whole number of steps up to this.
#define EXACT_STEPS 0x1p24

static cairn_status validate_grid(int count_x, int count_z, vec3 scale) {
    cairn_status status = cn_validate_input_size(count_x, 2, CAIRN_MAX_HEIGHT_FIELD_SIDE, "count_x");
    status = status == CAIRN_OK ? cn_validate_input_size(count_z, 2, CAIRN_MAX_HEIGHT_FIELD_SIDE, "count_z") : status;
    if (status != CAIRN_OK) {
        return status;
    }
    if (cn_validate_size(scale.x, "scale.x") != CAIRN_OK || cn_validate_size(scale.y, "scale.y") != CAIRN_OK ||
        cn_validate_size(scale.z, "scale.z") != CAIRN_OK) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    if ((int64_t)count_x * count_z > CAIRN_MAX_HEIGHT_FIELD_SAMPLES) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a height field takes at most %d samples, got %d x %d",
                         CAIRN_MAX_HEIGHT_FIELD_SAMPLES, count_x, count_z);
    }
    return CAIRN_OK;
}

static cairn_status validate_def(const cairn_height_field_def *def) {
    cairn_status status = validate_grid(def->count_x, def->count_z, def->scale);
    if (status != CAIRN_OK) {
        return status;
    }
    if (def->height_count != def->count_x * def->count_z) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a field of %d x %d samples needs %d heights, got %d",
                         def->count_x, def->count_z, def->count_x * def->count_z, def->height_count);
    }
    uint32_t cell_count = (uint32_t)((def->count_x - 1) * (def->count_z - 1));
    bool is_valid =
        cn_require_pointer(def->heights, "heights") &&
        cn_validate_material_count(def->material_indices, def->material_index_count, cell_count, "cell") == CAIRN_OK &&
        cn_validate_range(def->min_height, -CAIRN_MAX_LENGTH, CAIRN_MAX_LENGTH, "min_height") == CAIRN_OK &&
        cn_validate_range(def->max_height, def->min_height, CAIRN_MAX_LENGTH, "max_height") == CAIRN_OK;
    return is_valid ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
}

/// Checks the heights and chooses the levels. The step is a power of two and the base a multiple of it, so round
/// heights are kept exactly.
static cairn_status choose_levels(const cairn_height_field_def *def, field_summary *summary) {
    bool has_range = def->min_height != 0.0f || def->max_height != 0.0f;
    float least_allowed = has_range ? def->min_height : -CAIRN_MAX_LENGTH;
    float most_allowed = has_range ? def->max_height : CAIRN_MAX_LENGTH;
    double lowest = has_range ? (double)least_allowed : DBL_MAX;
    double highest = has_range ? (double)most_allowed : -DBL_MAX;
    for (int i = 0; i < def->height_count; i++) {
        float height = def->heights[i];
        if (!(height >= least_allowed && height <= most_allowed)) {
            return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "heights[%d] must be from %g to %g, got %g", i,
                             (double)least_allowed, (double)most_allowed, (double)height);
        }
        lowest = min_d(lowest, (double)height);
        highest = max_d(highest, (double)height);
    }

    // One level is spare, for rounding the base down.
    double step = LEAST_STEP;
    while (highest - lowest > (UINT16_MAX - 1) * step || max_d(highest, -lowest) > EXACT_STEPS * step) {
        step *= 2.0;
    }
    summary->step = (float)step;
    summary->base = (float)(floor(lowest / step) * step);
    return CAIRN_OK;
}

static size_t content_size(const field_summary *summary) {
    return sizeof *summary + field_sample_count(summary) * sizeof(uint16_t) + field_cell_count(summary);
}

static size_t allocation_size(const field_summary *summary) {
    return offsetof(cairn_height_field, summary) + content_size(summary) +
           field_sample_count(summary) * sizeof(sample_bends);
}

static const uint8_t *field_content(const cairn_height_field *field) {
    return (const uint8_t *)field + offsetof(cairn_height_field, summary);
}

/// A field whose levels are still to be written. `materials` may be null. Null when there is no memory.
static cairn_height_field *allocate_field(const field_summary *summary, const uint8_t *materials) {
    cairn_height_field *field = cn_allocate_zeroed(allocation_size(summary));
    if (!field) {
        return NULL;
    }
    field->summary = *summary;
    field->levels = (void *)(field_content(field) + sizeof *summary);
    field->materials = (void *)(field->levels + field_sample_count(summary));
    field->bends = (void *)(field->materials + field_cell_count(summary));
    field->blocks_x = group_count(summary->count_x - 1, BLOCK_SIDE);
    if (materials) {
        memcpy(field->materials, materials, field_cell_count(summary));
    }
    memset(field->bends, SHARP_BEND, field_sample_count(summary) * sizeof(sample_bends));
    return field;
}

static void destroy_field(asset *a) {
    cairn_height_field *field = (cairn_height_field *)a;
    cn_free_baked_tree(&field->tree);
    cn_release(field, allocation_size(&field->summary));
}

/// Measures a cell's diagonal, and its edges with the cells before it.
static void measure_cell(cairn_height_field *field, uint32_t x, uint32_t z) {
    sample_bends *bends = &field->bends[z * field->summary.count_x + x];
    vec3 corner = field_vertex(field, x, z);
    vec3 next_x = field_vertex(field, x + 1, z);
    vec3 next_z = field_vertex(field, x, z + 1);
    bends->diagonal = measure_bend(next_z, next_x, corner, field_vertex(field, x + 1, z + 1));
    if (x > 0 && !is_hole(field, x - 1, z)) {
        bends->along_z = measure_bend(corner, next_z, next_x, field_vertex(field, x - 1, z + 1));
    }
    if (z > 0 && !is_hole(field, x, z - 1)) {
        bends->along_x = measure_bend(next_x, corner, next_z, field_vertex(field, x + 1, z - 1));
    }
}

static void measure_cells(cairn_height_field *field) {
    for (uint32_t z = 0; z < field->summary.count_z - 1; z++) {
        for (uint32_t x = 0; x < field->summary.count_x - 1; x++) {
            if (!is_hole(field, x, z)) {
                measure_cell(field, x, z);
                uint32_t material = field->materials[field_cell(field, x, z)];
                field->used_material_count = max_u32(field->used_material_count, material + 1);
            }
        }
    }
}

static bounds block_bounds(const cairn_height_field *field, uint32_t block) {
    uint32_t first_x = block % field->blocks_x * BLOCK_SIDE;
    uint32_t first_z = block / field->blocks_x * BLOCK_SIDE;
    uint32_t last_x = min_u32(first_x + BLOCK_SIDE, field->summary.count_x - 1);
    uint32_t last_z = min_u32(first_z + BLOCK_SIDE, field->summary.count_z - 1);
    bounds box = EMPTY_BOUNDS;
    for (uint32_t z = first_z; z <= last_z; z++) {
        for (uint32_t x = first_x; x <= last_x; x++) {
            vec3 vertex = field_vertex(field, x, z);
            box = bounds_add_point(box, vertex);
        }
    }
    return box;
}

static cairn_status bake_blocks(cairn_height_field *field) {
    uint32_t count = field->blocks_x * group_count(field->summary.count_z - 1, BLOCK_SIDE);
    baked_item *items = cn_allocate(count * sizeof *items);
    if (!items) {
        return cn_refuse_out_of_memory();
    }
    cairn_status status = CAIRN_OK;
    for (uint32_t block = 0; block < count && status == CAIRN_OK; block++) {
        bounds box = block_bounds(field, block);
        items[block] = make_baked_item(box, block);
        if (!is_valid_offset(box.lower) || !is_valid_offset(box.upper)) {
            status = cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "scale must keep the field within %g m of its origin",
                               (double)CAIRN_MAX_LENGTH);
        }
    }
    if (status == CAIRN_OK && !cn_bake_tree(items, count, &field->tree)) {
        status = cn_refuse_out_of_memory();
    }
    cn_release(items, count * sizeof *items);
    return status;
}

/// Derives all else from a field's content, or frees the field and refuses.
static cairn_status finish_field(cairn_height_field *field) {
    cairn_status status = bake_blocks(field);
    if (status != CAIRN_OK) {
        destroy_field(&field->header);
        return status;
    }
    measure_cells(field);
    uint64_t hash = hash_bytes(HASH_START, field_content(field), content_size(&field->summary));
    size_t byte_count = allocation_size(&field->summary) + baked_tree_size(&field->tree);
    start_asset(&field->header, CAIRN_SHAPE_HEIGHT_FIELD, hash, byte_count);
    return CAIRN_OK;
}

cairn_status cn_build_height_field(const cairn_height_field_def *def, cairn_height_field **result) {
    *result = NULL;
    field_summary summary = {.count_x = (uint32_t)def->count_x, .count_z = (uint32_t)def->count_z, .scale = def->scale};
    cairn_status status = validate_def(def);
    if (status == CAIRN_OK) {
        status = choose_levels(def, &summary);
    }
    if (status != CAIRN_OK) {
        return status;
    }
    cairn_height_field *field = allocate_field(&summary, def->material_indices);
    if (!field) {
        return cn_refuse_out_of_memory();
    }
    for (int i = 0; i < def->height_count; i++) {
        field->levels[i] = (uint16_t)(((double)def->heights[i] - (double)summary.base) / (double)summary.step + 0.5);
    }
    status = finish_field(field);
    *result = status == CAIRN_OK ? field : NULL;
    return status;
}

static bool fields_equal(const asset *first, const asset *second) {
    const cairn_height_field *a = (const cairn_height_field *)first;
    const cairn_height_field *b = (const cairn_height_field *)second;
    size_t size = content_size(&a->summary);
    return size == content_size(&b->summary) && memcmp(field_content(a), field_content(b), size) == 0;
}

static void write_field(const asset *a, source_writer *writer) {
    const cairn_height_field *field = (const cairn_height_field *)a;
    put_source(writer, field_content(field), content_size(&field->summary));
}

static cairn_status read_field(source_reader *reader, const asset **result) {
    const field_summary *summary = take_source(reader, 1, sizeof *summary);
    if (!summary || validate_grid((int)summary->count_x, (int)summary->count_z, summary->scale) != CAIRN_OK) {
        return cn_refuse_source();
    }
    const uint16_t *levels = take_source(reader, field_sample_count(summary), sizeof *levels);
    const uint8_t *materials = take_source(reader, field_cell_count(summary), sizeof *materials);
    if (!is_source_spent(reader) || !isfinite(summary->base) || !isfinite(summary->step)) {
        return cn_refuse_source();
    }
    cairn_height_field *field = allocate_field(summary, materials);
    if (!field) {
        return cn_refuse_out_of_memory();
    }
    memcpy(field->levels, levels, field_sample_count(summary) * sizeof *levels);
    cairn_status status = finish_field(field);
    *result = status == CAIRN_OK ? (const asset *)field : NULL;
    return status;
}

const asset_kind cn_height_field_kind = {destroy_field, fields_equal, write_field, read_field};
