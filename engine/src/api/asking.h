// What every public query does once it has checked its handle: validates, runs and records.
//
// `w` may be null, after a refusal. A refusal leaves the answer empty.
#pragma once

#include "api/access.h"
#include "query/query.h"

cairn_status cn_ask(const world *w, query *q, query_answer *answer);

/// The same without the checks, for a valid query in the default floating-point mode.
cairn_status cn_answer_query(const world *w, const query *q, query_answer *answer);

/// Asks a query of FORM_LIST, and returns how many hits there are.
int cn_ask_for_list(const world *w, query *q, const list_layout *layout, void *items, int capacity);

/// Refuses a negative count, and a null array unless the count is zero.
bool cn_check_array(const void *array, int count, const char *name);

/// Points a query at one body.
static inline query against_body(query q, cairn_body_id body_id, cairn_transform body_transform) {
    q.body = body_id.index;
    q.body_transform = body_transform;
    return q;
}

/// Whether the normal of a mover's plane is near enough to unit length. False for NaN.
static inline bool is_plane_normal(vec3 normal) {
    return fabsf(vec3_length_squared(normal) - 1.0f) <= 1e-3f;
}
