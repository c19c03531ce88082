// The commands whose target is a shape.
#include "command/describe.h"

#include "dynamics/awake.h"
#include "dynamics/fluid.h"
#include "dynamics/shape.h"
#include "state/materials.h"
#include "systems/soft_body.h"

static cairn_status destroy(world *w, command *c) {
    cn_rouse_if_wet(w, shape_at(w, c->target)->body);
    cn_rouse_if_on_soft_body(w, c->target);
    cn_destroy_shape(w, c->target, c->arguments.flag);
    return CAIRN_OK;
}

static cairn_status set_density(world *w, command *c) {
    return cn_set_density(w, c->target, c->arguments.density.value, c->arguments.density.update_body_mass);
}

/// Changes the number at the offset `detail` in the material.
static cairn_status set_material_number(world *w, command *c) {
    cairn_surface_material material = shape_at(w, c->target)->material;
    *(float *)((char *)&material + c->detail) = c->arguments.number;
    cn_set_material(w, c->target, NONE, &material);
    return CAIRN_OK;
}

static cairn_status set_material(world *w, command *c) {
    cn_set_material(w, c->target, NONE, &c->arguments.material);
    return CAIRN_OK;
}

static cairn_status set_filter(world *w, command *c) {
    if (!filters_equal(filter_of(shape_at(w, c->target)), c->arguments.filter)) {
        cn_rouse_if_on_soft_body(w, c->target);
    }

    // A new category may take the shape out of the water, or put it in.
    uint32_t body_index = shape_at(w, c->target)->body;
    bool is_recategorized = shape_at(w, c->target)->category_bits != c->arguments.filter.category_bits;
    if (is_recategorized) {
        cn_rouse_if_wet(w, body_index);
    }
    cn_set_filter(w, c->target, c->arguments.filter);
    if (is_recategorized) {
        cn_rouse_if_wet(w, body_index);
    }
    return CAIRN_OK;
}

static cairn_status store_flag(world *w, command *c) {
    cn_set_shape_flag(w, c->target, (shape_flag_bit)c->detail, c->arguments.flag);
    return CAIRN_OK;
}

static cairn_status set_user_data(world *w, command *c) {
    edit_shape(w, c->target)->user_data = c->arguments.bits;
    return CAIRN_OK;
}

static cairn_status set_name(world *w, command *c) {
    return cn_rename(w, &edit_shape(w, c->target)->name, c->arguments.name);
}

static cairn_status set_geometry(world *w, command *c) {
    return cn_set_geometry(w, c->target, &c->arguments.geometry);
}

static cairn_status set_mesh_material(world *w, command *c) {
    cairn_status status = cn_check_material_index(shape_at(w, c->target), c->arguments.listed.index);
    if (status == CAIRN_OK) {
        cn_set_material(w, c->target, (uint32_t)c->arguments.listed.index, &c->arguments.listed.material);
    }
    return status;
}

static cairn_status apply_material(world *w, command *c) {
    cairn_material material;
    cairn_status status = cn_find_material(w, c->arguments.name ? c->arguments.name : "", &material);
    status = status == CAIRN_OK ? cn_set_density(w, c->target, material.density, true) : status;
    if (status == CAIRN_OK) {
        cn_set_material(w, c->target, NONE, &material.surface);
        uint32_t body_index = shape_at(w, c->target)->body;
        edit_body(w, body_index)->linear_damping = material.linear_damping;
        edit_body(w, body_index)->angular_damping = material.angular_damping;
        cn_sync_slot(w, body_index);
    }
    return status;
}

static const field listed_material_fields[] = {
    SETTING(listed, index, BITS, ANY),
    MATERIAL_SETTINGS(listed.material),
    {0},
};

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
    [ROW_OF(SHAPE_ENABLE_CONTACT_EVENTS)] = {FLAG_FIELD, store_flag, CONTACT_EVENTS_BIT},
    [ROW_OF(SHAPE_ENABLE_HIT_EVENTS)] = {FLAG_FIELD, store_flag, HIT_EVENTS_BIT},
    [ROW_OF(SHAPE_SET_USER_DATA)] = {USER_DATA_FIELD, set_user_data, 0},
    [ROW_OF(SHAPE_SET_NAME)] = {NAME_FIELD, set_name, 0},
    [ROW_OF(SHAPE_SET_GEOMETRY)] = {FIELDS(ARGUMENT("geometry", geometry, GEOMETRY, ANY)), set_geometry, 0},
    [ROW_OF(SHAPE_SET_MESH_MATERIAL)] = {listed_material_fields, set_mesh_material, 0},
    [ROW_OF(SHAPE_APPLY_MATERIAL)] = {NAME_FIELD, apply_material, 0},
    [ROW_OF(SHAPE_ENABLE_PERSIST_EVENTS)] = {FLAG_FIELD, store_flag, PERSIST_EVENTS_BIT},
    [ROW_OF(SHAPE_ENABLE_SENSOR_EVENTS)] = {FLAG_FIELD, store_flag, SENSOR_EVENTS_BIT},
    [ROW_OF(SHAPE_ENABLE_PRE_SOLVE_EVENTS)] = {FLAG_FIELD, store_flag, PRE_SOLVE_BIT},
    [ROW_OF(SHAPE_ENABLE_CUSTOM_FILTERING)] = {FLAG_FIELD, store_flag, CUSTOM_FILTER_BIT},
};
