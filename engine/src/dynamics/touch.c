#include "dynamics/touch.h"

#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/mixing.h"

vec3 cn_point_offset(const manifold_record *record, uint32_t point) {
    vec3 tangent = vec3_from(record->tangent);
    vec3 bitangent = vec3_cross(vec3_from(record->normal), tangent);
    return vec3_add_scaled(vec3_scale(bitangent, record->arms[point][0]), tangent, -record->arms[point][1]);
}

cairn_position cn_manifold_center(const world *w, const contact *c, const manifold_record *record) {
    return position_add(body_center(w, body_at(w, c->bodies[1])), vec3_from(record->anchors[1]));
}

int32_t cn_contact_triangle(const world *w, const contact *c) {
    if (!is_piece(c)) {
        return -1;
    }
    return (int32_t)(c->home == HOME_SOLVER ? block_of(w, c)->cache[0][lane_in_block(c)]
                                            : w->state.resting_manifolds.data[c->place].manifold.pair.cache[0]);
}

cairn_contact_data cn_contact_data(const world *w, const contact *c) {
    manifold_record record = cn_read_manifold(w, c);
    cairn_contact_data data = {.shape_id_a = shape_handle(w, c->shapes[0]),
                               .shape_id_b = shape_handle(w, c->shapes[1]),
                               .body_id_a = body_handle(w, c->bodies[0]),
                               .body_id_b = body_handle(w, c->bodies[1]),
                               .normal = vec3_from(record.normal),
                               .friction = record.friction,
                               .restitution = record.restitution,
                               .user_material_id_a = cn_contact_material(w, c, 0).user_material_id,
                               .user_material_id_b = cn_contact_material(w, c, 1).user_material_id,
                               .child_index_a = c->children[0],
                               .child_index_b = c->children[1],
                               .triangle_index = cn_contact_triangle(w, c),
                               .point_count = (int)record.point_count};

    // The anchors met when the pair was collided. Since then the centres have drifted, so meet halfway.
    cairn_position center = position_add(cn_manifold_center(w, c, &record), vec3_scale(vec3_from(record.drift), -0.5f));
    cairn_position center_a = body_center(w, body_at(w, c->bodies[0]));
    cairn_position center_b = body_center(w, body_at(w, c->bodies[1]));
    for (uint32_t i = 0; i < (uint32_t)data.point_count; i++) {
        cairn_position point = position_add(center, cn_point_offset(&record, i));
        data.points[i] = (cairn_contact_point){point, record.separations[i], record.total_impulses[i],
                                               position_sub(point, center_a), position_sub(point, center_b)};
    }
    return data;
}

int cn_list_contacts(const world *w, uint32_t body_index, uint32_t shape_index, cairn_contact_data *contacts,
                     int capacity) {
    int count = 0;
    FOR_EACH_EDGE (edge, w, body_at(w, body_index)) {
        const contact *c = contact_at(w, edge / 2);
        bool is_wanted = is_touching(c) && (shape_index == NONE || c->shapes[edge % 2] == shape_index);
        if (is_wanted && count < capacity) {
            contacts[count] = cn_contact_data(w, c);
        }
        count += is_wanted;
    }
    return count;
}

cairn_contact_end_event cn_participants(const world *w, const contact *c) {
    return (cairn_contact_end_event){shape_handle(w, c->shapes[0]), shape_handle(w, c->shapes[1]),
                                     body_handle(w, c->bodies[0]), body_handle(w, c->bodies[1])};
}

cairn_contact_event cn_describe_manifold(const world *w, const contact *c) {
    manifold_record record = cn_read_manifold(w, c);
    cairn_contact_end_event who = cn_participants(w, c);
    cairn_contact_event event = {.shape_id_a = who.shape_id_a,
                                 .shape_id_b = who.shape_id_b,
                                 .body_id_a = who.body_id_a,
                                 .body_id_b = who.body_id_b,
                                 .point = cn_manifold_center(w, c, &record),
                                 .normal = vec3_from(record.normal),
                                 .user_material_id_a = cn_contact_material(w, c, 0).user_material_id,
                                 .user_material_id_b = cn_contact_material(w, c, 1).user_material_id};
    for (uint32_t i = 0; i < (uint32_t)record.point_count; i++) {
        event.normal_impulse += record.total_impulses[i];
    }
    return event;
}

cairn_contact_event cn_describe_touch(const world *w, const contact *pair) {
    if (is_touching(pair)) {
        return cn_describe_manifold(w, pair);
    }
    cairn_contact_event hardest = {.normal_impulse = -1.0f};
    float total_impulse = 0.0f;
    FOR_EACH_PIECE (index, w, pair) {
        cairn_contact_event event = cn_describe_manifold(w, contact_at(w, index));
        total_impulse += event.normal_impulse;
        hardest = event.normal_impulse > hardest.normal_impulse ? event : hardest;
    }
    hardest.normal_impulse = total_impulse;
    return hardest;
}
