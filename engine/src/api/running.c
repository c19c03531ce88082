#include "api/running.h"

#include "api/access.h"
#include "solver/simd.h"

#include <stdatomic.h>

enum { NARROW_WIDTH = 4 };

static atomic_int widest_lanes = BLOCK_LANES;

bool cairn_is_simd_supported(cairn_simd simd) {
    return simd == CAIRN_SIMD_AUTO || cn_kernels_for(simd) != NULL;
}

cairn_status cairn_set_simd_width(int width) {
    cn_begin_call(__func__);
    if (width != NARROW_WIDTH && width != BLOCK_LANES) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "width must be 4 or 8, got %d", width);
    }
    atomic_store(&widest_lanes, width);
    return CAIRN_OK;
}

int cairn_get_simd_width(void) {
    return atomic_load(&widest_lanes);
}

/// Stores the set that `wanted` stands for, or refuses.
static cairn_status choose_simd(cairn_simd wanted, cairn_simd *chosen) {
    if (!cairn_is_simd_supported(wanted)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "simd must be an instruction set that this machine has, got %d",
                         (int)wanted);
    }
    *chosen = wanted == CAIRN_SIMD_AUTO ? cn_best_simd(cairn_get_simd_width()) : wanted;
    return CAIRN_OK;
}

bool cn_check_running(cairn_world_def *def) {
    const cairn_scheduler *lent = def->scheduler;
    if (lent && (!lent->enqueue || !lent->finish)) {
        cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "scheduler must have both enqueue and finish");
        return false;
    }
    return cn_validate_number(lent ? lent->worker_count : def->worker_count, RANGE_WORKERS, "worker_count") ==
               CAIRN_OK &&
           choose_simd(def->simd, &def->simd) == CAIRN_OK;
}

cairn_status cairn_world_set_worker_count(cairn_world_id world_id, int count) {
    world *w = cn_change_world(__func__, world_id);
    if (!w || cn_validate_number(count, RANGE_WORKERS, "count") != CAIRN_OK) {
        return refusal();
    }
    if ((uint32_t)count > cn_crew_worker_limit(w->crew)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "count must be at most the scheduler's %u workers, got %d",
                         cn_crew_worker_limit(w->crew), count);
    }
    return cn_crew_set_worker_count(w->crew, (uint32_t)count) ? CAIRN_OK : cn_refuse_out_of_memory();
}

int cairn_world_get_worker_count(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? (int)cn_crew_worker_count(w->crew) : 0;
}

cairn_status cairn_world_set_simd(cairn_world_id world_id, cairn_simd simd) {
    world *w = cn_change_world(__func__, world_id);
    return w ? choose_simd(simd, &w->simd) : refusal();
}

cairn_simd cairn_world_get_simd(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->simd : CAIRN_SIMD_AUTO;
}

cairn_status cairn_world_enable_sse2_fallback(cairn_world_id world_id, bool flag) {
    world *w = cn_change_world(__func__, world_id);
    return w ? choose_simd(cn_best_simd(flag ? NARROW_WIDTH : BLOCK_LANES), &w->simd) : refusal();
}

static cairn_status set_mixer(const world *w, mixer *target, mixer wanted) {
    if (wanted.callback && w->recording) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a recording cannot hold a callback's answers; stop it first");
    }
    *target = wanted;
    return CAIRN_OK;
}

cairn_status cairn_world_set_friction_callback(cairn_world_id world_id, cairn_mix_fn *callback, void *context) {
    world *w = cn_change_world(__func__, world_id);
    return w ? set_mixer(w, &w->friction_mixer, (mixer){callback, context}) : refusal();
}

cairn_mix_fn *cairn_world_get_friction_callback(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->friction_mixer.callback : NULL;
}

cairn_status cairn_world_set_restitution_callback(cairn_world_id world_id, cairn_mix_fn *callback, void *context) {
    world *w = cn_change_world(__func__, world_id);
    return w ? set_mixer(w, &w->restitution_mixer, (mixer){callback, context}) : refusal();
}

cairn_mix_fn *cairn_world_get_restitution_callback(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->restitution_mixer.callback : NULL;
}
