#include "difference.h"

#include "api/planar_access.h"
#include "names.h"
#include "persist/format.h"
#include "report.h"

#include <inttypes.h>

static bool is_in_plane;

void show_values_in_plane(bool flag) {
    is_in_plane = flag;
}

static void add_floats(literal *l, const void *values, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++) {
        add_format(l, "%s", i == 0 ? "[" : ", ");
        add_float(l, ((const float *)values)[i]);
    }
    add_format(l, "%s", size == 0 ? "[]" : "]");
}

static void add_doubles(literal *l, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_format(l, "%s", i == 0 ? "[" : ", ");
        add_double(l, values[i]);
    }
    add_format(l, "]");
}

static void add_position(literal *l, const cairn_position *p) {
    add_doubles(l, (const double[]){p->x, p->y, p->z}, 3);
}

/// Its plain members, in the order of its C structure, and the content hash of its asset.
static void add_geometry(literal *l, const cairn_geometry *geometry) {
    add_format(l, "{\"type\": \"%s\", \"values\": ", geometry_name(geometry->type));
    add_floats(l, &geometry->box, cn_geometry_value_size(geometry->type));
    if (has_asset(geometry->type)) {
        add_format(l, ", \"hash\": ");
        add_hash(l, geometry_asset(geometry)->hash);
    }
    add_format(l, "}");
}

/// A string where a reader of JSON would round it.
static void add_wide_bits(literal *l, uint64_t bits) {
    const uint64_t first_unsafe = UINT64_C(1) << 53;
    if (bits < first_unsafe) {
        add_format(l, "%" PRIu64, bits);
    } else {
        add_format(l, "\"0x%016" PRIx64 "\"", bits);
    }
}

/// A name that an older save lacks is null.
static const char *name_at(const void *value) {
    const char *text = *(const char *const *)value;
    return text ? text : "";
}

/// A save that is cut short may lack it.
static uint64_t fabric_hash_at(const void *value) {
    const asset *a = *(const asset *const *)value;
    return a ? a->hash : 0;
}

static void add_value(literal *l, field_kind kind, const void *value) {
    switch (kind) {
    case FIELD_BOOL:
        add_format(l, "%s", *(const bool *)value ? "true" : "false");
        break;
    case FIELD_INTEGER:
        add_format(l, "%" PRId32, *(const int32_t *)value);
        break;
    case FIELD_BITS:
        add_format(l, "%" PRIu32, *(const uint32_t *)value);
        break;
    case FIELD_WIDE_BITS:
        add_wide_bits(l, *(const uint64_t *)value);
        break;
    case FIELD_FLOAT:
        add_float(l, *(const float *)value);
        break;
    case FIELD_POSITION:
        add_position(l, value);
        break;
    case FIELD_NAME:
        add_string(l, name_at(value));
        break;
    case FIELD_MATERIALS:
        add_format(l, "%d", load_material_span(value).count);
        break;
    case FIELD_FABRIC:
        add_hash(l, fabric_hash_at(value));
        break;
    case FIELD_GEOMETRY:
        add_geometry(l, value);
        break;
    default:
        add_floats(l, value, cn_field_size(kind));
        break;
    }
}

/// As a 2D game knows the value, if it has such a form. A vector that stands out of the plane is a spin or a torque.
static void add_flat_value(literal *l, field_kind kind, const void *value, const void *other) {
    const vec3 *vector = value;
    const cairn_position *position = value;
    if (kind == FIELD_VECTOR && (vector->z != 0.0f || ((const vec3 *)other)->z != 0.0f)) {
        add_float(l, vector->z);
    } else if (kind == FIELD_VECTOR) {
        add_floats(l, vector, sizeof(cairn_vec2));
    } else if (kind == FIELD_POSITION) {
        add_doubles(l, (const double[]){position->x, position->y}, 2);
    } else if (kind == FIELD_ROTATION) {
        add_float(l, cn_give_angle(*(const quat *)value));
    } else if (kind == FIELD_INERTIA) {
        add_float(l, ((const mat3 *)value)->z.z);
    }
}

/// Two values that would look the same in the plane are shown whole.
static void show_values(difference *found, field_kind kind, const void *const values[2]) {
    for (int side = 0; side < 2 && is_in_plane; side++) {
        add_flat_value(&found->values[side], kind, values[side], values[!side]);
    }
    bool are_told_apart = strcmp(found->values[0].text, found->values[1].text) != 0;
    for (int side = 0; side < 2 && !are_told_apart; side++) {
        found->values[side].text[0] = '\0';
        add_value(&found->values[side], kind, values[side]);
    }
}

static bool have_same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool is_same_geometry(const cairn_geometry *a, const cairn_geometry *b) {
    if (a->type != b->type) {
        return false;
    }
    if (a->type == CAIRN_SHAPE_PROXY) {
        return a->proxy.count == b->proxy.count && have_same_bits(&a->proxy.radius, &b->proxy.radius, sizeof(float)) &&
               have_same_bits(a->proxy.points, b->proxy.points, (size_t)a->proxy.count * sizeof(vec3));
    }
    return have_same_bits(&a->box, &b->box, cn_geometry_value_size(a->type)) &&
           (!has_asset(a->type) || geometry_asset(a)->hash == geometry_asset(b)->hash);
}

/// Of a list of materials, only the length.
static bool is_same_value(field_kind kind, const void *a, const void *b) {
    switch (kind) {
    case FIELD_NAME:
        return strcmp(name_at(a), name_at(b)) == 0;
    case FIELD_MATERIALS:
        return load_material_span(a).count == load_material_span(b).count;
    case FIELD_FABRIC:
        return fabric_hash_at(a) == fabric_hash_at(b);
    case FIELD_GEOMETRY:
        return is_same_geometry(a, b);
    default:
        return have_same_bits(a, b, cn_field_size(kind));
    }
}

static bool compare_field(const field *f, const void *a, const void *b, difference *found) {
    const void *values[2] = {(const char *)a + f->offset, (const char *)b + f->offset};
    if (is_same_value(f->kind, values[0], values[1])) {
        return false;
    }
    if (found) {
        (void)snprintf(found->field, sizeof found->field, "%s%s", f->name, f->kind == FIELD_MATERIALS ? ".length" : "");
        show_values(found, f->kind, values);
    }
    return true;
}

/// For lists of one length.
static bool compare_materials(const field *list, const void *a, const void *b, difference *found) {
    material_span first = load_material_span((const char *)a + list->offset);
    material_span second = load_material_span((const char *)b + list->offset);
    for (int i = 0; i < first.count; i++) {
        for (const field *f = cn_material_fields; f->kind != FIELD_END; f++) {
            if (!compare_field(f, &first.materials[i], &second.materials[i], found)) {
                continue;
            }
            if (found) {
                (void)snprintf(found->field, sizeof found->field, "%s[%d].%s", list->name, i, f->name);
            }
            return true;
        }
    }
    return false;
}

bool compare_fields(const field *fields, const void *a, const void *b, difference *found) {
    for (const field *f = fields; f->kind != FIELD_END; f++) {
        if (compare_field(f, a, b, found) || (f->kind == FIELD_MATERIALS && compare_materials(f, a, b, found))) {
            return true;
        }
    }
    return false;
}

void set_place(difference *found, const char *kind, const char *place) {
    found->kind = kind;
    (void)snprintf(found->place, sizeof found->place, "%s", place);
}

void set_field(difference *found, const char *name) {
    (void)snprintf(found->field, sizeof found->field, "%s", name);
}

const char *describe_difference(const difference *found) {
    static char phrase[sizeof *found];
    char subject[sizeof found->place + 96];
    bool is_state = found->count > 0;
    if (found->object && is_state) {
        (void)snprintf(subject, sizeof subject, "%s %" PRIu64, found->object, found->id);
    } else if (found->object) {
        (void)snprintf(subject, sizeof subject, "%s on %s %" PRIu64, found->place, found->object, found->id);
    } else {
        (void)snprintf(subject, sizeof subject, "%s", found->place);
    }
    if (snprintf(phrase, sizeof phrase, "%s%s%s: %s is %s and %s", subject, found->name.text[0] ? " " : "",
                 found->name.text, found->field, found->values[0].text, found->values[1].text) < 0) {
        return "";
    }
    return phrase;
}

void put_difference(const char *name, const difference *found) {
    begin_group(name);
    put_string("kind", found->kind);
    put_string("in", found->place);
    if (found->object) {
        put_number(found->object, found->id);
    } else if (found->count > 0) {
        put_number("record", found->ordinal);
    }
    if (found->other_id != 0) {
        put_number("otherShape", found->other_id);
    }
    if (found->name.text[0]) {
        put_literal("name", &found->name);
    }
    put_string("field", found->field);
    put_literal("a", &found->values[0]);
    put_literal("b", &found->values[1]);
    if (found->count > 0) {
        put_number("differingRecords", found->count);
    }
    end_group();
}
