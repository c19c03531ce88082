// The public functions of material.h, and those of shape.h for a shape's materials.
#include "api/access.h"
#include "state/materials.h"

cairn_status cairn_shape_set_friction(cairn_shape_id shape_id, float friction) {
    return ON_SHAPE(shape_id, SHAPE_SET_FRICTION, .number = friction);
}

float cairn_shape_get_friction(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->material.friction;
}

cairn_status cairn_shape_set_restitution(cairn_shape_id shape_id, float restitution) {
    return ON_SHAPE(shape_id, SHAPE_SET_RESTITUTION, .number = restitution);
}

float cairn_shape_get_restitution(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->material.restitution;
}

cairn_status cairn_shape_set_surface_material(cairn_shape_id shape_id, cairn_surface_material material) {
    return ON_SHAPE(shape_id, SHAPE_SET_MATERIAL, .material = material);
}

cairn_surface_material cairn_shape_get_surface_material(cairn_shape_id shape_id) {
    return cn_read_shape(__func__, shape_id)->material;
}

int cairn_shape_get_material_count(cairn_shape_id shape_id) {
    return (int)cn_read_shape(__func__, shape_id)->material_count;
}

cairn_status cairn_shape_set_mesh_material(cairn_shape_id shape_id, int index, cairn_surface_material material) {
    return ON_SHAPE(shape_id, SHAPE_SET_MESH_MATERIAL, .listed = {index, material});
}

cairn_surface_material cairn_shape_get_mesh_material(cairn_shape_id shape_id, int index) {
    const world *w = cn_read_shape_world(__func__, shape_id);
    if (!w || cn_check_material_index(shape_at(w, shape_id.index), index) != CAIRN_OK) {
        return (cairn_surface_material){0};
    }
    return w->state.materials.data[cn_listed_material(w, shape_at(w, shape_id.index), (uint32_t)index)].material;
}

cairn_status cairn_shape_apply_material(cairn_shape_id shape_id, const char *name) {
    return ON_SHAPE(shape_id, SHAPE_APPLY_MATERIAL, .name = name);
}

cairn_material cairn_default_material(void) {
    cairn_shape_def def = cairn_default_shape_def();
    return (cairn_material){.surface = def.base_material, .density = def.density};
}

cairn_status cairn_world_register_material(cairn_world_id world_id, const char *name, cairn_material material) {
    return ON_WORLD(world_id, WORLD_REGISTER_MATERIAL, .named = {name, material});
}

cairn_status cairn_world_get_material(cairn_world_id world_id, const char *name, cairn_material *material) {
    const world *w = cn_read_world(__func__, world_id);
    bool is_valid = w && cn_require_pointer(name, "name") && cn_require_pointer(material, "material");
    return is_valid ? cn_find_material(w, name, material) : refusal();
}

const char *cairn_get_material_preset_name(int index) {
    return cn_material_preset_name((uint32_t)index);
}
