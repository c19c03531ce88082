#include "world/interpolation.h"

#include "dynamics/impact.h"

/// Gives every body a span. False when there is no memory.
static bool reserve_spans(world *w) {
    game_loop *loop = &w->loop;
    if (!array_reserve(loop->spans, w->state.bodies.count)) {
        return false;
    }
    while (loop->spans.count < w->state.bodies.count) {
        array_push(loop->spans, (pose_span){0});
    }
    return true;
}

void cn_open_spans(world *w) {
    game_loop *loop = &w->loop;
    loop->stamp++;
    if (!reserve_spans(w)) {
        return;
    }
    for (uint32_t slot = STILL_SLOT + 1; slot < w->state.core.slot_count; slot++) {
        const awake_pose *pose = &w->state.poses.data[slot];
        loop->spans.data[pose->body] =
            (pose_span){.from = pose->transform, .stamp = loop->stamp, .serial = body_at(w, pose->body)->serial};
    }
}

void cn_close_spans(world *w) {
    game_loop *loop = &w->loop;
    if (!reserve_spans(w)) {
        return;
    }
    for (uint32_t i = 0; i < w->body_events.count; i++) {
        const cairn_body_event *event = &w->body_events.data[i];
        pose_span *span = &loop->spans.data[event->body_id.index];
        if (span->stamp != loop->stamp || span->serial != event->body_id.serial) {
            // This step woke it, or made it by a fracture, so its cold record has the pose that it began with.
            span->from = body_at(w, event->body_id.index)->transform;
            span->stamp = loop->stamp;
            span->serial = event->body_id.serial;
        }
        span->to = event->transform;
    }
}

static bool is_same_pose(const cairn_transform *a, const cairn_transform *b) {
    return a->p.x == b->p.x && a->p.y == b->p.y && a->p.z == b->p.z && a->q.x == b->q.x && a->q.y == b->q.y &&
           a->q.z == b->q.z && a->q.w == b->q.w;
}

cairn_transform cn_interpolated_transform(const world *w, uint32_t body_index) {
    const game_loop *loop = &w->loop;
    const body *b = body_at(w, body_index);
    const cairn_transform *now = body_transform(w, b);
    const pose_span *span = body_index < loop->spans.count ? &loop->spans.data[body_index] : NULL;
    if (!span || span->stamp != loop->stamp || span->serial != b->serial || !is_same_pose(&span->to, now)) {
        return *now;
    }
    sweep path = cn_make_sweep(&span->from, now, b->local_center);
    return cn_sweep_at(&path, loop->last.fraction);
}
