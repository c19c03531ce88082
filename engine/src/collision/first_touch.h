// When a ray, or a shape that moves, first touches a posed shape. cairn/geometry_query.h has the contracts.
#pragma once

#include "collision/pair_search.h"

cairn_sweep_result cn_find_ray_hit(const posed_geometry *shape, cairn_position origin, vec3 translation);
cairn_sweep_result cn_find_cast_hit(const posed_geometry shapes[2], vec3 translation);

/// The shapes are posed where their sweeps start.
cairn_sweep_result cn_find_time_of_impact(const posed_geometry shapes[2], const cairn_sweep sweeps[2],
                                          float max_fraction);
