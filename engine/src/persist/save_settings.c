// The sections that come before any body: settings, the names of layers, named materials and geometry.
#include "dynamics/callbacks.h"
#include "persist/save_sections.h"
#include "state/layers.h"
#include "state/materials.h"
#include "state/soft_access.h"

static_assert(CALLBACK_FRICTION == (int)CAIRN_CALLBACK_FRICTION &&
                  CALLBACK_RESTITUTION == (int)CAIRN_CALLBACK_RESTITUTION &&
                  CALLBACK_FILTER == (int)CAIRN_CALLBACK_CUSTOM_FILTER &&
                  CALLBACK_PRE_SOLVE == (int)CAIRN_CALLBACK_PRE_SOLVE,
              "a report passes the bits on");

static const field world_fields[] = {
    SAVED(world, dimension, BITS, ANY),
    SAVED(world, step_count, WIDE_BITS, ANY),
    SAVED(world, last_sub_step, FLOAT, RATE),
    SAVED(world, callbacks, BITS, ANY),
    SAVED(world.def, gravity, VECTOR, SIGNED_RATE),
    SAVED(world.def, contact_hertz, FLOAT, RATE),
    SAVED(world.def, contact_damping_ratio, FLOAT, RATE),
    SAVED(world.def, contact_speed, FLOAT, RATE),
    SAVED(world.def, restitution_threshold, FLOAT, RATE),
    SAVED(world.def, hit_event_threshold, FLOAT, RATE),
    SAVED(world.def, maximum_linear_speed, FLOAT, POSITIVE_RATE),
    SAVED(world.def, enable_sleep, BOOL, ANY),
    SAVED(world.def, enable_continuous, BOOL, ANY),
    SAVED(world.def, enable_warm_starting, BOOL, ANY),
    SAVED(world.def, enable_kinematic_static_softness, BOOL, ANY),
    SAVED(world.def, enable_kinematic_speculation, BOOL, ANY),
    SAVED(world.def, enable_travel_speculation, BOOL, ANY),
    SAVED(world.def, heavy_load_refinement, INTEGER, REFINEMENT),
    SAVED(world.def, name, NAME, ANY),
    SAVED(world.def, user_data, WIDE_BITS, ANY),
    {0},
};

static_assert(sizeof(world_core) == 728,
              "a new member needs a field above, or in the continuation, unless it is derived");

static const field *planar_fields(const save_record *record) {
    static const field fields[] = {SAVED(world, units_per_meter, FLOAT, UNITS), {0}};
    return record->world.dimension == 2 ? fields : fields + 1;
}

static void write_world(saver *s) {
    const world_core *core = &s->w->state.core;
    save_record record = {.world = {.dimension = is_planar(s->w) ? 2 : 3,
                                    .units_per_meter = core->units_per_meter,
                                    .def = cn_world_settings(s->w),
                                    .step_count = core->step_count,
                                    .last_sub_step = core->last_sub_step,
                                    .callbacks = cn_world_callbacks(s->w)}};
    record.world.def.name = cn_saved_name(s, core->name);
    cn_put_record(s, &record);
}

static cairn_status require_one_world(loader *l) {
    uint32_t count = record_count(l, SECTION_WORLD);
    return count == 1 ? CAIRN_OK : REFUSE_RECORD("save.world must have one record, got %u", count);
}

static cairn_status read_world(loader *l, const save_record *record) {
    world_core *core = &l->w->state.core;
    if (record->world.dimension != 2 && record->world.dimension != 3) {
        return REFUSE_RECORD("dimension must be 2 or 3, got %u", record->world.dimension);
    }
    core->units_per_meter = record->world.units_per_meter;
    core->step_count = record->world.step_count;
    core->last_sub_step = record->world.last_sub_step;
    l->directory.report.callbacks = record->world.callbacks;
    return cn_apply_command(l->w, &(command){.number = WORLD_CONFIGURE, .arguments.world_def = record->world.def});
}

const save_section cn_world_section = {
    .tag = "WRLD",
    .name = "save.world",
    .fields = world_fields,
    .kind_fields = planar_fields,
    .write = write_world,
    .begin = require_one_world,
    .read = read_world,
};

static const field layer_fields[] = {
    SAVED(layer, bit, INTEGER, LAYER),
    SAVED(layer, name, NAME, ANY),
    {0},
};

static void write_layers(saver *s) {
    for (uint32_t bit = 0; bit < CAIRN_MAX_LAYERS; bit++) {
        if (cn_layer_name(s->w, bit)[0] != '\0') {
            cn_put_record(s, &(save_record){.layer = {bit, cn_layer_name(s->w, bit)}});
        }
    }
}

static cairn_status read_layer(loader *l, const save_record *record) {
    return cn_name_layer(l->w, record->layer.bit, record->layer.name);
}

const save_section cn_layer_section = {
    .tag = "LAYR",
    .name = "save.layers",
    .fields = layer_fields,
    .write = write_layers,
    .read = read_layer,
};

static const field material_fields[] = {
    SAVED(material, name, NAME, ANY),
    MATERIAL_FIELDS(SAVED, material.material.surface),
    SAVED(material.material, density, FLOAT, MAGNITUDE),
    SAVED(material.material, linear_damping, FLOAT, RATE),
    SAVED(material.material, angular_damping, FLOAT, RATE),
    {0},
};

static void write_materials(saver *s) {
    for (uint32_t i = 0; i < s->w->state.named_materials.count; i++) {
        const named_material *entry = &s->w->state.named_materials.data[i];
        cairn_material material = {entry->surface, entry->density, entry->linear_damping, entry->angular_damping};
        cn_put_record(s, &(save_record){.material = {cn_saved_name(s, entry->name), material}});
    }
}

static cairn_status read_material(loader *l, const save_record *record) {
    command naming = {.number = WORLD_REGISTER_MATERIAL,
                      .arguments.named = {record->material.name, record->material.material}};
    return cn_apply_command(l->w, &naming);
}

const save_section cn_material_section = {
    .tag = "MATL",
    .name = "save.materials",
    .fields = material_fields,
    .write = write_materials,
    .read = read_material,
};

static const field geometry_fields[] = {
    SAVED(asset, type, BITS, ANY),
    SAVED(asset, hash, WIDE_BITS, ANY),
    SAVED(asset, source_size, BITS, ANY),
    {0},
};

static void write_asset(saver *s, const asset *a) {
    const asset_ledger *shared = s->options->shared;
    bool is_left_out =
        (s->options->omits_geometry && a->type != FABRIC_ASSET) || (shared && cn_find_in_ledger(shared, a) != NONE);
    size_t size = is_left_out ? 0 : cn_asset_source_size(a);
    uint32_t start = begin_sized(s->out);
    cn_write_fields(s->out, NULL, geometry_fields, &(save_record){.asset = {a->type, a->hash, (uint32_t)size}});
    uint8_t *source = append_bytes(s->out, size);
    if (source) {
        cn_write_asset_source(a, source);
    }
    end_sized(s->out, start);
}

static void write_new_asset(saver *s, uint32_t entry) {
    const asset *a = s->w->state.assets.data[entry];
    if (!s->out->failed && cn_find_in_ledger(&s->ledger, a) == NONE) {
        s->out->failed = !cn_enter_in_ledger(&s->ledger, a);
        write_asset(s, a);
    }
}

/// In the order in which the shapes and the soft bodies first use them, since the world's own order has a history.
static void write_geometry(saver *s) {
    const world_state *state = &s->w->state;
    for (uint32_t index = 0; index < state->shapes.count; index++) {
        if (pool_is_live(state->shapes, index) && shape_at(s->w, index)->asset != NONE) {
            write_new_asset(s, shape_at(s->w, index)->asset);
        }
    }
    FOR_EACH_SOFT_BODY (index, s->w) {
        write_new_asset(s, soft_body_at(s->w, index)->asset);
    }
}

static bool supply(asset_ledger *ledger, const asset_list *assets) {
    bool has_room = true;
    for (uint32_t i = 0; assets && i < assets->count && has_room; i++) {
        has_room = cn_enter_in_ledger(ledger, assets->data[i]);
    }
    return has_room;
}

static cairn_status find_supplied(loader *l, const saved_asset *wanted, const asset **result) {
    if (l->supplied.assets.count == 0 &&
        !(supply(&l->supplied, l->shared) && supply(&l->supplied, &l->target->state.assets))) {
        return cn_refuse_out_of_memory();
    }
    *result = cn_find_hash_in_ledger(&l->supplied, wanted->type, wanted->hash);
    if (*result) {
        cn_retain_asset(*result);
    } else if (wanted->type == FABRIC_ASSET) {
        return REFUSE_RECORD("a fabric is missing");
    } else {
        l->missing = *wanted;
    }
    return CAIRN_OK;
}

static cairn_status read_asset(loader *l, const save_record *record) {
    const saved_asset *saved = &record->asset;
    const uint8_t *source = take_bytes(&l->rest, saved->source_size);
    if (!is_asset_type(saved->type) || l->rest.failed) {
        return REFUSE_RECORD("this is not a whole hull, mesh, height field, compound or fabric");
    }
    if (has_asset(l->missing.type)) {
        return CAIRN_OK;
    }
    if (!array_reserve(l->assets, l->assets.count + 1)) {
        return cn_refuse_out_of_memory();
    }
    const asset *a = NULL;
    cairn_status status = saved->source_size > 0 ? cn_build_asset(saved->type, source, saved->source_size, &a)
                                                 : find_supplied(l, saved, &a);
    if (a) {
        array_push(l->assets, a);
    }
    return status;
}

/// This is the caller's fault, and no damage to the save.
static cairn_status require_all_geometry(loader *l) {
    static const char *const kinds[] = {[CAIRN_SHAPE_HULL] = "hull",
                                        [CAIRN_SHAPE_MESH] = "mesh",
                                        [CAIRN_SHAPE_HEIGHT_FIELD] = "height field",
                                        [CAIRN_SHAPE_COMPOUND] = "compound"};
    if (!has_asset(l->missing.type)) {
        return CAIRN_OK;
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                     "shared_geometry must have the %s with the hash %08x%08x, which the save left out",
                     kinds[l->missing.type], (uint32_t)(l->missing.hash >> 32), (uint32_t)l->missing.hash);
}

const save_section cn_geometry_section = {
    .tag = "GEOM",
    .name = "save.geometry",
    .fields = geometry_fields,
    .write = write_geometry,
    .read = read_asset,
    .end = require_all_geometry,
};
