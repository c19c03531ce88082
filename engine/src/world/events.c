#include "world/events.h"

#include "dynamics/contact.h"

void cn_clear_events(world *w) {
    w->begin_events.count = w->end_events.count = w->hit_events.count = w->body_events.count = 0;
    w->event_digest = HASH_START;
}

void cn_deliver_end_events(world *w) {
    for (uint32_t i = 0; i < w->state.pending_ends.count; i++) {
        const pending_end *end = &w->state.pending_ends.data[i];
        w->event_digest =
            hash_word(w->event_digest, ~pair_key(end->event.shape_id_a.index, end->event.shape_id_b.index));
        if (end->reported || (w->forced_events & CAIRN_EVENTS_CONTACT)) {
            array_push(w->end_events, end->event);
        }
    }
    w->state.pending_ends.count = 0;
}

bool cn_reserve_hit_events(world *w) {
    return array_reserve(w->hit_events, wants_hits(w) ? w->state.manifold_blocks.capacity * BLOCK_LANES : 0);
}

static void collect_hit(world *w, const contact_work *work, uint32_t lane) {
    const contact *c = contact_at(w, w->state.manifold_blocks.data[work->block].contact[lane]);
    uint32_t shape_flags = shape_at(w, c->shapes[0])->flags | shape_at(w, c->shapes[1])->flags;
    if (!(shape_flags & SHAPE_HIT_EVENTS) && !(w->forced_events & CAIRN_EVENTS_HIT)) {
        return;
    }

    // A point that carried no impulse was only passing by.
    manifold_record record = cn_read_manifold(w, c);
    uint32_t fastest = NONE;
    float speed = w->state.core.hit_event_threshold;
    for (uint32_t i = 0; i < (uint32_t)record.point_count; i++) {
        if (record.total_impulses[i] > 0.0f && work->approach_speeds[i][lane] > speed) {
            fastest = i;
            speed = work->approach_speeds[i][lane];
        }
    }
    if (fastest != NONE) {
        vec3 offset = vec3_add(vec3_from(record.anchors[1]), cn_point_offset(&record, fastest));
        array_push(w->hit_events,
                   (cairn_contact_hit_event){shape_handle(w, c->shapes[0]), shape_handle(w, c->shapes[1]),
                                             body_handle(w, c->bodies[0]), body_handle(w, c->bodies[1]),
                                             position_add(body_center(w, body_at(w, c->bodies[1])), offset),
                                             vec3_from(record.normal), speed});
    }
}

void cn_collect_hit_events(world *w) {
    for (uint32_t i = 0; i < w->state.manifold_blocks.count; i++) {
        const contact_work *work = &w->scratch.contact_works.data[i];
        for (uint32_t lanes = work->hit_lanes; lanes != 0; lanes &= lanes - 1) {
            collect_hit(w, work, lowest_bit(lanes));
        }
    }
}
