// An order in which to make contacts, or joints, again, so that every body's list of them comes out as it is.
//
// Each is put at the head of both its bodies' lists, so all the lists agree with one order of age, which the world does
// not keep. The order found here follows from the lists alone, and not from the indices of what is in them.
#pragma once

#include "persist/save_sections.h"

/// One kind of list. An edge is twice the index of a link, plus 0 or 1 for its end.
typedef struct link_lists {
    /// The edge after `edge` in a body's list, or its first if that is NONE. NONE at the end.
    uint32_t (*next_edge)(const world *w, uint32_t body_index, uint32_t edge);
    uint32_t (*body_of)(const world *w, uint32_t edge);
} link_lists;

/// Fills `order` with the indices of the `count` links, oldest first. When there is no memory, it fails the writer and
/// leaves `order` empty.
void cn_order_links(saver *s, link_lists lists, uint32_t count, index_list *order);
