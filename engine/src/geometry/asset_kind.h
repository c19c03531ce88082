// What each kind of asset gives asset.c, and the means to write and read its source.
#pragma once

#include "geometry/asset.h"

/// With no bytes, it only measures.
typedef struct source_writer {
    uint8_t *bytes;
    size_t size;
} source_writer;

/// What is left of a source. It starts on a cache line.
typedef struct source_reader {
    const uint8_t *bytes;
    size_t size;
    bool has_run_out;
} source_reader;

typedef struct asset_kind {
    void (*destroy)(asset *a);
    bool (*equal)(const asset *a, const asset *b);
    void (*write)(const asset *a, source_writer *writer);
    cairn_status (*read)(source_reader *reader, const asset **result);
} asset_kind;

extern const asset_kind cn_hull_kind, cn_mesh_kind, cn_height_field_kind, cn_compound_kind, cn_fabric_kind;

/// Fills in the header of a new asset, which has one reference.
static inline void start_asset(asset *a, cairn_shape_type type, uint64_t hash, size_t byte_count) {
    a->type = type;
    a->hash = hash;
    a->byte_count = byte_count;
    atomic_init(&a->reference_count, 1);
}

static inline void put_source(source_writer *writer, const void *data, size_t size) {
    if (writer->bytes) {
        memcpy(writer->bytes + writer->size, data, size);
    }
    writer->size += size;
}

/// The next `count` items, or null if there are not so many.
static inline const void *take_source(source_reader *reader, uint64_t count, size_t item_size) {
    if (reader->has_run_out || count > reader->size / item_size) {
        reader->has_run_out = true;
        return NULL;
    }
    const uint8_t *items = reader->bytes;
    reader->bytes += (size_t)count * item_size;
    reader->size -= (size_t)count * item_size;
    return items;
}

/// Whether all that was taken was there, and nothing is left over.
static inline bool is_source_spent(const source_reader *reader) {
    return !reader->has_run_out && reader->size == 0;
}

/// Refuses a source whose layout is wrong.
cairn_status cn_refuse_source(void);
