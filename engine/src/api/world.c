// The public functions of world.h, ids.h, query.h and draw.h that make, step and inspect a world.
#include "api/access.h"
#include "api/defaults.h"
#include "api/running.h"
#include "persist/recorder.h"
#include "state/registry.h"
#include "world/draw.h"
#include "world/lifetime.h"
#include "world/report.h"
#include "world/validate.h"

cairn_world_id cairn_create_world(const cairn_world_def *def) {
    cn_begin_call(__func__);
    command c = {.number = WORLD_CONFIGURE};
    cairn_world_def *accepted = &c.arguments.world_def;
    world *w = cn_accept_world_def(def, accepted) && cn_check_running(accepted) ? cn_create_world(accepted) : NULL;
    if (!w) {
        return (cairn_world_id){0};
    }
    if (cn_submit(w, &c) != CAIRN_OK) {
        cn_destroy_world(w);
        return (cairn_world_id){0};
    }
    return (cairn_world_id){w->id};
}

cairn_status cairn_destroy_world(cairn_world_id world_id) {
    world *w = cn_change_world(__func__, world_id);
    if (!w) {
        return refusal();
    }
    if (w->recording) {
        cn_stop_recording(w->recording);
    }
    cn_destroy_world(w);
    return CAIRN_OK;
}

cairn_status cairn_world_step(cairn_world_id world_id, float time_step, int sub_step_count) {
    return ON_WORLD(world_id, WORLD_STEP, .step = {time_step, sub_step_count});
}

cairn_status cairn_world_explode(cairn_world_id world_id, const cairn_explosion_def *def) {
    world *w = cn_read_world(__func__, world_id);
    command c = {.number = WORLD_EXPLODE};
    return w && cn_accept_explosion_def(def, &c.arguments.explosion) ? cn_submit(w, &c) : refusal();
}

uint64_t cairn_world_hash(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? cn_world_hash(w) : 0;
}

int cairn_world_get_dimension(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return !w ? 0 : is_planar(w) ? 2 : 3;
}

int cairn_world_get_bodies(cairn_world_id world_id, cairn_body_id *bodies, int capacity) {
    return cn_get_objects(__func__, world_id, TARGET_BODY, bodies, capacity);
}

cairn_body_id cairn_world_get_body(cairn_world_id world_id, cairn_key key) {
    cairn_body_id id;
    cn_get_object(__func__, world_id, TARGET_BODY, key, &id);
    return id;
}

cairn_shape_id cairn_world_get_shape(cairn_world_id world_id, cairn_key key) {
    cairn_shape_id id;
    cn_get_object(__func__, world_id, TARGET_SHAPE, key, &id);
    return id;
}

cairn_status cairn_world_draw(cairn_world_id world_id, const cairn_debug_draw *draw, uint64_t mask_bits) {
    world *w = cn_change_world(__func__, world_id);
    cairn_debug_draw accepted;
    if (!w || !cn_accept_debug_draw(draw, &accepted) ||
        cn_validate_number(accepted.force_scale, RANGE_SIGNED_RATE, "force_scale") != CAIRN_OK ||
        cn_validate_number(accepted.joint_scale, RANGE_LENGTH, "joint_scale") != CAIRN_OK) {
        return refusal();
    }
    vec3 size = position_sub(accepted.drawing_bounds.upper, accepted.drawing_bounds.lower);
    if (!(size.x >= 0.0f && size.y >= 0.0f && size.z >= 0.0f)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "drawing_bounds must have its lower corner at or below its upper");
    }
    return cn_draw_world(w, &accepted, mask_bits);
}

/// Hands over a report, which is all zeros if the world was refused.
static cairn_status hand_over(const world *w, void *target, size_t size, const void *report, size_t own_size) {
    if (!cn_require_pointer(target, "the output")) {
        return refusal();
    }
    cn_copy_out(target, size, report, own_size);
    return w ? CAIRN_OK : refusal();
}

cairn_status cairn_world_read_counters(cairn_world_id world_id, cairn_counters *counters, size_t size) {
    const world *w = cn_read_world(__func__, world_id);
    cairn_counters report = w ? cn_world_counters(w) : (cairn_counters){0};
    return hand_over(w, counters, size, &report, sizeof report);
}

cairn_status cairn_world_read_profile(cairn_world_id world_id, cairn_profile *profile, size_t size) {
    const world *w = cn_read_world(__func__, world_id);
    cairn_profile report = w ? w->profile : (cairn_profile){0};
    return hand_over(w, profile, size, &report, sizeof report);
}

cairn_status cairn_world_read_memory_stats(cairn_world_id world_id, cairn_memory_stats *stats, size_t size) {
    const world *w = cn_read_world(__func__, world_id);
    cairn_memory_stats report = w ? cn_memory_stats(w) : (cairn_memory_stats){0};
    return hand_over(w, stats, size, &report, sizeof report);
}

/// Runs something that only reads a world, and has nothing to return.
static cairn_status inspect(const char *call, cairn_world_id id, void (*inspector)(const world *)) {
    const world *w = cn_read_world(call, id);
    if (!w) {
        return refusal();
    }
    inspector(w);
    return CAIRN_OK;
}

cairn_status cairn_world_dump_memory_stats(cairn_world_id world_id) {
    return inspect(__func__, world_id, cn_log_memory_stats);
}

cairn_status cairn_world_validate(cairn_world_id world_id) {
    return inspect(__func__, world_id, cn_validate_world);
}
