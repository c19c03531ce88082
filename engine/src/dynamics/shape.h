// The life of a shape, and the changes that reach its contacts. Arguments have been validated.
#pragma once

#include "state/world.h"

#include <cairn/shape.h>

/// What some new shapes come to, their names aside.
typedef struct shape_needs {
    uint32_t count, sensor_count, material_count, asset_count;
} shape_needs;

/// False when there is no memory.
bool cn_reserve_shapes(world *w, shape_needs needs);

cairn_status cn_create_shape(world *w, uint32_t body_index, const cairn_shape_def *def, const cairn_geometry *geometry,
                             uint32_t *index);
void cn_destroy_shape(world *w, uint32_t index, bool update_body_mass);

/// A shape's settings, without a header or its list of materials.
cairn_shape_def cn_shape_definition(const shape *s, const char *name);

/// Takes a shape that has no contacts and is in no tree off its body.
void cn_free_shape(world *w, uint32_t index);

/// Refuses geometry that cannot be on a body of this type, or that would be too heavy on it.
cairn_status cn_check_shape_fits(uint32_t body_type, const cairn_geometry *geometry, float density);

/// The same, and that it has a material for each of its geometry's indices.
cairn_status cn_check_new_shape(uint32_t body_type, const cairn_shape_def *def, const cairn_geometry *geometry);

cairn_status cn_set_geometry(world *w, uint32_t index, const cairn_geometry *geometry);
cairn_status cn_set_density(world *w, uint32_t index, float density, bool update_body_mass);

/// Sets one of the shape's listed materials, or with NONE its base material.
void cn_set_material(world *w, uint32_t index, uint32_t listed_index, const cairn_surface_material *material);

/// Wakes what a shape touches, and has its pairs collided again, with their materials mixed afresh.
void cn_disturb_contacts(world *w, uint32_t index);

void cn_set_filter(world *w, uint32_t index, cairn_filter filter);
void cn_set_shape_flag(world *w, uint32_t index, shape_flag_bit bit, bool is_set);

static inline cairn_filter filter_of(const shape *s) {
    return (cairn_filter){s->category_bits, s->mask_bits, s->group_index};
}

static inline bool filters_equal(cairn_filter a, cairn_filter b) {
    return a.category_bits == b.category_bits && a.mask_bits == b.mask_bits && a.group_index == b.group_index;
}
