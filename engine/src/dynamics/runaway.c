#include "dynamics/runaway.h"

#include "base/error.h"

#include <cairn/soft_body.h>

bool cn_reserve_runaway_events(world *w) {
    return array_reserve(w->runaway_events, w->state.poses.capacity + pool_live_count(w->state.soft_bodies));
}

void cn_report_runaway_body(world *w, uint32_t body_index, cairn_runaway_cause cause) {
    cairn_body_id id = body_handle(w, body_index);
    array_push(w->runaway_events,
               (cairn_runaway_event){.body_id = id, .user_data = body_at(w, body_index)->user_data, .cause = cause});
    w->event_digest = hash_word(w->event_digest, cairn_body_key(id));
}

void cn_report_runaway_soft_body(world *w, cairn_soft_body_id id, cairn_runaway_cause cause) {
    uint64_t user_data = w->state.soft_bodies.data[id.index].def.user_data;
    array_push(w->runaway_events, (cairn_runaway_event){.soft_body_id = id, .user_data = user_data, .cause = cause});
    w->event_digest = hash_word(w->event_digest, ~cairn_soft_body_key(id));
}

void cn_log_runaways(const world *w) {
    if (w->runaway_events.count == 0) {
        return;
    }
    const cairn_runaway_event *first = w->runaway_events.data;
    bool is_soft = first->soft_body_id.serial != 0;
    cn_log("cairn_world_step: %sbody %.0f was halted, as %s; the step has %u runaway event%s", is_soft ? "soft " : "",
           (double)(is_soft ? cairn_soft_body_key(first->soft_body_id) : cairn_body_key(first->body_id)),
           first->cause == CAIRN_RUNAWAY_OVERFLOW ? "its motion overflowed" : "it reached the limit of coordinates",
           w->runaway_events.count, w->runaway_events.count == 1 ? "" : "s");
}
