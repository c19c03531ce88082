// The continuation's bounds: fat boxes, the shapes that have yet to look for pairs, and how far each body reaches.
//
// Loading the shapes has already given them bounds that are sound, and without a continuation those stay. A saved bound
// replaces one only if it is sound too. That is judged to within rounding, so one that is not is passed over rather
// than refused: no save that a world has written may fail to load.
#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/pairs.h"
#include "persist/save_sections.h"

static bool is_in_tree(const world *w, uint32_t index) {
    return pool_is_live(w->state.shapes, index) && w->state.proxies.data[index].node != NONE;
}

/// The most slack that a shape could be said to have in this box.
static float slack_in(const world *w, uint32_t shape_index, bounds fat) {
    const shape *s = shape_at(w, shape_index);
    const body *b = body_at(w, s->body);
    return cn_slack(fat, cn_shape_aabb(w, s, body_transform(w, b))) + slack_tolerance(b);
}

static const field box_fields[] = {
    SAVED(box, shape, BITS, ANY),
    SAVED(box.fat, lower, VECTOR, VAST),
    SAVED(box.fat, upper, VECTOR, VAST),
    {0},
};

static void write_boxes(saver *s) {
    for (uint32_t index = 0; index < s->w->state.shapes.count; index++) {
        if (is_in_tree(s->w, index)) {
            cn_put_record(s, &(save_record){.box = {index, s->w->state.proxies.data[index].fat}});
        }
    }
}

static cairn_status read_box(loader *l, const save_record *record) {
    if (!is_in_tree(l->w, record->box.shape)) {
        return REFUSE_RECORD("shape must be on a body that is enabled");
    }
    if (slack_in(l->w, record->box.shape, record->box.fat) > 0.0f) {
        cn_move_proxy(l->w, record->box.shape, record->box.fat);
    }
    return CAIRN_OK;
}

static cairn_status refit(loader *l) {
    cn_refit_trees(l->w);
    return CAIRN_OK;
}

const save_section cn_box_section = {
    .tag = "boxs",
    .name = "save.boxes",
    .fields = box_fields,
    .is_continuation = true,
    .write = write_boxes,
    .read = read_box,
    .end = refit,
};

static void write_moved_shapes(saver *s) {
    for (uint32_t i = 0; i < s->w->state.moved_shapes.count; i++) {
        cn_put_record(s, &(save_record){.index = s->w->state.moved_shapes.data[i].shape});
    }
}

static cairn_status clear_moved_shapes(loader *l) {
    cn_clear_moved(l->w);
    return CAIRN_OK;
}

static cairn_status read_moved_shape(loader *l, const save_record *record) {
    if (!is_in_tree(l->w, record->index)) {
        return REFUSE_RECORD("index must be that of a shape on a body that is enabled");
    }
    cn_mark_moved(l->w, record->index);
    return CAIRN_OK;
}

/// A shape that lacks a contact for one of its pairs must look for them again. In a world's own save, none does.
static cairn_status mark_unpaired_shapes(loader *l) {
    for (uint32_t index = 0; index < l->w->state.shapes.count; index++) {
        if (is_in_tree(l->w, index) && cn_has_missed_pair(l->w, index)) {
            cn_mark_moved(l->w, index);
        }
    }
    return CAIRN_OK;
}

const save_section cn_moved_shape_section = {
    .tag = "move",
    .name = "save.moved_shapes",
    .fields = cn_saved_index_fields,
    .is_continuation = true,
    .write = write_moved_shapes,
    .begin = clear_moved_shapes,
    .read = read_moved_shape,
    .end = mark_unpaired_shapes,
};

static const field extent_fields[] = {
    SAVED(extent, body, BITS, ANY),          SAVED(extent, inner_radius, FLOAT, NOT_NEGATIVE),
    SAVED(extent, core_reach, FLOAT, REACH), SAVED(extent, reach, FLOAT, REACH),
    SAVED(extent, slack, FLOAT, FINITE),     SAVED(extent, has_stopped_short, BOOL, ANY),
    SAVED(extent, burden_steps, BITS, ANY),  {0},
};

static void write_extents(saver *s) {
    for (uint32_t index = 0; index < s->w->state.bodies.count; index++) {
        if (!pool_is_live(s->w->state.bodies, index)) {
            continue;
        }
        const body *b = body_at(s->w, index);
        float slack = is_awake(b) ? block_of_slot(s->w, b->slot)->slack[b->slot % BLOCK_LANES] : 0.0f;
        saved_extent saved = {
            index, b->inner_radius, b->core_reach, b->reach, slack, b->flags & BODY_STOPPED_SHORT, b->burden_steps};
        cn_put_record(s, &(save_record){.extent = saved});
    }
}

static bool has_slack(const world *w, const body *b, float slack) {
    FOR_EACH_SHAPE (index, w, b) {
        if (slack_in(w, index, w->state.proxies.data[index].fat) < slack) {
            return false;
        }
    }
    return true;
}

/// A body keeps the reach of a shape that it has lost until its mass is next worked out.
static cairn_status read_extent(loader *l, const save_record *record) {
    const saved_extent *saved = &record->extent;
    if (!pool_is_live(l->w->state.bodies, saved->body) || (l->ordinal > 0 && saved->body <= l->last_index)) {
        return REFUSE_RECORD("body must be one of the save's, in the order of their indices");
    }
    l->last_index = saved->body;
    body *b = edit_body(l->w, saved->body);
    if (saved->burden_steps > BURDEN_STEPS || (saved->burden_steps > 0) != (b->burden > 0)) {
        return REFUSE_RECORD("burden_steps does not suit the body's burden");
    }
    b->burden_steps = saved->burden_steps;
    b->inner_radius = min_f(b->inner_radius, saved->inner_radius);
    b->core_reach = max_f(b->core_reach, saved->core_reach);
    b->reach = max_f(b->reach, saved->reach);
    b->flags = with_flag(b->flags, BODY_STOPPED_SHORT, saved->has_stopped_short);
    cn_sync_slot(l->w, saved->body);
    if (is_awake(b) && has_slack(l->w, b, saved->slack)) {
        block_of_slot(l->w, b->slot)->slack[b->slot % BLOCK_LANES] = saved->slack;
    }
    return CAIRN_OK;
}

const save_section cn_extent_section = {
    .tag = "exts",
    .name = "save.extents",
    .fields = extent_fields,
    .is_continuation = true,
    .write = write_extents,
    .read = read_extent,
};

static const field progress_fields[] = {
    SAVED(progress, sensors_are_stale, BITS, ANY),
    SAVED(progress, has_stopped_bodies, BITS, ANY),
    SAVED(progress, is_step_begun, BITS, ANY),
    SAVED(progress, seams_are_stale, BITS, ANY),
    {0},
};

static void write_progress(saver *s) {
    const world_core *core = &s->w->state.core;
    cn_put_record(s, &(save_record){.progress = {core->sensors_are_stale, core->has_stopped_bodies, core->is_step_begun,
                                                 core->seams_are_stale}});
}

static cairn_status read_progress(loader *l, const save_record *record) {
    world_core *core = &l->w->state.core;
    core->sensors_are_stale = record->progress.sensors_are_stale != 0;
    core->has_stopped_bodies = record->progress.has_stopped_bodies != 0;
    core->is_step_begun = record->progress.is_step_begun != 0;
    core->seams_are_stale = record->progress.seams_are_stale != 0;
    return CAIRN_OK;
}

const save_section cn_progress_section = {
    .tag = "prog",
    .name = "save.progress",
    .fields = progress_fields,
    .is_continuation = true,
    .write = write_progress,
    .read = read_progress,
};
