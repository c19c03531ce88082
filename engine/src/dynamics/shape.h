// The life of a shape, and the changes that reach its contacts. Arguments have been validated.
#pragma once

#include "state/world.h"

#include <cairn/shape.h>

cairn_status cn_create_shape(world *w, uint32_t body_index, const cairn_shape_def *def, const cairn_geometry *geometry,
                             uint32_t *index);
void cn_destroy_shape(world *w, uint32_t index, bool update_body_mass);

/// Takes a shape that has no contacts and is in no tree off its body.
void cn_free_shape(world *w, uint32_t index);

/// Refuses a shape that would be too heavy on a body of this type. Only on a dynamic one does it have mass.
cairn_status cn_check_shape_mass(uint32_t body_type, const cairn_geometry *geometry, float density);

cairn_status cn_set_density(world *w, uint32_t index, float density, bool update_body_mass);
void cn_set_material(world *w, uint32_t index, const cairn_surface_material *material);
void cn_set_filter(world *w, uint32_t index, cairn_filter filter);
void cn_set_shape_flag(world *w, uint32_t index, uint32_t flag, bool is_set);

static inline cairn_surface_material shape_material(const shape *s) {
    return (cairn_surface_material){.friction = s->friction,
                                    .restitution = s->restitution,
                                    .user_material_id = s->user_material_id,
                                    .custom_color = s->custom_color};
}
