#include "world/lifetime.h"

#include "base/error.h"
#include "base/memory.h"
#include "dynamics/awake.h"
#include "dynamics/grid.h"
#include "state/drawables.h"
#include "state/registry.h"
#include "state/tables.h"

static void free_world(world *w) {
    if (w->crew) {
        cn_destroy_crew(w->crew);
    }
    cn_discard_grid(w);
    cn_free_world_arrays(w);
    cn_release(w, sizeof *w);
}

static void start_empty(world *w) {
    world_core *core = &w->state.core;
    core->name = NONE;
    core->fracture = NO_FRACTURES;
    for (int kind = 0; kind < TREE_KIND_COUNT; kind++) {
        core->trees[kind].root = NONE;
    }
    for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        core->open_blocks[bucket] = NONE;
    }
    cn_create_still_slot(w);
}

world *cn_create_world(const cairn_world_def *def) {
    world *w = cn_allocate_zeroed(sizeof *w);
    if (!w) {
        cn_refuse_out_of_memory();
        return NULL;
    }
    w->simd = def->simd;
    w->broad_phase = def->broad_phase;
    w->cell_size = def->cell_size;
    w->friction_mixer = (mixer){def->friction_callback, def->mix_context};
    w->restitution_mixer = (mixer){def->restitution_callback, def->mix_context};
    w->create_drawable = def->create_debug_shape;
    w->destroy_drawable = def->destroy_debug_shape;
    w->drawable_context = def->debug_shape_context;

    int worker_count = def->scheduler ? def->scheduler->worker_count : def->worker_count;
    w->crew = cn_create_crew(def->scheduler);
    if (!w->crew || !cn_crew_set_worker_count(w->crew, (uint32_t)worker_count) || !cn_reserve_movable_bodies(w, 0)) {
        cn_refuse_out_of_memory();
    } else if (!cn_register_world(w)) {
        cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "at most %d worlds can be alive at once", CAIRN_MAX_WORLDS);
    } else {
        start_empty(w);
        return w;
    }
    free_world(w);
    return NULL;
}

void cn_destroy_world(world *w) {
    for (uint32_t i = 0; i < w->drawables.count; i++) {
        cn_release_drawable(w, i);
    }
    cn_unregister_world(w);
    free_world(w);
}

world *cn_create_stand_in(const world *w) {
    world *stand_in = cn_allocate_zeroed(sizeof *stand_in);
    if (!stand_in || !cn_reserve_movable_bodies(stand_in, 0)) {
        cn_destroy_stand_in(stand_in);
        return NULL;
    }
    stand_in->id = w->id;
    stand_in->last_serial = w->last_serial;
    start_empty(stand_in);
    return stand_in;
}

void cn_destroy_stand_in(world *stand_in) {
    if (stand_in) {
        free_world(stand_in);
    }
}
