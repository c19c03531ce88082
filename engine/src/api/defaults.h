// Taking in a caller's definition, which may be older and so shorter than this release's.
#pragma once

#include "state/joint_records.h"

#include <cairn/cairn.h>

// For any kind of definition. `maker` names the function that gives its defaults.
void cn_init_def(const char *call, void *def, size_t size, const cairn_def_header *defaults);
bool cn_accept_def(const void *given, void *def, const cairn_def_header *defaults, const char *maker);

// Each copies `given` over the defaults. It refuses, with false, one that did not start from them.
bool cn_accept_world_def(const cairn_world_def *given, cairn_world_def *def);
bool cn_accept_body_def(const cairn_body_def *given, cairn_body_def *def);
bool cn_accept_shape_def(const cairn_shape_def *given, cairn_shape_def *def);
bool cn_accept_debug_draw(const cairn_debug_draw *given, cairn_debug_draw *draw);
bool cn_accept_explosion_def(const cairn_explosion_def *given, cairn_explosion_def *def);
bool cn_accept_loop_def(const cairn_loop_def *given, cairn_loop_def *def);
bool cn_accept_character_def(const cairn_character_def *given, cairn_character_def *def);
bool cn_accept_fracture_def(const cairn_fracture_def *given, cairn_fracture_def *def);
bool cn_accept_breakable_def(const cairn_breakable_def *given, cairn_breakable_def *def);
bool cn_accept_mesh_def(const cairn_mesh_def *given, cairn_mesh_def *def);
bool cn_accept_water_def(const cairn_water_def *given, cairn_water_def *def);
bool cn_accept_wind_def(const cairn_wind_def *given, cairn_wind_def *def);
bool cn_accept_split_def(const cairn_split_def *given, cairn_split_def *def);
bool cn_accept_height_field_def(const cairn_height_field_def *given, cairn_height_field_def *def);
bool cn_accept_compound_def(const cairn_compound_def *given, cairn_compound_def *def);
bool cn_accept_decomposition_def(const cairn_decomposition_def *given, cairn_decomposition_def *def);
bool cn_accept_save_def(const cairn_save_def *given, cairn_save_def *def);
bool cn_accept_load_def(const cairn_load_def *given, cairn_load_def *def);
bool cn_accept_vehicle_def(const cairn_vehicle_def *given, cairn_vehicle_def *def);
bool cn_accept_joint_def(const cairn_joint_def *given, cairn_joint_type type, any_joint_def *def);
bool cn_accept_human_def(const cairn_human_def *given, cairn_human_def *def);
bool cn_accept_human_shape(const cairn_human_shape *given, cairn_human_shape *shape);
bool cn_accept_anchor_def(const cairn_anchor_def *given, cairn_anchor_def *def);
bool cn_accept_soft_body_def(const cairn_soft_body_def *given, cairn_soft_body_def *def);

// For a call that makes things of its own, and must keep its name for a refusal.
const cairn_body_def *cn_body_defaults(void);
const cairn_shape_def *cn_shape_defaults(void);
const cairn_joint_def *cn_joint_defaults(cairn_joint_type type);

/// The kind that a definition was started as. For what is no joint's definition, any kind, which will refuse it.
cairn_joint_type cn_type_of_joint_def(const cairn_joint_def *given);

/// Fills a caller's structure of `size` bytes from one of `own_size`, with zeros for what this release lacks.
void cn_copy_out(void *target, size_t size, const void *source, size_t own_size);
