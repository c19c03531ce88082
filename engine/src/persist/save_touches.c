// The sections of touches: which shapes touch, and each place in which they do.
//
// Reading only checks and collects them. They become contacts in save_contacts.c, with or without a continuation.
#include "dynamics/contact.h"
#include "dynamics/touch.h"
#include "persist/link_order.h"
#include "persist/save_contacts.h"
#include "state/registry.h"

static uint32_t next_touching_edge(const world *w, uint32_t body_index, uint32_t edge) {
    edge = edge == NONE ? body_at(w, body_index)->first_edge : next_edge(w, edge);
    while (edge != NONE && !is_touching(contact_at(w, edge / 2))) {
        edge = next_edge(w, edge);
    }
    return edge;
}

static const field touch_fields[] = {
    SAVED(touch, shape_a, WIDE_BITS, ANY),
    SAVED(touch, shape_b, WIDE_BITS, ANY),
    SAVED(touch, is_reported, BOOL, ANY),
    {0},
};

/// Also numbers the touches and the places, for the sections that follow.
static void write_touches(saver *s) {
    const world *w = s->w;
    cn_order_links(s, (link_lists){next_touching_edge, body_of_edge}, w->state.core.touching_count, &s->places);
    if (!cn_fill_index_list(s, &s->touch_of, w->state.contacts.count) ||
        !cn_fill_index_list(s, &s->place_of, w->state.contacts.count)) {
        return;
    }
    for (uint32_t place = 0, touch_count = 0; place < s->places.count; place++) {
        s->place_of.data[s->places.data[place]] = place;
        uint32_t pair = pair_of(w, s->places.data[place]);
        if (s->touch_of.data[pair] == NONE) {
            s->touch_of.data[pair] = touch_count++;
            const contact *c = contact_at(w, pair);
            saved_touch saved = {cairn_shape_key(shape_handle(w, c->shapes[0])),
                                 cairn_shape_key(shape_handle(w, c->shapes[1])), c->flags & CONTACT_REPORTED};
            cn_put_record(s, &(save_record){.touch = saved});
        }
    }
}

static cairn_status read_touch(loader *l, const save_record *record) {
    const world *w = l->w;
    loaded_touch touch = {.shapes = {cn_find_shape(w, record->touch.shape_a), cn_find_shape(w, record->touch.shape_b)},
                          .is_reported = record->touch.is_reported,
                          .last_place = NONE,
                          .contact = NONE};
    cairn_status status = cn_check_loaded_pair(w, touch.shapes);
    if (status != CAIRN_OK) {
        return status;
    }
    const body *a = body_at(w, shape_at(w, touch.shapes[0])->body);
    if (a->type != CAIRN_BODY_STATIC && is_awake(a) != is_awake(body_at(w, shape_at(w, touch.shapes[1])->body))) {
        return REFUSE_RECORD("bodies that touch must both be awake, or both asleep");
    }
    if (!array_reserve(l->touches, l->touches.count + 1)) {
        return cn_refuse_out_of_memory();
    }
    array_push(l->touches, touch);
    return CAIRN_OK;
}

const save_section cn_touch_section = {
    .tag = "TUCH",
    .name = "save.touches",
    .fields = touch_fields,
    .write = write_touches,
    .read = read_touch,
};

#define POINT_FIELDS(i)                                                                                         \
    SAVED(place, points[i].tangent_offset, FLOAT, VAST), SAVED(place, points[i].bitangent_offset, FLOAT, VAST), \
        SAVED(place, points[i].separation, FLOAT, VAST), SAVED(place, points[i].impulse, FLOAT, FINITE),        \
        SAVED(place, points[i].step_impulse, FLOAT, FINITE), SAVED(place, points[i].feature, BITS, ANY)

static const field place_fields[] = {
    SAVED(place, touch, BITS, ANY),
    SAVED(place, child_a, BITS, ANY),
    SAVED(place, child_b, BITS, ANY),
    SAVED(place, triangle, BITS, ANY),
    SAVED(place, material, BITS, ANY),
    SAVED(place, normal, VECTOR, UNIT),
    SAVED(place, tangent, VECTOR, UNIT),
    SAVED(place, anchor_a, VECTOR, VAST),
    SAVED(place, anchor_b, VECTOR, VAST),
    SAVED(place, drift, VECTOR, VAST),
    SAVED(place, friction, FLOAT, MAGNITUDE),
    SAVED(place, restitution, FLOAT, RATE),
    SAVED(place, tangent_impulse, FLOAT, FINITE),
    SAVED(place, bitangent_impulse, FLOAT, FINITE),
    SAVED(place, twist_impulse, FLOAT, FINITE),
    SAVED(place, rolling_impulse, VECTOR, FINITE),
    SAVED(place, point_count, BITS, ANY),
    POINT_FIELDS(0),
    POINT_FIELDS(1),
    POINT_FIELDS(2),
    POINT_FIELDS(3),
    {0},
};

static_assert(MAX_MANIFOLD_POINTS == 4, "a place lists each point");

static saved_place describe_place(const saver *s, uint32_t index) {
    const contact *c = contact_at(s->w, index);
    manifold_record record = cn_read_manifold(s->w, c);
    saved_place saved = {
        .touch = s->touch_of.data[pair_of(s->w, index)],
        .child_a = c->children[0],
        .child_b = c->children[1],
        .triangle = cn_contact_triangle(s->w, c),
        .material = c->material,
        .normal = vec3_from(record.normal),
        .tangent = vec3_from(record.tangent),
        .anchor_a = vec3_from(record.anchors[0]),
        .anchor_b = vec3_from(record.anchors[1]),
        .drift = vec3_from(record.drift),
        .friction = record.friction,
        .restitution = record.restitution,
        .tangent_impulse = record.friction_impulse[0],
        .bitangent_impulse = record.friction_impulse[1],
        .twist_impulse = record.twist_impulse,
        .rolling_impulse = vec3_from(record.rolling_impulse),
        .point_count = (uint32_t)record.point_count,
    };
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        saved.points[i] = (saved_point){.tangent_offset = -record.arms[i][1],
                                        .bitangent_offset = record.arms[i][0],
                                        .separation = record.separations[i],
                                        .impulse = record.impulses[i],
                                        .step_impulse = record.total_impulses[i],
                                        .feature = record.features[i]};
    }
    return saved;
}

static void write_places(saver *s) {
    for (uint32_t place = 0; place < s->places.count; place++) {
        cn_put_record(s, &(save_record){.place = describe_place(s, s->places.data[place])});
    }
}

static manifold_record manifold_of(const saved_place *saved) {
    manifold_record record = {.pair.contact = NONE,
                              .friction_impulse = {saved->tangent_impulse, saved->bitangent_impulse},
                              .twist_impulse = saved->twist_impulse,
                              .friction = saved->friction,
                              .restitution = saved->restitution,
                              .point_count = (float)saved->point_count};
    store_vec3(record.normal, saved->normal);
    store_vec3(record.tangent, saved->tangent);
    store_vec3(record.anchors[0], saved->anchor_a);
    store_vec3(record.anchors[1], saved->anchor_b);
    store_vec3(record.drift, saved->drift);
    store_vec3(record.rolling_impulse, saved->rolling_impulse);
    for (uint32_t i = 0; i < MAX_MANIFOLD_POINTS; i++) {
        const saved_point *point = &saved->points[i];
        record.arms[i][0] = point->bitangent_offset;
        record.arms[i][1] = -point->tangent_offset;
        record.separations[i] = point->separation;
        record.impulses[i] = point->impulse;
        record.total_impulses[i] = point->step_impulse;
        record.features[i] = point->feature;
    }
    return record;
}

static cairn_status read_place(loader *l, const save_record *record) {
    const saved_place *saved = &record->place;
    loaded_touch *touch = saved->touch < l->touches.count ? &l->touches.data[saved->touch] : NULL;
    if (!touch || (touch->last_place != NONE && !has_pieces(l->w, touch->shapes))) {
        return REFUSE_RECORD("touch must be one of the save's, and two convex shapes touch in only one place");
    }
    if (saved->point_count > MAX_MANIFOLD_POINTS) {
        return REFUSE_RECORD("point_count must be at most %d, got %u", MAX_MANIFOLD_POINTS, saved->point_count);
    }
    loaded_place place = {.touch = saved->touch,
                          .parts = {{saved->child_a, saved->triangle, saved->material}, {saved->child_b, -1, 0}},
                          .manifold = manifold_of(saved)};
    for (int side = 0; side < 2; side++) {
        cairn_geometry geometry = shape_geometry(l->w, shape_at(l->w, touch->shapes[side]));
        if (!cn_has_part(&geometry, place.parts[side])) {
            return REFUSE_RECORD("a shape has no such child or triangle");
        }
    }
    if (!array_reserve(l->places, l->places.count + 1)) {
        return cn_refuse_out_of_memory();
    }
    touch->last_place = l->places.count;
    array_push(l->places, place);
    return CAIRN_OK;
}

static cairn_status require_places(loader *l) {
    for (uint32_t i = 0; i < l->touches.count; i++) {
        if (l->touches.data[i].last_place == NONE) {
            return REFUSE_RECORD("save.touches[%u]: it has no place", i);
        }
    }
    return CAIRN_OK;
}

const save_section cn_place_section = {
    .tag = "PLAC",
    .name = "save.places",
    .fields = place_fields,
    .write = write_places,
    .read = read_place,
    .end = require_places,
};
