#include "persist/save_format.h"

#include "base/error.h"
#include "persist/load.h"
#include "persist/save_sections.h"

static const save_section *const sections[SECTION_COUNT] = {
    [SECTION_WORLD] = &cn_world_section,
    [SECTION_LAYERS] = &cn_layer_section,
    [SECTION_MATERIALS] = &cn_material_section,
    [SECTION_WATER] = &cn_water_section,
    [SECTION_WIND] = &cn_wind_section,
    [SECTION_GEOMETRY] = &cn_geometry_section,
    [SECTION_BODIES] = &cn_body_section,
    [SECTION_FREE_BODIES] = &cn_free_body_section,
    [SECTION_SHAPES] = &cn_shape_section,
    [SECTION_FREE_SHAPES] = &cn_free_shape_section,
    [SECTION_CHARACTERS] = &cn_character_section,
    [SECTION_FREE_CHARACTERS] = &cn_free_character_section,
    [SECTION_CUTS] = &cn_cut_section,
    [SECTION_BREAKABLES] = &cn_breakable_section,
    [SECTION_DEBRIS] = &cn_debris_section,
    [SECTION_DEBRIS_CLOCK] = &cn_clearing_section,
    [SECTION_JOINTS] = &cn_joint_section,
    [SECTION_FREE_JOINTS] = &cn_free_joint_section,
    [SECTION_JOINT_STATES] = &cn_joint_state_section,
    [SECTION_SOFT_BODIES] = &cn_soft_body_section,
    [SECTION_FREE_SOFT_BODIES] = &cn_free_soft_body_section,
    [SECTION_PARTICLES] = &cn_particle_section,
    [SECTION_PINS] = &cn_pin_section,
    [SECTION_AWAKE_BODIES] = &cn_awake_body_section,
    [SECTION_ISLANDS] = &cn_island_section,
    [SECTION_ISLAND_MEMBERS] = &cn_island_member_section,
    [SECTION_FREE_ISLANDS] = &cn_free_island_section,
    [SECTION_JOINT_COLORS] = &cn_joint_color_section,
    [SECTION_VEHICLES] = &cn_vehicle_section,
    [SECTION_FREE_VEHICLES] = &cn_free_vehicle_section,
    [SECTION_WHEELS] = &cn_wheel_section,
    [SECTION_TOUCHES] = &cn_touch_section,
    [SECTION_PLACES] = &cn_place_section,
    [SECTION_CONTACTS] = &cn_contact_section,
    [SECTION_FREE_CONTACTS] = &cn_free_contact_section,
    [SECTION_PIECES] = &cn_piece_section,
    [SECTION_MANIFOLDS] = &cn_manifold_section,
    [SECTION_BLOCKS] = &cn_block_section,
    [SECTION_ENDS] = &cn_end_section,
    [SECTION_VISITS] = &cn_visit_section,
    [SECTION_BOXES] = &cn_box_section,
    [SECTION_MOVED_SHAPES] = &cn_moved_shape_section,
    [SECTION_EXTENTS] = &cn_extent_section,
    [SECTION_PROGRESS] = &cn_progress_section,
};

const save_section *cn_save_section(section_id id) {
    return sections[id];
}

uint64_t cn_continuation_layout(void) {
    uint64_t hash = HASH_START;
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        if (!sections[id]->is_continuation) {
            continue;
        }
        hash = hash_bytes(hash, sections[id]->tag, TAG_SIZE);
        for (const field *f = sections[id]->fields; f->kind != FIELD_END; f++) {
            hash = hash_word(hash_bytes(hash, f->name, strlen(f->name)), cn_field_size(f->kind));
        }
    }
    return hash;
}

bool cn_is_save(const uint8_t *data, size_t size) {
    return size >= MAGIC_SIZE && memcmp(data, SAVE_MAGIC, MAGIC_SIZE) == 0;
}

/// A u32 size and that many bytes.
static reader take_sized(reader *in) {
    uint32_t size = read_u32(in);
    const uint8_t *bytes = take_bytes(in, size);
    return (reader){bytes, in->failed ? 0 : size, in->failed};
}

/// NONE if they do not fill the section, or one is too short for even an index. Tables are sized by these counts.
static uint32_t count_records(reader records) {
    uint32_t count = 0;
    for (; records.remaining > 0; count++) {
        reader record = take_sized(&records);
        if (record.remaining < sizeof(uint32_t)) {
            return NONE;
        }
    }
    return count;
}

static cairn_status list_section(save_directory *directory, const uint8_t *tag, reader records, bool is_continuation) {
    for (section_id id = 0; id < SECTION_COUNT; id++) {
        if (sections[id]->is_continuation != is_continuation || memcmp(sections[id]->tag, tag, TAG_SIZE) != 0) {
            continue;
        }
        if (directory->sections[id].records.next) {
            return cn_refuse(CAIRN_ERROR_BAD_DATA, "%s comes twice", sections[id]->name);
        }
        directory->sections[id].records = records;
        directory->sections[id].count = count_records(records);
        if (directory->sections[id].count == NONE) {
            return cn_refuse(CAIRN_ERROR_BAD_DATA, "%s is not a list of whole records", sections[id]->name);
        }
        return CAIRN_OK;
    }
    return cn_refuse(CAIRN_ERROR_BAD_DATA, "the save has a section that its format version does not");
}

/// Lists sections up to the end of `in`, or up to the continuation.
static cairn_status list_sections(save_directory *directory, reader *in, bool is_continuation) {
    cairn_status status = CAIRN_OK;
    while (in->remaining > 0 && status == CAIRN_OK) {
        if (!is_continuation && in->remaining >= TAG_SIZE && memcmp(in->next, CONTINUATION_TAG, TAG_SIZE) == 0) {
            break;
        }
        const uint8_t *tag = take_bytes(in, TAG_SIZE);
        reader records = take_sized(in);
        status = in->failed ? cn_refuse(CAIRN_ERROR_BAD_DATA, "a section runs past the end of the save")
                            : list_section(directory, tag, records, is_continuation);
    }
    return status;
}

static cairn_status list_continuation(save_directory *directory, reader *in) {
    if (in->remaining == 0) {
        directory->report.continuation = CAIRN_CONTINUATION_ABSENT;
        return CAIRN_OK;
    }
    take_bytes(in, TAG_SIZE);
    reader continuation = take_sized(in);
    uint64_t layout = read_u64(&continuation);
    if (continuation.failed || in->remaining > 0) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the continuation does not end where the save does");
    }
    if (directory->report.simulation_version != SIMULATION_VERSION || layout != cn_continuation_layout()) {
        directory->report.continuation = CAIRN_CONTINUATION_OUTDATED;
        return CAIRN_OK;
    }
    directory->report.continuation = CAIRN_CONTINUATION_USED;
    return list_sections(directory, &continuation, true);
}

cairn_status cn_open_save(const uint8_t *data, size_t size, save_directory *directory) {
    *directory = (save_directory){0};
    if (!cn_is_save(data, size)) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the data is not a Cairn save");
    }
    uint64_t checksum;
    if (size < SAVE_HEADER_SIZE + sizeof checksum) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the save is cut short: it has only %u bytes", (uint32_t)size);
    }
    reader in = {data + MAGIC_SIZE, size - MAGIC_SIZE - sizeof checksum, false};
    directory->report.format_version = read_u32(&in);
    directory->report.simulation_version = read_u32(&in);
    uint64_t stated_size = read_u64(&in);
    if (stated_size != size) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the save is %s: it has %.0f bytes, and says that it has %.0f",
                         stated_size > size ? "cut short" : "too long", (double)size, (double)stated_size);
    }
    memcpy(&checksum, data + size - sizeof checksum, sizeof checksum);
    if (checksum != hash_bytes(HASH_START, data, size - sizeof checksum)) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the save is damaged: its checksum does not match");
    }
    if (directory->report.format_version == 0 || directory->report.format_version > SAVE_FORMAT_VERSION) {
        return cn_refuse(CAIRN_ERROR_BAD_DATA, "the save has format version %u, and this release reads up to %d",
                         directory->report.format_version, SAVE_FORMAT_VERSION);
    }

    cairn_status status = list_sections(directory, &in, false);
    directory->description_size = (size_t)(in.next - data);
    return status == CAIRN_OK ? list_continuation(directory, &in) : status;
}

void cn_read_saved_fields(reader *in, const field *fields, field_store *store, save_record *record) {
    for (const field *f = fields; f->kind != FIELD_END && in->remaining > 0 && !in->failed; f++) {
        cn_read_fields(in, store, (const field[]){*f, {0}}, record);
    }
}

reader cn_read_save_record(reader *records, const field *fields, field_store *store, save_record *record) {
    memset(record, 0, sizeof *record);
    reader in = take_sized(records);
    cn_read_saved_fields(&in, fields, store, record);
    return in;
}
