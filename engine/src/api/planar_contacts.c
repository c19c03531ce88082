// The public functions of 2d.h for events and contacts.
#include "api/planar_access.h"
#include "dynamics/touch.h"

int cairn_world_get_contact_events_2d(cairn_world_id world_id, cairn_touch_kind kind, cairn_contact_event_2d *events,
                                      int capacity) {
    static cairn_event_array (*const lists[])(cairn_world_id) = {cairn_world_get_contact_begin_events,
                                                                 cairn_world_get_contact_persist_events,
                                                                 cairn_world_get_contact_hit_events};
    planar_call call = IN_WORLD(world_id);
    if (call.w && (uint32_t)kind >= COUNT_OF(lists)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "kind must be a cairn_touch_kind, got %d", (int)kind);
        call.w = NULL;
    }
    cairn_event_array list =
        call.w && cn_check_output(events, capacity) ? lists[kind](world_id) : (cairn_event_array){0};
    for (int i = 0; i < list.count && i < capacity; i++) {
        const cairn_contact_event *event = (const cairn_contact_event *)list.data + i;
        events[i] = (cairn_contact_event_2d){event->shape_id_a,
                                             event->shape_id_b,
                                             event->body_id_a,
                                             event->body_id_b,
                                             cn_give_position(&call, event->point),
                                             flatten(event->normal),
                                             cn_to_units(&call, event->normal_impulse, 1),
                                             cn_to_units(&call, event->approach_speed, 1),
                                             event->user_material_id_a,
                                             event->user_material_id_b};
    }
    cn_end_planar(&call);
    return list.count;
}

int cairn_world_get_body_events_2d(cairn_world_id world_id, cairn_body_event_2d *events, int capacity) {
    planar_call call = IN_WORLD(world_id);
    int count = call.w && cn_check_output(events, capacity) ? (int)call.w->body_events.count : 0;
    for (int i = 0; i < count && i < capacity; i++) {
        const cairn_body_event *event = &call.w->body_events.data[i];
        events[i] = (cairn_body_event_2d){cn_give_transform(&call, &event->transform), event->body_id, event->user_data,
                                          event->fell_asleep};
    }
    cn_end_planar(&call);
    return count;
}

static cairn_contact_data_2d give_contact(const planar_call *call, const contact *c) {
    cairn_contact_data whole = cn_contact_data(call->w, c);
    cairn_contact_data_2d data = {.shape_id_a = whole.shape_id_a,
                                  .shape_id_b = whole.shape_id_b,
                                  .body_id_a = whole.body_id_a,
                                  .body_id_b = whole.body_id_b,
                                  .normal = flatten(whole.normal),
                                  .friction = whole.friction,
                                  .restitution = whole.restitution,
                                  .user_material_id_a = whole.user_material_id_a,
                                  .user_material_id_b = whole.user_material_id_b,
                                  .link_index = whole.triangle_index,
                                  .point_count = whole.point_count < 2 ? whole.point_count : 2};
    for (int i = 0; i < data.point_count; i++) {
        const cairn_contact_point *point = &whole.points[i];
        data.points[i] = (cairn_contact_point_2d){.point = cn_give_position(call, point->point),
                                                  .separation = cn_to_units(call, point->separation, 1),
                                                  .normal_impulse = cn_to_units(call, point->normal_impulse, 1),
                                                  .anchor_a = cn_give_vector(call, point->anchor_a),
                                                  .anchor_b = cn_give_vector(call, point->anchor_b)};
    }
    return data;
}

/// With a shape of NONE, it gives all of the body's.
static int list_contacts(planar_call call, uint32_t body_index, uint32_t shape_index, cairn_contact_data_2d *contacts,
                         int capacity) {
    int count = 0;
    if (call.w && cn_check_output(contacts, capacity)) {
        FOR_EACH_EDGE (edge, call.w, body_at(call.w, body_index)) {
            const contact *c = contact_at(call.w, edge / 2);
            bool is_wanted = is_touching(c) && (shape_index == NONE || c->shapes[edge % 2] == shape_index);
            if (is_wanted && count < capacity) {
                contacts[count] = give_contact(&call, c);
            }
            count += is_wanted;
        }
    }
    cn_end_planar(&call);
    return count;
}

int cairn_body_get_contact_data_2d(cairn_body_id body_id, cairn_contact_data_2d *contacts, int capacity) {
    return list_contacts(IN_BODY(body_id), body_id.index, NONE, contacts, capacity);
}

int cairn_shape_get_contact_data_2d(cairn_shape_id shape_id, cairn_contact_data_2d *contacts, int capacity) {
    planar_call call = IN_SHAPE(shape_id);
    uint32_t body_index = call.w ? shape_at(call.w, shape_id.index)->body : NONE;
    return list_contacts(call, body_index, shape_id.index, contacts, capacity);
}
