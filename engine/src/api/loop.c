#include "api/access.h"
#include "api/defaults.h"
#include "world/interpolation.h"

#include <math.h>

/// Of a step. Without it, rounding would keep 0.05 s from being three steps of 1/60.
#define DUE_TOLERANCE 1e-5

static bool check_advance(const world *w, double elapsed, const cairn_loop_def *def) {
    if (w->loop.is_advancing) {
        cn_refuse(CAIRN_ERROR_WORLD_LOCKED, "the world is already advancing");
        return false;
    }
    if (def->max_step_count < 1) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "max_step_count must be at least 1, got %d", def->max_step_count);
        return false;
    }
    return cn_validate_number(elapsed, RANGE_MAGNITUDE, "elapsed") == CAIRN_OK &&
           cn_validate_number(def->time_step, RANGE_TIME_STEP, "time_step") == CAIRN_OK &&
           cn_validate_number(def->sub_step_count, RANGE_SUB_STEPS, "sub_step_count") == CAIRN_OK;
}

/// Returns how many steps to take. Their time counts as dropped until they have been.
static int take_due_steps(game_loop *loop, double elapsed, const cairn_loop_def *def) {
    double steps = (loop->waiting_time + elapsed) / def->time_step;
    double whole_steps = floor(steps + DUE_TOLERANCE);
    double fraction = steps > whole_steps ? steps - whole_steps : 0.0;
    loop->waiting_time = fraction * def->time_step;
    loop->last = (cairn_advance){.fraction = (float)fraction, .dropped_time = whole_steps * def->time_step};
    return whole_steps < def->max_step_count ? (int)whole_steps : def->max_step_count;
}

/// Returns whether the world is still there.
static bool run_hook(cairn_step_hook_fn *hook, cairn_world_id world_id, void *context) {
    if (hook) {
        hook(world_id, context);
    }
    return cairn_world_is_valid(world_id);
}

static cairn_status take_step(const char *call, world *w, const cairn_loop_def *def, bool is_last) {
    cn_begin_call(call);
    if (is_last) {
        cn_open_spans(w);
    }
    command step = {.number = WORLD_STEP, .arguments.step = {def->time_step, def->sub_step_count}};
    cairn_status status = cn_submit(w, &step);
    if (status != CAIRN_OK) {
        return status;
    }
    if (is_last) {
        cn_close_spans(w);
    }
    w->loop.last.step_count++;
    w->loop.last.dropped_time -= def->time_step;
    return CAIRN_OK;
}

cairn_status cairn_world_advance(cairn_world_id world_id, double elapsed, const cairn_loop_def *given) {
    cairn_loop_def def = cairn_default_loop_def();
    world *w = cn_change_world(__func__, world_id);
    if (!w || (given && !cn_accept_loop_def(given, &def)) || !check_advance(w, elapsed, &def)) {
        return refusal();
    }

    cairn_status status = CAIRN_OK;
    w->loop.is_advancing = true;
    for (int left = take_due_steps(&w->loop, elapsed, &def); left > 0 && status == CAIRN_OK; left--) {
        if (!run_hook(def.before_step, world_id, def.context)) {
            return CAIRN_OK;
        }
        status = take_step(__func__, w, &def, left == 1);
        if (status == CAIRN_OK && !run_hook(def.after_step, world_id, def.context)) {
            return CAIRN_OK;
        }
    }
    w->loop.is_advancing = false;
    return status;
}

cairn_advance cairn_world_get_last_advance(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->loop.last : (cairn_advance){0};
}

cairn_transform cairn_body_get_interpolated_transform(cairn_body_id body_id) {
    const world *w = cn_read_body_world(__func__, body_id);
    return w ? cn_interpolated_transform(w, body_id.index) : (cairn_transform){.q.w = 1.0f};
}
