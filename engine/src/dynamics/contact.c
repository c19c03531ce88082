#include "dynamics/contact.h"

#include "dynamics/awake.h"
#include "dynamics/coloring.h"
#include "dynamics/island.h"
#include "dynamics/mixing.h"
#include "dynamics/sleep.h"
#include "dynamics/touch.h"

bool cn_reserve_contacts(world *w, uint32_t extra) {
    world_state *state = &w->state;
    return pool_reserve_more(state->contacts, extra) && cn_key_set_reserve_more(&state->pair_keys, 0, extra) &&
           array_reserve(state->watched_pairs, pool_live_count(state->contacts) + extra);
}

bool cn_reserve_touches(world *w, uint32_t extra) {
    world_state *state = &w->state;
    uint32_t total = state->core.touching_count + extra;
    return cn_reserve_manifold_blocks(w, total) && table_reserve(state->resting_manifolds, total) &&
           array_reserve(state->pending_ends, state->pending_ends.count + total) &&
           array_reserve(w->begin_events, extra) && array_reserve(w->scratch.begun_contacts, extra);
}

static void link_edge(world *w, uint32_t edge) {
    contact *c = edit_contact(w, edge / 2);
    body *b = edit_body(w, c->bodies[edge % 2]);
    c->previous_edges[edge % 2] = NONE;
    c->next_edges[edge % 2] = b->first_edge;
    if (b->first_edge != NONE) {
        edit_contact(w, b->first_edge / 2)->previous_edges[b->first_edge % 2] = edge;
    }
    b->first_edge = edge;
}

static void unlink_edge(world *w, uint32_t edge) {
    const contact *c = contact_at(w, edge / 2);
    uint32_t previous = c->previous_edges[edge % 2];
    uint32_t next = c->next_edges[edge % 2];
    if (previous != NONE) {
        edit_contact(w, previous / 2)->next_edges[previous % 2] = next;
    } else {
        edit_body(w, c->bodies[edge % 2])->first_edge = next;
    }
    if (next != NONE) {
        edit_contact(w, next / 2)->previous_edges[next % 2] = previous;
    }
}

static uint32_t slot_of(const world *w, const contact *c, int side) {
    return body_at(w, c->bodies[side])->slot;
}

static bool has_awake_body(const world *w, const contact *c) {
    return slot_of(w, c, 0) != STILL_SLOT || slot_of(w, c, 1) != STILL_SLOT;
}

static void watch(world *w, pair_watch pair) {
    contact *c = edit_contact(w, pair.contact);
    c->home = HOME_WATCHED;
    c->place = w->state.watched_pairs.count;
    pair.slots[0] = slot_of(w, c, 0);
    pair.slots[1] = slot_of(w, c, 1);
    array_push(w->state.watched_pairs, pair);
}

static void watch_afresh(world *w, uint32_t index) {
    const contact *c = contact_at(w, index);
    watch(w, (pair_watch){.contact = index, .shapes = {c->shapes[0], c->shapes[1]}, .budget = EXPIRED_BUDGET});
}

static void rest(world *w, const manifold_record *record) {
    contact *c = edit_contact(w, record->pair.contact);
    c->home = HOME_RESTING;
    c->place = pool_take(w->state.resting_manifolds);
    table_edit(w->state.resting_manifolds, c->place)->manifold = *record;
}

static void leave_home(world *w, uint32_t index) {
    world_state *state = &w->state;
    contact *c = edit_contact(w, index);
    if (c->home == HOME_WATCHED) {
        pair_watch last = state->watched_pairs.data[--state->watched_pairs.count];
        state->watched_pairs.data[c->place] = last;
        edit_contact(w, last.contact)->place = c->place;
    } else if (c->home == HOME_SOLVER) {
        cn_remove_from_solver(w, index);
    } else if (c->home == HOME_RESTING) {
        pool_give(state->resting_manifolds, c->place);
    }
    c->home = HOME_NOWHERE;
    c->place = NONE;
}

static uint32_t take_contact(world *w, uint32_t shape_a, uint32_t shape_b, uint32_t owner) {
    uint32_t index = pool_take(w->state.contacts);
    *edit_contact(w, index) = (contact){.link = LINK_IN_USE,
                                        .shapes = {shape_a, shape_b},
                                        .bodies = {shape_at(w, shape_a)->body, shape_at(w, shape_b)->body},
                                        .owner = owner,
                                        .next_piece = NONE,
                                        .children = {-1, -1},
                                        .triangle = -1};
    link_edge(w, 2 * index);
    link_edge(w, 2 * index + 1);
    return index;
}

uint32_t cn_create_contact(world *w, uint32_t shape_a, uint32_t shape_b) {
    bool b_is_dynamic = body_at(w, shape_at(w, shape_b)->body)->type == CAIRN_BODY_DYNAMIC;
    cn_key_set_add(&w->state.pair_keys, 0, pair_key(shape_a, shape_b));
    uint32_t index = b_is_dynamic ? take_contact(w, shape_a, shape_b, NONE) : take_contact(w, shape_b, shape_a, NONE);
    watch_afresh(w, index);
    return index;
}

uint32_t cn_create_piece(world *w, uint32_t owner) {
    const contact *pair = contact_at(w, owner);
    return take_contact(w, pair->shapes[0], pair->shapes[1], owner);
}

/// Leaves its home, and stops linking its bodies if it did.
static void part_bodies(world *w, uint32_t index) {
    const contact *c = contact_at(w, index);
    if (is_touching(c)) {
        cn_unlink_bodies(w, c->bodies[0], c->bodies[1]);
        w->state.core.touching_count--;
    }
    leave_home(w, index);
}

static void free_contact(world *w, uint32_t index) {
    part_bodies(w, index);
    unlink_edge(w, 2 * index);
    unlink_edge(w, 2 * index + 1);
    pool_give(w->state.contacts, index);
}

void cn_destroy_piece(world *w, uint32_t index) {
    free_contact(w, index);
}

void cn_destroy_contact(world *w, uint32_t index) {
    index = pair_of(w, index);
    const contact *c = contact_at(w, index);
    if (is_touching(c) || c->next_piece != NONE) {
        cn_rouse_body(w, c->bodies[0]);
        cn_rouse_body(w, c->bodies[1]);
        cn_report_end(w, index);
    }
    FOR_EACH_PIECE (piece, w, c) {
        free_contact(w, piece);
    }
    cn_key_set_remove(&w->state.pair_keys, 0, pair_key(c->shapes[0], c->shapes[1]));
    free_contact(w, index);
}

void cn_report_begin(world *w, uint32_t index) {
    contact *c = edit_contact(w, index);
    bool is_reported = (shape_at(w, c->shapes[0])->flags | shape_at(w, c->shapes[1])->flags) & SHAPE_CONTACT_EVENTS;
    c->flags = (uint16_t)with_flag(c->flags, CONTACT_REPORTED, is_reported);
    w->event_digest = hash_word(w->event_digest, pair_key(c->shapes[0], c->shapes[1]));
    array_push(w->scratch.begun_contacts, index);
}

void cn_report_end(world *w, uint32_t index) {
    const contact *c = contact_at(w, index);
    array_push(w->state.pending_ends, (pending_end){cn_participants(w, c), c->flags & CONTACT_REPORTED});
}

static void house_manifold(world *w, const manifold_record *record) {
    leave_home(w, record->pair.contact);
    if (has_awake_body(w, contact_at(w, record->pair.contact))) {
        cn_add_to_solver(w, record);
    } else {
        rest(w, record);
    }
}

void cn_add_manifold(world *w, manifold_record *record) {
    const contact *c = contact_at(w, record->pair.contact);
    cn_mix_materials(w, c, record);

    // Bodies that were placed asleep stay so as their contacts are found, unless something was put into them.
    if (has_awake_body(w, c) || least_separation(record) < -SPECULATIVE_DISTANCE) {
        cn_wake_body(w, c->bodies[0]);
        cn_wake_body(w, c->bodies[1]);
    }
    cn_link_bodies(w, c->bodies[0], c->bodies[1]);
    w->state.core.touching_count++;
    house_manifold(w, record);
}

void cn_restore_manifold(world *w, const manifold_record *record, uint32_t bucket) {
    const contact *c = contact_at(w, record->pair.contact);
    cn_link_bodies(w, c->bodies[0], c->bodies[1]);
    w->state.core.touching_count++;
    if (bucket == NONE) {
        house_manifold(w, record);
    } else {
        leave_home(w, record->pair.contact);
        cn_add_to_bucket(w, record, bucket);
    }
}

void cn_replace_manifold(world *w, manifold_record *record) {
    const contact *c = contact_at(w, record->pair.contact);
    if (record->flags & MANIFOLD_REMIX) {
        cn_mix_materials(w, c, record);
    }
    if (c->home == HOME_SOLVER && cn_fits_lane(w, c, (uint32_t)record->point_count)) {
        write_lane(block_of(w, c), lane_in_block(c), record);
        cn_rehome_contact(w, record->pair.contact);
    } else {
        house_manifold(w, record);
    }
}

void cn_remove_manifold(world *w, const pair_watch *pair) {
    part_bodies(w, pair->contact);
    watch(w, *pair);
}

void cn_update_watch(world *w, const pair_watch *pair) {
    w->state.watched_pairs.data[contact_at(w, pair->contact)->place] = *pair;
    cn_rehome_contact(w, pair->contact);
}

void cn_rehome_contact(world *w, uint32_t index) {
    const contact *c = contact_at(w, index);
    if (c->home == HOME_SOLVER) {
        block_of(w, c)->slots[0][lane_in_block(c)] = slot_of(w, c, 0);
        block_of(w, c)->slots[1][lane_in_block(c)] = slot_of(w, c, 1);
    } else if (c->home == HOME_WATCHED) {
        pair_watch *pair = &w->state.watched_pairs.data[c->place];
        pair->slots[0] = slot_of(w, c, 0);
        pair->slots[1] = slot_of(w, c, 1);
        if (!has_awake_body(w, c) && pair->budget >= 0.0f) {
            leave_home(w, index);
        }
    } else if (has_awake_body(w, c) && c->home == HOME_RESTING) {
        manifold_record record = cn_read_manifold(w, c);
        house_manifold(w, &record);
    } else if (has_awake_body(w, c)) {
        watch_afresh(w, index);
    }
}

void cn_rest_contact(world *w, uint32_t index) {
    manifold_record record = cn_read_manifold(w, contact_at(w, index));
    house_manifold(w, &record);
}

void cn_expire_contact(world *w, uint32_t index) {
    index = pair_of(w, index);
    const contact *c = contact_at(w, index);
    if (c->home == HOME_NOWHERE) {
        watch_afresh(w, index);
    } else if (c->home == HOME_WATCHED) {
        w->state.watched_pairs.data[c->place].budget = EXPIRED_BUDGET;
    } else if (c->home == HOME_SOLVER) {
        block_of(w, c)->budget[lane_in_block(c)] = EXPIRED_BUDGET;
    } else {
        table_edit(w->state.resting_manifolds, c->place)->manifold.pair.budget = EXPIRED_BUDGET;
    }
}

void cn_expire_contacts(world *w, uint32_t body_index) {
    FOR_EACH_EDGE (edge, w, body_at(w, body_index)) {
        cn_expire_contact(w, edge / 2);
    }
}

void cn_clear_impulses(manifold_record *record) {
    memset(record->impulses, 0, sizeof record->impulses);
    memset(record->friction_impulse, 0, sizeof record->friction_impulse);
    memset(record->rolling_impulse, 0, sizeof record->rolling_impulse);
    record->twist_impulse = 0.0f;
}

void cn_switch_off(world *w, const contact *c, uint32_t flag) {
    manifold_record record = cn_read_manifold(w, c);
    record.flags |= flag;
    cn_clear_impulses(&record);
    write_lane(block_of(w, c), lane_in_block(c), &record);
}

manifold_record cn_read_manifold(const world *w, const contact *c) {
    if (c->home == HOME_RESTING) {
        return w->state.resting_manifolds.data[c->place].manifold;
    }
    manifold_record record;
    read_lane(block_of(w, c), lane_in_block(c), &record);
    return record;
}

vec3 cn_manifold_normal(const world *w, const contact *c) {
    if (c->home == HOME_RESTING) {
        return vec3_from(w->state.resting_manifolds.data[c->place].manifold.normal);
    }
    return read_vec3_lane(block_of(w, c)->normal, lane_in_block(c));
}
