#include "dynamics/shape.h"

#include "base/error.h"
#include "dynamics/awake.h"
#include "dynamics/broad_phase.h"
#include "dynamics/coloring.h"
#include "dynamics/contact.h"
#include "dynamics/mass.h"
#include "dynamics/pairs.h"
#include "dynamics/sensors.h"
#include "dynamics/sleep.h"
#include "dynamics/vehicle.h"
#include "geometry/flat.h"
#include "geometry/measure.h"
#include "state/asset_table.h"
#include "state/capacity.h"
#include "state/drawables.h"
#include "state/materials.h"
#include "state/names.h"

cairn_status cn_check_shape_fits(uint32_t body_type, const cairn_geometry *geometry, float density) {
    if (geometry->type == CAIRN_SHAPE_PROXY) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a proxy is for queries only; make a hull of its points");
    }
    if (geometry->type == CAIRN_SHAPE_PLANE && body_type != CAIRN_BODY_STATIC) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "a plane can only be on a static body; use a large box on one that moves");
    }
    if (body_type == CAIRN_BODY_DYNAMIC && !cn_is_solid(geometry)) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                         "a mesh or a height field cannot be on a dynamic body; "
                         "use a hull or a compound of convex shapes, or make the body kinematic");
    }
    float mass = body_type == CAIRN_BODY_DYNAMIC ? cn_geometry_mass(geometry, density).mass : 0.0f;
    if (!(mass <= CAIRN_MAX_MAGNITUDE)) {
        return cn_refuse(CAIRN_ERROR_LIMIT_EXCEEDED, "density %g would make the shape heavier than the limit of %g kg",
                         (double)density, (double)CAIRN_MAX_MAGNITUDE);
    }
    return CAIRN_OK;
}

static cairn_status check_material_count(const cairn_geometry *geometry, uint32_t count) {
    uint32_t needed = cn_used_material_count(geometry);
    if (count > 0 && count < needed) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "materials must have %u entries for this geometry, got %u",
                         needed, count);
    }
    return CAIRN_OK;
}

static void store_geometry(world *w, shape *s, const cairn_geometry *geometry) {
    s->inner_radius = is_planar(w) && is_segment(geometry) ? CAIRN_MAX_LENGTH : cn_geometry_inner_radius(geometry);
    cn_store_geometry(w, s, geometry);
}

static void store_flags(world *w, uint32_t index, const cairn_shape_def *def) {
    const bool is_set[SHAPE_FLAG_COUNT] = {
        [CONTACT_EVENTS_BIT] = def->enable_contact_events,
        [HIT_EVENTS_BIT] = def->enable_hit_events,
        [PERSIST_EVENTS_BIT] = def->enable_persist_events,
        [SENSOR_EVENTS_BIT] = def->enable_sensor_events,
        [PRE_SOLVE_BIT] = def->enable_pre_solve_events,
        [CUSTOM_FILTER_BIT] = def->enable_custom_filtering,
        [SENSOR_BIT] = def->is_sensor,
    };
    shape *s = edit_shape(w, index);
    for (uint32_t bit = 0; bit < SHAPE_FLAG_COUNT; bit++) {
        w->state.core.flagged_shape_counts[bit] += is_set[bit] - (s->flags >> bit & 1);
        s->flags = with_flag(s->flags, 1u << bit, is_set[bit]);
    }
}

cairn_shape_def cn_shape_definition(const shape *s, const char *name) {
    return (cairn_shape_def){
        .base_material = s->material,
        .density = s->density,
        .filter = filter_of(s),
        .is_sensor = s->flags & SHAPE_SENSOR,
        .enable_contact_events = s->flags & SHAPE_CONTACT_EVENTS,
        .enable_hit_events = s->flags & SHAPE_HIT_EVENTS,
        .enable_persist_events = s->flags & SHAPE_PERSIST_EVENTS,
        .enable_sensor_events = s->flags & SHAPE_SENSOR_EVENTS,
        .enable_pre_solve_events = s->flags & SHAPE_PRE_SOLVE,
        .enable_custom_filtering = s->flags & SHAPE_CUSTOM_FILTER,
        .name = name,
        .user_data = s->user_data,
    };
}

static void append_to_body(world *w, uint32_t index) {
    shape *s = edit_shape(w, index);
    body *b = edit_body(w, s->body);
    s->previous = b->last_shape;
    s->next = NONE;
    *(b->last_shape != NONE ? &edit_shape(w, b->last_shape)->next : &b->first_shape) = index;
    b->last_shape = index;
}

static void store_filter(shape *s, cairn_filter filter) {
    s->category_bits = filter.category_bits;
    s->mask_bits = filter.mask_bits;
    s->group_index = filter.group_index;
}

cairn_status cn_check_new_shape(uint32_t body_type, const cairn_shape_def *def, const cairn_geometry *geometry) {
    cairn_status status = cn_check_shape_fits(body_type, geometry, def->density);
    return status == CAIRN_OK ? check_material_count(geometry, (uint32_t)def->material_count) : status;
}

bool cn_reserve_shapes(world *w, shape_needs needs) {
    world_state *state = &w->state;
    return pool_reserve_more(state->shapes, needs.count) && cn_reserve_proxies(w, needs.count) &&
           table_reserve(state->sensors, state->sensors.count + needs.sensor_count) &&
           pool_reserve_more(state->materials, needs.material_count) && cn_reserve_assets(w, needs.asset_count);
}

/// Makes the record, with its settings and its geometry.
static uint32_t take_shape(world *w, uint32_t body_index, const cairn_shape_def *def, const cairn_geometry *geometry) {
    uint32_t material_count = (uint32_t)def->material_count;
    uint32_t index = pool_take(w->state.shapes);
    shape *s = edit_shape(w, index);
    *s = (shape){.link = LINK_IN_USE,
                 .body = body_index,
                 .asset = NONE,
                 .material = def->base_material,
                 .first_material = cn_store_material_list(w, def->materials, material_count),
                 .material_count = material_count,
                 .density = def->density,
                 .generation = next_generation(s->generation),
                 .serial = next_serial(w),
                 .name = cn_replace_name(w, NONE, def->name),
                 .user_data = def->user_data};
    store_geometry(w, s, geometry);
    store_filter(s, def->filter);
    store_flags(w, index, def);
    if (def->is_sensor) {
        cn_add_sensor(w, index);
    }
    return index;
}

static void attach_to_body(world *w, uint32_t index, bool update_body_mass) {
    uint32_t body_index = shape_at(w, index)->body;
    const body *b = body_at(w, body_index);
    append_to_body(w, index);
    cn_create_proxy(w, index);
    if (b->flags & BODY_ENABLED) {
        cn_insert_proxy(w, index);
    }
    if (b->first_edge != NONE) {
        cn_rouse_body(w, body_index); // but not one that was made asleep and is still being put together
    }
    if (update_body_mass && b->type == CAIRN_BODY_DYNAMIC) {
        cn_update_mass(w, body_index);
    } else {
        cn_extend_body(w, index);
        cn_sync_slot(w, body_index);
    }
}

/// A vehicle's wheels pass through the negative group of its chassis's first shape.
static void rouse_if_it_groups_wheels(world *w, uint32_t index) {
    const shape *s = shape_at(w, index);
    if (s->previous == NONE && (body_at(w, s->body)->flags & BODY_CHASSIS)) {
        cn_rouse_body(w, s->body);
    }
}

cairn_status cn_create_shape(world *w, uint32_t body_index, const cairn_shape_def *def, const cairn_geometry *geometry,
                             uint32_t *index) {
    if (check_capacity(w, 0, 1, 0) != CAIRN_OK) {
        return CAIRN_ERROR_LIMIT_EXCEEDED;
    }
    cairn_status status = cn_check_new_shape(body_at(w, body_index)->type, def, geometry);
    if (status != CAIRN_OK) {
        return status;
    }
    shape_needs needs = {1, def->is_sensor, (uint32_t)def->material_count, has_asset(geometry->type)};
    if (!cn_reserve_shapes(w, needs) || !cn_reserve_name(w, def->name)) {
        return cn_refuse_out_of_memory();
    }
    *index = take_shape(w, body_index, def, geometry);
    attach_to_body(w, *index, def->update_body_mass);
    rouse_if_it_groups_wheels(w, *index);
    return CAIRN_OK;
}

void cn_free_shape(world *w, uint32_t index) {
    shape *s = edit_shape(w, index);
    body *b = edit_body(w, s->body);
    *(s->previous != NONE ? &edit_shape(w, s->previous)->next : &b->first_shape) = s->next;
    *(s->next != NONE ? &edit_shape(w, s->next)->previous : &b->last_shape) = s->previous;
    if (s->flags & SHAPE_SENSOR) {
        cn_remove_sensor(w, index);
    }
    store_flags(w, index, &(cairn_shape_def){0});
    cn_store_geometry(w, s, NULL);
    cn_free_material_list(w, s->first_material);
    cn_replace_name(w, s->name, NULL);
    pool_give(w->state.shapes, index);
}

/// Destroys a shape's contacts, or only those that the filters now forbid.
static void destroy_contacts(world *w, uint32_t index, bool only_forbidden) {
    uint32_t edge = body_at(w, shape_at(w, index)->body)->first_edge;
    while (edge != NONE) {
        const contact *c = contact_at(w, edge / 2);
        uint32_t next = next_edge(w, edge);
        // Pieces are newer than their owner and so come before it, which keeps `next` alive.
        if (c->shapes[edge % 2] == index && !is_piece(c) &&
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
    rouse_if_it_groups_wheels(w, index);
    cn_release_drawable(w, index);
    if (body_at(w, body_index)->flags & BODY_ENABLED) {
        destroy_contacts(w, index, false);
        cn_lift_wheels(w, body_index, index);
        cn_wake_unpaired_neighbors(w, index);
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
    cairn_status status = cn_check_shape_fits(body_at(w, s->body)->type, &geometry, density);
    if (status == CAIRN_OK) {
        edit_shape(w, index)->density = density;
        if (update_body_mass) {
            refresh_mass(w, s->body);
        }
    }
    return status;
}

void cn_disturb_contacts(world *w, uint32_t index) {
    cn_disturb_wheels(w, shape_at(w, index)->body, index);
    FOR_EACH_EDGE (edge, w, body_at(w, shape_at(w, index)->body)) {
        const contact *c = contact_at(w, edge / 2);
        if (c->shapes[edge % 2] != index) {
            continue;
        }
        if (is_touching(c)) {
            cn_rouse_body(w, c->bodies[1]);
            uint32_t *flags = &block_of(w, c)->flags[lane_in_block(c)];
            *flags = (*flags | MANIFOLD_REMIX) & ~(uint32_t)MANIFOLD_VETOED;
        }
        cn_expire_contact(w, edge / 2);
    }
}

cairn_status cn_set_geometry(world *w, uint32_t index, const cairn_geometry *geometry) {
    const shape *s = shape_at(w, index);
    const body *b = body_at(w, s->body);
    cairn_status status = cn_check_shape_fits(b->type, geometry, s->density);
    status = status == CAIRN_OK ? check_material_count(geometry, s->material_count) : status;
    if (status != CAIRN_OK) {
        return status;
    }
    if (!cn_reserve_assets(w, has_asset(geometry->type))) {
        return cn_refuse_out_of_memory();
    }

    // Pieces name parts of the old geometry, and a sphere's manifolds have room for only one point.
    cn_release_drawable(w, index);
    if (is_composite(s->type) || s->type != (uint32_t)geometry->type) {
        destroy_contacts(w, index, false);
    }
    cn_disturb_contacts(w, index);
    store_geometry(w, edit_shape(w, index), geometry);
    if (b->flags & BODY_ENABLED) {
        cn_remove_proxy(w, index);
        cn_insert_proxy(w, index);
    }
    cn_rouse_body(w, s->body);
    cn_update_mass(w, s->body);
    return CAIRN_OK;
}

void cn_set_material(world *w, uint32_t index, uint32_t listed_index, const cairn_surface_material *material) {
    shape *s = edit_shape(w, index);
    cairn_surface_material *stored = &s->material;
    if (listed_index != NONE) {
        stored = &table_edit(w->state.materials, cn_listed_material(w, s, listed_index))->material;
    }
    bool affects_contacts = material->friction != stored->friction || material->restitution != stored->restitution ||
                            material->user_material_id != stored->user_material_id ||
                            material->rolling_resistance != stored->rolling_resistance ||
                            !vec3_is_zero(vec3_sub(material->tangent_velocity, stored->tangent_velocity)) ||
                            material->friction_combine != stored->friction_combine ||
                            material->restitution_combine != stored->restitution_combine;
    *stored = *material;
    if (affects_contacts) {
        disturb_characters(w);
        cn_disturb_contacts(w, index);
    }
}

void cn_set_filter(world *w, uint32_t index, cairn_filter filter) {
    if (filter.group_index != shape_at(w, index)->group_index) {
        rouse_if_it_groups_wheels(w, index);
    }
    store_filter(edit_shape(w, index), filter);
    destroy_contacts(w, index, true);
    cn_disturb_wheels(w, shape_at(w, index)->body, index);
    cn_mark_moved(w, index);
    w->state.core.sensors_are_stale = true;
}

void cn_set_shape_flag(world *w, uint32_t index, shape_flag_bit bit, bool is_set) {
    shape *s = edit_shape(w, index);
    if ((s->flags >> bit & 1) == is_set) {
        return;
    }
    s->flags ^= 1u << bit;
    w->state.core.flagged_shape_counts[bit] += is_set ? 1 : UINT32_MAX;
    if (bit == PRE_SOLVE_BIT) {
        cn_disturb_contacts(w, index);
    } else if (bit == CUSTOM_FILTER_BIT) {
        cn_mark_moved(w, index);
    }
}
