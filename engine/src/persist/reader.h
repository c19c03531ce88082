// Reading the fields of a record, whose bytes are not trusted. What is read must still be validated.
#pragma once

#include "persist/format.h"

/// Reading past the end yields zeros and marks the reader as failed, so that callers need check only once.
typedef struct reader {
    const uint8_t *next;
    size_t remaining;
    bool failed;
} reader;

static inline const uint8_t *take_bytes(reader *in, size_t size) {
    in->failed |= size > in->remaining;
    if (in->failed) {
        return NULL;
    }
    in->next += size;
    in->remaining -= size;
    return in->next - size;
}

static inline void read_bytes(reader *in, void *target, size_t size) {
    const uint8_t *bytes = take_bytes(in, size);
    if (bytes) {
        memcpy(target, bytes, size);
    }
}

static inline uint32_t read_u32(reader *in) {
    uint32_t value = 0;
    read_bytes(in, &value, sizeof value);
    return value;
}

static inline uint64_t read_u64(reader *in) {
    uint64_t value = 0;
    read_bytes(in, &value, sizeof value);
    return value;
}

/// What the fields of one record point to, other than the record itself.
typedef struct field_store {
    const asset_list *assets;
    vec3 points[CAIRN_MAX_PROXY_POINTS];
    cairn_surface_material materials[CAIRN_MAX_MATERIALS];
} field_store;

void cn_read_geometry(reader *in, field_store *store, cairn_geometry *geometry);
void cn_read_fields(reader *in, field_store *store, const field *fields, void *values);
