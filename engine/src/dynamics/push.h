// Setting a body in motion: velocities, forces and impulses. Arguments have been validated.
#pragma once

#include "state/world.h"

/// Wakes the body unless the part that changes becomes zero. A null part stays as it is.
void cn_set_velocity(world *w, uint32_t index, const vec3 *linear, const vec3 *angular);

void cn_aim_at_transform(world *w, uint32_t index, cairn_transform target, float time_step, bool wake);

// Each takes a linear part at the centre of mass and an angular part.
void cn_apply_force(world *w, uint32_t index, vec3 force, vec3 torque, bool wake);
void cn_apply_impulse(world *w, uint32_t index, vec3 linear, vec3 angular, bool wake);
