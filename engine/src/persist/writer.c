#include "persist/writer.h"

#include "persist/format.h"

uint32_t cn_find_in_ledger(const asset_ledger *ledger, const asset *a) {
    uint32_t ordinal = key_set_find_index(&ledger->index, a->hash);
    if (ordinal == NONE || cn_assets_equal(a, ledger->assets.data[ordinal])) {
        return ordinal;
    }
    // The index holds only the top of each hash, which two assets can share.
    for (ordinal = 0; ordinal < ledger->assets.count; ordinal++) {
        if (cn_assets_equal(a, ledger->assets.data[ordinal])) {
            return ordinal;
        }
    }
    return NONE;
}

bool cn_reserve_ledger(asset_ledger *ledger) {
    return ledger->assets.count < CAIRN_MAX_OBJECTS && array_reserve(ledger->assets, ledger->assets.count + 1) &&
           cn_key_set_reserve_more(&ledger->index, INDEX_BITS, 1);
}

void cn_add_to_ledger(asset_ledger *ledger, const asset *a) {
    cn_retain_asset(a);
    if (key_set_find_index(&ledger->index, a->hash) == NONE) {
        cn_key_set_add(&ledger->index, INDEX_BITS, indexed_hash(a->hash, ledger->assets.count));
    }
    array_push(ledger->assets, a);
}

bool cn_enter_in_ledger(asset_ledger *ledger, const asset *a) {
    if (!a || cn_find_in_ledger(ledger, a) != NONE) {
        return true;
    }
    if (!cn_reserve_ledger(ledger)) {
        return false;
    }
    cn_add_to_ledger(ledger, a);
    return true;
}

const asset *cn_find_hash_in_ledger(const asset_ledger *ledger, uint32_t type, uint64_t hash) {
    // The index gives the first to have the top of this hash, which is nearly always the one.
    for (uint32_t ordinal = key_set_find_index(&ledger->index, hash); ordinal < ledger->assets.count; ordinal++) {
        const asset *a = ledger->assets.data[ordinal];
        if (a->hash == hash && (uint32_t)a->type == type) {
            return a;
        }
    }
    return NULL;
}

void cn_free_ledger(asset_ledger *ledger) {
    cn_free_asset_list(&ledger->assets);
    cn_table_free(&ledger->index.raw, sizeof *ledger->index.data);
    *ledger = (asset_ledger){0};
}

void cn_write_geometry(writer *out, const asset_ledger *ledger, const cairn_geometry *geometry) {
    write_u32(out, geometry->type);
    if (geometry->type == CAIRN_SHAPE_PROXY) {
        write_bytes(out, &geometry->proxy.radius, sizeof(float));
        write_u32(out, (uint32_t)geometry->proxy.count);
        write_bytes(out, geometry->proxy.points, (size_t)geometry->proxy.count * sizeof(vec3));
        return;
    }
    write_bytes(out, &geometry->box, cn_geometry_value_size(geometry->type));
    if (has_asset(geometry->type)) {
        write_u32(out, cn_find_in_ledger(ledger, geometry_asset(geometry)));
    }
}

static void write_name(writer *out, const char *text) {
    text = text ? text : "";
    size_t size = strlen(text) + 1;
    write_u32(out, (uint32_t)size);
    write_bytes(out, text, size);
}

static void write_materials(writer *out, material_span span) {
    write_u32(out, (uint32_t)span.count);
    for (int i = 0; i < span.count; i++) {
        for (const field *f = cn_material_fields; f->kind != FIELD_END; f++) {
            write_bytes(out, (const char *)&span.materials[i] + f->offset, cn_field_size(f->kind));
        }
    }
}

void cn_write_fields(writer *out, const asset_ledger *ledger, const field *fields, const void *values) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        const void *value = (const char *)values + f->offset;
        if (f->kind == FIELD_NAME) {
            write_name(out, *(const char *const *)value);
        } else if (f->kind == FIELD_MATERIALS) {
            write_materials(out, load_material_span(value));
        } else if (f->kind == FIELD_FABRIC) {
            write_u32(out, cn_find_in_ledger(ledger, *(const asset *const *)value));
        } else if (f->kind == FIELD_GEOMETRY) {
            cn_write_geometry(out, ledger, value);
        } else {
            write_bytes(out, value, cn_field_size(f->kind));
        }
    }
}
