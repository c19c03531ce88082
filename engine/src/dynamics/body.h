// The life of a body, and the changes that reach beyond its own record. Arguments have been validated.
#pragma once

#include "state/world.h"

/// Makes room for more bodies, of which so many are not static, but not for their names. False when there is no memory.
bool cn_reserve_bodies(world *w, uint32_t count, uint32_t movable_count);

cairn_status cn_create_body(world *w, const cairn_body_def *def, uint32_t *index);
void cn_destroy_body(world *w, uint32_t index);

/// A body's pose, velocity and settings, without a header or a mass.
cairn_body_def cn_body_definition(const world *w, const body *b, const char *name);

cairn_status cn_set_body_type(world *w, uint32_t index, cairn_body_type type);
void cn_set_body_enabled(world *w, uint32_t index, bool is_enabled);
void cn_teleport_body(world *w, uint32_t index, cairn_transform transform);

/// Stores the velocity of a body that is not static, less its locked parts. Wakes nothing.
void cn_store_velocity(world *w, uint32_t index, vec3 linear, vec3 angular);

uint32_t cn_lock_flags(cairn_motion_locks locks);
cairn_motion_locks cn_motion_locks(uint32_t flags);
