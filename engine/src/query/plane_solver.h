// Turning a mover's planes into a translation and a velocity. The planes have been validated.
#pragma once

#include "math/vector.h"

#include <cairn/mover.h>

cairn_plane_solution cn_solve_planes(vec3 target, cairn_collision_plane *planes, uint32_t count);
vec3 cn_clip_vector(vec3 vector, const cairn_collision_plane *planes, uint32_t count);
