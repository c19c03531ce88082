// The sections that come before any body: settings, the names of layers, and named materials.
#include "dynamics/callbacks.h"
#include "persist/save_sections.h"
#include "state/layers.h"
#include "state/materials.h"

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
