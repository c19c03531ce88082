#include "persist/writer.h"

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
