// The commands whose target is a shape.
#include "command/describe.h"

#include "dynamics/shape.h"

static cairn_status destroy(world *w, command *c) {
    cn_destroy_shape(w, c->target, c->arguments.flag);
    return CAIRN_OK;
}

static cairn_status set_density(world *w, command *c) {
    return cn_set_density(w, c->target, c->arguments.density.value, c->arguments.density.update_body_mass);
}

/// Changes the number at the offset `detail` in the material.
static cairn_status set_material_number(world *w, command *c) {
    cairn_surface_material material = shape_material(shape_at(w, c->target));
    *(float *)((char *)&material + c->detail) = c->arguments.number;
    cn_set_material(w, c->target, &material);
    return CAIRN_OK;
}

static cairn_status set_material(world *w, command *c) {
    cn_set_material(w, c->target, &c->arguments.material);
    return CAIRN_OK;
}

static cairn_status set_filter(world *w, command *c) {
    cn_set_filter(w, c->target, c->arguments.filter);
    return CAIRN_OK;
}

static cairn_status store_flag(world *w, command *c) {
    cn_set_shape_flag(w, c->target, c->detail, c->arguments.flag);
    return CAIRN_OK;
}

static cairn_status set_user_data(world *w, command *c) {
    edit_shape(w, c->target)->user_data = c->arguments.bits;
    return CAIRN_OK;
}

static cairn_status set_name(world *w, command *c) {
    return cn_rename(w, &edit_shape(w, c->target)->name, c->arguments.name);
}

static const field density_fields[] = {
    ARGUMENT("density", density.value, FLOAT, MAGNITUDE),
    SETTING(density, update_body_mass, BOOL, ANY),
    {0},
};

#define STORE(setting) set_material_number, offsetof(cairn_surface_material, setting)

const command_description cn_shape_commands[] = {
    [ROW_OF(SHAPE_DESTROY)] = {FLAG_FIELD, destroy, 0},
    [ROW_OF(SHAPE_SET_DENSITY)] = {density_fields, set_density, 0},
    [ROW_OF(SHAPE_SET_FRICTION)] = {NUMBER_FIELD("friction", RATE), STORE(friction)},
    [ROW_OF(SHAPE_SET_RESTITUTION)] = {NUMBER_FIELD("restitution", FRACTION), STORE(restitution)},
    [ROW_OF(SHAPE_SET_MATERIAL)] = {FIELDS(MATERIAL_SETTINGS(material)), set_material, 0},
    [ROW_OF(SHAPE_SET_FILTER)] = {FIELDS(FILTER_SETTINGS(filter)), set_filter, 0},
    [ROW_OF(SHAPE_ENABLE_CONTACT_EVENTS)] = {FLAG_FIELD, store_flag, SHAPE_CONTACT_EVENTS},
    [ROW_OF(SHAPE_ENABLE_HIT_EVENTS)] = {FLAG_FIELD, store_flag, SHAPE_HIT_EVENTS},
    [ROW_OF(SHAPE_SET_USER_DATA)] = {USER_DATA_FIELD, set_user_data, 0},
    [ROW_OF(SHAPE_SET_NAME)] = {NAME_FIELD, set_name, 0},
};
