#include "persist/save.h"

#include "persist/save_sections.h"
#include "state/names.h"

const field cn_saved_key_fields[] = {SAVED_AS("key", key, WIDE_BITS, ANY), {0}};
const field cn_saved_index_fields[] = {SAVED_AS("index", index, BITS, ANY), {0}};

/// A number that need only be finite is one that the solver remembers. If it has overflowed and not halted its body,
/// nothing uses it, so it is saved as zero rather than have the save refused. Returns the record, or its mended copy.
static const save_record *without_overflows(const field *fields, const save_record *record, save_record *copy) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        uint32_t count = f->range != RANGE_FINITE ? 0 : f->kind == FIELD_VECTOR ? 3 : f->kind == FIELD_FLOAT;
        for (uint32_t i = 0; i < count; i++) {
            if (!isfinite(((const float *)((const char *)record + f->offset))[i])) {
                record = memmove(copy, record, sizeof *copy);
                ((float *)((char *)copy + f->offset))[i] = 0.0f;
            }
        }
    }
    return record;
}

void cn_put_record(saver *s, const save_record *record) {
    save_record copy;
    record = without_overflows(s->section->fields, record, &copy);
    uint32_t start = begin_sized(s->out);
    cn_write_fields(s->out, &s->ledger, s->section->fields, record);
    if (s->section->kind_fields) {
        cn_write_fields(s->out, &s->ledger, s->section->kind_fields(record), record);
    }
    end_sized(s->out, start);
}

void cn_write_free_keys(saver *s) {
    target_kind kind = s->section->kind;
    const raw_table *pool = pool_of_kind(s->w, kind);
    for (uint32_t link = pool->free_list; link != 0;) {
        cn_put_record(s, &(save_record){.key = cn_object_key(s->w, kind, link - 1)});
        memcpy(&link, (const char *)pool->records.data + (size_t)(link - 1) * cn_object_kinds[kind].record_size,
               sizeof link);
    }
}

const char *cn_saved_name(saver *s, uint32_t name) {
    cn_read_name(s->w, name, s->name, sizeof s->name);
    return s->name;
}

bool cn_fill_index_list(saver *s, index_list *list, uint32_t count) {
    s->out->failed = s->out->failed || !array_reserve(*list, count);
    for (list->count = 0; list->count < count && !s->out->failed;) {
        array_push(*list, NONE);
    }
    return !s->out->failed;
}

/// A section with no records is left out, so a release that adds one writes other worlds as before.
static void write_section(saver *s, const save_section *section) {
    uint32_t start = s->out->bytes.count;
    write_bytes(s->out, section->tag, TAG_SIZE);
    uint32_t size_place = begin_sized(s->out);
    uint32_t first_record = s->out->bytes.count;
    s->section = section;
    section->write(s);
    end_sized(s->out, size_place);
    if (s->out->bytes.count == first_record) {
        s->out->bytes.count = start;
    }
}

static void write_sections(saver *s, bool is_continuation) {
    for (section_id id = 0; id < SECTION_COUNT && !s->out->failed; id++) {
        if (cn_save_section(id)->is_continuation == is_continuation) {
            write_section(s, cn_save_section(id));
        }
    }
}

/// Fills in the size of the save that began at `start`, and adds its checksum. After a failure, takes it all back.
static cairn_status seal(writer *out, uint32_t start) {
    uint64_t checksum = 0;
    if (!out->failed) {
        uint8_t *save = out->bytes.data + start;
        uint64_t size = out->bytes.count - start + sizeof checksum;
        memcpy(save + SAVE_SIZE_OFFSET, &size, sizeof size);
        checksum = hash_bytes(HASH_START, save, out->bytes.count - start);
    }
    write_u64(out, checksum);
    if (out->failed) {
        out->bytes.count = start;
        out->failed = false;
        return cn_refuse_out_of_memory();
    }
    return CAIRN_OK;
}

cairn_status cn_save_world(const world *w, const save_options *options, writer *out) {
    saver s = {.w = w, .options = options, .out = out};
    uint32_t start = out->bytes.count;
    write_bytes(out, SAVE_MAGIC, MAGIC_SIZE);
    write_u32(out, SAVE_FORMAT_VERSION);
    write_u32(out, SIMULATION_VERSION);
    write_u64(out, 0);
    write_sections(&s, false);

    if (!options->omits_continuation) {
        write_bytes(out, CONTINUATION_TAG, TAG_SIZE);
        uint32_t size_place = begin_sized(out);
        write_u64(out, cn_continuation_layout());
        write_sections(&s, true);
        end_sized(out, size_place);
    }

    cn_free_ledger(&s.ledger);
    array_free(s.places);
    array_free(s.touch_of);
    array_free(s.place_of);
    return seal(out, start);
}

cairn_status cn_strip_save(const uint8_t *data, size_t size, writer *out) {
    save_directory directory;
    cairn_status status = cn_open_save(data, size, &directory);
    if (status != CAIRN_OK) {
        return status;
    }
    uint32_t start = out->bytes.count;
    write_bytes(out, data, directory.description_size);
    return seal(out, start);
}
