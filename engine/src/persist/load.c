#include "persist/load.h"

#include "base/memory.h"
#include "command/planar.h"
#include "dynamics/grid.h"
#include "persist/save_sections.h"
#include "state/drawables.h"
#include "state/tables.h"
#include "world/events.h"
#include "world/lifetime.h"

/// The link of a pool's record that no section has placed yet.
#define LINK_UNPLACED (LINK_IN_USE - 1)

static uint32_t *link_of(raw_table *pool, size_t record_size, uint32_t index) {
    return (uint32_t *)((char *)pool->records.data + index * record_size);
}

cairn_status cn_open_pool(raw_table *pool, size_t record_size, uint64_t count) {
    if (!cn_table_reserve(pool, record_size, count)) {
        return cn_refuse_out_of_memory();
    }
    cn_table_resize(pool, record_size, (uint32_t)count);
    for (uint32_t index = 0; index < count; index++) {
        *link_of(pool, record_size, index) = LINK_UNPLACED;
    }
    return CAIRN_OK;
}

/// Makes an index the end of a free list.
static cairn_status claim_index(raw_table *pool, size_t record_size, uint32_t index) {
    if (index >= pool->records.count || *link_of(pool, record_size, index) != LINK_UNPLACED) {
        return REFUSE_RECORD("the index %u is used twice, or is not below the count of %u", index, pool->records.count);
    }
    *link_of(pool, record_size, index) = 0;
    return CAIRN_OK;
}

cairn_status cn_aim_pool(raw_table *pool, size_t record_size, uint32_t index) {
    cairn_status status = claim_index(pool, record_size, index);
    pool->free_list = status == CAIRN_OK ? index + 1 : 0;
    return status;
}

cairn_status cn_place_free_index(loader *l, raw_table *pool, size_t record_size, uint32_t index) {
    cairn_status status = claim_index(pool, record_size, index);
    if (status == CAIRN_OK) {
        *(pool->free_list != 0 ? link_of(pool, record_size, l->last_index) : &pool->free_list) = index + 1;
        l->last_index = index;
    }
    return status;
}

cairn_status cn_check_saved_key(cairn_key key) {
    bool is_possible = key >= CAIRN_MAX_OBJECTS && key / CAIRN_MAX_OBJECTS < GENERATION_LIMIT;
    return is_possible ? CAIRN_OK : REFUSE_RECORD("%.0f cannot be a key", (double)key);
}

cairn_status cn_aim_at_key(loader *l, target_kind kind, cairn_key key) {
    cairn_status status = cn_check_saved_key(key);
    if (status == CAIRN_OK) {
        status = cn_aim_pool(pool_of_kind(l->w, kind), cn_object_kinds[kind].record_size, key_index(key));
    }
    if (status == CAIRN_OK) {
        cn_set_generation(l->w, kind, key_index(key), key_generation(key) - 1); // making the object counts it up
    }
    return status;
}

cairn_status cn_read_free_key(loader *l, const save_record *record) {
    target_kind kind = l->section->kind;
    uint32_t index = key_index(record->key);
    cairn_status status = cn_check_saved_key(record->key);
    if (status == CAIRN_OK) {
        status = cn_place_free_index(l, pool_of_kind(l->w, kind), cn_object_kinds[kind].record_size, index);
    }
    if (status == CAIRN_OK) {
        cn_set_generation(l->w, kind, index, key_generation(record->key));
    }
    return status;
}

static cairn_status read_record(loader *l, const save_section *section, reader *records) {
    save_record record;
    l->rest = cn_read_save_record(records, section->fields, &l->store, &record);
    const field *kind_fields = section->kind_fields ? section->kind_fields(&record) : NULL;
    if (kind_fields) {
        cn_read_saved_fields(&l->rest, kind_fields, &l->store, &record);
    }
    if (l->rest.failed) {
        return REFUSE_RECORD("a field is cut short, or names geometry that the save does not have");
    }
    cairn_status status = cn_validate_fields(section->fields, &record);
    status = status == CAIRN_OK && kind_fields ? cn_validate_fields(kind_fields, &record) : status;
    cn_name_item(section->name, l->ordinal); // which a list of materials has taken over
    bool places_things = section == cn_save_section(SECTION_BODIES) || section == cn_save_section(SECTION_SHAPES) ||
                         section == cn_save_section(SECTION_AWAKE_BODIES);
    if (status == CAIRN_OK && places_things && is_planar(l->w)) {
        status = cn_check_planar_fields(section->fields, &record);
    }
    status = status == CAIRN_OK ? section->read(l, &record) : status;
    if (status == CAIRN_OK && (l->rest.failed || l->rest.remaining > 0)) {
        return REFUSE_RECORD("the record is not the size of its fields");
    }
    return status;
}

static cairn_status read_records(loader *l, section_id id) {
    const save_section *section = cn_save_section(id);
    reader records = l->directory.sections[id].records;
    cairn_status status = CAIRN_OK;
    cn_blame_data(true); // only what a world once accepted is saved
    for (l->ordinal = 0; l->ordinal < record_count(l, id) && status == CAIRN_OK; l->ordinal++) {
        cn_name_item(section->name, l->ordinal);
        status = read_record(l, section, &records);
    }
    cn_name_item(NULL, 0);
    cn_blame_data(false);
    return status == CAIRN_OK || status == CAIRN_ERROR_OUT_OF_MEMORY ? status : CAIRN_ERROR_BAD_DATA;
}

static cairn_status load_section(loader *l, section_id id) {
    const save_section *section = l->section = cn_save_section(id);
    if (section->is_continuation && l->directory.report.continuation != CAIRN_CONTINUATION_USED) {
        return section->rebuild ? section->rebuild(l) : CAIRN_OK;
    }
    cairn_status status = section->begin ? section->begin(l) : CAIRN_OK;
    status = status == CAIRN_OK ? read_records(l, id) : status;
    return status == CAIRN_OK && section->end ? section->end(l) : status;
}

static cairn_status move_in(world *w, world *built) {
    if (!array_reserve(w->layer_names, built->layer_names.count)) {
        return cn_refuse_out_of_memory();
    }
    cn_replace_state(&w->state, &built->state);
    w->layer_names.count = 0;
    for (uint32_t bit = 0; bit < built->layer_names.count; bit++) {
        array_push(w->layer_names, built->layer_names.data[bit]);
    }
    w->last_serial = built->last_serial;
    cn_reset_grid(w);
    cn_clear_events(w);
    cn_release_orphaned_drawables(w);
    return CAIRN_OK;
}

static cairn_status build(loader *l) {
    l->w = cn_create_stand_in(l->target);
    cairn_status status = unless_out_of_memory(l->w != NULL);
    for (section_id id = 0; id < SECTION_COUNT && status == CAIRN_OK; id++) {
        status = load_section(l, id);
    }
    return status;
}

/// No world's own save needs more than this allows. Within a player, its allowance applies instead.
static cairn_status build_within_allowance(loader *l, size_t size) {
    allowance own = {.limit = CAIRN_LOAD_BASE_MEMORY + CAIRN_LOAD_MEMORY_PER_BYTE * (int64_t)size};
    allowance *outer = cn_apply_allowance(&own);
    if (outer) {
        cn_apply_allowance(outer);
    }
    cairn_status status = build(l);
    cn_apply_allowance(outer);
    if (status == CAIRN_ERROR_OUT_OF_MEMORY && own.has_run_out) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the save has %zu bytes, and asks for more than %d of memory for each",
                         size, CAIRN_LOAD_MEMORY_PER_BYTE);
    }
    return status;
}

static cairn_status check_dimension(const world *target, const world *built, bool may_change) {
    for (target_kind kind = TARGET_JOINT + 1; kind < TARGET_KIND_END && is_planar(built); kind++) {
        if (cn_object_kinds[kind].name && pool_of_kind(built, kind)->live_count > 0) {
            return cn_refuse(CAIRN_ERROR_BAD_DATA, "a 2D world cannot have a %s", cn_object_kinds[kind].name);
        }
    }
    if (is_planar(built) && built->state.water.count + built->state.wind.count + built->state.fractures.count > 0) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "a 2D world cannot have water, wind or bodies that break");
    }
    if (may_change || is_planar(built) == is_planar(target)) {
        return CAIRN_OK;
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the save is of a %dD world, and this world is %dD",
                     is_planar(built) ? 2 : 3, is_planar(target) ? 2 : 3);
}

cairn_status cn_load_world(world *w, const uint8_t *data, size_t size, const asset_list *shared,
                           bool may_change_dimension, cairn_load_report *report) {
    loader *l = cn_allocate_zeroed(sizeof *l);
    if (!l) {
        return cn_refuse_out_of_memory();
    }
    l->target = w;
    l->shared = shared;
    l->store.assets = &l->assets;

    cairn_status status = cn_open_save(data, size, &l->directory);
    status = status == CAIRN_OK ? build_within_allowance(l, size) : status;
    status = status == CAIRN_OK ? check_dimension(w, l->w, may_change_dimension) : status;
    status = status == CAIRN_OK ? move_in(w, l->w) : status;
    if (status == CAIRN_OK && report) {
        *report = l->directory.report;
    }

    cn_destroy_stand_in(l->w);
    cn_free_asset_list(&l->assets);
    cn_free_ledger(&l->supplied);
    array_free(l->touches);
    array_free(l->places);
    cn_release(l, sizeof *l);
    return status;
}
