#include "save_view.h"

#include "base/error.h"
#include "names.h"

/// Goes through the records of one section.
typedef struct section_cursor {
    const save_section *section;
    reader records;
    field_store store;
    save_record record;
    const field *kind_fields; ///< of that record, or null
    bool has_failed;
} section_cursor;

static void open_section(const save_view *view, section_id id, section_cursor *cursor) {
    cursor->section = cn_save_section(id);
    cursor->records = view->directory.sections[id].records;
    cursor->store.assets = &view->assets;
    cursor->has_failed = false;
}

static bool next_record(section_cursor *cursor) {
    if (cursor->records.remaining == 0 || cursor->has_failed) {
        return false;
    }
    const save_section *section = cursor->section;
    reader rest = cn_read_save_record(&cursor->records, section->fields, &cursor->store, &cursor->record);
    cursor->kind_fields = section->kind_fields ? section->kind_fields(&cursor->record) : NULL;
    if (cursor->kind_fields) {
        cn_read_saved_fields(&rest, cursor->kind_fields, &cursor->store, &cursor->record);
    }
    cursor->has_failed = rest.failed;
    return !cursor->has_failed;
}

static void add_stand_in(save_view *view, const saved_asset *saved) {
    asset *stand_in = &view->stand_ins.data[view->stand_ins.count++];
    stand_in->type = (cairn_shape_type)saved->type;
    stand_in->hash = saved->hash;
    array_push(view->assets, stand_in);
    view->omitted_count += saved->source_size == 0;
}

cairn_status open_save_view(const uint8_t *data, size_t size, save_view *view) {
    *view = (save_view){0};
    cairn_status status = cn_open_save(data, size, &view->directory);
    if (status != CAIRN_OK) {
        return status;
    }
    uint32_t asset_count = view->directory.sections[SECTION_GEOMETRY].count;
    if (!array_reserve(view->stand_ins, asset_count) || !array_reserve(view->assets, asset_count)) {
        return cn_refuse_out_of_memory();
    }
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        section_cursor cursor;
        for (open_section(view, id, &cursor); next_record(&cursor);) {
            if (id == SECTION_WORLD) {
                view->world = cursor.record.world;
            } else if (id == SECTION_GEOMETRY) {
                add_stand_in(view, &cursor.record.asset);
            }
        }
        if (cursor.has_failed) {
            return cn_refuse(CAIRN_ERROR_BAD_DATA, "%s has a record that cannot be read", cn_save_section(id)->name);
        }
    }
    return CAIRN_OK;
}

void close_save_view(save_view *view) {
    array_free(view->stand_ins);
    array_free(view->assets);
}

const char *section_name(section_id id) {
    const char *name = cn_save_section(id)->name;
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

/// What the key that starts each of a section's records names, or null if there is none.
static const char *object_of(section_id id) {
    const field *first = cn_save_section(id)->fields;
    target_kind living = id + 1 < SECTION_COUNT ? cn_save_section(id + 1)->kind : 0; // their free keys follow them
    for (target_kind kind = TARGET_BODY; kind < TARGET_KIND_END && first->kind == FIELD_WIDE_BITS; kind++) {
        const char *name = cn_object_kinds[kind].name;
        if (name && (kind == living || strcmp(first->name, name) == 0)) {
            return name;
        }
    }
    return NULL;
}

static cairn_key key_of(const section_cursor *cursor) {
    cairn_key key;
    memcpy(&key, (const char *)&cursor->record + cursor->section->fields->offset, sizeof key);
    return key;
}

/// Null if the fields have no name, or an empty one.
static const char *name_among(const field *fields, const save_record *record) {
    for (const field *f = fields; f && f->kind != FIELD_END; f++) {
        const char *name = f->kind == FIELD_NAME ? *(const char *const *)((const char *)record + f->offset) : NULL;
        if (name && name[0]) {
            return name;
        }
    }
    return NULL;
}

static void identify(difference *found, section_id id, const section_cursor *cursor, uint32_t ordinal) {
    set_place(found, "state", section_name(id));
    found->ordinal = ordinal;
    found->object = object_of(id);
    found->id = found->object ? key_of(cursor) : 0;
    const char *name = name_among(cursor->section->fields, &cursor->record);
    name = name ? name : name_among(cursor->kind_fields, &cursor->record);
    if (name && found->object) {
        add_string(&found->name, name);
    }
}

/// Records whose first fields agree are of one kind.
static bool compare_records(const section_cursor cursors[2], difference *found) {
    const save_record *a = &cursors[0].record;
    const save_record *b = &cursors[1].record;
    return compare_fields(cursors[0].section->fields, a, b, found) ||
           (cursors[0].kind_fields && compare_fields(cursors[0].kind_fields, a, b, found));
}

static void note_absence(difference *found, int present_side) {
    set_field(found, "exists");
    add_format(&found->values[present_side], "true");
    add_format(&found->values[!present_side], "false");
}

/// The side whose record the other lacks, or -1 if the two are to be compared. Bodies are listed by index, so one that
/// is missing does not put the rest out of step.
static int lone_side(section_id id, const section_cursor cursors[2], const bool has_record[2]) {
    if (!has_record[0] || !has_record[1]) {
        return has_record[1];
    }
    if (id != SECTION_BODIES) {
        return -1;
    }
    cairn_key indices[2] = {key_of(&cursors[0]) % CAIRN_MAX_OBJECTS, key_of(&cursors[1]) % CAIRN_MAX_OBJECTS};
    return indices[0] == indices[1] ? -1 : indices[1] < indices[0];
}

static void compare_section(const save_view views[2], section_id id, bool was_replayed, state_differences *result) {
    difference *found = &result->found[result->count];
    section_cursor cursors[2];
    bool has_record[2];
    for (int side = 0; side < 2; side++) {
        open_section(&views[side], id, &cursors[side]);
        has_record[side] = next_record(&cursors[side]);
    }
    if (id == SECTION_WORLD && was_replayed) {
        cursors[0].record.world.callbacks = cursors[1].record.world.callbacks = 0;
    }
    for (uint32_t ordinal = 0; has_record[0] || has_record[1]; ordinal++) {
        int lone = lone_side(id, cursors, has_record);
        difference *first = found->count == 0 ? found : NULL;
        bool differs = lone >= 0 || compare_records(cursors, first);
        if (differs && first) {
            identify(first, id, &cursors[lone == 1], ordinal);
        }
        if (lone >= 0 && first) {
            note_absence(first, lone);
        }
        found->count += differs;
        for (int side = 0; side < 2; side++) {
            has_record[side] = lone == !side ? has_record[side] : next_record(&cursors[side]);
        }
    }
    result->count += found->count > 0;
}

static void compare_continuations(const save_view views[2], state_differences *result) {
    if (views[0].directory.report.continuation != views[1].directory.report.continuation) {
        difference *found = &result->found[result->count++];
        set_place(found, "state", "save");
        set_field(found, "continuation");
        for (int side = 0; side < 2; side++) {
            add_string(&found->values[side], continuation_name(views[side].directory.report.continuation));
        }
        return;
    }
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        if (cn_save_section(id)->is_continuation) {
            compare_section(views, id, false, result);
        }
    }
}

void compare_saves(const save_view views[2], bool was_replayed, state_differences *result) {
    show_values_in_plane(views[0].world.dimension == 2 && views[1].world.dimension == 2);
    compare_section(views, SECTION_BODIES, was_replayed, result);
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        // Geometry is compared with the shapes that have it, whether or not a save left it out.
        bool is_skipped = id == SECTION_BODIES || id == SECTION_GEOMETRY || (id == SECTION_LAYERS && was_replayed);
        if (!is_skipped && !cn_save_section(id)->is_continuation) {
            compare_section(views, id, was_replayed, result);
        }
    }
    if (result->count == 0) {
        compare_continuations(views, result);
    }
}
