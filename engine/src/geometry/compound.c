// Checks a compound's children, and packs them into one allocation beside their tree.
//
// The source is two counts, a record of each child, and then the type, size and source of each hull and mesh.
#include "geometry/compound.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/validate.h"

/// A child in portable bytes, with no padding.
typedef struct child_record {
    uint32_t type;
    uint32_t asset_number;
    uint8_t value[GEOMETRY_VALUE_SIZE];
    frame placement;
    uint32_t has_material;
    cairn_surface_material material;
} child_record;

static_assert(sizeof(child_record) == 128, "a record is the same on every target");

typedef struct compound_counts {
    uint32_t children, assets;
} compound_counts;

typedef struct asset_heading {
    uint32_t type, size;
} asset_heading;

static child_record record_child(const cairn_compound *compound, uint32_t index) {
    const cairn_compound_child *child = &compound->children[index];
    child_record record = {
        .type = child->geometry.type,
        .asset_number = compound->asset_numbers[index],
        .placement = child->frame,
        .has_material = child->has_material,
        .material = child->material,
    };
    memcpy(record.value, &child->geometry.box, cn_geometry_value_size(record.type));
    return record;
}

static bool can_be_child(uint32_t type) {
    return type <= CAIRN_SHAPE_CONE || type == CAIRN_SHAPE_MESH;
}

/// Checks a child, and clears whatever of it has no meaning.
static bool accept_child(cairn_compound_child *child) {
    if (!can_be_child(child->geometry.type)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                  "type must be a sphere, capsule, box, hull, cylinder, cone or mesh, got %d",
                  (int)child->geometry.type);
        return false;
    }
    if (!child->has_material) {
        child->material = (cairn_surface_material){0};
    }
    child->material.reserved = 0;
    return cn_validate_geometry(&child->geometry) == CAIRN_OK && cn_validate_frame(&child->frame) == CAIRN_OK &&
           cn_validate_material(&child->material) == CAIRN_OK;
}

static cairn_status accept_children(cairn_compound *compound) {
    bool is_valid = true;
    for (uint32_t i = 0; i < compound->child_count && is_valid; i++) {
        cn_name_item("children", i);
        is_valid = accept_child(&compound->children[i]);
    }
    cn_name_item(NULL, 0);
    return is_valid ? CAIRN_OK : CAIRN_ERROR_INVALID_ARGUMENT;
}

/// Finds an equal asset in the compound, or adds this one. `slots` is a hash table of the numbers so far.
static uint32_t number_asset(cairn_compound *compound, const asset *a, uint32_t *slots, uint32_t slot_count) {
    uint32_t slot = (uint32_t)a->hash % slot_count;
    while (slots[slot] != NONE && !cn_assets_equal(compound->assets[slots[slot]], a)) {
        slot = (slot + 1) % slot_count;
    }
    if (slots[slot] == NONE) {
        cn_retain_asset(a);
        slots[slot] = compound->asset_count;
        compound->assets[compound->asset_count++] = a;
    }
    return slots[slot];
}

/// False when there is no memory.
static bool gather_assets(cairn_compound *compound) {
    uint32_t slot_count = 2 * compound->child_count;
    uint32_t *slots = cn_allocate(slot_count * sizeof *slots);
    if (!slots) {
        return false;
    }
    memset(slots, UINT8_MAX, slot_count * sizeof *slots);
    for (uint32_t i = 0; i < compound->child_count; i++) {
        cairn_geometry *geometry = &compound->children[i].geometry;
        const asset *a = geometry_asset(geometry);
        compound->asset_numbers[i] = a ? number_asset(compound, a, slots, slot_count) : NONE;
        if (a) {
            set_geometry_asset(geometry, compound->assets[compound->asset_numbers[i]]);
        }
    }
    cn_release(slots, slot_count * sizeof *slots);
    return true;
}

/// False when there is no memory.
static bool bake_children(cairn_compound *compound) {
    baked_item *items = cn_allocate(compound->child_count * sizeof *items);
    if (!items) {
        return false;
    }
    cn_measure_compound(compound, items);
    bool has_tree = cn_bake_tree(items, compound->child_count, &compound->tree);
    cn_release(items, compound->child_count * sizeof *items);
    return has_tree;
}

static uint64_t hash_compound(const cairn_compound *compound) {
    uint64_t hash = HASH_START;
    for (uint32_t i = 0; i < compound->child_count; i++) {
        child_record record = record_child(compound, i);
        hash = hash_bytes(hash, &record, sizeof record);
    }
    for (uint32_t i = 0; i < compound->asset_count; i++) {
        hash = hash_word(hash, compound->assets[i]->hash);
    }
    return hash;
}

static size_t allocation_size(uint32_t child_count) {
    return sizeof(cairn_compound) +
           child_count * (sizeof(cairn_compound_child) + sizeof(const asset *) + sizeof(uint32_t));
}

static void destroy_compound(asset *a) {
    cairn_compound *compound = (cairn_compound *)a;
    for (uint32_t i = 0; i < compound->asset_count; i++) {
        cn_release_asset(compound->assets[i]);
    }
    cn_free_baked_tree(&compound->tree);
    cn_release(compound, allocation_size(compound->child_count));
}

cairn_status cn_build_compound(const cairn_compound_def *def, cairn_compound **result) {
    *result = NULL;
    if (def->child_count > CAIRN_MAX_COMPOUND_CHILDREN) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a compound takes at most %d children, got %d",
                         CAIRN_MAX_COMPOUND_CHILDREN, def->child_count);
    }
    if (cn_validate_count(def->child_count, 1, CAIRN_MAX_COMPOUND_CHILDREN, "child_count") != CAIRN_OK ||
        !cn_require_pointer(def->children, "children")) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    uint32_t count = (uint32_t)def->child_count;
    cairn_compound *compound = cn_allocate_zeroed(allocation_size(count));
    if (!compound) {
        return cn_refuse_out_of_memory();
    }
    compound->child_count = count;
    compound->children = memcpy(compound + 1, def->children, count * sizeof *def->children);
    compound->assets = (void *)(compound->children + count);
    compound->asset_numbers = (void *)(compound->assets + count);

    cairn_status status = accept_children(compound);
    if (status == CAIRN_OK && !(gather_assets(compound) && bake_children(compound))) {
        status = cn_refuse_out_of_memory();
    }
    if (status != CAIRN_OK) {
        destroy_compound(&compound->header);
        return status;
    }
    start_asset(&compound->header, CAIRN_SHAPE_COMPOUND, hash_compound(compound),
                allocation_size(count) + baked_tree_size(&compound->tree));
    *result = compound;
    return CAIRN_OK;
}

static bool compounds_equal(const asset *first, const asset *second) {
    const cairn_compound *a = (const cairn_compound *)first;
    const cairn_compound *b = (const cairn_compound *)second;
    bool is_equal = a->child_count == b->child_count && a->asset_count == b->asset_count;
    for (uint32_t i = 0; i < a->child_count && is_equal; i++) {
        child_record records[2] = {record_child(a, i), record_child(b, i)};
        is_equal = memcmp(&records[0], &records[1], sizeof(child_record)) == 0;
    }
    for (uint32_t i = 0; i < a->asset_count && is_equal; i++) {
        is_equal = cn_assets_equal(a->assets[i], b->assets[i]);
    }
    return is_equal;
}

static void write_compound(const asset *a, source_writer *writer) {
    const cairn_compound *compound = (const cairn_compound *)a;
    compound_counts counts = {compound->child_count, compound->asset_count};
    put_source(writer, &counts, sizeof counts);
    for (uint32_t i = 0; i < counts.children; i++) {
        child_record record = record_child(compound, i);
        put_source(writer, &record, sizeof record);
    }
    for (uint32_t i = 0; i < counts.assets; i++) {
        const asset *held = compound->assets[i];
        asset_heading heading = {held->type, (uint32_t)cn_asset_source_size(held)};
        put_source(writer, &heading, sizeof heading);
        if (writer->bytes) {
            cn_write_asset_source(held, writer->bytes + writer->size);
        }
        writer->size += heading.size;
    }
}

static cairn_status read_held_asset(source_reader *reader, const asset **result) {
    // What came before may have left it unaligned.
    asset_heading heading;
    const void *heading_bytes = take_source(reader, 1, sizeof heading);
    if (!heading_bytes) {
        return cn_refuse_source();
    }
    memcpy(&heading, heading_bytes, sizeof heading);
    const uint8_t *source = take_source(reader, heading.size, 1);
    return source && can_be_child(heading.type) ? cn_build_asset(heading.type, source, heading.size, result)
                                                : cn_refuse_source();
}

/// False if the record is not one of a child. Its values are checked with any other child's.
static bool read_child(const child_record *record, const asset *const *assets, uint32_t asset_count,
                       cairn_compound_child *child) {
    if (!can_be_child(record->type) || record->has_material > 1) {
        return false;
    }
    child->geometry.type = (cairn_shape_type)record->type;
    memcpy(&child->geometry.box, record->value, cn_geometry_value_size(record->type));
    child->frame = record->placement;
    child->has_material = record->has_material;
    child->material = record->material;
    if (!has_asset(record->type)) {
        return record->asset_number == NONE;
    }
    if (record->asset_number >= asset_count || assets[record->asset_number]->type != child->geometry.type) {
        return false;
    }
    set_geometry_asset(&child->geometry, assets[record->asset_number]);
    return true;
}

/// Builds the assets and then the compound. The caller gives the room for both lists, and releases the assets.
static cairn_status read_into(source_reader *reader, compound_counts counts, const child_record *records,
                              cairn_compound_child *children, const asset **assets, cairn_compound **result) {
    for (uint32_t i = 0; i < counts.assets; i++) {
        cairn_status status = read_held_asset(reader, &assets[i]);
        if (status != CAIRN_OK) {
            return status;
        }
    }
    bool is_intact = is_source_spent(reader);
    for (uint32_t i = 0; i < counts.children && is_intact; i++) {
        is_intact = read_child(&records[i], assets, counts.assets, &children[i]);
    }
    cairn_compound_def def = {.children = children, .child_count = (int)counts.children};
    return is_intact ? cn_build_compound(&def, result) : cn_refuse_source();
}

static cairn_status read_compound(source_reader *reader, const asset **result) {
    const compound_counts *counts = take_source(reader, 1, sizeof *counts);
    const child_record *records = counts ? take_source(reader, counts->children, sizeof *records) : NULL;
    if (!records || counts->children == 0 || counts->children > CAIRN_MAX_COMPOUND_CHILDREN ||
        counts->assets > counts->children) {
        return cn_refuse_source();
    }
    size_t size = counts->children * sizeof(cairn_compound_child) + counts->assets * sizeof(const asset *);
    cairn_compound_child *children = cn_allocate_zeroed(size);
    if (!children) {
        return cn_refuse_out_of_memory();
    }
    const asset **assets = (void *)(children + counts->children);
    cairn_compound *compound = NULL;
    cairn_status status = read_into(reader, *counts, records, children, assets, &compound);
    for (uint32_t i = 0; i < counts->assets; i++) {
        cn_release_asset(assets[i]);
    }
    cn_release(children, size);
    *result = (const asset *)compound;
    return status;
}

const asset_kind cn_compound_kind = {destroy_compound, compounds_equal, write_compound, read_compound};
