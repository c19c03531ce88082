#include "persist/reader.h"

#include "geometry/asset.h"

static const char *read_name(reader *in) {
    uint32_t size = read_u32(in);
    const uint8_t *text = take_bytes(in, size);
    in->failed |= !text || size == 0 || text[size - 1] != '\0';
    return in->failed ? NULL : (const char *)text;
}

/// Zero if it is more than `most`.
static uint32_t read_count(reader *in, uint32_t most) {
    uint32_t count = read_u32(in);
    in->failed |= count > most;
    return in->failed ? 0 : count;
}

static void read_proxy(reader *in, field_store *store, cairn_geometry *geometry) {
    float radius = 0.0f;
    read_bytes(in, &radius, sizeof radius);
    uint32_t count = read_count(in, CAIRN_MAX_PROXY_POINTS);
    read_bytes(in, store->points, count * sizeof(vec3));
    *geometry = cairn_shape_proxy(store->points, (int)count, radius);
}

/// Null if the ordinal is not that of an asset of this type.
static const asset *read_asset(reader *in, const field_store *store, cairn_shape_type type) {
    uint32_t ordinal = read_u32(in);
    in->failed |= ordinal >= store->assets->count || store->assets->data[ordinal]->type != type;
    return in->failed ? NULL : store->assets->data[ordinal];
}

void cn_read_geometry(reader *in, field_store *store, cairn_geometry *geometry) {
    uint32_t type = read_u32(in);
    if (type == CAIRN_SHAPE_PROXY) {
        read_proxy(in, store, geometry);
        return;
    }
    in->failed |= !has_asset(type) && cn_geometry_value_size(type) == 0;
    if (in->failed) {
        return;
    }
    geometry->type = (cairn_shape_type)type;
    read_bytes(in, &geometry->box, cn_geometry_value_size(type));
    if (has_asset(type)) {
        set_geometry_asset(geometry, read_asset(in, store, geometry->type));
    }
}

/// For a field of fixed size.
static void read_plain_field(reader *in, const field *f, void *values) {
    void *value = (char *)values + f->offset;
    if (f->kind == FIELD_BOOL) {
        const uint8_t *byte = take_bytes(in, 1);
        *(bool *)value = byte && *byte != 0;
    } else {
        read_bytes(in, value, cn_field_size(f->kind));
    }
}

static void read_materials(reader *in, field_store *store, void *value) {
    material_span span = {store->materials, (int)read_count(in, CAIRN_MAX_MATERIALS)};
    for (int i = 0; i < span.count; i++) {
        store->materials[i] = (cairn_surface_material){0};
        for (const field *f = cn_material_fields; f->kind != FIELD_END; f++) {
            read_plain_field(in, f, &store->materials[i]);
        }
    }
    memcpy(value, &span, MATERIAL_SPAN_SIZE);
}

void cn_read_fields(reader *in, field_store *store, const field *fields, void *values) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        void *value = (char *)values + f->offset;
        if (f->kind == FIELD_NAME) {
            *(const char **)value = read_name(in);
        } else if (f->kind == FIELD_MATERIALS) {
            read_materials(in, store, value);
        } else if (f->kind == FIELD_FABRIC) {
            *(const asset **)value = read_asset(in, store, FABRIC_ASSET);
        } else if (f->kind == FIELD_GEOMETRY) {
            cn_read_geometry(in, store, value);
        } else {
            read_plain_field(in, f, values);
        }
    }
}
