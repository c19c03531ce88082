// Shapes' lists of materials, and the world's named ones.
#pragma once

#include "geometry/parts.h"
#include "state/world.h"

/// Stores a list, for which room has been reserved in the pool, and returns its first entry.
uint32_t cn_store_material_list(world *w, const cairn_surface_material *materials, uint32_t count);
void cn_free_material_list(world *w, uint32_t first);

/// Refuses an index that is not in the shape's list.
cairn_status cn_check_material_index(const shape *s, int index);

/// The entry of the pool that holds a shape's material, given an index below its count.
uint32_t cn_listed_material(const world *w, const shape *s, uint32_t index);

/// The material of one part of a shape.
cairn_surface_material cn_part_material(const world *w, const shape *s, part_id id);

/// False, with nothing changed, when there is no memory.
bool cn_register_material(world *w, const char *name, const cairn_material *material);

/// A registered material, or else a preset. Refuses an unknown name.
cairn_status cn_find_material(const world *w, const char *name, cairn_material *material);

/// Null past the last.
const char *cn_material_preset_name(uint32_t index);
