#include "world/events.h"

#include "base/sort.h"
#include "dynamics/contact.h"
#include "dynamics/touch.h"

void cn_clear_events(world *w) {
    w->begin_events.count = w->end_events.count = w->hit_events.count = w->body_events.count = 0;
    w->persist_events.count = w->sensor_begin_events.count = w->sensor_end_events.count = 0;
    w->joint_events.count = w->scratch.begun_contacts.count = 0;
    w->fracture_events.count = w->debris_events.count = w->runaway_events.count = 0;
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

static bool wants_persists(const world *w) {
    return any_shape_has(w, PERSIST_EVENTS_BIT) || (w->forced_events & CAIRN_EVENTS_PERSIST);
}

bool cn_reserve_contact_events(world *w) {
    uint32_t lane_count = w->state.manifold_blocks.capacity * BLOCK_LANES;
    return array_reserve(w->hit_events, wants_hits(w) ? lane_count : 0) &&
           array_reserve(w->persist_events, wants_persists(w) ? lane_count : 0) && reserve_sort_keys(w, lane_count);
}

static bool is_wanted(const world *w, const contact *c, uint32_t shape_flag, uint32_t kind) {
    return ((shape_at(w, c->shapes[0])->flags | shape_at(w, c->shapes[1])->flags) & shape_flag) ||
           (w->forced_events & kind);
}

void cn_collect_begin_events(world *w) {
    for (uint32_t i = 0; i < w->scratch.begun_contacts.count; i++) {
        const contact *c = contact_at(w, w->scratch.begun_contacts.data[i]);
        if ((c->flags & CONTACT_REPORTED) || (w->forced_events & CAIRN_EVENTS_CONTACT)) {
            array_push(w->begin_events, cn_describe_touch(w, c));
        }
    }
}

void cn_collect_persist_events(world *w) {
    uint64_t *pairs = w->scratch.keys.data;
    uint32_t count = 0;
    for (uint32_t index = 0; index < w->state.block_labels.count && wants_persists(w); index++) {
        for (uint32_t lane = 0; lane < w->state.block_labels.data[index].lane_count; lane++) {
            uint32_t pair = pair_of(w, w->state.manifold_blocks.data[index].contact[lane]);
            if (is_wanted(w, contact_at(w, pair), SHAPE_PERSIST_EVENTS, CAIRN_EVENTS_PERSIST)) {
                pairs[count++] = pair;
            }
        }
    }
    cn_sort_keys(pairs, w->scratch.spare_keys.data, count);

    const uint32_t *begun = w->scratch.begun_contacts.data;
    uint32_t begun_count = w->scratch.begun_contacts.count;
    for (uint32_t i = 0, passed = 0; i < count; i++) {
        while (passed < begun_count && begun[passed] < pairs[i]) {
            passed++;
        }
        bool has_just_begun = passed < begun_count && begun[passed] == pairs[i];
        if (!has_just_begun && (i == 0 || pairs[i] != pairs[i - 1])) {
            array_push(w->persist_events, cn_describe_touch(w, contact_at(w, (uint32_t)pairs[i])));
        }
    }
}

/// Makes `hit` this manifold's, if any of its points closed faster. One that carried no impulse was only passing by.
static void keep_faster_hit(const world *w, uint32_t place, cairn_contact_hit_event *hit) {
    const contact_work *work = &w->scratch.contact_works.data[place / BLOCK_LANES];
    uint32_t lane = place % BLOCK_LANES;
    const contact *c = contact_at(w, w->state.manifold_blocks.data[work->block].contact[lane]);
    manifold_record record = cn_read_manifold(w, c);
    for (uint32_t i = 0; i < (uint32_t)record.point_count; i++) {
        if (record.total_impulses[i] > 0.0f && work->approach_speeds[i][lane] > hit->approach_speed) {
            *hit = cn_describe_manifold(w, c);
            hit->point = position_add(hit->point, cn_point_offset(&record, i));
            hit->approach_speed = work->approach_speeds[i][lane];
        }
    }
}

void cn_collect_hit_events(world *w) {
    uint64_t *keys = w->scratch.keys.data; // the pair, then the place among the works
    uint32_t count = 0;
    for (uint32_t index = 0; index < w->state.manifold_blocks.count; index++) {
        const contact_work *work = &w->scratch.contact_works.data[index];
        for (uint32_t lanes = work->hit_lanes; lanes != 0; lanes &= lanes - 1) {
            uint32_t pair = pair_of(w, w->state.manifold_blocks.data[work->block].contact[lowest_bit(lanes)]);
            if (is_wanted(w, contact_at(w, pair), SHAPE_HIT_EVENTS, CAIRN_EVENTS_HIT)) {
                keys[count++] = (uint64_t)pair << 32 | (index * BLOCK_LANES + lowest_bit(lanes));
            }
        }
    }
    cn_sort_keys(keys, w->scratch.spare_keys.data, count);

    float threshold = w->state.core.hit_event_threshold;
    for (uint32_t i = 0; i < count;) {
        uint32_t pair = (uint32_t)(keys[i] >> 32);
        cairn_contact_hit_event hit = {.approach_speed = threshold};
        for (; i < count && keys[i] >> 32 == pair; i++) {
            keep_faster_hit(w, (uint32_t)keys[i], &hit);
        }
        if (hit.approach_speed > threshold) {
            hit.normal_impulse = cn_describe_touch(w, contact_at(w, pair)).normal_impulse;
            array_push(w->hit_events, hit);
        }
    }
}
