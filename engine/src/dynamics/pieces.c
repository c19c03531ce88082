#include "dynamics/pieces.h"

#include "dynamics/contact.h"

static touch_change *change_at(const world *w, uint64_t key) {
    return &w->scratch.touch_changes.data[(uint32_t)key];
}

/// The piece that a finding is to be: the one that it carries on from, unless an earlier finding has taken that.
static uint32_t claim_piece(world *w, touch_change *found) {
    manifold_record *record = &found->manifold;
    uint32_t index = record->pair.contact;
    if (index == NONE || (contact_at(w, index)->flags & CONTACT_CLAIMED)) {
        index = cn_create_piece(w, found->contact);
        cn_clear_impulses(record);
    }
    contact *piece = edit_contact(w, index);
    piece->flags |= CONTACT_CLAIMED;
    piece->children[0] = found->parts[0].child;
    piece->children[1] = found->parts[1].child;
    piece->triangle = found->parts[0].triangle;
    piece->material = (uint8_t)found->parts[0].material;
    return index;
}

uint32_t cn_update_pieces(world *w, const uint64_t *keys) {
    uint32_t owner = change_at(w, keys[0])->contact;
    uint32_t old_piece = contact_at(w, owner)->next_piece;
    bool was_touching = old_piece != NONE;

    uint32_t count = 0;
    for (; change_at(w, keys[count])->kind == PIECE_FOUND; count++) {
        touch_change *found = change_at(w, keys[count]);
        found->manifold.pair.contact = claim_piece(w, found);
        if (is_touching(contact_at(w, found->manifold.pair.contact))) {
            cn_replace_manifold(w, &found->manifold);
        } else {
            cn_add_manifold(w, &found->manifold);
        }
    }
    while (old_piece != NONE) {
        uint32_t next = contact_at(w, old_piece)->next_piece;
        if (!(contact_at(w, old_piece)->flags & CONTACT_CLAIMED)) {
            cn_destroy_piece(w, old_piece);
        }
        old_piece = next;
    }

    // The list takes the order of finding, which the next search for matches will follow.
    uint32_t first = NONE;
    for (uint32_t i = count; i-- > 0;) {
        uint32_t index = change_at(w, keys[i])->manifold.pair.contact;
        edit_contact(w, index)->flags = 0;
        edit_contact(w, index)->next_piece = first;
        first = index;
    }
    edit_contact(w, owner)->next_piece = first;

    if (count > 0 && !was_touching) {
        cn_report_begin(w, owner);
    } else if (count == 0 && was_touching) {
        cn_report_end(w, owner);
    }
    cn_update_watch(w, &change_at(w, keys[count])->manifold.pair);
    return count + 1;
}
