// The continuation's contacts: the index of each, their order on each body, and the pairs that are near but apart.
// Without it, only the touches are given contacts, and the next step finds the other pairs again.
#include "persist/save_contacts.h"

#include "dynamics/contact.h"
#include "dynamics/pairs.h"
#include "persist/link_order.h"

cairn_status cn_check_loaded_pair(const world *w, const uint32_t shapes[2]) {
    for (int side = 0; side < 2; side++) {
        if (!pool_is_live(w->state.shapes, shapes[side]) ||
            !(body_at(w, shape_at(w, shapes[side])->body)->flags & BODY_ENABLED)) {
            return REFUSE_RECORD("both shapes must be among the save's, on bodies that are enabled");
        }
    }
    const shape *b = shape_at(w, shapes[1]);
    if (body_at(w, b->body)->type != CAIRN_BODY_DYNAMIC || !cn_may_collide(w, shape_at(w, shapes[0]), b)) {
        return REFUSE_RECORD("the shapes must be able to collide, the second being on a dynamic body");
    }
    return CAIRN_OK;
}

/// Makes the contact of a checked pair, with what `history` says of its last collision.
static cairn_status make_pair(loader *l, const uint32_t shapes[2], pair_watch history, pair_watch *made) {
    if (key_set_find(&l->w->state.pair_keys, 0, pair_key(shapes[0], shapes[1])) != 0) {
        return REFUSE_RECORD("the save lists a pair of shapes twice");
    }
    *made = history;
    made->contact = cn_create_contact(l->w, shapes[0], shapes[1]);
    memcpy(made->shapes, shapes, sizeof made->shapes);
    cn_update_watch(l->w, made);
    return CAIRN_OK;
}

static cairn_status make_touch(loader *l, loaded_touch *touch, pair_watch history) {
    pair_watch made = {0};
    cairn_status status = make_pair(l, touch->shapes, history, &made);
    if (status == CAIRN_OK) {
        touch->contact = made.contact;
        edit_contact(l->w, made.contact)->flags = touch->is_reported ? CONTACT_REPORTED : 0;
        if (!has_pieces(l->w, touch->shapes)) {
            l->places.data[touch->last_place].manifold.pair = made;
        }
    }
    return status;
}

/// Makes a piece of a touch that has its contact. It is in no list of pieces yet.
static uint32_t make_piece(loader *l, loaded_place *place, pair_watch history) {
    const loaded_touch *touch = &l->touches.data[place->touch];
    pair_watch *pair = &place->manifold.pair;
    *pair = history;
    pair->contact = cn_create_piece(l->w, touch->contact);
    memcpy(pair->shapes, touch->shapes, sizeof pair->shapes);
    pair->budget = FLT_MAX; // it lasts as long as its owner's does
    name_triangle(pair, place->parts[0].triangle);

    contact *piece = edit_contact(l->w, pair->contact);
    piece->children[0] = place->parts[0].child;
    piece->children[1] = place->parts[1].child;
    piece->triangle = place->parts[0].triangle;
    piece->material = (uint8_t)place->parts[0].material;
    return pair->contact;
}

/// Puts a piece after `previous`, which is its owner or another of its owner's pieces.
static void list_piece(world *w, uint32_t previous, uint32_t index) {
    edit_contact(w, index)->next_piece = contact_at(w, previous)->next_piece;
    edit_contact(w, previous)->next_piece = index;
}

static cairn_status reserve_contacts(loader *l, uint32_t count) {
    return unless_out_of_memory(cn_reserve_contacts(l->w, count) && cn_reserve_touches(l->w, l->places.count));
}

static cairn_status rebuild_contacts(loader *l) {
    cairn_status status = reserve_contacts(l, l->touches.count + l->places.count);
    for (uint32_t i = 0; i < l->places.count && status == CAIRN_OK; i++) {
        loaded_place *place = &l->places.data[i];
        loaded_touch *touch = &l->touches.data[place->touch];
        bool is_composite_pair = has_pieces(l->w, touch->shapes);
        if (touch->contact == NONE) {
            // A pair with pieces is collided whenever it has expired, which must wait for it to wake.
            bool must_wait = is_composite_pair && !is_awake(body_at(l->w, shape_at(l->w, touch->shapes[1])->body));
            status = make_touch(l, touch, (pair_watch){.budget = must_wait ? 0.0f : EXPIRED_BUDGET});
        }
        if (status == CAIRN_OK && is_composite_pair) {
            list_piece(l->w, touch->contact, make_piece(l, place, (pair_watch){0}));
        }
    }
    return status;
}

static const field contact_fields[] = {
    SAVED(contact, index, BITS, ANY),
    SAVED(contact, touch, BITS, ANY),
    SAVED(contact, place, BITS, ANY),
    SAVED(contact.pair, shapes[0], BITS, ANY),
    SAVED(contact.pair, shapes[1], BITS, ANY),
    SAVED(contact.pair, cache[0], BITS, ANY),
    SAVED(contact.pair, cache[1], BITS, ANY),
    SAVED(contact.pair, cache[2], BITS, ANY),
    SAVED(contact.pair, budget, FLOAT, FINITE),
    SAVED(contact.pair, reach[0], FLOAT, REACH),
    SAVED(contact.pair, reach[1], FLOAT, REACH),
    {0},
};

static_assert(sizeof(pair_watch) == 44, "a new member needs a field above");

static uint32_t next_contact_edge(const world *w, uint32_t body_index, uint32_t edge) {
    return edge == NONE ? body_at(w, body_index)->first_edge : next_edge(w, edge);
}

/// One that has no home gets a budget of zero, with which it has none again once it is loaded.
static pair_watch history_of(const world *w, const contact *c) {
    if (c->home == HOME_NOWHERE) {
        return (pair_watch){.shapes = {c->shapes[0], c->shapes[1]}};
    }
    return c->home == HOME_WATCHED ? w->state.watched_pairs.data[c->place] : cn_read_manifold(w, c).pair;
}

static void write_contacts(saver *s) {
    index_list order = {0};
    cn_order_links(s, (link_lists){next_contact_edge, body_of_edge}, pool_live_count(s->w->state.contacts), &order);
    for (uint32_t i = 0; i < order.count; i++) {
        uint32_t index = order.data[i];
        const contact *c = contact_at(s->w, index);
        saved_contact saved = {index, s->touch_of.data[index], is_piece(c) ? s->place_of.data[index] : NONE,
                               history_of(s->w, c)};
        cn_put_record(s, &(save_record){.contact = saved});
    }
    array_free(order);
}

static cairn_status open_contacts(loader *l) {
    cairn_status status = open_pool(l, l->w->state.contacts, SECTION_CONTACTS, SECTION_FREE_CONTACTS);
    return status == CAIRN_OK ? reserve_contacts(l, record_count(l, SECTION_CONTACTS)) : status;
}

static cairn_status read_piece_contact(loader *l, const saved_contact *saved) {
    loaded_place *place = saved->place < l->places.count ? &l->places.data[saved->place] : NULL;
    if (!place || place->manifold.pair.contact != NONE || l->touches.data[place->touch].contact == NONE) {
        return REFUSE_RECORD("place must be one that has no contact yet, of a touch that has");
    }
    make_piece(l, place, saved->pair);
    return CAIRN_OK;
}

static cairn_status read_contact(loader *l, const save_record *record) {
    const saved_contact *saved = &record->contact;
    cairn_status status = aim_pool(l->w->state.contacts, saved->index);
    if (status != CAIRN_OK) {
        return status;
    }
    if (saved->place != NONE) {
        return read_piece_contact(l, saved);
    }
    if (saved->touch != NONE) {
        return saved->touch < l->touches.count ? make_touch(l, &l->touches.data[saved->touch], saved->pair)
                                               : REFUSE_RECORD("touch must be one of the save's");
    }
    pair_watch made;
    status = cn_check_loaded_pair(l->w, saved->pair.shapes);
    return status == CAIRN_OK ? make_pair(l, saved->pair.shapes, saved->pair, &made) : status;
}

static cairn_status require_contacts(loader *l) {
    for (uint32_t i = 0; i < l->places.count; i++) {
        if (l->places.data[i].manifold.pair.contact == NONE) {
            return REFUSE_RECORD("save.places[%u]: the continuation has no contact for it", i);
        }
    }
    return CAIRN_OK;
}

const save_section cn_contact_section = {
    .tag = "cont",
    .name = "save.contacts",
    .fields = contact_fields,
    .is_continuation = true,
    .write = write_contacts,
    .begin = open_contacts,
    .read = read_contact,
    .end = require_contacts,
    .rebuild = rebuild_contacts,
};

static void write_free_contacts(saver *s) {
    FOR_EACH_FREE (index, s->w->state.contacts) {
        cn_put_record(s, &(save_record){.index = index});
    }
}

static cairn_status read_free_contact(loader *l, const save_record *record) {
    return place_free_index(l, l->w->state.contacts, record->index);
}

const save_section cn_free_contact_section = {
    .tag = "xcon",
    .name = "save.free_contacts",
    .fields = cn_saved_index_fields,
    .is_continuation = true,
    .write = write_free_contacts,
    .read = read_free_contact,
};

/// Each pair's, in the order of its list.
static void write_pieces(saver *s) {
    for (uint32_t owner = 0; owner < s->w->state.contacts.count; owner++) {
        if (pool_is_live(s->w->state.contacts, owner) && !is_piece(contact_at(s->w, owner))) {
            FOR_EACH_PIECE (index, s->w, contact_at(s->w, owner)) {
                cn_put_record(s, &(save_record){.index = index});
            }
        }
    }
}

static cairn_status read_piece(loader *l, const save_record *record) {
    world *w = l->w;
    const contact *piece = pool_is_live(w->state.contacts, record->index) ? contact_at(w, record->index) : NULL;
    if (!piece || !is_piece(piece) || (piece->flags & CONTACT_CLAIMED)) {
        return REFUSE_RECORD("index must be that of a piece that was not listed before");
    }
    bool follows_last = l->ordinal > 0 && contact_at(w, l->last_index)->owner == piece->owner;
    list_piece(w, follows_last ? l->last_index : piece->owner, record->index);
    edit_contact(w, record->index)->flags = CONTACT_CLAIMED;
    l->last_index = record->index;
    return CAIRN_OK;
}

static cairn_status require_pieces(loader *l) {
    for (uint32_t i = 0; i < l->places.count; i++) {
        contact *c = edit_contact(l->w, l->places.data[i].manifold.pair.contact);
        if (is_piece(c) && !(c->flags & CONTACT_CLAIMED)) {
            return REFUSE_RECORD("save.places[%u]: the continuation does not list it among the pieces", i);
        }
        c->flags &= (uint16_t)~CONTACT_CLAIMED;
    }
    return CAIRN_OK;
}

const save_section cn_piece_section = {
    .tag = "piec",
    .name = "save.pieces",
    .fields = cn_saved_index_fields,
    .is_continuation = true,
    .write = write_pieces,
    .read = read_piece,
    .end = require_pieces,
};
