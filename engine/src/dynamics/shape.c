#include "dynamics/shape.h"

#include "base/error.h"
#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/mass.h"
#include "dynamics/pairs.h"
#include "dynamics/sleep.h"
#include "geometry/convex.h"
#include "state/drawables.h"
#include "state/hull_table.h"
#include "state/names.h"

cairn_status cn_check_shape_mass(uint32_t body_type, const cairn_geometry *geometry, float density) {
    float mass = body_type == CAIRN_BODY_DYNAMIC ? cn_convex_mass(geometry, density).mass : 0.0f;
    if (!(mass <= CAIRN_MAX_MAGNITUDE)) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "density %g would make the shape heavier than the limit of %g kg",
                         (double)density, (double)CAIRN_MAX_MAGNITUDE);
    }
    return CAIRN_OK;
}

static void store_geometry(world *w, shape *s, const cairn_geometry *geometry) {
    s->type = geometry->type;
    s->inner_radius = cn_convex_inner_radius(geometry);
    switch (geometry->type) {
    case CAIRN_SHAPE_SPHERE:
        s->sphere = geometry->sphere;
        break;
    case CAIRN_SHAPE_CAPSULE:
        s->capsule = geometry->capsule;
        break;
    case CAIRN_SHAPE_BOX:
        s->box = geometry->box;
        break;
    case CAIRN_SHAPE_HULL:
        s->hull = cn_use_hull(w, geometry->hull);
        break;
    }
}

static void append_to_body(world *w, uint32_t index) {
    shape *s = edit_shape(w, index);
    body *b = edit_body(w, s->body);
    s->previous = b->last_shape;
    s->next = NONE;
    *(b->last_shape != NONE ? &edit_shape(w, b->last_shape)->next : &b->first_shape) = index;
    b->last_shape = index;
}

static void store_material(shape *s, const cairn_surface_material *material) {
    s->friction = material->friction;
    s->restitution = material->restitution;
    s->user_material_id = material->user_material_id;
    s->custom_color = material->custom_color;
}

static void store_filter(shape *s, cairn_filter filter) {
    s->category_bits = filter.category_bits;
    s->mask_bits = filter.mask_bits;
    s->group_index = filter.group_index;
}

cairn_status cn_create_shape(world *w, uint32_t body_index, const cairn_shape_def *def, const cairn_geometry *geometry,
                             uint32_t *index) {
    if (pool_live_count(w->state.shapes) == CAIRN_MAX_OBJECTS) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "a world holds at most %d shapes", CAIRN_MAX_OBJECTS);
    }
    cairn_status status = cn_check_shape_mass(body_at(w, body_index)->type, geometry, def->density);
    if (status != CAIRN_OK) {
        return status;
    }
    if (!pool_reserve_more(w->state.shapes, 1) || !cn_reserve_proxy(w) || !cn_reserve_name(w, def->name) ||
        (geometry->type == CAIRN_SHAPE_HULL && !cn_reserve_hull_use(w))) {
        return cn_refuse_out_of_memory();
    }

    *index = pool_take(w->state.shapes);
    shape *s = edit_shape(w, *index);
    *s = (shape){.link = LINK_IN_USE,
                 .body = body_index,
                 .density = def->density,
                 .generation = next_generation(s->generation),
                 .serial = next_serial(w),
                 .name = cn_replace_name(w, NONE, def->name),
                 .user_data = def->user_data};
    store_geometry(w, s, geometry);
    store_material(s, &def->base_material);
    store_filter(s, def->filter);
    cn_set_shape_flag(w, *index, SHAPE_CONTACT_EVENTS, def->enable_contact_events);
    cn_set_shape_flag(w, *index, SHAPE_HIT_EVENTS, def->enable_hit_events);
    append_to_body(w, *index);

    const body *b = body_at(w, body_index);
    cn_create_proxy(w, *index);
    if (b->flags & BODY_ENABLED) {
        cn_insert_proxy(w, *index);
    }
    if (b->first_edge != NONE) {
        cn_rouse_body(w, body_index); // but not one that was made asleep and is still being put together
    }
    if (def->update_body_mass && b->type == CAIRN_BODY_DYNAMIC) {
        cn_update_mass(w, body_index);
    } else {
        cn_extend_body(w, *index);
        cn_sync_slot(w, body_index);
    }
    return CAIRN_OK;
}

void cn_free_shape(world *w, uint32_t index) {
    const shape *s = shape_at(w, index);
    body *b = edit_body(w, s->body);
    *(s->previous != NONE ? &edit_shape(w, s->previous)->next : &b->first_shape) = s->next;
    *(s->next != NONE ? &edit_shape(w, s->next)->previous : &b->last_shape) = s->previous;
    if (s->type == CAIRN_SHAPE_HULL) {
        cn_stop_using_hull(w, s->hull);
    }
    cn_set_shape_flag(w, index, SHAPE_HIT_EVENTS, false);
    cn_replace_name(w, s->name, NULL);
    pool_give(w->state.shapes, index);
}

/// Destroys a shape's contacts, or only those that the filters now forbid.
static void destroy_contacts(world *w, uint32_t index, bool only_forbidden) {
    uint32_t edge = body_at(w, shape_at(w, index)->body)->first_edge;
    while (edge != NONE) {
        const contact *c = contact_at(w, edge / 2);
        uint32_t next = next_edge(w, edge);
        if (c->shapes[edge % 2] == index &&
            !(only_forbidden && cn_may_collide(w, shape_at(w, c->shapes[0]), shape_at(w, c->shapes[1])))) {
            cn_destroy_contact(w, edge / 2);
        }
        edge = next;
    }
}

static void refresh_mass(world *w, uint32_t body_index) {
    if (body_at(w, body_index)->type == CAIRN_BODY_DYNAMIC) {
        cn_rouse_body(w, body_index);
        cn_update_mass(w, body_index);
    }
}

void cn_destroy_shape(world *w, uint32_t index, bool update_body_mass) {
    uint32_t body_index = shape_at(w, index)->body;
    cn_release_drawable(w, index);
    if (body_at(w, body_index)->flags & BODY_ENABLED) {
        destroy_contacts(w, index, false);
        cn_remove_proxy(w, index);
    }
    cn_free_shape(w, index);
    if (update_body_mass) {
        refresh_mass(w, body_index);
    }
}

cairn_status cn_set_density(world *w, uint32_t index, float density, bool update_body_mass) {
    const shape *s = shape_at(w, index);
    cairn_geometry geometry = shape_geometry(w, s);
    cairn_status status = cn_check_shape_mass(body_at(w, s->body)->type, &geometry, density);
    if (status == CAIRN_OK) {
        edit_shape(w, index)->density = density;
        if (update_body_mass) {
            refresh_mass(w, s->body);
        }
    }
    return status;
}

void cn_set_material(world *w, uint32_t index, const cairn_surface_material *material) {
    shape *s = edit_shape(w, index);
    bool affects_contacts = material->friction != s->friction || material->restitution != s->restitution ||
                            material->user_material_id != s->user_material_id;
    store_material(s, material);
    if (!affects_contacts) {
        return;
    }
    FOR_EACH_EDGE (edge, w, body_at(w, s->body)) {
        const contact *c = contact_at(w, edge / 2);
        if (c->shapes[edge % 2] == index && is_touching(c)) {
            cn_rouse_body(w, c->bodies[1]);
            block_of(w, c)->flags[lane_in_block(c)] |= MANIFOLD_REMIX;
            block_of(w, c)->budget[lane_in_block(c)] = EXPIRED_BUDGET;
        }
    }
}

void cn_set_filter(world *w, uint32_t index, cairn_filter filter) {
    store_filter(edit_shape(w, index), filter);
    destroy_contacts(w, index, true);
    cn_mark_moved(w, index);
}

void cn_set_shape_flag(world *w, uint32_t index, uint32_t flag, bool is_set) {
    shape *s = edit_shape(w, index);
    w->state.core.hit_shape_count -= (s->flags & SHAPE_HIT_EVENTS) != 0;
    s->flags = with_flag(s->flags, flag, is_set);
    w->state.core.hit_shape_count += (s->flags & SHAPE_HIT_EVENTS) != 0;
}
