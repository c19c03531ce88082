#include "dynamics/callbacks.h"

uint32_t cn_world_callbacks(const world *w) {
    return with_flag(0, CALLBACK_FRICTION, w->friction_mixer.callback) |
           with_flag(0, CALLBACK_RESTITUTION, w->restitution_mixer.callback) |
           with_flag(0, CALLBACK_FILTER, w->custom_filter) | with_flag(0, CALLBACK_PRE_SOLVE, w->pre_solve);
}

void cn_begin_answers(world *w) {
    answer_log *log = &w->answers;
    log->cursor = 0;
    log->has_failed = false;
    if (log->mode != ANSWERS_REPLAYED) {
        log->entries.count = 0;
        log->callbacks = cn_world_callbacks(w);
    }
}

static bool is_replayed(const world *w) {
    return w->answers.mode == ANSWERS_REPLAYED;
}

/// A true replay asks what was asked before, in the same order. Any other gets the answer that its pair had in this
/// step, if it had one.
static uint32_t recall_answer(answer_log *log, logged_answer asked) {
    for (uint32_t i = 0; i < log->entries.count; i++) {
        uint32_t place = (log->cursor + i) % log->entries.count;
        const logged_answer *entry = &log->entries.data[place];
        if (memcmp(entry, &asked, offsetof(logged_answer, value)) == 0) {
            log->has_failed |= place != log->cursor;
            log->cursor = place + 1;
            return entry->value;
        }
    }
    log->has_failed = true;
    return asked.value;
}

/// Passes a live answer through the log, or in a replay gives the logged one in its place.
static uint32_t log_answer(world *w, uint32_t callback, const uint32_t shapes[2], uint32_t value) {
    answer_log *log = &w->answers;
    logged_answer entry = {callback, {shapes[0], shapes[1]}, value};
    if (log->mode == ANSWERS_REPLAYED) {
        return recall_answer(log, entry);
    }
    if (log->mode == ANSWERS_RECORDED) {
        log->has_failed |= !array_reserve(log->entries, log->entries.count + 1);
        if (!log->has_failed) {
            array_push(log->entries, entry);
        }
    }
    return value;
}

float cn_ask_mixer(world *w, uint32_t callback, const uint32_t shapes[2], const cairn_surface_material materials[2],
                   float by_default) {
    if (!(w->answers.callbacks & callback)) {
        return by_default;
    }
    bool is_friction = callback == CALLBACK_FRICTION;
    mixer custom = is_friction ? w->friction_mixer : w->restitution_mixer;
    float answer = by_default;
    if (!is_replayed(w)) {
        answer = custom.callback(is_friction ? materials[0].friction : materials[0].restitution,
                                 materials[0].user_material_id,
                                 is_friction ? materials[1].friction : materials[1].restitution,
                                 materials[1].user_material_id, custom.context);
    }
    uint32_t bits;
    memcpy(&bits, &answer, sizeof bits);
    bits = log_answer(w, callback, shapes, bits);
    memcpy(&answer, &bits, sizeof answer);
    return answer >= 0.0f && answer <= FLT_MAX ? min_f(answer, CAIRN_MAX_RATE) : by_default;
}

static bool applies(const world *w, const uint32_t shapes[2], uint32_t callback, uint32_t shape_flag) {
    return (w->answers.callbacks & callback) &&
           ((shape_at(w, shapes[0])->flags | shape_at(w, shapes[1])->flags) & shape_flag);
}

bool cn_ask_filter(world *w, const uint32_t shapes[2]) {
    if (!applies(w, shapes, CALLBACK_FILTER, SHAPE_CUSTOM_FILTER)) {
        return true;
    }
    bool collides = is_replayed(w) ||
                    w->custom_filter(shape_handle(w, shapes[0]), shape_handle(w, shapes[1]), w->custom_filter_context);
    return log_answer(w, CALLBACK_FILTER, shapes, collides);
}

bool cn_ask_pre_solve(world *w, const uint32_t shapes[2], cairn_position point, vec3 normal) {
    if (!applies(w, shapes, CALLBACK_PRE_SOLVE, SHAPE_PRE_SOLVE)) {
        return true;
    }
    bool acts = is_replayed(w) || w->pre_solve(shape_handle(w, shapes[0]), shape_handle(w, shapes[1]), point, normal,
                                               w->pre_solve_context);
    return log_answer(w, CALLBACK_PRE_SOLVE, shapes, acts);
}

bool cn_would_ask(const world *w, const uint32_t shapes[2]) {
    return applies(w, shapes, CALLBACK_FILTER, SHAPE_CUSTOM_FILTER) ||
           applies(w, shapes, CALLBACK_PRE_SOLVE, SHAPE_PRE_SOLVE);
}
