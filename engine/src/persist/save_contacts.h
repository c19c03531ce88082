// What the sections of touches, contacts and manifolds share.
#pragma once

#include "persist/save_sections.h"

static inline uint32_t body_of_edge(const world *w, uint32_t edge) {
    return contact_at(w, edge / 2)->bodies[edge % 2];
}

/// Whether a pair touches through pieces, and not by a manifold of its own.
static inline bool has_pieces(const world *w, const uint32_t shapes[2]) {
    return is_composite(shape_at(w, shapes[0])->type) || is_composite(shape_at(w, shapes[1])->type);
}

/// Refuses two indices unless they are of shapes that could be A and B of a contact.
cairn_status cn_check_loaded_pair(const world *w, const uint32_t shapes[2]);
