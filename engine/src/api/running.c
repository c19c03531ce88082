#include "api/running.h"

#include "api/access.h"
#include "dynamics/grid.h"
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
           cn_validate_number((int)def->broad_phase, RANGE_BROAD_PHASE, "broad_phase") == CAIRN_OK &&
           cn_validate_number(def->cell_size, RANGE_CELL_SIZE, "cell_size") == CAIRN_OK &&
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

cairn_status cairn_world_set_broad_phase(cairn_world_id world_id, cairn_broad_phase broad_phase) {
    world *w = cn_change_world(__func__, world_id);
    if (!w || cn_validate_number((int)broad_phase, RANGE_BROAD_PHASE, "broad_phase") != CAIRN_OK) {
        return refusal();
    }
    w->broad_phase = broad_phase;
    cn_discard_grid(w);
    return CAIRN_OK;
}

cairn_broad_phase cairn_world_get_broad_phase(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->broad_phase : CAIRN_BROAD_PHASE_TREE;
}

cairn_status cairn_world_set_cell_size(cairn_world_id world_id, float cell_size) {
    world *w = cn_change_world(__func__, world_id);
    if (!w || cn_validate_number(cell_size, RANGE_CELL_SIZE, "cell_size") != CAIRN_OK) {
        return refusal();
    }
    w->cell_size = cell_size;
    cn_discard_grid(w);
    return CAIRN_OK;
}

float cairn_world_get_cell_size(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->cell_size : 0.0f;
}

cairn_status cairn_world_set_custom_filter_callback(cairn_world_id world_id, cairn_custom_filter_fn *callback,
                                                    void *context) {
    world *w = cn_change_world(__func__, world_id);
    if (w) {
        w->custom_filter = callback;
        w->custom_filter_context = context;
    }
    return w ? CAIRN_OK : refusal();
}

cairn_custom_filter_fn *cairn_world_get_custom_filter_callback(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->custom_filter : NULL;
}

cairn_status cairn_world_set_pre_solve_callback(cairn_world_id world_id, cairn_pre_solve_fn *callback, void *context) {
    world *w = cn_change_world(__func__, world_id);
    if (w) {
        w->pre_solve = callback;
        w->pre_solve_context = context;
    }
    return w ? CAIRN_OK : refusal();
}

cairn_pre_solve_fn *cairn_world_get_pre_solve_callback(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->pre_solve : NULL;
}

cairn_status cairn_world_set_friction_callback(cairn_world_id world_id, cairn_mix_fn *callback, void *context) {
    world *w = cn_change_world(__func__, world_id);
    if (w) {
        w->friction_mixer.callback = callback;
        w->friction_mixer.context = context;
    }
    return w ? CAIRN_OK : refusal();
}

cairn_mix_fn *cairn_world_get_friction_callback(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->friction_mixer.callback : NULL;
}

cairn_status cairn_world_set_restitution_callback(cairn_world_id world_id, cairn_mix_fn *callback, void *context) {
    world *w = cn_change_world(__func__, world_id);
    if (w) {
        w->restitution_mixer.callback = callback;
        w->restitution_mixer.context = context;
    }
    return w ? CAIRN_OK : refusal();
}

cairn_mix_fn *cairn_world_get_restitution_callback(cairn_world_id world_id) {
    const world *w = cn_read_world(__func__, world_id);
    return w ? w->restitution_mixer.callback : NULL;
}
