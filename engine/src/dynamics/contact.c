#include "dynamics/contact.h"

#include "dynamics/coloring.h"
#include "dynamics/island.h"
#include "dynamics/sleep.h"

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
           array_reserve(w->begin_events, extra);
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

void cn_create_contact(world *w, uint32_t shape_a, uint32_t shape_b) {
    if (body_at(w, shape_at(w, shape_b)->body)->type != CAIRN_BODY_DYNAMIC) {
        uint32_t immovable = shape_b;
        shape_b = shape_a;
        shape_a = immovable;
    }
    uint32_t index = pool_take(w->state.contacts);
    *edit_contact(w, index) = (contact){.link = LINK_IN_USE,
                                        .shapes = {shape_a, shape_b},
                                        .bodies = {shape_at(w, shape_a)->body, shape_at(w, shape_b)->body}};
    link_edge(w, 2 * index);
    link_edge(w, 2 * index + 1);
    cn_key_set_add(&w->state.pair_keys, 0, pair_key(shape_a, shape_b));
    watch_afresh(w, index);
}

static cairn_contact_end_event participants(const world *w, const contact *c) {
    return (cairn_contact_end_event){shape_handle(w, c->shapes[0]), shape_handle(w, c->shapes[1]),
                                     body_handle(w, c->bodies[0]), body_handle(w, c->bodies[1])};
}

static void note_touch_ended(world *w, const contact *c) {
    array_push(w->state.pending_ends, (pending_end){participants(w, c), c->flags & CONTACT_REPORTED});
    cn_unlink_bodies(w, c->bodies[0], c->bodies[1]);
    w->state.core.touching_count--;
}

void cn_destroy_contact(world *w, uint32_t index) {
    const contact *c = contact_at(w, index);
    if (is_touching(c)) {
        cn_rouse_body(w, c->bodies[0]);
        cn_rouse_body(w, c->bodies[1]);
        note_touch_ended(w, c);
    }
    leave_home(w, index);
    unlink_edge(w, 2 * index);
    unlink_edge(w, 2 * index + 1);
    cn_key_set_remove(&w->state.pair_keys, 0, pair_key(c->shapes[0], c->shapes[1]));
    pool_give(w->state.contacts, index);
}

static float mix(mixer custom, float a, const shape *shape_a, float b, const shape *shape_b, float by_default) {
    if (!custom.callback) {
        return by_default;
    }
    float answer = custom.callback(a, shape_a->user_material_id, b, shape_b->user_material_id, custom.context);
    return answer >= 0.0f && answer <= FLT_MAX ? min_f(answer, CAIRN_MAX_RATE) : by_default;
}

static void mix_materials(const world *w, const contact *c, float *friction, float *restitution) {
    const shape *a = shape_at(w, c->shapes[0]);
    const shape *b = shape_at(w, c->shapes[1]);
    *friction = mix(w->friction_mixer, a->friction, a, b->friction, b, sqrtf(a->friction * b->friction));
    *restitution =
        mix(w->restitution_mixer, a->restitution, a, b->restitution, b, max_f(a->restitution, b->restitution));
}

static void report_begin(world *w, const manifold_record *record) {
    contact *c = edit_contact(w, record->pair.contact);
    bool is_reported = (shape_at(w, c->shapes[0])->flags | shape_at(w, c->shapes[1])->flags) & SHAPE_CONTACT_EVENTS;
    c->flags = (uint16_t)with_flag(c->flags, CONTACT_REPORTED, is_reported);
    w->event_digest = hash_word(w->event_digest, pair_key(c->shapes[0], c->shapes[1]));

    if (is_reported || (w->forced_events & CAIRN_EVENTS_CONTACT)) {
        cairn_contact_end_event who = participants(w, c);
        cairn_position point = position_add(body_center(w, body_at(w, c->bodies[1])), vec3_from(record->anchors[1]));
        array_push(w->begin_events, (cairn_contact_begin_event){who.shape_id_a, who.shape_id_b, who.body_id_a,
                                                                who.body_id_b, point, vec3_from(record->normal)});
    }
}

static float least_separation(const manifold_record *record) {
    const float *separations = record->separations;
    return min_f(min_f(separations[0], separations[1]), min_f(separations[2], separations[3]));
}

void cn_begin_touch(world *w, manifold_record *record) {
    const contact *c = contact_at(w, record->pair.contact);
    uint32_t type_a = body_at(w, c->bodies[0])->type;
    record->flags = type_a == CAIRN_BODY_STATIC      ? MANIFOLD_STATIC_A
                    : type_a == CAIRN_BODY_KINEMATIC ? MANIFOLD_KINEMATIC_A
                                                     : 0;
    mix_materials(w, c, &record->friction, &record->restitution);

    // Bodies that were placed asleep stay so as their contacts are found, unless something was put into them.
    bool is_active = has_awake_body(w, c) || least_separation(record) < -SPECULATIVE_DISTANCE;
    if (is_active) {
        cn_wake_body(w, c->bodies[0]);
        cn_wake_body(w, c->bodies[1]);
    }
    cn_link_bodies(w, c->bodies[0], c->bodies[1]);
    w->state.core.touching_count++;

    leave_home(w, record->pair.contact);
    if (is_active) {
        cn_add_to_solver(w, record);
    } else {
        rest(w, record);
    }
    report_begin(w, record);
}

void cn_end_touch(world *w, const pair_watch *pair) {
    note_touch_ended(w, contact_at(w, pair->contact));
    leave_home(w, pair->contact);
    watch(w, *pair);
}

void cn_remix_contact(world *w, manifold_record *record) {
    const contact *c = contact_at(w, record->pair.contact);
    mix_materials(w, c, &record->friction, &record->restitution);
    record->flags &= ~(uint32_t)MANIFOLD_REMIX;
    write_lane(block_of(w, c), lane_in_block(c), record);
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
        leave_home(w, index);
        cn_add_to_solver(w, &record);
    } else if (has_awake_body(w, c)) {
        watch_afresh(w, index);
    }
}

void cn_rest_contact(world *w, uint32_t index) {
    manifold_record record = cn_read_manifold(w, contact_at(w, index));
    leave_home(w, index);
    rest(w, &record);
}

void cn_expire_contacts(world *w, uint32_t body_index) {
    FOR_EACH_EDGE (edge, w, body_at(w, body_index)) {
        const contact *c = contact_at(w, edge / 2);
        if (c->home == HOME_NOWHERE) {
            watch_afresh(w, edge / 2);
        } else if (c->home == HOME_WATCHED) {
            w->state.watched_pairs.data[c->place].budget = EXPIRED_BUDGET;
        } else if (c->home == HOME_SOLVER) {
            block_of(w, c)->budget[lane_in_block(c)] = EXPIRED_BUDGET;
        } else {
            table_edit(w->state.resting_manifolds, c->place)->manifold.pair.budget = EXPIRED_BUDGET;
        }
    }
}

manifold_record cn_read_manifold(const world *w, const contact *c) {
    if (c->home == HOME_RESTING) {
        return w->state.resting_manifolds.data[c->place].manifold;
    }
    manifold_record record;
    read_lane(block_of(w, c), lane_in_block(c), &record);
    return record;
}

vec3 cn_point_offset(const manifold_record *record, uint32_t point) {
    vec3 tangent = vec3_from(record->tangent);
    vec3 bitangent = vec3_cross(vec3_from(record->normal), tangent);
    return vec3_add_scaled(vec3_scale(bitangent, record->arms[point][0]), tangent, -record->arms[point][1]);
}

cairn_contact_data cn_contact_data(const world *w, const contact *c) {
    manifold_record record = cn_read_manifold(w, c);
    cairn_contact_data data = {.shape_id_a = shape_handle(w, c->shapes[0]),
                               .shape_id_b = shape_handle(w, c->shapes[1]),
                               .normal = vec3_from(record.normal),
                               .point_count = (int)record.point_count};

    // The anchors met when the pair was collided. Since then the centres have drifted, so meet halfway.
    vec3 anchor = vec3_add_scaled(vec3_from(record.anchors[1]), vec3_from(record.drift), -0.5f);
    cairn_position center = position_add(body_center(w, body_at(w, c->bodies[1])), anchor);
    for (uint32_t i = 0; i < (uint32_t)data.point_count; i++) {
        data.points[i] = (cairn_contact_point){position_add(center, cn_point_offset(&record, i)), record.separations[i],
                                               record.total_impulses[i]};
    }
    return data;
}
