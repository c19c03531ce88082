// Writing the fields of a record, for saves and recordings alike. reader.h reads them back.
#pragma once

#include "command/field.h"
#include "persist/ledger.h"

/// It grows as needed. Once it has found no memory it is marked as failed, so that callers need check only once.
typedef struct writer {
    ARRAY(uint8_t) bytes;
    bool failed;
} writer;

/// Room for `size` more bytes, or null.
static inline uint8_t *append_bytes(writer *out, size_t size) {
    out->failed = out->failed || !array_reserve(out->bytes, (uint64_t)out->bytes.count + size);
    if (out->failed || size == 0) {
        return NULL;
    }
    out->bytes.count += (uint32_t)size;
    return out->bytes.data + out->bytes.count - size;
}

static inline void write_bytes(writer *out, const void *data, size_t size) {
    uint8_t *room = append_bytes(out, size);
    if (room) {
        memcpy(room, data, size);
    }
}

static inline void write_u32(writer *out, uint32_t value) {
    write_bytes(out, &value, sizeof value);
}

static inline void write_u64(writer *out, uint64_t value) {
    write_bytes(out, &value, sizeof value);
}

/// Leaves room for a u32 size, and returns where. end_sized() fills it in with the bytes written since.
static inline uint32_t begin_sized(writer *out) {
    uint32_t start = out->bytes.count;
    write_u32(out, 0);
    return start;
}

static inline void end_sized(writer *out, uint32_t start) {
    if (!out->failed) {
        uint32_t size = out->bytes.count - start - (uint32_t)sizeof size;
        memcpy(out->bytes.data + start, &size, sizeof size);
    }
}

// The ledger has every asset that these meet. It may be null if they can meet none.
void cn_write_geometry(writer *out, const asset_ledger *ledger, const cairn_geometry *geometry);
void cn_write_fields(writer *out, const asset_ledger *ledger, const field *fields, const void *values);
