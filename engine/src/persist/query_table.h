// Every subject of a query, described once. The public functions, the recorder and the player all work from these.
#pragma once

#include "command/field.h"
#include "query/query.h"

typedef enum query_geometry { GEOMETRY_UNUSED, GEOMETRY_SOLID, GEOMETRY_CAPSULE } query_geometry;

typedef struct query_description {
    const field *fields; ///< of a `query`, without its filter and its geometry
    query_geometry geometry;
} query_description;

extern const query_description cn_query_descriptions[QUERY_SUBJECT_COUNT];

/// What a query against one body has besides.
extern const field cn_body_query_fields[];

/// Refuses the first argument that is out of range, by name. Normalises rotations in place.
cairn_status cn_validate_query(query *q);
