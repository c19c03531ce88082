// The framing of a save, and the table of its sections. docs/formats.md describes each field.
//
//   save    = "CAIRNSAV", u32 format version, u32 simulation version, u64 size of the save, section..., u64 checksum
//   section = 4 letters, u32 size, record...
//   record  = u32 size, fields
//
// The section "CONT" comes last, and holds the continuation: a u64 hash of its layout, and then sections of its own.
//
// A description is kept for good, so it only grows: by a new section, or by a field at the end of a record. A section
// that a save lacks has no records, and a field that a record lacks is zero, so zero must mean "as before". The
// continuation may change freely, as one of another layout is not read.
#pragma once

#include "persist/reader.h"
#include "persist/save_records.h"

#include <cairn/save.h>

#define SAVE_MAGIC "CAIRNSAV"
#define CONTINUATION_TAG "CONT"

enum {
    SAVE_FORMAT_VERSION = 1, // raised by a release that adds to the description
    SAVE_SIZE_OFFSET = MAGIC_SIZE + 2 * sizeof(uint32_t),
    SAVE_HEADER_SIZE = SAVE_SIZE_OFFSET + sizeof(uint64_t),
    TAG_SIZE = 4,
};

/// In the order of loading, in which each needs only those before it.
typedef enum section_id {
    SECTION_WORLD,
    SECTION_LAYERS,
    SECTION_MATERIALS,
    SECTION_WATER,
    SECTION_WIND,
    SECTION_GEOMETRY,
    SECTION_BODIES,
    SECTION_FREE_BODIES,
    SECTION_SHAPES,
    SECTION_FREE_SHAPES,
    SECTION_CHARACTERS,
    SECTION_FREE_CHARACTERS,
    SECTION_CUTS,
    SECTION_BREAKABLES,
    SECTION_DEBRIS,
    SECTION_DEBRIS_CLOCK,
    SECTION_JOINTS,
    SECTION_FREE_JOINTS,
    SECTION_JOINT_STATES,
    SECTION_SOFT_BODIES,
    SECTION_FREE_SOFT_BODIES,
    SECTION_PARTICLES,
    SECTION_PINS,
    SECTION_AWAKE_BODIES,
    SECTION_ISLANDS,
    SECTION_ISLAND_MEMBERS,
    SECTION_FREE_ISLANDS,
    SECTION_JOINT_COLORS,
    SECTION_VEHICLES,
    SECTION_FREE_VEHICLES,
    SECTION_WHEELS,
    SECTION_TOUCHES,
    SECTION_PLACES,
    SECTION_CONTACTS,
    SECTION_FREE_CONTACTS,
    SECTION_PIECES,
    SECTION_MANIFOLDS,
    SECTION_BLOCKS,
    SECTION_ENDS,
    SECTION_VISITS,
    SECTION_BOXES,
    SECTION_MOVED_SHAPES,
    SECTION_EXTENTS,
    SECTION_PROGRESS,
    SECTION_COUNT
} section_id;

typedef struct saver saver;
typedef struct loader loader;

typedef struct save_section {
    const char *tag;
    const char *name; ///< in messages
    const field *fields;
    /// If not null, gives the fields that follow those, which depend on the record's kind; null for no known kind.
    const field *(*kind_fields)(const save_record *record);
    bool is_continuation;
    target_kind kind; ///< of the objects, in a section of free keys
    void (*write)(saver *s);

    // Loading. Only `read` is required, and the others run even if there are no records.
    cairn_status (*begin)(loader *l);
    cairn_status (*read)(loader *l, const save_record *record); ///< whose fields are each in range
    cairn_status (*end)(loader *l);
    cairn_status (*rebuild)(loader *l); ///< in place of those three, when the continuation is not used
} save_section;

const save_section *cn_save_section(section_id id);

/// A hash of the continuation's sections and fields.
uint64_t cn_continuation_layout(void);

/// Where the sections of a save lie.
typedef struct save_directory {
    cairn_load_report report; ///< without the callbacks
    size_t description_size;  ///< up to the continuation or the checksum
    struct {
        reader records;
        uint32_t count;
    } sections[SECTION_COUNT];
} save_directory;

/// Checks a save's checksum and framing, or refuses. A continuation that cannot be used is left unlisted.
cairn_status cn_open_save(const uint8_t *data, size_t size, save_directory *directory);

/// Decodes the next of a section's records, and returns what follows its fields, which has failed if they were unsound.
reader cn_read_save_record(reader *records, const field *fields, field_store *store, save_record *record);

/// Decodes more of a record, as far as it goes.
void cn_read_saved_fields(reader *in, const field *fields, field_store *store, save_record *record);
