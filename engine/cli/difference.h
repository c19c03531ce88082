// One way in which two files differ, and the comparison of any two records by their list of fields.
#pragma once

#include "command/field.h"
#include "literal.h"

#include <cairn/ids.h>

/// All zeros is no difference.
typedef struct difference {
    const char *kind;   ///< "call", "query", "callback", "hash" or "state"
    char place[64];     ///< the name of the call, the query, the callback or the section of a save
    const char *object; ///< what `id` names, or null
    cairn_key id;
    cairn_key other_id; ///< of a pair's second shape, or 0
    literal name;       ///< the object's, if it has one
    char field[64];
    literal values[2];

    // In a section of a save.
    uint32_t ordinal;
    uint32_t count; ///< of the records that differ
} difference;

/// Whether the values found from now on are of a 2D world, and so are shown with two components and with angles.
void show_values_in_plane(bool flag);

/// Compares bit for bit. At the first field that differs it returns true, and fills in the field and the values of
/// `found` unless that is null.
bool compare_fields(const field *fields, const void *a, const void *b, difference *found);

void set_place(difference *found, const char *kind, const char *place);
void set_field(difference *found, const char *name);

/// The phrase for a summary, such as `body 7 "crate": position is [0, 1, 0] and [0, 2, 0]`. Valid until the next call.
const char *describe_difference(const difference *found);

void put_difference(const char *name, const difference *found);
