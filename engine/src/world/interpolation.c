#include "world/interpolation.h"

void cn_open_spans(world *w) {
    game_loop *loop = &w->loop;
    loop->stamp++;
    uint32_t count = w->state.bodies.count;
    if (!array_reserve(loop->spans, count)) {
        return;
    }
    while (loop->spans.count < count) {
        array_push(loop->spans, (pose_span){0});
    }
    for (uint32_t slot = STILL_SLOT + 1; slot < w->state.core.slot_count; slot++) {
        const awake_pose *pose = &w->state.poses.data[slot];
        loop->spans.data[pose->body] = (pose_span){.from = pose->transform, .stamp = loop->stamp};
    }
}

void cn_close_spans(world *w) {
    game_loop *loop = &w->loop;
    for (uint32_t i = 0; i < w->body_events.count; i++) {
        const cairn_body_event *event = &w->body_events.data[i];
        uint32_t index = event->body_id.index;
        if (index >= loop->spans.count) {
            continue;
        }
        pose_span *span = &loop->spans.data[index];
        if (span->stamp != loop->stamp) {
            span->from = body_at(w, index)->transform; // where it slept until this step woke it
            span->stamp = loop->stamp;
        }
        span->to = event->transform;
        span->serial = event->body_id.serial;
    }
}

static bool is_same_pose(const cairn_transform *a, const cairn_transform *b) {
    return a->p.x == b->p.x && a->p.y == b->p.y && a->p.z == b->p.z && a->q.x == b->q.x && a->q.y == b->q.y &&
           a->q.z == b->q.z && a->q.w == b->q.w;
}

static quat blend_rotations(quat from, quat to, float fraction) {
    float kept = quat_dot(from, to) < 0.0f ? fraction - 1.0f : 1.0f - fraction;
    return quat_normalize((quat){kept * from.x + fraction * to.x, kept * from.y + fraction * to.y,
                                 kept * from.z + fraction * to.z, kept * from.w + fraction * to.w});
}

cairn_transform cn_interpolated_transform(const world *w, uint32_t body_index) {
    const game_loop *loop = &w->loop;
    const body *b = body_at(w, body_index);
    const cairn_transform *now = body_transform(w, b);
    const pose_span *span = body_index < loop->spans.count ? &loop->spans.data[body_index] : NULL;
    if (!span || span->stamp != loop->stamp || span->serial != b->serial || !is_same_pose(&span->to, now)) {
        return *now;
    }

    // It is the centre of mass that moves in a straight line, wherever the origin is.
    cairn_position start = transform_apply(&span->from, b->local_center);
    vec3 travel = position_sub(transform_apply(now, b->local_center), start);
    cairn_position center = position_add(start, vec3_scale(travel, loop->last.fraction));
    quat rotation = blend_rotations(span->from.q, now->q, loop->last.fraction);
    return (cairn_transform){position_add(center, vec3_negate(quat_rotate(rotation, b->local_center))), rotation};
}
