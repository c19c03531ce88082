// The records of bodies that are breakable, or debris, or both. Other bodies have none.
#pragma once

#include "math/vector.h"

#include <cairn/fracture.h>

/// A cairn_breakable_def without its header.
typedef struct break_rule {
    float threshold;
    int32_t pieces;
    uint32_t seed;
    float focus;
    float lifetime;
    int32_t generations; ///< 0 if the body is not breakable
} break_rule;

typedef struct fracture_record {
    uint32_t link;
    uint32_t body;

    break_rule rule;
    float blow;      ///< N s, of the hits that will break it as the next step begins; otherwise 0
    vec3 blow_point; ///< in its frame

    double expiry;         ///< by the debris clock; NOT_DEBRIS if it is none
    uint32_t older, newer; ///< in the list of debris
} fracture_record;

#define NOT_DEBRIS (-1.0)

typedef struct fracture_core {
    double clock;       ///< s for which there has been debris
    double next_expiry; ///< none is earlier
    uint32_t oldest, newest;
    uint32_t debris_count;
    int32_t debris_limit;
    uint32_t breakable_count;
    uint32_t struck_count; ///< of the records with a blow
} fracture_core;

#define NO_FRACTURES  \
    ((fracture_core){ \
        .next_expiry = (double)INFINITY, .oldest = NONE, .newest = NONE, .debris_limit = CAIRN_MAX_OBJECTS})

static_assert(sizeof(fracture_record) == 64 && sizeof(fracture_core) == 40, "layout");

static inline bool is_debris(const fracture_record *record) {
    return record && record->expiry != NOT_DEBRIS;
}

static inline bool is_breakable(const fracture_record *record) {
    return record && record->rule.generations > 0;
}
