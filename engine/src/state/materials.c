#include "state/materials.h"

#include "base/error.h"
#include "state/names.h"

/// kg/m^3. A planar world takes a preset's density relative to this.
#define WATER_DENSITY 1000.0f

static const struct {
    const char *name;
    float friction, restitution;
    float density; // kg/m^3
} presets[] = {
    {"concrete", 0.6f, 0.0f, 2400.0f}, {"glass", 0.2f, 0.1f, 2500.0f},  {"ice", 0.03f, 0.05f, 917.0f},
    {"metal", 0.3f, 0.3f, 7800.0f},    {"rubber", 0.9f, 0.8f, 1100.0f}, {"wood", 0.4f, 0.2f, 600.0f},
};

uint32_t cn_store_material_list(world *w, const cairn_surface_material *materials, uint32_t count) {
    uint32_t first = NONE;
    while (count-- > 0) {
        uint32_t entry = pool_take(w->state.materials);
        *table_edit(w->state.materials, entry) = (listed_material){LINK_IN_USE, first, materials[count]};
        first = entry;
    }
    return first;
}

void cn_free_material_list(world *w, uint32_t first) {
    for (uint32_t entry = first; entry != NONE; entry = w->state.materials.data[entry].next) {
        pool_give(w->state.materials, entry);
    }
}

cairn_status cn_check_material_index(const shape *s, int index) {
    if (index < 0 || (uint32_t)index >= s->material_count) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "index must be below the shape's %u materials, got %d",
                         s->material_count, index);
    }
    return CAIRN_OK;
}

uint32_t cn_listed_material(const world *w, const shape *s, uint32_t index) {
    uint32_t entry = s->first_material;
    while (index-- > 0) {
        entry = w->state.materials.data[entry].next;
    }
    return entry;
}

cairn_surface_material cn_part_material(const world *w, const shape *s, part_id id) {
    if (id.child >= 0) {
        cairn_geometry geometry = shape_geometry(w, s);
        const cairn_surface_material *baked = cn_child_material(&geometry, id.child);
        if (baked) {
            return *baked;
        }
    }
    bool is_listed = id.triangle >= 0 && id.material < s->material_count;
    return is_listed ? w->state.materials.data[cn_listed_material(w, s, id.material)].material : s->material;
}

static uint32_t find_registered(const world *w, const char *name) {
    for (uint32_t index = 0; index < w->state.named_materials.count; index++) {
        char text[CAIRN_MAX_NAME_LENGTH + 1];
        cn_read_name(w, w->state.named_materials.data[index].name, text, sizeof text);
        if (strcmp(text, name) == 0) {
            return index;
        }
    }
    return NONE;
}

bool cn_register_material(world *w, const char *name, const cairn_material *material) {
    uint32_t index = find_registered(w, name);
    if (index == NONE) {
        index = w->state.named_materials.count;
        if (!table_reserve(w->state.named_materials, index + 1) || !cn_reserve_name(w, name)) {
            return false;
        }
        table_resize(w->state.named_materials, index + 1);
        table_edit(w->state.named_materials, index)->name = cn_replace_name(w, NONE, name);
    }
    named_material *entry = table_edit(w->state.named_materials, index);
    *entry = (named_material){material->surface, material->density, material->linear_damping, material->angular_damping,
                              entry->name};
    return true;
}

cairn_status cn_find_material(const world *w, const char *name, cairn_material *material) {
    uint32_t index = find_registered(w, name);
    if (index != NONE) {
        const named_material *entry = &w->state.named_materials.data[index];
        *material = (cairn_material){entry->surface, entry->density, entry->linear_damping, entry->angular_damping};
        return CAIRN_OK;
    }
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        if (strcmp(presets[i].name, name) == 0) {
            *material =
                (cairn_material){.surface = {.friction = presets[i].friction, .restitution = presets[i].restitution},
                                 .density = is_planar(w) ? presets[i].density / WATER_DENSITY : presets[i].density};
            return CAIRN_OK;
        }
    }
    return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT,
                     "the material name must be that of a preset or a registered one, got \"%.64s\"", name);
}

const char *cn_material_preset_name(uint32_t index) {
    return index < COUNT_OF(presets) ? presets[index].name : NULL;
}
