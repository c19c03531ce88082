#include "state/drawables.h"

bool cn_reserve_drawables(world *w) {
    uint32_t count = w->create_drawable ? w->state.shapes.count : 0;
    if (!array_reserve(w->drawables, count)) {
        return false;
    }
    while (w->drawables.count < count) {
        array_push(w->drawables, (drawable){0});
    }
    return true;
}

void *cn_drawable(world *w, uint32_t shape_index) {
    if (!w->create_drawable) {
        return NULL;
    }
    drawable *entry = &w->drawables.data[shape_index];
    if (entry->serial == 0) {
        const shape *s = shape_at(w, shape_index);
        cairn_geometry geometry = shape_geometry(w, s);
        entry->value = w->create_drawable(shape_handle(w, shape_index), &geometry, w->drawable_context);
        entry->serial = s->geometry_serial;
    }
    return entry->value;
}

void cn_release_drawable(world *w, uint32_t shape_index) {
    if (shape_index >= w->drawables.count) {
        return;
    }
    void *value = w->drawables.data[shape_index].value;
    w->drawables.data[shape_index] = (drawable){0};
    if (value && w->destroy_drawable) {
        bool was_locked = w->locked; // as when a step destroys a body
        w->locked = true;
        w->destroy_drawable(value, w->drawable_context);
        w->locked = was_locked;
    }
}

void cn_release_orphaned_drawables(world *w) {
    for (uint32_t i = 0; i < w->drawables.count; i++) {
        if (!pool_is_live(w->state.shapes, i) || shape_at(w, i)->geometry_serial != w->drawables.data[i].serial) {
            cn_release_drawable(w, i);
        }
    }
}
