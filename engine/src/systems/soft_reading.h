// A soft body's particles as a renderer wants them: a vector for each of the caller's vertices.
#pragma once

#include "state/soft_access.h"

typedef enum soft_reading { READ_POSITIONS, READ_NORMALS, READ_VELOCITIES } soft_reading;

/// Positions are measured from `origin`.
void cn_read_soft_vertices(const world *w, const soft_body *s, soft_reading reading, cairn_position origin,
                           vec3 *values);
