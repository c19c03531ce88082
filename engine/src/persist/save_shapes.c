// The sections of shapes: the living, and the keys of the destroyed.
#include "dynamics/broad_phase.h"
#include "dynamics/shape.h"
#include "persist/save_sections.h"
#include "state/registry.h"

static const field shape_fields[] = {
    SAVED(shape, key, WIDE_BITS, ANY),
    SAVED(shape, body, WIDE_BITS, ANY),
    SAVED(shape, geometry, GEOMETRY, ANY),
    MATERIAL_FIELDS(SAVED, shape.def.base_material),
    SAVED(shape.def, materials, MATERIALS, ANY),
    SAVED(shape.def, density, FLOAT, MAGNITUDE),
    SAVED(shape.def.filter, category_bits, WIDE_BITS, ANY),
    SAVED(shape.def.filter, mask_bits, WIDE_BITS, ANY),
    SAVED(shape.def.filter, group_index, BITS, ANY),
    SAVED(shape.def, is_sensor, BOOL, ANY),
    SAVED(shape.def, enable_contact_events, BOOL, ANY),
    SAVED(shape.def, enable_hit_events, BOOL, ANY),
    SAVED(shape.def, enable_persist_events, BOOL, ANY),
    SAVED(shape.def, enable_sensor_events, BOOL, ANY),
    SAVED(shape.def, enable_pre_solve_events, BOOL, ANY),
    SAVED(shape.def, enable_custom_filtering, BOOL, ANY),
    SAVED(shape.def, name, NAME, ANY),
    SAVED(shape.def, user_data, WIDE_BITS, ANY),
    {0},
};

static_assert(sizeof(shape) == 184, "a new member needs a field above, or in the continuation, unless it is derived");

static void write_shape(saver *s, uint32_t index) {
    const world *w = s->w;
    const shape *own = shape_at(w, index);
    cairn_surface_material materials[CAIRN_MAX_MATERIALS];
    int material_count = 0;
    for (uint32_t entry = own->first_material; entry != NONE; entry = w->state.materials.data[entry].next) {
        materials[material_count++] = w->state.materials.data[entry].material;
    }
    cairn_shape_def def = cn_shape_definition(own, cn_saved_name(s, own->name));
    def.materials = materials;
    def.material_count = material_count;
    saved_shape saved = {cairn_shape_key(shape_handle(w, index)), cairn_body_key(body_handle(w, own->body)),
                         shape_geometry(w, own), def};
    cn_put_record(s, &(save_record){.shape = saved});
}

/// Body by body, each in its own order.
static void write_shapes(saver *s) {
    for (uint32_t body_index = 0; body_index < s->w->state.bodies.count; body_index++) {
        if (pool_is_live(s->w->state.bodies, body_index)) {
            FOR_EACH_SHAPE (index, s->w, body_at(s->w, body_index)) {
                write_shape(s, index);
            }
        }
    }
}

static cairn_status open_shapes(loader *l) {
    world_state *state = &l->w->state;
    cairn_status status = open_pool(l, state->shapes, SECTION_SHAPES, SECTION_FREE_SHAPES);
    status = status == CAIRN_OK ? unless_out_of_memory(table_reserve(state->proxies, state->shapes.count)) : status;
    for (uint32_t index = 0; index < state->shapes.count && status == CAIRN_OK; index++) {
        cn_create_proxy(l->w, index);
    }
    return status;
}

static cairn_status read_shape(loader *l, const save_record *record) {
    const saved_shape *saved = &record->shape;
    uint32_t body_index = cn_find_body(l->w, saved->body);
    if (body_index == NONE) {
        return REFUSE_RECORD("body must be one of the save's");
    }
    uint32_t index;
    cairn_status status = cn_aim_at_key(l, TARGET_SHAPE, saved->key);
    return status == CAIRN_OK ? cn_create_shape(l->w, body_index, &saved->def, &saved->geometry, &index) : status;
}

const save_section cn_shape_section = {
    .tag = "SHAP",
    .name = "save.shapes",
    .fields = shape_fields,
    .write = write_shapes,
    .begin = open_shapes,
    .read = read_shape,
};

const save_section cn_free_shape_section = FREE_KEY_SECTION("XSHA", "save.free_shapes", TARGET_SHAPE);
