// The layout of a call's arguments, from which they are validated, recorded and replayed.
#pragma once

#include "math/vector.h"

#include <cairn/material.h>

typedef enum field_kind {
    FIELD_END, // of a list
    FIELD_BOOL,
    FIELD_INTEGER,   // 32 bits, signed
    FIELD_BITS,      // 32 bits, any
    FIELD_WIDE_BITS, // 64 bits, any
    FIELD_FLOAT,
    FIELD_VECTOR,
    FIELD_INERTIA,
    FIELD_POSITION,
    FIELD_ROTATION,
    FIELD_NAME,
    FIELD_MATERIALS, // a pointer to surface materials, followed by their count
    FIELD_FABRIC,    // a pointer to one
    FIELD_GEOMETRY,
} field_kind;

/// What a number, or each component of a vector, may be.
typedef enum field_range {
    RANGE_ANY,
    RANGE_RATE,
    RANGE_SIGNED_RATE,
    RANGE_POSITIVE_RATE,
    RANGE_FRACTION,
    RANGE_MAGNITUDE,
    RANGE_SIGNED_MAGNITUDE,
    RANGE_POSITIVE_MAGNITUDE,
    RANGE_OFFSET,
    RANGE_COORDINATE,
    RANGE_TRANSLATION,
    RANGE_TIME_STEP,
    RANGE_TIME_STEP_OR_ZERO,
    RANGE_SUB_STEPS,
    RANGE_WORKERS,
    RANGE_BODY_TYPE,
    RANGE_COMBINE_RULE,
    RANGE_LENGTH,
    RANGE_CELL_SIZE,
    RANGE_BROAD_PHASE,
    RANGE_LAYER,
    RANGE_CHARACTER_RADIUS,
    RANGE_CHARACTER_SIZE,
    RANGE_CHARACTER_SLOPE,
    RANGE_SIGNED_FRACTION,
    RANGE_SIZE,
    RANGE_FACTOR,
    RANGE_MULTIPLE,
    RANGE_ONE_OF_THREE,
    RANGE_GEAR_COUNT,
    RANGE_AXLE,
    RANGE_STEER_ANGLE,
    RANGE_UNITS,

    // For what a world has come to hold, as opposed to what a call may give it. With one of these, or any other but
    // RANGE_ANY, a position or an inertia is held only to that range, and a rotation is not normalised.
    RANGE_FINITE,
    RANGE_VAST, // beyond all that a step can reach before it halts a body, yet far from overflow
    RANGE_NOT_NEGATIVE,
    RANGE_UNIT,
    RANGE_REACH,

    RANGE_REFINEMENT,
    RANGE_PIECES,
    RANGE_GENERATIONS,
    RANGE_OBJECT_COUNT,
    RANGE_AXIS_MODE,
    RANGE_CAP,
    RANGE_NEGATIVE_CAP,
    RANGE_HALF_TURN,
    RANGE_SIGNED_HALF_TURN,
    RANGE_LOWER_END,
    RANGE_UPPER_END, // with this and the next two, a number must also be at least the field before it
    RANGE_UPPER_LENGTH,
    RANGE_UPPER_HALF_TURN,
} field_range;

typedef struct field {
    const char *name;
    uint16_t offset;
    uint8_t kind;
    uint8_t range;
} field;

/// The two members that a field of FIELD_MATERIALS points at.
typedef struct material_span {
    const cairn_surface_material *materials;
    int count;
} material_span;

enum { MATERIAL_SPAN_SIZE = offsetof(material_span, count) + sizeof(int) }; // without any padding

static inline material_span load_material_span(const void *value) {
    material_span span;
    memcpy(&span, value, MATERIAL_SPAN_SIZE);
    return span;
}

/// The fields of a cairn_surface_material.
extern const field cn_material_fields[];

/// Refuses the first field that is out of range, by name. Normalises rotations in place.
cairn_status cn_validate_fields(const field *fields, void *values);

/// Refuses a number that is out of range, by name.
cairn_status cn_validate_number(double value, field_range range, const char *name);
cairn_status cn_validate_triple(cairn_position value, field_range range, const char *name);

// The same, for a caller with other units: the refusal quotes each number times `scale`.
cairn_status cn_validate_scaled_number(double value, field_range range, const char *name, double scale);
cairn_status cn_validate_scaled_triple(cairn_position value, field_range range, const char *name, double scale);

/// The bytes of a field whose kind has a fixed size, which all but names, materials, fabrics and geometry do.
size_t cn_field_size(field_kind kind);

/// Lists how a body breaks, and then all of a break_rule, as the next does a material.
#define BREAK_PATTERN_FIELDS(FIELD, owner)                                                                      \
    FIELD(owner, pieces, INTEGER, PIECES), FIELD(owner, seed, BITS, ANY), FIELD(owner, focus, FLOAT, FRACTION), \
        FIELD(owner, lifetime, FLOAT, CAP)
#define BREAK_RULE_FIELDS(FIELD, owner)                                            \
    FIELD(owner, threshold, FLOAT, MAGNITUDE), BREAK_PATTERN_FIELDS(FIELD, owner), \
        FIELD(owner, generations, INTEGER, GENERATIONS)

/// Lists a surface material's fields through `FIELD(owner, member, kind, range)`.
#define MATERIAL_FIELDS(FIELD, owner)                                                                       \
    FIELD(owner, friction, FLOAT, RATE), FIELD(owner, restitution, FLOAT, FRACTION),                        \
        FIELD(owner, user_material_id, WIDE_BITS, ANY), FIELD(owner, custom_color, BITS, ANY),              \
        FIELD(owner, rolling_resistance, FLOAT, RATE), FIELD(owner, tangent_velocity, VECTOR, SIGNED_RATE), \
        FIELD(owner, friction_combine, INTEGER, COMBINE_RULE),                                              \
        FIELD(owner, restitution_combine, INTEGER, COMBINE_RULE)
