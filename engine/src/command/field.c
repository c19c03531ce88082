#include "command/field.h"

#include "base/error.h"
#include "base/text.h"
#include "geometry/inertia.h"
#include "geometry/validate.h"

#include <cairn/body.h>
#include <cairn/character.h>
#include <cairn/fracture.h>
#include <cairn/material.h>
#include <cairn/six_dof_joint.h>
#include <cairn/vehicle.h>
#include <cairn/world.h>

/// The share of an inertia's largest entry by which rounding may leave it lopsided or negative.
#define INERTIA_TOLERANCE 1e-4f

/// How far from 1 the squared length of a rotation that a world holds may be.
#define HELD_ROTATION_TOLERANCE 1e-5f

typedef enum zero_rule { ZERO_AS_ANY_OTHER, ZERO_REFUSED, ZERO_ALLOWED } zero_rule;

static const struct {
    float lower, upper;
    zero_rule zero;
} ranges[] = {
    [RANGE_RATE] = {0.0f, CAIRN_MAX_RATE, ZERO_AS_ANY_OTHER},
    [RANGE_SIGNED_RATE] = {-CAIRN_MAX_RATE, CAIRN_MAX_RATE, ZERO_AS_ANY_OTHER},
    [RANGE_POSITIVE_RATE] = {0.0f, CAIRN_MAX_RATE, ZERO_REFUSED},
    [RANGE_FRACTION] = {0.0f, 1.0f, ZERO_AS_ANY_OTHER},
    [RANGE_MAGNITUDE] = {0.0f, CAIRN_MAX_MAGNITUDE, ZERO_AS_ANY_OTHER},
    [RANGE_SIGNED_MAGNITUDE] = {-CAIRN_MAX_MAGNITUDE, CAIRN_MAX_MAGNITUDE, ZERO_AS_ANY_OTHER},
    [RANGE_POSITIVE_MAGNITUDE] = {0.0f, CAIRN_MAX_MAGNITUDE, ZERO_REFUSED},
    [RANGE_OFFSET] = {-CAIRN_MAX_LENGTH, CAIRN_MAX_LENGTH, ZERO_AS_ANY_OTHER},
    [RANGE_COORDINATE] = {-(float)CAIRN_MAX_COORDINATE, (float)CAIRN_MAX_COORDINATE, ZERO_AS_ANY_OTHER},
    [RANGE_TRANSLATION] = {-2.0f * (float)CAIRN_MAX_COORDINATE, 2.0f * (float)CAIRN_MAX_COORDINATE, ZERO_AS_ANY_OTHER},
    [RANGE_TIME_STEP] = {CAIRN_MIN_TIME_STEP, CAIRN_MAX_TIME_STEP, ZERO_AS_ANY_OTHER},
    [RANGE_TIME_STEP_OR_ZERO] = {CAIRN_MIN_TIME_STEP, CAIRN_MAX_TIME_STEP, ZERO_ALLOWED},
    [RANGE_SUB_STEPS] = {1.0f, CAIRN_MAX_SUB_STEPS, ZERO_AS_ANY_OTHER},
    [RANGE_WORKERS] = {1.0f, CAIRN_MAX_WORKERS, ZERO_AS_ANY_OTHER},
    [RANGE_BODY_TYPE] = {CAIRN_BODY_STATIC, CAIRN_BODY_DYNAMIC, ZERO_AS_ANY_OTHER},
    [RANGE_COMBINE_RULE] = {CAIRN_COMBINE_DEFAULT, CAIRN_COMBINE_MULTIPLY, ZERO_AS_ANY_OTHER},
    [RANGE_LENGTH] = {0.0f, CAIRN_MAX_LENGTH, ZERO_AS_ANY_OTHER},
    [RANGE_CELL_SIZE] = {0.01f, CAIRN_MAX_LENGTH, ZERO_AS_ANY_OTHER},
    [RANGE_BROAD_PHASE] = {CAIRN_BROAD_PHASE_TREE, CAIRN_BROAD_PHASE_SPATIAL_HASH, ZERO_AS_ANY_OTHER},
    [RANGE_LAYER] = {0.0f, CAIRN_MAX_LAYERS - 1, ZERO_AS_ANY_OTHER},
    [RANGE_CHARACTER_RADIUS] = {CAIRN_MIN_CHARACTER_RADIUS, CAIRN_MAX_CHARACTER_SIZE, ZERO_AS_ANY_OTHER},
    [RANGE_CHARACTER_SIZE] = {0.0f, CAIRN_MAX_CHARACTER_SIZE, ZERO_AS_ANY_OTHER},
    [RANGE_CHARACTER_SLOPE] = {0.0f, CAIRN_MAX_CHARACTER_SLOPE, ZERO_AS_ANY_OTHER},
    [RANGE_SIGNED_FRACTION] = {-1.0f, 1.0f, ZERO_AS_ANY_OTHER},
    [RANGE_SIZE] = {CAIRN_MIN_LENGTH, CAIRN_MAX_LENGTH, ZERO_AS_ANY_OTHER},
    [RANGE_FACTOR] = {1.0f / CAIRN_MAX_RATE, CAIRN_MAX_RATE, ZERO_AS_ANY_OTHER},
    [RANGE_MULTIPLE] = {1.0f, CAIRN_MAX_RATE, ZERO_AS_ANY_OTHER},
    [RANGE_ONE_OF_THREE] = {0.0f, 2.0f, ZERO_AS_ANY_OTHER},
    [RANGE_GEAR_COUNT] = {1.0f, CAIRN_MAX_GEARS, ZERO_AS_ANY_OTHER},
    [RANGE_AXLE] = {0.0f, CAIRN_MAX_AXLES - 1, ZERO_AS_ANY_OTHER},
    [RANGE_STEER_ANGLE] = {-1.5f, 1.5f, ZERO_AS_ANY_OTHER},
    [RANGE_UNITS] = {1e-3f, 1e6f, ZERO_AS_ANY_OTHER},
    [RANGE_FINITE] = {-FLT_MAX, FLT_MAX, ZERO_AS_ANY_OTHER},
    [RANGE_VAST] = {-1e24f, 1e24f, ZERO_AS_ANY_OTHER},
    [RANGE_NOT_NEGATIVE] = {0.0f, FLT_MAX, ZERO_AS_ANY_OTHER},
    [RANGE_UNIT] = {-1.01f, 1.01f, ZERO_AS_ANY_OTHER},
    [RANGE_REACH] = {0.0f, 16.0f * (float)CAIRN_MAX_COORDINATE, ZERO_AS_ANY_OTHER},
    [RANGE_REFINEMENT] = {1.0f, CAIRN_MAX_REFINEMENT, ZERO_AS_ANY_OTHER},
    [RANGE_PIECES] = {1.0f, CAIRN_MAX_FRACTURE_PIECES, ZERO_AS_ANY_OTHER},
    [RANGE_GENERATIONS] = {1.0f, CAIRN_MAX_FRACTURE_GENERATIONS, ZERO_AS_ANY_OTHER},
    [RANGE_OBJECT_COUNT] = {0.0f, CAIRN_MAX_OBJECTS, ZERO_AS_ANY_OTHER},
    [RANGE_AXIS_MODE] = {CAIRN_AXIS_LOCKED, CAIRN_AXIS_FREE, ZERO_AS_ANY_OTHER},
    [RANGE_CAP] = {0.0f, INFINITY, ZERO_AS_ANY_OTHER},
    [RANGE_NEGATIVE_CAP] = {-INFINITY, 0.0f, ZERO_AS_ANY_OTHER},
    [RANGE_HALF_TURN] = {0.0f, CAIRN_PI, ZERO_AS_ANY_OTHER},
    [RANGE_SIGNED_HALF_TURN] = {-CAIRN_PI, CAIRN_PI, ZERO_AS_ANY_OTHER},
    [RANGE_LOWER_END] = {-INFINITY, CAIRN_MAX_LENGTH, ZERO_AS_ANY_OTHER},
    [RANGE_UPPER_END] = {-CAIRN_MAX_LENGTH, INFINITY, ZERO_AS_ANY_OTHER},
    [RANGE_UPPER_LENGTH] = {0.0f, INFINITY, ZERO_AS_ANY_OTHER},
    [RANGE_UPPER_HALF_TURN] = {-CAIRN_PI, CAIRN_PI, ZERO_AS_ANY_OTHER},
};

#define MATERIAL_FIELD(owner, member, kind, range) \
    { #member, offsetof(cairn_surface_material, member), FIELD_##kind, RANGE_##range }

const field cn_material_fields[] = {MATERIAL_FIELDS(MATERIAL_FIELD, ), {0}};

static bool is_in_range(double value, field_range range) {
    if (value == 0.0 && ranges[range].zero != ZERO_AS_ANY_OTHER) {
        return ranges[range].zero == ZERO_ALLOWED;
    }
    return value >= (double)ranges[range].lower && value <= (double)ranges[range].upper;
}

cairn_status cn_validate_scaled_number(double value, field_range range, const char *name, double scale) {
    const cairn_status code = CAIRN_ERROR_INVALID_ARGUMENT;
    if (is_in_range(value, range)) {
        return CAIRN_OK;
    }
    if (isnan(value) && !(isfinite(ranges[range].lower) && isfinite(ranges[range].upper))) {
        return cn_refuse(code, "%s must be a number, got NaN", name);
    }
    if (!isfinite(value)) {
        return cn_refuse(code, "%s must be finite, got %s", name,
                         isnan(value)  ? "NaN"
                         : value > 0.0 ? "Infinity"
                                       : "-Infinity");
    }
    if (ranges[range].zero == ZERO_REFUSED && value <= 0.0) {
        return cn_refuse(code, "%s must be greater than 0, got %g", name, scale * value);
    }
    return cn_refuse(code, "%s must be %sfrom %g to %g, got %g", name,
                     ranges[range].zero == ZERO_ALLOWED ? "0, or " : "", scale * (double)ranges[range].lower,
                     scale * (double)ranges[range].upper, scale * value);
}

cairn_status cn_validate_number(double value, field_range range, const char *name) {
    return is_in_range(value, range) ? CAIRN_OK : cn_validate_scaled_number(value, range, name, 1.0);
}

cairn_status cn_validate_scaled_triple(cairn_position value, field_range range, const char *name, double scale) {
    const double components[3] = {value.x, value.y, value.z};
    for (int axis = 0; axis < 3; axis++) {
        if (!is_in_range(components[axis], range)) {
            char component_name[64];
            cn_format(component_name, sizeof component_name, "%s.%c", name, 'x' + axis);
            return cn_validate_scaled_number(components[axis], range, component_name, scale);
        }
    }
    return CAIRN_OK;
}

cairn_status cn_validate_triple(cairn_position value, field_range range, const char *name) {
    return cn_validate_scaled_triple(value, range, name, 1.0);
}

static cairn_status validate_inertia(const mat3 *inertia, field_range range, const char *name) {
    field_range entry_range = range == RANGE_ANY ? RANGE_SIGNED_MAGNITUDE : range;
    float entries[9];
    memcpy(entries, inertia, sizeof entries);
    float largest = 0.0f;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (!is_in_range(entries[i], entry_range)) {
            return cn_validate_number(entries[i], entry_range, name);
        }
        largest = max_f(largest, fabsf(entries[i]));
    }
    if (range != RANGE_ANY) {
        return CAIRN_OK;
    }
    vec3 asymmetry = {inertia->x.y - inertia->y.x, inertia->x.z - inertia->z.x, inertia->y.z - inertia->z.y};
    if (vec3_max_component(vec3_abs(asymmetry)) > INERTIA_TOLERANCE * largest) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be symmetric", name);
    }
    float least_moment = vec3_min_component(cn_principal_axes(*inertia).moments);
    if (least_moment < -INERTIA_TOLERANCE * largest) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must have no negative principal moment, got %g", name,
                         (double)least_moment);
    }
    return CAIRN_OK;
}

static cairn_status validate_held_rotation(quat q, const char *name) {
    bool is_unit = fabsf(quat_dot(q, q) - 1.0f) <= HELD_ROTATION_TOLERANCE;
    return is_unit ? CAIRN_OK : cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be a unit quaternion", name);
}

static cairn_status validate_name(const char *text, const char *name) {
    size_t length = 0;
    while (text && length <= CAIRN_MAX_NAME_LENGTH && text[length] != '\0') {
        length++;
    }
    if (length > CAIRN_MAX_NAME_LENGTH) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "%s must be at most %d bytes long", name, CAIRN_MAX_NAME_LENGTH);
    }
    return CAIRN_OK;
}

static cairn_status validate_field(const field *f, void *value) {
    const vec3 *vector = value;
    switch ((field_kind)f->kind) {
    case FIELD_INTEGER:
        return cn_validate_number(*(const int32_t *)value, f->range, f->name);
    case FIELD_FLOAT:
        return cn_validate_number(*(const float *)value, f->range, f->name);
    case FIELD_VECTOR:
        return cn_validate_triple((cairn_position){vector->x, vector->y, vector->z}, f->range, f->name);
    case FIELD_POSITION:
        return cn_validate_triple(*(const cairn_position *)value, f->range == RANGE_ANY ? RANGE_COORDINATE : f->range,
                                  f->name);
    case FIELD_INERTIA:
        return validate_inertia(value, f->range, f->name);
    case FIELD_ROTATION:
        return f->range == RANGE_ANY ? cn_validate_rotation(value, f->name)
                                     : validate_held_rotation(*(const quat *)value, f->name);
    case FIELD_NAME:
        return validate_name(*(const char *const *)value, f->name);
    case FIELD_GEOMETRY:
        return cn_validate_geometry(value);
    default:
        return CAIRN_OK;
    }
}

static cairn_status validate_materials(const void *list, const char *name) {
    material_span span = load_material_span(list);
    cairn_status status = cn_validate_input_size(span.count, 0, CAIRN_MAX_MATERIALS, "material_count");
    if (status == CAIRN_OK && span.count > 0 && !cn_require_pointer(span.materials, name)) {
        return CAIRN_ERROR_INVALID_ARGUMENT;
    }
    for (int i = 0; i < span.count && status == CAIRN_OK; i++) {
        cn_name_item(name, (uint32_t)i);
        cairn_surface_material material = span.materials[i];
        for (const field *f = cn_material_fields; f->kind != FIELD_END && status == CAIRN_OK; f++) {
            status = validate_field(f, (char *)&material + f->offset);
        }
    }
    cn_name_item(NULL, 0);
    return status;
}

static bool ends_range(const field *f) {
    return f->range == RANGE_UPPER_END || f->range == RANGE_UPPER_LENGTH || f->range == RANGE_UPPER_HALF_TURN;
}

static cairn_status validate_order(const field *upper, const void *values) {
    const field *lower = upper - 1;
    float least = *(const float *)((const char *)values + lower->offset);
    float most = *(const float *)((const char *)values + upper->offset);
    if (most < least) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "%s must be at least %s, which is %g, got %g", upper->name,
                         lower->name, (double)least, (double)most);
    }
    return CAIRN_OK;
}

static bool is_unchecked(const field *f) {
    return f->kind == FIELD_BOOL || f->kind == FIELD_BITS || f->kind == FIELD_WIDE_BITS;
}

cairn_status cn_validate_fields(const field *fields, void *values) {
    cairn_status status = CAIRN_OK;
    for (const field *f = fields; f->kind != FIELD_END && status == CAIRN_OK; f++) {
        if (is_unchecked(f)) {
            continue;
        }
        void *value = (char *)values + f->offset;
        status = f->kind == FIELD_MATERIALS ? validate_materials(value, f->name) : validate_field(f, value);
        status = status == CAIRN_OK && ends_range(f) ? validate_order(f, values) : status;
    }
    return status;
}

size_t cn_field_size(field_kind kind) {
    static const uint8_t sizes[FIELD_GEOMETRY + 1] = {
        [FIELD_BOOL] = sizeof(bool),     [FIELD_INTEGER] = sizeof(int32_t),
        [FIELD_BITS] = sizeof(uint32_t), [FIELD_WIDE_BITS] = sizeof(uint64_t),
        [FIELD_FLOAT] = sizeof(float),   [FIELD_VECTOR] = sizeof(vec3),
        [FIELD_INERTIA] = sizeof(mat3),  [FIELD_POSITION] = sizeof(cairn_position),
        [FIELD_ROTATION] = sizeof(quat),
    };
    return sizes[kind];
}
